//! Colours and SVG art, which the window and exported pictures share.

mod glyph;
mod palette;
#[cfg(not(target_family = "wasm"))]
mod picture;
mod piece;
mod raster;
mod route_line;

pub use glyph::FONT;
pub use palette::{Palette, Rgb, key_colour};
#[cfg(not(target_family = "wasm"))]
pub use picture::Picture;
pub use piece::{Piece, TerrainShape, ToolIcon};
pub use raster::{PieceRasters, Pixmap, paint_cells, straight_alpha};
pub use route_line::route_line;
