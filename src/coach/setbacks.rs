//! What an edit has cost a level: the critiques from before and after it, compared.

use super::{Critique, Trap, Twist};
use crate::maze::{Key, KeySet};

/// A change that a designer may not have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setback {
    /// This twist of the old level has no counterpart in the new.
    LostTwist(Twist),
    /// Always going for what is nearest used to miss par or get stuck, and now makes par.
    LostTrap,
    /// The same keys are taken, but `old` no longer makes par.
    OtherOrder { old: Vec<Key>, new: Vec<Key> },
}

impl Critique {
    /// A figure that either critique has left out gives no setback.
    pub fn setbacks_since(&self, old: &Self) -> Vec<Setback> {
        let mut setbacks: Vec<Setback> = self.lost_twists(old).into_iter().map(Setback::LostTwist).collect();
        let trap = |critique: &Self| Some(critique.nearest_first.as_ref()?.trap(critique.par));
        if trap(old) > Some(Trap::Moves(0)) && trap(self) == Some(Trap::Moves(0)) {
            setbacks.push(Setback::LostTrap);
        }
        if self.rules_out(&old.order) {
            setbacks.push(Setback::OtherOrder { old: old.order.clone(), new: self.order.clone() });
        }
        setbacks
    }

    /// Twists are matched by the names of their tiles, since a piece may be dragged and the grid turned.
    fn lost_twists(&self, old: &Self) -> Vec<Twist> {
        let Some((mut lost, new)) = old.twists.clone().zip(self.twists.as_ref()) else { return Vec::new() };
        for twist in new {
            if let Some(index) = lost.iter().position(|old| old.tile.name() == twist.tile.name()) {
                lost.remove(index);
            }
        }
        lost
    }

    /// Whether `order` has the keys of the optimal route, and is known not to make par.
    fn rules_out(&self, order: &[Key]) -> bool {
        let keys = |order: &[Key]| order.iter().copied().collect::<KeySet>();
        let rivals = self.rivals.iter().filter(|rival| rival.route.len() == self.par);
        let optimal: Vec<&[Key]> = rivals.map(|rival| &rival.order[..]).chain([&self.order[..]]).collect();
        let are_all_listed = self.orders.is_some_and(|orders| orders.optimal == optimal.len() as u64);
        keys(order) == keys(&self.order) && are_all_listed && !optimal.contains(&order)
    }
}
