//! The levels that come with the game, embedded from `levels/`.

use include_dir::{Dir, File, include_dir};

use crate::words::sentence;

static CAMPAIGN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{
        coach::{Critique, LockRole},
        draft::{Draft, Turn},
        level::Level,
        solver::{Budget, Engine, search},
    };

    fn packs() -> Vec<Vec<Level>> {
        bundled_packs()
            .iter()
            .map(|(_, files)| files.iter().map(|file| Level::parse(file.contents()).unwrap()).collect())
            .collect()
    }

    #[test]
    fn five_packs_of_small_levels_and_a_showpiece_are_all_solvable() {
        let packs = packs();
        let (showpiece, packs) = packs.split_last().unwrap();
        assert!(packs.len() == 5 && packs.concat().len() >= 40);
        for level in packs.concat() {
            let (maze, name) = (&level.maze, level.name());
            let search = search(maze, maze.start(), Engine::Auto, &Budget::default());
            assert!(
                search.outcome.par().is_some_and(|par| (1..=100).contains(&par)) && search.engine == "bfs",
                "{name}"
            );
            assert!(
                maze.terrain().width().max(maze.terrain().height()) <= 17 && maze.keys().len() <= 7,
                "{name}"
            );
            assert!(!level.details.note.is_empty() && level.sheet().warnings().is_empty(), "{name}");
        }
        assert_eq!(showpiece[0].maze.keys().len(), 26);
        assert!(showpiece[0].solve(&Budget::default()).par().is_some());
    }

    #[test]
    fn after_the_tutorial_four_in_five_make_the_obvious_plan_lose() {
        for (pack, least_trap) in packs()[1..5].iter().zip([2, 2, 4, 4]) {
            let is_pointed = |level: &&Level| {
                let critique = Critique::new(
                    &level.maze,
                    level.solve(&Budget::default()).route().unwrap(),
                    &Default::default(),
                    &Budget::default(),
                );
                let has = |role| !critique.locks_that(role).unwrap().is_empty();
                critique.trap().unwrap() >= least_trap
                    && has(LockRole::Binds)
                    && !has(LockRole::Idle)
                    && critique.orders.unwrap().optimal <= 2
            };
            let pointed = pack.iter().filter(is_pointed).count();
            assert!(5 * pointed >= 4 * pack.len(), "the pack of {}", pack[0].name());
            assert!(pointed < pack.len(), "the pack of {} has no breather", pack[0].name());
        }
    }

    #[test]
    fn no_level_is_a_turned_mirrored_or_relettered_copy() {
        let mut seen = HashSet::new();
        for level in packs().concat() {
            let mut draft = Draft::new(level.sheet());
            let views: HashSet<String> = (1..=8)
                .map(|view| {
                    draft
                        .turn(draft.whole(), if view % 4 == 0 { Turn::FlipAcross } else { Turn::Clockwise })
                        .unwrap();
                    draft
                        .tiles()
                        .text_rows()
                        .join("/")
                        .replace(char::is_lowercase, "k")
                        .replace(char::is_uppercase, "L")
                })
                .collect();
            assert!(views.into_iter().all(|view| seen.insert(view)), "{}", level.name());
        }
    }
}
