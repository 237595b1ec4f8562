//! Hints in five steps, each giving away a little more.

use std::cmp::Ordering;

use crate::{
    coach::{ChoiceCost, Hint, HintReason},
    maze::Tile,
    words::{count, sentence},
};

impl Hint {
    /// What the hint says at `step`, from 1 to [`Self::STEPS`].
    pub fn words(&self, step: usize) -> String {
        let (Some(next_move), Some(next_stop)) = (self.way.steps.first(), self.next_stop) else {
            return self.why_words();
        };
        let words = match step {
            ..=1 if !self.is_proven() => {
                return "Par is undecided, so hints follow the best known route.".into();
            }
            ..=1 if self.lost == 0 => "Par is still within reach.".into(),
            ..=1 => format!(
                "You have lost {}. Undo {} to be on par again.",
                count(self.lost, "move"),
                count(self.undo, "move")
            ),
            2 if next_stop.tile == Tile::Exit => format!("Go for {}.", next_stop.name()),
            2 => format!("Go for {} next.", next_stop.name()),
            Self::WHY => self.why_words(),
            4 => format!("Move {}.", next_move.direction.word()),
            _ => format!("{} to go.", count(self.way.len(), "move")),
        };
        if self.is_proven() { words } else { format!("On the best known route: {words}") }
    }

    pub fn why_words(&self) -> String {
        let Some(next) = self.next_stop else { return "The level is won.".into() };
        let name = next.name();
        let is_away = |away: usize| format!("{name} is {} away", count(away, "move"));
        sentence(&match self.why {
            HintReason::Rival { rival, rival_away, away, price } => {
                let verb = match rival.tile {
                    Tile::Exit => "going there now",
                    Tile::Toll => "paying it first",
                    _ => "taking it first",
                };
                let price = price_words(price);
                match rival_away.cmp(&away) {
                    Ordering::Less => format!("{} is nearer, but {verb} {price}", rival.name()),
                    Ordering::Equal => format!("{} is just as near, but {verb} {price}", rival.name()),
                    Ordering::Greater => {
                        format!("{}, and going for {} first {price}", is_away(away), rival.name_beside(next))
                    }
                }
            }
            HintReason::Gates { price } => {
                format!("reaching {name} with the gates the wrong way round {}", price_words(price))
            }
            HintReason::OnlyChoice { away, are_all_keys } => {
                let thing = if are_all_keys { "key" } else { "thing" };
                format!("{name} is the only {thing} that you can reach next, {} away", count(away, "move"))
            }
            HintReason::AllAlike { away } => {
                format!("{}, and every choice from here costs the same", is_away(away))
            }
            HintReason::Exit { away } => format!("{}, and no detour makes that shorter", is_away(away)),
            HintReason::Unproven { least } => {
                format!("it takes {} from here, and none takes under {least}", count(self.way.len(), "move"))
            }
            HintReason::Won => "the level is won".into(),
        })
    }
}

fn price_words(price: ChoiceCost) -> String {
    match price {
        ChoiceCost::Moves(moves) => format!("costs {moves} more"),
        ChoiceCost::NoWin => "leaves no way to win".into(),
    }
}
