//! Best routes and unfinished attempts. A record belongs to a grid and a goal, not to a name or a path.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::maze::Maze;

/// The 64-bit FNV-1a hash of the goal and the rows. Stored records depend on it, so it never changes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LevelId(String);

impl LevelId {
    pub fn of(maze: &Maze) -> Self {
        let text = format!("{}\n{}", maze.goal().name(), maze.tiles().text_rows().join("\n"));
        let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        Self(format!("{hash:016x}"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    pub route: String,
    pub stars: u8,
    /// The answer had been shown.
    pub helped: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub best: Option<Best>,
    /// The unfinished attempt, as `Attempt::history` writes it.
    pub attempt: String,
    /// The answer has been shown since the last win.
    pub shown: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    version: u32,
    records: BTreeMap<LevelId, Record>,
}

/// Changes are applied to the copy in memory and, separately, to the file as it is then.
#[derive(Clone, Debug)]
pub enum Change {
    Attempt(String),
    Shown,
    /// A win earns one star at once, and more when par is known.
    Won {
        route: String,
    },
    /// Par is at least this, so the best route can be given its stars.
    Rated {
        least_par: usize,
    },
}

/// Three at par, two within a fifth of par or 2 moves, whichever is more, and one for any other win.
pub fn stars(moves: usize, par: usize) -> u8 {
    match moves.saturating_sub(par) {
        0 => 3,
        over if over <= (par / 5).max(2) => 2,
        _ => 1,
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self { version: Self::VERSION, records: BTreeMap::new() }
    }
}

impl Progress {
    pub const VERSION: u32 = 1;
    pub fn record(&self, id: &LevelId) -> &Record {
        static NONE: Record = Record { best: None, attempt: String::new(), shown: false };
        self.records.get(id).unwrap_or(&NONE)
    }

    pub fn best(&self, id: &LevelId) -> Option<&Best> {
        self.record(id).best.as_ref()
    }

    pub fn stars(&self, id: &LevelId) -> u8 {
        self.best(id).map_or(0, |best| best.stars.min(3))
    }

    pub fn apply(&mut self, id: &LevelId, change: Change) {
        let record = self.records.entry(id.clone()).or_default();
        match change {
            Change::Attempt(history) => record.attempt = history,
            Change::Shown => record.shown = true,
            Change::Won { route } => {
                let helped = std::mem::take(&mut record.shown);
                let best = record.best.get_or_insert(Best { route: route.clone(), stars: 1, helped });
                // A helped win that is no better takes nothing from one that was earned.
                best.helped = helped && (best.helped || route.len() < best.route.len());
                if route.len() < best.route.len() {
                    best.route = route;
                }
                record.attempt.clear();
            }
            Change::Rated { least_par } => {
                if let Some(best) = &mut record.best {
                    best.stars = best.stars.max(stars(best.route.len(), least_par));
                }
            }
        }
    }
}
