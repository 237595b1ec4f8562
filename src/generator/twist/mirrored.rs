//! A first grid, and random changes to it, that keep a level symmetric. A key faces a key and a toll a toll, though
//! letters, gates and arrows may differ. The start is on the axis where there is room, or else faces an exit or a key.

use crate::{
    generator::{Recipe, rng::SeededRng},
    maze::{Cell, Direction, Grid, Key, Kind, Tile},
};

/// Which cell faces which.
#[derive(Clone, Copy)]
pub struct Symmetry {
    /// The halves are a half turn apart. Otherwise left mirrors right.
    is_half_turn: bool,
    last_cell: Cell,
}

impl Symmetry {
    /// The cell that faces `cell`. A cell on the axis faces itself.
    pub fn image(self, cell: Cell) -> Cell {
        let row = if self.is_half_turn { self.last_cell.row - cell.row } else { cell.row };
        Cell::new(row, self.last_cell.col - cell.col)
    }

    fn image_of_direction(self, direction: Direction) -> Direction {
        let is_sideways = matches!(direction, Direction::Left | Direction::Right);
        if self.is_half_turn || is_sideways { direction.opposite() } else { direction }
    }

    fn is_on_axis(self, cell: Cell) -> bool {
        self.image(cell) == cell
    }
}

pub struct MirroredChanges<'a> {
    recipe: &'a Recipe,
    pub symmetry: Symmetry,
    /// What a cell may be repainted with. A tile that is listed twice is picked twice as often.
    paints: Vec<Tile>,
}

impl<'a> MirroredChanges<'a> {
    pub fn new(recipe: &'a Recipe, has_locks: bool, rng: &mut SeededRng) -> Self {
        let last_cell = Cell::new(recipe.height as i32 - 1, recipe.width as i32 - 1);
        let mut paints = vec![Tile::Wall, Tile::Wall, Tile::Floor, Tile::Floor];
        paints.extend(has_locks.then_some(Tile::Lock(Key::nth(0))));
        for kind in recipe.tiles.iter() {
            paints.extend(match kind {
                Kind::Arrows => vec![Tile::Arrow(Direction::Up)],
                Kind::Shutters => vec![Tile::Shutter(Key::nth(0))],
                Kind::Coins => vec![Tile::Coin, Tile::Toll],
                Kind::Switches => vec![Tile::Switch, Tile::Gate { starts_open: false }],
                Kind::Ice => vec![Tile::Ice; 3],
            });
        }
        Self { recipe, symmetry: Symmetry { is_half_turn: rng.below(4) == 0, last_cell }, paints }
    }

    /// A rink, or else corridors round pillars, with the start and the keys in it.
    pub fn first_grid(&self, rng: &mut SeededRng) -> Grid {
        let last = self.symmetry.last_cell;
        let (row_margin, col_margin) = (rng.below(2) as i32, rng.below(2) as i32);
        let mut tiles = Grid::from_fn(self.recipe.width, self.recipe.height, |cell| {
            let (row, col) = (cell.row.min(last.row - cell.row), cell.col.min(last.col - cell.col));
            match self.recipe.tiles.has(Kind::Ice) {
                true if row >= row_margin && col >= col_margin => Tile::Ice,
                false if row % 2 == 1 && col % 2 == col_margin => Tile::Wall,
                _ => Tile::Floor,
            }
        });
        let axis_cells = tiles.iter().filter(|&(cell, _)| self.symmetry.is_on_axis(cell)).count();
        for (tile, facing) in start_and_keys(self.recipe.keys, axis_cells) {
            let is_free = |&(cell, old): &(Cell, Tile)| {
                is_terrain(old) && self.symmetry.is_on_axis(cell) == facing.is_none()
            };
            let free: Vec<(Cell, Tile)> = tiles.iter().filter(is_free).collect();
            let (cell, _) = rng.pick(&free);
            self.set_pair(&mut tiles, cell, [tile, facing.unwrap_or(tile)]);
        }
        tiles
    }

    /// Makes one change, or sometimes two.
    pub fn change(&self, tiles: &mut Grid, rng: &mut SeededRng) {
        for _ in 0..rng.pick(&[1, 1, 2]) {
            loop {
                let cell = self.any_cell(rng);
                let has_changed = match rng.below(10) {
                    0..5 => self.repaint(tiles, cell, rng),
                    5..8 => self.move_pair(tiles, cell, rng),
                    _ => self.vary(tiles, cell, rng),
                };
                if has_changed {
                    break;
                }
            }
        }
    }

