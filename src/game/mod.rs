//! The game, in layers. A module uses only the layers below its own, and no screen names another.
//!
//! Data flows one way. Input becomes an action, which changes an attempt or a draft. The screen describes
//! its board and its widgets, and the stage makes the entities match.

mod app;
mod messages;
mod platform;
mod screens;
mod services;
mod stage;
#[cfg(test)]
mod tests;

#[cfg(feature = "harness")]
pub use app::harness::Headless;
pub use app::run;
