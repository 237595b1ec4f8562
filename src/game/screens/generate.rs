//! Generated levels: Endless (a run of levels that get harder as the player makes par), and Generate in the editor.

use bevy::prelude::*;

use crate::{
    game::{
        messages::{
            Dialog, LevelOrigin, LevelWon, Navigator, NextEndless, Phase, Question, ReplaceDraft, Screen,
            StartPlay, act, act_with, back, open,
        },
        platform::IS_BROWSER,
        platform::Platform,
        services::{
            jobs::{JobFinished, JobSlot, clear_job},
            library::LibraryMut,
            preferences::Preferences,
            records::Records,
            saved::Saved,
        },
        stage::widgets::{Tone, Widget, kind_toggles, show_dialog, theme::*},
    },
    generator::Recipe,
    jobs::Generate,
    level::Level,
    maze::Kind,
    profile::{Bookmark, EndlessRun},
    words::sentence,
};

pub fn plugin(app: &mut App) {
    let dialogs = (
        choices.pipe(show_dialog).run_if(in_state(Dialog::Recipe)),
        progress.pipe(show_dialog).run_if(in_state(Dialog::Generating)),
    );
    app.init_resource::<JobSlot<Generate, GenerateRequest>>()
        .add_observer(deliver)
        .add_observer(finish_endless)
        .add_observer(|_: On<NextEndless>, mut commands: Commands| commands.run_system_cached(make_next))
        .add_systems(OnExit(Dialog::Generating), clear_job::<Generate, GenerateRequest>)
        .add_systems(Startup, keep_bookmarked_level)
        .add_systems(Update, dialogs.in_set(Phase::Describe));
}

