//! The line under the board. It shows the first that applies of: the solution's playback, an unsolvable level, being
//! stuck, a remark on the last move, a hint, a race, the rule of a new tile, and the search for par.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Play,
    hints::ShownHint,
    playback::Playback,
    race,
    stuck::{self, Stuck},
    tile_tips::TileTips,
};
use crate::{
    coach::{Advice, Audience, Hint},
    game::{
        messages::{ShowControls, act, send},
        services::solver::CurrentPar,
        stage::widgets::{Tone, Widget, theme::*},
    },
    jobs::JobProgress,
    solver::Outcome,
    words::{count, sentence},
};

#[derive(SystemParam)]
pub struct AdviceLine<'w> {
    play: Res<'w, Play>,
    par: CurrentPar<'w>,
    shown_hint: ShownHint<'w>,
    playback: Res<'w, Playback>,
    stuck: Res<'w, Stuck>,
    tile_tips: Res<'w, TileTips>,
}

impl AdviceLine<'_> {
    pub fn line(&self) -> Widget {
        let outcome = self.par.outcome();
        if let Some((shown, moves)) = self.playback.progress() {
            let words = format!("The solution: move {shown} of {moves}. Any move key stops it.");
            return advice_line(words, Tone::Accent);
        }
        if let Some(Outcome::Unsolvable(why)) = outcome {
            let words = format!("This level can't be won. {}", sentence(&why.to_string()));
            return advice_line(words, Tone::Bad);
        }
        let remark = || self.play.remark.as_ref().map(|remark| advice_line(&remark.text, Tone::Text));
        let urgent = self
            .being_stuck()
            .or_else(remark)
            .or_else(|| self.hint())
            .or_else(|| self.race())
            .or_else(|| self.tile_tip());
        urgent.unwrap_or_else(|| advice_line(about_par(outcome, self.par.bounds()), Tone::Muted))
    }

    fn being_stuck(&self) -> Option<Widget> {
        match &*self.stuck {
            Stuck::NotTold => None,
            Stuck::Within(_) => {
                Some(advice_line("You are stuck: nothing more can be reached. Undo or restart.", Tone::Bad))
            }
            Stuck::Since(fatal) => {
                let undo = format!("Undo {}", count(fatal.undo(self.play.attempt.moves()), "move"));
                let way_out = chip(undo, act(stuck::undo_fatal_move)).selected(true).no_shrink();
                Some(
                    advice_line(format!("You are stuck. {}", fatal.why(Audience::Board)), Tone::Bad)
                        .with(way_out),
                )
            }
        }
    }

    fn hint(&self) -> Option<Widget> {
        let ShownHint { hints, advice, reason } = &self.shown_hint;
        let step = Some(hints.step).filter(|&step| step > 0)?;
        match advice.answer() {
            Some(Ok(Advice::Hint(hint))) => {
                let explanation = reason.answer().and_then(Option::as_ref).filter(|_| step == Hint::WHY);
                let reason = explanation
                    .map_or(String::new(), |explanation| format!(" {}", explanation.words(Audience::Board)));
                let words = format!("Hint {step} of {}: {}{reason}", Hint::STEPS, hint.words(step));
                Some(advice_line(words, Tone::Accent))
            }
            Some(Ok(Advice::Stuck(_))) => None,
            Some(Err(_)) => Some(advice_line("This level is too large for an exact hint.", Tone::Muted)),
            None => Some(advice_line("Working out a hint…", Tone::Muted)),
        }
    }

    fn race(&self) -> Option<Widget> {
        let words = race::words(self.play.ghost.as_ref()?, self.play.attempt.moves(), false);
        Some(advice_line(words, Tone::Muted).with(chip("End the race", act(race::stop)).no_shrink()))
    }

    fn tile_tip(&self) -> Option<Widget> {
        let (tile, kind) = self.tile_tips.present?;
        let tile_tip = row()
            .height(size::ADVICE_HEIGHT)
            .pad(2.0, 0.0)
            .with(tile_sample(tile))
            .with(text(kind.rule()))
            .with(chip("Legend", send(ShowControls(None))).no_shrink());
        Some(tile_tip)
    }
}

fn about_par(outcome: Option<&Outcome>, bounds: Option<JobProgress>) -> String {
    match outcome {
        None => match bounds {
            None => "Working out par…".into(),
            Some(JobProgress { reached, most: None }) => {
                format!("Working out par: it is at least {reached}…")
            }
            Some(JobProgress { reached, most: Some(most) }) => {
                format!("Working out par: it is at least {reached} and at most {most}…")
            }
        },
        Some(Outcome::Undecided { best_route: Some(route), lower_bound }) => format!(
            "Par is undecided. It is at least {lower_bound}, and the best route found takes {}.",
            count(route.len(), "move")
        ),
        Some(Outcome::Undecided { best_route: None, .. }) => {
            "This level is too large for the solver to tell whether it can be won.".into()
        }
        Some(Outcome::Solved(_) | Outcome::Unsolvable(_)) => String::new(),
    }
}
