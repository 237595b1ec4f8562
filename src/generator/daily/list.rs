//! The stored daily levels. Players' records belong to these grids, so no line of either file ever changes.

use super::{Day, theme::Theme};
use crate::{
    draft::GridTransform,
    generator::{SeededRng, generate::random_name},
    level::{Level, LevelDetails, RawLevel},
    maze::{Grid, Key},
};

/// A line for each day from [`Day::FIRST`] on: the rows, with `/` between them.
pub(super) const LEVELS: &str = include_str!("../../../assets/dailies.txt");
/// The levels that the first days had in earlier releases. Each line has the date, the rows and the name.
const OLD_LEVELS: &str = include_str!("../../../assets/old-dailies.txt");

impl Day {
    /// The day's level. When the list has ended, its whole weeks come round again, turned and relettered.
    pub fn level(self) -> Level {
        let (round, stored_day) = self.in_list();
        let rows = LEVELS.lines().nth(stored_day.number() as usize - 1).expect("the day is in the list");
        let details = LevelDetails {
            name: random_name(&mut SeededRng::new((self.number() - 1) as u64)),
            note: Theme::of(stored_day).note.into(),
            ..LevelDetails::default()
        };
        RawLevel { details, tiles: varied(grid(rows), round) }
            .level()
            .expect("a test solves every stored level")
    }

    /// How often the list has come round by this day, and the day of the list whose level it takes.
    pub(super) fn in_list(self) -> (usize, Self) {
        let (index, count) = (self.number() - 1, LEVELS.lines().count() as i64);
        if (0..count).contains(&index) {
            return (0, self);
        }
        let (first_repeated, period) = (count % 7, count - count % 7);
        let line = first_repeated + (index - first_repeated).rem_euclid(period);
        ((index - first_repeated).div_euclid(period).unsigned_abs() as usize, Self::FIRST.later(line as i32))
    }

    /// The level that this day had in an earlier release, if it had another.
    pub fn old_level(self) -> Option<Level> {
        let date = format!("{} ", self.0);
        let (rows, name) = OLD_LEVELS.lines().find_map(|line| line.strip_prefix(&date))?.split_once(' ')?;
        let details = LevelDetails { name: name.into(), ..LevelDetails::default() };
        RawLevel { details, tiles: grid(rows) }.level().ok()
    }
}

pub(super) fn grid(rows: &str) -> Grid {
    Grid::from_rows(rows.split('/')).expect("a test reads every stored level")
}

/// One of the eight ways to turn and flip `tiles`. View 0 leaves them as they are.
pub(super) fn turned(mut tiles: Grid, view: usize) -> Grid {
    for _ in 0..view % 4 {
        tiles = GridTransform::RotateClockwise.apply(&tiles);
    }
    if view % 8 < 4 { tiles } else { GridTransform::FlipHorizontal.apply(&tiles) }
}

/// `tiles` as they look in this round of the list: turned, and with each letter moved on by `round`.
fn varied(tiles: Grid, round: usize) -> Grid {
    let letters = tiles.iter().filter_map(|(_, tile)| Some(tile.letter()?.index() + 1)).max().unwrap_or(1);
    let moved_on = |key: Key| Key::nth((key.index() + round) % letters);
    turned(tiles, round)
        .map(|tile| tile.letter().and_then(|key| tile.with_letter(moved_on(key))).unwrap_or(tile))
}
