//! The rules of the game. Nothing here knows about files, searches or screens.

mod attempt;
mod cell;
mod grid;
mod key;
mod route;
mod rules;
#[cfg(test)]
pub mod samples;
mod step;
mod tile;

pub use attempt::Attempt;
pub use cell::{Cell, Direction};
pub use grid::{Grid, MAX_SIDE};
pub use key::{Key, KeySet};
pub use route::{Route, RouteError};
pub use rules::{Blocked, Goal, Maze, MazeError, State};
pub use step::{Effect, Step, Trail};
pub use tile::Tile;
