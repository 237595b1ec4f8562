//! The levels that can be played: the campaign, the player's own, and packs that they have opened.

mod campaign;
mod user_packs;

use bevy::{ecs::system::SystemParam, prelude::*};
pub use user_packs::{LibraryMut, rescan};

use crate::{
    game::messages::{Action, LevelAsset, LevelOrigin, LibraryPosition, PlayableLevel, StartPlay, act_with},
    level::LevelError,
    profile::Progress,
    store::{PackId, PackStamps},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((campaign::plugin, user_packs::plugin))
        .insert_resource(ShownPack(LibraryPosition { pack: PackId::Campaign(0), level: 0 }));
}

#[derive(Resource)]
pub struct Library {
    /// The campaign's packs come first.
    pub packs: Vec<PackListing>,
}

/// A pack, as level select shows it.
pub struct PackListing {
    pub id: PackId,
    pub name: String,
    /// Empty for none.
    pub author: String,
    pub entries: Vec<PlayableLevel>,
    /// Why some of the pack's files could not be read.
    pub errors: Vec<LevelError>,
    /// The state of the pack's files when they were read, or `None` for a pack that is never read again.
    stamps: Option<PackStamps>,
}

/// The pack that level select shows, and the level in it that was played last, or its first level after a change of
/// pack.
#[derive(Resource, Deref, DerefMut)]
pub struct ShownPack(pub LibraryPosition);

impl ShownPack {
    pub fn turn_to(&mut self, pack: PackId) {
        self.0 = LibraryPosition { pack, level: 0 };
    }
}

impl Library {
    pub fn pack(&self, id: &PackId) -> Option<&PackListing> {
        self.packs.iter().find(|pack| pack.id == *id)
    }

    /// Fills the pack "Unfinished", which lists the pasted and linked levels that are still to be finished. It follows
    /// the campaign's packs, and is listed only while it has levels.
    pub fn set_unfinished(&mut self, entries: Vec<PlayableLevel>) {
        self.packs.retain(|pack| pack.id != PackId::Unfinished);
        if !entries.is_empty() {
            let place = self.packs.iter().filter(|pack| pack.id.number().is_some()).count();
            let name = "Unfinished".into();
            self.packs.insert(
                place,
                PackListing {
                    id: PackId::Unfinished,
                    name,
                    author: String::new(),
                    entries,
                    errors: Vec::new(),
                    stamps: None,
                },
            );
        }
    }
}

/// The [`Library`] together with the assets that its handles point to.
#[derive(SystemParam, Deref)]
pub struct LibraryView<'w> {
    #[deref]
    library: Res<'w, Library>,
    pub assets: Res<'w, Assets<LevelAsset>>,
}

impl LibraryView<'_> {
    pub fn entry(&self, position: &LibraryPosition) -> Option<&PlayableLevel> {
        self.library.pack(&position.pack)?.entries.get(position.level)
    }

    pub fn level(&self, position: &LibraryPosition) -> Option<&LevelAsset> {
        self.assets.get(&self.entry(position)?.handle)
    }

    pub fn levels<'a>(
        &'a self,
        pack: &PackId,
    ) -> impl Iterator<Item = (LibraryPosition, &'a LevelAsset)> + use<'a> {
        let assets: &Assets<LevelAsset> = &self.assets;
        self.library.pack(pack).into_iter().flat_map(move |pack| {
            let positions = (0..).map(|level| LibraryPosition { pack: pack.id.clone(), level });
            positions.zip(pack.entries.iter().map_while(move |entry| assets.get(&entry.handle)))
        })
    }

    pub fn all(&self) -> impl Iterator<Item = (LibraryPosition, &LevelAsset)> {
        self.library.packs.iter().flat_map(|pack| self.levels(&pack.id))
    }

    pub fn campaign(&self) -> impl Iterator<Item = (LibraryPosition, &LevelAsset)> {
        self.all().take_while(|(position, _)| matches!(position.pack, PackId::Campaign(_)))
    }

    /// The next level in the same pack. After a campaign pack's last level, it is the first level of the next pack.
    pub fn after(&self, position: &LibraryPosition) -> Option<LibraryPosition> {
        let next = LibraryPosition { pack: position.pack.clone(), level: position.level + 1 };
        if self.entry(&next).is_some() {
            return Some(next);
        }
        self.campaign().map(|(position, _)| position).skip_while(|other| other != position).nth(1)
    }
}

/// The action that starts playing a level of the library.
pub fn play(position: LibraryPosition) -> Action {
    act_with(start_level, position)
}

fn start_level(
    In(position): In<LibraryPosition>,
    library: LibraryView,
    mut shown_pack: ResMut<ShownPack>,
    mut commands: Commands,
) {
    if let Some(entry) = library.entry(&position) {
        if position.pack != PackId::Unfinished {
            shown_pack.0 = position.clone();
        }
        // A level of the pack "Unfinished" has no next level, and leaves that pack when it is won.
        let origin = if position.pack == PackId::Unfinished {
            LevelOrigin::Standalone
        } else {
            LevelOrigin::Library(position)
        };
        commands.trigger(StartPlay { level: entry.clone(), origin });
    }
}

/// How far the player has come with some levels.
#[derive(Clone, Default)]
pub struct Completion {
    pub levels: usize,
    pub won: usize,
    pub stars: usize,
}

impl Completion {
    pub fn of<'a>(
        levels: impl Iterator<Item = (LibraryPosition, &'a LevelAsset)>,
        progress: &Progress,
    ) -> Self {
        let mut completion = Self::default();
        for (_, asset) in levels {
            let stars = usize::from(progress.stars(&asset.id));
            completion.levels += 1;
            completion.stars += stars;
            completion.won += usize::from(stars > 0);
        }
        completion
    }

    pub fn is_complete(&self) -> bool {
        self.won == self.levels && self.won > 0
    }
}
