//! Names for an inventory: its keys, coins, paid tolls and swapped gates. The lab has a board for each inventory.

use crate::{
    maze::{Inventory, Kind, Maze, Tile},
    words::{count, listed, named},
};

/// The coins picked up and the tolls paid, in reading order.
fn used_tokens(maze: &Maze, held: Inventory) -> impl Iterator<Item = Tile> {
    let cells = maze.tokens().iter().filter(move |&&cell| held.taken.meets(maze.token_at(cell)));
    cells.map(|&cell| maze.terrain().tile(cell))
}

/// A short label such as "ab*%!", with the character of each tile that has been used.
pub fn label(maze: &Maze, held: Inventory) -> String {
    let tiles = held
        .keys
        .iter()
        .map(Tile::Key)
        .chain(used_tokens(maze, held))
        .chain(held.flipped.then_some(Tile::Switch));
    match tiles.map(Tile::to_char).collect::<String>() {
        none if none.is_empty() => if maze.is_classic() { "no keys" } else { "nothing" }.into(),
        label => label,
    }
}

/// A phrase such as "key a, 1 coin and the gates swapped".
pub fn words(maze: &Maze, held: Inventory) -> String {
    let tolls = used_tokens(maze, held).filter(|&tile| tile == Tile::Toll).count();
    let parts = [
        (!held.keys.is_empty()).then(|| named("key", held.keys.iter())),
        (held.coins > 0).then(|| count(held.coins.into(), "coin")),
        (tolls > 0).then(|| format!("{} paid", count(tolls, "toll"))),
        held.flipped.then(|| "the gates swapped".into()),
    ];
    if held == Inventory::NOTHING { label(maze, held) } else { listed(parts.into_iter().flatten()) }
}

/// Sentences that explain the characters of a [`label`], other than letters.
pub fn signs(maze: &Maze) -> String {
    let sign = |kind: &Kind| match kind {
        Kind::Coins => " * is a coin taken, and % a toll paid.",
        Kind::Switches => " ! is the gates swapped.",
        Kind::Arrows | Kind::Shutters | Kind::Ice => "",
    };
    maze.kinds().iter().map(sign).collect()
}
