//! The layers of marks (lines, rings, arrows and numbers) over the board. A screen redraws a layer when its state
//! changes, and only the sprites that differ are touched.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{BoardView, Pen, Sprites, pen::MarkSprite};
use crate::game::services::frame_pacing::FramePacing;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkLayer {
    /// The cell tint, where it reaches into the round corners of walls.
    Corners,
    /// A screen's main marks, such as routes, hints and faults.
    Routes,
    /// A number on each cell.
    Numbers,
    /// Highlights on the tiles that are linked to the hovered tile.
    LinkedTiles,
    /// Marks that change often, since they follow the pointer, the cursor or the lab's timeline.
    Pointer,
}

#[derive(Resource, Default)]
pub struct Marks {
    /// What the screens have drawn with a [`Pen`].
    wanted: BTreeMap<MarkLayer, Vec<MarkSprite>>,
    /// What the entities show.
    drawn: BTreeMap<MarkLayer, Vec<(MarkSprite, Entity)>>,
}

impl Marks {
    /// Clears `layer`, and returns a pen to redraw it with.
    pub fn pen(&mut self, layer: MarkLayer, view: &BoardView) -> Pen<'_> {
        let sprites = self.wanted.entry(layer).or_default();
        sprites.clear();
        Pen {
            sprites,
            z_offset: if matches!(layer, MarkLayer::Pointer) { 2.0 } else { 0.0 },
            // Once tiles are smaller than 22 layout units, marks stop shrinking with them.
            scale: (22.0 / view.tile_size()).max(1.0),
        }
    }

    /// The cells that have a ring on this layer.
    #[cfg(test)]
    pub fn ringed(&self, layer: MarkLayer) -> Vec<crate::maze::Cell> {
        let marks = self.wanted.get(&layer).into_iter().flatten();
        let rings = marks.filter(|mark| mark.piece == Some(crate::art::Piece::Ring));
        rings.map(|mark| crate::maze::Cell::new(-mark.at.y as i32, mark.at.x as i32)).collect()
    }

    #[cfg(test)]
    pub fn is_empty(&self, layer: MarkLayer) -> bool {
        self.wanted.get(&layer).is_none_or(Vec::is_empty)
    }

    /// The cells that show a pin.
    #[cfg(test)]
    pub fn pinned(&self) -> Vec<crate::maze::Cell> {
        let pins = self.wanted.values().flatten().filter(|mark| mark.piece == Some(crate::art::Piece::Pin));
        pins.map(|mark| crate::maze::Cell::new(-mark.at.y.round() as i32, mark.at.x.round() as i32)).collect()
    }

    pub fn clear(&mut self) {
        for sprites in self.wanted.values_mut() {
            sprites.clear();
        }
    }
}

pub(super) fn draw_marks(
    mut marks: ResMut<Marks>,
    mut sprites: Sprites,
    mut pace: ResMut<FramePacing>,
    mut commands: Commands,
) {
    if !marks.is_changed() {
        return;
    }
    let Marks { wanted, drawn } = marks.bypass_change_detection();
    for (&layer, wanted) in wanted.iter() {
        let drawn = drawn.entry(layer).or_default();
        for (_, surplus) in drawn.drain(wanted.len().min(drawn.len())..) {
            commands.entity(surplus).despawn();
        }
        for (index, &mark) in wanted.iter().enumerate() {
            if drawn.get(index).is_some_and(|(old, _)| *old == mark) {
                continue;
            }
            if index == drawn.len() {
                drawn.push((mark, commands.spawn_empty().id()));
            }
            drawn[index].0 = mark;
            let image = mark.piece.map(|piece| sprites.image(piece)).unwrap_or_default();
            let sprite = Sprite { image, color: mark.colour, custom_size: Some(mark.size), ..default() };
            commands.entity(drawn[index].1).insert((
                sprite,
                Transform::from_translation(mark.at).with_rotation(Quat::from_rotation_z(mark.angle)),
            ));
            pace.stay_awake();
        }
    }
}
