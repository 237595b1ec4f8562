//! A review in plain words.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{Cause, Comparison, Dilemma, Mistake, Stop, WalkedLeg};
use crate::{
    maze::{Cell, Tile, Trail},
    words::{count, listed},
};

/// Stops, each with whether it is out of step with another such row.
pub type OrderRow = Vec<(Stop, bool)>;

impl Comparison {
    pub fn lost(&self) -> usize {
        self.order_loss + self.walking_loss
    }

    fn stops(&self) -> impl Iterator<Item = Stop> {
        self.legs.iter().filter_map(|leg| leg.to)
    }

    /// The order that was taken, and a best one. Of an unfinished attempt, they go only as far as it has come.
    pub fn orders(&self) -> [OrderRow; 2] {
        let own: Vec<Stop> = self.stops().filter(|stop| stop.is_choice()).collect();
        let mut best: Vec<Stop> =
            self.optimal_stops.iter().copied().filter(|stop| stop.is_choice()).collect();
        if !self.won {
            let last_shared = best.iter().rposition(|stop| own.iter().any(|own| own.cell == stop.cell));
            best.truncate(last_shared.map_or(0, |last| last + 1).max(own.len()));
        }
        let cells = |stops: &[Stop]| stops.iter().map(|stop| stop.cell).collect::<Vec<Cell>>();
        let mut rows = [Vec::new(), Vec::new()];
        for change in capture_diff_slices(Algorithm::Myers, &cells(&own), &cells(&best)) {
            let differs = change.tag() != DiffTag::Equal;
            rows[0].extend(own[change.old_range()].iter().map(|&stop| (stop, differs)));
            rows[1].extend(best[change.new_range()].iter().map(|&stop| (stop, differs)));
        }
        rows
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
        let only_keys = self.stops().all(|stop| matches!(stop.tile, Tile::Key(_) | Tile::Exit));
        let (of_keys, of_the_keys) = if only_keys { (" of keys", " of the keys") } else { ("", "") };
        let mut verdict = match (self.won, self.lost()) {
            (true, 0) => return "Par. No route is shorter.".into(),
            (false, 0) => return "On par so far: no move has been lost.".into(),
            (true, lost) => format!("{lost} over par."),
            (false, lost) => format!("{} lost so far.", count(lost, "move")),
        };
        verdict += &match self.order_loss {
            0 if self.stops().filter(|stop| stop.tile != Tile::Exit).count() < 2 => String::new(),
            0 => format!(" Your order{of_keys} was optimal."),
            lost => match self.first_wrong_choice().filter(|_| name_order) {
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
            Cause::Walking => None,
        })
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
            Cause::Order { took, better } if name_key => {
                format!("you went for {}, not {}.", took.name(), better.name_beside(took))
            }
            Cause::Order { took, .. } => format!("you went for {}. {}", took.name(), self.better_move()),
            Cause::Walking => format!("a detour. {}", self.better_move()),
        };
        format!("{moves} lost {}: {cause}", self.lost)
    }

    pub fn better_move(&self) -> String {
        format!("Moving {} was better.", self.better.word())
    }
}

impl Comparison {
    /// The leg that has this move, which is counted from 0.
    pub fn leg_at(&self, index: usize) -> Option<&WalkedLeg> {
        self.legs.iter().find(|leg| leg.moves.contains(&index))
    }

    /// The choice that a mistake in the order got wrong. `trail` is the attempt.
    pub fn dilemma(&self, mistake: &Mistake, trail: &Trail) -> Option<Dilemma> {
        let Cause::Order { took, better } = mistake.cause else { return None };
        let from = trail.state(self.leg_at(mistake.moves.start)?.moves.start);
        Some(Dilemma { from, worse: took.state(), better: better.state() })
    }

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
