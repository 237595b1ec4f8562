//! Where pieces (tiles other than wall and floor) may go in given walls, and where each sort of piece looks right.

use std::collections::VecDeque;

use super::rng::SeededRng;
use crate::maze::{Cell, Grid, Key, Tile};

/// After this many random cells for a piece, any neighbours will do. After twice as many, any floor will do.
const TRIES: usize = 20;

/// The walls that a search works in, and their free cells.
pub struct FloorPlan {
    /// The walls and the pieces that the designer has pinned (fixed in place), with floor everywhere else.
    pub bare: Grid,
    /// The floor that is not pinned. The search puts pieces nowhere else.
    pub floor: Vec<Cell>,
    /// Floor between two walls, which suits a piece that bars the way. Sorted.
    passages: Vec<Cell>,
    /// Corners and dead ends, which suit the other pieces. A dead end is listed four times, to be picked more often.
    corners: Vec<Cell>,
}

impl FloorPlan {
    /// Keeps the walls of `tiles` and the pinned cells, and clears the rest.
    pub fn new(tiles: &Grid, pins: &[Cell]) -> Self {
        let mut bare = tiles.map(|tile| if tile == Tile::Wall { Tile::Wall } else { Tile::Floor });
        for &pin in pins {
            bare.set(pin, tiles.tile(pin));
        }
        let floor: Vec<Cell> = bare.find(Tile::Floor).filter(|cell| !pins.contains(cell)).collect();
        let (mut passages, mut corners) = (Vec::new(), Vec::new());
        for &cell in &floor {
            match cell.neighbours().map(|next| bare.tile(next) != Tile::Wall) {
                [true, true, false, false] | [false, false, true, true] => passages.push(cell),
                open => match open.iter().filter(|&&open| open).count() {
                    1 => corners.extend([cell; 4]),
                    2 => corners.push(cell),
                    _ => {}
                },
            }
        }
        Self { bare, floor, passages, corners }
    }

    pub fn is_pinned(&self, piece: Tile) -> bool {
        self.bare.find(piece).next().is_some()
    }

    /// The cells of the pieces that a search has placed in `tiles`.
    pub fn placed_cells(&self, tiles: &Grid) -> Vec<Cell> {
        self.floor.iter().copied().filter(|&cell| tiles.tile(cell) != Tile::Floor).collect()
    }

    /// A random free cell of `tiles`, which suits the piece if such a cell is found soon. Some cell must be free.
    pub fn cell_for(&self, piece: Tile, tiles: &Grid, rng: &mut SeededRng) -> Cell {
        let on_the_way;
        let suited = match piece {
            // One lock in four goes in any passage. It mostly does nothing there, but may be a short cut between keys.
            Tile::Lock(key) if rng.below(4) > 0 => {
                on_the_way = self.passages_to_guard(key, tiles, rng);
                if on_the_way.is_empty() { &self.passages } else { &on_the_way }
            }
            Tile::Lock(_) | Tile::Arrow(_) | Tile::Shutter(_) | Tile::Toll | Tile::Gate { .. } => {
                &self.passages
            }
            Tile::Start | Tile::Exit | Tile::Key(_) | Tile::Coin | Tile::Switch => &self.corners,
            Tile::Ice | Tile::Floor | Tile::Wall => &self.floor,
        };
        // Ice looks right in patches, and any other piece on its own or at the edge of the ice.
        let has_right_neighbours = |cell: Cell| {
            let around = cell.neighbours().map(|next| tiles.tile(next));
            match piece {
                Tile::Ice => around.contains(&Tile::Ice),
                _ => around.iter().all(|tile| matches!(tile, Tile::Floor | Tile::Wall | Tile::Ice)),
            }
        };
        let mut tried = 0;
        loop {
            let cell = rng.pick(if tried < 2 * TRIES && !suited.is_empty() { suited } else { &self.floor });
            if tiles.tile(cell) == Tile::Floor && (tried >= TRIES || has_right_neighbours(cell)) {
                return cell;
            }
            tried += 1;
        }
    }

    /// The passages on a shortest path from the start to a random key or exit, but not on the path to the key `own`.
    /// A lock of that letter there is likely to be used, and can be opened.
    fn passages_to_guard(&self, own: Key, tiles: &Grid, rng: &mut SeededRng) -> Vec<Cell> {
        let mut came_from: Grid<Option<Cell>> = tiles.map(|_| None);
        let mut queue: VecDeque<Cell> = tiles.find(Tile::Start).collect();
        let (mut targets, mut own_cell) = (Vec::new(), None);
        while let Some(cell) = queue.pop_front() {
            match tiles.tile(cell) {
                Tile::Key(key) if key == own => own_cell = Some(cell),
                Tile::Key(_) | Tile::Exit => targets.push(cell),
                _ => {}
            }
            for next in cell.neighbours() {
                if !matches!(tiles.tile(next), Tile::Wall | Tile::Start) && came_from.get(next) == Some(None)
                {
                    came_from.set(next, Some(cell));
                    queue.push_back(next);
                }
            }
        }
        let path_to = |end: Option<Cell>| std::iter::successors(end, |&cell| came_from.get(cell)?);
        let own_path: Vec<Cell> = path_to(own_cell).collect();
        let target = (!targets.is_empty()).then(|| rng.pick(&targets));
        path_to(target)
            .filter(|cell| self.passages.binary_search(cell).is_ok() && !own_path.contains(cell))
            .collect()
    }
}
