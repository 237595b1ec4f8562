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
    level::{
        Details, Existing, Legend, Level, LevelError, Pack, Sheet, Source, file_stem_for, level_files,
        write_atomically,
    },
    maze::{Cell, Grid, MAX_SIDE, Tile},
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

    /// `change` gets the pack and the selected place, which it may move.
    fn change(&mut self, undoable: bool, change: impl FnOnce(&mut Pack, &mut usize)) {
        let Some((path, old, comments)) = self.read() else { return };
        let (mut pack, mut selected) =
            (old.clone(), self.desk.selected.min(old.levels.len().saturating_sub(1)));
        change(&mut pack, &mut selected);
        if pack.levels.len() > MAX_SIDE {
            return self.commands.trigger(Toast::warning(format!("A pack holds at most {MAX_SIDE} levels.")));
        }
        match write_atomically(&path, pack.to_ron_with(&comments).as_bytes(), Existing::Replace) {
            Ok(()) => {
                self.desk.selected = selected.min(pack.levels.len().saturating_sub(1));
                self.desk.undo.extend((undoable && pack != old).then_some(old));
                self.commands.run_system_cached(levels::rescan);
            }
            Err(error) => self
                .commands
                .trigger(Question::new("The pack can't be saved", format!("{}: {error}.", path.display()))),
        }
    }

    fn add(&mut self, levels: Vec<Level>) {
        self.change(true, |pack, selected| {
            *selected = pack.levels.len();
            pack.levels.extend(levels);
        });
    }

    fn export(&mut self, path: PathBuf, existing: Existing) {
        let Some((_, pack, comments)) = self.read() else { return };
        match crate::level::write_level_file(&path, pack.to_ron_with(&comments), existing) {
            Ok(()) => self.commands.trigger(Toast::new(format!(
                "Exported to {}. A friend can drop it on their window.",
                path.display()
            ))),
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {
                let question =
                    Question::new("Replace that file?", format!("{} already exists.", path.display()));
                self.commands.trigger(
                    question
                        .choice("Cancel", Action::Back)
                        .choice("Replace", Action::Pack(PackAction::ExportOver(path))),
                );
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
            let offers =
                level_files(&packer.profile.home.folder(Folder::Levels), 1).into_iter().flatten().collect();
            packer.commands.trigger(Prompt { offers, ..Prompt::new(Purpose::AddToPack, "") });
        }
        (PackAction::AddBlank, _) => {
            packer.add(starter(pack.levels.len() + 1).into_iter().collect());
            packer.commands.trigger(PackAction::Edit);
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
            packer.desk.undo.pop().into_iter().for_each(|old| packer.change(false, |pack, _| *pack = old))
        }
        (PackAction::Move(by), Some(_)) => packer.change(true, |pack, selected| {
            let to = selected.saturating_add_signed(by as isize).min(pack.levels.len() - 1);
            pack.levels.swap(std::mem::replace(selected, to), to);
        }),
        (PackAction::RenameLevel, Some(level)) => {
            packer.commands.trigger(Prompt::new(Purpose::RenameLevel(index), level.name()))
        }
        (PackAction::Duplicate, Some(mut level)) => packer.change(true, |pack, selected| {
            level.details.name += " (copy)";
            *selected += 1;
            pack.levels.insert(*selected, level);
        }),
        (PackAction::Edit, Some(level)) => packer.commands.trigger(EditLevel {
            level,
            file: Some(LevelFile { path, index: Some(index), legend: default() }),
        }),
        (PackAction::Delete, Some(level)) => {
            match packer.profile.home.keep(Folder::Trash, level.name(), &level.sheet().to_ron(&[])) {
                Ok(kept) => {
                    packer.change(true, |pack, selected| drop(pack.levels.remove(*selected)));
                    packer.commands.trigger(Toast::new(format!(
                        "Deleted. Undo brings it back, and a copy is kept as {}.",
                        kept.display()
                    )));
                }
                Err(error) => packer
                    .commands
                    .trigger(Toast::warning(format!("Not deleted, since no copy could be kept: {error}."))),
            }
        }
        _ => {}
    }
}

fn take_answer(submitted: On<Submitted>, mut packer: Packer, mut navigator: Navigator) {
    let name = submitted.text.clone();
    match submitted.purpose {
        Purpose::NewPack => match packer.profile.home.keep(
            Folder::Packs,
            &submitted.text,
            &Pack { name, ..default() }.to_ron(),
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
        Purpose::RenamePack => packer.change(true, |pack, _| pack.name = name),
        Purpose::RenameLevel(index) => packer.change(true, |pack, _| {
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
            packer.or_say(reading).into_iter().for_each(|reading| packer.add(reading.content.levels));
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
