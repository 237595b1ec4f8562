//! Changing the maze under the search: a click blocks or frees a cell, and the start and exits can be dragged.

use std::sync::Arc;

use bevy::prelude::*;

use super::Lab;
use crate::{
    game::{
        messages::Screen,
        stage::board::{Gesture, PointerOnBoard},
    },
    maze::{Cell, Maze, Tile},
};

pub fn plugin(app: &mut App) {
    app.add_observer(alter.run_if(in_state(Screen::Lab)));
}

#[derive(Clone, Copy)]
enum LabDrag {
    Start,
    Exit(Cell),
    Paint(Tile),
}

fn alter(
    pointer: On<PointerOnBoard>,
    mut lab: ResMut<Lab>,
    mut grip: Local<Option<LabDrag>>,
    mut before_press: Local<Option<Arc<Maze>>>,
) {
    let maze = lab.level.maze.clone();
    match pointer.gesture {
        Gesture::Press => *before_press = Some(maze.clone()),
        Gesture::Cancel if let Some(before) = before_press.take().filter(|before| *before != maze) => {
            lab.alter(before)
        }
        _ => {}
    }
    let cell = pointer.cell;
    let mut terrain = maze.terrain().clone();
    let mut start = maze.start().cell;
    let mut exits = maze.exits().to_vec();
    *grip = match pointer.gesture {
        Gesture::Press if cell == start => Some(LabDrag::Start),
        Gesture::Press if maze.is_exit(cell) => Some(LabDrag::Exit(cell)),
        Gesture::Press => Some(LabDrag::Paint(if maze.is_wall(cell) { Tile::Floor } else { Tile::Wall })),
        Gesture::Drag => *grip,
        Gesture::Release | Gesture::Cancel => None,
    };
    // Every other tile stays as it is.
    match (*grip, terrain.get(cell)) {
        (Some(LabDrag::Start), Some(Tile::Floor)) => start = cell,
        (Some(LabDrag::Exit(from)), Some(Tile::Floor)) if !maze.is_exit(cell) => {
            exits.retain(|&exit| exit != from);
            exits.push(cell);
            *grip = Some(LabDrag::Exit(cell));
        }
        (Some(LabDrag::Paint(tile)), Some(Tile::Floor | Tile::Wall))
            if cell != start && !maze.is_exit(cell) =>
        {
            terrain.set(cell, tile)
        }
        _ => return,
    }
    if let Some(altered) =
        Maze::new(terrain, start, exits, Some(maze.goal())).ok().filter(|altered| *altered != *maze)
    {
        lab.alter(Arc::new(altered));
    }
}

impl Lab {
    fn alter(&mut self, maze: Arc<Maze>) {
        self.level.maze = maze;
        self.go_to(usize::MAX);
    }
}
