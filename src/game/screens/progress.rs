//! One page over all levels: how close the wins come to par, what loses the moves, and what to try again.

use std::cmp::Ordering;

use bevy::prelude::*;

use crate::{
    game::{
        messages::{LibraryPosition, Phase, Screen, back},
        services::{
            jobs::{JobFinished, JobSlot, forget},
            library::{self, Catalogue},
            records::Records,
        },
        stage::{
            previews::Previews,
            widgets::{Tone, Viewport, Widget, show_screen, theme::*},
        },
    },
    jobs::ScoreWins,
    profile::{Losses, RecordChange, Trend},
    words::count,
};

/// With more bars than this, the gaps between them are narrower.
const FEW_BARS: usize = 30;
const MOST_SUGGESTED: usize = 4;
const ORDER: Tone = Tone::Accent;
const WALKING: Tone = Tone::Exact(crate::art::Palette::CURSOR);

pub fn plugin(app: &mut App) {
    app.init_resource::<JobSlot<ScoreWins>>()
        .init_resource::<ProgressSummary>()
        .add_observer(keep_scores)
        .add_systems(OnEnter(Screen::Progress), (score_older_wins, take_stock))
        .add_systems(OnExit(Screen::Progress), forget::<ScoreWins>)
        .add_systems(
            Update,
            describe.pipe(show_screen).run_if(in_state(Screen::Progress)).in_set(Phase::Describe),
        );
}

/// Worked out when the page opens, since there may be thousands of records.
#[derive(Resource, Default)]
struct ProgressSummary {
    trend: Trend,
    /// The levels whose best is farthest over par.
    suggested: Vec<(LibraryPosition, Losses)>,
    /// How many levels have been won with fewer than three stars: dailies, Endless and links too.
    short_of_stars: usize,
}

fn score_older_wins(catalogue: Catalogue, records: Res<Records>, mut scoring: ResMut<JobSlot<ScoreWins>>) {
    let wins = catalogue.all().flat_map(|(_, asset)| {
        let unscored =
            records.record(&asset.id).history.iter().filter(|past| past.won && past.losses.is_none());
        unscored.map(|past| (asset.id.clone(), asset.maze.clone(), past.route.clone()))
    });
    scoring.ask(ScoreWins(wins.collect()));
}

fn keep_scores(
    _: On<JobFinished<ScoreWins>>,
    scoring: Res<JobSlot<ScoreWins>>,
    mut records: ResMut<Records>,
    mut commands: Commands,
) {
    for (id, route, losses) in scoring.answer().into_iter().flatten() {
        records.change(id, RecordChange::Scored { route: route.clone(), losses: *losses });
    }
    commands.run_system_cached(take_stock);
}

fn take_stock(catalogue: Catalogue, records: Res<Records>, mut page: ResMut<ProgressSummary>) {
    let bests = catalogue
        .all()
        .filter_map(|(slot, asset)| Some((slot, records.record(&asset.id).best_attempt()?.losses?)));
    let mut suggested: Vec<(LibraryPosition, Losses)> =
        bests.filter(|(_, losses)| losses.lost() > 0).collect();
    suggested.sort_by(|(_, a), (_, b)| b.part(b.lost()).total_cmp(&a.part(a.lost())));
    suggested.truncate(MOST_SUGGESTED);
    let short_of_stars = records.records.keys().filter(|id| (1..3).contains(&records.stars(id))).count();
    *page = ProgressSummary { trend: Trend::of(&records), suggested, short_of_stars };
}

