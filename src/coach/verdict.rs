//! A review in plain words.

use super::{Cause, Comparison, Mistake, Stop};
use crate::{
    maze::Tile,
    words::{count, listed, sequence},
};

/// "c", "coin": all that could have come in another order.
fn nouns(stops: &[Stop]) -> Vec<String> {
    stops.iter().filter(|stop| stop.tile != Tile::Exit).map(|stop| stop.noun()).collect()
}

impl Comparison {
    pub fn lost(&self) -> usize {
        self.order_loss + self.walking_loss
    }

    /// With `name_order` off, it does not give the better order away.
    pub fn verdict(&self, name_order: bool) -> String {
        if let Some(fatal) = &self.fatal {
            let before = match self.lost() {
                0 => String::new(),
                lost => format!(" The moves before it lost {lost}."),
            };
            return format!("Move {} left no way to win. {}{before}", fatal.number, fatal.why);
        }
        let only_keys = self.stops.iter().all(|stop| matches!(stop.tile, Tile::Key(_) | Tile::Exit));
        let (of_keys, of_the_keys) = if only_keys { (" of keys", " of the keys") } else { ("", "") };
        let mut verdict = match (self.won, self.lost()) {
            (true, 0) => return "Par. No route is shorter.".into(),
            (false, 0) => return "On par so far: no move has been lost.".into(),
            (true, lost) => format!("{lost} over par."),
            (false, lost) => format!("{} lost so far.", count(lost, "move")),
        };
        verdict += &match self.order_loss {
            0 if nouns(&self.stops).len() < 2 => String::new(),
            0 => format!(" Your order{of_keys} was optimal."),
            lost if name_order => format!(" {lost} came from the order: {}.", self.better_order()),
            lost => format!(" {lost} came from the order{of_the_keys}."),
        };
        if self.walking_loss > 0 {
            verdict += &format!(" {} came from walking.", self.walking_loss);
        }
        verdict
    }

    fn better_order(&self) -> String {
        let mut pairs = self.stops.iter().zip(&self.optimal_stops);
        if let Some((&took, better)) = pairs.find(|(took, better)| took != better)
            && took.tile == better.tile
        {
            return format!("you took {}, and {} is better", took.name(), better.name_beside(took));
        }
        let order = |stops: &[Stop]| match nouns(stops) {
            keys if keys.is_empty() => "no key".into(),
            keys => sequence(keys),
        };
        format!("you took {}, and {} is shorter", order(&self.stops), order(&self.optimal_stops))
    }
}

impl Mistake {
    /// With `name_key` off, it does not say which stop was the better one.
    pub fn words(&self, name_key: bool) -> String {
        let moves = match (self.moves.start + 1, self.moves.end) {
            (first, last) if first == last => format!("Move {first}"),
            (first, last) => format!("Moves {first} to {last}"),
        };
        let cause = match self.cause {
            Cause::Walking => "a detour".into(),
            Cause::Order { took, better } if name_key => {
                format!("you went for {}, not {}", took.name(), better.name_beside(took))
            }
            Cause::Order { took, .. } => format!("you went for {}", took.name()),
        };
        format!("{moves} lost {}: {cause}. Moving {} was better.", self.lost, self.better.word())
    }
}

impl Comparison {
    /// What is missing from a list of only some of the mistakes, so that it still adds up.
    pub fn others_lost(&self, shown: &[Mistake]) -> Option<String> {
        let mut order = self.order_loss;
        let mut walking = self.walking_loss;
        for mistake in shown {
            match mistake.cause {
                Cause::Order { .. } => order -= mistake.lost,
                Cause::Walking => walking -= mistake.lost,
            }
        }
        let parts = [(order, "order"), (walking, "walking")].into_iter().filter(|&(lost, _)| lost > 0);
        let parts = listed(parts.map(|(lost, cause)| format!("{lost} by {cause}")));
        (!parts.is_empty()).then(|| format!("Other moves lost {parts}."))
    }
}
