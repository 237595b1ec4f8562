//! One character of the font as an SVG path. The letters on tiles are drawn so, since SVG text would put a second text
//! engine into the page's download.

use skrifa::{
    FontRef, MetadataProvider,
    instance::Size,
    outline::{DrawSettings, pen::SvgPen},
};

/// Inter covers Latin with its accents, Greek and Cyrillic.
#[cfg(not(font_subset))]
pub static FONT: &[u8] = damascene_fonts_inter::INTER_VARIABLE;
/// The page's copy of Inter has the same letters, without the styles that the game never uses.
#[cfg(font_subset)]
pub static FONT: &[u8] = include_bytes!(env!("KEYMAZE_FONT_SUBSET"));

/// A path element with the middle of the character's baseline at the origin. Its font size is 1, for the caller to scale.
pub fn glyph_path(character: char, weight: f32) -> String {
    let font = FontRef::new(FONT).expect("the embedded font is valid");
    let (size, location) = (Size::new(100.0), font.axes().location([("wght", weight)]));
    let glyph = font.charmap().map(character).unwrap_or_default();
    let mut pen = SvgPen::with_precision(1);
    if let Some(outline) = font.outline_glyphs().get(glyph) {
        outline.draw(DrawSettings::unhinted(size, &location), &mut pen).expect("the embedded font is valid");
    }
    let width = font.glyph_metrics(size, &location).advance_width(glyph).unwrap_or(0.0);
    // The outline was drawn at size 100, and a font's y axis points up.
    format!(r#"<path transform="scale(.01 -.01) translate({:.1} 0)" d="{pen}"/>"#, -width / 2.0)
}
