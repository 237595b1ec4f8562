//! Every kind of claim that the coach makes, against a naive search. Each kind has to come up.

use std::collections::{BTreeSet, HashMap, HashSet};

use proptest::{strategy::ValueTree, test_runner::TestRunner};

use super::*;
use crate::{
    maze::{Inventory, Step},
    solver::{MissingTarget, Outcome, UnsolvableReason},
};

const KINDS: &str = "Rival Gates OnlyChoice AllAlike Exit Won Moves NoWin Twin \
    Lock Corridor Distances Totals Fatal Order WrongGates Detour OptimalOrder ComesBack \
    Toll Shutters Switch After Brake InTheWay Keys LacksExit Pair ExitWithKeys \
    WalledOff BehindKeylessLock BehindLockOfWalledKey LockedIn BehindAnyOf \
    Binds Used NeededShut Idle InPassing";

/// Grids and moves for the kinds of claim that random grids seldom bring up.
const RARE: [(&str, &str); 14] = [
    ("###c###/###~###/.~~A~~./~#b#a#~/.~~~~~@", "ULD"),
    ("##.@.##/##.#.##/#.3c2.#/..###../b#####a", "RDDL"),
    ("#*.#.A#/%.~~~*./..~~~.@/##~~~##/#b%#.a#", "UL"),
    ("#c###b#/1~%*%~3/~~~~~~~/~#.@.#~/###a###", "UR"),
    ("!@a=b", ""),
    ("a<@>b", ""),
    ("=d!=/D:@./c=a:", ""),
    (".=^a/b!@=", ""),
    ("%*@%a", "LL"),
    ("a:@:!/#####", "RR"),
    ("a@1b", "L"),
    (".~./~a~/A#@", ""),
    ("@Ab/.Ba", ""),
    ("b..../.###./A###./a@...", ""),
];

struct ClaimChecker<'a> {
    maze: &'a Maze,
    seen: &'a mut BTreeSet<String>,
    cache: DistanceCache,
    budget: Budget,
}

/// The name of an enum's variant.
fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

/// Every state that can follow `from` if no move ends on the `avoided` cell.
fn reachable(maze: &Maze, from: State, avoided: Option<Cell>) -> HashSet<State> {
    let (mut seen, mut open) = (HashSet::from([from]), vec![from]);
    while let Some(state) = open.pop() {
        open.extend(next_states(maze, state).filter(|&next| Some(next.cell) != avoided && seen.insert(next)));
    }
    seen
}

