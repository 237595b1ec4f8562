//! The maps of the Moving AI benchmarks: four lines of header, `@` for wall, and the ends in another file.

use std::ops::Range;

use super::{
    legend::{Legend, Meaning},
    stated::StatedEnds,
    table::offset_in,
};
use crate::maze::Tile;

pub fn take_header(
    text: &str,
    body: &mut Range<usize>,
    legend: &mut Legend,
    stated: &mut Vec<StatedEnds>,
    notes: &mut Vec<String>,
) {
    let header: Vec<&str> = text[body.clone()].trim_start().lines().map(str::trim).take(4).collect();
    let [kind, _, _, last @ "map"] = header[..] else { return };
    if !kind.starts_with("type ") {
        return;
    }
    body.start = offset_in(text, last) + last.len();
    // Out of bounds, trees and water; and ground and swamp.
    for (meaning, chars) in [(Meaning::Wall, "@OTW"), (Meaning::Floor, "GS")] {
        for ch in chars.chars() {
            if !legend.names(ch) {
                legend.name(ch, meaning);
            }
        }
    }
    stated.extend([Tile::Start, Tile::Exit].map(|end| StatedEnds {
        words: format!("a Moving AI map keeps its {} in another file", end.name()),
        ..StatedEnds::new(end, text, offset_in(text, kind), None)
    }));
    notes.push("read as a Moving AI map, with no diagonal moves".into());
}
