//! How large the interface is drawn, how much room that leaves, and where a widget has ended up.

use bevy::{ecs::query::QueryData, prelude::*, text::FontAtlasSet};

use super::{
    Widget,
    theme::{
        button, chip,
        size::{self, ByWidth},
    },
};
use crate::game::{
    messages::{Action, Phase},
    services::preferences::Preferences,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Viewport(Vec2::new(1280.0, 720.0)))
        .add_systems(Update, choose_scale.in_set(Phase::Rules));
}

/// The window's size in the units of the layout. It is never below [`size::LEAST_VIEWPORT`].
#[derive(Resource, Deref, PartialEq)]
pub struct Viewport(Vec2);

impl Viewport {
    pub fn is_narrow(&self) -> bool {
        self.x < size::NARROW
    }

    /// Whether the interface could be no larger.
    pub fn is_full(&self) -> bool {
        self.0.cmplt(size::LEAST_VIEWPORT + 1.0).any()
    }

    /// About how many small letters fit into the top bar beside this heading and the score.
    pub fn letters_beside_heading(&self, heading: &str) -> usize {
        ((self.x as usize).saturating_sub(380 + 15 * heading.chars().count()) / 7).max(1)
    }

    /// A chip, where there is no room for more.
    pub fn button(&self, label: &str, action: Action) -> Widget {
        if self.is_narrow() { chip(label, action) } else { button(label, action) }
    }

    pub fn pick<T>(&self, choice: ByWidth<T>) -> T {
        if self.is_narrow() { choice.narrow } else { choice.wide }
    }
}

#[derive(QueryData)]
pub struct Placed {
    node: &'static ComputedNode,
    transform: &'static UiGlobalTransform,
}

impl PlacedItem<'_, '_> {
    /// Layout works in physical pixels; the pointer and the camera work in the window's logical ones.
    pub fn rect(&self, scale: &UiScale) -> Rect {
        let factor = self.node.inverse_scale_factor() * scale.0;
        Rect::from_center_size(self.transform.translation * factor, self.node.size() * factor)
    }
}

/// The interface grows with a large window, and gives way in a small one, so that everything fits.
fn choose_scale(
    window: Single<&Window>,
    preferences: Res<Preferences>,
    mut scale: ResMut<UiScale>,
    mut viewport: ResMut<Viewport>,
    mut atlases: ResMut<FontAtlasSet>,
) {
    let window = window.size().max(Vec2::ONE);
    let natural = (window / size::GROWS_FROM).min_element().max(1.0);
    let wanted = natural * preferences.interface_scale.clamp(50, 300) as f32 / 100.0;
    let fitting = wanted.min((window / size::LEAST_VIEWPORT).min_element()).max(0.1);
    if scale.0 != fitting {
        scale.0 = fitting;
        // Bevy keeps the letters of every size that it has ever drawn, and all text is about to be redrawn.
        atlases.clear();
    }
    viewport.set_if_neq(Viewport(window / fitting));
}
