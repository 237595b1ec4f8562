//! How a player's wins have gone, over all levels.

use super::{Losses, Progress, Record, history::MOST_WINS};

/// The most wins that are compared with as many before them.
const SPAN: usize = 10;

#[derive(Default)]
pub struct Trend {
    /// The latest wins, oldest first. A win after the solution or a part of it was shown is left out.
    pub wins: Vec<Losses>,
    /// How many of the latest wins have a date. The wins before those are in no particular order.
    dated: usize,
}

impl Trend {
    pub fn of(progress: &Progress) -> Self {
        let mut wins: Vec<_> = progress.records.values().flat_map(Record::wins_without_help).collect();
        wins.sort_by_key(|win| win.when);
        wins.drain(..wins.len().saturating_sub(MOST_WINS));
        let dated = wins.iter().filter(|win| win.when > 0).count();
        Self { dated, wins: wins.into_iter().map(|win| win.losses).collect() }
    }

    /// A sentence on whether the player is getting closer to par.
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
            "{way}: your last {span} wins without help were {latest}% over it, and the {span} before were {earlier}% over."
        )
    }
}
