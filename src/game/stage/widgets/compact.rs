//! Fitting the described widgets to a phone: legible text, room for a finger, and dialogs as bottom sheets.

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
    if widget.compact == CompactBehaviour::Dialog {
        widget = into_sheet(widget, viewport);
    }
    let children = std::mem::take(&mut widget.children).into_iter();
    let is_kept = |child: &Widget| {
        child.compact != CompactBehaviour::Hidden
            && !matches!(child.props.content, WidgetContent::Shortcut(_))
    };
    widget.children = children.filter(is_kept).map(|child| fit(child, viewport)).collect();
    if widget.compact == CompactBehaviour::Bar {
        widget = widget.pad(1.5, 0.75).gap(0.75);
    }
    if widget.children.iter().any(|child| child.compact == CompactBehaviour::OwnLine) {
        widget = break_lines(widget);
    }
    enlarge(widget)
}

/// Gives each `OwnLine` child a whole line, and stretches the buttons over the other lines.
fn break_lines(mut row: Widget) -> Widget {
    let is_filled = row
        .children
        .iter()
        .any(|child| child.compact != CompactBehaviour::OwnLine && child.props.node.flex_grow > 0.0);
    for child in &mut row.children {
        if child.compact == CompactBehaviour::OwnLine {
            child.props.node.flex_basis = percent(100);
        } else if !is_filled && matches!(child.props.role, WidgetRole::Button { .. }) {
            child.props.node.flex_grow = 1.0;
        }
    }
    row.wrap()
}

/// Raises text and touch targets to their minimum sizes, shrinks headings, and keeps wide widgets within their parent.
fn enlarge(mut widget: Widget) -> Widget {
    let has_one_label =
        matches!(&widget.children[..], [label] if matches!(label.props.content, WidgetContent::Text(_)));
    let has_children = !widget.children.is_empty();
    let props = &mut widget.props;
    if props.size <= LARGE {
        props.size = props.size.clamp(size::MIN_TEXT, size::MAX_HEADING);
    }
    if matches!(props.node.width, Val::Px(width) if width > size::MIN_UPRIGHT.x / 2.0) {
        props.node.max_width = percent(100);
    }
    // The children may have grown, so a fixed height becomes a minimum.
    if has_children && let Val::Px(height) = props.node.height {
        props.node.height = Val::Auto;
        props.node.min_height = px(height);
    }
    let touch_target = |min: Val| match min {
        Val::Px(min) => px(min.max(size::MIN_TOUCH_TARGET)),
        _ => px(size::MIN_TOUCH_TARGET),
    };
    match props.role {
        WidgetRole::Button { .. } | WidgetRole::Slider { .. } => {
            props.node.min_width = touch_target(props.node.min_width);
            props.node.min_height = touch_target(props.node.min_height);
        }
        WidgetRole::Field { .. } => return widget.pad(1.0, 1.5),
        _ => {}
    }
    if has_one_label && props.node.justify_content == JustifyContent::SpaceBetween {
        props.node.justify_content = JustifyContent::Center;
    }
    widget
}

/// Turns a dialog into a sheet at the bottom of the screen, in which everything but the footer scrolls.
fn into_sheet(mut dialog: Widget, viewport: &Viewport) -> Widget {
    let Some(mut panel) = dialog.children.pop() else { return dialog };
    let mut parts = std::mem::take(&mut panel.children);
    let footer = parts.pop_if(|last| last.compact == CompactBehaviour::Footer);
    let body = column().with_all(parts.into_iter().map(without_scrolling));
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
pub(super) fn without_scrolling(mut widget: Widget) -> Widget {
    if widget.compact == CompactBehaviour::Scrolling {
        widget.children.remove(0).children.remove(0)
    } else {
        widget
    }
}
