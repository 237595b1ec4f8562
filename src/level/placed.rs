//! A sheet, with the places in the text that its errors would point to.

use super::{Level, Sheet, error::Fault};
use crate::maze::MazeError;

pub struct Placed {
    pub sheet: Sheet,
    pub grid_at: usize,
    pub goal_at: usize,
    /// The flags that would give it a start.
    pub cure: Option<&'static str>,
}

impl Placed {
    pub fn level(self) -> Result<Level, Fault> {
        self.sheet.level().map_err(|error| match error {
            MazeError::NoExit(_) => Fault::at(self.goal_at, error.to_string()),
            MazeError::NoStart => Fault { cure: self.cure, ..Fault::at(self.grid_at, error.to_string()) },
            _ => Fault::at(self.grid_at, error.to_string()),
        })
    }
}
