//! The named sizes of the interface. Unless a comment says otherwise they are in layout units: the units of `Val::Px`,
//! which `UiScale` multiplies. A screen names a size from here, and never writes a number.

use bevy::prelude::*;

/// A size with three values: for a wide window, for a narrow window, and for the compact layout of a phone.
#[derive(Clone, Copy)]
pub struct ByWidth<T> {
    pub wide: T,
    pub narrow: T,
    pub compact: T,
}

const fn by_width<T: Copy>(wide: T, narrow: T) -> ByWidth<T> {
    ByWidth { wide, narrow, compact: narrow }
}

impl<T: Copy> ByWidth<T> {
    const fn or_compact(self, compact: T) -> Self {
        Self { compact, ..self }
    }
}

/// The spacing unit, in which gaps and padding are given.
pub const UNIT: f32 = 8.0;
pub const RADIUS: f32 = 8.0;

// Font sizes.
pub const SMALL: f32 = 13.0;
pub const BODY: f32 = 15.0;
pub const LARGE: f32 = 24.0;

// The window.
/// In a window smaller than this, the layout is compact.
pub const MIN_DESKTOP: Vec2 = Vec2::new(800.0, 600.0);
/// The part of a small phone's screen that its browser leaves to a page.
pub const MIN_UPRIGHT: Vec2 = Vec2::new(360.0, 520.0);
pub const MIN_SIDEWAYS: Vec2 = Vec2::new(600.0, 300.0);
/// In a window larger than this, the interface grows.
pub const GROWS_FROM: Vec2 = Vec2::new(1536.0, 864.0);
/// A window is narrow below this width.
pub const NARROW: f32 = 1050.0;

// The compact layout.
pub const MIN_TEXT: f32 = 14.0;
pub const MAX_HEADING: f32 = 20.0;
pub const MIN_TOUCH_TARGET: f32 = 44.0;
/// The column beside the board, when the screen lies sideways.
pub const TRAY: f32 = 360.0;
/// The height of an open sheet (a side panel, moved under the board), as a fraction of the screen's height.
pub const SHEET_FRACTION: f32 = 0.3;
/// The height of a top bar with one row of buttons.
pub const TOP_BAR: f32 = 58.0;
pub const MENU_TILE: f32 = 150.0;

// Buttons and marks.
pub const BUTTON: f32 = 36.0;
pub const LARGE_BUTTON: f32 = 44.0;
pub const CHIP: f32 = 30.0;
pub const SMALL_CHIP: f32 = 26.0;
pub const TINY_CHIP: f32 = 24.0;
pub const SMALL_RADIUS: f32 = 5.0;
pub const TINY_RADIUS: f32 = 4.0;
pub const STRONG_EDGE: f32 = 2.0;
pub const CARD_STARS: f32 = 15.0;
pub const WIN_STARS: f32 = 30.0;
pub const STOP_CHIP: f32 = 22.0;
pub const TABLE_CELL: f32 = 52.0;
pub const WIDE_TABLE_CELL: f32 = 64.0;
pub const NARROW_TABLE_CELL: f32 = 40.0;
pub const TABLE_ROW: f32 = 28.0;

// Scrolling.
pub const WHEEL_NOTCH: f32 = 48.0;
pub const ARROW_SCROLL: f32 = 60.0;
pub const MIN_THUMB: f32 = 24.0;
/// A scrollbar's thumb is drawn narrower than the area in which it can be gripped.
pub const THUMB_INSET: UiRect = UiRect::px(4.0, 1.0, 0.0, 0.0);

// The widths of dialogs.
pub const NOTICE: f32 = 380.0;
pub const SMALL_DIALOG: f32 = 480.0;
pub const QUESTION: f32 = 540.0;
pub const FORM: f32 = 560.0;
pub const PROMPT: f32 = 640.0;
pub const EXAMPLES: f32 = 660.0;
pub const PAUSE: f32 = 340.0;
pub const CONTROLS: f32 = 750.0;
pub const SUGGESTIONS: f32 = 780.0;
pub const SUGGESTION: f32 = 358.0;
/// The width of one control's line, and the height of the list of controls.
pub const CONTROL_WIDTH: f32 = 338.0;
pub const CONTROLS_HEIGHT: f32 = 340.0;
pub const LEGEND_PAGE_HEIGHT: f32 = 370.0;
pub const LEGEND_SAMPLES: f32 = 116.0;
pub const TOAST_WIDTH: f32 = 640.0;

// The widths of side panels.
pub const PALETTE: f32 = 186.0;
pub const LIST_PANEL: f32 = 276.0;
pub const COMMAND_PANEL: f32 = 212.0;
pub const REPORT_PANEL: ByWidth<f32> = by_width(260.0, 196.0);
pub const REVIEW_PANEL: ByWidth<f32> = by_width(340.0, 270.0);
pub const PLAN_PANEL: ByWidth<f32> = by_width(290.0, 240.0);
pub const LAB_PANEL: ByWidth<f32> = by_width(388.0, 268.0);

