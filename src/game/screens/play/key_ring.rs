//! The key ring: which keys are held, missing or optional. A key that is picked up flies to its place on it.

use bevy::prelude::*;

use crate::{
    art::Piece,
    game::{
        messages::{Phase, Screen},
        services::pace::Pace,
        stage::{
            board::{Arrived, Holding, View},
            sprites::Sprites,
            widgets::{Placed, Role, Tone, Widget, theme::*},
        },
    },
    maze::{Key, KeySet, Maze, Tile},
};

const FLIGHT_SECONDS: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.add_observer(launch_key.run_if(in_state(Screen::Play)))
        .add_systems(Update, fly_to_ring.in_set(Phase::Present));
}

/// A held key stands on a light disc, and a missing one is faint in an empty socket.
pub fn key_ring(maze: &Maze, holding: &Holding, optional: KeySet) -> Widget {
    let size = if maze.keys().len() > 12 { size::CROWDED_SOCKET } else { size::SOCKET };
    let slot = move |key: Key| {
        let socket = block().centred().square(size).round(size / 3.0).role(Role::Slot(Tile::Key(key)));
        if holding.keys.has(key) {
            socket.fill(Tone::Text).edge(Tone::Text).with(icon(Piece::Key(key), size - UNIT / 2.0))
        } else {
            socket
                .fill(Tone::Ground)
                .edge(Tone::Line)
                .with(text(key.to_string()).tone(Tone::Muted).one_line())
        }
    };
    let ring = row().gap(0.5).wrap().with_all(maze.keys().minus(optional).iter().map(slot));
    let label = (!optional.is_empty())
        .then(|| small("optional").one_line().node(|node| node.margin = UiRect::horizontal(px(UNIT / 2.0))));
    ring.with_all(label).with_all(optional.iter().map(slot))
}

#[derive(Component)]
struct Flight {
    from: Rect,
    to: Rect,
    /// From 0 to 1.
    along: f32,
}

fn launch_key(
    arrived: On<Arrived>,
    slots: Query<(&Role, Placed)>,
    (view, scale): (Res<View>, Res<UiScale>),
    mut sprites: Sprites,
    mut commands: Commands,
) {
    let Arrived(step) = *arrived;
    let Some(key) = step.key() else { return };
    let Some((_, slot)) = slots.iter().find(|(role, _)| **role == Role::Slot(Tile::Key(key))) else { return };
    commands.spawn((
        Flight { from: view.rect_of(step.to.cell), to: slot.rect(&scale), along: 0.0 },
        Node { position_type: PositionType::Absolute, width: Val::ZERO, height: Val::ZERO, ..default() },
        ImageNode::new(sprites.image(Piece::Key(key))),
        GlobalZIndex(1),
        DespawnOnExit(Screen::Play),
    ));
}

fn fly_to_ring(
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
