//! The ids of stored files and folders.

use std::path::{Path, PathBuf};

/// The game's own folders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Folder {
    /// The folder of the settings.
    Config,
    /// The parent of all the folders below.
    Data,
    /// A file for each level that has been played, with its best win and its attempts.
    Progress,
    Levels,
    Packs,
    /// Levels from the editor that are not valid yet.
    Drafts,
    /// Copies of the editors' unsaved work, which outlive a crash.
    Recovery,
    /// Whatever was deleted, discarded or replaced. Players know it as "Recently deleted".
    Trash,
}

impl Folder {
    /// The subfolders of `Data`.
    pub const NAMED: [Self; 6] =
        [Self::Levels, Self::Packs, Self::Drafts, Self::Recovery, Self::Trash, Self::Progress];

    /// Players' data lies under these names, so they never change.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Config | Self::Data => "",
            Self::Progress => "progress",
            Self::Levels => "levels",
            Self::Packs => "packs",
            Self::Drafts => "drafts",
            Self::Recovery => "recovery",
            Self::Trash => "trash",
        }
    }
}

/// Identifies a file or folder in any storage.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FileId {
    /// A file in one of the game's folders, by its name there. An empty name means the folder itself.
    Own(Folder, String),
    Outside(ExternalPath),
}

/// The path of a file or folder that the player has chosen, outside the game's folders. Only `store` can read the path.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExternalPath(pub(super) PathBuf);

impl FileId {
    pub fn folder(folder: Folder) -> Self {
        Self::Own(folder, String::new())
    }

    pub fn outside(path: impl Into<PathBuf>) -> Self {
        Self::Outside(ExternalPath(path.into()))
    }

    pub fn is_in(&self, folder: Folder) -> bool {
        matches!(self, Self::Own(own, _) if *own == folder)
    }

    /// The file's name, such as "bend.ron".
    pub fn name(&self) -> String {
        self.path().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The name without its extension, such as "bend".
    pub fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The name without ".ron". Unlike [`Self::stem`], this leaves "Mr. Key" whole.
    pub fn name_without_ron(&self) -> String {
        if self.is_ron() { self.stem() } else { self.name() }
    }

    pub fn is_ron(&self) -> bool {
        self.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
    }

    /// The id of the file `name` in the same folder.
    pub fn beside(&self, name: &str) -> Self {
        self.with_path(self.path().with_file_name(name))
    }

    pub fn with_extension(&self, extension: &str) -> Self {
        self.with_path(self.path().with_extension(extension))
    }

    fn with_path(&self, path: PathBuf) -> Self {
        match self {
            Self::Own(folder, _) => Self::Own(*folder, path.to_string_lossy().into_owned()),
            Self::Outside(_) => Self::Outside(ExternalPath(path)),
        }
    }

    fn path(&self) -> &Path {
        match self {
            Self::Own(_, name) => Path::new(name),
            Self::Outside(ExternalPath(path)) => path,
        }
    }
}
