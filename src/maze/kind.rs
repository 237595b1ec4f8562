//! The five kinds of tile beyond walls, floor, keys and locks. A maze with none of them is classic.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    Arrows,
    Shutters,
    /// Coins, and the tolls that they pay.
    Coins,
    /// Switches, and the gates that they open and shut.
    Switches,
    Ice,
}

/// A set of kinds, which is serialised as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Kind>", into = "Vec<Kind>")]
pub struct Kinds([bool; Kind::ALL.len()]);

impl Kinds {
    pub fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().zip(self.0).filter_map(|(kind, is_in)| is_in.then_some(kind))
    }

    pub fn has(self, kind: Kind) -> bool {
        self.iter().any(|own| own == kind)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// This set with `kind` added if it was absent, or else removed.
    pub fn toggled(self, kind: Kind) -> Self {
        Self(Kind::ALL.map(|other| self.has(other) != (other == kind)))
    }
}

impl From<Vec<Kind>> for Kinds {
    fn from(kinds: Vec<Kind>) -> Self {
        Self(Kind::ALL.map(|kind| kinds.contains(&kind)))
    }
}

impl From<Kinds> for Vec<Kind> {
    fn from(kinds: Kinds) -> Self {
        kinds.iter().collect()
    }
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Arrows, Self::Shutters, Self::Coins, Self::Switches, Self::Ice];

    /// The kind's name on the command line and in `Settings::explained`. A stored recipe has the variant's own name
    /// instead. Neither name may change.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Arrows => "arrows",
            Self::Shutters => "shutters",
            Self::Coins => "coins",
            Self::Switches => "switches",
            Self::Ice => "ice",
        }
    }

    pub const fn title(self) -> &'static str {
        match self {
            Self::Arrows => "Arrows",
            Self::Shutters => "Shutters",
            Self::Coins => "Coins",
            Self::Switches => "Switches",
            Self::Ice => "Ice",
        }
    }

    /// The kind's rule, in one line for the player.
    pub const fn rule(self) -> &'static str {
        match self {
            Self::Arrows => "An arrow can't be walked against. Sideways is free.",
            Self::Shutters => "A shutter drops for good when you take the key with its letter.",
            Self::Coins => "A toll takes one coin, and then stays open.",
            Self::Switches => "Every step onto a switch swaps the open gates and the shut ones.",
            Self::Ice => "On ice you slide until something stops you. A slide is one move.",
        }
    }
}
