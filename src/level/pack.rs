//! Packs: levels in an order, as one file or as a folder.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{Level, LevelError, SourceText, files};
use crate::maze::MAX_SIDE;

const MOST_NEAR: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    pub name: String,
    pub author: String,
    pub levels: Vec<Level>,
}

impl Pack {
    /// Whether this is `original`, perhaps with a number after its name.
    pub fn is_copy_of(&self, original: &Self) -> bool {
        let is_number = |rest: &str| {
            let inside = rest.strip_prefix(" (").and_then(|rest| rest.strip_suffix(')'));
            rest.is_empty() || inside.is_some_and(|number| number.parse::<u32>().is_ok())
        };
        self.name.strip_prefix(&original.name).is_some_and(is_number)
            && self.author == original.author
            && self.levels == original.levels
    }

    /// Takes back the change from `before` to `after`, and keeps whatever else has changed since.
    pub fn revert(&mut self, before: &Self, after: &Self) {
        let removed_since = without(&after.levels, &self.levels);
        let brought_back = without(&before.levels, &after.levels);
        let added_since = without(&without(&self.levels, &after.levels), &brought_back);
        self.levels = [without(&before.levels, &removed_since), added_since].concat();
        if self.name == after.name {
            self.name.clone_from(&before.name);
        }
        if self.author == after.author {
            self.author.clone_from(&before.author);
        }
    }

    /// Refuses a pack that would be too large to read again.
    pub fn checked_ron(&self, comments: &[String]) -> io::Result<String> {
        if self.levels.len() > MAX_SIDE {
            return Err(io::Error::other(format!("a pack holds at most {MAX_SIDE} levels")));
        }
        let text = self.to_ron(comments);
        files::check_size(text.len()).map_err(|_| io::Error::other("a pack holds at most 16 MiB"))?;
        Ok(text)
    }
}

/// `levels`, less one equal level for each of `others`.
fn without(levels: &[Level], others: &[Level]) -> Vec<Level> {
    let mut rest = levels.to_vec();
    for other in others {
        if let Some(index) = rest.iter().position(|level| level == other) {
            rest.remove(index);
        }
    }
    rest
}

/// How much of a folder is looked through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScanDepth {
    Everything,
    /// The folder and those right inside it, and no more files than a player would wait for.
    Near,
}

/// The files under `folder` that are meant to be mazes, in natural order: those named `.ron`, and any
/// other that reads as one. Hidden files, pipes and links back up the tree are passed over.
pub fn level_files(folder: &Path, how_deep: ScanDepth) -> Vec<Result<PathBuf, LevelError>> {
    let (depth, most) = if how_deep == ScanDepth::Near { (2, MOST_NEAR) } else { (usize::MAX, usize::MAX) };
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
    let too_many =
        LevelError::new(&folder.display().to_string(), format!("only its first {most} files were looked at"));
    entries
        .filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()))
        .take(most.saturating_add(1))
        .enumerate()
        .filter_map(|(index, entry)| match entry {
            _ if index == most => Some(Err(too_many.clone())),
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
    // Most other files give themselves away at once, by three zero bytes in a row, which no text has.
    let mut head = [b' '; 256];
    let is_text = std::fs::File::open(path).and_then(|mut file| io::Read::read(&mut file, &mut head)).is_ok()
        && !head.windows(3).any(|three| three == [0; 3]);
    has_extension(path, "ron")
        || (is_text && SourceText::open(path).is_ok_and(|source| source.looks_like_a_maze()))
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
