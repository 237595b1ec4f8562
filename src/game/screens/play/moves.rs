//! Moving, undoing and restarting, and what follows from each: motion, sound, a remark and a save.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Play, Remark, playback::Playback, win};
use crate::{
    game::{
        messages::{Dialog, Navigator},
        services::records::Records,
        stage::{board::Avatar, sound::Sound},
    },
    maze::{Attempt, Blocked, Direction, Effect, Key, Maze, State, Step, Tile},
    words::named,
};

/// The attempt has changed. A single move forward says in which direction.
#[derive(Event)]
pub struct Moved(pub Option<Direction>);

#[derive(SystemParam)]
pub struct Mover<'w, 's> {
    pub play: ResMut<'w, Play>,
    avatar: ResMut<'w, Avatar>,
    records: ResMut<'w, Records>,
    playback: ResMut<'w, Playback>,
    navigator: Navigator<'w>,
    commands: Commands<'w, 's>,
}

pub fn step(In(direction): In<Direction>, mut mover: Mover) {
    mover.walk(&[direction]);
}

pub fn undo(mut mover: Mover) {
    mover.change(Attempt::undo);
}

pub fn redo(mut mover: Mover) {
    mover.change(Attempt::redo);
}

pub fn undo_to_pickup(mut mover: Mover) {
    mover.change(Attempt::undo_to_pickup);
}

pub fn restart(mut mover: Mover) {
    // A fresh start is the player's own again.
    if mover.play.is_pasted {
        mover.commands.run_system_cached(win::retry);
    } else {
        mover.change(Attempt::restart);
    }
}

impl Mover<'_, '_> {
    pub fn walk(&mut self, moves: &[Direction]) {
        // The player is looking at the show, not at where the move would be made.
        if self.stop_playback() {
            return;
        }
        let (Err(blocked), &[direction]) = (self.change(|attempt| attempt.walk(moves)), moves) else {
            return;
        };
        if blocked != Blocked::AlreadyWon {
            self.avatar.bump(direction);
            self.commands.trigger(Sound::Bump);
        }
        if let Blocked::Lock(key) = blocked {
            self.play.remark = Some(about_lock(&self.play.level.maze, key));
        }
    }

    /// Returns whether it was running.
    fn stop_playback(&mut self) -> bool {
        let was_running = self.playback.stop();
        if was_running {
            self.avatar.jump_to(&self.play.level.maze, self.play.attempt.state());
        }
        was_running
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Attempt) -> T) -> T {
        self.stop_playback();
        let moves_before = self.play.attempt.moves();
        let last_step = self.play.attempt.trail().steps.last().copied();
        let result = change(&mut self.play.attempt);
        if self.play.attempt.moves() != moves_before {
            self.show_change(moves_before, last_step);
            self.follow_up();
        }
        result
    }

    /// New moves are walked one by one, and one that is undone is walked back. Anything more is a jump.
    fn show_change(&mut self, moves_before: usize, last_step: Option<Step>) {
        let maze = &self.play.level.maze;
        let trail = self.play.attempt.trail();
        let made = trail.steps.get(moves_before..).unwrap_or_default();
        for &step in made {
            self.avatar.make(maze, step);
            for &sound in sounds_of(step) {
                self.commands.trigger(sound);
            }
        }
        if made.is_empty() {
            match last_step.filter(|_| trail.len() + 1 == moves_before) {
                Some(step) => self.avatar.take_back(maze, step, trail.end()),
                None => self.avatar.jump_to(maze, trail.end()),
            }
        }
        self.commands.trigger(if made.is_empty() { Sound::Undo } else { Sound::Step });
        self.commands.trigger(Moved(if let [step] = made { Some(step.direction) } else { None }));
    }

    fn follow_up(&mut self) {
        self.play.remark = about_exit(&self.play.level.maze, self.play.attempt.state());
        if self.play.attempt.is_won() {
            return self.commands.run_system_cached(win::record_win);
        }
        self.play.save_attempt(&mut self.records);
        if self.navigator.dialog() != Dialog::None {
            self.navigator.close();
        }
    }
}

fn sounds_of(step: Step) -> &'static [Sound] {
    match step.effect {
        None => &[],
        Some(Effect::Key { opens: false, .. }) => &[Sound::Key],
        Some(Effect::Key { opens: true, .. }) => &[Sound::Key, Sound::Door],
    }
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
    if !maze.is_exit(state.cell) || missing.is_empty() {
        return None;
    }
    let keys = named("key", missing.iter());
    let text = if maze.goal().needs_exit() {
        format!("The exit is shut until you hold {keys}.")
    } else {
        format!("This level is won by keys alone. You still need {keys}.")
    };
    let cells = missing.iter().flat_map(|key| maze.terrain().find(Tile::Key(key))).collect();
    Some(Remark { text, cells })
}
