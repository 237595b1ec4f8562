//! `keymaze hint`: the game's five hints for a position, from a nudge to the whole route, or why no win is left.

use std::path::PathBuf;

use serde_json::json;

use super::{
    budget::BudgetArgs,
    input::{self, LegendArgs},
    output::{ExitStatus, Failure, print_json, print_line},
    summary,
};
use crate::{
    coach::{self, Advice, Audience, Hint},
    solver::DistanceCache,
};

/// Say what to do next, from a nudge to the whole route
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  keymaze hint maze.ron --steps 2\n  keymaze hint maze.ron --after RRL --json"
)]
pub struct HintArgs {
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

pub fn run(args: &HintArgs) -> Result<ExitStatus, Failure> {
    let maze = args.legend.read(&args.file)?.content.maze;
    let trail = input::trail(&maze, &args.after)?;
    let cache = DistanceCache::default();
    let budget = args.budget.start_advice(&maze)?;
    let result = coach::hint(&maze, &trail, &cache, &budget);
    let (hint, fatal) = match &result {
        Ok(Advice::Hint(hint)) => (Some(hint), None),
        Ok(Advice::Stuck(fatal)) => (None, Some(fatal)),
        Err(_) => (None, None),
    };
    let explanation =
        hint.and_then(|hint| coach::explain_choice(&maze, hint.stop_pair()?, &cache, &budget.part(10)).ok());
    let reason = explanation
        .map_or(String::new(), |explanation| format!(" {}", explanation.words(Audience::TextOnly)));
    let status = if fatal.is_some() { ExitStatus::Unsolvable } else { ExitStatus::of_advice(&result) };
    let no_advice = result.as_ref().err().map(|known| summary::no_advice(&maze, known));
    let unproven = (status == ExitStatus::Undecided)
        .then(|| coach::unproven_hint(&maze, trail.end(), &budget))
        .flatten();
    let print_steps = |hint: &Hint| {
        (1..=usize::from(args.steps)).try_for_each(|step| {
            let more = match step {
                Hint::WHY => reason.clone(),
                Hint::STEPS => format!(" {}", hint.way.route()),
                _ => String::new(),
            };
            print_line(format!("{step}. {}{more}", hint.words(step, Audience::TextOnly)))
        })
    };
    match &result {
        _ if args.json => print_json(&json!({
            "status": status,
            "remaining": hint.map(|hint| hint.way.len()),
            "lost": hint.map(|hint| hint.lost),
            "stuck": fatal.is_some(),
            "undo": hint.map(|hint| hint.undo).or(fatal.map(|fatal| fatal.undo(trail.len()))),
            "next_key": hint.and_then(Hint::next_key).map(|key| key.letter()),
            "next_move": hint.and_then(|hint| hint.way.steps.first()).map(|step| step.direction.letter()),
            "route": hint.map(|hint| hint.way.route().to_string()),
            "best_route": unproven.map(|hint| hint.way.route().to_string()),
            "why": hint.map(|hint| hint.why_words(Audience::TextOnly) + &reason).or(fatal.map(|fatal| fatal.why(Audience::TextOnly))),
            "reason": no_advice.or(fatal.map(|fatal| fatal.undo_words(trail.len()))),
        })),
        Err(outcome) => print_line(summary::no_advice(&maze, outcome))
            .and_then(|()| unproven.as_ref().map_or(Ok(()), print_steps)),
        Ok(Advice::Stuck(fatal)) => print_line(format!(
            "{}\nMove {} did it. {}",
            fatal.undo_words(trail.len()),
            fatal.number,
            fatal.why(Audience::TextOnly)
        )),
        Ok(Advice::Hint(hint)) if hint.way.is_empty() => print_line(hint.words(1, Audience::TextOnly)),
        Ok(Advice::Hint(hint)) => print_steps(hint),
    }?;
    Ok(status)
}
