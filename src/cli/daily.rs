//! `keymaze daily`: a day's level.

use jiff::civil::Date;

use super::output::{ExitStatus, Failure, OutArgs};
use crate::generator::Day;

/// Print a day's level
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  keymaze daily | keymaze solve -\n  keymaze daily 2026-03-01 -o sunday.ron"
)]
pub struct DailyArgs {
    /// Such as 2026-03-01 [default: today]
    #[arg(value_parser = parse_date)]
    date: Option<Date>,
    #[command(flatten)]
    out: OutArgs,
}

fn parse_date(text: &str) -> Result<Date, &'static str> {
    text.parse().map_err(|_| "write a date of the calendar as year, month and day, such as 2026-03-01")
}

pub fn run(args: &DailyArgs) -> Result<ExitStatus, Failure> {
    let day = Day(args.date.unwrap_or_else(|| jiff::ZonedDateTime::now().date()));
    if day < Day::FIRST {
        return Err(Failure::new(format!("{day} has no level; the first is that of {}", Day::FIRST)));
    }
    args.out.write(day.level().to_raw().to_ron(&[]).as_bytes())
}
