//! The solver at the designer's side: a new analysis after every change, and then a critique.

use bevy::prelude::*;

use super::{EditorOverlays, OpenDraft, Original, Toolbox, is_editing};
use crate::{
    game::{
        messages::{Phase, Screen},
        services::{
            jobs::{JobFinished, JobSlot, forget},
            records::Records,
            spoilers::Disclosure,
        },
    },
    jobs::{Analyse, Criticise},
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ParBefore>()
        .init_resource::<JobSlot<Analyse>>()
        .init_resource::<JobSlot<Criticise>>()
        .add_observer(ask_critique)
        .add_systems(OnExit(Screen::Editor), (forget::<Analyse>, forget::<Criticise>))
        .add_systems(Update, ask_analysis.run_if(is_editing).in_set(Phase::Jobs));
}

/// Par as it was before the last stroke.
#[derive(Resource, Default)]
pub struct ParBefore(pub Option<usize>);

#[derive(Default)]
struct LastAsked {
    revision: u64,
    mid_stroke: bool,
}

fn ask_analysis(
    (draft, tools): (Res<OpenDraft>, Res<Toolbox>),
    (mut analysis, mut critique): (ResMut<JobSlot<Analyse>>, ResMut<JobSlot<Criticise>>),
    (mut before, mut showing): (ResMut<ParBefore>, ResMut<EditorOverlays>),
    mut last: Local<LastAsked>,
) {
    let is_new = analysis.answer().is_none() && !analysis.is_working();
    last.mid_stroke &= tools.is_dragging();
    if !is_new && last.revision == draft.revision() {
        return;
    }
    if is_new {
        before.0 = None;
    } else if let Some(analysis) = analysis.answer().filter(|_| !last.mid_stroke) {
        before.0 = analysis.par();
    }
    *last = LastAsked { revision: draft.revision(), mid_stroke: tools.is_dragging() };
    analysis.ask(Analyse(draft.sheet().clone()));
    critique.forget();
    showing.rival = None;
}

fn ask_critique(
    _: On<JobFinished<Analyse>>,
    analysis: Res<JobSlot<Analyse>>,
    mut critique: ResMut<JobSlot<Criticise>>,
) {
    if let Some((maze, Outcome::Solved(optimal))) =
        analysis.answer().and_then(|analysis| analysis.solved.clone())
    {
        critique.ask(Criticise { maze, optimal });
    }
}

pub(super) fn toggle_route(
    mut showing: ResMut<EditorOverlays>,
    original: Res<Original>,
    mut records: ResMut<Records>,
) {
    showing.route = !showing.route;
    if showing.route {
        original.disclose(Disclosure::OptimalRoute, &mut records);
    }
}

pub(super) fn toggle_critique(mut showing: ResMut<EditorOverlays>) {
    showing.critique = !showing.critique;
}

/// Choosing it again puts it away.
pub(super) fn toggle_rival(In(index): In<usize>, mut showing: ResMut<EditorOverlays>) {
    showing.rival = Some(index).filter(|_| showing.rival != Some(index));
}