fn describe(
    page: Res<ProgressSummary>,
    catalogue: Catalogue,
    viewport: Res<Viewport>,
    mut previews: Previews,
) -> Widget {
    let top = bar().gap(2.0).with(button("Back", back())).with(heading("Progress"));
    let wins = &page.trend.wins;
    if wins.is_empty() {
        let nothing = text("Win a level without help, and this page shows how close to par you come.")
            .tone(Tone::Muted);
        return screen("progress").with(top).with(middle().centred().pad(2.0, 2.0).with(nothing));
    }
    let picture = viewport.pick(size::SUGGESTED_PICTURE);
    let cards = page.suggested.iter().filter_map(|(slot, losses)| {
        let asset = catalogue.level(slot)?;
        let cause = match losses.order.cmp(&losses.walking) {
            Ordering::Greater => "mostly order",
            Ordering::Equal => "half by order",
            Ordering::Less => "mostly walking",
        };
        let why = small(format!("{} over, {cause}", losses.lost())).one_line();
        Some(previews.card(asset, picture, library::play(slot.clone())).with(why))
    });
    let none = page.suggested.is_empty().then(|| match page.short_of_stars {
        0 => small("Every level that you have won is at par."),
        levels => small(format!(
            "You have won {} with fewer than three stars, counting dailies, Endless and links.",
            count(levels, "level")
        )),
    });
    let content = column()
        .gap(1.5)
        .with(text(page.trend.words()).bold())
        .with(plot(wins, viewport.pick(size::TREND_HEIGHT)))
        .with(split(wins))
        .with(text("Most worth another try").bold())
        .maybe(none)
        .with(row().wrap().with_all(cards));
    let sheet = column()
        .grow()
        .pad(2.0, 2.0)
        .node(|node| node.max_width = px(size::PAGE_WIDTH))
        .with(scrolling(content));
    screen("progress")
        .with(top)
        .with(middle().node(|node| node.justify_content = JustifyContent::Center).with(sheet))
}

/// A bar for each win, as high as it was over par.
fn plot(wins: &[Losses], height: f32) -> Widget {
    // The top of the plot is a round percentage.
    let most = (10.0 * wins.iter().map(|win| win.part(win.lost())).fold(0.1, f32::max)).ceil() / 10.0;
    let bars = wins.iter().map(|win| {
        let piece = |moves: usize, tone: Tone| block().height(height * win.part(moves) / most).fill(tone);
        let at_par = (win.lost() == 0).then(|| block().height(size::PLAYHEAD).fill(Tone::Good));
        let bar = column().gap(0.0).grow().node(|node| node.max_width = px(size::TREND_BAR));
        bar.with(piece(win.walking, WALKING)).with(piece(win.order, ORDER)).maybe(at_par)
    });
    let scale = column()
        .height(height)
        .node(|node| node.justify_content = JustifyContent::SpaceBetween)
        .with(small(format!("+{:.0}%", 100.0 * most)).one_line())
        .with(small("par").one_line());
    let bars = row()
        .gap(if wins.len() > FEW_BARS { 0.25 } else { 0.5 })
        .grow()
        .height(height)
        .node(|node| node.align_items = AlignItems::End)
        .with_all(bars);
    card()
        .fill(Tone::Panel)
        .with(row().with(scale).with(bars))
        .with(small(format!("Your last {} without help, from left to right", count(wins.len(), "win"))))
}

fn split(wins: &[Losses]) -> Widget {
    let order: usize = wins.iter().map(|win| win.order).sum();
    let walking: usize = wins.iter().map(|win| win.walking).sum();
    let share = |lost: usize, tone: Tone| {
        block().height(size::SPLIT_BAR).fill(tone).node(|node| node.flex_grow = lost as f32)
    };
    let label = |lost: usize, tone: Tone, cause: &str| {
        let sample = block().square(size::SPLIT_BAR).fill(tone);
        row().gap(0.5).with(sample).with(small(format!("{} lost by {cause}", count(lost, "move"))).one_line())
    };
    row()
        .gap(1.5)
        .with(label(order, ORDER, "order"))
        .with(
            row()
                .gap(0.0)
                .grow()
                .own_line()
                .fill(Tone::Panel)
                .with(share(order, ORDER))
                .with(share(walking, WALKING)),
        )
        .with(label(walking, WALKING, "walking"))
}
