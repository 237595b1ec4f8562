//! The dialog that offers the drafts which were not saved when the game stopped.

use bevy::prelude::*;

use super::recovery::recover;
use crate::{
    game::{
        messages::{Dialog, Navigator, Phase, Screen, act_with, back},
        services::{
            errands::Inbox,
            orphans::{RecoveredDrafts, look_again},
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

/// It waits until whatever the game was started with is open, and any question about that is answered.
fn offer_at_start(
    orphans: Res<RecoveredDrafts>,
    inbox: Res<Inbox>,
    mut navigator: Navigator,
    mut is_done: Local<bool>,
) {
    let (screen, dialog) = navigator.destination();
    if *is_done || screen == Screen::Loading || dialog != Dialog::None || !inbox.is_idle() {
        return;
    }
    *is_done = true;
    if !orphans.is_empty() {
        navigator.open(Dialog::Recovery);
    }
}

fn close_when_empty(orphans: Res<RecoveredDrafts>, mut navigator: Navigator) {
    if orphans.is_empty() && navigator.destination().1 == Dialog::Recovery {
        navigator.close();
    }
}

fn describe(orphans: Res<RecoveredDrafts>) -> Widget {
    let (title, remark) = if orphans.len() > 1 {
        ("Recover your drafts?", "keymaze stopped while these had changes that were not saved.")
    } else {
        ("Recover your draft?", "keymaze stopped while it had changes that were not saved.")
    };
    let lines = orphans.iter().enumerate().map(|(index, orphan)| line(orphan, index == 0));
    let content = column()
        .with(heading(title))
        .with(text(remark))
        .with(scrolling(column().with_all(lines)))
        .with(footer().with(button("Later", back())));
    dialog("recovery", size::QUESTION, content)
}

fn line(orphan: &RecoveredDraft, is_newest: bool) -> Widget {
    let sheet = &orphan.document.sheet;
    let title = sheet.details.title(40);
    let recover = chip("Recover", act_with(recover, orphan.clone()).guarded());
    named_line(&title, format!("{} × {}", sheet.tiles.width(), sheet.tiles.height()))
        .with(if is_newest { recover.primary() } else { recover })
        .with(chip("Discard", trash::delete(title, Deletion::Orphan(orphan.clone()))))
}
