//! The art as textures. Each texture is rasterised when it is first needed.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::{SystemParam, SystemState},
    image::ImageSampler,
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::colours::Colours;
use crate::{
    art::{Piece, Pixmap, straight_alpha},
    maze::Grid,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Textures>();
}

#[derive(Resource, Default)]
pub struct Textures(HashMap<Piece, Handle<Image>>);

#[derive(SystemParam)]
pub struct Sprites<'w> {
    textures: ResMut<'w, Textures>,
    pub images: ResMut<'w, Assets<Image>>,
    pub colours: Res<'w, Colours>,
}

impl Sprites<'_> {
    pub fn image(&mut self, piece: Piece) -> Handle<Image> {
        let pixels = if matches!(piece, Piece::Glyph(_) | Piece::Disc | Piece::Chevron) { 128 } else { 256 };
        let rasterise = || self.images.add(with_mipmaps(piece.raster(&self.colours, pixels)));
        self.textures.0.entry(piece).or_insert_with(rasterise).clone()
    }

    /// Drops the textures of walls and floor, which are the only textures that depend on the palette.
    pub fn forget_terrain(&mut self) {
        self.textures.0.retain(|piece, _| !matches!(piece, Piece::Terrain(_)));
    }

    /// A sprite of the size of one tile.
    pub fn sprite(&mut self, piece: Piece) -> Sprite {
        Sprite { custom_size: Some(Vec2::ONE), ..Sprite::from_image(self.image(piece)) }
    }

    pub fn from_world(world: &mut World, piece: Piece) -> Handle<Image> {
        SystemState::<Sprites>::new(world)
            .get_mut(world)
            .map(|mut sprites| sprites.image(piece))
            .unwrap_or_default()
    }
}

fn image(width: usize, height: usize, data: Vec<u8>) -> Image {
    let size = Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 };
    Image::new(size, TextureDimension::D2, data, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::all())
}

pub fn smooth_image(pixmap: &Pixmap) -> Image {
    image(pixmap.width() as usize, pixmap.height() as usize, straight_alpha(pixmap))
}

/// An image with one pixel for each cell, drawn with hard edges.
pub fn pixel_image(pixels: &Grid<[u8; 4]>) -> Image {
    let data = pixels.rows().flatten().flatten().copied().collect();
    Image { sampler: ImageSampler::nearest(), ..image(pixels.width(), pixels.height(), data) }
}

/// Adds mipmaps, so that a piece is smooth at any zoom. The pixmap's side must be a power of two.
fn with_mipmaps(mut pixmap: Pixmap) -> Image {
    let mut image = smooth_image(&pixmap);
    while let Some(mut half) = Pixmap::new(pixmap.width() / 2, pixmap.height() / 2) {
        let row = pixmap.width() as usize * 4;
        let half_row = half.width() as usize * 4;
        for (index, value) in half.data_mut().iter_mut().enumerate() {
            let first = index / half_row * 2 * row + index % half_row / 4 * 8 + index % 4;
            let four_pixels = [0, 4, row, row + 4].map(|offset| u16::from(pixmap.data()[first + offset]));
            *value = (four_pixels.iter().sum::<u16>() / 4) as u8;
        }
        image.data.get_or_insert_default().extend(straight_alpha(&half));
        image.texture_descriptor.mip_level_count += 1;
        pixmap = half;
    }
    image
}
