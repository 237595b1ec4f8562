//! Reads that have a limit, and writes that never leave half a file.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

const MAX_BYTES: u64 = 16 << 20;

pub fn check_size(bytes: usize) -> io::Result<()> {
    if bytes as u64 > MAX_BYTES {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            "the input is larger than the limit of 16 MiB",
        ));
    }
    Ok(())
}

pub fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len()).map(|()| bytes)
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_bounded(File::open(path)?)
}

/// What to do if the file is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfExists {
    Replace,
    Refuse,
}

/// Like [`write_atomically`], but never over a level or pack that a newer keymaze wrote.
pub fn write_level_file(path: &Path, contents: impl AsRef<[u8]>, existing: IfExists) -> io::Result<()> {
    if path.is_file()
        && let Ok(old) = read_file(path)
    {
        refuse_newer(&old)?;
    }
    write_atomically(path, contents.as_ref(), existing)
}

/// Fails if `old`, which is about to be replaced, was written by a newer keymaze.
pub fn refuse_newer(old: &[u8]) -> io::Result<()> {
    if super::SourceText::new("", old).is_ok_and(|old| old.is_newer()) {
        return Err(io::Error::other("it is from a newer keymaze, and is never overwritten"));
    }
    Ok(())
}

/// Where a write to some path belongs.
enum WriteTarget {
    /// The end of any links, whether or not a file is there yet. Renaming over a link would cut it.
    File(PathBuf),
    /// Something that the process has open, as `/dev/stdout` is. Whoever opened it decides what is kept.
    Stream,
}

fn destination(path: &Path) -> io::Result<WriteTarget> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = fs::canonicalize(folder_of(&path))?;
        if folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd")) {
            return Ok(WriteTarget::Stream);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(WriteTarget::File(path)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Writes a temporary file beside `path`, syncs it, and renames it into place.
pub fn write_atomically(path: &Path, contents: &[u8], existing: IfExists) -> io::Result<()> {
    let path = match destination(path)? {
        WriteTarget::File(path) => path,
        WriteTarget::Stream => return File::options().append(true).open(path)?.write_all(contents),
    };
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Some(old) if existing == IfExists::Replace && old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let folder = folder_of(&path);
    // `File::create_new` gives the user's usual permissions, where a plain temporary file is private.
    let mut temporary = tempfile::Builder::new()
        .prefix(".keymaze-")
        .suffix(".tmp")
        .make_in(folder, |path| File::create_new(path))?;
    temporary.as_file_mut().write_all(contents)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    match existing {
        IfExists::Replace => temporary.persist(&path),
        IfExists::Refuse => temporary.persist_noclobber(&path),
    }
    .map_err(|failure| failure.error)?;
    // Syncing the folder makes the rename last; not every system can.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
