//! Progress and settings: in memory for the game, and written by a thread so that no frame waits for a disk.

use std::{
    collections::HashSet,
    sync::{Mutex, mpsc},
    thread::{self, JoinHandle},
};

use bevy::prelude::*;

use super::{Step, pace::Waker, ui::Toast};
use crate::profile::{self, Change, Home, LevelId, Progress, Settings};

pub fn plugin(home: Home) -> impl Plugin {
    move |app: &mut App| {
        let (warner, warnings) = mpsc::channel();
        let warn = |warning: String| drop(warner.send(warning));
        let (progress, settings) = (profile::load(&home, warn), profile::load::<Settings>(&home, warn));
        let (jobs, inbox) = mpsc::channel();
        let (waker, thread_home) = (app.world().resource::<Waker>().clone(), home.clone());
        let known = settings.clone();
        let writer = Some(thread::spawn(move || write_jobs(&thread_home, known, &inbox, &warner, &waker)));
        app.insert_resource(Profile {
            home: home.clone(),
            progress,
            jobs,
            writer,
            warnings: Mutex::new(warnings),
        })
        .insert_resource(Preferences(settings))
        .add_systems(Update, (save_preferences, report_warnings).in_set(Step::Rules));
    }
}

pub fn home() -> Home {
    if let Some(folder) = std::env::var_os("KEYMAZE_HOME").filter(|folder| !folder.is_empty()) {
        return Home::under(&std::path::absolute(&folder).unwrap_or(folder.into()));
    }
    match directories::ProjectDirs::from("", "", "keymaze") {
        Some(folders) => Home { config: folders.config_dir().into(), data: folders.data_dir().into() },
        None => Home::under(".keymaze".as_ref()),
    }
}

/// Saved whenever it changes.
#[derive(Resource, Deref, DerefMut)]
pub struct Preferences(pub Settings);

#[derive(Resource)]
pub struct Profile {
    pub home: Home,
    pub progress: Progress,
    jobs: mpsc::Sender<Job>,
    writer: Option<JoinHandle<()>>,
    warnings: Mutex<mpsc::Receiver<String>>,
}

enum Job {
    Progress(LevelId, Change),
    Settings(Box<Settings>),
    Stop,
}

impl Profile {
    pub fn record(&mut self, id: &LevelId, change: Change) {
        self.progress.apply(id, change.clone());
        let _ = self.jobs.send(Job::Progress(id.clone(), change));
    }

    /// Gives a level's best route the stars that it can now be shown to deserve.
    pub fn rate(&mut self, id: &LevelId, outcome: &crate::solver::Outcome) {
        if let Some((best, least_par)) = self.progress.best(id).zip(outcome.least_par())
            && profile::stars(best.route.len(), least_par) > best.stars
        {
            self.record(id, Change::Rated { least_par });
        }
    }
}

/// Quitting waits for the last write.
impl Drop for Profile {
    fn drop(&mut self) {
        let _ = self.jobs.send(Job::Stop);
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

/// Whatever piles up during one write goes into the next. `known` is the settings as this copy last had them.
fn write_jobs(
    home: &Home,
    mut known: Settings,
    inbox: &mpsc::Receiver<Job>,
    warner: &mpsc::Sender<String>,
    waker: &Waker,
) {
    let warn = |warning: String| {
        let _ = warner.send(warning);
        waker.wake();
    };
    let mut stop = false;
    while !stop && let Ok(first) = inbox.recv() {
        let (mut changes, mut settings) = (Vec::new(), None);
        for job in std::iter::once(first).chain(inbox.try_iter()) {
            match job {
                Job::Progress(id, change) => changes.push((id, change)),
                Job::Settings(newest) => settings = Some(*newest),
                Job::Stop => stop = true,
            }
        }
        if !changes.is_empty() {
            profile::update(home, warn, |progress: &mut Progress| {
                changes.into_iter().for_each(|(id, change)| progress.apply(&id, change))
            });
        }
        if let Some(settings) = settings {
            profile::update(home, warn, |stored: &mut Settings| stored.take_changes(&known, &settings));
            known = settings;
        }
    }
}

fn save_preferences(preferences: Res<Preferences>, profile: Res<Profile>) {
    if preferences.is_changed() && !preferences.is_added() {
        let _ = profile.jobs.send(Job::Settings(Box::new(preferences.0.clone())));
    }
}

/// Each warning is given once, however often the write fails.
fn report_warnings(profile: Res<Profile>, mut given: Local<HashSet<String>>, mut commands: Commands) {
    let Ok(warnings) = profile.warnings.lock() else { return };
    let new: Vec<String> = warnings.try_iter().filter(|warning| given.insert(warning.clone())).collect();
    if !new.is_empty() {
        commands.trigger(Toast::warning(new.join(" ")));
    }
}
