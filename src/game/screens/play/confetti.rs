//! A shower of keys and stars for a finished pack.

use bevy::prelude::*;

use crate::{
    art::Piece,
    game::{
        messages::{Phase, Screen},
        platform::Platform,
        services::frame_pacing::FramePacing,
        stage::{
            sprites::Sprites,
            widgets::{Tone, theme::LARGE},
        },
    },
    generator::SeededRng,
    maze::Key,
};

pub fn plugin(app: &mut App) {
    app.add_observer(throw).add_systems(Update, fall.in_set(Phase::Present));
}

#[derive(Event)]
pub struct ThrowConfetti;

#[derive(Component)]
struct Confetti {
    /// In percent of the window's height.
    top: f32,
    /// In percent of the window's height a second.
    speed: f32,
}

fn throw(_: On<ThrowConfetti>, platform: Res<Platform>, mut sprites: Sprites, mut commands: Commands) {
    let mut rng = SeededRng::new(platform.fresh_seed());
    for index in 0..70 {
        let (piece, tone) = if index % 2 == 0 {
            (Piece::Star, Tone::Accent)
        } else {
            (Piece::Key(Key::nth(index % 7)), Tone::Plain)
        };
        let image =
            ImageNode { color: tone.colour(&sprites.colours), ..ImageNode::new(sprites.image(piece)) };
        let size = px(LARGE + rng.below(24) as f32);
        let top = -10.0 - rng.below(90) as f32;
        let node = Node {
            position_type: PositionType::Absolute,
            left: percent(rng.below(97)),
            top: percent(top),
            width: size,
            height: size,
            ..default()
        };
        commands.spawn((
            Confetti { top, speed: 40.0 + rng.below(35) as f32 },
            node,
            image,
            GlobalZIndex(3),
            DespawnOnExit(Screen::Play),
        ));
    }
}

fn fall(
    mut pieces: Query<(Entity, &mut Confetti, &mut Node, &mut UiTransform)>,
    mut pace: ResMut<FramePacing>,
    mut commands: Commands,
) {
    for (entity, mut confetti, mut node, mut transform) in &mut pieces {
        pace.stay_awake();
        confetti.top += confetti.speed * pace.animation;
        node.top = percent(confetti.top);
        // 57 is the middle speed, so faster pieces spin one way and slower pieces the other.
        transform.rotation = Rot2::degrees(confetti.top * (confetti.speed - 57.0) / 3.0);
        if confetti.top > 100.0 {
            commands.entity(entity).despawn();
        }
    }
}
