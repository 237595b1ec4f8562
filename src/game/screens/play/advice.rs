//! The line under the board: the one thing most worth saying now.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Play,
    hints::Hints,
    lessons::Lessons,
    playback::Playback,
    stuck::{self, Stuck},
};
use crate::{
    coach::{Advice, Hint},
    game::{
        messages::{ShowControls, act, send},
        services::jobs::Asked,
        stage::widgets::{Tone, Widget, theme::*},
    },
    jobs::{FindPar, GiveHint},
    solver::Outcome,
    words::{count, sentence},
};

#[derive(SystemParam)]
pub struct Adviser<'w> {
    play: Res<'w, Play>,
    par: Res<'w, Asked<FindPar>>,
    advice: Res<'w, Asked<GiveHint>>,
    hints: Res<'w, Hints>,
    playback: Res<'w, Playback>,
    stuck: Res<'w, Stuck>,
    lessons: Res<'w, Lessons>,
}

fn line(words: impl Into<String>, tone: Tone) -> Widget {
    row().height(size::ADVICE_HEIGHT).pad(2.0, 0.0).with(text(words).tone(tone).centred())
}

impl Adviser<'_> {
    pub fn line(&self) -> Widget {
        let outcome = self.par.answer().map(|par| &par.outcome);
        if let Some((shown, moves)) = self.playback.progress() {
            return line(
                format!("The solution: move {shown} of {moves}. Any move key stops it."),
                Tone::Accent,
            );
        }
        if let Some(Outcome::Unsolvable(why)) = outcome {
            return line(format!("This level can't be won. {}", sentence(&why.to_string())), Tone::Bad);
        }
        let remark = || self.play.remark.as_ref().map(|remark| line(&remark.text, Tone::Text));
        let urgent = self.being_stuck().or_else(remark).or_else(|| self.hint()).or_else(|| self.lesson());
        urgent.unwrap_or_else(|| line(about_par(outcome), Tone::Muted))
    }

    fn being_stuck(&self) -> Option<Widget> {
        match &*self.stuck {
            Stuck::NotSaid => None,
            Stuck::Within(_) => {
                Some(line("You are stuck: nothing more can be reached. Undo or restart.", Tone::Bad))
            }
            Stuck::Since(fatal) => {
                let undo = format!("Undo {}", count(fatal.undo(self.play.attempt.moves()), "move"));
                let way_out = chip(undo, act(stuck::undo_fatal_move)).selected(true).firm();
                Some(line(format!("You are stuck. {}", fatal.why), Tone::Bad).with(way_out))
            }
        }
    }

    fn hint(&self) -> Option<Widget> {
        let step = Some(self.hints.step).filter(|&step| step > 0)?;
        match self.advice.answer() {
            Some(Ok(Advice::Onward(hint))) => {
                Some(line(format!("Hint {step} of {}: {}", Hint::STEPS, hint.words(step)), Tone::Accent))
            }
            Some(Ok(Advice::Stuck(_))) => None,
            Some(Err(_)) => Some(line("This level is too large for an exact hint.", Tone::Muted)),
            None => Some(line("Working out a hint…", Tone::Muted)),
        }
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

fn about_par(outcome: Option<&Outcome>) -> String {
    match outcome {
        None => "Working out par…".into(),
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
