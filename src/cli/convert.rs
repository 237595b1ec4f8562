//! `keymaze convert`: writes a maze in another format.

use std::path::PathBuf;

use super::{
    input::LegendArgs,
    output::{ExitStatus, Failure, OutArgs, print_stderr},
};
use crate::level::Format;

/// Write a maze as RON, rows, a JSON list or a 0/1 matrix
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  keymaze convert maze.txt -o maze.ron\n  keymaze convert maze.ron --to json"
)]
pub struct ConvertArgs {
    /// The maze, or - for standard input
    file: PathBuf,
    /// The form to write [default: text for OUT.txt, json for OUT.json, and else ron]
    #[arg(long)]
    to: Option<FormatName>,
    #[command(flatten)]
    out: OutArgs,
    #[command(flatten)]
    legend: LegendArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    Ron,
    Text,
    Json,
    Matrix,
}

pub fn run(args: &ConvertArgs) -> Result<ExitStatus, Failure> {
    let format = match (args.to, args.out.extension().as_deref()) {
        (Some(FormatName::Matrix), _) => Format::Matrix,
        (Some(FormatName::Text), _) | (None, Some("txt")) => Format::Text,
        (Some(FormatName::Json), _) | (None, Some("json")) => Format::Json,
        (Some(FormatName::Ron) | None, _) => Format::Ron,
    };
    let parsed = args.legend.read(&args.file)?;
    let text = parsed.content.export(format, &parsed.comments).map_err(Failure::new)?;
    if parsed.form.has_details() && format != Format::Ron {
        print_stderr("note: this form holds only the grid, not the name, author or note");
    }
    args.out.write(text.as_bytes())
}
