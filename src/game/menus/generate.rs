//! Generated levels: Endless, Daily, and Generate in the editor.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use bevy::prelude::*;

use crate::{
    game::{
        Step,
        editor::Editor,
        input::Action,
        library::Librarian,
        pace::Waker,
        play::{Origin, StartPlay},
        saving::Preferences,
        screens::{Dialog, Navigator, Screen},
        solver::{self, Answered, Solver},
        ui::{self, Question, Tone, Widget, theme::*},
    },
    generator::{Difficulty, GenerateError, Recipe, fresh_seed},
    level::Level,
    words::sentence,
};

const DIFFICULTIES: [(Difficulty, &str, &str); 3] = [
    (Difficulty::Easy, "Easy", "Going to the nearest key works."),
    (Difficulty::Medium, "Medium", "Going to the nearest key loses at least 2 moves."),
    (Difficulty::Hard, "Hard", "The nearest key is a real trap, and the locks are in the way."),
];

pub fn plugin(app: &mut App) {
    let dialogs = (
        recipe.pipe(ui::show_dialog).run_if(in_state(Dialog::Recipe)),
        progress.pipe(ui::show_dialog).run_if(in_state(Dialog::Generating)),
    );
    app.init_resource::<Tried>()
        .add_plugins(solver::plugin::<Generated>)
        .add_observer(choose)
        .add_observer(make)
        .add_observer(deliver)
        .add_systems(OnExit(Dialog::Generating), |mut solver: ResMut<Solver<Generated>>| solver.forget())
        .add_systems(Update, dialogs.in_set(Step::Describe));
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum GenerateAction {
    Width(i32),
    Height(i32),
    Keys(i32),
    Difficulty(i32),
    Make,
    Daily,
}

struct Generated(Result<Level, GenerateError>, Origin);

/// How many layouts the generator has been through.
#[derive(Resource, Default)]
struct Tried(Arc<AtomicUsize>);

fn choose(action: On<GenerateAction>, mut preferences: ResMut<Preferences>) {
    let mut recipe = preferences.recipe;
    let side = |side: usize, by: i32| {
        side.saturating_add_signed(2 * by as isize).clamp(*Recipe::SIDES.start(), *Recipe::SIDES.end())
    };
    match *action {
        GenerateAction::Width(by) => recipe.width = side(recipe.width, by),
        GenerateAction::Height(by) => recipe.height = side(recipe.height, by),
        GenerateAction::Keys(by) => recipe.keys = recipe.keys.saturating_add_signed(by as isize),
        GenerateAction::Difficulty(by) => {
            recipe.difficulty = DIFFICULTIES[(recipe.difficulty as i32 + by).clamp(0, 2) as usize].0
        }
        GenerateAction::Make | GenerateAction::Daily => return,
    }
    recipe.keys =
        recipe.keys.min(recipe.most_keys()).max(if recipe.difficulty == Difficulty::Easy { 0 } else { 2 });
    preferences.recipe = recipe;
}

fn make(
    action: On<GenerateAction>,
    (preferences, waker): (Res<Preferences>, Res<Waker>),
    (mut tried, mut solver): (ResMut<Tried>, ResMut<Solver<Generated>>),
    mut navigator: Navigator,
) {
    let today = jiff::ZonedDateTime::now().date();
    let (recipe, origin) = match *action {
        GenerateAction::Make => (Recipe { seed: fresh_seed(), ..preferences.recipe }, Origin::Endless),
        // Everyone gets the same level on the same date.
        GenerateAction::Daily => {
            let seed = today.year() as u64 * 10_000 + today.month() as u64 * 100 + today.day() as u64;
            (Recipe::new(seed, (11, 11), 5, Difficulty::Hard), Origin::Alone)
        }
        _ => return,
    };
    *tried = Tried::default();
    let (tried, waker) = (tried.0.clone(), waker.clone());
    solver.ask_within(Duration::from_secs(120), move |budget| {
        let mut level = recipe.generate_watched(budget, |layouts| {
            tried.store(layouts, Ordering::Relaxed);
            waker.wake();
        });
        if let (Ok(level), Origin::Alone) = (&mut level, origin) {
            level.details.name = format!("Daily, {today}");
        }
        Generated(level, origin)
    });
    navigator.open(Dialog::Generating);
}

fn deliver(
    _: On<Answered<Generated>>,
    solver: Res<Solver<Generated>>,
    (editor, mut librarian): (Option<ResMut<Editor>>, Librarian),
    mut navigator: Navigator,
    mut commands: Commands,
) {
    match (solver.answer(), editor.filter(|_| navigator.screen() == Screen::Editor)) {
        (Some(Generated(Ok(level), _)), Some(mut editor)) => {
            editor.settle();
            editor.draft.replace(level.sheet());
            navigator.close();
        }
        (Some(Generated(Ok(level), origin)), None) => {
            commands.trigger(StartPlay { entry: librarian.entry(level.clone(), None), origin: *origin })
        }
        (Some(Generated(Err(error), _)), _) => {
            let question = Question::new("No level was made", sentence(&error.to_string()));
            commands.trigger(
                question
                    .choice("Change the choices", Action::Open(Dialog::Recipe))
                    .choice("Cancel", Action::Back),
            );
        }
        (None, _) => {}
    }
}

fn recipe(preferences: Res<Preferences>, screen: Res<State<Screen>>) -> Widget {
    let (recipe, in_editor) = (preferences.recipe, *screen == Screen::Editor);
    let (_, difficulty, meaning) = DIFFICULTIES[recipe.difficulty as usize];
    let choice = |label: &str, value: String, action: fn(i32) -> GenerateAction| {
        stepper(label, value, |by| Action::Generate(action(by)))
    };
    let content = column()
        .with(heading(if in_editor { "Generate a level" } else { "Endless" }))
        .with(choice("Width", recipe.width.to_string(), GenerateAction::Width))
        .with(choice("Height", recipe.height.to_string(), GenerateAction::Height))
        .with(choice("Keys", recipe.keys.to_string(), GenerateAction::Keys))
        .with(choice("Difficulty", difficulty.into(), GenerateAction::Difficulty))
        .with(small(meaning))
        .maybe(in_editor.then(|| small("It replaces the draft. Undo brings that back.")))
        .with(
            footer()
                .with(
                    button(
                        if in_editor { "Generate" } else { "Play" },
                        Action::Generate(GenerateAction::Make),
                    )
                    .primary(),
                )
                .with(button("Cancel", Action::Back)),
        );
    dialog("recipe", 460.0, content)
}

fn progress(tried: Res<Tried>) -> Widget {
    let layout = tried.0.load(Ordering::Relaxed) + 1;
    let done = block()
        .round(3.0)
        .fill(Tone::Accent)
        .node(|node| node.width = percent(100.0 * layout as f32 / Recipe::LAYOUTS as f32));
    let content = column()
        .with(heading("Making a level…"))
        .with(small(format!("Trying layout {layout} of at most {}.", Recipe::LAYOUTS)))
        .with(block().height(6.0).round(3.0).fill(Tone::Hover).with(done))
        .with(footer().with(button("Cancel", Action::Back)));
    dialog("generating", 380.0, content)
}
