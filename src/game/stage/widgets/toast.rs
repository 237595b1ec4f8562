//! The toast that is showing, drawn over the foot of the screen.

use bevy::prelude::*;

use super::{Role, Tone, reconcile::Layers, theme::*};
use crate::game::{messages::Phase, services::toasts::Toasts};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, describe.in_set(Phase::Describe));
}

fn describe(toasts: Res<Toasts>, mut layers: ResMut<Layers>) {
    let Some(toast) = &toasts.showing else { return };
    let bubble = card()
        .pad(2.0, 0.75)
        .role(Role::Cover)
        .edge(if toast.is_warning { Tone::Bad } else { Tone::Muted })
        .node(|node| node.max_width = px(size::TOAST_WIDTH))
        .with(text(&toast.text));
    let place = screen("toast").centred().node(|node| {
        node.justify_content = JustifyContent::End;
        node.padding.bottom = px(UNIT / 2.0);
    });
    layers.toast.described = Some(place.with(bubble));
}
