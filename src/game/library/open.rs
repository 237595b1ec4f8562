//! Opening a maze: from the command line, a dialog, a drop on the window, or the clipboard.

use std::path::PathBuf;

use bevy::prelude::*;

use super::{Catalogue, LevelFile, Librarian, ShelfKind, Tally};
use crate::{
    game::{
        Step,
        clipboard::Pasted,
        editor::{Editor, FileAction},
        input::Action,
        lab::LabAction,
        menus::LevelsAction,
        pace::Pace,
        play::{Origin, StartPlay},
        saving::Profile,
        screens::{Navigator, Screen},
        ui::{Purpose, Question, Submitted, Toast},
    },
    launch::{Launch, Place},
    level::{Form, Legend, LevelError, Pack, Source},
    profile::{Folder, Settings},
    words::{count, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_observer(open_path)
        .add_observer(open_typed_path)
        .add_observer(paste_maze)
        .add_observer(open_text)
        .add_observer(settle_namesake)
        .add_observer(open_to_play)
        .add_systems(Update, launch.run_if(resource_exists::<Launched>).in_set(Step::Rules));
}

#[derive(Resource)]
pub struct Launched(pub Launch);

#[derive(Event)]
pub struct OpenPath(pub PathBuf);

#[derive(Event)]
pub struct OpenText(pub String);

/// Play, the editor and the lab each observe this, and take what is for them.
#[derive(Event)]
pub struct Open {
    pub place: Place,
    pub source: Result<Source, LevelError>,
    pub file: Option<PathBuf>,
    pub legend: Legend,
}

impl Open {
    pub fn file(place: Place, file: PathBuf, legend: Legend) -> Self {
        let file = std::path::absolute(&file).unwrap_or(file);
        Self { place, source: Source::open(&file), file: Some(file), legend }
    }

    /// Shows the error, if there is one, and says how the file was read.
    pub fn read<T>(
        &self,
        read: fn(&Source, &Legend) -> Result<crate::level::Reading<T>, LevelError>,
        commands: &mut Commands,
    ) -> Option<crate::level::Reading<T>> {
        let reading =
            self.source.as_ref().map_err(Clone::clone).and_then(|source| read(source, &self.legend));
        match &reading {
            Ok(reading) => reading
                .guesses()
                .into_iter()
                .for_each(|guesses| commands.trigger(Toast::new(sentence(&guesses)))),
            Err(error) => commands.trigger(Question::about(error)),
        }
        reading.ok()
    }
}

fn launch(
    catalogue: Catalogue,
    server: Res<AssetServer>,
    mut launched: ResMut<Launched>,
    mut navigator: Navigator,
    mut pace: ResMut<Pace>,
    mut commands: Commands,
) {
    pace.stay_awake();
    let mut handles =
        catalogue.library.shelves.iter().flat_map(|shelf| &shelf.entries).map(|entry| &entry.level);
    if !handles.all(|level| catalogue.assets.contains(level) || server.load_state(level).is_failed()) {
        return;
    }
    let Launch { place, file, piped, legend } = std::mem::take(&mut launched.0);
    commands.remove_resource::<Launched>();
    // Where a file that can't be opened leaves the player.
    navigator.go(Screen::Title);
    match (file, piped, place) {
        (Some(file), ..) => commands.trigger(Open::file(place, file, legend)),
        (_, Some(source), _) => commands.trigger(Open { place, source: Ok(source), file: None, legend }),
        (.., Place::Editor) => commands.queue(Action::File(FileAction::New)),
        (.., Place::Lab) => commands.queue(Action::Lab(LabAction::Example(0))),
        (.., Place::Play | Place::Title) => {}
    }
    commands.queue(Action::File(FileAction::OfferRecovery));
}

fn open_typed_path(submitted: On<Submitted>, mut commands: Commands) {
    if submitted.purpose == Purpose::Open {
        commands.trigger(OpenPath(submitted.path()));
    }
}

/// The editor and the lab open a level in themselves. A pack is always played.
fn open_path(path: On<OpenPath>, navigator: Navigator, editor: Option<Res<Editor>>, mut commands: Commands) {
    let mut open = Open::file(Place::Play, path.0.clone(), Legend::default());
    let form = open
        .source
        .as_ref()
        .ok()
        .and_then(|source| source.pack(&open.legend).ok())
        .map(|reading| reading.form);
    open.place = match navigator.screen() {
        _ if path.0.is_dir() || form == Some(Form::Pack) => Place::Play,
        Screen::Editor => Place::Editor,
        Screen::Lab => Place::Lab,
        _ => Place::Play,
    };
    if open.place != Place::Lab && editor.is_some_and(|editor| editor.needs_saving()) {
        commands.queue(Action::OpenPath(path.0.clone()).guarded());
    } else {
        commands.trigger(open);
    }
}

fn paste_maze(pasted: On<Pasted>, navigator: Navigator, mut commands: Commands) {
    let takes_mazes = matches!(navigator.screen(), Screen::Title | Screen::Levels | Screen::Lab);
    if takes_mazes && navigator.dialog() == default() {
        commands.trigger(OpenText(pasted.0.clone()));
    }
}

fn open_text(text: On<OpenText>, navigator: Navigator, editor: Option<Res<Editor>>, mut commands: Commands) {
    let place = if navigator.screen() == Screen::Lab { Place::Lab } else { Place::Play };
    if place == Place::Play && editor.is_some_and(|editor| editor.needs_saving()) {
        return commands.queue(Action::OpenText(text.0.clone()).guarded());
    }
    let source = Source::new("Pasted maze", text.0.as_bytes());
    commands.trigger(Open { place, source, file: None, legend: default() });
}

fn open_to_play(open: On<Open>, mut librarian: Librarian, mut commands: Commands) {
    if open.place != Place::Play {
        return;
    }
    if let Some(folder) = open.file.as_ref().filter(|file| file.is_dir()) {
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.clone());
        commands.run_system_cached_with(
            shelve,
            (ShelfKind::Elsewhere(folder.clone()), folder, open.legend.clone()),
        );
    } else {
        let Some(mut reading) = open.read(Source::pack, &mut commands) else { return };
        if reading.form != Form::Pack {
            let file = open.file.clone().map(|path| LevelFile {
                path,
                index: None,
                legend: open.legend.clone(),
                guesses: None,
            });
            open.file
                .iter()
                .for_each(|file| Settings::remember(&mut librarian.preferences.recent_files, file.clone()));
            let entry = librarian.entry(reading.content.levels.remove(0), file);
            return commands.trigger(StartPlay { entry, origin: Origin::Alone });
        }
        let arrival = Arrival { pack: reading.content, file: open.file.clone() };
        let own = librarian.profile.home.own_packs();
        if let Some((copy, _)) = own.iter().find(|(_, own)| own.is_copy_of(&arrival.pack)) {
            return arrival.shelve(Ok(copy.clone()), &mut commands);
        }
        let is_namesake = |own: &Pack| (&own.name, &own.author) == (&arrival.pack.name, &arrival.pack.author);
        let Some((old, own)) = own.into_iter().find(|(_, own)| is_namesake(own)) else {
            let kept =
                librarian.profile.home.keep(Folder::Packs, &arrival.pack.name, &arrival.pack.to_ron(&[]));
            return arrival.shelve(kept, &mut commands);
        };
        let body = format!(
            "Your “{}” has {}, and this one, which is different, has {}. Your records stay either way, and a pack that is replaced goes to the trash.",
            crate::words::brief(&own.name, 40),
            count(own.levels.len(), "level"),
            arrival.pack.levels.len(),
        );
        commands.trigger(
            Question::new("You already have this pack", body)
                .choice("Replace", Action::Namesake(Namesake::Replace(old)))
                .choice("Keep both", Action::Namesake(Namesake::KeepBoth))
                .choice("Cancel", Action::Back),
        );
        commands.insert_resource(arrival);
    }
}

