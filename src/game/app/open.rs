//! Opening a level, a pack or an export of player data on the right screen. It may come from the command line, a
//! dialog, a drop, the clipboard or a link. A pasted route is passed on to play or the review.

use bevy::prelude::*;

use super::{
    data_export, keep_dropped,
    open_pack::{self, IncomingPack},
};
use crate::{
    draft::Draft,
    game::{
        messages::{
            AskForLegend, AskToOpen, Dialog, LevelAsset, LevelOrigin, Navigator, Prompt, PromptKind,
            Question, RoutePasted, Screen, SpoilerGuard, StartEditing, StartLab, StartPlay, StartReview,
            Toast, act_with, send,
        },
        platform::Platform,
        services::{
            clipboard::{Pasted, paste},
            library::LibraryMut,
            links::OpenedLink,
            preferences::Preferences,
            records::Records,
            spoilers::hides_par,
            store_queue::StoreCommands,
        },
        stage::input::FilesDropped,
    },
    launch::StartScreen,
    level::{Form, Legend, Level, LevelError, Link, LinkScore, ParsedFile, SourceText},
    maze::Route,
    profile::LevelId,
    store::{Archive, FileId, Folder, LevelDocument, LevelFile, PackId, SaveDestination, Store, StoredPack},
};

pub fn plugin(app: &mut App) {
    app.add_observer(ask_which).add_observer(take_paste).add_observer(take_drop);
}

#[derive(Clone, PartialEq)]
pub enum OpenSource {
    Stored(FileId),
    Text(SourceText),
}

#[derive(Clone, PartialEq)]
pub struct OpenRequest {
    pub content: OpenSource,
    pub place: StartScreen,
    /// Which characters are walls, floor, start and exit, for a maze that is written in other characters.
    pub legend: Legend,
    /// From the command line, even a pack opens on the screen that `place` names. Otherwise a pack is always played.
    pub from_command_line: bool,
    /// The player has confirmed the legend, so they are not asked about it again.
    pub is_confirmed: bool,
}

/// What was read, in the form that the screen which shows it needs.
enum Opened {
    ToPlay(ParsedFile<Level>),
    ToEdit(ParsedFile<LevelDocument>),
    /// A new level, for a file that does not exist yet.
    ToBegin(FileId),
    ToSearch(ParsedFile<Level>),
    Pack(IncomingPack),
    Folder(StoredPack),
    /// A link's level, with the route that the link's sender took.
    ToReview(Level, Route),
    /// An export of a player's data.
    Data(Box<Archive>),
    /// A maze whose characters the player has to explain.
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
        commands.trigger(Prompt { offers, ..prompt }.or("Paste", |_| paste()));
    });
}

/// A level that is opened from the editor or the lab stays on that screen. From any other screen, it is played.
fn request_here(content: OpenSource, screen: Screen) -> OpenRequest {
    let place = match screen {
        Screen::Editor => StartScreen::Editor,
        Screen::Lab => StartScreen::Lab,
        _ => StartScreen::Play,
    };
    OpenRequest { content, place, legend: Legend::default(), from_command_line: false, is_confirmed: false }
}

fn open_here(In(id): In<FileId>, screen: Res<State<Screen>>, mut commands: Commands) {
    commands.run_system_cached_with(open, request_here(OpenSource::Stored(id), **screen));
}

fn take_drop(dropped: On<FilesDropped>, mut commands: Commands) {
    match &dropped.0[..] {
        [file] => commands.run_system_cached_with(open_here, file.clone()),
        files => commands.run_system_cached_with(keep_dropped::keep_all, files.to_vec()),
    }
}

/// Opens pasted text. In play and the review it may be a route. The editor and dialogs handle a paste themselves.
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

/// A system that plays a link's level, whichever screen is showing.
pub fn open_link(In(address): In<String>, mut commands: Commands) -> Result {
    let source = SourceText::new("link", address.as_bytes())?;
    commands.run_system_cached_with(open, request_here(OpenSource::Text(source), Screen::Play));
    Ok(())
}

pub fn open(In(request): In<OpenRequest>, mut commands: Commands) {
    let file = if let OpenSource::Stored(id) = &request.content { Some(id.clone()) } else { None };
    let legend = request.legend.clone();
    let work = move |store: &Store| {
        let mut link = None;
        ReadResult { opened: read(store, request, &mut link), file, legend, link }
    };
    commands.with_store(work, show_opened);
}

