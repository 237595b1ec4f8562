//! All of a player's data as one file, to keep or to take to another device. An import only ever adds data.

use std::{
    collections::{BTreeMap, HashSet},
    io,
};

use serde::{Deserialize, Serialize};

use super::{
    Folder, Store,
    versioned::{self, VersionedError},
};
use crate::{
    level::{LevelError, SourceText, check_size},
    profile::{Diary, LevelId, Progress, Record, RecordChange, Settings},
};

/// The word that an archive begins with.
const MAGIC: &str = "KeymazeData";

/// An archive holds records, the diary and the settings in their own formats, so raise this whenever one of those
/// formats gets a new version.
const VERSION: u32 = 3;

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    version: u32,
    pub settings: Settings,
    pub diary: Diary,
    pub records: BTreeMap<LevelId, Record>,
    levels: Vec<ArchivedFile>,
    packs: Vec<ArchivedFile>,
    drafts: Vec<ArchivedFile>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ArchivedFile {
    name: String,
    text: String,
}

/// The text of a file to export.
pub struct Exported {
    pub text: String,
    /// A message for each file that should be in the export, but could not be read.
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
        let text = Some(source.text().trim_start()).filter(|text| text.starts_with(&format!("{MAGIC}(")))?;
        let archive = versioned::parse::<Self>(text.as_bytes(), VERSION).map_err(|fault| match fault {
            VersionedError::Newer => "this data is from a newer keymaze".into(),
            VersionedError::Damaged(cause) => format!("this data is damaged at {cause}"),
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
    /// An archive of the stored data, merged with the data in memory, which may be unsaved if the storage is full.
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
        let unlisted = self.storage.files_in(Folder::Progress).into_iter().filter_map(Result::err);
        left_out.extend(unlisted.map(|error| error.one_line()));
        // These settings hold paths on this machine.
        settings.recent_files.clear();
        settings.pack_folders.clear();
        let archive = Archive {
            version: VERSION,
            settings,
            diary,
            records: progress.records,
            levels: self.archived_files(Folder::Levels, &mut left_out),
            packs: self.archived_files(Folder::Packs, &mut left_out),
            drafts: self.archived_files(Folder::Drafts, &mut left_out),
        };
        let fields = ron::ser::to_string_pretty(&archive, Default::default()).map_err(io::Error::other)?;
        let text = format!("{MAGIC}{fields}\n");
        // An archive that is too large to be imported would be useless.
        check_size(text.len()).map(|()| Exported { text, left_out })
    }

    /// Every file in the folder that is meant to be a maze, sorted by name.
    fn archived_files(&self, folder: Folder, left_out: &mut Vec<String>) -> Vec<ArchivedFile> {
        let mut files = Vec::new();
        for id in self.storage.files_in(folder) {
            let read = id.and_then(|id| match self.source(&id) {
                Ok(source) if id.is_ron() || source.looks_like_a_maze() => {
                    Ok(Some(ArchivedFile { name: id.stem(), text: source.text().into() }))
                }
                Err(error) if id.is_ron() || self.storage.read(&id).is_err() => Err(error),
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

    /// Stores the archive's levels, packs and drafts that are not stored yet, and returns their number.
    pub fn import_files(&self, archive: &Archive) -> io::Result<usize> {
        let mut added = 0;
        for (folder, files) in [
            (Folder::Levels, &archive.levels),
            (Folder::Packs, &archive.packs),
            (Folder::Drafts, &archive.drafts),
        ] {
            let own: HashSet<String> =
                self.archived_files(folder, &mut Vec::new()).into_iter().map(|file| file.text).collect();
            for file in files.iter().filter(|file| !own.contains(&file.text)) {
                self.create(folder, &file.name, &file.text)?;
                added += 1;
            }
        }
        Ok(added)
    }
}
