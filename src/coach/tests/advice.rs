//! Hints, reviews and critiques against their definitions, worked out by brute force.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

use super::*;
use crate::maze::Kind;

fn is_stop(maze: &Maze, before: State, after: State) -> bool {
    (before.held.keys, before.held.taken) != (after.held.keys, after.held.taken) || maze.is_won(after)
}

/// The fewest moves for every order that wins: a search whose states carry the whole order.
fn every_order(maze: &Maze) -> BTreeMap<Vec<Key>, usize> {
    let (mut seen, mut orders) = (HashSet::new(), BTreeMap::new());
    let mut queue = VecDeque::from([(maze.start(), Vec::new(), 0)]);
    while let Some((state, order, moves)) = queue.pop_front() {
        if maze.is_won(state) {
            orders.entry(order.clone()).or_insert(moves);
        }
        for next in next_states(maze, state) {
            let order: Vec<Key> =
                order.iter().copied().chain(next.held.keys.minus(state.held.keys).iter()).collect();
            if seen.insert((next, order.clone())) {
                queue.push_back((next, order, moves + 1));
            }
        }
    }
    orders
}

/// The moves that nearest-first takes from `from`, or `None` if it gets stuck.
fn slow_nearest_first(maze: &Maze, from: State) -> Option<usize> {
    let (mut layer, mut seen) = (vec![from], HashSet::from([from]));
    for moves in 0.. {
        let stops: Vec<State> = layer.iter().copied().filter(|&state| is_stop(maze, from, state)).collect();
        if !stops.is_empty() || layer.is_empty() {
            let rest = |stop: State| if maze.is_won(stop) { Some(0) } else { slow_nearest_first(maze, stop) };
            return stops.into_iter().filter_map(rest).min().map(|rest| moves + rest);
        }
        layer = layer
            .iter()
            .flat_map(|&state| next_states(maze, state))
            .filter(|&next| seen.insert(next))
            .collect();
    }
    None
}

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn costs_and_losses_add_up_to_moves_over_par(maze in classic_or_mixed(6, 4), moves in any_moves(50)) {
        let (mut route, state) = wander(&maze, &moves);
        let budget = Budget::default();
        let Some(rest) = solver::search(&maze, state, Default::default(), &budget).outcome.route().cloned() else { return Ok(()) };
        let unfinished = reviewed(&maze, &trail(&maze, &route.to_string()));
        route.0.extend(rest.0);
        let trail = trail(&maze, &route.to_string());
        let (review, par) = (reviewed(&maze, &trail), naive(&maze, maze.start()).unwrap());
        let over = route.len() - par;
        prop_assert_eq!((review.par, review.won, unfinished.lost()), (par, true, over));
        prop_assert_eq!(review.costs.iter().sum::<usize>(), over);
        prop_assert_eq!(review.mistakes.iter().map(|mistake| mistake.lost).sum::<usize>(), over);
        let sum = |figure: fn(&WalkedLeg) -> usize| review.legs.iter().map(figure).sum::<usize>();
        prop_assert_eq!(
            [sum(|leg| leg.moves.len()), sum(|leg| leg.order_loss), sum(|leg| leg.walking_loss)],
            [route.len(), review.order_loss, review.walking_loss]
        );
        let by_order = review.mistakes.iter().filter(|mistake| mistake.is_wrong_choice());
        prop_assert_eq!(by_order.map(|mistake| mistake.lost).sum::<usize>(), review.order_loss);
        let shared = review.costs.iter().take_while(|&&cost| cost == 0).count();
        prop_assert_eq!(&review.optimal.steps[..shared], &trail.steps[..shared]);
        prop_assert_eq!(review.optimal.len(), par);
    }

    #[test]
    fn the_fatal_move_is_the_first_with_no_win_after_it(maze in any_mixed_maze(5, 3), moves in any_moves(30)) {
        let trail = maze.follow(maze.start(), &wander(&maze, &moves).0);
        let left: Vec<usize> = trail.states().map_while(|state| naive(&maze, state)).collect();
        if left.is_empty() {
            return Ok(());
        }
        let (review, fatal) = (reviewed(&maze, &trail), (left.len() <= trail.len()).then_some(left.len()));
        prop_assert_eq!(review.fatal.as_ref().map(|fatal| fatal.number), fatal);
        prop_assert_eq!(&review.costs, &left.windows(2).map(|pair| 1 + pair[1] - pair[0]).collect::<Vec<_>>());
        prop_assert_eq!(review.mistakes.iter().map(|mistake| mistake.lost).sum::<usize>(), review.lost());
        let undo = if let Advice::Stuck(fatal) = advice(&maze, &trail) { fatal.undo(trail.len()) } else { 0 };
        prop_assert_eq!(trail.len() - undo, left.len() - 1);
    }

    #[test]
    fn following_hints_wins_in_the_moves_that_remain(maze in classic_or_mixed(6, 6), moves in any_moves(30)) {
        let (route, state) = wander(&maze, &moves);
        let Some(remaining) = naive(&maze, state) else { return Ok(()) };
        let (mut trail, par) = (trail(&maze, &route.to_string()), naive(&maze, maze.start()).unwrap());
        for left in (1..=remaining).rev() {
            let hint = onward(&maze, &trail);
            prop_assert_eq!((hint.way.len(), hint.lost), (left, route.len() + remaining - par));
            trail.steps.push(maze.step(trail.end(), hint.way.steps[0].direction).unwrap());
        }
        prop_assert!(maze.is_won(trail.end()));
    }

    #[test]
    fn the_critique_agrees_with_brute_force(maze in classic_or_mixed(5, 4)) {
        let Some(critique) = critique(&maze) else { return Ok(()) };
        let (par, orders, nearest) = (critique.par, every_order(&maze), slow_nearest_first(&maze, maze.start()));
        prop_assert_eq!(critique.trap(), nearest.map(|moves| moves - par));
        prop_assert_eq!(critique.nearest_first.as_ref().unwrap().is_stuck, nearest.is_none());
        prop_assert_eq!(critique.orders.unwrap().optimal as usize, orders.values().filter(|&&moves| moves == par).count());
        prop_assert_eq!(critique.orders.unwrap().runner_up, orders.values().filter(|&&moves| moves > par).min().map(|moves| moves - par));
        let matters = |&kind: &Kind| naive(&maze.without(&[kind]), maze.start()) != Some(par);
        prop_assert_eq!(critique.kinds_that(true).unwrap(), maze.kinds().iter().copied().filter(matters).collect::<Vec<_>>());
        let pieces: BTreeSet<Vec<Cell>> = maze.terrain().iter().filter(|(_, tile)| tile.kind().is_some()).map(|(cell, tile)| {
            if tile == Tile::Ice { maze.terrain().region(cell) } else { vec![cell] }
        }).collect();
        let idle = pieces.into_iter().filter(|piece| {
            let mut tiles = maze.tiles();
            piece.iter().for_each(|&cell| tiles.set(cell, Tile::Floor));
            naive(&Maze::from_tiles(&tiles, Some(maze.goal())).unwrap(), maze.start()) == Some(par)
        }).collect();
        prop_assert_eq!(critique.idle_pieces, Some(idle));
        let (mut used, mut layer) = (HashSet::new(), HashSet::from([maze.start()]));
        for made in 0..=par + 2 {
            layer.retain(|&state| naive(&maze, state).is_some_and(|left| made + left <= par + 2));
            used.extend(layer.iter().map(|state| state.cell));
            layer = layer.iter().flat_map(|&state| next_states(&maze, state)).collect();
        }
        let intended = maze.follow(maze.start(), solver::solve(&maze, &Budget::default()).route().unwrap()).key_order();
        let mut others: Vec<usize> = orders.iter().filter(|(order, _)| **order != intended).map(|(_, &moves)| moves).collect();
        others.sort_unstable();
        let listed: Vec<usize> = others.iter().copied().filter(|&moves| moves <= others[0] + 4).take(4).collect();
        prop_assert_eq!(critique.rivals.iter().map(|rival| rival.route.len()).collect::<Vec<_>>(), listed);
        for rival in &critique.rivals {
            let trail = maze.walk(&rival.route).unwrap();
            prop_assert!(maze.is_won(trail.end()) && trail.key_order() == rival.order && orders[&rival.order] == trail.len());
        }
        used.extend(critique.rivals.first().iter().flat_map(|rival| maze.walk(&rival.route).unwrap().cells().collect::<Vec<_>>()));
        let nearest = maze.walk(&critique.nearest_first.as_ref().unwrap().route).unwrap();
        for leg in nearest.legs() {
            let from = nearest.state(leg.start);
            let onward = |state: State| next_states(&maze, state).filter(|_| !is_stop(&maze, from, state)).collect::<Vec<_>>();
            let mut layers = vec![HashSet::from([from])];
            for _ in leg.clone() {
                layers.push(layers.last().unwrap().iter().flat_map(|&state| onward(state)).collect());
            }
            let mut on_way = HashSet::from([nearest.state(leg.end)]);
            for layer in layers.iter().rev().skip(1) {
                on_way = layer.iter().copied().filter(|&state| onward(state).iter().any(|next| on_way.contains(next))).collect();
                used.extend(on_way.iter().map(|state| state.cell));
            }
        }
        let unused: Vec<_> = maze.tiles().find(Tile::Floor).filter(|cell| !used.contains(cell)).collect();
        prop_assert_eq!(critique.unused, Some(unused));
    }
}

