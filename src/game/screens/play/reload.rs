//! Hot reloading. When the open level's file changes, its asset is replaced, and play reacts to the `AssetEvent`. Play
//! also follows the moves that another window or tab of the game makes in the same level.

use bevy::prelude::*;

use super::Play;
use crate::{
    game::{
        messages::{Dialog, LevelAsset, Navigator, Phase, Screen, Toast},
        services::{
            bookmark, file_watch::FileChanged, frame_pacing::FramePacing, records::Records, solver::FindPar,
            store_queue::StoreCommands,
        },
        stage::board::Board,
    },
    level::{Level, LevelError},
    maze::Attempt,
    store::Store,
};

pub fn plugin(app: &mut App) {
    // The asset may also have changed while the review or the plan was showing.
    let follow_asset = follow_asset.run_if(is_asset_modified.or_eager(state_changed::<Screen>));
    app.add_observer(read_again).add_systems(
        Update,
        (follow_asset, follow_record.run_if(in_state(Dialog::None)))
            .chain()
            .run_if(in_state(Screen::Play))
            .in_set(Phase::Rules),
    );
}

fn read_again(changed: On<FileChanged>, play: If<Res<Play>>, mut commands: Commands) {
    let Some(file) = play.source.file.clone().filter(|file| file.id == changed.0) else { return };
    let asset = play.source.handle.clone();
    let read = move |store: &Store| {
        let level = store.read_again(&file).and_then(|level| match Board::size_error(&level.maze.tiles()) {
            Some(objection) => Err(LevelError::new(&store.address(&file.id), objection)),
            None => Ok(level),
        });
        ReloadedLevel { asset, level }
    };
    commands.with_store(read, replace_asset);
}

struct ReloadedLevel {
    asset: Handle<LevelAsset>,
    level: Result<Level, LevelError>,
}

fn replace_asset(
    In(ReloadedLevel { asset, level }): In<ReloadedLevel>,
    mut play: ResMut<Play>,
    mut assets: ResMut<Assets<LevelAsset>>,
    mut pace: ResMut<FramePacing>,
) {
    if let Err(error) = &level {
        error!("\n{error}");
    }
    if play.source.handle == asset {
        play.file_error = level.as_ref().err().cloned();
    }
    if let Some((level, mut old)) = level.ok().zip(assets.get_mut(&asset)) {
        *old = LevelAsset::new(level);
        // The `AssetEvent` is read in the next frame.
        pace.stay_awake();
    }
}

fn is_asset_modified(mut events: MessageReader<AssetEvent<LevelAsset>>, play: Option<Res<Play>>) -> bool {
    let is_modified = |event: &&AssetEvent<LevelAsset>| {
        play.as_ref().is_some_and(|play| event.is_modified(&play.source.handle))
    };
    events.read().filter(is_modified).count() > 0
}

/// Restarts play if the grid or the goal has changed. A new name or note leaves the attempt alone.
fn follow_asset(
    assets: Res<Assets<LevelAsset>>,
    records: Res<Records>,
    mut play: ResMut<Play>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let Some(asset) = assets.get(&play.source.handle) else { return };
    if asset.id != play.level.id {
        *play = Play::new(play.source.clone(), play.origin.clone(), asset, &records);
        commands.trigger(FindPar(asset.clone()));
        navigator.go(Screen::Play);
        commands.run_system_cached(bookmark::save);
        commands.trigger(Toast::new("The file has changed, so the level was reloaded."));
    } else if asset.details != play.level.details {
        play.level = asset.clone();
    }
}

/// Takes over the attempt that another window or tab has saved, since the next move here would overwrite it.
fn follow_record(
    records: Res<Records>,
    mut play: ResMut<Play>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let saved = &records.record(&play.level.id).attempt;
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
