//! Where widgets are, and which one is under a point.

use bevy::{prelude::*, ui::CalculatedClip};

use super::{Role, reconcile::Layers};
use crate::game::input::Pointer;

/// The widget under the pointer.
#[derive(Resource, Default, PartialEq)]
pub struct Hovered(pub Option<(Entity, Role)>);

/// Layout works in physical pixels; the pointer and the camera work in the window's logical ones.
fn logical(world: &World, node: &ComputedNode, physical: Rect) -> Rect {
    let factor = node.inverse_scale_factor() * world.resource::<UiScale>().0;
    Rect { min: physical.min * factor, max: physical.max * factor }
}

pub fn rect_of(world: &World, entity: Entity) -> Option<Rect> {
    let (node, transform) = (world.get::<ComputedNode>(entity)?, world.get::<UiGlobalTransform>(entity)?);
    Some(logical(world, node, Rect::from_center_size(transform.translation, node.size())))
}

/// The widgets that can take input now, each parent before its children.
pub(super) fn active_widgets(world: &World) -> Vec<(Entity, &Role)> {
    let (mut found, mut stack) = (Vec::new(), Vec::from_iter(world.resource::<Layers>().active_root()));
    while let Some(entity) = stack.pop() {
        found.extend(
            world.get::<Role>(entity).filter(|role| **role != Role::Passive).map(|role| (entity, role)),
        );
        stack.extend(world.get::<Children>(entity).into_iter().flat_map(|children| children.iter().rev()));
    }
    found
}

pub fn widget_at(world: &World, point: Vec2) -> Option<(Entity, Role)> {
    let covers = |entity: Entity| {
        let clip = world.get::<CalculatedClip>(entity).zip(world.get::<ComputedNode>(entity));
        rect_of(world, entity).is_some_and(|rect| rect.contains(point))
            && clip.is_none_or(|(clip, node)| logical(world, node, clip.clip).contains(point))
    };
    active_widgets(world)
        .into_iter()
        .rev()
        .find(|&(entity, _)| covers(entity))
        .map(|(entity, role)| (entity, role.clone()))
}

pub(super) fn track_hover(world: &mut World) {
    let hovered = world.resource::<Pointer>().position.and_then(|point| widget_at(world, point));
    world.resource_mut::<Hovered>().set_if_neq(Hovered(hovered));
}
