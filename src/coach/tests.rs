//! Hints, reviews and critiques against their definitions, worked out by brute force.

use std::collections::{BTreeMap, HashSet, VecDeque};

use proptest::prelude::*;

use super::*;
use crate::maze::{Key, Route, State, Tile, Trail, samples::*};

fn trail(maze: &Maze, moves: &str) -> Trail {
    maze.walk(&moves.parse().unwrap()).unwrap()
}

fn steps(maze: &Maze, state: State) -> impl Iterator<Item = State> {
    maze.steps(state).map(|step| step.to)
}

/// The fewest moves for every order that wins: a search whose states carry the whole order.
fn every_order(maze: &Maze) -> BTreeMap<Vec<Key>, usize> {
    let (mut seen, mut orders) = (HashSet::new(), BTreeMap::new());
    let mut queue = VecDeque::from([(maze.start(), Vec::new(), 0)]);
    while let Some((state, order, moves)) = queue.pop_front() {
        if maze.is_won(state) {
            orders.entry(order.clone()).or_insert(moves);
        }
        for next in steps(maze, state) {
            let order: Vec<Key> = order.iter().copied().chain(next.keys.minus(state.keys).iter()).collect();
            if seen.insert((next, order.clone())) {
                queue.push_back((next, order, moves + 1));
            }
        }
    }
    orders
}

fn slow_nearest_first(maze: &Maze, from: State) -> usize {
    let (mut layer, mut moves) = (HashSet::from([from]), 0);
    loop {
        let targets = layer.iter().filter(|state| state.keys != from.keys || maze.is_won(**state));
        if let Some(rest) =
            targets.map(|&state| if maze.is_won(state) { 0 } else { slow_nearest_first(maze, state) }).min()
        {
            return moves + rest;
        }
        (layer, moves) = (layer.iter().flat_map(|&state| steps(maze, state)).collect(), moves + 1);
    }
}

/// The sum of every leg's shortest, each by a search that passes no other stop.
fn shortest_legs(maze: &Maze, trail: &[State]) -> usize {
    let is_stop = |before: State, after: State| before.keys != after.keys || maze.is_won(after);
    let (mut from, mut total) = (trail[0], 0);
    for pair in trail.windows(2).filter(|pair| is_stop(pair[0], pair[1])) {
        let mut layer = HashSet::from([from]);
        while !layer.contains(&pair[1]) {
            layer = layer
                .into_iter()
                .filter(|&state| !is_stop(from, state))
                .flat_map(|state| steps(maze, state))
                .collect();
            total += 1;
        }
        from = pair[1];
    }
    total
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn costs_and_losses_add_up_to_moves_over_par(maze in any_maze(6, 4), moves in any_moves(50)) {
        let (mut route, state) = wander(&maze, &moves);
        let budget = Budget::default();
        let Some(rest) = solver::search(&maze, state, Default::default(), &budget).outcome.route().cloned() else { return Ok(()) };
        let unfinished = review(&maze, &trail(&maze, &route.to_string()), &budget).unwrap();
        route.0.extend(rest.0);
        let trail = trail(&maze, &route.to_string());
        let (review, par) = (review(&maze, &trail, &budget).unwrap(), naive(&maze, maze.start()).unwrap());
        let over = route.len() - par;
        prop_assert_eq!((review.par, review.won, unfinished.lost()), (par, true, over));
        prop_assert_eq!(review.costs.iter().sum::<usize>(), over);
        prop_assert_eq!(review.mistakes.iter().map(|mistake| mistake.lost).sum::<usize>(), over);
        let in_order = shortest_legs(&maze, &trail.states().collect::<Vec<_>>());
        prop_assert_eq!(review.others_lost(&review.mistakes), None);
        prop_assert_eq!((review.order_loss, review.walking_loss), (in_order - par, route.len() - in_order));
        let shared = review.costs.iter().take_while(|&&cost| cost == 0).count();
        prop_assert_eq!(&review.optimal.steps[..shared], &trail.steps[..shared]);
        prop_assert_eq!(review.optimal.len(), par);
    }

    #[test]
    fn following_hints_wins_in_the_moves_that_remain(maze in any_maze(6, 6), moves in any_moves(30)) {
        let (route, state) = wander(&maze, &moves);
        let Some(remaining) = naive(&maze, state) else { return Ok(()) };
        let mut trail = trail(&maze, &route.to_string());
        for left in (1..=remaining).rev() {
            let hint = hint(&maze, &trail, &Budget::default()).unwrap();
            prop_assert_eq!(hint.way.len(), left);
            prop_assert_eq!(hint.lost, route.len() + remaining - naive(&maze, maze.start()).unwrap());
            trail.steps.push(maze.step(trail.end(), hint.way.steps[0].direction).unwrap());
        }
        prop_assert!(maze.is_won(trail.end()));
    }

    #[test]
    fn the_critique_agrees_with_brute_force(maze in any_maze(5, 4)) {
        let Some(route) = solver::solve(&maze, &Budget::default()).route().cloned() else { return Ok(()) };
        let (critique, par, orders) = (Critique::new(&maze, &route, &Budget::default()), route.len(), every_order(&maze));
        prop_assert_eq!(critique.trap(), Some(slow_nearest_first(&maze, maze.start()) - par));
        prop_assert_eq!(critique.orders.unwrap().optimal as usize, orders.values().filter(|&&moves| moves == par).count());
        prop_assert_eq!(critique.orders.unwrap().runner_up, orders.values().filter(|&&moves| moves > par).min().map(|moves| moves - par));
        for (key, role) in critique.locks.clone().unwrap() {
            let par_as = |tile| naive(&maze.replacing(Tile::Lock(key), tile), maze.start());
            prop_assert_eq!(role == LockRole::Binds, par_as(Tile::Floor).unwrap() < par);
            prop_assert_eq!(role == LockRole::Idle, par_as(Tile::Floor) == Some(par) && par_as(Tile::Wall) == Some(par));
        }
        let (mut used, mut layer) = (HashSet::new(), HashSet::from([maze.start()]));
        for made in 0..=par + 2 {
            used.extend(layer.iter().filter(|&&state| made + naive(&maze, state).unwrap() <= par + 2).map(|state| state.cell));
            layer = layer.iter().flat_map(|&state| steps(&maze, state)).collect();
        }
        let unused: Vec<_> = maze.tiles().find(Tile::Floor).filter(|cell| !used.contains(cell)).collect();
        prop_assert_eq!(critique.unused, Some(unused));
    }
}

