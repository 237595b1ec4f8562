//! Refusing pictures, workbooks and map editors' projects. The error names the kind of file, and says what to do.

use infer::MatcherType;

use super::error::ParseFault;

const PICTURE_FIX: &str = "keymaze reads only text, so write its rows with # for wall and . for floor";
const MAP_FIX: &str =
    "export the layer of walls as CSV, and say which number is which with --wall and --floor";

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
    } else if has('<', &["<map ", "<tileset "]) || has('{', &["\"tilesets\"", "\"automappingRulesFile\""]) {
        ("a Tiled map or project", MAP_FIX)
    } else if has('<', &["<svg "]) {
        ("an SVG picture", PICTURE_FIX)
    } else {
        return Ok(());
    };
    Err(ParseFault::new(format!("this is {what}; {fix}")))
}
