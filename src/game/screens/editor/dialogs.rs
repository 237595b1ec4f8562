//! The editor's menu, the level's details, and its size.

use bevy::prelude::*;

use super::{
    DraftFiles, Editor, OpenDraft,
    clipboard::{copy_level, share},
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
        services::{clipboard::paste, orphans::RecoveredDrafts},
        stage::widgets::{Viewport, Widget, show_dialog, theme::*},
    },
    level::LevelDetails,
    maze::{Direction, Goal, Tile},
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
struct LastField(Option<DetailField>);

#[derive(Clone, Copy, PartialEq)]
enum DetailField {
    Name,
    Author,
    Note,
}

fn take_text(In((field, text)): In<(DetailField, String)>, mut desk: Editor, mut last: ResMut<LastField>) {
    let mut details = desk.draft.sheet().details.clone();
    match field {
        DetailField::Name => details.name = text,
        DetailField::Author => details.author = text,
        DetailField::Note => details.note = text,
    }
    let goes_on = last.0.replace(field) == Some(field);
    desk.command(|_, draft| draft.set_details(details, goes_on));
}

fn goal_index(details: &LevelDetails) -> usize {
    GOALS.iter().position(|(goal, _)| *goal == details.goal).unwrap_or(0)
}

fn step_goal(In(by): In<i32>, mut desk: Editor, mut last: ResMut<LastField>) {
    let mut details = desk.draft.sheet().details.clone();
    let next = (goal_index(&details) as i32 + by).rem_euclid(GOALS.len() as i32);
    let (goal, _) = GOALS[next as usize];
    details.goal = goal;
    desk.command(|_, draft| draft.set_details(details, false));
    last.0 = None;
}

fn menu(
    draft: Res<OpenDraft>,
    filing: Res<DraftFiles>,
    orphans: Res<RecoveredDrafts>,
    viewport: Res<Viewport>,
) -> Widget {
    let item = |label: &str, action: Action| button(label, action.chosen());
    let files = [
        button("Back to the draft", back()).primary(),
        item("New", send(NewDraft).guarded()),
        item("Open…", send(AskToOpen)),
        item("Save", act(saving::save)),
        item("Save As…", act(saving::save_as)),
        item("Generate…", open(Dialog::Recipe)),
        item("Copy level", act(copy_level)),
        item("Share as a link", act(share)),
    ];
    let others = [
        Some(item("Paste", paste())),
        Some(item("Watch the search", act(watch_search))),
        Some(item("Controls", send(ShowControls(None)))),
        Some(item("Settings", open(Dialog::Settings))),
        (!orphans.is_empty()).then(|| item("Recover a draft…", open(Dialog::Recovery))),
        filing.is_in_pack(&draft).then(|| item("Back to the pack", go(Screen::Pack).guarded())),
        Some(item("Level select", go(Screen::Levels).guarded())),
        Some(item("Title screen", go(Screen::Title).guarded())),
    ];
    let others = others.into_iter().flatten();
    let heading = row().with(heading("Editor").grow());
    let content = if viewport.is_compact() {
        // The top bar has no room for these two.
        let top = heading.with(chip("Details", open(Dialog::Details))).with(chip("Size", open(Dialog::Size)));
        column().with(top).with(tiled(files.into_iter().chain(others)))
    } else {
        let columns = [column().grow().with_all(files), column().grow().with_all(others)];
        column().with(heading).with(block().gap(2.0).with_all(columns))
    };
    dialog("editor menu", size::FORM, content)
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
        .with(labelled("Name", &details.name, |text| act_with(take_text, (DetailField::Name, text))))
        .with(labelled("Author", &details.author, |text| act_with(take_text, (DetailField::Author, text))))
        .with(labelled("Note, shown while the level is played", &details.note, |text| {
            act_with(take_text, (DetailField::Note, text))
        }))
        .with(stepper("Goal", goal_name, |by| act_with(step_goal, by)))
        .with(small(format!("The player reads: “{}”.", goal.words())))
        .with(footer().with(button("Done", back()).primary()));
    dialog("details", size::FORM, content)
}

/// It stands over the palette, undimmed, so that the board and its warnings can be seen to change.
fn grid_size(draft: Res<OpenDraft>, viewport: Res<Viewport>) -> Widget {
    let side = |(label, side): (&str, Direction)| {
        let step = |sign: &str, by: i32| chip(sign, act_with(resize, (side, by))).centred().grow();
        let steps = [("−5", -5), ("−", -1), ("+", 1), ("+5", 5)].map(|(sign, by)| step(sign, by));
        if viewport.is_compact() {
            row().gap(0.5).with(column().grow().with(small(label))).with_all(steps)
        } else {
            column().gap(0.25).with(small(label)).with(row().gap(0.25).with_all(steps))
        }
    };
    let tiles = draft.tiles();
    let content = column()
        .with(heading(format!("{} × {}", tiles.width(), tiles.height())))
        .with_all(["Top", "Bottom", "Left", "Right"].into_iter().zip(Direction::ALL).map(side))
        .with(button("Crop to content", act(crop)))
        .with(footer().with(button("Done", back()).primary()));
    side_dialog("size", size::PALETTE, content).node(|node| {
        if viewport.is_compact() {
            node.align_items = AlignItems::End;
        }
    })
}
