//! The dialog that offers the drafts which were not saved when the game stopped.

use bevy::prelude::*;

use super::recovery_copy::recover;
use crate::{
    game::{
        messages::{Dialog, Navigator, Phase, Screen, act_with, back},
        services::{
            callbacks::AwaitedCallbacks,
            recovered_drafts::{RecoveredDrafts, look_again},
            trash,
        },
        stage::widgets::{Widget, show_dialog, theme::*},
    },
    store::{Deletion, RecoveredDraft},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), look_again)
        .add_systems(OnEnter(Dialog::EditorMenu), look_again)
        .add_systems(Update, offer_at_start.in_set(Phase::Rules))
        .add_systems(
            Update,
            (close_when_empty.in_set(Phase::Rules), describe.pipe(show_dialog).in_set(Phase::Describe))
                .run_if(in_state(Dialog::Recovery)),
        );
}

/// Opens the dialog once, after the file that the game was started with is open and any question is answered.
fn offer_at_start(
    recovered_drafts: Res<RecoveredDrafts>,
    awaited: Res<AwaitedCallbacks>,
    mut navigator: Navigator,
    mut is_done: Local<bool>,
) {
    let (screen, dialog) = navigator.destination();
    if *is_done || screen == Screen::Loading || dialog != Dialog::None || !awaited.is_idle() {
        return;
    }
    *is_done = true;
    if !recovered_drafts.is_empty() {
        navigator.open(Dialog::Recovery);
    }
}

fn close_when_empty(recovered_drafts: Res<RecoveredDrafts>, mut navigator: Navigator) {
    if recovered_drafts.is_empty() && navigator.destination().1 == Dialog::Recovery {
        navigator.close();
    }
}

fn describe(recovered_drafts: Res<RecoveredDrafts>) -> Widget {
    let (title, remark) = if recovered_drafts.len() > 1 {
        ("Recover your drafts?", "keymaze stopped while these had changes that were not saved.")
    } else {
        ("Recover your draft?", "keymaze stopped while it had changes that were not saved.")
    };
    let rows = recovered_drafts.iter().enumerate().map(|(index, recovered)| draft_row(recovered, index == 0));
    let content = column()
        .with(heading(title))
        .with(text(remark))
        .with(scrolling(column().with_all(rows)))
        .with(footer().with(button("Later", back())));
    dialog("recovery", size::QUESTION, content)
}

fn draft_row(recovered: &RecoveredDraft, is_newest: bool) -> Widget {
    let raw = &recovered.document.raw;
    let title = raw.details.title(40);
    let recover = chip("Recover", act_with(recover, recovered.clone()).guarded());
    named_line(&title, format!("{} × {}", raw.tiles.width(), raw.tiles.height()))
        .with(if is_newest { recover.primary() } else { recover })
        .with(chip("Discard", trash::delete(title, Deletion::Recovered(recovered.clone()))))
}
