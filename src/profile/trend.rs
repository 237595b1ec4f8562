//! How a player's wins have gone, over all levels.

use super::{Losses, Progress};

/// How many of the latest wins are compared with as many before them.
const SPAN: usize = 10;

#[derive(Default)]
pub struct Trend {
    /// The wins that are kept, oldest first. Helped ones say nothing about the player, and are left out.
    pub wins: Vec<Losses>,
    /// How many of the latest have a date. The others come in no order.
    dated: usize,
}

impl Trend {
    pub fn of(progress: &Progress) -> Self {
        let attempts =
            progress.records.values().flat_map(|record| &record.history).filter(|past| !past.helped);
        let mut wins: Vec<(i64, Losses)> =
            attempts.filter_map(|past| Some((past.when, past.losses?))).collect();
        wins.sort_by_key(|&(when, _)| when);
        let dated = wins.iter().filter(|&&(when, _)| when > 0).count();
        Self { dated, wins: wins.into_iter().map(|(_, losses)| losses).collect() }
    }

    /// Whether the player is getting closer to par.
    pub fn words(&self) -> String {
        let span = SPAN.min(self.dated / 2);
        if span < 2 {
            return "Win a few more levels to see which way this is going.".into();
        }
        let percent = |wins: &[Losses]| {
            (100.0 * wins.iter().map(|win| win.part(win.lost())).sum::<f32>() / span as f32).round()
        };
        let (earlier, latest) = self.wins[self.wins.len() - 2 * span..].split_at(span);
        let (earlier, latest) = (percent(earlier), percent(latest));
        let way = match latest - earlier {
            ..-1.0 => "You are getting closer to par",
            ..=1.0 => "You are holding steady",
            _ => "You are farther from par than you were",
        };
        format!(
            "{way}: your last {span} wins were {latest}% over it, and the {span} before were {earlier}% over."
        )
    }
}
