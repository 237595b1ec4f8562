//! The page around the game: what its tab shows, and what its Back button and its address do.

use bevy::prelude::*;

use super::open::open_link;
use crate::game::{
    messages::{Dialog, GoUp, Navigator, Screen, back},
    platform::{FromPage, Page},
    services::{bookmark::LastPlayed, links::OpenedLink, pace::Pace, toasts::Toasts},
};

pub fn plugin(app: &mut App) {
    app.add_observer(act_on).add_systems(PostUpdate, describe);
}

fn act_on(
    letter: On<FromPage>,
    navigator: Navigator,
    (mut toasts, mut pace): (ResMut<Toasts>, ResMut<Pace>),
    mut commands: Commands,
) {
    pace.stay_awake();
    match letter.clone() {
        FromPage::Back => match navigator.destination() {
            (screen, Dialog::None | Dialog::Won) if screen.has_board() => commands.trigger(GoUp),
            _ => commands.queue(back()),
        },
        FromPage::Link { address } => commands.run_system_cached_with(open_link, address),
        FromPage::Warning { text } => toasts.warnings.push(text),
        FromPage::Typed { .. } | FromPage::Entered { .. } => {}
    }
}

/// At least as many as the presses of Back that lead to the title screen.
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
    (screen, dialog): (Res<State<Screen>>, Res<State<Dialog>>),
    (link, last): (Res<OpenedLink>, Res<LastPlayed>),
    window: Single<&Window>,
    mut page: ResMut<Page>,
) {
    let is_playing = matches!(**screen, Screen::Play | Screen::Plan | Screen::Review);
    let fragment = last.level().filter(|_| is_playing).and_then(|level| link.code_of(level));
    page.set_if_neq(Page {
        has_started: **screen != Screen::Loading,
        title: window.title.clone(),
        fragment: fragment.unwrap_or_default().into(),
        depth: depth(**screen, **dialog),
        takes_reload_keys: **screen == Screen::Editor,
        fields: page.fields.clone(),
    });
}
