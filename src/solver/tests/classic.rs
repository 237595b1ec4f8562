//! The classic engines against the naive search, and their budgets and reasons.

use super::*;
use crate::{
    maze::Goal,
    solver::{
        classic::{ClassicLegSearch, FlatMaze, FloodFill},
        distances::ClassicDistances,
    },
};

fn assert_engines_agree(maze: &Maze, from: State) {
    let (par, budget, flat) = (naive(maze, from), Budget::default(), FlatMaze::of(maze).unwrap());
    assert_reference_finds(maze, from, par);
    let outcome = search(maze, from, Engine::Bfs, &budget).outcome;
    assert_wins_in(maze, from, outcome.route(), par, "bfs");
    assert_eq!(matches!(outcome, Outcome::Unsolvable(_)), par.is_none());
    if !maze.is_won(from) && !maze.is_wall(from.cell) {
        let (result, _) = byte_bfs::search(&flat, flat.pos(from.cell), from.held, &budget);
        assert_result_is(maze, from, result, par, "byte_bfs");
        assert_contracted_finds(maze, from, par);
    }
    assert_eq!(FloodFill::over(&flat).wins, par.is_some());
    assert!(par.is_none_or(|par| ClassicLegSearch::new(flat).lower_bound(from) <= par));
}

fn assert_distance_fields_agree(maze: &Maze, state: State) {
    let Some(par) = naive(maze, state) else { return };
    for contract in [false, true] {
        let mut distances = ClassicDistances::with(FlatMaze::of(maze).unwrap(), contract, &Budget::default());
        assert_eq!(distances.moves_left(maze.start()).unwrap().moves(), naive(maze, maze.start()));
        let route = distances.way_to_win(state, &|_| true).unwrap().map(|trail| trail.route());
        assert_wins_in(maze, state, route.as_ref(), Some(par), "fields");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn engines_agree_with_the_naive_search(maze in any_maze(9, 8), moves in any_moves(40)) {
        assert_engines_agree(&maze, maze.start());
        assert_engines_agree(&maze, wander(&maze, &moves).1);
    }

    #[test]
    fn distance_fields_agree_with_the_naive_search(maze in any_maze(7, 6), moves in any_moves(40)) {
        assert_distance_fields_agree(&maze, wander(&maze, &moves).1);
    }

    #[test]
    fn engines_agree_with_the_naive_search_in_corridors(maze in any_corridor_maze(), moves in any_moves(100)) {
        let state = wander(&maze, &moves).1;
        assert_engines_agree(&maze, maze.start());
        assert_engines_agree(&maze, state);
        assert_distance_fields_agree(&maze, state);
    }
}

#[test]
fn branches_that_could_be_cleared_in_any_order_are_tried_in_one() {
    let maze = maze(&[
        "a#b#c#d#e#f#g#h#########",
        ".......@................",
        "i#j#k#l#m#n#o#p#######.#",
        "###################z...#",
    ]);
    let mut search = contracted::GraphSearch::new(&maze, maze.start(), &Budget::default()).unwrap().unwrap();
    let result = search.solve(false, &Budget::default(), &drop);
    assert_result_is(&maze, maze.start(), result, Some(66), "contracted");
    assert!(search.states() <= 2 * 17, "{}", search.states());
}

#[test]
fn a_loop_round_a_lock_is_found() {
    let maze = maze(&["...#", "@..b", "AaB."]);
    assert_eq!(naive(&maze, maze.start()), Some(5));
    assert_engines_agree(&maze, maze.start());
}

#[test]
fn the_reason_names_the_cause_and_marks_the_tiles() {
    let cases: [(&[&str], &str, &[i32]); 8] = [
        (
            &["@Ab", ".Ba"],
            "every way to key a leads through one of locks A and B, whose keys can't be had",
            &[2, 1, 1],
        ),
        (&["@Cc"], "key c lies behind lock C", &[2, 1]),
        (&["aB@Ab"], "keys a and b lock each other in", &[0, 1, 4, 3]),
        (&["@.#$"], "the exit is walled off", &[3]),
        (&["@#a"], "key a is walled off", &[2]),
        (&["@Da"], "key a lies behind lock D, which has no key", &[2, 1]),
        (&["aB@#b"], "key a lies behind lock B, whose key is walled off", &[4, 0, 1]),
        (&["@Q$"], "the exit lies behind lock Q, which has no key", &[2, 1]),
    ];
    assert_reasons(&cases);
}

fn open_hall() -> Maze {
    maze(&[
        "a.b.c.d.e.f.g",
        ".............",
        "h.i.j.@.k.l.m",
        ".............",
        "n.o.p.q.r.s.t",
        "u.v.w...x.y.z",
    ])
}

#[test]
fn a_spent_budget_gives_a_winning_route_and_a_true_bound() {
    let maze = open_hall();
    let par = solve(&maze, &Budget::default()).par().unwrap();
    for (engine, memory) in [(Engine::Bfs, 1 << 20), (Engine::Auto, 1 << 10)] {
        let outcome = search(&maze, maze.start(), engine, &Budget::new(Duration::MAX, memory)).outcome;
        let Outcome::Undecided { best_route: Some(route), lower_bound } = outcome else {
            panic!("{outcome:?}")
        };
        assert!(9 <= lower_bound && lower_bound <= par && par <= route.len());
        assert_wins_in(&maze, maze.start(), Some(&route), Some(route.len()), "greedy");
    }
}

#[test]
fn breadth_first_search_gives_up_only_when_its_memory_is_nearly_full() {
    // Each of the 2¹⁰ key sets gets a plane of 1,025 bytes, so that the search needs 1 MiB.
    let mut rows = vec!["#".repeat(30); 31];
    rows[0] = format!("{:#<30}", "a#b#c#d#e");
    rows[1] = format!("{:#<30}", "....@....");
    rows[2] = format!("{:#<30}", "f#g#h#i#j");
    let maze = maze(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    let par = |kib: usize| search(&maze, maze.start(), Engine::Bfs, &Budget::new(Duration::MAX, kib << 10));
    assert_eq!([1000, 1300].map(|kib| par(kib).outcome.par()), [None, naive(&maze, maze.start())]);
}

#[test]
fn a_cancelled_search_is_undecided() {
    let budget = Budget::default();
    budget.clone().cancel();
    for maze in [open_hall(), maze(BEND)] {
        assert!(matches!(solve(&maze, &budget), Outcome::Undecided { best_route: None, .. }));
    }
}

#[test]
fn unsolvable_needs_no_budget() {
    let maze = maze_with(&["abcdefghijklm@nopqrstuvwxyz#$"], Goal::KeysThenExit);
    for engine in [Engine::Auto, Engine::Bfs] {
        let outcome = search(&maze, maze.start(), engine, &Budget::new(Duration::ZERO, 0)).outcome;
        assert!(matches!(outcome, Outcome::Unsolvable(_)));
    }
}

#[test]
fn bounds_that_meet_are_a_proof() {
    let spent = Budget::new(Duration::ZERO, 0);
    assert_eq!(solve(&maze(&["@.a"]), &spent).par(), Some(2));
    assert!(matches!(solve(&maze(&["a.@.b"]), &spent), Outcome::Undecided { .. }));
}

#[test]
fn being_stuck_is_an_answer_and_a_spent_budget_is_none() {
    let (stuck, solvable) = (maze(&["@Aa"]), maze(BEND));
    let spent = Budget::new(Duration::ZERO, 0);
    let left = |maze: &Maze| distances(maze, &DistanceCache::default(), &spent)?.moves_left(maze.start());
    assert_eq!(left(&stuck), Ok(Distance::Stuck));
    assert_eq!(left(&solvable), Err(BudgetExceeded));
}

fn twins() -> Maze {
    maze(&include_str!("../../../benches/cases/twins-15-a.txt").lines().collect::<Vec<_>>())
}

#[test]
fn the_bounds_close_on_par_while_twins_are_searched() {
    let (maze, heard) = (twins(), std::cell::RefCell::new(Vec::new()));
    let unhurried = Budget::new(Duration::MAX, 1 << 30);
    let search = search_watched(&maze, maze.start(), Engine::Auto, &unhurried, &|bounds| {
        heard.borrow_mut().push(bounds)
    });
    let (par, heard) = (search.outcome.par().unwrap(), heard.into_inner());
    assert_wins_in(&maze, maze.start(), search.outcome.route(), Some(par), "tours");
    assert!(!heard.is_empty() && heard.iter().all(|bounds| bounds.least <= par && bounds.most >= Some(par)));
    assert!(heard.is_sorted_by_key(|bounds| bounds.most.map(|most| std::cmp::Reverse(most - bounds.least))));
}

#[test]
fn auto_falls_back_to_the_search_that_needs_less_memory() {
    let mut rows = vec![".".repeat(200); 200];
    // With a piece in each corner, the whole floor stays in the graph.
    for (row, col, tile) in [(0, 0, "@"), (0, 199, "a"), (199, 0, "b"), (199, 199, "c")] {
        rows[row].replace_range(col..=col, tile);
    }
    let maze = maze(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    let search = search(&maze, maze.start(), Engine::Auto, &Budget::new(Duration::MAX, 2 << 20));
    assert_eq!((search.outcome.par(), search.engine), (Some(597), "bfs"));
}
