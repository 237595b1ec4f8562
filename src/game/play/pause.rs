//! The pause menu, and the ways out of a level: to its review, the editor, the lab or level select.

use bevy::prelude::*;

use super::{
    Origin, Par, Play, PlayAction,
    hints::{Advice, Remaining},
};
use crate::game::{
    Step,
    clipboard::Clipboard,
    editor::EditLevel,
    input::{Action, Context},
    lab::StartLab,
    menus::{SettingsAction, controls_list},
    review::StartReview,
    saving::Preferences,
    screens::{Dialog, Navigator, Screen},
    solver::Solver,
    ui::{self, Question, Widget, theme::*},
};

pub fn plugin(app: &mut App) {
    app.add_observer(act)
        .add_systems(OnEnter(Screen::Title), stop_solving)
        .add_systems(OnEnter(Screen::Levels), stop_solving)
        .add_systems(OnEnter(Screen::Editor), stop_solving)
        .add_systems(
            Update,
            describe.pipe(ui::show_dialog).run_if(in_state(Dialog::Pause)).in_set(Step::Describe),
        );
}

fn stop_solving(
    mut par: ResMut<Solver<Par>>,
    mut advice: ResMut<Solver<Advice>>,
    mut remaining: ResMut<Solver<Remaining>>,
) {
    remaining.forget();
    par.forget();
    advice.forget();
}

fn act(
    action: On<PlayAction>,
    play: Res<Play>,
    mut clipboard: ResMut<Clipboard>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let route = || play.attempt.route().clone();
    match (*action, play.origin) {
        (PlayAction::Pause | PlayAction::Leave | PlayAction::Edit, Origin::Draft) => {
            navigator.go(Screen::Editor)
        }
        (PlayAction::Pause, _) => navigator.open(Dialog::Pause),
        (PlayAction::Leave, Origin::Shelf(_)) => navigator.go(Screen::Levels),
        (PlayAction::Leave, _) => navigator.go(Screen::Title),
        (PlayAction::Edit, _) => commands.trigger(EditLevel {
            level: play.level.clone(),
            file: play.entry.file.clone(),
            from_play: true,
        }),
        (PlayAction::Review, _) => {
            commands.trigger(StartReview { route: route(), pasted: play.borrowed, back: Screen::Play })
        }
        (PlayAction::Lab, _) => commands.trigger(StartLab { level: play.level.clone(), back: Screen::Play }),
        (PlayAction::ReadNote, _) => {
            commands.trigger(Question::to_read(&play.level.details.title(40), &play.level.details.note))
        }
        (PlayAction::CopyRoute, _) => commands.trigger(clipboard.copy("your route", route().to_string())),
        _ => {}
    }
}

fn describe(preferences: Res<Preferences>) -> Widget {
    let play = |label: &str, action: PlayAction| button(label, Action::Play(action).chosen());
    let menu = column()
        .gap(0.75)
        .width(230.0)
        .with(button("Resume", Action::Back).primary())
        .with(play("Restart", PlayAction::Restart))
        .with(play("Review so far", PlayAction::Review))
        .with(play("Show the solution", PlayAction::Solution))
        .with(play("Edit this level", PlayAction::Edit))
        .with(play("Watch the search", PlayAction::Lab))
        .with(button("Settings", Action::Open(Dialog::Settings)))
        .with(button("All controls", Action::Settings(SettingsAction::Controls(None))))
        .with(button("Level select", Action::Go(Screen::Levels)))
        .with(button("Title screen", Action::Go(Screen::Title)));
    let controls = column().grow().with(controls_list(Context::Play, &preferences));
    dialog("pause", 720.0, column().with(heading("Paused")).with(block().gap(3.0).with(menu).with(controls)))
}
