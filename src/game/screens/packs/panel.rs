//! The screen of one of the player's packs: a list of its levels, with figures and problems beside each level.

use bevy::prelude::*;

use super::{PackEditState, exchange, ratings::Ratings};
use crate::{
    game::{
        messages::{Action, LibraryPosition, Phase, Screen, act, act_with, back},
        services::library::{self, LibraryView, ShownPack},
        stage::{
            previews::Previews,
            widgets::{Tone, Viewport, Widget, show_screen, theme::*},
        },
    },
    solver::Outcome,
    words::{brief, count, sentence},
};

/// How many levels are listed. A longer pack shows the levels around its selected level.
const MOST_ROWS: usize = 80;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        describe.pipe(show_screen).run_if(in_state(Screen::Pack)).in_set(Phase::Describe),
    );
}

fn describe(
    library: LibraryView,
    shown_pack: Res<ShownPack>,
    state: Res<PackEditState>,
    ratings: Res<Ratings>,
    viewport: Res<Viewport>,
    mut previews: Previews,
) -> Widget {
    let Some(pack) = library.pack(&shown_pack.pack) else { return screen("pack") };
    let any = !pack.entries.is_empty();
    let name = heading(brief(&pack.name, viewport.pick(size::NAME_BESIDE_BUTTONS))).one_line().no_shrink();
    let levels = count(pack.entries.len(), "level");
    let summary =
        if pack.author.is_empty() { levels } else { format!("{levels}, by {}", brief(&pack.author, 30)) };
    let top = bar()
        .with(button("Back", back()))
        .with(row().grow().clip().pad(1.0, 0.0).with(name).with(small(summary).one_line()))
        .with(button("Share", act(exchange::share)).enabled(any));
    let on_pack = [
        button("Rename pack", act(super::ask_pack_name)),
        button("Author…", act(super::ask_author)),
        button("Delete pack", act(super::delete_pack).once()),
        button("Export…", act(exchange::export)).enabled(any),
    ];

    let first =
        state.selected.saturating_sub(MOST_ROWS / 2).min(pack.entries.len().saturating_sub(MOST_ROWS));
    let rows = library.levels(&shown_pack.pack).skip(first).take(MOST_ROWS).map(|(position, asset)| {
        let problem = match previews.pars.request(asset) {
            Some(Outcome::Unsolvable(why)) => Some(sentence(&why.to_string())),
            _ if asset.maze.keys().covers(asset.maze.locks()) => None,
            _ => asset.to_raw().warnings().first().map(|warning| sentence(&warning.message)),
        };
        let name = column()
            .gap(0.0)
            .grow()
            .clip()
            .with(text(format!("{}. {}", position.level + 1, asset.details.title(40))).one_line());
        let rating = ratings.show(&asset.id, previews.par_words(asset));
        let (name, beside) =
            if viewport.is_compact() { (name.with(rating), None) } else { (name, Some(rating)) };
        let picture = previews.thumbnail(asset, size::ROW_PICTURE);
        pressable(act_with(super::select, position.level))
            .pad(1.0, 0.5)
            .gap(1.5)
            .selected(position.level == state.selected)
            .with(row().centred().width(size::ROW_PICTURE.x).height(size::ROW_PICTURE.y).with(picture))
            .with(name.maybe(problem.map(|problem| small(problem).tone(Tone::Bad))))
            .maybe(beside)
    });
    let list =
        column().gap(0.75).with_all(rows).maybe((!any).then(|| {
            text("No levels yet. Draw a new one, or add one that you have saved.").tone(Tone::Muted)
        }));

    let on_level = |label: &str, action: Action| button(label, action).enabled(any);
    let adding = [
        button("New level", act(super::add_blank)).first(),
        button("Add a saved level…", act(exchange::ask_what_to_add)),
    ];
    let using = [
        on_level("Play", library::play(LibraryPosition { pack: pack.id.clone(), level: state.selected })),
        on_level("Edit", act(super::edit_level)),
        on_level("Rename", act(super::ask_level_name)),
        on_level("Duplicate", act(super::duplicate_level).once()),
    ];
    let moving =
        [("Earlier", -1), ("Later", 1)].map(|(label, by)| on_level(label, act_with(super::move_level, by)));
    let delete = on_level("Delete", act(super::delete_level).once());
    let undo = button("Undo", act(super::undo)).enabled(!state.undo.is_empty());
    let list = column().grow().pad(2.0, 1.5).with(scrolling(list).grow());
    if viewport.is_compact() {
        let buttons = adding.into_iter().chain(using).chain(moving).chain([delete, undo]).chain(on_pack);
        let commands = sheet(tiled(buttons)).pad(1.5, 0.5);
        let body = if viewport.is_sideways() {
            middle().with(list).with(commands.width(size::TRAY))
        } else {
            middle()
                .stacked()
                .with(list)
                .with(commands.node(|node| node.flex_basis = px(viewport.y * size::SHEET_FRACTION)))
        };
        return screen("pack").with(top).with(body);
    }
    let commands = column()
        .gap(0.75)
        .with_all(adding)
        .with(small("The selected level").node(|node| node.margin.top = px(UNIT)))
        .with_all(using)
        .with(row().with_all(moving.map(Widget::grow)))
        .with(delete)
        .with(undo.node(|node| node.margin.top = px(UNIT)));
    let side = side_panel(size::COMMAND_PANEL).with(scrolling(commands));
    screen("pack").with(top.with_all(on_pack)).with(middle().with(list).with(side))
}
