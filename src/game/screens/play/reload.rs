//! When the open level's file changes, its asset is replaced, and play follows the asset. It also follows the
//! moves that another running copy makes in the same level.

use bevy::prelude::*;

use super::Play;
use crate::{
    game::{
        messages::{Dialog, LevelAsset, Navigator, Phase, Screen, Toast},
        services::{bookmark, clock::Clock, errands::Errands, jobs::JobSlot, records::Records, watch::Watch},
        stage::board::Board,
    },
    jobs::FindPar,
    level::{Level, LevelError},
    maze::Attempt,
    store::Store,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (read_again, follow_asset, follow_record.run_if(in_state(Dialog::None)))
            .chain()
            .run_if(in_state(Screen::Play))
            .in_set(Phase::Rules),
    );
}

fn read_again(play: Res<Play>, clock: Res<Clock>, mut watch: ResMut<Watch>, mut commands: Commands) {
    let Some(file) = play.entry.file.clone().filter(|_| watch.take_change(&clock)) else { return };
    let asset = play.entry.level.clone();
    let read = move |store: &Store| {
        let level = store.read_again(&file).and_then(|level| match Board::objection(&level.maze.tiles()) {
            Some(objection) => Err(LevelError::new(&store.address(&file.id), objection)),
            None => Ok(level),
        });
        Reread { asset, level }
    };
    commands.with_store(read, replace_asset);
}

struct Reread {
    asset: Handle<LevelAsset>,
    level: Result<Level, LevelError>,
}

fn replace_asset(
    In(Reread { asset, level }): In<Reread>,
    mut play: ResMut<Play>,
    mut assets: ResMut<Assets<LevelAsset>>,
) {
    if let Err(error) = &level {
        error!("\n{error}");
    }
    if play.entry.level == asset {
        play.broken = level.as_ref().err().cloned();
    }
    if let Some((level, mut old)) = level.ok().zip(assets.get_mut(&asset)) {
        *old = LevelAsset::new(level);
    }
}

/// A new name or note leaves the attempt alone.
fn follow_asset(
    (assets, records): (Res<Assets<LevelAsset>>, Res<Records>),
    (mut play, mut par): (ResMut<Play>, ResMut<JobSlot<FindPar>>),
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let Some(asset) = assets.get(&play.entry.level) else { return };
    if asset.id != play.id {
        *play = Play::new(play.entry.clone(), play.origin.clone(), asset, &records);
        par.ask(FindPar(asset.maze.clone()));
        navigator.go(Screen::Play);
        commands.run_system_cached(bookmark::save);
        commands.trigger(Toast::new("The file has changed, so the level was reloaded."));
    } else if asset.details != play.level.details {
        play.level.details = asset.details.clone();
    }
}

/// Otherwise the next move here would be saved over the other copy's attempt.
fn follow_record(
    records: Res<Records>,
    mut play: ResMut<Play>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let saved = &records.record(&play.id).attempt;
    if !play.is_recorded() || saved.is_empty() || *saved == play.last_saved {
        return;
    }
    play.last_saved.clone_from(saved);
    if let Some(attempt) = Attempt::resume(play.level.maze.clone(), saved).filter(|attempt| !attempt.is_won())
    {
        play.attempt = attempt;
        play.remark = None;
        navigator.go(Screen::Play);
        commands.trigger(Toast::new("Here is where you left off."));
    }
}
