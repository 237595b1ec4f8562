//! The tools, the cursor and the selection: what a press, a drag and a release do to a draft, whether
//! by mouse or by keyboard.

use std::collections::BTreeSet;

use super::{Area, Draft, HeldPiece, Mirror, TooLarge, Turn, is_piece, line, region};
use crate::maze::{Cell, Direction, Grid, Key, Tile};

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

#[derive(Clone, Copy)]
struct Drag {
    from: Cell,
    last: Cell,
    /// What it paints.
    tile: Tile,
    /// With the pin tool, it takes pins out.
    erases: bool,
    /// The selection that it carries.
    carried: Option<Area>,
    /// It began on a piece, and moves that. One that never leaves its cell is a click, and paints.
    lifts: bool,
    has_left: bool,
}

/// What a drag may change beside the tiles, as it was when the drag began.
struct BeforeDrag {
    tile: Tile,
    letter_offered: bool,
    cursor: Cell,
    selection: Option<Area>,
    pins: BTreeSet<Cell>,
}

pub struct Tools {
    pub tool: Tool,
    /// Whether the rectangle tool fills.
    pub solid: bool,
    pub tile: Tile,
    /// The letter was offered and not picked, so the next is offered once it is placed.
    letter_offered: bool,
    pub cursor: Cell,
    pub selection: Option<Area>,
    pub mirror: Mirror,
    /// The cells that Suggest and Furnish leave as they are.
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

/// Choosing what to draw with.
impl Tools {
    pub fn choose_tool(&mut self, tool: Tool) {
        if tool == Tool::Rectangle && self.tool == tool {
            self.solid = !self.solid;
        }
        self.tool = tool;
    }

    /// For a tile with a letter, that is offered. Choosing an arrow again turns it, and a gate swaps it.
    pub fn choose_tile(&mut self, tile: Tile, draft: &Draft) {
        self.take_up(match tile {
            Tile::Arrow(direction) if tile == self.tile => Tile::Arrow(direction.clockwise()),
            Tile::Gate { starts_open } if tile == self.tile => Tile::Gate { starts_open: !starts_open },
            _ => tile,
        });
        self.offer_letter(draft);
    }

    pub fn choose_letter(&mut self, key: Key) {
        self.take_up(self.tile.with_letter(key).unwrap_or(Tile::Key(key)));
    }

    pub fn step_letter(&mut self, by: i32) {
        let index = self.tile.letter().map_or(0, |key| key.index() as i32 + by);
        self.choose_letter(Key::nth(index.rem_euclid(self.letters() as i32) as usize));
    }

    /// How many letters there are to choose from.
    pub fn letters(&self) -> usize {
        if matches!(self.tile, Tile::Shutter(_)) { Tile::SHUTTER_LETTERS } else { Key::COUNT }
    }

    /// After the draft has changed, the letter that was offered may be taken.
    pub fn renew_offer(&mut self, draft: &Draft) {
        if self.letter_offered {
            self.offer_letter(draft);
        }
    }

    fn offer_letter(&mut self, draft: &Draft) {
        self.letter_offered = true;
        self.tile = draft.with_next_letter(self.tile);
    }

    fn take_up(&mut self, tile: Tile) {
        self.tile = tile;
        self.letter_offered = false;
        if !self.tool.draws() {
            self.tool = Tool::Brush;
        }
    }
}

/// Dragging.
impl Tools {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// What a click would put down, or a drag is moving.
    pub fn hand(&self) -> Option<HeldPiece> {
        match self.drag {
            Some(drag) if drag.lifts => Some(HeldPiece::Lifted(drag.from)),
            _ => (self.tool == Tool::Brush).then_some(HeldPiece::New(self.tile)),
        }
    }

    fn put(&self, hand: HeldPiece, cell: Cell, draft: &mut Draft) {
        draft.paint_all(hand.changes(draft.tiles(), cell, self.mirror));
    }

    /// Ends any drag, keeping what it has drawn, and puts down what floats.
    pub fn settle(&mut self, draft: &mut Draft) {
        self.drag = None;
        draft.end_stroke();
    }

