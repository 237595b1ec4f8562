//! `keymaze check`: checks that every level under some paths is valid and solvable, and critiques each.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use indicatif::{ParallelProgressIterator, ProgressBar, ProgressFinish};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::{
    budget::BudgetArgs,
    input::{self, LegendArgs},
    output::{ExitStatus, Failure, print_json, print_line, print_stderr},
    summary,
};
use crate::{
    coach::{Audience, Critique, LockRole, RivalOrder, Twist, TwistKind},
    level::{Form, Legend, Level, LevelError, ScanDepth, level_files},
    maze::{Cell, Key, KeySet, Kind, Route},
    solver::{self, Budget, DistanceCache, Outcome},
    words::{count, printable},
};

/// Check that levels are valid and solvable, and critique their design
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze check maze.ron
  keymaze check --strict levels/ my-pack.ron

In a folder, every .ron file is checked, and any other file that holds a maze.")]
pub struct CheckArgs {
    /// Files, packs and folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Count a warning as bad input (exit code 2)
    #[arg(long)]
    strict: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    legend: LegendArgs,
    #[command(flatten)]
    budget: BudgetArgs,
}

struct CheckedLevel {
    path: String,
    /// The level's number in its pack, counted from 1.
    number: Option<usize>,
    level: Level,
    /// The level was read from a drawing or a 0/1 matrix.
    is_foreign: bool,
    /// What had to be guessed to read the file.
    guesses: Option<String>,
    warnings: Vec<String>,
    outcome: Outcome,
    critique: Option<Critique>,
    /// A note on the par that a foreign level would have if its keys were optional.
    with_optional_keys: Option<String>,
}

/// While levels are checked in parallel, the search for par gets the level's time divided by this.
const FIRST_TRY_PARTS: u32 = 20;

impl CheckedLevel {
    /// Solves and critiques the level. The search for par gets the budget's time divided by `parts`.
    fn analyse(&mut self, budget: &Budget, parts: u32) {
        let maze = &self.level.maze;
        self.outcome = solver::solve(maze, &budget.part(parts));
        self.critique =
            self.outcome.route().map(|route| Critique::new(maze, route, &DistanceCache::default(), budget));
        self.with_optional_keys = self
            .is_foreign
            .then(|| summary::with_optional_keys(&self.level, &self.outcome, budget))
            .flatten();
    }

    fn notes(&self) -> Option<String> {
        let notes = self.guesses.iter().chain(&self.with_optional_keys).cloned();
        notes.reduce(|first, second| format!("{first}; {second}"))
    }
}

