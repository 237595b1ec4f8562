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
    /// Some writes have failed, so the browser should ask before the tab closes.
    pub has_unsaved_data: bool,
    /// The player has levels or a streak of daily levels, so the browser should be asked never to delete its storage.
    pub has_data_to_keep: bool,
    /// The player is between levels, so the question that [`FromPage::Evictable`] leads to would interrupt nothing.
    pub can_offer_export: bool,
}

/// The widgets that the page lays HTML elements over, and what its live region says. Only a browser has this resource.
#[derive(Resource, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageMirror {
    /// In reading order.
    pub elements: Vec<PageElement>,
    pub announcement: String,
    /// Goes up with each announcement, since two in a row may have the same words.
    pub announcement_number: u32,
}

/// One widget, with the part of it that can be seen, in the window's logical pixels.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageElement {
    /// The bits of the widget's entity, which are too many for a number in JavaScript.
    pub id: String,
    pub name: String,
    #[serde(flatten)]
    pub kind: ElementKind,
    pub has_focus: bool,
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum ElementKind {
    Text,
    Heading,
    Button { is_selected: bool, is_disabled: bool },
    Checkbox { is_checked: bool },
    Field { text: String },
    Slider { value: f64 },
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
    /// A button was pressed, or Enter in a field. `id` is that of a [`PageElement`], as in the next two.
    Pressed {
        id: String,
    },
    Typed {
        id: String,
        text: String,
    },
    Slid {
        id: String,
        value: f64,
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
