//! The names of stored things.

use std::path::{Path, PathBuf};

/// The places that are the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Folder {
    /// Where the settings lie.
    Config,
    /// Where the other folders lie.
    Data,
    /// A record for each level.
    Progress,
    Levels,
    Packs,
    /// Work that is not a level yet.
    Drafts,
    Recovery,
    /// Whatever was deleted, discarded or replaced. Players know it as "Recently deleted".
    Trash,
}

impl Folder {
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

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FileId {
    /// By its name within the folder. With no name, it is the folder itself.
    Own(Folder, String),
    Outside(ExternalPath),
}

/// Something elsewhere on the machine, which the player has pointed to. Only the storage knows where.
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

    /// "bend.ron"
    pub fn name(&self) -> String {
        self.tail().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// "bend"
    pub fn stem(&self) -> String {
        self.tail().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// "Mr. Key", with or without ".ron" after it.
    pub fn name_without_ron(&self) -> String {
        if self.is_ron() { self.stem() } else { self.name() }
    }

    pub fn is_ron(&self) -> bool {
        self.tail().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
    }

    /// The id of the file `name` in the same folder.
    pub fn beside(&self, name: &str) -> Self {
        self.with_tail(self.tail().with_file_name(name))
    }

    pub fn with_extension(&self, extension: &str) -> Self {
        self.with_tail(self.tail().with_extension(extension))
    }

    fn with_tail(&self, tail: PathBuf) -> Self {
        match self {
            Self::Own(folder, _) => Self::Own(*folder, tail.to_string_lossy().into_owned()),
            Self::Outside(_) => Self::Outside(ExternalPath(tail)),
        }
    }

    fn tail(&self) -> &Path {
        match self {
            Self::Own(_, name) => Path::new(name),
            Self::Outside(ExternalPath(path)) => path,
        }
    }
}
