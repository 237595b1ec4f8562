//! Levels with many keys or coins, which only the search from stop to stop decides.

use super::*;
use crate::{
    Level,
    coach::{self, Advice},
    maze::{Cell, Tile},
};

fn case(name: &str) -> Maze {
    let level = Level::load(format!("{}/benches/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    Maze::clone(&level.maze)
}

/// A small limit of memory, within which a search over cells decides none of these levels.
fn small_budget() -> Budget {
    Budget::new(Duration::MAX, 24 << 20)
}

/// The room with 26 keys, with floor for its arrow and these tiles on these cells.
fn room_with(tiles: &[(i32, i32, char)]) -> Maze {
    let mut grid = case("one-tile/room9x26-arrow.ron").tiles();
    for &(row, col, ch) in [(3, 2, '.')].iter().chain(tiles) {
        grid.set(Cell::new(row, col), Tile::from_char(ch).unwrap());
    }
    Maze::from_tiles(&grid, None).unwrap()
}

#[test]
fn one_tile_or_many_coins_cost_a_level_neither_its_par_nor_its_hint() {
    for (name, par) in [
        ("one-tile/room9x26-arrow.ron", 51),
        ("one-tile/hall12x26-arrow.ron", 56),
        ("one-tile/vault-1-ice.ron", 2816),
        ("coins/coins15-tolls15-9.ron", 55),
        ("coins/coins16-tolls16.ron", 58),
    ] {
        let maze = case(name);
        let outcome = solve(&maze, &small_budget());
        assert_wins_in(&maze, maze.start(), outcome.route(), Some(par), name);
        let trail = maze.follow(maze.start(), outcome.route().unwrap()).until(par / 2);
        let advice = coach::hint(&maze, &trail, &DistanceCache::default(), &small_budget());
        assert!(matches!(advice, Ok(Advice::Hint(hint)) if hint.way.len() == par - par / 2), "{name}");
    }
}

#[test]
fn a_shutter_a_switch_or_a_toll_in_the_way_is_decided_and_never_shortens_par() {
    let plain = solve(&room_with(&[]), &small_budget()).par().unwrap();
    for tiles in [&[(4, 4, '1')][..], &[(0, 0, '!'), (3, 2, '=')], &[(8, 8, '*'), (3, 2, '%')]] {
        let maze = room_with(tiles);
        let outcome = solve(&maze, &small_budget());
        let par = outcome.par().unwrap();
        assert_wins_in(&maze, maze.start(), outcome.route(), Some(par), "contracted");
        assert!(par >= plain, "{tiles:?}");
    }
}

#[test]
fn a_level_with_many_keys_is_told_why_it_cannot_be_won() {
    let keys = "cdefghijklmnopqrstuvwxyz";
    for (row, reason) in [
        (format!("a>@b{keys}"), "key a can never be reached"),
        (format!("a<@{keys}>b"), "no route takes both key a and key b"),
        (format!("$1@b{keys}a"), "the exit can't be reached once key a is taken"),
        (format!("bA1@{keys}a"), "key b can never be reached"),
    ] {
        let Outcome::Unsolvable(why) = solve(&maze(&[&row]), &small_budget()) else { panic!("{row}") };
        assert_eq!(why.to_string(), reason);
    }
}

#[test]
fn with_no_budget_there_is_still_a_route_even_where_the_nearest_key_is_a_trap() {
    let maze = maze(&["hgfedcba<@.......ijklmnopqrstuvwxyz"]);
    for engine in [Engine::Auto, Engine::Bfs] {
        let outcome = search(&maze, maze.start(), engine, &Budget::new(Duration::ZERO, 0)).outcome;
        let Outcome::Undecided { best_route: Some(route), .. } = outcome else { panic!("{outcome:?}") };
        assert_wins_in(&maze, maze.start(), Some(&route), Some(59), "nearest first");
    }
}

#[test]
fn when_memory_is_full_the_time_that_is_left_is_used() {
    let maze = case("twins-15-b.txt");
    let with_time = |time: Duration| solve(&maze, &Budget::new(time, 1 << 20)).par();
    assert_eq!([Duration::MAX, Duration::from_secs(3600)].map(with_time), [None, Some(49)]);
}

#[test]
fn hops_that_outlast_the_first_part_of_the_budget_are_finished_after_the_other_search() {
    let maze = case("one-tile/room9x26-arrow.ron");
    // Enough for the graph, and not for the hops.
    let first = Budget::new(Duration::MAX, 100 << 10);
    let mut had_its_turn = false;
    let (result, _) = contracted::search(&maze, maze.start(), &first, &small_budget(), &drop, || {
        had_its_turn = true;
        EngineResult::out_of_budget(1)
    });
    assert!(had_its_turn);
    assert_result_is(&maze, maze.start(), result, Some(51), "contracted");
}

#[test]
fn every_coin_toll_and_shutter_has_a_flag() {
    let maze = maze(&[&format!("@{}{}123456789abcdefghi", "*".repeat(16), "%".repeat(16))]);
    assert_contracted_finds(&maze, maze.start(), Some(50));
}
