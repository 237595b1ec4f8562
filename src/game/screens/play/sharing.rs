//! Sending the level as a link, keeping a linked or pasted level in My levels, and the result of a link's challenge.

use std::{cmp::Ordering, io};

use bevy::prelude::*;

use super::Play;
use crate::{
    game::{
        messages::{LevelOrigin, Question, Toast, back},
        services::{library::rescan, links, solver::CurrentPar, store_queue::StoreCommands},
    },
    level::{Link, LinkScore},
    solver::Outcome,
    store::FileId,
    words::count,
};

/// Copies a link to the level. After a win of the player's own, it first asks what the link should tell of the win.
pub fn share(play: Res<Play>, par: CurrentPar, mut commands: Commands) {
    let cannot_be_won = matches!(par.outcome(), Some(Outcome::Unsolvable(_)));
    let with =
        |score: LinkScore| links::share_or_warn(Link::Level(play.level.level.clone(), score), cannot_be_won);
    if !play.attempt.is_won() || play.is_pasted {
        return commands.queue(with(LinkScore::None));
    }
    let moves = play.attempt.moves();
    let body = format!(
        "The link can dare a friend to match your {}, or show them your route.",
        count(moves, "move")
    );
    commands.trigger(
        Question::new("Share this level", body)
            .choice("As a challenge", with(LinkScore::Moves(moves)))
            .choice("With my route", with(LinkScore::Route(play.attempt.trail().route())))
            .choice("The level alone", with(LinkScore::None))
            .choice("Cancel", back()),
    );
}

/// Whether the level is in no file yet, and can be written to one.
pub fn can_be_kept(play: &Play) -> bool {
    play.origin == LevelOrigin::Standalone
        && play.source.file.is_none()
        && play.level.maze.unwritable().is_none()
}

pub fn keep(play: Res<Play>, mut commands: Commands) {
    let level = play.level.clone();
    commands.with_store(move |store| store.keep_level(&level), tell_kept);
}

fn tell_kept(In(kept): In<io::Result<FileId>>, mut commands: Commands) {
    commands.trigger(match kept {
        Ok(_) => Toast::new("It is now in My levels."),
        Err(error) => Toast::warning(format!("The level can't be kept: {error}.")),
    });
    commands.run_system_cached(rescan);
}

pub fn challenge_result(challenge: usize, moves: usize) -> String {
    match moves.cmp(&challenge) {
        Ordering::Less => format!("You beat the challenge of {challenge} by {}.", challenge - moves),
        Ordering::Equal => format!("You matched the challenge of {challenge}."),
        Ordering::Greater => format!("The challenge of {challenge} still stands."),
    }
}
