//! Every kind of claim that the coach makes, against a naive search. Each kind has to come up.

use std::collections::{BTreeSet, HashMap, HashSet};

use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};

use super::*;
use crate::{
    maze::{Cell, Inventory, Key, KeySet, Kind, Step, Tile, samples::*},
    solver::{MissingTarget, UnsolvableReason},
};

const KINDS: &str = "Rival Gates OnlyChoice AllAlike Exit Won Moves NoWin Twin \
    Lock Corridor Distances Totals Fatal Order WrongGates Detour OptimalOrder ComesBack \
    Toll Shutters Switch After Keys LacksExit Pair ExitWithKeys \
    WalledOff BehindKeylessLock BehindLockOfWalledKey LockedIn BehindAnyOf \
    Binds Used NeededShut Idle InPassing";

/// Grids for the kinds of claim that random ones seldom bring up.
const RARE: [(&str, &str); 10] = [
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

struct Checker<'a> {
    maze: &'a Maze,
    seen: &'a mut BTreeSet<String>,
    charts: DistanceCache,
    budget: Budget,
}

/// The name of an enum's variant.
fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

fn reachable(maze: &Maze, from: State) -> HashSet<State> {
    let (mut seen, mut open) = (HashSet::from([from]), vec![from]);
    while let Some(state) = open.pop() {
        open.extend(maze.steps(state).map(|step| step.to).filter(|&next| seen.insert(next)));
    }
    seen
}

