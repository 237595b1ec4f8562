//! Playing a level: the attempt, and everything that shows or changes it.

mod advice;
mod bindings;
mod celebration;
mod hints;
mod hud;
mod lessons;
mod marks;
mod moves;
mod pause;
mod planned;
mod playback;
mod pointer;
mod race;
mod reload;
mod remarks;
mod sharing;
mod stuck;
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
        services::{jobs::JobSlot, preferences::Preferences, records::Records, spoilers, watch::Watch},
        stage::board::{Avatar, Board, BoardView},
    },
    jobs::FindPar,
    level::{Level, LevelError},
    maze::{Attempt, Trail},
    profile::{Ending, LevelId, RecordChange, TriedOrder},
    words::sentence,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<JobSlot<FindPar>>()
        .add_plugins((
            bindings::plugin,
            celebration::plugin,
            hints::plugin,
            hud::plugin,
            lessons::plugin,
            marks::plugin,
            pause::plugin,
            planned::plugin,
            playback::plugin,
            pointer::plugin,
            race::plugin,
            reload::plugin,
            stuck::plugin,
            win::plugin,
        ))
        .add_observer(start)
        .add_observer(resume)
        .add_systems(OnEnter(Screen::Play), show_level);
}

#[derive(Resource)]
pub struct Play {
    entry: PlayableLevel,
    origin: LevelOrigin,
    pub level: Level,
    id: LevelId,
    attempt: Attempt,
    /// The attempt as the level's record last had it, to tell when another running copy has played on.
    last_saved: String,
    /// The attempt began with moves that were pasted, so it sets no record.
    is_pasted: bool,
    /// After how many restarts the attempt began that was last won with help.
    last_helped: Option<usize>,
    /// Why the file on disk is not what is being played.
    broken: Option<LevelError>,
    remark: Option<Remark>,
    /// The past attempt that is being raced.
    rival: Option<Trail>,
    /// After how many restarts the attempt began that was last kept in the history.
    last_kept: Option<usize>,
}

impl Play {
    /// Takes up the unfinished attempt, if there is one.
    fn new(entry: PlayableLevel, origin: LevelOrigin, asset: &LevelAsset, records: &Records) -> Self {
        let history =
            if matches!(origin, LevelOrigin::Draft(_)) { "" } else { &records.record(&asset.id).attempt };
        let attempt = Attempt::resume(asset.maze.clone(), history).filter(|attempt| !attempt.is_won());
        Self {
            entry,
            origin,
            level: asset.level.clone(),
            id: asset.id.clone(),
            attempt: attempt.unwrap_or_else(|| Attempt::new(asset.maze.clone())),
            last_saved: history.into(),
            is_pasted: false,
            last_helped: None,
            broken: None,
            remark: None,
            rival: None,
            last_kept: None,
        }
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
            records.change(&self.id, RecordChange::Attempt(self.last_saved.clone()));
        }
    }

    /// Keeps an attempt that is about to be restarted, if it came as far as a stop.
    fn give_up(&mut self, records: &mut Records, platform: &Platform) {
        let trail = self.attempt.trail();
        if self.is_recorded() && !self.attempt.is_won() && trail.stops().next().is_some() {
            let ending = self.ending(platform);
            records.change(&self.id, RecordChange::GaveUp(ending));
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

    /// For an attempt that has won, or is known to be stuck.
    fn save_order(&self, records: &mut Records) {
        if self.is_recorded() && self.attempt.trail().stops().next().is_some() {
            records.change(
                &self.id,
                RecordChange::Tried(TriedOrder::of(&self.level.maze, self.attempt.trail(), true)),
            );
        }
    }

    fn secret(&self) -> SpoilerGuard {
        SpoilerGuard::in_play(&self.origin, &self.id)
    }

    fn hides_par(&self, preferences: &Preferences, records: &Records) -> bool {
        !self.is_draft() && spoilers::hides_par(&self.id, preferences, records)
    }
}

fn start(
    start: On<StartPlay>,
    (assets, records): (Res<Assets<LevelAsset>>, Res<Records>),
    (mut par, mut watch): (ResMut<JobSlot<FindPar>>, ResMut<Watch>),
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let Some(asset) = assets.get(&start.entry.level) else { return };
    if let Some(objection) = Board::objection(&asset.maze.tiles()) {
        return commands.trigger(Question::new("That level is too large to show", objection));
    }
    let play = Play::new(start.entry.clone(), start.origin.clone(), asset, &records);
    let file = play.entry.file.as_ref();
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
    par.ask(FindPar(play.level.maze.clone()));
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
    play.attempt.take_up(&resume.route, resume.made);
    // Taking up a helped attempt near its end is no way round the mark.
    let route = resume.route.to_string();
    if records
        .record(&play.id)
        .history
        .iter()
        .rfind(|past| past.route == route)
        .is_some_and(|past| past.helped)
    {
        play.last_helped = Some(play.attempt.restarts());
    }
    play.is_pasted |= resume.is_pasted;
    play.remark = None;
    play.save_attempt(&mut records);
    navigator.go(Screen::Play);
}

/// From the asset to the board, whose systems make the tile entities.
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
