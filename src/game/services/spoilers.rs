//! What counts as being shown a level's answer, and what is kept from a player until then.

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
    /// A better move, order or route, in a review.
    BetterWay,
    OptimalRoute,
    /// The lab, which ends in the route.
    Search,
}

impl SpoilerGuard {
    /// Of a level that is being played.
    pub fn in_play(origin: &LevelOrigin, id: &LevelId) -> Self {
        match origin {
            LevelOrigin::Draft(secret) => secret.clone(),
            LevelOrigin::Shelf(_) | LevelOrigin::Alone | LevelOrigin::Daily(_) | LevelOrigin::Endless(_) => {
                Self(Some(id.clone()))
            }
        }
    }

    /// What is left of it when the player takes the level to the editor. Their own levels have none.
    pub fn in_editor(self, file: Option<&LevelFile>, records: &Records) -> Self {
        let is_own = file.is_some_and(|file| file.id.is_in(Folder::Levels));
        if is_own || !self.is_kept(records) { Self(None) } else { self }
    }

    /// Whether the answer stays hidden until it is asked for. A par without help ends that.
    pub fn is_kept(&self, records: &Records) -> bool {
        self.0.as_ref().is_some_and(|id| !records.record(id).has_par_without_help())
    }

    /// For a past attempt that is about to be shown. A par that was only made with help is the answer itself.
    pub fn disclose_attempt(&self, route: &Route, records: &mut Records) {
        let is_answer = |id: &LevelId| {
            let is_par =
                records.best(id).is_some_and(|best| best.stars >= 3 && best.route.len() == route.len());
            is_par && records.record(id).is_helped_win(&route.to_string())
        };
        if self.is_kept(records) && self.0.as_ref().is_some_and(is_answer) {
            self.disclose(Disclosure::OptimalRoute, records);
        }
    }

    /// Marks the next win as helped, if this gives the answer away.
    pub fn disclose(&self, disclosure: Disclosure, records: &mut Records) {
        let gives_away = match disclosure {
            // The first only says whether par is within reach.
            Disclosure::Hint { step } => step > 1,
            Disclosure::BetterWay | Disclosure::OptimalRoute | Disclosure::Search => true,
        };
        if let Some(id) = self.0.as_ref().filter(|_| gives_away) {
            records.change(id, RecordChange::Shown);
        }
    }
}

/// Records a win, and returns whether it was helped. Undoing a helped win and making it again is no
/// way round that, which `was_helped` is for.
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
