//! How a player's wins have gone, from level to level.

use std::collections::BTreeMap;

use super::{LevelId, Losses, Progress, history::MOST_WINS};

/// The most wins that are compared with as many before them.
const SPAN: usize = 10;

#[derive(Default)]
pub struct Trend {
    /// The latest wins, oldest first, each with its level's name. A win with help or without a date is left out.
    pub wins: Vec<(String, Losses)>,
}

impl Trend {
    /// Fewer wins than this show no trend.
    pub const LEAST_WINS: usize = 10;

    /// Only the wins of `levels` count. Each level comes with its name.
    pub fn of<'a>(progress: &Progress, levels: impl IntoIterator<Item = (&'a LevelId, String)>) -> Self {
        let levels: BTreeMap<&LevelId, String> = levels.into_iter().collect();
        let mut wins = Vec::new();
        for (id, name) in levels {
            let dated = progress.record(id).wins_without_help().into_iter().filter(|win| win.when > 0);
            wins.extend(dated.map(|win| (win.when, name.clone(), win.losses)));
        }
        wins.sort_by_key(|&(when, ..)| when);
        wins.drain(..wins.len().saturating_sub(MOST_WINS));
        Self { wins: wins.into_iter().map(|(_, name, losses)| (name, losses)).collect() }
    }

    /// A sentence on whether the player is getting closer to par, once there are enough wins.
    pub fn words(&self) -> Option<String> {
        if self.wins.len() < Self::LEAST_WINS {
            return None;
        }
        let span = SPAN.min(self.wins.len() / 2);
        let percent = |wins: &[(String, Losses)]| {
            (100.0 * wins.iter().map(|(_, win)| win.part(win.lost())).sum::<f32>() / span as f32).round()
        };
        let (earlier, latest) = self.wins[self.wins.len() - 2 * span..].split_at(span);
        let (earlier, latest) = (percent(earlier), percent(latest));
        let way = match latest - earlier {
            ..-1.0 => "You are getting closer to par",
            ..=1.0 => "You are holding steady",
            _ => "You are farther from par than you were",
        };
        Some(format!(
            "{way}: your last {span} wins without help were {latest}% over it, and the {span} before were {earlier}% over."
        ))
    }
}
