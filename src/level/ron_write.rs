//! Writing levels and packs as RON, one row a line, so that a diff shows the change.

use super::{Pack, RawLevel, version_of};
use crate::words::steers;

/// A comment has no escapes of its own, so what would steer a terminal is spelled out as a string's is.
fn comment_line(comment: &str) -> String {
    let written = |ch: char| if steers(ch) { ch.escape_unicode().to_string() } else { ch.to_string() };
    comment.chars().map(written).collect::<String>() + "\n"
}

fn quoted(text: &str) -> String {
    // Rust's escapes are RON's. They also keep control characters and line ends out of the file.
    format!("{text:?}")
}

impl RawLevel {
    /// `comments` go above the level.
    pub fn to_ron(&self, comments: &[String]) -> String {
        let lines = self.ron_lines(true, ")").into_iter().map(|line| line + "\n");
        comments.iter().map(|comment| comment_line(comment)).chain(lines).collect()
    }

    fn version(&self) -> u32 {
        self.tiles.rows().flatten().map(|&tile| version_of(tile)).max().unwrap_or(1)
    }

    fn ron_lines(&self, versioned: bool, end: &str) -> Vec<String> {
        let details = &self.details;
        let mut lines = vec!["Level(".to_owned()];
        lines.extend(versioned.then(|| format!("    version: {},", self.version())));
        for (field, text) in [("name", &details.name), ("author", &details.author), ("note", &details.note)] {
            lines.push(format!("    {field}: {},", quoted(text)));
        }
        lines.extend(details.goal.map(|goal| format!("    goal: {},", goal.name())));
        lines.push("    grid: [".into());
        lines.extend(self.tiles.text_rows().iter().map(|row| format!("        \"{row}\",")));
        lines.extend(["    ],".into(), end.into()]);
        lines
    }
}

impl Pack {
    /// `comments` go above the pack.
    pub fn to_ron(&self, comments: &[String]) -> String {
        let comments: String = comments.iter().map(|comment| comment_line(comment)).collect();
        let (name, author) = (quoted(&self.name), quoted(&self.author));
        let sheets: Vec<RawLevel> = self.levels.iter().map(|level| level.sheet()).collect();
        let version = sheets.iter().map(RawLevel::version).max().unwrap_or(1);
        let lines = sheets.iter().flat_map(|sheet| sheet.ron_lines(false, "),"));
        let levels: String = lines.map(|line| format!("        {line}\n")).collect();
        format!(
            "{comments}Pack(\n    version: {version},\n    name: {name},\n    author: {author},\n    levels: [\n{levels}    ],\n)\n"
        )
    }
}
