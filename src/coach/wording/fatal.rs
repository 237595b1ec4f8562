//! What a fatal move did.

use crate::{
    coach::{Blame, FatalMove, MoveEffect},
    maze::Effect,
    solver::UnsolvableReason,
    words::{count, listed},
};

impl FatalMove {
    pub fn headline(&self) -> String {
        format!("Move {} left no way to win.", self.number)
    }

    /// For a player who has `made` so many moves.
    pub fn way_out(&self, made: usize) -> String {
        format!("You are stuck. Undo {} to be able to win.", count(self.undo(made), "move"))
    }

    pub fn why(&self) -> String {
        match self.blame {
            Blame::Toll(toll) => format!("That coin was needed for the toll at {toll}."),
            Blame::Shutters(key, lack) => format!("Key {key} shut {}.", ways(lack)),
            Blame::Switch(lack) => format!("That switch shut {}.", ways(lack)),
            Blame::After(deed, lack) => format!("After {}, {lack}.", deed_words(deed)),
        }
    }
}

fn ways(lack: UnsolvableReason) -> String {
    match lack {
        UnsolvableReason::Keys(keys) => format!("every way to {}", listed(keys.iter())),
        UnsolvableReason::Exit => "every way to the exit".into(),
        UnsolvableReason::Pair(..)
        | UnsolvableReason::AllKeys
        | UnsolvableReason::ExitWithKeys
        | UnsolvableReason::Unknown => "a way that was still needed".into(),
    }
}

fn deed_words(deed: MoveEffect) -> String {
    match deed {
        MoveEffect::Slide => "that slide".into(),
        MoveEffect::Arrow => "that arrow".into(),
        MoveEffect::Effect(Effect::Key { key, .. }) => format!("key {key}"),
        MoveEffect::Effect(Effect::Coin) => "that coin".into(),
        MoveEffect::Effect(Effect::Toll) => "that toll".into(),
        MoveEffect::Effect(Effect::Switch) => "that switch".into(),
        MoveEffect::Move => "that move".into(),
    }
}
