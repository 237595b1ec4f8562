//! Levels that were pasted or came by a link are in no file. The stored [`Bookmark`] keeps them, and level select lists
//! them as "Unfinished" while they have no win or have an attempt under way.

use bevy::prelude::*;

use super::{
    library::{Library, LibraryView, ShownPack},
    records::Records,
    saved::Saved,
    store_queue::StoreCommands,
    trash,
};
use crate::{
    game::messages::{
        LevelAsset, LevelOrigin, LibraryPosition, Phase, PlayableLevel, StartPlay, Toast, act_with,
    },
    level::Level,
    profile::{Bookmark, BookmarkChange},
    store::{PackId, Undo},
};

pub fn plugin(app: &mut App) {
    let has_changed = resource_changed::<PastedLevels>
        .or_eager(resource_changed::<Records>)
        .or_eager(resource_changed::<Library>);
    app.init_resource::<PastedLevels>().add_observer(drop_finished).add_systems(
        Update,
        (parse.run_if(resource_changed::<Saved<Bookmark>>), list.pipe(update_library).run_if(has_changed))
            .chain()
            .in_set(Phase::Rules),
    );
}

/// The bookmark's pasted levels: the RON text of each, and its asset.
#[derive(Resource, Default)]
pub struct PastedLevels(Vec<(String, Handle<LevelAsset>)>);

fn parse(
    bookmark: Res<Saved<Bookmark>>,
    mut pasted: ResMut<PastedLevels>,
    mut assets: ResMut<Assets<LevelAsset>>,
) {
    if !pasted.0.iter().map(|(text, _)| text).eq(&bookmark.pasted) {
        let parse =
            |text: &String| Some((text.clone(), assets.add(LevelAsset::new(Level::parse(text).ok()?))));
        pasted.0 = bookmark.pasted.iter().filter_map(parse).collect();
    }
}

/// Whether the level is not finished, and is in no other pack.
fn needs_keeping(level: &Handle<LevelAsset>, library: &LibraryView, records: &Records) -> bool {
    library.assets.get(level).is_some_and(|level| {
        let mut others = library.all().filter(|(position, _)| position.pack != PackId::Unfinished);
        records.record(&level.id).is_unfinished() && others.all(|(_, other)| other.id != level.id)
    })
}

/// The pasted levels that are still unfinished, newest first.
fn list(pasted: Res<PastedLevels>, library: LibraryView, records: Res<Records>) -> Vec<PlayableLevel> {
    let levels = pasted.0.iter().rev().filter(|(_, level)| needs_keeping(level, &library, &records));
    levels.map(|(_, level)| PlayableLevel { handle: level.clone(), file: None }).collect()
}

fn update_library(
    In(entries): In<Vec<PlayableLevel>>,
    mut library: ResMut<Library>,
    mut shown_pack: ResMut<ShownPack>,
) {
    if library.pack(&PackId::Unfinished).map_or(&[][..], |pack| &pack.entries) == entries {
        return;
    }
    if entries.is_empty() && shown_pack.pack == PackId::Unfinished {
        shown_pack.turn_to(PackId::MyLevels);
    }
    library.set_unfinished(entries);
}

/// Removes finished levels from the bookmark, but only when another level is opened, since a won level may be retried.
fn drop_finished(
    start: On<StartPlay>,
    pasted: Res<PastedLevels>,
    library: LibraryView,
    records: Res<Records>,
    mut bookmark: ResMut<Saved<Bookmark>>,
) {
    if matches!(start.origin, LevelOrigin::Draft(_)) {
        return;
    }
    let id_of = |level: &Handle<LevelAsset>| library.assets.get(level).map(|asset| &asset.id);
    for (text, level) in &pasted.0 {
        if id_of(level) != id_of(&start.level.handle) && !needs_keeping(level, &library, &records) {
            bookmark.apply(BookmarkChange::RemovePasted(text.clone()));
        }
    }
}

/// Takes a level off the list, with a copy in Recently deleted if there is room for it.
pub fn delete(
    In(position): In<LibraryPosition>,
    pasted: Res<PastedLevels>,
    library: LibraryView,
    mut bookmark: ResMut<Saved<Bookmark>>,
    mut commands: Commands,
) {
    let Some((entry, asset)) = library.entry(&position).zip(library.level(&position)) else { return };
    let Some((text, _)) = pasted.0.iter().find(|(_, level)| *level == entry.handle).cloned() else { return };
    bookmark.apply(BookmarkChange::RemovePasted(text.clone()));
    let title = asset.details.title(40);
    commands.with_store(
        move |store| (store.trash_copy(&title, text.clone().into()).ok(), title, text),
        tell_deleted,
    );
}

fn tell_deleted(In((copy, title, text)): In<(Option<Undo>, String, String)>, mut commands: Commands) {
    let words = trash::words_for(&format!("Deleted “{title}”"), copy.is_some());
    commands.trigger(Toast::new(words).with_undo(Some(act_with(put_back, (copy, text)))));
}

fn put_back(
    In((copy, text)): In<(Option<Undo>, String)>,
    mut bookmark: ResMut<Saved<Bookmark>>,
    mut commands: Commands,
) {
    bookmark.apply(BookmarkChange::AddPasted(text));
    if let Some(copy) = copy {
        commands.queue(trash::undo(copy));
    }
}
