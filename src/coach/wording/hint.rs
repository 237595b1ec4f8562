//! A hint in plain words, in five steps that each give away a little more.

use std::cmp::Ordering;

use super::{Audience, Ring};
use crate::{
    coach::{ChoiceCost, Hint, HintReason},
    maze::Tile,
    words::{count, sentence},
};

impl Hint {
    /// What the hint says at `step`, from 1 to [`Self::STEPS`].
    pub fn words(&self, step: usize, audience: Audience) -> String {
        let (Some(next_move), Some((next_stop, reason))) = (self.way.steps.first(), self.next) else {
            return self.why_words(audience);
        };
        let is_proven = !matches!(reason, HintReason::Unproven { .. });
        let words = match step {
            ..=1 if !is_proven => {
                return "The shortest way is not known, so hints follow the best known route.".into();
            }
            ..=1 if self.lost == 0 => "Par is still within reach.".into(),
            ..=1 => format!(
                "You have lost {}. Undo {} to be on par again.",
                count(self.lost, "move"),
                count(self.undo, "move")
            ),
            2 if next_stop.tile == Tile::Exit => format!("Go for {}.", next_stop.name(Ring::Green, audience)),
            2 => format!("Next, go for {}.", next_stop.name(Ring::Green, audience)),
            Self::WHY => self.why_words(audience),
            4 => format!("Move {}.", next_move.direction.word()),
            _ if audience == Audience::Board => {
                format!("Follow the line: {} to go.", count(self.way.len(), "move"))
            }
            _ => format!("{} to go.", count(self.way.len(), "move")),
        };
        if is_proven { words } else { format!("On the best known route: {words}") }
    }

    pub fn why_words(&self, audience: Audience) -> String {
        let Some((next, reason)) = self.next else { return "The level is won.".into() };
        let name = next.name(Ring::Green, audience);
        let is_away = |distance: usize| format!("{name} is {} away", count(distance, "move"));
        sentence(&match reason {
            HintReason::Rival { rival, rival_distance, distance, cost } => {
                let verb = match rival.tile {
                    Tile::Exit => "going there now",
                    Tile::Toll => "paying it first",
                    _ => "taking it first",
                };
                let cost = cost_words(cost);
                match rival_distance.cmp(&distance) {
                    Ordering::Less => {
                        format!("{} is nearer, but {verb} {cost}", rival.name(Ring::Red, audience))
                    }
                    Ordering::Equal => {
                        format!("{} is just as near, but {verb} {cost}", rival.name(Ring::Red, audience))
                    }
                    Ordering::Greater => {
                        let rival = rival.name_beside(next, Ring::Red, audience);
                        format!("{}, and going for {rival} first {cost}", is_away(distance))
                    }
                }
            }
            HintReason::Gates { cost } => {
                format!("reaching {name} with the gates the wrong way round {}", cost_words(cost))
            }
            HintReason::OnlyChoice { distance, are_all_keys } => {
                let thing = if are_all_keys { "key" } else { "thing" };
                let moves = count(distance, "move");
                format!("{name} is the only {thing} that you can reach next, {moves} away")
            }
            HintReason::AllAlike { distance } => {
                format!("{}, and every choice from here costs the same", is_away(distance))
            }
            HintReason::Exit { distance } => {
                format!("{}, and no detour makes that shorter", is_away(distance))
            }
            HintReason::NotCompared { distance } => format!("{} on a shortest route", is_away(distance)),
            HintReason::Unproven { lower_bound } => {
                let moves = count(self.way.len(), "move");
                format!("it takes {moves} from here, and none takes under {lower_bound}")
            }
        })
    }
}

fn cost_words(cost: ChoiceCost) -> String {
    match cost {
        ChoiceCost::Moves(moves) => format!("costs {}", count(moves, "more move")),
        ChoiceCost::NoWin => "leaves no way to win".into(),
    }
}
