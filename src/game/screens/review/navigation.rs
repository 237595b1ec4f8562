//! Going through the findings: revealing more of them, and selecting the next or the previous mistake or leg (a walk to
//! the next key, coin, toll or win).

use bevy::prelude::*;

use super::{
    ComparisonJob, Reveal, ReviewState, finished_comparison,
    selection::{self, ReviewItem, ReviewSelection},
    timeline,
};
use crate::game::services::{records::Records, spoilers::Disclosure};

/// "Show more": each press gives away more of the solution.
pub(super) fn reveal_more(
    job: Res<ComparisonJob>,
    mut selection: ResMut<ReviewSelection>,
    mut review: ResMut<ReviewState>,
    mut records: ResMut<Records>,
    mut commands: Commands,
) {
    let Some(comparison) = finished_comparison(&job) else { return };
    let Some(next) = review.next_reveal(comparison) else { return };
    review.reveal = next;
    if ReviewState::gives_answer(next, comparison) {
        review.request.spoiler_guard.disclose(Disclosure::Solution, &mut records);
    }
    commands.run_system_cached(timeline::replot);
    match next {
        Reveal::FirstMistake => {
            commands.run_system_cached_with(selection::select, ReviewItem::Mistake(0));
        }
        // Selecting the same item again describes it with what has just been revealed.
        Reveal::Losses | Reveal::Order => {
            if let Some(item) = selection.item() {
                commands.run_system_cached_with(selection::select, item);
            }
        }
        Reveal::Route => *selection = ReviewSelection::default(),
    }
}

/// Selects the next or previous mistake, or reveals the first while they are hidden. The fatal move (the first after
/// which the level can't be won) comes after the last mistake.
pub(super) fn step_mistake(
    In(by): In<isize>,
    job: Res<ComparisonJob>,
    selection: Res<ReviewSelection>,
    review: Res<ReviewState>,
    mut commands: Commands,
) {
    let Some(comparison) = finished_comparison(&job) else { return };
    if review.next_reveal(comparison) == Some(Reveal::FirstMistake) {
        return commands.run_system_cached(reveal_more);
    }
    let mistakes = review.mistakes(comparison);
    let current = match selection.item() {
        Some(ReviewItem::Mistake(index)) => Ok(index),
        Some(ReviewItem::Fatal) => Ok(mistakes.len()),
        Some(ReviewItem::Leg(_)) | None => Err(review.mistakes_made(comparison)),
    };
    if let Some(next) = wrapping_step(current, by, mistakes.len() + usize::from(comparison.fatal.is_some())) {
        let item = if next < mistakes.len() { ReviewItem::Mistake(next) } else { ReviewItem::Fatal };
        commands.run_system_cached_with(selection::select, item);
    }
}

/// Selects the next or previous leg, once the legs' losses have been revealed.
pub(super) fn step_leg(
    In(by): In<isize>,
    job: Res<ComparisonJob>,
    selection: Res<ReviewSelection>,
    review: Res<ReviewState>,
    mut commands: Commands,
) {
    let Some(comparison) = finished_comparison(&job).filter(|_| review.reveal >= Reveal::Order) else {
        return;
    };
    let current = match selection.item() {
        Some(ReviewItem::Leg(index)) => Ok(index),
        _ => Err(comparison.legs.partition_point(|leg| leg.moves.end <= review.moves_shown)),
    };
    if let Some(next) = wrapping_step(current, by, comparison.legs.len()) {
        commands.run_system_cached_with(selection::select, ReviewItem::Leg(next));
    }
}

/// The next or previous index among `count` items, wrapping round. As in the result of a binary search,
/// `current` is `Ok` for an item, and `Err` for the gap before an item.
fn wrapping_step(current: Result<usize, usize>, by: isize, count: usize) -> Option<usize> {
    let next = match current {
        Ok(index) => index as isize + by,
        Err(gap) => gap as isize + by.min(0),
    };
    next.checked_rem_euclid(count as isize).map(isize::unsigned_abs)
}
