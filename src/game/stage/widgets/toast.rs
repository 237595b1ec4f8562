//! The toast that is showing, drawn over the screen's edge.

use bevy::prelude::*;

use super::{Tone, Viewport, WidgetRole, reconcile::UiLayers, theme::*};
use crate::game::{
    messages::{Phase, act},
    services::toasts::{self, Toasts},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, describe.in_set(Phase::Describe));
}

fn describe(toasts: Res<Toasts>, viewport: Res<Viewport>, mut layers: ResMut<UiLayers>) {
    let Some(toast) = &toasts.showing else { return };
    let undo = toast.undo.as_ref().map(|_| chip("Undo", act(toasts::undo)).edge(Tone::Accent));
    let bubble = row()
        .gap(1.5)
        .round(RADIUS)
        .fill(Tone::Raised)
        .pad(2.0, 0.75)
        .role(if viewport.is_compact() { WidgetRole::Passive } else { WidgetRole::Cover })
        .edge(if toast.is_warning { Tone::Bad } else { Tone::Muted })
        .node(|node| node.max_width = px(size::TOAST_WIDTH.min(viewport.x - UNIT)))
        .with(text(&toast.text))
        .maybe(undo);
    let place = screen("toast").centred().node(|node| {
        // On a phone, the foot of the screen is all buttons.
        node.justify_content =
            if viewport.is_compact() { JustifyContent::Start } else { JustifyContent::End };
        node.padding = UiRect::vertical(px(UNIT / 2.0));
    });
    layers.toast.described = Some(place.with(bubble));
}
