//! The view of the board: fitted to the space that the screen leaves for it, or zoomed and panned.

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};

use super::{BORDER_WIDTH, Board, centre_of, position, size_of_area};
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

/// A fitted board has tiles of at most this size, in layout units (logical pixels divided by `UiScale`).
const MAX_FITTED_TILE: f32 = 88.0;
/// If fitted tiles would be smaller than this, play shows a close-up with tiles of `CLOSE_UP_TILE`.
const MIN_PLAYABLE_TILE: f32 = 17.0;
const CLOSE_UP_TILE: f32 = 32.0;

/// A framed area shows at least this many tiles, so that the player can tell where in the level it lies.
const MIN_FRAMED_TILES: Vec2 = Vec2::new(11.0, 8.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<BoardView>();
    app.world_mut().spawn((Camera2d, UiPickingCamera, Msaa::Off, Tonemapping::None));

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

/// How the view's zoom and centre are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Framing {
    #[default]
    Fitted,
    /// Fitted. Turns into `CloseUp` if the tiles would be too small to play on.
    Playable,
    /// Follows the player. Turns back into `Playable` if the level comes to fit.
    CloseUp,
    /// Fitted to a part of the board.
    Around(Area),
    /// The player has zoomed or panned.
    Free,
}

/// The zoom and position of the camera. Converts between cells and points in the window's logical pixels.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct BoardView {
    framing: Framing,
    /// The point of the world at the middle of `area`.
    centre: Vec2,
    /// The side of a tile in logical pixels.
    zoom: f32,
    /// The part of the window that shows the board.
    area: Rect,
    /// The logical pixels in one layout unit.
    ui_scale: f32,
    /// Where the player or the cursor is, in the world.
    subject: Vec2,
    /// The view has yet to catch up with `subject`.
    following: bool,
}

impl Default for BoardView {
    fn default() -> Self {
        let area = Rect::new(0.0, 0.0, 800.0, 500.0);
        Self {
            framing: Framing::Fitted,
            centre: Vec2::ZERO,
            zoom: CLOSE_UP_TILE,
            area,
            ui_scale: 1.0,
            subject: Vec2::ZERO,
            following: false,
        }
    }
}

