//! The editor's right panel: par, problems and the critique.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Showing,
    commands::{choose_tile, show_cell},
    live::{ParBefore, toggle_critique, toggle_route},
};
use crate::{
    art::Palette,
    game::{
        messages::{act, act_with},
        services::jobs::Asked,
        stage::widgets::{Tone, Widget, theme::*},
    },
    jobs::{Analyse, Criticise},
    level::Problem,
    maze::Trail,
    solver::Outcome,
    words::{sentence, sequence},
};

#[derive(SystemParam)]
pub(super) struct Findings<'w> {
    analysis: Res<'w, Asked<Analyse>>,
    critique: Res<'w, Asked<Criticise>>,
    showing: Res<'w, Showing>,
    before: Res<'w, ParBefore>,
}

pub(super) fn report(findings: &Findings) -> Widget {
    let showing = &findings.showing;
    let analysis = findings.analysis.answer();
    let errors = analysis.iter().flat_map(|analysis| &analysis.errors).map(|error| problem(error, Tone::Bad));
    let warnings =
        analysis.iter().flat_map(|analysis| &analysis.warnings).map(|warning| problem(warning, Tone::Accent));
    let critique = findings.critique.answer().map(|critique| {
        let finding = |(name, finding): (&str, String)| {
            column().gap(0.0).with(small(name)).with(small(sentence(&finding)).tone(Tone::Text))
        };
        let key = showing.critique.then(|| {
            column()
                .gap(0.25)
                .with(swatch(Palette::TEMPTING, "Dots: nearest-first"))
                .with(swatch(Palette::UNUSED, "Tint: unused floor"))
        });
        column().gap(0.75).maybe(key).with_all(critique.findings().into_iter().map(finding))
    });
    column()
        .with(verdict(findings).least_height(size::VERDICT_HEIGHT))
        .with(toggle("Route", showing.route, act(toggle_route)))
        .with(toggle("Mark critique", showing.critique, act(toggle_critique)))
        .with_all(errors.chain(warnings))
        .with_all(critique)
}

/// A click shows the place. What has none offers its cure.
fn problem(problem: &Problem, tone: Tone) -> Widget {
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
