//! `keymaze link`: a level or a pack as one line, to send to someone.

use std::path::{Path, PathBuf};

use super::{
    input::{self, LegendArgs},
    output::{ExitStatus, Failure, print_line},
};
use crate::level::{BASE_VARIABLE, Form, Link, LinkScore, Pack, ScanDepth, level_files};

/// Print a link that holds a level or a pack
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  keymaze link maze.ron
  keymaze link my-pack.ron --base https://example.org/keymaze/

Every command takes a link in place of a file. Nothing is ever fetched.")]
pub struct LinkArgs {
    /// The maze, the pack (a file or a folder), or - for standard input
    file: PathBuf,
    /// Where the game's page is hosted. Without it, only the link's code is printed
    #[arg(long, value_name = "URL", env = BASE_VARIABLE)]
    base: Option<String>,
    #[command(flatten)]
    legend: LegendArgs,
}

pub fn run(args: &LinkArgs) -> Result<ExitStatus, Failure> {
    let is_folder = !input::is_stdin(&args.file) && args.file.is_dir();
    let link =
        if is_folder { of_folder(&args.file, &args.legend)? } else { of_file(&args.file, &args.legend)? };
    if matches!(&link, Link::Pack(pack) if pack.levels.is_empty()) {
        return Err(Failure::new(format!("there are no levels in {}", args.file.display())));
    }
    let address = link.address(args.base.as_deref());
    print_line(address.map_err(|error| Failure::new(format!("a link can't hold this: {error}")))?)?;
    Ok(ExitStatus::Solved)
}

fn of_file(file: &Path, legend: &LegendArgs) -> Result<Link, Failure> {
    let source = input::open(file)?;
    let mut parsed = source.pack(&legend.legend()?)?;
    input::note_guesses(&parsed);
    parsed.content.levels.iter().for_each(input::warn_about);
    if let Some(link) = source.link() {
        return Ok(link);
    }
    Ok(match parsed.form {
        Form::Pack => Link::Pack(parsed.content),
        _ => Link::Level(parsed.content.levels.remove(0), LinkScore::None),
    })
}

fn of_folder(folder: &Path, legend: &LegendArgs) -> Result<Link, Failure> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut pack = Pack { name, ..Pack::default() };
    for file in level_files(folder, ScanDepth::Near) {
        match of_file(&file?, legend)? {
            Link::Level(level, _) => pack.levels.push(level),
            Link::Pack(inner) => pack.levels.extend(inner.levels),
        }
    }
    Ok(Link::Pack(pack))
}
