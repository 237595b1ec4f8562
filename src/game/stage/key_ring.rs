//! The display of held keys and coins. A picked-up key or coin flies to its slot there, and a spent coin flies to the
//! toll.

use bevy::prelude::*;

use crate::{
    art::{Piece, key_colour},
    game::{
        messages::{Phase, Screen},
        services::frame_pacing::FramePacing,
        stage::{
            board::{BoardView, MoveShown, ShownInventory},
            sprites::Sprites,
            widgets::{NodePlacement, Tone, Viewport, Widget, WidgetRole, theme::*},
        },
    },
    maze::{Effect, Key, KeySet, Maze, Tile},
};

const FLIGHT_SECONDS: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.add_observer(launch_flight).add_systems(Update, animate_flights.in_set(Phase::Present));
}

/// A slot for each key, and the count of coins. A held key stands on a light disc, and a missing key leaves a socket of
/// its colour. The `optional` keys come after the other keys, behind a label.
pub fn key_ring(maze: &Maze, inventory: &ShownInventory, optional: KeySet) -> Widget {
    let size = if maze.keys().len() > 12 { size::CROWDED_SOCKET } else { size::SOCKET };
    let slot = move |key: Key| {
        let socket = block().centred().square(size).round(size / 3.0).role(WidgetRole::Slot(Tile::Key(key)));
        if inventory.held.keys.has(key) {
            socket
                .labelled(format!("Key {key}: held"))
                .fill(Tone::Text)
                .edge(Tone::Text)
                .with(icon(Piece::Key(key), size - UNIT / 2.0))
        } else {
            socket
                .labelled(format!("Key {key}: not held"))
                .fill(Tone::Ground)
                .strong_edge(Tone::Exact(key_colour(key)))
                .with(text(key.to_string()).one_line())
        }
    };
    let ring = row().gap(0.5).wrap().with_all(maze.keys().minus(optional).iter().map(slot));
    let label = (!optional.is_empty())
        .then(|| small("optional").one_line().node(|node| node.margin = UiRect::horizontal(px(UNIT / 2.0))));
    let coin_counter = (!maze.tokens().is_empty()).then(|| coin_counter(inventory.held.coins, size));
    ring.with_all(label).with_all(optional.iter().map(slot)).with_all(coin_counter)
}

/// The goal and the key ring, for the start of a bottom bar. On a phone, both share a line above the bar's buttons.
pub fn goal_and_ring(maze: &Maze, ring: Widget, viewport: &Viewport) -> Widget {
    let goal = small(maze.goal().words(maze.keys()));
    if viewport.is_compact() {
        let ring = ring.node(|node| node.max_width = percent(100));
        row().wrap().own_line().gap(0.5).with(ring).with(goal.node(|node| node.margin.left = px(UNIT / 2.0)))
    } else {
        column().gap(0.5).grow().with(goal).with(ring)
    }
}

fn coin_counter(coins: u8, size: f32) -> Widget {
    let (fill, tone) = if coins > 0 { (Tone::Text, Tone::Ground) } else { (Tone::Ground, Tone::Muted) };
    row()
        .labelled(format!("Coins: {coins}"))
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

/// A key or coin on its way between the board and the key ring.
#[derive(Component)]
struct Flight {
    from: Rect,
    to: Rect,
    /// From 0 to 1.
    progress: f32,
}

fn launch_flight(
    shown: On<MoveShown>,
    slots: Query<(&WidgetRole, NodePlacement)>,
    screen: Res<State<Screen>>,
    view: Res<BoardView>,
    scale: Res<UiScale>,
    mut sprites: Sprites,
    mut commands: Commands,
) {
    let MoveShown { step, is_undo } = *shown;
    let (tile, is_gained) = match step.effect {
        Some(Effect::Key { key, .. }) => (Tile::Key(key), !is_undo),
        Some(Effect::Coin) => (Tile::Coin, !is_undo),
        Some(Effect::Toll) => (Tile::Coin, is_undo),
        Some(Effect::Switch) | None => return,
    };
    let Some((_, slot)) = slots.iter().find(|(role, _)| **role == WidgetRole::Slot(tile)) else { return };
    let (cell, slot) = (view.rect_of(step.to.cell), slot.rect(&scale));
    let (from, to) = if is_gained { (cell, slot) } else { (slot, cell) };
    commands.spawn((
        Flight { from, to, progress: 0.0 },
        Node { position_type: PositionType::Absolute, width: Val::ZERO, height: Val::ZERO, ..default() },
        ImageNode::new(sprites.image(Piece::of(tile))),
        GlobalZIndex(1),
        DespawnOnExit(**screen),
    ));
}

fn animate_flights(
    mut flights: Query<(Entity, &mut Flight, &mut Node)>,
    scale: Res<UiScale>,
    mut pace: ResMut<FramePacing>,
    mut commands: Commands,
) {
    for (entity, mut flight, mut node) in &mut flights {
        pace.stay_awake();
        flight.progress += pace.animation / FLIGHT_SECONDS;
        let eased = EaseFunction::BackIn.sample_clamped(flight.progress);
        let corner = flight.from.min.lerp(flight.to.min, eased) / scale.0;
        let size = flight.from.size().lerp(flight.to.size(), eased) / scale.0;
        node.left = px(corner.x);
        node.top = px(corner.y);
        node.width = px(size.x);
        node.height = px(size.y);
        if flight.progress >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}
