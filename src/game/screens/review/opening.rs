//! Opening a review, also of a pasted route, and taking the route away: back to play, or to the clipboard.

use bevy::prelude::*;

use super::{ComparisonJob, ForReview, Reveal, ReviewState, finished_comparison, selection::ReviewSelection};
use crate::{
    game::{
        messages::{Navigator, ResumePlay, RoutePasted, Screen, StartReview, Toast, act, on_leaving},
        services::{clipboard::CopyText, jobs::clear_job, records::Records},
        stage::board::{Avatar, Board},
    },
    jobs::Compare,
};

pub fn plugin(app: &mut App) {
    on_leaving(app, Screen::Review, act(leave));
    app.init_resource::<ComparisonJob>()
        .add_observer(start)
        .add_observer(review_pasted.run_if(in_state(Screen::Review)))
        .add_systems(OnEnter(Screen::Review), show_level)
        .add_systems(OnEnter(Screen::Levels), clear_job::<Compare, ForReview>)
        .add_systems(OnEnter(Screen::Play), clear_job::<Compare, ForReview>);
}

fn start(
    start: On<StartReview>,
    mut records: ResMut<Records>,
    mut job: ResMut<ComparisonJob>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let trail = match start.level.maze.walk(&start.route) {
        Ok(trail) => trail,
        Err(error) => {
            return commands.trigger(Toast::warning(format!(
                "That route does not fit this level: move {} can't be made.",
                error.number
            )));
        }
    };
    start.spoiler_guard.disclose_attempt(&start.route, &mut records);
    job.start(Compare { maze: start.level.maze.clone(), trail: trail.clone() });
    commands.insert_resource(ReviewSelection::default());
    commands.insert_resource(ReviewState {
        shows_details: false,
        request: start.clone(),
        reveal: if start.spoiler_guard.is_kept(&records) { Reveal::Losses } else { Reveal::Route },
        moves_shown: trail.len(),
        avatar_moves: trail.len(),
        trail,
        autoplay: None,
    });
    navigator.go(Screen::Review);
}

fn review_pasted(pasted: On<RoutePasted>, review: Res<ReviewState>, mut commands: Commands) {
    commands.trigger(StartReview { route: pasted.0.clone(), is_pasted: true, ..review.request.clone() });
}

fn show_level(review: Res<ReviewState>, mut board: ResMut<Board>, mut avatar: ResMut<Avatar>) {
    board.show(review.request.level.maze.tiles(), false);
    avatar.jump_to(&review.request.level.maze, review.trail.end());
}

pub(super) fn retry(review: Res<ReviewState>, job: Res<ComparisonJob>, mut commands: Commands) {
    // Nothing is left to do after a move that won or made winning impossible, so play resumes before that move.
    let is_won = review.request.level.maze.is_won(review.trail.state(review.moves_shown));
    let made = match finished_comparison(&job).and_then(|comparison| review.fatal_made(comparison)) {
        Some(fatal) => fatal.number - 1,
        None => review.moves_shown.saturating_sub(usize::from(is_won)),
    };
    commands.trigger(ResumePlay { route: review.trail.route(), made, is_pasted: review.request.is_pasted });
}

pub(super) fn copy_route(review: Res<ReviewState>, mut commands: Commands) {
    commands.trigger(CopyText { what: "the route".into(), text: review.trail.route().to_string() });
}

pub(super) fn leave(review: Res<ReviewState>, mut navigator: Navigator) {
    navigator.go(review.request.back);
}
