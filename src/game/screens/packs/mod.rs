//! Editing one of the player's packs. Each change is written at once, and can be undone.

mod exchange;
mod panel;
mod ratings;

use std::io;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    draft::Draft,
    game::{
        messages::{
            EditLevel, KeyContext, LibraryPosition, Navigator, NewPack, Phase, Prompt, PromptKind, Question,
            Screen, SpoilerGuard, act, act_with,
        },
        platform::Platform,
        services::{
            library::{Library, LibraryView, PackListing, ShownPack, rescan},
            store_queue::StoreCommands,
            trash::{self, Deleted, Undone},
        },
        stage::keymap::BindingTable,
    },
    level::{Level, Pack},
    maze::{Cell, Tile},
    store::{Deletion, FileId, LevelFile, PackId, Undo},
    words::brief,
};

pub fn plugin(app: &mut App) {
    let follow_library = follow_library.run_if(resource_changed::<Library>);
    app.init_resource::<PackEditState>()
        .add_plugins((exchange::plugin, panel::plugin, ratings::plugin))
        .add_observer(ask_name)
        .add_observer(|deleted: On<Deleted>, mut state: ResMut<PackEditState>| {
            state.undo.push(deleted.0.clone())
        })
        .add_observer(forget_undone)
        .add_systems(OnEnter(Screen::Pack), (start_afresh, rescan))
        .add_systems(Update, follow_library.run_if(in_state(Screen::Pack)).in_set(Phase::Rules));
    BindingTable::of(app, KeyContext::Pack).bind("undo", "Undo", "Ctrl+Z", act(undo));
}

#[derive(Resource, Default)]
struct PackEditState {
    /// The pack that `selected` belongs to.
    pack: Option<PackId>,
    /// The index of the selected level.
    selected: usize,
    /// How to undo each change, oldest first.
    undo: Vec<Undo>,
}

/// Reads and changes the pack that level select is showing.
#[derive(SystemParam)]
struct PackEditor<'w, 's> {
    state: ResMut<'w, PackEditState>,
    shown_pack: Res<'w, ShownPack>,
    library: LibraryView<'w>,
    commands: Commands<'w, 's>,
}

struct PackChanged {
    pack: FileId,
    /// `None` if the change left the pack as it was.
    undo: io::Result<Option<Undo>>,
}

impl PackEditor<'_, '_> {
    fn id(&self) -> Option<FileId> {
        if let PackId::Own(id) = &self.shown_pack.pack { Some(id.clone()) } else { None }
    }

    fn pack(&self) -> Option<&PackListing> {
        self.library.pack(&self.shown_pack.pack)
    }

    fn name(&self) -> String {
        self.pack().map(|pack| pack.name.clone()).unwrap_or_default()
    }

    fn len(&self) -> usize {
        self.library.levels(&self.shown_pack.pack).count()
    }

    fn selected(&self) -> Option<(Level, LevelFile)> {
        let position = LibraryPosition { pack: self.shown_pack.pack.clone(), level: self.state.selected };
        Some((self.library.level(&position)?.level.clone(), self.library.entry(&position)?.file.clone()?))
    }

    /// Runs `change` on the pack as it is stored now, which may be newer than the library's copy.
    fn change(&mut self, change: impl FnOnce(&mut Pack) + Send + 'static) {
        let Some(pack) = self.id() else { return };
        self.commands.with_store(
            move |store| PackChanged { undo: store.change_pack(&pack, change), pack },
            take_change,
        );
    }

    fn add(&mut self, levels: Vec<Level>) {
        self.state.selected = self.len();
        self.change(|pack| pack.levels.extend(levels));
    }
}

/// The selection stays if the pack is the same, as after editing or playing one of its levels.
fn start_afresh(shown_pack: Res<ShownPack>, mut state: ResMut<PackEditState>) {
    let pack = Some(shown_pack.pack.clone());
    let selected = if state.pack == pack { state.selected } else { 0 };
    *state = PackEditState { pack, selected, undo: Vec::new() };
}

/// Leaves the screen if the pack has been deleted, here or in another window or tab. Keeps the selection in range.
fn follow_library(mut editor: PackEditor, mut navigator: Navigator) {
    if editor.id().is_none() {
        navigator.go(Screen::Levels);
    }
    editor.state.selected = editor.state.selected.min(editor.len().saturating_sub(1));
}

fn take_change(
    In(changed): In<PackChanged>,
    platform: Res<Platform>,
    mut state: ResMut<PackEditState>,
    mut commands: Commands,
) {
    match changed.undo {
        Ok(undo) => state.undo.extend(undo),
        Err(error) => {
            let body = format!("{}: {error}.", platform.address(&changed.pack));
            commands.trigger(Question::new("The pack can't be saved", body));
        }
    }
    commands.run_system_cached(rescan);
}

fn undo(state: Res<PackEditState>, mut commands: Commands) {
    if let Some(undo) = state.undo.last() {
        commands.queue(trash::undo(undo.clone()));
    }
}

fn forget_undone(undone: On<Undone>, mut state: ResMut<PackEditState>) {
    if let Some(index) = state.undo.iter().rposition(|undo| *undo == undone.0) {
        state.undo.remove(index);
    }
}

