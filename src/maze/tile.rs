//! What can stand in a cell, the character that writes it, and who may step on it.

use serde::{Deserialize, Serialize};

use super::{Direction, Inventory, Key, Kind, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tile {
    Floor,
    Wall,
    Start,
    Exit,
    Key(Key),
    Lock(Key),
    Arrow(Direction),
    /// Shuts when its key is taken. Only the first [`Tile::SHUTTER_LETTERS`] keys can have shutters.
    Shutter(Key),
    Coin,
    Toll,
    Switch,
    Gate {
        starts_open: bool,
    },
    Ice,
}

/// Why a move can't be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blocked {
    Wall,
    Lock(Key),
    Arrow,
    Shutter(Key),
    Toll,
    Gate,
    AlreadyWon,
}

impl Tile {
    /// A shutter is written as a digit from 1 to 9.
    pub const SHUTTER_LETTERS: usize = 9;

    pub fn from_char(ch: char) -> Option<Self> {
        match ch {
            '#' => Some(Self::Wall),
            '.' => Some(Self::Floor),
            '@' => Some(Self::Start),
            '$' => Some(Self::Exit),
            '^' => Some(Self::Arrow(Direction::Up)),
            '_' => Some(Self::Arrow(Direction::Down)),
            '<' => Some(Self::Arrow(Direction::Left)),
            '>' => Some(Self::Arrow(Direction::Right)),
            '1'..='9' => Some(Self::Shutter(Key::nth(ch as usize - '1' as usize))),
            '*' => Some(Self::Coin),
            '%' => Some(Self::Toll),
            '!' => Some(Self::Switch),
            '=' => Some(Self::Gate { starts_open: false }),
            ':' => Some(Self::Gate { starts_open: true }),
            '~' => Some(Self::Ice),
            'a'..='z' => Key::from_letter(ch).map(Self::Key),
            _ => Key::from_letter(ch).map(Self::Lock),
        }
    }

    /// Reads only walls, floor, start, exit, keys and locks. Other programs give the other characters other meanings.
    pub fn from_classic_char(ch: char) -> Option<Self> {
        Self::from_char(ch).filter(|tile| tile.kind().is_none())
    }

    pub const fn to_char(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Start => '@',
            Self::Exit => '$',
            Self::Key(key) => key.letter(),
            Self::Lock(key) => key.lock_letter(),
            Self::Arrow(Direction::Up) => '^',
            Self::Arrow(Direction::Down) => '_',
            Self::Arrow(Direction::Left) => '<',
            Self::Arrow(Direction::Right) => '>',
            Self::Shutter(key) => (b'1' + key.index() as u8) as char,
            Self::Coin => '*',
            Self::Toll => '%',
            Self::Switch => '!',
            Self::Gate { starts_open: false } => '=',
            Self::Gate { starts_open: true } => ':',
            Self::Ice => '~',
        }
    }

    /// The tile's name in a message: "wall", "shutter c".
    pub fn name(self) -> String {
        match self {
            Self::Wall => "wall".into(),
            Self::Floor => "floor".into(),
            Self::Start => "start".into(),
            Self::Exit => "exit".into(),
            Self::Key(key) => format!("key {key}"),
            Self::Lock(key) => format!("lock {}", key.lock_letter()),
            Self::Arrow(_) => "arrow".into(),
            Self::Shutter(key) => format!("shutter {key}"),
            Self::Coin => "coin".into(),
            Self::Toll => "toll".into(),
            Self::Switch => "switch".into(),
            Self::Gate { .. } => "gate".into(),
            Self::Ice => "ice".into(),
        }
    }

    /// The name with "the" before it, unless it has a letter: "the toll", "lock A".
    pub fn name_in_sentence(self) -> String {
        if self.letter().is_some() { self.name() } else { format!("the {}", self.name()) }
    }

    /// `None` for walls, floor, start, exit, keys and locks.
    pub const fn kind(self) -> Option<Kind> {
        match self {
            Self::Floor | Self::Wall | Self::Start | Self::Exit | Self::Key(_) | Self::Lock(_) => None,
            Self::Arrow(_) => Some(Kind::Arrows),
            Self::Shutter(_) => Some(Kind::Shutters),
            Self::Coin | Self::Toll => Some(Kind::Coins),
            Self::Switch | Self::Gate { .. } => Some(Kind::Switches),
            Self::Ice => Some(Kind::Ice),
        }
    }

    /// The letter of a key, a lock or a shutter.
    pub const fn letter(self) -> Option<Key> {
        if let Self::Key(key) | Self::Lock(key) | Self::Shutter(key) = self { Some(key) } else { None }
    }

    /// This key, lock or shutter with another letter, if there is such a tile.
    pub const fn with_letter(self, key: Key) -> Option<Self> {
        match self {
            Self::Key(_) => Some(Self::Key(key)),
            Self::Lock(_) => Some(Self::Lock(key)),
            Self::Shutter(_) if key.index() < Self::SHUTTER_LETTERS => Some(Self::Shutter(key)),
            _ => None,
        }
    }

    /// Whether this is a lock, shutter, toll, gate or arrow: a tile that is sometimes passable and sometimes not.
    pub const fn is_obstacle(self) -> bool {
        matches!(self, Self::Lock(_) | Self::Shutter(_) | Self::Toll | Self::Gate { .. } | Self::Arrow(_))
    }

    /// Whether this tile can be neither entered nor left in `direction`, whatever is held.
    pub fn bars(self, direction: Direction) -> bool {
        self == Self::Wall || self == Self::Arrow(direction.opposite())
    }

    /// What is held after stepping on this tile. `token` identifies the tile if it is a coin or a toll.
    #[inline]
    pub fn enter(self, held: Inventory, token: Tokens) -> Result<Inventory, Blocked> {
        match self {
            Self::Floor | Self::Start | Self::Exit | Self::Arrow(_) | Self::Ice => Ok(held),
            Self::Wall => Err(Blocked::Wall),
            Self::Key(key) => Ok(Inventory { keys: held.keys.with(key), ..held }),
            Self::Lock(key) if !held.keys.has(key) => Err(Blocked::Lock(key)),
            Self::Shutter(key) if held.keys.has(key) => Err(Blocked::Shutter(key)),
            Self::Gate { starts_open } if starts_open == held.flipped => Err(Blocked::Gate),
            Self::Lock(_) | Self::Shutter(_) | Self::Gate { .. } => Ok(held),
            Self::Switch => Ok(Inventory { flipped: !held.flipped, ..held }),
            Self::Coin | Self::Toll if held.taken.meets(token) => Ok(held),
            Self::Coin => Ok(Inventory { taken: held.taken.union(token), coins: held.coins + 1, ..held }),
            Self::Toll if held.coins == 0 => Err(Blocked::Toll),
            Self::Toll => Ok(Inventory { taken: held.taken.union(token), coins: held.coins - 1, ..held }),
        }
    }
}
