//! Mazes as people already have them: lists, rows, spreadsheets, 0/1 matrices and drawings.
//!
//! These rules are applied in order, each by the module of its name. Every guess adds a note for the user.
//!
//! 1. `moving_ai`: the header of a Moving AI benchmark map says which characters are walls and floor.
//! 2. The shape is a `list`, perhaps within `json`, or else `lines`. Around lines, `prose` and `numbers`
//!    are set aside, and within them `cells` may be separated. This gives a `table` of characters with their places.
//! 3. `stated`: a start or an exit that the text around the grid states is noticed.
//! 4. A drawing with `thin` walls, or else at `double` width, is redrawn with one character for each tile.
//! 5. `meanings` says what each character is, by the user's `legend` first.
//! 6. `ends` places a start and an exit that are not marked, and fails rather than ignore what rule 3 noticed.

mod border;
mod cells;
mod double;
mod ends;
mod json;
mod legend;
mod lines;
mod list;
mod meanings;
mod moving_ai;
mod numbers;
mod prose;
mod stated;
mod table;
mod thin;

use std::{collections::BTreeSet, ops::Range};

pub use legend::Legend;
use meanings::Meanings;
use stated::StatedEnd;
pub use table::VARIATION_SELECTOR;
pub(super) use table::{TextRow, TextTable, offset_in};

use super::{Form, LevelDetails, ParsedFile, RawLevel, error::ParseFault, parsed::ParsedContent};
use crate::maze::{Grid, Tile};

/// The tile that each cell of a grid is read as, if any.
#[derive(Clone)]
pub struct SymbolSurvey {
    pub tiles: Grid<Option<Tile>>,
    /// Each of the grid's symbols once, with its tile.
    pub symbols: Vec<(String, Option<Tile>)>,
}

/// Reads the grid in the range `body` of `text`, as a level called `name`.
pub(super) fn read(
    text: &str,
    body: Range<usize>,
    legend: &Legend,
    name: &str,
    mut notes: Vec<String>,
) -> Result<ParsedFile<ParsedContent>, ParseFault> {
    let (table, legend, stated) = characters(text, body, legend, &mut notes)?;
    let at = table.span().start;
    let meanings = Meanings::new(&table, &legend);
    for end in [Tile::Start, Tile::Exit] {
        if let Some(symbol) = legend.symbol_of(end).filter(|_| meanings.symbols_of(end, &table).is_empty()) {
            let message = format!("there is no {} '{symbol}', which the legend names", end.name());
            return Err(ParseFault::at(at, message));
        }
    }
    let details = LevelDetails { name: name.into(), goal: legend.goal, ..LevelDetails::default() };
    let raw = RawLevel { details, tiles: meanings.tiles(&table, at, &mut notes)? };
    let content = ends::place(raw, meanings.form, &legend, &stated, at, &mut notes)?;
    let is_own =
        legend.tiles.is_empty() && meanings.symbols_of(Tile::Exit, &table).iter().all(|exit| exit == "$");
    let form = if meanings.form == Form::Tiles && !is_own { Form::Drawing } else { meanings.form };
    Ok(ParsedFile::new(content, form, notes))
}

pub(super) fn survey(text: &str, body: Range<usize>, legend: &Legend) -> Option<SymbolSurvey> {
    let (table, legend, _) = characters(text, body, legend, &mut Vec::new()).ok()?;
    let (characters, meanings) = (table.grid()?, Meanings::new(&table, &legend));
    let symbols =
        BTreeSet::from_iter(table.chars()).into_iter().map(|ch| (table.symbol(ch), meanings.of(ch)));
    Some(SymbolSurvey { tiles: characters.map(|ch| meanings.of(ch)), symbols: symbols.collect() })
}

/// Applies rules 1 to 4. Returns the characters, the legend with any header's additions, and any stated start or exit.
fn characters(
    text: &str,
    mut body: Range<usize>,
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<(TextTable, Legend, Vec<StatedEnd>), ParseFault> {
    let (mut legend, mut stated) = (legend.clone(), Vec::new());
    moving_ai::take_header(text, &mut body, &mut legend, &mut stated, notes);
    json::take_grid(text, &mut body, notes);
    let table = if let Some(start) = list::find(text, body.clone()) {
        list::read(text, body, start, notes)?
    } else {
        lines::read(text, body, &legend, &mut stated, notes)?
    };
    stated.extend(stated::around(text, table.span())?);
    let redrawn = (!table.is_separated)
        .then(|| thin::redraw(&table, &legend, notes).or_else(|| double::halve(&table, &legend, notes)))
        .flatten();
    Ok((redrawn.unwrap_or(table), legend, stated))
}
