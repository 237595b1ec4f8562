//! A dialog that says something and offers a few choices.

use bevy::prelude::*;

use super::{Tone, Widget, show_dialog, theme::*};
use crate::{
    art::{Palette, Rgb},
    game::{
        Step,
        input::Action,
        screens::{Dialog, Navigator},
    },
    level::LevelError,
    words::{brief, printable, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_observer(ask).add_systems(
        Update,
        describe.pipe(show_dialog).run_if(in_state(Dialog::Question)).in_set(Step::Describe),
    );
}

/// Trigger one to ask it.
#[derive(Event, Clone)]
pub struct Question {
    title: String,
    body: Widget,
    /// Enter takes the first.
    choices: Vec<(&'static str, Action)>,
}

#[derive(Resource)]
struct Asked(Question);

impl Question {
    pub fn new(title: &str, body: impl AsRef<str>) -> Self {
        Self { title: printable(title), body: text(printable(body.as_ref())), choices: Vec::new() }
    }

    /// A text of some length, which scrolls. The limit keeps its layout quick.
    pub fn to_read(title: &str, body: &str) -> Self {
        Self { body: scrolling(text(brief(body, 10_000))), ..Self::new(title, "") }
    }

    /// Asks before writing over `path`. Enter goes back to the prompt.
    pub fn replace(path: &std::path::Path, action: Action) -> Self {
        Self::new("Replace that file?", format!("{} already exists.", path.display()))
            .choice("Choose another", Action::Open(Dialog::Prompt))
            .choice("Replace", action)
    }

    /// The terminal gets the error too.
    pub fn about(error: &LevelError) -> Self {
        report(error);
        Self { body: level_error(error), ..Self::new("That can't be opened", "") }
    }

    pub fn choice(mut self, label: &'static str, action: Action) -> Self {
        self.choices.push((label, if action == Action::Back { action } else { action.chosen() }));
        self
    }
}

pub fn report(error: &LevelError) {
    error!("\n{error}");
}

/// The cause, the place, and the line with the place marked in it.
pub fn level_error(error: &LevelError) -> Widget {
    let snippet = error.excerpt.as_ref().map(|excerpt| {
        let marked = row().fill(Tone::Exact(Palette::FAULT)).pad(0.25, 0.0).round(3.0);
        let before = excerpt.before.trim_start();
        let before = &before[before.char_indices().rev().nth(28).map_or(0, |(at, _)| at)..];
        let line = row().gap(0.0).pad(1.0, 0.75).round(RADIUS).fill(Tone::Ground).clip();
        let part =
            |words: &str| text(words.replace(' ', "\u{a0}")).one_line().node(|node| node.flex_shrink = 0.0);
        line.with(part(&format!("{}   ", excerpt.line)).tone(Tone::Muted))
            .with(part(before))
            .with(marked.with(part(&excerpt.marked).tone(Tone::Exact(Rgb::WHITE))))
            .with(part(&excerpt.after))
    });
    column().with(text(sentence(&error.message))).with(small(error.place())).maybe(snippet)
}

fn ask(question: On<Question>, mut navigator: Navigator, mut commands: Commands) {
    commands.insert_resource(Asked(question.clone()));
    navigator.open(Dialog::Question);
}

fn describe(asked: Res<Asked>) -> Widget {
    let Question { title, body, choices } = &asked.0;
    let mut buttons: Vec<Widget> =
        choices.iter().map(|(label, action)| button(*label, action.clone())).collect();
    let first = if buttons.is_empty() { button("OK", Action::Back) } else { buttons.remove(0) };
    dialog(
        title,
        540.0,
        column()
            .with(heading(title))
            .with(body.clone())
            .with(footer().with(first.primary()).with_all(buttons)),
    )
}
