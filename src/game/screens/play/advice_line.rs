//! The line under the board. It shows the first that applies of: the solution's playback, an unsolvable level, being
//! stuck, a remark on the last move, a hint, a race, a long search for par, and a tip for a newcomer.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Play,
    hints::{self, ShownHint},
    playback::Playback,
    race, spoken,
    stuck::{self, Stuck},
    tips::Tips,
};
use crate::{
    coach::{Advice, Audience, ChoiceExplanation, Hint},
    game::{
        messages::act,
        services::solver::CurrentPar,
        stage::widgets::{Tone, Viewport, Widget, theme::*},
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
    tips: Res<'w, Tips>,
    viewport: Res<'w, Viewport>,
}

impl AdviceLine<'_> {
    pub fn line(&self) -> Widget {
        let outcome = self.par.outcome();
        if let Some((shown, moves)) = self.playback.progress() {
            let words = format!("The solution: move {shown} of {moves}. Move to stop it.");
            return advice_line(words, Tone::Accent);
        }
        if let Some(Outcome::Unsolvable(why)) = outcome {
            let words = format!("This level can't be won. {}", sentence(&why.to_string()));
            return advice_line(words, Tone::Bad).announced();
        }
        let remark = || self.play.remark.as_ref().map(|remark| advice_line(&remark.text, Tone::Text));
        let about_par = about_par(outcome, self.par.bounds()).map(|words| advice_line(words, Tone::Muted));
        self.being_stuck()
            .or_else(remark)
            .or_else(|| self.hint())
            .map(Widget::announced)
            .or_else(|| self.race())
            .or(about_par)
            .or_else(|| self.tips.line(&self.viewport).map(Widget::announced))
            .unwrap_or_else(|| advice_line("", Tone::Muted))
    }

    fn being_stuck(&self) -> Option<Widget> {
        match &*self.stuck {
            Stuck::NotTold => None,
            Stuck::Within(_) => {
                Some(advice_line("You are stuck: nothing more can be reached. Undo or restart.", Tone::Bad))
            }
            Stuck::Since(fatal) => {
                let undo = format!("Undo {}", count(fatal.undo(self.play.attempt.moves()), "move"));
                let way_out = chip(undo, act(stuck::undo_fatal_move)).highlighted(true).no_shrink();
                let words = |audience: Audience| format!("You are stuck. {}", fatal.why(audience));
                Some(
                    advice_line(words(Audience::Board), Tone::Bad)
                        .labelled(words(Audience::TextOnly))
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
                let cause = explanation.and_then(ChoiceExplanation::cause_on_board);
                let cause = cause.map_or(String::new(), |cause| format!(" {cause}"));
                let [number, total] =
                    [step, Hint::STEPS].map(|step| step - hints::steps_left_out(&self.play));
                let words = format!("Hint {number} of {total}: {}{cause}", hint.words(step, Audience::Board));
                let spoken = format!("Hint {number} of {total}: {}", spoken::hint(hint, step));
                Some(advice_line(words, Tone::Accent).labelled(spoken))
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
}

fn about_par(outcome: Option<&Outcome>, bounds: Option<JobProgress>) -> Option<String> {
    Some(match outcome {
        None => match bounds? {
            JobProgress { reached, most: None } => format!("Working out par: it is at least {reached}…"),
            JobProgress { reached, most: Some(most) } => {
                format!("Working out par: it is at least {reached} and at most {most}…")
            }
        },
        Some(Outcome::Undecided { best_route: Some(route), lower_bound }) => format!(
            "Par is not known. It is at least {lower_bound}, and the best route found takes {}.",
            count(route.len(), "move")
        ),
        Some(Outcome::Undecided { best_route: None, .. }) => {
            "This level is too large to tell whether it can be won.".into()
        }
        Some(Outcome::Solved(_) | Outcome::Unsolvable(_)) => return None,
    })
}
