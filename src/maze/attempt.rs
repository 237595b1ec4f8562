//! One go at a maze, with unlimited undo and redo.

use std::sync::Arc;

use super::{Blocked, Direction, Maze, Route, State};

/// What one undo takes back.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Walk(Route),
    Restart,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    maze: Arc<Maze>,
    /// Those from `done` on can be redone.
    steps: Vec<Step>,
    done: usize,
    /// The moves since the last restart, and the states that they pass through.
    route: Route,
    trail: Vec<State>,
}

impl Attempt {
    pub fn new(maze: Arc<Maze>) -> Self {
        Self { trail: vec![maze.start()], maze, steps: Vec::new(), done: 0, route: Route::default() }
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    pub fn state(&self) -> State {
        self.trail[self.route.len()]
    }

    pub fn is_won(&self) -> bool {
        self.maze.is_won(self.state())
    }

    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.steps.len()
    }

    /// Makes the moves up to the first blocked one, as one step of the history.
    pub fn walk(&mut self, moves: &[Direction]) -> Result<(), Blocked> {
        let before = self.route.len();
        let result = self.advance(moves);
        if self.route.len() > before {
            self.record(Step::Walk(Route(self.route.0[before..].to_vec())));
        }
        result
    }

    pub fn restart(&mut self) -> bool {
        let moved = !self.route.is_empty();
        if moved {
            self.rewind_to(0);
            self.record(Step::Restart);
        }
        moved
    }

    pub fn undo(&mut self) -> bool {
        let Some(done) = self.done.checked_sub(1) else { return false };
        self.done = done;
        if let Step::Walk(moves) = &self.steps[done] {
            self.rewind_to(self.route.len() - moves.len());
        } else {
            let restart = self.steps[..done].iter().rposition(|step| *step == Step::Restart);
            self.done = restart.map_or(0, |index| index + 1);
            while self.done < done && self.redo() {}
        }
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(step) = self.steps.get(self.done).cloned() else { return false };
        self.done += 1;
        match step {
            Step::Walk(moves) => self.advance(moves.moves()).is_ok(),
            Step::Restart => {
                self.rewind_to(0);
                true
            }
        }
    }

    /// Goes back to the moment when the last key was picked up; from that moment, to the one before.
    pub fn undo_to_pickup(&mut self) -> bool {
        let moves = self.route.len();
        if moves == 0 {
            return false;
        }
        let target = (1..moves).rev().find(|&n| self.trail[n].keys != self.trail[n - 1].keys).unwrap_or(0);
        self.undo_to(target);
        true
    }

    /// Goes to the moment `made` moves along `route`, as steps that can be undone, with the rest to be redone.
    pub fn take_up(&mut self, route: &Route, made: usize) {
        if self.route != *route {
            self.restart();
            let _ = route.moves().iter().try_for_each(|&direction| self.walk(&[direction]));
        }
        self.undo_to(made.min(self.route.len()));
    }

    fn undo_to(&mut self, target: usize) {
        while self.route.len() > target {
            self.undo();
        }
        // The target may lie in the middle of a clicked walk, which then becomes two steps.
        let short = target - self.route.len();
        if short > 0
            && let Step::Walk(walk) = &mut self.steps[self.done]
        {
            let rest = Step::Walk(Route(walk.0.split_off(short)));
            self.steps.insert(self.done + 1, rest);
            self.redo();
        }
    }

    /// The whole history as text: a word a step, `*` for a restart, and `|` before what can be redone.
    pub fn history(&self) -> String {
        let word = |step: &Step| match step {
            Step::Walk(moves) => moves.to_string(),
            Step::Restart => "*".to_owned(),
        };
        let mut words: Vec<String> = self.steps.iter().map(word).collect();
        if self.can_redo() {
            words.insert(self.done, "|".to_owned());
        }
        words.join(" ")
    }

    /// Replays a [`Self::history`]. `None` if it does not fit this maze.
    pub fn resume(maze: Arc<Maze>, history: &str) -> Option<Self> {
        let (mut attempt, mut done) = (Self::new(maze), usize::MAX);
        for word in history.split_whitespace() {
            match word {
                "|" => done = attempt.done,
                "*" => attempt.restart().then_some(())?,
                _ => attempt.walk(word.parse::<Route>().ok()?.moves()).ok()?,
            }
        }
        while attempt.done > done {
            attempt.undo();
        }
        Some(attempt)
    }

    fn advance(&mut self, moves: &[Direction]) -> Result<(), Blocked> {
        for &direction in moves {
            self.trail.push(self.maze.step(self.state(), direction)?);
            self.route.0.push(direction);
        }
        Ok(())
    }

    fn rewind_to(&mut self, moves: usize) {
        self.route.0.truncate(moves);
        self.trail.truncate(moves + 1);
    }

    fn record(&mut self, step: Step) {
        self.steps.truncate(self.done);
        self.steps.push(step);
        self.done += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maze::samples::{BEND, maze};

    fn attempt(history: &str) -> Attempt {
        Attempt::resume(Arc::new(maze(BEND)), history).unwrap()
    }

    #[test]
    fn undo_puts_the_key_back() {
        let mut attempt = attempt("R R");
        assert_eq!(attempt.state().keys.len(), 1);
        attempt.undo();
        assert_eq!(attempt.state().keys.len(), 0);
        attempt.redo();
        assert_eq!(attempt.state().keys.len(), 1);
    }

    #[test]
    fn a_bump_is_no_move_and_keeps_the_redo() {
        let mut attempt = attempt("R | R");
        assert_eq!(attempt.walk(&[Direction::Up]), Err(Blocked::Wall));
        assert_eq!(attempt.history(), "R | R");
    }

    #[test]
    fn restarts_can_be_undone() {
        let mut attempt = attempt("R * RR R *");
        let routes: Vec<_> =
            std::iter::from_fn(|| attempt.undo().then(|| attempt.route().to_string())).collect();
        assert_eq!(routes, ["RRR", "RR", "", "R", ""]);
    }

    #[test]
    fn going_back_to_a_pickup_splits_a_clicked_walk() {
        let mut attempt = attempt("RRRD D");
        attempt.undo_to_pickup();
        assert_eq!(attempt.history(), "RR | RD D");
        attempt.undo_to_pickup();
        assert!(attempt.route().is_empty());
    }

    #[test]
    fn a_history_of_another_maze_is_refused() {
        assert!(Attempt::resume(Arc::new(maze(BEND)), "R D").is_none());
    }
}
