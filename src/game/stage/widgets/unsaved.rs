//! The strip above every screen that stays for as long as something could not be saved.

use bevy::prelude::*;

use super::{Tone, reconcile::UiLayers, theme::*};
use crate::game::services::saving::{self, SaveStatus};

pub(super) fn add_strip(status: Res<SaveStatus>, mut layers: ResMut<UiLayers>) {
    let Some(words) = status.words() else { return };
    let strip =
        bar().pad(2.0, 0.5).with(text(words).tone(Tone::Bad).grow()).with(chip("Why?", saving::explain()));
    layers.screen.described = layers.screen.described.take().map(|below| {
        let name = format!("{} under the strip", below.look.name);
        screen(&name).with(strip).with(below.grow().node(|node| node.height = Val::Auto))
    });
}