/// Key b is nearer, but the exit lies beyond it.
const FORK: &[&str] = &["a..@.b.$"];

#[test]
fn the_verdict_splits_the_loss_and_only_the_mistakes_name_the_better_order() {
    let maze = maze(FORK);
    let review = reviewed(&maze, &trail(&maze, "RR LLLLL RL RRRRRRR"));
    assert_eq!(
        review.verdict(Audience::Board),
        "6 moves over par: another order saves 4, and you spent 2 on detours."
    );
    let mistakes: Vec<_> = review.mistakes.iter().map(|mistake| mistake.words()).collect();
    assert_eq!(
        mistakes,
        [
            "Moves 1 to 2 lost 4: you went for key b, not key a.",
            "Move 9 lost 2: a detour. Moving right was better."
        ]
    );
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
        (&["a..@a", "####a"], "LLL", 2, "key a at row 1, column 5"),
    ];
    for (rows, moves, lost, name) in cases {
        let maze = maze(rows);
        let review = reviewed(&maze, &trail(&maze, moves));
        assert_eq!((review.order_loss, review.walking_loss), (lost, 0));
        assert!(review.mistakes[0].words().contains(name), "{}", review.mistakes[0].words());
    }
}

#[test]
fn hints_go_one_step_further_each() {
    let maze = maze(FORK);
    let hint = onward(&maze, &trail(&maze, "LRRL"));
    assert_eq!(
        [1, 2, 3, 4, 5].map(|step| hint.words(step, Audience::Board)),
        [
            "You have lost 4 moves. Undo 3 moves to be on par again.",
            "Next, go for key a.",
            "Key b is nearer, but taking it first costs 4 more moves.",
            "Move left.",
            "Follow the line: 10 moves to go."
        ]
    );
}

