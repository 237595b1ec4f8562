//! A widget as a plain value, and the words to shape one with.

use bevy::prelude::*;

use crate::{
    art::{Palette, Piece, Rgb},
    game::{
        messages::{Action, ValueAction},
        stage::colours::colour,
    },
    maze::Tile,
};

/// A colour by its job, so that a widget follows the theme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Clear,
    Scrim,
    Ground,
    Panel,
    Raised,
    Hover,
    Line,
    Text,
    Muted,
    Accent,
    Good,
    Bad,
    /// Leaves a picture as it is.
    Plain,
    Exact(Rgb),
}

impl Tone {
    pub fn colour(self, palette: &Palette) -> Color {
        colour(match self {
            Self::Clear => return Color::NONE,
            Self::Scrim => return colour(palette.ground).with_alpha(0.88),
            Self::Ground => palette.ground,
            Self::Panel => palette.panel,
            Self::Raised => palette.raised,
            Self::Hover => palette.hover,
            Self::Line => palette.line,
            Self::Text => palette.text,
            Self::Muted => palette.muted,
            Self::Accent => palette.accent,
            Self::Good => palette.good,
            Self::Bad => palette.bad,
            Self::Plain => Rgb::WHITE,
            Self::Exact(rgb) => rgb,
        })
    }
}

/// What a widget does under the pointer.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub enum WidgetRole {
    /// The pointer goes through to what lies behind.
    #[default]
    Passive,
    /// It stops the pointer, and does nothing.
    Solid,
    /// One that is `first` takes the focus when its screen opens.
    Button {
        action: Action,
        first: bool,
    },
    Field {
        on_change: ValueAction<String>,
        on_enter: Action,
    },
    /// Its values are from 0 to 1.
    Slider {
        value: f32,
        on_change: ValueAction<f32>,
    },
    /// A picture that tells where it was clicked, from 0 to 1 across and down.
    Map {
        on_click: ValueAction<Vec2>,
    },
    Scroll,
    Scrollbar,
    /// The space in which the board is shown.
    Board,
    /// It lies over the foot of the screen, and the board keeps clear of it. The pointer goes through.
    Cover,
    /// Where a tile that is picked up flies to.
    Slot(Tile),
}

impl WidgetRole {
    pub fn takes_focus(&self) -> bool {
        matches!(self, Self::Button { .. } | Self::Field { .. })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum WidgetContent {
    #[default]
    Empty,
    Text(String),
    /// The key that does this action now, if there is one.
    Shortcut(Action),
    Piece(Piece),
    Image(Handle<Image>),
    Field(String),
}

/// All of a widget but its children. Its entity keeps a copy, to compare the next description with.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct WidgetProps {
    /// Widgets with different names never share an entity, nor so a scroll position or the focus.
    pub name: String,
    pub node: Node,
    pub content: WidgetContent,
    pub role: WidgetRole,
    pub fill: Tone,
    pub edge: Tone,
    /// Of the text or the picture.
    pub tone: Tone,
    pub size: f32,
    pub weight: u16,
    pub centred: bool,
    pub wraps: bool,
}

/// What becomes of a widget in the compact layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CompactBehaviour {
    Plain,
    /// It is left out.
    Spare,
    /// It has a line of its row to itself.
    OwnLine,
    /// Its padding and gaps shrink.
    Bar,
    /// Within a sheet, which scrolls as a whole, only its content stays.
    Scrolling,
    /// It becomes a sheet.
    Dialog,
    /// It stays in sight while its sheet scrolls.
    Footer,
}

#[derive(Clone, Debug)]
pub struct Widget {
    pub(super) part: CompactBehaviour,
    pub(super) look: WidgetProps,
    pub(super) children: Vec<Widget>,
}

impl Widget {
    pub(super) fn new(content: WidgetContent) -> Self {
        let look = WidgetProps {
            name: String::new(),
            node: Node::default(),
            content,
            role: WidgetRole::Passive,
            fill: Tone::Clear,
            edge: Tone::Clear,
            tone: Tone::Text,
            size: super::theme::BODY,
            weight: 400,
            centred: false,
            wraps: true,
        };
        Self { part: CompactBehaviour::Plain, look, children: Vec::new() }
    }

