//! Furnish: the designer's walls, with pieces placed in them to meet a difficulty.

use bevy::prelude::*;

use super::{Editor, is_editing};
use crate::{
    game::{
        messages::{Dialog, Navigator, Phase, act, act_with, back},
        platform::Platform,
        services::jobs::{JobFinished, JobSlot, forget},
        stage::widgets::{Tone, Widget, kind_toggles, show_dialog, theme::*},
    },
    generator::{Difficulty, Furnishing},
    jobs::Furnish,
    maze::Kind,
    words::sentence,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<JobSlot<Furnish>>()
        .insert_resource(FurnishOptions(Furnishing {
            seed: 0,
            keys: 4,
            difficulty: Difficulty::Hard,
            kinds: default(),
        }))
        .add_observer(place.run_if(is_editing))
        .add_systems(OnExit(Dialog::Furnish), forget::<Furnish>)
        .add_systems(
            Update,
            describe
                .pipe(show_dialog)
                .run_if(is_editing)
                .run_if(in_state(Dialog::Furnish))
                .in_set(Phase::Describe),
        );
}

#[derive(Resource, Deref, DerefMut)]
struct FurnishOptions(Furnishing);

fn step_keys(In(by): In<i32>, mut choices: ResMut<FurnishOptions>) {
    choices.keys = choices.keys.saturating_add_signed(by as isize).clamp(1, Furnishing::MOST_KEYS);
}

fn step_difficulty(In(by): In<i32>, mut choices: ResMut<FurnishOptions>) {
    choices.difficulty = choices.difficulty.stepped(by);
}

fn toggle_kind(In(kind): In<Kind>, mut choices: ResMut<FurnishOptions>) {
    choices.kinds = choices.kinds.toggled(kind);
}

fn ask(
    mut desk: Editor,
    choices: Res<FurnishOptions>,
    platform: Res<Platform>,
    mut asked: ResMut<JobSlot<Furnish>>,
) {
    desk.settle();
    asked.ask(Furnish {
        sheet: desk.draft.sheet().clone(),
        pins: desk.tools.pins.iter().copied().collect(),
        furnishing: Furnishing { seed: platform.fresh_seed(), ..choices.clone() },
    });
}

fn place(
    _: On<JobFinished<Furnish>>,
    asked: Res<JobSlot<Furnish>>,
    mut desk: Editor,
    mut navigator: Navigator,
) {
    if let Some(Ok(tiles)) = asked.answer() {
        desk.command(|tools, draft| {
            draft.paint_all(tiles.iter());
            draft.end_stroke();
            tools.renew_offer(draft);
        });
        navigator.close();
    }
}

fn describe(choices: Res<FurnishOptions>, asked: Res<JobSlot<Furnish>>) -> Widget {
    let (difficulty, promise) = choices.difficulty.words();
    let state = match asked.answer() {
        Some(Err(why)) => small(sentence(why)).tone(Tone::Bad),
        _ if asked.is_working() => small("Moving the pieces about…").tone(Tone::Accent),
        _ => small("Walls and pinned cells stay, and every other piece is replaced. Undo brings those back."),
    };
    let content = column()
        .with(heading("Furnish"))
        .with(stepper("Keys", choices.keys.to_string(), |by| act_with(step_keys, by)))
        .with(stepper("Difficulty", difficulty, |by| act_with(step_difficulty, by)))
        .with(small(promise))
        .with(kind_toggles(choices.kinds, |kind| act_with(toggle_kind, kind)))
        .with(state)
        .with(footer().with(button("Furnish", act(ask)).primary()).with(button("Cancel", back())));
    dialog("furnish", size::QUESTION, content)
}
