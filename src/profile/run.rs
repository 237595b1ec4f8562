//! A run of Endless, the mode of one generated level after another: the levels won so far, and how hard the next is.

use serde::{Deserialize, Serialize};

use super::{LevelId, Progress};
use crate::generator::Recipe;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndlessRun {
    /// The recipe of the run's first level.
    first: Recipe,
    won: Vec<LevelId>,
}

impl EndlessRun {
    pub fn new(first: Recipe) -> Self {
        Self { first, won: Vec::new() }
    }

    pub fn add_win(&mut self, level: &LevelId) {
        if !self.won.contains(level) {
            self.won.push(level.clone());
        }
    }

    /// Whether both runs began with the same level.
    pub fn is_same_run(&self, other: &Self) -> bool {
        self.first == other.first
    }

    /// Adds the wins that `new` has and `old` lacks.
    pub fn add_wins(&mut self, old: Option<&Self>, new: &Self) {
        for level in new.won.iter().filter(|level| old.is_none_or(|old| !old.won.contains(level))) {
            self.add_win(level);
        }
    }

    /// The recipe of the next level: the first recipe, made a step harder for each level won at par without help.
    pub fn next_recipe(&self, seed: u64, progress: &Progress) -> Recipe {
        (0..self.pars(progress)).fold(Recipe { seed, ..self.first }, |recipe, _| recipe.harder())
    }

    pub fn wins(&self) -> usize {
        self.won.len()
    }

    /// The run in words, such as "4 won, 3 at par". A win after the solution or a part of it was shown is not at par.
    pub fn words(&self, progress: &Progress) -> String {
        format!("{} won, {} at par", self.wins(), self.pars(progress))
    }

    fn pars(&self, progress: &Progress) -> usize {
        self.won.iter().filter(|level| progress.record(level).has_par_without_help()).count()
    }
}
