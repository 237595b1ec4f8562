//! A widget as a plain value, and the builder methods that style it.

use accesskit::{Live, Role};
use bevy::prelude::*;

use super::size::{BODY, STRONG_EDGE, UNIT};
use crate::{
    art::{Palette, Piece, Rgb},
    game::{
        messages::{Action, ValueAction},
        stage::colours::colour,
    },
    maze::Tile,
};

/// A colour named by its purpose, so that a widget follows the palette.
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
    /// White, which leaves a picture's colours as they are.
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

/// What a widget is for, which decides how it takes the pointer and the focus.
#[derive(Component, Clone, Debug, PartialEq)]
pub enum WidgetRole {
    /// The pointer passes through to what lies behind.
    Passive,
    /// The widget blocks the pointer, and does nothing.
    Solid,
    /// A button that is `first` takes the focus when its screen opens.
    Button {
        action: Action,
        first: bool,
    },
    /// A button that only a screen reader shows, for what others do on the board.
    ReaderButton {
        action: Action,
    },
    Field {
        on_change: ValueAction<String>,
        on_enter: Action,
    },
    /// A slider's values are from 0 to 1.
    Slider {
        value: f32,
        on_change: ValueAction<f32>,
    },
    /// A picture that reports where it was clicked, from 0 to 1 across and down.
    Map {
        on_click: ValueAction<Vec2>,
    },
    Scroll,
    Scrollbar,
    /// The space in which the board is shown.
    Board,
    /// The widget lies over the bottom of the screen, and the board keeps clear of it. The pointer passes through.
    Cover,
    /// The place that a picked-up key or coin flies to.
    Slot(Tile),
}

impl WidgetRole {
    pub fn takes_focus(&self) -> bool {
        matches!(self, Self::Button { .. } | Self::Field { .. })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum WidgetContent {
    Empty,
    Text(String),
    /// The key that is bound to this action, if there is one.
    Shortcut(Action),
    Piece(Piece),
    Image(Handle<Image>),
    Field(String),
}

/// All of a widget but its children. The widget's entity keeps a copy, to compare the next description with.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct WidgetProps {
    /// Widgets with different names never share an entity, and so share no scroll position or focus.
    pub name: String,
    /// What a screen reader is told. `accessibility` fills in whatever follows from the role and the text.
    pub accessible: accesskit::Node,
    pub node: Node,
    pub content: WidgetContent,
    pub role: WidgetRole,
    pub fill: Tone,
    pub edge: Tone,
    /// The colour of the text or the picture.
    pub tone: Tone,
    /// The font size.
    pub size: f32,
    pub weight: u16,
    pub centred: bool,
    pub wraps: bool,
}

/// What becomes of a widget in the compact layout of a phone. A sheet is a scrolling panel at the screen's edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CompactBehaviour {
    Plain,
    /// The widget is left out.
    Hidden,
    /// The widget has a line of its row to itself.
    OwnLine,
    /// The padding and the gaps shrink.
    Bar,
    /// Within a sheet, which scrolls as a whole, only the widget's content stays.
    Scrolling,
    /// The widget becomes a sheet.
    Dialog,
    /// The widget stays in sight while its sheet scrolls.
    Footer,
}

#[derive(Clone, Debug)]
pub struct Widget {
    pub(super) compact: CompactBehaviour,
    pub(super) props: WidgetProps,
    pub(super) children: Vec<Widget>,
}

impl Widget {
    pub(super) fn new(content: WidgetContent) -> Self {
        let props = WidgetProps {
            name: String::new(),
            accessible: accesskit::Node::new(Role::GenericContainer),
            node: Node::default(),
            content,
            role: WidgetRole::Passive,
            fill: Tone::Clear,
            edge: Tone::Clear,
            tone: Tone::Text,
            size: BODY,
            weight: 400,
            centred: false,
            wraps: true,
        };
        Self { compact: CompactBehaviour::Plain, props, children: Vec::new() }
    }

    pub(super) fn when_compact(mut self, compact: CompactBehaviour) -> Self {
        self.compact = compact;
        self
    }

    /// The compact layout leaves this widget out.
    pub fn hide_when_compact(self) -> Self {
        self.when_compact(CompactBehaviour::Hidden)
    }

