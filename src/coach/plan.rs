//! A player's plan: cells picked in order, and the moves that clicking on them would make.

use crate::{
    click_to_walk::{Obstacle, first_obstacle, way_to},
    maze::{Cell, Maze, Trail},
};

/// The moves that the player has made, and the moves planned after them. A plan never compares them with par.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The moves already made from the level's start, followed by the planned moves.
    trail: Trail,
    made: usize,
    /// The length of `trail` at each picked cell.
    ends: Vec<usize>,
}

impl Plan {
    pub fn after(made: Trail) -> Self {
        Self { made: made.len(), trail: made, ends: Vec::new() }
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// How many moves were made before the plan began.
    pub fn made(&self) -> usize {
        self.made
    }

    /// The way to each picked cell.
    pub fn legs(&self) -> impl Iterator<Item = Trail> + '_ {
        let beginnings = std::iter::once(&self.made).chain(&self.ends);
        beginnings.zip(&self.ends).map(|(&first, &end)| self.trail.part(first..end))
    }

    /// Adds the way to `cell`, and returns that way. It is empty if the plan already ends on `cell`, or in a win.
    pub fn go_to(&mut self, maze: &Maze, cell: Cell) -> Result<Trail, Obstacle> {
        let here = self.trail.end();
        if maze.is_won(here) {
            return Ok(Trail::new(here));
        }
        let leg = way_to(maze, here, cell).ok_or_else(|| first_obstacle(maze, here, cell))?;
        if !leg.is_empty() {
            self.trail.steps.extend(&leg.steps);
            self.ends.push(self.trail.len());
        }
        Ok(leg)
    }

    /// Removes the cell that was picked last.
    pub fn take_back(&mut self) {
        self.ends.pop();
        self.trail.steps.truncate(self.ends.last().copied().unwrap_or(self.made));
    }

    pub fn clear(&mut self) {
        self.ends.clear();
        self.take_back();
    }

    /// Whether `trail` begins with the moves that were made before the plan.
    pub fn can_follow(&self, trail: &Trail) -> bool {
        trail.steps.starts_with(&self.trail.steps[..self.made])
    }

    /// Makes `trail` the plan, as if each key, coin or toll on it, and its end, had been picked. It does nothing unless
    /// [`Self::can_follow`].
    pub fn follow(&mut self, trail: &Trail) {
        if self.can_follow(trail) {
            self.ends = trail.legs().map(|leg| leg.end).filter(|&end| end > self.made).collect();
            self.trail = trail.clone();
        }
    }
}
