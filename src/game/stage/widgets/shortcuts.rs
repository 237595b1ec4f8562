//! Showing which key does what: on buttons, and in lists.

use bevy::prelude::*;

use super::{Tone, Widget, reconcile::UiLayers, theme::*, widget::WidgetContent};
use crate::game::{
    messages::KeyContext,
    stage::keymap::{Binding, Keymap},
};

/// Replaces each `WidgetContent::Shortcut` with the text of the key that is bound to its action.
pub(super) fn fill_in_shortcuts(keymap: Keymap, mut layers: ResMut<UiLayers>) {
    if let Some(screen) = &mut layers.screen.described {
        fill_in(screen, &keymap, keymap.screen_contexts());
    }
    if let Some(dialog) = &mut layers.dialog.described {
        fill_in(dialog, &keymap, &keymap.contexts());
    }
}

fn fill_in(widget: &mut Widget, keymap: &Keymap, contexts: &[KeyContext]) {
    if let WidgetContent::Shortcut(action) = &widget.props.content {
        let key = keymap.shortcut(action, contexts);
        widget.props.node.display = if key.is_some() { Display::Flex } else { Display::None };
        widget.props.content = WidgetContent::Text(key.unwrap_or_default());
    }
    for child in &mut widget.children {
        fill_in(child, keymap, contexts);
    }
}

/// A control's label, and its keys.
pub fn control_line(binding: &Binding, keymap: &Keymap, max_keys: usize) -> [Widget; 2] {
    let keys = row().gap(0.5).with_all(keymap.labels(binding).into_iter().take(max_keys).map(keycap));
    [small(&binding.label).tone(Tone::Text).grow(), keys]
}