impl ClaimChecker<'_> {
    fn note(&mut self, kind: impl Into<String>) {
        self.seen.insert(kind.into());
    }

    fn left(&self, state: State) -> Option<usize> {
        naive(self.maze, state)
    }

    /// Every stop that can come next, with the fewest moves to it.
    fn arrivals(&self, from: State) -> Vec<(State, usize)> {
        let (mut seen, mut layer, mut arrivals) = (HashSet::from([from]), vec![from], Vec::new());
        for moves in 1.. {
            let steps: Vec<Step> = layer.drain(..).flat_map(|state| self.maze.steps(state)).collect();
            for step in steps.into_iter().filter(|step| seen.insert(step.to)) {
                if step.is_stop() { arrivals.push((step.to, moves)) } else { layer.push(step.to) }
            }
            if layer.is_empty() {
                break;
            }
        }
        arrivals
    }

    fn arrivals_at(&self, from: State, cell: Cell) -> Vec<(State, usize)> {
        self.arrivals(from).into_iter().filter(|(to, _)| to.cell == cell).collect()
    }

    /// The fewest moves that win with this piece next.
    fn total(&self, from: State, cell: Cell) -> Option<usize> {
        self.arrivals_at(from, cell).into_iter().filter_map(|(to, moves)| Some(moves + self.left(to)?)).min()
    }

    fn cost(&mut self, cost: ChoiceCost, total: Option<usize>, fewest: usize) {
        self.note(variant(&cost));
        assert_eq!(cost, total.map_or(ChoiceCost::NoWin, |total| ChoiceCost::Moves(total - fewest)));
        assert_ne!(cost, ChoiceCost::Moves(0));
    }

    fn hint(&mut self, trail: &Trail) {
        let hint = match hint(self.maze, trail, &self.cache, &self.budget).unwrap() {
            Advice::Hint(hint) => hint,
            Advice::Stuck(fatal) => return self.fatal(&fatal, trail),
        };
        let (from, fewest) = (trail.end(), self.left(trail.end()).unwrap());
        let Some((next, reason)) = hint.next else {
            self.note("Won");
            return assert_eq!(fewest, 0);
        };
        self.note(variant(&reason));
        assert_eq!(self.total(from, next.cell), Some(fewest));
        let (arrivals, own) = (self.arrivals(from), self.arrivals_at(from, next.cell));
        match reason {
            HintReason::Rival { rival, rival_distance, distance, cost } => {
                assert_eq!((distance, rival_distance), (own[0].1, self.arrivals_at(from, rival.cell)[0].1));
                self.cost(cost, self.total(from, rival.cell), fewest);
                if self.maze.tiles().find(rival.tile).count() > 1 {
                    self.note("Twin");
                    let is_told_apart =
                        |words: &str| words.contains(&rival.cell.to_string()) || words.contains("other");
                    assert!(
                        is_told_apart(&hint.why_words(Audience::TextOnly)),
                        "{}",
                        hint.why_words(Audience::TextOnly)
                    );
                }
            }
            HintReason::Gates { cost } => {
                let totals = own.iter().map(|&(to, moves)| self.left(to).map(|left| moves + left));
                let wrong: Vec<_> = totals.filter(|&total| total != Some(fewest)).collect();
                self.cost(cost, wrong[0], fewest);
            }
            HintReason::OnlyChoice { distance, .. } => {
                assert_eq!((distance, arrivals.len()), (own[0].1, own.len()))
            }
            HintReason::AllAlike { distance } => {
                assert_eq!(distance, own[0].1);
                assert!(arrivals.iter().all(|(to, _)| self.total(from, to.cell) == Some(fewest)));
            }
            HintReason::Exit { distance } => assert_eq!((distance, next.tile), (fewest, Tile::Exit)),
            HintReason::NotCompared { .. } | HintReason::Unproven { .. } => panic!("{reason:?}"),
        }
        let pieces: HashMap<Cell, Stop> =
            arrivals.iter().map(|&(to, _)| (to.cell, Stop::at(self.maze, to))).collect();
        for worse in pieces.into_values() {
            if self.total(from, worse.cell) != Some(fewest) {
                self.reason(StopPair { from, worse, better: next });
            }
        }
    }

    fn reason(&mut self, stop_pair: StopPair) {
        let StopPair { from, worse, better } = stop_pair;
        let ChoiceExplanation { way_to_better, reason, .. } =
            explain_choice(self.maze, stop_pair, &self.cache, &self.budget).unwrap();
        self.note(variant(&reason));
        let (fewest, total) = (self.left(from).unwrap(), self.total(from, worse.cell));
        assert_eq!(way_to_better.end().cell, better.cell);
        assert_eq!(self.left(way_to_better.end()), Some(fewest - way_to_better.len()));
        assert_eq!(total.is_none(), matches!(reason, ChoiceReason::Fatal { .. }));
        match reason {
            ChoiceReason::Lock { key, key_cell, lock_cell, saves } => {
                let tiles = [key_cell, lock_cell].map(|cell| self.maze.terrain().tile(cell));
                assert_eq!(tiles, [Tile::Key(key), Tile::Lock(key)]);
                assert_eq!(
                    naive(&self.maze.replacing(Tile::Lock(key), Tile::Wall), from),
                    Some(fewest + saves)
                );
                assert!(saves > 0);
            }
            ChoiceReason::Corridor { cells, times, instead } => {
                assert!(times > instead && cells.len() > 1);
                for pair in cells.windows(2) {
                    assert_eq!(self.fewest_crossings(from, worse.cell, total.unwrap(), pair), times);
                }
            }
            ChoiceReason::Distances { there, onward } => {
                for (bad, to_bad) in self.arrivals_at(from, worse.cell) {
                    for (good, to_good) in self.arrivals_at(from, better.cell) {
                        let rest = |state: State| self.left(state).unwrap() as isize;
                        assert_eq!(
                            (there, onward),
                            (to_bad as isize - to_good as isize, rest(bad) - rest(good))
                        );
                    }
                }
            }
            ChoiceReason::Totals { worse, better } => assert_eq!((Some(worse), better), (total, fewest)),
            ChoiceReason::Fatal { unsolvable, twist, .. } => {
                if let Some(twist) = twist {
                    self.twist(twist, from, self.arrivals_at(from, worse.cell)[0].0);
                }
                for (arrival, _) in self.arrivals_at(from, worse.cell) {
                    self.unsolvable(unsolvable, arrival);
                }
            }
        }
    }

    /// The fewest times that any win in exactly `moves`, whose first stop is `cell`, crosses between two cells.
    fn fewest_crossings(&self, from: State, cell: Cell, moves: usize, pair: &[Cell]) -> usize {
        let crossings =
            |step: Step| step.hops().filter(|(from, to)| pair.contains(from) && pair.contains(to)).count();
        let mut layer = HashMap::from([((from, false), 0)]);
        for _ in 0..moves {
            for ((state, has_stopped), times) in std::mem::take(&mut layer) {
                let is_allowed = |step: &Step| has_stopped || !step.is_stop() || step.to.cell == cell;
                for step in self.maze.steps(state).filter(is_allowed) {
                    let fewest = layer.entry((step.to, has_stopped || step.is_stop())).or_insert(usize::MAX);
                    *fewest = (times + crossings(step)).min(*fewest);
                }
            }
        }
        let wins = layer.into_iter().filter(|((state, _), _)| self.maze.is_won(*state));
        wins.map(|(_, times)| times).min().unwrap()
    }

    fn unsolvable(&mut self, unsolvable: UnsolvableReason, from: State) {
        self.note(if unsolvable == UnsolvableReason::Exit {
            "LacksExit".into()
        } else {
            variant(&unsolvable)
        });
        let states = reachable(self.maze, from, None);
        let can_hold =
            |keys: &[Key]| states.iter().any(|state| keys.iter().all(|&key| state.held.keys.has(key)));
        let reaches_exit = states.iter().any(|state| self.maze.is_exit(state.cell));
        let required: Vec<Key> = self.maze.required().iter().collect();
        assert_eq!(self.left(from), None);
        assert!(match unsolvable {
            UnsolvableReason::Keys(keys) => !keys.is_empty() && keys.iter().all(|key| !can_hold(&[key])),
            UnsolvableReason::Exit => !reaches_exit,
            UnsolvableReason::Pair(a, b) => can_hold(&[a]) && can_hold(&[b]) && !can_hold(&[a, b]),
            UnsolvableReason::AllKeys => {
                !can_hold(&required) && required.iter().all(|&a| required.iter().all(|&b| can_hold(&[a, b])))
            }
            UnsolvableReason::ExitWithKeys => reaches_exit && can_hold(&required),
            UnsolvableReason::NeverBoth(..) | UnsolvableReason::NoExitAfter(_) => {
                unreachable!("these mazes are small enough for a fuller reason")
            }
            UnsolvableReason::Unknown => true,
        });
    }

    fn fatal(&mut self, fatal: &FatalMove, trail: &Trail) {
        self.note(variant(&fatal.blame));
        let (before, after) = (trail.state(fatal.number - 1), trail.state(fatal.number));
        assert!(self.left(before).is_some());
        if let Some(twist) = fatal.twist {
            self.twist(twist, before, after);
        }
        match fatal.blame {
            Blame::Toll(toll) => {
                // No win is left once every move that enters the toll is ruled out.
                assert!(
                    !reachable(self.maze, before, Some(toll)).iter().any(|&state| self.maze.is_won(state))
                );
                assert_eq!((self.maze.terrain().tile(toll), self.left(after)), (Tile::Toll, None));
            }
            Blame::Shutters(key, unsolvable) => {
                assert!(naive(&self.maze.replacing(Tile::Shutter(key), Tile::Floor), after).is_some());
                self.unsolvable(unsolvable, after);
            }
            Blame::Switch(unsolvable) => {
                let held = Inventory { flipped: !after.held.flipped, ..after.held };
                assert!(self.left(State { held, ..after }).is_some());
                self.unsolvable(unsolvable, after);
            }
            Blame::After(_, unsolvable) => self.unsolvable(unsolvable, after),
        }
    }

    /// `twist` is given as the reason why there is a win from `before`, and none from `after`.
    fn twist(&mut self, Twist { cell, tile, kind }: Twist, before: State, after: State) {
        self.note(variant(&kind));
        match kind {
            TwistKind::Brake => {
                assert_eq!(naive_without_braking(self.maze, before, cell), None);
                assert!(tile.enter(after.held, self.maze.token_at(cell)).is_ok());
            }
            TwistKind::InTheWay { saves } => {
                let start = self.maze.start();
                assert_eq!(
                    naive_with_stepping_over(self.maze, start, cell),
                    self.left(start).map(|par| par - saves)
                );
                assert!(after.cell == cell && saves >= 4);
            }
        }
    }

    fn review(&mut self, trail: &Trail) {
        let review = review(self.maze, trail, &self.cache, &self.budget).unwrap();
        let left: Vec<usize> = trail.states().map_while(|state| self.left(state)).collect();
        let mut blamed = vec![0; review.costs.len()];
        for leg in &review.legs {
            let from = trail.state(leg.moves.start);
            let order_loss =
                leg.to.map_or(0, |to| self.total(from, to.cell).unwrap() - left[leg.moves.start]);
            let cost = leg.moves.len() + left[leg.moves.end] - left[leg.moves.start];
            assert_eq!((leg.order_loss, leg.walking_loss), (order_loss, cost - order_loss));
            if let Some(to) = leg.to {
                let is_best = |&(to, moves): &(State, usize)| {
                    self.left(to).map(|rest| moves + rest) == self.total(from, to.cell)
                };
                let mut best = self.arrivals_at(from, to.cell).into_iter().filter(is_best);
                assert!(best.any(|(_, moves)| Some(moves) == leg.shortest));
            }
            let own: Vec<&Mistake> =
                review.mistakes.iter().filter(|mistake| review.leg_of(mistake) == leg).collect();
            assert_eq!(
                own.iter().position(|mistake| mistake.is_wrong_choice()),
                (order_loss > 0).then_some(0)
            );
            assert_eq!(own.iter().map(|mistake| mistake.lost).sum::<usize>(), cost);
        }
        for mistake in &review.mistakes {
            assert!(mistake.moves.iter().all(|&index| left[index + 1] >= left[index]));
            assert!(mistake.lost <= mistake.moves.iter().map(|&index| review.costs[index]).sum());
            mistake.moves.iter().for_each(|&index| blamed[index] += 1);
            let better = self.maze.step(trail.state(mistake.moves[0]), mistake.better).unwrap();
            assert_eq!(self.left(better.to), Some(left[mistake.moves[0]] - 1));
            self.cause(mistake, review.leg_of(mistake), trail);
        }
        assert!(review.costs.iter().zip(blamed).all(|(&cost, blamed)| (cost > 0) == (blamed > 0)));
        if review.verdict(Audience::Board).contains("order was right") {
            self.note("OptimalOrder");
            assert_eq!(
                self.fewest_in_order(self.maze.start(), &review.stops().collect::<Vec<_>>()),
                Some(review.par)
            );
        }
    }

    /// The fewest moves of a win that begins with these stops.
    fn fewest_in_order(&self, from: State, stops: &[Stop]) -> Option<usize> {
        let Some((next, rest)) = stops.split_first() else { return self.left(from) };
        let arrivals = self.arrivals_at(from, next.cell).into_iter();
        arrivals.filter_map(|(to, moves)| Some(moves + self.fewest_in_order(to, rest)?)).min()
    }

    fn cause(&mut self, mistake: &Mistake, leg: &WalkedLeg, trail: &Trail) {
        let (from, end) = (trail.state(leg.moves.start), trail.state(leg.moves.end));
        match mistake.cause {
            Cause::Order { took, better } => {
                self.note("Order");
                assert_eq!((took.cell, mistake.lost), (end.cell, leg.order_loss));
                assert_eq!(self.total(from, better.cell), self.left(from));
            }
            Cause::Gates(stop) => {
                self.note("WrongGates");
                let rests = self.arrivals_at(from, stop.cell).into_iter().filter_map(|(to, _)| self.left(to));
                assert!(stop.cell == end.cell && rests.min() < self.left(end));
            }
            Cause::Detour => {
                self.note("Detour");
                let span = mistake.span();
                let wasted = span.start - leg.moves.start..span.end - leg.moves.start;
                let walked = trail.part(leg.moves.clone());
                let found =
                    detour(self.maze, &walked, wasted, Some(mistake.better), &self.cache, &self.budget);
                let Some(Detour { moves, better }) = found.unwrap() else { return };
                self.note("ComesBack");
                assert_eq!(self.maze.follow(trail.state(span.start), &better.route()), better);
                assert_eq!(
                    (better.steps[0].direction, better.end()),
                    (mistake.better, trail.state(span.start + moves))
                );
                assert_eq!(self.left(better.start), self.left(better.end()).map(|rest| better.len() + rest));
                assert!(moves >= better.len() + mistake.lost);
            }
        }
    }

    /// Whether there is a way to `wanted` when only walls and the `shut` locks count.
    fn has_way(&self, wanted: Tile, shut: KeySet) -> bool {
        let reached = flood(self.maze, self.maze.start().cell, shut);
        self.maze.tiles().find(wanted).any(|cell| reached.contains(&cell))
    }

    fn obstacle(&mut self, obstacle: MissingTarget) {
        self.note(variant(&obstacle));
        let is_behind = |tile: Tile, lock: Key| {
            self.has_way(tile, KeySet::NONE) && !self.has_way(tile, KeySet::NONE.with(lock))
        };
        assert!(match obstacle {
            MissingTarget::StartIsWall | MissingTarget::ExitIsWall => false,
            MissingTarget::WalledOff(tile) => !self.has_way(tile, KeySet::NONE),
            MissingTarget::BehindKeylessLock(tile, lock) =>
                is_behind(tile, lock) && !self.maze.keys().has(lock),
            MissingTarget::BehindLockOfWalledKey(tile, lock) => {
                is_behind(tile, lock)
                    && self.maze.keys().has(lock)
                    && !self.has_way(Tile::Key(lock), KeySet::NONE)
            }
            MissingTarget::LockedIn(keys) =>
                keys.iter().all(|key| keys.iter().any(|lock| is_behind(Tile::Key(key), lock))),
            MissingTarget::BehindAnyOf(tile, locks) => {
                let states = reachable(self.maze, self.maze.start(), None);
                !self.has_way(tile, locks)
                    && locks.iter().all(|lock| self.has_way(tile, locks.minus(KeySet::NONE.with(lock))))
                    && states.iter().all(|state| state.held.keys.common(locks).is_empty())
            }
            MissingTarget::FoundBySearch(unsolvable) =>
                return self.unsolvable(unsolvable, self.maze.start()),
        });
    }

    fn critique(&mut self, critique: &Critique) {
        let par = Some(critique.par);
        for &(key, role) in critique.locks.as_ref().unwrap() {
            self.note(variant(&role));
            let par_as = |tile: Tile| naive(&self.maze.replacing(Tile::Lock(key), tile), self.maze.start());
            let (floor, wall) = (par_as(Tile::Floor), par_as(Tile::Wall));
            assert!(match role {
                LockRole::Binds => floor.is_some() && floor < par,
                LockRole::Used => floor == par && wall != par,
                LockRole::NeededShut => floor.is_none() || floor > par,
                LockRole::Idle => floor == par && wall == par,
            });
        }
        for key in critique.in_passing.unwrap().iter() {
            self.note("InPassing");
            let parts = [Tile::Key(key), Tile::Lock(key), Tile::Shutter(key)];
            let without =
                parts.iter().fold(self.maze.clone(), |maze, &part| maze.replacing(part, Tile::Floor));
            assert_eq!(naive(&without, without.start()), par);
        }
    }

    fn all(&mut self, wandered: &Trail) {
        match solver::solve(self.maze, &self.budget) {
            Outcome::Unsolvable(why) => self.obstacle(why.cause),
            outcome => {
                self.critique(&Critique::new(self.maze, outcome.route().unwrap(), &self.cache, &self.budget));
                self.hint(&wandered.until(0));
                self.hint(wandered);
                let rest =
                    solver::search(self.maze, wandered.end(), solver::Engine::Auto, &self.budget).outcome;
                let mut trail = wandered.clone();
                trail.steps.extend(
                    rest.route().into_iter().flat_map(|rest| self.maze.follow(wandered.end(), rest).steps),
                );
                self.review(wandered);
                self.review(&trail);
            }
        }
    }
}