pub fn run(args: &CheckArgs) -> Result<ExitStatus, Failure> {
    let legend = args.legend.legend()?;
    let files: Vec<Result<PathBuf, LevelError>> =
        args.paths.iter().flat_map(|path| files_under(path)).collect();
    // The searches that run at once share the memory limit.
    let searches = files.len().min(rayon::current_num_threads());
    let bar = ProgressBar::new(files.len() as u64).with_finish(ProgressFinish::AndClear);
    let mut results: Vec<Result<CheckedLevel, LevelError>> = files
        .into_par_iter()
        .progress_with(bar)
        .flat_map_iter(|file| match file.and_then(|file| check_file(args, &legend, &file, searches)) {
            Ok(levels) => levels.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
        .collect();

    // An undecided level gets the rest of its time alone, so that its verdict does not depend on the other levels.
    for checked in results
        .iter_mut()
        .flatten()
        .filter(|checked| ExitStatus::of(&checked.outcome) == ExitStatus::Undecided)
    {
        let budget = args.budget.start(&checked.level.maze)?;
        checked.analyse(&budget.all_but_part(FIRST_TRY_PARTS), 1);
    }
    results.iter().filter_map(|result| result.as_ref().err()).for_each(print_stderr);
    let statuses = results.iter().map(|result| match result {
        Ok(checked) if !args.strict || checked.warnings.is_empty() => ExitStatus::of(&checked.outcome),
        _ => ExitStatus::Invalid,
    });
    if args.json {
        print_json(&results.iter().map(to_json).collect::<Vec<_>>())?;
    } else {
        let failed = statuses.clone().filter(|&status| status != ExitStatus::Solved).count();
        let reports: String = results.iter().flatten().map(to_text).collect();
        print_line(format!(
            "{reports}{} checked: {} fine, {failed} not",
            count(results.len(), "level"),
            results.len() - failed
        ))?;
    }
    Ok(statuses.max().unwrap_or(ExitStatus::Solved))
}

fn files_under(path: &Path) -> Vec<Result<PathBuf, LevelError>> {
    if input::is_stdin(path) || !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let files = level_files(path, ScanDepth::Everything);
    if files.is_empty() {
        vec![Err(LevelError::new(&path.display().to_string(), "there are no levels in this folder"))]
    } else {
        files
    }
}

fn check_file(
    args: &CheckArgs,
    legend: &Legend,
    file: &Path,
    searches: usize,
) -> Result<Vec<CheckedLevel>, LevelError> {
    let parsed = input::open(file)?.pack(legend)?;
    let path = file.display().to_string();
    if parsed.content.levels.is_empty() {
        return Err(LevelError::new(&path, "the pack is empty: it has no levels"));
    }
    let check = |(level, number): (&Level, usize)| {
        let budget = args.budget.share(&level.maze, searches).map_err(|why| LevelError::new(&path, why))?;
        let mut checked = CheckedLevel {
            path: path.clone(),
            number: (parsed.form == Form::Pack).then_some(number),
            level: level.clone(),
            is_foreign: parsed.is_foreign(),
            guesses: parsed.guesses(),
            warnings: level.to_raw().warnings().into_iter().map(|warning| warning.with_place()).collect(),
            outcome: Outcome::Undecided { best_route: None, lower_bound: 0 },
            critique: None,
            with_optional_keys: None,
        };
        checked.analyse(&budget, FIRST_TRY_PARTS);
        Ok(checked)
    };
    parsed.content.levels.iter().zip(1..).map(check).collect()
}

fn to_text(checked: &CheckedLevel) -> String {
    let number =
        checked.number.map_or(String::new(), |number| format!(", level {number} ({})", checked.level.name()));
    let summary = summary::one_line(&checked.level.maze, checked.level.maze.start(), &checked.outcome);
    let mut lines = vec![format!("{}{number}: {summary}", checked.path)];
    lines.extend(summary::goal(&checked.level.maze).map(|goal| format!("  goal: {goal}")));
    lines.extend(checked.notes().iter().map(|guesses| format!("  note: {guesses}")));
    lines.extend(checked.warnings.iter().map(|warning| format!("  warning: {warning}")));
    if let Some((critique, optimal)) = checked.critique.as_ref().zip(checked.outcome.route()) {
        let mut findings = twist_findings(critique);
        findings.push(("Trap", critique.trap_words()));
        if let Some(nearest) = &critique.nearest_first
            && critique.trap() != Some(0)
            // Routes of 200 moves or more are too long to print.
            && nearest.route.len() < 200
        {
            findings.push(("  nearest", Some(nearest.route.to_string())));
            findings.push(("  optimal", Some(optimal.to_string())));
        }
        findings.extend(critique.findings(Audience::TextOnly));
        findings.push(("Difficulty", critique.difficulty_words()));
        findings
            .extend(critique.rivals.iter().map(|rival| ("Rival order", Some(critique.rival_words(rival)))));
        lines.extend(findings.iter().map(|(name, finding)| {
            format!("  {name:<15} {}", finding.as_deref().unwrap_or("left out: the level is too large"))
        }));
    }
    lines.iter().map(|line| printable(line) + "\n").collect()
}

fn twist_findings(critique: &Critique) -> Vec<(&'static str, Option<String>)> {
    match &critique.twists {
        Some(twists) => twists.iter().map(|twist| ("Twist", Some(twist.words(Audience::TextOnly)))).collect(),
        None => vec![("Twists", None)],
    }
}

fn twist_to_json(twist: &Twist) -> Value {
    let kind = match twist.kind {
        TwistKind::Brake => "brake",
        TwistKind::InTheWay { .. } => "in-the-way",
    };
    json!({ "kind": kind, "row": twist.cell.row + 1, "column": twist.cell.col + 1 })
}

fn to_json(result: &Result<CheckedLevel, LevelError>) -> Value {
    let checked = match result {
        Ok(checked) => checked,
        Err(error) => {
            return json!({ "path": error.file, "status": ExitStatus::Invalid, "moves": null, "warnings": [], "error": error.one_line() });
        }
    };
    let letters = |keys: KeySet, letter: fn(Key) -> char| keys.iter().map(letter).collect::<String>();
    let critique = checked.critique.as_ref().map(|critique| {
        let locks = |role: LockRole| critique.locks_that(role).map(|keys| letters(keys, Key::lock_letter));
        let used = critique.locks_that(LockRole::Used).zip(critique.locks_that(LockRole::NeededShut));
        let nearest = critique.nearest_first.as_ref();
        let rival = |RivalOrder { order, route }: &RivalOrder| {
            let order: String = order.iter().map(|key| key.letter()).collect();
            json!({ "key_order": order, "moves": route.len(), "route": route.to_string() })
        };
        let kinds = |matter: bool| Some(critique.kinds_that(matter)?.into_iter().map(Kind::name).collect::<Vec<_>>());
        let places = |pieces: &Vec<Vec<Cell>>| {
            let cells: BTreeSet<Cell> = pieces.concat().into_iter().collect();
            cells.iter().map(|cell| [cell.row + 1, cell.col + 1]).collect::<Vec<_>>()
        };
        json!({
            "twists": critique.twists.as_ref().map(|twists| twists.iter().map(twist_to_json).collect::<Vec<_>>()),
            "trap": critique.trap(),
            "nearest_first": nearest.filter(|nearest| !nearest.is_stuck).map(|nearest| nearest.route.to_string()),
            "nearest_first_stuck": nearest.map(|nearest| nearest.is_stuck),
            "kinds_that_matter": kinds(true),
            "idle_kinds": kinds(false),
            "idle_tiles": critique.idle_pieces.as_ref().map(places),
            "optimal_orders": critique.orders.map(|orders| orders.optimal),
            "runner_up": critique.orders.and_then(|orders| orders.runner_up),
            "binding": locks(LockRole::Binds),
            "used": used.map(|(open, shut)| letters(open.union(shut), Key::lock_letter)),
            "idle": locks(LockRole::Idle),
            "in_passing": critique.in_passing.map(|keys| letters(keys, Key::letter)),
            "unused_floor": critique.unused.as_ref().map(Vec::len),
            "difficulty": critique.difficulty,
            "rivals": critique.rivals.iter().map(rival).collect::<Vec<_>>(),
        })
    });
    json!({
        "path": checked.path,
        "level": checked.number,
        "name": checked.level.name(),
        "goal": checked.level.maze.goal(),
        "status": ExitStatus::of(&checked.outcome),
        "moves": summary::moves(&checked.outcome),
        "route": checked.outcome.route().map(Route::to_string),
        "reason": if let Outcome::Unsolvable(why) = &checked.outcome { Some(why.to_string()) } else { None },
        "read_as": checked.notes(),
        "warnings": checked.warnings,
        "error": null,
        "critique": critique,
    })
}