    /// Takes back a drag, or what floats.
    pub fn cancel(&mut self, draft: &mut Draft) {
        draft.cancel_stroke();
        self.drag = None;
        self.selection = None;
    }

    /// Takes back a drag that was never meant as one. A piece that it carried floats on where it was.
    pub fn take_back_drag(&mut self, draft: &mut Draft) {
        let Some((drag, before)) = self.drag.zip(self.before_drag.take()) else { return };
        if drag.carried.is_some() {
            self.drag_to(drag.from, draft);
        } else {
            draft.cancel_stroke();
        }
        self.drag = None;
        self.tile = before.tile;
        self.letter_offered = before.letter_offered;
        self.cursor = before.cursor;
        self.selection = before.selection;
        self.pins = before.pins;
    }

    pub fn press(&mut self, cell: Cell, erases: bool, draft: &mut Draft) {
        self.before_drag = Some(BeforeDrag {
            tile: self.tile,
            letter_offered: self.letter_offered,
            cursor: self.cursor,
            selection: self.selection,
            pins: self.pins.clone(),
        });
        let carried =
            self.selection.filter(|area| self.tool == Tool::Select && !erases && area.contains(cell));
        if carried.is_none() {
            self.settle(draft);
        }
        self.selection = carried;
        let tile = if erases { Tile::Floor } else { self.tile };
        let lifts = self.tool.draws() && !erases && is_piece(draft.tiles().tile(cell));
        let erases = erases || (self.tool == Tool::Pin && self.pins.contains(&cell));
        self.drag = Some(Drag { from: cell, last: cell, tile, erases, carried, lifts, has_left: false });
        self.drag_to(cell, draft);
    }

    /// A shape is taken back and drawn again at each step, so the solver follows it while it is dragged.
    pub fn drag_to(&mut self, cell: Cell, draft: &mut Draft) {
        let Some(drag) = &mut self.drag else { return };
        let Drag { from, last, tile, erases, carried, lifts, .. } = *drag;
        drag.last = cell;
        drag.has_left |= cell != from;
        self.cursor = draft.tiles().clamp(cell);
        let area = Area::between(draft.tiles().clamp(from), self.cursor);
        let cells = match self.tool {
            _ if lifts => {
                draft.cancel_stroke();
                return self.put(HeldPiece::Lifted(from), self.cursor, draft);
            }
            Tool::Pin => {
                for cell in line(last, cell).into_iter().filter(|&cell| draft.tiles().contains(cell)) {
                    if erases {
                        self.pins.remove(&cell)
                    } else {
                        self.pins.insert(cell)
                    };
                }
                return;
            }
            Tool::Picker if !erases => {
                self.tile = draft.tiles().tile(self.cursor);
                self.letter_offered = false;
                return;
            }
            Tool::Select if !erases => {
                self.selection = Some(carried.map_or(area, |carried| {
                    draft.carry(carried, carried.first.shifted(cell.row - from.row, cell.col - from.col))
                }));
                return;
            }
            // There is one start, so any tool just carries it.
            _ if tile == Tile::Start => {
                draft.cancel_stroke();
                vec![cell]
            }
            Tool::Brush | Tool::Picker | Tool::Select => line(last, cell),
            Tool::Fill if cell == last => region(draft.tiles(), cell),
            Tool::Fill => return,
            Tool::Line => {
                draft.cancel_stroke();
                line(from, cell)
            }
            Tool::Rectangle if from == cell && !draft.tiles().contains(cell) => return draft.cancel_stroke(),
            Tool::Rectangle => {
                draft.cancel_stroke();
                if self.solid || erases { area.cells().collect() } else { area.outline().collect() }
            }
        };
        for cell in cells {
            self.put(HeldPiece::New(tile), cell, draft);
        }
    }

