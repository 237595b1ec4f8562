//! What a screen reader is told of each widget, and what it may do with one.
//!
//! Every widget's entity has an `AccessibilityNode`. On the desktop Bevy hands those to the system, and in a browser
//! `page_mirror` turns them into HTML elements.

use accesskit::{Action as RequestedAction, ActionData, ActionRequest, Role};
use bevy::{
    input_focus::{FocusCause, InputFocus},
    prelude::*,
};

use super::{
    Widget, WidgetRole, announcer::Announcer, focus::ActiveLayer, reconcile::UiLayers, widget::WidgetContent,
};

/// Completes the descriptions of this frame's widgets, and hands the words of announced widgets to the announcer.
pub(super) fn describe_layers(mut layers: ResMut<UiLayers>, mut announcer: ResMut<Announcer>) {
    let UiLayers { screen, dialog, toast } = &mut *layers;
    let mut announced = Vec::new();
    for root in [&mut screen.described, &mut dialog.described, &mut toast.described].into_iter().flatten() {
        take_announced(root, &mut announced);
        describe(root, false);
    }
    announcer.follow_widgets(announced);
    if let (Some(screen), Some(dialog)) = (&mut screen.described, &mut dialog.described) {
        screen.props.accessible.set_hidden();
        dialog.props.accessible.set_role(Role::Dialog);
    }
}

/// Collects the words of announced widgets. The mark is taken off, so that the words are not said twice.
fn take_announced(widget: &mut Widget, announced: &mut Vec<String>) {
    if widget.props.accessible.live().is_some() {
        announced.push(words(widget));
        return clear_announced(widget);
    }
    for child in &mut widget.children {
        take_announced(child, announced);
    }
}

fn clear_announced(widget: &mut Widget) {
    widget.props.accessible.clear_live();
    widget.children.iter_mut().for_each(clear_announced);
}

/// Gives a widget its role and its name. Text `is_within_name` if a widget around it says its words already.
fn describe(widget: &mut Widget, is_within_name: bool) {
    let has_label = widget.props.accessible.label().is_some();
    let is_text = matches!(widget.props.content, WidgetContent::Text(_));
    let is_named = is_control(widget) || has_label || is_text;
    if is_control(widget) {
        describe_control(widget);
    } else if is_named && !is_within_name {
        let words = words(widget);
        let node = &mut widget.props.accessible;
        if node.role() == Role::Heading {
            node.set_label(words);
        } else {
            node.set_role(Role::Label);
            node.set_value(words);
        }
    } else {
        widget.props.accessible.set_role(Role::GenericContainer);
    }
    for child in &mut widget.children {
        describe(child, is_within_name || is_named);
    }
}

fn describe_control(widget: &mut Widget) {
    let name = words(widget);
    let node = &mut widget.props.accessible;
    node.set_label(name);
    match (&widget.props.role, &widget.props.content) {
        (WidgetRole::Field { .. }, WidgetContent::Field(text)) => {
            node.set_role(Role::TextInput);
            node.set_value(text.as_str());
            node.add_action(RequestedAction::SetValue);
        }
        (WidgetRole::Slider { value, .. }, _) => {
            node.set_role(Role::Slider);
            node.set_numeric_value(f64::from(*value));
            node.set_min_numeric_value(0.0);
            node.set_max_numeric_value(1.0);
            node.add_action(RequestedAction::SetValue);
        }
        _ => {
            if node.role() != Role::CheckBox {
                node.set_role(Role::Button);
            }
            node.add_action(RequestedAction::Click);
        }
    }
    if widget.props.role.takes_focus() {
        node.add_action(RequestedAction::Focus);
    }
}

fn is_control(widget: &Widget) -> bool {
    widget.props.role.takes_focus()
        || matches!(widget.props.role, WidgetRole::Slider { .. } | WidgetRole::ReaderButton { .. })
}

/// A widget's label, or else all the text in it. A control inside it, such as a button on a card, is left out.
fn words(widget: &Widget) -> String {
    if let Some(label) = widget.props.accessible.label() {
        return label.into();
    }
    if let WidgetContent::Text(text) = &widget.props.content {
        return text.clone();
    }
    let parts = widget.children.iter().filter(|child| !is_control(child)).map(words);
    parts.filter(|part| !part.is_empty()).fold(String::new(), |joined, part| match joined.chars().last() {
        None => part,
        Some('.' | '!' | '?' | ':') => format!("{joined} {part}"),
        Some(_) => format!("{joined}, {part}"),
    })
}

/// Does what a screen reader asks of a widget, unless the widget has gone or lies under a dialog.
pub fn handle_request(
    In(request): In<ActionRequest>,
    active: ActiveLayer,
    roles: Query<&WidgetRole>,
    mut focus: ResMut<InputFocus>,
    mut commands: Commands,
) {
    let is_target = |entity: &Entity| entity.to_bits() == request.target_node.0;
    let Some(entity) = active.reachable().find(is_target) else { return };
    let Ok(role) = roles.get(entity) else { return };
    match (request.action, role, request.data) {
        (
            RequestedAction::Click,
            WidgetRole::Button { action, .. }
            | WidgetRole::ReaderButton { action }
            | WidgetRole::Field { on_enter: action, .. },
            _,
        ) => commands.queue(action.clone()),
        (RequestedAction::SetValue, WidgetRole::Field { on_change, .. }, Some(ActionData::Value(text))) => {
            commands.queue(on_change.0(text.into()));
        }
        (
            RequestedAction::SetValue,
            WidgetRole::Slider { on_change, .. },
            Some(ActionData::NumericValue(value)),
        ) => commands.queue(on_change.0(value.clamp(0.0, 1.0) as f32)),
        (RequestedAction::Focus, _, _) if role.takes_focus() => focus.set(entity, FocusCause::Navigated),
        _ => {}
    }
}
