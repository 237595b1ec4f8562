//! Versioned RON files that several running copies can share, and that are never overwritten unread.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Home;
use crate::level::{Existing, write_atomically};

/// The type has a `version` field, which `Default` sets to `VERSION`.
pub trait Stored: Default + Serialize + DeserializeOwned {
    const VERSION: u32;

    fn path(home: &Home) -> PathBuf;
}

pub enum Unreadable {
    Newer,
    Damaged(String),
}

/// The version is read on its own first, since a newer file may have any other fields.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, Unreadable> {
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

pub fn write(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let text = ron::ser::to_string_pretty(value, Default::default()).map_err(io::Error::other)?;
    write_atomically(path, (text + "\n").as_bytes(), Existing::Replace)
}

/// What is stored, or the default. `warn` hears of anything that the player should know.
pub fn load<T: Stored>(home: &Home, mut warn: impl FnMut(String)) -> T {
    let path = T::path(home);
    // Reading works without the lock, in a folder that can't be written.
    let _lock = path.exists().then(|| lock(&path));
    read(&path, &mut warn).unwrap_or_default()
}

/// Changes what is on disk *now*, under a lock, so that another running copy's changes are kept.
pub fn update<T: Stored>(home: &Home, mut warn: impl FnMut(String), change: impl FnOnce(&mut T)) {
    let path = T::path(home);
    let saved = lock(&path).and_then(|_lock| match read::<T>(&path, &mut warn) {
        Some(mut value) => {
            change(&mut value);
            write(&path, &value)
        }
        None => Ok(()),
    });
    if let Err(error) = saved {
        warn(format!(
            "{} can't be saved: {}. You can play on, but it won't be kept.",
            path.display(),
            error.kind()
        ));
    }
}

/// `None` if the file has to be left alone.
fn read<T: Stored>(path: &Path, warn: &mut impl FnMut(String)) -> Option<T> {
    let name = path.display();
    let problem = match fs::read(path).map(|bytes| parse(&bytes, T::VERSION)) {
        Ok(Ok(value)) => return Some(value),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Some(T::default());
        }
        Err(error) => format!("can't be read ({error})"),
        Ok(Err(Unreadable::Newer)) => "is from a newer keymaze".into(),
        Ok(Err(Unreadable::Damaged(cause))) => {
            let aside = (1..)
                .map(|number| path.with_extension(format!("damaged-{number}")))
                .find(|aside| !aside.exists())?;
            if fs::rename(path, &aside).is_ok() {
                warn(format!(
                    "{name} is damaged ({cause}). It was set aside as {}, and a new one begins.",
                    aside.display()
                ));
                return Some(T::default());
            }
            format!("is damaged ({cause})")
        }
    };
    warn(format!("{name} {problem}, so it is left alone, and nothing is saved to it."));
    None
}

/// The lock ends when the file is dropped, or the process dies.
fn lock(path: &Path) -> io::Result<File> {
    let file = open_lock_file(path)?;
    match file.lock() {
        Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
        _ => Ok(file),
    }
}

/// The file beside `path` to lock. Windows locks only what is open for reading or for writing, and
/// appending is neither.
pub fn open_lock_file(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    File::options().read(true).write(true).create(true).truncate(false).open(path.with_extension("lock"))
}
