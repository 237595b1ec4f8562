//! Moving, undoing and restarting, and what follows from each: motion, sound, a remark and a save.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Play, PlayAction, Remark, playback::Playback, win::Won};
use crate::{
    game::{board::Avatar, saving::Profile, screens::Navigator, sound::Sound},
    maze::{Attempt, Blocked, Direction, Key, Maze, State, Tile},
    profile::Change,
    words::named,
};

pub fn plugin(app: &mut App) {
    app.add_observer(act);
}

/// The attempt has changed. A step forward says in which direction.
#[derive(Event)]
pub struct Moved(pub Option<Direction>);

#[derive(SystemParam)]
pub struct Mover<'w, 's> {
    pub play: ResMut<'w, Play>,
    avatar: ResMut<'w, Avatar>,
    profile: ResMut<'w, Profile>,
    playback: ResMut<'w, Playback>,
    navigator: Navigator<'w>,
    commands: Commands<'w, 's>,
}

impl Mover<'_, '_> {
    pub fn walk(&mut self, moves: &[Direction]) {
        if self.playback.progress().is_some() {
            // The player is looking at the show, not at where the move would be made.
            return self.change(None, |_| {});
        }
        let mut blocked = None;
        self.change(moves.first().copied().filter(|_| moves.len() == 1), |attempt| {
            blocked = attempt.walk(moves).err()
        });
        if let (Some(blocked @ (Blocked::Wall | Blocked::Lock(_))), &[direction]) = (blocked, moves) {
            self.avatar.bump(direction);
            self.commands.trigger(Sound::Bump);
            if let Blocked::Lock(key) = blocked {
                self.play.remark = Some(about_lock(&self.play.level.maze, key));
            }
        }
    }

    fn change(&mut self, step: Option<Direction>, change: impl FnOnce(&mut Attempt)) {
        let (before, moves_before) = (self.play.attempt.state(), self.play.attempt.route().len());
        let maze = self.play.level.maze.clone();
        if self.playback.stop() {
            self.avatar.walk_to(&maze, before);
        }
        change(&mut self.play.attempt);
        let (now, route) = (self.play.attempt.state(), self.play.attempt.route());
        if route.len() == moves_before {
            return;
        }
        // New moves are walked one by one. What is undone is just left.
        let ahead = route.moves().get(moves_before..).unwrap_or_default().iter().copied().collect();
        let trail = maze.walk(before, &ahead).ok().filter(|trail| trail.last() == Some(&now));
        trail
            .map_or(vec![now], |trail| trail[1..].to_vec())
            .into_iter()
            .for_each(|state| self.avatar.walk_to(&maze, state));

        let new_keys = now.keys.minus(before.keys);
        let sounds = [
            (ahead.is_empty(), Sound::Undo),
            (!ahead.is_empty(), Sound::Step),
            (!new_keys.is_empty(), Sound::Key),
        ];
        let door = (!new_keys.common(maze.locks()).is_empty(), Sound::Door);
        sounds
            .into_iter()
            .chain([door])
            .filter(|sound| sound.0)
            .for_each(|(_, sound)| self.commands.trigger(sound));

        self.play.remark = about_exit(&maze, now);
        self.commands.trigger(Moved(step));
        if self.play.attempt.is_won() {
            self.commands.trigger(Won);
        } else {
            self.play.record(&mut self.profile, Change::Attempt(self.play.attempt.history()));
            if self.navigator.dialog() != default() {
                self.navigator.close();
            }
        }
    }
}

fn act(action: On<PlayAction>, mut mover: Mover) {
    let change = match *action {
        PlayAction::Move(direction) => return mover.walk(&[direction]),
        PlayAction::Undo => Attempt::undo,
        PlayAction::Redo => Attempt::redo,
        PlayAction::UndoToPickup => Attempt::undo_to_pickup,
        // A fresh start is the player's own again.
        PlayAction::Restart if mover.play.borrowed => return mover.commands.trigger(PlayAction::Retry),
        PlayAction::Restart => Attempt::restart,
        _ => return,
    };
    mover.change(None, |attempt| {
        change(attempt);
    });
}

fn about_lock(maze: &Maze, key: Key) -> Remark {
    let needs = if maze.keys().has(key) {
        format!("needs key {key}")
    } else {
        "has no key in this level, and never opens".into()
    };
    Remark {
        text: format!("Lock {} {needs}.", key.lock_letter()),
        cells: maze.terrain().find(Tile::Key(key)).collect(),
    }
}

fn about_exit(maze: &Maze, state: State) -> Option<Remark> {
    let missing = maze.required().minus(state.keys);
    (maze.is_exit(state.cell) && !missing.is_empty()).then(|| {
        let keys = named("key", missing.iter());
        let text = if maze.goal().needs_exit() {
            format!("The exit is shut until you hold {keys}.")
        } else {
            format!("This level is won by keys alone. You still need {keys}.")
        };
        let is_missing = |tile: Tile| matches!(tile, Tile::Key(key) if missing.has(key));
        Remark {
            text,
            cells: maze
                .terrain()
                .iter()
                .filter(|&(_, tile)| is_missing(tile))
                .map(|(cell, _)| cell)
                .collect(),
        }
    })
}
