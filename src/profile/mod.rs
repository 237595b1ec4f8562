//! What the game remembers about a player: progress, daily wins, an Endless run, the last level opened, and settings.

mod bookmark;
mod daily_result;
mod diary;
mod history;
mod progress;
mod record;
mod run;
mod settings;
#[cfg(test)]
pub mod tests;
mod trend;

pub use bookmark::{Bookmark, BookmarkChange};
pub use daily_result::{daily_level, daily_result};
pub use diary::Diary;
pub use history::{Ending, Losses, PastAttempt, TriedOrder};
pub use progress::{FirstProgress, LevelId, Progress};
pub use record::{Record, RecordChange, stars};
pub use run::EndlessRun;
pub use settings::{ParDisplay, Settings, SystemWishes};
pub use trend::Trend;
