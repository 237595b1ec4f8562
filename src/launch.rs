//! What the command line asks the game to open. It is here so that `cli` and `game` needn't import each other.

use std::path::PathBuf;

use crate::level::{Legend, SourceText};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StartScreen {
    #[default]
    Title,
    Play,
    Editor,
    Lab,
}

#[derive(Default)]
pub struct Launch {
    pub screen: StartScreen,
    pub file: Option<PathBuf>,
    /// The text of standard input or of a link, in place of a file.
    pub piped: Option<SourceText>,
    /// Which characters are walls, floor and so on, for a maze from another program.
    pub legend: Legend,
}
