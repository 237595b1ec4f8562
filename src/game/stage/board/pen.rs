//! What a screen can draw over the board: lines, rings, arrows and numbers.

use bevy::prelude::*;

use super::{GHOST_OPACITY, centre_of, depth, heading, position, size_of_area};
use crate::{
    art::{Palette, Piece, Rgb, route_line},
    coach::{ChoiceExplanation, ChoiceReason, FatalMove},
    draft::Area,
    game::stage::colours::colour,
    maze::{Cell, Direction, Effect, Maze, Step, Trail},
};

/// A line over more cells than this gets no arrowheads.
const MAX_CELLS_WITH_ARROWHEADS: usize = 6000;

#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    /// A solid line has arrowheads along it.
    Solid,
    Dotted,
}

/// One sprite of a mark.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct MarkSprite {
    /// `None` is a plain rectangle.
    pub piece: Option<Piece>,
    pub at: Vec3,
    pub size: Vec2,
    pub angle: f32,
    pub colour: Color,
}

/// Draws on one layer of marks. Sizes and offsets are in tiles.
pub struct Pen<'a> {
    pub(super) sprites: &'a mut Vec<MarkSprite>,
    pub(super) z_offset: f32,
    /// At least 1, and more when tiles are tiny, to keep marks visible.
    pub(super) scale: f32,
}

