//! The events that open play, a plan, a review, past attempts or the lab, or that tell of something that happened
//! there.

use bevy::prelude::*;

use super::{Action, LevelAsset, LevelOrigin, PlayableLevel, Screen, SpoilerGuard};
use crate::{
    level::Level,
    maze::{Route, Trail},
    profile::LevelId,
};

#[derive(Event, Clone, PartialEq)]
pub struct StartPlay {
    pub level: PlayableLevel,
    pub origin: LevelOrigin,
}

/// Goes back to the level being played, with the first `made` moves of `route` made. Redo makes the rest.
#[derive(Event)]
pub struct ResumePlay {
    pub route: Route,
    pub made: usize,
    /// The route is not the player's own, so a win from it sets no record.
    pub is_pasted: bool,
}

/// Restarts the level being played, beside a ghost: a second figure on the board, which makes these moves.
#[derive(Event, Clone, PartialEq)]
pub struct StartRace(pub Route);

/// Opens the plan screen, where the player picks cells in order and sees the moves that would follow the moves `made`.
#[derive(Event, Clone)]
pub struct StartPlan {
    pub level: LevelAsset,
    pub made: Trail,
    pub hides_par: bool,
    /// The level whose saved progress lists the plans that have been tried. It is `None` for a draft.
    pub record: Option<LevelId>,
}

/// Goes back to the level being played and walks a plan: a route to each picked cell. One Undo takes back one route.
#[derive(Event)]
pub struct WalkPlan(pub Vec<Route>);

/// Opens the list of a level's past attempts.
#[derive(Event, Clone, PartialEq)]
pub struct ShowHistory {
    pub level: LevelAsset,
    /// The action that opens the level, or `None` if the level is being played already.
    pub start: Option<Action>,
}

/// A level has been won by the player's own moves, and the win is in its record.
#[derive(Event)]
pub struct LevelWon {
    pub level: LevelAsset,
    pub origin: LevelOrigin,
}

/// Opens the review of `route`, which compares it with the optimum.
#[derive(Event, Clone)]
pub struct StartReview {
    pub level: LevelAsset,
    pub spoiler_guard: SpoilerGuard,
    pub hides_par: bool,
    pub route: Route,
    pub is_pasted: bool,
    /// The screen that leaving the review leads to.
    pub back: Screen,
}

/// A route has been pasted during play or a review.
#[derive(Event)]
pub struct RoutePasted(pub Route);

/// Opens the lab, the screen that shows searches at work, on a copy of a level, which can be changed there.
#[derive(Event)]
pub struct StartLab {
    pub level: Level,
    pub spoiler_guard: SpoilerGuard,
    /// Distances count the cells of a way and not its moves, so the start is 1, as in path problems on a 0/1 matrix.
    pub counts_cells: bool,
}

/// Opens the lab on the first of its examples.
#[derive(Event, Clone, PartialEq)]
pub struct StartFirstExample;

/// Opens the next level of Endless, the run of generated levels.
#[derive(Event, Clone, PartialEq)]
pub struct NextEndless;

/// Opens today's daily level.
#[derive(Event, Clone, PartialEq)]
pub struct StartDaily;
