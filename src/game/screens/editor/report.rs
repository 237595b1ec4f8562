//! The editor's right panel: par, problems and the critique.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    EditorOverlays,
    commands::{choose_tile, show_cell},
    live::{ParBefore, toggle_critique, toggle_rival, toggle_route},
    what_if::WhatIf,
};
use crate::{
    art::Palette,
    coach::Critique,
    game::{
        messages::{Dialog, act, act_with, open},
        services::jobs::JobSlot,
        stage::widgets::{Tone, Viewport, Widget, theme::*},
    },
    jobs::{Analyse, Criticise},
    level::LevelProblem,
    maze::Trail,
    solver::Outcome,
    words::{sentence, sequence},
};

#[derive(SystemParam)]
pub(super) struct Findings<'w> {
    analysis: Res<'w, JobSlot<Analyse>>,
    critique: Res<'w, JobSlot<Criticise>>,
    showing: Res<'w, EditorOverlays>,
    before: Res<'w, ParBefore>,
}

impl Findings<'_> {
    /// One line, for a phone, where the report is mostly out of sight.
    pub fn summary(&self, before: &str) -> Widget {
        let (words, tone) = match self.analysis.answer().map(|analysis| &analysis.solved) {
            None => ("Solving…".into(), Tone::Muted),
            Some(None) => ("Not a level yet".into(), Tone::Muted),
            Some(Some((_, Outcome::Unsolvable(_)))) => ("Unsolvable".into(), Tone::Bad),
            Some(Some((_, Outcome::Undecided { .. }))) => ("Par is undecided".into(), Tone::Muted),
            Some(Some((_, Outcome::Solved(route)))) => (format!("Par {}", route.len()), Tone::Good),
        };
        text(format!("{before}{words}")).tone(tone)
    }
}

pub(super) fn report(findings: &Findings, what_if: &WhatIf, viewport: &Viewport) -> Widget {
    let showing = &findings.showing;
    let analysis = findings.analysis.answer();
    let errors = analysis.iter().flat_map(|analysis| &analysis.errors).map(|error| problem(error, Tone::Bad));
    let warnings =
        analysis.iter().flat_map(|analysis| &analysis.warnings).map(|warning| problem(warning, Tone::Accent));
    let pair = |chips: [Widget; 2]| {
        row()
            .gap(0.5)
            .with_all(chips.map(|chip| chip.terse(viewport.is_narrow()).node(|node| node.flex_grow = 1.0)))
    };
    column()
        .gap(0.75)
        .with(verdict(findings).least_height(size::VERDICT_HEIGHT))
        .with(pair([chip("Suggest", open(Dialog::Suggest)), chip("Furnish", open(Dialog::Furnish))]))
        .with(pair([
            toggle("Route", showing.route, act(toggle_route)),
            toggle("Critique", showing.critique, act(toggle_critique)),
        ]))
        .with(what_if.switch())
        .with_all(errors.chain(warnings))
        .with_all(findings.critique.answer().map(|answer| critique(answer, showing)))
}

fn critique(critique: &Critique, showing: &EditorOverlays) -> Widget {
    let finding = |(name, finding): (&str, String)| {
        column().gap(0.0).with(small(name)).with(small(sentence(&finding)).tone(Tone::Text))
    };
    let mut findings: Vec<Widget> = critique.findings().into_iter().map(finding).collect();
    // They would give a hidden route away.
    let rivals = critique.rivals.iter().enumerate().filter(|_| showing.route).map(|(index, rival)| {
        pressable(act_with(toggle_rival, index))
            .pad(1.0, 0.25)
            .selected(showing.rival == Some(index))
            .with(small(critique.rival_words(rival)).tone(Tone::Text))
    });
    let advice =
        (showing.route && !critique.rivals.is_empty()).then(|| small("Choose another order to see it"));
    findings.insert(2, column().gap(0.25).maybe(advice).with_all(rivals));
    let key = showing.critique.then(|| {
        column()
            .gap(0.25)
            .with(swatch(Palette::TEMPTING, "Dots: always the nearest"))
            .with(swatch(Palette::UNUSED, "Tint: spare floor"))
    });
    column().gap(0.75).maybe(key).with_all(findings)
}

/// A click shows the place. What has none offers its cure.
fn problem(problem: &LevelProblem, tone: Tone) -> Widget {
    let action = match (problem.cell, problem.lacking) {
        (None, Some(tile)) => act_with(choose_tile, tile),
        (cell, _) => act_with(show_cell, cell.unwrap_or_default()),
    };
    pressable(action).pad(1.0, 0.75).edge(tone).with(small(sentence(&problem.message)).tone(Tone::Text))
}

fn verdict(findings: &Findings) -> Widget {
    let Some(analysis) = findings.analysis.answer() else {
        return card().with(heading("Solving…").tone(Tone::Muted));
    };
    match analysis.solved.as_ref().map(|(_, outcome)| outcome) {
        None => card().with(text("Not a level yet").bold()).with(small("Par appears as soon as it is one.")),
        Some(Outcome::Unsolvable(why)) => {
            let place = why.culprits.first().copied().unwrap_or_default();
            let face = pressable(act_with(show_cell, place)).pad(1.25, 1.0).edge(Tone::Bad);
            face.with(
                column()
                    .gap(0.5)
                    .grow()
                    .with(heading("Unsolvable").tone(Tone::Bad))
                    .with(small(sentence(&why.to_string())).tone(Tone::Text)),
            )
        }
        Some(Outcome::Undecided { best_route: Some(route), lower_bound }) => card()
            .with(text("Solvable, par undecided").bold())
            .with(small(format!("At least {lower_bound}. The best route found takes {}.", route.len()))),
        Some(Outcome::Undecided { best_route: None, lower_bound }) => {
            card().with(text("Undecided").bold()).with(small(format!(
                "It is not known whether it can be won, but not in under {lower_bound} moves."
            )))
        }
        Some(Outcome::Solved(route)) => {
            let change = findings
                .before
                .0
                .filter(|&before| before != route.len())
                .map(|before| format!("{:+}", route.len() as i64 - before as i64));
            let order = match &analysis.trail.iter().flat_map(Trail::key_order).collect::<Vec<_>>()[..] {
                _ if route.is_empty() => "Won at once: add a key or an exit.".into(),
                [] => "Solvable.".into(),
                _ if !findings.showing.route => "Solvable. The route is hidden.".into(),
                order => format!("Solvable. Order: {}", sequence(order)),
            };
            let par = row()
                .with(heading(format!("Par {}", route.len())).tone(Tone::Good).one_line())
                .maybe(change.map(|change| text(change).bold().tone(Tone::Accent)));
            card().with(par).with(small(order).tone(Tone::Text))
        }
    }
}
