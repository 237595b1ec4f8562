//! Sending a level or a pack as a link, and remembering the link that was opened last.

use bevy::prelude::*;

use super::clipboard::CopyText;
use crate::{
    game::{messages::Question, platform::Platform},
    level::{Link, LinkScore},
    profile::LevelId,
    words::sentence,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenedLink>();
}

/// The link that was opened last.
#[derive(Resource, Default)]
pub struct OpenedLink {
    /// The link without the address of a page.
    code: String,
    levels: Vec<LevelId>,
    /// The moves in which the sender won the level, for the player to beat.
    challenge: Option<usize>,
}

impl OpenedLink {
    pub fn new(link: &Link) -> Self {
        let (levels, challenge) = match link {
            Link::Level(level, LinkScore::None) => (std::slice::from_ref(level), None),
            Link::Level(level, LinkScore::Moves(moves)) => (std::slice::from_ref(level), Some(*moves)),
            Link::Level(level, LinkScore::Route(_)) => (std::slice::from_ref(level), None),
            Link::Pack(pack) => (pack.levels.as_slice(), None),
        };
        let levels = levels.iter().map(|level| LevelId::of(&level.maze)).collect();
        Self { code: link.address(None).unwrap_or_default(), levels, challenge }
    }

    /// The link's code, if the link holds this level.
    pub fn code_of(&self, level: &LevelId) -> Option<&str> {
        self.levels.contains(level).then_some(&self.code)
    }

    pub fn challenge(&self, level: &LevelId) -> Option<usize> {
        self.challenge.filter(|_| self.levels.contains(level))
    }
}

/// A system that copies a link to the clipboard.
pub fn share(In(link): In<Link>, platform: Res<Platform>, mut commands: Commands) {
    let what = match platform.link_base {
        Some(_) => "the link",
        None => "a code. Pasted into keymaze, it opens like a link",
    };
    match link.address(platform.link_base.as_deref()) {
        Ok(text) => commands.trigger(CopyText { what: what.into(), text }),
        Err(error) => commands.trigger(Question::new("A link can't hold this", sentence(&error.to_string()))),
    }
}
