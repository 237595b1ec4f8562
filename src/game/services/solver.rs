//! The solver plugin. It finds each level's par off the frame, caches it, and awards stars from it.
//!
//! Par is never stored. Play triggers [`FindPar`] and reads [`CurrentPar`]; lists of levels call [`Pars::request`].

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::{
    jobs::{JobFinished, JobSlot, clear_job},
    records::Records,
};
use crate::{
    game::messages::{LevelAsset, LevelWon, Screen},
    jobs::{Batch, JobProgress, Solution, Solve},
    maze::{KeySet, Maze},
    profile::{LevelId, RecordChange, stars},
    solver::Outcome,
};

/// The levels of a list are solved this many at a time, so that the first pars appear soon.
const BATCH_SIZE: usize = 12;

pub fn plugin(app: &mut App) {
    app.init_resource::<Pars>()
        .init_resource::<JobSlot<Solve, CurrentLevel>>()
        .init_resource::<JobSlot<Solve, WonLevel>>()
        .init_resource::<JobSlot<Batch<Solve>, ListedLevels>>()
        .add_observer(solve_current_level)
        .add_observer(rate_win)
        .add_observer(cache_current_level)
        .add_observer(cache_won_level)
        .add_observer(cache_listed_levels)
        .add_systems(PostUpdate, solve_listed_levels);
    for screen in [Screen::Title, Screen::Levels, Screen::Editor] {
        app.add_systems(OnEnter(screen), clear_job::<Solve, CurrentLevel>);
    }
}

/// Makes this the level that [`CurrentPar`] is about, and solves it unless the cache has a decided outcome for it.
#[derive(Event)]
pub struct FindPar(pub LevelAsset);

/// What the solver has found for each level.
#[derive(Resource, Default)]
pub struct Pars {
    /// The maze is kept since two mazes can share an id: ids come from the rows, which hide an exit on a wall or the
    /// start.
    cache: HashMap<LevelId, (Arc<Maze>, Solution)>,
    current: Option<LevelId>,
    /// The levels that this frame has requested and that are not in the cache.
    requested: Vec<LevelAsset>,
}

// The tags of the three job slots. A level that is won before its par is known has a slot of its own, so that going
// on to the next level does not cancel the search.
struct CurrentLevel(LevelAsset);
struct WonLevel(LevelAsset);
struct ListedLevels(Vec<LevelAsset>);

impl Pars {
    /// The outcome for a level in a list. It is `None` until a short search has answered, so call this every frame.
    pub fn request(&mut self, level: &LevelAsset) -> Option<&Outcome> {
        if !self.cache.contains_key(&level.id) {
            self.requested.push(level.clone());
        }
        self.cache.get(&level.id).map(|(_, solution)| &solution.outcome)
    }

    /// The cached outcome, unless it is undecided. A new search may do better than that.
    fn decided(&self, level: &LevelAsset) -> Option<&Outcome> {
        let (maze, Solution { outcome, .. }) = self.cache.get(&level.id)?;
        (*maze == level.maze && !matches!(outcome, Outcome::Undecided { .. })).then_some(outcome)
    }

    fn insert(&mut self, level: &LevelAsset, solution: &Solution, records: &mut Records) {
        award_stars(&level.id, &solution.outcome, records);
        self.cache.insert(level.id.clone(), (level.maze.clone(), solution.clone()));
    }
}

/// What the solver knows about the level that is being played.
#[derive(SystemParam)]
pub struct CurrentPar<'w> {
    pars: Res<'w, Pars>,
    search: Res<'w, JobSlot<Solve, CurrentLevel>>,
}

impl CurrentPar<'_> {
    fn solution(&self) -> Option<&Solution> {
        let id = self.pars.current.as_ref().filter(|_| !self.search.is_running())?;
        self.pars.cache.get(id).map(|(_, solution)| solution)
    }

    /// `None` while the search is running.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.solution().map(|solution| &solution.outcome)
    }

    /// Par itself, if the level has been solved.
    pub fn moves(&self) -> Option<usize> {
        self.outcome()?.par()
    }

    pub fn optional_keys(&self) -> KeySet {
        self.solution().map(|solution| solution.optional_keys).unwrap_or_default()
    }

    /// The bounds on par that the running search has reported.
    pub fn bounds(&self) -> Option<JobProgress> {
        self.search.progress()
    }

    pub fn is_changed(&self) -> bool {
        self.search.is_changed()
    }
}

/// Gives a level's best route the stars that `outcome` proves it to deserve. Stars are never lowered.
fn award_stars(id: &LevelId, outcome: &Outcome, records: &mut Records) {
    if let Some((best, least_par)) = records.best(id).zip(outcome.least_par())
        && stars(best.route.len(), least_par) > best.stars
    {
        records.change(id, RecordChange::Rated { least_par });
    }
}

fn solve_current_level(
    find: On<FindPar>,
    mut pars: ResMut<Pars>,
    mut search: ResMut<JobSlot<Solve, CurrentLevel>>,
    mut records: ResMut<Records>,
) {
    let level = &find.0;
    pars.current = Some(level.id.clone());
    search.clear();
    match pars.decided(level) {
        Some(outcome) => award_stars(&level.id, outcome, &mut records),
        None => search.start_for(CurrentLevel(level.clone()), Solve::from_start(&level.maze)),
    }
}

fn rate_win(
    won: On<LevelWon>,
    current: CurrentPar,
    mut search: ResMut<JobSlot<Solve, WonLevel>>,
    mut records: ResMut<Records>,
) {
    match current.outcome() {
        Some(outcome) => award_stars(&won.level.id, outcome, &mut records),
        None => search.start_for(WonLevel(won.level.clone()), Solve::from_start(&won.level.maze)),
    }
}

fn solve_listed_levels(mut pars: ResMut<Pars>, mut search: ResMut<JobSlot<Batch<Solve>, ListedLevels>>) {
    let mut levels = std::mem::take(&mut pars.requested);
    if !levels.is_empty() && !search.is_running() {
        levels.truncate(BATCH_SIZE);
        let jobs = levels.iter().map(|level| Solve::from_start(&level.maze)).collect();
        search.start_for(ListedLevels(levels), Batch(jobs));
    }
}

fn cache_current_level(
    _: On<JobFinished<Solve, CurrentLevel>>,
    search: Res<JobSlot<Solve, CurrentLevel>>,
    mut pars: ResMut<Pars>,
    mut records: ResMut<Records>,
) {
    if let Some((CurrentLevel(level), solution)) = search.tag_and_answer() {
        pars.insert(level, solution, &mut records);
    }
}

fn cache_won_level(
    _: On<JobFinished<Solve, WonLevel>>,
    search: Res<JobSlot<Solve, WonLevel>>,
    mut pars: ResMut<Pars>,
    mut records: ResMut<Records>,
) {
    if let Some((WonLevel(level), solution)) = search.tag_and_answer() {
        pars.insert(level, solution, &mut records);
    }
}

/// A batch's short search never replaces what a full search has found meanwhile.
fn cache_listed_levels(
    _: On<JobFinished<Batch<Solve>, ListedLevels>>,
    search: Res<JobSlot<Batch<Solve>, ListedLevels>>,
    mut pars: ResMut<Pars>,
    mut records: ResMut<Records>,
) {
    let Some((ListedLevels(levels), solutions)) = search.tag_and_answer() else { return };
    for (level, solution) in levels.iter().zip(solutions) {
        if !pars.cache.contains_key(&level.id) {
            pars.insert(level, solution, &mut records);
        }
    }
}
