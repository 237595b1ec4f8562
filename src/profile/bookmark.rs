//! The level that was opened last, which Continue goes back to.

use serde::{Deserialize, Serialize};

use crate::generator::{Day, Recipe};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    version: u32,
    /// The whole level as RON, since one that was pasted or generated lies nowhere else. Empty for none.
    pub level: String,
    /// What made it, if the game did.
    pub daily: Option<Day>,
    pub endless: Option<Recipe>,
}

impl Bookmark {
    pub const VERSION: u32 = 1;
}

impl Default for Bookmark {
    fn default() -> Self {
        Self { version: Self::VERSION, level: String::new(), daily: None, endless: None }
    }
}
