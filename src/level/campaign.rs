//! The levels that come with the game, embedded from `levels/`.

use std::path::Path;

use include_dir::{Dir, File, include_dir};

use crate::words::sentence;

static CAMPAIGN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// How many packs the main campaign has. The later packs are optional.
pub const MAIN_PACKS: usize = 9;

/// The title and the files of each pack, in natural order. The folder "2-going-back" has the title "Going back".
pub fn bundled_packs() -> Vec<(String, Vec<&'static File<'static>>)> {
    let natural_order = |a: &Path, b: &Path| natord::compare(&a.to_string_lossy(), &b.to_string_lossy());
    let mut folders: Vec<&Dir> = CAMPAIGN.dirs().collect();
    folders.sort_by(|a, b| natural_order(a.path(), b.path()));
    let pack = |folder: &'static Dir| {
        let mut files: Vec<&File> = folder.files().collect();
        files.sort_by(|a, b| natural_order(a.path(), b.path()));
        let words = folder.path().to_string_lossy().replace('-', " ");
        let title = sentence(words.trim_start_matches(|ch: char| !ch.is_alphabetic()));
        (title.trim_end_matches('.').to_owned(), files)
    };
    folders.into_iter().map(pack).collect()
}
