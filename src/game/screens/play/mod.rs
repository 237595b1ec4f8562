//! Playing a level: the attempt, and everything that shows or changes it.

mod advice_line;
mod bindings;
mod confetti;
mod hints;
mod hud;
mod marks;
mod meter;
mod move_buttons;
mod moves;
mod pause;
mod playback;
mod pointer;
mod race;
mod reload;
mod remarks;
mod sharing;
mod spoken;
mod stuck;
mod tips;
mod walk_plan;
mod win;
mod win_panel;

use bevy::prelude::*;
use remarks::Remark;

use crate::{
    game::{
        messages::{
            CloseDraft, LevelAsset, LevelOrigin, Navigator, PlayableLevel, Question, ResumePlay, Screen,
            SpoilerGuard, StartPlay, Toast,
        },
        platform::Platform,
        services::{
            file_watch::FileWatch, preferences::Preferences, records::Records, solver::FindPar, spoilers,
        },
        stage::board::{Avatar, Board, BoardView},
    },
    level::LevelError,
    maze::{Attempt, Trail},
    profile::{Ending, RecordChange, TriedOrder},
    words::sentence,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        bindings::plugin,
        confetti::plugin,
        hints::plugin,
        hud::plugin,
        tips::plugin,
        marks::plugin,
        meter::plugin,
        pause::plugin,
        walk_plan::plugin,
        playback::plugin,
        pointer::plugin,
        race::plugin,
        reload::plugin,
        stuck::plugin,
        win::plugin,
    ))
    .add_plugins(spoken::plugin)
    .add_observer(start)
    .add_observer(resume)
    .add_systems(OnEnter(Screen::Play), show_level);
}

/// The level that is being played, and the attempt at it.
#[derive(Resource)]
pub struct Play {
    source: PlayableLevel,
    origin: LevelOrigin,
    /// A copy of the level's asset. `reload.rs` updates the copy when the asset changes.
    pub level: LevelAsset,
    attempt: Attempt,
    /// The attempt as the level's record last had it, to tell when another window or tab has played on.
    last_saved: String,
    /// The attempt began with moves that were pasted, so it sets no record.
    is_pasted: bool,
    /// The attempt that was last won after some of the solution was shown, named by the number of restarts before it.
    last_helped: Option<usize>,
    /// Why the level's file can't be read since it changed. Play goes on with the last good version.
    file_error: Option<LevelError>,
    remark: Option<Remark>,
    /// The past attempt that is being raced.
    ghost: Option<Trail>,
    /// The attempt that was last added to the history, named by the number of restarts before it.
    last_kept: Option<usize>,
}

impl Play {
    /// Resumes the level's unfinished attempt, if its record has one.
    fn new(source: PlayableLevel, origin: LevelOrigin, asset: &LevelAsset, records: &Records) -> Self {
        let history =
            if matches!(origin, LevelOrigin::Draft(_)) { "" } else { &records.record(&asset.id).attempt };
        let attempt = Attempt::resume(asset.maze.clone(), history).filter(|attempt| !attempt.is_won());
        Self {
            source,
            origin,
            level: asset.clone(),
            attempt: attempt.unwrap_or_else(|| Attempt::new(asset.maze.clone())),
            last_saved: history.into(),
            is_pasted: false,
            last_helped: None,
            file_error: None,
            remark: None,
            ghost: None,
            last_kept: None,
        }
    }

    /// Replaces the attempt with the unfinished attempt in the level's record, or with a new attempt if it has none.
    fn return_to_own_attempt(&mut self, records: &Records) {
        *self = Self::new(self.source.clone(), self.origin.clone(), &self.level, records);
    }

    fn is_draft(&self) -> bool {
        matches!(self.origin, LevelOrigin::Draft(_))
    }

    fn is_recorded(&self) -> bool {
        !self.is_draft() && !self.is_pasted
    }

