//! The avatar: the player's character as it is drawn. It lags behind the moves that have been made, and speeds up when
//! it falls far behind, so animation never delays input.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{BoardView, GHOST_OPACITY, ShownInventory, Sprites, depth, heading, position};
use crate::{
    art::Piece,
    game::services::frame_pacing::FramePacing,
    maze::{Cell, Direction, Maze, State, Step, Trail},
};

const STEP_SECONDS: f32 = 0.09;
const BUMP_SECONDS: f32 = 0.14;

pub fn plugin(app: &mut App) {
    app.init_resource::<Avatar>();
    app.world_mut().spawn((AvatarSprite, Sprite::default(), Visibility::Hidden));
}

#[derive(Component)]
pub(super) struct AvatarSprite;

/// Where the character is drawn, and the moves that it has yet to show.
#[derive(Resource, Default)]
pub struct Avatar {
    /// The avatar is translucent, because it only shows a plan.
    pub is_ghost: bool,
    /// `None` hides the avatar.
    position: Option<Vec2>,
    facing: Option<Direction>,
    waypoints: VecDeque<Waypoint>,
    /// In tiles a second. The speed only rises until the last waypoint is reached.
    speed: f32,
    /// Falls from 1 to 0 during a bump.
    bump: f32,
}

/// A cell that the avatar has yet to reach.
#[derive(Clone, Copy, Default)]
struct Waypoint {
    cell: Cell,
    facing: Option<Direction>,
    /// What the board shows once the cell is reached. `None` in the middle of a slide.
    inventory: Option<ShownInventory>,
    /// The event to trigger once the cell is reached. `None` in the middle of a slide, and for a jump.
    finishes: Option<MoveShown>,
    /// The avatar slides to the cell over ice, without hopping.
    is_slide: bool,
}

/// The avatar has reached the end of a move, or is back where an undone move began.
#[derive(Event, Clone, Copy)]
pub struct MoveShown {
    pub step: Step,
    pub is_undo: bool,
}

impl Avatar {
    pub fn jump_to(&mut self, maze: &Maze, state: State) {
        self.waypoints.clear();
        self.position = Some(position(state.cell));
        let inventory = Some(ShownInventory::of(maze, state.held));
        self.queue_waypoint(Waypoint { cell: state.cell, inventory, ..default() });
    }

    pub fn play_move(&mut self, maze: &Maze, step: Step) {
        self.queue_move(maze, step, MoveShown { step, is_undo: false });
    }

    /// Walks back over `step`, to the state before that move.
    pub fn undo_move(&mut self, maze: &Maze, step: Step, before: State) {
        let back = Step { from: step.to.cell, direction: step.direction.opposite(), to: before, ..step };
        self.queue_move(maze, back, MoveShown { step, is_undo: true });
    }

    /// Queues a waypoint for each cell of `walked`, and `event` with the last waypoint.
    fn queue_move(&mut self, maze: &Maze, walked: Step, event: MoveShown) {
        for cell in walked.cells() {
            let is_last = cell == walked.to.cell;
            self.queue_waypoint(Waypoint {
                cell,
                facing: Some(walked.direction),
                inventory: is_last.then(|| ShownInventory::of(maze, walked.to.held)),
                finishes: is_last.then_some(event),
                is_slide: event.step.is_slide(),
            });
        }
    }

    /// Goes from the state after `from` moves of `trail` (a route with its steps) to the state after `to` moves. A
    /// single move is animated, and anything longer is a jump.
    pub fn seek(&mut self, maze: &Maze, trail: &Trail, from: usize, to: usize) {
        if to == from + 1 {
            self.play_move(maze, trail.steps[from]);
        } else if let Some(&step) = trail.steps.get(to).filter(|_| from == to + 1) {
            self.undo_move(maze, step, trail.state(to));
        } else {
            self.jump_to(maze, trail.state(to));
        }
    }

    fn queue_waypoint(&mut self, waypoint: Waypoint) {
        self.waypoints.push_back(waypoint);
        // With an exponent below 1, a longer queue is walked faster, but still takes longer to finish.
        self.speed = self.speed.max((self.waypoints.len() as f32).powf(0.7) / STEP_SECONDS);
    }

    pub fn bump(&mut self, direction: Direction) {
        self.facing = Some(direction);
        self.bump = 1.0;
    }
}

pub(super) fn animate_avatar(
    mut avatar: ResMut<Avatar>,
    mut inventory: ResMut<ShownInventory>,
    mut view: ResMut<BoardView>,
    mut pace: ResMut<FramePacing>,
    entity: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<AvatarSprite>>,
    mut sprites: Sprites,
    mut commands: Commands,
) {
    let (mut sprite, mut transform, mut visibility) = entity.into_inner();
    visibility.set_if_neq(if avatar.position.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    let Some(mut at) = avatar.position.filter(|_| !avatar.waypoints.is_empty() || avatar.bump > 0.0) else {
        return;
    };
    pace.stay_awake();

    let mut reach = avatar.speed * pace.animation;
    while let Some(&next) = avatar.waypoints.front() {
        let offset = position(next.cell) - at;
        avatar.facing = next.facing.or(avatar.facing);
        if offset.length() > reach {
            at += offset.clamp_length_max(reach);
            break;
        }
        at = position(next.cell);
        reach -= offset.length();
        avatar.waypoints.pop_front();
        if let Some(event) = next.finishes {
            commands.trigger(event);
        }
        if let Some(shown) = next.inventory {
            inventory.set_if_neq(shown);
        }
    }
    if avatar.waypoints.is_empty() {
        avatar.speed = 0.0;
    }
    avatar.bump = (avatar.bump - pace.animation / BUMP_SECONDS).max(0.0);
    avatar.position = Some(at);
    view.follow(at);

    let facing = avatar.facing.unwrap_or(Direction::Down);
    let nudge = heading(facing) * 0.16 * (avatar.bump * std::f32::consts::PI).sin();
    let height = if avatar.waypoints.front().is_some_and(|next| next.is_slide) { 0.0 } else { 0.06 };
    let hop = Vec2::Y * height * ((at.x + at.y) * std::f32::consts::PI).sin().abs();
    *sprite = sprites.sprite(Piece::Player(facing));
    sprite.color.set_alpha(if avatar.is_ghost { GHOST_OPACITY } else { 1.0 });
    transform.translation = (at + nudge + hop).extend(depth::AVATAR);
}
