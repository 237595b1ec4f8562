//! Suggest: a few changes that make the level better, each with a picture. Choosing one makes it.

use bevy::prelude::*;

use super::{Editor, is_editing};
use crate::{
    design::Suggestion,
    game::{
        messages::{Dialog, LevelAsset, Phase, act_with, back},
        services::jobs::{JobFinished, JobSlot, forget},
        stage::{
            previews::Previews,
            widgets::{Tone, Viewport, Widget, show_dialog, theme::*},
        },
    },
    jobs::{Analyse, Suggest},
    level::RawLevel,
    maze::{Cell, Tile},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<JobSlot<Suggest>>()
        .init_resource::<Pictures>()
        .add_observer(make_pictures.run_if(is_editing))
        .add_systems(OnEnter(Dialog::Suggest), ask.run_if(is_editing))
        .add_systems(OnExit(Dialog::Suggest), forget::<Suggest>)
        .add_systems(
            Update,
            describe
                .pipe(show_dialog)
                .run_if(is_editing)
                .run_if(in_state(Dialog::Suggest))
                .in_set(Phase::Describe),
        );
}

/// The level as each suggestion would leave it.
#[derive(Resource, Default)]
struct Pictures(Vec<LevelAsset>);

fn ask(mut desk: Editor, mut asked: ResMut<JobSlot<Suggest>>) {
    desk.settle();
    asked.ask(Suggest {
        sheet: desk.draft.sheet().clone(),
        mirror: desk.tools.mirror,
        pins: desk.tools.pins.iter().copied().collect(),
    });
}

fn make_pictures(
    _: On<JobFinished<Suggest>>,
    desk: Editor,
    asked: Res<JobSlot<Suggest>>,
    mut pictures: ResMut<Pictures>,
) {
    let level = |suggestion: &Suggestion| {
        RawLevel { details: desk.draft.sheet().details.clone(), tiles: suggestion.tiles.clone() }.level().ok()
    };
    pictures.0 = asked
        .answer()
        .into_iter()
        .flat_map(|answer| &answer.found)
        .map_while(level)
        .map(LevelAsset::new)
        .collect();
}

fn take(In(changes): In<Vec<(Cell, Tile)>>, mut desk: Editor) {
    desk.command(|tools, draft| {
        draft.paint_all(changes);
        draft.end_stroke();
        tools.renew_offer(draft);
    });
}

fn describe(
    asked: Res<JobSlot<Suggest>>,
    analysis: Res<JobSlot<Analyse>>,
    (pictures, viewport): (Res<Pictures>, Res<Viewport>),
    mut previews: Previews,
) -> Widget {
    let room = viewport.pick(size::SUGGESTION_PICTURE);
    let suggestions = asked.answer().map_or(&[][..], |answer| &answer.found);
    let cards = suggestions.iter().zip(&pictures.0).map(|(suggestion, level)| {
        let cells: Vec<Cell> = suggestion.changes.iter().map(|&(cell, _)| cell).collect();
        let picture = previews.marked_thumbnail(level, room, &cells);
        let words = column()
            .gap(0.5)
            .grow()
            .with(text(suggestion.words.replace(": ", ":\n")))
            .with(small(format!("Par {}", suggestion.quality.par)));
        pressable(act_with(take, suggestion.changes.clone()).chosen())
            .pad(1.0, 1.0)
            .width(size::SUGGESTION)
            .with(row().centred().width(room.x).height(room.y).with(picture))
            .with(words)
    });
    let is_level = analysis.answer().is_none_or(|analysis| analysis.solved.is_some());
    let about = match asked.answer() {
        _ if !is_level => "This is not a level yet. Give it a start, or let Furnish place the pieces.",
        None => "Trying small changes…",
        Some(none) if none.found.is_empty() && none.is_cut_short => {
            "There was not enough time to try every small change, and none so far was better."
        }
        Some(none) if none.found.is_empty() => {
            "No single small change was found that makes this level better."
        }
        Some(_) => "Each gives a larger trap, fewer optimal orders or fewer idle pieces. Undo takes it back.",
    };
    let content = column()
        .with(heading("Suggestions"))
        .with(text(about).tone(Tone::Muted))
        .with(scrolling(row().wrap().with_all(cards)))
        .with(footer().with(button("Close", back())));
    // Under a new name, the focus goes to the first suggestion.
    dialog(about, size::SUGGESTIONS, content)
}
