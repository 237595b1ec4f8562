//! Deleting something of the player's, with an Undo at once and a copy in Recently deleted.

use std::io::{self, ErrorKind};

use bevy::prelude::*;

use super::{library::rescan, store_queue::StoreCommands, store_sync::SyncStore, toasts::Toasts};
use crate::{
    game::messages::{Action, Dialog, Question, Toast, act_with, back, open},
    store::{Backup, Deletion, Undo},
    words::sentence,
};

/// The action that deletes a level, a pack or a draft. `title` is its name in the toast.
pub fn delete(title: String, deletion: Deletion) -> Action {
    act_with(begin, DeleteRequest { title, deletion, backup: Backup::InTrash }).once()
}

pub fn undo(undo: Undo) -> Action {
    act_with(reverse, undo)
}

/// Completes a sentence such as "Deleted “Bend”", and says so if Recently deleted has no copy.
pub fn words_for(what_happened: &str, has_copy: bool) -> String {
    format!("{what_happened}{}", if has_copy { "." } else { ", with no copy in Recently deleted." })
}

/// Something has been deleted.
#[derive(Event)]
pub struct Deleted(pub Undo);

/// A deletion, or the replacing of a file, has been undone.
#[derive(Event)]
pub struct Undone(pub Undo);

#[derive(Clone, PartialEq)]
struct DeleteRequest {
    title: String,
    deletion: Deletion,
    backup: Backup,
}

fn begin(In(request): In<DeleteRequest>, mut commands: Commands) {
    commands
        .with_store(move |store| (store.delete(&request.deletion, request.backup), request), tell_deleted);
}

fn tell_deleted(In((result, request)): In<(io::Result<Undo>, DeleteRequest)>, mut commands: Commands) {
    let title = &request.title;
    match result {
        Ok(reversal) => {
            let verb =
                if matches!(request.deletion, Deletion::Recovered(_)) { "Discarded" } else { "Deleted" };
            let words = words_for(&format!("{verb} “{title}”"), request.backup == Backup::InTrash);
            commands.trigger(Toast::new(words).with_undo(Some(undo(reversal.clone()))));
            commands.trigger(Deleted(reversal));
        }
        Err(error) if is_full(&error) && request.backup == Backup::InTrash => {
            let body = format!("Storage is full, so no copy of “{title}” can be kept in Recently deleted.");
            commands.trigger(
                Question::new("Delete it for good?", body)
                    .choice("Cancel", back())
                    .choice("Recently deleted…", open(Dialog::RecentlyDeleted))
                    .choice(
                        "Delete for good",
                        act_with(begin, DeleteRequest { backup: Backup::None, ..request }),
                    ),
            );
        }
        Err(error) => commands
            .trigger(Question::new(&format!("“{title}” can't be deleted"), sentence(&error.to_string()))),
    }
    commands.run_system_cached(show_changes);
}

fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}

fn reverse(In(undo): In<Undo>, mut commands: Commands) {
    commands.with_store(move |store| (store.undo(&undo), undo), tell_undone);
}

/// An Undo that fails is offered again, since it may hold the only copy.
fn tell_undone(
    In((result, reversal)): In<(io::Result<()>, Undo)>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let action = Some(undo(reversal.clone()));
    toasts.showing.take_if(|toast| toast.undo == action);
    match result {
        Ok(()) => commands.trigger(Undone(reversal)),
        Err(error) => {
            commands.trigger(Toast::warning(format!("That can't be undone: {error}.")).with_undo(action))
        }
    }
    commands.run_system_cached(show_changes);
}

/// A system that refreshes every list of stored things. It also retries failed writes, since there may be room now.
pub fn show_changes(mut commands: Commands) {
    commands.trigger(SyncStore);
    commands.run_system_cached(rescan);
}
