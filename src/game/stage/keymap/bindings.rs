//! The table of controls, to which each screen adds its own. Input, the F1 list, buttons' shortcuts and
//! rebinding all read it.

use bevy::prelude::*;

use crate::{
    game::messages::{Action, KeyContext},
    maze::Direction,
};

#[derive(Resource, Default)]
pub struct Bindings {
    pub all: Vec<Binding>,
    /// What the mouse does in each context, in words.
    pub mouse: Vec<(KeyContext, &'static str)>,
}

#[derive(Clone)]
pub struct Binding {
    /// The name under which a player's own keys are stored, so it never changes.
    pub id: String,
    pub context: KeyContext,
    pub label: String,
    pub action: Action,
    /// The default keys. "Ctrl" is Cmd on macOS.
    pub keys: Vec<String>,
    pub pad: Option<GamepadButton>,
    /// The binding goes by the key's position and not its letter, so WASD keeps its shape on any layout.
    pub physical: bool,
    pub repeats: bool,
    /// The id of a binding whose keys this one takes, if the player has changed those and not these.
    pub follows: Option<String>,
}

impl Binding {
    pub fn repeating(&mut self) -> &mut Self {
        self.repeats = true;
        self
    }

    pub fn following(&mut self, id: &str) -> &mut Self {
        self.follows = Some(id.into());
        self
    }

    pub fn on_pad(&mut self, button: GamepadButton) -> &mut Self {
        self.pad = Some(button);
        self
    }
}

impl Bindings {
    pub fn of(&self, context: KeyContext) -> impl Iterator<Item = &Binding> {
        self.all.iter().filter(move |binding| binding.context == context)
    }

    pub fn mouse(&self, context: KeyContext) -> Option<&'static str> {
        self.mouse.iter().find(|(own, _)| *own == context).map(|&(_, words)| words)
    }
}

/// Adds the bindings of one context, while a plugin is built.
pub struct BindingTable<'a> {
    bindings: Mut<'a, Bindings>,
    context: KeyContext,
}

impl<'a> BindingTable<'a> {
    pub fn of(app: &'a mut App, context: KeyContext) -> Self {
        Self { bindings: app.world_mut().resource_mut(), context }
    }

    /// `keys` are separated by spaces.
    pub fn bind(&mut self, id: &str, label: &str, keys: &str, action: Action) -> &mut Binding {
        self.bindings.all.push_mut(Binding {
            id: format!("{}.{id}", self.context.name()),
            context: self.context,
            label: label.into(),
            action,
            keys: keys.split_whitespace().map(String::from).collect(),
            pad: None,
            physical: false,
            repeats: false,
            follows: None,
        })
    }

    /// Binds an arrow key. For `Direction::Up`, the label "Move" becomes "Move up", and the modifier "Shift+" gives
    /// Shift+Up.
    pub fn arrow(
        &mut self,
        id: &str,
        label: &str,
        modifier: &str,
        direction: Direction,
        action: Action,
    ) -> &mut Binding {
        let word = direction.word();
        let keys = format!("{modifier}{}", arrow_key(direction));
        self.bind(&format!("{id}-{word}"), &format!("{label} {word}"), &keys, action).repeating()
    }

    /// Binds the four directions to the arrows, to the positions of W, A, S and D, and to the D-pad. Outside play,
    /// the bindings follow the keys that the player has chosen for moving.
    pub fn arrows_and_wasd(&mut self, id: &str, label: &str, action: impl Fn(Direction) -> Action) {
        for (direction, letter) in Direction::ALL.into_iter().zip(["W", "S", "A", "D"]) {
            let binding = self.arrow(id, label, "", direction, action(direction)).on_pad(d_pad(direction));
            binding.keys.push(letter.into());
            binding.physical = true;
            binding.following(&format!("play.move-{}", direction.word()));
        }
    }

    pub fn mouse(&mut self, words: &'static str) {
        self.bindings.mouse.push((self.context, words));
    }
}

pub fn arrow_key(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "Up",
        Direction::Down => "Down",
        Direction::Left => "Left",
        Direction::Right => "Right",
    }
}

pub fn d_pad(direction: Direction) -> GamepadButton {
    match direction {
        Direction::Up => GamepadButton::DPadUp,
        Direction::Down => GamepadButton::DPadDown,
        Direction::Left => GamepadButton::DPadLeft,
        Direction::Right => GamepadButton::DPadRight,
    }
}

/// The button's name on an Xbox pad.
pub fn pad_name(button: GamepadButton) -> &'static str {
    match button {
        GamepadButton::South => "A",
        GamepadButton::East => "B",
        GamepadButton::West => "X",
        GamepadButton::North => "Y",
        GamepadButton::LeftTrigger => "LB",
        GamepadButton::RightTrigger => "RB",
        GamepadButton::LeftTrigger2 => "LT",
        GamepadButton::RightTrigger2 => "RT",
        GamepadButton::LeftThumb => "L3",
        GamepadButton::RightThumb => "R3",
        GamepadButton::Start => "Start",
        GamepadButton::Select => "Select",
        _ => "D-pad",
    }
}
