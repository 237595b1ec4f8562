//! The rules of the game. Nothing here knows about files, searches or screens.

mod attempt;
mod cell;
mod grid;
mod key;
mod kind;
mod moves;
#[cfg(test)]
mod naive;
mod route;
mod rules;
#[cfg(test)]
pub mod samples;
mod state;
mod step;
mod tile;

pub use attempt::{Attempt, WalkError};
pub use cell::{Cell, Direction};
pub use grid::{Grid, MAX_SIDE};
pub use key::{Key, KeySet};
pub use kind::{Kind, Kinds};
pub use route::{Route, RouteError};
pub use rules::{Goal, Maze, MazeError};
pub use state::{Inventory, State, Tokens};
pub use step::{Effect, Step, Trail};
pub use tile::{Blocked, Tile};
