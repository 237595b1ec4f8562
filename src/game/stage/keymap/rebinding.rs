//! Giving a control another key.

use bevy::prelude::*;

use super::{Binding, Bindings, Press};
use crate::game::{
    messages::{KeyContext, Toast},
    services::preferences::Preferences,
};

/// The binding that the next press is for.
#[derive(Resource, Default)]
pub struct Rebinding(pub Option<Binding>);

/// Gives the pressed key to the binding, and takes it from whatever else had it on the same screen.
pub fn rebind(
    In((binding, press)): In<(Binding, Press)>,
    bindings: Res<Bindings>,
    mut preferences: ResMut<Preferences>,
    mut commands: Commands,
) {
    let name =
        press.by_letter.clone().filter(|_| !binding.physical).unwrap_or_else(|| press.by_place.clone());
    let everywhere = |context: KeyContext| matches!(context, KeyContext::Anywhere | KeyContext::Board);
    if (binding.context == KeyContext::Editor || everywhere(binding.context)) && press.tile().is_some() {
        return commands.trigger(Toast::warning(format!(
            "{name} paints a tile in the editor. Choose another key, or add Ctrl."
        )));
    }
    let meets = |other: &&Binding| {
        other.context == binding.context || everywhere(other.context) || everywhere(binding.context)
    };
    let has_the_key =
        |other: &&Binding| other.id != binding.id && other.keys_in(&preferences).contains(&name);
    let rivals: Vec<&Binding> = bindings.all.iter().filter(meets).filter(has_the_key).collect();
    if rivals.iter().any(|rival| rival.context == KeyContext::Menu) {
        return commands.trigger(Toast::warning(format!("The menus need {name}. Choose another key.")));
    }
    for rival in &rivals {
        let kept = rival.keys_in(&preferences).iter().filter(|key| **key != name).cloned().collect();
        preferences.keys.insert(rival.id.clone(), kept);
    }
    preferences.keys.insert(binding.id.clone(), vec![name.clone()]);
    if let Some(rival) = rivals.first() {
        commands.trigger(Toast::new(format!("{name} no longer does “{}”.", rival.label)));
    }
}
