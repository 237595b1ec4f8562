//! Level select's screen: packs down the side, and their levels as cards.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    browse, delete, edit, forget_folder,
    packs::{next_pack, pack_intro, pack_lists},
    show_history, step_pack,
};
use crate::{
    game::{
        messages::{
            Action, AskToOpen, Dialog, LevelAsset, LibraryPosition, NewDraft, Phase, Screen, act_with, back,
            go, open, send,
        },
        services::{
            bookmark::ContinueTarget,
            library::{self, Completion, LibraryView, PackListing, ShownPack},
            preferences::Preferences,
            records::Records,
            spoilers::hides_par,
        },
        stage::{
            previews::Previews,
            widgets::{Tone, Viewport, Widget, level_error, show_dialog, show_screen, theme::*},
        },
    },
    store::PackId,
    words::brief,
};

/// How many levels are shown at once.
const PAGE: usize = 48;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            describe.pipe(show_screen).run_if(in_state(Screen::Levels)),
            choose_pack.pipe(show_dialog).run_if(in_state(Dialog::Packs)),
        )
            .in_set(Phase::Describe),
    );
}

/// What the levels' cards are made from.
#[derive(SystemParam)]
struct Cards<'w> {
    records: Res<'w, Records>,
    preferences: Res<'w, Preferences>,
    viewport: Res<'w, Viewport>,
    previews: Previews<'w>,
}

fn describe(
    library: LibraryView,
    continue_target: ContinueTarget,
    shown_pack: Res<ShownPack>,
    mut cards: Cards,
) -> Widget {
    let go_on = continue_target.next().map(|(_, action)| action);
    let top = top_bar(&Completion::of(library.campaign(), &cards.records), go_on, &cards.viewport);
    let pack = library.pack(&shown_pack.pack);
    let content = pack.map(|pack| scrolling(pack_page(pack, shown_pack.level, &library, &mut cards)));
    if cards.viewport.is_compact() {
        return screen("levels").with(top).with(column().grow().pad(1.5, 0.5).maybe(content));
    }
    // The lists scroll apart, so that the long campaign never hides the player's own packs.
    let [bundled, yours] = pack_lists(&library, &shown_pack, &cards.records).map(scrolling);
    let yours = yours.no_shrink().node(|node| node.max_height = percent(40));
    let side = side_panel(size::LIST_PANEL).with(bundled.grow()).with(yours);
    screen("levels").with(top).with(middle().with(side).with(column().grow().pad(2.0, 1.5).maybe(content)))
}

fn choose_pack(library: LibraryView, shown_pack: Res<ShownPack>, records: Res<Records>) -> Widget {
    let buttons = footer().with(button("Open…", send(AskToOpen))).with(button("Close", back()));
    let list = scrolling(column().with_all(pack_lists(&library, &shown_pack, &records)));
    dialog("packs", size::NOTICE, column().with(heading("Packs")).with(list).with(buttons))
}

fn top_bar(campaign: &Completion, go_on: Option<Action>, viewport: &Viewport) -> Widget {
    let Completion { won, levels, stars } = campaign;
    let totals = if viewport.is_compact() {
        format!("{won}/{levels} · ★ {stars}")
    } else {
        format!("{won} of {levels} won · ★ {stars} of {}", 3 * levels)
    };
    bar()
        .gap(2.0)
        .with(button("Back", back()))
        .with(heading("Levels"))
        .with(row().grow().clip().with(small(totals).one_line()))
        .with(button("Open…", send(AskToOpen)).hide_shortcut(viewport.is_narrow()).hide_when_compact())
        .maybe(go_on.map(|action| button("Continue", action).highlighted(true)))
}

