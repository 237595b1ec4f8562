//! The general searches against the naive search and the classic engines, and their budgets and reasons.

use std::collections::HashSet;

use super::*;
use crate::{
    maze::{Cell, Key, KeySet},
    solver::{
        distances::TableDistances,
        general::{over_cells, reachable},
    },
};

fn assert_searches_find(maze: &Maze, from: State, par: Option<usize>) {
    let budget = Budget::default();
    assert_reference_finds(maze, from, par);
    for engine in [Engine::Bfs, Engine::Auto] {
        let SearchReport { outcome, engine, .. } = search(maze, from, engine, &budget);
        assert_wins_in(maze, from, outcome.route(), par, engine);
        assert_eq!(matches!(outcome, Outcome::Unsolvable(_)), par.is_none());
    }
    if !maze.is_won(from) && !maze.is_wall(from.cell) {
        assert_result_is(maze, from, over_cells(maze, from, &budget).0, par, "astar");
        assert_contracted_finds(maze, from, par);
    }
    let way = TableDistances::new(maze, &DistanceCache::default(), &budget)
        .unwrap()
        .way_to_win(from, &|_| true)
        .unwrap();
    assert_wins_in(maze, from, way.map(|way| way.route()).as_ref(), par, "table");
}

fn every_state(maze: &Maze, from: State) -> HashSet<State> {
    let (mut seen, mut stack) = (HashSet::from([from]), vec![from]);
    while let Some(state) = stack.pop() {
        stack.extend(maze.steps(state).map(|step| step.to).filter(|&to| seen.insert(to)));
    }
    seen
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn engines_agree_with_the_naive_search_on_mixed_grids(maze in any_mixed_maze(8, 4), moves in any_moves(40)) {
        let (state, game) = (wander(&maze, &moves).1, NaiveRules::new(&maze));
        let next: Vec<_> = maze.steps(state).map(|step| game.state_of(step.to)).collect();
        prop_assert_eq!(next, game.next_states(&game.state_of(state)));
        for from in [maze.start(), state] {
            assert_searches_find(&maze, from, naive(&maze, from));
        }
    }

    #[test]
    fn general_engines_agree_with_the_classic_ones(maze in any_maze(9, 8), moves in any_moves(40)) {
        for from in [maze.start(), wander(&maze, &moves).1] {
            let par = search(&maze, from, Engine::Auto, &Budget::default()).outcome.par();
            assert_searches_find(&maze, from, par);
        }
    }

    #[test]
    fn the_reason_for_having_no_win_is_true(maze in any_mixed_maze(6, 3), moves in any_moves(20)) {
        let from = wander(&maze, &moves).1;
        if naive(&maze, from).is_some() {
            return Ok(());
        }
        let states = every_state(&maze, from);
        let holds = |keys: &[Key]| states.iter().any(|state| keys.iter().all(|&key| state.held.keys.has(key)));
        let all: Vec<Key> = maze.required().iter().collect();
        let exits = states.iter().any(|state| maze.is_exit(state.cell));
        match UnsolvableReason::at(&maze, from, &Budget::default()) {
            UnsolvableReason::Keys(lost) => prop_assert_eq!(lost, all.iter().copied().filter(|&key| !holds(&[key])).collect::<KeySet>()),
            UnsolvableReason::Exit => prop_assert!(!exits),
            UnsolvableReason::Pair(a, b) => prop_assert!(holds(&[a]) && holds(&[b]) && !holds(&[a, b])),
            UnsolvableReason::AllKeys => prop_assert!(!holds(&all) && all.iter().all(|&a| all.iter().all(|&b| holds(&[a, b])))),
            UnsolvableReason::ExitWithKeys => prop_assert!(exits && holds(&all)),
            other => prop_assert!(false, "{other:?}"),
        }
        match contracted::plain_reason(&maze, from, &Budget::default()) {
            Some(UnsolvableReason::Keys(lost)) => prop_assert!(lost.iter().all(|key| !holds(&[key]))),
            Some(UnsolvableReason::Exit) => prop_assert!(!exits),
            Some(UnsolvableReason::NeverBoth(a, b)) => prop_assert!(!holds(&[a, b])),
            Some(UnsolvableReason::NoExitAfter(key)) => {
                prop_assert!(!states.iter().any(|state| state.held.keys.has(key) && maze.is_exit(state.cell)));
            }
            other => prop_assert_eq!(other, None),
        }
        if from == maze.start() {
            let entered: HashSet<Cell> = states.iter().flat_map(|&state| maze.steps(state)).flat_map(|step| step.cells()).chain([from.cell]).collect();
            let reached = reachable(&maze, &Budget::default()).unwrap();
            prop_assert_eq!(reached.iter().filter(|cell| cell.1).map(|cell| cell.0).collect::<HashSet<_>>(), entered);
        }
    }
}

