//! Text to and from the system's clipboard.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::ui::Toast;

/// Stands in for the system's clipboard while it exists, so that tests leave the real one alone.
#[derive(Resource, Default)]
pub struct PrivateClipboard(pub String);

#[derive(SystemParam)]
pub struct Clipboard<'w> {
    system: ResMut<'w, bevy::clipboard::Clipboard>,
    private: Option<ResMut<'w, PrivateClipboard>>,
}

impl Clipboard<'_> {
    pub fn text(&mut self) -> Option<String> {
        let text = match &self.private {
            Some(private) => private.0.clone(),
            None => self.system.fetch_text().poll_result()?.ok()?,
        };
        (!text.trim().is_empty()).then_some(text)
    }

    /// Returns what to tell the player.
    pub fn copy(&mut self, what: &str, text: String) -> Toast {
        if let Some(private) = &mut self.private {
            private.0 = text;
        } else if let Err(error) = self.system.set_text(text) {
            return Toast::warning(format!("The clipboard can't be used: {error}"));
        }
        Toast::new(format!("Copied {what}."))
    }
}
