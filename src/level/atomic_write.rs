//! Writing a file whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

/// What to do if the file is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfExists {
    Replace,
    Refuse,
}

/// What a write to a path really writes to.
enum WriteTarget {
    /// The path after following all symbolic links, whether or not a file is there yet. Renaming a file over a link
    /// would replace the link.
    File(PathBuf),
    /// A stream that the process has open, such as `/dev/stdout`. It is appended to, so that the shell's `>` or `>>`
    /// decides what is kept.
    Stream,
}

fn write_target(path: &Path) -> io::Result<WriteTarget> {
    /// The number of links that Linux follows.
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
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
pub fn write_atomically(path: &Path, contents: &[u8], if_exists: IfExists) -> io::Result<()> {
    let path = match write_target(path)? {
        WriteTarget::File(path) => path,
        WriteTarget::Stream => return File::options().append(true).open(path)?.write_all(contents),
    };
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Some(old) if if_exists == IfExists::Replace && old.permissions().readonly() => {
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
    match if_exists {
        IfExists::Replace => temporary.persist(&path),
        IfExists::Refuse => temporary.persist_noclobber(&path),
    }
    .map_err(|failure| failure.error)?;
    // Syncing the folder makes the rename survive a power cut. Not every system can sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
