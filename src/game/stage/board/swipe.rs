//! Reading moves from a finger that slides over the board.
//!
//! However long or bent, a swipe is one move. It makes another only by turning plainly after that move has been shown.

use std::time::Duration;

use bevy::prelude::*;

use crate::{game::stage::input::TAP_SLACK, maze::Direction};

/// In logical pixels, whatever the size of the board.
const LENGTH: f32 = 24.0;
/// How long it takes to show a move, and for the player to see it.
const TIME_TO_SEE: Duration = Duration::from_millis(250);
/// A plain turn goes this many times as far along its new direction as across: within 18° of it.
const PLAINNESS: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Swipe {
    /// Where the stretch that is being measured began.
    from: Vec2,
    /// Where the finger was when it was last seen to travel.
    travelled_to: Vec2,
    /// The last move, and when it was made.
    last_move: Option<(Direction, Duration)>,
}

pub enum SwipeProgress {
    /// The finger only trembles.
    Rests,
    Travels,
    Moves(Direction),
}

impl Swipe {
    pub fn new(from: Vec2) -> Self {
        Self { from, travelled_to: from, last_move: None }
    }

    /// The finger has reached `to`, at the earliest at `time`. A move that this makes is shown from `now` on.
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
        let is_long = stretch.length() >= LENGTH;
        let Some((before, made)) = self.last_move else { return is_long.then_some(direction) };
        let is_shown = time >= made + TIME_TO_SEE;
        let is_plain = stretch.abs().max_element() >= PLAINNESS * stretch.abs().min_element();
        if is_shown && is_long && is_plain && direction != before {
            return Some(direction);
        }
        // A turn is measured from where the finger last went on, or from where it was when the move was seen.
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
