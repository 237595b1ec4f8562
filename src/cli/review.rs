//! `keymaze review`: where an attempt lost its moves.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{
    budget::BudgetArgs,
    input::{self, LegendArgs},
    output::{ExitStatus, Failure, print_json, print_line},
    summary,
};
use crate::{
    coach::{self, Audience, Comparison, Mistake, Stop, StopPair, WalkedLeg},
    maze::Trail,
    solver::DistanceCache,
    words::count,
};

/// Compare your moves with the optimum
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  keymaze review maze.ron RRLRRDDLLL\n  keymaze review maze.ron \"rrr dd\" --json"
)]
pub struct ReviewArgs {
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

pub fn run(args: &ReviewArgs) -> Result<ExitStatus, Failure> {
    let maze = args.legend.read(&args.file)?.content.maze;
    let trail = input::trail(&maze, &args.moves.concat())?;
    let cache = DistanceCache::default();
    let budget = args.budget.start_advice(&maze)?;
    let result = coach::review(&maze, &trail, &cache, &budget);
    let reason = |stop_pair: StopPair| {
        Some(coach::explain_choice(&maze, stop_pair, &cache, &budget).ok()?.words(Audience::TextOnly))
    };
    let status = ExitStatus::of_advice(&result);
    let review = result.as_ref().ok();
    let won = review.filter(|review| review.won);
    match &result {
        _ if args.json => print_json(&json!({
            "status": status,
            "moves": trail.len(),
            "optimal": review.map(|review| review.par),
            "won": maze.is_won(trail.end()),
            "costs": review.map(|review| &review.costs),
            "fatal_move": review.and_then(|review| review.fatal.as_ref()).map(|fatal| fatal.number),
            "order_loss": won.map(|review| review.order_loss),
            "walking_loss": won.map(|review| review.walking_loss),
            "legs": review.map(|review| review.legs.iter().filter_map(to_json).collect::<Vec<_>>()),
            "optimal_route": review.map(|review| review.optimal.route().to_string()),
            "verdict": review.map(|review| review.verdict(Audience::TextOnly)),
            "reason": result.as_ref().err().map(|known| summary::no_advice(&maze, known)),
        })),
        Err(outcome) => print_line(summary::no_advice(&maze, outcome)),
        Ok(review) => print_line(report(review, &trail, reason)),
    }?;
    Ok(status)
}

/// A leg (the moves from one stop to the next) as JSON. A stop is a key, a coin, a toll or the win. Returns `None` for
/// the moves after the last stop, which are not a whole leg.
fn to_json(leg: &WalkedLeg) -> Option<Value> {
    Some(json!({
        "from": noun(leg.from, "start"),
        "to": leg.to?.noun(),
        "moves": leg.moves.len(),
        "shortest": leg.shortest,
        "order_loss": leg.order_loss,
        "walking_loss": leg.walking_loss,
    }))
}

fn noun(stop: Option<Stop>, otherwise: &str) -> String {
    stop.map_or(otherwise.into(), Stop::noun)
}

fn table(legs: &[WalkedLeg]) -> String {
    let line = |[from, to, moves, shortest, choice]: [String; 5]| {
        format!("\n{from:<6} {to:<5} {moves:>6} {shortest:>9} {choice:>12}")
    };
    let rows = legs.iter().map(|leg| {
        let [shortest, choice] = [leg.shortest, leg.to.map(|_| leg.order_loss)]
            .map(|figure| figure.map_or("-".into(), |figure| figure.to_string()));
        [noun(leg.from, "start"), noun(leg.to, "-"), leg.moves.len().to_string(), shortest, choice]
    });
    std::iter::once(["from", "to", "moves", "shortest", "choice cost"].map(String::from))
        .chain(rows)
        .map(line)
        .collect()
}

/// The player's order of stops and a better order. Stops in which the two differ are in brackets.
fn orders(review: &Comparison) -> String {
    let [own, best] = review.orders().map(|row| {
        let stops = row
            .into_iter()
            .map(|(stop, differs)| if differs { format!("[{}]", stop.noun()) } else { stop.noun() });
        stops.collect::<Vec<_>>().join(" ")
    });
    format!("\norder    {own}\nbetter   {best}")
}

fn report(review: &Comparison, trail: &Trail, reason: impl Fn(StopPair) -> Option<String>) -> String {
    let route = trail.route();
    let describe = |mistake: &Mistake| {
        let why = review
            .stop_pair(mistake, trail)
            .and_then(&reason)
            .map_or(String::new(), |why| format!("\n    {why}"));
        format!("  {}{why}", mistake.words())
    };
    let ending = if review.won { "Won in" } else { "Not won after" };
    let mut lines = vec![
        format!("{ending} {}; par is {}.", count(route.len(), "move"), review.par),
        review.verdict(Audience::TextOnly),
    ];
    lines.extend(review.mistakes.iter().map(describe));
    lines.extend((!review.legs.is_empty()).then(|| table(&review.legs)));
    lines.extend((review.order_loss > 0).then(|| orders(review)));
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
