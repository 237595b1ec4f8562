//! In plain words, a fatal move: the first move of an attempt after which the level can't be won.

use super::Audience;
use crate::{
    coach::{Blame, FatalMove, MoveEffect, TwistKind},
    maze::Effect,
    solver::UnsolvableReason,
    words::{count, named, sentence},
};

impl FatalMove {
    pub fn headline(&self) -> String {
        format!("Move {} left no way to win.", self.number)
    }

    /// How many moves to undo to be able to win, if the attempt has `made` moves.
    pub fn undo_words(&self, made: usize) -> String {
        format!("You are stuck. Undo {} to be able to win.", count(self.undo(made), "move"))
    }

    pub fn why(&self, audience: Audience) -> String {
        match self.twist {
            Some(twist) if twist.kind == TwistKind::Brake => {
                format!("You needed {} shut, to stop against it.", twist.name(audience))
            }
            Some(twist) => {
                sentence(&format!("{}: {}", twist.headline(audience), self.blame_words(Some("it"), audience)))
            }
            None => sentence(&self.blame_words(None, audience)),
        }
    }

    /// `pronoun` stands for the piece on which the move ended, if the sentence has named that piece already.
    fn blame_words(&self, pronoun: Option<&str>, audience: Audience) -> String {
        let piece = |name: String| pronoun.map_or(name, String::from);
        match self.blame {
            Blame::Toll(_) if audience == Audience::Board => {
                "that coin was needed for the ringed toll".into()
            }
            Blame::Toll(toll) => format!("that coin was needed for the toll at {toll}"),
            Blame::Shutters(key, reason) => {
                format!("{} shut {}", piece(format!("key {key}")), shut_ways(reason))
            }
            Blame::Switch(reason) => format!("{} shut {}", piece("that switch".into()), shut_ways(reason)),
            Blame::After(effect, reason) => format!("after {}, {reason}", piece(effect_words(effect))),
        }
    }
}

fn shut_ways(reason: UnsolvableReason) -> String {
    match reason {
        UnsolvableReason::Keys(keys) => format!("every way to {}", named("key", keys.iter())),
        UnsolvableReason::Exit => "every way to the exit".into(),
        UnsolvableReason::Pair(..)
        | UnsolvableReason::NeverBoth(..)
        | UnsolvableReason::NoExitAfter(_)
        | UnsolvableReason::AllKeys
        | UnsolvableReason::ExitWithKeys
        | UnsolvableReason::Unknown => "a way that was still needed".into(),
    }
}

fn effect_words(move_effect: MoveEffect) -> String {
    match move_effect {
        MoveEffect::Slide => "that slide".into(),
        MoveEffect::Arrow => "that arrow".into(),
        MoveEffect::Effect(Effect::Key { key, .. }) => format!("key {key}"),
        MoveEffect::Effect(Effect::Coin) => "that coin".into(),
        MoveEffect::Effect(Effect::Toll) => "that toll".into(),
        MoveEffect::Effect(Effect::Switch) => "that switch".into(),
        MoveEffect::Move => "that move".into(),
    }
}