impl Pen<'_> {
    /// The most moves that a screen draws as one line.
    pub const MOST_MOVES: usize = 2000;

    fn sprite(&mut self, piece: Option<Piece>, at: Vec2, z: f32, size: Vec2, angle: f32, colour: Color) {
        self.sprites.push(MarkSprite { piece, at: at.extend(z + self.z_offset), size, angle, colour });
    }

    fn square(&mut self, piece: Piece, at: Vec2, z: f32, size: f32, colour: Color) {
        self.sprite(Some(piece), at, z, Vec2::splat(size), 0.0, colour);
    }

    /// A square sprite that is turned to face `direction`.
    fn turned(&mut self, piece: Piece, at: Vec2, z: f32, size: f32, direction: Direction, colour: Color) {
        self.sprite(Some(piece), at, z, Vec2::splat(size), heading(direction).to_angle(), colour);
    }

    fn rectangle(&mut self, at: Vec2, z: f32, size: Vec2, colour: Color) {
        self.sprite(None, at, z, size, 0.0, colour);
    }

    /// A line along `trail` (a route with its steps), which runs `lane` tiles to the right of the cells' centres.
    pub fn route(&mut self, trail: &Trail, stroke: Stroke, rgb: Rgb, lane: f32) {
        let line = route_line(trail, lane);
        let tint = colour(rgb);
        let width = 0.085 * self.scale;
        let point = |[x, y]: [f32; 2]| Vec2::new(x, -y);
        let z = depth::LINES + if stroke == Stroke::Dotted { 1.0 } else { 0.0 };
        for pair in line.corners.windows(2) {
            let from = point(pair[0]);
            let way = point(pair[1]) - point(pair[0]);
            if stroke == Stroke::Solid {
                self.sprite(None, from + way / 2.0, z, Vec2::new(way.length(), width), way.to_angle(), tint);
                self.square(Piece::Disc, from + way, z + 0.1, width, tint);
            } else {
                let dots = (way.length() * 4.0 / self.scale).round().max(1.0);
                for dot in 1..=dots as usize {
                    self.square(Piece::Disc, from + way * dot as f32 / dots, z, 1.6 * width, tint)
                }
            }
        }
        if stroke == Stroke::Solid && self.scale < 1.5 && line.middles.len() <= MAX_CELLS_WITH_ARROWHEADS {
            for &(middle, direction) in line.middles.iter().skip(1).step_by(3) {
                self.turned(Piece::Chevron, point(middle), z + 0.2, 0.27, direction, tint);
            }
        }
    }

    /// A number at each key that the route picks up.
    pub fn number_keys(&mut self, trail: &Trail, rgb: Rgb) {
        for (number, (_, _, cell)) in (1..).zip(trail.pickups()) {
            self.badge(cell, Vec2::new(0.32, 0.32), &format!("{number}"), rgb);
        }
    }

    /// Colours the floor that shows in a wall's cell, at the round corner that lies anticlockwise from `side`.
    pub(super) fn corner(&mut self, cell: Cell, side: Direction, colour: Color) {
        self.turned(Piece::Corner, position(cell), depth::CELL_TINT + 0.5, 1.0, side, colour);
    }

    pub fn ring(&mut self, cell: Cell, rgb: Rgb) {
        self.square(Piece::Ring, position(cell), depth::BADGES, 1.08 * self.scale, colour(rgb));
    }

    /// Colours the floor of `cell`, under any piece.
    fn highlight(&mut self, cell: Cell) {
        self.rectangle(position(cell), depth::CELL_TINT + 0.7, Vec2::ONE, colour(Palette::QUEUED));
    }

    /// A highlight with a ring around it.
    pub(super) fn halo(&mut self, cell: Cell, rgb: Rgb) {
        self.highlight(cell);
        self.ring(cell, rgb);
    }

    pub fn outline(&mut self, area: Area, rgb: Rgb) {
        let centre = centre_of(area);
        let size = size_of_area(area);
        self.rectangle(centre, depth::BADGES - 0.5, size, colour(rgb).with_alpha(0.07));
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let edge = size * side.perp().abs() + 0.07 * self.scale;
            self.rectangle(centre + side * size / 2.0, depth::BADGES, edge, colour(rgb));
        }
    }

    /// An arrow on the edge by which `direction` leaves `cell`.
    pub fn arrow(&mut self, cell: Cell, direction: Direction, rgb: Rgb) {
        let at = position(cell).lerp(position(cell.step(direction)), 0.68);
        self.turned(Piece::Arrow, at, depth::BADGES + 0.1, 0.62 * self.scale, direction, colour(rgb));
    }

    pub fn piece(&mut self, cell: Cell, piece: Piece, size: f32, opacity: f32) {
        self.square(piece, position(cell), depth::AVATAR - 2.5, size, Color::WHITE.with_alpha(opacity));
    }

    /// Faint pictures of the keys and coins that `steps` picked up, so that the player can see where they lay.
    pub fn faint_pickups(&mut self, maze: &Maze, steps: &[Step]) {
        for step in steps.iter().filter(|step| matches!(step.effect, Some(Effect::Key { .. } | Effect::Coin)))
        {
            self.piece(step.to.cell, Piece::of(maze.terrain().tile(step.to.cell)), 1.0, 0.6);
        }
    }

    /// A translucent character on `trail`, after `made` moves. It is left out when it stands on the `player`'s cell.
    pub fn ghost(&mut self, trail: &Trail, made: usize, player: Cell, rgb: Rgb) {
        let last = trail.steps[..made.min(trail.len())].last();
        if let Some(step) = last.filter(|step| step.to.cell != player) {
            self.piece(step.to.cell, Piece::Player(step.direction), 0.9, GHOST_OPACITY);
            self.ring(step.to.cell, rgb);
        }
    }

    /// The route that a click on `to` would walk, with its length, or a cross if there is no route.
    pub fn preview(&mut self, way: Option<&Trail>, to: Cell) {
        let corner = Vec2::new(0.34, 0.36);
        match way {
            Some(way) => {
                self.route(way, Stroke::Dotted, Palette::OWN, 0.0);
                self.ring(to, Palette::OWN);
                self.badge(to, corner, &way.len().to_string(), Palette::OWN);
            }
            None => self.badge(to, corner, "×", Palette::FAULT),
        }
    }

    /// Marks the tiles that show why one key, coin, toll or exit should be visited before another.
    pub fn choice_explanation(&mut self, explanation: &ChoiceExplanation) {
        let corner = Vec2::new(-0.3, 0.36);
        match &explanation.reason {
            ChoiceReason::Lock { lock_cell, key_cell, saves, .. } => {
                self.highlight(*key_cell);
                self.halo(*lock_cell, Palette::TEMPTING);
                self.badge(*lock_cell, corner, &format!("−{saves}"), Palette::TEMPTING);
            }
            ChoiceReason::Corridor { cells, times, .. } => {
                for &cell in cells {
                    self.highlight(cell);
                }
                self.badge(cells[cells.len() / 2], corner, &format!("×{times}"), Palette::TEMPTING);
            }
            ChoiceReason::Fatal { culprits, .. } => {
                for &cell in culprits {
                    self.halo(cell, Palette::FAULT);
                }
            }
            ChoiceReason::Distances { .. } | ChoiceReason::Totals { .. } => {}
        }
        self.worse_choice(explanation.worse.cell);
        self.ring(explanation.better.cell, Palette::OPTIMAL);
    }

    /// A red ring round a key, coin, toll or exit that should not come next. Its cross tells it from a green ring.
    pub fn worse_choice(&mut self, cell: Cell) {
        self.ring(cell, Palette::FAULT);
        self.badge(cell, Vec2::new(0.36, 0.36), "×", Palette::FAULT);
    }

    /// A cross on the edge by which `direction` leaves `cell`.
    pub fn cross(&mut self, cell: Cell, direction: Direction) {
        let at = position(cell).lerp(position(cell.step(direction)), 0.5);
        self.square(Piece::Cross, at, depth::BADGES - 0.2, 0.3 * self.scale, Color::WHITE);
    }

    /// A red arrow for the move that made the level unwinnable, and a ring on each tile that is to blame.
    pub fn fatal_move(&mut self, fatal: &FatalMove) {
        self.arrow(fatal.step.from, fatal.step.direction, Palette::FAULT);
        for &cell in &fatal.culprits {
            self.ring(cell, Palette::FAULT);
        }
    }

    /// A badge just past the edge by which `direction` leaves `cell`.
    pub fn badge_on_move(&mut self, cell: Cell, direction: Direction, text: &str, rgb: Rgb) {
        self.badge(cell, heading(direction) * 0.62, text, rgb);
    }

    /// White text on a coloured pill.
    pub fn badge(&mut self, cell: Cell, offset: Vec2, text: &str, rgb: Rgb) {
        let at = position(cell) + offset;
        let size = 0.4 * self.scale;
        let reach = Vec2::X * size * 0.2 * (text.chars().count() as f32 - 1.0);
        self.rectangle(at, depth::BADGES + 0.3, Vec2::new(2.0 * reach.x, size * 0.97), colour(rgb));
        for end in [at - reach, at + reach] {
            self.square(Piece::Disc, end, depth::BADGES + 0.4, size, colour(rgb));
        }
        self.write(at, text, size * 0.88, Rgb::WHITE);
    }

    /// Dark text in the middle of a cell.
    pub fn label(&mut self, cell: Cell, text: &str) {
        self.label_in(cell, text, Rgb::INK);
    }

    pub fn label_in(&mut self, cell: Cell, text: &str, rgb: Rgb) {
        self.write(position(cell), text, (1.5 / text.chars().count() as f32).min(0.46), rgb);
    }

    /// A dashed line through the middle of `area`, in the direction `along`.
    pub fn axis(&mut self, area: Area, along: Direction, rgb: Rgb) {
        let centre = centre_of(area);
        let way = heading(along).abs();
        let length = way.dot(size_of_area(area)) + 0.5;
        let dashes = (2.0 * length / self.scale).ceil();
        for dash in 0..=dashes as usize {
            let at = centre + way * length * (dash as f32 / dashes - 0.5);
            self.rectangle(at, depth::LINES - 2.0, (way * 0.22 + 0.05) * self.scale, colour(rgb));
        }
    }

    /// Marks the point that `area` rotates about.
    pub fn pivot(&mut self, area: Area, rgb: Rgb) {
        let centre = centre_of(area);
        self.square(Piece::Disc, centre, depth::BADGES - 1.0, 0.2 * self.scale, colour(rgb));
        for (side, direction) in [(-1.0, Direction::Left), (1.0, Direction::Right)] {
            let at = centre + Vec2::Y * side * 0.3 * self.scale;
            self.turned(Piece::Arrow, at, depth::BADGES - 1.0, 0.34 * self.scale, direction, colour(rgb));
        }
    }

    pub fn pin(&mut self, cell: Cell) {
        let at = position(cell) + Vec2::new(-0.26, 0.26);
        self.square(Piece::Pin, at, depth::BADGES + 0.2, 0.44, Color::WHITE);
    }

    fn write(&mut self, at: Vec2, text: &str, size: f32, rgb: Rgb) {
        let first = at - Vec2::X * size * 0.25 * (text.chars().count() as f32 - 1.0);
        for (index, glyph) in text.chars().enumerate() {
            // Each glyph has its own depth, so that its sprites are drawn in one batch.
            let z = depth::BADGES + 0.5 + (glyph as u32 % 64) as f32 / 128.0;
            let at = first + Vec2::X * size * 0.5 * index as f32;
            self.square(Piece::Glyph(glyph), at, z, size, colour(rgb));
        }
    }
}
