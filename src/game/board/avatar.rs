//! The player's character. It trails the attempt by a glide and hurries when it falls behind, so
//! animation never holds input up.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{Holding, Sprites, View, depth, position};
use crate::{
    art::Piece,
    game::pace::Pace,
    maze::{Cell, Direction, Maze, State},
};

const STEP_SECONDS: f32 = 0.09;
const BUMP_SECONDS: f32 = 0.14;

pub fn plugin(app: &mut App) {
    app.init_resource::<Avatar>();
    app.world_mut().spawn((Figure, Sprite::default(), Visibility::Hidden));
}

#[derive(Component)]
pub(super) struct Figure;

#[derive(Resource, Default)]
pub struct Avatar {
    /// `None` hides it.
    position: Option<Vec2>,
    facing: Option<Direction>,
    /// The stops still to reach, each with what is held there.
    ahead: VecDeque<(Cell, Holding)>,
    /// In tiles a second. It only rises until the last stop is reached.
    speed: f32,
    /// From 1 down to 0 during a bump.
    bump: f32,
}

/// The character has reached a key.
#[derive(Event)]
pub struct PickedUp {
    pub key: crate::maze::Key,
    pub cell: Cell,
}

impl Avatar {
    pub fn walk_to(&mut self, maze: &Maze, state: State) {
        let holding = Holding { keys: state.keys, exit_open: maze.wins(state.keys, true) };
        let from = self.ahead.back().map(|&(cell, _)| position(cell)).or(self.position);
        // Anything but a step is a jump.
        if from.is_none_or(|from| from.distance(position(state.cell)) > 1.01) {
            self.ahead.clear();
            self.position = Some(position(state.cell));
        }
        self.ahead.push_back((state.cell, holding));
        self.speed = self.speed.max((self.ahead.len() as f32).powf(0.7) / STEP_SECONDS);
    }

    pub fn bump(&mut self, direction: Direction) {
        (self.facing, self.bump) = (Some(direction), 1.0);
    }
}

fn heading(direction: Direction) -> Vec2 {
    position(Cell::default().step(direction))
}

pub(super) fn walk(
    (mut avatar, mut holding, mut view, mut pace): (
        ResMut<Avatar>,
        ResMut<Holding>,
        ResMut<View>,
        ResMut<Pace>,
    ),
    figure: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<Figure>>,
    mut sprites: Sprites,
    mut commands: Commands,
) {
    let (mut sprite, mut transform, mut visibility) = figure.into_inner();
    visibility.set_if_neq(if avatar.position.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    let Some(mut at) = avatar.position.filter(|_| !avatar.ahead.is_empty() || avatar.bump > 0.0) else {
        return;
    };
    pace.stay_awake();

    let mut stride = avatar.speed * pace.animation;
    while let Some(&(cell, there)) = avatar.ahead.front() {
        let way = position(cell) - at;
        avatar.facing = Direction::ALL
            .into_iter()
            .find(|&direction| heading(direction).dot(way.normalize_or_zero()) > 0.7)
            .or(avatar.facing);
        if way.length() > stride {
            at += way.clamp_length_max(stride);
            break;
        }
        (at, stride) = (position(cell), stride - way.length());
        avatar.ahead.pop_front();
        if let Some(key) = there.keys.minus(holding.keys).iter().next().filter(|_| way != Vec2::ZERO) {
            commands.trigger(PickedUp { key, cell });
        }
        holding.set_if_neq(there);
    }
    if avatar.ahead.is_empty() {
        avatar.speed = 0.0;
    }
    avatar.bump = (avatar.bump - pace.animation / BUMP_SECONDS).max(0.0);
    avatar.position = Some(at);
    view.follow(at);

    let facing = avatar.facing.unwrap_or(Direction::Down);
    let nudge = heading(facing) * 0.16 * (avatar.bump * std::f32::consts::PI).sin();
    let hop = Vec2::Y * 0.06 * ((at.x + at.y) * std::f32::consts::PI).sin().abs();
    *sprite = sprites.sprite(Piece::Player(facing));
    transform.translation = (at + nudge + hop).extend(depth::AVATAR);
}
