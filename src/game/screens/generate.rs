//! Generated levels: Endless, and Generate in the editor.

use bevy::prelude::*;

use crate::{
    game::{
        messages::{
            Dialog, LevelOrigin, LevelWon, Navigator, NextEndless, Phase, Question, ReplaceDraft, Screen,
            StartPlay, act, act_with, back, open,
        },
        platform::Platform,
        services::{
            bookmark::LastPlayed,
            jobs::{JobFinished, JobSlot, forget},
            library::LibraryMut,
            preferences::Preferences,
            records::Records,
        },
        stage::widgets::{Tone, Widget, kind_toggles, show_dialog, theme::*},
    },
    generator::Recipe,
    jobs::Generate,
    maze::Kind,
    profile::EndlessRun,
    words::sentence,
};

pub fn plugin(app: &mut App) {
    let dialogs = (
        choices.pipe(show_dialog).run_if(in_state(Dialog::Recipe)),
        progress.pipe(show_dialog).run_if(in_state(Dialog::Generating)),
    );
    app.init_resource::<JobSlot<Generate>>()
        .add_observer(deliver)
        .add_observer(finish_endless)
        .add_observer(|_: On<NextEndless>, mut commands: Commands| commands.run_system_cached(make_next))
        .add_systems(OnExit(Dialog::Generating), forget::<Generate>)
        .add_systems(Update, dialogs.in_set(Phase::Describe));
}

