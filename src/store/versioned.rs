//! Versioned RON files that several running copies can share, and that are never overwritten unread.

use std::io::{self, ErrorKind};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Folder, Id, Store};
use crate::{
    level::Existing,
    profile::{Bookmark, Diary, FirstProgress, Settings},
};

/// The type has a `version` field, which `Default` sets to `VERSION`.
pub trait Versioned: Default + Serialize + DeserializeOwned {
    const VERSION: u32;

    fn id() -> Id;
}

impl Versioned for Bookmark {
    const VERSION: u32 = Self::VERSION;

    fn id() -> Id {
        Id::Own(Folder::Data, "bookmark.ron".into())
    }
}

impl Versioned for Diary {
    const VERSION: u32 = Self::VERSION;

    fn id() -> Id {
        Id::Own(Folder::Data, "daily.ron".into())
    }
}

impl Versioned for FirstProgress {
    const VERSION: u32 = 1;

    fn id() -> Id {
        Id::Own(Folder::Data, "progress.ron".into())
    }
}

impl Versioned for Settings {
    const VERSION: u32 = Self::VERSION;

    fn id() -> Id {
        Id::Own(Folder::Config, "settings.ron".into())
    }
}

pub(super) enum Unreadable {
    Newer,
    Damaged(String),
}

/// The version is read on its own first, since a newer file may have any other fields.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let damaged = |error: ron::error::SpannedError| Unreadable::Damaged(error.to_string());
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let fields = &bytes[bytes.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()..];
    if ron::de::from_bytes::<Header>(fields).map_err(damaged)?.version > newest {
        return Err(Unreadable::Newer);
    }
    ron::de::from_bytes(fields).map_err(damaged)
}

impl Store {
    /// What is stored, or the default. Anything that the player should know is added to `warnings`.
    pub fn load<T: Versioned>(&self, warnings: &mut Vec<String>) -> T {
        // Reading works without the lock, in a folder that can't be written.
        let _lock = self.exists(&T::id()).then(|| self.0.lock(&T::id(), true));
        self.read_versioned(&T::id(), T::VERSION, T::default(), warnings).unwrap_or_default()
    }

    /// Changes what is stored *now*, under a lock, so that another running copy's changes are kept.
    /// Returns what the player should know.
    pub fn update<T: Versioned>(&self, change: impl FnOnce(&mut T)) -> Vec<String> {
        let mut warnings = Vec::new();
        let saved = self.0.lock(&T::id(), true).and_then(|_lock| {
            let Some(mut value) = self.read_versioned(&T::id(), T::VERSION, T::default(), &mut warnings)
            else {
                return Ok(());
            };
            change(&mut value);
            self.write_ron(&T::id(), &value)
        });
        warnings.extend(saved.err().map(|error| self.not_saved(&T::id(), &error)));
        warnings
    }

    pub(super) fn not_saved(&self, id: &Id, error: &io::Error) -> String {
        format!(
            "{} can't be saved: {}. You can play on, but it won't be kept.",
            self.address(id),
            error.kind()
        )
    }

    pub(super) fn write_ron(&self, id: &Id, value: &impl Serialize) -> io::Result<()> {
        let text = ron::ser::to_string_pretty(value, Default::default()).map_err(io::Error::other)?;
        self.0.write(id, (text + "\n").as_bytes(), Existing::Replace)
    }

    /// `fresh` if there is no file, and `None` if there is one that has to be left alone.
    pub(super) fn read_versioned<T: DeserializeOwned>(
        &self,
        id: &Id,
        newest: u32,
        fresh: T,
        warnings: &mut Vec<String>,
    ) -> Option<T> {
        let name = self.address(id);
        let problem = match self.0.read(id) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Some(fresh);
            }
            Err(error) => format!("can't be read ({error})"),
            Ok(bytes) => match parse(&bytes, newest) {
                Ok(value) => return Some(value),
                Err(Unreadable::Newer) => "is from a newer keymaze".into(),
                Err(Unreadable::Damaged(cause)) => {
                    if let Some(aside) = self.set_aside(id, &bytes) {
                        warnings.push(format!(
                            "{name} is damaged ({cause}). It was set aside as {aside}, and a new one begins."
                        ));
                        return Some(fresh);
                    }
                    format!("is damaged ({cause})")
                }
            },
        };
        warnings.push(format!("{name} {problem}, so it is left alone, and nothing is saved to it."));
        None
    }

    /// Returns where to.
    fn set_aside(&self, id: &Id, bytes: &[u8]) -> Option<String> {
        let mut names = (1..).map(|number| id.with_extension(&format!("damaged-{number}")));
        let aside = names.find(|aside| !self.exists(aside))?;
        self.0.write(&aside, bytes, Existing::Refuse).ok()?;
        self.0.remove(id).ok()?;
        Some(self.address(&aside))
    }
}
