//! Scrolling lists: by the wheel, by the bar, and to keep the focus in sight.

use bevy::{input_focus::InputFocus, prelude::*};

use super::{
    Role,
    hit::{active_widgets, rect_of},
};
use crate::game::pace::Pace;

/// The scrolling view that `entity` is, lies in, or is the bar of.
fn view_of(world: &World, entity: Entity) -> Option<Entity> {
    let parent = |&entity: &Entity| world.get::<ChildOf>(entity).map(ChildOf::parent);
    if world.get::<Role>(entity) == Some(&Role::Scrollbar) {
        return world.get::<Children>(parent(&entity)?)?.first().copied();
    }
    std::iter::successors(Some(entity), parent)
        .find(|&entity| world.get::<Role>(entity) == Some(&Role::Scroll))
}

/// The heights of the view and of its content, and how far it is scrolled.
fn extent(world: &World, view: Entity) -> Option<(f32, f32, f32)> {
    let node = world.get::<ComputedNode>(view)?;
    let (shown, whole) =
        (node.size().y * node.inverse_scale_factor(), node.content_size().y * node.inverse_scale_factor());
    Some((shown, whole.max(shown), world.get::<ScrollPosition>(view)?.y))
}

fn scroll(world: &mut World, entity: Entity, to: impl FnOnce(f32, f32, f32) -> f32) -> Option<()> {
    let view = view_of(world, entity)?;
    let (shown, whole, now) = extent(world, view)?;
    world.get_mut::<ScrollPosition>(view)?.y = to(shown, whole, now).clamp(0.0, whole - shown);
    world.resource_mut::<Pace>().stay_awake();
    Some(())
}

pub fn scroll_by(world: &mut World, entity: Entity, by: f32) {
    scroll(world, entity, |_, _, now| now + by);
}

/// `along` is from 0 to 1.
pub fn scroll_to(world: &mut World, entity: Entity, along: f32) {
    scroll(world, entity, |shown, whole, _| along * whole - shown / 2.0);
}

pub(super) fn update(world: &mut World, mut revealed: Local<Option<Entity>>) {
    let focus = world.resource::<InputFocus>().get();
    if focus != *revealed && focus.and_then(|focus| reveal(world, focus)).is_some() {
        *revealed = focus;
    }
    let bars: Vec<Entity> = active_widgets(world)
        .into_iter()
        .filter(|(_, role)| **role == Role::Scrollbar)
        .map(|(bar, _)| bar)
        .collect();
    for bar in bars {
        place_thumb(world, bar);
    }
}

/// `None` until the widget has been laid out.
fn reveal(world: &mut World, entity: Entity) -> Option<()> {
    let own = rect_of(world, entity).filter(|rect| !rect.is_empty())?.inflate(6.0);
    if let Some(view) = view_of(world, entity).and_then(|view| rect_of(world, view)) {
        let by = (own.max.y - view.max.y).max(0.0) + (own.min.y - view.min.y).min(0.0);
        scroll_by(world, entity, by / world.resource::<UiScale>().0);
    }
    Some(())
}

fn place_thumb(world: &mut World, bar: Entity) -> Option<()> {
    let (shown, whole, now) = extent(world, view_of(world, bar)?)?;
    let thumb = *world.get::<Children>(bar)?.first()?;
    let (top, height) =
        if whole > shown + 1.0 { (now.min(whole - shown) / whole, shown / whole) } else { (0.0, 0.0) };
    let mut node = world.get_mut::<Node>(thumb)?;
    if (node.top, node.height) != (percent(100.0 * top), percent(100.0 * height)) {
        (node.top, node.height) = (percent(100.0 * top), percent(100.0 * height));
        world.resource_mut::<Pace>().stay_awake();
    }
    Some(())
}
