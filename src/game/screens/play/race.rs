//! Racing a past attempt: its ghost makes a move for each of the player's.

use bevy::prelude::*;

use super::Play;
use crate::{
    game::{
        messages::{LevelAsset, Navigator, Screen, ShowHistory, StartRace},
        platform::Platform,
        services::records::Records,
    },
    maze::Trail,
    words::count,
};

pub fn plugin(app: &mut App) {
    app.add_observer(start);
}

pub fn show_history(play: Res<Play>, mut commands: Commands) {
    commands.trigger(ShowHistory { level: play.level.clone(), start: None });
}

fn start(
    race: On<StartRace>,
    (mut play, assets): (ResMut<Play>, Res<Assets<LevelAsset>>),
    mut records: ResMut<Records>,
    platform: Res<Platform>,
    mut navigator: Navigator,
) {
    let maze = play.level.maze.clone();
    if let Some(asset) = assets.get(&play.entry.level).filter(|_| play.is_pasted || play.attempt.is_won()) {
        *play = Play::new(play.entry.clone(), play.origin.clone(), asset, &records);
    }
    play.give_up(&mut records, &platform);
    play.attempt.restart();
    play.save_attempt(&mut records);
    play.secret().disclose_attempt(&race.0, &mut records);
    play.rival = Some(maze.follow(maze.start(), &race.0));
    play.remark = None;
    navigator.go(Screen::Play);
}

pub fn stop(mut play: ResMut<Play>) {
    play.rival = None;
}

/// How the race stands after so many moves.
pub fn words(rival: &Trail, made: usize, has_won: bool) -> String {
    let does_win = rival.steps.last().is_some_and(|step| step.wins);
    match rival.len() {
        moves if !does_win => format!("Your ghost gives up after {}.", count(moves, "move")),
        moves if has_won && made < moves => {
            format!("You beat your ghost by {}.", count(moves - made, "move"))
        }
        moves if has_won && made == moves => "A dead heat with your ghost.".into(),
        moves if made >= moves => format!("Your ghost won in {}.", count(moves, "move")),
        moves => format!("Racing your ghost, which wins in {}.", count(moves, "move")),
    }
}
