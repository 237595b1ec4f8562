//! The keyboard's focus: moving it between buttons, and keeping it on a widget that can be used.

use bevy::{
    ecs::system::SystemParam,
    input_focus::{
        FocusCause, InputFocus,
        directional_navigation::{AutoNavigationConfig, FocusableArea},
        navigator::find_best_candidate,
        tab_navigation::{NavAction, TabNavigation},
    },
    math::CompassOctant,
    prelude::*,
    ui_widgets::{ScrollArea, ScrollIntoView},
};

use super::{NodePlacement, WidgetRole, behaviour::max_scroll, reconcile::UiLayers, size};
use crate::{
    game::{
        messages::{Dialog, KeyContext, Screen, act, act_with, back},
        services::frame_pacing::FramePacing,
        stage::keymap::{BindingTable, d_pad},
    },
    maze::Direction,
};

pub fn plugin(app: &mut App) {
    app.add_observer(focus_clicked_widget);

    let mut menu = BindingTable::of(app, KeyContext::Menu);
    for direction in Direction::ALL {
        menu.arrow("focus", "Choose", "", direction, act_with(move_focus, direction))
            .on_pad(d_pad(direction));
    }
    menu.bind("press", "Press the chosen button", "Enter Space", act(press_focused))
        .on_pad(GamepadButton::South);
    menu.bind("back", "Back", "Esc", act(go_back)).on_pad(GamepadButton::East);

    let mut anywhere = BindingTable::of(app, KeyContext::Anywhere);
    anywhere
        .bind("tab", "Next button", "Tab", act_with(cycle_focus, true))
        .repeating()
        .on_pad(GamepadButton::LeftThumb);
    anywhere.bind("tab-back", "Previous button", "Shift+Tab", act_with(cycle_focus, false)).repeating();
}

/// The layer that takes input: the dialog, or else the screen.
#[derive(SystemParam)]
pub struct ActiveLayer<'w, 's> {
    layers: Res<'w, UiLayers>,
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<Dialog>>,
    children: Query<'w, 's, &'static Children>,
    roles: Query<'w, 's, &'static WidgetRole>,
}

impl ActiveLayer<'_, '_> {
    fn entities(&self) -> impl Iterator<Item = Entity> {
        let root = self.layers.dialog.root.or(self.layers.screen.root);
        root.into_iter().flat_map(|root| self.children.iter_descendants_depth_first(root))
    }

    /// The layer's entities and then the toast's, in reading order.
    pub(super) fn reachable(&self) -> impl Iterator<Item = Entity> {
        let toast = self.layers.toast.root.into_iter();
        self.entities().chain(toast.flat_map(|root| self.children.iter_descendants_depth_first(root)))
    }

    fn focusable(&self) -> impl Iterator<Item = Entity> {
        self.entities().filter(|&entity| self.roles.get(entity).is_ok_and(WidgetRole::takes_focus))
    }

    /// On a screen with a board, nothing has the focus unless Tab has put it there.
    fn needs_no_focus(&self) -> bool {
        self.screen.has_board() && **self.dialog == Dialog::None
    }
}

fn press_focused(active: ActiveLayer, focus: Res<InputFocus>, mut commands: Commands) {
    match focus.get().and_then(|focus| active.roles.get(focus).ok()) {
        Some(WidgetRole::Button { action, .. } | WidgetRole::Field { on_enter: action, .. }) => {
            commands.queue(action.clone())
        }
        _ => commands.run_system_cached_with(cycle_focus, true),
    }
}

fn go_back(active: ActiveLayer, mut focus: ResMut<InputFocus>, mut commands: Commands) {
    if active.needs_no_focus() { focus.clear() } else { commands.queue(back()) }
}

fn cycle_focus(In(forward): In<bool>, tabs: TabNavigation, mut focus: ResMut<InputFocus>) {
    if let Ok(next) = tabs.navigate(&focus, if forward { NavAction::Next } else { NavAction::Previous }) {
        focus.set(next, FocusCause::Navigated);
    }
}

fn move_focus(
    In(direction): In<Direction>,
    active: ActiveLayer,
    placements: Query<NodePlacement>,
    scale: Res<UiScale>,
    mut views: Query<(&ComputedNode, &mut ScrollPosition), With<ScrollArea>>,
    mut focus: ResMut<InputFocus>,
) {
    let area = |entity: Entity| {
        let rect = placements.get(entity).ok()?.rect(&scale);
        Some(FocusableArea { entity, position: rect.center(), size: rect.size() })
    };
    let Some(here) = focus.get().and_then(area) else { return };
    let others: Vec<FocusableArea> = active.focusable().filter_map(area).collect();
    let octant = match direction {
        Direction::Up => CompassOctant::North,
        Direction::Down => CompassOctant::South,
        Direction::Left => CompassOctant::West,
        Direction::Right => CompassOctant::East,
    };
    // A widget in the same row or column is preferred to any widget that lies off to the side.
    let next = [0.01, 0.0].into_iter().find_map(|min_alignment_factor| {
        let config = AutoNavigationConfig { min_alignment_factor, ..default() };
        find_best_candidate(&here, octant, &others, &config)
    });
    if let Some(next) = next {
        return focus.set(next, FocusCause::Navigated);
    }
    // Where the focus can go no further, the arrows bring the rest of a dialog's text into view.
    let view =
        active.entities().find(|&entity| active.layers.dialog.root.is_some() && views.contains(entity));
    if let Some((node, mut position)) = view.and_then(|view| views.get_mut(view).ok()) {
        let max = max_scroll(node);
        position.y = (position.y + size::ARROW_SCROLL * direction.offset().0 as f32).clamp(0.0, max);
    }
}

/// A click moves the focus only if some widget has it already, as in a menu. So beside a board the arrow keys keep
/// moving the player. A click on the board clears the focus.
fn focus_clicked_widget(press: On<Pointer<Press>>, roles: Query<&WidgetRole>, mut focus: ResMut<InputFocus>) {
    match roles.get(press.original_event_target()) {
        Ok(WidgetRole::Board) => focus.clear(),
        Ok(role) if role.takes_focus() && focus.get().is_some() => {
            focus.set(press.original_event_target(), FocusCause::Pressed);
        }
        _ => {}
    }
}

/// A menu always has a focus, and the focus is never under a dialog or on a widget that is gone.
pub(super) fn keep_focus_valid(active: ActiveLayer, mut focus: ResMut<InputFocus>) {
    if focus.get().is_some_and(|focus| active.focusable().any(|entity| entity == focus)) {
        return;
    }
    if active.needs_no_focus() {
        if focus.get().is_some() {
            focus.clear();
        }
        return;
    }
    let is_first = |&entity: &Entity| {
        matches!(
            active.roles.get(entity),
            Ok(WidgetRole::Field { .. } | WidgetRole::Button { first: true, .. })
        )
    };
    match active.focusable().find(is_first).or_else(|| active.focusable().next()) {
        Some(first) => focus.set(first, FocusCause::Navigated),
        None => focus.clear(),
    }
}

pub(super) fn scroll_focus_into_view(
    focus: Res<InputFocus>,
    nodes: Query<&ComputedNode>,
    mut revealed: Local<Option<Entity>>,
    mut pace: ResMut<FramePacing>,
    mut commands: Commands,
) {
    let is_laid_out = |entity: &Entity| nodes.get(*entity).is_ok_and(|node| !node.is_empty());
    if let Some(entity) = focus.get().filter(|entity| *revealed != Some(*entity) && is_laid_out(entity)) {
        *revealed = Some(entity);
        commands.trigger(ScrollIntoView { entity });
        pace.stay_awake();
    }
}
