//! One go at a maze, with unlimited undo and redo.

use std::sync::Arc;

use super::{Blocked, Direction, Maze, Route, State, Trail};

/// What one undo takes back.
#[derive(Clone, Debug, PartialEq, Eq)]
enum UndoEntry {
    Walk(Route),
    Restart,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    maze: Arc<Maze>,
    /// Those from `done` on can be redone.
    entries: Vec<UndoEntry>,
    done: usize,
    /// The moves since the last restart.
    trail: Trail,
}

impl Attempt {
    pub fn new(maze: Arc<Maze>) -> Self {
        Self { trail: Trail::new(maze.start()), maze, entries: Vec::new(), done: 0 }
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    pub fn moves(&self) -> usize {
        self.trail.len()
    }

    pub fn state(&self) -> State {
        self.trail.end()
    }

    pub fn is_won(&self) -> bool {
        self.maze.is_won(self.state())
    }

    /// How many restarts there have been, less those that were undone.
    pub fn restarts(&self) -> usize {
        self.entries[..self.done].iter().filter(|entry| **entry == UndoEntry::Restart).count()
    }

    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.entries.len()
    }

    /// Makes the moves up to the first blocked one, as one step of the history.
    pub fn walk(&mut self, moves: &[Direction]) -> Result<(), Blocked> {
        let before = self.moves();
        let result = self.advance(moves);
        if self.moves() > before {
            self.record(UndoEntry::Walk(Route(moves[..self.moves() - before].to_vec())));
        }
        result
    }

    pub fn restart(&mut self) -> bool {
        let moved = !self.trail.is_empty();
        if moved {
            self.rewind_to(0);
            self.record(UndoEntry::Restart);
        }
        moved
    }

    pub fn undo(&mut self) -> bool {
        let Some(done) = self.done.checked_sub(1) else { return false };
        self.done = done;
        if let UndoEntry::Walk(moves) = &self.entries[done] {
            self.rewind_to(self.moves() - moves.len());
        } else {
            let restart = self.entries[..done].iter().rposition(|step| *step == UndoEntry::Restart);
            self.done = restart.map_or(0, |index| index + 1);
            while self.done < done && self.redo() {}
        }
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(step) = self.entries.get(self.done).cloned() else { return false };
        self.done += 1;
        match step {
            UndoEntry::Walk(moves) => self.advance(moves.moves()).is_ok(),
            UndoEntry::Restart => {
                self.rewind_to(0);
                true
            }
        }
    }

    /// Goes back to the moment of the last stop; from that moment, to the one before.
    pub fn undo_to_pickup(&mut self) -> bool {
        let moves = self.moves();
        if moves == 0 {
            return false;
        }
        let target = (1..moves).rev().find(|&n| self.trail.steps[n - 1].is_stop()).unwrap_or(0);
        self.undo_to(target);
        true
    }

    /// Goes to the moment `made` moves along `route`, as steps that can be undone, with the rest to be redone.
    pub fn take_up(&mut self, route: &Route, made: usize) {
        if self.trail.route() != *route {
            self.restart();
            let _ = route.moves().iter().try_for_each(|&direction| self.walk(&[direction]));
        }
        self.undo_to(made.min(self.moves()));
    }

    /// Goes back until only `target` moves are made.
    pub fn undo_to(&mut self, target: usize) {
        while self.moves() > target {
            self.undo();
        }
        // The target may lie in the middle of a clicked walk, which then becomes two steps.
        let short = target - self.moves();
        if short > 0
            && let UndoEntry::Walk(walk) = &mut self.entries[self.done]
        {
            let rest = UndoEntry::Walk(Route(walk.0.split_off(short)));
            self.entries.insert(self.done + 1, rest);
            self.redo();
        }
    }

    /// The whole history as text: a word a step, `*` for a restart, and `|` before what can be redone.
    pub fn history(&self) -> String {
        let word = |step: &UndoEntry| match step {
            UndoEntry::Walk(moves) => moves.to_string(),
            UndoEntry::Restart => "*".to_owned(),
        };
        let mut words: Vec<String> = self.entries.iter().map(word).collect();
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
            if self.moves() == Route::MOST_MOVES {
                return Err(Blocked::TooManyMoves);
            }
            self.trail.steps.push(self.maze.step(self.state(), direction)?);
        }
        Ok(())
    }

    fn rewind_to(&mut self, moves: usize) {
        self.trail.steps.truncate(moves);
    }

    fn record(&mut self, step: UndoEntry) {
        self.entries.truncate(self.done);
        self.entries.push(step);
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
        assert_eq!(attempt.state().held.keys.len(), 1);
        attempt.undo();
        assert_eq!(attempt.state().held.keys.len(), 0);
        attempt.redo();
        assert_eq!(attempt.state().held.keys.len(), 1);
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
            std::iter::from_fn(|| attempt.undo().then(|| attempt.trail().route().to_string())).collect();
        assert_eq!(routes, ["RRR", "RR", "", "R", ""]);
    }

    #[test]
    fn going_back_to_a_pickup_splits_a_clicked_walk() {
        let mut attempt = attempt("RRRD D");
        attempt.undo_to_pickup();
        assert_eq!(attempt.history(), "RR | RD D");
        attempt.undo_to_pickup();
        assert!(attempt.trail().is_empty());
    }

    #[test]
    fn no_route_and_no_attempt_goes_past_the_most_moves() {
        let most = "RL".repeat(Route::MOST_MOVES / 2);
        assert_eq!(attempt(&most).walk(&[Direction::Right]), Err(Blocked::TooManyMoves));
        assert!(Attempt::resume(Arc::new(maze(BEND)), &format!("{most} R")).is_none());
        assert_eq!(
            format!("{most}R").parse::<Route>().unwrap_err().to_string(),
            "move 100001 is one too many: a route has at most 100000 moves"
        );
    }

    #[test]
    fn a_history_of_another_maze_is_refused() {
        assert!(Attempt::resume(Arc::new(maze(BEND)), "R D").is_none());
    }
}
