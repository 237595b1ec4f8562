//! Each thing that can be drawn in a cell, as SVG on a square of 64 units.

use super::{Palette, glyph::glyph_path, key_colour};
use crate::maze::{Cell, Direction, Grid, Key, Tile};

/// One drawing: a tile, a part of a tile, the player, the game's icon or a mark on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Terrain(TerrainShape),
    Key(Key),
    /// A lock is drawn in two parts: this door, and the `Doorway` that it stands in.
    Door(Key),
    Doorway(Key),
    Exit {
        open: bool,
    },
    Start,
    OneWay(Direction),
    /// An open shutter: its sill, with the frame over it.
    Shutter(Key),
    /// The parts of a shutter, from the floor up. The slats drop between the sill and the frame.
    ShutterSill(Key),
    ShutterSlats(Key),
    ShutterFrame(Key),
    Coin,
    Toll {
        paid: bool,
    },
    Switch,
    Gate {
        open: bool,
    },
    Ice,
    Player(Direction),
    Icon,
    Pin,
    /// This piece and the pieces below it are white, to be tinted.
    Disc,
    Ring,
    Arrow,
    Chevron,
    Cross,
    Star,
    HollowStar,
    /// The floor that shows at the top right of a round wall.
    Corner,
    Glyph(char),
    Tool(ToolIcon),
}

/// The picture on the button of one of the editor's tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ToolIcon {
    Brush,
    Line,
    Rectangle,
    Solid,
    Fill,
    Picker,
    Select,
    Pin,
    Mirror,
}

/// A wall or floor tile, shaped to join its neighbours. A value below 16 is a wall, with a bit for each open side (a
/// side with no wall next to it). `SHADED_FLOOR` is floor with a wall above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TerrainShape(u8);

impl TerrainShape {
    pub const FLOOR: Self = Self(16);
    pub const LONE_WALL: Self = Self(15);
    const SHADED_FLOOR: Self = Self(17);

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn at(grid: &Grid, cell: Cell) -> Self {
        let open = cell.neighbours().map(|next| grid.tile(next) != Tile::Wall);
        match grid.tile(cell) {
            Tile::Wall => Self(open.iter().rev().fold(0, |bits, &open| bits << 1 | u8::from(open))),
            _ if open[Direction::Up.index()] => Self::FLOOR,
            _ => Self::SHADED_FLOOR,
        }
    }

