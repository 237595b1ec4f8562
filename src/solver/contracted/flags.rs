//! What the player holds, and what a walk needs, as one word of flags.
//!
//! The lowest flags are the letters. A flag for each coin and toll follows, and then the conditions: that a shutter is
//! still open, or that a lock or a toll is shut and so ends a slide. A condition is never stored in a state. It is
//! worked out from the other flags, by the rules of the game.

use super::letter_mask::{LETTERS, LetterMask};
use crate::maze::{Inventory, Key, KeySet, Maze, Tile, Tokens};

/// What a walk needs.
pub type Flags = u128;
/// What is held: the flags of letters, coins and tolls, without the conditions.
pub type Pieces = u64;

/// One for each letter of a shutter, each letter of a lock, and each toll.
const MOST_CONDITIONS: usize = 9 + Key::COUNT + Tokens::MOST;
const _: () = assert!(LETTERS + Tokens::MOST + MOST_CONDITIONS <= Flags::BITS as usize);
const _: () = assert!(LETTERS + Tokens::MOST <= Pieces::BITS as usize);

pub fn letters_of(flags: impl Into<Flags>) -> LetterMask {
    flags.into() as LetterMask & ((1 << LETTERS) - 1)
}

pub fn token_flag(token: Tokens) -> Pieces {
    Pieces::from(token.bits()) << LETTERS
}

/// Holds while `tile` can be entered, or while it can't.
#[derive(Clone, Copy, PartialEq)]
pub struct Condition {
    pub tile: Tile,
    pub token: Tokens,
    pub is_open: bool,
}

/// The meaning of the flags in one search.
pub struct FlagLayout {
    pub coins: Pieces,
    pub tolls: Pieces,
    /// The coins in hand when the search begins.
    pub first_coins: u32,
    conditions: Vec<Condition>,
    first_condition: usize,
}

impl FlagLayout {
    /// Coins and tolls that are used up in `held` get no flag.
    pub fn new(maze: &Maze, held: Inventory) -> Self {
        let flags_of = |tile: Tile| {
            let cells = maze.tokens().iter().filter(|&&cell| maze.terrain().tile(cell) == tile);
            cells.fold(0, |flags, &cell| flags | token_flag(maze.token_at(cell))) & !token_flag(held.taken)
        };
        Self {
            coins: flags_of(Tile::Coin),
            tolls: flags_of(Tile::Toll),
            first_coins: held.coins.into(),
            conditions: Vec::new(),
            first_condition: LETTERS + maze.tokens().len(),
        }
    }

    pub fn flag_of(&mut self, condition: Condition) -> Flags {
        if !self.conditions.contains(&condition) {
            self.conditions.push(condition);
        }
        let index = self.conditions.iter().take_while(|&&known| known != condition).count();
        1 << (self.first_condition + index)
    }

    /// The tolls among `flags`.
    pub fn tolls_of(&self, flags: Flags) -> Pieces {
        flags as Pieces & self.tolls
    }

    pub fn coins_in_hand(&self, held: Pieces) -> u32 {
        self.first_coins + (held & self.coins).count_ones() - (held & self.tolls).count_ones()
    }

    /// `held`, and the conditions that hold with it.
    pub fn with_conditions(&self, held: Pieces) -> Flags {
        Flags::from(held) | self.conditions_where(held, |_, holds| holds)
    }

    /// The conditions that can never hold again, because a key in `held` has ended them.
    pub fn ended_conditions(&self, held: Pieces) -> Flags {
        self.conditions_where(held, |condition, holds| !holds && condition.tile != Tile::Toll)
    }

    fn conditions_where(&self, held: Pieces, keep: impl Fn(Condition, bool) -> bool) -> Flags {
        if self.conditions.is_empty() {
            return 0;
        }
        let inventory = Inventory {
            keys: KeySet::from_bits(held as u32 & ((1 << Key::COUNT) - 1)),
            taken: Tokens::from_bits(((held & (self.coins | self.tolls)) >> LETTERS) as u32),
            coins: self.coins_in_hand(held) as u8,
            flipped: false,
        };
        let kept = (self.first_condition..).zip(&self.conditions).filter(|&(_, &condition)| {
            keep(condition, condition.tile.enter(inventory, condition.token).is_ok() == condition.is_open)
        });
        kept.fold(0, |flags, (bit, _)| flags | 1 << bit)
    }
}
