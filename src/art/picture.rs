//! A level as an SVG or PNG file.

use resvg::usvg::{Font, FontData, FontKey, FontResolver, Resolvers};

use super::{FONT, Palette, Piece, PieceRasters, TerrainShape, raster, route_line};
use crate::{
    maze::{Maze, Route},
    words::{brief, count},
};

const PALETTE: Palette = Palette::CALM;
/// The pixels around the board.
const MARGIN: usize = 40;
/// The pixels above the board, for the level's name.
const HEADER: usize = 88;

/// Gives all SVG text [`FONT`], so that pictures do not depend on the machine's fonts.
struct SingleFont;

impl FontResolver for SingleFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(FONT, 0))
    }
}

pub struct Picture<'a> {
    pub name: &'a str,
    pub maze: &'a Maze,
    pub route: Option<&'a Route>,
}

impl Picture<'_> {
    pub fn svg(&self) -> String {
        let tiles = self.maze.tiles();
        let mut pieces = Vec::new();
        let mut uses = String::new();
        for (cell, tile) in tiles.iter() {
            for piece in
                [Some(Piece::Terrain(TerrainShape::at(&tiles, cell))), Piece::on(tile)].into_iter().flatten()
            {
                let id = pieces.iter().position(|&known| known == piece).unwrap_or_else(|| {
                    pieces.push(piece);
                    pieces.len() - 1
                });
                uses += &format!("<use href=\"#p{id}\" x=\"{}\" y=\"{}\"/>\n", cell.col * 64, cell.row * 64);
            }
        }
        let define = |(id, piece): (usize, &Piece)| format!("<g id=\"p{id}\">{}</g>\n", piece.svg(&PALETTE));
        let definitions: String = pieces.iter().enumerate().map(define).collect();
        self.document(&format!(
            "{}<defs>\n{definitions}</defs>\n{}",
            self.backdrop(),
            self.on_board(&(uses + &self.route_marks()))
        ))
    }

    /// The PNG file. Its tiles are copied in as pixels, since a million tiles would be too many for one SVG tree.
    pub fn png(&self) -> std::io::Result<Vec<u8>> {
        let (width, height) = self.size();
        let board = PieceRasters::new(PALETTE).grid(&self.maze.tiles(), self.tile_size());
        let mut pixmap = raster::blank(width, height);
        let resolvers = Resolvers { font: &SingleFont, ..Default::default() };
        raster::draw(&self.document(&self.backdrop()), &resolvers, &mut pixmap);
        raster::overlay(&mut pixmap, &board, self.board_left(), HEADER);
        raster::draw(&self.document(&self.on_board(&self.route_marks())), &resolvers, &mut pixmap);
        pixmap.encode_png().map_err(std::io::Error::other)
    }

    /// The most bytes that [`Self::svg`] needs: 192 a tile, for the tile's SVG and the copies made while assembling it.
    pub fn memory_for_svg(&self) -> usize {
        192 * self.maze.terrain().area()
    }

    /// The most bytes that [`Self::png`] needs. The board, the picture, the encoder's copy and the file each take up to
    /// 4 bytes a pixel.
    pub fn memory_for_png(&self) -> usize {
        let (width, height) = self.size();
        4 * 4 * width * height
    }

    /// Pixels a tile, from 4 to 64, chosen so that the board's longer side is at most 3072 pixels where that can be.
    fn tile_size(&self) -> usize {
        let terrain = self.maze.terrain();
        (3072 / terrain.width().max(terrain.height())).clamp(4, 64)
    }

    fn board_size(&self) -> (usize, usize) {
        (self.maze.terrain().width() * self.tile_size(), self.maze.terrain().height() * self.tile_size())
    }

    fn size(&self) -> (usize, usize) {
        (self.board_size().0.max(320) + 2 * MARGIN, self.board_size().1 + HEADER + MARGIN)
    }

    fn board_left(&self) -> usize {
        (self.size().0 - self.board_size().0) / 2
    }

    fn document(&self, body: &str) -> String {
        let (width, height) = self.size();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"Inter, sans-serif\" text-anchor=\"middle\">\n<title>{}</title>\n{body}</svg>\n",
            escaped(self.name, 200)
        )
    }

    fn backdrop(&self) -> String {
        let (width, height) = self.size();
        let (board_width, board_height) = self.board_size();
        let Palette { ground, wall, text, .. } = PALETTE;
        let par = self.route.map_or(String::new(), |route| format!(" · {}", count(route.len(), "move")));
        format!(
            "<rect width=\"{width}\" height=\"{height}\" fill=\"{ground}\"/>\n\
             <text x=\"{}\" y=\"48\" font-size=\"24\" font-weight=\"600\" fill=\"{text}\">{}{par}</text>\n\
             <rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"16\" fill=\"{wall}\"/>\n",
            width / 2,
            escaped(self.name, width / 15 - par.len()),
            self.board_left() - 14,
            HEADER - 14,
            board_width + 28,
            board_height + 28,
        )
    }

    /// Wraps SVG that is drawn at 64 units a tile, so that it lies on the board.
    fn on_board(&self, body: &str) -> String {
        format!(
            "<g transform=\"translate({} {HEADER}) scale({})\">\n{body}</g>\n",
            self.board_left(),
            self.tile_size() as f32 / 64.0
        )
    }

    fn route_marks(&self) -> String {
        let Some(route) = self.route else { return String::new() };
        let trail = self.maze.follow(self.maze.start(), route);
        let green = Palette::OPTIMAL;
        let corners = route_line(&trail, 0.14).corners.into_iter();
        let points: String =
            corners.map(|[x, y]| format!("{:.0},{:.0} ", x * 64.0 + 32.0, y * 64.0 + 32.0)).collect();
        let mut marks = format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"{green}\" stroke-width=\"6\" stroke-linejoin=\"round\" stroke-linecap=\"round\"/>\n"
        );
        // The keys go over the line again, so that their letters can be read.
        for (number, (_, key, cell)) in (1..).zip(trail.pickups()) {
            marks += &format!(
                "<g transform=\"translate({} {})\">{}<circle cx=\"52\" cy=\"12\" r=\"11\" fill=\"{green}\"/>\
                 <text x=\"52\" y=\"17\" font-size=\"14\" font-weight=\"700\" fill=\"#fff\">{number}</text></g>\n",
                cell.col * 64,
                cell.row * 64,
                Piece::Key(key).svg(&PALETTE),
            );
        }
        marks
    }
}

fn escaped(text: &str, most: usize) -> String {
    brief(text, most).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
