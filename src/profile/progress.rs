//! The records (best win and attempts) of all levels. A record belongs to a grid and a goal, not to a name or a path.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Record, RecordChange, record::Best};
use crate::maze::Maze;

/// The 64-bit FNV-1a hash of the goal and the rows. Stored records depend on it, so it never changes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LevelId(pub String);

impl LevelId {
    pub fn of(maze: &Maze) -> Self {
        let text = format!("{}\n{}", maze.goal().name(), maze.tiles().text_rows().join("\n"));
        let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        Self(format!("{hash:016x}"))
    }
}

/// The progress file of version 1, which held all records. It is only ever read.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FirstProgress {
    version: u32,
    records: BTreeMap<LevelId, Record>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub records: BTreeMap<LevelId, Record>,
}

impl From<FirstProgress> for Progress {
    fn from(FirstProgress { mut records, .. }: FirstProgress) -> Self {
        for record in records.values_mut() {
            record.migrate();
        }
        Self { records }
    }
}

impl Progress {
    pub fn record(&self, id: &LevelId) -> &Record {
        static NONE: Record = Record::EMPTY;
        self.records.get(id).unwrap_or(&NONE)
    }

    pub fn best(&self, id: &LevelId) -> Option<&Best> {
        self.record(id).best.as_ref()
    }

    pub fn stars(&self, id: &LevelId) -> u8 {
        self.best(id).map_or(0, |best| best.stars.min(3))
    }

    pub fn apply(&mut self, id: &LevelId, change: RecordChange) {
        self.records.entry(id.clone()).or_default().apply(change);
    }
}
