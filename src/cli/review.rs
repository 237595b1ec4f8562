//! `keymaze review`: where an attempt lost its moves.

use std::path::PathBuf;

use serde_json::json;

use super::{
    options::{self, BudgetArgs, LegendArgs},
    output::{self, Failure, Status, say, say_json},
};
use crate::{
    coach::{self, Comparison},
    maze::Route,
    solver::Charts,
    words::count,
};

/// Compare your moves with the optimum
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  keymaze review maze.ron RRLRRDDLLL\n  keymaze review maze.ron \"rrr dd\" --json"
)]
pub struct Args {
    /// The maze, or - for standard input
    file: PathBuf,
    /// Your moves (U, D, L and R; case and spaces don't matter)
    #[arg(required = true)]
    moves: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    legend: LegendArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let (maze, moves) = (args.legend.read(&args.file)?.content.maze, args.moves.concat());
    let trail = options::trail(&maze, &moves)?;
    let result = coach::review(&maze, &trail, &Charts::default(), &args.budget.start());
    let (status, review) = (Status::of_advice(&result), result.as_ref().ok());
    let won = review.filter(|review| review.won);
    match &result {
        _ if args.json => say_json(&json!({
            "status": status,
            "moves": trail.len(),
            "optimal": review.map(|review| review.par),
            "won": maze.is_won(trail.end()),
            "costs": review.map(|review| &review.costs),
            "fatal_move": review.and_then(|review| review.fatal.as_ref()).map(|fatal| fatal.number),
            "order_loss": won.map(|review| review.order_loss),
            "walking_loss": won.map(|review| review.walking_loss),
            "optimal_route": review.map(|review| review.optimal.route().to_string()),
            "verdict": review.map(|review| review.verdict(true)),
            "reason": result.as_ref().err().map(|known| output::no_advice(&maze, known)),
        })),
        Err(outcome) => say(output::no_advice(&maze, outcome)),
        Ok(review) => say(report(review, &trail.route())),
    }?;
    Ok(status)
}

fn report(review: &Comparison, route: &Route) -> String {
    let ending = if review.won { "Won in" } else { "Not won after" };
    let mut lines = vec![
        format!("{ending} {}; par is {}.", count(route.len(), "move"), review.par),
        review.verdict(true),
    ];
    lines.extend(review.mistakes.iter().map(|mistake| format!("  {}", mistake.words(true))));
    if !review.mistakes.is_empty() || review.fatal.is_some() {
        let mark = |&cost: &usize| match cost {
            0 => ' ',
            1..=9 => char::from(b'0' + cost as u8),
            _ => '+',
        };
        let costs: String = review.costs.iter().map(mark).chain(review.fatal.as_ref().map(|_| 'x')).collect();
        lines.push(format!(
            "\nyours    {route}\ncost     {}\noptimal  {}",
            costs.trim_end(),
            review.optimal.route()
        ));
    }
    lines.join("\n")
}