    /// Gives `cell` and the cell that faces it another tile. The start and the keys are never painted over.
    fn repaint(&self, tiles: &mut Grid, cell: Cell, rng: &mut SeededRng) -> bool {
        let old = self.pair(tiles, cell);
        let may_be_exit =
            self.symmetry.is_on_axis(cell) && rng.below(8) == 0 && tiles.find(Tile::Exit).next().is_none();
        let paint = if may_be_exit { Tile::Exit } else { rng.pick(&self.paints) };
        let tile = self.varied(paint, rng);
        let facing = match tile {
            Tile::Arrow(direction) if rng.below(3) > 0 => {
                Tile::Arrow(self.symmetry.image_of_direction(direction))
            }
            _ => self.varied(paint, rng),
        };
        let is_possible =
            old != [tile, facing] && !old.iter().any(|tile| matches!(tile, Tile::Start | Tile::Key(_)));
        if is_possible {
            self.set_pair(tiles, cell, [tile, facing]);
        }
        is_possible
    }

    /// Swaps the pair of pieces on `from` with a neighbouring pair of cells, or with any other. Wall, floor or ice that
    /// is moved to `from` may be repainted as another of the three.
    fn move_pair(&self, tiles: &mut Grid, from: Cell, rng: &mut SeededRng) -> bool {
        let to = if rng.below(2) == 0 { rng.pick(&from.neighbours()) } else { self.any_cell(rng) };
        let is_possible = !is_terrain(tiles.tile(from))
            && to != from
            && tiles.contains(to)
            && self.symmetry.is_on_axis(from) == self.symmetry.is_on_axis(to);
        if is_possible {
            let (moved, mut left_behind) = (self.pair(tiles, from), self.pair(tiles, to));
            let other_terrain = rng.pick(&self.paints);
            if is_terrain(left_behind[0]) && is_terrain(other_terrain) {
                left_behind = [other_terrain; 2];
            }
            self.set_pair(tiles, from, left_behind);
            self.set_pair(tiles, to, moved);
        }
        is_possible
    }

    /// Changes the letter, the direction or the gate on `cell` alone.
    fn vary(&self, tiles: &mut Grid, cell: Cell, rng: &mut SeededRng) -> bool {
        let old = tiles.tile(cell);
        tiles.set(cell, self.varied(old, rng));
        tiles.tile(cell) != old
    }

    fn varied(&self, tile: Tile, rng: &mut SeededRng) -> Tile {
        match tile {
            Tile::Lock(_) => Tile::Lock(Key::nth(rng.below(self.recipe.keys))),
            Tile::Shutter(_) => Tile::Shutter(Key::nth(rng.below(self.recipe.keys))),
            Tile::Arrow(_) => Tile::Arrow(rng.pick(&Direction::ALL)),
            Tile::Gate { .. } => Tile::Gate { starts_open: rng.below(2) == 0 },
            _ => tile,
        }
    }

    fn any_cell(&self, rng: &mut SeededRng) -> Cell {
        Cell::new(rng.below(self.recipe.height) as i32, rng.below(self.recipe.width) as i32)
    }

    /// The tile on `cell`, and the tile that faces it.
    fn pair(&self, tiles: &Grid, cell: Cell) -> [Tile; 2] {
        [tiles.tile(cell), tiles.tile(self.symmetry.image(cell))]
    }

    fn set_pair(&self, tiles: &mut Grid, cell: Cell, [tile, facing]: [Tile; 2]) {
        tiles.set(self.symmetry.image(cell), facing);
        tiles.set(cell, tile);
    }
}

fn is_terrain(tile: Tile) -> bool {
    matches!(tile, Tile::Wall | Tile::Floor | Tile::Ice)
}

/// The start and the keys, each with the piece that faces it, or with `None` if it stands on the axis.
fn start_and_keys(keys: usize, axis_cells: usize) -> Vec<(Tile, Option<Tile>)> {
    let key = |index: usize| Tile::Key(Key::nth(index));
    let mut pieces: Vec<_> = (0..keys / 2).map(|pair| (key(2 * pair), Some(key(2 * pair + 1)))).collect();
    let odd_key = (keys % 2 == 1).then(|| key(keys - 1));
    pieces.extend(match (odd_key, axis_cells) {
        (None, 0) => vec![(Tile::Start, Some(Tile::Exit))],
        (None, _) => vec![(Tile::Start, None)],
        (Some(key), 0) => vec![(Tile::Start, Some(key))],
        (Some(key), 1) => vec![(Tile::Start, Some(Tile::Exit)), (key, None)],
        (Some(key), _) => vec![(Tile::Start, None), (key, None)],
    });
    pieces
}
