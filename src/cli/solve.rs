//! `keymaze solve`: par, and a route that takes it.

use std::{path::PathBuf, time::Instant};

use clap::ValueEnum;
use serde_json::json;

use super::{
    options::{self, BudgetArgs, LegendArgs},
    output::{self, Failure, Status, say, say_json},
};
use crate::{
    maze::{Goal, Maze, Route, Tile, Trail},
    solver::{self, Engine, Outcome},
    words::{printable, sequence},
};

/// Find the fewest moves that win, and draw the route
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze solve maze.ron
  keymaze solve maze.ron --after RRR --json
  echo '[[1,0],[1,1]]' | keymaze solve -")]
pub struct Args {
    /// The maze, or - for standard input
    file: PathBuf,
    /// Solve what remains after these moves (U, D, L and R)
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    after: String,
    /// Use this goal, and not the level's own
    #[arg(long)]
    goal: Option<GoalName>,
    /// bfs always searches breadth-first; auto contracts the corridors when there are many keys
    #[arg(long, default_value = "auto")]
    engine: EngineName,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    legend: LegendArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum GoalName {
    Keys,
    Exit,
    KeysThenExit,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineName {
    Auto,
    Bfs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let mut level = args.legend.read(&args.file)?.content;
    if let Some(goal) = args.goal {
        let goal = match goal {
            GoalName::Keys => Goal::Keys,
            GoalName::Exit => Goal::Exit,
            GoalName::KeysThenExit => Goal::KeysThenExit,
        };
        level = level.with_goal(goal).map_err(Failure::new)?;
    }
    let (maze, trail) = (&level.maze, options::trail(&level.maze, &args.after)?);
    let engine = match args.engine {
        EngineName::Auto => Engine::Auto,
        EngineName::Bfs => Engine::Bfs,
    };
    let from = trail.end();
    let clock = Instant::now();
    let search = solver::search(maze, from, engine, &args.budget.start());
    let (micros, outcome) = (clock.elapsed().as_micros() as u64, &search.outcome);
    let order = outcome.route().map(|route| maze.follow(from, route).key_order());
    let (reason, best_route, lower_bound) = match outcome {
        Outcome::Solved(_) => (None, None, None),
        Outcome::Unsolvable(why) => (Some(why.to_string()), None, None),
        Outcome::Undecided { best_route, lower_bound } => {
            (Some("the budget ran out".into()), best_route.as_ref(), Some(lower_bound))
        }
    };
    if args.json {
        say_json(&json!({
            "status": Status::of(outcome),
            "moves": output::moves(outcome),
            "cells": output::moves(outcome).map(|moves| if moves < 0 { moves } else { moves + 1 }),
            "route": outcome.route().map(Route::to_string),
            "key_order": order.map(|order| order.iter().map(|key| key.letter()).collect::<String>()),
            "engine": search.engine,
            "states": search.states,
            "micros": micros,
            "reason": reason,
            "best_route": best_route.map(Route::to_string),
            "lower_bound": lower_bound,
        }))?;
    } else {
        let remain = if !trail.is_empty() { "what remains: " } else { "" };
        let mut lines = vec![format!("{}: {remain}{}", printable(level.name()), output::summary(outcome))];
        lines.extend(
            order.filter(|order| !order.is_empty()).map(|order| format!("keys:  {}", sequence(order))),
        );
        let route = outcome.route().or(best_route).filter(|route| !route.is_empty());
        lines.extend(route.map(|route| format!("route: {route}")));
        say(format!(
            "{}\n\n{}",
            lines.join("\n"),
            drawing(maze, &maze.follow(from, route.unwrap_or(&Route::default())))
        ))?;
    }
    Ok(Status::of(outcome))
}

/// An arrow on each floor tile of the route, and `+` where it is left in more than one direction.
fn drawing(maze: &Maze, trail: &Trail) -> String {
    let tiles = maze.tiles();
    let mut marks = tiles.map(Tile::to_char);
    for step in &trail.steps {
        let arrow = step.direction.arrow();
        let left = std::iter::once(step.from).chain(step.cells()).filter(|&cell| cell != step.to.cell);
        for cell in left.filter(|&cell| tiles.tile(cell) == Tile::Floor) {
            marks.set(cell, if [Some('.'), Some(arrow)].contains(&marks.get(cell)) { arrow } else { '+' });
        }
    }
    // Spaces make small grids square; wide ones need the room.
    let gap = if tiles.width() <= 40 { " " } else { "" };
    marks
        .rows()
        .map(|row| row.iter().map(char::to_string).collect::<Vec<_>>().join(gap))
        .collect::<Vec<_>>()
        .join("\n")
}
