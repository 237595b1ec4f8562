//! What the player has chosen, and what the game remembers for them.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{Home, Stored};
use crate::generator::{Difficulty, Recipe};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParDisplay {
    Shown,
    HiddenUntilWon,
    /// Par, and a live "on par / +2".
    Meter,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    /// These three are percentages. An animation speed of 0 means no animation.
    pub volume: u32,
    pub animation_speed: u32,
    pub interface_scale: u32,
    pub full_screen: bool,
    pub high_contrast: bool,
    /// Repeats a second of a held key; 0 for none.
    pub key_repeat: u32,
    pub par: ParDisplay,
    /// The keys that the player has changed, by the name of the binding.
    pub keys: BTreeMap<String, Vec<String>>,
    /// Newest first.
    pub recent_files: Vec<PathBuf>,
    /// Folders that were opened as packs.
    pub pack_folders: Vec<PathBuf>,
    /// The last choices in the generator.
    pub recipe: Recipe,
    /// The choices for the daily level, whose seed is the date.
    pub daily: Recipe,
    /// The Endless level that has been opened and not won.
    pub unfinished: Option<Recipe>,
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
            key_repeat: 10,
            par: ParDisplay::Shown,
            keys: BTreeMap::new(),
            recent_files: Vec::new(),
            pack_folders: Vec::new(),
            recipe: Recipe::default(),
            daily: Recipe::new(0, (11, 11), 5, Difficulty::Hard),
            unfinished: None,
        }
    }
}

impl Stored for Settings {
    const VERSION: u32 = 1;

    fn path(home: &Home) -> PathBuf {
        home.config.join("settings.ron")
    }
}

impl Settings {
    /// Puts `path` first in one of the lists. RON can't hold a path that is not Unicode.
    pub fn remember(list: &mut Vec<PathBuf>, path: PathBuf) {
        if path.to_str().is_some() {
            list.retain(|known| *known != path);
            list.insert(0, path);
            list.truncate(12);
        }
    }
}
