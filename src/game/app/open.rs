//! Opening a maze from the command line, a dialog, a drop, the clipboard or a link, on the right screen.

use bevy::prelude::*;

use super::{
    data,
    packs::{self, IncomingPack},
};
use crate::{
    draft::Draft,
    game::{
        messages::{
            AskForLegend, AskToOpen, Dialog, LevelOrigin, Navigator, Prompt, PromptKind, Question,
            RoutePasted, Screen, SpoilerGuard, StartEditing, StartLab, StartPlay, StartReview, Toast,
            act_with, send,
        },
        platform::Platform,
        services::{
            clipboard::Pasted, errands::Errands, library::LibraryMut, links::OpenedLink,
            preferences::Preferences, records::Records, spoilers::hides_par,
        },
        stage::input::FileDropped,
    },
    launch::StartScreen,
    level::{Form, Legend, Level, LevelError, Link, LinkScore, ParsedFile, SourceText},
    maze::Route,
    profile::LevelId,
    store::{Archive, FileId, Folder, LevelDocument, LevelFile, PackId, SaveDestination, Store, StoredPack},
};

pub fn plugin(app: &mut App) {
    app.add_observer(ask_which).add_observer(take_paste).add_observer(
        |dropped: On<FileDropped>, mut commands: Commands| {
            commands.run_system_cached_with(open_here, dropped.0.clone());
        },
    );
}

#[derive(Clone, PartialEq)]
pub enum OpenSource {
    Stored(FileId),
    Text(SourceText),
}

#[derive(Clone, PartialEq)]
pub struct OpenRequest {
    pub offered: OpenSource,
    pub place: StartScreen,
    pub legend: Legend,
    /// Only there is `place` an order. Otherwise a pack is played wherever it is opened.
    pub from_command_line: bool,
    /// The player has seen how it is read.
    pub is_confirmed: bool,
}

/// What was read, for the place that it goes to.
enum Opened {
    ToPlay(ParsedFile<Level>),
    ToEdit(ParsedFile<LevelDocument>),
    /// A level that has a file's name, and no file yet.
    ToBegin(FileId),
    ToSearch(ParsedFile<Level>),
    Pack(IncomingPack),
    Folder(StoredPack),
    /// A level with the sender's route.
    ToReview(Level, Route),
    Data(Box<Archive>),
    Unclear(AskForLegend),
}

fn ask_which(_: On<AskToOpen>, preferences: Res<Preferences>, mut commands: Commands) {
    let recent = preferences.recent_files.clone();
    let list = move |store: &Store| {
        let recent = recent.iter().map(|address| store.locate(address, None));
        let mut offers: Vec<FileId> = recent.filter(|id| store.exists(id)).take(12).collect();
        for id in [Folder::Drafts, Folder::Levels].into_iter().flat_map(|folder| store.list(folder)) {
            if !offers.contains(&id) {
                offers.push(id);
            }
        }
        offers
    };
    commands.with_store(list, |In(offers): In<Vec<FileId>>, mut commands: Commands| {
        let prompt = Prompt::new("Open", "Open", PromptKind::FileToOpen(|id| act_with(open_here, id)));
        commands.trigger(Prompt { offers, ..prompt });
    });
}

/// The editor and the lab open a level in themselves.
fn request_here(offered: OpenSource, screen: Screen) -> OpenRequest {
    let place = match screen {
        Screen::Editor => StartScreen::Editor,
        Screen::Lab => StartScreen::Lab,
        _ => StartScreen::Play,
    };
    OpenRequest { offered, place, legend: Legend::default(), from_command_line: false, is_confirmed: false }
}

fn open_here(In(id): In<FileId>, screen: Res<State<Screen>>, mut commands: Commands) {
    commands.run_system_cached_with(open, request_here(OpenSource::Stored(id), **screen));
}

/// The editor and text fields take a paste themselves. Beside an attempt, it may be a route.
fn take_paste(pasted: On<Pasted>, navigator: Navigator, mut commands: Commands) {
    let (screen, dialog) = navigator.destination();
    if screen == Screen::Editor || dialog != Dialog::None {
        return;
    }
    if matches!(screen, Screen::Play | Screen::Review) {
        match pasted.0.parse::<Route>() {
            Ok(route) => return commands.trigger(RoutePasted(route)),
            Err(error) if error.is_too_long() || pasted.0.trim().chars().all(char::is_alphabetic) => {
                return commands.trigger(Toast::warning(format!("That is not a route: {error}.")));
            }
            Err(_) => {}
        }
    }
    match SourceText::new("Pasted maze", pasted.0.as_bytes()) {
        Ok(source) => commands.run_system_cached_with(open, request_here(OpenSource::Text(source), screen)),
        Err(error) => commands.trigger(Question::about(error)),
    }
}

/// Whatever screen is showing, it is played.
pub fn open_link(In(address): In<String>, mut commands: Commands) -> Result {
    let source = SourceText::new("link", address.as_bytes())?;
    commands.run_system_cached_with(open, request_here(OpenSource::Text(source), Screen::Play));
    Ok(())
}

pub fn open(In(request): In<OpenRequest>, mut commands: Commands) {
    let file = if let OpenSource::Stored(id) = &request.offered { Some(id.clone()) } else { None };
    let legend = request.legend.clone();
    let work = move |store: &Store| {
        let mut link = None;
        Read { opened: read(store, request, &mut link), file, legend, link }
    };
    commands.with_store(work, route);
}

