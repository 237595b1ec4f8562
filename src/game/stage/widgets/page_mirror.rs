//! The widgets as the web page needs them, to lay a real HTML element over each. A screen reader uses those
//! elements, and on a phone only a real input raises the soft keyboard.

use accesskit::{Action, ActionData, NodeId, Role, Toggled, TreeId};
use bevy::{
    a11y::{AccessibilityNode, ActionRequest},
    input_focus::InputFocus,
    prelude::*,
    ui::{CalculatedClip, UiSystems},
};

use super::{
    NodePlacement,
    announcer::{self, Announcement},
    focus::ActiveLayer,
};
use crate::game::platform::{ElementKind, FromPage, PageElement, PageMirror};

pub fn plugin(app: &mut App) {
    let systems = (list_elements.after(UiSystems::PostLayout), copy_announcement.after(announcer::announce));
    app.add_observer(request_action).add_systems(PostUpdate, systems.run_if(resource_exists::<PageMirror>));
}

fn list_elements(
    active: ActiveLayer,
    widgets: Query<(&AccessibilityNode, NodePlacement, Option<&CalculatedClip>)>,
    focus: Res<InputFocus>,
    scale: Res<UiScale>,
    window: Single<&Window>,
    mut mirror: ResMut<PageMirror>,
) {
    let element = |entity: Entity| {
        let (node, placed, clip) = widgets.get(entity).ok()?;
        let (name, kind) = name_and_kind(node)?;
        let whole = placed.rect(&scale);
        let logical = |point: Vec2| point / window.scale_factor();
        let clip =
            clip.map_or(whole, |clip| Rect::from_corners(logical(clip.clip.min), logical(clip.clip.max)));
        let shown = whole.intersect(clip);
        Some(PageElement {
            id: entity.to_bits().to_string(),
            name: name.into(),
            kind,
            has_focus: focus.get() == Some(entity),
            left: shown.min.x,
            top: shown.min.y,
            width: shown.width(),
            height: shown.height(),
        })
    };
    let elements: Vec<PageElement> = active.reachable().filter_map(element).collect();
    if mirror.elements != elements {
        mirror.elements = elements;
    }
}

/// `None` for a node that only lays others out, for a picture, and for empty text.
fn name_and_kind(node: &accesskit::Node) -> Option<(&str, ElementKind)> {
    let kind = match node.role() {
        Role::Label => return Some((node.value().filter(|text| !text.is_empty())?, ElementKind::Text)),
        Role::Heading => ElementKind::Heading,
        Role::Button => ElementKind::Button {
            is_selected: node.is_selected() == Some(true),
            is_disabled: node.is_disabled(),
        },
        Role::CheckBox => ElementKind::Checkbox { is_checked: node.toggled() == Some(Toggled::True) },
        Role::TextInput => ElementKind::Field { text: node.value()?.into() },
        Role::Slider => ElementKind::Slider { value: node.numeric_value()? },
        _ => return None,
    };
    Some((node.label()?, kind))
}

fn copy_announcement(node: Single<&AccessibilityNode, Added<Announcement>>, mut mirror: ResMut<PageMirror>) {
    mirror.announcement = node.value().unwrap_or_default().into();
    mirror.announcement_number += 1;
}

/// Turns the use of an element into the request that a screen reader makes on the desktop.
fn request_action(message: On<FromPage>, mut requests: MessageWriter<ActionRequest>) {
    let (id, action, data) = match message.clone() {
        FromPage::Pressed { id } => (id, Action::Click, None),
        FromPage::Typed { id, text } => (id, Action::SetValue, Some(ActionData::Value(text.into()))),
        FromPage::Slid { id, value } => (id, Action::SetValue, Some(ActionData::NumericValue(value))),
        _ => return,
    };
    if let Ok(bits) = id.parse() {
        let request =
            accesskit::ActionRequest { action, target_tree: TreeId::ROOT, target_node: NodeId(bits), data };
        requests.write(ActionRequest(request));
    }
}
