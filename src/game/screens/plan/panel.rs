//! The plan's figures and buttons, and the orders of keys, coins and tolls that have been tried on this level.

use bevy::prelude::*;

use super::PlanState;
use crate::{
    game::{
        messages::{Action, Phase, Screen, act, act_with, go},
        services::solver::CurrentPar,
        stage::{
            board::ShownInventory,
            caption::{self, caption},
            key_ring::{goal_and_ring, key_ring},
            widgets::{
                Scaffold, ScaffoldSpace, Tone, Widget, figure, par_figure, show_screen, stop_chip, theme::*,
                titled,
            },
        },
    },
    maze::{Maze, Trail},
    profile::TriedOrder,
    words::count,
};

/// How many legs (walks from one picked cell to the next) are listed. A longer plan shows its last legs.
const MOST_LEGS: usize = 80;

pub fn plugin(app: &mut App) {
    let systems = (title.pipe(caption::show), describe.pipe(show_screen));
    app.add_systems(Update, systems.run_if(in_state(Screen::Plan)).in_set(Phase::Describe));
}

fn describe(
    state: Res<PlanState>,
    par: CurrentPar,
    inventory: Res<ShownInventory>,
    viewport: ScaffoldSpace,
) -> Widget {
    let level = &state.request.level;
    let outcome = par.outcome();
    let shown_par = outcome.and_then(|outcome| outcome.par()).filter(|_| !state.request.hides_par);
    let total = state.plan.trail().len();
    let is_over_par = shown_par.is_some_and(|par| total > par);
    let name = level.details.title(viewport.pick(size::NAME_BESIDE_A_SCORE));
    let top = bar()
        .gap(2.5)
        .with(button("Back", go(Screen::Play)))
        .with(titled("Plan", &name, &viewport))
        .with(figure("Total", total.to_string(), if is_over_par { Tone::Bad } else { Tone::Text }))
        .with(par_figure(outcome, state.request.hides_par));

    let has_legs = total > state.plan.made();
    let command = |label: &str, action: Action| viewport.button(label, action).enabled(has_legs);
    let ring = key_ring(&level.maze, &inventory, par.optional_keys());
    let bottom = bar()
        .with(goal_and_ring(&level.maze, ring, &viewport))
        .with(command("Take back", act(super::take_back)))
        .with(command("Clear", act(super::clear)))
        .with(command("Walk it", act(super::walk)).highlighted(has_legs));

    let instructions = viewport.words(
        "Click a place, or choose one with the arrows or N and press Enter.",
        "Tap places in the order in which you would go.",
    );
    let side = side_panel(viewport.pick(size::PLAN_PANEL))
        .with(scrolling(column().gap(2.0).with(legs(&state)).with(tried_orders(&state))));
    Scaffold {
        right: Some(("This plan, and earlier ones", side)),
        under_board: Some(status(&state, shown_par, instructions)),
        starts_folded: true,
        ..Scaffold::new("plan", top, bottom)
    }
    .build(&viewport)
}

fn status(state: &PlanState, par: Option<usize>, instructions: &str) -> Widget {
    let trail = state.plan.trail();
    if let Some(obstacle) = &state.obstacle {
        return advice_line(&obstacle.words, Tone::Bad);
    }
    if state.request.level.maze.is_won(trail.end()) {
        let wins = format!("This plan wins in {}", count(trail.len(), "move"));
        return match par.map(|par| trail.len() - par) {
            Some(0) => advice_line(format!("{wins}, which is par."), Tone::Good),
            Some(over) => advice_line(format!("{wins}, {over} over par."), Tone::Text),
            None => advice_line(format!("{wins}."), Tone::Text),
        };
    }
    if state.is_stranded {
        return advice_line("A dead end: nothing more can be reached from here.", Tone::Bad);
    }
    advice_line(instructions, Tone::Muted)
}

fn legs(state: &PlanState) -> Widget {
    let maze = &state.request.level.maze;
    let line = |name: Widget, moves: String, total: String| {
        row()
            .gap(0.0)
            .height(size::TINY_CHIP)
            .with(name.grow())
            .with(table_cell(small(moves).tone(Tone::Text)))
            .with(table_cell(small(total)))
    };
    let mut total = state.plan.made();
    let made =
        (total > 0).then(|| line(row().with(small("Moves made")), total.to_string(), total.to_string()));
    let mut lines: Vec<Widget> = Vec::new();
    for leg in state.plan.legs() {
        total += leg.len();
        let tile = maze.tile_at(leg.end().cell);
        let name = row().gap(0.75).clip().with(stop_chip(tile)).with(small(tile.name()).one_line());
        lines.push(line(name, leg.len().to_string(), total.to_string()));
    }
    lines.drain(..lines.len().saturating_sub(MOST_LEGS));
    let header = row()
        .gap(0.0)
        .with(text("This plan").bold().grow())
        .with_all(["Moves", "Total"].map(|name| table_cell(small(name))));
    let none = lines.is_empty().then(|| small("A ghost walks to each place that you pick. No move is made."));
    column().gap(0.25).with(header).maybe(made).maybe(none).with_all(lines)
}

fn tried_orders(state: &PlanState) -> Widget {
    let lines = state.tried_orders.iter().enumerate().map(|(index, (order, trail))| {
        let face = match state.plan.can_follow(trail) {
            true => pressable(act_with(super::load_tried_order, index)).selected(trail == state.plan.trail()),
            false => row(),
        };
        order_line(face, &state.request.level.maze, order, trail)
    });
    let title = (!state.tried_orders.is_empty()).then(|| text("Earlier plans and tries").bold());
    column().gap(0.5).maybe(title).with_all(lines)
}

fn order_line(face: Widget, maze: &Maze, order: &TriedOrder, trail: &Trail) -> Widget {
    let stops = row()
        .gap(0.25)
        .wrap()
        .grow()
        .with_all(trail.stops().map(|step| stop_chip(maze.tile_at(step.to.cell))));
    let cost = if order.won { text(trail.len().to_string()).bold() } else { small("stuck").tone(Tone::Bad) };
    let origin = small(if order.walked { "walked" } else { "planned" });
    face.pad(0.75, 0.25).with(stops).with(column().gap(0.0).with(table_cell(cost)).with(table_cell(origin)))
}

fn title(state: Res<PlanState>) -> String {
    let level = &state.request.level;
    let trail = state.plan.trail();
    let wins = level.maze.is_won(trail.end()).then(|| "wins".into());
    caption(&level.details, [Some(format!("plan of {}", count(trail.len(), "move"))), wins])
}
