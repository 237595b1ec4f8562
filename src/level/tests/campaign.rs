//! The standards that the campaign's levels have to meet.

use std::collections::HashSet;

use super::{Level, MAIN_PACKS, PackIntro, bundled_packs};
use crate::{
    coach::{self, Critique, LockRole, Trap, trap},
    draft::{Draft, GridTransform},
    maze::{Kind, Maze, samples::naive},
    profile::LevelId,
    solver::{Budget, Engine, distances, search},
};

fn packs() -> Vec<Vec<Level>> {
    let levels = |files: &[&include_dir::File]| {
        files.iter().map(|file| Level::parse(file.contents()).unwrap()).collect()
    };
    bundled_packs().iter().map(|(_, files)| levels(files)).collect()
}

fn packs_with_tiles() -> Vec<Vec<Level>> {
    packs()
        .into_iter()
        .take(MAIN_PACKS)
        .filter(|pack| pack.iter().any(|level| !level.maze.is_classic()))
        .collect()
}

fn critique(level: &Level) -> Critique {
    let outcome = level.solve(&Budget::default());
    Critique::new(&level.maze, outcome.route().unwrap(), &Default::default(), &Budget::default())
}

fn every_kind_matters(maze: &Maze) -> bool {
    let par = naive(maze, maze.start());
    maze.kinds().iter().all(|&kind| naive(&maze.without(&[kind]), maze.start()) != par)
}

/// Whether the obvious plan loses at least six moves and a quarter of par.
fn is_deep(level: &Level) -> bool {
    let par = naive(&level.maze, level.maze.start()).unwrap();
    trap(&level.maze, par, &Budget::default()).unwrap() >= Trap::Moves(par.div_ceil(4).max(6))
}

fn can_be_lost(maze: &Maze) -> bool {
    coach::can_be_lost(&mut *distances(maze, &Default::default(), &Budget::default()).unwrap()).unwrap()
}

/// The idea and the effort, each from 1 to 5, that a comment in the level's file gives.
fn ratings(file: &include_dir::File) -> Option<(f32, f32)> {
    let line = file
        .contents_utf8()?
        .lines()
        .find_map(|line| line.strip_prefix("// Model-labelled, blind: idea "))?;
    let (idea, effort) = line.strip_suffix('.')?.split_once(", effort ")?;
    idea.parse().ok().zip(effort.parse().ok())
}

#[test]
fn every_level_is_solvable_and_only_the_showpiece_is_large() {
    let packs = packs();
    let (showpiece, packs) = packs.split_last().unwrap();
    for level in packs.concat() {
        let (maze, name) = (&level.maze, level.name());
        let search = search(maze, maze.start(), Engine::Auto, &Budget::default());
        assert!(search.outcome.par().is_some_and(|par| (1..=100).contains(&par)), "{name}");
        assert!(search.engine == "bfs" || !maze.is_classic(), "{name}");
        assert!(
            maze.terrain().width().max(maze.terrain().height()) <= 17 && maze.keys().len() <= 7,
            "{name}"
        );
        assert!(!level.details.note.is_empty() && level.to_raw().warnings().is_empty(), "{name}");
    }
    assert_eq!(showpiece[0].maze.keys().len(), 26);
    assert!(showpiece[0].solve(&Budget::default()).par().is_some());
}

#[test]
fn every_released_level_is_still_there_under_the_id_of_its_record() {
    let present: HashSet<String> = packs()
        .concat()
        .iter()
        .map(|level| format!("{} {}", LevelId::of(&level.maze).0, level.name()))
        .collect();
    let first = include_str!("../../../tests/fixtures/v1/campaign.txt");
    let second = include_str!("../../../tests/fixtures/v2/campaign.txt");
    assert_eq!(
        [first, second].map(|released| released.lines().filter(|&line| present.contains(line)).count()),
        [41, 89]
    );
}

#[test]
fn a_new_kind_comes_by_the_thirteenth_level_and_then_within_every_eight_in_a_level_that_cannot_be_lost() {
    let levels = packs().concat();
    for (kind, number) in Kind::ALL.into_iter().zip([13, 20, 28, 35, 41]) {
        let first = levels.iter().position(|level| level.maze.kinds().contains(&kind)).unwrap();
        assert_eq!((first + 1, levels[first].maze.kinds()), (number, &[kind][..]));
        assert!(!can_be_lost(&levels[first].maze), "{}", levels[first].name());
    }
    assert!(levels.iter().any(|level| can_be_lost(&level.maze)));
    let last = &packs()[MAIN_PACKS - 1];
    assert!(last.iter().all(|level| level.maze.kinds().len() > 1));
    assert_eq!(last.last().unwrap().maze.kinds(), Kind::ALL);
}

