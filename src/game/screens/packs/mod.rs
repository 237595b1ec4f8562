//! Changing a pack of one's own. Each change is written at once, and can be undone.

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
            errands::Errands,
            library::{Catalogue, Library, PackListing, ShownPack, rescan},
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
    app.init_resource::<PackUndoStack>()
        .add_plugins((exchange::plugin, panel::plugin, ratings::plugin))
        .add_observer(ask_name)
        .add_observer(|deleted: On<Deleted>, mut history: ResMut<PackUndoStack>| {
            history.undo.push(deleted.0.clone())
        })
        .add_observer(forget_undone)
        .add_systems(OnEnter(Screen::Pack), (start_afresh, rescan))
        .add_systems(
            Update,
            follow_library
                .run_if(resource_changed::<Library>)
                .run_if(in_state(Screen::Pack))
                .in_set(Phase::Rules),
        );
    BindingTable::of(app, KeyContext::Pack).bind("undo", "Undo", "Ctrl+Z", act(undo));
}

#[derive(Resource, Default)]
struct PackUndoStack {
    selected: usize,
    /// The way back from each change.
    undo: Vec<Undo>,
}

/// The pack that level select is showing, as the library has it.
#[derive(SystemParam)]
struct PackEditor<'w, 's> {
    history: ResMut<'w, PackUndoStack>,
    browsing: Res<'w, ShownPack>,
    catalogue: Catalogue<'w>,
    commands: Commands<'w, 's>,
}

struct PackChanged {
    pack: FileId,
    /// `None` if nothing was different.
    undo: io::Result<Option<Undo>>,
}

impl PackEditor<'_, '_> {
    fn id(&self) -> Option<FileId> {
        if let PackId::Own(id) = &self.browsing.shelf { Some(id.clone()) } else { None }
    }

    fn shelf(&self) -> Option<&PackListing> {
        self.catalogue.library.shelf(&self.browsing.shelf)
    }

    fn name(&self) -> String {
        self.shelf().map(|shelf| shelf.name.clone()).unwrap_or_default()
    }

    fn len(&self) -> usize {
        self.catalogue.levels(&self.browsing.shelf).count()
    }

    fn selected(&self) -> Option<(Level, LevelFile)> {
        let slot = LibraryPosition { shelf: self.browsing.shelf.clone(), level: self.history.selected };
        Some((self.catalogue.level(&slot)?.level.clone(), self.catalogue.entry(&slot)?.file.clone()?))
    }

    /// `change` gets the pack as it is stored now.
    fn change(&mut self, change: impl FnOnce(&mut Pack) + Send + 'static) {
        let Some(pack) = self.id() else { return };
        self.commands.with_store(
            move |store| PackChanged { undo: store.change_pack(&pack, change), pack },
            take_change,
        );
    }

    fn add(&mut self, levels: Vec<Level>) {
        self.history.selected = self.len();
        self.change(|pack| pack.levels.extend(levels));
    }
}

fn start_afresh(mut history: ResMut<PackUndoStack>) {
    *history = PackUndoStack::default();
}

/// The pack may have been deleted, here or in another running copy.
fn follow_library(mut packer: PackEditor, mut navigator: Navigator) {
    if packer.id().is_none() {
        navigator.go(Screen::Levels);
    }
    packer.history.selected = packer.history.selected.min(packer.len().saturating_sub(1));
}

fn take_change(
    In(changed): In<PackChanged>,
    platform: Res<Platform>,
    mut history: ResMut<PackUndoStack>,
    mut commands: Commands,
) {
    match changed.undo {
        Ok(undo) => history.undo.extend(undo),
        Err(error) => {
            let body = format!("{}: {error}.", platform.address(&changed.pack));
            commands.trigger(Question::new("The pack can't be saved", body));
        }
    }
    commands.run_system_cached(rescan);
}

fn undo(history: Res<PackUndoStack>, mut commands: Commands) {
    if let Some(undo) = history.undo.last() {
        commands.queue(trash::undo(undo.clone()));
    }
}

