//! The command line, with one file for each command.

mod budget;
mod check;
mod convert;
mod daily;
mod generate;
mod hint;
mod input;
mod link;
mod output;
mod render;
mod review;
mod solve;
mod suggest;
mod summary;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};

use crate::launch::{Launch, StartScreen};
use input::LegendArgs;
use output::{ExitStatus, Failure, print_line};

/// Collect keys, open locks, and find the shortest way. Without a command, the game opens.
#[derive(Parser)]
#[command(
    name = "keymaze",
    version,
    after_help = "\
Examples:
  keymaze                              open the game
  keymaze play maze.ron                play one level
  keymaze solve maze.txt               draw a shortest route
  keymaze review maze.ron RRRLRDDLLL   see where moves were lost
  keymaze check levels/                check every level in a folder

Exit codes: 0 done or solvable, 1 unsolvable, 2 bad input, 3 par is undecided within the budget."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play the campaign, a level, or a pack (a file or a folder)
    #[command(after_help = "Examples:\n  keymaze play\n  keymaze play maze.ron\n  keymaze play my-pack/")]
    Play(WindowArgs),
    /// Open the level editor, on a file or on a new level
    #[command(after_help = "Examples:\n  keymaze edit\n  keymaze edit new-level.ron")]
    Edit(WindowArgs),
    /// Watch the breadth-first search run
    #[command(after_help = "Examples:\n  keymaze lab\n  keymaze lab matrix.json")]
    Lab(WindowArgs),
    Solve(solve::SolveArgs),
    Check(check::CheckArgs),
    Hint(hint::HintArgs),
    Review(review::ReviewArgs),
    Suggest(suggest::SuggestArgs),
    Convert(convert::ConvertArgs),
    Render(render::RenderArgs),
    Link(link::LinkArgs),
    Generate(generate::GenerateArgs),
    Daily(daily::DailyArgs),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  keymaze completions bash > ~/.local/share/bash-completion/completions/keymaze"
    )]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
struct WindowArgs {
    /// A file or a link to open, or - for standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    legend: LegendArgs,
}

/// Parses the command line and runs its command. `open_window` runs the game, for the commands that need a window.
pub fn run(open_window: impl FnOnce(Launch) -> Result<ExitCode, String>) -> ExitCode {
    let open = |launch: Result<Launch, Failure>| {
        let ended = launch.and_then(|launch| open_window(launch).map_err(Failure::new));
        ended.unwrap_or_else(|failure| failure.report().code().into())
    };
    let result = match Cli::parse().command {
        None => return open(Ok(Launch::default())),
        Some(Command::Play(args)) => return open(launch(StartScreen::Play, args)),
        Some(Command::Edit(args)) => return open(launch(StartScreen::Editor, args)),
        Some(Command::Lab(args)) => return open(launch(StartScreen::Lab, args)),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Hint(args)) => hint::run(&args),
        Some(Command::Review(args)) => review::run(&args),
        Some(Command::Suggest(args)) => suggest::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Render(args)) => render::run(&args),
        Some(Command::Link(args)) => link::run(&args),
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Daily(args)) => daily::run(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "keymaze", &mut script);
            print_line(String::from_utf8_lossy(&script)).map(|()| ExitStatus::Solved)
        }
    };
    ExitCode::from(result.unwrap_or_else(Failure::report).code())
}

fn launch(screen: StartScreen, args: WindowArgs) -> Result<Launch, Failure> {
    let is_no_file = |file: &&Path| input::is_stdin(file) || input::as_link(file).is_some();
    let piped = args.file.as_deref().filter(is_no_file).map(input::open).transpose()?;
    let file = args.file.filter(|_| piped.is_none());
    let legend = args.legend.legend()?;
    // The game reads the file again, and shows any error. Only a plain file can be read twice.
    let source = piped.clone().or_else(|| input::open(file.as_ref().filter(|file| file.is_file())?).ok());
    if let Some(Ok(parsed)) = source.map(|source| source.pack(&legend)) {
        parsed.content.levels.iter().for_each(input::warn_about);
    }
    Ok(Launch { screen, file, piped, legend })
}
