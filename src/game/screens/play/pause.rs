//! The pause menu, and the ways out of a level: to its review, the editor, the lab or level select.

use bevy::prelude::*;

use super::{Play, playback, race, sharing};
use crate::{
    game::{
        messages::{
            Action, Dialog, EditLevel, KeyContext, LevelOrigin, Navigator, Phase, Question, RoutePasted,
            Screen, ShowControls, StartLab, StartReview, act, act_with, back, go, on_leaving, open, send,
        },
        platform::IS_BROWSER,
        services::{clipboard::CopyText, preferences::Preferences, records::Records},
        stage::widgets::{Viewport, Widget, show_dialog, theme::*},
    },
    generator::Recipe,
    maze::Route,
};

pub fn plugin(app: &mut App) {
    on_leaving(app, Screen::Play, act(leave));
    app.init_resource::<ShowsMore>()
        .add_observer(review_pasted.run_if(in_state(Screen::Play)))
        .add_systems(OnExit(Dialog::Pause), |mut more: ResMut<ShowsMore>| more.0 = false)
        .add_systems(
            Update,
            describe.pipe(show_dialog).run_if(in_state(Dialog::Pause)).in_set(Phase::Describe),
        );
}

/// The menu shows its second page, which has what is seldom needed.
#[derive(Resource, Default)]
struct ShowsMore(bool);

fn show_more(mut more: ResMut<ShowsMore>) {
    more.0 = true;
}

pub fn pause(play: Res<Play>, mut navigator: Navigator) {
    if play.is_draft() { navigator.go(Screen::Editor) } else { navigator.open(Dialog::Pause) }
}

pub fn leave(play: Res<Play>, mut navigator: Navigator) {
    navigator.go(match play.origin {
        LevelOrigin::Draft(_) => Screen::Editor,
        LevelOrigin::Library(_) => Screen::Levels,
        LevelOrigin::Standalone | LevelOrigin::Daily(_) | LevelOrigin::Endless(_) => Screen::Title,
    });
}

fn edit(play: Res<Play>, records: Res<Records>, mut commands: Commands) {
    let file = play.source.file.clone();
    let spoiler_guard = play.spoiler_guard().in_editor(file.as_ref(), &records);
    commands.trigger(EditLevel { level: play.level.level.clone(), file, spoiler_guard });
}

pub fn review(play: Res<Play>, mut commands: Commands) {
    commands.run_system_cached_with(start_review, (play.attempt.trail().route(), play.is_pasted));
}

fn review_pasted(pasted: On<RoutePasted>, mut commands: Commands) {
    commands.run_system_cached_with(start_review, (pasted.0.clone(), true));
}

fn start_review(
    In((route, is_pasted)): In<(Route, bool)>,
    play: Res<Play>,
    preferences: Res<Preferences>,
    records: Res<Records>,
    mut commands: Commands,
) {
    commands.trigger(StartReview {
        level: play.level.clone(),
        spoiler_guard: play.spoiler_guard(),
        hides_par: play.hides_par(&preferences, &records),
        route,
        is_pasted,
        back: Screen::Play,
    });
}

fn watch_search(play: Res<Play>, mut commands: Commands) {
    commands.trigger(StartLab {
        level: play.level.level.clone(),
        spoiler_guard: play.spoiler_guard(),
        counts_cells: false,
    });
}

pub fn read_note(play: Res<Play>, mut commands: Commands) {
    commands.trigger(Question::to_read(&play.level.details.title(40), &play.level.details.note));
}

pub fn copy_route(play: Res<Play>, mut commands: Commands) {
    commands.trigger(CopyText { what: "your route".into(), text: play.attempt.trail().route().to_string() });
}

fn show_recipe(In(recipe): In<Recipe>, mut commands: Commands) {
    let command = format!("keymaze generate {}", recipe.arguments());
    let question = Question::new("How this level was made", &command);
    commands.trigger(question.choice("Close", back()).choice("Copy", act_with(copy_command, command)));
}

fn copy_command(In(text): In<String>, mut commands: Commands) {
    commands.trigger(CopyText { what: "the command".into(), text });
}

fn describe(play: Res<Play>, more: Res<ShowsMore>, viewport: Res<Viewport>) -> Widget {
    let (title, items) =
        if more.0 { ("More", second_page(&play, &viewport)) } else { ("Paused", first_page(&play)) };
    let items = items.into_iter().flatten();
    let body = if viewport.is_compact() { tiled(items) } else { column().with_all(items) };
    dialog(title, size::PAUSE, column().with(heading(title)).with(body))
}

fn item(label: &str, action: Action) -> Option<Widget> {
    Some(button(label, action.chosen()))
}

fn first_page(play: &Play) -> Vec<Option<Widget>> {
    let for_this_level = match play.origin {
        LevelOrigin::Daily(_) => Some(button("Calendar", open(Dialog::Calendar))),
        _ if sharing::can_be_kept(play) => item("Keep in My levels", act(sharing::keep)),
        _ => None,
    };
    vec![
        Some(button("Resume", back()).primary()),
        item("Review so far", act(review)),
        item("Share", act(sharing::share)),
        for_this_level,
        Some(button("Settings", open(Dialog::Settings))),
        Some(button("More…", act(show_more))),
        Some(match play.origin {
            LevelOrigin::Library(_) => button("Level select", go(Screen::Levels)),
            _ => button("Title screen", go(Screen::Title)),
        }),
    ]
}

fn second_page(play: &Play, viewport: &Viewport) -> Vec<Option<Widget>> {
    let recipe = match play.origin {
        // The recipe is a command, which is of no use in a browser.
        LevelOrigin::Endless(recipe) if !IS_BROWSER => Some(button("Recipe", act_with(show_recipe, recipe))),
        _ => None,
    };
    vec![
        Some(button("Resume", back()).primary()),
        Some(button("Past attempts", act(race::show_history))),
        item("Show the solution", act(playback::toggle)),
        item("Edit this level", act(edit)),
        item("How par is found", act(watch_search)),
        Some(button(viewport.words("Controls", "How to play"), send(ShowControls(Some(KeyContext::Play))))),
        recipe,
        Some(match play.origin {
            LevelOrigin::Library(_) => button("Title screen", go(Screen::Title)),
            _ => button("Level select", go(Screen::Levels)),
        }),
    ]
}
