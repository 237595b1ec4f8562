//! The editor's right panel: what the last edit has cost, par, the twists, problems and the critique.

use super::{
    EditorOverlays,
    analysis::{AnalysisResults, toggle_critique, toggle_rival, toggle_route},
    drawing::{choose_tile, show_cell},
    what_if::WhatIf,
};
use crate::{
    art::Palette,
    coach::{Audience, Critique, Twist},
    game::{
        messages::{Dialog, act, act_with, open},
        stage::widgets::{Tone, Viewport, Widget, theme::*},
    },
    level::LevelProblem,
    maze::Trail,
    solver::Outcome,
    words::{count, sentence, sequence},
};

impl AnalysisResults<'_> {
    /// Par, or why there is none, in one line. It is for a phone, where the report is mostly out of sight.
    pub fn summary(&self, prefix: &str) -> Widget {
        let (words, tone) = match self.analysis.answer().map(|analysis| &analysis.solved) {
            None => ("Solving…".into(), Tone::Muted),
            Some(None) => ("Not a level yet".into(), Tone::Muted),
            Some(Some((_, Outcome::Unsolvable(_)))) => ("Unsolvable".into(), Tone::Bad),
            Some(Some((_, Outcome::Undecided { .. }))) => ("Par is undecided".into(), Tone::Muted),
            Some(Some((_, Outcome::Solved(route)))) => match self.setbacks().first() {
                Some(setback) => (format!("Par {}. {}", route.len(), setback.headline()), Tone::Accent),
                None => (format!("Par {}", route.len()), Tone::Good),
            },
        };
        text(format!("{prefix}{words}")).tone(tone)
    }
}

pub(super) fn report(results: &AnalysisResults, what_if: &WhatIf, viewport: &Viewport) -> Widget {
    let overlays = &results.overlays;
    let analysis = results.analysis.answer();
    let errors = analysis.iter().flat_map(|analysis| &analysis.errors).map(|error| problem(error, Tone::Bad));
    let warnings =
        analysis.iter().flat_map(|analysis| &analysis.warnings).map(|warning| problem(warning, Tone::Accent));
    let pair = |chips: [Widget; 2]| {
        row().gap(0.5).with_all(
            chips.map(|chip| chip.hide_shortcut(viewport.is_narrow()).node(|node| node.flex_grow = 1.0)),
        )
    };
    column()
        .gap(0.75)
        .maybe(setbacks(results))
        .with(verdict(results).min_height(size::VERDICT_HEIGHT))
        .with_all(results.critique.answer().map(|critique| twists(critique, overlays)).unwrap_or_default())
        .with(pair([chip("Suggest", open(Dialog::Suggest)), chip("Furnish", open(Dialog::Furnish))]))
        .with(pair([
            toggle("Route", overlays.route, act(toggle_route)),
            toggle("Critique", overlays.critique, act(toggle_critique)),
        ]))
        .with(what_if.controls())
        .with_all(errors.chain(warnings))
        .with_all(results.critique.answer().map(|answer| critique(answer, overlays)))
}

/// The card that says what the last edit has cost the level, if anything.
fn setbacks(results: &AnalysisResults) -> Option<Widget> {
    let setbacks = results.setbacks();
    let lines = setbacks.iter().map(|setback| {
        small(if results.overlays.route { setback.words() } else { setback.headline().into() })
            .tone(Tone::Text)
    });
    (!setbacks.is_empty()).then(|| card().edge(Tone::Accent).with_all(lines))
}

/// A line for each twist. A click shows its cell.
fn twists(critique: &Critique, overlays: &EditorOverlays) -> Vec<Widget> {
    let line = |twist: &Twist| {
        let words = small(sentence(&twist.words(Audience::Board))).tone(Tone::Text);
        pressable(act_with(show_cell, twist.cell)).pad(1.0, 0.75).with(words)
    };
    match critique.twists.as_deref() {
        None => vec![small("The level is too large to look for twists.")],
        Some([]) => Vec::new(),
        // A twist would give a hidden route away.
        Some(twists) if !overlays.route => {
            vec![small(format!("{}, shown with the route.", count(twists.len(), "twist")))]
        }
        Some(twists) => twists.iter().map(line).collect(),
    }
}

fn critique(critique: &Critique, overlays: &EditorOverlays) -> Widget {
    let finding = |(name, finding): (&str, String)| {
        column().gap(0.0).with(small(name)).with(small(sentence(&finding)).tone(Tone::Text))
    };
    let mut findings: Vec<Widget> = critique.findings().into_iter().map(finding).collect();
    // The rivals (other key orders that also win) would give a hidden route away.
    let rivals = critique.rivals.iter().enumerate().filter(|_| overlays.route).map(|(index, rival)| {
        pressable(act_with(toggle_rival, index))
            .pad(1.0, 0.25)
            .selected(overlays.rival == Some(index))
            .with(small(critique.rival_words(rival)).tone(Tone::Text))
    });
    let advice =
        (overlays.route && !critique.rivals.is_empty()).then(|| small("Choose another order to see it"));
    // The rivals go under the second finding, "Key orders".
    findings.insert(2, column().gap(0.25).maybe(advice).with_all(rivals));
    let legend = overlays.critique.then(|| {
        column()
            .gap(0.25)
            .with(swatch(Palette::TEMPTING, "Dots: always the nearest"))
            .with(swatch(Palette::UNUSED, "Tint: spare floor"))
    });
    column().gap(0.75).maybe(legend).with_all(findings)
}

/// A click shows the problem's cell. If the problem is a missing tile, a click chooses that tile instead.
fn problem(problem: &LevelProblem, tone: Tone) -> Widget {
    let action = match (problem.cell, problem.lacking) {
        (None, Some(tile)) => act_with(choose_tile, tile),
        (cell, _) => act_with(show_cell, cell.unwrap_or_default()),
    };
    pressable(action).pad(1.0, 0.75).edge(tone).with(small(sentence(&problem.message)).tone(Tone::Text))
}

/// The card that gives par, or says why there is none.
fn verdict(results: &AnalysisResults) -> Widget {
    let Some(analysis) = results.analysis.answer() else {
        return card().with(heading("Solving…").tone(Tone::Muted));
    };
    match analysis.solved.as_ref().map(|(_, outcome)| outcome) {
        None => card().with(text("Not a level yet").bold()).with(small("Par appears as soon as it is one.")),
        Some(Outcome::Unsolvable(why)) => {
            let place = why.culprits.first().copied().unwrap_or_default();
            let title = heading("Unsolvable").tone(Tone::Bad);
            let reason = small(sentence(&why.to_string())).tone(Tone::Text);
            let words = column().gap(0.5).grow().with(title).with(reason);
            pressable(act_with(show_cell, place)).pad(1.25, 1.0).edge(Tone::Bad).with(words)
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
            let other_par = results.before_edit.par.filter(|&before| before != route.len());
            let change = other_par.map(|before| format!("{:+}", route.len() as i64 - before as i64));
            let order = match &analysis.trail.iter().flat_map(Trail::key_order).collect::<Vec<_>>()[..] {
                _ if route.is_empty() => "Won at once: add a key or an exit.".into(),
                [] => "Solvable.".into(),
                _ if !results.overlays.route => "Solvable. The route is hidden.".into(),
                order => format!("Solvable. Order: {}", sequence(order)),
            };
            let par = row()
                .with(heading(format!("Par {}", route.len())).tone(Tone::Good).one_line())
                .maybe(change.map(|change| text(change).bold().tone(Tone::Muted)));
            card().with(par).with(small(order).tone(Tone::Text))
        }
    }
}
