//! Why one stop should not come first, as something that can be pointed at.

use serde::{Deserialize, Serialize};

use super::{Stop, Weighing};
use crate::{
    maze::{Cell, Key},
    words::{count, sentence},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    /// A leg of the better order goes through this lock, and would take so many more moves without it.
    Lock { key: Key, key_cell: Cell, lock_cell: Cell, saves: usize },
    /// Every shortest win that takes the worse stop first makes each step between these cells at least so
    /// many `times`. The better order makes it so many `instead`.
    Corridor { cells: Vec<Cell>, times: usize, instead: usize },
    /// How much longer the way to the worse stop is than to the better, and the way on from it. Either may
    /// be negative.
    Distances { there: isize, onward: isize },
    /// What is lost for good, as a clause.
    Fatal { lack: String, culprits: Vec<Cell> },
}

/// Whether the reader has a board with marks on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Board,
    TextOnly,
}

fn times(number: usize) -> String {
    match number {
        1 => "once".into(),
        2 => "twice".into(),
        3 => "three times".into(),
        _ => format!("{number} times"),
    }
}

impl Weighing {
    pub fn words(&self, sight: Sight) -> String {
        let (worse, better) = (self.worse.name(), self.better.name_beside(self.worse));
        let moves = |difference: isize| count(difference.unsigned_abs(), "move");
        sentence(&match &self.reason {
            Reason::Lock { key, saves, .. } => {
                format!("with {key} in hand, lock {} saves {}", key.lock_letter(), count(*saves, "move"))
            }
            Reason::Corridor { cells, times: often, instead } => {
                let corridor = match (sight, cells.as_slice()) {
                    (Sight::TextOnly, [first, .., last]) => format!("from {first} to {last}"),
                    _ => "the marked stretch".into(),
                };
                let instead = match instead {
                    0 => "when there is no need to".into(),
                    _ => format!("not {}", times(*instead)),
                };
                format!(
                    "{} first means walking {corridor} {}, {instead}",
                    going_for(self.worse),
                    times(*often)
                )
            }
            Reason::Distances { onward: onward @ 1.., .. } => {
                format!("from {worse}, the rest takes {} more than from {better}", moves(*onward))
            }
            Reason::Distances { there, onward } => {
                let rest = if *onward == 0 { "no".into() } else { format!("only {}", moves(*onward)) };
                format!("{worse} is {} farther than {better}, and the rest is {rest} shorter", moves(*there))
            }
            Reason::Fatal { lack, .. } => format!("after {worse}, {lack}"),
        })
    }
}

fn going_for(stop: Stop) -> String {
    match stop.tile.letter() {
        Some(key) => format!("taking {key}"),
        None => format!("going to that {}", stop.noun()),
    }
}
