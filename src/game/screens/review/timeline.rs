//! The plot of moves lost so far, with the pickups and the mistakes on it. Dragging along it scrubs.

use bevy::prelude::*;

use super::{Reveal, Reviewing, answer, scrub};
use crate::{
    art::{Palette, Piece},
    coach::{Comparison, Mistake},
    game::{
        messages::{Screen, ValueAction, act_with},
        services::jobs::{JobFinished, JobSlot},
        stage::widgets::{
            Tone, Widget, WidgetRole,
            theme::{size::*, *},
        },
    },
    jobs::Compare,
};

/// A long attempt is sampled, and shows its worst mistakes.
const MOST_COLUMNS: usize = 160;
/// The part of the plot's length that a badge keeps to itself.
const BADGE_ROOM: f32 = 0.045;
/// Heights above the row of keys.
const AXIS: f32 = PLOT_KEY + PLOT_LINE;
const GROUND: f32 = AXIS + PLOT_LINE;

pub fn plugin(app: &mut App) {
    app.init_resource::<Plot>()
        .add_observer(
            (|_: On<JobFinished<Compare>>, mut commands: Commands| commands.run_system_cached(replot))
                .run_if(in_state(Screen::Review)),
        )
        .add_systems(OnEnter(Screen::Review), replot);
}

/// All that takes a look at every move, so that no frame has to.
#[derive(Resource, Default)]
pub struct Plot {
    columns: Vec<Widget>,
    /// The pickups, and the badges on the columns.
    pins: Vec<Widget>,
}

pub fn replot(reviewing: Res<Reviewing>, comparison: Res<JobSlot<Compare>>, mut plot: ResMut<Plot>) {
    let scale = Scale(reviewing.trail.len());
    let (columns, badges) =
        answer(&comparison).map(|comparison| losses(&reviewing, comparison, scale)).unwrap_or_default();
    let terrain = reviewing.subject.level.maze.terrain();
    let pickups =
        (1..).zip(&reviewing.trail.steps).filter(|(_, step)| step.is_stop() && step.effect.is_some());
    let keys = pickups.map(|(made, step)| {
        scale.pin(icon(Piece::of(terrain.tile(step.to.cell)), PLOT_KEY), made, PLOT_KEY, 0.0)
    });
    *plot = Plot { columns, pins: keys.chain(badges).collect() };
}

/// Places things along an attempt of so many moves.
#[derive(Clone, Copy)]
struct Scale(usize);

impl Scale {
    fn part(self, moves: usize) -> f32 {
        moves as f32 / self.0.max(1) as f32
    }

    fn along(self, moves: usize) -> Val {
        percent(100.0 * self.part(moves))
    }

    fn pin(self, widget: Widget, made: usize, width: f32, bottom: f32) -> Widget {
        widget.width(width).at(self.along(made), px(bottom)).node(|node| node.margin.left = px(-width / 2.0))
    }
}

pub(super) fn timeline(reviewing: &Reviewing, plot: &Plot, comparison: Option<&Comparison>) -> Widget {
    let scale = Scale(reviewing.trail.len());
    let fatal = comparison.and_then(|comparison| comparison.fatal.as_ref());
    let fatal =
        fatal.map(|fatal| scale.pin(badge("fatal"), fatal.number - 1, WIDE_BADGE, GROUND + PLOT_HEIGHT));
    let axis = block()
        .height(PLOT_LINE)
        .fill(Tone::Muted)
        .at(Val::ZERO, px(AXIS))
        .node(|node| node.width = percent(100));
    let playhead = block().height(PLOT_HEIGHT + PLOT_KEY).round(PLOT_LINE).fill(Tone::Accent);
    let is_hidden =
        reviewing.reveal == Reveal::Losses && comparison.is_some_and(|comparison| comparison.lost() > 0);
    let hidden = is_hidden.then(|| {
        small("Where they were lost is hidden until you ask.")
            .one_line()
            .at(px(UNIT), px(GROUND + 2.0 * UNIT))
    });
    block()
        .height(AXIS + PLOT_HEIGHT + PLOT_KEY)
        .role(WidgetRole::Slider {
            value: scale.part(reviewing.at),
            on_change: ValueAction(|along| act_with(scrub, along)),
        })
        .node(|node| node.flex_grow = 1.0)
        .maybe(hidden)
        .with_all(plot.columns.clone())
        .with(axis)
        .with(scale.pin(playhead, reviewing.at, PLAYHEAD, PLOT_KEY - UNIT / 2.0))
        .with_all(plot.pins.clone())
        .with_all(fatal)
}

fn badge(words: &str) -> Widget {
    let pill = row().centred().height(BADGE.y).round(BADGE.y / 2.0).fill(Tone::Exact(Palette::FAULT));
    pill.with(small(words).tone(Tone::Plain).bold().one_line())
}

/// The columns, and the badges on them.
fn losses(reviewing: &Reviewing, comparison: &Comparison, scale: Scale) -> (Vec<Widget>, Vec<Widget>) {
    let mistakes = reviewing.mistakes(comparison);
    // Until all may be shown, the plot ends where it would give the next mistake away.
    let shown = match mistakes.last() {
        _ if reviewing.reveal >= Reveal::Order => comparison.costs.len(),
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
            .at(scale.along(span.start), px(GROUND))
            .fill(if is_costly { Tone::Bad } else { Tone::Hover })
            .node(|node| node.width = scale.along(span.len()))
    });

    let mut worst: Vec<_> = mistakes.iter().collect();
    worst.sort_by_key(|mistake| std::cmp::Reverse(mistake.lost));
    let mut marked: Vec<&Mistake> = Vec::new();
    for mistake in worst {
        if marked.iter().all(|other| scale.part(other.moves[0].abs_diff(mistake.moves[0])) >= BADGE_ROOM) {
            marked.push(mistake);
        }
    }
    let badges = marked.into_iter().map(|mistake| {
        let badge = badge(&format!("+{}", mistake.lost));
        scale.pin(badge, mistake.moves[0], BADGE.x, GROUND + PLOT_LINE + height(mistake.span().end))
    });
    (columns.collect(), badges.collect())
}
