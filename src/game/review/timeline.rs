//! The plot of moves lost so far, with the pickups and the mistakes on it. Dragging along it scrubs.

use bevy::prelude::*;

use super::{Reveal, Reviewing};
use crate::{
    art::{Palette, Piece},
    coach::Review,
    game::ui::{Role, Slider, Tone, Widget, theme::*},
    maze::Maze,
};

const PLOT_HEIGHT: f32 = 44.0;
const KEY_SIZE: f32 = 24.0;
/// A long attempt is sampled, and shows its worst mistakes.
const MOST_COLUMNS: usize = 160;
const MOST_MISTAKES: usize = 24;

pub(super) fn timeline(maze: &Maze, reviewing: &Reviewing, review: Option<&Review>) -> Widget {
    let moves = reviewing.route.len().max(1);
    let along = |made: usize| percent(100.0 * made as f32 / moves as f32);
    let pinned = |widget: Widget, made: usize, width: f32, bottom: f32| {
        widget.at(along(made), px(bottom)).node(|node| node.margin.left = px(-width / 2.0))
    };
    let (mut columns, mut badges) = (Vec::new(), Vec::new());

    if let Some(review) = review {
        // Until all may be shown, the plot ends where it would give the next mistake away.
        let shown = match reviewing.mistakes(review).last() {
            _ if reviewing.reveal >= Reveal::Order => review.costs.len(),
            last => last.map_or(0, |mistake| mistake.moves.end),
        };
        let lost: Vec<usize> = review.costs[..shown]
            .iter()
            .scan(0, |lost, &cost| Some(*lost + usize::from(cost)).inspect(|sum| *lost = *sum))
            .collect();
        let height = |lost: usize| PLOT_HEIGHT * lost as f32 / review.lost().max(1) as f32;
        let stride = moves.div_ceil(MOST_COLUMNS);
        for (index, part) in lost.chunks(stride).enumerate().filter(|(_, part)| part[part.len() - 1] > 0) {
            let costly = review.costs[index * stride..][..part.len()].iter().any(|&cost| cost > 0);
            let column = block()
                .height(height(part[part.len() - 1]).max(2.0))
                .at(along(index * stride), px(KEY_SIZE + 4.0));
            columns.push(
                column
                    .fill(if costly { Tone::Bad } else { Tone::Hover })
                    .node(|node| node.width = along(part.len())),
            );
        }
        let mut worst: Vec<_> = reviewing.mistakes(review).iter().collect();
        worst.sort_by_key(|mistake| std::cmp::Reverse(mistake.lost));
        for mistake in worst.into_iter().take(MOST_MISTAKES) {
            let badge = row().centred().width(32.0).height(18.0).round(9.0).fill(Tone::Exact(Palette::FAULT));
            let badge = badge.with(small(format!("+{}", mistake.lost)).tone(Tone::Plain).bold().one_line());
            badges.push(pinned(
                badge,
                mistake.moves.start,
                32.0,
                KEY_SIZE + 6.0 + height(lost[mistake.moves.end - 1]),
            ));
        }
    }
    let keys = maze
        .pickups(maze.start(), &reviewing.route)
        .into_iter()
        .map(|(made, key, _)| pinned(icon(Piece::Key(key), KEY_SIZE), made, KEY_SIZE, 0.0));
    let axis = block()
        .height(2.0)
        .fill(Tone::Muted)
        .at(px(0), px(KEY_SIZE + 2.0))
        .node(|node| node.width = percent(100));
    let playhead = pinned(
        block().width(3.0).height(PLOT_HEIGHT + 24.0).round(2.0).fill(Tone::Accent),
        reviewing.at,
        3.0,
        KEY_SIZE - 4.0,
    );
    let plot = block()
        .height(KEY_SIZE + PLOT_HEIGHT + 26.0)
        .role(Role::Slider(Slider::Review))
        .node(|node| node.flex_grow = 1.0);
    let is_hidden = reviewing.reveal == Reveal::Losses && review.is_some_and(|review| review.lost() > 0);
    let hidden = is_hidden.then(|| {
        small("Where they were lost stays hidden until you ask.").one_line().at(px(UNIT), px(KEY_SIZE + 20.0))
    });
    plot.maybe(hidden).with_all(columns).with(axis).with(playhead).with_all(keys).with_all(badges)
}