/// A pack that has been opened, and is to be copied among the player's own.
#[derive(Resource)]
struct Arrival {
    pack: Pack,
    file: Option<PathBuf>,
}

/// What to do with a pack whose name and author one of the player's own has too.
#[derive(Event, Clone, Debug, PartialEq)]
pub enum Namesake {
    Replace(PathBuf),
    KeepBoth,
}

impl Arrival {
    fn shelve(&self, copy: std::io::Result<PathBuf>, commands: &mut Commands) {
        let (kind, path) = match (copy, self.file.clone()) {
            // It is played from the file that was opened, so that changes to that reload.
            (Ok(copy), file) => (ShelfKind::Own(copy.clone()), file.unwrap_or(copy)),
            (Err(_), Some(file)) => (ShelfKind::Elsewhere(file.clone()), file),
            (Err(error), None) => {
                return commands.trigger(Question::new("The pack can't be kept", error.to_string()));
            }
        };
        commands.run_system_cached_with(shelve, (kind, path, Legend::default()));
    }
}

fn settle_namesake(
    choice: On<Namesake>,
    arrival: Res<Arrival>,
    profile: Res<Profile>,
    mut commands: Commands,
) {
    let (home, mut pack) = (&profile.home, arrival.pack.clone());
    let room = match &*choice {
        Namesake::Replace(old) => home.trash(old).map(drop),
        Namesake::KeepBoth => {
            pack.number_apart_from(home.own_packs().iter().map(|(_, own)| own));
            Ok(())
        }
    };
    arrival.shelve(
        room.and_then(|()| home.keep(Folder::Packs, &arrival.pack.name, &pack.to_ron(&[]))),
        &mut commands,
    );
}

fn shelve(
    In((kind, path, legend)): In<(ShelfKind, PathBuf, Legend)>,
    mut librarian: Librarian,
    mut commands: Commands,
) {
    let shelf = librarian.add_shelf(kind.clone(), &path, &legend);
    let Some(added) = librarian.library.shelves.get(shelf) else { return };
    if added.entries.is_empty() {
        let nothing = LevelError::new(&path.display().to_string(), "there are no levels in it");
        commands.trigger(Question::about(added.errors.first().unwrap_or(&nothing)));
        return librarian.library.shelves.truncate(shelf);
    }
    let skipped = added.errors.first().map_or(String::new(), |error| {
        format!(" Left out {}, such as {}", count(added.errors.len(), "file"), error.one_line())
    });
    commands.trigger(Toast::new(format!(
        "“{}” has {}, and is now in level select.{skipped}",
        added.name,
        count(added.entries.len(), "level")
    )));
    if matches!(kind, ShelfKind::Elsewhere(_)) && legend == Legend::default() {
        Settings::remember(&mut librarian.preferences.pack_folders, path);
    }
    commands.run_system_cached_with(play_shelf, shelf);
}

fn play_shelf(In(shelf): In<usize>, catalogue: Catalogue, profile: Res<Profile>, mut commands: Commands) {
    let first = Tally::of(catalogue.levels(shelf), &profile.progress).first_unfinished;
    commands.queue(Action::Levels(LevelsAction::Play(first.unwrap_or(super::Slot { shelf, level: 0 }))));
}
