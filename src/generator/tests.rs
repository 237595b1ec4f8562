//! Tests of generated levels. The tests of furnishing are in `design`.

use std::{collections::HashSet, time::Duration};

use rayon::prelude::*;

use super::*;
use crate::{
    draft::{Mirror, edited},
    level::Level,
    maze::{
        Cell, Kind, Kinds, Maze, State, Tile,
        samples::{naive, naive_with_stepping_over, naive_without_braking},
    },
    solver::{Budget, solve},
};

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

fn generate(seed: u64, side: usize, keys: usize, difficulty: Difficulty) -> Result<Level, GenerateError> {
    Recipe::new(seed, (side, side), keys, difficulty).generate(&Budget::default())
}

/// Par by the naive search, unless there are too many keys for that.
fn par_of(maze: &Maze) -> Option<usize> {
    if maze.keys().len() <= 8 { naive(maze, maze.start()) } else { solve(maze, &Budget::default()).par() }
}

/// The moves that nearest-first takes with the luckiest ties, or `None` if it gets stuck. The coach has no part.
fn nearest_first_moves(maze: &Maze, from: State) -> Option<usize> {
    if maze.is_won(from) {
        return Some(0);
    }
    let is_stop = |state: &State| maze.is_won(*state) || !state.held.is_same_leg(from.held);
    let (mut seen, mut layer, mut moves) = (HashSet::from([from]), vec![from], 0);
    while !layer.is_empty() && !layer.iter().any(is_stop) {
        let next = layer.iter().flat_map(|&state| maze.steps(state)).map(|step| step.to);
        layer = next.filter(|&state| seen.insert(state)).collect();
        moves += 1;
    }
    layer.into_iter().filter(is_stop).filter_map(|stop| Some(moves + nearest_first_moves(maze, stop)?)).min()
}

/// Generates the recipe's level, and holds it to all that `docs/designing.md` promises.
fn assert_promise(recipe: Recipe) -> Level {
    let level = recipe.generate(&Budget::new(Duration::MAX, 1 << 30)).unwrap();
    let maze = &level.maze;
    assert!(level.to_raw().warnings().is_empty(), "{recipe:?}");
    assert_eq!((maze.terrain().width(), maze.terrain().height()), (recipe.width, recipe.height));
    assert_eq!((Kinds::from(maze.kinds().to_vec()), maze.keys().len()), (recipe.tiles, recipe.keys));
    let par = par_of(maze).unwrap();
    for kind in recipe.tiles.iter() {
        assert_ne!(par_of(&maze.without(&[kind])), Some(par), "{recipe:?}");
    }
    let mut has_binding_lock = false;
    for lock in maze.locks().iter().map(Tile::Lock) {
        let as_floor = par_of(&maze.replacing(lock, Tile::Floor));
        assert!(
            as_floor != Some(par) || par_of(&maze.replacing(lock, Tile::Wall)) != Some(par),
            "{recipe:?}"
        );
        has_binding_lock |= as_floor.is_some_and(|moves| moves < par);
    }
    let trap = nearest_first_moves(maze, maze.start()).map_or(usize::MAX, |moves| moves - par);
    let is_kept = match recipe.difficulty {
        Difficulty::Easy => trap == 0 || recipe.twist,
        Difficulty::Medium => trap >= 2,
        Difficulty::Hard if recipe.tiles.is_empty() => {
            trap >= 4 && trap >= par.div_ceil(10) && has_binding_lock
        }
        Difficulty::Hard => trap >= 6 && trap >= par.div_ceil(4),
    };
    assert!(is_kept, "{recipe:?}");
    level
}

#[test]
fn a_hundred_seeds_keep_each_promise() {
    for difficulty in DIFFICULTIES {
        for seed in 0..100 {
            let (side, keys) = (9 + seed as usize % 5, 3 + seed as usize % 3);
            assert_promise(Recipe::new(seed, (side, side), keys, difficulty));
        }
    }
}

#[test]
fn a_hundred_seeds_of_each_kind_keep_their_promise() {
    for (kind, seed) in Kind::ALL.into_iter().flat_map(|kind| (0..100).map(move |seed| (kind, seed))) {
        let (side, difficulty) = (7 + seed as usize % 4, DIFFICULTIES[seed as usize % 3]);
        assert_promise(Recipe { tiles: vec![kind].into(), ..Recipe::new(seed, (side, side), 3, difficulty) });
    }
}

