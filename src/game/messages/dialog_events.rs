//! The events that open a dialog which belongs to no one screen.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Action, KeyContext};
use crate::level::{Legend, SourceText, SymbolSurvey};

/// Asks for the name of a new pack.
#[derive(Event, Clone, PartialEq)]
pub struct NewPack;

/// Asks which file to open.
#[derive(Event, Clone, PartialEq)]
pub struct AskToOpen;

/// Asks for an imported maze's legend: which tile each symbol stands for, and where the start and the exit are.
#[derive(Event, Clone)]
pub struct AskForLegend {
    pub source: Arc<SourceText>,
    pub legend: Legend,
    pub survey: SymbolSurvey,
    /// Makes the action that opens the maze with the player's legend.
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

/// Opens the list of controls, for the given context or else for the present screen.
#[derive(Event, Clone, PartialEq)]
pub struct ShowControls(pub Option<KeyContext>);
