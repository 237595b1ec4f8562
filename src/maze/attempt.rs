//! An attempt: one play of a maze from the start, with unlimited undo and redo.

use std::sync::Arc;

use super::{Blocked, Direction, Maze, Route, State, Trail};

/// What one undo takes back.
#[derive(Clone, Debug, PartialEq, Eq)]
enum UndoEntry {
    Walk(Route),
    Restart,
}

/// Why [`Attempt::walk`] stopped before its last move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkError {
    Blocked(Blocked),
    /// The attempt already has [`Route::MOST_MOVES`].
    TooManyMoves,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    maze: Arc<Maze>,
    /// The undo history. The entries from index `done` on can be redone.
    entries: Vec<UndoEntry>,
    done: usize,
    /// The moves since the last restart, each with the state that it led to.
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

    /// How many restarts there have been, not counting undone restarts.
    pub fn restarts(&self) -> usize {
        self.entries[..self.done].iter().filter(|entry| **entry == UndoEntry::Restart).count()
    }

    pub fn can_undo(&self) -> bool {
        self.done > 0
    }

    pub fn can_redo(&self) -> bool {
        self.done < self.entries.len()
    }

    /// Makes `moves` up to the first that fails, as one entry of the undo history.
    pub fn walk(&mut self, moves: &[Direction]) -> Result<(), WalkError> {
        let before = self.moves();
        let result = self.advance(moves);
        if self.moves() > before {
            self.record(UndoEntry::Walk(Route(moves[..self.moves() - before].to_vec())));
        }
        result
    }

    /// Goes back to the start, in a way that can be undone. Returns whether anything changed, as do `undo` and `redo`.
    pub fn restart(&mut self) -> bool {
        let moved = !self.trail.is_empty();
        if moved {
            self.trail.steps.clear();
            self.record(UndoEntry::Restart);
        }
        moved
    }

    pub fn undo(&mut self) -> bool {
        let Some(done) = self.done.checked_sub(1) else { return false };
        self.done = done;
        if let UndoEntry::Walk(moves) = &self.entries[done] {
            self.trail.steps.truncate(self.moves() - moves.len());
        } else {
            let restart = self.entries[..done].iter().rposition(|entry| *entry == UndoEntry::Restart);
            self.done = restart.map_or(0, |index| index + 1);
            while self.done < done && self.redo() {}
        }
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(entry) = self.entries.get(self.done).cloned() else { return false };
        self.done += 1;
        match entry {
            UndoEntry::Walk(moves) => self.advance(moves.moves()).is_ok(),
            UndoEntry::Restart => {
                self.trail.steps.clear();
                true
            }
        }
    }

    /// Undoes back to just after the latest key, coin or toll before the current state, or else to the start.
    pub fn undo_to_pickup(&mut self) -> bool {
        let Some(last_leg) = self.trail.legs().last() else { return false };
        self.undo_to(last_leg.start);
        true
    }

    /// Makes `route` the attempt's moves, with the first `made` of them done and the rest ready to be redone.
    pub fn load_route(&mut self, route: &Route, made: usize) {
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
        // The target may lie inside an entry of several moves, such as a click makes. That entry is split in two.
        let short = target - self.moves();
        if short > 0
            && let UndoEntry::Walk(walk) = &mut self.entries[self.done]
        {
            let rest = UndoEntry::Walk(Route(walk.0.split_off(short)));
            self.entries.insert(self.done + 1, rest);
            self.redo();
        }
    }

    /// The whole history as text: a word for each entry, `*` for a restart, and `|` before what can be redone.
    pub fn history(&self) -> String {
        let word = |entry: &UndoEntry| match entry {
            UndoEntry::Walk(moves) => moves.to_string(),
            UndoEntry::Restart => "*".to_owned(),
        };
        let mut words: Vec<String> = self.entries.iter().map(word).collect();
        if self.can_redo() {
            words.insert(self.done, "|".to_owned());
        }
        words.join(" ")
    }

    /// Replays a [`Self::history`]. `None` if the history does not fit this maze.
    pub fn resume(maze: Arc<Maze>, history: &str) -> Option<Self> {
        let mut attempt = Self::new(maze);
        let mut done = usize::MAX;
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

    fn advance(&mut self, moves: &[Direction]) -> Result<(), WalkError> {
        for &direction in moves {
            if self.moves() == Route::MOST_MOVES {
                return Err(WalkError::TooManyMoves);
            }
            self.trail.steps.push(self.maze.step(self.state(), direction).map_err(WalkError::Blocked)?);
        }
        Ok(())
    }

    fn record(&mut self, entry: UndoEntry) {
        self.entries.truncate(self.done);
        self.entries.push(entry);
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
        assert_eq!(attempt.walk(&[Direction::Up]), Err(WalkError::Blocked(Blocked::Wall)));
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
        assert_eq!(attempt(&most).walk(&[Direction::Right]), Err(WalkError::TooManyMoves));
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
