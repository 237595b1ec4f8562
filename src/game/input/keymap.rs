//! The table of controls with the player's own keys laid over it, and which part of it applies now.

use bevy::{input_focus::InputFocus, prelude::*};

use super::{Action, BINDINGS, Binding, Context, keyboard::Press};
use crate::game::{
    saving::Preferences,
    screens::{Dialog, Screen},
    ui::Toast,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Rebinding>();
}

/// The binding that the next press is for.
#[derive(Resource, Default)]
pub struct Rebinding(pub Option<&'static Binding>);

pub struct Keymap<'w> {
    preferences: &'w Preferences,
    /// The first that has a binding for a press wins.
    contexts: Vec<Context>,
}

impl<'w> Keymap<'w> {
    pub fn now(world: &'w World) -> Self {
        let (screen, dialog) = (**world.resource::<State<Screen>>(), **world.resource::<State<Dialog>>());
        let focused = world.resource::<InputFocus>().get().is_some();
        let contexts = match dialog {
            Dialog::None if focused && screen.has_board() => [&[Context::Menu], Context::of(screen)].concat(),
            Dialog::None => Context::of(screen).to_vec(),
            Dialog::Won => vec![Context::Won, Context::Menu, Context::Anywhere],
            // These menus show the screen's shortcuts, so those work in them.
            Dialog::Pause | Dialog::EditorMenu => [&[Context::Menu], Context::of(screen)].concat(),
            _ => vec![Context::Menu, Context::Anywhere],
        };
        Self { preferences: world.resource(), contexts }
    }

    /// As if no dialog were open, so that a screen's buttons keep their shortcuts, and their size, under one.
    pub fn of_screen(world: &'w World) -> Self {
        Self {
            preferences: world.resource(),
            contexts: Context::of(**world.resource::<State<Screen>>()).to_vec(),
        }
    }

    /// The keys of a binding, as this platform names them.
    pub fn labels(preferences: &Preferences, binding: &Binding) -> Vec<String> {
        let label = |key: &String| {
            let arrows = [("Up", "↑"), ("Down", "↓"), ("Left", "←"), ("Right", "→")];
            let arrow = arrows.iter().find_map(|(name, arrow)| {
                Some(key.strip_suffix(name).filter(|rest| !rest.ends_with("Page"))?.to_owned() + arrow)
            });
            let key = arrow.unwrap_or_else(|| key.clone());
            if cfg!(target_os = "macos") { key.replace("Ctrl", "Cmd") } else { key }
        };
        keys(preferences, binding).iter().map(label).collect()
    }

    /// What a button for `action` shows.
    pub fn shortcut(&self, action: &Action) -> Option<String> {
        let action = match action {
            Action::Choose(action) => action,
            Action::Back => return Some("Esc".into()),
            action => action,
        };
        Self::labels(self.preferences, self.active().find(|binding| binding.action == *action)?)
            .into_iter()
            .next()
    }

    /// Movement goes by the key's place, and wins. A shortcut goes by what the key prints, and by its place
    /// when that is taken by movement (AZERTY's Z), means nothing here (AZERTY's &), or is not Latin.
    pub(super) fn for_press(&self, press: &Press) -> Option<&'static Binding> {
        let has =
            |binding: &Binding, name: &str| keys(self.preferences, binding).iter().any(|key| key == name);
        let by_letter = press.by_letter.as_deref();
        let is_latin =
            |name: &str| name.rsplit('+').next().is_some_and(|key| key.contains(char::is_alphabetic));
        let falls_back = !press.command || !by_letter.is_some_and(is_latin);
        let first = self.active().find(|binding| binding.physical && has(binding, &press.by_place));
        let second = self.active().find(|binding| {
            by_letter.is_some_and(|name| has(binding, name) && (!binding.physical || name.len() > 1))
        });
        let rank = |binding: &&Binding| self.contexts.iter().position(|&context| context == binding.context);
        first
            .into_iter()
            .chain(second)
            .min_by_key(rank)
            .or_else(|| self.active().find(|binding| falls_back && has(binding, &press.by_place)))
    }

    pub(super) fn for_pad(&self, button: GamepadButton) -> Option<&'static Binding> {
        self.active().find(|binding| binding.pad == Some(button))
    }

    fn active(&self) -> impl Iterator<Item = &'static Binding> + '_ {
        self.contexts
            .iter()
            .flat_map(|&context| BINDINGS.iter().filter(move |binding| binding.context == context))
    }
}

fn keys<'a>(preferences: &'a Preferences, binding: &'a Binding) -> &'a [String] {
    preferences.keys.get(&binding.id).unwrap_or(&binding.keys)
}

/// Gives the pressed key to `binding`, and takes it from whatever else had it on the same screen.
pub(super) fn rebind(world: &mut World, binding: &'static Binding, press: &Press) {
    let name =
        press.by_letter.clone().filter(|_| !binding.physical).unwrap_or_else(|| press.by_place.clone());
    let everywhere = |context: Context| matches!(context, Context::Anywhere | Context::Board);
    if (binding.context == Context::Editor || everywhere(binding.context)) && press.tile().is_some() {
        return world.trigger(Toast::warning(format!(
            "{name} paints a tile in the editor. Choose another key, or add Ctrl or Alt."
        )));
    }
    let mut preferences = world.resource_mut::<Preferences>();
    let meets = |other: &&Binding| {
        other.context == binding.context || everywhere(other.context) || everywhere(binding.context)
    };
    let rivals: Vec<&Binding> = BINDINGS
        .iter()
        .filter(meets)
        .filter(|other| other.id != binding.id && keys(&preferences, other).contains(&name))
        .collect();
    if rivals.iter().any(|rival| rival.context == Context::Menu) {
        return world.trigger(Toast::warning(format!("The menus need {name}. Choose another key.")));
    }
    for rival in &rivals {
        let kept = keys(&preferences, rival).iter().filter(|key| **key != name).cloned().collect();
        preferences.keys.insert(rival.id.clone(), kept);
    }
    preferences.keys.insert(binding.id.clone(), vec![name.clone()]);
    if let Some(rival) = rivals.first() {
        world.trigger(Toast::new(format!("{name} no longer does “{}”.", rival.label)));
    }
}
