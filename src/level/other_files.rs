//! Files that may show a maze but can't be read as one. They are refused by name, with what to export instead.

use infer::MatcherType;

use super::error::ParseFault;

const FROM_A_PICTURE: &str = "keymaze reads only text, so write its rows with # for wall and . for floor";
const FROM_A_MAP: &str =
    "export the layer of walls as CSV, and say which number is which with --wall and --floor";

pub fn refuse_binary(bytes: &[u8]) -> Result<(), ParseFault> {
    // Some signatures are so short that rows of keys and locks can begin with them.
    let Some(kind) = infer::get(bytes).filter(|_| bytes.contains(&0)) else { return Ok(()) };
    let name = kind.extension().to_uppercase();
    match (kind.matcher_type(), kind.extension()) {
        (MatcherType::Image, _) => {
            Err(ParseFault::new(format!("this is a {name} picture; {FROM_A_PICTURE}")))
        }
        // Workbooks are ZIP archives or, like installers, compound files, and don't all say more.
        (MatcherType::Doc, _) | (_, "zip" | "msi") => {
            Err(ParseFault::new("this is a workbook, a document or an archive; save the maze's sheet as CSV"))
        }
        _ => Ok(()),
    }
}

pub fn refuse_project(text: &str) -> Result<(), ParseFault> {
    let start = text.trim_start().chars().next();
    let has = |opening: char, signs: &[&str]| {
        start == Some(opening) && signs.iter().any(|sign| text.contains(sign))
    };
    let (what, cure) = if has('{', &["LDtk Project JSON", "\"layerInstances\""]) {
        ("an LDtk project", FROM_A_MAP)
    } else if has('<', &["<map ", "<tileset "]) || has('{', &["\"tilesets\"", "\"automappingRulesFile\""]) {
        ("a Tiled map or project", FROM_A_MAP)
    } else if has('<', &["<svg "]) {
        ("an SVG picture", FROM_A_PICTURE)
    } else {
        return Ok(());
    };
    Err(ParseFault::new(format!("this is {what}; {cure}")))
}
