//! What play says of a move: why it was blocked, or why reaching an exit did not win.

use crate::{
    maze::{Blocked, Cell, Maze, Route, State, Tile, WalkError},
    words::named,
};

/// Something said about the last step, and the cells that it points to.
pub struct Remark {
    pub text: String,
    pub cells: Vec<Cell>,
}

/// Says why a move was blocked. Bumping into a wall gets no remark.
pub fn about_bump(maze: &Maze, state: State, error: WalkError) -> Option<Remark> {
    let WalkError::Blocked(blocked) = error else {
        let text = format!("An attempt has at most {} moves. Undo or restart.", Route::MOST_MOVES);
        return Some(Remark { text, cells: Vec::new() });
    };
    let cells_of = |tile: Tile| maze.terrain().find(tile).collect::<Vec<Cell>>();
    let (text, cells) = match blocked {
        Blocked::Wall | Blocked::AlreadyWon => return None,
        Blocked::Lock(key) if maze.keys().has(key) => {
            (format!("Lock {} needs key {key}.", key.lock_letter()), cells_of(Tile::Key(key)))
        }
        Blocked::Lock(key) => {
            (format!("Lock {} has no key in this level, and never opens.", key.lock_letter()), Vec::new())
        }
        Blocked::Arrow => ("You can't go against an arrow.".into(), Vec::new()),
        Blocked::Shutter(key) => (
            format!("This shutter dropped when you took key {key}, and stays down."),
            cells_of(Tile::Key(key)),
        ),
        Blocked::Toll => {
            let mut coins = cells_of(Tile::Coin);
            coins.retain(|&coin| !state.held.taken.meets(maze.token_at(coin)));
            let lack = if coins.is_empty() { "there are none left" } else { "you have none" };
            (format!("The toll takes a coin, and {lack}."), coins)
        }
        Blocked::Gate => match cells_of(Tile::Switch) {
            none if none.is_empty() => ("This gate has no switch, and never opens.".into(), none),
            switches => ("This gate is shut. A switch swaps the gates.".into(), switches),
        },
    };
    Some(Remark { text, cells })
}

pub fn about_exit(maze: &Maze, state: State) -> Option<Remark> {
    let missing = maze.required().minus(state.held.keys);
    if !maze.is_exit(state.cell) || missing.is_empty() {
        return None;
    }
    let keys = named("key", missing.iter());
    let text = if maze.goal().needs_exit() {
        format!("The exit is shut until you hold {keys}.")
    } else {
        format!("This level is won by keys alone. You still need {keys}.")
    };
    let cells = missing.iter().flat_map(|key| maze.terrain().find(Tile::Key(key))).collect();
    Some(Remark { text, cells })
}
