//! A level being edited: strokes of paint, changes of shape and of details, and unlimited undo.

mod area;
mod floating;
mod hand;
mod mirror;
mod reshape;
mod shapes;
#[cfg(test)]
mod tests;
mod tools;

pub use area::Area;
pub use hand::{HeldPiece, edited, is_piece};
pub use mirror::{Mirror, is_single};
pub use reshape::{TooLarge, Turn};
use shapes::line;
pub use shapes::region;
pub use tools::{Tool, Tools};

use crate::{
    level::{LevelDetails, MADE_BY, RawLevel},
    maze::{Cell, Grid, Key, KeySet, Tile},
};

/// What an undo or a redo puts back. Applying one gives its opposite.
#[derive(Clone, Debug)]
enum Edit {
    Tiles(Vec<(Cell, Tile)>),
    Details(LevelDetails),
    Whole(Box<RawLevel>),
    Identity(DraftId),
    Several(Vec<Edit>),
}

/// Which level the draft is. Editing keeps it, and [`Draft::begin_another`] gives a new one.
#[derive(Clone, Copy, Debug)]
struct DraftId {
    number: u64,
    /// The version of this level that is stored, if any is.
    saved: Option<u64>,
}

/// What has changed since the screen last asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DraftChanges {
    Cells(Vec<Cell>),
    Everything,
}

#[derive(Clone, Debug)]
pub struct Draft {
    sheet: RawLevel,
    /// Each with the version that it leads back to.
    undo: Vec<(Edit, u64)>,
    redo: Vec<(Edit, u64)>,
    /// The old tiles of the stroke under way.
    stroke: Vec<(Cell, Tile)>,
    /// While a piece floats, the stroke is what it covers. `ungrown` takes back the room made for it.
    floating: Option<floating::FloatingSelection>,
    ungrown: Option<Edit>,
    /// Names the present content: undo brings an old version back, while `revision` only grows.
    version: u64,
    identity: DraftId,
    revision: u64,
    touched: DraftChanges,
    /// Kept up as tiles change, so that no stroke has to look through the grid.
    start: Option<Cell>,
    counts: [u32; 128],
}

impl Draft {
    pub fn new(sheet: RawLevel) -> Self {
        let mut draft = Self {
            sheet,
            undo: Vec::new(),
            redo: Vec::new(),
            stroke: Vec::new(),
            floating: None,
            ungrown: None,
            version: 0,
            identity: DraftId { number: 0, saved: Some(0) },
            revision: 0,
            touched: DraftChanges::Everything,
            start: None,
            counts: [0; 128],
        };
        draft.recount();
        draft
    }

    /// What a new level begins as.
    pub fn blank_sheet(name: String) -> RawLevel {
        RawLevel {
            details: LevelDetails { name, ..LevelDetails::default() },
            tiles: Grid::filled(11, 9, Tile::Floor),
        }
    }

    pub fn sheet(&self) -> &RawLevel {
        &self.sheet
    }

