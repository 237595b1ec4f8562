//! The layers of marks over the board. A screen redraws a layer when its state changes,
//! and only the sprites that differ are touched.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{BoardView, Pen, Sprites};
use crate::{art::Piece, game::services::pace::Pace};

pub fn plugin(app: &mut App) {
    app.init_resource::<Marks>();
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkLayer {
    /// The wash, where it reaches into the cells of walls.
    Corners,
    /// What comes from the solver, and changes seldom.
    Routes,
    /// A number on each cell.
    Figures,
    /// What the tile under the pointer is tied to.
    Ties,
    /// What follows the pointer or the timeline.
    Pointer,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct MarkSprite {
    /// `None` is a plain rectangle.
    pub piece: Option<Piece>,
    pub at: Vec3,
    pub size: Vec2,
    pub angle: f32,
    pub colour: Color,
}

#[derive(Resource, Default)]
pub struct Marks {
    wanted: BTreeMap<MarkLayer, Vec<MarkSprite>>,
    drawn: BTreeMap<MarkLayer, Vec<(MarkSprite, Entity)>>,
}

impl Marks {
    /// Wipes the layer.
    pub fn pen(&mut self, layer: MarkLayer, view: &BoardView) -> Pen<'_> {
        let stamps = self.wanted.entry(layer).or_default();
        stamps.clear();
        Pen {
            stamps,
            lift: if matches!(layer, MarkLayer::Pointer) { 2.0 } else { 0.0 },
            boost: (22.0 / view.tile_size()).max(1.0),
        }
    }

    /// The cells that have a ring on this layer.
    #[cfg(test)]
    pub fn ringed(&self, layer: MarkLayer) -> Vec<crate::maze::Cell> {
        let rings =
            self.wanted.get(&layer).into_iter().flatten().filter(|stamp| stamp.piece == Some(Piece::Ring));
        rings.map(|stamp| crate::maze::Cell::new(-stamp.at.y as i32, stamp.at.x as i32)).collect()
    }

    pub fn clear(&mut self) {
        for stamps in self.wanted.values_mut() {
            stamps.clear();
        }
    }
}

pub(super) fn draw(
    mut marks: ResMut<Marks>,
    mut sprites: Sprites,
    mut pace: ResMut<Pace>,
    mut commands: Commands,
) {
    if !marks.is_changed() {
        return;
    }
    let Marks { wanted, drawn } = marks.bypass_change_detection();
    for (&layer, wanted) in wanted.iter() {
        let drawn = drawn.entry(layer).or_default();
        for (_, spare) in drawn.drain(wanted.len().min(drawn.len())..) {
            commands.entity(spare).despawn();
        }
        for (index, &stamp) in wanted.iter().enumerate() {
            if drawn.get(index).is_some_and(|(old, _)| *old == stamp) {
                continue;
            }
            if index == drawn.len() {
                drawn.push((stamp, commands.spawn_empty().id()));
            }
            drawn[index].0 = stamp;
            let image = stamp.piece.map(|piece| sprites.image(piece)).unwrap_or_default();
            let sprite = Sprite { image, color: stamp.colour, custom_size: Some(stamp.size), ..default() };
            commands.entity(drawn[index].1).insert((
                sprite,
                Transform::from_translation(stamp.at).with_rotation(Quat::from_rotation_z(stamp.angle)),
            ));
            pace.stay_awake();
        }
    }
}
