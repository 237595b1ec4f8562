//! A critique, the figures about a level's design, in plain words.

use super::Audience;
use crate::{
    coach::{Critique, LockRole, RivalOrder, Setback, Trap},
    maze::{Cell, Key, Kind},
    words::{count, listed, named, sequence},
};

impl Trap {
    /// What becomes of the obvious route, which always goes to whatever is nearest: "gets stuck".
    pub fn words(self) -> String {
        match self {
            Self::Moves(0) => "makes par".into(),
            Self::Moves(moves) => format!("loses {}", count(moves, "move")),
            Self::Stuck => "gets stuck".into(),
        }
    }
}

impl Critique {
    /// What the obvious route is, and how it ends.
    pub fn trap_words(&self) -> Option<String> {
        let trap = self.nearest_first.as_ref()?.trap(self.par);
        Some(format!("the obvious route (always to whatever is nearest) {}", trap.words()))
    }

    pub fn difficulty_words(&self) -> Option<String> {
        Some(format!("about {} of 10", self.difficulty?))
    }

    /// A heading and a clause for each further figure about which there is something to say. The clause is `None` if
    /// the level is too large for the figure.
    pub fn findings(&self, audience: Audience) -> Vec<(&'static str, Option<String>)> {
        let mut findings = vec![
            ("Key orders", self.order_words()),
            ("Locks", self.lock_words()),
            ("Other tiles", self.kind_words()),
            ("Idle pieces", self.idle_words(audience)),
            ("Keys on the way", self.passing_words()),
            ("Spare floor", self.spare_words()),
        ];
        findings.retain(|(_, clause)| clause.as_deref() != Some(""));
        findings
    }

    /// A key order other than the optimal route's, and its cost, such as "b, a, c: 4 moves more".
    pub fn rival_words(&self, rival: &RivalOrder) -> String {
        let order = if rival.order.is_empty() { "no key".into() } else { sequence(&rival.order) };
        match rival.route.len() - self.par {
            0 => format!("{order}: also par"),
            extra => format!("{order}: {}", count(extra, "more move")),
        }
    }

    // Each of the following gives an empty clause if there is nothing to say.

    fn order_words(&self) -> Option<String> {
        let orders = self.orders?;
        let next_best =
            orders.runner_up.map(|extra| format!(", and the next best loses {}", count(extra, "move")));
        Some(match (orders.optimal, next_best) {
            (..=1, None) if self.order.len() < 2 => String::new(),
            (..=1, None) => "only one order of the keys can win".into(),
            (..=1, Some(next_best)) => format!("one order of the keys makes par{next_best}"),
            (many, next_best) => {
                format!("{many} orders of the keys make par{}", next_best.unwrap_or_default())
            }
        })
    }

    fn lock_words(&self) -> Option<String> {
        let roles = [
            (LockRole::Binds, "makes the best route longer"),
            (LockRole::Used, "costs the player no moves"),
            (LockRole::NeededShut, "is needed shut: floor there would spoil the route"),
            (LockRole::Idle, "makes no difference to par"),
        ];
        let mut parts = Vec::new();
        for (role, words) in roles {
            let letters = self.locks_that(role)?;
            if !letters.is_empty() {
                // Each letter is judged with the other letters' locks left as they are.
                let each = if letters.len() > 1 { "each of " } else { "" };
                let locks = named("lock", letters.iter().map(Key::lock_letter));
                parts.push(format!("{each}{locks} {words}"));
            }
        }
        Some(parts.join("; "))
    }

    fn kind_words(&self) -> Option<String> {
        let the = |kinds: &[Kind]| listed(kinds.iter().map(|kind| format!("the {}", kind.name())));
        let matter = match &self.kinds_that(true)?[..] {
            [] => None,
            [Kind::Ice] => Some("the ice matters".into()),
            kinds @ [_] => Some(format!("{} matter", the(kinds))),
            kinds @ [_, _] => Some(format!("{} both matter", the(kinds))),
            kinds => Some(format!("{} all matter", the(kinds))),
        };
        let idle = self
            .kinds_that(false)?
            .into_iter()
            .map(|kind| format!("par is the same without {}", the(&[kind])));
        Some(matter.into_iter().chain(idle).collect::<Vec<String>>().join("; "))
    }

    fn idle_words(&self, audience: Audience) -> Option<String> {
        let place = |piece: &[Cell]| match audience {
            Audience::Board => String::new(),
            Audience::TextOnly if piece.len() > 1 => format!(": the ice at {}", piece[0]),
            Audience::TextOnly => format!(": {}", piece[0]),
        };
        Some(match self.idle_pieces.as_deref()? {
            [] => String::new(),
            [only] => format!("one piece could be floor, with the same par{}", place(only)),
            all @ [first, ..] => {
                let example = place(first).replacen(':', ", such as", 1);
                format!("{} pieces could each be floor, with the same par{example}", all.len())
            }
        })
    }

    fn passing_words(&self) -> Option<String> {
        let keys = self.in_passing?;
        let verb = if keys.len() == 1 { "lies" } else { "each lie" };
        Some(match keys.is_empty() {
            true => String::new(),
            false => format!("{} {verb} on the way, with no detour", named("key", keys.iter())),
        })
    }

    fn spare_words(&self) -> Option<String> {
        Some(match self.unused.as_ref()?.len() {
            0 => String::new(),
            tiles => format!(
                "{} spare: no route within 2 moves of par walks there, nor does the obvious one",
                count(tiles, "floor tile") + if tiles == 1 { " is" } else { " are" }
            ),
        })
    }
}

impl Setback {
    /// A few words that give neither a twist nor an order away.
    pub const fn headline(&self) -> &'static str {
        match self {
            Self::LostTwist(_) => "A twist is gone.",
            Self::LostTrap => "The obvious route now makes par.",
            Self::OtherOrder { .. } => "The best order has changed.",
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::LostTwist(twist) => {
                format!("A twist is gone: {} was {}.", twist.tile.name_in_sentence(), twist.kind.words())
            }
            Self::LostTrap => self.headline().into(),
            Self::OtherOrder { old, new } => {
                format!("The best order was {}, and is now {}.", sequence(old), sequence(new))
            }
        }
    }
}