    pub fn tiles(&self) -> &Grid {
        &self.sheet.tiles
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn take_touched(&mut self) -> DraftChanges {
        std::mem::replace(&mut self.touched, DraftChanges::Cells(Vec::new()))
    }

    pub fn is_saved(&self) -> bool {
        !self.is_mid_stroke() && self.identity.saved == Some(self.version)
    }

    fn is_mid_stroke(&self) -> bool {
        !self.stroke.is_empty() || self.ungrown.is_some()
    }

    /// Names what it holds now, apart from any stroke under way.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// `None` if no version of it is on disk.
    pub fn set_saved(&mut self, version: Option<u64>) {
        self.identity.saved = version;
    }

    /// Tells apart the levels that this draft has been, so that none is saved over another.
    pub fn identity(&self) -> u64 {
        self.identity.number
    }

    /// Whether it has changes that are the designer's own, and are not saved.
    pub fn has_unsaved_edits(&self) -> bool {
        let is_as_begun = self.version == self.identity.number && self.identity.number > 0;
        !self.is_saved() && !is_as_begun
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.counts[tile.to_char() as usize] > 0
    }

    /// How many tiles are neither wall nor floor.
    pub fn pieces(&self) -> usize {
        self.tiles().area()
            - [Tile::Wall, Tile::Floor]
                .iter()
                .map(|tile| self.counts[tile.to_char() as usize] as usize)
                .sum::<usize>()
    }

    /// A tile of this kind with the letter to offer: one that lacks this partner, or else the next unused.
    pub fn with_next_letter(&self, kind: Tile) -> Tile {
        let used: KeySet =
            Key::all().filter(|&key| self.has(Tile::Key(key)) || self.has(Tile::Lock(key))).collect();
        let letters = used.iter().chain(KeySet::ALL.minus(used).iter());
        letters.filter_map(|key| kind.with_letter(key)).find(|&tile| !self.has(tile)).unwrap_or(kind)
    }

    /// Adds to the stroke under way. Placing the start moves it.
    pub fn paint(&mut self, cell: Cell, tile: Tile) {
        if self.floating.is_some() {
            self.end_stroke();
        }
        self.add_to_stroke(cell, tile);
    }

    pub fn paint_all(&mut self, changes: impl IntoIterator<Item = (Cell, Tile)>) {
        for (cell, tile) in changes {
            self.paint(cell, tile);
        }
    }

    /// The sheet without the stroke under way.
    pub fn before_stroke(&self) -> RawLevel {
        let mut sheet = self.sheet.clone();
        for &(cell, tile) in self.stroke.iter().rev() {
            sheet.tiles.set(cell, tile);
        }
        sheet
    }

    fn add_to_stroke(&mut self, cell: Cell, tile: Tile) {
        if self.tiles().get(cell).is_none_or(|old| old == tile) {
            return;
        }
        if let Some(start) = self.start.filter(|_| tile == Tile::Start) {
            self.add_to_stroke(start, Tile::Floor);
        }
        let old = self.put(cell, tile);
        self.stroke.push((cell, old));
    }

    /// Makes the stroke under way, or the piece that floats, one step of the history.
    pub fn end_stroke(&mut self) {
        self.put_down();
        if !self.stroke.is_empty() {
            let stroke = std::mem::take(&mut self.stroke);
            self.record(Edit::Tiles(stroke));
        }
    }

    /// Takes the stroke under way, or the piece that floats, back without a trace.
    pub fn cancel_stroke(&mut self) {
        self.take_stroke_back();
        self.floating = None;
        if let Some(back) = self.ungrown.take() {
            self.apply(back);
        }
    }

    fn take_stroke_back(&mut self) {
        let stroke = std::mem::take(&mut self.stroke);
        self.apply(Edit::Tiles(stroke));
    }

    /// With `goes_on`, this joins the step before if that changed details too, as typing a name does.
    pub fn set_details(&mut self, details: LevelDetails, goes_on: bool) {
        self.end_stroke();
        if details != self.sheet.details {
            let back = self.apply(Edit::Details(details));
            if goes_on && self.redo.is_empty() && matches!(self.undo.last(), Some((Edit::Details(_), _))) {
                self.version = self.revision;
            } else {
                self.record(back);
            }
        }
    }

    /// Replaces everything, as one step.
    pub fn replace(&mut self, sheet: RawLevel) {
        self.end_stroke();
        if sheet != self.sheet {
            let back = self.apply(Edit::Whole(Box::new(sheet)));
            self.record(back);
        }
    }

    /// Puts another level in the place of this one, as one step. The other is not saved anywhere.
    pub fn begin_another(&mut self, sheet: RawLevel) {
        self.end_stroke();
        let old_sheet = self.apply(Edit::Whole(Box::new(sheet)));
        let old_identity = self.apply(Edit::Identity(DraftId { number: self.revision, saved: None }));
        self.record(Edit::Several(vec![old_sheet, old_identity]));
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty() || self.is_mid_stroke()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty() && !self.is_mid_stroke()
    }

    pub fn undo(&mut self) -> bool {
        self.end_stroke();
        let step = self.undo.pop().map(|step| self.travel(step));
        step.map(|step| self.redo.push(step)).is_some()
    }

    pub fn redo(&mut self) -> bool {
        self.end_stroke();
        let step = self.redo.pop().map(|step| self.travel(step));
        step.map(|step| self.undo.push(step)).is_some()
    }

    fn travel(&mut self, (edit, version): (Edit, u64)) -> (Edit, u64) {
        (self.apply(edit), std::mem::replace(&mut self.version, version))
    }

    fn record(&mut self, mut back: Edit) {
        let changes_only_tiles = match &back {
            Edit::Tiles(_) => true,
            Edit::Whole(old) => old.details == self.sheet.details,
            Edit::Details(_) | Edit::Identity(_) | Edit::Several(_) => false,
        };
        // The command in the note no longer makes this level.
        if changes_only_tiles && self.sheet.details.note.starts_with(MADE_BY) {
            let details = LevelDetails { note: String::new(), ..self.sheet.details.clone() };
            back = Edit::Several(vec![back, self.apply(Edit::Details(details))]);
        }
        self.redo.clear();
        self.undo.push((back, std::mem::replace(&mut self.version, self.revision)));
    }

    fn apply(&mut self, edit: Edit) -> Edit {
        match edit {
            Edit::Tiles(tiles) => Edit::Tiles(
                tiles.into_iter().rev().map(|(cell, tile)| (cell, self.put(cell, tile))).collect(),
            ),
            Edit::Details(details) => {
                self.revision += 1;
                Edit::Details(std::mem::replace(&mut self.sheet.details, details))
            }
            Edit::Identity(identity) => Edit::Identity(std::mem::replace(&mut self.identity, identity)),
            Edit::Several(edits) => {
                Edit::Several(edits.into_iter().rev().map(|edit| self.apply(edit)).collect())
            }
            Edit::Whole(mut sheet) => {
                std::mem::swap(&mut self.sheet, &mut sheet);
                self.revision += 1;
                self.touched = DraftChanges::Everything;
                self.recount();
                Edit::Whole(sheet)
            }
        }
    }

    fn put(&mut self, cell: Cell, tile: Tile) -> Tile {
        let old = self.sheet.tiles.tile(cell);
        self.sheet.tiles.set(cell, tile);
        self.counts[old.to_char() as usize] -= 1;
        self.counts[tile.to_char() as usize] += 1;
        self.start = if tile == Tile::Start { Some(cell) } else { self.start.filter(|&start| start != cell) };
        self.revision += 1;
        if let DraftChanges::Cells(cells) = &mut self.touched {
            cells.push(cell);
        }
        old
    }

    fn recount(&mut self) {
        self.counts = [0; 128];
        for (_, tile) in self.sheet.tiles.iter() {
            self.counts[tile.to_char() as usize] += 1;
        }
        self.start = self.sheet.tiles.find(Tile::Start).next();
    }
}
