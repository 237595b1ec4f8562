//! The events by which a screen is opened, or told of something, by one that may not name it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Action, KeyContext, Screen};
use crate::{
    generator::{Day, Recipe},
    level::{CharacterSurvey, Legend, Level, RawLevel, SourceText},
    maze::{Route, Trail},
    profile::LevelId,
    store::{LevelDocument, LevelFile, PackId},
};

/// A wrapper, so that the library's public `Level` does not depend on Bevy.
#[derive(Asset, TypePath, Clone, Deref)]
pub struct LevelAsset {
    #[deref]
    pub level: Level,
    pub id: LevelId,
}

impl LevelAsset {
    pub fn new(level: Level) -> Self {
        Self { id: LevelId::of(&level.maze), level }
    }
}

/// A level that can be played.
#[derive(Clone, PartialEq)]
pub struct PlayableLevel {
    pub level: Handle<LevelAsset>,
    pub file: Option<LevelFile>,
}

/// A level's place in the library.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LibraryPosition {
    pub shelf: PackId,
    pub level: usize,
}

/// The level whose answer a screen could give away. A designer's own draft has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpoilerGuard(pub Option<LevelId>);

/// Where a level came from, which decides what Next and Leave do.
#[derive(Clone, Debug, PartialEq)]
pub enum LevelOrigin {
    Shelf(LibraryPosition),
    Alone,
    Daily(Day),
    Endless(Recipe),
    /// The editor is trying its draft. Nothing is recorded.
    Draft(SpoilerGuard),
}

impl LevelOrigin {
    /// What made the level, if the game did.
    pub fn recipe(&self) -> Option<Recipe> {
        match self {
            Self::Daily(day) => (!day.is_stored()).then(|| day.recipe()),
            Self::Endless(recipe) => Some(*recipe),
            Self::Shelf(_) | Self::Alone | Self::Draft(_) => None,
        }
    }
}

#[derive(Event, Clone, PartialEq)]
pub struct StartPlay {
    pub entry: PlayableLevel,
    pub origin: LevelOrigin,
}

/// Goes back to the level being played, at the moment `made` moves along `route`.
#[derive(Event)]
pub struct ResumePlay {
    pub route: Route,
    pub made: usize,
    pub is_pasted: bool,
}

/// Begins the level being played again, beside a ghost that makes these moves.
#[derive(Event, Clone, PartialEq)]
pub struct StartRace(pub Route);

/// Plans on from the attempt that is under way.
#[derive(Event, Clone)]
pub struct StartPlan {
    pub level: Level,
    pub made: Trail,
    pub hides_par: bool,
    /// Whose orders are listed and added to. A draft has none.
    pub record: Option<LevelId>,
}

/// Goes back to the level being played, and walks each of these as one step of the attempt.
#[derive(Event)]
pub struct WalkPlan(pub Vec<Route>);

/// The list of a level's past attempts.
#[derive(Event, Clone, PartialEq)]
pub struct ShowHistory {
    pub level: Level,
    /// What opens the level, unless it is the one being played.
    pub start: Option<Action>,
}

/// A level has been won by the player's own moves.
#[derive(Event)]
pub struct LevelWon {
    pub level: LevelId,
    pub origin: LevelOrigin,
}

#[derive(Event, Clone)]
pub struct StartReview {
    pub level: Level,
    pub secret: SpoilerGuard,
    pub hides_par: bool,
    pub route: Route,
    pub is_pasted: bool,
    pub back: Screen,
}

#[derive(Event)]
pub struct RoutePasted(pub Route);

#[derive(Event, Clone, PartialEq)]
pub struct NewDraft;

#[derive(Event, Clone, PartialEq)]
pub struct StartEditing {
    pub document: LevelDocument,
    pub secret: SpoilerGuard,
}

/// Opens the editor on a level's own file if it has one in RON, and else on a copy.
#[derive(Event, Clone, PartialEq)]
pub struct EditLevel {
    pub level: Level,
    pub file: Option<LevelFile>,
    pub secret: SpoilerGuard,
}

/// Takes over changes that were made to the open draft elsewhere, as a step that can be undone, and shows the editor.
#[derive(Event)]
pub struct ReviseDraft(pub RawLevel);

/// Puts another level in the open draft's place. It is new and unsaved, and Undo brings the old one back.
#[derive(Event)]
pub struct ReplaceDraft(pub RawLevel);

/// Another level has taken the draft's place.
#[derive(Event)]
pub struct CloseDraft;

#[derive(Event)]
pub struct StartLab {
    pub level: Level,
    pub secret: SpoilerGuard,
    /// Distances count cells from 1, as problems with a 0/1 matrix do.
    pub counts_cells: bool,
}

#[derive(Event, Clone, PartialEq)]
pub struct StartFirstExample;

#[derive(Event, Clone, PartialEq)]
pub struct NextEndless;

/// Opens today's daily level.
#[derive(Event, Clone, PartialEq)]
pub struct StartDaily;

#[derive(Event, Clone, PartialEq)]
pub struct NewPack;

/// Asks which file to open.
#[derive(Event, Clone, PartialEq)]
pub struct AskToOpen;

/// Asks what the characters of a maze are, and where its ends lie.
#[derive(Event, Clone)]
pub struct AskForLegend {
    pub source: Arc<SourceText>,
    pub legend: Legend,
    pub survey: CharacterSurvey,
    /// What is done with the answer.
    pub then: Arc<dyn Fn(Legend) -> Action + Send + Sync>,
}

impl AskForLegend {
    /// `None` if the maze is read without a doubt, or if no legend would help.
    pub fn if_needed(
        source: &SourceText,
        legend: &Legend,
        then: impl Fn(Legend) -> Action + Send + Sync + 'static,
    ) -> Option<Self> {
        let survey = source.needs_legend(legend).then(|| source.survey(legend)).flatten()?;
        Some(Self { source: Arc::new(source.clone()), legend: legend.clone(), survey, then: Arc::new(then) })
    }
}

/// Asks where all of the player's data should be written.
#[derive(Event, Clone, PartialEq)]
pub struct AskToExport;

/// Goes up from the screen with a board that is showing, as its own Back button would.
#[derive(Event)]
pub struct GoUp;

/// The list of controls, for this context or else for the present screen.
#[derive(Event, Clone, PartialEq)]
pub struct ShowControls(pub Option<KeyContext>);
