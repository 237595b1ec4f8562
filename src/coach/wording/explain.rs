//! In plain words, why one stop (a key, coin, toll or win) should not come first.

use super::{Audience, Ring};
use crate::{
    coach::{ChoiceExplanation, ChoiceReason, TwistKind},
    words::{count, sentence},
};

fn times(number: usize) -> String {
    match number {
        1 => "once".into(),
        2 => "twice".into(),
        3 => "three times".into(),
        _ => format!("{number} times"),
    }
}

impl ChoiceExplanation {
    /// The reason, for a player who has just been told what the choice costs. `None` if it would only repeat that.
    pub fn cause_on_board(&self) -> Option<String> {
        let has_cause = !matches!(self.reason, ChoiceReason::Distances { .. } | ChoiceReason::Totals { .. });
        has_cause.then(|| self.words(Audience::Board))
    }

    pub fn words(&self, audience: Audience) -> String {
        let worse = self.worse.name(Ring::Red, audience);
        let better = self.better.name_beside(self.worse, Ring::Green, audience);
        let moves = |difference: isize| count(difference.unsigned_abs(), "move");
        sentence(&match &self.reason {
            ChoiceReason::Lock { key, saves, .. } => {
                format!("with {key} in hand, lock {} saves {}", key.lock_letter(), count(*saves, "move"))
            }
            ChoiceReason::Corridor { cells, times: often, instead } => {
                let corridor = match (audience, cells.as_slice()) {
                    (Audience::TextOnly, [first, .., last]) => format!("from {first} to {last}"),
                    _ => "the yellow stretch".into(),
                };
                let instead = match instead {
                    0 => "when there is no need to".into(),
                    _ => format!("not {}", times(*instead)),
                };
                format!(
                    "with {worse} first, even the shortest win walks {corridor} {}, {instead}",
                    times(*often)
                )
            }
            ChoiceReason::Distances { onward: onward @ 1.., .. } => {
                format!("from {worse}, the rest takes {} more than from {better}", moves(*onward))
            }
            ChoiceReason::Distances { there, onward } => {
                let rest = if *onward == 0 { "no".into() } else { format!("only {}", moves(*onward)) };
                format!("{worse} is {} farther than {better}, and the rest is {rest} shorter", moves(*there))
            }
            ChoiceReason::Totals { worse: by_worse, better: by_better } => {
                format!("the win takes {by_worse} moves with {worse} first, and {by_better} with {better}")
            }
            ChoiceReason::Fatal { twist: Some(twist), .. } if twist.kind == TwistKind::Brake => {
                format!("you need {} shut, to stop against it", twist.name(audience))
            }
            ChoiceReason::Fatal { twist: Some(_), unsolvable, .. } => {
                format!("{worse} is in the way: after it, {unsolvable}")
            }
            ChoiceReason::Fatal { unsolvable, .. } => format!("after {worse}, {unsolvable}"),
        })
    }
}
