//! Live analysis: the draft is solved after every change. If par is found, a critique of its design follows.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{EditorOverlays, OpenDraft, OriginalSpoilerGuard, Toolbox, is_editing};
use crate::{
    coach::{Critique, Setback},
    game::{
        messages::{Phase, Screen},
        services::{
            jobs::{JobFinished, JobSlot, clear_job},
            records::Records,
            spoilers::Disclosure,
        },
    },
    jobs::{Analyse, Criticise},
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<BeforeEdit>()
        .init_resource::<JobSlot<Analyse>>()
        .init_resource::<JobSlot<Criticise, ForDraft>>()
        .add_observer(start_critique)
        .add_systems(OnExit(Screen::Editor), (clear_job::<Analyse, ()>, clear_job::<Criticise, ForDraft>))
        .add_systems(Update, start_analysis.run_if(is_editing).in_set(Phase::Jobs));
}

/// Tells the draft's critique job apart from other `Criticise` jobs.
#[derive(Default)]
pub struct ForDraft;

/// What was known about the draft before the last stroke.
#[derive(Resource, Default)]
pub struct BeforeEdit {
    pub par: Option<usize>,
    /// The last critique that was finished. It is older than `par` if the draft has had none since.
    critique: Option<Critique>,
}

/// What is known about the draft, and which parts of that are switched on.
#[derive(SystemParam)]
pub(super) struct AnalysisResults<'w> {
    pub analysis: Res<'w, JobSlot<Analyse>>,
    pub critique: Res<'w, JobSlot<Criticise, ForDraft>>,
    pub overlays: Res<'w, EditorOverlays>,
    pub before_edit: Res<'w, BeforeEdit>,
}

impl AnalysisResults<'_> {
    /// What the last stroke has cost the level.
    pub fn setbacks(&self) -> Vec<Setback> {
        let critiques = self.critique.answer().zip(self.before_edit.critique.as_ref());
        critiques.map(|(new, old)| new.setbacks_since(old)).unwrap_or_default()
    }
}

/// The draft as it was when the last analysis began.
#[derive(Default)]
struct LastAnalysed {
    revision: u64,
    mid_stroke: bool,
}

fn start_analysis(
    draft: Res<OpenDraft>,
    tools: Res<Toolbox>,
    mut analysis: ResMut<JobSlot<Analyse>>,
    mut critique: ResMut<JobSlot<Criticise, ForDraft>>,
    mut before_edit: ResMut<BeforeEdit>,
    mut overlays: ResMut<EditorOverlays>,
    mut last: Local<LastAnalysed>,
) {
    let is_new = analysis.answer().is_none() && !analysis.is_running();
    last.mid_stroke &= tools.is_dragging();
    if !is_new && last.revision == draft.revision() {
        return;
    }
    if is_new {
        *before_edit = BeforeEdit::default();
    } else if let Some(analysis) = analysis.answer().filter(|_| !last.mid_stroke) {
        before_edit.par = analysis.par();
        before_edit.critique = critique.answer().cloned().or(before_edit.critique.take());
    }
    *last = LastAnalysed { revision: draft.revision(), mid_stroke: tools.is_dragging() };
    analysis.start(Analyse(draft.raw_level().clone()));
    critique.clear();
    overlays.rival = None;
}

fn start_critique(
    _: On<JobFinished<Analyse>>,
    analysis: Res<JobSlot<Analyse>>,
    mut critique: ResMut<JobSlot<Criticise, ForDraft>>,
) {
    if let Some((maze, Outcome::Solved(optimal))) =
        analysis.answer().and_then(|analysis| analysis.solved.clone())
    {
        critique.start(Criticise { maze, optimal });
    }
}

pub(super) fn toggle_route(
    mut overlays: ResMut<EditorOverlays>,
    original: Res<OriginalSpoilerGuard>,
    mut records: ResMut<Records>,
) {
    overlays.route = !overlays.route;
    if overlays.route {
        original.disclose(Disclosure::Solution, &mut records);
    }
}

pub(super) fn toggle_more(mut overlays: ResMut<EditorOverlays>) {
    overlays.shows_more = !overlays.shows_more;
}

pub(super) fn toggle_critique(mut overlays: ResMut<EditorOverlays>) {
    overlays.critique = !overlays.critique;
}

/// Shows the route of a rival (another order of the keys that also wins), or hides that route if it is showing.
pub(super) fn toggle_rival(In(index): In<usize>, mut overlays: ResMut<EditorOverlays>) {
    overlays.rival = Some(index).filter(|_| overlays.rival != Some(index));
}
