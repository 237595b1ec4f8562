//! What a screen can draw over the board: lines, rings, arrows and numbers.

use bevy::prelude::*;

use super::{depth, marks::MarkSprite, position};
use crate::{
    art::{Palette, Piece, Rgb, route_line},
    coach::{ChoiceExplanation, ChoiceReason, FatalMove},
    draft::Area,
    game::stage::colours::colour,
    maze::{Cell, Direction, Effect, Maze, Step, Trail},
};

/// The opacity of a character that is not the player.
pub(super) const GHOST: f32 = 0.55;
/// A line over more cells than this gets no arrowheads.
const MOST_ARROWED: usize = 6000;

#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    /// With arrowheads along it.
    Solid,
    Dotted,
}

pub struct Pen<'a> {
    pub(super) stamps: &'a mut Vec<MarkSprite>,
    pub(super) lift: f32,
    /// Keeps marks visible when tiles are tiny.
    pub(super) boost: f32,
}

fn angle(direction: Direction) -> f32 {
    position(Cell::default().step(direction)).to_angle()
}

impl Pen<'_> {
    fn stamp(&mut self, piece: Option<Piece>, at: Vec2, z: f32, size: Vec2, angle: f32, colour: Color) {
        self.stamps.push(MarkSprite { piece, at: at.extend(z + self.lift), size, angle, colour });
    }

    fn square(&mut self, piece: Piece, at: Vec2, z: f32, size: f32, colour: Color) {
        self.stamp(Some(piece), at, z, Vec2::splat(size), 0.0, colour);
    }

    /// `lane` is how far to the right of the middle it runs.
    pub fn route(&mut self, trail: &Trail, stroke: Stroke, tone: Rgb, lane: f32) {
        let line = route_line(trail, lane);
        let tint = colour(tone);
        let width = 0.085 * self.boost;
        let point = |[x, y]: [f32; 2]| Vec2::new(x, -y);
        let z = depth::LINES + if stroke == Stroke::Dotted { 1.0 } else { 0.0 };
        for pair in line.corners.windows(2) {
            let from = point(pair[0]);
            let way = point(pair[1]) - point(pair[0]);
            if stroke == Stroke::Solid {
                self.stamp(None, from + way / 2.0, z, Vec2::new(way.length(), width), way.to_angle(), tint);
                self.square(Piece::Disc, from + way, z + 0.1, width, tint);
            } else {
                let dots = (way.length() * 4.0 / self.boost).round().max(1.0);
                for dot in 1..=dots as usize {
                    self.square(Piece::Disc, from + way * dot as f32 / dots, z, 1.6 * width, tint)
                }
            }
        }
        if stroke == Stroke::Solid && self.boost < 1.5 && line.middles.len() <= MOST_ARROWED {
            for &(middle, direction) in line.middles.iter().skip(1).step_by(3) {
                self.stamp(
                    Some(Piece::Chevron),
                    point(middle),
                    z + 0.2,
                    Vec2::splat(0.27),
                    angle(direction),
                    tint,
                );
            }
        }
    }

    /// A number at each key that the route picks up.
    pub fn number_keys(&mut self, trail: &Trail, tone: Rgb) {
        for (number, (_, _, cell)) in (1..).zip(trail.pickups()) {
            self.badge(cell, Vec2::new(0.32, 0.32), &format!("{number}"), tone);
        }
    }

    /// The floor that shows in a wall's cell, at the round corner that lies anticlockwise from `side`.
    pub(super) fn corner(&mut self, cell: Cell, side: Direction, colour: Color) {
        self.stamp(Some(Piece::Corner), position(cell), depth::WASH + 0.5, Vec2::ONE, angle(side), colour);
    }

    pub fn ring(&mut self, cell: Cell, tone: Rgb) {
        self.square(Piece::Ring, position(cell), depth::BADGES, 1.08 * self.boost, colour(tone));
    }

    /// Under the piece.
    fn light(&mut self, cell: Cell) {
        self.stamp(None, position(cell), depth::WASH + 0.7, Vec2::ONE, 0.0, colour(Palette::QUEUED));
    }

    pub(super) fn halo(&mut self, cell: Cell, tone: Rgb) {
        self.light(cell);
        self.ring(cell, tone);
    }

    pub fn outline(&mut self, area: Area, tone: Rgb) {
        let centre = (position(area.first) + position(area.last)) / 2.0;
        let size = Vec2::new(area.width() as f32, area.height() as f32);
        self.stamp(None, centre, depth::BADGES - 0.5, size, 0.0, colour(tone).with_alpha(0.07));
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            self.stamp(
                None,
                centre + side * size / 2.0,
                depth::BADGES,
                size * side.perp().abs() + 0.07 * self.boost,
                0.0,
                colour(tone),
            );
        }
    }

    /// On the edge by which `direction` leaves the cell.
    pub fn arrow(&mut self, cell: Cell, direction: Direction, tone: Rgb) {
        let at = position(cell).lerp(position(cell.step(direction)), 0.68);
        self.stamp(
            Some(Piece::Arrow),
            at,
            depth::BADGES + 0.1,
            Vec2::splat(0.62 * self.boost),
            angle(direction),
            colour(tone),
        );
    }

    pub fn piece(&mut self, cell: Cell, piece: Piece, size: f32, opacity: f32) {
        self.square(piece, position(cell), depth::AVATAR - 2.5, size, Color::WHITE.with_alpha(opacity));
    }

    /// The keys and coins that these moves took stay faintly, since the story is about them.
    pub fn faint_pickups(&mut self, maze: &Maze, steps: &[Step]) {
        for step in steps.iter().filter(|step| matches!(step.effect, Some(Effect::Key { .. } | Effect::Coin)))
        {
            self.piece(step.to.cell, Piece::of(maze.terrain().tile(step.to.cell)), 1.0, 0.6);
        }
    }

    /// Someone else on `trail`, after as many moves as the player has made to get to `player`.
    pub fn ghost(&mut self, trail: &Trail, made: usize, player: Cell, tone: Rgb) {
        let last = trail.steps[..made.min(trail.len())].last();
        if let Some(step) = last.filter(|step| step.to.cell != player) {
            self.piece(step.to.cell, Piece::Player(step.direction), 0.9, GHOST);
            self.ring(step.to.cell, tone);
        }
    }

    /// The way that a click on `to` would take, with its length, or a cross if there is none.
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

    /// What the words of a weighing speak of.
    pub fn reason(&mut self, weighing: &ChoiceExplanation) {
        let corner = Vec2::new(-0.3, 0.36);
        match &weighing.reason {
            ChoiceReason::Lock { lock_cell, key_cell, saves, .. } => {
                self.light(*key_cell);
                self.halo(*lock_cell, Palette::TEMPTING);
                self.badge(*lock_cell, corner, &format!("−{saves}"), Palette::TEMPTING);
            }
            ChoiceReason::Corridor { cells, times, .. } => {
                for &cell in cells {
                    self.light(cell);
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
        self.ring(weighing.worse.cell, Palette::FAULT);
        self.ring(weighing.better.cell, Palette::OPTIMAL);
    }

    /// On the edge by which a move left the cell.
    pub fn cross(&mut self, cell: Cell, direction: Direction) {
        let at = position(cell).lerp(position(cell.step(direction)), 0.5);
        self.square(Piece::Cross, at, depth::BADGES - 0.2, 0.3 * self.boost, Color::WHITE);
    }

    /// The move in red, and a ring on each tile that its reason names.
    pub fn fatal_move(&mut self, fatal: &FatalMove) {
        self.arrow(fatal.step.from, fatal.step.direction, Palette::FAULT);
        for &cell in &fatal.culprits {
            self.ring(cell, Palette::FAULT);
        }
    }

    /// A badge where [`Self::cross`] would be.
    pub fn badge_on_move(&mut self, cell: Cell, direction: Direction, text: &str, tone: Rgb) {
        self.badge(cell, (position(cell.step(direction)) - position(cell)) * 0.62, text, tone);
    }

    /// White text on a coloured pill.
    pub fn badge(&mut self, cell: Cell, offset: Vec2, text: &str, tone: Rgb) {
        let at = position(cell) + offset;
        let size = (0.4 * self.boost).max(0.4);
        let reach = Vec2::X * size * 0.2 * (text.chars().count() as f32 - 1.0);
        self.stamp(None, at, depth::BADGES + 0.3, Vec2::new(2.0 * reach.x, size * 0.97), 0.0, colour(tone));
        for end in [at - reach, at + reach] {
            self.square(Piece::Disc, end, depth::BADGES + 0.4, size, colour(tone));
        }
        self.write(at, text, size * 0.88, Rgb::WHITE);
    }

    /// Dark text in the middle of a cell.
    pub fn label(&mut self, cell: Cell, text: &str) {
        self.label_in(cell, text, Rgb::INK);
    }

    pub fn label_in(&mut self, cell: Cell, text: &str, tone: Rgb) {
        self.write(position(cell), text, (1.5 / text.chars().count() as f32).min(0.46), tone);
    }

    /// A dashed line through the middle of `area`, which runs this way.
    pub fn axis(&mut self, area: Area, along: Direction, tone: Rgb) {
        let centre = (position(area.first) + position(area.last)) / 2.0;
        let way = position(Cell::default().step(along)).abs();
        let length = way.dot(Vec2::new(area.width() as f32, area.height() as f32)) + 0.5;
        let dashes = (2.0 * length / self.boost).ceil();
        for dash in 0..=dashes as usize {
            let at = centre + way * length * (dash as f32 / dashes - 0.5);
            self.stamp(None, at, depth::LINES - 2.0, (way * 0.22 + 0.05) * self.boost, 0.0, colour(tone));
        }
    }

    /// The point that `area` turns about.
    pub fn pivot(&mut self, area: Area, tone: Rgb) {
        let centre = (position(area.first) + position(area.last)) / 2.0;
        self.square(Piece::Disc, centre, depth::BADGES - 1.0, 0.2 * self.boost, colour(tone));
        for side in [-1.0_f32, 1.0] {
            let at = centre + Vec2::Y * side * 0.3 * self.boost;
            self.stamp(
                Some(Piece::Arrow),
                at,
                depth::BADGES - 1.0,
                Vec2::splat(0.34 * self.boost),
                (Vec2::X * side).to_angle(),
                colour(tone),
            );
        }
    }

    pub fn pin(&mut self, cell: Cell) {
        self.square(
            Piece::Pin,
            position(cell) + Vec2::new(-0.26, 0.26),
            depth::BADGES + 0.2,
            0.44,
            Color::WHITE,
        );
    }

    fn write(&mut self, at: Vec2, text: &str, size: f32, tone: Rgb) {
        let first = at - Vec2::X * size * 0.25 * (text.chars().count() as f32 - 1.0);
        for (index, glyph) in text.chars().enumerate() {
            // A depth for each glyph draws its sprites in one batch.
            let z = depth::BADGES + 0.5 + (glyph as u32 % 64) as f32 / 128.0;
            self.square(
                Piece::Glyph(glyph),
                first + Vec2::X * size * 0.5 * index as f32,
                z,
                size,
                colour(tone),
            );
        }
    }
}
