//! Packs: named lists of levels.

use super::Level;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    pub name: String,
    pub author: String,
    pub levels: Vec<Level>,
}

impl Pack {
    /// Whether this pack equals `original`, apart from a number such as " (2)" after its name.
    pub fn is_copy_of(&self, original: &Self) -> bool {
        let is_number = |rest: &str| {
            let inside = rest.strip_prefix(" (").and_then(|rest| rest.strip_suffix(')'));
            rest.is_empty() || inside.is_some_and(|number| number.parse::<u32>().is_ok())
        };
        self.name.strip_prefix(&original.name).is_some_and(is_number)
            && self.author == original.author
            && self.levels == original.levels
    }

    /// Takes back the change from `before` to `after`, and keeps whatever else has changed since.
    pub fn revert(&mut self, before: &Self, after: &Self) {
        let removed_since = without(&after.levels, &self.levels);
        let brought_back = without(&before.levels, &after.levels);
        let added_since = without(&without(&self.levels, &after.levels), &brought_back);
        self.levels = [without(&before.levels, &removed_since), added_since].concat();
        if self.name == after.name {
            self.name.clone_from(&before.name);
        }
        if self.author == after.author {
            self.author.clone_from(&before.author);
        }
    }
}

/// `levels` without `others`. Each of `others` removes at most one equal level.
fn without(levels: &[Level], others: &[Level]) -> Vec<Level> {
    let mut rest = levels.to_vec();
    for other in others {
        if let Some(index) = rest.iter().position(|level| level == other) {
            rest.remove(index);
        }
    }
    rest
}
