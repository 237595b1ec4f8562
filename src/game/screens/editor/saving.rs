//! Save and Save As. A save that fails leaves the old file whole and the draft open, and says why.

use std::io;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Desk, Filing, OpenDraft, outside_changes::changed_on_disk};
use crate::{
    game::{
        messages::{Action, Prompt, Question, Toast, Wanted, act_with, back},
        platform::Platform,
        services::{errands::Errands, library::Browsing, preferences::Preferences, watch::Watch},
    },
    solver::obstacle,
    store::{Destination, Document, Folder, Id, NotSaved, Over, PackPlace, ShelfId, Store},
    words::listed,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Afterwards>();
}

/// What is waiting for the save, such as quitting.
#[derive(Resource, Default)]
struct Afterwards(Option<Action>);

#[derive(SystemParam)]
pub(super) struct Saver<'w, 's> {
    desk: Desk<'w>,
    filing: ResMut<'w, Filing>,
    afterwards: ResMut<'w, Afterwards>,
    commands: Commands<'w, 's>,
}

/// What a write came to.
enum Written {
    File { id: Id, text: String },
    InPack { place: PackPlace, pack_name: String },
    AsDraft(Id),
    FileRefused(Id, NotSaved),
    PackFailed(Id, io::Error),
    DraftFailed(io::Error),
}

/// The designer may have drawn on, or opened another draft, while a slow disk was writing.
struct Receipt {
    serial: u64,
    version: u64,
    written: Written,
    /// What is amiss with what was written: why it is not a level, or can't be won.
    flaw: Option<String>,
}

pub(super) fn save(mut saver: Saver) {
    saver.afterwards.0 = None;
    saver.save(false);
}

pub(super) fn save_as(mut saver: Saver) {
    saver.afterwards.0 = None;
    saver.save(true);
}

/// Saves, and if that works, does the action.
pub(super) fn save_then(In(action): In<Action>, mut saver: Saver) {
    saver.afterwards.0 = Some(action);
    saver.save(false);
}

fn save_to(In((id, over)): In<(Id, Over)>, mut saver: Saver) {
    let mut details = saver.desk.draft.sheet().details.clone();
    if details.name.is_empty() && saver.filing.destination.file().is_none() {
        details.name = id.stem();
        saver.desk.draft.set_details(details, false);
    }
    saver.write(move |store, document| {
        let id = if over == Over::Nothing { store.as_ron(id) } else { id };
        let text = document.sheet.to_ron(&document.comments);
        match store.save(&id, &text, &over) {
            Ok(()) => Written::File { id, text },
            Err(refusal) => Written::FileRefused(id, refusal),
        }
    });
}

fn where_to(address: String) -> Prompt {
    Prompt::new("Save As", "Save", Wanted::FileToSave(|id| act_with(save_to, (id, Over::Nothing))))
        .with_text(address)
}

impl Saver<'_, '_> {
    fn save(&mut self, asks_where: bool) {
        self.desk.settle();
        let name = self.desk.draft.sheet().details.name.clone();
        // What is not a level never replaces one.
        let Ok(level) = self.desk.draft.sheet().level() else {
            return self.write(|store, document| {
                store.keep_draft(document).map_or_else(Written::DraftFailed, Written::AsDraft)
            });
        };
        let offer = match self.filing.destination.clone() {
            Destination::File { id, known } if !asks_where => {
                return self.commands.run_system_cached_with(save_to, (id, Over::Known(known)));
            }
            Destination::Pack(place) if !asks_where => {
                return self.write(move |store, _| match store.save_in_pack(&place, &level) {
                    Ok((place, pack_name)) => Written::InPack { place, pack_name },
                    Err(error) => Written::PackFailed(place.pack, error),
                });
            }
            Destination::File { id, .. } | Destination::Unknown(Some(id)) => Some(id),
            Destination::Pack(_) | Destination::Unknown(None) => None,
        };
        self.commands.with_store(
            move |store| store.address(&offer.unwrap_or_else(|| store.free_id(Folder::Levels, &name))),
            |In(address): In<String>, mut commands: Commands| commands.trigger(where_to(address)),
        );
    }

