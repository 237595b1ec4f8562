//! Hides solutions and par, and tracks whether a solution has been shown: the next win then counts as helped.

use super::{preferences::Preferences, records::Records};
use crate::{
    game::messages::{LevelOrigin, SpoilerGuard},
    maze::Route,
    profile::{Ending, LevelId, ParDisplay, RecordChange},
    store::{Folder, LevelFile},
};

/// What a screen is about to show.
#[derive(Clone, Copy)]
pub enum Disclosure {
    Hint {
        step: usize,
    },
    /// An optimal route or a part of it: in playback, a review, the editor or the lab.
    Solution,
}

impl SpoilerGuard {
    /// The guard for a level that is being played.
    pub fn in_play(origin: &LevelOrigin, id: &LevelId) -> Self {
        match origin {
            LevelOrigin::Draft(spoiler_guard) => spoiler_guard.clone(),
            LevelOrigin::Library(_)
            | LevelOrigin::Standalone
            | LevelOrigin::Daily(_)
            | LevelOrigin::Endless(_) => Self(Some(id.clone())),
        }
    }

    /// The guard to take to the editor. It is empty for the player's own levels, and after a win at par without help.
    pub fn in_editor(self, file: Option<&LevelFile>, records: &Records) -> Self {
        let is_own = file.is_some_and(|file| file.id.is_in(Folder::Levels));
        if is_own || !self.is_kept(records) { Self(None) } else { self }
    }

    /// Whether the solution stays hidden until the player asks for it. A win at par without help lifts the guard.
    pub fn is_kept(&self, records: &Records) -> bool {
        self.0.as_ref().is_some_and(|id| !records.record(id).has_par_without_help())
    }

    /// Call this before a past attempt is shown. A route at par (3 stars) that only ever won with help counts as the
    /// solution.
    pub fn disclose_attempt(&self, route: &Route, records: &mut Records) {
        let is_answer = |id: &LevelId| {
            let is_par =
                records.best(id).is_some_and(|best| best.stars >= 3 && best.route.len() == route.len());
            is_par && records.record(id).is_helped_win(&route.to_string())
        };
        if self.is_kept(records) && self.0.as_ref().is_some_and(is_answer) {
            self.disclose(Disclosure::Solution, records);
        }
    }

    /// Marks the next win as helped, if `disclosure` gives the solution away.
    pub fn disclose(&self, disclosure: Disclosure, records: &mut Records) {
        let gives_away = match disclosure {
            // The first hint only says whether par is within reach.
            Disclosure::Hint { step } => step > 1,
            Disclosure::Solution => true,
        };
        if let Some(id) = self.0.as_ref().filter(|_| gives_away) {
            records.change(id, RecordChange::Shown);
        }
    }
}

/// Records a win, and returns whether it was helped. `was_helped` says that the same attempt has won with help
/// before, so that undoing a helped win and making it again does not clear the mark.
pub fn record_win(id: &LevelId, ending: Ending, was_helped: bool, records: &mut Records) -> bool {
    if was_helped {
        records.change(id, RecordChange::Shown);
    }
    let helped = records.record(id).shown;
    records.change(id, RecordChange::Won(ending));
    helped
}

pub fn hides_par(id: &LevelId, preferences: &Preferences, records: &Records) -> bool {
    preferences.par == ParDisplay::HiddenUntilWon && records.best(id).is_none()
}
