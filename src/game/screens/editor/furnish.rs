//! Furnish: the designer's walls, with pieces placed in them to meet a difficulty.

use bevy::prelude::*;

use super::{Editor, is_editing};
use crate::{
    game::{
        messages::{Dialog, Navigator, Phase, act, act_with, back},
        platform::Platform,
        services::jobs::{JobFinished, JobSlot, clear_job},
        stage::widgets::{Tone, Widget, kind_toggles, show_dialog, theme::*},
    },
    generator::{Difficulty, Furnishing},
    jobs::Furnish,
    maze::Kind,
    words::sentence,
};

pub fn plugin(app: &mut App) {
    let dialog = describe.pipe(show_dialog).run_if(in_state(Dialog::Furnish));
    app.init_resource::<JobSlot<Furnish>>()
        .insert_resource(FurnishOptions(Furnishing {
            seed: 0,
            keys: 4,
            difficulty: Difficulty::Hard,
            kinds: default(),
        }))
        .add_observer(place_pieces.run_if(is_editing))
        .add_systems(OnExit(Dialog::Furnish), clear_job::<Furnish, ()>)
        .add_systems(Update, dialog.run_if(is_editing).in_set(Phase::Describe));
}

#[derive(Resource, Deref, DerefMut)]
struct FurnishOptions(Furnishing);

fn step_keys(In(by): In<i32>, mut options: ResMut<FurnishOptions>) {
    options.keys = options.keys.saturating_add_signed(by as isize).clamp(1, Furnishing::MOST_KEYS);
}

fn step_difficulty(In(by): In<i32>, mut options: ResMut<FurnishOptions>) {
    options.difficulty = options.difficulty.stepped(by);
}

fn toggle_kind(In(kind): In<Kind>, mut options: ResMut<FurnishOptions>) {
    options.kinds = options.kinds.toggled(kind);
}

fn start_furnishing(
    mut editor: Editor,
    options: Res<FurnishOptions>,
    platform: Res<Platform>,
    mut job: ResMut<JobSlot<Furnish>>,
) {
    editor.finish_edit();
    job.start(Furnish {
        raw: editor.draft.raw_level().clone(),
        pins: editor.tools.pins.iter().copied().collect(),
        furnishing: Furnishing { seed: platform.fresh_seed(), ..options.clone() },
    });
}

fn place_pieces(
    _: On<JobFinished<Furnish>>,
    job: Res<JobSlot<Furnish>>,
    mut editor: Editor,
    mut navigator: Navigator,
) {
    if let Some(Ok(tiles)) = job.answer() {
        editor.paint_tiles(tiles.iter());
        navigator.close();
    }
}

fn describe(options: Res<FurnishOptions>, job: Res<JobSlot<Furnish>>) -> Widget {
    let (difficulty, promise) = options.difficulty.words();
    let status = match job.answer() {
        Some(Err(why)) => small(sentence(why)).tone(Tone::Bad),
        _ if job.is_running() => small("Moving the pieces about…").tone(Tone::Accent),
        _ => small(
            "This keeps your walls, and puts a start, keys and locks between them. It may replace your own pieces, unless you pin them. Undo brings them back.",
        ),
    };
    let content = column()
        .with(heading("Furnish"))
        .with(stepper("Keys", options.keys.to_string(), |by| act_with(step_keys, by)))
        .with(stepper("Difficulty", difficulty, |by| act_with(step_difficulty, by)))
        .with(small(format!("{difficulty}: {promise}")))
        .with(kind_toggles(options.kinds, |kind| act_with(toggle_kind, kind)))
        .with(status)
        .with(
            footer().with(button("Furnish", act(start_furnishing)).primary()).with(button("Cancel", back())),
        );
    dialog("furnish", size::QUESTION, content)
}
