//! Planning: the player picks places, a ghost walks to them, and the game does the counting.

mod cursor;
mod marks;
mod panel;

use bevy::{
    ecs::system::SystemParam,
    prelude::{GamepadButton as Pad, *},
};

use crate::{
    coach::Plan,
    game::{
        messages::{KeyContext, Navigator, Screen, StartPlan, WalkPlan, act, go, on_leaving},
        services::records::Records,
        stage::{
            board::{Avatar, Board, BoardView, TileClicked},
            keymap::BindingTable,
            sound::Sound,
        },
    },
    maze::{Cell, Trail},
    profile::{RecordChange, TriedOrder},
    solver::{Obstacle, is_stranded},
};

pub fn plugin(app: &mut App) {
    on_leaving(app, Screen::Plan, go(Screen::Play));
    app.add_plugins((cursor::plugin, marks::plugin, panel::plugin))
        .add_observer(start)
        .add_observer(pick_clicked.run_if(in_state(Screen::Plan)))
        .add_systems(OnEnter(Screen::Plan), show_level);

    let mut table = BindingTable::of(app, KeyContext::Plan);
    table.mouse("Click places in the order in which you would go to them.");
    table
        .bind("take-back", "Take back a step", "Z Backspace Ctrl+Z", act(take_back))
        .repeating()
        .on_pad(Pad::East);
    table.bind("clear", "Clear the plan", "R", act(clear)).on_pad(Pad::West);
    table.bind("walk", "Walk the plan", "G", act(walk)).on_pad(Pad::North);
    table.bind("leave", "Back", "Esc T", go(Screen::Play)).on_pad(Pad::Start);
}

#[derive(Resource)]
struct Planning {
    subject: StartPlan,
    plan: Plan,
    /// Why the last place that was picked is not in the plan.
    refusal: Option<Obstacle>,
    /// No stop is within the ghost's reach.
    is_stranded: bool,
    /// Cheapest first, and the dead ends last.
    tried: Vec<(TriedOrder, Trail)>,
}

/// A plan is still there for whoever comes back to it without having moved.
fn start(start: On<StartPlan>, old: Option<Res<Planning>>, mut navigator: Navigator, mut commands: Commands) {
    let kept = old.filter(|old| old.subject.level == start.level && old.subject.made == start.made);
    commands.insert_resource(Planning {
        subject: start.clone(),
        plan: kept.map_or_else(|| Plan::after(start.made.clone()), |old| old.plan.clone()),
        refusal: None,
        is_stranded: false,
        tried: Vec::new(),
    });
    navigator.go(Screen::Plan);
}

fn show_level(mut planner: Planner, mut board: ResMut<Board>, mut view: ResMut<BoardView>) {
    let maze = planner.planning.subject.level.maze.clone();
    board.show(maze.tiles(), false);
    view.frame_for_play();
    planner.avatar.is_ghost = true;
    // A best from before orders were kept has been tried too.
    let best = planner.planning.subject.record.as_ref().and_then(|id| planner.records.best(id));
    if let Some(trail) = best.and_then(|best| maze.walk(&best.route.parse().ok()?).ok()) {
        planner.remember(TriedOrder::of(&maze, &trail, true));
    }
    planner.change(|_| {});
}

#[derive(SystemParam)]
struct Planner<'w, 's> {
    planning: ResMut<'w, Planning>,
    avatar: ResMut<'w, Avatar>,
    records: ResMut<'w, Records>,
    commands: Commands<'w, 's>,
}

impl Planner<'_, '_> {
    fn pick(&mut self, place: Cell) {
        let maze = self.planning.subject.level.maze.clone();
        match self.planning.plan.go_to(&maze, place) {
            Ok(leg) => {
                for step in leg.steps {
                    self.avatar.make(&maze, step);
                }
                self.commands.trigger(Sound::Step);
                self.take_stock();
            }
            Err(hindrance) => {
                self.planning.refusal = Some(hindrance);
                self.commands.trigger(Sound::Bump);
            }
        }
    }

    /// For anything but a new leg: the ghost jumps.
    fn change(&mut self, change: impl FnOnce(&mut Plan)) {
        change(&mut self.planning.plan);
        self.avatar.jump_to(&self.planning.subject.level.maze, self.planning.plan.trail().end());
        self.take_stock();
    }

    fn take_stock(&mut self) {
        let maze = self.planning.subject.level.maze.clone();
        let trail = self.planning.plan.trail().clone();
        self.planning.refusal = None;
        self.planning.is_stranded = is_stranded(&maze, trail.end());
        if trail.len() > self.planning.plan.made() && (self.planning.is_stranded || maze.is_won(trail.end()))
        {
            self.remember(TriedOrder::of(&maze, &trail, false));
        }
        let Planning { subject, tried, .. } = &mut *self.planning;
        let orders = subject.record.iter().flat_map(|id| &self.records.record(id).orders);
        *tried = orders
            .filter_map(|order| Some((order.clone(), maze.walk(&order.route.parse().ok()?).ok()?)))
            .collect();
        tried.sort_by_key(|(order, trail)| (!order.won, trail.len()));
    }

    fn remember(&mut self, order: TriedOrder) {
        if let Some(id) = &self.planning.subject.record {
            self.records.change(id, RecordChange::Tried(order));
        }
    }
}

fn pick_clicked(clicked: On<TileClicked>, mut planner: Planner) {
    if planner.planning.subject.level.maze.terrain().contains(clicked.0) {
        planner.pick(clicked.0);
    }
}

fn take_back(mut planner: Planner) {
    planner.change(Plan::take_back);
}

fn clear(mut planner: Planner) {
    planner.change(Plan::clear);
}

/// By its place among the orders tried.
fn try_again(In(index): In<usize>, mut planner: Planner) {
    if let Some((_, trail)) = planner.planning.tried.get(index).cloned() {
        planner.change(|plan| plan.follow(&trail));
    }
}

fn walk(planning: Res<Planning>, mut commands: Commands) {
    commands.trigger(WalkPlan(planning.plan.legs().map(|leg| leg.route()).collect()));
}
