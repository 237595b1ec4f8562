//! The editor's menu.

use bevy::prelude::*;

use super::{DraftFiles, OpenDraft, clipboard::copy_level, is_editing, playtest::open_in_lab, saving};
use crate::game::{
    messages::{Action, AskToOpen, Dialog, NewDraft, Phase, Screen, ShowControls, act, back, go, open, send},
    services::{clipboard::paste, recovered_drafts::RecoveredDrafts},
    stage::widgets::{Viewport, Widget, show_dialog, theme::*},
};

pub fn plugin(app: &mut App) {
    let dialog = describe.pipe(show_dialog).run_if(in_state(Dialog::EditorMenu));
    app.add_systems(Update, dialog.run_if(is_editing).in_set(Phase::Describe));
}

fn describe(
    draft: Res<OpenDraft>,
    files: Res<DraftFiles>,
    recovered_drafts: Res<RecoveredDrafts>,
    viewport: Res<Viewport>,
) -> Widget {
    let item = |label: &str, action: Action| button(label, action.chosen());
    let file_items = [
        button("Back to the draft", back()).primary(),
        item("New", send(NewDraft).guarded()),
        item("Open…", send(AskToOpen)),
        item("Save", act(saving::save)),
        item("Save As…", act(saving::save_as)),
        item("Generate…", open(Dialog::Recipe)),
        item("Copy as text", act(copy_level)),
    ];
    let others = [
        Some(item("Paste", paste())),
        Some(item("How par is found", act(open_in_lab))),
        Some(item("Controls", send(ShowControls(None)))),
        Some(item("Settings", open(Dialog::Settings))),
        (!recovered_drafts.is_empty()).then(|| item("Recover a draft…", open(Dialog::Recovery))),
        files.is_in_pack(&draft).then(|| item("Back to the pack", go(Screen::Pack).guarded())),
        Some(item("Level select", go(Screen::Levels).guarded())),
        Some(item("Title screen", go(Screen::Title).guarded())),
    ];
    let others = others.into_iter().flatten();
    let heading = row().with(heading("Editor").grow());
    let content = if viewport.is_compact() {
        // The top bar has no room for Details and Size.
        let top = heading.with(chip("Details", open(Dialog::Details))).with(chip("Size", open(Dialog::Size)));
        column().with(top).with(tiled(file_items.into_iter().chain(others)))
    } else {
        let columns = [column().grow().with_all(file_items), column().grow().with_all(others)];
        column().with(heading).with(block().gap(2.0).with_all(columns))
    };
    dialog("editor menu", size::FORM, content)
}
