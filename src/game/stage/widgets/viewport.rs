//! How large the interface is drawn, how much room that leaves, and where a widget has ended up.

use bevy::{ecs::query::QueryData, prelude::*, text::FontAtlasSet};

use super::{
    Widget,
    size::{self, ByWidth},
    theme::{button, chip},
};
use crate::game::{
    messages::{Action, Phase},
    platform::Platform,
    services::preferences::Preferences,
};

pub fn plugin(app: &mut App) {
    let is_handheld = app.world().resource::<Platform>().is_handheld;
    app.insert_resource(Viewport { size: Vec2::new(1280.0, 720.0), is_handheld })
        .add_systems(Update, choose_scale.in_set(Phase::Rules));
}

/// The room that screens have, from which they choose a wide, a narrow or a compact layout.
#[derive(Resource, Deref, PartialEq)]
pub struct Viewport {
    /// The window's size in layout units: logical pixels divided by `UiScale`.
    #[deref]
    size: Vec2,
    pub is_handheld: bool,
}

impl Viewport {
    pub fn is_narrow(&self) -> bool {
        self.x < size::NARROW || self.is_compact()
    }

    /// Whether screens are laid out as for a phone: in one column, and for fingers.
    pub fn is_compact(&self) -> bool {
        self.is_handheld || self.size.cmplt(size::MIN_DESKTOP - 0.5).any()
    }

    /// Whether the compact layout's column lies beside the board, and not above and below it.
    pub fn is_sideways(&self) -> bool {
        self.is_compact() && self.x > self.y && self.x >= size::MIN_SIDEWAYS.x - 0.5
    }

    /// Chooses between the words for a mouse and keys, and the words for touch.
    pub fn words<'w>(&self, by_mouse: &'w str, by_touch: &'w str) -> &'w str {
        if self.is_handheld { by_touch } else { by_mouse }
    }

    /// Whether the interface is at the largest scale that fits the window.
    pub fn is_at_max_scale(&self) -> bool {
        self.size.cmplt(min_viewport(self.size, self.is_handheld) + 1.0).any()
    }

    /// About how many small letters fit into the top bar beside this heading. The score and the rest of the bar take
    /// about 380 units, a letter of the heading 15, and a small letter 7.
    pub fn letters_beside_heading(&self, heading: &str) -> usize {
        ((self.x as usize).saturating_sub(380 + 15 * heading.chars().count()) / 7).max(1)
    }

    /// A button, or the smaller chip in a narrow window.
    pub fn button(&self, label: &str, action: Action) -> Widget {
        if self.is_narrow() { chip(label, action) } else { button(label, action) }
    }

    pub fn pick<T>(&self, choice: ByWidth<T>) -> T {
        match (self.is_compact(), self.is_narrow()) {
            (true, _) => choice.compact,
            (false, true) => choice.narrow,
            (false, false) => choice.wide,
        }
    }
}

/// Queries where the layout has put a widget.
#[derive(QueryData)]
pub struct NodePlacement {
    node: &'static ComputedNode,
    transform: &'static UiGlobalTransform,
}

impl NodePlacementItem<'_, '_> {
    /// The widget's rectangle in the window's logical pixels, which the pointer and the camera use.
    pub fn rect(&self, scale: &UiScale) -> Rect {
        let factor = self.node.inverse_scale_factor() * scale.0;
        Rect::from_center_size(self.transform.translation * factor, self.node.size() * factor)
    }
}

/// The smallest viewport, in layout units, that a window of this size is given.
fn min_viewport(window: Vec2, is_handheld: bool) -> Vec2 {
    if !is_handheld && window.cmpge(size::MIN_DESKTOP - 0.5).all() {
        size::MIN_DESKTOP
    } else if window.x > window.y {
        size::MIN_SIDEWAYS
    } else {
        size::MIN_UPRIGHT
    }
}

/// The scale is the player's setting, and grows with a large window. It is then lowered until `min_viewport` fits.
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
    let is_handheld = viewport.is_handheld;
    let fitting = wanted.min((window / min_viewport(window, is_handheld)).min_element()).max(0.1);
    if scale.0 != fitting {
        scale.0 = fitting;
        // Bevy keeps the glyphs of every size that it has ever drawn, and all text is about to be redrawn.
        atlases.clear();
    }
    viewport.set_if_neq(Viewport { size: window / fitting, is_handheld });
}
