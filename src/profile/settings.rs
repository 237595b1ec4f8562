//! What the player has chosen, and what the game remembers for them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::EndlessRun;
use crate::generator::{Difficulty, Recipe};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParDisplay {
    Shown,
    HiddenUntilWon,
    /// Par, and a meter that reads "on par" or "+2" during play.
    Meter,
}

/// What the operating system asks of every program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SystemWishes {
    pub reduced_motion: bool,
    pub more_contrast: bool,
}

impl SystemWishes {
    fn animation_speed(self) -> u32 {
        if self.reduced_motion { 0 } else { 100 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    /// Volume, animation speed and interface scale are percentages. An animation speed of 0 means no animation.
    pub volume: u32,
    pub animation_speed: u32,
    pub interface_scale: u32,
    pub full_screen: bool,
    pub high_contrast: bool,
    /// The wishes that last set the defaults of `animation_speed` and `high_contrast`.
    wishes: SystemWishes,
    /// Play has four buttons that move the player.
    pub arrow_buttons: bool,
    /// How many times a second a held keyboard key repeats, or 0 for never.
    pub key_repeat: u32,
    pub par: ParDisplay,
    /// Tell the player that the level can't be won any more, right after the move that made it so.
    pub stuck_at_once: bool,
    /// The names of the kinds of tile, such as ice, whose tip the player has been shown.
    pub explained: BTreeSet<String>,
    /// The keyboard keys of each binding that the player has changed, by the binding's name.
    pub keys: BTreeMap<String, Vec<String>>,
    /// The paths of files that were opened, or their names in a browser's storage, newest first.
    pub recent_files: Vec<String>,
    /// Folders that were opened as packs.
    pub pack_folders: Vec<String>,
    /// The last choices in the generator.
    pub recipe: Recipe,
    /// Files of versions 1 and 2 have this field. It is skipped when it is read, and never written.
    #[serde(skip_serializing)]
    daily: IgnoredAny,
    /// The recipe of the level of Endless mode that has been opened and not won.
    pub unfinished: Option<Recipe>,
    /// That level as RON, since a later release may make another level from the same recipe.
    pub unfinished_level: Option<String>,
    pub run: Option<EndlessRun>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            volume: 60,
            animation_speed: 100,
            interface_scale: 100,
            full_screen: false,
            high_contrast: false,
            wishes: SystemWishes::default(),
            arrow_buttons: false,
            key_repeat: 10,
            par: ParDisplay::Shown,
            stuck_at_once: false,
            explained: BTreeSet::new(),
            keys: BTreeMap::new(),
            recent_files: Vec::new(),
            pack_folders: Vec::new(),
            recipe: Recipe { keys: 3, ..Recipe::with_twist(0, Difficulty::Easy) },
            daily: IgnoredAny,
            unfinished: None,
            unfinished_level: None,
            run: None,
        }
    }
}

/// How many files, and how many folders, are remembered.
const MOST_PATHS: usize = 100;

impl Settings {
    pub const VERSION: u32 = 3;

    /// Moves the animation speed and the contrast to the defaults that `wishes` ask for, unless the player has chosen
    /// them.
    pub fn follow_wishes(&mut self, wishes: SystemWishes) {
        if self.animation_speed == self.wishes.animation_speed() {
            self.animation_speed = wishes.animation_speed();
        }
        if self.high_contrast == self.wishes.more_contrast {
            self.high_contrast = wishes.more_contrast;
        }
        self.wishes = wishes;
    }

    /// Applies only what differs between `old` and `new`, so that changes by another running copy (window or tab) stay.
    pub fn take_changes(&mut self, old: &Self, new: &Self) {
        macro_rules! take {
            ($($field:ident),*) => {
                // With no `..`, a field that is added and forgotten here does not compile.
                let Self {
                    version: _, explained: _, keys: _, recent_files: _, pack_folders: _, daily: _, unfinished: _,
                    unfinished_level: _, run: _,
                    $($field),*
                } = new;
                $(if *$field != old.$field { self.$field.clone_from($field); })*
            };
        }
        take!(
            volume,
            animation_speed,
            interface_scale,
            full_screen,
            high_contrast,
            wishes,
            arrow_buttons,
            key_repeat,
            par,
            stuck_at_once,
            recipe
        );
        self.take_endless_changes(old, new);
        // An older file gains the newer fields when it is written again.
        self.version = Self::VERSION;
        self.explained.extend(new.explained.iter().cloned());
        self.keys.retain(|name, _| new.keys.contains_key(name) || !old.keys.contains_key(name));
        self.keys
            .extend(new.keys.clone().into_iter().filter(|(name, keys)| old.keys.get(name) != Some(keys)));
        for (list, old, new) in [
            (&mut self.recent_files, &old.recent_files, &new.recent_files),
            (&mut self.pack_folders, &old.pack_folders, &new.pack_folders),
        ] {
            if old != new {
                let theirs: Vec<String> =
                    list.iter().filter(|path| !old.contains(path) && !new.contains(path)).cloned().collect();
                let ours = new
                    .iter()
                    .filter(|path| list.contains(path) || !old.contains(path) || new.first() == Some(path));
                *list = ours.cloned().chain(theirs).take(MOST_PATHS).collect();
            }
        }
    }

    /// New wins are added to the stored run. The stored run is replaced only if this copy has begun a new run.
    fn take_endless_changes(&mut self, old: &Self, new: &Self) {
        // A win must not clear a different unfinished level, which another copy has opened since.
        let has_changed = new.unfinished != old.unfinished || new.unfinished_level != old.unfinished_level;
        if has_changed && (new.unfinished.is_some() || self.unfinished == old.unfinished) {
            self.unfinished = new.unfinished;
            self.unfinished_level.clone_from(&new.unfinished_level);
        }
        let Some(run) = new.run.as_ref().filter(|_| new.run != old.run) else { return };
        let goes_on = old.run.as_ref().is_none_or(|old| old.is_same_run(run));
        match &mut self.run {
            Some(stored) if goes_on => stored.add_wins(old.run.as_ref(), run),
            _ => self.run = Some(run.clone()),
        }
    }

    /// Takes another device's choices wherever the choice here is still the default. The interface scale, full screen
    /// and remembered paths are never taken.
    pub fn merge(&mut self, other: Self) {
        let own = std::mem::take(self);
        // A run under way here stays. The other device's unfinished level is then left out, as it may be won by now.
        let unfinished = other.unfinished.filter(|_| own.run.is_none());
        let unfinished_level = other.unfinished_level.filter(|_| own.run.is_none());
        let run = other.run.filter(|run| own.run.as_ref().is_none_or(|own| own.is_same_run(run)));
        *self = Self {
            interface_scale: own.interface_scale,
            full_screen: own.full_screen,
            wishes: own.wishes,
            recent_files: Vec::new(),
            pack_folders: Vec::new(),
            unfinished,
            unfinished_level,
            run,
            ..other
        };
        self.take_changes(&Self::default(), &own);
    }

    /// Puts `address` first in `list`, which is `recent_files` or `pack_folders`.
    pub fn remember(list: &mut Vec<String>, address: String) {
        list.retain(|known| *known != address);
        list.insert(0, address);
        list.truncate(MOST_PATHS);
    }
}
