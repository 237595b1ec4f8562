//! A dialog with a message and a few buttons.

use bevy::prelude::*;

use super::{Tone, Widget, show_dialog, theme::*};
use crate::{
    art::{Palette, Rgb},
    game::{
        messages::{Dialog, Navigator, Phase, Question, QuestionBody, back},
        platform::IS_BROWSER,
    },
    level::LevelError,
    words::sentence,
};

pub fn plugin(app: &mut App) {
    app.add_observer(open_question).add_systems(
        Update,
        describe.pipe(show_dialog).run_if(in_state(Dialog::Question)).in_set(Phase::Describe),
    );
}

#[derive(Resource, Deref)]
struct OpenQuestion(Question);

/// An error's message and position, and the line of the file with the fault marked.
pub fn level_error(error: &LevelError) -> Widget {
    let snippet = error.excerpt.as_ref().map(|excerpt| {
        let marked = row().fill(Tone::Exact(Palette::FAULT)).pad(0.25, 0.0).round(3.0);
        let before = excerpt.before.trim_start();
        // Only the last 29 characters before the fault are kept, so that the fault stays in sight.
        let before = &before[before.char_indices().rev().nth(28).map_or(0, |(at, _)| at)..];
        let line = row().gap(0.0).pad(1.0, 0.75).round(RADIUS).fill(Tone::Ground).clip();
        let part = |words: &str| text(words.replace(' ', "\u{a0}")).one_line().no_shrink();
        line.with(part(&format!("{}   ", excerpt.line)).tone(Tone::Muted))
            .with(part(before))
            .with(marked.with(part(&excerpt.marked).tone(Tone::Exact(Rgb::WHITE))))
            .with(part(&excerpt.after))
    });
    // A browser has no folders to look in, so only the file's name is of use there.
    let place = error.place();
    let place = if IS_BROWSER { place.rsplit('/').next().unwrap_or_default() } else { &place };
    column().with(text(sentence(&error.message))).with(small(place)).maybe(snippet)
}

fn open_question(question: On<Question>, mut navigator: Navigator, mut commands: Commands) {
    commands.insert_resource(OpenQuestion(question.clone()));
    navigator.open(Dialog::Question);
}

fn describe(question: Res<OpenQuestion>) -> Widget {
    let Question { title, body, choices } = &**question;
    let body = match body {
        QuestionBody::Short(words) => text(words),
        QuestionBody::Long(words) => scrolling(text(words)),
        QuestionBody::Lines(lines) => scrolling(column().with_all(lines.iter().map(text))),
        QuestionBody::Error(error) => level_error(error),
    };
    let mut buttons: Vec<Widget> =
        choices.iter().map(|(label, action)| button(*label, action.clone())).collect();
    let first = if buttons.is_empty() { button("OK", back()) } else { buttons.remove(0) };
    dialog(
        title,
        size::QUESTION,
        column()
            .with(heading(title))
            .with(body.announced())
            .with(footer().with(first.primary()).with_all(buttons)),
    )
}
