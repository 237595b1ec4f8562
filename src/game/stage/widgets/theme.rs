//! The widgets that screens are made of. Screens import all of this module, and get the sizes with it.

use accesskit::Role;
use bevy::prelude::*;

pub use super::size::{self, LARGE, RADIUS, SMALL, UNIT};
use super::widget::{CompactBehaviour, Tone, Widget, WidgetContent, WidgetRole};
use crate::{
    art::{Palette, Piece, Rgb},
    game::messages::{Action, ValueAction},
    maze::Tile,
};

pub fn block() -> Widget {
    Widget::new(WidgetContent::Empty)
}

pub fn row() -> Widget {
    block().gap(1.0).no_shrink().node(|node| node.align_items = AlignItems::Center)
}

pub fn column() -> Widget {
    block().gap(1.0).no_shrink().stacked()
}

/// Buttons in as many even columns as fit, for a menu on a phone.
pub fn tiled(buttons: impl IntoIterator<Item = Widget>) -> Widget {
    block().gap(0.75).no_shrink().with_all(buttons).node(|node| {
        node.display = Display::Grid;
        let min = MinTrackSizingFunction::Px(size::MENU_TILE);
        node.grid_template_columns = RepeatedGridTrack::minmax(
            GridTrackRepetition::AutoFill,
            min,
            MaxTrackSizingFunction::Fraction(1.0),
        );
    })
}

pub fn spacer() -> Widget {
    block().grow()
}

pub fn text(words: impl Into<String>) -> Widget {
    Widget::new(WidgetContent::Text(words.into()))
}

pub fn small(words: impl Into<String>) -> Widget {
    text(words).sized(SMALL).tone(Tone::Muted)
}

pub fn heading(words: impl Into<String>) -> Widget {
    let mut heading = text(words).sized(LARGE).bold().announced();
    heading.props.accessible.set_role(Role::Heading);
    heading
}

/// The game's name, on the title screen.
pub fn wordmark() -> Widget {
    heading("keymaze").sized(2.0 * LARGE).one_line()
}

pub fn icon(piece: Piece, size: f32) -> Widget {
    Widget::new(WidgetContent::Piece(piece)).tone(Tone::Plain).square(size)
}

/// A tile on a patch of floor.
pub fn tile_sample(tile: Tile) -> Widget {
    let patch =
        block().round(size::SMALL_RADIUS).fill(Tone::Exact(Palette::CALM.floor)).pad(0.25, 0.25).no_shrink();
    patch.with(icon(Piece::of(tile), size::PALETTE_ICON))
}

/// An image with the proportions of `shape`, as large as fits into `max_size`.
pub fn picture(image: Handle<Image>, shape: Vec2, max_size: Vec2) -> Widget {
    let size = shape * (max_size / shape).min_element();
    Widget::new(WidgetContent::Image(image))
        .tone(Tone::Plain)
        .width(size.x.round().max(1.0))
        .height(size.y.round().max(1.0))
}

pub fn stars(earned: u8, size: f32) -> Widget {
    row().labelled(format!("{earned} of 3 stars")).gap(size / 64.0).with_all((1..=3).map(|star| {
        if star <= earned {
            icon(Piece::Star, size).tone(Tone::Accent)
        } else {
            icon(Piece::HollowStar, size).tone(Tone::Muted)
        }
    }))
}

/// A sample of a colour on the board, and what it means.
pub fn swatch(colour: Rgb, meaning: &str) -> Widget {
    row()
        .gap(0.5)
        .with(block().square(12.0).round(3.0).fill(Tone::Exact(colour)))
        .with(small(meaning).one_line())
}

pub fn keycap(key: impl Into<String>) -> Widget {
    row()
        .pad(0.75, 0.125)
        .round(5.0)
        .fill(Tone::Raised)
        .edge(Tone::Line)
        .with(small(key).tone(Tone::Text).one_line())
}

/// A button with any content.
pub fn pressable(action: Action) -> Widget {
    row().round(RADIUS).fill(Tone::Raised).edge(Tone::Line).role(WidgetRole::Button { action, first: false })
}

/// A button that only a screen reader shows.
pub fn reader_button(label: impl Into<String>, action: Action) -> Widget {
    block().role(WidgetRole::ReaderButton { action }).labelled(label).at(px(0), px(0))
}

/// A button with a label, and with its shortcut if it has one.
pub fn button(label: impl Into<String>, action: Action) -> Widget {
    let shortcut =
        Widget::new(WidgetContent::Shortcut(action.clone())).sized(SMALL).tone(Tone::Muted).one_line();
    let face = pressable(action)
        .pad(1.5, 0.0)
        .height(size::BUTTON)
        .node(|node| node.justify_content = JustifyContent::SpaceBetween);
    face.with(text(label).one_line()).with(shortcut)
}

/// A smaller button, for where there are many.
pub fn chip(label: impl Into<String>, action: Action) -> Widget {
    let mut chip = button(label, action).pad(1.0, 0.0).gap(0.75).height(size::CHIP);
    chip.children[0].props.size = SMALL;
    chip
}

