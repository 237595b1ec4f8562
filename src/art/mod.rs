//! How things look. The window and exported pictures share all of it.

mod palette;
mod picture;
mod piece;
mod raster;
mod route_line;

pub use palette::{Palette, Rgb, key_colour};
pub use picture::Picture;
pub use piece::{Piece, Terrain};
pub use raster::{FONT, Pixmap, Rasters, paint_cells, straight_alpha};
pub use route_line::route_line;
