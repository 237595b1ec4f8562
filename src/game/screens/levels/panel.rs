//! Level select's screen: packs down the side, and their levels as cards.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{browse, delete, edit, forget_folder, show_history, step_shelf};
use crate::{
    art::Palette,
    game::{
        messages::{
            Action, AskToOpen, Dialog, LevelAsset, LibraryPosition, NewDraft, NewPack, Phase, Screen,
            act_with, back, go, open, send,
        },
        services::{
            bookmark::ContinueTarget,
            library::{self, Catalogue, Completion, PackListing, ShownPack},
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

/// What the cards are made from.
#[derive(SystemParam)]
struct Cards<'w> {
    records: Res<'w, Records>,
    preferences: Res<'w, Preferences>,
    viewport: Res<'w, Viewport>,
    previews: Previews<'w>,
}

fn describe(
    catalogue: Catalogue,
    whereabouts: ContinueTarget,
    browsing: Res<ShownPack>,
    mut cards: Cards,
) -> Widget {
    let go_on = whereabouts.next().map(|(_, action)| action);
    let top = top_bar(&Completion::of(catalogue.campaign(), &cards.records), go_on, &cards.viewport);
    let shelf = catalogue.library.shelf(&browsing.shelf);
    let content = shelf.map(|shelf| scrolling(shelf_page(shelf, browsing.level, &catalogue, &mut cards)));
    if cards.viewport.is_compact() {
        return screen("levels").with(top).with(column().grow().pad(1.5, 0.5).maybe(content));
    }
    let side = side_panel(size::LIST_PANEL).with(scrolling(pack_list(&catalogue, &browsing, &cards.records)));
    screen("levels").with(top).with(middle().with(side).with(column().grow().pad(2.0, 1.5).maybe(content)))
}

fn pack_list(catalogue: &Catalogue, browsing: &ShownPack, records: &Records) -> Widget {
    let groups = catalogue.library.shelves.chunk_by(|a, b| group(&a.id) == group(&b.id)).map(|shelves| {
        let tabs = shelves.iter().map(|shelf| {
            tab(shelf, &Completion::of(catalogue.levels(&shelf.id), records))
                .selected(shelf.id == browsing.shelf)
        });
        column().gap(0.375).with(small(group(&shelves[0].id))).with_all(tabs)
    });
    column()
        .with_all(groups)
        .with(chip("New pack…", send(NewPack)))
        .with(chip("Recently deleted", open(Dialog::RecentlyDeleted)))
}

fn choose_pack(catalogue: Catalogue, browsing: Res<ShownPack>, records: Res<Records>) -> Widget {
    let buttons = footer().with(button("Open…", send(AskToOpen))).with(button("Close", back()));
    let list = scrolling(pack_list(&catalogue, &browsing, &records));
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
        .with(button("Open…", send(AskToOpen)).terse(viewport.is_narrow()).spare())
        .maybe(go_on.map(|action| button("Continue", action).selected(true)))
}

/// The heading that a pack is listed under.
fn group(shelf: &PackId) -> &'static str {
    match shelf {
        PackId::Campaign(_) if shelf.is_main() => "Campaign",
        PackId::Campaign(_) => "Optional",
        PackId::Unfinished | PackId::MyLevels | PackId::Own(_) | PackId::Elsewhere(_) => "Yours",
    }
}

fn tab(shelf: &PackListing, tally: &Completion) -> Widget {
    let swatch = shelf.id.number().map(|pack| {
        block()
            .square(size::PACK_SWATCH)
            .round(size::TINY_RADIUS)
            .fill(Tone::Exact(Palette::of_pack(pack).wall))
    });
    let won = small(format!("{}/{}", tally.won, tally.levels)).one_line().firm();
    pressable(act_with(browse, LibraryPosition { shelf: shelf.id.clone(), level: 0 }).chosen())
        .pad(1.0, 0.0)
        .height(size::CHIP)
        .maybe(swatch)
        .with(row().grow().clip().with(text(brief(&shelf.name, 20)).one_line()))
        .with(if tally.won == tally.levels && tally.won > 0 { won.tone(Tone::Good) } else { won })
}

/// The page that the level `current` is on.
fn shelf_page(shelf: &PackListing, current: usize, catalogue: &Catalogue, cards: &mut Cards) -> Widget {
    let page = current / PAGE;
    let name = heading(brief(&shelf.name, cards.viewport.pick(size::NAME))).one_line();
    let is_compact = cards.viewport.is_compact();
    let Completion { won, levels: levels_in_all, stars } =
        Completion::of(catalogue.levels(&shelf.id), &cards.records);
    let totals = small(format!("{won} of {levels_in_all} won · ★ {stars}")).one_line();
    let command = match &shelf.id {
        PackId::MyLevels => Some(button("New level", send(NewDraft))),
        PackId::Own(_) if shelf.errors.is_empty() => Some(button("Edit pack", go(Screen::Pack))),
        PackId::Elsewhere(id) => Some(button("Remove from the list", act_with(forget_folder, id.clone()))),
        PackId::Own(_) | PackId::Campaign(_) | PackId::Unfinished => None,
    };
    let levels = catalogue.levels(&shelf.id).skip(page * PAGE).take(PAGE).map(|(slot, asset)| {
        let own = [
            chip("Edit", act_with(edit, slot.clone())),
            chip("Delete", act_with(delete, slot.clone()).once()),
        ];
        let own = row().gap(0.5).with_all(own.map(|chip| chip.height(size::SMALL_CHIP).centred().grow()));
        let card = level_card(&slot, asset, cards)
            .maybe(matches!(shelf.id, PackId::MyLevels | PackId::Unfinished).then_some(own));
        if slot.level == current { card.first() } else { card }
    });
    let pages = (0..shelf.entries.len().div_ceil(PAGE)).filter(|_| shelf.entries.len() > PAGE).map(|other| {
        let first = LibraryPosition { shelf: shelf.id.clone(), level: other * PAGE };
        chip((other + 1).to_string(), act_with(browse, first)).selected(other == page)
    });
    let empty = if shelf.id == PackId::MyLevels {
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
        let chooser = chooser.with(small(format!("{won}/{levels_in_all}")).one_line());
        let step = |sign: &str, by: i32| chip(sign, act_with(step_shelf, by));
        column().with(row().gap(0.5).with(step("←", -1)).with(chooser).with(step("→", 1))).maybe(command)
    } else {
        row().height(size::BUTTON).with(row().grow().clip().with(name)).with(totals).maybe(command)
    };
    column()
        .gap(1.5)
        .with(head)
        .maybe(
            (shelf.id == PackId::Unfinished)
                .then(|| small("Levels that you pasted or got as a link stay here until you win them.")),
        )
        .with(grid.named(format!("{:?} {page}", shelf.id)))
        .maybe(shelf.entries.is_empty().then(|| text(empty).tone(Tone::Muted)))
        .with(row().wrap().with_all(pages))
        .with_all(shelf.errors.iter().take(10).map(|error| banner(Tone::Bad).with(level_error(error))))
}

fn level_card(slot: &LibraryPosition, asset: &LevelAsset, cards: &mut Cards) -> Widget {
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
    let history = (!record.history.is_empty())
        .then(|| chip("History", act_with(show_history, slot.clone())).height(size::TINY_CHIP).terse(true));
    let name = format!("{}. {}", slot.level + 1, asset.details.title(picture.x as usize / 9));
    pressable(library::play(slot.clone()))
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
