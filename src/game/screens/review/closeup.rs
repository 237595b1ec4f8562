//! One leg or mistake on its own: the stretch that was walked, the better one, and what to do instead.

use std::ops::Range;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Reveal, Reviewing, answer};
use crate::{
    coach::{Cause, Comparison, Dilemma, Mistake, Sight, WalkedLeg, Weighing},
    game::{
        messages::{Phase, Screen},
        services::jobs::{Answered, Asked},
    },
    jobs::{Compare, FindDetour, Weigh},
    maze::Trail,
    words::{count, sentence},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Closeup>()
        .init_resource::<Asked<Weigh>>()
        .init_resource::<Asked<FindDetour>>()
        .add_observer(take_weighing.run_if(in_state(Screen::Review)))
        .add_observer(take_detour)
        .add_systems(Update, let_go.run_if(in_state(Screen::Review)).in_set(Phase::Rules));
}

/// By their places in the comparison.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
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
    pub choice: Choice,
    pub moves: Range<usize>,
    pub headline: String,
    /// These three are completed by a job.
    pub detail: String,
    pub better: Option<Trail>,
    pub weighing: Option<Weighing>,
}

impl Closeup {
    pub fn choice(&self) -> Option<Choice> {
        self.stretch.as_ref().map(|stretch| stretch.choice)
    }

    /// The stretch that has the board to itself.
    pub fn shown(&self) -> Option<&Stretch> {
        self.stretch.as_ref().filter(|_| !self.is_off)
    }
}

impl Stretch {
    fn new(choice: Choice, moves: Range<usize>, headline: String, detail: String) -> Self {
        Self { choice, moves, headline, detail, better: None, weighing: None }
    }
}

#[derive(SystemParam)]
pub struct Examiner<'w> {
    reviewing: ResMut<'w, Reviewing>,
    weighing: ResMut<'w, Asked<Weigh>>,
    detour: ResMut<'w, Asked<FindDetour>>,
}

pub fn choose(
    In(choice): In<Choice>,
    comparison: Res<Asked<Compare>>,
    mut examiner: Examiner,
    mut closeup: ResMut<Closeup>,
) {
    examiner.weighing.forget();
    examiner.detour.forget();
    let Some(stretch) = answer(&comparison).and_then(|comparison| examiner.stretch(choice, comparison))
    else {
        return;
    };
    let fatal = (choice == Choice::Fatal).then(|| stretch.moves.end - 1);
    examiner.reviewing.go_to(fatal.unwrap_or(stretch.moves.start));
    *closeup = Closeup { stretch: Some(stretch), is_off: false };
}

pub fn switch(mut closeup: ResMut<Closeup>) {
    closeup.is_off = !closeup.is_off;
}

impl Examiner<'_> {
    fn stretch(&mut self, choice: Choice, comparison: &Comparison) -> Option<Stretch> {
        Some(match choice {
            Choice::Leg(index) => self.of_leg(choice, comparison.legs.get(index)?, comparison),
            Choice::Mistake(index) => {
                let mistake = self.reviewing.mistakes(comparison).get(index)?;
                self.of_mistake(choice, mistake, comparison.leg_at(mistake.moves.start)?)
            }
            Choice::Fatal => {
                let fatal = comparison.fatal.as_ref()?;
                let first = comparison
                    .legs
                    .last()
                    .filter(|leg| leg.to.is_none())
                    .map_or(fatal.number - 1, |leg| leg.moves.start);
                Stretch::new(
                    choice,
                    first..fatal.number,
                    format!("Move {} left no way to win.", fatal.number),
                    fatal.why.clone(),
                )
            }
        })
    }

    fn of_leg(&mut self, choice: Choice, leg: &WalkedLeg, comparison: &Comparison) -> Stretch {
        let is_told = self.reviewing.tells_of(leg, comparison);
        let mut own = comparison.mistakes.iter().filter(|mistake| leg.moves.contains(&mistake.moves.start));
        if let Some(order) = own.find(|mistake| mistake.cause != Cause::Walking).filter(|_| is_told) {
            return self.of_mistake(choice, order, leg);
        }
        let from = leg.from.map_or("the start".into(), |stop| stop.name());
        let to = leg.to.map_or("on".into(), |stop| format!("to {}", stop.name()));
        let detail = match leg.walking_loss {
            _ if !is_told => "What it cost stays hidden until you ask.".into(),
            0 => "No move was lost here.".into(),
            lost => format!("Walking lost {lost}."),
        };
        if is_told && leg.walking_loss > 0 && leg.to.is_some() {
            self.ask_detour(leg, leg.moves.clone());
        }
        Stretch::new(
            choice,
            leg.moves.clone(),
            format!("From {from} {to}: {}.", count(leg.moves.len(), "move")),
            detail,
        )
    }

    fn of_mistake(&mut self, choice: Choice, mistake: &Mistake, leg: &WalkedLeg) -> Stretch {
        let Reviewing { subject, trail, reveal, .. } = &*self.reviewing;
        let lost = count(mistake.lost, "move");
        match mistake.cause {
            Cause::Walking => {
                self.ask_detour(leg, mistake.moves.clone());
                Stretch::new(
                    choice,
                    mistake.moves.clone(),
                    format!("This detour lost {lost}."),
                    mistake.better_move(),
                )
            }
            Cause::Order { took, .. } if *reveal < Reveal::Order => Stretch::new(
                choice,
                leg.moves.clone(),
                format!("Going for {} next lost {lost}.", took.name()),
                mistake.better_move(),
            ),
            Cause::Order { took, better } => {
                let dilemma = Dilemma {
                    from: trail.state(leg.moves.start),
                    worse: took.state(),
                    better: better.state(),
                };
                self.weighing.ask(Weigh { maze: subject.level.maze.clone(), dilemma });
                let advice = format!(
                    "go for {} next, not {}. That saves {lost}",
                    better.name(),
                    took.name_beside(better)
                );
                Stretch::new(choice, leg.moves.clone(), sentence(&advice), String::new())
            }
        }
    }

    fn ask_detour(&mut self, leg: &WalkedLeg, wasted: Range<usize>) {
        self.detour.ask(FindDetour {
            maze: self.reviewing.subject.level.maze.clone(),
            leg: self.reviewing.trail.part(leg.moves.clone()),
            wasted: wasted.start - leg.moves.start..wasted.end - leg.moves.start,
        });
    }
}

fn take_weighing(_: On<Answered<Weigh>>, asked: Res<Asked<Weigh>>, mut closeup: ResMut<Closeup>) {
    if let Some((Some(weighing), stretch)) = asked.answer().zip(closeup.stretch.as_mut()) {
        stretch.detail = weighing.words(Sight::Board);
        stretch.better = Some(weighing.way_to_better.clone());
        stretch.weighing = Some(weighing.clone());
    }
}

fn take_detour(_: On<Answered<FindDetour>>, asked: Res<Asked<FindDetour>>, mut closeup: ResMut<Closeup>) {
    if let Some((Some(detour), stretch)) = asked.answer().zip(closeup.stretch.as_mut())
        && detour.comes_back
    {
        stretch.moves.end = stretch.moves.start + detour.moves;
        stretch.detail += &format!(
            " The better way takes {}, where yours took {}.",
            count(detour.better.len(), "move"),
            detour.moves
        );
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
