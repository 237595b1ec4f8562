//! What the review keeps a step away: the chart of the moves lost, the playback, the table of legs (the walks from one
//! key, coin or toll to the next), and copying and pasting a route.

use bevy::prelude::*;

use super::{
    Reveal, ReviewState, lists, opening, playback,
    selection::{self, ReviewSelection},
    timeline::{TimelinePlot, timeline},
};
use crate::{
    coach::Comparison,
    game::{
        messages::{act, act_with},
        services::clipboard::paste,
        stage::widgets::{Viewport, Widget, theme::*},
    },
};

pub(super) fn toggle_details(mut review: ResMut<ReviewState>) {
    review.shows_details = !review.shows_details;
}

pub(super) fn details(
    review: &ReviewState,
    selection: &ReviewSelection,
    plot: &TimelinePlot,
    comparison: Option<&Comparison>,
    viewport: &Viewport,
) -> Widget {
    let play = chip(if review.autoplay.is_some() { "Pause" } else { "Play" }, act(playback::play_or_pause));
    let playback = row()
        .gap(0.75)
        .with(play.hide_shortcut(viewport.is_narrow()).width(viewport.pick(size::PLAY_BUTTON)))
        .with(chip("←", act_with(playback::step, -1)).hide_shortcut(true).labelled("Previous move"))
        .with(chip("→", act_with(playback::step, 1)).hide_shortcut(true).labelled("Next move"))
        .with(small(format!("Move {} of {}", review.moves_shown, review.trail.len())));
    let whole = selection.stretch.as_ref().map(|_| {
        toggle("Show the whole route", selection.shows_whole_routes, act(selection::toggle_whole_routes))
    });
    let legs = comparison.filter(|_| review.reveal >= Reveal::Order);
    let clipboard = [chip("Copy route", act(opening::copy_route)), chip("Paste route", paste())];
    let content = column()
        .with(small("Moves lost along the way"))
        .with(row().pad(2.0, 0.0).with(timeline(review, plot, comparison)))
        .with(playback)
        .maybe(whole)
        .maybe(legs.map(|comparison| lists::legs(comparison, selection.item())))
        .with(row().wrap().with_all(clipboard));
    side_panel(viewport.pick(size::REVIEW_PANEL)).with(scrolling(content))
}
