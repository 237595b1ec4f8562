//! The search lab: the solver's own reference search, recorded, and played back a state at a time.

mod altering;
mod examples;
mod layers;
mod marks;
mod panel;
mod recording;

use std::sync::Arc;

use bevy::prelude::*;
use recording::Recording;

use super::{
    Step,
    board::Board,
    editor::{EditLevel, Editor},
    input::Action,
    library::Open,
    pace::Pace,
    saving::Profile,
    screens::{Navigator, Screen},
    solver::{self, Solver},
    ui::Question,
};
use crate::{
    launch::Place,
    level::{Form, Level, Source},
    maze::{KeySet, Maze},
    profile::{Change, LevelId},
    solver::reference::Mistakes,
};

/// States a second.
const SPEEDS: [f32; 8] = [1.0, 3.0, 8.0, 25.0, 80.0, 300.0, 2000.0, 20_000.0];

pub fn plugin(app: &mut App) {
    app.add_plugins((
        altering::plugin,
        examples::plugin,
        layers::plugin,
        marks::plugin,
        panel::plugin,
        solver::plugin::<Recording>,
    ))
    .add_observer(start)
    .add_observer(open_file)
    .add_observer(travel.run_if(in_state(Screen::Lab)))
    .add_observer(leave.run_if(in_state(Screen::Lab)))
    .add_systems(OnExit(Screen::Lab), |mut recorder: ResMut<Solver<Recording>>| recorder.forget())
    .add_systems(Update, (record, advance).chain().run_if(in_state(Screen::Lab)).in_set(Step::Rules));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum LabAction {
    Play,
    Step(i32),
    /// A whole layer of the search: every state at one distance.
    Distance(i32),
    Scrub(f32),
    Speed(i32),
    CountCells,
    ForgetKeys,
    DepthFirst,
    /// Enlarges the board of one key set, or lets it go again.
    Pin(KeySet),
    Example(usize),
    Edit,
    Leave,
}

#[derive(Event)]
pub struct StartLab {
    pub level: Level,
    pub back: Screen,
}

#[derive(Resource)]
struct Lab {
    level: Level,
    back: Screen,
    mistakes: Mistakes,
    /// What `Solver<Recording>` was last asked for.
    recorded: Option<(Arc<Maze>, Mistakes)>,
    /// How many states have been taken from the queue. Past the end means at the end.
    at: usize,
    /// While it plays, the part of a state that is due.
    playing: Option<f32>,
    speed: usize,
    count_cells: bool,
    pinned: Option<KeySet>,
    /// The maze came from the open draft, so changes go back into it.
    of_draft: bool,
}

impl Lab {
    fn new(level: Level, back: Screen, count_cells: bool) -> Self {
        // Large searches start faster.
        let states = level.maze.terrain().area() << level.maze.keys().len();
        let speed = (states.ilog2() as usize / 2).saturating_sub(1).clamp(1, 6);
        Self {
            level,
            back,
            mistakes: default(),
            recorded: None,
            at: 0,
            playing: None,
            speed,
            count_cells,
            pinned: None,
            of_draft: false,
        }
    }

    fn distance(&self, moves: u32) -> u32 {
        moves + u32::from(self.count_cells)
    }

    /// The key set whose board is the large one: that of the state being expanded. Playing fast, that
    /// would flicker, so then it is the set that has come farthest.
    fn layer(&self, recording: &Recording) -> KeySet {
        let is_fast = self.playing.is_some() && SPEEDS[self.speed] > 3.0;
        let shown = if is_fast || (recording.is_end(self.at) && recording.tree.winner.is_none()) {
            recording.layers(self.at).map(|(keys, _)| keys).min_by_key(|keys| std::cmp::Reverse(keys.len()))
        } else {
            recording.current(self.at).map(|node| recording.tree.nodes[node].state.keys)
        };
        self.pinned.or(shown).unwrap_or_default()
    }
}

fn begin(In(lab): In<Lab>, mut navigator: Navigator, mut commands: Commands) {
    match Board::objection(&lab.level.maze.tiles()) {
        Some(objection) => commands.trigger(Question::new("That level is too large to show", objection)),
        None => {
            commands.insert_resource(lab);
            navigator.go(Screen::Lab);
        }
    }
}

fn start(start: On<StartLab>, mut profile: ResMut<Profile>, mut commands: Commands) {
    profile.record(&LevelId::of(&start.level.maze), Change::Shown);
    commands.run_system_cached_with(
        begin,
        Lab { of_draft: start.back == Screen::Editor, ..Lab::new(start.level.clone(), start.back, false) },
    );
}

/// Another maze opened in the lab keeps the way back.
fn way_back(lab: Option<Res<Lab>>, navigator: &Navigator) -> Screen {
    lab.filter(|_| navigator.screen() == Screen::Lab).map_or(Screen::Title, |lab| lab.back)
}

fn open_file(
    open: On<Open>,
    lab: Option<Res<Lab>>,
    navigator: Navigator,
    mut profile: ResMut<Profile>,
    mut commands: Commands,
) {
    if let Some(reading) =
        (open.place == Place::Lab).then(|| open.read(Source::level, &mut commands)).flatten()
    {
        profile.record(&LevelId::of(&reading.content.maze), Change::Shown);
        commands.run_system_cached_with(
            begin,
            Lab::new(reading.content, way_back(lab, &navigator), reading.form == Form::Matrix),
        );
    }
}

fn record(mut lab: ResMut<Lab>, mut recorder: ResMut<Solver<Recording>>, mut board: ResMut<Board>) {
    let (maze, mistakes) = (lab.level.maze.clone(), lab.mistakes);
    if !lab
        .recorded
        .as_ref()
        .is_some_and(|(old, old_mistakes)| Arc::ptr_eq(old, &maze) && *old_mistakes == mistakes)
    {
        board.show(maze.tiles(), true);
        (lab.recorded, lab.pinned) = (Some((maze.clone(), mistakes)), None);
        recorder.ask(move |budget| Recording::new(&maze, mistakes, budget));
    }
}

fn travel(action: On<LabAction>, recorder: Res<Solver<Recording>>, mut lab: ResMut<Lab>) {
    let steps = recorder.answer().map_or(usize::MAX, |recording| recording.steps.len());
    let (at, playing) = (lab.at.min(steps), lab.playing);
    (lab.at, lab.playing) = match (*action, recorder.answer()) {
        (LabAction::Play, _) if playing.is_some() => (at, None),
        (LabAction::Play, _) => (if at == steps { 0 } else { at }, Some(1.0)),
        (LabAction::Step(by), _) => (at.saturating_add_signed(by as isize).min(steps), None),
        (LabAction::Distance(by), Some(recording)) => (recording.distance_edge(at, by > 0), None),
        (LabAction::Scrub(along), _) => {
            (if along >= 1.0 { usize::MAX } else { (along * steps as f32).round() as usize }, None)
        }
        (LabAction::ForgetKeys | LabAction::DepthFirst, _) => (usize::MAX, None),
        _ => (lab.at, playing),
    };
    match *action {
        LabAction::Speed(by) => {
            lab.speed = lab.speed.saturating_add_signed(by as isize).min(SPEEDS.len() - 1)
        }
        LabAction::CountCells => lab.count_cells ^= true,
        LabAction::ForgetKeys => lab.mistakes.forget_keys ^= true,
        LabAction::DepthFirst => lab.mistakes.depth_first ^= true,
        LabAction::Pin(keys) => lab.pinned = Some(keys).filter(|_| lab.pinned != Some(keys)),
        _ => {}
    }
}

fn leave(
    action: On<LabAction>,
    lab: Res<Lab>,
    editor: Option<ResMut<Editor>>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    match (*action, editor) {
        (LabAction::Leave, _) => navigator.go(lab.back),
        (LabAction::Edit, Some(mut editor)) if lab.of_draft => {
            editor.draft.replace(lab.level.sheet());
            navigator.go(Screen::Editor);
        }
        (LabAction::Edit, Some(editor)) if editor.needs_saving() => {
            commands.queue(Action::Lab(LabAction::Edit).guarded())
        }
        (LabAction::Edit, _) => {
            commands.trigger(EditLevel { level: lab.level.clone(), file: None, from_play: false })
        }
        _ => {}
    }
}

fn advance(recorder: Res<Solver<Recording>>, mut lab: ResMut<Lab>, mut pace: ResMut<Pace>) {
    let (Some(due), Some(recording)) = (lab.playing, recorder.answer()) else { return };
    pace.stay_awake();
    let due = due + pace.seconds * SPEEDS[lab.speed];
    lab.bypass_change_detection().playing = Some(due.fract());
    if due >= 1.0 {
        lab.at = lab.at.saturating_add(due as usize).min(recording.steps.len());
        lab.playing = lab.playing.filter(|_| lab.at < recording.steps.len());
    }
}
