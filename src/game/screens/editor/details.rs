//! The dialog for the level's name, author, note and goal.

use bevy::prelude::*;

use super::{Editor, OpenDraft, is_editing};
use crate::{
    game::{
        messages::{Action, Dialog, Phase, act_with, back},
        stage::widgets::{Widget, show_dialog, theme::*},
    },
    level::LevelDetails,
    maze::{Goal, Key, Tile},
};

const GOALS: [(Option<Goal>, &str); 4] = [
    (None, "Automatic"),
    (Some(Goal::Keys), "Keys"),
    (Some(Goal::Exit), "Exit"),
    (Some(Goal::KeysThenExit), "Keys, then exit"),
];

pub fn plugin(app: &mut App) {
    let dialog = describe.pipe(show_dialog).run_if(in_state(Dialog::Details));
    app.init_resource::<LastEditedField>()
        .add_systems(OnEnter(Dialog::Details), |mut last: ResMut<LastEditedField>| last.0 = None)
        .add_systems(Update, dialog.run_if(is_editing).in_set(Phase::Describe));
}

/// The field last typed into. All typing in one field is one step of undo.
#[derive(Resource, Default)]
struct LastEditedField(Option<DetailField>);

#[derive(Clone, Copy, PartialEq)]
enum DetailField {
    Name,
    Author,
    Note,
}

fn set_text(
    In((field, text)): In<(DetailField, String)>,
    mut editor: Editor,
    mut last: ResMut<LastEditedField>,
) {
    let mut details = editor.draft.raw_level().details.clone();
    match field {
        DetailField::Name => details.name = text,
        DetailField::Author => details.author = text,
        DetailField::Note => details.note = text,
    }
    let is_same_field = last.0.replace(field) == Some(field);
    editor.edit(|_, draft| draft.set_details(details, is_same_field));
}

fn goal_index(details: &LevelDetails) -> usize {
    GOALS.iter().position(|(goal, _)| *goal == details.goal).unwrap_or(0)
}

fn step_goal(In(by): In<i32>, mut editor: Editor, mut last: ResMut<LastEditedField>) {
    let mut details = editor.draft.raw_level().details.clone();
    let next = (goal_index(&details) as i32 + by).rem_euclid(GOALS.len() as i32);
    let (goal, _) = GOALS[next as usize];
    details.goal = goal;
    editor.edit(|_, draft| draft.set_details(details, false));
    last.0 = None;
}

fn describe(draft: Res<OpenDraft>) -> Widget {
    let details = &draft.raw_level().details;
    let labelled = |label: &str, value: &str, on_change: fn(String) -> Action| {
        column().gap(0.5).with(small(label)).with(field(label, value, on_change, back()))
    };
    let goal = details.goal.unwrap_or(Goal::default_for(draft.has(Tile::Exit)));
    let keys = Key::all().filter(|&key| draft.has(Tile::Key(key))).collect();
    let (_, goal_name) = GOALS[goal_index(details)];
    let content = column()
        .with(heading("Details"))
        .with(labelled("Name", &details.name, |text| act_with(set_text, (DetailField::Name, text))))
        .with(labelled("Author", &details.author, |text| act_with(set_text, (DetailField::Author, text))))
        .with(labelled("Note, shown while the level is played", &details.note, |text| {
            act_with(set_text, (DetailField::Note, text))
        }))
        .with(stepper("Goal", goal_name, |by| act_with(step_goal, by)))
        .with(small(format!("The player reads: “{}”.", goal.words(keys))))
        .with(footer().with(button("Done", back()).primary()));
    dialog("details", size::FORM, content)
}
