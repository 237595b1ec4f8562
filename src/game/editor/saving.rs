//! Save and Save As. A save that fails leaves the old file whole and the draft open, and says why.

use std::{fs, io, path::Path};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Editor, FileAction, Home, disk::changed_on_disk};
use crate::{
    game::{
        input::Action,
        library::{ShelfKind, Watcher},
        menus::Browse,
        saving::{Preferences, Profile},
        ui::{Prompt, Purpose, Question, Submitted, Toast},
    },
    level::{Existing, Legend, Level, Source, read_file, write_level_file},
    profile::{Folder, PackPlace, Settings},
    solver::Flood,
    words::listed,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Afterwards>()
        .add_observer(act.run_if(resource_exists::<Editor>))
        .add_observer(save_as.run_if(resource_exists::<Editor>));
}

/// What was waiting for the save, such as quitting.
#[derive(Resource, Default)]
struct Afterwards(Option<Action>);

#[derive(SystemParam)]
struct Saver<'w, 's> {
    editor: ResMut<'w, Editor>,
    profile: Res<'w, Profile>,
    preferences: ResMut<'w, Preferences>,
    watcher: ResMut<'w, Watcher>,
    afterwards: ResMut<'w, Afterwards>,
    commands: Commands<'w, 's>,
}

fn act(action: On<FileAction>, mut saver: Saver) {
    saver.afterwards.0 = match &*action {
        FileAction::Save | FileAction::SaveAs => None,
        FileAction::SaveThen(action) => Some((**action).clone()),
        FileAction::Overwrite(path) => return saver.save_to(path),
        _ => return,
    };
    saver.editor.settle();
    match (saver.editor.draft.sheet().level(), saver.editor.home.clone()) {
        (Err(_), _) => saver.keep_as_draft(),
        (_, Home::Nowhere(_)) => saver.ask_where(),
        _ if *action == FileAction::SaveAs => saver.ask_where(),
        (_, Home::File { path, known }) if read_file(&path).is_ok_and(|now| Some(now) != known) => {
            saver.commands.trigger(
                changed_on_disk(&path)
                    .choice("Save over it", Action::File(FileAction::Overwrite(path)))
                    .choice("Cancel", Action::Back),
            );
        }
        (_, Home::File { path, .. }) => saver.save_to(&path),
        (Ok(level), Home::Pack(place)) => saver.save_in_pack(&level, &place),
    }
}

fn save_as(submitted: On<Submitted>, mut saver: Saver) {
    if submitted.purpose != Purpose::SaveAs {
        return;
    }
    let path = submitted.ron_path();
    if path.is_file() {
        saver.commands.trigger(Question::replace(&path, Action::File(FileAction::Overwrite(path.clone()))));
    } else {
        saver.save_to(&path);
    }
}

impl Saver<'_, '_> {
    fn ask_where(&mut self) {
        let path = match &self.editor.home {
            Home::File { path, .. } | Home::Nowhere(Some(path)) => path.clone(),
            _ => self.profile.home.free_path(Folder::Levels, &self.editor.draft.sheet().details.name),
        };
        self.commands.trigger(Prompt::new(Purpose::SaveAs, path.display()));
    }

    fn save_to(&mut self, path: &Path) {
        let mut details = self.editor.draft.sheet().details.clone();
        if details.name.is_empty() && self.editor.file().is_none() {
            details.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            self.editor.draft.set_details(details, false);
        }
        let text = self.editor.draft.sheet().to_ron(&self.editor.comments);
        if let Err(error) = self.write(path, &text) {
            let cause = format!(
                "{} can't be saved: {error}. The draft is still open, and the old file is as it was.",
                path.display()
            );
            return self.commands.trigger(Prompt::new(Purpose::SaveAs, path.display()).failed(cause));
        }
        self.editor.home = Home::File { path: path.to_owned(), known: Some(text.into_bytes()) };
        self.watcher.watch(Some(path));
        Settings::remember(&mut self.preferences.recent_files, path.to_owned());
        let place = if path.starts_with(self.profile.home.folder(Folder::Levels)) {
            self.commands.trigger(Browse(ShelfKind::MyLevels));
            "My levels".into()
        } else {
            path.display().to_string()
        };
        self.saved(format!("Saved to {place}."));
    }

    /// If the pack has changed meanwhile, the level is added to it, and nothing is replaced.
    fn save_in_pack(&mut self, level: &Level, place: &PackPlace) {
        let path = &place.path;
        let pack = Source::open(path)
            .and_then(|source| source.pack(&Legend::default()))
            .map_err(|error| io::Error::other(error.message));
        let saved = pack.and_then(|reading| {
            let mut pack = reading.content;
            let index = if place.is_unchanged_in(&pack) { place.index } else { pack.levels.len() };
            pack.levels.splice(index..pack.levels.len().min(index + 1), [level.clone()]);
            pack.save(path, &reading.comments, Existing::Replace).map(|()| (index, pack.name))
        });
        match saved {
            Ok((index, name)) => {
                self.editor.home = Home::Pack(PackPlace::new(path.clone(), index, level));
                self.saved(format!("Saved to the pack “{name}”."));
            }
            Err(error) => self.commands.trigger(Question::new(
                "The pack can't be saved",
                format!("{}: {error}. Save As can put the level elsewhere.", path.display()),
            )),
        }
    }

    /// What is not a level never replaces one.
    fn keep_as_draft(&mut self) {
        let (sheet, home) = (self.editor.draft.sheet(), &self.profile.home);
        let path = self
            .editor
            .kept_as
            .clone()
            .unwrap_or_else(|| home.free_path(Folder::Drafts, &sheet.details.name));
        let errors = listed(sheet.errors().into_iter().map(|error| error.message));
        match self.write(&path, &sheet.to_ron(&self.editor.comments)) {
            Ok(()) => {
                self.editor.kept_as = Some(path);
                self.finish(Toast::warning(format!("Kept as a draft, since {errors}. Open lists it.")));
            }
            Err(error) => self
                .commands
                .trigger(Question::new("The draft can't be kept", format!("{}: {error}.", path.display()))),
        }
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        if let Some(folder) = path.parent().filter(|folder| folder.starts_with(&self.profile.home.data)) {
            fs::create_dir_all(folder)?;
        }
        write_level_file(path, text, Existing::Replace)
    }

    fn saved(&mut self, message: String) {
        // The level is safe now, so its draft has done its job.
        if let Some(draft) = self.editor.kept_as.take().filter(|draft| self.editor.file() != Some(draft)) {
            let _ = fs::remove_file(draft);
        }
        let obstacle = self.editor.draft.sheet().level().ok().and_then(|level| Flood::obstacle(&level.maze));
        self.finish(obstacle.map_or(Toast::new(&message), |why| {
            Toast::warning(format!("{message} It can't be won yet: {why}."))
        }));
    }

    fn finish(&mut self, toast: Toast) {
        self.editor.draft.set_saved(true);
        self.commands.trigger(toast);
        self.afterwards.0.take().into_iter().for_each(|action| self.commands.queue(action));
    }
}
