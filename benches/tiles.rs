//! Levels with the five kinds of tile, against the textbook search:
//! `cargo bench --no-default-features --features probe --bench tiles`.

#[expect(dead_code, reason = "the open grid is for the other benchmarks")]
mod common;

use std::collections::{HashSet, VecDeque};

use common::{median, time};
use keymaze::{Budget, Difficulty, Engine, Goal, Level, Recipe, probe};
use rand_pcg::{Pcg32, rand_core::Rng};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    row: usize,
    col: usize,
    keys: u32,
    taken: u32,
    flipped: bool,
}

/// Breadth-first search with the standard hash set. It finds no route.
struct Textbook {
    grid: Vec<Vec<u8>>,
    /// The bit of each coin and toll.
    tokens: Vec<Vec<u32>>,
    coins: u32,
}

fn bit(letter: u8) -> u32 {
    1 << (letter.to_ascii_lowercase() - b'a')
}

impl Textbook {
    fn new(level: &Level) -> Self {
        let grid: Vec<Vec<u8>> = level.rows().into_iter().map(String::into_bytes).collect();
        let (mut count, mut coins) = (0, 0);
        let mut token = |&tile: &u8| {
            let token = u32::from(b"*%".contains(&tile)) << count;
            count += token.count_ones();
            coins |= if tile == b'*' { token } else { 0 };
            token
        };
        let tokens = grid.iter().map(|row| row.iter().map(&mut token).collect()).collect();
        Self { grid, tokens, coins }
    }

    fn enter(&self, from: State, (rows, cols, against): (isize, isize, u8)) -> Option<State> {
        let (row, col) = (from.row.wrapping_add_signed(rows), from.col.wrapping_add_signed(cols));
        let tile = *self.grid.get(row)?.get(col)?;
        if tile == b'#' || tile == against || self.grid[from.row][from.col] == against {
            return None;
        }
        let to = State { row, col, ..from };
        let has_coin = || (from.taken & self.coins).count_ones() > (from.taken & !self.coins).count_ones();
        match tile {
            b'a'..=b'z' => Some(State { keys: from.keys | bit(tile), ..to }),
            b'A'..=b'Z' if from.keys & bit(tile) == 0 => None,
            b'1'..=b'9' if from.keys >> (tile - b'1') & 1 == 1 => None,
            b'%' if from.taken & self.tokens[row][col] == 0 && !has_coin() => None,
            b'*' | b'%' => Some(State { taken: from.taken | self.tokens[row][col], ..to }),
            b'!' => Some(State { flipped: !from.flipped, ..to }),
            b'=' | b':' if (tile == b':') == from.flipped => None,
            b'~' => self.enter(to, (rows, cols, against)).or(Some(to)),
            _ => Some(to),
        }
    }

    fn par(&self) -> Option<usize> {
        let keys = self.grid.iter().flatten().filter(|tile| tile.is_ascii_lowercase());
        let all = keys.fold(0, |all, &tile| all | bit(tile));
        let row = self.grid.iter().position(|row| row.contains(&b'@'))?;
        let col = self.grid[row].iter().position(|&tile| tile == b'@')?;
        let start = State { row, col, keys: 0, taken: 0, flipped: false };
        let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([(start, 0)]));
        let has_exit = self.grid.iter().flatten().any(|&tile| tile == b'$');
        while let Some((state, moves)) = queue.pop_front() {
            if state.keys == all && (!has_exit || self.grid[state.row][state.col] == b'$') {
                return Some(moves);
            }
            for way in [(-1, 0, b'_'), (1, 0, b'^'), (0, -1, b'>'), (0, 1, b'<')] {
                if let Some(next) = self.enter(state, way).filter(|&next| seen.insert(next)) {
                    queue.push_back((next, moves + 1));
                }
            }
        }
        None
    }
}

fn baseline(level: &Level) -> f64 {
    let textbook = Textbook::new(level);
    assert_eq!(textbook.par(), level.solve(&Budget::default()).par());
    time(21, || textbook.par())
}

/// A wall, a new lock, and key a moved: the slowest of those three maps, in baseline solves.
fn what_if(level: &Level) -> f64 {
    let map = |(tile, lifts): (char, bool)| time(11, || probe::what_if_map(level, tile, lifts).unwrap());
    [('#', false), ('C', false), ('a', true)].map(map).into_iter().fold(0.0, f64::max) / baseline(level)
}

