//! The pause menu, and the ways out of a level: to its review, the editor, the lab or level select.

use bevy::prelude::*;

use super::{Play, moves, playback, race, sharing, walk_plan};
use crate::{
    game::{
        messages::{
            Action, Dialog, EditLevel, KeyContext, LevelOrigin, Navigator, Phase, Question, RoutePasted,
            Screen, ShowControls, StartLab, StartReview, act, act_with, back, go, on_leaving, open, send,
        },
        services::{clipboard::CopyText, preferences::Preferences, records::Records},
        stage::{
            keymap::Keymap,
            widgets::{Viewport, Widget, controls_list, show_dialog, theme::*},
        },
    },
    generator::Recipe,
    maze::Route,
};

pub fn plugin(app: &mut App) {
    on_leaving(app, Screen::Play, act(leave));
    app.add_observer(review_pasted.run_if(in_state(Screen::Play))).add_systems(
        Update,
        describe.pipe(show_dialog).run_if(in_state(Dialog::Pause)).in_set(Phase::Describe),
    );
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

fn describe(play: Res<Play>, keymap: Keymap, viewport: Res<Viewport>) -> Widget {
    let item = |label: &str, action: Action| button(label, action.chosen());
    let items = [
        button("Resume", back()).primary(),
        item("Restart", act(moves::restart)),
        item("Plan", act(walk_plan::plan)),
        item("Review so far", act(review)),
        button("Past attempts", act(race::show_history)),
        item("Show the solution", act(playback::toggle)),
        item("Edit this level", act(edit)),
        item("Watch the search", act(watch_search)),
        button("Settings", open(Dialog::Settings)),
        button("All controls", send(ShowControls(Some(KeyContext::Play)))),
        button("Level select", go(Screen::Levels)),
        button("Title screen", go(Screen::Title)),
    ];
    let top = row()
        .with(heading("Paused").grow())
        .maybe(match play.origin {
            LevelOrigin::Daily(_) => Some(chip("Calendar", open(Dialog::Calendar))),
            LevelOrigin::Endless(recipe) => Some(chip("Recipe", act_with(show_recipe, recipe))),
            LevelOrigin::Library(_) | LevelOrigin::Standalone | LevelOrigin::Draft(_) => None,
        })
        .maybe(sharing::can_be_kept(&play).then(|| chip("Keep in My levels", act(sharing::keep).chosen())))
        .with(chip("Share", act(sharing::share).chosen()));
    let body = if viewport.is_compact() {
        tiled(items)
    } else {
        let menu = column().gap(0.5).width(size::PAUSE_MENU).with_all(items);
        block().gap(3.0).with(menu).with(column().grow().with(controls_list(KeyContext::Play, &keymap)))
    };
    dialog("pause", size::PAUSE, column().with(top).with(body))
}
