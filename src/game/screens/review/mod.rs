//! The review of an attempt: where it lost moves, revealed a press at a time.

mod bindings;
mod details;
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
    coach::{Comparison, FatalMove, Mistake},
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

/// The attempt under review, the move being shown, and how much has been revealed.
#[derive(Resource)]
struct ReviewState {
    request: StartReview,
    trail: Trail,
    reveal: Reveal,
    /// The chart, the playback and the table are in sight.
    shows_details: bool,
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

    /// The move after which the level can't be won, if it is among the moves shown.
    fn fatal_made<'c>(&self, comparison: &'c Comparison) -> Option<&'c FatalMove> {
        comparison.fatal.as_ref().filter(|fatal| fatal.number <= self.moves_shown)
    }

    fn next_reveal(&self, comparison: &Comparison) -> Option<Reveal> {
        match self.reveal {
            Reveal::Losses if !comparison.mistakes.is_empty() => Some(Reveal::FirstMistake),
            Reveal::FirstMistake if comparison.order_loss > 0 || comparison.mistakes.len() > 1 => {
                Some(Reveal::Order)
            }
            Reveal::Losses | Reveal::FirstMistake | Reveal::Order => Some(Reveal::Route),
            Reveal::Route => None,
        }
    }

    /// Whether this much counts as seeing the solution. Only the first mistake of a won attempt does not.
    fn gives_answer(reveal: Reveal, comparison: &Comparison) -> bool {
        reveal > Reveal::FirstMistake || (reveal == Reveal::FirstMistake && !comparison.won)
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