fn read(
    store: &Store,
    request: OpenRequest,
    opened_link: &mut Option<OpenedLink>,
) -> Result<Opened, LevelError> {
    let OpenRequest { offered, place, legend, from_command_line, is_confirmed } = request.clone();
    let takes_packs = place == StartScreen::Play || !from_command_line;
    let (source, file) = match offered {
        OpenSource::Text(source) => (source, None),
        OpenSource::Stored(id) if takes_packs && store.is_folder(&id) => {
            return Ok(Opened::Folder(store.shelf(PackId::Elsewhere(id.clone()), &id, &legend)));
        }
        // Only the command line starts a level at a new path. In the Open dialog that is a slip.
        OpenSource::Stored(id) if place == StartScreen::Editor && from_command_line && !store.exists(&id) => {
            return Ok(Opened::ToBegin(id));
        }
        OpenSource::Stored(id) => (store.source(&id)?, Some(id)),
    };
    if let Some(archive) = Archive::read(&source) {
        return Ok(Opened::Data(Box::new(archive?)));
    }
    let again = move |legend| act_with(open, OpenRequest { legend, is_confirmed: true, ..request.clone() });
    // The editor opens a grid that only lacks a start, as a draft.
    let is_draft =
        || place == StartScreen::Editor && source.sheet(&legend).is_ok_and(|reading| reading.doubt.is_none());
    if !is_confirmed
        && let Some(question) = AskForLegend::if_needed(&source, &legend, again)
        && !is_draft()
    {
        return Ok(Opened::Unclear(question));
    }
    let link = source.link();
    *opened_link = link.as_ref().map(OpenedLink::new);
    if let (Some(Link::Level(level, LinkScore::Route(route))), StartScreen::Play) = (link, place) {
        return Ok(Opened::ToReview(level, route));
    }
    match (source.pack(&legend), place) {
        (Ok(reading), _) if takes_packs && reading.form == Form::Pack => {
            Ok(Opened::Pack(IncomingPack { pack: reading.content, file }))
        }
        (reading, StartScreen::Play | StartScreen::Title) => {
            Ok(Opened::ToPlay(reading?.map(|mut pack| pack.levels.remove(0))))
        }
        (_, StartScreen::Lab) => source.level(&legend).map(Opened::ToSearch),
        (_, StartScreen::Editor) => match file {
            Some(id) => store.document(&id, &legend).map(Opened::ToEdit),
            None => source.sheet(&legend).map(|reading| Opened::ToEdit(LevelDocument::read(reading))),
        },
    }
}

struct Read {
    opened: Result<Opened, LevelError>,
    file: Option<FileId>,
    legend: Legend,
    link: Option<OpenedLink>,
}

fn route(
    In(Read { opened, file, legend, link }): In<Read>,
    platform: Res<Platform>,
    mut preferences: ResMut<Preferences>,
    mut librarian: LibraryMut,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    // Where a file that can't be opened leaves the player.
    if navigator.screen() == Screen::Loading {
        navigator.go(Screen::Title);
    }
    if let (Some(id), Ok(Opened::ToPlay(_) | Opened::ToEdit(_))) = (&file, &opened) {
        preferences.remember_file(id, &platform);
    }
    if let Some(link) = link {
        commands.insert_resource(link);
    }
    match opened {
        Err(error) => commands.trigger(Question::about(error)),
        Ok(Opened::ToPlay(reading)) => {
            let file = file.map(|id| LevelFile { id, index: None, legend, guesses: None });
            Toast::tell_guesses(&reading, &mut commands);
            let entry = librarian.entry(reading.content, file);
            commands.queue(send(StartPlay { entry, origin: LevelOrigin::Alone }).guarded());
        }
        Ok(Opened::ToEdit(reading)) => {
            Toast::tell_guesses(&reading, &mut commands);
            commands.queue(
                send(StartEditing { document: reading.content, secret: SpoilerGuard(None) }).guarded(),
            );
        }
        Ok(Opened::ToBegin(id)) => {
            let blank = LevelDocument::new(Draft::blank_sheet(id.stem()));
            let document = LevelDocument { destination: SaveDestination::File { id, known: None }, ..blank };
            commands.trigger(StartEditing { document, secret: SpoilerGuard(None) });
        }
        Ok(Opened::ToSearch(reading)) => {
            Toast::tell_guesses(&reading, &mut commands);
            let secret = SpoilerGuard(Some(LevelId::of(&reading.content.maze)));
            commands.trigger(StartLab {
                counts_cells: reading.form == Form::Matrix,
                level: reading.content,
                secret,
            });
        }
        Ok(Opened::ToReview(level, route)) => commands.queue(act_with(review, (level, route)).guarded()),
        Ok(Opened::Unclear(question)) => commands.trigger(question),
        Ok(Opened::Data(archive)) => commands.run_system_cached_with(data::import, archive),
        Ok(Opened::Pack(arrival)) => commands.run_system_cached_with(packs::adopt, arrival),
        // A folder that was opened with a legend is not remembered, and stays as it was read.
        Ok(Opened::Folder(shelved)) => {
            commands.run_system_cached_with(packs::shelve, (shelved, legend == Legend::default()))
        }
    }
}

/// The level is started too, so that leaving the review leads to it.
fn review(
    In((level, route)): In<(Level, Route)>,
    (preferences, records): (Res<Preferences>, Res<Records>),
    mut librarian: LibraryMut,
    mut commands: Commands,
) {
    let id = LevelId::of(&level.maze);
    commands.trigger(StartPlay { entry: librarian.entry(level.clone(), None), origin: LevelOrigin::Alone });
    commands.trigger(StartReview {
        level,
        hides_par: hides_par(&id, &preferences, &records),
        secret: SpoilerGuard(Some(id)),
        route,
        is_pasted: true,
        back: Screen::Play,
    });
}
