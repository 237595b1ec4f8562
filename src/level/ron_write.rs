//! Writing levels and packs as RON, one row a line, so that a diff shows the change.

use std::io;

use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::Serialize;

use super::{Level, LevelDetails, Pack, RawLevel, size_limit::check_size, version_of};
use crate::{
    maze::{Goal, MAX_SIDE},
    words::is_unprintable,
};

#[derive(Serialize)]
#[serde(rename = "Level")]
struct WrittenLevel<'a> {
    /// A level in a pack has the pack's version.
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u32>,
    name: &'a str,
    author: &'a str,
    note: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Goal>,
    grid: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename = "Pack")]
struct WrittenPack<'a> {
    version: u32,
    name: &'a str,
    author: &'a str,
    levels: Vec<WrittenLevel<'a>>,
}

impl RawLevel {
    /// `comments` go above the level.
    pub fn to_ron(&self, comments: &[String]) -> String {
        file_text(comments, &self.written(Some(self.version())))
    }

    fn version(&self) -> u32 {
        self.tiles.rows().flatten().map(|&tile| version_of(tile)).max().unwrap_or(1)
    }

    fn written(&self, version: Option<u32>) -> WrittenLevel<'_> {
        let LevelDetails { name, author, note, goal } = &self.details;
        WrittenLevel { version, name, author, note, goal: *goal, grid: self.tiles.text_rows() }
    }
}

impl Pack {
    /// `comments` go above the pack.
    pub fn to_ron(&self, comments: &[String]) -> String {
        let levels: Vec<RawLevel> = self.levels.iter().map(Level::to_raw).collect();
        let pack = WrittenPack {
            version: levels.iter().map(RawLevel::version).max().unwrap_or(1),
            name: &self.name,
            author: &self.author,
            levels: levels.iter().map(|level| level.written(None)).collect(),
        };
        file_text(comments, &pack)
    }

    /// Like [`Self::to_ron`], but refuses a pack that would be too large to read again.
    pub fn checked_ron(&self, comments: &[String]) -> io::Result<String> {
        if self.levels.len() > MAX_SIDE {
            return Err(io::Error::other(format!("a pack holds at most {MAX_SIDE} levels")));
        }
        let text = self.to_ron(comments);
        check_size(text.len()).map_err(|_| io::Error::other("a pack holds at most 16 MiB"))?;
        Ok(text)
    }
}

fn file_text(comments: &[String], value: &impl Serialize) -> String {
    let comments: String = comments.iter().map(|comment| comment_line(comment)).collect();
    let ron = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .to_string_pretty(value, PrettyConfig::new().struct_names(true).new_line("\n"))
        .expect("strings, numbers and goals can always be written");
    // `ron` escapes every apostrophe. A string doesn't need that, and people edit these files.
    comments + &ron.replace(r"\'", "'") + "\n"
}

/// A RON comment has no escapes, but characters that would control a terminal are still written as `\u{…}`.
fn comment_line(comment: &str) -> String {
    let escaped =
        |ch: char| if is_unprintable(ch) { ch.escape_unicode().to_string() } else { ch.to_string() };
    comment.chars().map(escaped).collect::<String>() + "\n"
}
