//! `keymaze render`: a level as a picture.

use std::path::PathBuf;

use super::{
    budget::BudgetArgs,
    input::LegendArgs,
    output::{ExitStatus, Failure, OutArgs},
    summary,
};
use crate::{art::Picture, solver};

/// Draw a level as a PNG or SVG, in the game's own art
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  keymaze render maze.ron -o maze.png\n  keymaze render maze.ron --route -o maze.svg",
    mut_arg("output", |arg| arg.required(true).help("The picture to write: OUT.png or OUT.svg"))
)]
pub struct RenderArgs {
    /// The maze, or - for standard input
    file: PathBuf,
    /// Draw an optimal route
    #[arg(long)]
    route: bool,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    legend: LegendArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: &RenderArgs) -> Result<ExitStatus, Failure> {
    let is_svg = match args.out.extension().as_deref() {
        Some("svg") => true,
        Some("png") => false,
        _ => return Err(Failure::new("the picture's name must end in .png or .svg")),
    };
    let level = args.legend.read(&args.file)?.content;
    let plain = Picture { name: level.name(), maze: &level.maze, route: None };
    let bytes = if is_svg { plain.memory_for_svg() } else { plain.memory_for_png() };
    args.budget.memory_beside("drawing", &level.maze, bytes).map_err(Failure::new)?;
    let budget = args.route.then(|| args.budget.start(&level.maze)).transpose()?;
    let outcome = budget.map(|budget| solver::solve(&level.maze, &budget));
    let picture = Picture { route: outcome.as_ref().and_then(|outcome| outcome.route()), ..plain };
    let contents = if is_svg { picture.svg().into_bytes() } else { picture.png().map_err(Failure::new)? };
    args.out.write(&contents)?;
    match outcome.filter(|outcome| outcome.route().is_none()) {
        Some(outcome) => {
            let summary = summary::one_line(&level.maze, level.maze.start(), &outcome);
            Err(Failure::new(format!("drawn without a route; the level is {summary}"))
                .with_status(ExitStatus::of(&outcome)))
        }
        None => Ok(ExitStatus::Solved),
    }
}
