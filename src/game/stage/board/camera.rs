//! The view of the board: fitted to the space that the screen leaves for it, or zoomed and panned.

use bevy::prelude::*;

use super::{Board, position, terrain::RIM};
use crate::{
    draft::Area,
    game::{
        messages::{KeyContext, act, act_with},
        stage::{
            keymap::BindingTable,
            widgets::{NodePlacement, WidgetRole},
        },
    },
    maze::{Cell, Grid},
};

/// Tile sizes, in the units of the layout: the largest to fit to, the smallest to play at, and the one
/// to play at when the level does not fit.
const LARGEST_FIT: f32 = 88.0;
const SMALLEST_TO_PLAY: f32 = 17.0;
const CLOSE_UP: f32 = 32.0;

/// A framed area has at least so many tiles around its middle, so that it can be told where it lies.
const LEAST_FRAME: Vec2 = Vec2::new(11.0, 8.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<BoardView>();
    app.world_mut().spawn((
        Camera2d,
        UiPickingCamera,
        Msaa::Off,
        bevy::core_pipeline::tonemapping::Tonemapping::None,
    ));

    let mut table = BindingTable::of(app, KeyContext::Board);
    table
        .bind("zoom-in", "Zoom in", "+ =", act_with(zoom, 1.0))
        .repeating()
        .on_pad(GamepadButton::RightTrigger2);
    table
        .bind("zoom-out", "Zoom out", "-", act_with(zoom, -1.0))
        .repeating()
        .on_pad(GamepadButton::LeftTrigger2);
    table.bind("fit", "Fit the board to the window", "0", act(fit)).on_pad(GamepadButton::RightThumb);
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Framing {
    #[default]
    Fitted,
    /// Fitted if that is large enough to play at, and else close up on the player.
    Playable,
    /// `Playable`, while the level does not fit.
    CloseUp,
    /// Fitted to a part of the board.
    Around(Area),
    /// The player has zoomed or panned.
    Free,
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct BoardView {
    framing: Framing,
    /// The point of the world at the middle of `area`.
    centre: Vec2,
    /// Logical pixels a tile.
    zoom: f32,
    /// The part of the window that the board has, and the size of a layout unit there.
    area: Rect,
    unit: f32,
    /// Where the player or the cursor is, and whether the view has yet to catch up with it.
    subject: Vec2,
    following: bool,
}

impl Default for BoardView {
    fn default() -> Self {
        let area = Rect::new(0.0, 0.0, 800.0, 500.0);
        Self {
            framing: Framing::Fitted,
            centre: Vec2::ZERO,
            zoom: CLOSE_UP,
            area,
            unit: 1.0,
            subject: Vec2::ZERO,
            following: false,
        }
    }
}

/// The window's y runs down, and the world's up.
const FLIP: Vec2 = Vec2::new(1.0, -1.0);

impl BoardView {
    pub fn reset(&mut self) {
        self.framing = Framing::Fitted;
    }

    pub fn frame_for_play(&mut self) {
        self.framing = Framing::Playable;
    }

    pub fn frame(&mut self, part: Area) {
        self.framing = Framing::Around(part);
    }

    /// The size of a tile in the units of the layout.
    pub fn tile_size(&self) -> f32 {
        self.zoom / self.unit
    }

    pub fn cell_at(&self, point: Vec2) -> Cell {
        let at = (self.world_at(point) * FLIP).round().clamp(Vec2::splat(-4096.0), Vec2::splat(4096.0));
        Cell::new(at.y as i32, at.x as i32)
    }

    pub fn point_of(&self, cell: Cell) -> Vec2 {
        self.area.center() + (position(cell) - self.centre) * FLIP * self.zoom
    }

    pub fn rect_of(&self, cell: Cell) -> Rect {
        Rect::from_center_size(self.point_of(cell), Vec2::splat(self.zoom))
    }

    pub fn cells_in_sight(&self, grid: &Grid) -> Option<Area> {
        (grid.area() > 0).then(|| {
            Area::between(grid.clamp(self.cell_at(self.area.min)), grid.clamp(self.cell_at(self.area.max)))
        })
    }

    pub fn zoom_at(&mut self, at: Vec2, steps: f32) {
        self.magnify(at, 1.2f32.powf(steps));
    }

    /// Keeps the point under `at` where it is.
    pub fn magnify(&mut self, at: Vec2, factor: f32) {
        let under = self.world_at(at);
        self.zoom = (self.zoom * factor).clamp(0.25, 200.0 * self.unit);
        self.centre += under - self.world_at(at);
        self.framing = Framing::Free;
    }

    pub fn pan(&mut self, by: Vec2) {
        self.centre -= by * FLIP / self.zoom;
        self.framing = Framing::Free;
    }

    /// Keeps this point away from the edges, if the board does not fit.
    pub fn follow(&mut self, subject: Vec2) {
        self.subject = subject;
        self.following = true;
    }

    fn world_at(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.area.center()) * FLIP / self.zoom
    }

    fn settle(&mut self, grid: &Grid, pixels_a_point: f32) {
        let size = Vec2::new(grid.width() as f32, grid.height() as f32);
        let last = position(grid.last_cell());
        let room = (self.area.size() - 24.0 * self.unit).max(Vec2::ONE);
        let largest = LARGEST_FIT * self.unit;
        let fit_of = |size: Vec2| (room / (size + 3.0 * RIM)).min_element().min(largest);
        let fit = fit_of(size);
        // A whole number of pixels a tile keeps the grid's lines even.
        let crisp =
            |zoom: f32| if zoom > 6.0 { (zoom * pixels_a_point).floor() / pixels_a_point } else { zoom };
        match self.framing {
            Framing::Free => {}
            Framing::Playable | Framing::CloseUp if fit < SMALLEST_TO_PLAY * self.unit => {
                if self.framing == Framing::Playable {
                    self.centre = self.subject;
                }
                self.zoom = crisp(CLOSE_UP * self.unit);
                self.framing = Framing::CloseUp;
                self.following = true;
            }
            Framing::Playable | Framing::CloseUp => {
                self.zoom = crisp(fit);
                self.centre = last / 2.0;
                self.framing = Framing::Playable;
            }
            Framing::Fitted => {
                self.zoom = crisp(fit);
                self.centre = last / 2.0;
            }
            Framing::Around(part) => {
                let part_size = Vec2::new(part.width() as f32, part.height() as f32) + 1.0;
                self.zoom = crisp(fit_of(part_size.max(LEAST_FRAME).min(size)));
                // How far the view can leave the board's middle before it shows a void.
                let slack = ((size + 3.0 * RIM - room / self.zoom) / 2.0).max(Vec2::ZERO);
                let middle = (position(part.first) + position(part.last)) / 2.0;
                self.centre = middle.clamp(last / 2.0 - slack, last / 2.0 + slack);
            }
        }
        let low = last.min(Vec2::ZERO);
        let high = last.max(Vec2::ZERO);
        if std::mem::take(&mut self.following) && matches!(self.framing, Framing::CloseUp | Framing::Free) {
            let half = self.area.half_size() / self.zoom;
            let wanted = self.centre.clamp(self.subject - half * 0.4, self.subject + half * 0.4);
            // Not so far as to show a void beyond the board's edge.
            let margin = (half - 1.5).min((high - low) / 2.0);
            let inside = wanted.max(low + margin).min(high - margin);
            self.centre = Vec2::select(
                (self.subject - self.centre).abs().cmpgt(half * 0.39) | wanted.cmpeq(self.subject),
                inside,
                self.centre,
            );
        }
        self.centre = self.centre.clamp(low, high);
    }
}

fn fit(mut view: ResMut<BoardView>) {
    view.reset();
}

/// Around the player or the cursor.
fn zoom(In(steps): In<f32>, mut view: ResMut<BoardView>) {
    let at = view.area.center() + (view.subject - view.centre) * FLIP * view.zoom;
    let at = at.clamp(view.area.min, view.area.max);
    view.zoom_at(at, steps);
}

pub(super) fn find_area(
    widgets: Query<(&WidgetRole, NodePlacement)>,
    scale: Res<UiScale>,
    mut view: ResMut<BoardView>,
) {
    let rect_of = |wanted: WidgetRole| {
        let rect = widgets.iter().find(|(role, _)| **role == wanted).map(|(_, placed)| placed.rect(&scale));
        rect.filter(|rect| !rect.is_empty())
    };
    let mut area = rect_of(WidgetRole::Board);
    if let Some((area, cover)) = area.as_mut().zip(rect_of(WidgetRole::Cover)) {
        area.max.y = area.max.y.min(cover.min.y);
    }
    if let Some(area) = area.filter(|&area| !area.is_empty() && (area, scale.0) != (view.area, view.unit)) {
        view.area = area;
        view.unit = scale.0;
    }
}

pub(super) fn place(
    board: Res<Board>,
    window: Single<&Window>,
    mut view: ResMut<BoardView>,
    mut camera: Single<&mut Transform, With<Camera2d>>,
) {
    let mut settled = view.clone();
    settled.settle(&board.tiles, window.scale_factor());
    view.set_if_neq(settled);
    // The corner of the top left tile is put on a whole pixel.
    let corner = view.point_of(Cell::default()) - view.zoom / 2.0;
    let snap = (corner * window.scale_factor()).round() / window.scale_factor() - corner;
    let middle = view.world_at(window.size() / 2.0 - snap);
    camera.set_if_neq(Transform::from_translation(middle.extend(0.0)).with_scale(Vec3::new(
        1.0 / view.zoom,
        1.0 / view.zoom,
        1.0,
    )));
}
