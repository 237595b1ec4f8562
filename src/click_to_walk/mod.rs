//! Click-to-walk: the moves that a click on a cell makes, or the obstacle that explains why it makes none.

mod obstacle;
mod way;

pub use obstacle::{Obstacle, first_obstacle};
pub use way::way_to;
