//! A critique, the figures about a level's design, in plain words.

use crate::{
    coach::{Critique, LockRole, RivalOrder, Setback},
    maze::{Cell, Key},
    words::{count, listed, named, sequence},
};

impl Critique {
    /// A heading and a finding for each figure but the twists, which each have [`crate::coach::Twist::words`].
    pub fn findings(&self) -> Vec<(&'static str, String)> {
        let orders = self.orders.map(|orders| match orders.runner_up {
            Some(extra) => {
                format!("{} optimal; the next best takes {} more", orders.optimal, count(extra, "move"))
            }
            None => format!("{} optimal, and no other is possible", orders.optimal),
        });
        let passing = self.in_passing.map(|keys| match keys.is_empty() {
            true => "none".into(),
            false => format!("{}, with no detour", named("key", keys.iter())),
        });
        let mut figures =
            vec![("Trap", self.trap_words()), ("Key orders", orders), ("Locks", self.lock_words())];
        if self.kinds.as_ref().is_none_or(|kinds| !kinds.is_empty()) {
            figures.extend([("Other tiles", self.kind_words()), ("Idle pieces", self.idle_words())]);
        }
        figures.extend([
            ("Keys on the way", passing),
            ("Spare floor", self.spare_words()),
            ("Difficulty", self.difficulty.map(|level| format!("{level} of 10, an estimate"))),
        ]);
        let or_left_out =
            |text: Option<String>| text.unwrap_or_else(|| "left out: the level is too large".into());
        figures.into_iter().map(|(name, text)| (name, or_left_out(text))).collect()
    }

    /// A key order other than the optimal route's, and its cost, such as "b, a, c: 4 moves more".
    pub fn rival_words(&self, rival: &RivalOrder) -> String {
        let order = if rival.order.is_empty() { "no key".into() } else { sequence(&rival.order) };
        match rival.route.len() - self.par {
            0 => format!("{order}: also par"),
            extra => format!("{order}: {} more", count(extra, "move")),
        }
    }

    fn trap_words(&self) -> Option<String> {
        let nearest = self.nearest_first.as_ref()?;
        let order = match self.nearest_order.is_empty() {
            true => String::new(),
            false => format!(" ({})", sequence(&self.nearest_order)),
        };
        let moves = count(nearest.route.len(), "move");
        Some(match self.trap() {
            None => format!("always going for what is nearest{order} gets stuck after {moves}"),
            Some(0) => "none: always going for what is nearest makes par".into(),
            Some(trap) => format!("{trap}: always going for what is nearest{order} takes {moves}"),
        })
    }

    fn lock_words(&self) -> Option<String> {
        let roles = [
            (LockRole::Binds, "without {}, par would be lower"),
            (LockRole::Used, "a wall in place of {} would change par, but floor would not"),
            (LockRole::NeededShut, "floor in place of {} would spoil the route"),
            (LockRole::Idle, "par would stay with floor or a wall in place of {}"),
        ];
        let mut parts = Vec::new();
        for (role, words) in roles {
            let letters = self.locks_that(role)?;
            if !letters.is_empty() {
                // Each letter is judged with the other letters' locks left as they are.
                let any = if letters.len() > 1 { "any one of " } else { "" };
                parts.push(
                    words.replace("{}", &format!("{any}{}", listed(letters.iter().map(Key::lock_letter)))),
                );
            }
        }
        Some(if parts.is_empty() { "none".into() } else { parts.join("; ") })
    }

    fn kind_words(&self) -> Option<String> {
        let mut parts = Vec::new();
        for (matter, words) in [(true, "par changes without"), (false, "par stays without")] {
            let kinds = self.kinds_that(matter)?;
            if !kinds.is_empty() {
                parts.push(format!("{words} {}", sequence(kinds.iter().map(|kind| kind.name()))));
            }
        }
        Some(parts.join("; "))
    }

    fn idle_words(&self) -> Option<String> {
        let place = |piece: &[Cell]| match piece {
            [only] => only.to_string(),
            _ => format!("the ice at {}", piece[0]),
        };
        Some(match self.idle_pieces.as_deref()? {
            [] => "none".into(),
            [only] => format!("1 could be floor: {}", place(only)),
            all @ [first, ..] => format!("{} could each be floor, such as {}", all.len(), place(first)),
        })
    }

    fn spare_words(&self) -> Option<String> {
        Some(match self.unused.as_ref()?.len() {
            0 => "none".into(),
            tiles => format!("{} that no good or tempting route walks", count(tiles, "tile")),
        })
    }
}

impl Setback {
    /// A few words that give neither a twist nor an order away.
    pub const fn headline(&self) -> &'static str {
        match self {
            Self::LostTwist(_) => "A twist is gone.",
            Self::LostTrap => "The trap is gone.",
            Self::OtherOrder { .. } => "The best order has changed.",
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::LostTwist(twist) => {
                format!("A twist is gone: {} was {}.", twist.tile.name_in_sentence(), twist.kind.words())
            }
            Self::LostTrap => "The trap is gone: always going for what is nearest now makes par.".into(),
            Self::OtherOrder { old, new } => {
                format!("The best order was {}, and is now {}.", sequence(old), sequence(new))
            }
        }
    }
}
