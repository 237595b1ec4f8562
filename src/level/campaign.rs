//! The levels that come with the game, embedded from `levels/`.

use std::path::Path;

use include_dir::{Dir, File, include_dir};

use crate::words::sentence;

static CAMPAIGN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// How many packs the main campaign has. The later packs are optional.
pub const MAIN_PACKS: usize = 13;

/// What level select says about one of the game's own packs.
#[derive(Clone, Copy)]
pub struct PackIntro {
    pub about: &'static str,
    /// From 1 to [`Self::HARDEST`], by the effort that the pack's levels were rated at.
    pub hardness: usize,
}

impl PackIntro {
    pub const HARDEST: usize = 5;

    /// The intro of the pack at this index of [`bundled_packs`].
    pub fn of(pack: usize) -> Self {
        let (hardness, about) = INTROS[pack];
        Self { about, hardness }
    }
}

const INTROS: [(usize, &str); 16] = [
    (1, "Keys, locks and the shortest way."),
    (2, "The nearest key is not always the one to take."),
    (2, "Arrows let you in, but not back."),
    (3, "A key can shut a way as well as open one."),
    (3, "A coin opens one toll. Which shall it be?"),
    (3, "A switch opens some gates and shuts the others."),
    (3, "You stop only where something stops you."),
    (3, "Back to keys and locks, where the order is everything."),
    (4, "Plan your way out before you go in."),
    (4, "Take the coin, and leave the key for later."),
    (4, "A shutter that is down is something to stop against."),
    (5, "A coin in your hand can carry you too far."),
    (4, "The tiles in twos and threes, and at last all together."),
    (1, "Small, gentle levels with one kind of tile each."),
    (3, "Larger mazes of keys and locks."),
    (5, "All twenty-six keys."),
];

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