#[test]
fn a_key_on_the_way_is_picked_up_in_passing() {
    assert_eq!(critique(&maze(FORK)).unwrap().in_passing, Some(KeySet::NONE.with(Key::nth(1))));
}

#[test]
fn a_fatal_move_is_told_by_what_it_did() {
    let cases: [(&[&str], &str, usize, &str); 6] = [
        (&["a@1b"], "LR", 1, "Key a shut every way to key b."),
        (&["%*@%a"], "LL", 2, "That coin was needed for the ringed toll."),
        (&["b@>.a"], "RRR", 1, "After that arrow, key b can never be reached."),
        (&["a:@:!", "#####"], "RR", 2, "That switch shut every way to key a."),
        (&["a@1b"], "RR", 0, ""),
        (&["..@~~>.", "a######"], "R", 1, "After that slide, key a can never be reached."),
    ];
    for (rows, moves, number, why) in cases {
        let maze = maze(rows);
        let told = match advice(&maze, &trail(&maze, moves)) {
            Advice::Stuck(fatal) => (fatal.number, fatal.why(Audience::Board)),
            Advice::Hint(_) => (0, String::new()),
        };
        assert_eq!(told, (number, why.into()), "{rows:?}");
    }
}

#[test]
fn the_third_hint_warns_of_a_choice_that_loses() {
    let maze = maze(&["a@1.b"]);
    assert_eq!(
        onward(&maze, &trail(&maze, "")).words(3, Audience::Board),
        "Key a is nearer, but taking it first leaves no way to win."
    );
}

