//! A draft's undo history, and which of its versions is saved.

use super::{Draft, DraftChanges};
use crate::{
    level::{LevelDetails, MADE_BY, RawLevel},
    maze::{Cell, Tile},
};

/// A change to a draft. Applying an edit returns its inverse, which is what the history keeps.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Tiles(Vec<(Cell, Tile)>),
    Details(LevelDetails),
    Whole(Box<RawLevel>),
    Id(DraftId),
    Several(Vec<Edit>),
}

/// Which level the draft holds. Editing keeps the id, and [`Draft::start_new_level`] gives a new id.
#[derive(Clone, Copy, Debug)]
pub(super) struct DraftId {
    /// The draft's revision (its count of changes) when this level was begun, which is also the level's first version.
    pub number: u64,
    /// The version of this level that is stored, if any.
    pub saved: Option<u64>,
}

impl Draft {
    pub fn is_saved(&self) -> bool {
        !self.is_mid_stroke() && self.id.saved == Some(self.version)
    }

    fn is_mid_stroke(&self) -> bool {
        !self.stroke.is_empty() || self.undo_growth.is_some()
    }

    /// Identifies the draft's content, apart from any stroke under way: painting that is not yet an undo step.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Records which version is stored, or `None` if no version is.
    pub fn set_saved(&mut self, version: Option<u64>) {
        self.id.saved = version;
    }

    /// Tells apart the levels that this draft has held, so that one level is never saved over another.
    pub fn id(&self) -> u64 {
        self.id.number
    }

    /// Whether the designer has made changes that are not saved. A level fresh from [`Self::start_new_level`] has none.
    pub fn has_unsaved_edits(&self) -> bool {
        let is_untouched = self.version == self.id.number && self.id.number > 0;
        !self.is_saved() && !is_untouched
    }

    /// Sets the details, as one undo step. With `merge`, the change joins the previous step if that changed the details
    /// too, as when a name is typed.
    pub fn set_details(&mut self, details: LevelDetails, merge: bool) {
        self.end_stroke();
        if details != self.level.details {
            let inverse = self.apply(Edit::Details(details));
            if merge && self.redo.is_empty() && matches!(self.undo.last(), Some((Edit::Details(_), _))) {
                self.version = self.revision;
            } else {
                self.record(inverse);
            }
        }
    }

    /// Replaces the tiles and the details, as one undo step.
    pub fn replace(&mut self, level: RawLevel) {
        self.end_stroke();
        if level != self.level {
            let inverse = self.apply(Edit::Whole(Box::new(level)));
            self.record(inverse);
        }
    }

    /// Replaces the level by another level that is not saved anywhere, as one undo step.
    pub fn start_new_level(&mut self, level: RawLevel) {
        self.end_stroke();
        let old_level = self.apply(Edit::Whole(Box::new(level)));
        let old_id = self.apply(Edit::Id(DraftId { number: self.revision, saved: None }));
        self.record(Edit::Several(vec![old_level, old_id]));
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty() || self.is_mid_stroke()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty() && !self.is_mid_stroke()
    }

    /// Returns whether there was a step to undo.
    pub fn undo(&mut self) -> bool {
        self.end_stroke();
        let Some(step) = self.undo.pop() else { return false };
        let inverse = self.apply_step(step);
        self.redo.push(inverse);
        true
    }

    /// Returns whether there was a step to redo.
    pub fn redo(&mut self) -> bool {
        self.end_stroke();
        let Some(step) = self.redo.pop() else { return false };
        let inverse = self.apply_step(step);
        self.undo.push(inverse);
        true
    }

    fn apply_step(&mut self, (edit, version): (Edit, u64)) -> (Edit, u64) {
        (self.apply(edit), std::mem::replace(&mut self.version, version))
    }

    /// Adds an undo step for a change that has just been made.
    pub(super) fn record(&mut self, mut inverse: Edit) {
        let changes_only_tiles = match &inverse {
            Edit::Tiles(_) => true,
            Edit::Whole(old) => old.details == self.level.details,
            Edit::Details(_) | Edit::Id(_) | Edit::Several(_) => false,
        };
        // A generated level's note is the command that makes it, which an edit of the tiles makes untrue.
        if changes_only_tiles && self.level.details.note.starts_with(MADE_BY) {
            let details = LevelDetails { note: String::new(), ..self.level.details.clone() };
            inverse = Edit::Several(vec![inverse, self.apply(Edit::Details(details))]);
        }
        self.redo.clear();
        self.undo.push((inverse, std::mem::replace(&mut self.version, self.revision)));
    }

    pub(super) fn apply(&mut self, edit: Edit) -> Edit {
        match edit {
            Edit::Tiles(tiles) => Edit::Tiles(
                tiles.into_iter().rev().map(|(cell, tile)| (cell, self.set_tile(cell, tile))).collect(),
            ),
            Edit::Details(details) => {
                self.revision += 1;
                Edit::Details(std::mem::replace(&mut self.level.details, details))
            }
            Edit::Id(id) => Edit::Id(std::mem::replace(&mut self.id, id)),
            Edit::Several(edits) => {
                Edit::Several(edits.into_iter().rev().map(|edit| self.apply(edit)).collect())
            }
            Edit::Whole(mut level) => {
                std::mem::swap(&mut self.level, &mut level);
                self.revision += 1;
                self.changes = DraftChanges::Everything;
                self.recount();
                Edit::Whole(level)
            }
        }
    }
}
