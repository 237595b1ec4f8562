//! The player's character. It trails the attempt by a glide and hurries when it falls behind, so
//! animation never holds input up.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{BoardView, ShownInventory, Sprites, depth, position};
use crate::{
    art::Piece,
    game::services::pace::Pace,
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

#[derive(Resource, Default)]
pub struct Avatar {
    /// It is only trying a plan, and can be seen through.
    pub is_ghost: bool,
    /// `None` hides it.
    position: Option<Vec2>,
    facing: Option<Direction>,
    ahead: VecDeque<Waypoint>,
    /// In tiles a second. It only rises until the last stop is reached.
    speed: f32,
    /// From 1 down to 0 during a bump.
    bump: f32,
}

/// A cell still to reach.
#[derive(Clone, Copy)]
struct Waypoint {
    cell: Cell,
    facing: Option<Direction>,
    /// What the board shows from there on. Within a move it stays as it is.
    holding: Option<ShownInventory>,
    /// The move that ends there, or that began there and is taken back.
    step: Option<Step>,
    is_back: bool,
    /// The way there is a glide over ice, and not a hop.
    glides: bool,
}

/// The character has come to the end of a move.
#[derive(Event)]
pub struct MoveFinished(pub Step);

/// The character is back where a move began.
#[derive(Event)]
pub struct MoveUndone(pub Step);

impl Avatar {
    pub fn jump_to(&mut self, maze: &Maze, state: State) {
        self.ahead.clear();
        self.position = Some(position(state.cell));
        let holding = Some(ShownInventory::of(maze, state.held));
        self.head_for(Waypoint {
            cell: state.cell,
            facing: None,
            holding,
            step: None,
            is_back: false,
            glides: false,
        });
    }

    pub fn make(&mut self, maze: &Maze, step: Step) {
        self.travel(step, step.cells(), ShownInventory::of(maze, step.to.held), false);
    }

    /// Goes back over `step`, to the state before it.
    pub fn take_back(&mut self, maze: &Maze, step: Step, before: State) {
        let back = Step { from: step.to.cell, direction: step.direction.opposite(), to: before, ..step };
        self.travel(step, back.cells(), ShownInventory::of(maze, before.held), true);
    }

    fn travel(
        &mut self,
        step: Step,
        cells: impl Iterator<Item = Cell>,
        holding: ShownInventory,
        is_back: bool,
    ) {
        let facing = Some(if is_back { step.direction.opposite() } else { step.direction });
        let mut cells = cells.peekable();
        while let Some(cell) = cells.next() {
            let is_last = cells.peek().is_none();
            self.head_for(Waypoint {
                cell,
                facing,
                holding: is_last.then_some(holding),
                step: is_last.then_some(step),
                is_back,
                glides: step.is_slide(),
            });
        }
    }

    /// From one moment of `trail` to another. Only a single move is walked.
    pub fn go_along(&mut self, maze: &Maze, trail: &Trail, from: usize, to: usize) {
        if to == from + 1 {
            self.make(maze, trail.steps[from]);
        } else if let Some(&step) = trail.steps.get(to).filter(|_| from == to + 1) {
            self.take_back(maze, step, trail.state(to));
        } else {
            self.jump_to(maze, trail.state(to));
        }
    }

    fn head_for(&mut self, waypoint: Waypoint) {
        self.ahead.push_back(waypoint);
        self.speed = self.speed.max((self.ahead.len() as f32).powf(0.7) / STEP_SECONDS);
    }

    pub fn bump(&mut self, direction: Direction) {
        self.facing = Some(direction);
        self.bump = 1.0;
    }
}

fn heading(direction: Direction) -> Vec2 {
    position(Cell::default().step(direction))
}

pub(super) fn walk(
    (mut avatar, mut holding, mut view, mut pace): (
        ResMut<Avatar>,
        ResMut<ShownInventory>,
        ResMut<BoardView>,
        ResMut<Pace>,
    ),
    figure: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<AvatarSprite>>,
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
    while let Some(&next) = avatar.ahead.front() {
        let way = position(next.cell) - at;
        avatar.facing = next.facing.or(avatar.facing);
        if way.length() > stride {
            at += way.clamp_length_max(stride);
            break;
        }
        at = position(next.cell);
        stride -= way.length();
        avatar.ahead.pop_front();
        match next.step {
            Some(step) if next.is_back => commands.trigger(MoveUndone(step)),
            Some(step) => commands.trigger(MoveFinished(step)),
            None => {}
        }
        if let Some(there) = next.holding {
            holding.set_if_neq(there);
        }
    }
    if avatar.ahead.is_empty() {
        avatar.speed = 0.0;
    }
    avatar.bump = (avatar.bump - pace.animation / BUMP_SECONDS).max(0.0);
    avatar.position = Some(at);
    view.follow(at);

    let facing = avatar.facing.unwrap_or(Direction::Down);
    let nudge = heading(facing) * 0.16 * (avatar.bump * std::f32::consts::PI).sin();
    let height = if avatar.ahead.front().is_some_and(|next| next.glides) { 0.0 } else { 0.06 };
    let hop = Vec2::Y * height * ((at.x + at.y) * std::f32::consts::PI).sin().abs();
    *sprite = sprites.sprite(Piece::Player(facing));
    sprite.color.set_alpha(if avatar.is_ghost { super::pen::GHOST } else { 1.0 });
    transform.translation = (at + nudge + hop).extend(depth::AVATAR);
}
