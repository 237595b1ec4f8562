//! `keymaze generate`: a new level from a seed.

use std::time::Duration;

use clap::builder::PossibleValuesParser;
use indicatif::ProgressBar;

use super::{
    budget::BudgetArgs,
    output::{ExitStatus, Failure, OutArgs},
};
use crate::{
    generator::{Difficulty, Recipe, fresh_seed},
    maze::Kind,
};

/// Make a new level; in one release, the same seed and choices give the same level
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  keymaze generate --twist | keymaze play -\n  keymaze generate --seed 7 --size 13x13 --keys 5 --difficulty hard -o new.ron",
    mut_arg("timeout", |arg| arg.default_value("60").help("Give up after this long: seconds, or a number with ms, s or m"))
)]
pub struct GenerateArgs {
    /// [default: a random one, which the level's note records]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Width and height, each from 5 to 51 [default: 11x11, or 7x7 with --twist]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(usize, usize)>,
    /// How many key letters
    #[arg(long, value_name = "K", default_value_t = 4)]
    keys: usize,
    /// How clearly going to the nearest key must lose
    #[arg(long, default_value = "medium")]
    difficulty: DifficultyName,
    /// Kinds of tile that must each matter, with commas between them
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = PossibleValuesParser::new(Kind::ALL.map(Kind::name)))]
    tiles: Vec<String>,
    /// Make a small, symmetric level in which a piece works against its nature; without --tiles, the seed picks them
    #[arg(long)]
    twist: bool,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DifficultyName {
    Easy,
    Medium,
    Hard,
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    width.trim().parse().ok().zip(height.trim().parse().ok()).ok_or("write a size such as 13x9")
}

pub fn run(args: &GenerateArgs) -> Result<ExitStatus, Failure> {
    let difficulty = match args.difficulty {
        DifficultyName::Easy => Difficulty::Easy,
        DifficultyName::Medium => Difficulty::Medium,
        DifficultyName::Hard => Difficulty::Hard,
    };
    let kinds: Vec<Kind> =
        Kind::ALL.into_iter().filter(|kind| args.tiles.iter().any(|name| name == kind.name())).collect();
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let usual = if args.twist {
        Recipe::with_twist(seed, difficulty)
    } else {
        Recipe { seed, difficulty, ..Recipe::default() }
    };
    let (width, height) = args.size.unwrap_or((usual.width, usual.height));
    let recipe = Recipe { width, height, keys: args.keys, tiles: kinds.into(), ..usual };
    let spinner = ProgressBar::new_spinner();
    spinner.enable_steady_tick(Duration::from_millis(100));
    let result = recipe.generate_watched(&args.budget.whole(), |tried| {
        spinner.set_message(format!("trying layout {}; Ctrl+C cancels", tried + 1));
    });
    spinner.finish_and_clear();
    let level = result.map_err(|error| {
        Failure::new(&error).with_status(if error.out_of_budget {
            ExitStatus::Undecided
        } else {
            ExitStatus::Invalid
        })
    })?;
    args.out.write(level.to_raw().to_ron(&[]).as_bytes())
}
