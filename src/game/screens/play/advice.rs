//! The line under the board: the one thing most worth saying now.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Play,
    hints::Hints,
    lessons::Lessons,
    playback::Playback,
    race,
    stuck::{self, Stuck},
};
use crate::{
    coach::{Advice, Audience, Hint},
    game::{
        messages::{ShowControls, act, send},
        services::jobs::JobSlot,
        stage::widgets::{Tone, Widget, theme::*},
    },
    jobs::{ExplainChoice, FindPar, GiveHint, JobProgress},
    solver::Outcome,
    words::{count, sentence},
};

#[derive(SystemParam)]
pub struct Adviser<'w> {
    play: Res<'w, Play>,
    par: Res<'w, JobSlot<FindPar>>,
    advice: Res<'w, JobSlot<GiveHint>>,
    reason: Res<'w, JobSlot<ExplainChoice>>,
    hints: Res<'w, Hints>,
    playback: Res<'w, Playback>,
    stuck: Res<'w, Stuck>,
    lessons: Res<'w, Lessons>,
}

impl Adviser<'_> {
    pub fn line(&self) -> Widget {
        let outcome = self.par.answer().map(|par| &par.outcome);
        if let Some((shown, moves)) = self.playback.progress() {
            return advice_line(
                format!("The solution: move {shown} of {moves}. Any move key stops it."),
                Tone::Accent,
            );
        }
        if let Some(Outcome::Unsolvable(why)) = outcome {
            return advice_line(
                format!("This level can't be won. {}", sentence(&why.to_string())),
                Tone::Bad,
            );
        }
        let remark = || self.play.remark.as_ref().map(|remark| advice_line(&remark.text, Tone::Text));
        let urgent = self
            .being_stuck()
            .or_else(remark)
            .or_else(|| self.hint())
            .or_else(|| self.race())
            .or_else(|| self.lesson());
        urgent.unwrap_or_else(|| advice_line(about_par(outcome, self.par.progress()), Tone::Muted))
    }

    fn being_stuck(&self) -> Option<Widget> {
        match &*self.stuck {
            Stuck::NotSaid => None,
            Stuck::Within(_) => {
                Some(advice_line("You are stuck: nothing more can be reached. Undo or restart.", Tone::Bad))
            }
            Stuck::Since(fatal) => {
                let undo = format!("Undo {}", count(fatal.undo(self.play.attempt.moves()), "move"));
                let way_out = chip(undo, act(stuck::undo_fatal_move)).selected(true).firm();
                Some(advice_line(format!("You are stuck. {}", fatal.why()), Tone::Bad).with(way_out))
            }
        }
    }

    fn hint(&self) -> Option<Widget> {
        let step = Some(self.hints.step).filter(|&step| step > 0)?;
        match self.advice.answer() {
            Some(Ok(Advice::Onward(hint))) => {
                let weighing = self.reason.answer().and_then(Option::as_ref).filter(|_| step == Hint::WHY);
                let reason = weighing
                    .map_or(String::new(), |weighing| format!(" {}", weighing.words(Audience::Board)));
                Some(advice_line(
                    format!("Hint {step} of {}: {}{reason}", Hint::STEPS, hint.words(step)),
                    Tone::Accent,
                ))
            }
            Some(Ok(Advice::Stuck(_))) => None,
            Some(Err(_)) => Some(advice_line("This level is too large for an exact hint.", Tone::Muted)),
            None => Some(advice_line("Working out a hint…", Tone::Muted)),
        }
    }

    fn race(&self) -> Option<Widget> {
        let words = race::words(self.play.rival.as_ref()?, self.play.attempt.moves(), false);
        Some(advice_line(words, Tone::Muted).with(chip("End the race", act(race::stop)).firm()))
    }

    fn lesson(&self) -> Option<Widget> {
        let (tile, kind) = self.lessons.present?;
        let lesson = row()
            .height(size::ADVICE_HEIGHT)
            .pad(2.0, 0.0)
            .with(tile_sample(tile))
            .with(text(kind.words()))
            .with(chip("Legend", send(ShowControls(None))).firm());
        Some(lesson)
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
