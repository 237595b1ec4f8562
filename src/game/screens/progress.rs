//! The progress screen: the stars of each pack, the streak, what to try again, and how close the wins come to par.

use bevy::prelude::*;

use crate::{
    game::{
        messages::{LibraryPosition, Phase, Screen, back},
        platform::Platform,
        services::{
            dailies::Dailies,
            jobs::{JobFinished, JobSlot, clear_job},
            library::{self, Completion, LibraryView, PackListing},
            records::Records,
        },
        stage::{
            previews::Previews,
            widgets::{Tone, Viewport, Widget, show_screen, theme::*},
        },
    },
    jobs::{Batch, Compare},
    profile::{LevelId, Losses, RecordChange, Trend},
    store::PackId,
    words::{brief, count},
};

const MOST_SUGGESTED: usize = 4;
const TUTORIAL: PackId = PackId::Campaign(0);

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

fn summarise(
    library: LibraryView,
    records: Res<Records>,
    dailies: Res<Dailies>,
    mut summary: ResMut<ProgressSummary>,
) {
    let bests = library
        .all()
        .filter_map(|(position, asset)| Some((position, records.record(&asset.id).best_attempt()?.losses?)));
    let mut suggested: Vec<(LibraryPosition, Losses)> =
        bests.filter(|(_, losses)| losses.lost() > 0).collect();
    suggested.sort_by(|(_, a), (_, b)| b.part(b.lost()).total_cmp(&a.part(a.lost())));
    suggested.truncate(MOST_SUGGESTED);
    // The tutorial is left out of the trend, since anything after it would look like a step back.
    let levels = library.all().filter(|(position, _)| position.pack != TUTORIAL);
    let levels = levels.map(|(_, asset)| (&asset.id, asset.details.title(40)));
    let days = dailies.wins().map(|(day, id)| (id, format!("Daily, {}", day.short_name())));
    *summary = ProgressSummary { trend: Trend::of(&records, levels.chain(days)), suggested };
}

fn describe(
    summary: Res<ProgressSummary>,
    library: LibraryView,
    records: Res<Records>,
    dailies: Res<Dailies>,
    platform: Res<Platform>,
    viewport: Res<Viewport>,
    mut previews: Previews,
) -> Widget {
    let picture = viewport.pick(size::SUGGESTED_PICTURE);
    let cards = summary.suggested.iter().filter_map(|(position, losses)| {
        let over = small(format!("{} over par", count(losses.lost(), "move"))).one_line();
        Some(previews.card(library.level(position)?, picture, library::play(position.clone())).with(over))
    });
    let another_try =
        (!summary.suggested.is_empty()).then(|| section("Worth another try", row().wrap().with_all(cards)));
    let packs = library
        .packs
        .iter()
        .filter_map(|pack| pack_score(pack, &Completion::of(library.levels(&pack.id), &records)))
        .map(|score| score.node(|node| node.flex_grow = f32::from(viewport.is_compact())));
    let dailies_won = count(dailies.wins().count(), "daily puzzle");
    let streak = match dailies.streak(platform.today()) {
        0 if dailies.wins().next().is_none() => "Solve today's puzzle to begin a streak.".into(),
        0 => format!("{dailies_won} solved. Solve one on its day to begin a streak."),
        days => format!("{dailies_won} solved, and a streak of {}.", count(days, "day")),
    };
    let content = column()
        .gap(2.5)
        .with(section("Daily", text(streak).tone(Tone::Muted)))
        .maybe(another_try)
        .with(section("Stars", row().gap(1.5).wrap().with_all(packs)))
        .maybe(summary.trend.words().map(|words| section(&words, trend_bars(&summary.trend, &viewport))));
    let page = column().grow().pad(2.0, 2.0).node(|node| node.max_width = px(size::PAGE_WIDTH));
    screen("progress")
        .with(bar().gap(2.0).with(button("Back", back())).with(row().pad(0.5, 0.0).with(heading("Progress"))))
        .with(
            middle()
                .node(|node| node.justify_content = JustifyContent::Center)
                .with(page.with(scrolling(content))),
        )
}

fn section(title: &str, content: Widget) -> Widget {
    column().with(text(title).bold()).with(content)
}

/// A pack's stars, of three for each level. `None` for a pack outside the campaign that has no win yet.
fn pack_score(pack: &PackListing, completion: &Completion) -> Option<Widget> {
    let (stars, most) = (completion.stars, 3 * completion.levels);
    let score =
        small(format!("★ {stars} of {most}")).tone(if stars > 0 { Tone::Accent } else { Tone::Muted });
    let line =
        row().with(row().grow().clip().with(text(brief(&pack.name, 24)).one_line())).with(score.one_line());
    let bar = progress_bar(stars as f32 / most.max(1) as f32);
    (pack.id.is_main() || completion.won > 0)
        .then(|| column().gap(0.5).width(size::PACK_SCORE).with(line).with(bar))
}

/// A bar for each of the latest wins, newest first, whose length is the fraction of par that the win was over.
fn trend_bars(trend: &Trend, viewport: &Viewport) -> Widget {
    let latest = || trend.wins.iter().rev().take(Trend::LEAST_WINS);
    let worst = latest().map(|(_, win)| win.part(win.lost())).fold(0.25, f32::max);
    let name_width = viewport.pick(size::TREND_NAME);
    let line = |(name, win): &(String, Losses)| {
        // A small letter is about 8 units wide.
        let name = small(brief(name, name_width as usize / 8)).tone(Tone::Text).one_line();
        let figure = match win.lost() {
            0 => small("par").tone(Tone::Good),
            lost => small(format!("{lost} over")),
        };
        row()
            .with(row().width(name_width).clip().with(name))
            .with(row().grow().with(progress_bar(win.part(win.lost()) / worst)))
            .with(table_cell(figure).width(size::TREND_FIGURE))
    };
    column().gap(0.5).with_all(latest().map(line))
}
