//! The frame that play, review, editor and lab share: a bar above and below, and panels beside the board.

use bevy::prelude::*;

use super::{Role, Tone, Widget, theme::*};

pub struct Scaffold {
    pub name: &'static str,
    /// Each is a [`bar`].
    pub top: Widget,
    pub bottom: Widget,
    /// Each is a [`side_panel`].
    pub left: Option<Widget>,
    pub right: Option<Widget>,
    /// Across the whole screen, under the top bar.
    pub banner: Option<Widget>,
    /// One row right under the board.
    pub under_board: Option<Widget>,
}

impl Scaffold {
    pub fn new(name: &'static str, top: Widget, bottom: Widget) -> Self {
        Self { name, top, bottom, left: None, right: None, banner: None, under_board: None }
    }

    pub fn build(self) -> Widget {
        let banner = self.banner.map(|banner| banner.node(|node| node.margin = px(UNIT).all()));
        let under_board = self.under_board.map(|row| row.centred().fill(Tone::Ground).role(Role::Solid));
        let centre = column().gap(0.0).grow().with(column().grow().role(Role::Board)).maybe(under_board);
        screen(self.name)
            .with(self.top)
            .maybe(banner)
            .with(middle().maybe(self.left).with(centre).maybe(self.right))
            .with(self.bottom)
    }
}
