//! Moving, undoing and restarting, and what follows from each: motion, sound, a remark and a save.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Play,
    playback::Playback,
    remarks::{about_bump, about_exit},
};
use crate::{
    game::{
        messages::{Announce, Dialog, Navigator, Screen, StartPlay, StartRace},
        platform::Platform,
        services::records::Records,
        stage::{board::Avatar, sound::Sound},
    },
    maze::{Attempt, Blocked, Direction, Effect, Maze, Step, Tile, WalkError},
};

/// The attempt has changed. The direction is given if the change was one move forward.
#[derive(Event)]
pub struct Moved(pub Option<Direction>);

/// The attempt has just reached a winning state.
#[derive(Event)]
pub struct AttemptWon;

/// Changes the attempt, and takes care of everything that follows from a change.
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

pub fn restart(mut mover: Mover, platform: Res<Platform>) {
    // An attempt from a pasted route is not recorded, so the player's own attempt is the one that is restarted.
    if mover.play.is_pasted {
        mover.play.return_to_own_attempt(&mover.records);
        mover.navigator.go(Screen::Play);
    }
    mover.play.give_up(&mut mover.records, &platform);
    mover.change(Attempt::restart);
}

/// Opens the level again, which resumes any unfinished attempt in its record. In a race, starts the race again.
pub fn retry(play: Res<Play>, mut commands: Commands) {
    match &play.ghost {
        Some(ghost) => commands.trigger(StartRace(ghost.route())),
        None => commands.trigger(StartPlay { level: play.source.clone(), origin: play.origin.clone() }),
    }
}

impl Mover<'_, '_> {
    pub fn walk(&mut self, moves: &[Direction]) {
        // During playback the board does not show the attempt, so a move key only stops the playback.
        if self.stop_playback() {
            return;
        }
        let (Err(blocked), &[direction]) = (self.change(|attempt| attempt.walk(moves)), moves) else {
            return;
        };
        if blocked != WalkError::Blocked(Blocked::AlreadyWon) {
            self.avatar.bump(direction);
            self.commands.trigger(Sound::Bump);
            let is_wall = blocked == WalkError::Blocked(Blocked::Wall);
            self.commands.trigger(Announce(if is_wall { "Wall." } else { "Blocked." }.into()));
        }
        if let Some(remark) = about_bump(&self.play.level.maze, self.play.attempt.state(), blocked) {
            self.play.remark = Some(remark);
        }
    }

    /// Stops any playback of the solution, and returns whether there was any.
    pub fn stop_playback(&mut self) -> bool {
        let was_running = self.playback.stop();
        if was_running {
            self.avatar.jump_to(&self.play.level.maze, self.play.attempt.state());
        }
        was_running
    }

    pub fn change<T>(&mut self, change: impl FnOnce(&mut Attempt) -> T) -> T {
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

    /// The avatar walks new moves one by one, and walks a single undone move back. After any other change it jumps.
    fn show_change(&mut self, moves_before: usize, last_step: Option<Step>) {
        let maze = &self.play.level.maze;
        let trail = self.play.attempt.trail();
        let made = trail.steps.get(moves_before..).unwrap_or_default();
        for &step in made {
            self.avatar.play_move(maze, step);
            for sound in sounds_of(maze, step) {
                self.commands.trigger(sound);
            }
        }
        if made.is_empty() {
            match last_step.filter(|_| trail.len() + 1 == moves_before) {
                Some(step) => self.avatar.undo_move(maze, step, trail.end()),
                None => self.avatar.jump_to(maze, trail.end()),
            }
        }
        self.commands.trigger(if made.is_empty() { Sound::Undo } else { Sound::Step });
        self.commands.trigger(Moved(if let [step] = made { Some(step.direction) } else { None }));
    }

    fn follow_up(&mut self) {
        self.play.remark = about_exit(&self.play.level.maze, self.play.attempt.state());
        if self.play.attempt.is_won() {
            return self.commands.trigger(AttemptWon);
        }
        self.play.save_attempt(&mut self.records);
        if self.navigator.dialog() != Dialog::None {
            self.navigator.close();
        }
    }
}

fn sounds_of(maze: &Maze, step: Step) -> Vec<Sound> {
    let mut sounds = Vec::from_iter(step.is_slide().then_some(Sound::Slide));
    match step.effect {
        Some(Effect::Key { opens, shuts, .. }) => {
            sounds.push(Sound::Key);
            sounds.extend(opens.then_some(Sound::Door));
            sounds.extend(shuts.then_some(Sound::Shutter));
        }
        Some(Effect::Coin) => sounds.push(Sound::Coin),
        Some(Effect::Toll) => sounds.push(Sound::Toll),
        Some(Effect::Switch) => sounds.push(Sound::Switch),
        None if matches!(maze.terrain().tile(step.to.cell), Tile::Arrow(_)) => sounds.push(Sound::Arrow),
        None => {}
    }
    sounds
}
