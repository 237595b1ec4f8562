//! A command's input: a level from a file, a link or standard input, the flags that say what the level's characters
//! mean, and cells and moves from arguments.

use std::path::Path;

use clap::builder::NonEmptyStringValueParser;

use super::output::{Failure, print_stderr};
use crate::{
    level::{self, Legend, Level, LevelError, Link, ParsedFile, SourceText, VARIATION_SELECTOR},
    maze::{Cell, Maze, Route, Tile, Trail},
    words::printable,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading other legends")]
pub struct LegendArgs {
    /// Read FROM as the tile TO, such as 395=# or K=a or .=~; FROM is a character, a number, or nothing for an empty cell
    #[arg(long, value_name = "FROM=TO", allow_hyphen_values = true, value_parser = parse_legend_entry)]
    legend: Vec<(String, Tile)>,
    /// The characters that are walls; 1 turns a 0/1 matrix round
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    wall: Option<String>,
    /// The characters that are floor, beside dots and spaces
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    floor: Option<String>,
    /// The character that is the start
    #[arg(long, value_name = "CHAR", value_parser = NonEmptyStringValueParser::new())]
    start: Option<String>,
    /// The characters that are exits
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new())]
    exit: Option<String>,
    /// The place of the start, counted from 1
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell)]
    start_at: Option<Cell>,
    /// The place of the exit, counted from 1
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell)]
    exit_at: Option<Cell>,
}

impl LegendArgs {
    /// `--wall` and the like are short for a `--legend` with each of their characters.
    pub fn legend(&self) -> Result<Legend, Failure> {
        let mut entries = self.legend.clone();
        for (chars, tile) in [
            (&self.wall, Tile::Wall),
            (&self.floor, Tile::Floor),
            (&self.start, Tile::Start),
            (&self.exit, Tile::Exit),
        ] {
            let chars = chars.iter().flat_map(|chars| chars.chars()).filter(|&ch| ch != VARIATION_SELECTOR);
            entries.extend(chars.map(|ch| (ch.to_string(), tile)));
        }
        let mut legend = Legend { start_at: self.start_at, exit_at: self.exit_at, ..Legend::default() };
        for (symbol, tile) in entries {
            if let Some(other) = legend.tiles.insert(symbol.clone(), tile).filter(|&other| other != tile) {
                let [symbol, other, tile] = [printable(&symbol), other.name(), tile.name()];
                return Err(Failure::new(format!(
                    "'{symbol}' is named twice in the legend: as {other} and as {tile}"
                )));
            }
        }
        Ok(legend)
    }

    pub fn read(&self, file: &Path) -> Result<ParsedFile<Level>, Failure> {
        let parsed = open(file)?.level(&self.legend()?)?;
        note_guesses(&parsed);
        warn_about(&parsed.content);
        Ok(parsed)
    }
}

/// Parses `FROM=TO`. Either side may itself be `=`.
fn parse_legend_entry(text: &str) -> Result<(String, Tile), String> {
    let mut chars = text.chars();
    let (Some(to), Some('=')) = (chars.next_back(), chars.next_back()) else {
        return Err("write FROM=TO, where TO is one character, such as 395=# or K=a".into());
    };
    let tiles = "# . @ $, keys a to z, locks A to Z, shutters 1 to 9, and ^ _ < > * % ! = : ~";
    let tile = Tile::from_char(to).ok_or(format!("{to:?} is no tile; the tiles are {tiles}"))?;
    Ok((chars.as_str().replace(VARIATION_SELECTOR, ""), tile))
}

/// Prints a level's warnings on standard error.
pub fn warn_about(level: &Level) {
    for warning in level.to_raw().warnings() {
        print_stderr(format!("warning: {}", warning.with_place()));
    }
}

/// Says on standard error how a file was read, if that took a guess.
pub fn note_guesses<T>(parsed: &ParsedFile<T>) {
    if let Some(guesses) = parsed.guesses() {
        print_stderr(format!("note: {}", printable(&guesses)));
    }
}

/// Parses `ROW,COL`, counted from 1.
pub fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let number = |text: &str| text.trim().parse::<u16>().ok()?.checked_sub(1).map(i32::from);
    let cell = text.split_once(',').and_then(|(row, col)| Some(Cell::new(number(row)?, number(col)?)));
    cell.ok_or("write a row and a column, each from 1, such as 3,5")
}

pub fn is_stdin(file: &Path) -> bool {
    file == Path::new("-")
}

/// The argument as a link, if it is meant as a link. An existing file of that name takes precedence. A link's code has
/// no extension, so `km1-maze.ron` names a file even if that file does not exist yet.
pub fn as_link(file: &Path) -> Option<&str> {
    let text = file.to_str().filter(|text| Link::looks_like_link(text))?;
    let is_name = !text.contains(['#', ':']) && text.trim_end_matches('.').contains(['.', '/', '\\']);
    let opens = || SourceText::new("link", text.as_bytes()).is_ok_and(|source| source.link().is_some());
    ((!is_name || opens()) && !file.exists()).then_some(text)
}

/// Opens a command's argument, which is a link, `-` for standard input, or a path.
pub fn open(file: &Path) -> Result<SourceText, LevelError> {
    if let Some(link) = as_link(file) {
        return SourceText::new("link", link.as_bytes());
    }
    if !is_stdin(file) {
        return SourceText::open(file);
    }
    let bytes =
        level::read_bounded(std::io::stdin().lock()).map_err(|error| LevelError::new("stdin", error))?;
    SourceText::new("stdin", &bytes)
}

/// Parses `moves` and makes them from the start. The trail that is returned has what each move did.
pub fn trail(maze: &Maze, moves: &str) -> Result<Trail, Failure> {
    moves.parse::<Route>().and_then(|route| maze.walk(&route)).map_err(Failure::new)
}
