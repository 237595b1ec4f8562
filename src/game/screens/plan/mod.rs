//! The plan screen: the player picks cells, a ghost (a stand-in for the player) walks to each, and the game counts the
//! moves. Each such walk is a leg.

mod cursor;
mod marks;
mod panel;

use bevy::{
    ecs::system::SystemParam,
    prelude::{GamepadButton as Pad, *},
};

use crate::{
    click_to_walk::Obstacle,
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
    solver::is_stranded,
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
        .following("play.undo")
        .repeating()
        .on_pad(Pad::East);
    table.bind("clear", "Clear the plan", "R", act(clear)).on_pad(Pad::West);
    table.bind("walk", "Walk the plan", "G", act(walk)).on_pad(Pad::North);
    table.bind("leave", "Back", "Esc T", go(Screen::Play)).on_pad(Pad::Start);
}

/// The plan that the player is trying out with a ghost, without making any move.
#[derive(Resource)]
struct PlanState {
    /// The level, and the moves that the player has really made. The plan continues from their end.
    request: StartPlan,
    plan: Plan,
    /// Why the ghost could not walk to the cell that was last picked.
    obstacle: Option<Obstacle>,
    /// The ghost has not won, and can reach no key, coin, toll or win.
    is_stranded: bool,
    /// The orders of keys, coins and tolls that were planned or walked on this level: cheapest first, dead ends last.
    tried_orders: Vec<(TriedOrder, Trail)>,
}

/// Opens the plan screen. The old plan is kept if the player has not moved since making it.
fn start(
    start: On<StartPlan>,
    old: Option<Res<PlanState>>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let kept = old.filter(|old| old.request.level == start.level && old.request.made == start.made);
    commands.insert_resource(PlanState {
        request: start.clone(),
        plan: kept.map_or_else(|| Plan::after(start.made.clone()), |old| old.plan.clone()),
        obstacle: None,
        is_stranded: false,
        tried_orders: Vec::new(),
    });
    navigator.go(Screen::Plan);
}

fn show_level(mut planner: Planner, mut board: ResMut<Board>, mut view: ResMut<BoardView>) {
    let maze = planner.state.request.level.maze.clone();
    board.show(maze.tiles(), false);
    view.frame_for_play();
    planner.avatar.is_ghost = true;
    // An old record may have a best route but no orders, so the best route is added as an order.
    let best = planner.state.request.record.as_ref().and_then(|id| planner.records.best(id));
    if let Some(trail) = best.and_then(|best| maze.walk(&best.route.parse().ok()?).ok()) {
        planner.record_order(TriedOrder::of(&maze, &trail, true));
    }
    planner.change(|_| {});
}

/// Changes the plan, and keeps the ghost and the record of tried orders in step with it.
#[derive(SystemParam)]
struct Planner<'w, 's> {
    state: ResMut<'w, PlanState>,
    avatar: ResMut<'w, Avatar>,
    records: ResMut<'w, Records>,
    commands: Commands<'w, 's>,
}

impl Planner<'_, '_> {
    fn pick(&mut self, place: Cell) {
        let maze = self.state.request.level.maze.clone();
        match self.state.plan.go_to(&maze, place) {
            Ok(leg) => {
                for step in leg.steps {
                    self.avatar.play_move(&maze, step);
                }
                self.commands.trigger(Sound::Step);
                self.refresh();
            }
            Err(obstacle) => {
                self.state.obstacle = Some(obstacle);
                self.commands.trigger(Sound::Bump);
            }
        }
    }

    /// Makes a change other than adding a leg. The ghost jumps to the plan's end instead of walking.
    fn change(&mut self, change: impl FnOnce(&mut Plan)) {
        change(&mut self.state.plan);
        self.avatar.jump_to(&self.state.request.level.maze, self.state.plan.trail().end());
        self.refresh();
    }

    /// Records the plan if it wins or is a dead end, and updates what is derived from the plan.
    fn refresh(&mut self) {
        let maze = self.state.request.level.maze.clone();
        let trail = self.state.plan.trail().clone();
        self.state.obstacle = None;
        self.state.is_stranded = is_stranded(&maze, trail.end());
        if trail.len() > self.state.plan.made() && (self.state.is_stranded || maze.is_won(trail.end())) {
            self.record_order(TriedOrder::of(&maze, &trail, false));
        }
        let PlanState { request, tried_orders, .. } = &mut *self.state;
        let orders = request.record.iter().flat_map(|id| &self.records.record(id).orders);
        *tried_orders = orders
            .filter_map(|order| Some((order.clone(), maze.walk(&order.route.parse().ok()?).ok()?)))
            .collect();
        tried_orders.sort_by_key(|(order, trail)| (!order.won, trail.len()));
    }

    fn record_order(&mut self, order: TriedOrder) {
        if let Some(id) = &self.state.request.record {
            self.records.change(id, RecordChange::Tried(order));
        }
    }
}

fn pick_clicked(clicked: On<TileClicked>, mut planner: Planner) {
    if planner.state.request.level.maze.terrain().contains(clicked.0) {
        planner.pick(clicked.0);
    }
}

fn take_back(mut planner: Planner) {
    planner.change(Plan::take_back);
}

fn clear(mut planner: Planner) {
    planner.change(Plan::clear);
}

/// Replaces the plan with the tried order at `index`.
fn load_tried_order(In(index): In<usize>, mut planner: Planner) {
    if let Some((_, trail)) = planner.state.tried_orders.get(index).cloned() {
        planner.change(|plan| plan.follow(&trail));
    }
}

fn walk(state: Res<PlanState>, mut commands: Commands) {
    commands.trigger(WalkPlan(state.plan.legs().map(|leg| leg.route()).collect()));
}
