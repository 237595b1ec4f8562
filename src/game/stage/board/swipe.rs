//! Reading moves from a finger that slides over the board.
//!
//! However long or bent, a swipe is one move. A second move needs a clear turn, made after the first move has been
//! shown.

use std::time::Duration;

use bevy::prelude::*;

use crate::{game::stage::input::TAP_SLACK, maze::Direction};

/// The least length of a swipe in logical pixels, whatever the size of the board.
const MIN_LENGTH: f32 = 24.0;
/// How long it takes to show a move, and for the player to see it.
const TIME_TO_SEE: Duration = Duration::from_millis(250);
/// A clear turn goes at least this many times as far along its new direction as across: within 18° of the direction.
const MIN_TURN_RATIO: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Swipe {
    /// Where the stretch that is being measured began.
    from: Vec2,
    /// Where the finger was when it last did more than tremble.
    travelled_to: Vec2,
    /// The last move, and when it was made.
    last_move: Option<(Direction, Duration)>,
}

pub enum SwipeProgress {
    /// The finger only trembles.
    Rests,
    /// The finger is on its way, but has made no new move.
    Travels,
    /// The finger has made a move.
    Moves(Direction),
}

impl Swipe {
    pub fn new(from: Vec2) -> Self {
        Self { from, travelled_to: from, last_move: None }
    }

    /// The finger has reached `to`, at `time` or later. If that makes a move, the move counts as made at `now`.
    pub fn follow(&mut self, to: Vec2, time: Duration, now: Duration) -> SwipeProgress {
        if let Some(direction) = self.next_move(to, time) {
            *self = Self { last_move: Some((direction, now)), ..Self::new(to) };
            return SwipeProgress::Moves(direction);
        }
        if to.distance(self.travelled_to) <= TAP_SLACK / 2.0 {
            return SwipeProgress::Rests;
        }
        self.travelled_to = to;
        SwipeProgress::Travels
    }

    fn next_move(&mut self, to: Vec2, time: Duration) -> Option<Direction> {
        let stretch = to - self.from;
        let direction = direction_of(stretch);
        let is_long = stretch.length() >= MIN_LENGTH;
        let Some((before, made)) = self.last_move else { return is_long.then_some(direction) };
        let is_shown = time >= made + TIME_TO_SEE;
        let is_clear_turn = stretch.abs().max_element() >= MIN_TURN_RATIO * stretch.abs().min_element();
        if is_shown && is_long && is_clear_turn && direction != before {
            return Some(direction);
        }
        // A turn is measured from the end of the last straight stretch, or from where the finger was when the move was
        // seen.
        if !is_shown || is_long || (direction == before && stretch.length() > TAP_SLACK) {
            self.from = to;
        }
        None
    }
}

fn direction_of(stretch: Vec2) -> Direction {
    match (stretch.x.abs() > stretch.y.abs(), stretch.x > 0.0, stretch.y > 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Down,
        (false, _, false) => Direction::Up,
    }
}
