//! Refusing pictures, workbooks, map editors' projects and underscore mazes. The error names the kind of file, and says what to do.

use infer::MatcherType;

use super::{error::ParseFault, import::offset_in};

const PICTURE_FIX: &str = "keymaze reads only text, so write its rows with # for wall and . for floor";
const MAP_FIX: &str = "export the layer of walls as CSV, and open that";

pub fn refuse_binary(bytes: &[u8]) -> Result<(), ParseFault> {
    // Some signatures are so short that rows of keys and locks can begin with them.
    let Some(kind) = infer::get(bytes).filter(|_| bytes.contains(&0)) else { return Ok(()) };
    let name = kind.extension().to_uppercase();
    match (kind.matcher_type(), kind.extension()) {
        (MatcherType::Image, _) => Err(ParseFault::new(format!("this is a {name} picture; {PICTURE_FIX}"))),
        // Some workbooks can be recognised only as a ZIP archive, or as a compound file, which `infer` calls "msi".
        (MatcherType::Doc, _) | (_, "zip" | "msi") => {
            Err(ParseFault::new("this is a workbook, a document or an archive; save the maze's sheet as CSV"))
        }
        _ => Ok(()),
    }
}

pub fn refuse_project(text: &str) -> Result<(), ParseFault> {
    let start = text.trim_start().chars().next();
    let has = |opening: char, markers: &[&str]| {
        start == Some(opening) && markers.iter().any(|marker| text.contains(marker))
    };
    let (what, fix) = if has('{', &["LDtk Project JSON", "\"layerInstances\""]) {
        ("an LDtk project", MAP_FIX)
    } else if has('<', &["<map ", "<tileset ", "<layer "])
        || has('{', &["\"tilesets\"", "\"automappingRulesFile\""])
        || ["tiledversion", "tilelayer"].iter().any(|marker| text.contains(marker))
        || (has('{', &["\"width\""]) && has_flat_data(text))
    {
        ("a Tiled map or project", MAP_FIX)
    } else if has('<', &["<svg "]) {
        ("an SVG picture", PICTURE_FIX)
    } else {
        return Ok(());
    };
    Err(ParseFault::new(format!("this is {what}; {fix}")))
}

/// Whether the text has a field `data` that is a list of numbers, and not of rows.
fn has_flat_data(json: &str) -> bool {
    let value = json.split_once("\"data\"").map(|(_, rest)| rest.trim_start_matches([':', ' ', '\n', '\t']));
    value
        .and_then(|value| value.strip_prefix('['))
        .is_some_and(|list| list.trim_start().starts_with(|ch: char| ch.is_ascii_digit()))
}

/// In an underscore maze one character is both a cell and the wall below it, so no legend can read it.
pub fn refuse_underscores(text: &str) -> Result<(), ParseFault> {
    let is_top = |line: &&str| line.contains('_') && line.chars().all(|ch| "_ .".contains(ch));
    let is_row = |line: &str| line.contains('_') && line.contains('|');
    let mut lines = text.lines().skip_while(|line| !is_top(line));
    match lines.next() {
        Some(top) if lines.any(is_row) => Err(ParseFault::at(
            offset_in(text, top.trim_start()),
            "this is an underscore maze, in which a cell and the wall below it share a character; \
             draw it with # for walls, or with +, - and |",
        )),
        _ => Ok(()),
    }
}
