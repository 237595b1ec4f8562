//! Prints the daily levels of the days after the last in `assets/dailies.txt`. `scripts/dailies` runs it.

fn main() -> Result<(), &'static str> {
    let days =
        std::env::args().nth(1).and_then(|days| days.parse().ok()).ok_or("say how many days to make")?;
    keymaze::probe::make_more_dailies(days, |rows| println!("{rows}"));
    Ok(())
}
