//! `keymaze suggest`: small changes that make a level better.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{
    budget::BudgetArgs,
    input::{LegendArgs, parse_cell},
    output::{ExitStatus, Failure, print_json, print_line, print_stderr},
    summary,
};
use crate::{
    coach::Audience,
    design::{Suggestion, suggest},
    draft::Mirror,
    maze::Cell,
    solver,
};

/// Suggest small changes for a larger trap, a single optimal order or no idle piece
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  keymaze suggest maze.ron\n  keymaze suggest maze.ron --mirror left-right --pin 3,5 --json"
)]
pub struct SuggestArgs {
    /// The maze, or - for standard input
    file: PathBuf,
    /// Change walls, ice and arrows only together with their images
    #[arg(long)]
    mirror: Option<MirrorName>,
    /// Leave this cell as it is; give it once for each
    #[arg(long, value_name = "ROW,COL", value_parser = parse_cell)]
    pin: Vec<Cell>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    legend: LegendArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MirrorName {
    LeftRight,
    TopBottom,
    Both,
    HalfTurn,
}

pub fn run(args: &SuggestArgs) -> Result<ExitStatus, Failure> {
    let level = args.legend.read(&args.file)?.content;
    let maze = &level.maze;
    if let Some(why) = maze.unwritable() {
        return Err(Failure::new(format!("no grid can hold this maze, since {why}")));
    }
    if let Some(outside) = args.pin.iter().find(|&&pin| !maze.terrain().contains(pin)) {
        return Err(Failure::new(format!(
            "the pin at {outside} is outside the grid, which ends at {}",
            maze.terrain().last_cell()
        )));
    }
    let mirror = match args.mirror {
        None => Mirror::Off,
        Some(MirrorName::LeftRight) => Mirror::LeftRight,
        Some(MirrorName::TopBottom) => Mirror::TopBottom,
        Some(MirrorName::Both) => Mirror::Both,
        Some(MirrorName::HalfTurn) => Mirror::HalfTurn,
    };
    let budget = args.budget.start(maze)?;
    let outcome = solver::solve(maze, &budget);
    if outcome.par().is_none() {
        print_stderr(format!("note: {}", summary::one_line(maze, maze.start(), &outcome)));
    }
    let raw = level.to_raw();
    let suggestions = suggest(&raw, mirror, &args.pin, &budget);
    let words = |suggestion: &Suggestion| suggestion.words(&raw.tiles, mirror, Audience::TextOnly).join(" ");
    let to_json = |suggestion: &Suggestion| to_json(suggestion, &words(suggestion));
    let to_text = |suggestion: &Suggestion| to_text(suggestion, &words(suggestion));
    let is_cut_short = suggestions.found.is_empty() && suggestions.is_cut_short;
    match suggestions.found.as_slice() {
        all if args.json => print_json(&all.iter().map(to_json).collect::<Vec<_>>()),
        [] if is_cut_short => {
            print_line("The budget ended before a better level was found; raise --timeout or --max-memory.")
        }
        [] => print_line("No single small change was found that makes this level better."),
        all => print_line(all.iter().map(to_text).collect::<Vec<_>>().join("\n\n")),
    }?;
    Ok(if is_cut_short { ExitStatus::Undecided } else { ExitStatus::of(&outcome) })
}

fn to_text(suggestion: &Suggestion, words: &str) -> String {
    let rows = suggestion.tiles.text_rows().join("\n    ");
    format!("{words} (par {})\n    {rows}", suggestion.quality.par)
}

fn to_json(Suggestion { tiles, quality, .. }: &Suggestion, words: &str) -> Value {
    json!({
        "grid": tiles.text_rows(),
        "moves": quality.par,
        "twists": quality.twists,
        "trap": quality.trap.moves(),
        "nearest_first_stuck": quality.trap.moves().is_none(),
        "optimal_orders": quality.optimal_orders,
        "words": words,
    })
}
