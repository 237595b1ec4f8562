//! How level select shows packs: the campaign as a path of numbered stages, and what each pack is about.

use bevy::prelude::*;

use super::browse;
use crate::{
    art::{Palette, Piece},
    game::{
        messages::{Action, Dialog, LibraryPosition, NewPack, act_with, open, send},
        services::{
            library::{Completion, LibraryView, PackListing, ShownPack},
            records::Records,
        },
        stage::widgets::{Tone, Widget, theme::*},
    },
    level::PackIntro,
    store::PackId,
    words::brief,
};

const HARDNESS_WORDS: [&str; PackIntro::HARDEST] = ["Gentle", "Easy", "Medium", "Hard", "Very hard"];

/// The game's own packs, and the player's.
pub(super) fn pack_lists(library: &LibraryView, shown_pack: &ShownPack, records: &Records) -> [Widget; 2] {
    let list = |packs: &[PackListing]| {
        column().with_all(packs.chunk_by(|a, b| group(&a.id) == group(&b.id)).map(|packs| {
            let tabs = packs.iter().map(|pack| {
                tab(pack, &Completion::of(library.levels(&pack.id), records))
                    .selected(pack.id == shown_pack.pack)
            });
            column().gap(0.375).with(small(group(&packs[0].id))).with_all(tabs)
        }))
    };
    let (bundled, yours) =
        library.packs.split_at(library.packs.partition_point(|pack| pack.id.number().is_some()));
    let buttons = [chip("New pack…", send(NewPack)), chip("Recently deleted", open(Dialog::RecentlyDeleted))];
    [list(bundled), list(yours).with(row().gap(0.5).wrap().with_all(buttons))]
}

/// The heading that a pack is listed under.
fn group(pack: &PackId) -> &'static str {
    match pack {
        PackId::Campaign(_) if pack.is_main() => "Campaign",
        PackId::Campaign(_) => "Optional",
        PackId::Unfinished | PackId::MyLevels | PackId::Own(_) | PackId::Elsewhere(_) => "Yours",
    }
}

fn show(pack: &PackListing) -> Action {
    act_with(browse, LibraryPosition { pack: pack.id.clone(), level: 0 })
}

/// A pack's name, with its stage and its stars if it is one of the game's own, and otherwise how many levels are won.
fn tab(pack: &PackListing, completion: &Completion) -> Widget {
    let stage = pack.id.number().map(|index| {
        let disc = block().centred().square(size::STAGE).round(size::STAGE / 2.0).no_shrink();
        match completion.is_complete() {
            true => disc.with(icon(Piece::Star, size::STAGE).tone(Tone::Accent)),
            false => {
                let number =
                    pack.id.is_main().then(|| small((index + 1).to_string()).tone(Tone::Text).one_line());
                disc.fill(Tone::Exact(Palette::of_pack(index).wall)).maybe(number)
            }
        }
    });
    let score = match pack.id.number() {
        Some(_) if completion.won == 0 => None,
        Some(_) => Some(format!("★ {}", completion.stars)),
        None => Some(format!("{}/{}", completion.won, completion.levels)),
    };
    let tone = if completion.is_complete() { Tone::Good } else { Tone::Muted };
    pressable(show(pack).chosen())
        .pad(0.75, 0.0)
        .height(size::CHIP)
        .maybe(stage)
        .with(row().grow().clip().with(text(brief(&pack.name, 20)).one_line()))
        .maybe(score.map(|score| small(score).tone(tone).one_line().no_shrink()))
}

/// What one of the game's own packs is about, how hard it is, and how far the player has come with it.
pub(super) fn pack_intro(pack: &PackListing, completion: &Completion) -> Option<Widget> {
    let PackIntro { about, hardness } = PackIntro::of(pack.id.number()?);
    let dot = |place: usize| {
        let tone = if place <= hardness { Tone::Accent } else { Tone::Hover };
        block().square(size::HARDNESS_DOT).round(size::HARDNESS_DOT / 2.0).fill(tone)
    };
    let mark = row()
        .gap(0.5)
        .no_shrink()
        .with_all((1..=PackIntro::HARDEST).map(dot))
        .with(small(HARDNESS_WORDS[hardness - 1]).one_line());
    let finished = completion.is_complete().then(|| small("Complete").tone(Tone::Good).bold().one_line());
    let words = row().wrap().with(text(about).tone(Tone::Muted)).with(mark).maybe(finished);
    Some(
        column()
            .gap(0.75)
            .with(words)
            .with(progress_bar(completion.won as f32 / completion.levels.max(1) as f32)),
    )
}

/// A button to the game's own pack that follows `pack`, if there is one.
pub(super) fn next_pack(pack: &PackListing, library: &LibraryView) -> Option<Widget> {
    let next = library.pack(&PackId::Campaign(pack.id.number()? + 1))?;
    Some(row().with(spacer()).with(button(format!("On to {} →", next.name), show(next))))
}
