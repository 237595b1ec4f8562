//! A pack of one's own as a list, with par and problems beside each level.

use bevy::prelude::*;

use super::{LevelsAction, PackAction, levels::Browsing, pack::PackDesk, previews::Previews};
use crate::{
    game::{
        Step,
        input::Action,
        library::{Catalogue, Slot},
        screens::Screen,
        ui::{self, Room, Tone, Widget, theme::*},
    },
    solver::Outcome,
    words::{brief, count, sentence},
};

/// A long pack is listed around its selected level.
const MOST_ROWS: usize = 80;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        describe.pipe(ui::show_screen).run_if(in_state(Screen::Pack)).in_set(Step::Describe),
    );
}

fn describe(
    catalogue: Catalogue,
    browsing: Res<Browsing>,
    desk: Res<PackDesk>,
    room: Res<Room>,
    mut previews: Previews,
) -> Widget {
    let Some(shelf) = catalogue.library.shelves.get(browsing.shelf) else { return screen("pack") };
    let (act, any) =
        (|label: &str, action: PackAction| button(label, Action::Pack(action)), !shelf.entries.is_empty());
    let top = bar()
        .with(button("Back", Action::Back))
        .with(
            row()
                .grow()
                .clip()
                .pad(1.0, 0.0)
                .with(
                    heading(brief(&shelf.name, if room.is_narrow() { 15 } else { 36 }))
                        .one_line()
                        .node(|node| node.flex_shrink = 0.0),
                )
                .with(small(count(shelf.entries.len(), "level")).one_line()),
        )
        .with(act("Rename pack", PackAction::Rename))
        .with(act("Delete pack", PackAction::DeletePack))
        .with(act("Export…", PackAction::Export).enabled(any));

    let first =
        desk.selected.saturating_sub(MOST_ROWS / 2).min(shelf.entries.len().saturating_sub(MOST_ROWS));
    let rows = catalogue.levels(browsing.shelf).skip(first).take(MOST_ROWS).map(|(slot, asset)| {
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
        pressable(Action::Pack(PackAction::Select(slot.level)))
            .pad(1.0, 0.5)
            .gap(1.5)
            .selected(slot.level == desk.selected)
            .with(
                row()
                    .centred()
                    .width(72.0)
                    .height(52.0)
                    .with(previews.thumbnail(asset, Vec2::new(72.0, 52.0))),
            )
            .with(name.maybe(problem.map(|problem| small(problem).tone(Tone::Bad))))
            .with(small(previews.par_words(asset)).one_line())
    });
    let list =
        column().gap(0.75).with_all(rows).maybe((!any).then(|| {
            text("No levels yet. Draw a new one, or add one that you have saved.").tone(Tone::Muted)
        }));

    let play = Action::Levels(LevelsAction::Play(Slot { shelf: browsing.shelf, level: desk.selected }));
    let on_level = [
        ("Edit", PackAction::Edit),
        ("Rename", PackAction::RenameLevel),
        ("Duplicate", PackAction::Duplicate),
    ];
    let reorder = row()
        .with(act("Earlier", PackAction::Move(-1)).grow().enabled(any))
        .with(act("Later", PackAction::Move(1)).grow().enabled(any));
    let commands = column()
        .gap(0.75)
        .with(act("New level", PackAction::AddBlank).first())
        .with(act("Add a saved level…", PackAction::Add))
        .with(small("The selected level").node(|node| node.margin.top = px(UNIT)))
        .with(button("Play", play).enabled(any))
        .with_all(on_level.map(|(label, action)| act(label, action).enabled(any)))
        .with(reorder)
        .with(act("Delete", PackAction::Delete).enabled(any))
        .with(
            act("Undo", PackAction::Undo)
                .enabled(!desk.undo.is_empty())
                .node(|node| node.margin.top = px(UNIT)),
        );
    screen("pack").with(top).with(
        middle()
            .with(column().grow().pad(2.0, 1.5).with(scrolling(list)))
            .with(side_panel(212.0).with(scrolling(commands))),
    )
}
