//! Widgets. A screen describes its widgets as a value, and `reconcile` keeps Bevy's UI entities equal to it.
//!
//! So a screen is one function from its state to what it shows, and no label can go stale.

mod focus;
mod hit;
mod prompt;
mod question;
mod reconcile;
mod scroll;
pub mod theme;
mod toast;
mod widget;

use bevy::prelude::*;
pub use focus::FocusAction;
pub use hit::{Hovered, rect_of, widget_at};
pub use prompt::{Prompt, PromptAction, Purpose, Submitted};
pub use question::{Question, level_error, report};
pub use reconcile::{TextField, Typed, show_dialog, show_screen};
pub use scroll::{scroll_by, scroll_to};
pub use toast::Toast;
pub use widget::{FieldId, Role, Slider, Tone, Widget};

use super::{Step, saving::Preferences};
use crate::art::{FONT, Palette, Rgb};

pub fn plugin(app: &mut App) {
    let font = app.world_mut().resource_mut::<Assets<Font>>().add(Font::from_bytes(FONT.to_vec()));
    app.insert_resource(Typeface(font))
        .insert_resource(Colours(Palette::CALM))
        .insert_resource(Room(Vec2::new(1280.0, 720.0)))
        .init_resource::<Hovered>()
        .init_resource::<reconcile::Layers>()
        .add_plugins((focus::plugin, prompt::plugin, question::plugin, toast::plugin))
        .add_systems(Update, (choose_colours, choose_scale).in_set(Step::Rules))
        .add_systems(
            Update,
            (reconcile::reconcile, focus::keep_focus, hit::track_hover, focus::highlight, scroll::update)
                .chain()
                .in_set(Step::Present),
        );
}

#[derive(Resource)]
struct Typeface(Handle<Font>);

#[derive(Resource, Clone, Copy, Deref, PartialEq)]
pub struct Colours(Palette);

/// The window's size in the units of the layout. It is never below 800 × 600.
#[derive(Resource, Deref, PartialEq)]
pub struct Room(Vec2);

impl Room {
    pub fn is_narrow(&self) -> bool {
        self.x < 1050.0
    }
}

pub fn colour(rgb: Rgb) -> Color {
    let [red, green, blue] = rgb.bytes();
    Color::srgb_u8(red, green, blue)
}

fn choose_colours(
    preferences: Res<Preferences>,
    mut colours: ResMut<Colours>,
    mut clear: ResMut<ClearColor>,
) {
    colours.set_if_neq(Colours(if preferences.high_contrast {
        Palette::HIGH_CONTRAST
    } else {
        Palette::CALM
    }));
    clear.0 = colour(colours.ground);
}

/// The interface grows with a large window, and gives way in a small one, so that everything fits.
fn choose_scale(
    window: Single<&Window>,
    preferences: Res<Preferences>,
    mut scale: ResMut<UiScale>,
    mut room: ResMut<Room>,
    mut atlases: ResMut<bevy::text::FontAtlasSet>,
) {
    let size = window.size().max(Vec2::ONE);
    let natural = (size / Vec2::new(1536.0, 864.0)).min_element().max(1.0);
    let wanted = natural * preferences.interface_scale.clamp(50, 300) as f32 / 100.0;
    let fitting = wanted.min((size / Vec2::new(800.0, 600.0)).min_element()).max(0.1);
    if scale.0 != fitting {
        scale.0 = fitting;
        // Bevy keeps the letters of every size that it has ever drawn, and all text is about to be redrawn.
        atlases.clear();
    }
    room.set_if_neq(Room(size / fitting));
}
