//! The maps of the Moving AI benchmarks: four lines of header, `@` for wall, and the start and exit in another file.

use std::ops::Range;

use super::{legend::Legend, stated::StatedEnd, table::offset_in};
use crate::maze::Tile;

/// If `body` begins with such a map's header, moves `body` past the header, adds the map's characters to `legend`, and
/// adds both ends to `stated`, so that neither the start nor the exit is guessed.
pub fn take_header(
    text: &str,
    body: &mut Range<usize>,
    legend: &mut Legend,
    stated: &mut Vec<StatedEnd>,
    notes: &mut Vec<String>,
) {
    let header: Vec<&str> = text[body.clone()].trim_start().lines().map(str::trim).take(4).collect();
    let [kind, _, _, last @ "map"] = header[..] else { return };
    if !kind.starts_with("type ") {
        return;
    }
    body.start = offset_in(text, last) + last.len();
    // The walls are out of bounds (`@`, `O`), trees and water. The floor is ground and swamp.
    for (tile, chars) in [(Tile::Wall, "@OTW"), (Tile::Floor, "GS")] {
        for ch in chars.chars() {
            legend.tiles.entry(ch.into()).or_insert(tile);
        }
    }
    stated.extend([Tile::Start, Tile::Exit].map(|end| StatedEnd {
        description: format!("a Moving AI map keeps its {} in another file", end.name()),
        ..StatedEnd::new(end, text, offset_in(text, kind), None)
    }));
    notes.push("read as a Moving AI map, with no diagonal moves".into());
}
