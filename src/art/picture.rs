//! A level as an SVG or PNG file.

use resvg::tiny_skia::{PixmapPaint, Transform};

use super::{Palette, Piece, PieceRasters, TerrainShape, raster, route_line};
use crate::{
    maze::{Maze, Route},
    words::{brief, count},
};

const PALETTE: Palette = Palette::CALM;
/// Pixels around the board, and above it for the name.
const MARGIN: usize = 40;
const HEADER: usize = 88;

pub struct Picture<'a> {
    pub name: &'a str,
    pub maze: &'a Maze,
    pub route: Option<&'a Route>,
}

impl Picture<'_> {
    pub fn svg(&self) -> String {
        let (tiles, mut pieces, mut uses) = (self.maze.tiles(), Vec::new(), String::new());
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

    /// Tiles are copied in as pixels, since a million of them would be too many for one SVG tree.
    pub fn png(&self) -> std::io::Result<Vec<u8>> {
        let ((width, height), board) =
            (self.size(), PieceRasters::new(PALETTE).grid(&self.maze.tiles(), self.tile()));
        let mut pixmap = raster::blank(width, height);
        raster::draw(&self.document(&self.backdrop()), &mut pixmap);
        pixmap.draw_pixmap(
            self.left() as i32,
            HEADER as i32,
            board.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
        raster::draw(&self.document(&self.on_board(&self.route_marks())), &mut pixmap);
        pixmap.encode_png().map_err(std::io::Error::other)
    }

    /// In bytes, at most. The text has a line for each tile, and is copied as the document is put together.
    pub fn memory_for_svg(&self) -> usize {
        192 * self.maze.terrain().area()
    }

    /// In bytes, at most. The board, the picture, the encoder's copy and the file each take up to 4 bytes a pixel.
    pub fn memory_for_png(&self) -> usize {
        let (width, height) = self.size();
        4 * 4 * width * height
    }

    fn tile(&self) -> usize {
        let terrain = self.maze.terrain();
        (3072 / terrain.width().max(terrain.height())).clamp(4, 64)
    }

    fn board(&self) -> (usize, usize) {
        (self.maze.terrain().width() * self.tile(), self.maze.terrain().height() * self.tile())
    }

    fn size(&self) -> (usize, usize) {
        (self.board().0.max(320) + 2 * MARGIN, self.board().1 + HEADER + MARGIN)
    }

    fn left(&self) -> usize {
        (self.size().0 - self.board().0) / 2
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
        let ((width, height), (across, down), Palette { ground, wall, text, .. }) =
            (self.size(), self.board(), PALETTE);
        let par = self.route.map_or(String::new(), |route| format!(" · {}", count(route.len(), "move")));
        format!(
            "<rect width=\"{width}\" height=\"{height}\" fill=\"{ground}\"/>\n\
             <text x=\"{}\" y=\"48\" font-size=\"24\" font-weight=\"600\" fill=\"{text}\">{}{par}</text>\n\
             <rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"16\" fill=\"{wall}\"/>\n",
            width / 2,
            escaped(self.name, width / 15 - par.len()),
            self.left() - 14,
            HEADER - 14,
            across + 28,
            down + 28,
        )
    }

    fn on_board(&self, body: &str) -> String {
        format!(
            "<g transform=\"translate({} {HEADER}) scale({})\">\n{body}</g>\n",
            self.left(),
            self.tile() as f32 / 64.0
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
