//! The review of an attempt: where it lost moves, revealed a press at a time.

mod closeup;
mod lists;
mod marks;
mod panel;
mod spotlight;
mod timeline;

use bevy::prelude::{GamepadButton as Pad, *};
use closeup::{Closeup, ReviewSelection};
use lists::ReviewList;

use crate::{
    coach::{Comparison, FatalMove, Mistake, WalkedLeg},
    game::{
        messages::{
            KeyContext, Navigator, Phase, ResumePlay, RoutePasted, Screen, StartReview, Toast, act, act_with,
            on_leaving,
        },
        services::{
            clipboard::{CopyText, paste},
            jobs::{JobSlot, forget},
            pace::Pace,
            records::Records,
            spoilers::Disclosure,
        },
        stage::{
            board::{Avatar, Board},
            keymap::BindingTable,
        },
    },
    jobs::Compare,
    maze::Trail,
};

pub fn plugin(app: &mut App) {
    on_leaving(app, Screen::Review, act(leave));
    app.init_resource::<JobSlot<Compare>>()
        .add_plugins((closeup::plugin, marks::plugin, panel::plugin, spotlight::plugin, timeline::plugin))
        .add_observer(start)
        .add_observer(review_pasted.run_if(in_state(Screen::Review)))
        .add_systems(OnEnter(Screen::Review), show_level)
        .add_systems(OnEnter(Screen::Levels), forget::<Compare>)
        .add_systems(OnEnter(Screen::Play), forget::<Compare>)
        .add_systems(
            Update,
            (advance, place_avatar).chain().run_if(in_state(Screen::Review)).in_set(Phase::Rules),
        );

    let mut table = BindingTable::of(app, KeyContext::Review);
    table.mouse("Click a leg or a mistake to see it alone, and drag along the timeline to scrub.");
    table.bind("back", "A move back", "Left", act_with(step, -1)).repeating().on_pad(Pad::DPadLeft);
    table.bind("on", "A move on", "Right", act_with(step, 1)).repeating().on_pad(Pad::DPadRight);
    table.bind("previous", "Previous mistake", "Up", act_with(step_mistake, -1)).on_pad(Pad::DPadUp);
    table.bind("next", "Next mistake", "Down", act_with(step_mistake, 1)).on_pad(Pad::DPadDown);
    table.bind("previous-leg", "Previous leg", "PageUp [", act_with(step_leg, -1)).on_pad(Pad::LeftTrigger);
    table.bind("next-leg", "Next leg", "PageDown ]", act_with(step_leg, 1)).on_pad(Pad::RightTrigger);
    table
        .bind("whole", "The whole routes, or the chosen stretch", "W", act(closeup::switch))
        .on_pad(Pad::Start);
    table.bind("start", "To the start", "Home", act_with(scrub, 0.0));
    table.bind("end", "To the end", "End", act_with(scrub, 1.0));
    table.bind("play", "Play or pause", "Space", act(play_or_pause)).on_pad(Pad::South);
    table.bind("reveal", "Show more", "H", act(reveal_more)).on_pad(Pad::North);
    table.bind("retry", "Retry from here", "R Enter", act(retry)).on_pad(Pad::West);
    table.bind("copy", "Copy your route", "Ctrl+C", act(copy_route));
    table.bind("paste", "Review a pasted route", "Ctrl+V", paste());
    table.bind("leave", "Back", "Esc", act(leave)).on_pad(Pad::East);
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
    /// What was asked for.
    subject: StartReview,
    trail: Trail,
    reveal: Reveal,
    list: ReviewList,
    /// The moves made at the moment shown, and at the one that the character has been sent to.
    at: usize,
    avatar_at: usize,
    /// While it plays, the seconds until the next move.
    playing: Option<f32>,
}

