//! The levels that come with the game, embedded from `levels/`.

use include_dir::{Dir, File, include_dir};

use crate::words::sentence;

static CAMPAIGN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The packs after these are optional.
pub const MAIN_PACKS: usize = 9;

/// Each folder's name as a title ("2-going-back" gives "Going back"), and its files in natural order.
pub fn bundled_packs() -> Vec<(String, Vec<&'static File<'static>>)> {
    let mut folders: Vec<&Dir> = CAMPAIGN.dirs().collect();
    folders.sort_by(|a, b| natord::compare(&a.path().to_string_lossy(), &b.path().to_string_lossy()));
    let pack = |folder: &'static Dir| {
        let mut files: Vec<&File> = folder.files().collect();
        files.sort_by(|a, b| natord::compare(&a.path().to_string_lossy(), &b.path().to_string_lossy()));
        let words = folder.path().to_string_lossy().replace('-', " ");
        let title = sentence(words.trim_start_matches(|ch: char| !ch.is_alphabetic()));
        (title.trim_end_matches('.').to_owned(), files)
    };
    folders.into_iter().map(pack).collect()
}
