//! Tells whether two levels are near copies, in outline or in route, however they are turned or flipped.

use super::list::turned;
use crate::{
    maze::{Direction, Grid, Maze, Tile},
    solver::{self, Budget, DistanceCache},
};

/// No daily level is a near copy of another within this many days.
pub const DAYS_APART: usize = 90;
/// Outlines are alike if their walls differ in at most this many cells, which is one mirrored pair.
const MOST_OTHER_WALLS: usize = 2;
/// Routes are alike if at most one move in this many has to be changed, added or dropped to make one the other.
const MOVES_PER_DIFFERENCE: usize = 6;

/// The walls and an optimal route of a level, in each of the eight ways to turn and flip it.
pub struct Likeness(Vec<(Grid<bool>, Vec<Direction>)>);

impl Likeness {
    /// `tiles` must be a level that can be won.
    pub fn of(tiles: &Grid) -> Self {
        let view = |view: usize| {
            let tiles = turned(tiles.clone(), view);
            let maze = Maze::from_tiles(&tiles, None).expect("the tiles are a level");
            let mut distances = solver::distances(&maze, &DistanceCache::default(), &Budget::default())
                .expect("the level is small");
            let optimal =
                distances.way_to_win(maze.start(), &|_| true).ok().flatten().expect("the level can be won");
            (tiles.map(|tile| tile == Tile::Wall), optimal.route().0)
        };
        Self((0..8).map(view).collect())
    }

    pub fn is_near(&self, other: &Self) -> bool {
        let (walls, route) = &self.0[0];
        other.0.iter().any(|(other_walls, other_route)| {
            are_walls_alike(walls, other_walls) || are_routes_alike(route, other_route)
        })
    }
}

fn are_walls_alike(one: &Grid<bool>, other: &Grid<bool>) -> bool {
    one.last_cell() == other.last_cell()
        && one.rows().flatten().zip(other.rows().flatten()).filter(|(one, other)| one != other).count()
            <= MOST_OTHER_WALLS
}

fn are_routes_alike(one: &Vec<Direction>, other: &Vec<Direction>) -> bool {
    let most = one.len().min(other.len()) / MOVES_PER_DIFFERENCE;
    // Each difference changes the counts of at most two directions, which rules out most pairs quickly.
    let count =
        |route: &[Direction], direction: Direction| route.iter().filter(|&&own| own == direction).count();
    let counts_differ_by: usize =
        Direction::ALL.map(|direction| count(one, direction).abs_diff(count(other, direction))).iter().sum();
    counts_differ_by <= 2 * most
        && strsim::generic_levenshtein::<Vec<Direction>, Vec<Direction>, _, _>(one, other) <= most
}
