//! Finding the level files in a folder.

use std::{
    collections::HashSet,
    fs::File,
    io::{ErrorKind, Read},
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{LevelError, SourceText};

const MAX_NEAR_FILES: usize = 2000;

/// How much of a folder is looked through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScanDepth {
    Everything,
    /// The folder and its direct subfolders, and at most `MAX_NEAR_FILES` files, so that a player need not wait long.
    Near,
}

/// The files under `folder` that are meant to be mazes, in natural order: every `.ron` file, and any other file that
/// looks like a maze. Hidden files, pipes and links back up the tree are skipped.
pub fn level_files(folder: &Path, depth: ScanDepth) -> Vec<Result<PathBuf, LevelError>> {
    let (max_depth, max_files) = match depth {
        ScanDepth::Everything => (usize::MAX, usize::MAX),
        ScanDepth::Near => (2, MAX_NEAR_FILES),
    };
    let name = |entry: &DirEntry| entry.file_name().to_string_lossy().into_owned();
    let mut visited = HashSet::new();
    let mut entries = WalkDir::new(folder)
        .follow_links(true)
        .max_depth(max_depth)
        .sort_by(move |a, b| natord::compare_ignore_case(&name(a), &name(b)))
        .into_iter()
        .filter_entry(|entry| {
            // Two links to one folder would otherwise double the work at every depth.
            (entry.depth() == 0 || !name(entry).starts_with('.'))
                && (!entry.file_type().is_dir() || visited.insert(entry.path().canonicalize().ok()))
        })
        .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()));
    let mut files: Vec<_> = entries.by_ref().take(max_files).filter_map(level_file).collect();
    if entries.next().is_some() {
        let message = format!("only its first {max_files} files were looked at");
        files.push(Err(LevelError::new(&folder.display().to_string(), message)));
    }
    files
}

/// `None` for an entry that is not a maze, and for an error that can't be hiding a maze.
fn level_file(entry: walkdir::Result<DirEntry>) -> Option<Result<PathBuf, LevelError>> {
    match entry {
        Ok(entry) => (entry.file_type().is_file() && is_maze(entry.path())).then(|| Ok(entry.into_path())),
        Err(error) => {
            let (path, cause) = (error.path()?, error.io_error()?);
            let matters = cause.kind() == ErrorKind::PermissionDenied || is_ron(path);
            matters.then(|| Err(LevelError::unreadable(&path.display().to_string(), cause)))
        }
    }
}

fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

fn is_maze(path: &Path) -> bool {
    is_ron(path)
        || (may_be_text(path) && SourceText::open(path).is_ok_and(|source| source.looks_like_a_maze()))
}

/// Saves reading a binary file whole: most have three zero bytes in a row near their start, and no readable text does.
fn may_be_text(path: &Path) -> bool {
    let mut head = [b' '; 256];
    File::open(path).and_then(|mut file| file.read(&mut head)).is_ok()
        && !head.windows(3).any(|three| three == [0; 3])
}
