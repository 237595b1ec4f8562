//! Notices that can appear on any screen: a toast over the screen's edge, and a warning strip above the screen.

use bevy::prelude::*;

use super::{Tone, Viewport, WidgetRole, reconcile::UiLayers, theme::*};
use crate::game::{
    messages::{Phase, act},
    services::{
        store_sync::{self, SaveStatus},
        toasts::{self, Toasts},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, describe_toast.in_set(Phase::Describe));
}

fn describe_toast(
    toasts: Res<Toasts>,
    status: Res<SaveStatus>,
    viewport: Res<Viewport>,
    mut layers: ResMut<UiLayers>,
) {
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
        .with(text(&toast.text).announced())
        .maybe(undo);
    let place = screen("toast").centred().node(|node| {
        node.padding = UiRect::vertical(px(UNIT / 2.0));
        node.justify_content = JustifyContent::End;
        // On a phone, the foot of the screen is all buttons. The toast goes under the first row of the top bar, which has
        // Back or Menu, and which the warning strip pushes down.
        if viewport.is_compact() {
            node.justify_content = JustifyContent::Start;
            node.padding.top = px(size::TOP_BAR * if status.words().is_some() { 2.0 } else { 1.0 });
        }
    });
    layers.toast.described = Some(place.with(bubble));
}

/// The strip stays for as long as some data could not be saved.
pub(super) fn add_warning_strip(status: Res<SaveStatus>, mut layers: ResMut<UiLayers>) {
    let Some(words) = status.words() else { return };
    let strip = bar()
        .pad(2.0, 0.5)
        .with(text(words).tone(Tone::Bad).grow().announced())
        .with(chip("Why?", store_sync::explain()));
    layers.screen.described = layers.screen.described.take().map(|below| {
        let name = format!("{} under the strip", below.props.name);
        screen(&name).with(strip).with(below.grow().node(|node| node.height = Val::Auto))
    });
}
