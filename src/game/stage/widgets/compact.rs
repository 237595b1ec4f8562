//! Fitting what the screens have described to a phone: legible text, room for a finger, and dialogs as sheets.

use bevy::prelude::*;

use super::{
    Viewport, Widget, WidgetRole,
    reconcile::UiLayers,
    theme::*,
    widget::{CompactBehaviour, WidgetContent},
};

pub(super) fn fit_layers(viewport: Res<Viewport>, mut layers: ResMut<UiLayers>) {
    if viewport.is_compact() {
        let UiLayers { screen, dialog, toast } = &mut *layers;
        for layer in [screen, dialog, toast] {
            layer.described = layer.described.take().map(|widget| fit(widget, &viewport));
        }
    }
}

fn fit(mut widget: Widget, viewport: &Viewport) -> Widget {
    if widget.part == CompactBehaviour::Dialog {
        widget = into_sheet(widget, viewport);
    }
    let children = std::mem::take(&mut widget.children).into_iter();
    let is_kept = |child: &Widget| {
        child.part != CompactBehaviour::Spare && !matches!(child.look.content, WidgetContent::Shortcut(_))
    };
    widget.children = children.filter(is_kept).map(|child| fit(child, viewport)).collect();
    if widget.part == CompactBehaviour::Bar {
        widget = widget.pad(1.5, 0.75).gap(0.75);
    }
    if widget.children.iter().any(|child| child.part == CompactBehaviour::OwnLine) {
        widget = break_lines(widget);
    }
    enlarge(widget)
}

fn break_lines(mut row: Widget) -> Widget {
    let is_filled = row
        .children
        .iter()
        .any(|child| child.part != CompactBehaviour::OwnLine && child.look.node.flex_grow > 0.0);
    for child in &mut row.children {
        if child.part == CompactBehaviour::OwnLine {
            child.look.node.flex_basis = percent(100);
        } else if !is_filled && matches!(child.look.role, WidgetRole::Button { .. }) {
            child.look.node.flex_grow = 1.0;
        }
    }
    row.wrap()
}

fn enlarge(mut widget: Widget) -> Widget {
    let has_one_label =
        matches!(&widget.children[..], [label] if matches!(label.look.content, WidgetContent::Text(_)));
    let holds_more = !widget.children.is_empty();
    let look = &mut widget.look;
    if look.size <= LARGE {
        look.size = look.size.clamp(size::LEAST_TEXT, size::LARGEST_HEADING);
    }
    if matches!(look.node.width, Val::Px(width) if width > size::LEAST_UPRIGHT.x / 2.0) {
        look.node.max_width = percent(100);
    }
    // What it holds may have grown.
    if holds_more && let Val::Px(height) = look.node.height {
        look.node.height = Val::Auto;
        look.node.min_height = px(height);
    }
    let at_least_a_target = |least: Val| match least {
        Val::Px(least) => px(least.max(size::LEAST_TARGET)),
        _ => px(size::LEAST_TARGET),
    };
    match look.role {
        WidgetRole::Button { .. } | WidgetRole::Slider { .. } => {
            look.node.min_width = at_least_a_target(look.node.min_width);
            look.node.min_height = at_least_a_target(look.node.min_height);
        }
        WidgetRole::Field { .. } => return widget.pad(1.0, 1.5),
        _ => {}
    }
    if has_one_label && look.node.justify_content == JustifyContent::SpaceBetween {
        look.node.justify_content = JustifyContent::Center;
    }
    widget
}

/// It rises from the foot of the screen, and all of it but the footer scrolls.
fn into_sheet(mut dialog: Widget, viewport: &Viewport) -> Widget {
    let Some(mut panel) = dialog.children.pop() else { return dialog };
    let mut parts = std::mem::take(&mut panel.children);
    let footer = parts.pop_if(|last| last.part == CompactBehaviour::Footer);
    let body = column().with_all(parts.into_iter().map(unscrolled));
    let panel = panel.gap(0.5).pad(1.5, 1.5).with(scrolling(body)).maybe(footer).node(|node| {
        node.border_radius = BorderRadius::top(px(2.0 * RADIUS));
        node.border.bottom = Val::ZERO;
        node.max_height = percent(98);
        // A mere `max_width` would leave the height as it is for the full width.
        if let Val::Px(width) = node.width {
            node.width =
                px(width.max(if viewport.is_sideways() { size::TRAY } else { size::FORM }).min(viewport.x));
        }
    });
    dialog.with(panel).node(|node| node.justify_content = JustifyContent::End)
}

/// The content of a [`scrolling`] widget, or any other widget as it is.
pub(super) fn unscrolled(mut widget: Widget) -> Widget {
    if widget.part == CompactBehaviour::Scrolling {
        widget.children.remove(0).children.remove(0)
    } else {
        widget
    }
}
