//! Levels and their files: the RON format, the other forms that mazes come in, packs, links and safe writes.

mod atomic_write;
mod campaign;
mod decode;
mod error;
mod export;
mod file_name;
mod import;
mod link;
mod link_text;
mod pack;
mod parsed;
mod raw;
mod read;
mod ron_read;
mod ron_syntax;
mod ron_write;
mod scan;
mod size_limit;
#[cfg(test)]
mod tests;
mod unsupported;

use std::{path::Path, sync::Arc};

pub use atomic_write::{IfExists, write_atomically};
pub use campaign::{MAIN_PACKS, PackIntro, bundled_packs};
pub use error::LevelError;
pub use export::Format;
pub use file_name::file_stem_for;
pub use import::{Legend, SymbolSurvey, VARIATION_SELECTOR};
pub use link::{BASE_VARIABLE, Link, LinkScore};
pub use pack::Pack;
pub use parsed::{Form, ParsedFile};
pub use raw::{LevelProblem, RawLevel};
pub use read::SourceText;
pub use scan::{ScanDepth, level_files};
pub use size_limit::{check_size, read_bounded, read_file};

use serde::{Deserialize, Serialize};

use crate::maze::{Goal, Maze, MazeError, Tile};

/// The newest format of level and pack files.
const VERSION: u32 = 2;

/// The oldest format version that has this tile. A file is written in the oldest version that holds all its tiles.
fn version_of(tile: Tile) -> u32 {
    if tile.kind().is_some() { 2 } else { 1 }
}

/// How the note of a generated level begins.
pub const MADE_BY: &str = "Made by: keymaze generate";

/// All that a level holds besides its grid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelDetails {
    pub name: String,
    pub author: String,
    pub note: String,
    /// `None` means the default goal, which depends on whether the grid has an exit.
    pub goal: Option<Goal>,
}

impl LevelDetails {
    /// The name as a heading: shortened, and never blank.
    pub fn title(&self, max_chars: usize) -> String {
        crate::words::brief(if self.name.trim().is_empty() { "Untitled" } else { &self.name }, max_chars)
    }
}

/// A maze with a name. A `Level` is always valid, though it may be unsolvable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) details: LevelDetails,
    pub(crate) maze: Arc<Maze>,
}

impl Level {
    /// Reads a level from the contents of a file: RON, or any other form that the game opens.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Self, LevelError> {
        Ok(SourceText::new("level", contents.as_ref())?.level(&Legend::default())?.content)
    }

    /// Reads a level from a file, in any form that [`Level::parse`] takes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        Ok(SourceText::open(path.as_ref())?.level(&Legend::default())?.content)
    }

    /// The name that the contents give, or else the file's stem, which is "level" for [`Level::parse`].
    pub fn name(&self) -> &str {
        &self.details.name
    }

    /// What wins this level.
    pub fn goal(&self) -> Goal {
        self.maze.goal()
    }

    /// The grid, a string a row. A start or exit that lies on a wall shows as the wall.
    pub fn rows(&self) -> Vec<String> {
        self.maze.tiles().text_rows()
    }

    pub(crate) fn with_goal(&self, goal: Goal) -> Result<Self, MazeError> {
        let maze = Maze::new(
            self.maze.terrain().clone(),
            self.maze.start().cell,
            self.maze.exits().to_vec(),
            Some(goal),
        )?;
        Ok(Self { details: LevelDetails { goal: Some(goal), ..self.details.clone() }, maze: Arc::new(maze) })
    }

    /// The level as plain details and tiles, to be edited or written.
    pub(crate) fn to_raw(&self) -> RawLevel {
        RawLevel { details: self.details.clone(), tiles: self.maze.tiles() }
    }
}
