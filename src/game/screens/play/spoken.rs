//! Play in words, for a screen reader: what each move did, and what lies around the player.

use bevy::prelude::*;

use super::{Play, moves::Moved};
use crate::{
    coach::{Audience, Hint},
    game::messages::Announce,
    maze::{Cell, Direction, Effect, Maze, State, Step, Tile, Trail},
    words::{count, listed, sentence, sequence},
};

/// How many things are named in one direction, and how many places to go for.
const MOST_NAMED: usize = 6;

pub fn plugin(app: &mut App) {
    app.add_observer(announce_move);
}

fn announce_move(moved: On<Moved>, play: Res<Play>, mut commands: Commands) {
    let (maze, trail) = (&play.level.maze, play.attempt.trail());
    let what = match trail.steps.last().filter(|_| moved.0.is_some()) {
        Some(&step) => about_step(step),
        None => whereabouts(trail),
    };
    let ways = if play.attempt.is_won() { "Won.".into() } else { open_ways(maze, trail.end()) };
    commands.trigger(Announce(format!("{what} {ways}")));
}

pub fn look_around(play: Res<Play>, mut commands: Commands) {
    let (maze, trail) = (&play.level.maze, play.attempt.trail());
    let lines = Direction::ALL.map(|direction| line_of_sight(maze, trail.end(), direction));
    let parts = [whereabouts(trail)].into_iter().chain(lines).chain(nearest_targets(maze, trail.end()));
    commands.trigger(Announce(parts.collect::<Vec<String>>().join(" ")));
}

/// A hint, with rows and columns in place of rings, and the next moves in place of the line on the board.
pub fn hint(hint: &Hint, step: usize) -> String {
    let words = hint.words(step, Audience::TextOnly);
    if step < Hint::STEPS {
        return words;
    }
    let next_moves = hint.way.steps.iter().take(MOST_NAMED).map(|step| step.direction.word());
    format!("{words} Next: {}.", sequence(next_moves))
}

fn whereabouts(trail: &Trail) -> String {
    format!("After {}, you are at {}.", count(trail.len(), "move"), trail.end().cell)
}

fn about_step(step: Step) -> String {
    let direction = step.direction.word();
    let way = if step.is_slide() {
        format!("Slid {} {direction}.", step.cells().count())
    } else {
        sentence(direction)
    };
    match step.effect {
        None => way,
        Some(Effect::Key { key, shuts: false, .. }) => format!("{way} Took key {key}."),
        Some(Effect::Key { key, shuts: true, .. }) => {
            format!("{way} Took key {key}, and its shutters dropped.")
        }
        Some(Effect::Coin) => format!("{way} Took a coin."),
        Some(Effect::Toll) => format!("{way} Paid a toll."),
        Some(Effect::Switch) => format!("{way} The gates swapped."),
    }
}

fn open_ways(maze: &Maze, state: State) -> String {
    let ways: Vec<&str> = maze.steps(state).map(|step| step.direction.word()).collect();
    if ways.is_empty() { "No way is open.".into() } else { format!("Open: {}.", listed(ways)) }
}

/// The tiles from the player up to the next wall: "Right: floor, key a, 2 floor, wall."
fn line_of_sight(maze: &Maze, state: State, direction: Direction) -> String {
    let cells = std::iter::successors(Some(state.cell.step(direction)), |cell| Some(cell.step(direction)));
    let names: Vec<String> =
        cells.take_while(|&cell| !maze.is_wall(cell)).map(|cell| tile_name(maze, state, cell)).collect();
    let mut runs: Vec<String> = names
        .chunk_by(|one, next| one == next)
        .map(|run| if let [name] = run { name.clone() } else { format!("{} {}", run.len(), run[0]) })
        .collect();
    let end = if runs.len() > MOST_NAMED { "and more" } else { "wall" };
    runs.truncate(MOST_NAMED);
    runs.push(end.into());
    sentence(&format!("{}: {}", direction.word(), sequence(runs)))
}

/// What a cell is in this state.
fn tile_name(maze: &Maze, state: State, cell: Cell) -> String {
    let tile = maze.terrain().tile(cell);
    let entered = tile.enter(state.held, maze.token_at(cell));
    match tile {
        _ if maze.is_exit(cell) => "exit".into(),
        Tile::Key(_) | Tile::Coin | Tile::Toll if entered == Ok(state.held) => "floor".into(),
        Tile::Lock(_) | Tile::Shutter(_) | Tile::Gate { .. } => {
            format!("{} {}", if entered.is_ok() { "open" } else { "shut" }, tile.name())
        }
        Tile::Arrow(direction) => format!("arrow {}", direction.word()),
        Tile::Floor
        | Tile::Wall
        | Tile::Start
        | Tile::Exit
        | Tile::Key(_)
        | Tile::Coin
        | Tile::Toll
        | Tile::Switch
        | Tile::Ice => tile.name(),
    }
}

/// Where the nearest keys, coins and exits lie, whatever walls are between: "Key b is 2 down and 1 left."
fn nearest_targets(maze: &Maze, state: State) -> impl Iterator<Item = String> {
    let is_target = |&(cell, tile): &(Cell, Tile)| {
        let is_lying = matches!(tile, Tile::Key(_) | Tile::Coin)
            && tile.enter(state.held, maze.token_at(cell)) != Ok(state.held);
        cell != state.cell && (is_lying || maze.is_exit(cell))
    };
    let offset = move |cell: Cell| (cell.row - state.cell.row, cell.col - state.cell.col);
    let mut targets: Vec<Cell> = maze.terrain().iter().filter(is_target).map(|(cell, _)| cell).collect();
    targets.sort_by_key(|&cell| offset(cell).0.abs() + offset(cell).1.abs());
    targets.into_iter().take(MOST_NAMED).map(move |cell| {
        let (rows, cols) = offset(cell);
        let parts = [(-rows, "up"), (rows, "down"), (-cols, "left"), (cols, "right")];
        let parts = parts.into_iter().filter(|&(far, _)| far > 0).map(|(far, way)| format!("{far} {way}"));
        sentence(&format!("{} is {}", tile_name(maze, state, cell), listed(parts)))
    })
}
