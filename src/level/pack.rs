//! Packs: levels in an order, as one file or as a folder.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{Level, LevelError, Source};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    pub name: String,
    pub author: String,
    pub levels: Vec<Level>,
}

/// The files under `folder` that are meant to be mazes, in natural order: those named `.ron`, and any
/// other that reads as one. Hidden files, pipes and links back up the tree are passed over.
pub fn level_files(folder: &Path, depth: usize) -> Vec<Result<PathBuf, LevelError>> {
    let name = |entry: &walkdir::DirEntry| entry.file_name().to_string_lossy().into_owned();
    let mut visited = std::collections::HashSet::new();
    let walk = walkdir::WalkDir::new(folder).follow_links(true).max_depth(depth);
    let entries = walk
        .sort_by(move |a, b| natord::compare_ignore_case(&name(a), &name(b)))
        .into_iter()
        .filter_entry(|entry| {
            // Two links to one folder would otherwise double the work at every depth.
            (entry.depth() == 0 || !name(entry).starts_with('.'))
                && (!entry.file_type().is_dir() || visited.insert(entry.path().canonicalize().ok()))
        });
    entries
        .filter_map(|entry| match entry {
            Ok(entry) => {
                (entry.file_type().is_file() && is_maze(entry.path())).then(|| Ok(entry.into_path()))
            }
            Err(error) => {
                let (path, cause) = (error.path()?, error.io_error()?);
                let matters = cause.kind() == io::ErrorKind::PermissionDenied || has_extension(path, "ron");
                matters.then(|| {
                    Err(LevelError::new(&path.display().to_string(), format!("can't be read: {cause}")))
                })
            }
        })
        .collect()
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn is_maze(path: &Path) -> bool {
    has_extension(path, "ron") || Source::open(path).is_ok_and(|source| source.looks_like_a_maze())
}

/// A file name made from a level's or pack's name. It has only letters, digits and hyphens, so no name
/// can lead out of a folder.
pub fn file_stem_for(name: &str) -> String {
    let words = name.split(|ch: char| !ch.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(40).collect();
    // Windows keeps these names for devices, whatever the extension.
    let device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(|ch: char| ch.is_ascii_digit()));
    if stem.is_empty() {
        "untitled".into()
    } else if device {
        stem + "-level"
    } else {
        stem
    }
}
