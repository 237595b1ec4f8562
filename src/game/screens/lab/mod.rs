//! The search lab: the solver's own reference search, recorded, and played back a state at a time.

mod altering;
mod examples;
mod held;
mod layers;
mod marks;
mod narration;
mod panel;
mod pseudocode;
mod travel;

use std::sync::Arc;

use bevy::prelude::{GamepadButton as Pad, *};

use crate::{
    game::{
        messages::{
            Dialog, EditLevel, KeyContext, Navigator, Phase, Question, ReviseDraft, Screen, SpoilerGuard,
            StartLab, act, act_with, on_leaving, open, send,
        },
        services::{
            clipboard::paste,
            jobs::{JobSlot, forget},
            records::Records,
            spoilers::Disclosure,
        },
        stage::{board::Board, keymap::BindingTable},
    },
    jobs::RecordSearch,
    level::Level,
    maze::{Inventory, Kind, Maze},
    solver::{recording::Recording, reference::BfsMistakes},
};

/// States a second.
const SPEEDS: [f32; 8] = [1.0, 3.0, 8.0, 25.0, 80.0, 300.0, 2000.0, 20_000.0];

pub fn plugin(app: &mut App) {
    on_leaving(app, Screen::Lab, act(leave));
    app.init_resource::<JobSlot<RecordSearch>>()
        .add_plugins((
            altering::plugin,
            examples::plugin,
            layers::plugin,
            marks::plugin,
            panel::plugin,
            travel::plugin,
        ))
        .add_observer(start)
        .add_systems(OnExit(Screen::Lab), forget::<RecordSearch>)
        .add_systems(Update, record.run_if(in_state(Screen::Lab)).in_set(Phase::Rules));

    let mut table = BindingTable::of(app, KeyContext::Lab);
    table.mouse("Click a cell to block or free it, and drag the start or the exit.");
    table.bind("play", "Play or pause", "Space", act(travel::play_or_pause)).on_pad(Pad::South);
    table.bind("back", "A state back", "Left", act_with(travel::step, -1)).repeating().on_pad(Pad::DPadLeft);
    table.bind("on", "A state on", "Right", act_with(travel::step, 1)).repeating().on_pad(Pad::DPadRight);
    table
        .bind("layer-back", "A whole distance back", "Up", act_with(travel::step_distance, -1))
        .repeating()
        .on_pad(Pad::DPadUp);
    table
        .bind("layer-on", "A whole distance on", "Down", act_with(travel::step_distance, 1))
        .repeating()
        .on_pad(Pad::DPadDown);
    table.bind("start", "To the start", "Home", act_with(travel::scrub, 0.0));
    table.bind("end", "To the end", "End", act_with(travel::scrub, 1.0));
    table.bind("slower", "Slower", ",", act_with(travel::step_speed, -1));
    table.bind("faster", "Faster", ".", act_with(travel::step_speed, 1));
    table.bind("count", "Count moves or cells", "C", act(toggle_counting));
    table.bind("forget", "Mistake: forget the keys", "K", act(toggle_forgetting));
    table.bind("depth", "Mistake: depth first", "D", act(toggle_depth_first));
    table.bind("examples", "Examples", "X", open(Dialog::Examples)).on_pad(Pad::North);
    table.bind("edit", "Open in editor", "E", act(edit));
    table.bind("paste", "Paste a maze", "Ctrl+V", paste());
    table.bind("leave", "Back", "Esc", act(leave)).on_pad(Pad::East);
}

#[derive(Resource)]
struct Lab {
    level: Level,
    back: Screen,
    mistakes: BfsMistakes,
    /// What was last asked to be recorded.
    recorded: Option<(Arc<Maze>, BfsMistakes)>,
    /// How many states have been taken from the queue. Past the end means at the end.
    at: usize,
    /// While it plays, the part of a state that is due.
    playing: Option<f32>,
    speed: usize,
    count_cells: bool,
    pinned: Option<Inventory>,
    /// The maze came from the open draft, so changes go back into it.
    of_draft: bool,
}

