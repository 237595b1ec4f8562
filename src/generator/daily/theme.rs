//! What each day's level is about. A weekday has one insight, and its weeks take turns with different forms of it.
//! The week grows harder from Monday to Sunday.

use super::Day;
use crate::{
    generator::{
        Difficulty::{self, Hard, Medium},
        twist::Insight::{self, Brake, FewCoins, InTheWay, OneWay},
    },
    maze::Kind::{self, Arrows, Coins, Ice, Shutters, Switches},
};

#[cfg_attr(not(feature = "probe"), allow(dead_code, reason = "the game shows only the note"))]
pub struct Theme {
    /// The level's note, which points at the insight without giving it away.
    pub note: &'static str,
    pub insight: Insight,
    pub kinds: &'static [Kind],
    pub keys: usize,
    pub difficulty: Difficulty,
    /// The widths and heights that the level may have, before it is turned.
    pub sizes: &'static [(usize, usize)],
}

const TINY: &[(usize, usize)] = &[(5, 5), (6, 5), (5, 6), (7, 5)];
const SMALL: &[(usize, usize)] = &[(7, 5), (7, 5), (6, 5), (6, 6), (5, 7), (7, 6), (5, 6)];
const LARGER: &[(usize, usize)] = &[(7, 7), (7, 6), (8, 5), (6, 6), (9, 5), (9, 6)];

/// Find the way round.
const MONDAY: Theme = Theme {
    note: "You can't get stuck today, but you can go a long way round.",
    insight: OneWay,
    kinds: &[Arrows],
    keys: 5,
    difficulty: Medium,
    sizes: SMALL,
};
/// Stop against something that blocks the way.
const TUESDAY: Theme = Theme {
    note: "Is a lock only good for opening?",
    insight: Brake(None),
    kinds: &[Ice],
    keys: 3,
    difficulty: Medium,
    sizes: TINY,
};
/// Budget your coins.
const WEDNESDAY: Theme = Theme {
    note: "Which toll is worth your coin?",
    insight: FewCoins,
    kinds: &[Shutters, Coins],
    keys: 4,
    difficulty: Hard,
    sizes: SMALL,
};
/// Close a shutter, to stop against it.
const THURSDAY: Theme = Theme {
    note: "Would you ever want a shutter down?",
    insight: Brake(Some(Shutters)),
    kinds: &[Shutters, Ice],
    keys: 3,
    difficulty: Medium,
    sizes: SMALL,
};
/// Walk round a key.
const FRIDAY: Theme = Theme {
    note: "Which key is in your way?",
    insight: InTheWay(None),
    kinds: &[Arrows, Shutters],
    keys: 5,
    difficulty: Hard,
    sizes: SMALL,
};
/// Throw a switch at the right time.
const SATURDAY: Theme = Theme {
    note: "Which gate do you want shut?",
    insight: Brake(Some(Switches)),
    kinds: &[Switches, Ice],
    keys: 4,
    difficulty: Hard,
    sizes: LARGER,
};
/// Do without a coin.
const SUNDAY: Theme = Theme {
    note: "Is a coin always worth having?",
    insight: Brake(Some(Coins)),
    kinds: &[Coins, Ice],
    keys: 3,
    difficulty: Hard,
    sizes: LARGER,
};

/// For each weekday from Monday, the themes that the weeks take in turn.
const WEEK: [&[Theme]; 7] = [
    &[MONDAY, Theme { kinds: &[Ice], keys: 3, ..MONDAY }],
    &[
        TUESDAY,
        Theme {
            note: "Is an arrow only good for following?",
            insight: Brake(Some(Arrows)),
            kinds: &[Arrows, Ice],
            ..TUESDAY
        },
    ],
    &[Theme { kinds: &[Arrows, Shutters, Coins], ..WEDNESDAY }, WEDNESDAY],
    &[Theme { keys: 4, ..THURSDAY }, THURSDAY],
    &[Theme { kinds: &[Shutters], ..FRIDAY }, FRIDAY],
    &[
        Theme {
            note: "Which switch would you rather step over?",
            insight: InTheWay(Some(Switches)),
            kinds: &[Shutters, Switches],
            sizes: SMALL,
            ..SATURDAY
        },
        SATURDAY,
    ],
    &[
        SUNDAY,
        Theme { kinds: &[Arrows, Coins, Ice], ..SUNDAY },
        Theme { kinds: &[Shutters, Coins, Ice], ..SUNDAY },
    ],
];

impl Theme {
    /// The theme that the stored level of `day` was made to.
    pub fn of(day: Day) -> &'static Self {
        let weekday = day.0.weekday().to_monday_zero_offset() as usize;
        let week = (day.number() as usize + 6 - weekday) / 7;
        &WEEK[weekday][week % WEEK[weekday].len()]
    }
}
