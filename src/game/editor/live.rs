//! The solver at the designer's side: a new analysis after every change, and then a critique.

use std::sync::Arc;

use bevy::prelude::*;

use super::{EditAction, Editor, is_editing};
use crate::{
    art::Rgb,
    coach::Critique,
    game::{
        Step,
        board::Wash,
        saving::Profile,
        screens::Screen,
        solver::{self, Answered, Solver},
    },
    level::{Problem, Sheet},
    maze::{Grid, Key, Maze},
    profile::Change,
    solver::{Budget, Flood, Outcome, solve},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ParBefore>()
        .add_plugins((solver::plugin::<Analysis>, solver::plugin::<Critique>))
        .add_observer(ask_critique)
        .add_observer(toggle.run_if(is_editing))
        .add_systems(
            OnExit(Screen::Editor),
            |mut analysis: ResMut<Solver<Analysis>>, mut critique: ResMut<Solver<Critique>>| {
                analysis.forget();
                critique.forget();
            },
        )
        .add_systems(Update, ask_analysis.run_if(is_editing).in_set(Step::Solver));
}

pub struct Analysis {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// `None` while the draft is not a level.
    pub solved: Option<(Arc<Maze>, Outcome)>,
    pub order: Vec<Key>,
    /// The floor that can't be reached, when the level can't be won.
    pub dimmed: Option<Grid<[u8; 4]>>,
}

impl Analysis {
    fn of(sheet: &Sheet, budget: &Budget) -> Self {
        let solved = sheet.level().ok().map(|level| (level.maze.clone(), solve(&level.maze, budget)));
        let (mut order, mut dimmed) = (Vec::new(), None);
        match &solved {
            Some((maze, Outcome::Solved(route))) => order = maze.key_order(maze.start(), route),
            Some((maze, Outcome::Unsolvable(_))) => {
                let reach = Flood::reach(maze);
                let tint = |cell| {
                    if maze.is_wall(cell) || reach.get(cell) == Some(true) {
                        Wash::CLEAR
                    } else {
                        Wash::tint(Rgb::INK, 165)
                    }
                };
                dimmed = Some(Grid::from_fn(reach.width(), reach.height(), tint));
            }
            _ => {}
        }
        Self { errors: sheet.errors(), warnings: sheet.warnings(), solved, order, dimmed }
    }

    pub fn par(&self) -> Option<usize> {
        self.solved.as_ref()?.1.par()
    }
}

/// Par as it was before the last stroke.
#[derive(Resource, Default)]
pub struct ParBefore(pub Option<usize>);

/// The frame thread only copies the grid. Even making a level of it is left to the solver's thread.
fn ask_analysis(
    editor: Res<Editor>,
    (mut analysis, mut critique): (ResMut<Solver<Analysis>>, ResMut<Solver<Critique>>),
    mut before: ResMut<ParBefore>,
    (mut asked, mut mid_stroke): (Local<u64>, Local<bool>),
) {
    let is_new = analysis.answer().is_none() && !analysis.is_working();
    *mid_stroke &= editor.drag.is_some();
    if !is_new && *asked == editor.draft.revision() {
        return;
    }
    match analysis.answer() {
        _ if is_new => before.0 = None,
        Some(analysis) if !*mid_stroke => before.0 = analysis.par(),
        _ => {}
    }
    (*asked, *mid_stroke) = (editor.draft.revision(), editor.drag.is_some());
    let sheet = editor.draft.sheet().clone();
    analysis.ask(move |budget| Analysis::of(&sheet, budget));
    critique.forget();
}

fn ask_critique(
    _: On<Answered<Analysis>>,
    analysis: Res<Solver<Analysis>>,
    mut critique: ResMut<Solver<Critique>>,
) {
    if let Some((maze, Outcome::Solved(route))) =
        analysis.answer().and_then(|analysis| analysis.solved.clone())
    {
        critique.ask(move |budget| Critique::new(&maze, &route, budget));
    }
}

fn toggle(action: On<EditAction>, mut editor: ResMut<Editor>, mut profile: ResMut<Profile>) {
    match *action {
        EditAction::ToggleRoute => editor.show_route ^= true,
        EditAction::ToggleCritique => editor.show_critique ^= true,
        _ => return,
    }
    if let Some(original) = editor.copy_of.as_ref().filter(|_| editor.show_route) {
        profile.record(original, Change::Shown);
    }
}
