//! Fingers on the board.
//!
//! A tap is a click, and a finger that rests points as a mouse does. One that moves swipes in play, draws in the
//! editor and the lab, and elsewhere drags the view. Two always move and zoom the view, even if only one is on the
//! board, and whatever the first has begun is taken back.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
    picking::{
        PickingSystems,
        hover::HoverMap,
        pointer::{PointerAction, PointerId, PointerInput},
    },
    prelude::*,
};

use super::{
    BoardView, Gesture, PointerOnBoard, TileClicked,
    swipe::{Swipe, SwipeProgress},
};
use crate::{
    game::{
        messages::{Dialog, Screen},
        services::{clock::Clock, pace::Pace},
        stage::{
            input::{self, KeyRepeat, RepeatSource, TAP_SLACK},
            keymap::{Keymap, d_pad},
            widgets::WidgetRole,
        },
    },
    maze::Cell,
};

/// A finger that has rested for this long was pointing, and lifting it is no tap.
const POINTING: Duration = Duration::from_millis(700);

pub fn plugin(app: &mut App) {
    app.init_resource::<Fingers>().add_systems(PreUpdate, carry_on.in_set(PickingSystems::Last)).add_systems(
        Update,
        (|mut fingers: ResMut<Fingers>| *fingers = default()).run_if(state_changed::<Screen>),
    );
}

#[derive(Resource, Default)]
pub(super) struct Fingers {
    /// All that are on the screen, each with where it is.
    down: Vec<(PointerId, Vec2)>,
    doing: TouchGesture,
    /// It stays after the finger has lifted, which would otherwise hide what it points at.
    pub pointing_at: Option<Vec2>,
}

#[derive(Clone, Copy, Default)]
enum TouchGesture {
    /// Nothing is drawn yet, since a second finger may follow.
    Resting {
        at: Vec2,
        since: Duration,
    },
    Drawing(Cell),
    Swiping(Swipe),
    Viewing,
    /// No finger has landed on the board.
    #[default]
    Nothing,
}

#[derive(SystemParam)]
struct TouchState<'w, 's> {
    fingers: ResMut<'w, Fingers>,
    view: ResMut<'w, BoardView>,
    held: ResMut<'w, KeyRepeat>,
    keymap: Keymap<'w>,
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<Dialog>>,
    clock: Res<'w, Clock>,
    pace: Res<'w, Pace>,
    commands: Commands<'w, 's>,
}

fn carry_on(
    mut inputs: MessageReader<PointerInput>,
    hovers: Res<HoverMap>,
    roles: Query<&WidgetRole>,
    mut hand: TouchState,
) {
    for input in inputs.read().filter(|input| input.pointer_id.is_touch()) {
        let index = hand.fingers.down.iter().position(|&(id, _)| id == input.pointer_id);
        match (input.action, index) {
            (PointerAction::Press(_), None) => {
                let mut under = hovers.get(&input.pointer_id).into_iter().flat_map(|hits| hits.keys());
                let is_on_board = under.any(|&entity| roles.get(entity) == Ok(&WidgetRole::Board));
                hand.land(input.pointer_id, input.location.position, is_on_board);
            }
            (PointerAction::Move { .. }, Some(index)) => hand.follow(index, input.location.position),
            (PointerAction::Release(_), Some(index)) => {
                hand.tap();
                hand.lift(index, Gesture::Release);
            }
            // The system has taken the finger for a gesture of its own.
            (PointerAction::Cancel, Some(index)) => hand.lift(index, Gesture::Cancel),
            _ => {}
        }
    }
}

impl TouchState<'_, '_> {
    fn land(&mut self, id: PointerId, at: Vec2, is_on_board: bool) {
        let is_alone = self.fingers.down.is_empty();
        let touches_board = is_on_board || !matches!(self.fingers.doing, TouchGesture::Nothing);
        self.end(Gesture::Cancel);
        self.fingers.down.push((id, at));
        if touches_board {
            self.fingers.pointing_at = is_alone.then_some(at);
            self.fingers.doing = if is_alone {
                TouchGesture::Resting { at, since: self.clock.now }
            } else {
                TouchGesture::Viewing
            };
        }
    }

