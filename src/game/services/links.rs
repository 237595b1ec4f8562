//! Sending a level or a pack as a link, and remembering the link that was opened last.

use bevy::prelude::*;

use super::clipboard::CopyText;
use crate::{
    game::{
        messages::{Action, Question, act_with, back},
        platform::Platform,
    },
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

/// The action that shares `link`. If the link has a level that `cannot_be_won`, it asks first.
pub fn share_or_warn(link: Link, cannot_be_won: bool) -> Action {
    if cannot_be_won { act_with(warn, link) } else { act_with(share, link) }
}

fn warn(In(link): In<Link>, mut commands: Commands) {
    let title = match link {
        Link::Level(..) => "This level can't be won",
        Link::Pack(_) => "A level of this pack can't be won",
    };
    let question = Question::new(title, "Whoever opens the link will not be able to win it either.");
    commands.trigger(question.choice("Cancel", back()).choice("Share anyway", act_with(share, link)));
}

/// A system that copies a link to the clipboard.
fn share(In(link): In<Link>, platform: Res<Platform>, mut commands: Commands) {
    let what = match platform.link_base {
        Some(_) => "the link",
        None => "a code to send. Your friend opens it with Paste, under Open",
    };
    match link.address(platform.link_base.as_deref()) {
        Ok(text) => commands.trigger(CopyText { what: what.into(), text }),
        Err(error) => commands.trigger(Question::new("A link can't hold this", sentence(&error.to_string()))),
    }
}
