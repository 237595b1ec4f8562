//! Sets of key letters as bit masks, with the exit as one more letter.

use crate::maze::Key;

/// A bit for each key letter, and one more for the exit, which the search treats as a last key.
pub type LetterMask = u32;
pub const EXIT_LETTER: usize = Key::COUNT;
pub const LETTERS: usize = Key::COUNT + 1;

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
