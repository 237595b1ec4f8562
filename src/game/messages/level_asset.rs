//! A level as a Bevy asset, and where a level that is played came from.

use bevy::prelude::*;

use crate::{
    generator::{Day, Recipe},
    level::Level,
    profile::LevelId,
    store::{LevelFile, PackId},
};

/// A level that the game has opened, whether the campaign's, the player's own, a link's or the generator's. It wraps
/// [`Level`] so that the crate's public type does not depend on Bevy.
#[derive(Asset, TypePath, Clone, PartialEq, Deref)]
pub struct LevelAsset {
    #[deref]
    pub level: Level,
    /// The key under which the player's progress on the level, and its cached par, are kept.
    pub id: LevelId,
}

impl LevelAsset {
    pub fn new(level: Level) -> Self {
        Self { id: LevelId::of(&level.maze), level }
    }
}

/// A level's asset, and the file that it was read from, if any.
#[derive(Clone, PartialEq)]
pub struct PlayableLevel {
    pub handle: Handle<LevelAsset>,
    pub file: Option<LevelFile>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LibraryPosition {
    pub pack: PackId,
    /// The level's index in the pack.
    pub level: usize,
}

/// Names the level whose solution a screen could give away, so that the player's next win there can be marked as won
/// with help. It is `None` if there is nothing to hide, as for a designer's own draft or a built-in example.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpoilerGuard(pub Option<LevelId>);

/// Where a level came from, which decides what Next and Leave do.
#[derive(Clone, Debug, PartialEq)]
pub enum LevelOrigin {
    Library(LibraryPosition),
    /// A file, a link or pasted text that is in no pack.
    Standalone,
    Daily(Day),
    Endless(Recipe),
    /// The editor's draft is being tried out. Nothing is recorded.
    Draft(SpoilerGuard),
}