    fn save_attempt(&mut self, records: &mut Records) {
        if self.is_recorded() {
            self.last_saved = self.attempt.history();
            records.change(&self.level.id, RecordChange::Attempt(self.last_saved.clone()));
        }
    }

    /// Adds an attempt that is about to be restarted to the history, if it is not won but took a key, a coin or a toll.
    fn give_up(&mut self, records: &mut Records, platform: &Platform) {
        let trail = self.attempt.trail();
        if self.is_recorded() && !self.attempt.is_won() && trail.stops().next().is_some() {
            let ending = self.ending(platform);
            records.change(&self.level.id, RecordChange::GaveUp(ending));
        }
    }

    fn ending(&mut self, platform: &Platform) -> Ending {
        let restarts = self.attempt.restarts();
        Ending {
            route: self.attempt.trail().route().to_string(),
            when: platform.timestamp(),
            goes_on: self.last_kept.replace(restarts) == Some(restarts),
        }
    }

    /// Records the order in which an attempt took its keys, coins and tolls, once it has won or is known to be stuck.
    fn save_order(&self, records: &mut Records) {
        if self.is_recorded() && self.attempt.trail().stops().next().is_some() {
            let order = TriedOrder::of(&self.level.maze, self.attempt.trail(), true);
            records.change(&self.level.id, RecordChange::Tried(order));
        }
    }

    fn spoiler_guard(&self) -> SpoilerGuard {
        SpoilerGuard::in_play(&self.origin, &self.level.id)
    }

    fn hides_par(&self, preferences: &Preferences, records: &Records) -> bool {
        !self.is_draft() && spoilers::hides_par(&self.level.id, preferences, records)
    }
}

fn start(
    start: On<StartPlay>,
    assets: Res<Assets<LevelAsset>>,
    records: Res<Records>,
    mut watch: ResMut<FileWatch>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let Some(asset) = assets.get(&start.level.handle) else { return };
    if let Some(objection) = Board::size_error(&asset.maze.tiles()) {
        return commands.trigger(Question::new("That level is too large to show", objection));
    }
    let play = Play::new(start.level.clone(), start.origin.clone(), asset, &records);
    let file = play.source.file.as_ref();
    if let Some(guesses) = file.and_then(|file| file.guesses.as_deref()) {
        commands.trigger(Toast::new(sentence(guesses)));
    }
    if play.attempt.moves() > 0 {
        commands.trigger(Toast::new("Here is where you left off."));
    }
    if !play.is_draft() {
        watch.follow(file.map(|file| &file.id));
        commands.trigger(CloseDraft);
    }
    commands.trigger(FindPar(asset.clone()));
    commands.insert_resource(play);
    navigator.go(Screen::Play);
}

fn resume(
    resume: On<ResumePlay>,
    mut play: ResMut<Play>,
    mut records: ResMut<Records>,
    platform: Res<Platform>,
    mut navigator: Navigator,
) {
    if !resume.is_pasted && resume.route != play.attempt.trail().route() {
        play.give_up(&mut records, &platform);
    }
    play.attempt.load_route(&resume.route, resume.made);
    // A past attempt that saw some of the solution still counts as helped when it is resumed.
    let route = resume.route.to_string();
    let past = records.record(&play.level.id).history.iter().rfind(|past| past.route == route);
    if past.is_some_and(|past| past.helped) {
        play.last_helped = Some(play.attempt.restarts());
    }
    play.is_pasted |= resume.is_pasted;
    play.remark = None;
    play.save_attempt(&mut records);
    navigator.go(Screen::Play);
}

/// Hands the level's tiles to the [`Board`], whose systems spawn the tile entities.
fn show_level(
    play: Res<Play>,
    mut board: ResMut<Board>,
    mut avatar: ResMut<Avatar>,
    mut view: ResMut<BoardView>,
) {
    board.show(play.level.maze.tiles(), false);
    *avatar = Avatar::default();
    avatar.jump_to(&play.level.maze, play.attempt.state());
    view.frame_for_play();
}