/// The tag of the job that generates a level.
struct GenerateRequest {
    recipe: Recipe,
    /// The level begins a new Endless run. The old run ends only once the level has been made.
    begins_run: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum RecipeField {
    Width,
    Height,
    Keys,
    Difficulty,
}

fn step_field(In((field, by)): In<(RecipeField, i32)>, mut preferences: ResMut<Preferences>) {
    let recipe = &mut preferences.recipe;
    let side = |side: usize| {
        side.saturating_add_signed(2 * by as isize).clamp(*Recipe::SIDES.start(), *Recipe::SIDES.end())
    };
    match field {
        RecipeField::Width => recipe.width = side(recipe.width),
        RecipeField::Height => recipe.height = side(recipe.height),
        RecipeField::Keys => recipe.keys = recipe.keys.saturating_add_signed(by as isize),
        RecipeField::Difficulty => recipe.difficulty = recipe.difficulty.stepped(by),
    }
    recipe.fit_to_limits();
}

fn toggle_kind(In(kind): In<Kind>, mut preferences: ResMut<Preferences>) {
    preferences.recipe.tiles = preferences.recipe.tiles.toggled(kind);
    preferences.recipe.fit_to_limits();
}

fn toggle_twist(mut preferences: ResMut<Preferences>) {
    preferences.recipe.twist = !preferences.recipe.twist;
    preferences.recipe.fit_to_limits();
}

fn make_new(preferences: Res<Preferences>, platform: Res<Platform>, mut commands: Commands) {
    let recipe = Recipe { seed: platform.fresh_seed(), ..preferences.recipe };
    commands.run_system_cached_with(make, GenerateRequest { recipe, begins_run: true });
}

/// Settings before version 3 have only the recipe of the unfinished level, and a recipe may now give another level. So
/// the level is copied from the bookmark, which holds the last level played, if that has the same recipe.
fn keep_bookmarked_level(bookmark: Res<Saved<Bookmark>>, mut preferences: ResMut<Preferences>) {
    if preferences.unfinished_level.is_none()
        && bookmark.endless.is_some()
        && bookmark.endless == preferences.unfinished
    {
        preferences.unfinished_level = Some(bookmark.level.clone());
    }
}

/// Opens the unfinished Endless level again, or else generates the run's next level.
fn make_next(
    preferences: Res<Preferences>,
    records: Res<Records>,
    platform: Res<Platform>,
    mut library: LibraryMut,
    mut commands: Commands,
) {
    if let Some(recipe) = preferences.unfinished
        && let Some(Ok(level)) = preferences.unfinished_level.as_deref().map(Level::parse)
    {
        let level = library.add_level(level, None);
        return commands.trigger(StartPlay { level, origin: LevelOrigin::Endless(recipe) });
    }
    let next = || Some(preferences.run.as_ref()?.next_recipe(platform.fresh_seed(), &records));
    match preferences.unfinished.or_else(next) {
        Some(recipe) => commands.run_system_cached_with(make, GenerateRequest { recipe, begins_run: false }),
        None => commands.run_system_cached(make_new),
    }
}

fn make(
    In(request): In<GenerateRequest>,
    mut generator: ResMut<JobSlot<Generate, GenerateRequest>>,
    mut navigator: Navigator,
) {
    let job = Generate(request.recipe);
    generator.start_for(request, job);
    navigator.open(Dialog::Generating);
}

fn deliver(
    _: On<JobFinished<Generate, GenerateRequest>>,
    generator: Res<JobSlot<Generate, GenerateRequest>>,
    screen: Res<State<Screen>>,
    mut preferences: ResMut<Preferences>,
    mut library: LibraryMut,
    mut commands: Commands,
) {
    let Some((request, generated)) = generator.tag_and_answer() else { return };
    let mut raw = match generated {
        Ok(raw) => raw.clone(),
        Err(why) => {
            let question = Question::new("No level was made", sentence(why));
            return commands.trigger(
                question.choice("Change the choices", open(Dialog::Recipe)).choice("Cancel", back()),
            );
        }
    };
    if *screen == Screen::Editor {
        // The note is the command that makes the level again, which is of no use in a browser.
        if IS_BROWSER {
            raw.details.note.clear();
        }
        return commands.trigger(ReplaceDraft(raw));
    }
    if request.begins_run || preferences.run.is_none() {
        preferences.run = Some(EndlessRun::new(request.recipe));
    }
    raw.details.note = request.recipe.summary();
    preferences.unfinished = Some(request.recipe);
    preferences.unfinished_level = Some(raw.to_ron(&[]));
    if let Ok(level) = raw.level() {
        let level = library.add_level(level, None);
        commands.trigger(StartPlay { level, origin: LevelOrigin::Endless(request.recipe) });
    }
}

fn finish_endless(won: On<LevelWon>, mut preferences: ResMut<Preferences>) {
    if let LevelOrigin::Endless(recipe) = won.origin {
        if preferences.unfinished == Some(recipe) {
            preferences.unfinished = None;
            preferences.unfinished_level = None;
        }
        preferences.run.get_or_insert(EndlessRun::new(recipe)).add_win(&won.level.id);
    }
}

fn choices(preferences: Res<Preferences>, records: Res<Records>, navigator: Navigator) -> Widget {
    let (title, remark, buttons) = if navigator.screen() == Screen::Editor {
        let remark: String = "It becomes a new, unsaved draft. Undo brings this one back.".into();
        ("Generate a level", remark, vec![button("Generate", act(make_new)).primary()])
    } else if preferences.run.is_some() || preferences.unfinished.is_some() {
        let score = preferences.run.as_ref().map(|run| format!(": {}", run.words(&records)));
        let score = score.unwrap_or_default();
        let remark = format!("A new run begins with these choices. Continue goes on with yours{score}.");
        let buttons = vec![button("Continue", act(make_next)).primary(), button("New run", act(make_new))];
        ("Endless", remark, buttons)
    } else {
        let remark = "Each time that you make par, the next level is harder.".into();
        ("Endless", remark, vec![button("Play", act(make_new)).primary()])
    };
    let recipe = preferences.recipe;
    let (difficulty, plain_promise) = recipe.difficulty.words();
    let meaning = if recipe.twist { recipe.difficulty.twist_promise() } else { plain_promise };
    let any_kinds =
        (recipe.twist && recipe.tiles.is_empty()).then(|| small("With none ticked, the tiles vary."));
    let line = |label: &str, value: String, field: RecipeField| {
        stepper(label, value, |by| act_with(step_field, (field, by)))
    };
    let content = column()
        .with(heading(title))
        .with(row().with(toggle("With a twist", recipe.twist, act(toggle_twist)).hide_shortcut(true)))
        .with(line("Width", recipe.width.to_string(), RecipeField::Width))
        .with(line("Height", recipe.height.to_string(), RecipeField::Height))
        .with(line("Keys", recipe.keys.to_string(), RecipeField::Keys))
        .with(line("Difficulty", difficulty.into(), RecipeField::Difficulty))
        .with(small(meaning))
        .with(kind_toggles(recipe.tiles, |kind| act_with(toggle_kind, kind)))
        .maybe(any_kinds)
        .maybe(recipe.objection().map(|objection| small(sentence(&objection)).tone(Tone::Bad)))
        .with(small(remark))
        .with(footer().with_all(buttons).with(button("Cancel", back())));
    dialog("recipe", size::QUESTION, content)
}

fn progress(generator: Res<JobSlot<Generate, GenerateRequest>>) -> Widget {
    let layout = generator.progress().map_or(0, |progress| progress.reached) + 1;
    let content = column()
        .with(heading("Making a level…"))
        .with(small(format!("Trying layout {layout}.")))
        .with(footer().with(button("Cancel", back())));
    dialog("generating", size::NOTICE, content)
}
