//! Writing a level in a chosen form, or saying why that form can't hold it.

use serde_json::json;

use super::{Legend, Level, SourceText};
use crate::{
    maze::{Cell, Goal, Tile},
    words::listed,
};

/// A form that a level can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ron,
    Text,
    Json,
    Matrix,
}

impl Level {
    /// The text of a file in `format`, or why that format can't hold the maze. Only RON keeps `comments`.
    pub(crate) fn export(&self, format: Format, comments: &[String]) -> Result<String, String> {
        let maze = &self.maze;
        if format != Format::Ron && !maze.is_classic() {
            let kinds = listed(maze.kinds().iter().map(|kind| kind.name()));
            return Err(format!("only RON can hold this maze: it has {kinds}"));
        }
        if format == Format::Matrix {
            return self.matrix().map_err(|why| format!("a 0/1 matrix can't hold this maze: {why}"));
        }
        if let Some(why) = maze.unwritable() {
            return Err(format!("only a 0/1 matrix can hold this maze: {why}"));
        }
        if format == Format::Ron {
            return Ok(self.to_raw().to_ron(comments));
        }
        let implied = Goal::default_for(!maze.exits().is_empty());
        // Without keys, `Exit` and `KeysThenExit` are the same goal.
        if maze.goal() != implied && !(maze.keys().is_empty() && maze.goal().needs_exit()) {
            return Err(format!(
                "rows can't hold the goal {}, and would be read as {}; use RON",
                maze.goal().name(),
                implied.name()
            ));
        }
        let rows = self.rows();
        let texts = match format {
            Format::Json => vec![format!("{:#}\n", json!(rows))],
            // A first row that looks like a title is read as a row only if there is a line above it.
            _ => ["", "// A maze\n"].map(|title| format!("{title}{}\n", rows.join("\n"))).into(),
        };
        let reads_back = |text: &String| {
            let reread =
                SourceText::new("", text.as_bytes()).and_then(|source| source.level(&Legend::default()));
            reread.is_ok_and(|reread| reread.content.rows() == rows)
        };
        texts
            .into_iter()
            .find(reads_back)
            .ok_or("these rows would not be read back as the same maze; use RON".into())
    }

    fn matrix(&self) -> Result<String, &'static str> {
        let (maze, terrain) = (&self.maze, self.maze.terrain());
        if !maze.keys().union(maze.locks()).is_empty() {
            return Err("it has keys or locks");
        }
        if maze.start().cell != Cell::default() {
            return Err("its start is not the top left cell");
        }
        if maze.exits() != [terrain.last_cell()] || !maze.goal().needs_exit() {
            return Err("its goal is not one exit in the bottom right cell");
        }
        let digits = |row: &[Tile]| row.iter().map(|&tile| u8::from(tile != Tile::Wall)).collect::<Vec<_>>();
        // One row a line, so that the matrix still looks like the maze.
        let rows: Vec<String> = terrain.rows().map(|row| json!(digits(row)).to_string()).collect();
        Ok(format!("[\n  {}\n]\n", rows.join(",\n  ")))
    }
}