    pub fn release(&mut self, draft: &mut Draft) {
        // What was carried floats on, so that it can be moved again.
        let Some(drag) = self.drag.take().filter(|drag| drag.carried.is_none()) else { return };
        if drag.lifts && !drag.has_left {
            self.put(HeldPiece::New(drag.tile), drag.from, draft);
        }
        draft.end_stroke();
        match self.tool {
            Tool::Picker if !drag.erases => self.tool = Tool::Brush,
            Tool::Select | Tool::Pin => {}
            _ => self.renew_offer(draft),
        }
    }
}

/// The cursor and the selection.
impl Tools {
    /// The selection, or else the cursor's cell.
    pub fn target(&self) -> Area {
        self.selection.unwrap_or(Area::between(self.cursor, self.cursor))
    }

    /// Keeps the cursor and the selection inside a grid that may have shrunk.
    pub fn confine(&mut self, tiles: &Grid) {
        self.cursor = tiles.clamp(self.cursor);
        self.selection = self.selection.filter(|area| tiles.contains(area.last));
    }

    /// It carries on a shape that Enter began, and takes a floating paste along.
    pub fn move_cursor(&mut self, direction: Direction, draft: &mut Draft) {
        if self.drag.is_some() {
            self.drag_to(draft.tiles().clamp(self.cursor.step(direction)), draft);
        } else if draft.has_floating_paste() {
            self.move_selection(direction, draft);
        } else {
            draft.end_stroke();
            self.cursor = draft.tiles().clamp(self.cursor.step(direction));
            self.selection = None;
        }
    }

    pub fn move_selection(&mut self, direction: Direction, draft: &mut Draft) {
        self.drag = None;
        self.select(draft.carry(self.target(), self.target().first.step(direction)));
    }

    /// The corner across from the cursor stays where it is.
    pub fn extend_selection(&mut self, direction: Direction, tiles: &Grid) {
        let Area { first, last } = self.target();
        let far = |first: i32, last: i32, at: i32| if at == first { last } else { first };
        let anchor =
            Cell::new(far(first.row, last.row, self.cursor.row), far(first.col, last.col, self.cursor.col));
        self.cursor = tiles.clamp(self.cursor.step(direction));
        self.selection = Some(Area::between(anchor, self.cursor));
    }

    pub fn select(&mut self, area: Area) {
        self.cursor = area.first;
        self.selection = Some(area);
    }

    /// Enter: uses the tool at the cursor, or finishes what is under way.
    pub fn apply(&mut self, draft: &mut Draft) {
        if self.drag.is_some() {
            self.release(draft);
        } else if draft.floating().is_some() {
            self.settle(draft);
        } else {
            self.press(self.cursor, false, draft);
            if !matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Select) {
                self.release(draft);
            }
        }
    }

    /// Puts a tile at the cursor, or all over the selection.
    pub fn type_tile(&mut self, tile: Tile, draft: &mut Draft) {
        self.tile = tile;
        self.letter_offered = false;
        let area = if tile == Tile::Start { Area::between(self.cursor, self.cursor) } else { self.target() };
        for cell in area.cells() {
            self.put(HeldPiece::New(tile), cell, draft);
        }
        draft.end_stroke();
    }

    pub fn erase(&mut self, draft: &mut Draft) {
        self.drag = None;
        if draft.floating().is_some() {
            draft.delete(self.target());
            self.selection = None;
            return;
        }
        draft.end_stroke();
        for cell in self.target().cells() {
            self.put(HeldPiece::New(Tile::Floor), cell, draft);
        }
        draft.end_stroke();
    }

    /// The selection, or else the whole grid.
    pub fn turn(&mut self, turn: Turn, draft: &mut Draft) -> Result<(), TooLarge> {
        self.drag = None;
        let turned = draft.turn(self.selection.unwrap_or(draft.whole()), turn)?;
        self.selection = self.selection.and(Some(turned));
        Ok(())
    }

    pub fn paste(&mut self, piece: Grid, draft: &mut Draft) -> Result<(), TooLarge> {
        self.drag = None;
        self.select(draft.paste(piece, self.target().first)?);
        self.tool = Tool::Select;
        Ok(())
    }
}
