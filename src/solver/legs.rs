//! Walks within one key set of a classic maze: to the next key, or to an exit that wins.

use super::{
    Budget, BudgetExceeded, ClassicMaze, Leg, Legs, MovesTo, fields,
    flat::{FlatIndex, FlatMaze, StepResult},
};
use crate::maze::{Direction, KeySet, Maze, Route, State, Tile};

const UNSEEN: u8 = u8::MAX;

/// Runs many small searches on one maze, with one set of buffers.
pub struct ClassicLegSearch<'m> {
    pub(super) flat: FlatMaze<'m>,
    /// The direction of the move that reached each place.
    came_by: Vec<u8>,
    queue: Vec<(u32, u32)>,
}

/// What a search does at a place.
enum VisitAction {
    GoOn,
    DeadEnd,
    Stop,
}

impl<'m> ClassicLegSearch<'m> {
    pub fn new(maze: ClassicMaze<'m>) -> Self {
        let flat = FlatMaze::new(maze);
        Self { came_by: vec![UNSEEN; flat.codes.len()], flat, queue: Vec::new() }
    }

    pub fn maze(&self) -> &'m Maze {
        self.flat.maze
    }

    /// Every key and winning exit that anyone who holds `held` can come to next. Such a one can walk back
    /// to the start, though perhaps only over an exit that was shut when they first passed it.
    pub fn targets(&mut self, held: KeySet) -> Vec<State> {
        let mut targets = Vec::new();
        self.explore(State::with_keys(self.maze().start().cell, held), |flat, place, entry, _| {
            let keys = flat.keys_after(place, held);
            targets.extend((entry == StepResult::Target).then(|| State::with_keys(flat.cell(place), keys)));
            if keys == held { VisitAction::GoOn } else { VisitAction::DeadEnd }
        });
        targets
    }

    fn legs_within(&mut self, from: State, only_nearest: bool) -> Vec<Leg> {
        let mut legs: Vec<Leg> = Vec::new();
        self.explore(from, |flat, place, entry, moves| {
            if only_nearest && legs.first().is_some_and(|first| moves > first.moves) {
                VisitAction::Stop
            } else if entry == StepResult::Target {
                legs.push(Leg {
                    to: State::with_keys(flat.cell(place), flat.keys_after(place, from.held.keys)),
                    moves,
                });
                VisitAction::DeadEnd
            } else {
                VisitAction::GoOn
            }
        });
        legs
    }

    /// The moves to the farthest thing that the goal needs, if every lock were open. No route is shorter.
    pub(super) fn least_moves(&mut self, from: State) -> usize {
        let maze = self.maze();
        let (mut missing, mut needs_exit, mut least) =
            (maze.required().minus(from.held.keys), maze.goal().needs_exit() && !maze.is_exit(from.cell), 0);
        self.explore(State::with_keys(from.cell, KeySet::ALL), |flat, place, _, moves| {
            let found = flat.keys_after(place, KeySet::NONE).common(missing);
            if !found.is_empty() || (needs_exit && flat.tile(place) == Tile::Exit) {
                (missing, least) = (missing.minus(found), moves);
                needs_exit &= flat.tile(place) != Tile::Exit;
            }
            if missing.is_empty() && !needs_exit { VisitAction::Stop } else { VisitAction::GoOn }
        });
        least
    }

    /// Always takes a nearest leg. That wins every maze that can be won; `None` also when cancelled.
    pub(super) fn greedy_route(&mut self, mut state: State, budget: &Budget) -> Option<Route> {
        let mut route = Route::default();
        while !self.maze().is_won(state) {
            if budget.is_cancelled() {
                return None;
            }
            state = self.nearest(state).first()?.to;
            route.0.extend(self.route_to(state).0);
        }
        Some(route)
    }

    fn explore(
        &mut self,
        from: State,
        mut visit: impl FnMut(&FlatMaze, FlatIndex, StepResult, usize) -> VisitAction,
    ) {
        self.came_by.fill(UNSEEN);
        self.queue.clear();
        let (entries, start) = (self.flat.entries(from.held.keys), self.flat.place(from.cell));
        self.came_by[start] = UNSEEN - 1;
        self.queue.push((start as u32, 0));
        let mut head = 0;
        while let Some(&(place, moves)) = self.queue.get(head) {
            head += 1;
            for (side, next) in self.flat.around(place as FlatIndex).into_iter().enumerate() {
                let entry = entries[self.flat.codes[next] as usize];
                if entry != StepResult::Shut && self.came_by[next] == UNSEEN {
                    self.came_by[next] = side as u8;
                    match visit(&self.flat, next, entry, moves as usize + 1) {
                        VisitAction::GoOn => self.queue.push((next as u32, moves + 1)),
                        VisitAction::DeadEnd => {}
                        VisitAction::Stop => return,
                    }
                }
            }
        }
    }
}

impl Legs for ClassicLegSearch<'_> {
    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.legs_within(from, false)
    }

    fn nearest(&mut self, from: State) -> Vec<Leg> {
        self.legs_within(from, true)
    }

    fn moves_to(&self, from: State, stop: State, _: &Budget) -> Result<MovesTo, BudgetExceeded> {
        Ok(fields::moves_to(&self.flat, from, stop))
    }

    fn route_to(&self, stop: State) -> Route {
        let (mut place, mut route) = (self.flat.place(stop.cell), Vec::new());
        while let Some(&direction) = Direction::ALL.get(self.came_by[place] as usize) {
            route.push(direction);
            place = self.flat.around(place)[direction.opposite().index()];
        }
        route.reverse();
        Route(route)
    }
}
