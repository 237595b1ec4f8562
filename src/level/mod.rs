//! Levels on disk: the RON format, the other forms that mazes come in, packs, links and safe writes.

mod campaign;
mod decode;
mod error;
mod export;
mod files;
mod import;
mod link;
mod other_files;
mod pack;
mod placed;
mod read;
mod ron_read;
mod ron_syntax;
mod ron_write;
mod sheet;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_campaign;
#[cfg(test)]
mod tests_of_foreign;
#[cfg(test)]
mod tests_of_links;

use std::{path::Path, sync::Arc};

pub use campaign::{MAIN_PACKS, bundled_packs};
pub use error::LevelError;
pub use export::Format;
pub use files::{IfExists, read_bounded, read_file, refuse_newer, write_atomically, write_level_file};
pub use import::{CharacterSurvey, Form, Legend, Meaning};
pub use link::{BASE_VARIABLE, Link, LinkScore};
pub use pack::{Pack, ScanDepth, file_stem_for, level_files};
pub use read::{ParsedFile, SourceText};
pub use sheet::{LevelProblem, RawLevel};

use serde::{Deserialize, Serialize};

use crate::maze::{Goal, Maze, MazeError, Tile};

/// The newest format of level and pack files.
const VERSION: u32 = 2;

/// The oldest format that has this tile. A file is written in the oldest that holds it.
fn version_of(tile: Tile) -> u32 {
    if tile.kind().is_some() { 2 } else { 1 }
}

/// How the note of a generated level begins.
pub const MADE_BY: &str = "Made by: keymaze generate";

/// What a level says about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelDetails {
    pub name: String,
    pub author: String,
    pub note: String,
    /// `None` lets the grid decide.
    pub goal: Option<Goal>,
}

impl LevelDetails {
    /// The name as a heading.
    pub fn title(&self, most: usize) -> String {
        crate::words::brief(if self.name.trim().is_empty() { "Untitled" } else { &self.name }, most)
    }
}

/// A maze with a name. One that exists is valid, though it may be unsolvable.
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

    /// The name in the file, or else the file's own.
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

    pub(crate) fn sheet(&self) -> RawLevel {
        RawLevel { details: self.details.clone(), tiles: self.maze.tiles() }
    }
}
