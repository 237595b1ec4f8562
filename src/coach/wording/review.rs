//! The review of an attempt in plain words. A leg runs from one stop (a key, coin, toll or win) to the next.

use super::{Audience, Ring};
use crate::{
    coach::{Cause, Comparison, Mistake, Stop, WalkedLeg},
    maze::Tile,
    words::{count, listed},
};

/// Up to this many moves of a mistake are listed, if they are not in a row. Of more, only the first and last are named.
const MAX_LISTED: usize = 3;

impl Comparison {
    /// The review in one sentence, or the fatal move and its reason. It does not give the better order away.
    pub fn verdict(&self, audience: Audience) -> String {
        if let Some(fatal) = &self.fatal {
            let before = match self.lost() {
                0 => String::new(),
                lost => format!(" Before that, you lost {}.", count(lost, "move")),
            };
            return format!("{} {}{before}", fatal.headline(), fatal.why(audience));
        }
        let total = match (self.won, self.lost()) {
            (true, 0) => return "No route is shorter.".into(),
            (false, 0) => return "On par so far: no move has been lost.".into(),
            (true, lost) => format!("{} over par", count(lost, "move")),
            (false, lost) => format!("{} lost so far", count(lost, "move")),
        };
        let is_gates = |mistake: &Mistake| matches!(mistake.cause, Cause::Gates(_));
        let walking = if self.mistakes.iter().any(is_gates) { "between the pickups" } else { "on detours" };
        let has_order = self.stops().filter(|stop| stop.tile != Tile::Exit).count() >= 2;
        match (self.order_loss, self.walking_loss) {
            (0, _) if has_order && self.is_order_optimal() => {
                format!("{total}, spent {walking}: your order was right.")
            }
            (0, _) => format!("{total}, spent {walking}."),
            (1, 0) => format!("{total}: another order saves it."),
            (_, 0) => format!("{total}: another order saves them."),
            (order, lost) => format!("{total}: another order saves {order}, and you spent {lost} {walking}."),
        }
    }
}

impl WalkedLeg {
    /// The leg's ends and length, and the moves lost by not walking the shortest way.
    pub fn words(&self) -> String {
        let from = self.from.map_or("the start".into(), Stop::name_on_line);
        let to = self.to.map_or("on".into(), |stop| format!("to {}", stop.name_on_line()));
        let lost = if self.walking_loss == 0 { "none".into() } else { self.walking_loss.to_string() };
        format!("From {from} {to}: {}, {lost} lost.", count(self.moves.len(), "move"))
    }
}

impl Mistake {
    /// The mistake as a line in a printed list.
    pub fn words(&self) -> String {
        let name = |stop: Stop| stop.name(Ring::Red, Audience::TextOnly);
        let better_move = format!("Moving {} was better.", self.better.word());
        let cause = match self.cause {
            Cause::Order { took, better } => {
                let better = better.name_beside(took, Ring::Green, Audience::TextOnly);
                format!("you went for {}, not {better}.", name(took))
            }
            Cause::Gates(stop) => {
                format!("you reached {} with the gates the wrong way round. {better_move}", name(stop))
            }
            Cause::Detour => format!("a detour. {better_move}"),
        };
        format!("{} lost {}: {cause}", self.which_moves(), self.lost)
    }

    /// The mistake as it is said beside the board. With `reveal_better` off, it does not say which stop was better.
    pub fn headline(&self, reveal_better: bool) -> String {
        let lost = count(self.lost, "move");
        let name = |stop: Stop| stop.name(Ring::Red, Audience::Board);
        match self.cause {
            Cause::Order { took, better } if reveal_better => format!(
                "From here, go for {}, not {}: {lost} shorter.",
                better.name(Ring::Green, Audience::Board),
                took.name_beside(better, Ring::Red, Audience::Board)
            ),
            Cause::Order { took, .. } => format!("From here, you lost {lost} by going for {}.", name(took)),
            Cause::Gates(stop) => {
                format!("Reaching {} with the gates the wrong way round lost {lost}.", name(stop))
            }
            Cause::Detour => format!("This detour lost {lost}."),
        }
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
