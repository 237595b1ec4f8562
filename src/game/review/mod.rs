//! The review of an attempt at the level that `Play` holds: where it lost moves, revealed a press at a time.

mod marks;
mod panel;
mod timeline;

use bevy::prelude::*;

use super::{
    Step,
    board::{Avatar, Board},
    clipboard::{Clipboard, Pasted},
    input::Action,
    pace::Pace,
    play::Play,
    saving::Profile,
    screens::{Navigator, Screen},
    solver::{self, Solver},
    ui::Toast,
};
use crate::{
    coach::{self, Mistake, Review},
    maze::{Route, State},
    profile::Change,
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((marks::plugin, panel::plugin, solver::plugin::<Reviewed>))
        .add_observer(start)
        .add_observer(paste)
        .add_systems(OnEnter(Screen::Play), |mut solver: ResMut<Solver<Reviewed>>| solver.forget())
        .add_observer(travel.run_if(in_state(Screen::Review)))
        .add_observer(leave.run_if(in_state(Screen::Review)))
        .add_systems(OnEnter(Screen::Review), |play: Res<Play>, mut board: ResMut<Board>| {
            board.show(play.level.maze.tiles(), false)
        })
        .add_systems(
            Update,
            (advance, place_avatar).chain().run_if(in_state(Screen::Review)).in_set(Step::Rules),
        );
}

type Reviewed = Result<Review, Outcome>;

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum ReviewAction {
    Step(i32),
    Mistake(i32),
    /// To this part of the way, from 0 to 1.
    Scrub(f32),
    Play,
    Reveal,
    Retry,
    Copy,
    Leave,
}

#[derive(Event)]
pub struct StartReview {
    pub route: Route,
    pub pasted: bool,
    pub back: Screen,
}

/// How much is given away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reveal {
    Losses,
    FirstMistake,
    Order,
    Route,
}

#[derive(Resource)]
struct Reviewing {
    route: Route,
    trail: Vec<State>,
    pasted: bool,
    back: Screen,
    reveal: Reveal,
    /// The moves made at the moment shown.
    at: usize,
    /// While it plays, the seconds until the next move.
    playing: Option<f32>,
}

impl Reviewing {
    /// The mistakes that may be shown.
    fn mistakes<'r>(&self, review: &'r Review) -> &'r [Mistake] {
        let shown = [0, 1, usize::MAX, usize::MAX][self.reveal as usize];
        &review.mistakes[..shown.min(review.mistakes.len())]
    }

    /// The one whose first move is about to be made, or that is under way.
    fn current<'r>(&self, review: &'r Review) -> Option<&'r Mistake> {
        self.mistakes(review).iter().find(|mistake| mistake.moves.contains(&self.at))
    }

    /// With no loss to the order, there is no better order to show.
    fn next_reveal(&self, review: &Review) -> Option<Reveal> {
        match self.reveal {
            Reveal::Losses if !review.mistakes.is_empty() => Some(Reveal::FirstMistake),
            Reveal::FirstMistake if review.order_loss > 0 || review.mistakes.len() > 1 => Some(Reveal::Order),
            Reveal::Route => None,
            _ => Some(Reveal::Route),
        }
    }
}

fn answer(solver: &Solver<Reviewed>) -> Option<&Review> {
    solver.answer()?.as_ref().ok()
}

fn start(
    start: On<StartReview>,
    play: Res<Play>,
    profile: Res<Profile>,
    mut solver: ResMut<Solver<Reviewed>>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let maze = play.level.maze.clone();
    let trail = match maze.walk(maze.start(), &start.route) {
        Ok(trail) => trail,
        Err(error) => {
            return commands.trigger(Toast::warning(format!("That route does not fit this level: {error}.")));
        }
    };
    let no_secret = play.is_own_draft() || profile.progress.stars(&play.id) == 3;
    let reveal = if no_secret { Reveal::Route } else { Reveal::Losses };
    let StartReview { route, pasted, back } = &*start;
    commands.insert_resource(Reviewing {
        route: route.clone(),
        trail: trail.clone(),
        pasted: *pasted,
        back: *back,
        reveal,
        at: route.len(),
        playing: None,
    });
    solver.ask(move |budget| coach::review(&maze, &trail, budget));
    navigator.go(Screen::Review);
}

