//! Playing a level: the attempt, and everything that shows or changes it.

mod celebration;
mod hints;
mod hud;
mod key_ring;
mod marks;
mod moves;
mod pause;
mod playback;
mod pointer;
mod reload;
mod win;

use bevy::prelude::*;
pub use win::Won;

use super::{
    board::{Avatar, Board, View},
    editor::Editor,
    library::{Entry, LevelAsset, Slot, Watcher},
    saving::{Preferences, Profile},
    screens::{Navigator, Screen},
    solver::{self, Solver},
    ui::{Question, Toast},
};
use crate::{
    level::{Level, LevelError},
    maze::{Attempt, Cell, Direction, KeySet, State},
    profile::{Change, LevelId, ParDisplay},
    solver::{Flood, Outcome},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        celebration::plugin,
        hints::plugin,
        hud::plugin,
        key_ring::plugin,
        marks::plugin,
        moves::plugin,
    ))
    .add_plugins((
        pause::plugin,
        playback::plugin,
        pointer::plugin,
        reload::plugin,
        win::plugin,
        solver::plugin::<Par>,
    ))
    .add_observer(start)
    .add_systems(OnEnter(Screen::Play), show_level);
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum PlayAction {
    Move(Direction),
    Undo,
    Redo,
    UndoToPickup,
    Restart,
    Hint,
    Solution,
    Review,
    CopyRoute,
    ReadNote,
    Pause,
    Retry,
    Next,
    Edit,
    Lab,
    Leave,
}

/// Where the level came from, which decides what Next and Leave do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Shelf(Slot),
    Alone,
    Endless,
    /// The editor is trying its draft. Nothing is recorded.
    Draft,
}

#[derive(Event)]
pub struct StartPlay {
    pub entry: Entry,
    pub origin: Origin,
}

#[derive(Resource)]
pub struct Play {
    pub entry: Entry,
    pub origin: Origin,
    pub level: Level,
    pub id: LevelId,
    pub attempt: Attempt,
    /// The attempt began with moves that were pasted, so it sets no record.
    pub borrowed: bool,
    /// It has been won with help, which undoing the win does not take back.
    helped: bool,
    /// For a draft, the unbeaten level that it is a copy of.
    copy_of: Option<LevelId>,
    /// Why the file on disk is not what is being played.
    broken: Option<LevelError>,
    remark: Option<Remark>,
}

/// Something said about the last step, and the cells that it points to.
struct Remark {
    text: String,
    cells: Vec<Cell>,
}

/// What the solver says about the level as a whole.
pub struct Par {
    pub outcome: Outcome,
    optional: KeySet,
}

impl Play {
    /// Takes up the unfinished attempt, if there is one.
    fn new(entry: Entry, origin: Origin, asset: &LevelAsset, profile: &Profile) -> Self {
        let history = if origin == Origin::Draft { "" } else { &profile.progress.record(&asset.id).attempt };
        let attempt = Attempt::resume(asset.maze.clone(), history).filter(|attempt| !attempt.is_won());
        let attempt = attempt.unwrap_or_else(|| Attempt::new(asset.maze.clone()));
        Self {
            entry,
            origin,
            level: asset.level.clone(),
            id: asset.id.clone(),
            attempt,
            borrowed: false,
            helped: false,
            copy_of: None,
            broken: None,
            remark: None,
        }
    }

    pub fn record(&self, profile: &mut Profile, change: Change) {
        let is_shown = matches!(change, Change::Shown);
        match (self.origin, &self.copy_of) {
            (Origin::Draft, Some(original)) if is_shown => profile.record(original, change),
            (Origin::Draft, _) => {}
            _ if is_shown || !self.borrowed => profile.record(&self.id, change),
            _ => {}
        }
    }

    /// Its designer has no secrets from themselves.
    pub fn is_own_draft(&self) -> bool {
        self.origin == Origin::Draft && self.copy_of.is_none()
    }

    pub fn trail(&self) -> Vec<State> {
        self.level.maze.walk(self.level.maze.start(), self.attempt.route()).unwrap_or_default()
    }

    pub fn hides_par(&self, preferences: &Preferences, profile: &Profile) -> bool {
        preferences.par == ParDisplay::HiddenUntilWon
            && self.origin != Origin::Draft
            && profile.progress.best(&self.id).is_none()
    }

    fn ask_par(&self, solver: &mut Solver<Par>) {
        let maze = self.level.maze.clone();
        solver.ask(move |budget| Par {
            outcome: crate::solver::solve(&maze, budget),
            optional: Flood::optional_keys(&maze),
        });
    }
}

fn start(
    start: On<StartPlay>,
    (assets, profile, editor): (Res<Assets<LevelAsset>>, Res<Profile>, Option<Res<Editor>>),
    (mut solver, mut watcher): (ResMut<Solver<Par>>, ResMut<Watcher>),
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let Some(asset) = assets.get(&start.entry.level) else { return };
    if let Some(objection) = Board::objection(&asset.maze.tiles()) {
        return commands.trigger(Question::new("That level is too large to show", objection));
    }
    let copy_of = editor.and_then(|editor| editor.copy_of.clone());
    let play = Play { copy_of, ..Play::new(start.entry.clone(), start.origin, asset, &profile) };
    if let Some(guesses) = play.entry.file.as_ref().and_then(|file| file.guesses.as_deref()) {
        commands.trigger(Toast::new(crate::words::sentence(guesses)));
    }
    if !play.attempt.route().is_empty() {
        commands.trigger(Toast::new("Here is where you left off."));
    }
    if play.origin != Origin::Draft {
        watcher.watch(play.entry.file.as_ref().map(|file| file.path.as_path()));
        commands.remove_resource::<Editor>();
    }
    play.ask_par(&mut solver);
    commands.insert_resource(play);
    navigator.go(Screen::Play);
}

/// From the asset to the board, whose systems make the tile entities.
fn show_level(play: Res<Play>, mut board: ResMut<Board>, mut avatar: ResMut<Avatar>, mut view: ResMut<View>) {
    board.show(play.level.maze.tiles(), false);
    *avatar = Avatar::default();
    avatar.walk_to(&play.level.maze, play.attempt.state());
    view.frame_for_play();
}