    /// In the compact layout, this widget has a line of its row to itself, and the buttons beside it fill the other
    /// lines.
    pub fn own_line(self) -> Self {
        self.when_compact(CompactBehaviour::OwnLine)
    }

    pub fn with(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    pub fn with_all(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Adds a child if there is one. An absent child keeps its place, so that the later children keep their entities.
    pub fn maybe(self, child: Option<Self>) -> Self {
        let placeholder = || Self::new(WidgetContent::Empty).node(|node| node.display = Display::None);
        self.with(child.unwrap_or_else(placeholder))
    }

    pub fn node(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.props.node);
        self
    }

    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.props.name = name.into();
        self
    }

    /// What a screen reader says for this widget, in place of the text inside it.
    pub fn labelled(mut self, label: impl Into<String>) -> Self {
        self.props.accessible.set_label(label.into());
        self
    }

    /// A screen reader says this widget's words whenever they appear or change.
    pub fn announced(mut self) -> Self {
        self.props.accessible.set_live(Live::Polite);
        self
    }

    pub fn role(mut self, role: WidgetRole) -> Self {
        self.props.role = role;
        self
    }

    pub fn tone(mut self, tone: Tone) -> Self {
        self.props.tone = tone;
        self
    }

    pub fn fill(mut self, fill: Tone) -> Self {
        self.props.fill = fill;
        self
    }

    pub fn edge(mut self, edge: Tone) -> Self {
        self.props.edge = edge;
        self.node(|node| node.border = px(1).all())
    }

    pub fn strong_edge(self, edge: Tone) -> Self {
        self.edge(edge).node(|node| node.border = px(STRONG_EDGE).all())
    }

    pub fn bold(mut self) -> Self {
        self.props.weight = 620;
        self
    }

    /// Centres text, or the children of a row or column.
    pub fn centred(mut self) -> Self {
        self.props.centred = true;
        self.node(|node| {
            node.align_items = AlignItems::Center;
            node.justify_content = JustifyContent::Center;
        })
    }

    pub fn one_line(mut self) -> Self {
        self.props.wraps = false;
        self
    }

    /// Takes the room that is left, and gives way when there is too little.
    pub fn grow(self) -> Self {
        // Text keeps its automatic minimum, since Bevy would measure the text at any minimum size that it is given.
        let min = if self.props.content == WidgetContent::Empty { px(0) } else { Val::Auto };
        self.node(|node| {
            node.flex_grow = 1.0;
            node.flex_shrink = 1.0;
            node.flex_basis = px(0);
            node.min_width = min;
            node.min_height = min;
        })
    }

    pub fn width(self, width: f32) -> Self {
        self.no_shrink().node(|node| node.width = px(width))
    }

    pub fn height(self, height: f32) -> Self {
        self.no_shrink().node(|node| node.height = px(height))
    }

    /// The gap between the children, in multiples of [`UNIT`].
    pub fn gap(self, units: f32) -> Self {
        self.node(|node| {
            node.row_gap = px(units * UNIT);
            node.column_gap = px(units * UNIT);
        })
    }

    /// The padding, in multiples of [`UNIT`].
    pub fn pad(self, across: f32, down: f32) -> Self {
        self.node(|node| node.padding = UiRect::axes(px(across * UNIT), px(down * UNIT)))
    }

    pub fn round(self, radius: f32) -> Self {
        self.node(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn square(self, side: f32) -> Self {
        self.width(side).height(side)
    }

    pub fn min_height(self, height: f32) -> Self {
        self.node(|node| node.min_height = px(height))
    }

    /// Keeps the widget's size when its row is too short.
    pub fn no_shrink(self) -> Self {
        self.node(|node| node.flex_shrink = 0.0)
    }

    /// Lays the children out from top to bottom.
    pub fn stacked(self) -> Self {
        self.node(|node| node.flex_direction = FlexDirection::Column)
    }

    pub fn wrap(self) -> Self {
        self.node(|node| node.flex_wrap = FlexWrap::Wrap)
    }

    pub fn clip(self) -> Self {
        self.node(|node| node.overflow = Overflow::clip())
    }

    /// Positions the widget absolutely within its parent.
    pub fn at(self, left: Val, bottom: Val) -> Self {
        self.node(|node| {
            node.position_type = PositionType::Absolute;
            node.left = left;
            node.bottom = bottom;
        })
    }
}
