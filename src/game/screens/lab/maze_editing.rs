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
    app.add_observer(edit_maze.run_if(in_state(Screen::Lab)));
}

/// What the pointer is dragging or painting.
#[derive(Clone, Copy)]
enum LabDrag {
    Start,
    Exit(Cell),
    Paint(Tile),
}

fn edit_maze(
    pointer: On<PointerOnBoard>,
    mut lab: ResMut<Lab>,
    mut drag: Local<Option<LabDrag>>,
    mut before_press: Local<Option<Arc<Maze>>>,
) {
    let maze = lab.level.maze.clone();
    match pointer.gesture {
        Gesture::Press => *before_press = Some(maze.clone()),
        Gesture::Cancel if let Some(before) = before_press.take().filter(|before| *before != maze) => {
            lab.set_maze(before)
        }
        _ => {}
    }
    let cell = pointer.cell;
    let mut terrain = maze.terrain().clone();
    let mut start = maze.start().cell;
    let mut exits = maze.exits().to_vec();
    *drag = match pointer.gesture {
        Gesture::Press if cell == start => Some(LabDrag::Start),
        Gesture::Press if maze.is_exit(cell) => Some(LabDrag::Exit(cell)),
        Gesture::Press => Some(LabDrag::Paint(if maze.is_wall(cell) { Tile::Floor } else { Tile::Wall })),
        Gesture::Drag => *drag,
        Gesture::Release | Gesture::Cancel => None,
    };
    // Only walls, floor, the start and exits can be changed.
    match (*drag, terrain.get(cell)) {
        (Some(LabDrag::Start), Some(Tile::Floor)) => start = cell,
        (Some(LabDrag::Exit(from)), Some(Tile::Floor)) if !maze.is_exit(cell) => {
            exits.retain(|&exit| exit != from);
            exits.push(cell);
            *drag = Some(LabDrag::Exit(cell));
        }
        (Some(LabDrag::Paint(tile)), Some(Tile::Floor | Tile::Wall))
            if cell != start && !maze.is_exit(cell) =>
        {
            terrain.set(cell, tile)
        }
        _ => return,
    }
    if let Some(edited) =
        Maze::new(terrain, start, exits, Some(maze.goal())).ok().filter(|edited| *edited != *maze)
    {
        lab.set_maze(Arc::new(edited));
    }
}

impl Lab {
    fn set_maze(&mut self, maze: Arc<Maze>) {
        self.level.maze = maze;
        self.search_again();
    }
}
