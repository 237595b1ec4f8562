//! The review of an attempt in plain words. A leg runs from one stop (a key, coin, toll or win) to the next.

use super::Audience;
use crate::{
    coach::{Cause, Comparison, Detour, Mistake, WalkedLeg},
    maze::Tile,
    words::{count, listed},
};

/// Up to this many moves of a mistake are listed, if they are not in a row. Of more, only the first and last are named.
const MAX_LISTED: usize = 3;

impl Comparison {
    /// The review in a few sentences. With `reveal_order` off, they do not give the better order away.
    pub fn verdict(&self, reveal_order: bool, audience: Audience) -> String {
        if let Some(fatal) = &self.fatal {
            let before = match self.lost() {
                0 => String::new(),
                lost => format!(" The moves before it lost {lost}."),
            };
            return format!("{} {}{before}", fatal.headline(), fatal.why(audience));
        }
        let only_keys = self.stops().all(|stop| matches!(stop.tile, Tile::Key(_) | Tile::Exit));
        let (of_keys, of_the_keys) = if only_keys { (" of keys", " of the keys") } else { ("", "") };
        let mut verdict = match (self.won, self.lost()) {
            (true, 0) => return "Par. No route is shorter.".into(),
            (false, 0) => return "On par so far: no move has been lost.".into(),
            (true, lost) => format!("{lost} over par."),
            (false, lost) => format!("{} lost so far.", count(lost, "move")),
        };
        let has_order = self.stops().filter(|stop| stop.tile != Tile::Exit).count() >= 2;
        verdict += &match self.order_loss {
            0 if has_order && self.is_order_optimal() => format!(" Your order{of_keys} was optimal."),
            0 => String::new(),
            lost => match self.first_wrong_choice().filter(|_| reveal_order) {
                Some(choice) => format!(" {lost} came from the order: {choice}."),
                None => format!(" {lost} came from the order{of_the_keys}."),
            },
        };
        if self.walking_loss > 0 {
            verdict += &format!(" {} came from walking.", self.walking_loss);
        }
        verdict
    }

    fn first_wrong_choice(&self) -> Option<String> {
        self.mistakes.iter().find_map(|mistake| match mistake.cause {
            Cause::Order { took, better } => {
                Some(format!("you took {}, and {} is better", took.name(), better.name_beside(took)))
            }
            Cause::Gates(_) | Cause::Detour => None,
        })
    }

    /// What the mistakes other than `shown` lost, so that a shortened list still adds up.
    pub fn other_losses_words(&self, shown: &[Mistake]) -> Option<String> {
        let mut order = self.order_loss;
        let mut walking = self.walking_loss;
        for mistake in shown {
            if mistake.is_wrong_choice() { order -= mistake.lost } else { walking -= mistake.lost }
        }
        let parts = [(order, "order"), (walking, "walking")].into_iter().filter(|&(lost, _)| lost > 0);
        let parts = listed(parts.map(|(lost, cause)| format!("{lost} by {cause}")));
        (!parts.is_empty()).then(|| format!("Other moves lost {parts}."))
    }
}

impl WalkedLeg {
    pub fn headline(&self) -> String {
        let from = self.from.map_or("the start".into(), |stop| stop.name());
        let to = self.to.map_or("on".into(), |stop| format!("to {}", stop.name()));
        format!("From {from} {to}: {}.", count(self.moves.len(), "move"))
    }

    /// The moves lost by not walking the shortest way, for a leg whose stop was a right choice.
    pub fn walking_words(&self) -> String {
        match self.walking_loss {
            0 => "No move was lost here.".into(),
            lost => format!("Walking lost {lost}."),
        }
    }
}

impl Mistake {
    /// The mistake as a line in a list. With `reveal_better` off, it does not say which stop was better.
    pub fn words(&self, reveal_better: bool) -> String {
        let better_move = self.better_move();
        let cause = match self.cause {
            Cause::Order { took, better } if reveal_better => {
                format!("you went for {}, not {}.", took.name(), better.name_beside(took))
            }
            Cause::Order { took, .. } => format!("you went for {}. {better_move}", took.name()),
            Cause::Gates(stop) => {
                format!("you reached {} with the gates the wrong way round. {better_move}", stop.name())
            }
            Cause::Detour => format!("a detour. {better_move}"),
        };
        format!("{} lost {}: {cause}", self.which_moves(), self.lost)
    }

    /// The mistake as a heading, for when it is shown on its own.
    pub fn headline(&self, reveal_better: bool) -> String {
        let lost = count(self.lost, "move");
        match self.cause {
            Cause::Order { took, better } if reveal_better => {
                format!("Go for {} next, not {}. That saves {lost}.", better.name(), took.name_beside(better))
            }
            Cause::Order { took, .. } => format!("Going for {} next lost {lost}.", took.name()),
            Cause::Gates(stop) => {
                format!("Reaching {} with the gates the wrong way round lost {lost}.", stop.name())
            }
            Cause::Detour => format!("This detour lost {lost}."),
        }
    }

    pub fn better_move(&self) -> String {
        format!("Moving {} was better.", self.better.word())
    }

    fn which_moves(&self) -> String {
        let span = self.span();
        let (first, last) = (span.start + 1, span.end);
        match self.moves.len() {
            1 => format!("Move {first}"),
            moves if moves == span.len() => format!("Moves {first} to {last}"),
            ..=MAX_LISTED => format!("Moves {}", listed(self.moves.iter().map(|index| index + 1))),
            moves => format!("{moves} of moves {first} to {last}"),
        }
    }
}

impl Detour {
    pub fn words(&self) -> String {
        format!("The better way takes {}, where yours took {}.", count(self.better.len(), "move"), self.moves)
    }
}
