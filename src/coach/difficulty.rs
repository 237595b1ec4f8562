//! Estimates how much effort a level takes, from an optimal route: how long it is, and how often it could go wrong.
//! `docs/designing.md` says how the weights were fitted and checked.

use crate::{
    maze::{Kind, Trail},
    solver::{BudgetExceeded, Distance, Distances},
};

/// The estimate, from 1 to 10.
pub fn difficulty(distances: &mut dyn Distances, optimal: &Trail) -> Result<usize, BudgetExceeded> {
    let size = ((optimal.len() * forks(distances, optimal)?) as f64).powf(0.25);
    let ice = if distances.maze().kinds().contains(&Kind::Ice) { 1.6 } else { 0.0 };
    Ok((1.4 * size + ice - 1.9).round().clamp(1.0, 10.0) as usize)
}

/// At how many points of `optimal` there is a wrong move, other than turning back.
fn forks(distances: &mut dyn Distances, optimal: &Trail) -> Result<usize, BudgetExceeded> {
    let mut forks = 0;
    for made in 0..optimal.len() {
        let came_from = made.checked_sub(1).map(|last| optimal.steps[last].from);
        let on_par = Distance::Moves(optimal.len() - made - 1);
        for step in distances.maze().steps(optimal.state(made)).filter(|step| Some(step.to.cell) != came_from)
        {
            if distances.moves_left(step.to)? != on_par {
                forks += 1;
                break;
            }
        }
    }
    Ok(forks)
}
