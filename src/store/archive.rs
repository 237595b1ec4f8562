//! All of a player's data as one file, to keep or to take to another device. Importing one only ever adds.

use std::{
    collections::{BTreeMap, HashSet},
    io,
};

use serde::{Deserialize, Serialize};

use super::{
    Folder, Store,
    versioned::{self, Unreadable},
};
use crate::{
    level::{LevelError, SourceText, read_bounded},
    profile::{Diary, LevelId, Progress, Record, RecordChange, Settings},
};

/// What the file begins with.
const NAME: &str = "KeymazeData";

/// It holds records, the diary and the settings in their own formats, so a new version of those is one of this.
const VERSION: u32 = 2;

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

/// The text of a file to export.
pub struct Exported {
    pub text: String,
    /// A sentence for each thing that should be in it, and could not be read.
    pub left_out: Vec<String>,
}

impl From<String> for Exported {
    fn from(text: String) -> Self {
        Self { text, left_out: Vec::new() }
    }
}

impl Archive {
    /// `None` if `source` is something else, such as a level.
    pub fn read(source: &SourceText) -> Option<Result<Self, LevelError>> {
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
    pub fn export(
        &self,
        mut settings: Settings,
        mut diary: Diary,
        mut progress: Progress,
    ) -> io::Result<Exported> {
        let mut left_out = Vec::new();
        diary.merge(self.load(&mut left_out));
        for (id, record) in self.load::<Progress>(&mut left_out).records {
            progress.apply(&id, RecordChange::Merged(Box::new(record)));
        }
        let unlisted = self.0.files_in(Folder::Progress).into_iter().filter_map(Result::err);
        left_out.extend(unlisted.map(|error| error.one_line()));
        // These name places on this machine.
        settings.recent_files.clear();
        settings.pack_folders.clear();
        let archive = Archive {
            version: VERSION,
            settings,
            diary,
            records: progress.records,
            levels: self.files(Folder::Levels, &mut left_out),
            packs: self.files(Folder::Packs, &mut left_out),
            drafts: self.files(Folder::Drafts, &mut left_out),
        };
        let fields = ron::ser::to_string_pretty(&archive, Default::default()).map_err(io::Error::other)?;
        let text = format!("{NAME}{fields}\n");
        // One that is too large to be read again would be no copy of anything.
        read_bounded(text.as_bytes()).map(|_| Exported { text, left_out })
    }

    /// Every file in the folder that is meant to be a maze, by name.
    fn files(&self, folder: Folder, left_out: &mut Vec<String>) -> Vec<File> {
        let mut files = Vec::new();
        for id in self.0.files_in(folder) {
            let read = id.and_then(|id| match self.source(&id) {
                Ok(source) if id.is_ron() || source.looks_like_a_maze() => {
                    Ok(Some(File { name: id.stem(), text: source.text().into() }))
                }
                Err(error) if id.is_ron() || self.0.read(&id).is_err() => Err(error),
                // Notes, pictures and the like are not the game's.
                Ok(_) | Err(_) => Ok(None),
            });
            match read {
                Ok(file) => files.extend(file),
                Err(error) => left_out.push(error.one_line()),
            }
        }
        files.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name));
        files
    }

    /// Stores the levels, packs and drafts that are not here yet, and returns how many those were.
    pub fn import_files(&self, archive: &Archive) -> io::Result<usize> {
        let mut added = 0;
        for (folder, files) in [
            (Folder::Levels, &archive.levels),
            (Folder::Packs, &archive.packs),
            (Folder::Drafts, &archive.drafts),
        ] {
            let own: HashSet<String> =
                self.files(folder, &mut Vec::new()).into_iter().map(|file| file.text).collect();
            for file in files.iter().filter(|file| !own.contains(&file.text)) {
                self.keep(folder, &file.name, &file.text)?;
                added += 1;
            }
        }
        Ok(added)
    }
}