// How many characters of a name or a note there is room for.
pub const NAME: ByWidth<usize> = by_width(44, 24).or_compact(17);
pub const NAME_BESIDE_A_SCORE: ByWidth<usize> = by_width(44, 20);
pub const NAME_BESIDE_CHIPS: ByWidth<usize> = by_width(36, 20);
pub const NAME_BESIDE_BUTTONS: ByWidth<usize> = by_width(36, 15);
pub const NOTE: ByWidth<usize> = by_width(260, 140).or_compact(100);

// Pictures of levels.
/// The side of the level that the title screen shows.
pub const HERO: ByWidth<f32> = by_width(480.0, 360.0).or_compact(220.0);
pub const CARD_PICTURE: ByWidth<Vec2> =
    by_width(Vec2::new(212.0, 168.0), Vec2::new(162.0, 104.0)).or_compact(Vec2::new(138.0, 104.0));
pub const ROW_PICTURE: Vec2 = Vec2::new(96.0, 72.0);
pub const SUGGESTION_PICTURE: ByWidth<Vec2> =
    by_width(Vec2::new(200.0, 168.0), Vec2::new(200.0, 168.0)).or_compact(Vec2::new(150.0, 126.0));
/// The picture of a maze whose characters the player is asked to explain.
pub const FOREIGN_PICTURE: ByWidth<Vec2> =
    by_width(Vec2::splat(320.0), Vec2::splat(320.0)).or_compact(Vec2::new(300.0, 200.0));
pub const OFFERED_PICTURE: Vec2 = Vec2::new(138.0, 104.0);
pub const RATING: f32 = 150.0;
pub const THUMBNAIL_TILE: f32 = 56.0;
pub const THUMBNAIL_RADIUS: f32 = 6.0;

// The title screen.
pub const TITLE_MENU: f32 = 300.0;
/// A compact title screen has its picture only from this height on.
pub const TITLE_WITH_HERO: f32 = 760.0;
pub const TITLE_ICON: f32 = 56.0;

// The calendar.
pub const DAY_HEIGHT: f32 = 48.0;
pub const DAY_STARS: f32 = 12.0;
pub const CALENDAR: f32 = 522.0;

// Level select.
/// The disc with a pack's number.
pub const STAGE: f32 = 22.0;
pub const HARDNESS_DOT: f32 = 9.0;

// Play.
pub const ADVICE_HEIGHT: f32 = 44.0;
/// Three lines, so that the board keeps its size when advice comes and goes.
pub const COMPACT_ADVICE_HEIGHT: f32 = 56.0;
pub const FIGURE_WIDTH: f32 = 48.0;
pub const METER_WIDTH: f32 = 80.0;
pub const SOCKET: f32 = 34.0;
pub const CROWDED_SOCKET: f32 = 26.0;

/// The height of the advice line and the bar under it, which the win panel replaces.
pub const WIN_PANEL: f32 = 114.0;

// The progress page.
pub const PAGE_WIDTH: f32 = 1000.0;
/// The width of one pack's line, and of a level's name beside its bar.
pub const PACK_SCORE: f32 = 300.0;
pub const TREND_NAME: ByWidth<f32> = by_width(200.0, 140.0);
pub const TREND_FIGURE: f32 = 64.0;
pub const SUGGESTED_PICTURE: ByWidth<Vec2> =
    by_width(Vec2::new(210.0, 140.0), Vec2::new(160.0, 96.0)).or_compact(Vec2::new(138.0, 96.0));

// Review and lab.
/// Two lines, or three on a phone, so that the board keeps its size from one sentence of the review to the next.
pub const FINDING_HEIGHT: ByWidth<f32> = by_width(40.0, 40.0).or_compact(56.0);
pub const ORDER_LABEL: f32 = 46.0;
pub const PLAY_BUTTON: ByWidth<f32> = by_width(104.0, 56.0).or_compact(60.0);
pub const PLOT_HEIGHT: f32 = 44.0;
pub const PLOT_KEY: f32 = 24.0;
pub const PLOT_LINE: f32 = 2.0;
pub const PLAYHEAD: f32 = 3.0;
pub const BADGE: Vec2 = Vec2::new(32.0, 18.0);
pub const WIDE_BADGE: f32 = 44.0;
pub const LEGEND_HEIGHT: f32 = 28.0;
pub const SPEED_WIDTH: f32 = 64.0;
pub const NARRATION_HEIGHT: f32 = 82.0;
pub const SMALL_BOARD: ByWidth<f32> = by_width(164.0, 104.0).or_compact(140.0);
pub const CROWDED_SMALL_BOARD: ByWidth<f32> = by_width(72.0, 44.0).or_compact(64.0);

// The editor.
pub const TILE_BUTTON: Vec2 = Vec2::new(51.0, 56.0);
pub const TOOL_BUTTON: f32 = 37.0;
pub const TOOL_ICON: f32 = 22.0;
pub const COMPACT_TILE_BUTTON: f32 = 44.0;
pub const PALETTE_ICON: f32 = 28.0;
pub const LETTER_BUTTON: f32 = 25.0;
pub const STATUS_HEIGHT: f32 = 40.0;
