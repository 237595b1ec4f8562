//! The editor's tools: the chosen tool, tile and mirror, the cursor, the selection and the pinned cells.

mod cursor;
mod drag;

use std::collections::BTreeSet;

use super::{Area, Draft, Mirror};
use crate::maze::{Cell, Key, Tile};
use drag::{BeforeDrag, Drag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Picker,
    Select,
    Pin,
}

impl Tool {
    pub const ALL: [Self; 7] =
        [Self::Brush, Self::Line, Self::Rectangle, Self::Fill, Self::Picker, Self::Select, Self::Pin];

    pub fn draws(self) -> bool {
        match self {
            Self::Brush | Self::Line | Self::Rectangle | Self::Fill => true,
            Self::Picker | Self::Select | Self::Pin => false,
        }
    }
}

pub struct Tools {
    pub tool: Tool,
    /// Whether the rectangle tool fills.
    pub solid: bool,
    /// The tile that the drawing tools paint.
    pub tile: Tile,
    /// The editor offered the letter of `tile`, and the designer did not pick it. Placing the tile then offers the
    /// next.
    letter_offered: bool,
    pub cursor: Cell,
    pub selection: Option<Area>,
    pub mirror: Mirror,
    /// The cells that the editor's automatic edits, Suggest and Furnish, leave as they are.
    pub pins: BTreeSet<Cell>,
    drag: Option<Drag>,
    before_drag: Option<BeforeDrag>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            solid: false,
            tile: Tile::Wall,
            letter_offered: true,
            cursor: Cell::default(),
            selection: None,
            mirror: Mirror::Off,
            pins: BTreeSet::new(),
            drag: None,
            before_drag: None,
        }
    }
}

impl Tools {
    /// Choosing the rectangle again switches between solid and outline.
    pub fn choose_tool(&mut self, tool: Tool) {
        if tool == Tool::Rectangle && self.tool == tool {
            self.solid = !self.solid;
        }
        self.tool = tool;
    }

    /// A tile with a letter gets its letter from [`Draft::with_next_letter`]. Choosing an arrow again rotates it, and
    /// choosing a gate again opens or shuts it.
    pub fn choose_tile(&mut self, tile: Tile, draft: &Draft) {
        self.set_tile(match tile {
            Tile::Arrow(direction) if tile == self.tile => Tile::Arrow(direction.clockwise()),
            Tile::Gate { starts_open } if tile == self.tile => Tile::Gate { starts_open: !starts_open },
            _ => tile,
        });
        self.offer_letter(draft);
    }

    pub fn choose_letter(&mut self, key: Key) {
        self.set_tile(self.tile.with_letter(key).unwrap_or(Tile::Key(key)));
    }

    pub fn step_letter(&mut self, by: i32) {
        let index = self.tile.letter().map_or(0, |key| key.index() as i32 + by);
        self.choose_letter(Key::nth(index.rem_euclid(self.letter_count() as i32) as usize));
    }

    /// Moves the pins along with their tiles, when the grid has been resized to `area` of the old grid.
    pub fn keep_pins_in(&mut self, area: Area) {
        let kept = self.pins.iter().filter(|&&pin| area.contains(pin));
        self.pins = kept.map(|pin| pin.shifted(-area.first.row, -area.first.col)).collect();
    }

    /// How many letters there are to choose from.
    pub fn letter_count(&self) -> usize {
        if matches!(self.tile, Tile::Shutter(_)) { Tile::SHUTTER_LETTERS } else { Key::COUNT }
    }

    /// Offers a letter afresh, since a change to the draft may have used up the letter on offer.
    pub fn refresh_letter(&mut self, draft: &Draft) {
        if self.letter_offered {
            self.offer_letter(draft);
        }
    }

    fn offer_letter(&mut self, draft: &Draft) {
        self.letter_offered = true;
        self.tile = draft.with_next_letter(self.tile);
    }

    fn set_tile(&mut self, tile: Tile) {
        self.tile = tile;
        self.letter_offered = false;
        if !self.tool.draws() {
            self.tool = Tool::Brush;
        }
    }
}