fn name_prompt() -> Prompt {
    Prompt::new("Name the new pack", "Create", PromptKind::Name(|name| act_with(create, name)))
}

fn ask_name(_: On<NewPack>, mut commands: Commands) {
    commands.trigger(name_prompt().with_text("My pack"));
}

fn create(In(name): In<String>, mut commands: Commands) {
    commands.with_store(
        move |store| (store.new_pack(&Pack { name: name.clone(), ..default() }), name),
        enter_new,
    );
}

fn enter_new(
    In((made, name)): In<(io::Result<FileId>, String)>,
    mut shown_pack: ResMut<ShownPack>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    match made {
        Ok(id) => {
            shown_pack.turn_to(PackId::Own(id));
            navigator.go(Screen::Pack);
        }
        Err(error) => commands
            .trigger(name_prompt().with_text(name).failed(format!("The pack can't be saved: {error}."))),
    }
}

fn ask_pack_name(mut editor: PackEditor) {
    let prompt =
        Prompt::new("Rename the pack", "Rename", PromptKind::Name(|name| act_with(rename_pack, name)));
    let prompt = prompt.with_text(editor.name());
    editor.commands.trigger(prompt);
}

fn rename_pack(In(name): In<String>, mut editor: PackEditor) {
    editor.change(|pack| pack.name = name);
}

fn ask_author(mut editor: PackEditor) {
    let author = editor.pack().map(|pack| pack.author.clone()).unwrap_or_default();
    let prompt =
        Prompt::new("The pack's author", "Done", PromptKind::Text(|name| act_with(set_author, name)));
    editor.commands.trigger(prompt.with_text(author));
}

fn set_author(In(author): In<String>, mut editor: PackEditor) {
    editor.change(|pack| pack.author = author);
}

fn delete_pack(mut editor: PackEditor) {
    if let Some(id) = editor.id() {
        let title = brief(&editor.name(), 40);
        editor.commands.queue(trash::delete(title, Deletion::Pack(id)));
    }
}

fn select(In(index): In<usize>, mut state: ResMut<PackEditState>) {
    state.selected = index;
}

/// Adds a level and opens it in the editor. A pack holds only valid levels, so the level gets a start and an exit.
fn add_blank(mut editor: PackEditor) {
    let index = editor.len();
    editor.state.selected = index;
    let mut raw = Draft::blank_level(format!("Level {}", index + 1));
    raw.tiles.set(Cell::new(1, 1), Tile::Start);
    raw.tiles.set(raw.tiles.last_cell().shifted(-1, -1), Tile::Exit);
    let (Ok(level), Some(id)) = (raw.level(), editor.id()) else { return };
    let file = LevelFile { id: id.clone(), index: Some(index), legend: default(), guesses: None };
    let edit = EditLevel { level: level.clone(), file: Some(file), spoiler_guard: SpoilerGuard(None) };
    editor.commands.with_store(
        move |store| {
            (PackChanged { undo: store.change_pack(&id, |pack| pack.levels.push(level)), pack: id }, edit)
        },
        |In((changed, edit)): In<(PackChanged, EditLevel)>, mut commands: Commands| {
            if changed.undo.is_ok() {
                commands.trigger(edit);
            }
            commands.run_system_cached_with(take_change, changed);
        },
    );
}

fn edit_level(mut editor: PackEditor) {
    if let Some((level, file)) = editor.selected() {
        editor.commands.trigger(EditLevel { level, file: Some(file), spoiler_guard: SpoilerGuard(None) });
    }
}

fn move_level(In(by): In<isize>, mut editor: PackEditor) {
    let from = editor.state.selected;
    let to = from.saturating_add_signed(by).min(editor.len().saturating_sub(1));
    editor.state.selected = to;
    editor.change(move |pack| {
        if from.max(to) < pack.levels.len() {
            pack.levels.swap(from, to);
        }
    });
}

fn ask_level_name(mut editor: PackEditor) {
    if let Some((level, _)) = editor.selected() {
        let prompt =
            Prompt::new("Rename the level", "Rename", PromptKind::Name(|name| act_with(rename_level, name)));
        editor.commands.trigger(prompt.with_text(level.name()));
    }
}

fn rename_level(In(name): In<String>, mut editor: PackEditor) {
    let Some((selected, _)) = editor.selected() else { return };
    let index = editor.state.selected;
    editor.change(move |pack| {
        if let Some(level) = pack.levels.get_mut(index).filter(|level| **level == selected) {
            level.details.name = name;
        }
    });
}

fn duplicate_level(mut editor: PackEditor) {
    let Some((mut level, _)) = editor.selected() else { return };
    level.details.name += " (copy)";
    editor.state.selected += 1;
    let index = editor.state.selected;
    editor.change(move |pack| pack.levels.insert(index.min(pack.levels.len()), level));
}

fn delete_level(mut editor: PackEditor) {
    if let Some((level, file)) = editor.selected() {
        editor.commands.queue(trash::delete(level.details.title(40), Deletion::Level(file, level)));
    }
}
