//! The level editor. `Editor` exists from opening a draft to closing it, through test plays and the lab.

mod clipboard;
mod dialogs;
mod disk;
mod files;
mod keys;
mod live;
mod marks;
mod palette;
mod panels;
mod recovery;
mod report;
mod saving;
mod tools;
mod trying;

use std::path::PathBuf;

use bevy::prelude::*;
pub use files::{EditLevel, FileAction, Guard};
pub use tools::Tool;

use super::{
    Step,
    board::{Board, View},
    screens::Screen,
    ui::Toast,
};
use crate::{
    draft::{Area, Draft, Touched, Turn},
    maze::{Cell, Direction, Key, Tile},
    profile::{LevelId, PackPlace},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        clipboard::plugin,
        dialogs::plugin,
        disk::plugin,
        files::plugin,
        keys::plugin,
        live::plugin,
        marks::plugin,
    ))
    .add_plugins((panels::plugin, recovery::plugin, saving::plugin, tools::plugin, trying::plugin))
    .add_systems(OnEnter(Screen::Editor), show_draft)
    .add_systems(OnExit(Screen::Editor), put_tools_down)
    .add_systems(Update, follow_draft.run_if(is_editing).in_set(Step::Rules));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum EditAction {
    Tool(Tool),
    /// A tile of the palette. For a key or a lock, the editor offers the letter.
    Choose(Tile),
    Letter(Key),
    StepLetter(i32),
    Type(Tile),
    Cursor(Direction),
    Extend(Direction),
    Shift(Direction),
    Apply,
    Erase,
    SelectAll,
    Cut,
    Copy,
    CopyLevel,
    Turn(Turn),
    Resize(Direction, i32),
    Crop,
    StepGoal(i32),
    Undo,
    Redo,
    ToggleRoute,
    ToggleCritique,
    /// Brings a problem's place into view.
    Show(Cell),
    Try,
    Lab,
    Escape,
}

/// Where Save writes.
#[derive(Clone, Debug, PartialEq)]
enum Home {
    /// Save has to ask. The path is what it offers.
    Nowhere(Option<PathBuf>),
    /// `known` is what the file held when it was last read or written.
    File {
        path: PathBuf,
        known: Option<Vec<u8>>,
    },
    Pack(PackPlace),
}

#[derive(Resource)]
pub struct Editor {
    pub draft: Draft,
    home: Home,
    comments: Vec<String>,
    /// Where this was kept while it was not yet a level.
    kept_as: Option<PathBuf>,
    /// The level that this is a copy of, whose answer the route would give away.
    pub copy_of: Option<LevelId>,
    tool: Tool,
    /// Whether the rectangle tool fills.
    solid: bool,
    tile: Tile,
    /// The letter was offered and not picked, so the next is offered once it is placed.
    letter_offered: bool,
    cursor: Cell,
    selection: Option<Area>,
    drag: Option<tools::Drag>,

    show_route: bool,
    show_critique: bool,
    /// The view to come back to.
    view: Option<View>,
}

impl Editor {
    fn new(draft: Draft, home: Home) -> Self {
        Self {
            draft,
            home,
            comments: Vec::new(),
            kept_as: None,
            copy_of: None,
            tool: Tool::Brush,
            solid: false,
            tile: Tile::Wall,
            letter_offered: true,
            cursor: Cell::default(),
            selection: None,
            drag: None,

            show_route: true,
            show_critique: false,
            view: None,
        }
    }

    pub fn needs_saving(&self) -> bool {
        !self.draft.is_saved()
    }

    /// Ends any drag, keeping what it has drawn, and puts down what floats.
    pub fn settle(&mut self) {
        self.drag = None;
        self.draft.end_stroke();
    }

    /// Keeps the cursor and the selection inside a grid that may have shrunk.
    fn confine(&mut self) {
        let tiles = self.draft.tiles();
        self.cursor = tiles.clamp(self.cursor);
        self.selection = self.selection.filter(|area| tiles.contains(area.last));
    }

    fn file(&self) -> Option<&PathBuf> {
        if let Home::File { path, .. } = &self.home { Some(path) } else { None }
    }
}

fn is_editing(screen: Res<State<Screen>>, editor: Option<Res<Editor>>) -> bool {
    *screen == Screen::Editor && editor.is_some()
}

fn show_draft(mut editor: If<ResMut<Editor>>, mut board: ResMut<Board>, mut view: ResMut<View>) {
    editor.draft.take_touched();
    editor.confine();
    board.show(editor.draft.tiles().clone(), true);
    if let Some(saved) = editor.view.take() {
        *view = saved;
    }
}

fn put_tools_down(mut editor: If<ResMut<Editor>>) {
    editor.settle();
}

/// Passes on only the cells that changed.
fn follow_draft(mut editor: ResMut<Editor>, mut board: ResMut<Board>, mut commands: Commands) {
    let editor = editor.bypass_change_detection();
    if let Some(objection) = Board::too_many(editor.draft.pieces()) {
        editor.settle();
        editor.draft.undo();
        commands.trigger(Toast::warning(format!("That was undone. {objection}")));
    }
    match editor.draft.take_touched() {
        Touched::Cells(cells) => {
            cells.into_iter().for_each(|cell| board.set(cell, editor.draft.tiles().tile(cell)))
        }
        Touched::Everything => {
            editor.confine();
            board.show(editor.draft.tiles().clone(), true);
        }
    }
}
