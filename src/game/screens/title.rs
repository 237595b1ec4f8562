//! The title screen.

use bevy::prelude::*;

use crate::{
    art::Piece,
    game::{
        messages::{
            AskToOpen, Dialog, NewDraft, Phase, Screen, StartDaily, StartFirstExample, go, open, quit, send,
        },
        platform::{IS_BROWSER, Platform},
        services::{
            bookmark::ContinueTarget,
            dailies::Dailies,
            library::{Completion, rescan},
            recovered_drafts::RecoveredDrafts,
        },
        stage::{
            previews::Previews,
            widgets::{Tone, Viewport, Widget, show_screen, theme::*},
        },
    },
    store::PackId,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), rescan).add_systems(
        Update,
        describe.pipe(show_screen).run_if(in_state(Screen::Title)).in_set(Phase::Describe),
    );
}

fn describe(
    continue_target: ContinueTarget,
    dailies: Res<Dailies>,
    platform: Res<Platform>,
    recovered: Res<RecoveredDrafts>,
    viewport: Res<Viewport>,
    mut previews: Previews,
) -> Widget {
    let ContinueTarget { library, records, .. } = &continue_target;
    let completion = Completion::of(library.campaign(), records);
    let next = continue_target.next();
    let is_new = completion.won == 0 && !continue_target.is_under_way();
    let go_on = match next.clone() {
        Some((_, action)) => button(if is_new { "Play" } else { "Continue" }, action),
        None => button("Play on", open(Dialog::Recipe)),
    };
    let pair = |left: Widget, right: Widget| row().with(left.grow()).with(right.grow());
    let today = platform.today();
    let daily = small(dailies.status(today)).one_line();
    let daily = column()
        .gap(0.5)
        .with(pair(button("Daily", send(StartDaily)), button("Endless", open(Dialog::Recipe))))
        .with(row().pad(1.5, 0.0).with(if dailies.is_won(today) { daily.tone(Tone::Good) } else { daily }));
    let masthead = column()
        .width(size::TITLE_MENU)
        .with(row().gap(1.5).with(icon(Piece::Icon, size::TITLE_ICON)).with(wordmark()))
        .with(
            text("Collect the keys, open the locks, and find the shortest way.")
                .tone(Tone::Muted)
                .node(|node| node.margin.bottom = px(2.0 * UNIT)),
        );
    let settings = button("Settings", open(Dialog::Settings));
    let menu = column()
        .width(size::TITLE_MENU)
        .with(go_on.primary().height(size::LARGE_BUTTON))
        .with(pair(button("Levels", go(Screen::Levels)), button("Progress", go(Screen::Progress))))
        .with(daily)
        .with(pair(button("Editor", send(NewDraft)), button("Search lab", send(StartFirstExample))))
        .maybe((!recovered.is_empty()).then(|| button("Recover a draft…", open(Dialog::Recovery))))
        .with(button("Open a maze…", send(AskToOpen)))
        .with(if IS_BROWSER { settings } else { pair(settings, button("Quit", quit()).hide_shortcut(true)) });

    // A newcomer, or a player with no next level, sees the tutorial's last level, which shows a little of everything.
    let shown = next.filter(|_| !is_new).map(|(level, _)| level);
    let Completion { won, levels, stars } = completion;
    let caption = shown
        .map(|next| small(format!("Next: {} · {won} of {levels} won · ★ {stars}", next.details.title(30))));
    let side = viewport.pick(size::HERO);
    let hero = shown
        .or(library.levels(&PackId::Campaign(0)).last().map(|(_, level)| level))
        .map(|level| previews.thumbnail(level, Vec2::splat(side)).pad(1.25, 1.25).round(2.0 * RADIUS));
    let hero = column().centred().gap(1.5).maybe(hero).maybe(caption);
    if !viewport.is_compact() {
        let content = row()
            .gap(if viewport.is_narrow() { 5.0 } else { 10.0 })
            .with(column().with(masthead).with(menu))
            .with(hero.width(side + 2.0 * UNIT));
        return screen("title").centred().with(content);
    }
    let content = if viewport.is_sideways() {
        row().gap(3.0).with(masthead.node(|node| node.flex_shrink = 1.0)).with(menu)
    } else {
        column().with(masthead).maybe((viewport.y >= size::TITLE_WITH_HERO).then_some(hero)).with(menu)
    };
    let page = content.centred().min_height(viewport.y - 2.0 * UNIT);
    screen("title").pad(1.5, 0.5).with(scrolling(page))
}
