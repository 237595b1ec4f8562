//! The editor's right panel: what the last edit has cost, par, the level's idea, its difficulty and any problems. The
//! rest of the critique is folded away.

use super::{
    EditorOverlays,
    analysis::{AnalysisResults, toggle_critique, toggle_more, toggle_rival, toggle_route},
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
    maze::{Tile, Trail},
    solver::Outcome,
    words::{count, sentence, sequence},
};

const HOW_TO_BEGIN: &str = "Place a start, and a key or an exit.";

impl AnalysisResults<'_> {
    /// Par, or why there is none, in one line. It is for a phone, where the report is mostly out of sight.
    pub fn summary(&self) -> Widget {
        let (words, tone) = match self.analysis.answer().map(|analysis| &analysis.solved) {
            None => ("Solving…".into(), Tone::Muted),
            Some(None) => (self.why_no_level().into(), Tone::Muted),
            Some(Some((_, Outcome::Unsolvable(_)))) => ("It can't be won".into(), Tone::Bad),
            Some(Some((_, Outcome::Undecided { .. }))) => ("Par is not known".into(), Tone::Muted),
            Some(Some((_, Outcome::Solved(route)))) if route.is_empty() => (HOW_TO_BEGIN.into(), Tone::Muted),
            Some(Some((_, Outcome::Solved(route)))) => match self.setbacks().first() {
                Some(setback) => (format!("Par {}. {}", route.len(), setback.headline()), Tone::Accent),
                None => (format!("Par {}", route.len()), Tone::Good),
            },
        };
        text(words).tone(tone)
    }

    fn why_no_level(&self) -> &'static str {
        let mut errors = self.analysis.answer().into_iter().flat_map(|analysis| &analysis.errors);
        if errors.any(|error| error.lacking == Some(Tile::Start)) {
            HOW_TO_BEGIN
        } else {
            "This is not a level yet."
        }
    }
}

