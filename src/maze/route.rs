//! A sequence of moves, and its `UDLR` text.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Direction;

/// A sequence of moves. It prints as `UDLR` text, and parses from it in either case and with any spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route(pub(crate) Vec<Direction>);

/// Why some moves can't be read or played. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} {problem}")]
pub struct RouteError {
    pub(crate) number: usize,
    pub(super) problem: String,
}

impl RouteError {
    pub(crate) fn is_too_long(&self) -> bool {
        self.number > Route::MOST_MOVES
    }
}

impl Route {
    /// The most moves that are read from text, or made in one attempt.
    pub const MOST_MOVES: usize = 100_000;

    /// The moves, in order.
    pub fn moves(&self) -> &[Direction] {
        &self.0
    }

    /// How many moves there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no moves.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<Direction> for Route {
    fn from_iter<I: IntoIterator<Item = Direction>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|direction| direction.letter()).collect::<String>())
    }
}

impl FromStr for Route {
    type Err = RouteError;

    fn from_str(text: &str) -> Result<Self, RouteError> {
        let letters = text.chars().filter(|ch| !ch.is_whitespace());
        letters
            .zip(1..)
            .map(|(letter, number)| {
                if number > Self::MOST_MOVES {
                    let problem = format!("is one too many: a route has at most {} moves", Self::MOST_MOVES);
                    return Err(RouteError { number, problem });
                }
                Direction::from_letter(letter).ok_or_else(|| RouteError {
                    number,
                    problem: format!("is {letter:?}, but a move is one of U, D, L and R"),
                })
            })
            .collect()
    }
}
