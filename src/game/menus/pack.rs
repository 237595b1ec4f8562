//! Changing a pack of one's own. Each change is written at once, and can be undone.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::levels::{self, Browsing};
use crate::{
    game::{
        editor::EditLevel,
        input::Action,
        library::{LevelFile, ShelfKind},
        saving::Profile,
        screens::{Navigator, Screen},
        ui::{Prompt, Purpose, Question, Submitted, Toast},
    },
    level::{Details, Existing, Legend, Level, LevelError, Pack, Sheet, Source, file_stem_for},
    maze::{Cell, Grid, Tile},
    profile::Folder,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PackDesk>()
        .add_observer(act)
        .add_observer(take_answer)
        .add_systems(OnEnter(Screen::Pack), (|mut desk: ResMut<PackDesk>| *desk = default(), levels::rescan));
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PackAction {
    New,
    Rename,
    DeletePack,
    Add,
    AddBlank,
    Export,
    ExportOver(PathBuf),
    Select(usize),
    /// These act on the selected level.
    Move(i32),
    RenameLevel,
    Duplicate,
    Edit,
    Delete,
    Undo,
}

#[derive(Resource, Default)]
pub(super) struct PackDesk {
    pub selected: usize,
    pub undo: Vec<Pack>,
}

#[derive(SystemParam)]
struct Packer<'w, 's> {
    desk: ResMut<'w, PackDesk>,
    browsing: ResMut<'w, Browsing>,
    profile: Res<'w, Profile>,
    commands: Commands<'w, 's>,
}

impl Packer<'_, '_> {
    /// The pack as it is on disk now, with its comments.
    fn read(&mut self) -> Option<(PathBuf, Pack, Vec<String>)> {
        let Some(ShelfKind::Own(path)) = self.browsing.kind.clone() else { return None };
        let reading = self.or_say(Source::open(&path).and_then(|source| source.pack(&Legend::default())))?;
        Some((path, reading.content, reading.comments))
    }

    fn or_say<T>(&mut self, result: Result<T, LevelError>) -> Option<T> {
        result.inspect_err(|error| self.commands.trigger(Question::about(error))).ok()
    }

    /// `change` gets the pack and the selected place, which it may move. Returns whether it was saved.
    fn change(&mut self, undoable: bool, change: impl FnOnce(&mut Pack, &mut usize)) -> bool {
        let Some((path, old, comments)) = self.read() else { return false };
        let (mut pack, mut selected) =
            (old.clone(), self.desk.selected.min(old.levels.len().saturating_sub(1)));
        change(&mut pack, &mut selected);
        if let Err(error) = pack.save(&path, &comments, Existing::Replace) {
            self.commands
                .trigger(Question::new("The pack can't be saved", format!("{}: {error}.", path.display())));
            return false;
        }
        self.desk.selected = selected.min(pack.levels.len().saturating_sub(1));
        self.desk.undo.extend((undoable && pack != old).then_some(old));
        self.commands.run_system_cached(levels::rescan);
        true
    }

    fn edit(&mut self, change: impl FnOnce(&mut Pack, &mut usize)) {
        self.change(true, change);
    }

    fn add(&mut self, levels: Vec<Level>) -> bool {
        self.change(true, |pack, selected| {
            *selected = pack.levels.len();
            pack.levels.extend(levels);
        })
    }

    /// Nothing is deleted without a copy in the trash. `delete` returns whether it worked.
    fn discard(&mut self, name: &str, text: &str, delete: impl FnOnce(&mut Self) -> bool) {
        let toast = match self.profile.home.keep(Folder::Trash, name, text) {
            Ok(kept) if delete(self) => Toast::new(format!("Deleted. A copy is kept as {}.", kept.display())),
            Ok(_) => Toast::warning("It could not be deleted."),
            Err(error) => Toast::warning(format!("Not deleted, since no copy could be kept: {error}.")),
        };
        self.commands.trigger(toast);
    }

    fn export(&mut self, path: PathBuf, existing: Existing) {
        let Some((_, pack, comments)) = self.read() else { return };
        match pack.save(&path, &comments, existing) {
            Ok(()) => self.commands.trigger(Toast::new(format!(
                "Exported to {}. A friend can drop it on their window.",
                path.display()
            ))),
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {
                self.commands
                    .trigger(Question::replace(&path, Action::Pack(PackAction::ExportOver(path.clone()))));
            }
            Err(error) => self.commands.trigger(
                Prompt::new(Purpose::ExportPack, path.display())
                    .failed(format!("That can't be written: {error}.")),
            ),
        }
    }
}

fn act(action: On<PackAction>, mut packer: Packer) {
    if *action == PackAction::New {
        return packer.commands.trigger(Prompt::new(Purpose::NewPack, "My pack"));
    }
    let (Some((path, pack, _)), index) = (packer.read(), packer.desk.selected) else { return };
    match (action.clone(), pack.levels.get(index).cloned()) {
        (PackAction::Select(index), _) => packer.desk.selected = index,
        (PackAction::Rename, _) => packer.commands.trigger(Prompt::new(Purpose::RenamePack, &pack.name)),
        (PackAction::Add, _) => {
            let offers = packer.profile.home.files(Folder::Levels);
            packer.commands.trigger(Prompt { offers, ..Prompt::new(Purpose::AddToPack, "") });
        }
        (PackAction::AddBlank, _) => {
            let added = packer.add(starter(pack.levels.len() + 1).into_iter().collect());
            if added {
                packer.commands.trigger(PackAction::Edit);
            }
        }
        (PackAction::Export, _) => {
            let folder = std::env::home_dir().unwrap_or_default();
            packer.commands.trigger(Prompt::new(
                Purpose::ExportPack,
                folder.join(file_stem_for(&pack.name) + ".ron").display(),
            ));
        }
        (PackAction::ExportOver(path), _) => packer.export(path, Existing::Replace),
        (PackAction::Undo, _) => {
            if let Some(old) = packer.desk.undo.last().cloned()
                && packer.change(false, |pack, _| *pack = old)
            {
                packer.desk.undo.pop();
            }
        }
        (PackAction::Move(by), Some(_)) => packer.edit(|pack, selected| {
            let to = selected.saturating_add_signed(by as isize).min(pack.levels.len() - 1);
            pack.levels.swap(std::mem::replace(selected, to), to);
        }),
        (PackAction::RenameLevel, Some(level)) => {
            packer.commands.trigger(Prompt::new(Purpose::RenameLevel(index), level.name()))
        }
        (PackAction::Duplicate, Some(mut level)) => packer.edit(|pack, selected| {
            level.details.name += " (copy)";
            *selected += 1;
            pack.levels.insert(*selected, level);
        }),
        (PackAction::Edit, Some(level)) => packer.commands.trigger(EditLevel {
            level,
            file: Some(LevelFile { path, index: Some(index), legend: default(), guesses: None }),
            from_play: false,
        }),
        (PackAction::Delete, Some(level)) => {
            packer.discard(level.name(), &level.sheet().to_ron(&[]), |packer| {
                packer.change(true, |pack, selected| drop(pack.levels.remove(*selected)))
            })
        }
        (PackAction::DeletePack, _) => packer.discard(&pack.name, &pack.to_ron(&[]), |packer| {
            packer.commands.queue(Action::Go(Screen::Levels));
            std::fs::remove_file(&path).is_ok()
        }),
        _ => {}
    }
}

fn take_answer(submitted: On<Submitted>, mut packer: Packer, mut navigator: Navigator) {
    let name = submitted.text.clone();
    match submitted.purpose {
        Purpose::NewPack => match packer.profile.home.keep(
            Folder::Packs,
            &submitted.text,
            &Pack { name, ..default() }.to_ron(&[]),
        ) {
            Ok(path) => {
                packer.browsing.kind = Some(ShelfKind::Own(path));
                navigator.go(Screen::Pack);
            }
            Err(error) => packer.commands.trigger(
                Prompt::new(Purpose::NewPack, &submitted.text)
                    .failed(format!("The pack can't be saved: {error}.")),
            ),
        },
        Purpose::RenamePack => packer.edit(|pack, _| pack.name = name),
        Purpose::RenameLevel(index) => packer.edit(|pack, _| {
            pack.levels.get_mut(index).into_iter().for_each(|level| level.details.name.clone_from(&name))
        }),
        Purpose::AddToPack => {
            let path = submitted.path();
            let reading =
                Source::open(&path).and_then(|source| source.pack(&Legend::default())).and_then(|reading| {
                    let unwritable = reading.content.levels.iter().find_map(|level| level.maze.unwritable());
                    unwritable.map_or(Ok(reading), |why| {
                        Err(LevelError::new(
                            &path.display().to_string(),
                            format!("a pack can't hold this maze: {why}"),
                        ))
                    })
                });
            if let Some(reading) = packer.or_say(reading) {
                reading.guesses().into_iter().for_each(|guesses| {
                    packer.commands.trigger(Toast::new(crate::words::sentence(&guesses)))
                });
                packer.add(reading.content.levels);
            }
        }
        Purpose::ExportPack => packer.export(submitted.ron_path(), Existing::Refuse),
        Purpose::Open | Purpose::SaveAs => {}
    }
}

/// A pack holds only levels, so a new one begins with a start and an exit.
fn starter(number: usize) -> Option<Level> {
    let mut tiles = Grid::filled(11, 9, Tile::Floor);
    tiles.set(Cell::new(1, 1), Tile::Start);
    tiles.set(Cell::new(7, 9), Tile::Exit);
    Sheet { details: Details { name: format!("Level {number}"), ..default() }, tiles }.level().ok()
}
