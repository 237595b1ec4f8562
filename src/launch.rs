//! What the command line asks of the window. Neither side needs to know the other.

use std::path::PathBuf;

use crate::level::{Legend, Source};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Title,
    Play,
    Editor,
    Lab,
}

#[derive(Default)]
pub struct Launch {
    pub place: Place,
    pub file: Option<PathBuf>,
    /// Standard input or a link, in place of a file.
    pub piped: Option<Source>,
    pub legend: Legend,
}
