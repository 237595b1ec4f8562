//! Going back and forth through the attempt's moves, by hand or on autoplay.

use bevy::prelude::*;

use super::ReviewState;
use crate::game::{
    messages::{Phase, Screen},
    services::frame_pacing::FramePacing,
    stage::board::Avatar,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (advance, place_avatar).chain().run_if(in_state(Screen::Review)).in_set(Phase::Rules),
    );
}

pub(super) fn step(In(by): In<isize>, mut review: ResMut<ReviewState>) {
    let made = review.moves_shown.saturating_add_signed(by);
    review.go_to(made);
}

/// Goes to a `fraction` of the attempt, from 0 to 1.
pub(super) fn scrub(In(fraction): In<f32>, mut review: ResMut<ReviewState>) {
    let made = (fraction * review.trail.len() as f32).round() as usize;
    review.go_to(made);
}

pub(super) fn play_or_pause(mut review: ResMut<ReviewState>) {
    if review.autoplay.take().is_none() {
        review.autoplay = Some(0.3);
        if review.moves_shown == review.trail.len() {
            review.moves_shown = 0;
        }
    }
}

fn advance(mut review: ResMut<ReviewState>, mut pace: ResMut<FramePacing>) {
    let Some(mut wait) = review.autoplay else { return };
    let moves = review.trail.len();
    pace.stay_awake();
    wait -= pace.seconds;
    while wait <= 0.0 && review.moves_shown < moves {
        review.moves_shown += 1;
        // A long attempt is hurried, so that none takes over 60 seconds.
        wait += (60.0 / moves as f32).min(0.22);
    }
    review.autoplay = (review.moves_shown < moves).then_some(wait);
}

fn place_avatar(mut review: ResMut<ReviewState>, mut avatar: ResMut<Avatar>) {
    if review.avatar_moves != review.moves_shown {
        avatar.seek(&review.request.level.maze, &review.trail, review.avatar_moves, review.moves_shown);
        review.avatar_moves = review.moves_shown;
    }
}
