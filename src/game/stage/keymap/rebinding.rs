//! Giving a control another key.

use bevy::prelude::*;

use super::{Binding, Bindings, Press};
use crate::game::{
    messages::{KeyContext, Toast},
    services::preferences::Preferences,
};

/// The binding to which the player is giving another key, if any. The next key press becomes that key.
#[derive(Resource, Default)]
pub struct Rebinding(pub Option<Binding>);

/// Makes the pressed key the first of the binding's keys, and takes it from the other bindings that apply on the same
/// screen. A key that would clash with painting or with the menus is refused.
pub fn rebind(
    In((binding, press)): In<(Binding, Press)>,
    bindings: Res<Bindings>,
    mut preferences: ResMut<Preferences>,
    mut commands: Commands,
) {
    let name =
        press.logical_name.as_ref().filter(|_| !binding.physical).unwrap_or(&press.physical_name).clone();
    if binding.context.shares_a_screen_with(KeyContext::Editor) && press.tile().is_some() {
        return commands.trigger(Toast::warning(format!(
            "{name} paints a tile in the editor. Choose another key, or add Ctrl."
        )));
    }
    let shares_a_screen = |other: &&Binding| other.context.shares_a_screen_with(binding.context);
    let has_the_key =
        |other: &&Binding| other.id != binding.id && other.keys_in(&preferences).contains(&name);
    let conflicts = bindings.all.iter().filter(shares_a_screen).filter(has_the_key);
    let (menus, conflicts): (Vec<&Binding>, Vec<&Binding>) =
        conflicts.partition(|conflict| conflict.context == KeyContext::Menu);
    if !menus.is_empty() && !binding.keys.contains(&name) {
        return commands.trigger(Toast::warning(format!("The menus need {name}. Choose another key.")));
    }
    for conflict in &conflicts {
        let kept = conflict.keys_in(&preferences).iter().filter(|key| **key != name).cloned().collect();
        preferences.keys.insert(conflict.id.clone(), kept);
    }
    let old_keys = binding.keys_in(&preferences).iter().filter(|key| **key != name);
    let keys = std::iter::once(&name).chain(old_keys).cloned().collect();
    preferences.keys.insert(binding.id.clone(), keys);
    if let Some(conflict) = conflicts.first() {
        commands.trigger(Toast::new(format!("{name} no longer does “{}”.", conflict.label)));
    }
}
