//! A short message that goes away by itself.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Tone,
    reconcile::{Layer, Layers},
    theme::*,
};
use crate::{
    game::{
        Step,
        pace::{Clock, Waker},
        screens::Screen,
    },
    words::brief,
};

pub fn plugin(app: &mut App) {
    app.add_observer(start).add_systems(Update, show.in_set(Step::Describe));
}

#[derive(Event, Clone)]
pub struct Toast {
    text: String,
    is_warning: bool,
}

impl Toast {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: brief(&text.into(), 600), is_warning: false }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::new(text) }
    }
}

/// Until when, and since when.
#[derive(Resource)]
struct Showing(Toast, Duration, Duration);

fn start(
    toast: On<Toast>,
    time: Res<Clock>,
    showing: Option<Res<Showing>>,
    waker: Res<Waker>,
    mut commands: Commands,
) {
    // A remark does not push a warning off the screen; it joins it.
    let warning =
        showing.filter(|showing| showing.0.is_warning && !toast.is_warning && time.now() < showing.1);
    let (toast, until) = match warning {
        Some(showing) => (
            Toast::warning(format!(
                "{} {}",
                showing.0.text.trim_end_matches(&toast.text).trim_end(),
                toast.text
            )),
            showing.1,
        ),
        None => (toast.clone(), time.now() + Duration::from_millis(2000 + 45 * toast.text.len() as u64)),
    };
    waker.wake_in(until - time.now() + Duration::from_millis(100));
    commands.insert_resource(Showing(toast, until, time.now()));
}

fn show(
    mut showing: If<ResMut<Showing>>,
    time: Res<Clock>,
    screen_now: Res<State<Screen>>,
    mut layers: ResMut<Layers>,
) {
    let Showing(toast, until, since) = &mut **showing;
    // One that was about the screen before has had its time.
    if screen_now.is_changed() && time.now() > *since + Duration::from_millis(1500) {
        *until = Duration::ZERO;
    }
    if time.now() < *until {
        let bubble = card()
            .pad(2.0, 1.0)
            .edge(if toast.is_warning { Tone::Bad } else { Tone::Muted })
            .with(text(&toast.text));
        let place = screen("toast")
            .centred()
            .node(|node| (node.justify_content, node.padding.top) = (JustifyContent::Start, px(9.0 * UNIT)));
        layers.show(Layer::Toast, place.with(bubble.node(|node| node.max_width = px(640))));
    }
}
