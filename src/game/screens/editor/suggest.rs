//! Suggest: a dialog that offers a few changes which make the level better, each with a picture.

use bevy::prelude::*;

use super::{Editor, OpenDraft, is_editing};
use crate::{
    coach::Audience,
    design::Suggestion,
    game::{
        messages::{Dialog, LevelAsset, Phase, act_with, back},
        services::jobs::{JobFinished, JobSlot, clear_job},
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
    let dialog = describe.pipe(show_dialog).run_if(in_state(Dialog::Suggest));
    app.init_resource::<JobSlot<Suggest>>()
        .init_resource::<SuggestionPreviews>()
        .add_observer(make_pictures.run_if(is_editing))
        .add_systems(OnEnter(Dialog::Suggest), start_search.run_if(is_editing))
        .add_systems(OnExit(Dialog::Suggest), clear_job::<Suggest, ()>)
        .add_systems(Update, dialog.run_if(is_editing).in_set(Phase::Describe));
}

/// The level as each suggestion would leave it.
#[derive(Resource, Default)]
struct SuggestionPreviews(Vec<LevelAsset>);

fn start_search(mut editor: Editor, mut job: ResMut<JobSlot<Suggest>>) {
    editor.finish_edit();
    job.start(Suggest {
        raw: editor.draft.raw_level().clone(),
        mirror: editor.tools.mirror,
        pins: editor.tools.pins.iter().copied().collect(),
    });
}

fn make_pictures(
    _: On<JobFinished<Suggest>>,
    draft: Res<OpenDraft>,
    job: Res<JobSlot<Suggest>>,
    mut pictures: ResMut<SuggestionPreviews>,
) {
    let Some(answer) = job.answer() else { return };
    let level = |suggestion: &Suggestion| {
        let details = draft.raw_level().details.clone();
        RawLevel { details, tiles: suggestion.tiles.clone() }.level().ok()
    };
    pictures.0 = answer.found.iter().map_while(level).map(LevelAsset::new).collect();
}

fn apply_suggestion(In(changes): In<Vec<(Cell, Tile)>>, mut editor: Editor) {
    editor.paint_tiles(changes);
}

fn describe(
    editor: Editor,
    job: Res<JobSlot<Suggest>>,
    analysis: Res<JobSlot<Analyse>>,
    pictures: Res<SuggestionPreviews>,
    viewport: Res<Viewport>,
    mut previews: Previews,
) -> Widget {
    let picture_size = viewport.pick(size::SUGGESTION_PICTURE);
    let suggestions = job.answer().map_or(&[][..], |answer| &answer.found);
    let cards = suggestions.iter().zip(&pictures.0).map(|(suggestion, level)| {
        let cells: Vec<Cell> = suggestion.changes.iter().map(|&(cell, _)| cell).collect();
        let picture = previews.marked_thumbnail(level, picture_size, &cells);
        let [change, gain] = suggestion.words(editor.draft.tiles(), editor.tools.mirror, Audience::Board);
        let words = column()
            .gap(0.5)
            .grow()
            .with(text(change))
            .with(small(format!("{gain} Par is {}.", suggestion.quality.par)));
        pressable(act_with(apply_suggestion, suggestion.changes.clone()).chosen())
            .pad(1.0, 1.0)
            .width(size::SUGGESTION)
            .with(row().centred().width(picture_size.x).height(picture_size.y).with(picture))
            .with(words)
    });
    let is_level = analysis.answer().is_none_or(|analysis| analysis.solved.is_some());
    let status = match job.answer() {
        _ if !is_level => "This is not a level yet. Give it a start, or let Furnish place the pieces.",
        None => "Trying small changes…",
        Some(answer) if answer.found.is_empty() && answer.is_cut_short => {
            "There was not enough time to try every small change, and none so far was better."
        }
        Some(answer) if answer.found.is_empty() => {
            "No single small change was found that makes this level better."
        }
        Some(_) => "Choose a change. Undo takes it back.",
    };
    let content = column()
        .with(heading("Suggestions"))
        .with(text(status).tone(Tone::Muted))
        .with(scrolling(row().wrap().with_all(cards)))
        .with(footer().with(button("Close", back())));
    // The dialog is named by its status, so that the focus moves to the first suggestion when they arrive.
    dialog(status, size::SUGGESTIONS, content)
}
