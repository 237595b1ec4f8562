//! Reading and writing RON files that have a `version` field. A damaged file is set aside under another name, and any
//! other file that can't be read is left alone.

use std::io::{self, ErrorKind};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{FileId, Store};
use crate::level::IfExists;

pub(super) enum VersionedError {
    Newer,
    Damaged(String),
}

/// Parses a file of version `newest` or older. The version is read first, since a newer file may have any other
/// fields.
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, VersionedError> {
    #[derive(Deserialize)]
    struct VersionHeader {
        version: u32,
    }
    let damaged = |error: ron::error::SpannedError| VersionedError::Damaged(error.to_string());
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        return Err(VersionedError::Damaged("it is not valid text".into()));
    }
    // A name before the bracket, as an archive has, is not the name of either struct.
    let fields = text.trim_start_matches(|ch: char| ch.is_ascii_alphabetic());
    if ron::from_str::<VersionHeader>(fields).map_err(damaged)?.version > newest {
        return Err(VersionedError::Newer);
    }
    ron::from_str(fields).map_err(damaged)
}

impl Store {
    pub(super) fn write_ron(&self, id: &FileId, value: &impl Serialize) -> io::Result<()> {
        let text = ron::ser::to_string_pretty(value, Default::default()).map_err(io::Error::other)?;
        self.storage.write(id, (text + "\n").as_bytes(), IfExists::Replace)
    }

    /// `None` if there is no file, or if a damaged file has been set aside. After an error the file must be left alone.
    pub(super) fn read_versioned<T: DeserializeOwned>(
        &self,
        id: &FileId,
        newest: u32,
        warnings: &mut Vec<String>,
    ) -> io::Result<Option<T>> {
        let bytes = match self.storage.read(id) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            read => read?,
        };
        match parse(&bytes, newest) {
            Ok(value) => Ok(Some(value)),
            Err(VersionedError::Newer) => Err(io::Error::other("it is from a newer keymaze")),
            Err(VersionedError::Damaged(cause)) => {
                let aside = self.set_aside(id, &bytes);
                let aside = aside.ok_or_else(|| io::Error::other(format!("it is damaged ({cause})")))?;
                let name = self.address(id);
                warnings.push(format!(
                    "{name} is damaged ({cause}). It was set aside as {aside}, and a new one begins."
                ));
                Ok(None)
            }
        }
    }

    /// Like [`Self::read_versioned`], but an error becomes a warning.
    pub(super) fn read_or_warn<T: DeserializeOwned>(
        &self,
        id: &FileId,
        newest: u32,
        warnings: &mut Vec<String>,
    ) -> Option<T> {
        self.read_versioned(id, newest, warnings).unwrap_or_else(|error| {
            warnings.push(format!("{} can't be read, and is left alone: {error}.", self.address(id)));
            None
        })
    }

    /// Moves a damaged file out of the way, and returns its new address.
    fn set_aside(&self, id: &FileId, bytes: &[u8]) -> Option<String> {
        let mut names = (1..).map(|number| id.with_extension(&format!("damaged-{number}")));
        let aside = names.find(|aside| !self.exists(aside))?;
        self.storage.write(&aside, bytes, IfExists::Refuse).ok()?;
        self.storage.remove(id).ok()?;
        Some(self.address(&aside))
    }
}
