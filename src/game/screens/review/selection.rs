//! Selecting one mistake or leg (a walk to the next key, coin, toll or win), to show the moves that were made, the
//! better moves, and why they are better.

use std::ops::Range;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{ComparisonJob, ForReview, Reveal, ReviewState, finished_comparison};
use crate::{
    coach::{Audience, Cause, ChoiceExplanation, Comparison, Mistake, WalkedLeg},
    game::{
        messages::{Phase, Screen},
        services::jobs::{JobFinished, JobSlot},
    },
    jobs::{ExplainChoice, FindDetour},
    maze::{Direction, Trail},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ReviewSelection>()
        .init_resource::<JobSlot<ExplainChoice, ForReview>>()
        .init_resource::<JobSlot<FindDetour>>()
        .add_observer(add_explanation.run_if(in_state(Screen::Review)))
        .add_observer(add_detour)
        .add_systems(Update, deselect_when_left.run_if(in_state(Screen::Review)).in_set(Phase::Rules));
}

/// Something in the review that can be selected. The indices are into the comparison's legs and mistakes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReviewItem {
    Leg(usize),
    Mistake(usize),
    /// The first move after which the level can't be won.
    Fatal,
}

#[derive(Resource, Default)]
pub struct ReviewSelection {
    pub stretch: Option<Stretch>,
    /// The board shows the whole routes although a stretch is selected.
    pub shows_whole_routes: bool,
}

/// The moves of the selected item, and what is said about them.
pub struct Stretch {
    pub item: ReviewItem,
    pub moves: Range<usize>,
    pub words: String,
    /// The cause of the mistake in these moves, if they have one.
    pub cause: Option<Cause>,
    /// A job fills in `better` and `explanation`, and may add to `words`.
    pub better: Option<Trail>,
    pub explanation: Option<ChoiceExplanation>,
}

impl ReviewSelection {
    pub fn item(&self) -> Option<ReviewItem> {
        self.stretch.as_ref().map(|stretch| stretch.item)
    }

    /// The selected stretch, unless the whole routes are shown instead.
    pub fn shown(&self) -> Option<&Stretch> {
        self.stretch.as_ref().filter(|_| !self.shows_whole_routes)
    }
}

impl Stretch {
    fn new(item: ReviewItem, moves: Range<usize>, words: String) -> Self {
        Self { item, moves, words, cause: None, better: None, explanation: None }
    }
}

/// Describes an item as far as it has been revealed, and starts the job that completes the description.
#[derive(SystemParam)]
pub(super) struct StretchBuilder<'w> {
    review: ResMut<'w, ReviewState>,
    explanation: ResMut<'w, JobSlot<ExplainChoice, ForReview>>,
    detour: ResMut<'w, JobSlot<FindDetour>>,
}

pub(super) fn select(
    In(item): In<ReviewItem>,
    job: Res<ComparisonJob>,
    mut builder: StretchBuilder,
    mut selection: ResMut<ReviewSelection>,
) {
    builder.explanation.clear();
    builder.detour.clear();
    let Some(stretch) = finished_comparison(&job).and_then(|comparison| builder.stretch(item, comparison))
    else {
        return;
    };
    let fatal = (item == ReviewItem::Fatal).then(|| stretch.moves.end - 1);
    builder.review.go_to(fatal.unwrap_or(stretch.moves.start));
    *selection = ReviewSelection { stretch: Some(stretch), shows_whole_routes: false };
}

pub(super) fn toggle_whole_routes(mut selection: ResMut<ReviewSelection>) {
    selection.shows_whole_routes = !selection.shows_whole_routes;
}

impl StretchBuilder<'_> {
    fn stretch(&mut self, item: ReviewItem, comparison: &Comparison) -> Option<Stretch> {
        Some(match item {
            ReviewItem::Leg(index) => self.of_leg(item, comparison.legs.get(index)?, comparison),
            ReviewItem::Mistake(index) => {
                let mistake = self.review.mistakes(comparison).get(index)?;
                self.of_mistake(item, mistake, comparison)
            }
            ReviewItem::Fatal => {
                let fatal = comparison.fatal.as_ref()?;
                let unfinished_leg = comparison.legs.last().filter(|leg| leg.to.is_none());
                let first = unfinished_leg.map_or(fatal.number - 1, |leg| leg.moves.start);
                Stretch::new(
                    item,
                    first..fatal.number,
                    format!("{} {}", fatal.headline(), fatal.why(Audience::Board)),
                )
            }
        })
    }

    fn of_leg(&mut self, item: ReviewItem, leg: &WalkedLeg, comparison: &Comparison) -> Stretch {
        let mut wrong_choices = comparison.mistakes.iter().filter(|mistake| mistake.is_wrong_choice());
        if let Some(mistake) = wrong_choices.find(|mistake| leg.moves.contains(&mistake.moves[0])) {
            return self.of_mistake(item, mistake, comparison);
        }
        if leg.walking_loss > 0 && leg.to.is_some() {
            self.ask_detour(leg, leg.moves.clone(), None);
        }
        Stretch::new(item, leg.moves.clone(), leg.words())
    }

    fn of_mistake(&mut self, item: ReviewItem, mistake: &Mistake, comparison: &Comparison) -> Stretch {
        let leg = comparison.leg_of(mistake);
        let names_better = self.review.reveal >= Reveal::Order;
        let mut moves = leg.moves.clone();
        if let Some(stop_pair) = comparison.stop_pair(mistake, &self.review.trail).filter(|_| names_better) {
            self.explanation.start(ExplainChoice { maze: self.review.request.level.maze.clone(), stop_pair });
        } else if mistake.cause == Cause::Detour {
            moves = mistake.span();
            self.ask_detour(leg, mistake.span(), Some(mistake.better));
        }
        Stretch { cause: Some(mistake.cause), ..Stretch::new(item, moves, mistake.headline(names_better)) }
    }

    fn ask_detour(&mut self, leg: &WalkedLeg, wasted: Range<usize>, instead: Option<Direction>) {
        self.detour.start(FindDetour {
            maze: self.review.request.level.maze.clone(),
            leg: self.review.trail.part(leg.moves.clone()),
            wasted: wasted.start - leg.moves.start..wasted.end - leg.moves.start,
            instead,
        });
    }
}

fn add_explanation(
    _: On<JobFinished<ExplainChoice, ForReview>>,
    job: Res<JobSlot<ExplainChoice, ForReview>>,
    mut selection: ResMut<ReviewSelection>,
) {
    if let Some((Some(explanation), stretch)) = job.answer().zip(selection.stretch.as_mut()) {
        stretch.words.extend(explanation.cause_on_board().map(|cause| format!(" {cause}")));
        stretch.better = Some(explanation.way_to_better.clone());
        stretch.explanation = Some(explanation.clone());
    }
}

fn add_detour(
    _: On<JobFinished<FindDetour>>,
    job: Res<JobSlot<FindDetour>>,
    mut selection: ResMut<ReviewSelection>,
) {
    if let Some((Some(detour), stretch)) = job.answer().zip(selection.stretch.as_mut()) {
        stretch.moves.end = stretch.moves.start + detour.moves;
        stretch.better = Some(detour.better.clone());
    }
}

/// A stretch is deselected once the move being shown is outside it.
fn deselect_when_left(review: Res<ReviewState>, mut selection: ResMut<ReviewSelection>) {
    let Some(Stretch { moves, .. }) = &selection.stretch else { return };
    if !(moves.start..=moves.end).contains(&review.moves_shown) {
        *selection = ReviewSelection::default();
    }
}