#[test]
fn the_critique_names_the_kinds_that_matter_and_the_tiles_that_do_not() {
    let critique = critique(&maze(&["a@1.b~"])).unwrap();
    let told =
        |name: &str, audience| critique.findings(audience).into_iter().find(|finding| finding.0 == name)?.1;
    assert_eq!(
        critique.trap_words().unwrap(),
        "the obvious route (always to whatever is nearest) gets stuck"
    );
    assert_eq!(
        told("Other tiles", Audience::Board).unwrap(),
        "the shutters matter; par is the same without the ice"
    );
    assert_eq!(told("Idle pieces", Audience::Board).unwrap(), "one piece could be floor, with the same par");
    assert!(told("Idle pieces", Audience::TextOnly).unwrap().ends_with(": row 1, column 6"));
    assert_eq!(told("Locks", Audience::Board), None);
}

#[test]
fn walling_up_the_spare_floor_keeps_the_trap() {
    let rows = [
        "...#...#...",
        ".#.......#.",
        ".#.##D##.#.",
        "d..#.a.#..c",
        "##B#.#.#A##",
        "...#...#...",
        ".#.##.##.#.",
        ".#.@.....#.",
        "...#..b#...",
    ];
    let (before, mut walled) = (critique(&maze(&rows)).unwrap(), tiles(&rows));
    let spare = before.unused.as_ref().unwrap();
    assert!(!spare.is_empty() && [4, 6].iter().all(|&col| !spare.contains(&Cell::new(4, col))), "{spare:?}");
    spare.iter().for_each(|&cell| walled.set(cell, Tile::Wall));
    assert_eq!(
        (before.trap(), critique(&Maze::from_tiles(&walled, None).unwrap()).unwrap().trap()),
        (Some(8), Some(8))
    );
}

#[test]
fn difficulty_goes_by_forks_length_and_ice_and_not_by_length_alone() {
    let estimate = |rows: &[&str]| critique(&maze(rows)).unwrap().difficulty.unwrap();
    assert_eq!(estimate(&[&format!("@{0}a{0}A{0}b{0}B{0}c", ".".repeat(30))]), 1);
    // Par is 16, with a fork at the start and beside each of the four alcoves: 1.4 × ⁴√80 − 1.9 is 2.3.
    assert_eq!(estimate(&[".@...............a", "###.#.#.#.########"]), 2);
    assert_eq!(estimate(&[".@...............a", "###.#.#.#~########"]), 4);
}

#[test]
fn a_piece_is_priced_with_the_gates_at_their_best() {
    let why = |rows: &str| onward(&grid(rows), &trail(&grid(rows), "")).why_words(Audience::Board);
    assert_eq!(why("=d!=/D:@./c=a:"), "Key d is 2 moves away, and every choice from here costs the same.");
    assert_eq!(why(".=^a/b!@="), "Key a is just as near, but taking it first costs 2 more moves.");
    let maze = grid("@!a");
    assert_eq!(
        reviewed(&maze, &trail(&maze, "RLRR")).verdict(Audience::Board),
        "2 moves over par, spent on detours."
    );
}

#[test]
fn a_twin_is_named_by_its_place_or_by_its_ring() {
    let maze = grid("#@c/c3#/.b.");
    let hint = onward(&maze, &trail(&maze, ""));
    assert_eq!(hint.stop_pair().unwrap().worse.cell, Cell::new(0, 2));
    assert_eq!(
        hint.words(3, Audience::TextOnly),
        "Key c at row 1, column 3 is nearer, but taking it first leaves no way to win."
    );
    assert!(hint.words(3, Audience::Board).starts_with("Key c in the red ring is nearer"));
}

#[test]
fn only_a_move_that_cost_something_is_blamed_and_the_choice_comes_first() {
    let maze = grid("a..$/.@cb");
    let review = reviewed(&maze, &trail(&maze, "LRR"));
    assert_eq!(
        review.mistakes.iter().map(|mistake| mistake.words()).collect::<Vec<_>>(),
        ["Move 3 lost 2: you went for key c, not key a.", "Move 2 lost 2: a detour. Moving up was better."]
    );
}

#[test]
fn a_lock_that_stops_a_slide_is_not_idle_and_a_key_that_costs_moves_is_not_on_the_way() {
    assert_eq!(critique(&grid(".~./~a~/A#@")).unwrap().locks.unwrap(), [(Key::nth(0), LockRole::NeededShut)]);
    assert!(!critique(&grid("ab../..@a")).unwrap().in_passing.unwrap().has(Key::nth(1)));
}