/// Every kind on 11 × 11, scattered as thickly as in the `works` cases.
fn small_level(keys: &str, seed: u64) -> Level {
    let things = format!("@{keys}AB12**%%!=:^_<>{}{}", "~".repeat(12), "#".repeat(24));
    let mut tiles: Vec<char> = format!("{things:.<121}").chars().collect();
    let mut random = Pcg32::new(seed, 0);
    for index in 1..tiles.len() {
        tiles.swap(index, random.next_u32() as usize % (index + 1));
    }
    let rows: Vec<String> = tiles.chunks(11).map(String::from_iter).collect();
    Level::parse(format!("Level(grid: {rows:?})")).unwrap()
}

fn report(what: &str, values: Vec<f64>) {
    let least = values.iter().copied().fold(f64::MAX, f64::min);
    let most = values.iter().copied().fold(0.0, f64::max);
    println!("{what:<62} median {:>7.2}   range {least:.2} to {most:.2}", median(values));
}

/// Levels of 7 × 7 with ice, three keys and a twist.
fn twist_levels() {
    let cost = |seed: u64| {
        let make = || probe::ice_twist_recipe(seed).generate(&Budget::default()).unwrap();
        (time(1, make), baseline(&make()))
    };
    let times: Vec<(f64, f64)> = (1..=100).map(cost).collect();
    report("a level with ice and a twist, in milliseconds", times.iter().map(|time| 1e3 * time.0).collect());
    report("the same in baseline solves of itself", times.iter().map(|time| time.0 / time.1).collect());
}

/// The critique's time with the twists, over its time without them.
fn twists_in_critique(level: &Level) -> f64 {
    let route = level.solve(&Budget::default()).route().unwrap().clone();
    let whole = time(5, || probe::critique(level, &route));
    whole / (whole - time(5, || probe::count_twists(level, &route)))
}

fn main() {
    let case = |number: usize| format!("{}/benches/cases/works-{number}.ron", env!("CARGO_MANIFEST_DIR"));
    let works: Vec<Level> = (1..=4).map(|number| Level::load(case(number)).unwrap()).collect();
    for engine in [Engine::Bfs, Engine::Auto] {
        let speed =
            |level: &Level| baseline(level) / time(101, || level.solve_with(engine, &Budget::default()));
        report(&format!("works, {engine:?}: times the baseline's speed"), works.iter().map(speed).collect());
    }
    let coach = |level: &Level, runs: usize| time(runs, || assert!(probe::hints_and_critique(level, 5)));
    report(
        "works: par, 5 hints and the critique, in milliseconds",
        works.iter().map(|level| 1e3 * coach(level, 3)).collect(),
    );

    let is_solvable = |level: &Level| level.solve(&Budget::default()).par().is_some();
    let small: Vec<Level> =
        (0..).map(|seed| small_level("abcd", seed)).filter(is_solvable).take(40).collect();
    let times: Vec<(f64, f64)> = small.iter().map(|level| (coach(level, 21), baseline(level))).collect();
    report(
        "11 × 11: par, 5 hints and the critique, in milliseconds",
        times.iter().map(|time| 1e3 * time.0).collect(),
    );
    report("11 × 11: the same in baseline solves", times.iter().map(|time| time.0 / time.1).collect());

    report("works: the critique with twists, over without", works.iter().map(twists_in_critique).collect());
    report("11 × 11: the same", small.iter().map(twists_in_critique).collect());
    let twisted =
        (1..=40).map(|seed| Recipe::with_twist(seed, Difficulty::Hard).generate(&Budget::default()).unwrap());
    report("hard levels with a twist: the same", twisted.map(|level| twists_in_critique(&level)).collect());
    twist_levels();

    let generated = (0..)
        .map(|seed| Recipe::new(seed, (11, 11), 5, Difficulty::Hard).generate(&Budget::default()).unwrap());
    let classic = generated.filter(|level| level.goal() == Goal::Keys).take(40);
    report(
        "11 × 11, 5 keys: a what-if map, in baseline solves",
        classic.map(|level| what_if(&level)).collect(),
    );
    let strewn = (0..).map(|seed| small_level("abcde", seed)).filter(is_solvable).take(40);
    report("the same with every kind", strewn.map(|level| what_if(&level)).collect());
}
