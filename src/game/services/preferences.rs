//! The settings, which are saved whenever they change.

use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};

use super::{
    errands::Inbox,
    toasts::{self, Toasts},
};
use crate::{
    game::platform::Platform,
    profile::Settings,
    store::{Id, Store},
};

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let settings: Settings =
        platform.load(Store::load, &mut app.world_mut().resource_mut::<Toasts>().warnings);
    app.insert_resource(Saved(settings.clone()))
        .insert_resource(Preferences(settings))
        .add_systems(PostUpdate, (save, set_window_mode).run_if(resource_changed::<Preferences>));
}

#[derive(Resource, Deref, DerefMut)]
pub struct Preferences(Settings);

/// The settings as this copy last had them saved.
#[derive(Resource)]
struct Saved(Settings);

impl Preferences {
    pub fn remember_file(&mut self, id: &Id, platform: &Platform) {
        if let Some(address) = platform.lasting_address(id) {
            Settings::remember(&mut self.recent_files, address);
        }
    }
}

fn save(preferences: Res<Preferences>, mut saved: ResMut<Saved>, platform: Res<Platform>, inbox: Res<Inbox>) {
    if saved.0 == preferences.0 {
        return;
    }
    let new = preferences.0.clone();
    let old = std::mem::replace(&mut saved.0, new.clone());
    let warn = inbox.reply(toasts::warn);
    platform
        .with_store(move |store| warn(store.update(|stored: &mut Settings| stored.take_changes(&old, &new))));
}

fn set_window_mode(preferences: Res<Preferences>, mut window: Single<&mut Window>) {
    let mode = if preferences.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}
