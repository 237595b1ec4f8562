//! The solver, the review and the generator against the textbook search: `cargo bench --no-default-features`.
//!
//! Divan first gives the time and the peak memory of each large case. The ratios follow.

mod common;

use std::collections::{HashSet, VecDeque};

use common::{median, open_grid, time};
use keymaze::{Budget, Difficulty, Engine, Level, Outcome, Recipe, Route};
use rand_pcg::{Pcg32, rand_core::Rng};

#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/cases");

fn names(kinds: &[&str]) -> Vec<String> {
    let files = std::fs::read_dir(CASES).unwrap();
    let names = files.map(|file| file.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned());
    names.filter(|name| kinds.iter().any(|kind| name.starts_with(kind))).collect()
}

fn case(name: &str) -> Level {
    Level::load(format!("{CASES}/{name}.txt")).unwrap()
}

#[divan::bench(args = names(&["vault", "hall", "braid"]), sample_count = 20)]
fn solve(bencher: divan::Bencher, name: &str) {
    let level = case(name);
    bencher.bench(|| level.solve(&Budget::default()));
}

/// Breadth-first search over (row, column, keys), with the standard hash set. It finds no route.
fn textbook(grid: &[Vec<u8>]) -> Option<usize> {
    let bit = |tile: u8| 1u32 << (tile.to_ascii_lowercase() - b'a');
    let all =
        grid.iter().flatten().filter(|tile| tile.is_ascii_lowercase()).fold(0, |all, &tile| all | bit(tile));
    let has_exit = grid.iter().any(|row| row.contains(&b'$'));
    let row = grid.iter().position(|row| row.contains(&b'@'))?;
    let start = (row, grid[row].iter().position(|&tile| tile == b'@')?, 0u32);
    let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([(start, 0)]));
    while let Some(((row, col, keys), moves)) = queue.pop_front() {
        if keys == all && (!has_exit || grid[row][col] == b'$') {
            return Some(moves);
        }
        for (row, col) in
            [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)]
        {
            let tile = grid.get(row).and_then(|row| row.get(col)).copied().unwrap_or(b'#');
            let next = (row, col, if tile.is_ascii_lowercase() { keys | bit(tile) } else { keys });
            if tile != b'#' && !(tile.is_ascii_uppercase() && keys & bit(tile) == 0) && seen.insert(next) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}

/// The seconds that the textbook search takes.
fn baseline(level: &Level, runs: usize) -> f64 {
    let grid: Vec<Vec<u8>> = level.rows().into_iter().map(String::into_bytes).collect();
    assert_eq!(textbook(&grid), level.solve(&Budget::default()).par());
    time(runs, || textbook(&grid))
}

/// The seconds that this crate takes.
fn ours(level: &Level, engine: Engine, runs: usize) -> f64 {
    time(runs, || level.solve_with(engine, &Budget::default()))
}

/// The seconds to review the optimal route, padded to about `moves` moves with steps back and forth.
fn review(level: &Level, moves: usize) -> f64 {
    let optimal = level.solve(&Budget::default()).route().unwrap().to_string();
    let detours = |made: usize| made * (moves - optimal.len()) / 2 / (optimal.len() - 1);
    let mut text = String::new();
    for (index, step) in optimal.chars().enumerate().take(optimal.len() - 1) {
        let back = "DURL".chars().nth("UDLR".find(step).unwrap()).unwrap();
        text += &format!("{step}{}", format!("{back}{step}").repeat(detours(index + 1) - detours(index)));
    }
    let route: Route = (text + &optimal[optimal.len() - 1..]).parse().unwrap();
    time(9, || level.review(&route, &Budget::default()).unwrap().unwrap())
}

fn report(what: &str, values: Vec<f64>) {
    let (least, most) =
        (values.iter().copied().fold(f64::MAX, f64::min), values.iter().copied().fold(0.0, f64::max));
    println!("{what:<58} median {:>8.3}   range {least:.3} to {most:.3}", median(values));
}