/// Prints the maze and the moves if it is dropped during a panic.
struct PrintOnPanic<'a>(&'a Maze, &'a Trail);

impl Drop for PrintOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{} {:?} {}", self.0.tiles().text_rows().join("/"), self.0.goal(), self.1.route());
        }
    }
}

#[test]
fn every_kind_of_claim_comes_up_and_is_true() {
    let mut seen = BTreeSet::new();
    let mut check = |maze: &Maze, trail: &Trail| {
        let _guard = PrintOnPanic(maze, trail);
        ClaimChecker { maze, seen: &mut seen, cache: DistanceCache::default(), budget: Budget::default() }
            .all(trail);
    };
    let mut runner = TestRunner::new(seeded(2500));
    let cases = (prop_oneof![1 => any_maze(5, 4), 3 => any_mixed_maze(5, 3)], any_moves(16));
    for _ in 0..runner.config().cases {
        let (maze, moves) = cases.new_tree(&mut runner).unwrap().current();
        check(&maze, &maze.follow(maze.start(), &wander(&maze, &moves).0));
    }
    for (rows, moves) in RARE {
        let maze = grid(rows);
        check(&maze, &trail(&maze, moves));
    }
    assert_eq!(KINDS.split_whitespace().filter(|&kind| !seen.contains(kind)).collect::<Vec<_>>(), [""; 0]);
}