    fn svg(self, palette: &Palette) -> String {
        let Palette { wall, wall_face, floor, grid, .. } = palette;
        let floor =
            format!(r#"<path d="M0 0h64v64H0z" fill="{grid}"/><path d="M1 1h62v62H1z" fill="{floor}"/>"#);
        match self {
            Self::FLOOR => floor,
            Self::SHADED_FLOOR => {
                format!(r#"{floor}<path d="M0 0h64v5H0z" fill="{wall_face}" opacity=".13"/>"#)
            }
            Self(0) => format!(r#"<path d="M0 0h64v64H0z" fill="{wall}"/>"#),
            Self(sides) => {
                // A corner is round where both of its sides are open. The wall's face shows if the side below is open.
                let [up, down, left, right] = [1, 2, 4, 8].map(|bit| sides & bit != 0);
                let [a, b, c, d] =
                    [up && left, up && right, down && right, down && left].map(|round| 13 * u8::from(round));
                let block = |bottom: u8| {
                    format!(
                        "M0 {a}Q0 0 {a} 0H{}Q64 0 64 {b}V{}Q64 {bottom} {} {bottom}H{d}Q0 {bottom} 0 {}Z",
                        64 - b,
                        bottom - c,
                        64 - c,
                        bottom - d
                    )
                };
                let face = if down {
                    format!(r#"<path d="{}" fill="{wall_face}"/>"#, block(64))
                } else {
                    String::new()
                };
                format!(r#"{floor}{face}<path d="{}" fill="{wall}"/>"#, block(if down { 53 } else { 64 }))
            }
        }
    }
}

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../assets/", $name, ".svg"))
    };
}

impl Piece {
    /// The piece that stands on a tile in a still picture. Floor and walls have none.
    pub fn on(tile: Tile) -> Option<Self> {
        match tile {
            Tile::Floor | Tile::Wall => None,
            Tile::Start => Some(Self::Player(Direction::Down)),
            Tile::Exit => Some(Self::Exit { open: true }),
            Tile::Key(key) => Some(Self::Key(key)),
            Tile::Lock(key) => Some(Self::Door(key)),
            Tile::Arrow(direction) => Some(Self::OneWay(direction)),
            Tile::Shutter(key) => Some(Self::Shutter(key)),
            Tile::Coin => Some(Self::Coin),
            Tile::Toll => Some(Self::Toll { paid: false }),
            Tile::Switch => Some(Self::Switch),
            Tile::Gate { starts_open } => Some(Self::Gate { open: starts_open }),
            Tile::Ice => Some(Self::Ice),
        }
    }

    /// The piece that shows a tile on its own, as in a legend.
    pub fn of(tile: Tile) -> Self {
        let terrain = if tile == Tile::Wall { TerrainShape::LONE_WALL } else { TerrainShape::FLOOR };
        Self::on(tile).unwrap_or(Self::Terrain(terrain))
    }

    /// The piece's SVG elements, without an `<svg>` around them.
    pub fn svg(self, palette: &Palette) -> String {
        let lettered = |file: &str, key: Key| {
            // A small letter is centred by its body, whether or not it has a stem or a tail.
            let baseline = match key.letter() {
                'g' | 'p' | 'q' | 'y' => "28.5",
                'b' | 'd' | 'f' | 'h' | 'i' | 'k' | 'l' | 't' => "32.5",
                _ => "30.5",
            };
            file.replace("{colour}", &key_colour(key).to_string())
                .replace("{ink}", &key_colour(key).ink().to_string())
                .replace("{letter}", &glyph_path(key.letter(), 800.0))
                .replace("{capital}", &glyph_path(key.lock_letter(), 800.0))
                .replace("{baseline}", baseline)
        };
        let file = match self {
            Self::Terrain(terrain) => return terrain.svg(palette),
            Self::Key(key) => lettered(asset!("tiles/key"), key),
            Self::Door(key) => lettered(asset!("tiles/door"), key),
            Self::Doorway(key) => lettered(asset!("tiles/doorway"), key),
            Self::Shutter(key) => {
                return Self::ShutterSill(key).svg(palette) + &Self::ShutterFrame(key).svg(palette);
            }
            Self::ShutterSill(key) => lettered(asset!("tiles/shutter-sill"), key),
            Self::ShutterSlats(key) => lettered(asset!("tiles/shutter-slats"), key),
            Self::ShutterFrame(key) => lettered(asset!("tiles/shutter-frame"), key),
            Self::OneWay(direction) => {
                let angle = match direction {
                    Direction::Right => "0",
                    Direction::Down => "90",
                    Direction::Left => "180",
                    Direction::Up => "270",
                };
                asset!("tiles/arrow").replace("{angle}", angle)
            }
            Self::Player(facing) => {
                let look = match facing {
                    Direction::Up => "0 -5",
                    Direction::Down => "0 1",
                    Direction::Left => "-6 0",
                    Direction::Right => "6 0",
                };
                asset!("tiles/player").replace("{look}", look)
            }
            Self::Glyph(glyph) => asset!("marks/glyph").replace("{glyph}", &glyph_path(glyph, 700.0)),
            Self::Exit { open: true } => asset!("tiles/exit-open").into(),
            Self::Exit { open: false } => asset!("tiles/exit-shut").into(),
            Self::Start => asset!("tiles/start").into(),
            Self::Coin => asset!("tiles/coin").into(),
            Self::Toll { paid: false } => asset!("tiles/toll").into(),
            Self::Toll { paid: true } => asset!("tiles/toll-paid").into(),
            Self::Switch => asset!("tiles/switch").into(),
            Self::Gate { open: false } => asset!("tiles/gate-shut").into(),
            Self::Gate { open: true } => asset!("tiles/gate-open").into(),
            Self::Ice => asset!("tiles/ice").into(),
            Self::Icon => asset!("icon").into(),
            Self::Pin => asset!("marks/pin").into(),
            Self::Disc => asset!("marks/disc").into(),
            Self::Ring => asset!("marks/ring").into(),
            Self::Arrow => asset!("marks/arrow").into(),
            Self::Chevron => asset!("marks/chevron").into(),
            Self::Cross => asset!("marks/cross").into(),
            Self::Corner => asset!("marks/corner").into(),
            Self::HollowStar => asset!("marks/star-hollow").into(),
            Self::Star => asset!("marks/star").into(),
            Self::Tool(ToolIcon::Brush) => asset!("tools/brush").into(),
            Self::Tool(ToolIcon::Line) => asset!("tools/line").into(),
            Self::Tool(ToolIcon::Rectangle) => asset!("tools/rectangle").into(),
            Self::Tool(ToolIcon::Solid) => asset!("tools/solid").into(),
            Self::Tool(ToolIcon::Fill) => asset!("tools/fill").into(),
            Self::Tool(ToolIcon::Picker) => asset!("tools/picker").into(),
            Self::Tool(ToolIcon::Select) => asset!("tools/select").into(),
            Self::Tool(ToolIcon::Pin) => asset!("tools/pin").into(),
            Self::Tool(ToolIcon::Mirror) => asset!("tools/mirror").into(),
        };
        file.lines().skip(1).filter(|line| *line != "</svg>").map(str::trim).collect()
    }
}