/// What is being generated.
#[derive(Resource)]
struct GenerateRequest {
    recipe: Recipe,
    /// The run that is under way ends only once the new one has a level.
    begins_run: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum GenerateOptions {
    Width,
    Height,
    Keys,
    Difficulty,
}

fn step_choice(In((choice, by)): In<(GenerateOptions, i32)>, mut preferences: ResMut<Preferences>) {
    let recipe = &mut preferences.recipe;
    let side = |side: usize| {
        side.saturating_add_signed(2 * by as isize).clamp(*Recipe::SIDES.start(), *Recipe::SIDES.end())
    };
    match choice {
        GenerateOptions::Width => recipe.width = side(recipe.width),
        GenerateOptions::Height => recipe.height = side(recipe.height),
        GenerateOptions::Keys => recipe.keys = recipe.keys.saturating_add_signed(by as isize),
        GenerateOptions::Difficulty => recipe.difficulty = recipe.difficulty.stepped(by),
    }
    recipe.fit_keys();
}

fn toggle_kind(In(kind): In<Kind>, mut preferences: ResMut<Preferences>) {
    preferences.recipe.tiles = preferences.recipe.tiles.toggled(kind);
    preferences.recipe.fit_keys();
}

fn make_new(preferences: Res<Preferences>, platform: Res<Platform>, mut commands: Commands) {
    let recipe = Recipe { seed: platform.fresh_seed(), ..preferences.recipe };
    commands.run_system_cached_with(make, GenerateRequest { recipe, begins_run: true });
}

/// The unfinished level is opened again, and takes up its attempt. Its recipe serves if it was not the last one played.
fn make_next(
    (preferences, records, last): (Res<Preferences>, Res<Records>, Res<LastPlayed>),
    platform: Res<Platform>,
    mut commands: Commands,
) {
    if let Some(start) =
        preferences.unfinished.and_then(|recipe| last.start_from(&LevelOrigin::Endless(recipe)))
    {
        return commands.trigger(start);
    }
    let next = || Some(preferences.run.as_ref()?.next_recipe(platform.fresh_seed(), &records));
    match preferences.unfinished.or_else(next) {
        Some(recipe) => commands.run_system_cached_with(make, GenerateRequest { recipe, begins_run: false }),
        None => commands.run_system_cached(make_new),
    }
}

fn make(
    In(order): In<GenerateRequest>,
    mut generator: ResMut<JobSlot<Generate>>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    generator.ask(Generate(order.recipe));
    commands.insert_resource(order);
    navigator.open(Dialog::Generating);
}

fn deliver(
    _: On<JobFinished<Generate>>,
    (generator, order): (Res<JobSlot<Generate>>, Res<GenerateRequest>),
    screen: Res<State<Screen>>,
    mut preferences: ResMut<Preferences>,
    mut librarian: LibraryMut,
    mut commands: Commands,
) {
    let mut sheet = match generator.answer().cloned() {
        Some(Ok(sheet)) => sheet,
        Some(Err(why)) => {
            let question = Question::new("No level was made", sentence(&why));
            return commands.trigger(
                question.choice("Change the choices", open(Dialog::Recipe)).choice("Cancel", back()),
            );
        }
        None => return,
    };
    if *screen == Screen::Editor {
        return commands.trigger(ReplaceDraft(sheet));
    }
    if order.begins_run || preferences.run.is_none() {
        preferences.run = Some(EndlessRun::new(order.recipe));
    }
    preferences.unfinished = Some(order.recipe);
    sheet.details.note = order.recipe.summary();
    if let Ok(level) = sheet.level() {
        commands.trigger(StartPlay {
            entry: librarian.entry(level, None),
            origin: LevelOrigin::Endless(order.recipe),
        });
    }
}

fn finish_endless(won: On<LevelWon>, mut preferences: ResMut<Preferences>) {
    if let LevelOrigin::Endless(recipe) = won.origin {
        preferences.unfinished.take_if(|unfinished| *unfinished == recipe);
        preferences.run.get_or_insert(EndlessRun::new(recipe)).add_win(&won.level);
    }
}

fn choices(preferences: Res<Preferences>, records: Res<Records>, navigator: Navigator) -> Widget {
    let (title, remark, buttons) = if navigator.screen() == Screen::Editor {
        let remark: String = "It becomes a new, unsaved draft. Undo brings this one back.".into();
        ("Generate a level", remark, vec![button("Generate", act(make_new)).primary()])
    } else if preferences.run.is_some() || preferences.unfinished.is_some() {
        let score = preferences.run.as_ref().map(|run| format!(": {}", run.words(&records)));
        let remark = format!(
            "A new run begins with these choices. Continue goes on with yours{}.",
            score.unwrap_or_default()
        );
        (
            "Endless",
            remark,
            vec![button("Continue", act(make_next)).primary(), button("New run", act(make_new))],
        )
    } else {
        let remark = "Each time that you make par, the next level is harder.".into();
        ("Endless", remark, vec![button("Play", act(make_new)).primary()])
    };
    let recipe = preferences.recipe;
    let (difficulty, meaning) = recipe.difficulty.words();
    let line = |label: &str, value: String, choice: GenerateOptions| {
        stepper(label, value, |by| act_with(step_choice, (choice, by)))
    };
    let content = column()
        .with(heading(title))
        .with(line("Width", recipe.width.to_string(), GenerateOptions::Width))
        .with(line("Height", recipe.height.to_string(), GenerateOptions::Height))
        .with(line("Keys", recipe.keys.to_string(), GenerateOptions::Keys))
        .with(line("Difficulty", difficulty.into(), GenerateOptions::Difficulty))
        .with(small(meaning))
        .with(kind_toggles(recipe.tiles, |kind| act_with(toggle_kind, kind)))
        .maybe(recipe.objection().map(|objection| small(sentence(&objection)).tone(Tone::Bad)))
        .with(small(remark))
        .with(footer().with_all(buttons).with(button("Cancel", back())));
    dialog("recipe", size::QUESTION, content)
}

fn progress(generator: Res<JobSlot<Generate>>) -> Widget {
    let layout = generator.progress().map_or(0, |progress| progress.reached) + 1;
    let content = column()
        .with(heading("Making a level…"))
        .with(small(format!("Trying layout {layout}.")))
        .with(footer().with(button("Cancel", back())));
    dialog("generating", size::NOTICE, content)
}