pub(super) fn report(
    results: &AnalysisResults,
    what_if: &WhatIf,
    chosen: Tile,
    viewport: &Viewport,
) -> Widget {
    let overlays = &results.overlays;
    let analysis = results.analysis.answer();
    // The verdict already asks for a start.
    let errors = analysis
        .iter()
        .flat_map(|analysis| &analysis.errors)
        .filter(|error| error.lacking != Some(Tile::Start));
    let warnings = analysis.iter().flat_map(|analysis| &analysis.warnings);
    let problems = errors
        .map(|error| problem(error, Tone::Bad))
        .chain(warnings.map(|warning| problem(warning, Tone::Accent)));
    let critique = results.critique.answer().filter(|critique| critique.par > 0);
    // These stay while an edit is being solved, so that the buttons don't move.
    let is_level = analysis.is_none_or(|analysis| analysis.solved.is_some());
    let wide = |chip: Widget| chip.hide_shortcut(viewport.is_narrow()).node(|node| node.flex_grow = 1.0);
    let tools = column()
        .gap(0.75)
        .maybe(is_level.then(|| wide(chip("Suggest changes", open(Dialog::Suggest)))))
        .with(wide(chip("Furnish with pieces", open(Dialog::Furnish))));
    let fold = chip(if overlays.shows_more { "Less  ↑" } else { "More  ↓" }, act(toggle_more));
    let route = toggle("Show the route", overlays.route, act(toggle_route));
    let marks = toggle("Mark weak spots", overlays.critique, act(toggle_critique));
    let is_unfolded = overlays.shows_more && is_level;
    column()
        .gap(0.75)
        .maybe(setbacks(results))
        .with(verdict(results))
        .with(
            column()
                .gap(0.75)
                .with_all(critique.into_iter().flat_map(|critique| idea(critique, overlays)))
                .with_all(problems),
        )
        .with(tools)
        .maybe(is_level.then_some(fold))
        .maybe((is_unfolded || !overlays.route).then(|| wide(route)))
        .maybe((is_unfolded || what_if.is_chosen()).then(|| what_if.controls(chosen)))
        .maybe(((is_unfolded || overlays.critique) && !what_if.is_on()).then(|| wide(marks)))
        .maybe(critique.filter(|_| overlays.critique && !what_if.is_on()).map(legend_of_marks))
        .maybe(critique.filter(|_| is_unfolded).map(|critique| findings(critique, overlays)))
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

/// A line for each sort of twist, whose cell a click shows, and then what becomes of the obvious route, and the difficulty.
fn idea(critique: &Critique, overlays: &EditorOverlays) -> Vec<Widget> {
    let line = |alike: &[&Twist]| {
        let words = alike[0].words(Audience::Board);
        let words = if alike.len() > 1 { words.replacen("this", "each ringed", 1) } else { words };
        pressable(act_with(show_cell, alike[0].cell))
            .pad(1.0, 0.75)
            .with(small(sentence(&words)).tone(Tone::Text))
    };
    let mut lines = match critique.twists.as_deref() {
        None | Some([]) => Vec::new(),
        // A twist would give a hidden route away.
        Some(twists) if !overlays.route => {
            vec![small(format!("{}, shown with the route.", count(twists.len(), "twist")))]
        }
        Some(twists) => {
            let words = |twist: &&Twist| twist.words(Audience::Board);
            let mut twists: Vec<&Twist> = twists.iter().collect();
            twists.sort_by_key(words);
            twists.chunk_by(|one, other| words(one) == words(other)).map(line).collect()
        }
    };
    lines.extend(critique.trap_words().map(|words| small(sentence(&words)).tone(Tone::Text)));
    lines.extend(
        (critique.trap() == Some(0)).then(|| small("It is a better puzzle if that route loses moves.")),
    );
    lines.extend(critique.difficulty_words().map(|words| small(format!("Difficulty: {words}."))));
    lines
}

fn legend_of_marks(critique: &Critique) -> Widget {
    let has_dots = critique.trap() != Some(0);
    column()
        .gap(0.25)
        .maybe(has_dots.then(|| legend_entry(LegendMark::Dots(Palette::TEMPTING), "The obvious route")))
        .with(swatch(Palette::UNUSED, "Unused floor"))
}

fn findings(critique: &Critique, overlays: &EditorOverlays) -> Widget {
    let clauses: Vec<Option<String>> =
        critique.findings(Audience::Board).into_iter().map(|(_, clause)| clause).collect();
    let sentences = clauses
        .iter()
        .flatten()
        .flat_map(|clause| clause.split("; "))
        .map(|clause| small(sentence(clause)).tone(Tone::Text));
    let is_incomplete = clauses.contains(&None) || critique.twists.is_none();
    // The rivals (other key orders that also win) would give a hidden route away.
    let rivals = if overlays.route { &critique.rivals[..] } else { &[] };
    let rival_buttons = rivals.iter().enumerate().map(|(index, rival)| {
        pressable(act_with(toggle_rival, index))
            .pad(1.0, 0.25)
            .selected(overlays.rival == Some(index))
            .with(small(critique.rival_words(rival)).tone(Tone::Text))
    });
    column()
        .gap(0.5)
        .with_all(sentences)
        .maybe(is_incomplete.then(|| small("The level is too large to say more.")))
        .maybe((!rivals.is_empty()).then(|| small("Other orders that win. Choose one to see it.")))
        .with_all(rival_buttons)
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
        None => card().with(text(results.why_no_level())),
        Some(Outcome::Unsolvable(why)) => {
            let place = why.culprits.first().copied().unwrap_or_default();
            let title = heading("No way to win").tone(Tone::Bad);
            let reason = small(sentence(&why.to_string())).tone(Tone::Text);
            let words = column().gap(0.5).grow().with(title).with(reason);
            pressable(act_with(show_cell, place)).pad(1.25, 1.0).edge(Tone::Bad).with(words)
        }
        Some(Outcome::Undecided { best_route: Some(route), lower_bound }) => card()
            .with(text("It can be won, but par is not known").bold())
            .with(small(format!("At least {lower_bound}. The best route found takes {}.", route.len()))),
        Some(Outcome::Undecided { best_route: None, lower_bound }) => {
            card().with(text("Too large to tell").bold()).with(small(format!(
                "It is not known whether it can be won, but not in under {lower_bound} moves."
            )))
        }
        Some(Outcome::Solved(route)) if route.is_empty() => card().with(text(HOW_TO_BEGIN)),
        Some(Outcome::Solved(route)) => {
            let other_par = results.before_edit.par.filter(|&before| before != route.len());
            let change = other_par.map(|before| format!("{:+}", route.len() as i64 - before as i64));
            let order: Vec<_> = analysis.trail.iter().flat_map(Trail::key_order).collect();
            let order = (order.len() > 1 && results.overlays.route)
                .then(|| format!("Best order: {}", sequence(order)));
            let par = row()
                .with(heading(format!("Par {}", route.len())).tone(Tone::Good).one_line())
                .maybe(change.map(|change| text(change).bold().tone(Tone::Muted)));
            card().with(par).maybe(order.map(|order| small(order).tone(Tone::Text)))
        }
    }
}
