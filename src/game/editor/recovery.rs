//! Keeping unsaved work safe from a crash, and offering it again afterwards.
//!
//! A thread writes the copy, because the game may go to sleep right after a stroke.

use std::{
    sync::{Mutex, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use bevy::prelude::*;

use super::{Editor, FileAction, Home, files::begin};
use crate::{
    draft::Draft,
    game::{
        input::Action,
        library::ShelfKind,
        menus::Browse,
        pace::Waker,
        saving::Profile,
        screens::Dialog,
        ui::{Question, Toast},
    },
    profile::{Recovered, RecoverySlot, Unsaved},
};

/// The least time between two writes.
const PAUSE: Duration = Duration::from_millis(300);

pub fn plugin(app: &mut App) {
    let (slot, waker) =
        (RecoverySlot::new(&app.world().resource::<Profile>().home), app.world().resource::<Waker>().clone());
    let ((jobs, inbox), (warner, failures)) = (mpsc::channel(), mpsc::channel());
    let writer = thread::spawn(move || {
        write_jobs(slot, &inbox, |error| drop(warner.send(error).map(|()| waker.wake())))
    });
    app.insert_resource(Recovery {
        jobs: Some(jobs),
        writer: Some(writer),
        failures: Mutex::new(failures),
        kept: None,
        found: None,
    })
    .add_observer(act)
    .add_systems(Last, keep_copy);
}

enum Job {
    Write(Box<Unsaved>),
    Clear,
    /// Goes on in the slot that a draft was recovered from.
    Adopt(RecoverySlot),
}

#[derive(Resource)]
struct Recovery {
    jobs: Option<mpsc::Sender<Job>>,
    writer: Option<JoinHandle<()>>,
    failures: Mutex<mpsc::Receiver<String>>,
    /// The revision of the draft that has a copy.
    kept: Option<u64>,
    found: Option<Recovered>,
}

impl Recovery {
    fn send(&self, job: Job) {
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(job));
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

fn write_jobs(mut slot: RecoverySlot, inbox: &mpsc::Receiver<Job>, warn: impl Fn(String)) {
    let mut warned = false;
    while let Ok(first) = inbox.recv() {
        let mut newest = None;
        for job in std::iter::once(first).chain(inbox.try_iter()) {
            match job {
                Job::Adopt(other) => std::mem::replace(&mut slot, other).clear(),
                job => newest = Some(job),
            }
        }
        match newest {
            Some(Job::Write(draft)) => {
                if let Err(error) = slot.write(*draft)
                    && !std::mem::replace(&mut warned, true)
                {
                    warn(format!("No recovery copy of the draft can be written ({error}), so save often."));
                }
                thread::sleep(PAUSE);
            }
            Some(_) => slot.clear(),
            None => {}
        }
    }
}

fn keep_copy(editor: Option<Res<Editor>>, mut recovery: ResMut<Recovery>, mut commands: Commands) {
    let unsaved = editor.filter(|editor| editor.needs_saving());
    let revision = unsaved.as_ref().map(|editor| editor.draft.revision());
    if std::mem::replace(&mut recovery.kept, revision) != revision {
        let write = |editor: Res<Editor>| {
            Job::Write(Box::new(Unsaved {
                sheet: editor.draft.sheet().clone(),
                comments: editor.comments.clone(),
                file: editor.file().cloned(),
                pack: if let Home::Pack(place) = &editor.home { Some(place.clone()) } else { None },
            }))
        };
        recovery.send(unsaved.map_or(Job::Clear, write));
    }
    if let Some(failure) = recovery.failures.lock().ok().and_then(|failures| failures.try_recv().ok()) {
        commands.trigger(Toast::warning(failure));
    }
}

fn act(
    action: On<FileAction>,
    profile: Res<Profile>,
    dialog: Res<NextState<Dialog>>,
    mut recovery: ResMut<Recovery>,
    mut commands: Commands,
) {
    match *action {
        // An error about the file that was asked for comes first. The draft is offered next time.
        FileAction::OfferRecovery if !matches!(*dialog, NextState::Pending(Dialog::Question)) => {
            recovery.found = RecoverySlot::find_orphan(&profile.home);
            let Some(found) = &recovery.found else { return };
            let body = format!(
                "keymaze stopped while “{}” had changes that were not saved.",
                found.draft.sheet.details.title(60)
            );
            let question = Question::new("Recover your draft?", body)
                .choice("Recover", Action::File(FileAction::Recover));
            commands.trigger(
                question
                    .choice("Discard", Action::File(FileAction::DropRecovery))
                    .choice("Later", Action::Back),
            );
        }
        FileAction::Recover => {
            let Some(Recovered { slot, draft: Unsaved { sheet, comments, file, pack }, file_is_newer }) =
                recovery.found.take()
            else {
                return;
            };
            recovery.send(Job::Adopt(slot));
            let mut draft = Draft::new(sheet);
            draft.set_saved(false);
            let home = match (file, pack.filter(|place| place.path.is_file())) {
                // Save asks before it replaces a file that it does not know.
                (Some(path), _) => {
                    Home::File { known: crate::level::read_file(&path).ok().filter(|_| !file_is_newer), path }
                }
                (_, Some(place)) => {
                    commands.trigger(Browse(ShelfKind::Own(place.path.clone())));
                    Home::Pack(place)
                }
                (None, None) => Home::Nowhere(None),
            };
            commands.run_system_cached_with(begin, Editor { comments, ..Editor::new(draft, home) });
        }
        FileAction::DropRecovery => {
            recovery.found.take().into_iter().for_each(|mut found| found.slot.clear())
        }
        _ => {}
    }
}
