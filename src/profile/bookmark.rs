//! The level that was opened last, which Continue goes back to, and the unfinished levels that are stored nowhere else.

use serde::{Deserialize, Serialize};

use crate::generator::{Day, Recipe};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    version: u32,
    /// The level opened last, as RON, since a pasted or generated level is stored nowhere else. Empty at first.
    pub level: String,
    /// The level's date if it is the level of a day. Only earlier releases bookmarked such levels.
    pub daily: Option<Day>,
    /// The generator's recipe for the level, if it is from Endless mode.
    pub endless: Option<Recipe>,
    /// The levels that were pasted or came by a link, as RON, oldest first. Each stays until it is finished, is found
    /// in a pack, or is deleted.
    #[serde(default)]
    pub pasted: Vec<String>,
    /// The date of the last daily level that was opened on its own day.
    #[serde(default)]
    pub opened_on_its_day: Option<Day>,
}

/// A change to the [`Bookmark`]. Every string in it is a level as RON.
#[derive(Clone, Debug, PartialEq)]
pub enum BookmarkChange {
    Opened { level: String, endless: Option<Recipe> },
    OpenedOnItsDay(Day),
    AddPasted(String),
    RemovePasted(String),
}

impl Bookmark {
    pub const VERSION: u32 = 2;

    pub fn apply(&mut self, change: BookmarkChange) {
        self.migrate();
        match change {
            BookmarkChange::Opened { level, endless } => {
                self.level = level;
                self.daily = None;
                self.endless = endless;
            }
            BookmarkChange::OpenedOnItsDay(day) => self.opened_on_its_day = Some(day),
            BookmarkChange::AddPasted(level) if self.pasted.contains(&level) => {}
            BookmarkChange::AddPasted(level) => self.pasted.push(level),
            BookmarkChange::RemovePasted(level) => self.pasted.retain(|other| *other != level),
        }
    }

    /// Version 1 did not say where its level came from, so any level that the game did not make may have been pasted.
    fn migrate(&mut self) {
        if self.version == 1 && !self.level.is_empty() && self.daily.is_none() && self.endless.is_none() {
            self.pasted.push(self.level.clone());
        }
        self.version = Self::VERSION;
    }
}

impl Default for Bookmark {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            level: String::new(),
            daily: None,
            endless: None,
            pasted: Vec::new(),
            opened_on_its_day: None,
        }
    }
}