#[test]
fn the_smallest_hard_level_keeps_its_promise() {
    for (seed, keys) in (0..20).zip([2, 3].into_iter().cycle()) {
        assert_promise(Recipe::new(seed, (5, 5), keys, Difficulty::Hard));
    }
}

#[test]
fn a_level_with_no_keys_or_many_keeps_its_promise() {
    assert_promise(Recipe::new(0, (6, 9), 0, Difficulty::Easy));
    for (seed, difficulty) in (0..).zip(DIFFICULTIES) {
        assert_promise(Recipe::new(seed, (8, 8), 8, difficulty));
        assert_promise(Recipe::new(seed, (17, 16), 14, difficulty));
        assert_promise(Recipe::new(seed, (5, 42), 26, difficulty));
    }
}

#[test]
fn a_level_with_a_twist_is_symmetric_has_its_twists_and_needs_every_piece() {
    use Kind::{Arrows, Coins, Ice, Shutters, Switches};
    let cases = [
        (Difficulty::Easy, (5, 5), vec![Ice]),
        (Difficulty::Medium, (7, 7), vec![Ice]),
        (Difficulty::Hard, (6, 6), vec![Ice, Coins]),
        (Difficulty::Medium, (7, 5), vec![Shutters, Arrows]),
        (Difficulty::Medium, (7, 5), vec![Shutters, Switches]),
        (Difficulty::Hard, (7, 6), vec![Shutters]),
    ];
    cases.into_par_iter().enumerate().for_each(|(seed, (difficulty, size, kinds))| {
        let plain = Recipe::new(seed as u64, size, 3, difficulty);
        let recipe = Recipe { twist: true, tiles: kinds.into(), ..plain };
        let maze = assert_promise(recipe).maze;
        let (tiles, start, par) = (maze.tiles(), maze.start(), par_of(&maze).unwrap());
        let is_twist = |&(cell, tile): &(Cell, Tile)| match recipe.tiles.has(Ice) {
            true => tile.is_obstacle() && naive_without_braking(&maze, start, cell).is_none(),
            false => naive_with_stepping_over(&maze, start, cell).unwrap() + 4 <= par,
        };
        assert!(
            tiles.iter().filter(is_twist).count() > usize::from(difficulty == Difficulty::Hard),
            "{recipe:?}"
        );

        for piece in maze.terrain().pieces().filter(|piece| !matches!(tiles.tile(piece[0]), Tile::Key(_))) {
            let floored: Vec<(Cell, Tile)> = piece.iter().map(|&cell| (cell, Tile::Floor)).collect();
            let without = Maze::from_tiles(&edited(&tiles, &floored), None).unwrap();
            assert_ne!(par_of(&without), Some(par), "{recipe:?}");
        }

        // The start, the exit and the keys may face one another.
        let sorts = tiles.map(|tile| match tile {
            Tile::Start | Tile::Exit | Tile::Key(_) => std::mem::discriminant(&Tile::Start),
            _ => std::mem::discriminant(&tile),
        });
        let keeps = |mirror: Mirror| {
            let is_faced = |(cell, sort)| {
                mirror.images(&tiles, cell, Tile::Wall).all(|(image, _)| sorts.get(image) == Some(sort))
            };
            sorts.iter().all(is_faced)
        };
        assert!(keeps(Mirror::LeftRight) || keeps(Mirror::HalfTurn), "{recipe:?}");
    });
}

#[test]
fn choices_that_cannot_have_a_twist_are_refused_with_what_would_do() {
    let usual = Recipe::with_twist(0, Difficulty::Medium);
    let no_time = Budget::new(Duration::ZERO, 0);
    let refusal = |recipe: Recipe| recipe.generate(&no_time).unwrap_err().to_string();
    assert_eq!(
        refusal(Recipe { tiles: vec![Kind::Arrows, Kind::Coins].into(), ..usual }),
        "with only arrows and coins, no piece can be a twist; add ice, shutters or switches"
    );
    for recipe in [Recipe { keys: 2, ..usual }, Recipe { keys: 6, ..usual }, Recipe { width: 11, ..usual }] {
        assert_eq!(
            refusal(recipe),
            "a level with a twist is small; choose sides of at most 9, and 3 to 5 keys"
        );
    }
    assert!(
        refusal(Recipe { tiles: Kind::ALL.to_vec().into(), ..usual }).ends_with("at most 3 kinds of tile")
    );
}

