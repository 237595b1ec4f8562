//! What the command line asks the game to open. It lives here so that neither imports the other.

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
    pub legend: Legend,
}
