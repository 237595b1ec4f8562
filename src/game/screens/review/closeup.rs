//! One leg or mistake on its own: the stretch that was walked, the better one, and what to do instead.

use std::ops::Range;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Reveal, Reviewing, answer};
use crate::{
    coach::{Audience, Cause, ChoiceExplanation, Comparison, Mistake, WalkedLeg},
    game::{
        messages::{Phase, Screen},
        services::jobs::{JobFinished, JobSlot},
    },
    jobs::{Compare, ExplainChoice, FindDetour},
    maze::{Direction, Trail},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Closeup>()
        .init_resource::<JobSlot<ExplainChoice>>()
        .init_resource::<JobSlot<FindDetour>>()
        .add_observer(take_weighing.run_if(in_state(Screen::Review)))
        .add_observer(take_detour)
        .add_systems(Update, let_go.run_if(in_state(Screen::Review)).in_set(Phase::Rules));
}

/// By their places in the comparison.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReviewSelection {
    Leg(usize),
    Mistake(usize),
    Fatal,
}

#[derive(Resource, Default)]
pub struct Closeup {
    pub stretch: Option<Stretch>,
    /// The whole routes are shown, though a stretch is chosen.
    pub is_off: bool,
}

pub struct Stretch {
    pub choice: ReviewSelection,
    pub moves: Range<usize>,
    pub headline: String,
    /// These three are completed by a job.
    pub detail: String,
    pub better: Option<Trail>,
    pub weighing: Option<ChoiceExplanation>,
}

impl Closeup {
    pub fn choice(&self) -> Option<ReviewSelection> {
        self.stretch.as_ref().map(|stretch| stretch.choice)
    }

    /// The stretch that has the board to itself.
    pub fn shown(&self) -> Option<&Stretch> {
        self.stretch.as_ref().filter(|_| !self.is_off)
    }
}

impl Stretch {
    fn new(choice: ReviewSelection, moves: Range<usize>, headline: String, detail: String) -> Self {
        Self { choice, moves, headline, detail, better: None, weighing: None }
    }
}

#[derive(SystemParam)]
pub struct Examiner<'w> {
    reviewing: ResMut<'w, Reviewing>,
    weighing: ResMut<'w, JobSlot<ExplainChoice>>,
    detour: ResMut<'w, JobSlot<FindDetour>>,
}

pub fn choose(
    In(choice): In<ReviewSelection>,
    comparison: Res<JobSlot<Compare>>,
    mut examiner: Examiner,
    mut closeup: ResMut<Closeup>,
) {
    examiner.weighing.forget();
    examiner.detour.forget();
    let Some(stretch) = answer(&comparison).and_then(|comparison| examiner.stretch(choice, comparison))
    else {
        return;
    };
    let fatal = (choice == ReviewSelection::Fatal).then(|| stretch.moves.end - 1);
    examiner.reviewing.go_to(fatal.unwrap_or(stretch.moves.start));
    *closeup = Closeup { stretch: Some(stretch), is_off: false };
}

pub fn switch(mut closeup: ResMut<Closeup>) {
    closeup.is_off = !closeup.is_off;
}

impl Examiner<'_> {
    fn stretch(&mut self, choice: ReviewSelection, comparison: &Comparison) -> Option<Stretch> {
        Some(match choice {
            ReviewSelection::Leg(index) => self.of_leg(choice, comparison.legs.get(index)?, comparison),
            ReviewSelection::Mistake(index) => {
                let mistake = self.reviewing.mistakes(comparison).get(index)?;
                self.of_mistake(choice, mistake, comparison)
            }
            ReviewSelection::Fatal => {
                let fatal = comparison.fatal.as_ref()?;
                let first = comparison
                    .legs
                    .last()
                    .filter(|leg| leg.to.is_none())
                    .map_or(fatal.number - 1, |leg| leg.moves.start);
                Stretch::new(choice, first..fatal.number, fatal.headline(), fatal.why())
            }
        })
    }

    fn of_leg(&mut self, choice: ReviewSelection, leg: &WalkedLeg, comparison: &Comparison) -> Stretch {
        if !self.reviewing.tells_of(leg, comparison) {
            let detail = "What it cost stays hidden until you ask.".into();
            return Stretch::new(choice, leg.moves.clone(), leg.headline(), detail);
        }
        let mut wrong_choices = comparison.mistakes.iter().filter(|mistake| mistake.is_wrong_choice());
        if let Some(mistake) = wrong_choices.find(|mistake| leg.moves.contains(&mistake.moves[0])) {
            return self.of_mistake(choice, mistake, comparison);
        }
        if leg.walking_loss > 0 && leg.to.is_some() {
            self.ask_detour(leg, leg.moves.clone(), None);
        }
        Stretch::new(choice, leg.moves.clone(), leg.headline(), leg.walking_words())
    }

    fn of_mistake(&mut self, choice: ReviewSelection, mistake: &Mistake, comparison: &Comparison) -> Stretch {
        let leg = comparison.leg_of(mistake);
        let names_better = self.reviewing.reveal >= Reveal::Order;
        let headline = mistake.headline(names_better);
        if let Some(dilemma) = comparison.dilemma(mistake, &self.reviewing.trail).filter(|_| names_better) {
            self.weighing.ask(ExplainChoice { maze: self.reviewing.subject.level.maze.clone(), dilemma });
            return Stretch::new(choice, leg.moves.clone(), headline, String::new());
        }
        if mistake.cause == Cause::Detour {
            self.ask_detour(leg, mistake.span(), Some(mistake.better));
            return Stretch::new(choice, mistake.span(), headline, mistake.better_move());
        }
        Stretch::new(choice, leg.moves.clone(), headline, mistake.better_move())
    }

    fn ask_detour(&mut self, leg: &WalkedLeg, wasted: Range<usize>, instead: Option<Direction>) {
        self.detour.ask(FindDetour {
            maze: self.reviewing.subject.level.maze.clone(),
            leg: self.reviewing.trail.part(leg.moves.clone()),
            wasted: wasted.start - leg.moves.start..wasted.end - leg.moves.start,
            instead,
        });
    }
}

fn take_weighing(
    _: On<JobFinished<ExplainChoice>>,
    asked: Res<JobSlot<ExplainChoice>>,
    mut closeup: ResMut<Closeup>,
) {
    if let Some((Some(weighing), stretch)) = asked.answer().zip(closeup.stretch.as_mut()) {
        stretch.detail = weighing.words(Audience::Board);
        stretch.better = Some(weighing.way_to_better.clone());
        stretch.weighing = Some(weighing.clone());
    }
}

fn take_detour(
    _: On<JobFinished<FindDetour>>,
    asked: Res<JobSlot<FindDetour>>,
    mut closeup: ResMut<Closeup>,
) {
    if let Some((Some(detour), stretch)) = asked.answer().zip(closeup.stretch.as_mut()) {
        stretch.moves.end = stretch.moves.start + detour.moves;
        stretch.detail += &format!(" {}", detour.words());
        stretch.better = Some(detour.better.clone());
    }
}

/// A stretch is no longer chosen once the moment shown has left it.
fn let_go(reviewing: Res<Reviewing>, mut closeup: ResMut<Closeup>) {
    if closeup
        .stretch
        .as_ref()
        .is_some_and(|stretch| !(stretch.moves.start..=stretch.moves.end).contains(&reviewing.at))
    {
        *closeup = Closeup::default();
    }
}
