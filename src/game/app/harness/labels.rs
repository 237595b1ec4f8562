//! What a player can read on the screen, and where it is.

use accesskit::Role;
use bevy::{
    a11y::AccessibilityNode,
    prelude::*,
    ui::{CalculatedClip, UiStack},
};

use super::Headless;
use crate::{game::stage::board::BoardView, maze::Cell};

struct Label {
    text: String,
    /// In physical pixels.
    rect: Rect,
    /// No part of the label is clipped, outside the window, or under anything opaque.
    is_visible: bool,
}

/// `*` in the pattern stands for any text.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(first).is_some_and(|text| {
        (0..=text.len()).any(|skipped| text.get(skipped..).is_some_and(|text| matches(rest, text)))
    })
}

impl Headless {
    /// Waits until the screen shows these whole labels, one after another: `"Moves|8"`. In a label, `*`
    /// stands for any text.
    #[track_caller]
    pub fn see(&mut self, labels: &str) {
        self.wait_until(labels, |game| game.shows(labels));
    }

    /// Like [`Self::see`], but without waiting.
    pub fn shows(&self, labels: &str) -> bool {
        let patterns: Vec<&str> = labels.split('|').collect();
        let fit = |row: &[Label]| {
            row.iter()
                .zip(&patterns)
                .all(|(label, pattern)| label.is_visible && matches(pattern, &label.text))
        };
        self.labels().windows(patterns.len()).any(fit)
    }

    /// Every label on the screen, in order, with `|` between. A label that can't be seen whole is in brackets.
    pub fn text(&self) -> String {
        let written = |label: Label| if label.is_visible { label.text } else { format!("[{}]", label.text) };
        self.labels().into_iter().map(written).collect::<Vec<_>>().join("|")
    }

    /// The middle of the last visible label that reads `label`, or else of the button that a screen reader calls so, in the window's logical pixels.
    ///
    /// # Panics
    /// If no such label is visible.
    #[track_caller]
    pub fn point_of(&self, label: &str) -> Vec2 {
        let found = self.labels().into_iter().rfind(|other| other.is_visible && other.text == label);
        let world = self.app.world();
        let picture_button = || {
            let is_named = |entity: &&Entity| {
                let node =
                    world.get::<AccessibilityNode>(**entity).filter(|node| node.label() == Some(label));
                // A button whose name is its text is found by that text, and only where it can be seen.
                node.is_some_and(|node| node.role() == Role::Button)
                    && !self.labels().iter().any(|shown| shown.text == label)
            };
            let entity = world.resource::<UiStack>().uinodes.iter().rfind(is_named)?;
            Some(world.get::<UiGlobalTransform>(*entity)?.translation)
        };
        let middle = found.map(|found| found.rect.center()).or_else(picture_button);
        let Some(middle) = middle else { panic!("no “{label}” on the screen: {}", self.text()) };
        middle / self.app.world().get::<Window>(self.window).map_or(1.0, Window::scale_factor)
    }

    /// The middle of a cell of the board, counted from 0.
    pub fn point_of_cell(&self, row: i32, col: i32) -> Vec2 {
        self.app.world().resource::<BoardView>().point_of(Cell::new(row, col))
    }

    /// All labels, in the order in which they are drawn.
    fn labels(&self) -> Vec<Label> {
        let world = self.app.world();
        let window =
            world.get::<Window>(self.window).map_or(Vec2::ZERO, |window| window.physical_size().as_vec2());
        let mut labels: Vec<Label> = Vec::new();
        for &entity in &world.resource::<UiStack>().uinodes {
            let (Some(node), Some(transform)) =
                (world.get::<ComputedNode>(entity), world.get::<UiGlobalTransform>(entity))
            else {
                continue;
            };
            let rect = Rect::from_center_size(transform.translation, node.size());
            let clip = world.get::<CalculatedClip>(entity).map_or(rect, |clip| clip.clip);
            let shown = rect.intersect(clip).intersect(Rect::from_corners(Vec2::ZERO, window));
            if world.get::<BackgroundColor>(entity).is_some_and(|fill| fill.0.alpha() > 0.5) {
                for under in
                    labels.iter_mut().filter(|under| !under.rect.inflate(-1.0).intersect(shown).is_empty())
                {
                    under.is_visible = false;
                }
            }
            if let Some(text) = world.get::<Text>(entity).filter(|text| !text.is_empty() && !rect.is_empty())
            {
                let is_visible = (rect.size() - shown.size()).max_element() <= 1.0;
                labels.push(Label { text: text.0.clone(), rect, is_visible });
            }
        }
        labels
    }
}
