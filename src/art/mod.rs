//! Colours and SVG art, which the window and exported pictures share.

mod palette;
mod picture;
mod piece;
mod raster;
mod route_line;

pub use palette::{Palette, Rgb, key_colour};
pub use picture::Picture;
pub use piece::{Piece, TerrainShape, ToolIcon};
pub use raster::{FONT, PieceRasters, Pixmap, paint_cells, straight_alpha};
pub use route_line::route_line;
