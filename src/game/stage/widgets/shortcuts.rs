//! Showing which key does what: on buttons, and in lists.

use bevy::prelude::*;

use super::{Tone, Widget, reconcile::UiLayers, theme::*, widget::WidgetContent};
use crate::game::{
    messages::KeyContext,
    stage::keymap::{Binding, Keymap},
};

pub(super) fn name_shortcuts(keymap: Keymap, mut layers: ResMut<UiLayers>) {
    if let Some(screen) = &mut layers.screen.described {
        name_within(screen, &keymap, keymap.screens_contexts());
    }
    if let Some(dialog) = &mut layers.dialog.described {
        name_within(dialog, &keymap, &keymap.contexts());
    }
}

fn name_within(widget: &mut Widget, keymap: &Keymap, contexts: &[KeyContext]) {
    if let WidgetContent::Shortcut(action) = &widget.look.content {
        let key = keymap.shortcut(action, contexts);
        widget.look.node.display = if key.is_some() { Display::Flex } else { Display::None };
        widget.look.content = WidgetContent::Text(key.unwrap_or_default());
    }
    for child in &mut widget.children {
        name_within(child, keymap, contexts);
    }
}

/// What a control does, and its keys.
pub fn control_line(binding: &Binding, keymap: &Keymap, most_keys: usize) -> [Widget; 2] {
    let keys = row().gap(0.5).with_all(keymap.labels(binding).into_iter().take(most_keys).map(keycap));
    [small(&binding.label).tone(Tone::Text).grow(), keys]
}

/// A short list to read.
pub fn controls_list(context: KeyContext, keymap: &Keymap) -> Widget {
    let lines = keymap.bindings.of(context).map(|binding| row().with_all(control_line(binding, keymap, 2)));
    column().gap(0.5).with_all(lines).maybe(keymap.bindings.mouse(context).map(small))
}
