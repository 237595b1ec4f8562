//! A route as a line that stays readable where it doubles back.

use rustc_hash::FxHashMap;

use crate::maze::{Cell, Direction, Trail};

/// A position in tiles: `x` to the right and `y` down, with 0 at the centre of the top left cell.
pub type Point = [f32; 2];

pub struct RouteLine {
    pub corners: Vec<Point>,
    /// The middle and the direction of each step from cell to cell.
    pub middles: Vec<(Point, Direction)>,
}

/// The line of `trail`, a route as it was played. It runs `lane` tiles to the right of the way that the player faces. A
/// repeated move runs 0.13 tiles farther out, twice at most, and the next repeat starts at `lane` again.
pub fn route_line(trail: &Trail, lane: f32) -> RouteLine {
    let mut line = RouteLine { corners: Vec::new(), middles: Vec::new() };
    let mut walked: FxHashMap<(Cell, Direction), u8> = FxHashMap::default();
    let mut cell = trail.start.cell;
    let mut last: Option<(Direction, Point)> = None;
    let at = |cell: Cell, [x, y]: Point| [cell.col as f32 + x, cell.row as f32 + y];
    let hops = trail.steps.iter().flat_map(|step| step.cells().map(|next| (step.direction, next)));
    for (direction, next) in hops {
        let times = walked.entry((cell, direction)).or_default();
        let (rows, cols) = direction.offset();
        let distance = lane + 0.13 * f32::from(*times);
        let shift = [-rows as f32 * distance, cols as f32 * distance];
        *times = (*times + 1) % 3;
        match last {
            None => line.corners.push(at(cell, shift)),
            Some(same) if same == (direction, shift) => {}
            Some((previous, previous_shift)) if previous == direction || previous == direction.opposite() => {
                line.corners.extend([at(cell, previous_shift), at(cell, shift)]);
            }
            Some((_, previous_shift)) => {
                line.corners.push(at(cell, [previous_shift[0] + shift[0], previous_shift[1] + shift[1]]))
            }
        }
        line.middles
            .push((at(cell, [shift[0] + cols as f32 / 2.0, shift[1] + rows as f32 / 2.0]), direction));
        cell = next;
        last = Some((direction, shift));
    }
    line.corners.extend(last.map(|(_, shift)| at(cell, shift)));
    line
}
