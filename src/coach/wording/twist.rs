//! A twist, a piece that works against its nature, in plain words.

use super::Audience;
use crate::{
    coach::{Twist, TwistKind},
    maze::Tile,
    words::count,
};

impl Twist {
    /// The piece in a sentence: "this toll" where the board marks it, or else "the toll at row 5, column 3".
    pub fn name(self, audience: Audience) -> String {
        match (audience, self.tile) {
            (Audience::Board, Tile::Key(_)) => self.tile.name(),
            (Audience::Board, Tile::Lock(_)) => "this lock".into(),
            (Audience::Board, Tile::Shutter(_)) => "this shutter".into(),
            (Audience::Board, tile) => format!("this {}", tile.name()),
            (Audience::TextOnly, tile) => format!("{} at {}", tile.name_in_sentence(), self.cell),
        }
    }

    /// What the twist is, as a clause: "this toll is a brake".
    pub fn headline(self, audience: Audience) -> String {
        format!("{} is {}", self.name(audience), self.kind.words())
    }

    /// What the twist is, and what the solver has proved about it.
    pub fn words(self, audience: Audience) -> String {
        let proof = match self.kind {
            TwistKind::Brake => "without stopping against it, there is no win".into(),
            TwistKind::InTheWay { saves } => {
                let verb = if self.tile == Tile::Switch { "throwing" } else { "taking" };
                format!("stepping on it without {verb} it would save {}", count(saves, "move"))
            }
        };
        format!("{}: {proof}", self.headline(audience))
    }
}

impl TwistKind {
    /// What the board writes beside the piece.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Brake => "brake",
            Self::InTheWay { .. } => self.words(),
        }
    }

    /// "a brake" or "in the way".
    pub const fn words(self) -> &'static str {
        match self {
            Self::Brake => "a brake",
            Self::InTheWay { .. } => "in the way",
        }
    }
}
