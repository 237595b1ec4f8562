//! Generated levels: Endless, Daily, and Generate in the editor.

use bevy::prelude::*;

use crate::{
    game::{
        messages::{
            Dialog, LevelWon, Navigator, NextEndless, Origin, Phase, Question, ReviseDraft, Screen,
            StartPlay, act, act_with, back, open,
        },
        platform::Platform,
        services::{
            jobs::{Answered, Asked, forget},
            library::Librarian,
            preferences::Preferences,
        },
        stage::widgets::{Tone, Widget, kind_toggles, show_dialog, theme::*},
    },
    generator::Recipe,
    jobs::Generate,
    maze::Kind,
    words::sentence,
};

pub fn plugin(app: &mut App) {
    let dialogs = (
        choices.pipe(show_dialog).run_if(in_state(Dialog::Recipe).or_else(in_state(Dialog::Daily))),
        progress.pipe(show_dialog).run_if(in_state(Dialog::Generating)),
    );
    app.init_resource::<Asked<Generate>>()
        .add_observer(deliver)
        .add_observer(finish_endless)
        .add_observer(|_: On<NextEndless>, mut commands: Commands| commands.run_system_cached(make_new))
        .add_systems(OnExit(Dialog::Generating), forget::<Generate>)
        .add_systems(Update, dialogs.in_set(Phase::Describe));
}

/// What is being generated.
#[derive(Resource, Clone)]
struct Order {
    recipe: Recipe,
    /// The name, if it is the daily level.
    daily: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Width,
    Height,
    Keys,
    Difficulty,
}

fn step_choice(
    In((choice, by)): In<(Choice, i32)>,
    dialog: Res<State<Dialog>>,
    mut preferences: ResMut<Preferences>,
) {
    let recipe = if *dialog == Dialog::Daily { &mut preferences.daily } else { &mut preferences.recipe };
    let side = |side: usize| {
        side.saturating_add_signed(2 * by as isize).clamp(*Recipe::SIDES.start(), *Recipe::SIDES.end())
    };
    match choice {
        Choice::Width => recipe.width = side(recipe.width),
        Choice::Height => recipe.height = side(recipe.height),
        Choice::Keys => recipe.keys = recipe.keys.saturating_add_signed(by as isize),
        Choice::Difficulty => recipe.difficulty = recipe.difficulty.stepped(by),
    }
    recipe.fit_keys();
}

fn toggle_kind(In(kind): In<Kind>, mut preferences: ResMut<Preferences>) {
    preferences.recipe.tiles = preferences.recipe.tiles.toggled(kind);
    preferences.recipe.fit_keys();
}

fn make_new(preferences: Res<Preferences>, platform: Res<Platform>, mut commands: Commands) {
    let recipe = Recipe { seed: platform.fresh_seed(), ..preferences.recipe };
    commands.run_system_cached_with(make, Order { recipe, daily: None });
}

/// Making the unfinished Endless level again takes up its attempt.
fn make_unfinished(preferences: Res<Preferences>, mut commands: Commands) {
    if let Some(recipe) = preferences.unfinished {
        commands.run_system_cached_with(make, Order { recipe, daily: None });
    }
}

/// Everyone with the same choices gets the same level on the same date.
fn make_daily(preferences: Res<Preferences>, platform: Res<Platform>, mut commands: Commands) {
    let today = platform.today();
    let seed = today.year() as u64 * 10_000 + today.month() as u64 * 100 + today.day() as u64;
    let recipe = Recipe { seed, ..preferences.daily };
    commands.run_system_cached_with(make, Order { recipe, daily: Some(format!("Daily, {today}")) });
}

fn make(
    In(order): In<Order>,
    mut generator: ResMut<Asked<Generate>>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    generator.ask(Generate(order.recipe));
    commands.insert_resource(order);
    navigator.open(Dialog::Generating);
}

fn deliver(
    _: On<Answered<Generate>>,
    (generator, order): (Res<Asked<Generate>>, Res<Order>),
    screen: Res<State<Screen>>,
    mut preferences: ResMut<Preferences>,
    mut librarian: Librarian,
    mut commands: Commands,
) {
    let mut sheet = match generator.answer().cloned() {
        Some(Ok(sheet)) => sheet,
        Some(Err(why)) => {
            let choices = if order.daily.is_some() { Dialog::Daily } else { Dialog::Recipe };
            let question = Question::new("No level was made", sentence(&why));
            return commands
                .trigger(question.choice("Change the choices", open(choices)).choice("Cancel", back()));
        }
        None => return,
    };
    if *screen == Screen::Editor {
        return commands.trigger(ReviseDraft(sheet));
    }
    let origin = match order.daily.clone() {
        Some(name) => {
            sheet.details.name = name;
            Origin::Alone
        }
        None => {
            preferences.unfinished = Some(order.recipe);
            Origin::Endless
        }
    };
    if let Ok(level) = sheet.level() {
        commands.trigger(StartPlay { entry: librarian.entry(level, None), origin });
    }
}

fn finish_endless(won: On<LevelWon>, mut preferences: ResMut<Preferences>) {
    if won.0 == Origin::Endless {
        preferences.unfinished = None;
    }
}

fn choices(preferences: Res<Preferences>, navigator: Navigator) -> Widget {
    let is_daily = navigator.dialog() == Dialog::Daily;
    let (title, remark, buttons) = if is_daily {
        let remark = "Everyone with these choices gets the same level today.".into();
        ("Daily", Some(remark), vec![button("Play", act(make_daily)).primary()])
    } else if navigator.screen() == Screen::Editor {
        let remark = "It replaces the draft. Undo brings that back.".into();
        ("Generate a level", Some(remark), vec![button("Generate", act(make_new)).primary()])
    } else if let Some(left) = preferences.unfinished {
        let buttons =
            vec![button("Continue", act(make_unfinished)).primary(), button("New level", act(make_new))];
        ("Endless", Some(format!("Continue goes back to your {left}.")), buttons)
    } else {
        ("Endless", None, vec![button("Play", act(make_new)).primary()])
    };
    let recipe = if is_daily { preferences.daily } else { preferences.recipe };
    let (difficulty, meaning) = recipe.difficulty.words();
    let line = |label: &str, value: String, choice: Choice| {
        stepper(label, value, |by| act_with(step_choice, (choice, by)))
    };
    let content = column()
        .with(heading(title))
        .with(line("Width", recipe.width.to_string(), Choice::Width))
        .with(line("Height", recipe.height.to_string(), Choice::Height))
        .with(line("Keys", recipe.keys.to_string(), Choice::Keys))
        .with(line("Difficulty", difficulty.into(), Choice::Difficulty))
        .with(small(meaning))
        .maybe((!is_daily).then(|| kind_toggles(recipe.tiles, |kind| act_with(toggle_kind, kind))))
        .maybe(recipe.objection().map(|objection| small(sentence(&objection)).tone(Tone::Bad)))
        .maybe(remark.map(|remark: String| small(remark)))
        .with(footer().with_all(buttons).with(button("Cancel", back())));
    dialog("recipe", size::QUESTION, content)
}

fn progress(generator: Res<Asked<Generate>>) -> Widget {
    let layout = generator.progress() + 1;
    let content = column()
        .with(heading("Making a level…"))
        .with(small(format!("Trying layout {layout}.")))
        .with(footer().with(button("Cancel", back())));
    dialog("generating", size::NOTICE, content)
}