impl Lab {
    fn new(level: Level, back: Screen, count_cells: bool, of_draft: bool) -> Self {
        // Large searches start faster.
        let states =
            level.maze.terrain().area() << (level.maze.keys().len() + level.maze.tokens().len()).min(10);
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
            of_draft,
        }
    }

    /// Stops there. Past the end means at the end.
    fn go_to(&mut self, at: usize) {
        self.at = at;
        self.playing = None;
    }

    /// Whether a state can be more than a cell.
    fn has_layers(&self) -> bool {
        let maze = &self.level.maze;
        !maze.keys().is_empty()
            || maze.kinds().iter().any(|kind| matches!(kind, Kind::Coins | Kind::Switches))
    }

    /// On ice a move covers any number of cells, so a distance can't be told in cells.
    fn can_count_cells(&self) -> bool {
        !self.level.maze.kinds().contains(&Kind::Ice)
    }

    fn label(&self, held: Inventory) -> String {
        held::label(&self.level.maze, held)
    }

    fn distance(&self, moves: u32) -> u32 {
        moves + u32::from(self.count_cells && self.can_count_cells())
    }

    /// The layer whose board is the large one: that of the state being expanded. Playing fast, that
    /// would flicker, so then it is the first with the most keys.
    fn layer(&self, recording: &Recording) -> Inventory {
        let is_fast = self.playing.is_some() && SPEEDS[self.speed] > 3.0;
        let shown = if is_fast || (recording.is_end(self.at) && recording.tree.winner.is_none()) {
            recording
                .layers(self.at)
                .map(|(held, _)| held)
                .min_by_key(|held| std::cmp::Reverse(held.keys.len()))
        } else {
            recording.current(self.at).map(|node| recording.tree.nodes[node].state.held)
        };
        self.pinned.or(shown).unwrap_or_default()
    }
}

fn start(
    start: On<StartLab>,
    old: Option<Res<Lab>>,
    mut records: ResMut<Records>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    if let Some(objection) = Board::objection(&start.level.maze.tiles()) {
        return commands.trigger(Question::new("That level is too large to show", objection));
    }
    start.secret.disclose(Disclosure::Search, &mut records);
    let back = match (navigator.screen(), old) {
        // Another maze opened in the lab keeps the way back.
        (Screen::Lab, Some(old)) => old.back,
        (from @ (Screen::Play | Screen::Editor), _) => from,
        _ => Screen::Title,
    };
    let of_draft = navigator.screen() == Screen::Editor;
    commands.insert_resource(Lab::new(start.level.clone(), back, start.counts_cells, of_draft));
    navigator.go(Screen::Lab);
}

fn record(mut lab: ResMut<Lab>, mut recorder: ResMut<JobSlot<RecordSearch>>, mut board: ResMut<Board>) {
    let maze = lab.level.maze.clone();
    let mistakes = lab.mistakes;
    if lab
        .recorded
        .as_ref()
        .is_some_and(|(old, old_mistakes)| Arc::ptr_eq(old, &maze) && *old_mistakes == mistakes)
    {
        return;
    }
    board.show(maze.tiles(), true);
    lab.recorded = Some((maze.clone(), mistakes));
    lab.pinned = None;
    recorder.ask(RecordSearch { maze, mistakes });
}

fn toggle_counting(mut lab: ResMut<Lab>) {
    lab.count_cells = !lab.count_cells;
}

fn toggle_forgetting(mut lab: ResMut<Lab>) {
    lab.mistakes.forget_keys = !lab.mistakes.forget_keys;
    lab.go_to(usize::MAX);
}

fn toggle_depth_first(mut lab: ResMut<Lab>) {
    lab.mistakes.depth_first = !lab.mistakes.depth_first;
    lab.go_to(usize::MAX);
}

fn edit(lab: Res<Lab>, mut commands: Commands) {
    if lab.of_draft {
        commands.trigger(ReviseDraft(lab.level.sheet()));
    } else {
        commands.queue(
            send(EditLevel { level: lab.level.clone(), file: None, secret: SpoilerGuard(None) }).guarded(),
        );
    }
}

fn leave(lab: Res<Lab>, mut navigator: Navigator) {
    navigator.go(lab.back);
}
