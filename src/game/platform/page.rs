//! What the game and the web page around it tell each other. On the desktop, none of it has any effect.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// What the game tells the page: what to show around the canvas, and how to treat keys, history and stored data.
#[derive(Resource, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageState {
    /// Until the first screen is there, the page leaves its address and its history alone.
    pub has_started: bool,
    pub title: String,
    /// The part of the address after `#`: the code of the link that is being played, so that a reload opens it again.
    pub fragment: String,
    /// How many steps of history the browser's Back button should have.
    pub depth: usize,
    /// The game gets F5, Ctrl+R and Alt with an arrow, which the editor uses, and the browser does not act on them.
    pub takes_reload_keys: bool,
    /// The text fields on the screen. Only an HTML input raises a soft keyboard, so the page lays one over each.
    pub fields: Vec<PageField>,
    /// Some writes have failed, so the browser should ask before the tab closes.
    pub has_unsaved_data: bool,
    /// The player has levels or a streak of daily levels, so the browser should be asked never to delete its storage.
    pub has_data_to_keep: bool,
    /// The player is between levels, so the question that [`FromPage::Evictable`] leads to would interrupt nothing.
    pub can_offer_export: bool,
}

/// A text field's text, and its rectangle in the window's logical pixels.
#[derive(Clone, PartialEq, Serialize)]
pub struct PageField {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
    pub text: String,
}

/// A message from the page's JavaScript.
#[derive(Event, Clone, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum FromPage {
    /// The browser's Back button was pressed.
    Back,
    /// The address has become this link.
    Link {
        address: String,
    },
    /// The text of a field has changed. `field` is an index into [`PageState::fields`].
    Typed {
        field: usize,
        text: String,
    },
    /// Enter was pressed in a field.
    Entered {
        field: usize,
    },
    Warning {
        text: String,
    },
    /// Another tab has changed these files, or has closed.
    Changed {
        addresses: Vec<String>,
    },
    /// The browser has entered or left full screen.
    FullScreen {
        on: bool,
    },
    /// The browser may delete the player's data, and they have not been told so for a long time.
    Evictable,
}
