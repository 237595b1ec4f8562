//! The key ring and the purse. What is picked up flies to its place there, and a coin flies on to a toll.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    art::{Piece, key_colour},
    game::{
        messages::{Phase, Screen},
        services::pace::Pace,
        stage::{
            board::{BoardView, MoveFinished, MoveUndone, ShownInventory},
            sprites::Sprites,
            widgets::{NodePlacement, Tone, Viewport, Widget, WidgetRole, theme::*},
        },
    },
    maze::{Effect, Key, KeySet, Maze, Step, Tile},
};

const FLIGHT_SECONDS: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.add_observer(launch).add_observer(launch_back).add_systems(Update, fly.in_set(Phase::Present));
}

/// A held key stands on a light disc, and a missing one leaves a socket of its colour.
pub fn key_ring(maze: &Maze, holding: &ShownInventory, optional: KeySet) -> Widget {
    let size = if maze.keys().len() > 12 { size::CROWDED_SOCKET } else { size::SOCKET };
    let slot = move |key: Key| {
        let socket = block().centred().square(size).round(size / 3.0).role(WidgetRole::Slot(Tile::Key(key)));
        if holding.held.keys.has(key) {
            socket.fill(Tone::Text).edge(Tone::Text).with(icon(Piece::Key(key), size - UNIT / 2.0))
        } else {
            socket
                .fill(Tone::Ground)
                .strong_edge(Tone::Exact(key_colour(key)))
                .with(text(key.to_string()).one_line())
        }
    };
    let ring = row().gap(0.5).wrap().with_all(maze.keys().minus(optional).iter().map(slot));
    let label = (!optional.is_empty())
        .then(|| small("optional").one_line().node(|node| node.margin = UiRect::horizontal(px(UNIT / 2.0))));
    let purse = (!maze.tokens().is_empty()).then(|| purse(holding.held.coins, size));
    ring.with_all(label).with_all(optional.iter().map(slot)).with_all(purse)
}

/// For the start of a bottom bar. On a phone, they share a line above its buttons.
pub fn goal_and_ring(maze: &Maze, ring: Widget, viewport: &Viewport) -> Widget {
    let goal = small(maze.goal().words());
    if viewport.is_compact() {
        let ring = ring.node(|node| node.max_width = percent(100));
        row().wrap().own_line().gap(0.5).with(ring).with(goal.node(|node| node.margin.left = px(UNIT / 2.0)))
    } else {
        column().gap(0.5).grow().with(goal).with(ring)
    }
}

fn purse(coins: u8, size: f32) -> Widget {
    let (fill, tone) = if coins > 0 { (Tone::Text, Tone::Ground) } else { (Tone::Ground, Tone::Muted) };
    row()
        .gap(0.25)
        .height(size)
        .round(size / 2.0)
        .fill(fill)
        .edge(Tone::Line)
        .node(|node| {
            node.margin.left = px(UNIT);
            node.padding = UiRect { left: px(UNIT / 4.0), right: px(1.25 * UNIT), ..default() };
        })
        .with(icon(Piece::Coin, size - UNIT / 2.0).role(WidgetRole::Slot(Tile::Coin)))
        .with(text(format!("× {coins}")).bold().tone(tone).one_line())
}

#[derive(Component)]
struct Flight {
    from: Rect,
    to: Rect,
    /// From 0 to 1.
    along: f32,
}

#[derive(SystemParam)]
struct Launcher<'w, 's> {
    slots: Query<'w, 's, (&'static WidgetRole, NodePlacement)>,
    screen: Res<'w, State<Screen>>,
    view: Res<'w, BoardView>,
    scale: Res<'w, UiScale>,
    sprites: Sprites<'w>,
    commands: Commands<'w, 's>,
}

fn launch(arrived: On<MoveFinished>, mut launcher: Launcher) {
    launcher.send(arrived.0, false);
}

fn launch_back(took_back: On<MoveUndone>, mut launcher: Launcher) {
    launcher.send(took_back.0, true);
}

impl Launcher<'_, '_> {
    fn send(&mut self, step: Step, is_undone: bool) {
        let (tile, piece, is_gained) = match step.effect {
            Some(Effect::Key { key, .. }) => (Tile::Key(key), Piece::Key(key), !is_undone),
            Some(Effect::Coin) => (Tile::Coin, Piece::Coin, !is_undone),
            Some(Effect::Toll) => (Tile::Coin, Piece::Coin, is_undone),
            Some(Effect::Switch) | None => return,
        };
        let Some((_, slot)) = self.slots.iter().find(|(role, _)| **role == WidgetRole::Slot(tile)) else {
            return;
        };
        let (cell, slot) = (self.view.rect_of(step.to.cell), slot.rect(&self.scale));
        let (from, to) = if is_gained { (cell, slot) } else { (slot, cell) };
        self.commands.spawn((
            Flight { from, to, along: 0.0 },
            Node { position_type: PositionType::Absolute, width: Val::ZERO, height: Val::ZERO, ..default() },
            ImageNode::new(self.sprites.image(piece)),
            GlobalZIndex(1),
            DespawnOnExit(**self.screen),
        ));
    }
}

fn fly(
    mut flights: Query<(Entity, &mut Flight, &mut Node)>,
    scale: Res<UiScale>,
    mut pace: ResMut<Pace>,
    mut commands: Commands,
) {
    for (entity, mut flight, mut node) in &mut flights {
        pace.stay_awake();
        flight.along += pace.animation / FLIGHT_SECONDS;
        let eased = EaseFunction::BackIn.sample_clamped(flight.along);
        let corner = flight.from.min.lerp(flight.to.min, eased) / scale.0;
        let size = flight.from.size().lerp(flight.to.size(), eased) / scale.0;
        node.left = px(corner.x);
        node.top = px(corner.y);
        node.width = px(size.x);
        node.height = px(size.y);
        if flight.along >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}
