//! Where the player was, and so where Continue goes.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    library::{self, Catalogue},
    records::Records,
    saved::{self, Saved},
};
use crate::{
    game::messages::{Action, LevelAsset, LevelOrigin, LibraryPosition, PlayableLevel, StartPlay, send},
    level::Level,
    profile::{Bookmark, BookmarkChange, LevelId},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(saved::plugin::<Bookmark>);
    let world = app.world_mut();
    let bookmark = Bookmark::clone(world.resource::<Saved<Bookmark>>());
    let last = Level::parse(&bookmark.level).ok().map(|level| {
        let level = world.resource_mut::<Assets<LevelAsset>>().add(LevelAsset::new(level));
        let origin = bookmark.daily.map(LevelOrigin::Daily).or(bookmark.endless.map(LevelOrigin::Endless));
        StartPlay { entry: PlayableLevel { level, file: None }, origin: origin.unwrap_or(LevelOrigin::Alone) }
    });
    app.insert_resource(LastPlayed { start: last, id: None }).add_observer(remember);
}

#[derive(Resource)]
pub struct LastPlayed {
    start: Option<StartPlay>,
    /// Of whatever was begun last in this run, a draft too.
    id: Option<LevelId>,
}

impl LastPlayed {
    pub fn level(&self) -> Option<&LevelId> {
        self.id.as_ref()
    }

    /// What opens it again, if it came from there.
    pub fn start_from(&self, origin: &LevelOrigin) -> Option<StartPlay> {
        self.start.clone().filter(|start| start.origin == *origin)
    }
}

fn remember(
    start: On<StartPlay>,
    assets: Res<Assets<LevelAsset>>,
    mut last: ResMut<LastPlayed>,
    mut commands: Commands,
) {
    last.id = assets.get(&start.entry.level).map(|asset| asset.id.clone());
    if !matches!(start.origin, LevelOrigin::Draft(_)) {
        last.start = Some(start.clone());
        commands.run_system_cached(save);
    }
}

/// Stores the last level as it is now.
pub fn save(last: Res<LastPlayed>, assets: Res<Assets<LevelAsset>>, mut bookmark: ResMut<Saved<Bookmark>>) {
    let Some(start) = &last.start else { return };
    let asset = assets.get(&start.entry.level).filter(|asset| asset.maze.unwritable().is_none());
    let Some(level) = asset.map(|asset| asset.level.clone()) else { return };
    let (daily, endless) = match start.origin {
        LevelOrigin::Daily(day) => (Some(day), None),
        LevelOrigin::Endless(recipe) => (None, Some(recipe)),
        LevelOrigin::Shelf(_) | LevelOrigin::Alone | LevelOrigin::Draft(_) => (None, None),
    };
    let level = level.sheet().to_ron(&[]);
    bookmark.apply(BookmarkChange::Opened { level: level.clone(), daily, endless });
    if start.origin == LevelOrigin::Alone && start.entry.file.is_none() {
        bookmark.apply(BookmarkChange::AddPasted(level));
    }
}

#[derive(SystemParam)]
pub struct ContinueTarget<'w> {
    last: Res<'w, LastPlayed>,
    catalogue: Catalogue<'w>,
    records: Res<'w, Records>,
}

impl ContinueTarget<'_> {
    fn last(&self) -> Option<(&StartPlay, &LevelAsset)> {
        let start = self.last.start.as_ref()?;
        Some((start, self.catalogue.assets.get(&start.entry.level)?))
    }

    /// Whether the last level was left unfinished.
    pub fn is_under_way(&self) -> bool {
        self.last().is_some_and(|(_, asset)| self.records.record(&asset.id).is_unfinished())
    }

    /// The last level if it is unfinished, or else the next one that is not won.
    pub fn next(&self) -> Option<(&LevelAsset, Action)> {
        let Self { catalogue, records, .. } = self;
        let slot = self.last().and_then(|(start, asset)| self.slot_of(start, asset));
        if let Some((start, asset)) = self.last().filter(|_| self.is_under_way()) {
            return Some((asset, slot.map_or_else(|| send(start.clone()), library::play)));
        }
        let onward = std::iter::successors(slot, |slot| catalogue.after(slot));
        let onward = onward.filter_map(|slot| Some((slot.clone(), catalogue.level(&slot)?)));
        let (slot, asset) =
            onward.chain(catalogue.campaign()).find(|(_, asset)| records.best(&asset.id).is_none())?;
        Some((asset, library::play(slot)))
    }

    /// The shelves may have changed since, and are not stored with the bookmark.
    fn slot_of(&self, start: &StartPlay, asset: &LevelAsset) -> Option<LibraryPosition> {
        let own = if let LevelOrigin::Shelf(slot) = &start.origin { Some(&slot.shelf) } else { None };
        let levels =
            own.into_iter().flat_map(|shelf| self.catalogue.levels(shelf)).chain(self.catalogue.all());
        levels.into_iter().find(|(_, other)| other.id == asset.id).map(|(slot, _)| slot)
    }
}