    pub(super) fn part(mut self, part: CompactBehaviour) -> Self {
        self.part = part;
        self
    }

    /// The compact layout leaves it out.
    pub fn spare(self) -> Self {
        self.part(CompactBehaviour::Spare)
    }

    /// In the compact layout, it has a line of its row to itself, and the buttons beside it fill theirs.
    pub fn own_line(self) -> Self {
        self.part(CompactBehaviour::OwnLine)
    }

    pub fn with(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    pub fn with_all(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// An absent child keeps its place, so that those after it keep their entities.
    pub fn maybe(self, child: Option<Self>) -> Self {
        self.with(
            child
                .unwrap_or_else(|| Self::new(WidgetContent::Empty).node(|node| node.display = Display::None)),
        )
    }

    pub fn node(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.look.node);
        self
    }

    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.look.name = name.into();
        self
    }

    pub fn role(mut self, role: WidgetRole) -> Self {
        self.look.role = role;
        self
    }

    pub fn tone(mut self, tone: Tone) -> Self {
        self.look.tone = tone;
        self
    }

    pub fn fill(mut self, fill: Tone) -> Self {
        self.look.fill = fill;
        self
    }

    pub fn edge(mut self, edge: Tone) -> Self {
        self.look.edge = edge;
        self.node(|node| node.border = px(1).all())
    }

    pub fn strong_edge(self, edge: Tone) -> Self {
        self.edge(edge).node(|node| node.border = px(super::theme::size::STRONG_EDGE).all())
    }

    pub fn bold(mut self) -> Self {
        self.look.weight = 620;
        self
    }

    /// Centres text, or the children of a row or column.
    pub fn centred(mut self) -> Self {
        self.look.centred = true;
        self.node(|node| {
            node.align_items = AlignItems::Center;
            node.justify_content = JustifyContent::Center;
        })
    }

    pub fn one_line(mut self) -> Self {
        self.look.wraps = false;
        self
    }

    /// Takes the room that is left, and gives way when there is too little.
    pub fn grow(self) -> Self {
        // Bevy would measure text at any least size that it is given.
        let least = if self.look.content == WidgetContent::Empty { px(0) } else { Val::Auto };
        self.node(|node| {
            node.flex_grow = 1.0;
            node.flex_shrink = 1.0;
            node.flex_basis = px(0);
            node.min_width = least;
            node.min_height = least;
        })
    }

    pub fn width(self, width: f32) -> Self {
        self.node(|node| (node.width, node.flex_shrink) = (px(width), 0.0))
    }

    pub fn height(self, height: f32) -> Self {
        self.node(|node| (node.height, node.flex_shrink) = (px(height), 0.0))
    }

    /// In spacing units, as is `pad`.
    pub fn gap(self, units: f32) -> Self {
        self.node(|node| {
            node.row_gap = px(units * super::theme::UNIT);
            node.column_gap = px(units * super::theme::UNIT);
        })
    }

    pub fn pad(self, across: f32, down: f32) -> Self {
        self.node(|node| {
            node.padding = UiRect::axes(px(across * super::theme::UNIT), px(down * super::theme::UNIT))
        })
    }

    pub fn round(self, radius: f32) -> Self {
        self.node(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn square(self, side: f32) -> Self {
        self.width(side).height(side)
    }

    pub fn least_height(self, height: f32) -> Self {
        self.node(|node| node.min_height = px(height))
    }

    /// Keeps its size when its row is too short.
    pub fn firm(self) -> Self {
        self.node(|node| node.flex_shrink = 0.0)
    }

    /// Lays its children out from top to bottom.
    pub fn stacked(self) -> Self {
        self.node(|node| node.flex_direction = FlexDirection::Column)
    }

    pub fn wrap(self) -> Self {
        self.node(|node| node.flex_wrap = FlexWrap::Wrap)
    }

    pub fn clip(self) -> Self {
        self.node(|node| node.overflow = Overflow::clip())
    }

    /// Out of the flow, at a place in its parent.
    pub fn at(self, left: Val, bottom: Val) -> Self {
        self.node(|node| {
            node.position_type = PositionType::Absolute;
            node.left = left;
            node.bottom = bottom;
        })
    }
}
