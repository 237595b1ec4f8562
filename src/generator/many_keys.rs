//! Levels with so many keys that moving them all about can take minutes.
//!
//! That is still tried first, because the levels of released seeds come from it. When its allowance ends, a
//! level is grown instead: it begins with a few keys, and gains one at a time without losing its promise.

use super::{Recipe, SeededRng, allowance::Allowance, first_of, improve::Design, layout};
use crate::{
    maze::{Grid, Key, Tile},
    solver::{Budget, BudgetExceeded},
};

/// From here on, keys are many.
pub const LEAST: usize = 13;
const FIRST_KEYS: usize = 4;
/// These count the solver's states, so a change to those moves the line between the two ways, and with it some
/// seeds' levels. These are for moving keys about, in all, and what each key beyond [`LEAST`] takes from that: a state
/// takes longer with more keys, and time has to be left for growing.
const MOVING: usize = 69_000_000;
const MOVING_LESS_A_KEY: usize = 3_800_000;
/// For growing a level in each layout, and what is added to that for each cell.
const GROWING: usize = 2_000_000;
const GROWING_A_CELL: usize = 4_000;

pub fn design(
    recipe: &Recipe,
    dice: &mut SeededRng,
    budget: &Budget,
    progress: impl Fn(usize),
) -> Result<Option<Grid>, BudgetExceeded> {
    let states = MOVING - MOVING_LESS_A_KEY * (recipe.keys - LEAST);
    let moved = Allowance::within(states, budget, |allowance| {
        first_of(Recipe::CLASSIC_LAYOUTS, &progress, || recipe.design(dice, allowance))
    })?;
    if moved.is_some() { Ok(moved) } else { grown(recipe, budget, progress) }
}

fn grown(recipe: &Recipe, budget: &Budget, progress: impl Fn(usize)) -> Result<Option<Grid>, BudgetExceeded> {
    // With dice of its own, it doesn't matter how far the first way came.
    let mut dice = SeededRng::new(!recipe.seed);
    let states = GROWING + GROWING_A_CELL * recipe.width * recipe.height;
    first_of(Recipe::LAYOUTS, &progress, || {
        Allowance::within(states, budget, |allowance| grow(recipe, &mut dice, allowance))
    })
}

fn grow(
    recipe: &Recipe,
    dice: &mut SeededRng,
    allowance: &Allowance,
) -> Result<Option<Grid>, BudgetExceeded> {
    let walls = layout::tree(recipe.width, recipe.height, dice);
    let first = Recipe { keys: FIRST_KEYS, ..*recipe };
    let Some(mut design) = Design::finished(walls, &first, dice, allowance)? else { return Ok(None) };
    for index in FIRST_KEYS..recipe.keys {
        if !design.add(Tile::Key(Key::nth(index)), recipe, dice, allowance)? {
            return Ok(None);
        }
        // Two keys in three get a lock, if there is a place where it is not idle.
        if index % 3 != 0 {
            design.add(Tile::Lock(Key::nth(index)), recipe, dice, allowance)?;
        }
    }
    Ok(Some(design.tiles))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        coach::{LockRole, TileRoles, trap},
        generator::Difficulty,
        maze::Maze,
        solver::par,
    };

    #[test]
    fn a_grown_level_has_every_key_and_keeps_its_promise() {
        let budget = Budget::new(std::time::Duration::MAX, 1 << 30);
        for (seed, difficulty) in
            (0..).zip([Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].repeat(2))
        {
            let tiles = grown(&Recipe::new(seed, (17, 17), 14, difficulty), &budget, drop).unwrap().unwrap();
            let maze = Maze::from_tiles(&tiles, None).unwrap();
            let par = par(&maze, &budget).unwrap().unwrap();
            let trap = trap(&maze, par, &budget).unwrap().moves().unwrap();
            let roles = TileRoles::new(&maze, par, &budget).unwrap().of_locks(&budget).unwrap();
            let has = |wanted| roles.iter().any(|&(_, role)| role == wanted);
            assert!(maze.keys().len() == 14 && !has(LockRole::Idle));
            match difficulty {
                Difficulty::Easy => assert_eq!(trap, 0),
                Difficulty::Medium => assert!(trap >= 2),
                Difficulty::Hard => assert!(trap >= 4 && 10 * trap >= par && has(LockRole::Binds)),
            }
        }
    }
}