/// The window's y axis points down, and the world's points up.
const FLIP_Y: Vec2 = Vec2::new(1.0, -1.0);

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

    /// The size of a tile in layout units.
    pub fn tile_size(&self) -> f32 {
        self.zoom / self.ui_scale
    }

    pub fn cell_at(&self, point: Vec2) -> Cell {
        let at = (self.world_at(point) * FLIP_Y).round().clamp(Vec2::splat(-4096.0), Vec2::splat(4096.0));
        Cell::new(at.y as i32, at.x as i32)
    }

    pub fn point_of(&self, cell: Cell) -> Vec2 {
        self.area.center() + (position(cell) - self.centre) * FLIP_Y * self.zoom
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
        self.zoom_by(at, 1.2f32.powf(steps));
    }

    /// Zooms by `factor`, and keeps the part of the board under `at` in place.
    pub fn zoom_by(&mut self, at: Vec2, factor: f32) {
        let under = self.world_at(at);
        self.zoom = (self.zoom * factor).clamp(0.25, 200.0 * self.ui_scale);
        self.centre += under - self.world_at(at);
        self.framing = Framing::Free;
    }

    pub fn pan(&mut self, by: Vec2) {
        self.centre -= by * FLIP_Y / self.zoom;
        self.framing = Framing::Free;
    }

    /// Keeps `subject` away from the edges of the view, in a close-up or after the player has zoomed or panned.
    pub fn follow(&mut self, subject: Vec2) {
        self.subject = subject;
        self.following = true;
    }

    fn world_at(&self, point: Vec2) -> Vec2 {
        self.centre + (point - self.area.center()) * FLIP_Y / self.zoom
    }

    /// Sets the zoom and the centre as the framing asks.
    fn apply_framing(&mut self, grid: &Grid, scale_factor: f32) {
        let size = Vec2::new(grid.width() as f32, grid.height() as f32);
        let last = position(grid.last_cell());
        let room = (self.area.size() - 24.0 * self.ui_scale).max(Vec2::ONE);
        let largest = MAX_FITTED_TILE * self.ui_scale;
        let fit_of = |size: Vec2| (room / (size + 3.0 * BORDER_WIDTH)).min_element().min(largest);
        let fit = fit_of(size);
        // A whole number of pixels a tile keeps the grid's lines even.
        let crisp = |zoom: f32| if zoom > 6.0 { (zoom * scale_factor).floor() / scale_factor } else { zoom };
        match self.framing {
            Framing::Free => {}
            Framing::Playable | Framing::CloseUp if fit < MIN_PLAYABLE_TILE * self.ui_scale => {
                if self.framing == Framing::Playable {
                    self.centre = self.subject;
                }
                self.zoom = crisp(CLOSE_UP_TILE * self.ui_scale);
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
                let part_size = size_of_area(part) + 1.0;
                self.zoom = crisp(fit_of(part_size.max(MIN_FRAMED_TILES).min(size)));
                // How far the view can move from the board's middle before empty space shows.
                let slack = ((size + 3.0 * BORDER_WIDTH - room / self.zoom) / 2.0).max(Vec2::ZERO);
                self.centre = centre_of(part).clamp(last / 2.0 - slack, last / 2.0 + slack);
            }
        }
        let low = last.min(Vec2::ZERO);
        let high = last.max(Vec2::ZERO);
        if std::mem::take(&mut self.following) && matches!(self.framing, Framing::CloseUp | Framing::Free) {
            let half = self.area.half_size() / self.zoom;
            // The subject may stray 40% of the way from the view's middle to its edge before the view moves.
            let wanted = self.centre.clamp(self.subject - half * 0.4, self.subject + half * 0.4);
            // The view stops short of showing empty space beyond the board's edge.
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

/// Zooms around the player or the cursor.
fn zoom(In(steps): In<f32>, mut view: ResMut<BoardView>) {
    let at = view.area.center() + (view.subject - view.centre) * FLIP_Y * view.zoom;
    let at = at.clamp(view.area.min, view.area.max);
    view.zoom_at(at, steps);
}

/// Reads from the UI's layout which part of the window shows the board.
pub(super) fn find_board_area(
    widgets: Query<(&WidgetRole, NodePlacement)>,
    scale: Res<UiScale>,
    mut view: ResMut<BoardView>,
) {
    let rect_of = |wanted: WidgetRole| {
        let rect = widgets.iter().find(|(role, _)| **role == wanted).map(|(_, placed)| placed.rect(&scale));
        rect.filter(|rect| !rect.is_empty())
    };
    let Some(mut area) = rect_of(WidgetRole::Board) else { return };
    if let Some(cover) = rect_of(WidgetRole::Cover) {
        area.max.y = area.max.y.min(cover.min.y);
    }
    if !area.is_empty() && (area != view.area || scale.0 != view.ui_scale) {
        view.area = area;
        view.ui_scale = scale.0;
    }
}

pub(super) fn move_camera(
    board: Res<Board>,
    window: Single<&Window>,
    mut view: ResMut<BoardView>,
    mut camera: Single<&mut Transform, With<Camera2d>>,
) {
    let mut framed = view.clone();
    framed.apply_framing(&board.tiles, window.scale_factor());
    view.set_if_neq(framed);
    // The corner of the top left tile is put on a whole pixel.
    let corner = view.point_of(Cell::default()) - view.zoom / 2.0;
    let snap = (corner * window.scale_factor()).round() / window.scale_factor() - corner;
    let middle = view.world_at(window.size() / 2.0 - snap);
    let scale = Vec2::splat(1.0 / view.zoom).extend(1.0);
    camera.set_if_neq(Transform::from_translation(middle.extend(0.0)).with_scale(scale));
}
