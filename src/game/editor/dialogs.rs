//! The editor's menu, the level's details, and its size.

use bevy::prelude::*;

use super::{EditAction, Editor, FileAction, Home, is_editing};
use crate::{
    game::{
        Step,
        input::Action,
        menus::SettingsAction,
        screens::{Dialog, Screen},
        ui::{self, FieldId, Typed, Widget, theme::*},
    },
    maze::{Direction, Goal},
};

const GOALS: [(Option<Goal>, &str); 4] = [
    (None, "Automatic"),
    (Some(Goal::Keys), "Keys"),
    (Some(Goal::Exit), "Exit"),
    (Some(Goal::KeysThenExit), "Keys, then exit"),
];

pub fn plugin(app: &mut App) {
    let dialogs = (
        menu.pipe(ui::show_dialog).run_if(in_state(Dialog::EditorMenu)),
        details.pipe(ui::show_dialog).run_if(in_state(Dialog::Details)),
        size.pipe(ui::show_dialog).run_if(in_state(Dialog::Size)),
    );
    app.init_resource::<LastField>()
        .add_observer(take_text.run_if(is_editing))
        .add_observer(step_goal.run_if(is_editing))
        .add_systems(OnEnter(Dialog::Details), |mut last: ResMut<LastField>| last.0 = None)
        .add_systems(Update, dialogs.run_if(is_editing).in_set(Step::Describe));
}

/// What is typed into one field is one step of undo.
#[derive(Resource, Default)]
struct LastField(Option<FieldId>);

fn take_text(typed: On<Typed>, mut editor: ResMut<Editor>, mut last: ResMut<LastField>) {
    editor.settle();
    let mut details = editor.draft.sheet().details.clone();
    match typed.field {
        FieldId::Name => &mut details.name,
        FieldId::Author => &mut details.author,
        FieldId::Note => &mut details.note,
        FieldId::Prompt => return,
    }
    .clone_from(&typed.text);
    editor.draft.set_details(details, last.0.replace(typed.field) == Some(typed.field));
}

fn goal_index(editor: &Editor) -> usize {
    GOALS.iter().position(|(goal, _)| *goal == editor.draft.sheet().details.goal).unwrap_or(0)
}

fn step_goal(action: On<EditAction>, mut editor: ResMut<Editor>, mut last: ResMut<LastField>) {
    if let EditAction::StepGoal(by) = *action {
        let mut details = editor.draft.sheet().details.clone();
        details.goal = GOALS[(goal_index(&editor) as i32 + by).rem_euclid(GOALS.len() as i32) as usize].0;
        editor.draft.set_details(details, false);
        last.0 = None;
    }
}

fn menu(editor: Res<Editor>) -> Widget {
    let item = |label: &str, action: Action| button(label, action.chosen());
    let files = column()
        .grow()
        .with(button("Back to the draft", Action::Back).primary())
        .with(item("New", Action::File(FileAction::New).guarded()))
        .with(item("Open…", Action::File(FileAction::Open)))
        .with(item("Save", Action::File(FileAction::Save)))
        .with(item("Save As…", Action::File(FileAction::SaveAs)))
        .with(item("Generate…", Action::Open(Dialog::Recipe)))
        .with(item("Copy level", Action::Edit(EditAction::CopyLevel)));
    let others = column()
        .grow()
        .with(item("Paste", Action::Paste))
        .with(item("Watch the search", Action::Edit(EditAction::Lab)))
        .with(item("Controls", Action::Settings(SettingsAction::Controls(None))))
        .with(item("Settings", Action::Open(Dialog::Settings)))
        .with_all(
            matches!(editor.home, Home::Pack(_))
                .then(|| item("Back to the pack", Action::Go(Screen::Pack).guarded())),
        )
        .with(item("Level select", Action::Go(Screen::Levels).guarded()))
        .with(item("Title screen", Action::Go(Screen::Title).guarded()));
    dialog(
        "editor menu",
        560.0,
        column().with(heading("Editor")).with(block().gap(2.0).with(files).with(others)),
    )
}

fn details(editor: Res<Editor>) -> Widget {
    let details = &editor.draft.sheet().details;
    let labelled = |label: &str, id: FieldId, value: &str| {
        column().gap(0.5).with(small(label)).with(field(id, value, Some(Action::Back)))
    };
    let goal = details.goal.unwrap_or(Goal::default_for(editor.draft.has(crate::maze::Tile::Exit)));
    let content = column()
        .with(heading("Details"))
        .with(labelled("Name", FieldId::Name, &details.name))
        .with(labelled("Author", FieldId::Author, &details.author))
        .with(labelled("Note, shown while the level is played", FieldId::Note, &details.note))
        .with(stepper("Goal", GOALS[goal_index(&editor)].1, |by| Action::Edit(EditAction::StepGoal(by))))
        .with(small(format!("The player reads: “{}”.", goal.words())))
        .with(footer().with(button("Done", Action::Back).primary()));
    dialog("details", 560.0, content)
}

/// It stands over the report, undimmed, so that the board can be seen to change.
fn size(editor: Res<Editor>) -> Widget {
    let side = |(label, side): (&str, Direction)| {
        let step =
            |sign: &str, by: i32| chip(sign, Action::Edit(EditAction::Resize(side, by))).centred().grow();
        let steps = [("−5", -5), ("−", -1), ("+", 1), ("+5", 5)].map(|(sign, by)| step(sign, by));
        column().gap(0.25).with(small(label)).with(row().gap(0.25).with_all(steps))
    };
    let tiles = editor.draft.tiles();
    let content = column()
        .with(heading(format!("{} × {}", tiles.width(), tiles.height())))
        .with_all(["Top", "Bottom", "Left", "Right"].into_iter().zip(Direction::ALL).map(side))
        .with(button("Crop to content", Action::Edit(EditAction::Crop)))
        .with(footer().with(button("Done", Action::Back).primary()));
    dialog("size", 204.0, content).fill(ui::Tone::Clear).node(|node| node.align_items = AlignItems::End)
}
