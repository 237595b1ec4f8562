//! Finds legs (shortest walks to the next new key or winning exit) in a classic maze, by breadth-first search.
//!
//! The general `LegSearch` finds the same legs, but needs a table of every move, and two states for each cell. Using it
//! for classic mazes too would make a review up to a fifth more work, and generating a level more still.

use super::{
    DistanceField,
    flat_maze::{FlatIndex, FlatMaze, StepResult},
};
use crate::{
    maze::{Direction, KeySet, Maze, Route, State, Tile},
    solver::{Budget, BudgetExceeded, Leg, Legs, MovesTo},
};

const UNSEEN: u8 = u8::MAX;

/// Runs many small searches on one maze, with one set of buffers.
pub struct ClassicLegSearch<'m> {
    pub flat: FlatMaze<'m>,
    /// The direction of the move that reached each position. The search's start has `UNSEEN - 1`.
    came_by: Vec<u8>,
    /// Positions, each with its distance.
    queue: Vec<(u32, u32)>,
}

/// What a search does after it has reached a cell.
enum VisitAction {
    Continue,
    DeadEnd,
    Stop,
}

impl<'m> ClassicLegSearch<'m> {
    pub fn new(flat: FlatMaze<'m>) -> Self {
        Self { came_by: vec![UNSEEN; flat.codes.len()], flat, queue: Vec::new() }
    }

    pub fn maze(&self) -> &'m Maze {
        self.flat.maze
    }

    /// Every new key and winning exit that someone who holds `held` can reach next, wherever they stand. They
    /// can always walk back to the start, so the search begins there. It goes on past exits, because the way
    /// back may cross an exit that was shut the first time.
    pub fn targets(&mut self, held: KeySet) -> Vec<State> {
        let mut targets = Vec::new();
        self.explore(State::with_keys(self.maze().start().cell, held), |flat, pos, result, _| {
            let keys = flat.keys_after(pos, held);
            targets.extend((result == StepResult::Target).then(|| State::with_keys(flat.cell(pos), keys)));
            if keys == held { VisitAction::Continue } else { VisitAction::DeadEnd }
        });
        targets
    }

    fn legs_within(&mut self, from: State, only_nearest: bool) -> Vec<Leg> {
        let mut legs: Vec<Leg> = Vec::new();
        self.explore(from, |flat, pos, result, moves| {
            if only_nearest && legs.first().is_some_and(|first| moves > first.moves) {
                VisitAction::Stop
            } else if result == StepResult::Target {
                legs.push(Leg {
                    to: State::with_keys(flat.cell(pos), flat.keys_after(pos, from.held.keys)),
                    moves,
                });
                VisitAction::DeadEnd
            } else {
                VisitAction::Continue
            }
        });
        legs
    }

    /// The moves to the farthest thing that the goal needs, if every lock were open. No route is shorter.
    pub fn lower_bound(&mut self, from: State) -> usize {
        let maze = self.maze();
        let mut missing = maze.required().minus(from.held.keys);
        let mut needs_exit = maze.goal().needs_exit() && !maze.is_exit(from.cell);
        let mut least = 0;
        self.explore(State::with_keys(from.cell, KeySet::ALL), |flat, pos, _, moves| {
            let found = flat.keys_after(pos, KeySet::NONE).common(missing);
            if !found.is_empty() || (needs_exit && flat.tile(pos) == Tile::Exit) {
                missing = missing.minus(found);
                least = moves;
                needs_exit &= flat.tile(pos) != Tile::Exit;
            }
            if missing.is_empty() && !needs_exit { VisitAction::Stop } else { VisitAction::Continue }
        });
        least
    }

    /// A route that always takes a nearest leg, which wins every maze that can be won. `None` if cancelled.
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
        let step_results = self.flat.step_results(from.held.keys);
        let start = self.flat.pos(from.cell);
        self.came_by[start] = UNSEEN - 1;
        self.queue.push((start as u32, 0));
        let mut head = 0;
        while let Some(&(pos, moves)) = self.queue.get(head) {
            head += 1;
            for (side, next) in self.flat.neighbours(pos as FlatIndex).into_iter().enumerate() {
                let result = step_results[self.flat.codes[next] as usize];
                if result != StepResult::Shut && self.came_by[next] == UNSEEN {
                    self.came_by[next] = side as u8;
                    match visit(&self.flat, next, result, moves as usize + 1) {
                        VisitAction::Continue => self.queue.push((next as u32, moves + 1)),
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
        let field = DistanceField::spread(&self.flat, from.held.keys, vec![(stop.cell, 0)]);
        Ok(Box::new(move |state| field.at(state.cell)))
    }

    fn route_to(&self, stop: State) -> Route {
        let (mut pos, mut route) = (self.flat.pos(stop.cell), Vec::new());
        while let Some(&direction) = Direction::ALL.get(self.came_by[pos] as usize) {
            route.push(direction);
            pos = self.flat.neighbours(pos)[direction.opposite().index()];
        }
        route.reverse();
        Route(route)
    }
}
