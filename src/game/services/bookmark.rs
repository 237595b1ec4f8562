//! Remembers the level that was opened last, in the stored [`Bookmark`], and decides where Continue goes.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    library::{self, LibraryView},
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
        let handle = world.resource_mut::<Assets<LevelAsset>>().add(LevelAsset::new(level));
        let origin = bookmark.daily.map(LevelOrigin::Daily).or(bookmark.endless.map(LevelOrigin::Endless));
        StartPlay {
            level: PlayableLevel { handle, file: None },
            origin: origin.unwrap_or(LevelOrigin::Standalone),
        }
    });
    app.insert_resource(LastPlayed { start: last, id: None }).add_observer(remember);
}

#[derive(Resource)]
pub struct LastPlayed {
    /// The event that opens the last level again. A draft or a daily level never counts as the last level.
    start: Option<StartPlay>,
    /// The id of the level or draft that was played last since the game began.
    id: Option<LevelId>,
}

impl LastPlayed {
    pub fn level(&self) -> Option<&LevelId> {
        self.id.as_ref()
    }
}

fn remember(
    start: On<StartPlay>,
    assets: Res<Assets<LevelAsset>>,
    mut last: ResMut<LastPlayed>,
    mut commands: Commands,
) {
    last.id = assets.get(&start.level.handle).map(|asset| asset.id.clone());
    if !matches!(start.origin, LevelOrigin::Draft(_) | LevelOrigin::Daily(_)) {
        last.start = Some(start.clone());
        commands.run_system_cached(save);
    }
}

/// A system that writes the last level to the bookmark, unless it can't be written as rows. A level that was pasted or
/// came by a link is also added to the bookmark's pasted levels.
pub fn save(last: Res<LastPlayed>, assets: Res<Assets<LevelAsset>>, mut bookmark: ResMut<Saved<Bookmark>>) {
    let Some(start) = &last.start else { return };
    let asset = assets.get(&start.level.handle).filter(|asset| asset.maze.unwritable().is_none());
    let Some(level) = asset.map(|asset| asset.level.clone()) else { return };
    let endless = if let LevelOrigin::Endless(recipe) = start.origin { Some(recipe) } else { None };
    let level = level.to_raw().to_ron(&[]);
    bookmark.apply(BookmarkChange::Opened { level: level.clone(), endless });
    if start.origin == LevelOrigin::Standalone && start.level.file.is_none() {
        bookmark.apply(BookmarkChange::AddPasted(level));
    }
}

/// Works out which level the Continue button opens.
#[derive(SystemParam)]
pub struct ContinueTarget<'w> {
    last: Res<'w, LastPlayed>,
    pub library: LibraryView<'w>,
    pub records: Res<'w, Records>,
}

impl ContinueTarget<'_> {
    fn last(&self) -> Option<(&StartPlay, &LevelAsset)> {
        let start = self.last.start.as_ref()?;
        Some((start, self.library.assets.get(&start.level.handle)?))
    }

    /// Whether the last level has no win yet, or has another attempt under way.
    pub fn is_under_way(&self) -> bool {
        self.last().is_some_and(|(_, asset)| self.records.record(&asset.id).is_unfinished())
    }

    /// The last level if it is unfinished, or else the next level that is not won, with the action that opens it.
    pub fn next(&self) -> Option<(&LevelAsset, Action)> {
        let Self { library, records, .. } = self;
        let position = self.last().and_then(|(start, asset)| self.position_of(start, asset));
        if let Some((start, asset)) = self.last().filter(|_| self.is_under_way()) {
            return Some((asset, position.map_or_else(|| send(start.clone()), library::play)));
        }
        let onward = std::iter::successors(position, |position| library.after(position));
        let onward = onward.filter_map(|position| Some((position.clone(), library.level(&position)?)));
        let (position, asset) =
            onward.chain(library.campaign()).find(|(_, asset)| records.best(&asset.id).is_none())?;
        Some((asset, library::play(position)))
    }

    /// Finds the level in the library by its id, since packs change and the bookmark stores no position.
    fn position_of(&self, start: &StartPlay, asset: &LevelAsset) -> Option<LibraryPosition> {
        let own =
            if let LevelOrigin::Library(position) = &start.origin { Some(&position.pack) } else { None };
        let levels = own.into_iter().flat_map(|pack| self.library.levels(pack)).chain(self.library.all());
        levels.into_iter().find(|(_, other)| other.id == asset.id).map(|(position, _)| position)
    }
}
