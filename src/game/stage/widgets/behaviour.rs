//! Which of Bevy's widgets a role stands for, and how they show the pointer and the focus.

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

use super::{Tone, WidgetRole, theme::size, widget::WidgetProps};
use crate::game::{platform::Platform, services::pace::Pace, stage::colours::Colours};

pub fn plugin(app: &mut App) {
    // The pointer goes through whatever has no role.
    app.insert_resource(UiPickingSettings { require_markers: true })
        .init_resource::<ByTouch>()
        .add_observer(slide)
        .add_observer(click_map)
        .add_observer(drag_list);
    app.add_systems(PreUpdate, notice_keys.after(bevy::input::InputSystems));
}

/// `before` is the sibling before it, which a scrollbar scrolls.
pub(super) fn equip(entity: &mut EntityWorldMut, role: &WidgetRole, before: Option<Entity>) {
    match role {
        WidgetRole::Passive | WidgetRole::Cover | WidgetRole::Slot(_) => return,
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
            if let Some(view) = before.filter(|_| !entity.contains::<Scrollbar>()) {
                let thumb = ScrollbarThumb { border_radius: BorderRadius::MAX, border: size::THUMB_INSET };
                entity
                    .insert(Scrollbar::new(view, ControlOrientation::Vertical, size::LEAST_THUMB))
                    .with_child((thumb, Pickable::default()));
            }
        }
    }
    entity.insert_if_new(Pickable::default());
}

fn slide(change: On<ValueChange<f32>>, roles: Query<&WidgetRole>, mut commands: Commands) {
    if let Ok(WidgetRole::Slider { on_change, .. }) = roles.get(change.source) {
        commands.queue(on_change.0(change.value));
    }
}

fn click_map(click: On<Pointer<Click>>, roles: Query<&WidgetRole>, mut commands: Commands) {
    if let (Ok(WidgetRole::Map { on_click }), Some(from_middle)) =
        (roles.get(click.entity), click.hit.position)
    {
        commands.queue(on_click.0(from_middle.truncate() + 0.5));
    }
}

/// A finger drags a list by whatever lies in it.
fn drag_list(
    drag: On<Pointer<Drag>>,
    mut views: Query<(&ComputedNode, &mut ScrollPosition), With<ScrollArea>>,
    scale: Res<UiScale>,
) {
    if drag.pointer_id.is_touch()
        && let Ok((node, mut position)) = views.get_mut(drag.entity)
    {
        position.y = (position.y - drag.delta.y / scale.0).clamp(0.0, farthest_scroll(node));
    }
}

pub(super) fn farthest_scroll(view: &ComputedNode) -> f32 {
    (view.content_size().y - view.size().y).max(0.0) * view.inverse_scale_factor()
}

/// On a handheld, the focus is shown only once a key has been pressed.
#[derive(Resource)]
pub(super) struct ByTouch(bool);

impl FromWorld for ByTouch {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<Platform>().is_handheld)
    }
}

fn notice_keys(keys: Res<ButtonInput<KeyCode>>, pads: Query<&Gamepad>, mut by_touch: ResMut<ByTouch>) {
    if keys.get_just_pressed().len() > 0 || pads.iter().any(|pad| pad.get_just_pressed().next().is_some()) {
        by_touch.0 = false;
    }
}

pub(super) fn highlight(
    (focus, by_touch): (Res<InputFocus>, Res<ByTouch>),
    colours: Res<Colours>,
    mut widgets: Query<(Entity, &WidgetProps, &mut BackgroundColor), With<TabIndex>>,
    states: Query<(Option<&DirectlyHovered>, Has<Outline>)>,
    mut commands: Commands,
) {
    for (entity, look, mut background) in &mut widgets {
        let (hovered, outlined) = states.get(entity).unwrap_or_default();
        let is_hovered = hovered.is_some_and(DirectlyHovered::get);
        background.set_if_neq(BackgroundColor(match look.fill {
            Tone::Accent if is_hovered => look.fill.colour(&colours).lighter(0.12),
            _ if is_hovered => Tone::Hover.colour(&colours),
            fill => fill.colour(&colours),
        }));
        let has_focus = focus.get() == Some(entity) && !by_touch.0;
        if has_focus && !outlined {
            commands.entity(entity).insert(Outline::new(px(2), px(1), Tone::Text.colour(&colours)));
        } else if outlined && !has_focus {
            commands.entity(entity).remove::<Outline>();
        }
    }
}

/// Bevy's thumb fills its bar when there is nothing to scroll.
pub(super) fn hide_idle_scrollbars(
    bars: Query<(&Scrollbar, &Children)>,
    views: Query<&ComputedNode>,
    colours: Res<Colours>,
    mut thumbs: Query<&mut BackgroundColor, With<ScrollbarThumb>>,
    mut pace: ResMut<Pace>,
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