#[test]
fn a_search_from_an_exit_knows_that_the_shutters_are_still_open() {
    let cases: [(&[&str], Cell, usize); 2] = [
        (&["$G...$..", "a7..g.GG", "#a7#...a", ".dA>$@.."], Cell::new(0, 5), 14),
        (&["..D.G", "...@$", "...7#", "a.#.4", ".d.a.", ".d~..", ".#J.g"], Cell::new(1, 4), 17),
    ];
    for (rows, cell, par) in cases {
        assert_searches_find(&maze(rows), State { cell, ..maze(rows).start() }, Some(par));
    }
}

#[test]
fn each_kind_has_its_par() {
    let cases: [(&[&str], Option<usize>); 5] = [
        (&["a>@"], None),
        (&["a@1b"], Some(5)),
        (&["%*@%a"], Some(4)),
        (&["@!:a"], Some(5)),
        (&["@~~~#", "###a#"], Some(2)),
    ];
    for (rows, par) in cases {
        assert_searches_find(&maze(rows), maze(rows).start(), par);
    }
}

#[test]
fn the_reason_says_what_is_out_of_reach_and_marks_it() {
    let cases: [(&[&str], &str, &[i32]); 6] = [
        (&["a>@b"], "key a can never be reached", &[0]),
        (&["@=$"], "the exit can never be reached", &[2]),
        (&["a<@>b"], "keys a and b can each be had, but never both", &[0, 4]),
        (&["a%*@*%b", "###%###", "###c###"], "any two keys can be had, but never all", &[0, 6, 3]),
        (&["a@1$"], "the exit can be reached, but never with every key", &[3]),
        (&["@~Cc"], "key c lies behind lock C", &[3, 2]),
    ];
    assert_reasons(&cases);
}

/// With a toll, each of the 2²⁴ sets of coins is a state of its own.
fn many_coins(last_rows: [&str; 2]) -> Maze {
    let coins = "*.*.*.*.*.*.*.*.*.*.*.*";
    maze(&[coins, "...........@...........", coins, last_rows[0], last_rows[1]])
}

#[test]
fn a_spent_budget_leaves_it_unknown_whether_there_is_a_win() {
    // Each of eight keys lies behind either of two tolls, and there are seven coins.
    let maze = maze(&["*.*.*.*.*.*.*.@........", "%%#%%#%%#%%#%%#%%#%%#%%", "a.#b.#c.#d.#e.#f.#g.#h."]);
    let cancelled = Budget::default();
    cancelled.cancel();
    for budget in [Budget::new(Duration::MAX, 1 << 20), cancelled] {
        for engine in [Engine::Bfs, Engine::Auto] {
            let outcome = search(&maze, maze.start(), engine, &budget).outcome;
            assert!(
                matches!(outcome, Outcome::Undecided { best_route: None, lower_bound: 1.. }),
                "{outcome:?}"
            );
        }
        assert!(distances(&maze, &DistanceCache::default(), &budget).is_err());
    }
}

#[test]
fn coins_without_a_toll_cost_no_states() {
    let maze = many_coins(["##.####################", "##a####################"]);
    let small = Budget::new(Duration::MAX, 1 << 20);
    let mut distances = distances(&maze, &DistanceCache::default(), &small).unwrap();
    let with_coins = maze.walk(&"LULL".parse().unwrap()).unwrap().end();
    assert_eq!(distances.moves_left(with_coins).unwrap().moves(), Some(10));
}

#[test]
fn questions_on_one_maze_share_its_distance_table() {
    let (cache, spent) = (DistanceCache::default(), Budget::new(Duration::ZERO, 0));
    let (first, second) = (maze(&["a@1b"]), maze(&["b@2a"]));
    assert!(distances(&first, &cache, &Budget::default()).is_ok());
    assert_eq!(
        distances(&first, &cache, &spent).unwrap().moves_left(first.start()).unwrap().moves(),
        Some(5)
    );
    assert!(distances(&second, &cache, &spent).is_err());
}
