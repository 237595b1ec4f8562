//! The review of an attempt: where it lost moves, revealed a press at a time.

mod bindings;
mod lists;
mod marks;
mod navigation;
mod opening;
mod panel;
mod playback;
mod selection;
mod spotlight;
mod timeline;

use bevy::prelude::*;

use crate::{
    coach::{Comparison, FatalMove, Mistake, WalkedLeg},
    game::{messages::StartReview, services::jobs::JobSlot},
    jobs::Compare,
    maze::Trail,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        selection::plugin,
        marks::plugin,
        panel::plugin,
        spotlight::plugin,
        timeline::plugin,
        opening::plugin,
        playback::plugin,
        bindings::plugin,
    ));
}

/// How much of the solution the review gives away. Each stage includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reveal {
    Losses,
    FirstMistake,
    Order,
    Route,
}

/// The open tab of the side panel.
#[derive(Clone, Copy, PartialEq)]
enum ReviewList {
    Legs,
    Mistakes,
}

/// The attempt under review, the move being shown, and how much has been revealed.
#[derive(Resource)]
struct ReviewState {
    request: StartReview,
    trail: Trail,
    reveal: Reveal,
    list: ReviewList,
    /// The board shows the state after this many moves of the attempt.
    moves_shown: usize,
    /// The number of moves that the avatar was last sent to, which catches up with `moves_shown` each frame.
    avatar_moves: usize,
    /// `Some` during autoplay, with the seconds until the next move.
    autoplay: Option<f32>,
}

impl ReviewState {
    /// The mistakes that may be shown.
    fn mistakes<'c>(&self, comparison: &'c Comparison) -> &'c [Mistake] {
        let all = &comparison.mistakes;
        match self.reveal {
            Reveal::Losses => &[],
            Reveal::FirstMistake => &all[..all.len().min(1)],
            Reveal::Order | Reveal::Route => all,
        }
    }

    /// How many of the revealed mistakes, counted from the first, have begun within the moves shown.
    fn mistakes_made(&self, comparison: &Comparison) -> usize {
        self.mistakes(comparison).iter().take_while(|mistake| mistake.moves[0] < self.moves_shown).count()
    }

    /// Whether the moves lost on a leg (a walk to the next key, coin, toll or win) may be shown. A leg that ends before
    /// the first mistake lost none, so it is shown along with that mistake.
    fn shows_losses_of(&self, leg: &WalkedLeg, comparison: &Comparison) -> bool {
        let Some(first) = comparison.mistakes.first() else { return true };
        match self.reveal {
            Reveal::Losses => false,
            Reveal::FirstMistake => leg.moves.end <= first.moves[0],
            Reveal::Order | Reveal::Route => true,
        }
    }

    /// The move after which the level can't be won, if it is among the moves shown.
    fn fatal_made<'c>(&self, comparison: &'c Comparison) -> Option<&'c FatalMove> {
        comparison.fatal.as_ref().filter(|fatal| fatal.number <= self.moves_shown)
    }

    fn next_reveal(&self, comparison: &Comparison) -> Option<Reveal> {
        match self.reveal {
            Reveal::Losses if !comparison.mistakes.is_empty() => Some(Reveal::FirstMistake),
            Reveal::FirstMistake => Some(Reveal::Order),
            Reveal::Losses | Reveal::Order => Some(Reveal::Route),
            Reveal::Route => None,
        }
    }

    fn go_to(&mut self, made: usize) {
        self.autoplay = None;
        self.moves_shown = made.min(self.trail.len());
    }
}

/// `None` while the job is running, and if the solver found no optimal route to compare with.
fn finished_comparison(job: &ComparisonJob) -> Option<&Comparison> {
    job.answer()?.as_ref().ok()
}

/// The tag of the review's jobs.
#[derive(Default)]
struct ForReview;

/// Compares the attempt under review with the optimum.
type ComparisonJob = JobSlot<Compare, ForReview>;