impl Reviewing {
    /// The mistakes that may be shown.
    fn mistakes<'c>(&self, comparison: &'c Comparison) -> &'c [Mistake] {
        let all = &comparison.mistakes;
        match self.reveal {
            Reveal::Losses => &[],
            Reveal::FirstMistake => &all[..all.len().min(1)],
            Reveal::Order | Reveal::Route => all,
        }
    }

    /// How many of those are listed before the first that is still to come at the moment shown.
    fn mistakes_made(&self, comparison: &Comparison) -> usize {
        self.mistakes(comparison).iter().take_while(|mistake| mistake.moves[0] < self.at).count()
    }

    /// Whether a leg's losses may be shown. Before the first mistake there are none to give away.
    fn tells_of(&self, leg: &WalkedLeg, comparison: &Comparison) -> bool {
        let Some(first) = comparison.mistakes.first() else { return true };
        match self.reveal {
            Reveal::Losses => false,
            Reveal::FirstMistake => leg.moves.end <= first.moves[0],
            Reveal::Order | Reveal::Route => true,
        }
    }

    /// The fatal move, if it has been made by the moment shown.
    fn fatal_made<'c>(&self, comparison: &'c Comparison) -> Option<&'c FatalMove> {
        comparison.fatal.as_ref().filter(|fatal| fatal.number <= self.at)
    }

    fn next_reveal(&self, comparison: &Comparison) -> Option<Reveal> {
        match self.reveal {
            Reveal::Losses if !comparison.mistakes.is_empty() => Some(Reveal::FirstMistake),
            Reveal::FirstMistake => Some(Reveal::Order),
            Reveal::Losses | Reveal::Order => Some(Reveal::Route),
            Reveal::Route => None,
        }
    }

    fn go_to(&mut self, made: usize) {
        self.playing = None;
        self.at = made.min(self.trail.len());
    }
}

fn answer(comparison: &JobSlot<Compare>) -> Option<&Comparison> {
    comparison.answer()?.as_ref().ok()
}

fn start(
    start: On<StartReview>,
    mut records: ResMut<Records>,
    mut comparison: ResMut<JobSlot<Compare>>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let trail = match start.level.maze.walk(&start.route) {
        Ok(trail) => trail,
        Err(error) => {
            return commands.trigger(Toast::warning(format!("That route does not fit this level: {error}.")));
        }
    };
    start.secret.disclose_attempt(&start.route, &mut records);
    comparison.ask(Compare { maze: start.level.maze.clone(), trail: trail.clone() });
    commands.insert_resource(Closeup::default());
    commands.insert_resource(Reviewing {
        list: ReviewList::Legs,
        subject: start.clone(),
        reveal: if start.secret.is_kept(&records) { Reveal::Losses } else { Reveal::Route },
        at: trail.len(),
        avatar_at: trail.len(),
        trail,
        playing: None,
    });
    navigator.go(Screen::Review);
}

fn review_pasted(pasted: On<RoutePasted>, reviewing: Res<Reviewing>, mut commands: Commands) {
    commands.trigger(StartReview { route: pasted.0.clone(), is_pasted: true, ..reviewing.subject.clone() });
}

fn show_level(reviewing: Res<Reviewing>, mut board: ResMut<Board>, mut avatar: ResMut<Avatar>) {
    board.show(reviewing.subject.level.maze.tiles(), false);
    avatar.jump_to(&reviewing.subject.level.maze, reviewing.trail.end());
}

fn step(In(by): In<isize>, mut reviewing: ResMut<Reviewing>) {
    let made = reviewing.at.saturating_add_signed(by);
    reviewing.go_to(made);
}

/// `along` is from 0 to 1.
fn scrub(In(along): In<f32>, mut reviewing: ResMut<Reviewing>) {
    let made = (along * reviewing.trail.len() as f32).round() as usize;
    reviewing.go_to(made);
}

fn play_or_pause(mut reviewing: ResMut<Reviewing>) {
    if reviewing.playing.take().is_none() {
        reviewing.playing = Some(0.3);
        if reviewing.at == reviewing.trail.len() {
            reviewing.at = 0;
        }
    }
}

/// While the mistakes are hidden, this asks for the first.
fn step_mistake(
    In(by): In<isize>,
    (comparison, closeup): (Res<JobSlot<Compare>>, Res<Closeup>),
    mut reviewing: ResMut<Reviewing>,
    mut commands: Commands,
) {
    let Some(comparison) = answer(&comparison) else { return };
    if reviewing.next_reveal(comparison) == Some(Reveal::FirstMistake) {
        return commands.run_system_cached(reveal_more);
    }
    let mistakes = reviewing.mistakes(comparison);
    let present = match closeup.choice() {
        Some(ReviewSelection::Mistake(index)) => Ok(index),
        Some(ReviewSelection::Fatal) => Ok(mistakes.len()),
        Some(ReviewSelection::Leg(_)) | None => Err(reviewing.mistakes_made(comparison)),
    };
    if let Some(next) = next_of(present, by, mistakes.len() + usize::from(comparison.fatal.is_some())) {
        reviewing.list = ReviewList::Mistakes;
        let choice =
            if next < mistakes.len() { ReviewSelection::Mistake(next) } else { ReviewSelection::Fatal };
        commands.run_system_cached_with(closeup::choose, choice);
    }
}

