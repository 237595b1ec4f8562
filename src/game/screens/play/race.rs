//! Racing a past attempt: its ghost, a translucent character, replays one move for each of the player's.

use bevy::prelude::*;

use super::Play;
use crate::{
    game::{
        messages::{Navigator, Screen, ShowHistory, StartRace},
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
    mut play: ResMut<Play>,
    mut records: ResMut<Records>,
    platform: Res<Platform>,
    mut navigator: Navigator,
) {
    let maze = play.level.maze.clone();
    if play.is_pasted || play.attempt.is_won() {
        play.return_to_own_attempt(&records);
    }
    play.give_up(&mut records, &platform);
    play.attempt.restart();
    play.save_attempt(&mut records);
    play.spoiler_guard().disclose_attempt(&race.0, &mut records);
    play.ghost = Some(maze.follow(maze.start(), &race.0));
    play.remark = None;
    navigator.go(Screen::Play);
}

pub fn stop(mut play: ResMut<Play>) {
    play.ghost = None;
}

/// Says how the race stands after the player has `made` so many moves.
pub fn words(ghost: &Trail, made: usize, has_won: bool) -> String {
    let does_win = ghost.steps.last().is_some_and(|step| step.wins);
    match ghost.len() {
        moves if !does_win => format!("Your ghost gives up after {}.", count(moves, "move")),
        moves if has_won && made < moves => {
            format!("You beat your ghost by {}.", count(moves - made, "move"))
        }
        moves if has_won && made == moves => "A dead heat with your ghost.".into(),
        moves if made >= moves => format!("Your ghost won in {}.", count(moves, "move")),
        moves => format!("Racing your ghost, which wins in {}.", count(moves, "move")),
    }
}
