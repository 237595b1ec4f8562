//! Sets of letters as bit masks. A letter is a key, or one of three other things that a route may have to reach.

use crate::maze::{Key, Maze, State};

/// A bit for each letter.
pub type LetterMask = u32;
/// The search treats the exit as a last key.
pub const EXIT_LETTER: usize = Key::COUNT;
/// The first coin that is picked up, which every toll needs.
pub const COIN_LETTER: usize = Key::COUNT + 1;
/// The first step onto a switch, without which no gate changes.
pub const SWITCH_LETTER: usize = Key::COUNT + 2;
pub const LETTERS: usize = Key::COUNT + 3;

/// The letters that a win from `from` still needs.
pub fn goal_letters(maze: &Maze, from: State) -> LetterMask {
    maze.required().minus(from.held.keys).bits() | LetterMask::from(maze.goal().needs_exit()) << EXIT_LETTER
}

/// The index of each set bit, the lowest first.
pub fn set_bits(mut letters: LetterMask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let letter = (letters != 0).then(|| letters.trailing_zeros() as usize);
        letters &= letters.wrapping_sub(1);
        letter
    })
}

/// Packs the lowest bit of each byte into one byte. The multiplication gathers the bits in its top byte.
pub fn low_bits(bytes: [u8; 8]) -> u8 {
    ((u64::from_le_bytes(bytes) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
