//! What the command line asks of the window. Neither side needs to know the other.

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
    pub place: StartScreen,
    pub file: Option<PathBuf>,
    /// Standard input or a link, in place of a file.
    pub piped: Option<SourceText>,
    pub legend: Legend,
}