    fn write(&mut self, write: impl FnOnce(&Store, &Document) -> Written + Send + 'static) {
        let document = self.filing.document(&self.desk.draft);
        let serial = self.filing.serial;
        let version = self.desk.draft.version();
        let work = move |store: &Store| {
            let written = write(store, &document);
            // Once the level is safe, its draft has done its job.
            match (&written, &document.kept_as) {
                (Written::File { id, .. }, Some(draft)) if id != draft => store.drop_draft(draft),
                (Written::InPack { .. }, Some(draft)) => store.drop_draft(draft),
                _ => {}
            }
            let flaw = match document.sheet.level() {
                Ok(level) => obstacle(&level.maze).map(|why| why.to_string()),
                Err(_) => Some(listed(document.sheet.errors().into_iter().map(|error| error.message))),
            };
            Receipt { serial, version, written, flaw }
        };
        self.commands.with_store(work, tell);
    }
}

/// The designer hears of it in any case.
fn tell(
    In(receipt): In<Receipt>,
    platform: Res<Platform>,
    (mut preferences, mut browsing): (ResMut<Preferences>, ResMut<Browsing>),
    mut commands: Commands,
) {
    let saved_to = |place: String| match &receipt.flaw {
        Some(why) => Toast::warning(format!("Saved to {place}. It can't be won yet: {why}.")),
        None => Toast::new(format!("Saved to {place}.")),
    };
    match &receipt.written {
        Written::File { id, .. } => {
            preferences.remember_file(id, &platform);
            if id.is_in(Folder::Levels) {
                browsing.turn_to(ShelfId::MyLevels);
            }
            commands.trigger(saved_to(if id.is_in(Folder::Levels) {
                "My levels".into()
            } else {
                platform.address(id)
            }));
        }
        Written::InPack { pack_name, .. } => commands.trigger(saved_to(format!("the pack “{pack_name}”"))),
        Written::AsDraft(_) => {
            let why = receipt.flaw.as_deref().unwrap_or_default();
            commands.trigger(Toast::warning(format!("Kept as a draft, since {why}. Open lists it.")));
        }
        Written::FileRefused(id, refusal) => {
            let address = platform.address(id);
            let overwrite = act_with(save_to, (id.clone(), Over::Anything));
            match refusal {
                NotSaved::Exists => commands.trigger(Question::replace(&address, overwrite)),
                NotSaved::Changed => {
                    commands.trigger(changed_on_disk(&address).choice("Save over it", overwrite).choice("Cancel", back()));
                }
                NotSaved::Failed(error) => commands.trigger(where_to(address.clone()).failed(format!(
                    "{address} can't be saved: {error}. The draft is still open, and the old file is as it was."
                ))),
            }
        }
        Written::PackFailed(id, error) => commands.trigger(Question::new(
            "The pack can't be saved",
            format!("{}: {error}. Save As can put the level elsewhere.", platform.address(id)),
        )),
        Written::DraftFailed(error) => {
            let folder = platform.address(&Id::folder(Folder::Drafts));
            commands.trigger(Question::new("The draft can't be kept", format!("{folder}: {error}.")));
        }
    }
    commands.run_system_cached_with(file_away, receipt);
}

fn file_away(
    In(receipt): In<Receipt>,
    draft: Option<ResMut<OpenDraft>>,
    mut filing: ResMut<Filing>,
    mut afterwards: ResMut<Afterwards>,
    mut watch: ResMut<Watch>,
    mut commands: Commands,
) {
    let Some(mut draft) = draft.filter(|_| filing.serial == receipt.serial) else { return };
    match receipt.written {
        Written::File { id, text } => {
            watch.follow(Some(&id));
            filing.destination = Destination::File { id, known: Some(text.into_bytes()) };
            filing.kept_as = None;
        }
        Written::InPack { place, .. } => {
            filing.destination = Destination::Pack(place);
            filing.kept_as = None;
        }
        Written::AsDraft(id) => filing.kept_as = Some(id),
        Written::FileRefused(..) | Written::PackFailed(..) | Written::DraftFailed(_) => return,
    }
    draft.set_saved(Some(receipt.version));
    if let Some(action) = afterwards.0.take() {
        commands.queue(action.guarded());
    }
}
