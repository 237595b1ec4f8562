//! Widgets. A screen describes its widgets as a value, and `reconcile` keeps Bevy's UI entities equal to it.
//!
//! So a screen is one function from its state to what it shows, and no label can go stale. The entities
//! are Bevy's own buttons, sliders and scroll areas.

mod accessibility;
mod announcer;
mod behaviour;
mod compact;
mod focus;
mod legend;
mod notices;
mod page_mirror;
mod prompt;
mod question;
mod reconcile;
mod scaffold;
mod score;
mod shortcuts;
pub mod size;
pub mod theme;
mod viewport;
mod widget;

pub use accessibility::handle_request;
use bevy::prelude::*;
pub use legend::{kind_toggles, tile_legend};
pub use question::level_error;
pub use reconcile::{TextField, show_dialog, show_screen};
pub use scaffold::{Scaffold, ScaffoldSpace};
pub use score::{figure, par_figure, stop_chip, titled};
pub use shortcuts::control_line;
pub use viewport::{NodePlacement, Viewport};
pub use widget::{Tone, Widget, WidgetRole};

use crate::game::messages::Phase;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        reconcile::plugin,
        viewport::plugin,
        behaviour::plugin,
        focus::plugin,
        prompt::plugin,
        question::plugin,
        scaffold::plugin,
        announcer::plugin,
        page_mirror::plugin,
        notices::plugin,
    ))
    .add_systems(
        Update,
        (
            notices::add_warning_strip,
            accessibility::describe_layers,
            compact::fit_layers,
            shortcuts::fill_in_shortcuts,
            reconcile::reconcile,
            focus::keep_focus_valid,
            focus::scroll_focus_into_view,
            behaviour::show_hover_and_focus,
            behaviour::hide_idle_scrollbars,
        )
            .chain()
            .in_set(Phase::Present),
    );
}
