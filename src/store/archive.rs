//! All of a player's data as one file, to keep or to take to another device. Importing one only ever adds.

use std::{collections::BTreeMap, io};

use serde::{Deserialize, Serialize};

use super::{
    Folder, Id, NotSaved, Over, Store,
    versioned::{self, Unreadable},
};
use crate::{
    level::{LevelError, Source, read_bounded},
    profile::{Change, Diary, LevelId, Progress, Record, Settings},
};

/// What the file begins with.
const NAME: &str = "KeymazeData";

/// It holds records, the diary and the settings in their own formats, so a new version of those is one of this.
const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    version: u32,
    pub settings: Settings,
    pub diary: Diary,
    pub records: BTreeMap<LevelId, Record>,
    levels: Vec<File>,
    packs: Vec<File>,
    drafts: Vec<File>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: String,
    text: String,
}

impl Archive {
    /// `None` if `source` is something else, such as a level.
    pub fn read(source: &Source) -> Option<Result<Self, LevelError>> {
        let text = Some(source.text().trim_start()).filter(|text| text.starts_with(&format!("{NAME}(")))?;
        let archive = versioned::parse::<Self>(text.as_bytes(), VERSION).map_err(|fault| match fault {
            Unreadable::Newer => "this data is from a newer keymaze".into(),
            Unreadable::Damaged(cause) => format!("this data is damaged at {cause}"),
        });
        // A record's id becomes the name of its file.
        let is_id = |id: &LevelId| id.0.len() == 16 && id.0.chars().all(|ch| ch.is_ascii_hexdigit());
        let checked = archive.and_then(|archive| match archive.records.keys().find(|id| !is_id(id)) {
            Some(id) => Err(format!("this data is damaged: “{}” is not the id of a level", id.0)),
            None => Ok(archive),
        });
        Some(
            checked.map_err(|cause| LevelError::new(source.name(), format!("{cause}; nothing was imported"))),
        )
    }
}

impl Store {
    /// What is stored, with what this copy has in memory, which full storage may have refused.
    pub fn export(&self, to: &Id, over: &Over, known: (Settings, Diary, Progress)) -> Result<(), NotSaved> {
        let text = self.archive(known).map_err(NotSaved::Failed)?;
        self.save(to, &text, over)
    }

    fn archive(
        &self,
        (mut settings, mut diary, mut progress): (Settings, Diary, Progress),
    ) -> io::Result<String> {
        diary.merge(self.load(&mut Vec::new()));
        for (id, record) in self.load_progress(&mut Vec::new()).records {
            progress.apply(&id, Change::Merged(Box::new(record)));
        }
        // These name places on this machine.
        settings.recent_files.clear();
        settings.pack_folders.clear();
        let archive = Archive {
            version: VERSION,
            settings,
            diary,
            records: progress.records,
            levels: self.files(Folder::Levels).collect::<io::Result<_>>()?,
            packs: self.files(Folder::Packs).collect::<io::Result<_>>()?,
            drafts: self.files(Folder::Drafts).collect::<io::Result<_>>()?,
        };
        let fields = ron::ser::to_string_pretty(&archive, Default::default()).map_err(io::Error::other)?;
        let text = format!("{NAME}{fields}\n");
        // One that is too large to be read again would be no copy of anything.
        read_bounded(text.as_bytes()).map(|_| text)
    }

    fn files(&self, folder: Folder) -> impl Iterator<Item = io::Result<File>> {
        self.list(folder).into_iter().map(|id| match self.source(&id) {
            Ok(source) => Ok(File { name: id.stem(), text: source.text().into() }),
            Err(error) => Err(io::Error::other(error.one_line())),
        })
    }

    /// Stores the levels, packs and drafts that are not here yet, and returns how many those were.
    pub fn import_files(&self, archive: &Archive) -> io::Result<usize> {
        let mut added = 0;
        for (folder, files) in [
            (Folder::Levels, &archive.levels),
            (Folder::Packs, &archive.packs),
            (Folder::Drafts, &archive.drafts),
        ] {
            let own: Vec<File> = self.files(folder).flatten().collect();
            for file in files.iter().filter(|file| own.iter().all(|own| own.text != file.text)) {
                self.keep(folder, &file.name, &file.text)?;
                added += 1;
            }
        }
        Ok(added)
    }
}