#[test]
fn with_a_twist_the_steps_bring_ideas_before_size() {
    let first = Recipe { keys: 3, ..Recipe::with_twist(0, Difficulty::Easy) };
    let steps = std::iter::successors(Some(first), |recipe| Some(recipe.harder())).take(7);
    assert_eq!(
        steps
            .map(|recipe| format!("{} {} {}", recipe.difficulty, recipe.keys, recipe.width))
            .collect::<Vec<_>>(),
        ["easy 3 7", "medium 3 7", "hard 3 7", "hard 4 7", "hard 5 7", "hard 5 9", "hard 5 9"]
    );
}

#[test]
fn all_the_floor_of_a_lattice_is_joined() {
    let mut rng = SeededRng::new(0);
    for _ in 0..300 {
        let walls = layout::lattice(
            5 + rng.below(20),
            5 + rng.below(20),
            layout::ANY_ROOMS,
            rng.pick(&[0, 15]),
            &mut rng,
        );
        let floor: Vec<_> = walls.find(Tile::Floor).collect();
        assert_eq!(walls.region(floor[0]).len(), floor.len(), "{:#?}", walls.text_rows());
    }
}

/// Every platform has to agree on these levels. A change to the generator may change them.
#[test]
fn a_seed_gives_the_same_level_on_every_platform() {
    let rows =
        |seed, side, keys, difficulty| generate(seed, side, keys, difficulty).unwrap().rows().join("/");
    assert_eq!(rows(1, 7, 2, Difficulty::Easy), "......./..#.#../###.###/......./..#.#../..A.B../.b#@#a.");
    assert_eq!(
        rows(2, 9, 3, Difficulty::Medium),
        "..#..$#.@/....#..../..#a..#../..#####../........./#.#####.#/..#...#.b/..A.#..../c.#...#.."
    );
    assert_eq!(
        rows(3, 9, 4, Difficulty::Hard),
        "...#@#.../.#.....#./...#.#.../#C##.##.#/..a#.#..d/#.##.##A#/...#.#..c/.#.....#./...#b#..."
    );
    assert_eq!(
        rows(4, 11, 13, Difficulty::Medium),
        "......A.BJf/.#.h#.#..#./.####.####D/.#m.....c#./.####.####./i#d.#.#.j#l/###F#.#I###/e#b.E...g#./.####.####./.C..G....../a#..#.#.@#k"
    );
    let with_twist =
        Recipe { twist: true, tiles: vec![Kind::Ice].into(), ..Recipe::new(1, (5, 5), 3, Difficulty::Easy) };
    assert_eq!(
        with_twist.generate(&Budget::default()).unwrap().rows().join("/"),
        "~~~~~/~~c~~/#b#a#/C~@~A/~~~~~"
    );
}

#[test]
fn an_impossible_request_is_refused_with_its_reason() {
    assert!(generate(1, 5, 9, Difficulty::Easy).unwrap_err().to_string().contains("at most 3 keys"));
    assert!(generate(1, 9, 1, Difficulty::Hard).unwrap_err().to_string().contains("at least 2 keys"));
    assert!(generate(1, 2, 0, Difficulty::Easy).unwrap_err().to_string().contains("from 5 to 51"));
}

#[test]
fn a_hard_level_with_coins_and_switches_has_both() {
    for seed in 1..=8 {
        let tiles = vec![Kind::Coins, Kind::Switches].into();
        assert_promise(Recipe { tiles, ..Recipe::new(seed, (9, 9), 4, Difficulty::Hard) });
    }
}

#[test]
fn each_harder_recipe_is_accepted_and_the_steps_end() {
    let classic = Recipe::new(0, (5, 5), 0, Difficulty::Easy);
    for (first, last) in [
        (classic, "hard 15x15 level with 8 keys"),
        (Recipe { tiles: vec![Kind::Ice].into(), ..classic }, "hard 15x15 level with 6 keys and ice"),
        (Recipe::new(0, (31, 9), 12, Difficulty::Medium), "hard 31x9 level with 12 keys"),
    ] {
        let steps: Vec<Recipe> =
            std::iter::successors(Some(first), |recipe| Some(recipe.harder())).take(30).collect();
        assert!(steps.iter().all(|recipe| recipe.objection().is_none()));
        assert_eq!(steps[29].to_string(), last);
    }
}