#[test]
fn levels_with_tiles_are_small_and_two_in_three_are_deep() {
    let packs = packs_with_tiles();
    assert_eq!(packs.len(), 10);
    for pack in packs {
        for (number, level) in (1..).zip(&pack) {
            let (terrain, name) = (level.maze.terrain(), level.name());
            let longest = if number == pack.len() { 13 } else { 11 };
            assert!(terrain.width().max(terrain.height()) <= longest, "{name}");
            assert!(level.solve(&Budget::default()).par().unwrap() <= 60, "{name}");
            assert!(!level.maze.is_classic() && every_kind_matters(&level.maze), "{name}");
        }
        let deep = pack.iter().filter(|level| is_deep(level) && critique(level).orders.unwrap().optimal <= 2);
        assert!(pack.len() >= 6 && 3 * deep.count() >= 2 * pack.len(), "the pack of {}", pack[0].name());
    }
}

#[test]
fn four_packs_each_explore_a_pair_of_kinds_and_many_levels_have_a_twist() {
    let (packs, files) = (packs(), bundled_packs());
    let is_pair = |pack: &[Level]| {
        pack.iter().all(|level| level.maze.kinds().len() == 2 && level.maze.kinds() == pack[0].maze.kinds())
    };
    let pairs: Vec<usize> = (0..packs.len()).filter(|&pack| is_pair(&packs[pack])).collect();
    let paired: Vec<&Level> = pairs.iter().flat_map(|&pack| &packs[pack]).collect();
    let without_ice = paired.iter().filter(|level| !level.maze.kinds().contains(&Kind::Ice)).count();
    assert!(paired.len() >= 32 && 2 * without_ice >= paired.len());
    for file in pairs.into_iter().flat_map(|pack| &files[pack].1) {
        assert!(ratings(file).unwrap().0 >= 3.0, "{:?}", file.path());
    }
    let has_twist = |level: &&Level| !critique(level).twists.unwrap().is_empty();
    assert!(packs_with_tiles().concat().iter().filter(has_twist).count() >= 30);
}

#[test]
fn each_pack_is_in_order_of_effort_and_its_mark_of_hardness_follows_that() {
    let packs = bundled_packs();
    // The tutorial is in the order of its lessons, and the showpiece is too large to rate.
    for (index, (name, files)) in packs.iter().enumerate().take(packs.len() - 1).skip(1) {
        let efforts: Vec<f32> = files.iter().map(|file| ratings(file).unwrap().1).collect();
        assert!(efforts.is_sorted(), "{name}");
        let mean = efforts.iter().sum::<f32>() / efforts.len() as f32;
        assert_eq!(PackIntro::of(index).hardness, (1.5 * mean + 0.25) as usize, "{name}");
    }
    assert_eq!(PackIntro::of(packs.len() - 1).hardness, PackIntro::HARDEST);
}

#[test]
fn each_level_with_tiles_states_an_idea_of_its_own() {
    let mut ideas = HashSet::new();
    for file in bundled_packs().into_iter().flat_map(|(_, files)| files) {
        if !Level::parse(file.contents()).unwrap().maze.is_classic() {
            let idea = file.contents_utf8().unwrap().lines().next().unwrap().strip_prefix("// Idea: ");
            assert!(idea.is_some_and(|idea| ideas.insert(idea)), "{:?}", file.path());
        }
    }
}

#[test]
fn after_the_tutorial_four_in_five_classic_levels_make_the_obvious_plan_lose() {
    let packs = packs();
    let classic = packs[1..packs.len() - 1].iter().filter(|pack| pack[0].maze.is_classic());
    for pack in classic {
        let defeats_obvious_plan = |level: &Level| {
            let critique = critique(level);
            let has = |role| !critique.locks_that(role).unwrap().is_empty();
            critique.trap().unwrap() >= 4
                && has(LockRole::Binds)
                && !has(LockRole::Idle)
                && critique.orders.unwrap().optimal <= 2
        };
        let others = pack.iter().filter(|level| !defeats_obvious_plan(level)).count();
        assert!(5 * others <= pack.len(), "the pack of {}", pack[0].name());
    }
}

#[test]
fn no_level_is_a_turned_mirrored_or_relettered_copy() {
    let mut seen = HashSet::new();
    for level in packs().concat() {
        let mut draft = Draft::new(level.to_raw());
        let mut views = HashSet::new();
        for view in 1..=8 {
            let transform =
                if view % 4 == 0 { GridTransform::FlipHorizontal } else { GridTransform::RotateClockwise };
            draft.transform(draft.bounds(), transform).unwrap();
            let rows = draft.tiles().text_rows().join("/");
            views.insert(
                rows.replace(char::is_numeric, "1")
                    .replace(char::is_lowercase, "k")
                    .replace(char::is_uppercase, "L"),
            );
        }
        assert!(views.into_iter().all(|view| seen.insert(view)), "{}", level.name());
    }
}
