//! A review in plain words.

use super::{Cause, Mistake, Review};
use crate::{
    maze::Key,
    words::{count, sequence},
};

impl Review {
    pub(crate) fn lost(&self) -> usize {
        self.order_loss + self.walking_loss
    }

    /// Three at par, two for an optimal order, and one for any other win.
    pub(crate) fn stars(&self) -> u8 {
        1 + u8::from(self.order_loss == 0) + u8::from(self.lost() == 0)
    }

    /// With `name_order` off, it does not give the better order away.
    pub(crate) fn verdict(&self, name_order: bool) -> String {
        let mut verdict = match (self.won, self.lost()) {
            (true, 0) => return "Par. No route is shorter.".into(),
            (false, 0) => return "On par so far: no move has been lost.".into(),
            (true, lost) => format!("{lost} over par."),
            (false, lost) => format!("{} lost so far.", count(lost, "move")),
        };
        let order = |keys: &[Key]| if keys.is_empty() { "no key".into() } else { sequence(keys) };
        verdict += &match self.order_loss {
            0 if self.order.len() < 2 => String::new(),
            0 => " Your order of keys was optimal.".into(),
            lost if name_order => {
                format!(
                    " {lost} came from the order: you took {}, and {} is shorter.",
                    order(&self.order),
                    order(&self.optimal_order)
                )
            }
            lost => format!(" {lost} came from the order of the keys."),
        };
        if self.walking_loss > 0 {
            verdict += &format!(" {} came from walking.", self.walking_loss);
        }
        verdict
    }
}

impl Mistake {
    /// With `name_key` off, it does not say which key was the better one.
    pub fn words(&self, name_key: bool) -> String {
        let moves = match (self.moves.start + 1, self.moves.end) {
            (first, last) if first == last => format!("Move {first}"),
            (first, last) => format!("Moves {first} to {last}"),
        };
        let name = |key: Option<Key>| key.map_or("the exit".into(), |key| format!("key {key}"));
        let cause = match self.cause {
            Cause::Walking => "a detour".into(),
            Cause::Order { took, better } if name_key && took != better => {
                format!("you went for {}, not {}", name(took), name(better))
            }
            Cause::Order { took, .. } => format!("you went for {}", name(took)),
        };
        format!("{moves} lost {}: {cause}. Moving {} was better.", self.lost, self.better.word())
    }
}
