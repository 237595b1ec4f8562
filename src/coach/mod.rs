//! Advice from the solver's distances: hints, reviews of attempts and critiques of designs. Also a player's plan.
//!
//! Whatever the coach claims is a typed value, which `tests/claims.rs` checks against a naive search. Only `wording`
//! turns claims into sentences.

mod choice;
mod comparison;
mod corridor;
mod critique;
mod detour;
mod difficulty;
mod explain;
mod fatal;
mod hint;
mod key_orders;
mod nearest_first;
mod plan;
mod queries;
mod review;
mod rivals;
mod roles;
mod setbacks;
mod stop;
#[cfg(test)]
mod tests;
mod twists;
mod wording;

pub use choice::ChoiceReason;
pub use comparison::{Cause, Comparison, Mistake, WalkedLeg};
pub use critique::Critique;
pub use detour::{Detour, detour};
pub use explain::{ChoiceExplanation, explain_choice};
pub use fatal::{Blame, FatalMove, MoveEffect, can_be_lost, fatal_move};
pub use hint::{Advice, ChoiceCost, Hint, HintReason, hint, unproven_hint};
pub use key_orders::count_orders;
pub use nearest_first::{Trap, trap};
pub use plan::Plan;
pub use review::review;
pub use rivals::RivalOrder;
pub use roles::{LockRole, TileRoles};
pub use setbacks::Setback;
pub use stop::{Stop, StopPair};
#[cfg(feature = "probe")]
pub use twists::twists;
pub use twists::{Twist, TwistKind, TwistSearch, braked_against, can_have_twist, twists_in};
pub use wording::Audience;
