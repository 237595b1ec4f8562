//! What a fatal move did.

use crate::{
    coach::{Blame, Deed, Fatal},
    maze::Effect,
    solver::Lack,
    words::{count, listed},
};

impl Fatal {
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

fn ways(lack: Lack) -> String {
    match lack {
        Lack::Keys(keys) => format!("every way to {}", listed(keys.iter())),
        Lack::Exit => "every way to the exit".into(),
        Lack::Pair(..) | Lack::AllKeys | Lack::ExitWithKeys | Lack::Unknown => {
            "a way that was still needed".into()
        }
    }
}

fn deed_words(deed: Deed) -> String {
    match deed {
        Deed::Slide => "that slide".into(),
        Deed::Arrow => "that arrow".into(),
        Deed::Effect(Effect::Key { key, .. }) => format!("key {key}"),
        Deed::Effect(Effect::Coin) => "that coin".into(),
        Deed::Effect(Effect::Toll) => "that toll".into(),
        Deed::Effect(Effect::Switch) => "that switch".into(),
        Deed::Move => "that move".into(),
    }
}