    /// The fingers that stay go on moving the view.
    fn lift(&mut self, index: usize, gesture: Gesture) {
        self.fingers.down.remove(index);
        if self.fingers.down.is_empty() {
            self.end(gesture);
        }
    }

    fn follow(&mut self, index: usize, to: Vec2) {
        let mut last = std::mem::replace(&mut self.fingers.down[index].1, to);
        if let TouchGesture::Resting { at, .. } = self.fingers.doing
            && at.distance(to) > TAP_SLACK
        {
            self.set_off(at);
            last = at;
        }
        match self.fingers.doing {
            TouchGesture::Resting { .. } | TouchGesture::Nothing => {}
            TouchGesture::Drawing(cell) if cell == self.view.cell_at(to) => {}
            TouchGesture::Drawing(_) => {
                self.fingers.doing = TouchGesture::Drawing(self.view.cell_at(to));
                self.tell(Gesture::Drag, self.view.cell_at(to));
            }
            TouchGesture::Swiping(swipe) => self.swipe(swipe, to),
            TouchGesture::Viewing => match self.fingers.down[..] {
                [first, second] => {
                    let (_, other) = if index == 0 { second } else { first };
                    self.view.pan((to - last) / 2.0);
                    self.view.magnify(
                        to.midpoint(other),
                        to.distance(other).max(1.0) / last.distance(other).max(1.0),
                    );
                }
                [_] => self.view.pan(to - last),
                _ => {}
            },
        }
    }

    fn set_off(&mut self, from: Vec2) {
        self.fingers.pointing_at = None;
        self.fingers.doing = match (**self.screen, **self.dialog) {
            (Screen::Editor | Screen::Lab, _) => {
                self.tell(Gesture::Press, self.view.cell_at(from));
                TouchGesture::Drawing(self.view.cell_at(from))
            }
            (Screen::Play, Dialog::None) => {
                self.tell(Gesture::Press, self.view.cell_at(from));
                TouchGesture::Swiping(Swipe::new(from))
            }
            _ => TouchGesture::Viewing,
        };
    }

    /// The move repeats once the finger rests.
    fn swipe(&mut self, mut swipe: Swipe, to: Vec2) {
        match swipe.follow(to, self.pace.input_time, self.clock.now) {
            SwipeProgress::Rests => {}
            SwipeProgress::Travels => self.held.postpone(&self.clock),
            SwipeProgress::Moves(direction) => {
                if let Some(binding) = self.keymap.for_pad(d_pad(direction)) {
                    self.commands.run_system_cached_with(input::press, (RepeatSource::Finger, binding));
                }
            }
        }
        self.fingers.doing = TouchGesture::Swiping(swipe);
    }

    fn tap(&mut self) {
        if let TouchGesture::Resting { at, since } = self.fingers.doing
            && self.clock.now < since + POINTING
        {
            let cell = self.view.cell_at(at);
            self.fingers.pointing_at = None;
            self.tell(Gesture::Press, cell);
            self.tell(Gesture::Release, cell);
            self.commands.trigger(TileClicked(cell));
        }
    }

    /// Ends what one finger was doing, with a release or by taking it back.
    fn end(&mut self, gesture: Gesture) {
        match std::mem::take(&mut self.fingers.doing) {
            TouchGesture::Drawing(cell) => self.tell(gesture, cell),
            TouchGesture::Swiping(_) => {
                self.tell(gesture, Cell::default());
                // After the press, which may still be waiting among the commands.
                self.commands
                    .run_system_cached(|mut held: ResMut<KeyRepeat>| held.release(RepeatSource::Finger));
            }
            TouchGesture::Resting { .. } | TouchGesture::Viewing | TouchGesture::Nothing => {}
        }
    }

    fn tell(&mut self, gesture: Gesture, cell: Cell) {
        self.commands.trigger(PointerOnBoard { gesture, button: PointerButton::Primary, cell });
    }
}
