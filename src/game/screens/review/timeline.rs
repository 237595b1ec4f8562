//! The timeline: a plot of the moves lost so far, with the pickups and the mistakes. Dragging along it
//! scrubs.

use bevy::prelude::*;

use super::{ComparisonJob, ForReview, Reveal, ReviewState, finished_comparison, playback::scrub};
use crate::{
    art::{Palette, Piece},
    coach::{Comparison, Mistake},
    game::{
        messages::{Screen, ValueAction, act_with},
        services::jobs::JobFinished,
        stage::widgets::{
            Tone, Widget, WidgetRole,
            theme::{size::*, *},
        },
    },
    jobs::Compare,
};

/// In a longer attempt, a column stands for several moves.
const MOST_COLUMNS: usize = 80;
/// The least distance between two badges, as a fraction of the plot's length. The worse mistake gets the
/// badge.
const BADGE_ROOM: f32 = 0.13;
/// Heights from the bottom of the timeline, where the row of keys is.
const AXIS: f32 = PLOT_KEY + PLOT_LINE;
const GROUND: f32 = AXIS + PLOT_LINE;

pub fn plugin(app: &mut App) {
    let follow_job =
        |_: On<JobFinished<Compare, ForReview>>, mut commands: Commands| commands.run_system_cached(replot);
    app.init_resource::<TimelinePlot>()
        .add_observer(follow_job.run_if(in_state(Screen::Review)))
        .add_systems(OnEnter(Screen::Review), replot);
}

/// The widgets that need a pass over every move. They are built when the review changes, not every frame.
#[derive(Resource, Default)]
pub struct TimelinePlot {
    columns: Vec<Widget>,
    /// The pickups, and the badges on the columns.
    markers: Vec<Widget>,
}

pub(super) fn replot(review: Res<ReviewState>, job: Res<ComparisonJob>, mut plot: ResMut<TimelinePlot>) {
    let scale = TimelineScale(review.trail.len());
    let (columns, badges) =
        finished_comparison(&job).map(|comparison| losses(&review, comparison, scale)).unwrap_or_default();
    let terrain = review.request.level.maze.terrain();
    let pickups = (1..).zip(&review.trail.steps).filter(|(_, step)| step.is_stop() && step.effect.is_some());
    let keys = pickups.map(|(made, step)| {
        scale.place(icon(Piece::of(terrain.tile(step.to.cell)), PLOT_KEY), made, PLOT_KEY, 0.0)
    });
    *plot = TimelinePlot { columns, markers: keys.chain(badges).collect() };
}

/// Converts a number of moves to a position on the timeline. The field is the length of the attempt.
#[derive(Clone, Copy)]
struct TimelineScale(usize);

impl TimelineScale {
    fn fraction(self, moves: usize) -> f32 {
        moves as f32 / self.0.max(1) as f32
    }

    fn offset(self, moves: usize) -> Val {
        percent(100.0 * self.fraction(moves))
    }

    fn place(self, widget: Widget, made: usize, width: f32, bottom: f32) -> Widget {
        widget.width(width).at(self.offset(made), px(bottom)).node(|node| node.margin.left = px(-width / 2.0))
    }
}

pub(super) fn timeline(review: &ReviewState, plot: &TimelinePlot, comparison: Option<&Comparison>) -> Widget {
    let scale = TimelineScale(review.trail.len());
    let fatal = comparison.and_then(|comparison| comparison.fatal.as_ref());
    let fatal =
        fatal.map(|fatal| scale.place(badge("stuck"), fatal.number - 1, WIDE_BADGE, GROUND + PLOT_HEIGHT));
    let axis = block()
        .height(PLOT_LINE)
        .fill(Tone::Muted)
        .at(Val::ZERO, px(AXIS))
        .node(|node| node.width = percent(100));
    let playhead = block().height(PLOT_HEIGHT + PLOT_KEY).round(PLOT_LINE).fill(Tone::Accent);
    let is_hidden =
        review.reveal == Reveal::Losses && comparison.is_some_and(|comparison| comparison.lost() > 0);
    let hidden =
        is_hidden.then(|| small("Hidden until you ask.").one_line().at(px(UNIT), px(GROUND + 2.0 * UNIT)));
    block()
        .height(AXIS + PLOT_HEIGHT + PLOT_KEY)
        .role(WidgetRole::Slider {
            value: scale.fraction(review.moves_shown),
            on_change: ValueAction(|fraction| act_with(scrub, fraction)),
        })
        .node(|node| node.flex_grow = 1.0)
        .maybe(hidden)
        .with_all(plot.columns.clone())
        .with(axis)
        .with(scale.place(playhead, review.moves_shown, PLAYHEAD, PLOT_KEY - UNIT / 2.0))
        .with_all(plot.markers.clone())
        .with_all(fatal)
}

fn badge(words: &str) -> Widget {
    let pill = row().centred().height(BADGE.y).round(BADGE.y / 2.0).fill(Tone::Exact(Palette::FAULT));
    pill.with(small(words).tone(Tone::Plain).bold().one_line())
}

/// Returns the columns of the plot, and the badges of the mistakes.
fn losses(review: &ReviewState, comparison: &Comparison, scale: TimelineScale) -> (Vec<Widget>, Vec<Widget>) {
    let mistakes = review.mistakes(comparison);
    // Until every mistake is revealed, the plot ends where it would give the next mistake away.
    let shown = match mistakes.last() {
        _ if review.reveal >= Reveal::Order => comparison.costs.len(),
        last => last.map_or(0, |mistake| mistake.span().end),
    };
    let mut lost = comparison.costs[..shown].to_vec();
    for index in 1..shown {
        lost[index] += lost[index - 1];
    }
    let height = |made: usize| PLOT_HEIGHT * lost[made - 1] as f32 / comparison.lost().max(1) as f32;

    let stride = scale.0.div_ceil(MOST_COLUMNS).max(1);
    let spans = (0..shown).step_by(stride).map(|first| first..shown.min(first + stride));
    let columns = spans.filter(|span| lost[span.end - 1] > 0).map(|span| {
        let is_costly = comparison.costs[span.clone()].iter().any(|&cost| cost > 0);
        block()
            .height(height(span.end).max(PLOT_LINE))
            .at(scale.offset(span.start), px(GROUND))
            .fill(if is_costly { Tone::Bad } else { Tone::Hover })
            .node(|node| node.width = scale.offset(span.len()))
    });

    let mut worst: Vec<_> = mistakes.iter().collect();
    worst.sort_by_key(|mistake| std::cmp::Reverse(mistake.lost));
    let mut marked: Vec<&Mistake> = Vec::new();
    for mistake in worst {
        if marked.iter().all(|other| scale.fraction(other.moves[0].abs_diff(mistake.moves[0])) >= BADGE_ROOM)
        {
            marked.push(mistake);
        }
    }
    let badges = marked.into_iter().map(|mistake| {
        let badge = badge(&format!("+{}", mistake.lost));
        scale.place(badge, mistake.moves[0], BADGE.x, GROUND + PLOT_LINE + height(mistake.span().end))
    });
    (columns.collect(), badges.collect())
}
