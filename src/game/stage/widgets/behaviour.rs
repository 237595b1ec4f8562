//! What widgets do: the Bevy components for each role, using sliders, clickable pictures and scrolled lists, and
//! showing hover and focus.

use bevy::{
    input_focus::{InputFocus, tab_navigation::TabIndex},
    picking::hover::DirectlyHovered,
    prelude::*,
    ui::picking_backend::UiPickingSettings,
    ui_widgets::{
        Button, ControlOrientation, ScrollArea, Scrollbar, ScrollbarThumb, Slider, SliderValue, TrackClick,
        ValueChange,
    },
};

use super::{Tone, WidgetRole, size, widget::WidgetProps};
use crate::game::{platform::Platform, services::frame_pacing::FramePacing, stage::colours::Colours};

pub fn plugin(app: &mut App) {
    let is_handheld = app.world().resource::<Platform>().is_handheld;
    // The pointer passes through widgets that have no role.
    app.insert_resource(UiPickingSettings { require_markers: true })
        .insert_resource(FocusHidden(is_handheld))
        .add_observer(run_slider_action)
        .add_observer(run_map_action)
        .add_observer(drag_list)
        .add_systems(PreUpdate, show_focus_on_key_press.after(bevy::input::InputSystems));
}

/// Inserts the components for `role`. A scrollbar scrolls its `previous_sibling`.
pub(super) fn insert_behaviour(
    entity: &mut EntityWorldMut,
    role: &WidgetRole,
    previous_sibling: Option<Entity>,
) {
    match role {
        WidgetRole::Passive | WidgetRole::ReaderButton { .. } | WidgetRole::Cover | WidgetRole::Slot(_) => {
            return;
        }
        WidgetRole::Solid | WidgetRole::Board | WidgetRole::Map { .. } => {}
        WidgetRole::Button { .. } => {
            entity.insert_if_new((Button, DirectlyHovered::default(), TabIndex(0)));
        }
        WidgetRole::Field { .. } => {
            entity.insert_if_new(TabIndex(0));
        }
        WidgetRole::Slider { value, .. } => {
            entity
                .insert_if_new(Slider { track_click: TrackClick::Snap, ..default() })
                .insert(SliderValue(*value));
        }
        WidgetRole::Scroll => {
            entity.insert_if_new(ScrollArea);
        }
        WidgetRole::Scrollbar => {
            if let Some(view) = previous_sibling.filter(|_| !entity.contains::<Scrollbar>()) {
                let thumb = ScrollbarThumb { border_radius: BorderRadius::MAX, border: size::THUMB_INSET };
                entity
                    .insert(Scrollbar::new(view, ControlOrientation::Vertical, size::MIN_THUMB))
                    .with_child((thumb, Pickable::default()));
            }
        }
    }
    entity.insert_if_new(Pickable::default());
}

fn run_slider_action(change: On<ValueChange<f32>>, roles: Query<&WidgetRole>, mut commands: Commands) {
    if let Ok(WidgetRole::Slider { on_change, .. }) = roles.get(change.source) {
        commands.queue(on_change.0(change.value));
    }
}

fn run_map_action(click: On<Pointer<Click>>, roles: Query<&WidgetRole>, mut commands: Commands) {
    if let (Ok(WidgetRole::Map { on_click }), Some(from_middle)) =
        (roles.get(click.entity), click.hit.position)
    {
        commands.queue(on_click.0(from_middle.truncate() + 0.5));
    }
}

/// A finger scrolls a list by dragging anything in the list.
fn drag_list(
    drag: On<Pointer<Drag>>,
    mut views: Query<(&ComputedNode, &mut ScrollPosition), With<ScrollArea>>,
    scale: Res<UiScale>,
) {
    if drag.pointer_id.is_touch()
        && let Ok((node, mut position)) = views.get_mut(drag.entity)
    {
        position.y = (position.y - drag.delta.y / scale.0).clamp(0.0, max_scroll(node));
    }
}

pub(super) fn max_scroll(view: &ComputedNode) -> f32 {
    (view.content_size().y - view.size().y).max(0.0) * view.inverse_scale_factor()
}

/// On a handheld, the focus is shown only once a key has been pressed.
#[derive(Resource)]
pub(super) struct FocusHidden(bool);

fn show_focus_on_key_press(
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    mut focus_hidden: ResMut<FocusHidden>,
) {
    if keys.get_just_pressed().len() > 0 || pads.iter().any(|pad| pad.get_just_pressed().next().is_some()) {
        focus_hidden.0 = false;
    }
}

pub(super) fn show_hover_and_focus(
    focus: Res<InputFocus>,
    focus_hidden: Res<FocusHidden>,
    colours: Res<Colours>,
    mut widgets: Query<(Entity, &WidgetProps, &mut BackgroundColor), With<TabIndex>>,
    states: Query<(Option<&DirectlyHovered>, Has<Outline>)>,
    mut commands: Commands,
) {
    for (entity, props, mut background) in &mut widgets {
        let (hovered, outlined) = states.get(entity).unwrap_or_default();
        let is_hovered = hovered.is_some_and(DirectlyHovered::get);
        background.set_if_neq(BackgroundColor(match props.fill {
            Tone::Accent if is_hovered => props.fill.colour(&colours).lighter(0.12),
            _ if is_hovered => Tone::Hover.colour(&colours),
            fill => fill.colour(&colours),
        }));
        let has_focus = focus.get() == Some(entity) && !focus_hidden.0;
        if has_focus && !outlined {
            commands.entity(entity).insert(Outline::new(px(2), px(1), Tone::Text.colour(&colours)));
        } else if outlined && !has_focus {
            commands.entity(entity).remove::<Outline>();
        }
    }
}

/// Hides a scrollbar's thumb when there is nothing to scroll. Bevy's thumb would then fill the whole bar.
pub(super) fn hide_idle_scrollbars(
    bars: Query<(&Scrollbar, &Children)>,
    views: Query<&ComputedNode>,
    colours: Res<Colours>,
    mut thumbs: Query<&mut BackgroundColor, With<ScrollbarThumb>>,
    mut pace: ResMut<FramePacing>,
) {
    for (bar, children) in &bars {
        let scrolls = views.get(bar.target).is_ok_and(|view| view.content_size().y > view.size().y + 1.0);
        let tone = if scrolls { Tone::Muted } else { Tone::Clear };
        if let Some(mut thumb) = children.first().and_then(|&thumb| thumbs.get_mut(thumb).ok())
            && thumb.set_if_neq(BackgroundColor(tone.colour(&colours)))
        {
            pace.stay_awake();
        }
    }
}
