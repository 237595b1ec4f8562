//! Finding the binding for a press: the table of controls, the player's own keys, and the contexts that apply now.

mod bindings;
mod press;
mod rebinding;

use bevy::{ecs::system::SystemParam, input_focus::InputFocus, prelude::*};
pub use bindings::{Binding, BindingTable, Bindings, arrow_key, d_pad, pad_name};
pub use press::Press;
pub use rebinding::{Rebinding, rebind};

use crate::{
    game::{
        messages::{Action, Dialog, KeyContext, Screen, back},
        platform::{KEPT_KEYS, is_mac},
        services::preferences::Preferences,
    },
    maze::Direction,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Bindings>().init_resource::<Rebinding>();
}

/// The bindings as they stand now: with the player's own keys, for the present screen, dialog and focus.
#[derive(SystemParam)]
pub struct Keymap<'w> {
    pub bindings: Res<'w, Bindings>,
    preferences: Res<'w, Preferences>,
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<Dialog>>,
    focus: Res<'w, InputFocus>,
}

impl Binding {
    /// The keys that the player has chosen for this binding, or for the binding that it follows.
    fn chosen_keys<'a>(&self, preferences: &'a Preferences) -> Option<&'a Vec<String>> {
        preferences.keys.get(&self.id).or_else(|| preferences.keys.get(self.follows.as_ref()?))
    }

    fn keys_in<'a>(&'a self, preferences: &'a Preferences) -> &'a [String] {
        self.chosen_keys(preferences).unwrap_or(&self.keys)
    }
}

impl Keymap<'_> {
    /// The contexts (groups of bindings) that apply now. The first context that has a binding for a press wins.
    pub fn contexts(&self) -> Vec<KeyContext> {
        let own = self.screen_contexts();
        match **self.dialog {
            Dialog::None if self.focus.get().is_some() && self.screen.has_board() => {
                [&[KeyContext::Menu], own].concat()
            }
            Dialog::None => own.to_vec(),
            Dialog::Won => KeyContext::AFTER_A_WIN.to_vec(),
            // These menus show the screen's shortcuts, so the shortcuts work in the menus too.
            Dialog::Pause | Dialog::EditorMenu => [&[KeyContext::Menu], own].concat(),
            _ => vec![KeyContext::Menu, KeyContext::Anywhere],
        }
    }

    /// The contexts for the shortcuts on a screen's own buttons. Any dialog but the win panel is ignored, so that the
    /// buttons keep their shortcuts and their size under a dialog.
    pub fn screen_contexts(&self) -> &'static [KeyContext] {
        if **self.dialog == Dialog::Won { &[KeyContext::Won] } else { KeyContext::of(**self.screen) }
    }

    /// The keys of a binding. Within a context, a key that was chosen for a binding itself goes before a key that a
    /// binding has by following another, and that goes before a default. Keys that the browser keeps are left out.
    fn keys<'a>(&'a self, binding: &'a Binding) -> impl Iterator<Item = &'a String> {
        let preferences: &Preferences = &self.preferences;
        let claim = move |binding: &Binding| {
            (preferences.keys.contains_key(&binding.id), binding.chosen_keys(preferences).is_some())
        };
        let is_taken = move |key: &String| {
            let mut stronger =
                self.bindings.of(binding.context).filter(|other| claim(other) > claim(binding));
            stronger.any(|other| other.keys_in(preferences).contains(key))
        };
        let keys = binding.keys_in(preferences).iter().filter(|key| !KEPT_KEYS.contains(&key.as_str()));
        keys.filter(move |key| preferences.keys.is_empty() || !is_taken(key))
    }

    /// The keys of a binding, as this platform names them.
    pub fn labels(&self, binding: &Binding) -> Vec<String> {
        let label = |key: &String| {
            let arrow = Direction::ALL.into_iter().find_map(|direction| {
                let modifiers =
                    key.strip_suffix(arrow_key(direction)).filter(|rest| !rest.ends_with("Page"))?;
                Some(format!("{modifiers}{}", direction.arrow()))
            });
            let key = arrow.unwrap_or_else(|| key.clone());
            if is_mac() { key.replace("Ctrl", "Cmd") } else { key }
        };
        self.keys(binding).map(label).collect()
    }

    /// The key that a button for `action` shows.
    pub fn shortcut(&self, action: &Action, contexts: &[KeyContext]) -> Option<String> {
        if action.is_like(&back()) {
            return Some("Esc".into());
        }
        self.labels(self.within(contexts).find(|binding| binding.action.is_like(action))?).into_iter().next()
    }

    /// Movement goes by the key's position, and wins within its context. A shortcut goes by what the key types. It
    /// falls back to the position when what is typed belongs to movement (W on AZERTY), is not bound (AZERTY's &), or
    /// is not Latin. Ctrl with a Latin letter never falls back.
    pub fn for_press(&self, press: &Press) -> Option<Binding> {
        let contexts = self.contexts();
        let has = |binding: &Binding, name: &str| self.keys(binding).any(|key| key == name);
        let logical_name = press.logical_name.as_deref();
        let is_match = |binding: &&Binding| {
            (binding.physical && has(binding, &press.physical_name))
                || logical_name
                    .is_some_and(|name| has(binding, name) && (!binding.physical || name.len() > 1))
        };
        let rank = |binding: &&Binding| {
            (contexts.iter().position(|&context| context == binding.context), !binding.physical)
        };
        let is_latin =
            |name: &str| name.rsplit('+').next().is_some_and(|key| key.contains(char::is_alphabetic));
        let falls_back = !press.modifiers.command || !logical_name.is_some_and(is_latin);
        let fallback =
            || self.within(&contexts).find(|binding| falls_back && has(binding, &press.physical_name));
        self.within(&contexts).filter(is_match).min_by_key(rank).or_else(fallback).cloned()
    }

    /// Whether the player has given this press to a control that applies now.
    pub fn is_custom_key(&self, press: &Press) -> bool {
        let own_keys = |binding: &Binding| self.preferences.keys.get(&binding.id);
        let contexts = self.contexts();
        self.within(&contexts)
            .filter_map(own_keys)
            .flatten()
            .any(|key| Some(key) == press.logical_name.as_ref())
    }

    pub fn for_pad(&self, button: GamepadButton) -> Option<Binding> {
        self.within(&self.contexts()).find(|binding| binding.pad == Some(button)).cloned()
    }

    fn within<'a>(&'a self, contexts: &'a [KeyContext]) -> impl Iterator<Item = &'a Binding> {
        contexts.iter().flat_map(|&context| self.bindings.of(context))
    }
}
