//! Level select: packs down the side, and their levels as cards.

use bevy::{input_focus::InputFocus, prelude::*};

use super::{PackAction, previews::Previews};
use crate::{
    game::{
        Step,
        editor::{EditLevel, FileAction},
        input::Action,
        library::{Catalogue, LevelAsset, Librarian, Library, ShelfKind, Slot, Tally},
        play::{Origin, StartPlay},
        review::StartReview,
        saving::{Preferences, Profile},
        screens::Screen,
        ui::{self, Role, Room, Toast, Tone, Widget, theme::*},
    },
    profile::ParDisplay,
    words::brief,
};

const PAGE: usize = 48;

pub fn plugin(app: &mut App) {
    app.init_resource::<Browsing>()
        .add_observer(act)
        .add_observer(|browse: On<Browse>, mut browsing: ResMut<Browsing>| {
            browsing.kind = Some(browse.0.clone())
        })
        .add_systems(OnEnter(Screen::Levels), rescan)
        .add_systems(
            Update,
            describe.pipe(ui::show_screen).run_if(in_state(Screen::Levels)).in_set(Step::Describe),
        );
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum LevelsAction {
    Shelf(usize),
    StepShelf(i32),
    Page(usize),
    Play(Slot),
    Review(Slot),
    ReviewFocused,
    /// For one of My levels.
    Edit(Slot),
    Delete(Slot),
    Open,
    /// Takes a folder off the list, and leaves its files alone.
    Forget,
}

/// Level select will open on this pack.
#[derive(Event)]
pub struct Browse(pub ShelfKind);

/// The pack that is showing, and the level in it that was played last.
#[derive(Resource, Default)]
pub(super) struct Browsing {
    pub shelf: usize,
    level: usize,
    /// The same pack by what it is, since a rescan may renumber the player's own.
    pub kind: Option<ShelfKind>,
}

impl Browsing {
    fn at(slot: Slot, library: &Library) -> Self {
        let kind = library.shelves.get(slot.shelf).map(|shelf| shelf.kind.clone());
        Self { shelf: slot.shelf, level: slot.level, kind: kind.filter(|kind| *kind != ShelfKind::Campaign) }
    }
}

pub(super) fn rescan(mut librarian: Librarian, mut browsing: ResMut<Browsing>) {
    librarian.rescan();
    if let Some(kind) = &browsing.kind {
        browsing.shelf = librarian.library.shelves.iter().position(|shelf| shelf.kind == *kind).unwrap_or(0);
    }
}

fn forget(mut librarian: Librarian, mut browsing: ResMut<Browsing>) {
    if let Some(kind @ ShelfKind::Elsewhere(path)) = &std::mem::take(&mut *browsing).kind {
        librarian.preferences.pack_folders.retain(|folder| folder != path);
        librarian.library.shelves.retain(|shelf| shelf.kind != *kind);
    }
}

fn act(
    action: On<LevelsAction>,
    (catalogue, profile): (Catalogue, Res<Profile>),
    (focus, roles): (Res<InputFocus>, Query<&Role>),
    mut browsing: ResMut<Browsing>,
    mut commands: Commands,
) {
    let shelves = catalogue.library.shelves.len() as i32;
    match *action {
        LevelsAction::Shelf(shelf) => *browsing = Browsing::at(Slot { shelf, level: 0 }, &catalogue.library),
        LevelsAction::StepShelf(by) => commands
            .trigger(LevelsAction::Shelf((browsing.shelf as i32 + by).rem_euclid(shelves.max(1)) as usize)),
        LevelsAction::Page(page) => browsing.level = page * PAGE,
        LevelsAction::Edit(slot) => {
            if let Some((entry, asset)) = catalogue.entry(slot).zip(catalogue.level(slot)) {
                commands.trigger(EditLevel {
                    level: asset.level.clone(),
                    file: entry.file.clone(),
                    from_play: false,
                });
            }
        }
        LevelsAction::Delete(slot) => {
            let file = catalogue.entry(slot).and_then(|entry| entry.file.as_ref());
            let Some((file, asset)) = file.zip(catalogue.level(slot)) else { return };
            commands.trigger(match profile.home.trash_level(&file.path, file.index, asset) {
                Ok(kept) => Toast::new(format!("Deleted. A copy is kept as {}.", kept.display())),
                Err(error) => Toast::warning(format!("It could not be deleted: {error}.")),
            });
            commands.run_system_cached(rescan);
        }
        LevelsAction::Forget => commands.run_system_cached(forget),
        LevelsAction::Open => commands.trigger(FileAction::Open),
        LevelsAction::ReviewFocused => {
            if let Some(Role::Button { action: Action::Levels(LevelsAction::Play(slot)), .. }) =
                focus.get().and_then(|focus| roles.get(focus).ok())
            {
                commands.trigger(LevelsAction::Review(*slot));
            }
        }
        LevelsAction::Play(slot) | LevelsAction::Review(slot) => {
            let Some((entry, asset)) = catalogue.entry(slot).zip(catalogue.level(slot)) else { return };
            let best = profile
                .progress
                .best(&asset.id)
                .and_then(|best| best.route.parse().ok())
                .filter(|_| *action == LevelsAction::Review(slot));
            if *action == LevelsAction::Play(slot) || best.is_some() {
                *browsing = Browsing::at(slot, &catalogue.library);
                commands.trigger(StartPlay { entry: entry.clone(), origin: Origin::Shelf(slot) });
            }
            best.into_iter().for_each(|route| {
                commands.trigger(StartReview { route, pasted: false, back: Screen::Levels })
            });
        }
    }
}

fn describe(
    (catalogue, browsing, room): (Catalogue, Res<Browsing>, Res<Room>),
    (profile, preferences): (Res<Profile>, Res<Preferences>),
    mut previews: Previews,
) -> Widget {
    let (shelves, campaign) =
        (&catalogue.library.shelves, Tally::of(catalogue.campaign(), &profile.progress));
    let top = bar()
        .gap(2.0)
        .with(button("Back", Action::Back))
        .with(heading("Levels"))
        .with(
            small(format!(
                "{} of {} won · ★ {} of {}",
                campaign.won,
                campaign.levels,
                campaign.stars,
                3 * campaign.levels
            ))
            .grow(),
        )
        .with(button("Open…", Action::Levels(LevelsAction::Open)).terse(room.is_narrow()))
        .maybe(
            campaign
                .first_unfinished
                .map(|slot| button("Continue", Action::Levels(LevelsAction::Play(slot))).selected(true)),
        );

    let tabs = shelves.iter().enumerate().map(|(index, shelf)| {
        let tally = Tally::of(catalogue.levels(index), &profile.progress);
        let totals = small(format!("{} of {} won · ★ {}", tally.won, tally.levels, tally.stars)).one_line();
        let label = column()
            .gap(0.0)
            .with(text(brief(&shelf.name, 20)).one_line())
            .with(if tally.won == tally.levels && tally.won > 0 { totals.tone(Tone::Good) } else { totals });
        pressable(Action::Levels(LevelsAction::Shelf(index)))
            .pad(1.25, 0.75)
            .clip()
            .selected(index == browsing.shelf)
            .with(label)
    });
    let side = side_panel(204.0).with(scrolling(
        column().gap(0.75).with_all(tabs).with(button("New pack…", Action::Pack(PackAction::New))),
    ));

    let Some(shelf) = shelves.get(browsing.shelf) else { return screen("levels").with(top) };
    let (page, hide_par) = (browsing.level / PAGE, preferences.par == ParDisplay::HiddenUntilWon);
    let size = if room.is_narrow() { Vec2::new(162.0, 104.0) } else { Vec2::new(226.0, 176.0) };
    let cards = catalogue.levels(browsing.shelf).skip(page * PAGE).take(PAGE).map(|(slot, asset)| {
        let card = level_card(slot, asset, size, hide_par, &profile, &mut previews);
        let own = [("Edit", LevelsAction::Edit(slot)), ("Delete", LevelsAction::Delete(slot))];
        let own = row().gap(0.5).with_all(
            own.map(|(label, action)| chip(label, Action::Levels(action)).height(26.0).centred().grow()),
        );
        let card = card.maybe((shelf.kind == ShelfKind::MyLevels).then_some(own));
        if slot.level == browsing.level { card.first() } else { card }
    });
    let pages = (0..shelf.entries.len().div_ceil(PAGE)).filter(|_| shelf.entries.len() > PAGE);
    let extra = match shelf.kind {
        ShelfKind::MyLevels => Some(button("New level", Action::File(FileAction::New))),
        ShelfKind::Own(_) if shelf.errors.is_empty() => Some(button("Edit pack", Action::Go(Screen::Pack))),
        ShelfKind::Elsewhere(_) => Some(button("Remove from the list", Action::Levels(LevelsAction::Forget))),
        _ => None,
    };
    let empty = if shelf.kind == ShelfKind::MyLevels {
        "Levels that you save in the editor appear here."
    } else {
        "This pack has no levels yet."
    };
    let content = column()
        .gap(1.5)
        .with(
            row()
                .height(36.0)
                .with(
                    row()
                        .grow()
                        .clip()
                        .with(heading(brief(&shelf.name, if room.is_narrow() { 24 } else { 44 })).one_line()),
                )
                .maybe(extra),
        )
        .with(row().gap(1.25).wrap().with_all(cards).named(format!("{} {page}", browsing.shelf)))
        .maybe(shelf.entries.is_empty().then(|| text(empty).tone(Tone::Muted)))
        .with(row().wrap().with_all(pages.map(|other| {
            chip((other + 1).to_string(), Action::Levels(LevelsAction::Page(other))).selected(other == page)
        })))
        .with_all(shelf.errors.iter().take(10).map(|error| banner(Tone::Bad).with(ui::level_error(error))));
    screen("levels")
        .with(top)
        .with(middle().with(side).with(column().grow().pad(2.0, 1.5).with(scrolling(content))))
}

fn level_card(
    slot: Slot,
    asset: &LevelAsset,
    size: Vec2,
    hide_par: bool,
    profile: &Profile,
    previews: &mut Previews,
) -> Widget {
    let record = profile.progress.record(&asset.id);
    let par = if hide_par && record.best.is_none() { "par ?".into() } else { previews.par_words(asset) };
    let score = match &record.best {
        Some(best) => format!("best {} · {par}", best.route.len()),
        None if record.attempt.is_empty() => par,
        None => format!("begun · {par}"),
    };
    let helped = record
        .best
        .as_ref()
        .filter(|best| best.helped)
        .map(|_| small("helped").tone(Tone::Accent).one_line());
    let review =
        record.best.as_ref().map(|_| chip("Review", Action::Levels(LevelsAction::Review(slot))).height(24.0));
    pressable(Action::Levels(LevelsAction::Play(slot)))
        .fill(Tone::Panel)
        .gap(0.5)
        .pad(1.0, 1.0)
        .width(size.x + 18.0)
        .node(|node| (node.flex_direction, node.align_items) = (FlexDirection::Column, AlignItems::Stretch))
        .with(row().centred().height(size.y).with(previews.thumbnail(asset, size)))
        .with(row().clip().with(
            text(format!("{}. {}", slot.level + 1, asset.details.title(size.x as usize / 9))).one_line(),
        ))
        .with(row().clip().with(small(score).one_line()))
        .with(
            row()
                .gap(0.5)
                .height(24.0)
                .with(stars(profile.progress.stars(&asset.id), 15.0))
                .maybe(helped)
                .with(spacer())
                .maybe(review.map(|review| review.terse(true))),
        )
}
