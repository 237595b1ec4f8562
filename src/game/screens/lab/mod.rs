//! The search lab: the solver's plain breadth-first search, recorded, and played back a state at a time.

mod bindings;
mod examples;
mod inventory_labels;
mod marks;
mod maze_editing;
mod narration;
mod opening;
mod panel;
mod playback;
mod pseudocode;
mod search;
mod small_boards;

use bevy::prelude::*;

use crate::{
    game::messages::Screen,
    level::Level,
    maze::{Inventory, Kind, Trail},
    solver::{recording::Recording, reference::BfsMistakes},
};

/// The speeds of autoplay, in states a second.
const SPEEDS: [f32; 8] = [1.0, 3.0, 8.0, 25.0, 80.0, 300.0, 2000.0, 20_000.0];

pub fn plugin(app: &mut App) {
    app.add_plugins((
        opening::plugin,
        maze_editing::plugin,
        examples::plugin,
        small_boards::plugin,
        marks::plugin,
        panel::plugin,
        playback::plugin,
        search::plugin,
        bindings::plugin,
    ));
}

/// The maze, the options of the search, and the position in its recording.
#[derive(Resource)]
struct Lab {
    level: Level,
    return_screen: Screen,
    mistakes: BfsMistakes,
    /// No search has been started yet for the present maze and `mistakes`, the bugs that the user has switched on.
    needs_search: bool,
    /// How many states the search has taken from its queue. Any number past the recording's end means the
    /// end.
    position: usize,
    /// `Some` during autoplay, with the fraction of a step that has built up towards the next state.
    autoplay: Option<f32>,
    speed_index: usize,
    count_cells: bool,
    /// The inventory whose board the user has chosen to keep enlarged.
    pinned: Option<Inventory>,
    /// The maze came from the open draft, so "Open in editor" puts the changes into that draft.
    is_from_draft: bool,
}

impl Lab {
    fn new(level: Level, return_screen: Screen, count_cells: bool, is_from_draft: bool) -> Self {
        // Autoplay starts a speed faster for each fourfold rise in `states`, a rough estimate of the search's size.
        let states =
            level.maze.terrain().area() << (level.maze.keys().len() + level.maze.tokens().len()).min(10);
        let speed_index = (states.ilog2() as usize / 2).saturating_sub(1).clamp(1, 6);
        Self {
            level,
            return_screen,
            mistakes: default(),
            needs_search: true,
            position: 0,
            autoplay: None,
            speed_index,
            count_cells,
            pinned: None,
            is_from_draft,
        }
    }

    /// Moves to `position`, and stops autoplay.
    fn go_to(&mut self, position: usize) {
        self.position = position;
        self.autoplay = None;
    }

    /// Call this after changing the maze or the mistakes. The end of the new search is shown.
    fn search_again(&mut self) {
        self.needs_search = true;
        self.go_to(usize::MAX);
    }

    /// The path by which the search came to `node`.
    fn path_to(&self, node: usize, recording: &Recording) -> Trail {
        self.level.maze.follow(self.level.maze.start(), &recording.tree.route_to(node))
    }

    /// Whether the maze has keys, coins or switches. The lab then shows one board for each inventory.
    fn has_several_boards(&self) -> bool {
        let maze = &self.level.maze;
        !maze.keys().is_empty()
            || maze.kinds().iter().any(|kind| matches!(kind, Kind::Coins | Kind::Switches))
    }

    /// On ice a move covers any number of cells, so a distance can't be told in cells.
    fn can_count_cells(&self) -> bool {
        !self.level.maze.kinds().contains(&Kind::Ice)
    }

    fn label(&self, held: Inventory) -> String {
        inventory_labels::label(&self.level.maze, held)
    }

    /// A distance as it is shown: in moves, or in cells, which is one more.
    fn distance(&self, moves: u32) -> u32 {
        moves + u32::from(self.count_cells && self.can_count_cells())
    }

    /// The inventory whose board is shown large. Unless a board is pinned, it is that of the state being expanded. Fast
    /// autoplay, which would flicker, and a search that ended with no win show the first board with the most keys.
    fn enlarged_board(&self, recording: &Recording) -> Inventory {
        let is_fast = self.autoplay.is_some() && SPEEDS[self.speed_index] > 3.0;
        let shown = if is_fast || (recording.is_end(self.position) && recording.tree.winner.is_none()) {
            recording
                .layers(self.position)
                .map(|(held, _)| held)
                .min_by_key(|held| std::cmp::Reverse(held.keys.len()))
        } else {
            recording.current(self.position).map(|node| recording.tree.nodes[node].state.held)
        };
        self.pinned.or(shown).unwrap_or_default()
    }
}