pub fn toggle(label: &str, on: bool, action: Action) -> Widget {
    let edge = if on { Tone::Accent } else { Tone::Muted };
    let mark = block().centred().square(14.0).round(4.0).strong_edge(edge);
    let mark = mark.maybe(on.then(|| block().square(6.0).round(1.0).fill(Tone::Accent)));
    let mut toggle = chip(label, action);
    toggle.children[0].props.node.flex_grow = 1.0;
    toggle.children.insert(0, mark);
    toggle.props.accessible.set_role(Role::CheckBox);
    toggle.props.accessible.set_toggled(on.into());
    toggle
}

/// A label, and a value between a less and a more button.
pub fn stepper(label: &str, value: impl Into<String>, action: impl Fn(i32) -> Action) -> Widget {
    let step = |sign: &str, by: i32| pressable(action(by)).centred().square(32.0).with(text(sign).bold());
    let value = value.into();
    let shown = text(&value).one_line().labelled(format!("{label}: {value}")).announced();
    row()
        .with(text(label).grow().labelled(""))
        .with(step("−", -1).labelled(format!("{label}: less")))
        .with(row().centred().width(128.0).with(shown))
        .with(step("+", 1).labelled(format!("{label}: more")))
}

/// A track with a knob on it, for a value from 0 to 1.
pub fn slider(label: &str, value: f32, on_change: fn(f32) -> Action) -> Widget {
    let track = |part: f32, tone: Tone| {
        meter_bar(part, tone).at(px(0), percent(50)).node(|node| node.margin.bottom = px(-3))
    };
    let knob = block()
        .square(16.0)
        .round(8.0)
        .fill(Tone::Text)
        .at(percent(100.0 * value), percent(50))
        .node(|node| node.margin = UiRect { left: px(-8), bottom: px(-8), ..default() });
    let bar = block()
        .height(size::CHIP)
        .role(WidgetRole::Slider { value, on_change: ValueAction(on_change) })
        .node(|node| {
            node.flex_grow = 1.0;
            node.margin = UiRect::horizontal(px(1.5 * UNIT));
        });
    bar.labelled(label).with(track(1.0, Tone::Hover)).with(track(value, Tone::Accent)).with(knob)
}

/// A bar that is filled to `part`, from 0 to 1.
pub fn progress_bar(part: f32) -> Widget {
    meter_bar(1.0, Tone::Hover).with(meter_bar(part, Tone::Accent))
}

fn meter_bar(part: f32, tone: Tone) -> Widget {
    block().height(6.0).round(3.0).fill(tone).node(|node| node.width = percent(100.0 * part))
}