/// Text that is no route may be a maze.
fn paste(
    pasted: On<Pasted>,
    reviewing: Option<Res<Reviewing>>,
    navigator: Navigator,
    mut commands: Commands,
) {
    if !matches!(navigator.destination(), (Screen::Play | Screen::Review, super::screens::Dialog::None)) {
        return;
    }
    let back = reviewing
        .filter(|_| navigator.screen() == Screen::Review)
        .map_or(Screen::Play, |reviewing| reviewing.back);
    match pasted.0.parse::<Route>() {
        Ok(route) => commands.trigger(StartReview { route, pasted: true, back }),
        Err(error) if pasted.0.trim().chars().all(char::is_alphabetic) => {
            commands.trigger(Toast::warning(format!("That is not a route: {error}.")))
        }
        Err(_) => commands.queue(Action::OpenText(pasted.0.clone())),
    }
}

fn travel(
    action: On<ReviewAction>,
    (play, solver): (Res<Play>, Res<Solver<Reviewed>>),
    mut reviewing: ResMut<Reviewing>,
    mut profile: ResMut<Profile>,
) {
    let (at, moves, was_playing) = (reviewing.at, reviewing.route.len(), reviewing.playing.take().is_some());
    reviewing.at = match (*action, answer(&solver)) {
        (ReviewAction::Step(by), _) => at.saturating_add_signed(by as isize).min(moves),
        (ReviewAction::Scrub(along), _) => (along * moves as f32).round() as usize,
        (ReviewAction::Play, _) if !was_playing => {
            reviewing.playing = Some(0.3);
            if at == moves { 0 } else { at }
        }
        (ReviewAction::Mistake(by), Some(review)) if reviewing.reveal > Reveal::Losses => {
            let starts = || reviewing.mistakes(review).iter().map(|mistake| mistake.moves.start);
            let next = if by > 0 {
                starts().find(|&start| start > at).or(starts().next())
            } else {
                starts().rfind(|&start| start < at).or(starts().next_back())
            };
            next.unwrap_or(at)
        }
        (ReviewAction::Reveal | ReviewAction::Mistake(_), Some(review)) => {
            let next = reviewing
                .next_reveal(review)
                .filter(|&next| *action == ReviewAction::Reveal || next == Reveal::FirstMistake);
            reviewing.reveal = next.unwrap_or(reviewing.reveal);
            if next == Some(Reveal::Route) {
                play.record(&mut profile, Change::Shown);
            }
            review
                .mistakes
                .first()
                .filter(|_| next == Some(Reveal::FirstMistake))
                .map_or(at, |first| first.moves.start)
        }
        _ => at,
    };
}

fn leave(
    action: On<ReviewAction>,
    reviewing: Res<Reviewing>,
    (mut play, mut profile, mut clipboard): (ResMut<Play>, ResMut<Profile>, ResMut<Clipboard>),
    mut navigator: Navigator,
    mut commands: Commands,
) {
    match *action {
        ReviewAction::Leave => navigator.go(reviewing.back),
        ReviewAction::Copy => commands.trigger(clipboard.copy("the route", reviewing.route.to_string())),
        ReviewAction::Retry => {
            // At the very end of a win there would be nothing left to do.
            let is_won = play.level.maze.is_won(reviewing.trail[reviewing.at]);
            play.attempt.take_up(&reviewing.route, reviewing.at.saturating_sub(usize::from(is_won)));
            play.borrowed |= reviewing.pasted;
            play.record(&mut profile, Change::Attempt(play.attempt.history()));
            navigator.go(Screen::Play);
        }
        _ => {}
    }
}

fn advance(mut reviewing: ResMut<Reviewing>, mut pace: ResMut<Pace>) {
    let (Some(mut wait), moves) = (reviewing.playing, reviewing.route.len()) else { return };
    pace.stay_awake();
    wait -= pace.seconds;
    while wait <= 0.0 && reviewing.at < moves {
        reviewing.at += 1;
        wait += (60.0 / moves as f32).min(0.22);
    }
    reviewing.playing = (reviewing.at < moves).then_some(wait);
}

fn place_avatar(
    play: Res<Play>,
    reviewing: Res<Reviewing>,
    board: Res<Board>,
    mut shown: Local<usize>,
    mut avatar: ResMut<Avatar>,
) {
    if std::mem::replace(&mut *shown, reviewing.at) != reviewing.at || board.is_changed() {
        avatar.walk_to(&play.level.maze, reviewing.trail[reviewing.at]);
    }
}
