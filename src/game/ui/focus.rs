//! The keyboard's focus: moving it between buttons, and showing it.

use bevy::{
    input_focus::{FocusCause, InputFocus},
    prelude::*,
};

use super::{
    Colours, Hovered, Role, Tone,
    hit::{active_widgets, rect_of},
    reconcile::Layers,
    scroll::scroll_by,
    widget::Look,
};
use crate::{
    game::{input::Action, screens::Screen},
    maze::Direction,
};

pub fn plugin(app: &mut App) {
    app.add_observer(|action: On<FocusAction>, mut commands: Commands| {
        let action = *action;
        commands.queue(move |world: &mut World| act(world, action));
    });
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum FocusAction {
    Move(Direction),
    Cycle(i32),
    Press,
    Leave,
}

fn focusable(world: &World) -> Vec<Entity> {
    active_widgets(world)
        .into_iter()
        .filter(|(_, role)| role.takes_focus())
        .map(|(entity, _)| entity)
        .collect()
}

/// Beside a board, the focus is only there when Tab has put it there.
fn is_optional(world: &World) -> bool {
    world.resource::<State<Screen>>().has_board() && !world.resource::<Layers>().has_dialog()
}

fn act(world: &mut World, action: FocusAction) {
    let (all, focus) = (focusable(world), world.resource::<InputFocus>().get());
    let next = match (action, focus.and_then(|focus| world.get::<Role>(focus))) {
        (FocusAction::Leave, _) if is_optional(world) => return world.resource_mut::<InputFocus>().clear(),
        (FocusAction::Leave, _) => return Action::Back.fire(world),
        (FocusAction::Press, Some(Role::Button { action, .. } | Role::Field(Some(action)))) => {
            return action.clone().fire(world);
        }
        (FocusAction::Move(direction), _) => focus.and_then(|focus| nearest(world, focus, direction, &all)),
        (FocusAction::Press | FocusAction::Cycle(_), _) => {
            let by = if let FocusAction::Cycle(by) = action { by } else { 1 };
            let index = all
                .iter()
                .position(|&entity| Some(entity) == focus)
                .map_or(by.min(0), |index| index as i32 + by);
            all.get(index.rem_euclid(all.len().max(1) as i32) as usize).copied()
        }
    };
    if let Some(next) = next {
        world.resource_mut::<InputFocus>().set(next, FocusCause::Navigated);
    } else if let FocusAction::Move(direction) = action {
        scroll_dialog(world, direction);
    }
}

/// Where the focus can go no further, the arrows bring the rest of a dialog's text into view.
fn scroll_dialog(world: &mut World, direction: Direction) {
    let bar =
        active_widgets(world).into_iter().find(|(_, role)| **role == Role::Scrollbar).map(|(bar, _)| bar);
    if let Some(bar) = bar.filter(|_| world.resource::<Layers>().has_dialog()) {
        scroll_by(world, bar, 60.0 * direction.offset().0 as f32);
    }
}

/// The nearest widget wholly beyond `from` in that direction. Lying off to the side counts heavily against it.
fn nearest(world: &World, from: Entity, direction: Direction, all: &[Entity]) -> Option<Entity> {
    let (here, (rows, cols)) = (rect_of(world, from)?, direction.offset());
    let along = Vec2::new(cols as f32, rows as f32);
    let cost = |entity: Entity| {
        let there = rect_of(world, entity)?;
        let offset = there.center() - here.center();
        let gaps = offset.abs() - (here.half_size() + there.half_size());
        let (ahead, aside) = (gaps.dot(along.abs()), gaps.dot(along.perp().abs()));
        (offset.dot(along) > 0.0 && ahead > -2.0)
            .then(|| (entity, ahead + 4.0 * aside.max(0.0) + 0.01 * (there.min - here.min).length()))
    };
    all.iter().filter_map(|&entity| cost(entity)).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(entity, _)| entity)
}

/// A menu always has a focus, and the focus is never under a dialog or on a widget that is gone.
pub(super) fn keep_focus(world: &mut World) {
    let (all, focus) = (focusable(world), world.resource::<InputFocus>().get());
    if focus.is_some_and(|focus| all.contains(&focus)) {
        return;
    }
    let is_first = |&entity: &Entity| {
        matches!(world.get::<Role>(entity), Some(Role::Field(_) | Role::Button { first: true, .. }))
    };
    match all.iter().copied().find(is_first).or(all.first().copied()).filter(|_| !is_optional(world)) {
        Some(first) => world.resource_mut::<InputFocus>().set(first, FocusCause::Navigated),
        None if focus.is_some() => world.resource_mut::<InputFocus>().clear(),
        None => {}
    }
}

pub(super) fn highlight(
    (hovered, focus, colours): (Res<Hovered>, Res<InputFocus>, Res<Colours>),
    mut widgets: Query<(Entity, &Look, &mut BackgroundColor, Has<Outline>)>,
    mut commands: Commands,
) {
    for (entity, look, mut background, outlined) in &mut widgets {
        let is_hovered = matches!(hovered.0, Some((under, Role::Button { .. })) if under == entity);
        background.set_if_neq(BackgroundColor(match look.fill {
            Tone::Accent if is_hovered => look.fill.colour(&colours).lighter(0.12),
            _ if is_hovered => Tone::Hover.colour(&colours),
            fill => fill.colour(&colours),
        }));
        match (focus.get() == Some(entity), outlined) {
            (true, false) => {
                commands.entity(entity).insert(Outline::new(px(2), px(1), Tone::Text.colour(&colours)));
            }
            (false, true) => {
                commands.entity(entity).remove::<Outline>();
            }
            _ => {}
        }
    }
}
