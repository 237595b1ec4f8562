//! Each day's level, the same for everyone. The levels are data: `maker` searches for them beforehand, to the `theme`
//! of each weekday, and `list` reads them. So no change to the generator alters a day's level.

mod day;
#[cfg(any(test, feature = "probe"))]
mod likeness;
mod list;
#[cfg(feature = "probe")]
mod maker;
#[cfg(test)]
mod tests;
mod theme;

pub use day::Day;
#[cfg(feature = "probe")]
pub use maker::make_more_dailies;
