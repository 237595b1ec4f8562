//! The progress screen: how close the wins come to par, what loses the moves, and what to try again.

use std::cmp::Ordering;

use bevy::prelude::*;

use crate::{
    game::{
        messages::{LibraryPosition, Phase, Screen, back},
        services::{
            jobs::{JobFinished, JobSlot, clear_job},
            library::{self, LibraryView},
            records::Records,
        },
        stage::{
            previews::Previews,
            widgets::{Tone, Viewport, Widget, show_screen, theme::*},
        },
    },
    jobs::{Batch, Compare},
    profile::{LevelId, Losses, RecordChange, Trend},
    words::count,
};

/// With more bars than this, the gaps between them are narrower.
const FEW_BARS: usize = 30;
const MOST_SUGGESTED: usize = 4;
/// The colours of moves lost by the order of keys, coins and tolls, and of moves lost on the walks between them.
const ORDER: Tone = Tone::Accent;
const WALKING: Tone = Tone::Exact(crate::art::Palette::CURSOR);

pub fn plugin(app: &mut App) {
    app.init_resource::<JobSlot<Batch<Compare>, UnscoredWins>>()
        .init_resource::<ProgressSummary>()
        .add_observer(keep_scores)
        .add_systems(OnEnter(Screen::Progress), (score_older_wins, summarise))
        .add_systems(OnExit(Screen::Progress), clear_job::<Batch<Compare>, UnscoredWins>)
        .add_systems(
            Update,
            describe.pipe(show_screen).run_if(in_state(Screen::Progress)).in_set(Phase::Describe),
        );
}

/// What the screen shows. It is worked out when the screen opens, since there may be thousands of records.
#[derive(Resource, Default)]
struct ProgressSummary {
    trend: Trend,
    /// The levels whose best is farthest over par, as a fraction of par.
    suggested: Vec<(LibraryPosition, Losses)>,
    /// How many levels have been won with fewer than three stars: dailies, Endless and links too.
    short_of_stars: usize,
}

/// The tag of the job that works out where wins lost moves against par. It has the level and route of each such win.
struct UnscoredWins(Vec<(LevelId, String)>);

fn score_older_wins(
    library: LibraryView,
    records: Res<Records>,
    mut comparisons: ResMut<JobSlot<Batch<Compare>, UnscoredWins>>,
) {
    let mut wins = Vec::new();
    let mut jobs = Vec::new();
    for (_, asset) in library.all() {
        for past in records.record(&asset.id).history.iter().filter(|past| past.won && past.losses.is_none())
        {
            if let Ok(trail) = past.route.parse().and_then(|route| asset.maze.walk(&route)) {
                wins.push((asset.id.clone(), past.route.clone()));
                jobs.push(Compare { maze: asset.maze.clone(), trail });
            }
        }
    }
    comparisons.start_for(UnscoredWins(wins), Batch(jobs));
}

fn keep_scores(
    _: On<JobFinished<Batch<Compare>, UnscoredWins>>,
    comparisons: Res<JobSlot<Batch<Compare>, UnscoredWins>>,
    mut records: ResMut<Records>,
    mut commands: Commands,
) {
    let Some((UnscoredWins(wins), answers)) = comparisons.tag_and_answer() else { return };
    for ((id, route), answer) in wins.iter().zip(answers) {
        if let Some(losses) = answer.as_ref().ok().and_then(Losses::of) {
            records.change(id, RecordChange::Scored { route: route.clone(), losses });
        }
    }
    commands.run_system_cached(summarise);
}

fn summarise(library: LibraryView, records: Res<Records>, mut summary: ResMut<ProgressSummary>) {
    let bests = library
        .all()
        .filter_map(|(position, asset)| Some((position, records.record(&asset.id).best_attempt()?.losses?)));
    let mut suggested: Vec<(LibraryPosition, Losses)> =
        bests.filter(|(_, losses)| losses.lost() > 0).collect();
    suggested.sort_by(|(_, a), (_, b)| b.part(b.lost()).total_cmp(&a.part(a.lost())));
    suggested.truncate(MOST_SUGGESTED);
    let short_of_stars = records.records.keys().filter(|id| (1..3).contains(&records.stars(id))).count();
    *summary = ProgressSummary { trend: Trend::of(&records), suggested, short_of_stars };
}

fn describe(
    summary: Res<ProgressSummary>,
    library: LibraryView,
    viewport: Res<Viewport>,
    mut previews: Previews,
) -> Widget {
    let top = bar().gap(2.0).with(button("Back", back())).with(heading("Progress"));
    let wins = &summary.trend.wins;
    if wins.is_empty() {
        let nothing = text("Win a level without help, and this page shows how close to par you come.")
            .tone(Tone::Muted);
        return screen("progress").with(top).with(middle().centred().pad(2.0, 2.0).with(nothing));
    }
    let picture = viewport.pick(size::SUGGESTED_PICTURE);
    let cards = summary.suggested.iter().filter_map(|(position, losses)| {
        let asset = library.level(position)?;
        let cause = match losses.order.cmp(&losses.walking) {
            Ordering::Greater => "mostly order",
            Ordering::Equal => "half by order",
            Ordering::Less => "mostly walking",
        };
        let why = small(format!("{} over, {cause}", losses.lost())).one_line();
        Some(previews.card(asset, picture, library::play(position.clone())).with(why))
    });
    let none = summary.suggested.is_empty().then(|| match summary.short_of_stars {
        0 => small("Every level that you have won is at par."),
        levels => small(format!(
            "You have won {} with fewer than three stars, counting dailies, Endless and links.",
            count(levels, "level")
        )),
    });
    let content = column()
        .gap(1.5)
        .with(text(summary.trend.words()).bold())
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

/// A bar for each win, whose height is the percentage over par.
fn plot(wins: &[Losses], height: f32) -> Widget {
    // The top of the plot is the worst win, rounded up to a multiple of 10%.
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
    let bar = row().gap(0.0).grow().own_line().fill(Tone::Panel);
    row()
        .gap(1.5)
        .with(label(order, ORDER, "order"))
        .with(bar.with(share(order, ORDER)).with(share(walking, WALKING)))
        .with(label(walking, WALKING, "walking"))
}
