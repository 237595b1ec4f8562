//! When the open level's file changes, its asset is replaced, and play follows the asset.

use bevy::prelude::*;

use super::{Par, Play};
use crate::{
    game::{
        Step,
        board::Board,
        library::{LevelAsset, LevelFile, Watcher},
        saving::Profile,
        screens::{Navigator, Screen},
        solver::Solver,
        ui::{self, Toast},
    },
    level::{Level, LevelError, Source},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (read_again, follow_asset).chain().run_if(in_state(Screen::Play)).in_set(Step::Rules),
    );
}

fn read(file: &LevelFile) -> Result<Level, LevelError> {
    let failure = |message: String| LevelError::new(&file.path.display().to_string(), message);
    let levels = Source::open(&file.path)?.pack(&file.legend)?.content.levels;
    let level = levels
        .into_iter()
        .nth(file.index.unwrap_or(0))
        .ok_or_else(|| failure("this level is no longer in the pack".into()))?;
    Board::objection(&level.maze.tiles()).map_or(Ok(level), |objection| Err(failure(objection)))
}

fn read_again(
    mut watcher: ResMut<Watcher>,
    mut play: ResMut<Play>,
    mut assets: ResMut<Assets<LevelAsset>>,
) -> Result {
    let Some(file) = play.entry.file.as_ref().filter(|_| watcher.take_change()) else { return Ok(()) };
    match read(file) {
        Ok(level) => {
            play.broken = None;
            assets.insert(&play.entry.level, LevelAsset::new(level))?;
        }
        Err(error) => {
            ui::report(&error);
            play.broken = Some(error);
        }
    }
    Ok(())
}

/// A new name or note leaves the attempt alone.
fn follow_asset(
    (assets, profile): (Res<Assets<LevelAsset>>, Res<Profile>),
    (mut play, mut solver): (ResMut<Play>, ResMut<Solver<Par>>),
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let Some(asset) = assets.get(&play.entry.level) else { return };
    if asset.id != play.id {
        *play = Play::new(play.entry.clone(), play.origin, asset, &profile);
        play.ask_par(&mut solver);
        navigator.go(Screen::Play);
        commands.trigger(Toast::new("The file has changed, so the level was reloaded."));
    } else if asset.details != play.level.details {
        play.level.details = asset.details.clone();
    }
}
