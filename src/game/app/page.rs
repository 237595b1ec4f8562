//! The web page around the game: its tab's title, its Back button, its address, and asking the browser to keep data.

use bevy::prelude::*;

use super::open::open_link;
use crate::{
    game::{
        messages::{AskToExport, Dialog, LeaveScreen, Navigator, Question, Screen, back, send},
        platform::{FromPage, PageState, Platform},
        services::{
            bookmark::LastPlayed, dailies::Dailies, frame_pacing::FramePacing, library::Library,
            links::OpenedLink, store_sync::SaveStatus, toasts::Toasts,
        },
    },
    store::PackId,
};

/// After this many daily levels in a row, the browser is asked never to delete the player's data.
const STREAK_WORTH_KEEPING: usize = 2;

pub fn plugin(app: &mut App) {
    let has_data_changed = resource_changed::<SaveStatus>
        .or_eager(resource_changed::<Library>)
        .or_eager(resource_changed::<Dailies>);
    app.add_observer(handle_message)
        .add_systems(PostUpdate, (describe, describe_data.run_if(has_data_changed)));
}

fn handle_message(
    message: On<FromPage>,
    mut navigator: Navigator,
    platform: Res<Platform>,
    mut toasts: ResMut<Toasts>,
    mut pace: ResMut<FramePacing>,
    mut commands: Commands,
) {
    pace.stay_awake();
    match message.clone() {
        FromPage::Back => match navigator.destination() {
            // On a phone, a swipe from the screen's edge is Back, and in play it was most likely meant as a move.
            (Screen::Play, Dialog::None) if platform.is_handheld => navigator.open(Dialog::Pause),
            (screen, Dialog::None | Dialog::Won) if screen.has_board() => commands.trigger(LeaveScreen),
            _ => commands.queue(back()),
        },
        FromPage::Link { address } => commands.run_system_cached_with(open_link, address),
        FromPage::Warning { text } => toasts.warnings.push(text),
        FromPage::Evictable if is_between_levels(navigator.destination()) => commands.trigger(offer_export()),
        FromPage::Evictable
        | FromPage::Pressed { .. }
        | FromPage::Typed { .. }
        | FromPage::Slid { .. }
        | FromPage::Changed { .. }
        | FromPage::FullScreen { .. } => {}
    }
}

fn is_between_levels(place: (Screen, Dialog)) -> bool {
    matches!(place, (Screen::Title | Screen::Levels, Dialog::None))
}

fn offer_export() -> Question {
    let body = "This browser may delete your levels and progress when you stay away, on an iPhone after a week. \
                An export is a file that brings them back.";
    Question::new("Keep a copy of your data?", body)
        .choice("Export", send(AskToExport))
        .choice("Not now", back())
}

/// How many entries the browser's history needs: at least one for each press of Back on the way to the title screen.
fn depth(screen: Screen, dialog: Dialog) -> usize {
    let screens = match screen {
        Screen::Loading | Screen::Title => 0,
        Screen::Levels | Screen::Progress | Screen::Editor => 1,
        Screen::Pack | Screen::Play => 2,
        Screen::Plan | Screen::Review | Screen::Lab => 3,
    };
    screens + usize::from(!matches!(dialog, Dialog::None | Dialog::Won))
}

fn describe(
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
    link: Res<OpenedLink>,
    last: Res<LastPlayed>,
    window: Single<&Window>,
    mut page: ResMut<PageState>,
) {
    let is_playing = matches!(**screen, Screen::Play | Screen::Plan | Screen::Review);
    let fragment = last.level().filter(|_| is_playing).and_then(|level| link.code_of(level));
    let described = PageState {
        has_started: **screen != Screen::Loading,
        title: window.title.clone(),
        fragment: fragment.unwrap_or_default().into(),
        depth: depth(**screen, **dialog),
        takes_reload_keys: **screen == Screen::Editor,
        can_offer_export: is_between_levels((**screen, **dialog)),
        ..PageState::clone(&page)
    };
    page.set_if_neq(described);
}

fn describe_data(
    status: Res<SaveStatus>,
    library: Res<Library>,
    dailies: Res<Dailies>,
    platform: Res<Platform>,
    mut page: ResMut<PageState>,
) {
    let mut own = library.packs.iter().filter(|pack| matches!(pack.id, PackId::MyLevels | PackId::Own(_)));
    let has_data_to_keep =
        own.any(|pack| !pack.entries.is_empty()) || dailies.streak(platform.today()) >= STREAK_WORTH_KEEPING;
    let described =
        PageState { has_unsaved_data: status.words().is_some(), has_data_to_keep, ..PageState::clone(&page) };
    page.set_if_neq(described);
}