/// A pack's heading, and the page of cards that has the level with the index `current`.
fn pack_page(pack: &PackListing, current: usize, library: &LibraryView, cards: &mut Cards) -> Widget {
    let page = current / PAGE;
    let name = heading(brief(&pack.name, cards.viewport.pick(size::NAME))).one_line();
    let is_compact = cards.viewport.is_compact();
    let completion = Completion::of(library.levels(&pack.id), &cards.records);
    let Completion { won, levels: levels_in_all, stars } = completion;
    let totals =
        small(format!("{won} of {levels_in_all} won · ★ {stars} of {}", 3 * levels_in_all)).one_line();
    let command = match &pack.id {
        PackId::MyLevels => Some(button("New level", send(NewDraft))),
        PackId::Own(_) if pack.errors.is_empty() => Some(button("Edit pack", go(Screen::Pack))),
        PackId::Elsewhere(id) => Some(button("Remove from the list", act_with(forget_folder, id.clone()))),
        PackId::Own(_) | PackId::Campaign(_) | PackId::Unfinished => None,
    };
    let levels = library.levels(&pack.id).skip(page * PAGE).take(PAGE).map(|(position, asset)| {
        let own = [
            chip("Edit", act_with(edit, position.clone())),
            chip("Delete", act_with(delete, position.clone()).once()),
        ];
        let own = row().gap(0.5).with_all(own.map(|chip| chip.height(size::SMALL_CHIP).centred().grow()));
        let card = level_card(&position, asset, cards)
            .maybe(matches!(pack.id, PackId::MyLevels | PackId::Unfinished).then_some(own));
        if position.level == current { card.first() } else { card }
    });
    let pages = (0..pack.entries.len().div_ceil(PAGE)).filter(|_| pack.entries.len() > PAGE).map(|other| {
        let first = LibraryPosition { pack: pack.id.clone(), level: other * PAGE };
        chip((other + 1).to_string(), act_with(browse, first)).selected(other == page)
    });
    let empty = if pack.id == PackId::MyLevels {
        "Levels that you save in the editor appear here."
    } else {
        "This pack has no levels yet."
    };
    let levels: Vec<Widget> = levels.collect();
    let grid = if is_compact {
        tiled(levels.into_iter().map(|card| card.node(|node| node.width = Val::Auto)))
    } else {
        row().gap(1.25).wrap().with_all(levels)
    };
    let head = if is_compact {
        let chooser = pressable(open(Dialog::Packs)).pad(1.5, 0.0).clip().grow().with(name).with(spacer());
        let chooser = chooser.with(small(format!("★ {stars}/{}", 3 * levels_in_all)).one_line());
        let step = |sign: &str, by: i32| chip(sign, act_with(step_pack, by));
        column()
            .with(
                row()
                    .gap(0.5)
                    .with(step("←", -1).labelled("Previous pack"))
                    .with(chooser)
                    .with(step("→", 1).labelled("Next pack")),
            )
            .maybe(command)
    } else {
        row().height(size::BUTTON).with(row().grow().clip().with(name)).with(totals).maybe(command)
    };
    column()
        .gap(1.5)
        .with(head)
        .maybe(pack_intro(pack, &completion))
        .maybe(
            (pack.id == PackId::Unfinished)
                .then(|| small("Levels that you pasted or got as a link stay here until you win them.")),
        )
        .with(grid.named(format!("{:?} {page}", pack.id)))
        .maybe(pack.entries.is_empty().then(|| text(empty).tone(Tone::Muted)))
        .with(row().wrap().with_all(pages))
        .maybe(next_pack(pack, library))
        .with_all(pack.errors.iter().take(10).map(|error| banner(Tone::Bad).with(level_error(error))))
}

fn level_card(position: &LibraryPosition, asset: &LevelAsset, cards: &mut Cards) -> Widget {
    let Cards { records, preferences, viewport, previews } = cards;
    let picture = viewport.pick(size::CARD_PICTURE);
    let record = records.record(&asset.id);
    let par =
        if hides_par(&asset.id, preferences, records) { "par ?".into() } else { previews.par_words(asset) };
    let score = match &record.best {
        Some(best) => format!("best {} · {par}", best.route.len()),
        None if record.attempt.is_empty() => par,
        None => format!("begun · {par}"),
    };
    let mark = match record.is_best_helped() {
        true => Some(small("helped").tone(Tone::Accent).one_line()),
        false => record.is_par_at_first_try().then(|| small("first try").tone(Tone::Good).one_line()),
    };
    let history = (!record.history.is_empty()).then(|| {
        chip("History", act_with(show_history, position.clone())).height(size::TINY_CHIP).hide_shortcut(true)
    });
    let name = format!("{}. {}", position.level + 1, asset.details.title(picture.x as usize / 9));
    pressable(library::play(position.clone()))
        .fill(Tone::Panel)
        .gap(0.5)
        .pad(1.0, 1.0)
        .width(picture.x + 2.0 * UNIT + size::STRONG_EDGE)
        .stacked()
        .node(|node| node.align_items = AlignItems::Stretch)
        .with(row().centred().height(picture.y).with(previews.thumbnail(asset, picture)))
        .with(row().clip().with(text(name).one_line()))
        .with(row().clip().gap(0.5).with(small(score).one_line()).with(spacer()).maybe(mark))
        .with(
            row()
                .gap(0.5)
                .height(size::TINY_CHIP)
                .with(stars(records.stars(&asset.id), size::CARD_STARS))
                .with(spacer())
                .maybe(history),
        )
}
