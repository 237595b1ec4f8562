//! A pack of one's own as a list, with figures and problems beside each level.

use bevy::prelude::*;

use super::{History, exchange, ratings::Ratings};
use crate::{
    game::{
        messages::{Action, Phase, Screen, Slot, act, act_with, back},
        services::library::{self, Browsing, Catalogue},
        stage::{
            previews::Previews,
            widgets::{Tone, Viewport, Widget, show_screen, theme::*},
        },
    },
    solver::Outcome,
    words::{brief, count, sentence},
};

/// A long pack is listed around its selected level.
const MOST_ROWS: usize = 80;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        describe.pipe(show_screen).run_if(in_state(Screen::Pack)).in_set(Phase::Describe),
    );
}

fn describe(
    catalogue: Catalogue,
    browsing: Res<Browsing>,
    (history, ratings): (Res<History>, Res<Ratings>),
    viewport: Res<Viewport>,
    mut previews: Previews,
) -> Widget {
    let Some(shelf) = catalogue.library.shelf(&browsing.shelf) else { return screen("pack") };
    let any = !shelf.entries.is_empty();
    let name = heading(brief(&shelf.name, viewport.pick(size::NAME_BESIDE_BUTTONS))).one_line().firm();
    let top = bar()
        .with(button("Back", back()))
        .with(
            row()
                .grow()
                .clip()
                .pad(1.0, 0.0)
                .with(name)
                .with(small(count(shelf.entries.len(), "level")).one_line()),
        )
        .with(button("Rename pack", act(super::ask_pack_name)))
        .with(button("Delete pack", act(super::delete_pack)))
        .with(button("Export…", act(exchange::ask_where_to_export)).enabled(any));

    let first =
        history.selected.saturating_sub(MOST_ROWS / 2).min(shelf.entries.len().saturating_sub(MOST_ROWS));
    let rows = catalogue.levels(&browsing.shelf).skip(first).take(MOST_ROWS).map(|(slot, asset)| {
        let keyless = (!asset.maze.keys().covers(asset.maze.locks()))
            .then(|| asset.sheet().warnings())
            .and_then(|warnings| Some(sentence(&warnings.first()?.message)));
        let problem = if let Some(Outcome::Unsolvable(why)) = previews.outcome(asset) {
            Some(sentence(&why.to_string()))
        } else {
            keyless
        };
        let name = column()
            .gap(0.0)
            .grow()
            .clip()
            .with(text(format!("{}. {}", slot.level + 1, asset.details.title(40))).one_line());
        pressable(act_with(super::select, slot.level))
            .pad(1.0, 0.5)
            .gap(1.5)
            .selected(slot.level == history.selected)
            .with(
                row()
                    .centred()
                    .width(size::ROW_PICTURE.x)
                    .height(size::ROW_PICTURE.y)
                    .with(previews.thumbnail(asset, size::ROW_PICTURE)),
            )
            .with(name.maybe(problem.map(|problem| small(problem).tone(Tone::Bad))))
            .with(ratings.show(&asset.id, previews.par_words(asset)))
    });
    let list =
        column().gap(0.75).with_all(rows).maybe((!any).then(|| {
            text("No levels yet. Draw a new one, or add one that you have saved.").tone(Tone::Muted)
        }));

    let on_level = |label: &str, action: Action| button(label, action).enabled(any);
    let reorder = row()
        .with(on_level("Earlier", act_with(super::move_level, -1)).grow())
        .with(on_level("Later", act_with(super::move_level, 1)).grow());
    let commands = column()
        .gap(0.75)
        .with(button("New level", act(super::add_blank)).first())
        .with(button("Add a saved level…", act(exchange::ask_what_to_add)))
        .with(small("The selected level").node(|node| node.margin.top = px(UNIT)))
        .with(on_level("Play", library::play(Slot { shelf: shelf.id.clone(), level: history.selected })))
        .with(on_level("Edit", act(super::edit_level)))
        .with(on_level("Rename", act(super::ask_level_name)))
        .with(on_level("Duplicate", act(super::duplicate_level)))
        .with(reorder)
        .with(on_level("Delete", act(super::delete_level)))
        .with(
            button("Undo", act(super::undo))
                .enabled(!history.undo.is_empty())
                .node(|node| node.margin.top = px(UNIT)),
        );
    screen("pack").with(top).with(
        middle()
            .with(column().grow().pad(2.0, 1.5).with(scrolling(list)))
            .with(side_panel(size::COMMAND_PANEL).with(scrolling(commands))),
    )
}