/// How a mark on the board looks, for a legend.
pub enum LegendMark {
    Line(Rgb),
    Dots(Rgb),
    Badge(Rgb, &'static str),
}

pub fn legend_entry(mark: LegendMark, meaning: &str) -> Widget {
    let mark = match mark {
        LegendMark::Line(colour) => block().width(26.0).height(3.0).fill(Tone::Exact(colour)),
        LegendMark::Dots(colour) => {
            row().gap(0.25).with_all((0..4).map(|_| block().square(5.0).round(3.0).fill(Tone::Exact(colour))))
        }
        LegendMark::Badge(colour, words) => {
            let pill = row().centred().width(28.0).height(14.0).round(7.0).fill(Tone::Exact(colour));
            pill.with(small(words).tone(Tone::Plain).one_line())
        }
    };
    let ground = row().centred().width(32.0).height(16.0).round(size::TINY_RADIUS).fill(Tone::Plain);
    row().gap(0.75).with(ground.with(mark)).with(small(meaning).one_line())
}

pub fn field(label: &str, value: &str, on_change: fn(String) -> Action, on_enter: Action) -> Widget {
    let role = WidgetRole::Field { on_change: ValueAction(on_change), on_enter };
    let field = Widget::new(WidgetContent::Field(value.into())).role(role).labelled(label).one_line();
    field
        .pad(1.0, 1.0)
        .round(RADIUS)
        .fill(Tone::Ground)
        .edge(Tone::Line)
        .no_shrink()
        .node(|node| node.width = percent(100))
}

/// Scrolls `content` when it is too tall, with a scrollbar.
pub fn scrolling(content: Widget) -> Widget {
    // The padding leaves room for a focus ring.
    let view = column().role(WidgetRole::Scroll).node(|node| {
        node.overflow = Overflow::scroll_y();
        node.flex_grow = 1.0;
        node.flex_shrink = 1.0;
        node.min_width = px(0);
        node.width = px(0);
        node.padding = UiRect { right: px(12), ..px(4).all() };
    });
    let bar = block().role(WidgetRole::Scrollbar).node(|node| {
        node.position_type = PositionType::Absolute;
        node.right = px(0);
        node.width = px(10);
        node.height = percent(100);
    });
    block().when_compact(CompactBehaviour::Scrolling).with(view.with(content)).with(bar).node(|node| {
        node.min_height = px(0);
        node.flex_shrink = 1.0;
        node.margin = UiRect { left: px(-4), right: px(-12), ..default() };
    })
}

pub fn screen(name: &str) -> Widget {
    column().gap(0.0).named(name).node(|node| (node.width, node.height) = (percent(100), percent(100)))
}

/// A strip across the top or the bottom of a screen.
pub fn bar() -> Widget {
    row().when_compact(CompactBehaviour::Bar).pad(2.0, 1.0).fill(Tone::Panel).role(WidgetRole::Solid)
}

/// The part of a screen between its bars.
pub fn middle() -> Widget {
    block().grow()
}

/// A line of advice, for under the board.
pub fn advice_line(words: impl Into<String>, tone: Tone) -> Widget {
    row().height(size::ADVICE_HEIGHT).pad(2.0, 0.0).with(text(words).tone(tone).centred())
}

/// A figure in a column of a table.
pub fn table_cell(figure: Widget) -> Widget {
    row()
        .width(size::TABLE_CELL)
        .node(|node| node.justify_content = JustifyContent::End)
        .with(figure.one_line())
}

pub fn side_panel(width: f32) -> Widget {
    column().width(width).pad(1.5, 1.5).fill(Tone::Panel).role(WidgetRole::Solid)
}

/// A scrolling panel, which takes the place of a side panel in the compact layout of a phone.
pub fn sheet(content: Widget) -> Widget {
    let sheet = column().pad(1.5, 0.0).fill(Tone::Panel).role(WidgetRole::Solid);
    sheet.with(scrolling(content)).node(|node| node.min_height = px(0))
}

pub fn card() -> Widget {
    column().gap(0.5).pad(1.25, 1.0).round(RADIUS).fill(Tone::Raised)
}

/// A row of a list: a name, which is cut off if it is long, and a remark under the name.
pub fn named_line(name: &str, remark: impl Into<String>) -> Widget {
    row().with(column().gap(0.25).grow().clip().with(text(name).one_line()).with(small(remark)))
}

/// A card with an edge in `tone`, for an error or a warning.
pub fn banner(tone: Tone) -> Widget {
    card().fill(Tone::Panel).edge(tone).role(WidgetRole::Solid)
}

/// A panel in the middle of the dimmed screen. A dialog with another `name` gets new entities.
pub fn dialog(name: &str, width: f32, content: Widget) -> Widget {
    let panel =
        content.gap(1.5).width(width).pad(3.0, 2.5).round(2.0 * RADIUS).fill(Tone::Panel).edge(Tone::Line);
    screen(name)
        .when_compact(CompactBehaviour::Dialog)
        .centred()
        .fill(Tone::Scrim)
        .role(WidgetRole::Solid)
        .with(panel.node(|node| node.max_height = percent(96)))
}

/// A dialog at the left edge, which leaves the rest of the screen undimmed.
pub fn side_dialog(name: &str, width: f32, content: Widget) -> Widget {
    let mut dialog =
        dialog(name, width, content).fill(Tone::Clear).node(|node| node.align_items = AlignItems::Start);
    dialog.children[0].props.node.padding = px(1.5 * UNIT).all();
    dialog
}

/// The buttons at the foot of a dialog.
pub fn footer() -> Widget {
    row()
        .when_compact(CompactBehaviour::Footer)
        .wrap()
        .node(|node| (node.justify_content, node.margin.top) = (JustifyContent::End, px(UNIT / 2.0)))
}

impl Widget {
    fn sized(mut self, size: f32) -> Self {
        self.props.size = size;
        self
    }

    /// Makes this button take the focus when its screen opens, so that Enter presses it.
    pub fn first(mut self) -> Self {
        if let WidgetRole::Button { first, .. } = &mut self.props.role {
            *first = true;
        }
        self
    }

    /// Makes this the main button: in the accent colour, and [`Self::first`].
    pub fn primary(mut self) -> Self {
        for child in &mut self.children {
            child.props.tone = Tone::Exact(Rgb::INK);
        }
        self.children[0].props.weight = 620;
        self.fill(Tone::Accent).edge(Tone::Accent).first()
    }

    /// Marks the button that is the present choice among several.
    pub fn selected(mut self, selected: bool) -> Self {
        if selected {
            self.props.accessible.set_selected(true);
        }
        self.highlighted(selected)
    }

    pub fn highlighted(self, highlighted: bool) -> Self {
        if highlighted { self.fill(Tone::Hover).edge(Tone::Accent) } else { self }
    }

    /// A button that would do nothing is dimmed, but keeps its place in the focus order.
    pub fn enabled(mut self, enabled: bool) -> Self {
        if !enabled {
            for child in &mut self.children {
                child.props.tone = Tone::Muted;
            }
            self.props.fill = Tone::Panel;
            self.props.accessible.set_disabled();
        }
        self
    }

    /// Leaves a button's shortcut out, for where there is no room for it.
    pub fn hide_shortcut(mut self, hide: bool) -> Self {
        self.children.retain(|child| !hide || !matches!(child.props.content, WidgetContent::Shortcut(_)));
        self
    }
}
