//! Turns SVG pieces and grids into pixels.

pub use resvg::tiny_skia::Pixmap;
use resvg::{
    tiny_skia::{ColorU8, PixmapPaint, Transform},
    usvg::{self, Resolvers},
};
use rustc_hash::FxHashMap;

use super::{Palette, Piece, Rgb, TerrainShape};
use crate::maze::{Cell, Grid};

/// Draws `svg` over the whole of `pixmap`. It panics on invalid SVG, so it is only for SVG that this program made.
pub(super) fn draw(svg: &str, resolvers: &Resolvers, pixmap: &mut Pixmap) {
    let tree = usvg::Tree::from_str(svg, &Default::default(), resolvers).expect("our own SVG is valid");
    let scale = Transform::from_scale(
        pixmap.width() as f32 / tree.size().width(),
        pixmap.height() as f32 / tree.size().height(),
    );
    resvg::render(&tree, scale, &mut pixmap.as_mut());
}

/// Fills `cells` with `colour`, in a picture of a grid at `tile` pixels a tile.
pub fn paint_cells(pixmap: &mut Pixmap, cells: impl Iterator<Item = Cell>, tile: usize, colour: Rgb) {
    let [red, green, blue] = colour.bytes();
    let stride = pixmap.width() as usize;
    let pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
    for cell in cells {
        for y in cell.row as usize * tile..(cell.row as usize + 1) * tile {
            pixmap.pixels_mut()[y * stride + cell.col as usize * tile..][..tile].fill(pixel);
        }
    }
}

/// Draws `image` over `pixmap`, with its top left corner at `x`, `y`.
pub(super) fn overlay(pixmap: &mut Pixmap, image: &Pixmap, x: usize, y: usize) {
    let paint = PixmapPaint::default();
    pixmap.draw_pixmap(x as i32, y as i32, image.as_ref(), &paint, Transform::identity(), None);
}

pub(super) fn blank(width: usize, height: usize) -> Pixmap {
    Pixmap::new(width.max(1) as u32, height.max(1) as u32).expect("pictures are far below the size limit")
}

impl Piece {
    pub fn raster(self, palette: &Palette, pixels: usize) -> Pixmap {
        let mut pixmap = blank(pixels, pixels);
        let elements = self.svg(palette);
        let svg = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">{elements}</svg>"#);
        draw(&svg, &Resolvers::default(), &mut pixmap);
        pixmap
    }
}

/// Draws grids by copying pieces. Each piece is rasterised once for each size, and then cached.
pub struct PieceRasters {
    palette: Palette,
    pieces: FxHashMap<(Piece, usize), Pixmap>,
}

impl PieceRasters {
    pub fn new(palette: Palette) -> Self {
        Self { palette, pieces: FxHashMap::default() }
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// Draws `grid` at `tile` pixels a tile.
    pub fn grid(&mut self, grid: &Grid, tile: usize) -> Pixmap {
        let mut pixmap = blank(grid.width() * tile, grid.height() * tile);
        let stride = grid.width() * tile;
        for (cell, content) in grid.iter() {
            let (x, y) = (cell.col as usize * tile, cell.row as usize * tile);
            let terrain = self.piece(Piece::Terrain(TerrainShape::at(grid, cell)), tile);
            for (row, pixels) in terrain.pixels().chunks(tile).enumerate() {
                pixmap.pixels_mut()[(y + row) * stride + x..][..tile].copy_from_slice(pixels);
            }
            if let Some(piece) = Piece::on(content) {
                overlay(&mut pixmap, self.piece(piece, tile), x, y);
            }
        }
        pixmap
    }

    fn piece(&mut self, piece: Piece, pixels: usize) -> &Pixmap {
        self.pieces.entry((piece, pixels)).or_insert_with(|| piece.raster(&self.palette, pixels))
    }
}

/// RGBA that is not premultiplied. Clear pixels take the picture's mean colour, so that filtering leaves no dark edge.
pub fn straight_alpha(pixmap: &Pixmap) -> Vec<u8> {
    let total = |channel: usize| {
        pixmap.data().iter().skip(channel).step_by(4).map(|&value| u64::from(value)).sum::<u64>()
    };
    let [red, green, blue] = [0, 1, 2].map(|channel| (255 * total(channel) / total(3).max(1)) as u8);
    let straight = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let rgba = |pixel: ColorU8| match pixel.alpha() {
        0 => [red, green, blue, 0],
        alpha => [pixel.red(), pixel.green(), pixel.blue(), alpha],
    };
    straight.flat_map(rgba).collect()
}
