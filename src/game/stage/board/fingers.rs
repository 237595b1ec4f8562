//! Fingers on the board.
//!
//! A tap is a click, and a finger that rests points as a mouse does. One that moves swipes in play, draws in the
//! editor and the lab, and elsewhere drags the view. Two always move and zoom the view.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
    picking::{
        PickingSystems,
        pointer::{PointerAction, PointerId, PointerInput},
    },
    prelude::*,
};

use super::{Gesture, PointerOnBoard, TileClicked, View};
use crate::{
    game::{
        messages::{Dialog, Screen},
        services::clock::Clock,
        stage::{
            input::{self, Held, Source, TAP_SLACK},
            keymap::{Keymap, d_pad},
            widgets::Role,
        },
    },
    maze::{Cell, Direction},
};

/// In logical pixels, whatever the size of the board.
const SWIPE: f32 = 24.0;
/// A finger that has rested for this long was pointing, and lifting it is no tap.
const POINTING: Duration = Duration::from_millis(700);

pub fn plugin(app: &mut App) {
    app.init_resource::<Fingers>()
        .add_observer(land)
        .add_systems(PreUpdate, carry_on.in_set(PickingSystems::Last))
        .add_systems(
            Update,
            (|mut fingers: ResMut<Fingers>| *fingers = default()).run_if(state_changed::<Screen>),
        );
}

#[derive(Resource, Default)]
pub(super) struct Fingers {
    /// At most two, each with where it is.
    down: Vec<(PointerId, Vec2)>,
    doing: Doing,
    /// It stays after the finger has lifted, which would otherwise hide what it points at.
    pub pointing_at: Option<Vec2>,
}

#[derive(Clone, Copy, Default)]
enum Doing {
    /// Nothing is drawn yet, since a second finger may follow.
    Resting {
        at: Vec2,
        since: Duration,
    },
    Drawing(Cell),
    /// The next stretch is measured `from` there.
    Swiping {
        from: Vec2,
        direction: Option<Direction>,
    },
    #[default]
    Viewing,
}

#[derive(SystemParam)]
struct Hand<'w, 's> {
    fingers: ResMut<'w, Fingers>,
    view: ResMut<'w, View>,
    held: ResMut<'w, Held>,
    keymap: Keymap<'w>,
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<Dialog>>,
    clock: Res<'w, Clock>,
    commands: Commands<'w, 's>,
}

fn land(press: On<Pointer<Press>>, roles: Query<&Role>, mut hand: Hand) {
    if !press.pointer_id.is_touch()
        || roles.get(press.entity) != Ok(&Role::Board)
        || hand.fingers.down.len() == 2
    {
        return;
    }
    let at = press.pointer_location.position;
    let is_alone = hand.fingers.down.is_empty();
    hand.finish();
    hand.fingers.down.push((press.pointer_id, at));
    hand.fingers.pointing_at = is_alone.then_some(at);
    if is_alone {
        hand.fingers.doing = Doing::Resting { at, since: hand.clock.now };
    }
}

fn carry_on(mut inputs: MessageReader<PointerInput>, mut hand: Hand) {
    for input in inputs.read() {
        let Some(index) = hand.fingers.down.iter().position(|&(id, _)| id == input.pointer_id) else {
            continue;
        };
        match input.action {
            PointerAction::Move { .. } => hand.follow(index, input.location.position),
            PointerAction::Release(_) | PointerAction::Cancel => {
                if matches!(input.action, PointerAction::Release(_)) {
                    hand.tap();
                }
                hand.finish();
                hand.fingers.down.remove(index);
            }
            PointerAction::Press(_) | PointerAction::Scroll { .. } => {}
        }
    }
}

impl Hand<'_, '_> {
    fn follow(&mut self, index: usize, to: Vec2) {
        let mut last = std::mem::replace(&mut self.fingers.down[index].1, to);
        if let Doing::Resting { at, .. } = self.fingers.doing
            && at.distance(to) > TAP_SLACK
        {
            self.set_off(at);
            last = at;
        }
        match self.fingers.doing {
            Doing::Resting { .. } => {}
            Doing::Drawing(cell) if cell == self.view.cell_at(to) => {}
            Doing::Drawing(_) => {
                self.fingers.doing = Doing::Drawing(self.view.cell_at(to));
                self.tell(Gesture::Drag, self.view.cell_at(to));
            }
            Doing::Swiping { from, direction } => self.swipe(from, to, direction),
            Doing::Viewing => match self.fingers.down[..] {
                [first, second] => {
                    let (_, other) = if index == 0 { second } else { first };
                    self.view.pan((to - last) / 2.0);
                    self.view.magnify(
                        to.midpoint(other),
                        to.distance(other).max(1.0) / last.distance(other).max(1.0),
                    );
                }
                _ => self.view.pan(to - last),
            },
        }
    }

    fn set_off(&mut self, from: Vec2) {
        self.fingers.pointing_at = None;
        self.fingers.doing = match (**self.screen, **self.dialog) {
            (Screen::Editor | Screen::Lab, _) => {
                self.tell(Gesture::Press, self.view.cell_at(from));
                Doing::Drawing(self.view.cell_at(from))
            }
            (Screen::Play, Dialog::None) => Doing::Swiping { from, direction: None },
            _ => Doing::Viewing,
        };
    }

    /// However long, a swipe is one move. It turns when the finger does, and repeats once that stands still.
    fn swipe(&mut self, from: Vec2, to: Vec2, before: Option<Direction>) {
        let stretch = to - from;
        if stretch.length() > TAP_SLACK && before == Some(direction_of(stretch)) {
            self.held.postpone(&self.clock);
        } else if stretch.length() < SWIPE {
            return;
        } else if let Some(binding) = self.keymap.for_pad(d_pad(direction_of(stretch))) {
            self.commands.run_system_cached_with(input::press, (Source::Finger, binding));
        }
        self.fingers.doing = Doing::Swiping { from: to, direction: Some(direction_of(stretch)) };
    }

    fn tap(&mut self) {
        if let Doing::Resting { at, since } = self.fingers.doing
            && self.clock.now < since + POINTING
        {
            let cell = self.view.cell_at(at);
            self.fingers.pointing_at = None;
            self.tell(Gesture::Press, cell);
            self.tell(Gesture::Release, cell);
            self.commands.trigger(TileClicked(cell));
        }
    }

    fn finish(&mut self) {
        match std::mem::take(&mut self.fingers.doing) {
            Doing::Drawing(cell) => self.tell(Gesture::Release, cell),
            // After the press, which may still be waiting among the commands.
            Doing::Swiping { .. } => {
                self.commands.run_system_cached(|mut held: ResMut<Held>| held.release(Source::Finger));
            }
            Doing::Resting { .. } | Doing::Viewing => {}
        }
    }

    fn tell(&mut self, gesture: Gesture, cell: Cell) {
        self.commands.trigger(PointerOnBoard { gesture, button: PointerButton::Primary, cell });
    }
}

fn direction_of(stretch: Vec2) -> Direction {
    match (stretch.x.abs() > stretch.y.abs(), stretch.x > 0.0, stretch.y > 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Down,
        (false, _, false) => Direction::Up,
    }
}