impl Checker<'_> {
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

    fn arrivals_at(&self, from: State, piece: Cell) -> Vec<(State, usize)> {
        self.arrivals(from).into_iter().filter(|(to, _)| to.cell == piece).collect()
    }

    /// The fewest moves that win with this piece next.
    fn total(&self, from: State, piece: Cell) -> Option<usize> {
        self.arrivals_at(from, piece).into_iter().filter_map(|(to, moves)| Some(moves + self.left(to)?)).min()
    }

    fn changed(&self, change: impl Fn(Cell, Tile) -> Tile) -> Maze {
        let mut tiles = self.maze.tiles();
        for (cell, tile) in self.maze.tiles().iter() {
            tiles.set(cell, change(cell, tile));
        }
        Maze::from_tiles(&tiles, Some(self.maze.goal())).unwrap()
    }

    fn price(&mut self, price: ChoiceCost, total: Option<usize>, fewest: usize) {
        self.note(variant(&price));
        assert_eq!(price, total.map_or(ChoiceCost::NoWin, |total| ChoiceCost::Moves(total - fewest)));
        assert_ne!(price, ChoiceCost::Moves(0));
    }

    fn hint(&mut self, trail: &Trail) {
        let hint = match hint(self.maze, trail, &self.charts, &self.budget).unwrap() {
            Advice::Onward(hint) => hint,
            Advice::Stuck(fatal) => return self.fatal(&fatal, trail),
        };
        self.note(variant(&hint.why));
        let (from, fewest) = (trail.end(), self.left(trail.end()).unwrap());
        let Some(next) = hint.next_stop else { return assert_eq!((fewest, hint.why), (0, HintReason::Won)) };
        assert_eq!(self.total(from, next.cell), Some(fewest));
        let (arrivals, own) = (self.arrivals(from), self.arrivals_at(from, next.cell));
        match hint.why {
            HintReason::Rival { rival, rival_away, away, price } => {
                assert_eq!((away, rival_away), (own[0].1, self.arrivals_at(from, rival.cell)[0].1));
                self.price(price, self.total(from, rival.cell), fewest);
                if self.maze.tiles().find(rival.tile).count() > 1 {
                    self.note("Twin");
                    let is_told_apart =
                        |words: &str| words.contains(&rival.cell.to_string()) || words.contains("other");
                    assert!(is_told_apart(&hint.why_words()), "{}", hint.why_words());
                }
            }
            HintReason::Gates { price } => {
                let totals = own.iter().map(|&(to, moves)| self.left(to).map(|left| moves + left));
                let wrong: Vec<_> = totals.filter(|&total| total != Some(fewest)).collect();
                self.price(price, wrong[0], fewest);
            }
            HintReason::OnlyChoice { away, .. } => assert_eq!((away, arrivals.len()), (own[0].1, own.len())),
            HintReason::AllAlike { away } => {
                assert_eq!(away, own[0].1);
                assert!(arrivals.iter().all(|(to, _)| self.total(from, to.cell) == Some(fewest)));
            }
            HintReason::Exit { away } => assert_eq!((away, next.tile), (fewest, Tile::Exit)),
            HintReason::Unproven { .. } | HintReason::Won => panic!("{:?}", hint.why),
        }
        let pieces: HashMap<Cell, Stop> =
            arrivals.iter().map(|&(to, _)| (to.cell, Stop::at(self.maze, to))).collect();
        for worse in pieces.into_values() {
            if self.total(from, worse.cell) != Some(fewest) {
                self.reason(StopPair { from, worse, better: next });
            }
        }
    }

    fn reason(&mut self, dilemma: StopPair) {
        let StopPair { from, worse, better } = dilemma;
        let ChoiceExplanation { way_to_better, reason, .. } =
            weigh(self.maze, dilemma, &self.charts, &self.budget).unwrap();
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
            ChoiceReason::Fatal { lack, .. } => {
                for (arrival, _) in self.arrivals_at(from, worse.cell) {
                    self.lack(lack, arrival);
                }
            }
        }
    }

    /// The fewest times that any win in exactly `moves`, whose first stop is `piece`, crosses between two cells.
    fn fewest_crossings(&self, from: State, piece: Cell, moves: usize, pair: &[Cell]) -> usize {
        let crossings =
            |step: Step| step.hops().filter(|(from, to)| pair.contains(from) && pair.contains(to)).count();
        let mut layer = HashMap::from([((from, false), 0)]);
        for _ in 0..moves {
            for ((state, has_stopped), times) in std::mem::take(&mut layer) {
                let is_allowed = |step: &Step| has_stopped || !step.is_stop() || step.to.cell == piece;
                for step in self.maze.steps(state).filter(is_allowed) {
                    let fewest = layer.entry((step.to, has_stopped || step.is_stop())).or_insert(usize::MAX);
                    *fewest = (times + crossings(step)).min(*fewest);
                }
            }
        }
        let wins = layer.into_iter().filter(|((state, _), _)| self.maze.is_won(*state));
        wins.map(|(_, times)| times).min().unwrap()
    }

    fn lack(&mut self, lack: UnsolvableReason, from: State) {
        self.note(if lack == UnsolvableReason::Exit { "LacksExit".into() } else { variant(&lack) });
        let states = reachable(self.maze, from);
        let can_hold =
            |keys: &[Key]| states.iter().any(|state| keys.iter().all(|&key| state.held.keys.has(key)));
        let reaches_exit = states.iter().any(|state| self.maze.is_exit(state.cell));
        let required: Vec<Key> = self.maze.required().iter().collect();
        assert_eq!(self.left(from), None);
        assert!(match lack {
            UnsolvableReason::Keys(keys) => !keys.is_empty() && keys.iter().all(|key| !can_hold(&[key])),
            UnsolvableReason::Exit => !reaches_exit,
            UnsolvableReason::Pair(a, b) => can_hold(&[a]) && can_hold(&[b]) && !can_hold(&[a, b]),
            UnsolvableReason::AllKeys => {
                !can_hold(&required) && required.iter().all(|&a| required.iter().all(|&b| can_hold(&[a, b])))
            }
            UnsolvableReason::ExitWithKeys => reaches_exit && can_hold(&required),
            UnsolvableReason::Unknown => true,
        });
    }

    fn fatal(&mut self, fatal: &FatalMove, trail: &Trail) {
        self.note(variant(&fatal.blame));
        let (before, after) = (trail.state(fatal.number - 1), trail.state(fatal.number));
        assert!(self.left(before).is_some());
        match fatal.blame {
            Blame::Toll(toll) => {
                // No win is left once every move that enters the toll is ruled out.
                let (mut seen, mut open) = (HashSet::from([before]), vec![before]);
                while let Some(state) = open.pop() {
                    assert!(!self.maze.is_won(state));
                    let onward = self.maze.steps(state).map(|step| step.to).filter(|to| to.cell != toll);
                    open.extend(onward.filter(|&to| seen.insert(to)));
                }
                assert_eq!((self.maze.terrain().tile(toll), self.left(after)), (Tile::Toll, None));
            }
            Blame::Shutters(key, lack) => {
                assert!(naive(&self.maze.replacing(Tile::Shutter(key), Tile::Floor), after).is_some());
                self.lack(lack, after);
            }
            Blame::Switch(lack) => {
                assert!(
                    self.left(State {
                        held: Inventory { flipped: !after.held.flipped, ..after.held },
                        ..after
                    })
                    .is_some()
                );
                self.lack(lack, after);
            }
            Blame::After(_, lack) => self.lack(lack, after),
        }
    }

    fn review(&mut self, trail: &Trail) {
        let review = review(self.maze, trail, &self.charts, &self.budget).unwrap();
        let left: Vec<usize> = trail.states().map_while(|state| self.left(state)).collect();
        let mut blamed = vec![0; review.costs.len()];
        for leg in &review.legs {
            let from = trail.state(leg.moves.start);
            let price = leg.to.map_or(0, |to| self.total(from, to.cell).unwrap() - left[leg.moves.start]);
            let cost = leg.moves.len() + left[leg.moves.end] - left[leg.moves.start];
            assert_eq!((leg.order_loss, leg.walking_loss), (price, cost - price));
            if let Some(to) = leg.to {
                let is_best = |&(to, moves): &(State, usize)| {
                    self.left(to).map(|rest| moves + rest) == self.total(from, to.cell)
                };
                let mut best = self.arrivals_at(from, to.cell).into_iter().filter(is_best);
                assert!(best.any(|(_, moves)| Some(moves) == leg.shortest));
            }
            let own: Vec<&Mistake> =
                review.mistakes.iter().filter(|mistake| review.leg_of(mistake) == leg).collect();
            assert_eq!(own.iter().position(|mistake| mistake.is_wrong_choice()), (price > 0).then_some(0));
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
        if review.verdict(true).contains("was optimal") {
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
                    detour(self.maze, &walked, wasted, Some(mistake.better), &self.charts, &self.budget);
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
        let open = self.changed(|_, tile| match tile {
            Tile::Lock(key) if shut.has(key) => Tile::Wall,
            Tile::Lock(_) => Tile::Floor,
            _ => tile,
        });
        let tiles = open.without(&Kind::ALL).tiles();
        let (mut seen, mut cells) = (HashSet::new(), vec![self.maze.start().cell]);
        while let Some(cell) = cells.pop() {
            if tiles.tile(cell) != Tile::Wall && seen.insert(cell) {
                cells.extend(crate::maze::Direction::ALL.map(|direction| cell.step(direction)));
            }
        }
        tiles.find(wanted).any(|cell| seen.contains(&cell))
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
                let states = reachable(self.maze, self.maze.start());
                !self.has_way(tile, locks)
                    && locks.iter().all(|lock| self.has_way(tile, locks.minus(KeySet::NONE.with(lock))))
                    && states.iter().all(|state| state.held.keys.common(locks).is_empty())
            }
            MissingTarget::Lack(lack) => return self.lack(lack, self.maze.start()),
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
            Outcome::Unsolvable(why) => self.obstacle(why.obstacle),
            outcome => {
                self.critique(&Critique::new(
                    self.maze,
                    outcome.route().unwrap(),
                    &self.charts,
                    &self.budget,
                ));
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

/// Says which maze a failure is about.
struct Culprit<'a>(&'a Maze, &'a Trail);

impl Drop for Culprit<'_> {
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
        let _culprit = Culprit(maze, trail);
        Checker { maze, seen: &mut seen, charts: DistanceCache::default(), budget: Budget::default() }
            .all(trail);
    };
    let mut runner = TestRunner::new(seeded(2500));
    let cases = (prop_oneof![1 => any_maze(5, 4), 3 => any_mixed_maze(5, 3)], any_moves(16));
    for _ in 0..runner.config().cases {
        let (maze, moves) = cases.new_tree(&mut runner).unwrap().current();
        check(&maze, &maze.follow(maze.start(), &wander(&maze, &moves).0));
    }
    for (rows, moves) in RARE {
        let maze = maze(&rows.split('/').collect::<Vec<_>>());
        check(&maze, &maze.walk(&moves.parse().unwrap()).unwrap());
    }
    assert_eq!(KINDS.split_whitespace().filter(|&kind| !seen.contains(kind)).collect::<Vec<_>>(), [""; 0]);
}