fn read(
    store: &Store,
    request: OpenRequest,
    opened_link: &mut Option<OpenedLink>,
) -> Result<Opened, LevelError> {
    let OpenRequest { content, place, legend, from_command_line, is_confirmed } = request.clone();
    let takes_packs = place == StartScreen::Play || !from_command_line;
    let (source, file) = match content {
        OpenSource::Text(source) => (source, None),
        OpenSource::Stored(id) if takes_packs && store.is_folder(&id) => {
            return Ok(Opened::Folder(store.load_pack(PackId::Elsewhere(id.clone()), &id, &legend)));
        }
        // Only the command line starts a level at a new path. In the Open dialog a missing file is an error.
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
    let is_draft = || {
        place == StartScreen::Editor && source.raw_level(&legend).is_ok_and(|parsed| parsed.doubt().is_none())
    };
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
        (Ok(parsed), _) if takes_packs && parsed.form == Form::Pack => {
            Ok(Opened::Pack(IncomingPack { pack: parsed.content, file }))
        }
        (parsed, StartScreen::Play | StartScreen::Title) => {
            Ok(Opened::ToPlay(parsed?.map(|mut pack| pack.levels.remove(0))))
        }
        (_, StartScreen::Lab) => source.level(&legend).map(Opened::ToSearch),
        (_, StartScreen::Editor) => match file {
            Some(id) => store.document(&id, &legend).map(Opened::ToEdit),
            None => source.raw_level(&legend).map(|parsed| Opened::ToEdit(LevelDocument::read(parsed))),
        },
    }
}

struct ReadResult {
    opened: Result<Opened, LevelError>,
    file: Option<FileId>,
    legend: Legend,
    link: Option<OpenedLink>,
}

fn show_opened(
    In(ReadResult { opened, file, legend, link }): In<ReadResult>,
    platform: Res<Platform>,
    mut preferences: ResMut<Preferences>,
    mut library: LibraryMut,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    // If the file from the command line can't be opened, the error is shown over the title screen.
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
        Ok(Opened::ToPlay(parsed)) => {
            let file = file.map(|id| LevelFile { id, index: None, legend, guesses: None });
            Toast::tell_guesses(&parsed, &mut commands);
            let entry = library.add_level(parsed.content, file);
            commands.queue(send(StartPlay { level: entry, origin: LevelOrigin::Standalone }).guarded());
        }
        Ok(Opened::ToEdit(parsed)) => {
            Toast::tell_guesses(&parsed, &mut commands);
            commands.queue(
                send(StartEditing { document: parsed.content, spoiler_guard: SpoilerGuard(None) }).guarded(),
            );
        }
        Ok(Opened::ToBegin(id)) => {
            let blank = LevelDocument::new(Draft::blank_level(id.stem()));
            let document = LevelDocument { destination: SaveDestination::File { id, known: None }, ..blank };
            commands.trigger(StartEditing { document, spoiler_guard: SpoilerGuard(None) });
        }
        Ok(Opened::ToSearch(parsed)) => {
            Toast::tell_guesses(&parsed, &mut commands);
            let spoiler_guard = SpoilerGuard(Some(LevelId::of(&parsed.content.maze)));
            commands.trigger(StartLab {
                counts_cells: parsed.form == Form::Matrix,
                level: parsed.content,
                spoiler_guard,
            });
        }
        Ok(Opened::ToReview(level, route)) => commands.queue(act_with(review, (level, route)).guarded()),
        Ok(Opened::Unclear(question)) => commands.trigger(question),
        Ok(Opened::Data(archive)) => commands.run_system_cached_with(data_export::import, archive),
        Ok(Opened::Pack(incoming)) => commands.run_system_cached_with(open_pack::import, incoming),
        // A folder that was read with a custom legend is never read again, and is not listed at the next start.
        Ok(Opened::Folder(stored)) => {
            commands.run_system_cached_with(open_pack::add_and_play, (stored, legend == Legend::default()))
        }
    }
}

/// Reviews the route of a link. The level is started first, so that leaving the review leads into play.
fn review(
    In((level, route)): In<(Level, Route)>,
    preferences: Res<Preferences>,
    records: Res<Records>,
    mut library: LibraryMut,
    mut commands: Commands,
) {
    let level = LevelAsset::new(level);
    let id = level.id.clone();
    commands.trigger(StartPlay {
        level: library.add_level(level.level.clone(), None),
        origin: LevelOrigin::Standalone,
    });
    commands.trigger(StartReview {
        level,
        hides_par: hides_par(&id, &preferences, &records),
        spoiler_guard: SpoilerGuard(Some(id)),
        route,
        is_pasted: true,
        back: Screen::Play,
    });
}
