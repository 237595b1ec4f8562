//! `keymaze hint`: the game's five hints.

use std::path::PathBuf;

use serde_json::json;

use super::{
    options::{self, BudgetArgs, LegendArgs},
    output::{self, Failure, Status, say, say_json},
};
use crate::coach::{self, Hint};

/// Say what to do next, from a nudge to the whole route
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  keymaze hint maze.ron --steps 2\n  keymaze hint maze.ron --after RRL --json"
)]
pub struct Args {
    /// The maze, or - for standard input
    file: PathBuf,
    /// The moves made so far (U, D, L and R)
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    after: String,
    /// Print only the first so many of the five hints
    #[arg(long, default_value_t = Hint::STEPS as u8, value_parser = clap::value_parser!(u8).range(1..=Hint::STEPS as i64))]
    steps: u8,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    legend: LegendArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let maze = args.legend.read(&args.file)?.content.maze;
    let result = coach::hint(&maze, &options::trail(&maze, &args.after)?, &args.budget.start());
    let (status, hint) = (Status::of_advice(&result), result.as_ref().ok());
    match &result {
        _ if args.json => say_json(&json!({
            "status": status,
            "remaining": hint.map(|hint| hint.way.len()),
            "lost": hint.map(|hint| hint.lost),
            "undo": hint.map(|hint| hint.undo),
            "next_key": hint.and_then(|hint| hint.next_key).map(|key| key.letter()),
            "next_move": hint.and_then(|hint| hint.way.steps.first()).map(|step| step.direction.letter()),
            "route": hint.map(|hint| hint.way.route().to_string()),
            "why": hint.map(|hint| &hint.why),
            "reason": result.as_ref().err().map(output::no_advice),
        })),
        Err(outcome) => say(output::no_advice(outcome)),
        Ok(hint) if hint.way.is_empty() => say(hint.words(1)),
        Ok(hint) => (1..=usize::from(args.steps)).try_for_each(|step| {
            let route = if step == Hint::STEPS { format!(" {}", hint.way.route()) } else { String::new() };
            say(format!("{step}. {}{route}", hint.words(step)))
        }),
    }?;
    Ok(status)
}