fn forget_undone(undone: On<Undone>, mut history: ResMut<PackUndoStack>) {
    if let Some(index) = history.undo.iter().rposition(|undo| *undo == undone.0) {
        history.undo.remove(index);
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
    mut browsing: ResMut<ShownPack>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    match made {
        Ok(id) => {
            browsing.turn_to(PackId::Own(id));
            navigator.go(Screen::Pack);
        }
        Err(error) => commands
            .trigger(name_prompt().with_text(name).failed(format!("The pack can't be saved: {error}."))),
    }
}

fn ask_pack_name(mut packer: PackEditor) {
    let prompt =
        Prompt::new("Rename the pack", "Rename", PromptKind::Name(|name| act_with(rename_pack, name)));
    let prompt = prompt.with_text(packer.name());
    packer.commands.trigger(prompt);
}

fn rename_pack(In(name): In<String>, mut packer: PackEditor) {
    packer.change(|pack| pack.name = name);
}

fn ask_author(mut packer: PackEditor) {
    let author = packer.shelf().map(|shelf| shelf.author.clone()).unwrap_or_default();
    let prompt =
        Prompt::new("The pack's author", "Done", PromptKind::Text(|name| act_with(set_author, name)));
    packer.commands.trigger(prompt.with_text(author));
}

fn set_author(In(author): In<String>, mut packer: PackEditor) {
    packer.change(|pack| pack.author = author);
}

fn delete_pack(mut packer: PackEditor) {
    if let Some(id) = packer.id() {
        let title = brief(&packer.name(), 40);
        packer.commands.queue(trash::delete(title, Deletion::Pack(id)));
    }
}

fn select(In(index): In<usize>, mut history: ResMut<PackUndoStack>) {
    history.selected = index;
}

/// A pack holds only levels, so a new one begins with a start and an exit.
fn add_blank(mut packer: PackEditor) {
    let index = packer.len();
    let mut sheet = Draft::blank_sheet(format!("Level {}", index + 1));
    sheet.tiles.set(Cell::new(1, 1), Tile::Start);
    sheet.tiles.set(sheet.tiles.last_cell().shifted(-1, -1), Tile::Exit);
    let (Ok(level), Some(id)) = (sheet.level(), packer.id()) else { return };
    let file = LevelFile { id: id.clone(), index: Some(index), legend: default(), guesses: None };
    let edit = EditLevel { level: level.clone(), file: Some(file), secret: SpoilerGuard(None) };
    packer.commands.with_store(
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

fn edit_level(mut packer: PackEditor) {
    if let Some((level, file)) = packer.selected() {
        packer.commands.trigger(EditLevel { level, file: Some(file), secret: SpoilerGuard(None) });
    }
}

fn move_level(In(by): In<isize>, mut packer: PackEditor) {
    let from = packer.history.selected;
    let to = from.saturating_add_signed(by).min(packer.len().saturating_sub(1));
    packer.history.selected = to;
    packer.change(move |pack| {
        if from.max(to) < pack.levels.len() {
            pack.levels.swap(from, to);
        }
    });
}

fn ask_level_name(mut packer: PackEditor) {
    if let Some((level, _)) = packer.selected() {
        let prompt =
            Prompt::new("Rename the level", "Rename", PromptKind::Name(|name| act_with(rename_level, name)));
        packer.commands.trigger(prompt.with_text(level.name()));
    }
}

fn rename_level(In(name): In<String>, mut packer: PackEditor) {
    let Some((selected, _)) = packer.selected() else { return };
    let index = packer.history.selected;
    packer.change(move |pack| {
        if let Some(level) = pack.levels.get_mut(index).filter(|level| **level == selected) {
            level.details.name = name;
        }
    });
}

fn duplicate_level(mut packer: PackEditor) {
    let Some((mut level, _)) = packer.selected() else { return };
    level.details.name += " (copy)";
    packer.history.selected += 1;
    let index = packer.history.selected;
    packer.change(move |pack| pack.levels.insert(index.min(pack.levels.len()), level));
}

fn delete_level(mut packer: PackEditor) {
    if let Some((level, file)) = packer.selected() {
        packer.commands.queue(trash::delete(level.details.title(40), Deletion::Level(file, level)));
    }
}