fn step_leg(
    In(by): In<isize>,
    (comparison, closeup): (Res<JobSlot<Compare>>, Res<Closeup>),
    mut reviewing: ResMut<Reviewing>,
    mut commands: Commands,
) {
    let Some(comparison) = answer(&comparison) else { return };
    let present = match closeup.choice() {
        Some(ReviewSelection::Leg(index)) => Ok(index),
        _ => Err(comparison.legs.partition_point(|leg| leg.moves.end <= reviewing.at)),
    };
    if let Some(next) = next_of(present, by, comparison.legs.len()) {
        reviewing.list = ReviewList::Legs;
        commands.run_system_cached_with(closeup::choose, ReviewSelection::Leg(next));
    }
}

/// The one after or before, in a ring of `count`. As from a binary search, `present` is one of them, or the
/// gap before one.
fn next_of(present: Result<usize, usize>, by: isize, count: usize) -> Option<usize> {
    let next = match present {
        Ok(index) => index as isize + by,
        Err(gap) => gap as isize + by.min(0),
    };
    next.checked_rem_euclid(count as isize).map(isize::unsigned_abs)
}

fn reveal_more(
    (comparison, mut closeup): (Res<JobSlot<Compare>>, ResMut<Closeup>),
    mut reviewing: ResMut<Reviewing>,
    mut records: ResMut<Records>,
    mut commands: Commands,
) {
    let Some(comparison) = answer(&comparison) else { return };
    let Some(next) = reviewing.next_reveal(comparison) else { return };
    reviewing.reveal = next;
    // The first mistake of a win is a lesson, and that of an unfinished attempt is a hint.
    if next > Reveal::FirstMistake || !comparison.won {
        reviewing.subject.secret.disclose(Disclosure::BetterWay, &mut records);
    }
    commands.run_system_cached(timeline::replot);
    match next {
        Reveal::FirstMistake => {
            reviewing.list = ReviewList::Mistakes;
            commands.run_system_cached_with(closeup::choose, ReviewSelection::Mistake(0));
        }
        // There is more to say of what is chosen.
        Reveal::Losses | Reveal::Order => {
            if let Some(choice) = closeup.choice() {
                commands.run_system_cached_with(closeup::choose, choice);
            }
        }
        Reveal::Route => closeup.is_off = true,
    }
}

fn retry(reviewing: Res<Reviewing>, comparison: Res<JobSlot<Compare>>, mut commands: Commands) {
    // At the very end of a win, or after the fatal move, there would be nothing left to do.
    let is_won = reviewing.subject.level.maze.is_won(reviewing.trail.state(reviewing.at));
    let made = match answer(&comparison).and_then(|comparison| reviewing.fatal_made(comparison)) {
        Some(fatal) => fatal.number - 1,
        None => reviewing.at.saturating_sub(usize::from(is_won)),
    };
    commands.trigger(ResumePlay {
        route: reviewing.trail.route(),
        made,
        is_pasted: reviewing.subject.is_pasted,
    });
}

fn copy_route(reviewing: Res<Reviewing>, mut commands: Commands) {
    commands.trigger(CopyText { what: "the route".into(), text: reviewing.trail.route().to_string() });
}

fn leave(reviewing: Res<Reviewing>, mut navigator: Navigator) {
    navigator.go(reviewing.subject.back);
}

fn advance(mut reviewing: ResMut<Reviewing>, mut pace: ResMut<Pace>) {
    let Some(mut wait) = reviewing.playing else { return };
    let moves = reviewing.trail.len();
    pace.stay_awake();
    wait -= pace.seconds;
    while wait <= 0.0 && reviewing.at < moves {
        reviewing.at += 1;
        wait += (60.0 / moves as f32).min(0.22);
    }
    reviewing.playing = (reviewing.at < moves).then_some(wait);
}

fn place_avatar(mut reviewing: ResMut<Reviewing>, mut avatar: ResMut<Avatar>) {
    if reviewing.avatar_at != reviewing.at {
        avatar.go_along(&reviewing.subject.level.maze, &reviewing.trail, reviewing.avatar_at, reviewing.at);
        reviewing.avatar_at = reviewing.at;
    }
}
