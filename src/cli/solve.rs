//! `keymaze solve`: par, and a route that wins in that many moves, drawn on the grid.

use std::{path::PathBuf, time::Instant};

use clap::ValueEnum;
use serde_json::json;

use super::{
    budget::BudgetArgs,
    input::{self, LegendArgs},
    output::{ExitStatus, Failure, print_json, print_line, print_stderr},
    summary,
};
use crate::{
    maze::{Goal, Kind, Maze, Route, Tile, Trail},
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
pub struct SolveArgs {
    /// The maze, or - for standard input
    file: PathBuf,
    /// Solve what remains after these moves (U, D, L and R)
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    after: String,
    /// Use this goal, and not the level's own
    #[arg(long)]
    goal: Option<GoalName>,
    /// bfs always searches breadth-first; auto takes A* where that is quicker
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

pub fn run(args: &SolveArgs) -> Result<ExitStatus, Failure> {
    let parsed = args.legend.read(&args.file)?;
    let is_foreign = parsed.is_foreign();
    let mut level = parsed.content;
    if let Some(goal) = args.goal {
        let goal = match goal {
            GoalName::Keys => Goal::Keys,
            GoalName::Exit => Goal::Exit,
            GoalName::KeysThenExit => Goal::KeysThenExit,
        };
        level = level.with_goal(goal).map_err(Failure::new)?;
    }
    let maze = &level.maze;
    let trail = input::trail(maze, &args.after)?;
    let engine = match args.engine {
        EngineName::Auto => Engine::Auto,
        EngineName::Bfs => Engine::Bfs,
    };
    let from = trail.end();
    let clock = Instant::now();
    let budget = args.budget.start(maze)?;
    let search = solver::search(maze, from, engine, &budget);
    let micros = clock.elapsed().as_micros() as u64;
    let outcome = &search.outcome;
    if is_foreign
        && args.goal.is_none()
        && trail.is_empty()
        && let Some(other) = summary::with_optional_keys(&level, outcome, &budget)
    {
        print_stderr(format!("note: {other}"));
    }
    let way = outcome.route().map(|route| maze.follow(from, route));
    let order = way.as_ref().map(Trail::key_order);
    let (reason, best_route, lower_bound) = match outcome {
        Outcome::Solved(_) => (None, None, None),
        Outcome::Unsolvable(why) => (Some(why.to_string()), None, None),
        Outcome::Undecided { best_route: None, lower_bound } if !maze.is_classic() => (
            Some("the budget ran out before it was known whether it can be won".into()),
            None,
            Some(lower_bound),
        ),
        Outcome::Undecided { best_route, lower_bound } => {
            (Some("the budget ran out".into()), best_route.as_ref(), Some(lower_bound))
        }
    };
    if args.json {
        print_json(&json!({
            "status": ExitStatus::of(outcome),
            "goal": maze.goal(),
            "moves": summary::moves(outcome),
            "cells": way.map(|way| way.cells().count() as i64).or(summary::moves(outcome)),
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
        let mut lines =
            vec![format!("{}: {remain}{}", printable(level.name()), summary::one_line(maze, from, outcome))];
        lines.extend(summary::goal(maze).map(|goal| format!("goal:  {goal}")));
        lines.extend(
            order.filter(|order| !order.is_empty()).map(|order| format!("keys:  {}", sequence(order))),
        );
        let route = outcome.route().or(best_route).filter(|route| !route.is_empty());
        lines.extend(route.map(|route| format!("route: {route}")));
        let drawn = maze.follow(from, route.unwrap_or(&Route::default()));
        print_line(format!("{}\n\n{}", lines.join("\n"), drawing(maze, &drawn)))?;
    }
    Ok(ExitStatus::of(outcome))
}

/// The grid as text, with an arrow on each floor tile that the moves of `trail` leave, or `+` where they leave it in
/// more than one direction. If the maze has special tiles such as ice, a last line explains their characters.
fn drawing(maze: &Maze, trail: &Trail) -> String {
    let tiles = maze.tiles();
    let mut marks = tiles.map(mark_of);
    for step in &trail.steps {
        let arrow = step.direction.arrow();
        let left = std::iter::once(step.from).chain(step.cells()).filter(|&cell| cell != step.to.cell);
        for cell in left.filter(|&cell| tiles.tile(cell) == Tile::Floor) {
            marks.set(cell, if [Some('.'), Some(arrow)].contains(&marks.get(cell)) { arrow } else { '+' });
        }
    }
    // A space between columns makes the cells look square. Beyond 40 columns, rows would be too long for that.
    let gap = if tiles.width() <= 40 { " " } else { "" };
    let rows = marks.rows().map(|row| row.iter().map(char::to_string).collect::<Vec<_>>().join(gap));
    let legend = maze.kinds().iter().map(|kind| match kind {
        Kind::Arrows => "^ _ < > arrows",
        Kind::Shutters => "ⓐ shutter of key a",
        Kind::Coins => "* coin, % toll",
        Kind::Switches => "! switch, = shut gate, : open gate",
        Kind::Ice => "~ ice",
    });
    let legend = (!maze.is_classic()).then(|| format!("\n{}", sequence(legend)));
    rows.chain(legend).collect::<Vec<_>>().join("\n")
}

/// A tile's character. A shutter is shown as its key's letter in a ring.
fn mark_of(tile: Tile) -> char {
    match tile {
        Tile::Shutter(key) => ('ⓐ'..='ⓩ').nth(key.index()).unwrap_or(tile.to_char()),
        _ => tile.to_char(),
    }
}