/// Key b is nearer, but the exit lies beyond it.
const FORK: &[&str] = &["a..@.b.$"];

#[test]
fn the_verdict_splits_the_loss_and_names_the_better_order_only_when_asked() {
    let maze = maze(FORK);
    let review = review(&maze, &trail(&maze, "RR LLLLL RL RRRRRRR"), &Budget::default()).unwrap();
    assert_eq!(
        review.verdict(true),
        "6 over par. 4 came from the order: you took b, a, and a, b is shorter. 2 came from walking."
    );
    assert_eq!(review.verdict(false), "6 over par. 4 came from the order of the keys. 2 came from walking.");
    let mistakes: Vec<_> = review.mistakes.iter().map(|mistake| mistake.words(true)).collect();
    assert_eq!(
        mistakes,
        [
            "Moves 1 to 2 lost 4: you went for key b, not key a. Moving left was better.",
            "Move 9 lost 2: a detour. Moving right was better."
        ]
    );
    assert_eq!(review.others_lost(&review.mistakes[..1]).unwrap(), "Other moves lost 2 by walking.");
}

#[test]
fn the_wrong_twin_or_exit_is_a_loss_of_order_and_is_named() {
    let butterfly = [
        "b..##c##..a",
        ".#..#.#..#.",
        "....#B#....",
        "##....C..##",
        "...##.##...",
        ".#.##@##.#.",
        "c..#####a..",
    ];
    let cases = [
        (&butterfly[..], "UULLLULLUUDDRRDDLLDDUURRURRRRRRDDD", 4, "the other c"),
        (&["$..@$"], "LLL", 2, "the other exit"),
        (&["a..@a", "####a"], "LLL", 2, "the a at row 1, column 5"),
    ];
    for (rows, moves, lost, name) in cases {
        let maze = maze(rows);
        let review = review(&maze, &trail(&maze, moves), &Budget::default()).unwrap();
        assert_eq!((review.order_loss, review.walking_loss), (lost, 0));
        assert!(review.verdict(true).contains(name), "{}", review.verdict(true));
        assert!(review.mistakes[0].words(true).contains(name), "{}", review.mistakes[0].words(true));
    }
}

#[test]
fn hints_go_one_step_further_each() {
    let maze = maze(FORK);
    let hint = hint(&maze, &trail(&maze, "LRRL"), &Budget::default()).unwrap();
    assert_eq!(
        [1, 2, 3, 4, 5].map(|step| hint.words(step)),
        [
            "You have lost 4 moves. Undo 3 moves to be on par again.",
            "Go for key a next.",
            "Key b is nearer, but taking it first costs 4 more.",
            "Move left.",
            "10 moves to go."
        ]
    );
}

#[test]
fn a_key_on_the_way_is_picked_up_in_passing() {
    let route: Route = "LLLRRRRRRR".parse().unwrap();
    assert_eq!(
        Critique::new(&maze(FORK), &route, &Budget::default()).in_passing.iter().collect::<Vec<_>>(),
        [Key::nth(1)]
    );
}
