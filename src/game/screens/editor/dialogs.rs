//! The editor's menu, the level's details, and its size.

use bevy::prelude::*;

use super::{
    Desk, Filing, OpenDraft,
    clipboard::copy_level,
    commands::{crop, resize},
    is_editing, saving,
    trying::watch_search,
};
use crate::{
    game::{
        messages::{
            Action, AskToOpen, Dialog, NewDraft, Phase, Screen, ShowControls, act, act_with, back, go, open,
            send,
        },
        services::clipboard::paste,
        stage::widgets::{Widget, show_dialog, theme::*},
    },
    level::Details,
    maze::{Direction, Goal, Tile},
    store::Destination,
};

const GOALS: [(Option<Goal>, &str); 4] = [
    (None, "Automatic"),
    (Some(Goal::Keys), "Keys"),
    (Some(Goal::Exit), "Exit"),
    (Some(Goal::KeysThenExit), "Keys, then exit"),
];

pub fn plugin(app: &mut App) {
    let dialogs = (
        menu.pipe(show_dialog).run_if(in_state(Dialog::EditorMenu)),
        details.pipe(show_dialog).run_if(in_state(Dialog::Details)),
        grid_size.pipe(show_dialog).run_if(in_state(Dialog::Size)),
    );
    app.init_resource::<LastField>()
        .add_systems(OnEnter(Dialog::Details), |mut last: ResMut<LastField>| last.0 = None)
        .add_systems(Update, dialogs.run_if(is_editing).in_set(Phase::Describe));
}

/// What is typed into one field is one step of undo.
#[derive(Resource, Default)]
struct LastField(Option<Field>);

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Name,
    Author,
    Note,
}

fn take_text(In((field, text)): In<(Field, String)>, mut desk: Desk, mut last: ResMut<LastField>) {
    let mut details = desk.draft.sheet().details.clone();
    match field {
        Field::Name => details.name = text,
        Field::Author => details.author = text,
        Field::Note => details.note = text,
    }
    let goes_on = last.0.replace(field) == Some(field);
    desk.command(|_, draft| draft.set_details(details, goes_on));
}

fn goal_index(details: &Details) -> usize {
    GOALS.iter().position(|(goal, _)| *goal == details.goal).unwrap_or(0)
}

fn step_goal(In(by): In<i32>, mut desk: Desk, mut last: ResMut<LastField>) {
    let mut details = desk.draft.sheet().details.clone();
    let next = (goal_index(&details) as i32 + by).rem_euclid(GOALS.len() as i32);
    let (goal, _) = GOALS[next as usize];
    details.goal = goal;
    desk.command(|_, draft| draft.set_details(details, false));
    last.0 = None;
}

fn menu(filing: Res<Filing>) -> Widget {
    let item = |label: &str, action: Action| button(label, action.chosen());
    let files = column()
        .grow()
        .with(button("Back to the draft", back()).primary())
        .with(item("New", send(NewDraft).guarded()))
        .with(item("Open…", send(AskToOpen)))
        .with(item("Save", act(saving::save)))
        .with(item("Save As…", act(saving::save_as)))
        .with(item("Generate…", open(Dialog::Recipe)))
        .with(item("Copy level", act(copy_level)));
    let is_in_pack = matches!(filing.destination, Destination::Pack(_));
    let others = column()
        .grow()
        .with(item("Paste", paste()))
        .with(item("Watch the search", act(watch_search)))
        .with(item("Controls", send(ShowControls(None))))
        .with(item("Settings", open(Dialog::Settings)))
        .with_all(is_in_pack.then(|| item("Back to the pack", go(Screen::Pack).guarded())))
        .with(item("Level select", go(Screen::Levels).guarded()))
        .with(item("Title screen", go(Screen::Title).guarded()));
    dialog(
        "editor menu",
        size::FORM,
        column().with(heading("Editor")).with(block().gap(2.0).with(files).with(others)),
    )
}

fn details(draft: Res<OpenDraft>) -> Widget {
    let details = &draft.sheet().details;
    let labelled = |label: &str, value: &str, on_change: fn(String) -> Action| {
        column().gap(0.5).with(small(label)).with(field(value, on_change, back()))
    };
    let goal = details.goal.unwrap_or(Goal::default_for(draft.has(Tile::Exit)));
    let (_, goal_name) = GOALS[goal_index(details)];
    let content = column()
        .with(heading("Details"))
        .with(labelled("Name", &details.name, |text| act_with(take_text, (Field::Name, text))))
        .with(labelled("Author", &details.author, |text| act_with(take_text, (Field::Author, text))))
        .with(labelled("Note, shown while the level is played", &details.note, |text| {
            act_with(take_text, (Field::Note, text))
        }))
        .with(stepper("Goal", goal_name, |by| act_with(step_goal, by)))
        .with(small(format!("The player reads: “{}”.", goal.words())))
        .with(footer().with(button("Done", back()).primary()));
    dialog("details", size::FORM, content)
}

/// It stands over the palette, undimmed, so that the board and its warnings can be seen to change.
fn grid_size(draft: Res<OpenDraft>) -> Widget {
    let side = |(label, side): (&str, Direction)| {
        let step = |sign: &str, by: i32| chip(sign, act_with(resize, (side, by))).centred().grow();
        let steps = [("−5", -5), ("−", -1), ("+", 1), ("+5", 5)].map(|(sign, by)| step(sign, by));
        column().gap(0.25).with(small(label)).with(row().gap(0.25).with_all(steps))
    };
    let tiles = draft.tiles();
    let content = column()
        .with(heading(format!("{} × {}", tiles.width(), tiles.height())))
        .with_all(["Top", "Bottom", "Left", "Right"].into_iter().zip(Direction::ALL).map(side))
        .with(button("Crop to content", act(crop)))
        .with(footer().with(button("Done", back()).primary()));
    side_dialog("size", size::PALETTE, content)
}
