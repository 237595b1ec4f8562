//! The frame that play, plan, review, editor and lab share: a bar above and below, and panels beside the board.
//!
//! In the compact layout, for phones, the panels become sheets: tabbed pages that show one at a time. Everything but
//! the board then lies in one column, which goes above and below the board or, on a sideways screen, beside it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Tone, Viewport, Widget, WidgetRole, compact::without_scrolling, theme::*, widget::CompactBehaviour,
};
use crate::game::messages::{Screen, act_with};

pub fn plugin(app: &mut App) {
    app.init_resource::<ChosenSheet>().add_systems(
        PreUpdate,
        (|mut chosen: ResMut<ChosenSheet>| *chosen = default()).run_if(state_changed::<Screen>),
    );
}

pub struct Scaffold {
    pub name: &'static str,
    /// The top and the bottom are each a [`bar`].
    pub top: Widget,
    pub bottom: Widget,
    /// Each side is a [`side_panel`], with the name of its sheet.
    pub left: Option<(&'static str, Widget)>,
    pub right: Option<(&'static str, Widget)>,
    /// A line across the whole screen, under the top bar.
    pub banner: Option<Widget>,
    /// One row right under the board.
    pub under_board: Option<Widget>,
    /// No sheet is open at first.
    pub starts_folded: bool,
}

/// The sheet that the player has opened or folded on this screen. `None` leaves that to the scaffold.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct ChosenSheet(Option<SheetChoice>);

#[derive(Clone, Copy, PartialEq)]
enum SheetChoice {
    Open(usize),
    Folded,
}

/// The viewport and the chosen sheet, which a [`Scaffold`] is built to fit.
#[derive(SystemParam, Deref)]
pub struct ScaffoldSpace<'w> {
    #[deref]
    viewport: Res<'w, Viewport>,
    chosen: Res<'w, ChosenSheet>,
}

fn choose_sheet(In(choice): In<SheetChoice>, mut chosen: ResMut<ChosenSheet>) {
    chosen.0 = Some(choice);
}

impl Scaffold {
    pub fn new(name: &'static str, top: Widget, bottom: Widget) -> Self {
        Self {
            name,
            top,
            bottom,
            left: None,
            right: None,
            banner: None,
            under_board: None,
            starts_folded: false,
        }
    }

    pub fn build(mut self, space: &ScaffoldSpace) -> Widget {
        self.banner = self.banner.map(|banner| banner.node(|node| node.margin = px(UNIT).all()));
        self.under_board =
            self.under_board.map(|row| row.centred().fill(Tone::Ground).role(WidgetRole::Solid));
        if space.is_compact() {
            return self.compact(space);
        }
        let [left, right] = [self.left, self.right].map(|side| side.map(|(_, panel)| panel));
        screen(self.name)
            .with(self.top)
            .maybe(self.banner)
            .with(middle().maybe(left).with(board(self.under_board)).maybe(right))
            .with(self.bottom)
    }

    fn compact(self, space: &ScaffoldSpace) -> Widget {
        let sheets: Vec<(&str, Widget)> = self.left.into_iter().chain(self.right).map(as_sheet).collect();
        let mut bottom = Some(self.bottom);
        let can_fold = !space.is_sideways();
        let choice = match space.chosen.0 {
            Some(SheetChoice::Open(index)) => SheetChoice::Open(index),
            Some(SheetChoice::Folded) if can_fold => SheetChoice::Folded,
            None if can_fold && self.starts_folded => SheetChoice::Folded,
            Some(SheetChoice::Folded) | None => SheetChoice::Open(0),
        };
        let has_tabs = sheets.len() > usize::from(!can_fold);
        let tabs = has_tabs.then(|| tabs(sheets.iter().map(|&(name, _)| name), choice, can_fold));
        let open = sheets.into_iter().enumerate().find(|&(index, _)| choice == SheetChoice::Open(index));
        let open = open.map(|(_, (name, content))| sheet(content).named(name));
        let mut under_board =
            self.under_board.map(|row| row.height(size::COMPACT_ADVICE_HEIGHT).pad(1.5, 0.25));
        if !space.is_sideways() {
            return screen(self.name)
                .with(self.top)
                .maybe(self.banner)
                .with(board(under_board))
                .maybe(tabs)
                .maybe(
                    open.map(|sheet| sheet.node(|node| node.flex_basis = px(space.y * size::SHEET_FRACTION))),
                )
                .maybe(bottom);
        }
        // With no sheet, the row under the board moves into the column, which leaves the board the whole height.
        let filling = open.unwrap_or_else(|| {
            let advice = under_board.take().map(|row| row.fill(Tone::Clear).pad(0.0, 0.0));
            let bar = bottom
                .take_if(|bar| bar.props.name == "won")
                .map(|bar| bar.when_compact(CompactBehaviour::Plain));
            sheet(column().maybe(self.banner).maybe(advice).maybe(bar.map(|bar| bar.pad(0.0, 0.0))))
        });
        let tray = column().gap(0.0).width(size::TRAY).fill(Tone::Panel).role(WidgetRole::Solid);
        let tray = tray.with(self.top).maybe(tabs).with(filling.grow()).maybe(bottom);
        screen(self.name).with(middle().with(board(under_board)).with(tray))
    }
}

fn board(under_board: Option<Widget>) -> Widget {
    column().gap(0.0).grow().with(column().grow().role(WidgetRole::Board)).maybe(under_board)
}

fn as_sheet((name, panel): (&'static str, Widget)) -> (&'static str, Widget) {
    (name, column().with_all(panel.children.into_iter().map(without_scrolling)))
}

/// A tab for each sheet. Pressing the open sheet's tab folds the sheet away.
fn tabs<'n>(names: impl Iterator<Item = &'n str>, choice: SheetChoice, can_fold: bool) -> Widget {
    let tab = |(index, name): (usize, &str)| {
        let is_open = choice == SheetChoice::Open(index);
        let next = if is_open && can_fold { SheetChoice::Folded } else { SheetChoice::Open(index) };
        let label = match (can_fold, is_open) {
            (false, _) => name.into(),
            (true, true) => format!("{name}  ↓"),
            (true, false) => format!("{name}  ↑"),
        };
        chip(label, act_with(choose_sheet, next)).selected(is_open).grow()
    };
    bar().with_all(names.enumerate().map(tab))
}
