//! Twists against the naive search, the sentences that name them, and what an edit is said to cost.

use proptest::{strategy::ValueTree, test_runner::TestRunner};

use super::*;
use crate::{
    level::{Level, bundled_packs},
    maze::Grid,
};

/// The definition, tried on every piece.
fn naive_twists(maze: &Maze, par: usize) -> Vec<Twist> {
    let kind = |cell: Cell, tile: Tile| match tile.to_char() {
        '#' | '.' | '~' => None,
        'a'..='z' | '*' | '!' => {
            let saves = par - naive_with_stepping_over(maze, maze.start(), cell).unwrap();
            (saves >= 4).then_some(TwistKind::InTheWay { saves })
        }
        _ => naive_without_braking(maze, maze.start(), cell).is_none().then_some(TwistKind::Brake),
    };
    maze.terrain()
        .iter()
        .filter_map(|(cell, tile)| Some(Twist { cell, tile, kind: kind(cell, tile)? }))
        .collect()
}

/// Random grids seldom have a twist, so half of the cases are campaign levels with a tile or two changed.
fn any_level() -> impl Strategy<Value = Maze> {
    let files = bundled_packs().into_iter().flat_map(|(_, files)| files);
    let grids = files.map(|file| Level::parse(file.contents()).unwrap().maze.tiles());
    let small = grids.filter(|tiles| tiles.area() <= 50);
    let changes = prop::collection::vec((0..7, 0..7, "[#.~aAB12*%!=:<^]"), 0..3);
    let changed = (prop::sample::select(small.collect::<Vec<Grid>>()), changes).prop_filter_map(
        "the start is painted over",
        |(mut tiles, changes)| {
            for (row, col, tile) in changes {
                tiles.set(Cell::new(row, col), Tile::from_char(tile.chars().next()?)?);
            }
            Maze::from_tiles(&tiles, None).ok()
        },
    );
    prop_oneof![any_mixed_maze(5, 3), changed]
}

#[test]
fn the_twists_are_those_of_the_naive_search_and_every_sort_of_piece_comes_up() {
    let mut runner = TestRunner::new(seeded(600));
    let (levels, mut seen) = (any_level(), HashSet::new());
    for _ in 0..runner.config().cases {
        let maze = levels.new_tree(&mut runner).unwrap().current();
        let Some(par) = naive(&maze, maze.start()) else { continue };
        let twists = twists_in(&maze.tiles(), Some(maze.goal()), &Budget::default()).unwrap();
        assert_eq!(twists, naive_twists(&maze, par), "{:?}", maze.tiles().text_rows());
        seen.extend(twists.iter().map(|twist| std::mem::discriminant(&twist.tile)));
    }
    assert_eq!(seen.len(), "lock shutter toll gate arrow key coin switch".split(' ').count());
}

#[test]
fn a_twist_is_told_with_its_proof() {
    let twists = critique(&maze(EMPTY_PURSE)).unwrap().twists.unwrap();
    let words = |audience| twists.iter().map(|twist| twist.words(audience)).collect::<Vec<_>>();
    assert_eq!(
        words(Audience::Board)[1],
        "this toll is a brake: without stopping against it, there is no win"
    );
    assert_eq!(
        words(Audience::TextOnly)[0],
        "the coin at row 1, column 2 is in the way: stepping on it without taking it would save 4 moves"
    );
}

#[test]
fn a_classic_level_has_no_twist_even_with_no_budget() {
    let no_budget = Budget::new(std::time::Duration::ZERO, 0);
    assert_eq!(twists_in(&tiles(BEND), None, &no_budget), Ok(Vec::new()));
    assert!(twists_in(&tiles(DOORSTOP), None, &no_budget).is_err());
}

/// Lock A stops a slide beside key b while it is shut, so the near key a has to wait.
const STOP_SHORT: &str = "###c###/###~###/.~~A~~./~#b#a#~/.~~~~~@";
/// Key c lies on the short way between a and b, and shuts both of them in.
const SHUT_IN: &str = "##.@.##/##.#.##/#.3c2.#/..###../b#####a";

#[test]
fn a_stuck_attempt_is_told_of_the_twist_that_it_fell_for() {
    let why = |rows: &str, moves: &str, audience| {
        let maze = grid(rows);
        let fatal = reviewed(&maze, &trail(&maze, moves)).fatal.unwrap();
        (fatal.why(audience), fatal.culprits)
    };
    assert_eq!(
        why(STOP_SHORT, "ULD", Audience::Board),
        ("You needed this lock shut, to stop against it.".into(), vec![Cell::new(2, 3)])
    );
    assert_eq!(
        why(STOP_SHORT, "ULD", Audience::TextOnly).0,
        "You needed lock A at row 3, column 4 shut, to stop against it."
    );
    // With a coin in hand, a slide goes into the toll and no longer stops against it.
    assert_eq!(
        why(&EMPTY_PURSE.join("/"), "UL", Audience::Board).0,
        "You needed this toll shut, to stop against it."
    );
    assert!(why(SHUT_IN, "RDDL", Audience::Board).0.starts_with("Key c is in the way: it shut every way to"));
}

#[test]
fn the_third_hint_names_the_brake_that_the_nearer_key_would_open() {
    let maze = grid(STOP_SHORT);
    let stops = onward(&maze, &trail(&maze, "")).stop_pair().unwrap();
    let explanation = explain_choice(&maze, stops, &DistanceCache::default(), &Budget::default()).unwrap();
    assert_eq!(explanation.words(Audience::Board), "You need this lock shut, to stop against it.");
}

#[test]
fn connected_ice_is_one_idle_piece_or_none() {
    let idle = |rows: &str| critique(&grid(rows)).unwrap().idle_pieces.unwrap();
    assert_eq!(idle("@a.~~/...~~"), [[(0, 3), (0, 4), (1, 3), (1, 4)].map(|(row, col)| Cell::new(row, col))]);
    assert_eq!(idle("@~~~a/.~~~.").len(), 0);
}

#[test]
fn an_edit_is_said_to_cost_only_what_it_did() {
    let told = |old: &str, new: &str| {
        let setbacks = critique(&grid(new)).unwrap().setbacks_since(&critique(&grid(old)).unwrap());
        setbacks.iter().map(Setback::words).collect::<Vec<_>>()
    };
    let doorstop = DOORSTOP.join("/");
    assert_eq!(told(&doorstop, "b~A.~~./###a##~/@~~~~~."), ["A twist is gone: lock A was a brake."]);
    assert_eq!(told(&doorstop, "@~~~~~./###a##~/b~A~~~."), [""; 0]);
    assert_eq!(told("a..@.b.$", "a@...b.$"), ["The obvious route now makes par."]);
    assert_eq!(told("a@..b", "a..@b"), ["The best order was a, b, and is now b, a."]);
    // Both orders make par, whichever the solver gives.
    assert_eq!(told("a@..b", "a.@.b"), [""; 0]);
    assert_eq!(told("a..@b", "a.@.b"), [""; 0]);
}
