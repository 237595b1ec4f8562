//! A sheet, with the places in the text that its errors would point to.

use super::{Level, RawLevel, error::ParseFault};
use crate::maze::MazeError;

pub struct Placed {
    pub sheet: RawLevel,
    pub grid_at: usize,
    pub goal_at: usize,
    /// The flags that would give it a start.
    pub cure: Option<&'static str>,
}

impl Placed {
    pub fn level(self) -> Result<Level, ParseFault> {
        self.sheet.level().map_err(|error| match error {
            MazeError::NoExit(_) => ParseFault::at(self.goal_at, error.to_string()),
            MazeError::NoStart => {
                ParseFault { cure: self.cure, ..ParseFault::at(self.grid_at, error.to_string()) }
            }
            _ => ParseFault::at(self.grid_at, error.to_string()),
        })
    }
}
