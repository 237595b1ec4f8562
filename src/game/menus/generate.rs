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
        play::{Origin, Play, StartPlay, Won},
        saving::Preferences,
        screens::{Dialog, Navigator, Screen},
        solver::{self, Answered, Solver},
        ui::{self, Question, Tone, Widget, theme::*},
    },
    generator::{Difficulty, GenerateError, Recipe, fresh_seed},
    level::Level,
    profile::Settings,
    words::sentence,
};

const DIFFICULTIES: [(Difficulty, &str, &str); 3] = [
    (Difficulty::Easy, "Easy", "Going to the nearest key works."),
    (Difficulty::Medium, "Medium", "Going to the nearest key loses at least 2 moves."),
    (Difficulty::Hard, "Hard", "The nearest key is a real trap, and the locks are in the way."),
];

pub fn plugin(app: &mut App) {
    let dialogs = (
        recipe
            .pipe(ui::show_dialog)
            .run_if(|dialog: Res<State<Dialog>>| matches!(**dialog, Dialog::Recipe | Dialog::Daily)),
        progress.pipe(ui::show_dialog).run_if(in_state(Dialog::Generating)),
    );
    app.init_resource::<Tried>()
        .add_plugins(solver::plugin::<Generated>)
        .add_observer(choose)
        .add_observer(make)
        .add_observer(deliver)
        .add_observer(finish)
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
    /// Makes the unfinished Endless level again, which takes up its attempt.
    Continue,
    Daily,
}

struct Generated {
    level: Result<Level, GenerateError>,
    recipe: Recipe,
    is_daily: bool,
}

/// How many layouts the generator has been through.
#[derive(Resource, Default)]
struct Tried(Arc<AtomicUsize>);

fn choose(action: On<GenerateAction>, dialog: Res<State<Dialog>>, mut preferences: ResMut<Preferences>) {
    let is_daily = *dialog == Dialog::Daily;
    let mut recipe = if is_daily { preferences.daily } else { preferences.recipe };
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
        GenerateAction::Make | GenerateAction::Continue | GenerateAction::Daily => return,
    }
    recipe.keys =
        recipe.keys.min(recipe.most_keys()).max(if recipe.difficulty == Difficulty::Easy { 0 } else { 2 });
    let Settings { daily, recipe: other, .. } = &mut **preferences;
    *(if is_daily { daily } else { other }) = recipe;
}

fn make(
    action: On<GenerateAction>,
    (preferences, waker): (Res<Preferences>, Res<Waker>),
    (mut tried, mut solver): (ResMut<Tried>, ResMut<Solver<Generated>>),
    mut navigator: Navigator,
) {
    let today = jiff::ZonedDateTime::now().date();
    let recipe = match *action {
        GenerateAction::Make => Recipe { seed: fresh_seed(), ..preferences.recipe },
        GenerateAction::Continue if let Some(recipe) = preferences.unfinished => recipe,
        // Everyone with the same choices gets the same level on the same date.
        GenerateAction::Daily => {
            let seed = today.year() as u64 * 10_000 + today.month() as u64 * 100 + today.day() as u64;
            Recipe { seed, ..preferences.daily }
        }
        _ => return,
    };
    *tried = Tried::default();
    let (tried, waker, is_daily) = (tried.0.clone(), waker.clone(), *action == GenerateAction::Daily);
    solver.ask_within(Duration::from_secs(120), move |budget| {
        let mut level = recipe.generate_watched(budget, |layouts| {
            tried.store(layouts, Ordering::Relaxed);
            waker.wake();
        });
        if is_daily && let Ok(level) = &mut level {
            level.details.name = format!("Daily, {today}");
        }
        Generated { level, recipe, is_daily }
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
    let Some(Generated { level, recipe, is_daily }) = solver.answer() else { return };
    match (level, editor.filter(|_| navigator.screen() == Screen::Editor)) {
        (Ok(level), Some(mut editor)) => {
            editor.settle();
            editor.draft.replace(level.sheet());
            navigator.close();
        }
        (Ok(level), None) => {
            let origin = if *is_daily { Origin::Alone } else { Origin::Endless };
            if origin == Origin::Endless {
                librarian.preferences.unfinished = Some(*recipe);
            }
            commands.trigger(StartPlay { entry: librarian.entry(level.clone(), None), origin })
        }
        (Err(error), _) => {
            let choices = if *is_daily { Dialog::Daily } else { Dialog::Recipe };
            let question = Question::new("No level was made", sentence(&error.to_string()));
            commands.trigger(
                question.choice("Change the choices", Action::Open(choices)).choice("Cancel", Action::Back),
            );
        }
    }
}

fn finish(_: On<Won>, play: Res<Play>, mut preferences: ResMut<Preferences>) {
    if play.origin == Origin::Endless && !play.borrowed {
        preferences.unfinished = None;
    }
}

fn recipe(preferences: Res<Preferences>, navigator: Navigator) -> Widget {
    use GenerateAction::{Continue, Daily, Make};
    let (title, remark, (label, action), other) = match (navigator.dialog(), navigator.screen()) {
        (Dialog::Daily, _) => (
            "Daily",
            Some("Everyone with these choices gets the same level today.".into()),
            ("Play", Daily),
            None,
        ),
        (_, Screen::Editor) => (
            "Generate a level",
            Some("It replaces the draft. Undo brings that back.".into()),
            ("Generate", Make),
            None,
        ),
        _ if let Some(left) = preferences.unfinished => (
            "Endless",
            Some(format!("Continue goes back to your {left}.")),
            ("Continue", Continue),
            Some(button("New level", Action::Generate(Make))),
        ),
        _ => ("Endless", None, ("Play", Make), None),
    };
    let recipe = if action == Daily { preferences.daily } else { preferences.recipe };
    let (_, difficulty, meaning) = DIFFICULTIES[recipe.difficulty as usize];
    let choice = |label: &str, value: String, action: fn(i32) -> GenerateAction| {
        stepper(label, value, |by| Action::Generate(action(by)))
    };
    let content = column()
        .with(heading(title))
        .with(choice("Width", recipe.width.to_string(), GenerateAction::Width))
        .with(choice("Height", recipe.height.to_string(), GenerateAction::Height))
        .with(choice("Keys", recipe.keys.to_string(), GenerateAction::Keys))
        .with(choice("Difficulty", difficulty.into(), GenerateAction::Difficulty))
        .with(small(meaning))
        .maybe(remark.map(|remark: String| small(remark)))
        .with(
            footer()
                .with(button(label, Action::Generate(action)).primary())
                .maybe(other)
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
