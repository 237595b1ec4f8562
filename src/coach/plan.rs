//! A plan: places picked in order, and the moves that clicks on them would make. It only counts.

use crate::{
    maze::{Cell, Maze, Trail},
    solver::{Obstacle, hindrance, way_to},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// From the level's start: the moves that are already made, and then those that are planned.
    trail: Trail,
    made: usize,
    /// How many moves there are at each place that was picked.
    ends: Vec<usize>,
}

impl Plan {
    pub fn after(made: Trail) -> Self {
        Self { made: made.len(), trail: made, ends: Vec::new() }
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// How many moves were made before it.
    pub fn made(&self) -> usize {
        self.made
    }

    /// The way to each place.
    pub fn legs(&self) -> impl Iterator<Item = Trail> + '_ {
        let beginnings = std::iter::once(&self.made).chain(&self.ends);
        beginnings.zip(&self.ends).map(|(&first, &end)| self.trail.part(first..end))
    }

    /// Returns the new leg, which is empty if the plan is there already, or has won.
    pub fn go_to(&mut self, maze: &Maze, place: Cell) -> Result<Trail, Obstacle> {
        let here = self.trail.end();
        if maze.is_won(here) {
            return Ok(Trail::new(here));
        }
        let leg = way_to(maze, here, place).ok_or_else(|| hindrance(maze, here, place))?;
        if !leg.is_empty() {
            self.trail.steps.extend(&leg.steps);
            self.ends.push(self.trail.len());
        }
        Ok(leg)
    }

    pub fn take_back(&mut self) {
        self.ends.pop();
        self.trail.steps.truncate(self.ends.last().copied().unwrap_or(self.made));
    }

    pub fn clear(&mut self) {
        self.ends.clear();
        self.take_back();
    }

    /// Whether `trail` begins with the moves that are made.
    pub fn can_follow(&self, trail: &Trail) -> bool {
        trail.steps.starts_with(&self.trail.steps[..self.made])
    }

    /// Becomes `trail`, with a place at each of its stops, if it [can](Self::can_follow).
    pub fn follow(&mut self, trail: &Trail) {
        if self.can_follow(trail) {
            self.ends = trail.legs().map(|leg| leg.end).filter(|&end| end > self.made).collect();
            self.trail = trail.clone();
        }
    }
}