/// Compares a level that has one arrow or one tile of ice with the same level without it. Then does the same for each
/// other kind of tile, on 20 seeded places along the shortest route.
fn one_tile(name: &str) {
    let given = Level::load(format!("{CASES}/one-tile/{name}.ron")).unwrap();
    let width = given.rows()[0].len();
    let tiles: Vec<u8> = given.rows().concat().replace(['>', '~'], ".").into_bytes();
    let level_of = |tiles: &[u8]| {
        let rows: Vec<_> = tiles.chunks(width).map(String::from_utf8_lossy).collect();
        Level::parse(format!("Level(grid: {rows:?})")).unwrap()
    };
    let plain = ours(&level_of(&tiles), Engine::Auto, 41);
    report(&format!("{name}: times the time without its tile"), vec![ours(&given, Engine::Auto, 41) / plain]);

    let route = level_of(&tiles).solve(&Budget::default()).route().unwrap().to_string();
    let mut here = tiles.iter().position(|&tile| tile == b'@').unwrap();
    let step = |letter: char| {
        here = match letter {
            'U' => here - width,
            'D' => here + width,
            'L' => here - 1,
            _ => here + 1,
        };
        here
    };
    let floor: Vec<usize> = route.chars().map(step).filter(|&index| tiles[index] == b'.').collect();
    for added in ["<", "~", "3", "!=", "*%"] {
        let ratio = |seed: u64| {
            let (mut changed, mut random) = (tiles.clone(), Pcg32::new(seed, 0));
            for tile in added.bytes() {
                changed[floor[random.next_u32() as usize % floor.len()]] = tile;
            }
            let level = level_of(&changed);
            assert!(!matches!(level.solve(&Budget::default()), Outcome::Undecided { .. }));
            ours(&level, Engine::Auto, 3) / plain
        };
        report(&format!("    with {added} instead"), (0..20).map(ratio).collect());
    }
}

fn main() {
    divan::main();
    let over = |kind: &str, figure: &dyn Fn(&Level) -> f64| {
        names(&[kind]).iter().map(|name| figure(&case(name))).collect()
    };
    for engine in [Engine::Bfs, Engine::Auto] {
        report(
            &format!("classic, {engine:?}: times the baseline's speed"),
            over("classic", &|level| baseline(level, 21) / ours(level, engine, 201)),
        );
    }
    for (kind, runs) in [("vault", 201), ("hall", 41), ("braid", 11)] {
        report(&format!("{kind}: milliseconds"), over(kind, &|level| 1e3 * ours(level, Engine::Auto, runs)));
    }
    for name in names(&["twins", "triplets", "crowd"]) {
        let level = case(&name);
        let solve = || level.solve(&Budget::default());
        let outcome = solve();
        let (par, milliseconds) =
            (outcome.par(), 1e3 * time(if outcome.par().is_some() { 5 } else { 1 }, solve));
        println!("{name:<20} {milliseconds:>8.1} ms   par {par:?}");
    }
    for name in ["room9x26-arrow", "hall12x26-arrow", "vault-1-ice"] {
        one_tile(name);
    }
    for name in ["coins15-tolls15-9", "coins16-tolls16"] {
        let level = Level::load(format!("{CASES}/coins/{name}.ron")).unwrap();
        let par = level.solve(&Budget::default()).par();
        println!("{name:<20} {:>8.1} ms   par {par:?}", 1e3 * ours(&level, Engine::Auto, 21));
    }
    let (small, large) = (open_grid(324), open_grid(1024));
    report(
        "1024 × 1024: times the baseline's speed",
        vec![baseline(&large, 7) / ours(&large, Engine::Auto, 21)],
    );
    report(
        "1024 × 1024 against 324 × 324: times the time",
        vec![ours(&large, Engine::Auto, 21) / ours(&small, Engine::Auto, 101)],
    );
    report(
        "review of 1,000 moves on classic: baseline solves",
        over("classic", &|level| review(level, 1000) / baseline(level, 21)),
    );
    report(
        "review of 5,000 moves on a vault: our solves",
        over("vault", &|level| review(level, 5000) / ours(level, Engine::Auto, 101)),
    );
    let generation = (0..40).map(|seed| {
        let generate =
            || Recipe::new(seed, (13, 13), 5, Difficulty::Hard).generate(&Budget::default()).unwrap();
        time(3, generate) / baseline(&generate(), 51)
    });
    report("a hard 13 × 13 level with 5 keys: baseline solves", generation.collect());
}
