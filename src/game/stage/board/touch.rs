//! Touch gestures on the board.
//!
//! A tap is a click, and a resting finger hovers as a mouse does. A moving finger swipes in play, draws in the editor
//! and the lab, and elsewhere drags the view. Two fingers always pan and zoom, even if only one is on the board, and
//! whatever the first finger has begun is cancelled.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
    picking::{
        PickingSystems,
        pointer::{PointerAction, PointerId, PointerInput},
    },
    prelude::*,
};

use super::{
    BoardHitTest, BoardView, Gesture, PointerOnBoard, TileClicked,
    swipe::{Swipe, SwipeProgress},
};
use crate::{
    game::{
        messages::{Dialog, Screen},
        services::{clock::Clock, frame_pacing::FramePacing},
        stage::{
            input::{self, KeyRepeat, RepeatSource, TAP_SLACK},
            keymap::{Keymap, d_pad},
        },
    },
    maze::Cell,
};

/// A finger that has rested for this long was hovering, and lifting it is not a tap.
const MAX_TAP_DURATION: Duration = Duration::from_millis(700);

pub fn plugin(app: &mut App) {
    app.init_resource::<Fingers>()
        .add_systems(PreUpdate, read_touches.in_set(PickingSystems::Last))
        .add_systems(Update, forget_fingers.run_if(state_changed::<Screen>));
}

#[derive(Resource, Default)]
pub(super) struct Fingers {
    /// Every finger on the screen, with its position.
    down: Vec<(PointerId, Vec2)>,
    gesture: TouchGesture,
    /// Where a resting finger hovers. The hover outlasts the touch, since the finger hides what it points at.
    pub hovering_at: Option<Vec2>,
}

#[derive(Clone, Copy, Default)]
enum TouchGesture {
    /// One finger is down and has not moved. Nothing is drawn yet, since a second finger may follow.
    Resting {
        at: Vec2,
        since: Duration,
    },
    Drawing(Cell),
    Swiping(Swipe),
    /// The fingers pan and zoom the view.
    Panning,
    /// No finger has landed on the board.
    #[default]
    Idle,
}

#[derive(SystemParam)]
struct TouchState<'w, 's> {
    fingers: ResMut<'w, Fingers>,
    view: ResMut<'w, BoardView>,
    key_repeat: ResMut<'w, KeyRepeat>,
    keymap: Keymap<'w>,
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<Dialog>>,
    clock: Res<'w, Clock>,
    pace: Res<'w, FramePacing>,
    commands: Commands<'w, 's>,
}

fn forget_fingers(mut fingers: ResMut<Fingers>) {
    *fingers = default();
}

fn read_touches(mut inputs: MessageReader<PointerInput>, hit_test: BoardHitTest, mut state: TouchState) {
    for input in inputs.read().filter(|input| input.pointer_id.is_touch()) {
        let index = state.fingers.down.iter().position(|&(id, _)| id == input.pointer_id);
        match (input.action, index) {
            (PointerAction::Press(_), None) => {
                let is_on_board = hit_test.is_on_board(input.pointer_id);
                state.finger_down(input.pointer_id, input.location.position, is_on_board);
            }
            (PointerAction::Move { .. }, Some(index)) => state.finger_moved(index, input.location.position),
            (PointerAction::Release(_), Some(index)) => {
                state.tap();
                state.finger_up(index, Gesture::Release);
            }
            // The operating system has taken the finger for a gesture of its own.
            (PointerAction::Cancel, Some(index)) => state.finger_up(index, Gesture::Cancel),
            _ => {}
        }
    }
}

impl TouchState<'_, '_> {
    fn finger_down(&mut self, id: PointerId, at: Vec2, is_on_board: bool) {
        let is_alone = self.fingers.down.is_empty();
        let touches_board = is_on_board || !matches!(self.fingers.gesture, TouchGesture::Idle);
        self.end_gesture(Gesture::Cancel);
        self.fingers.down.push((id, at));
        if touches_board {
            self.fingers.hovering_at = is_alone.then_some(at);
            self.fingers.gesture = if is_alone {
                TouchGesture::Resting { at, since: self.clock.now }
            } else {
                TouchGesture::Panning
            };
        }
    }

    /// The gesture ends only when the last finger lifts.
    fn finger_up(&mut self, index: usize, gesture: Gesture) {
        self.fingers.down.remove(index);
        if self.fingers.down.is_empty() {
            self.end_gesture(gesture);
        }
    }

    fn finger_moved(&mut self, index: usize, to: Vec2) {
        let mut last = std::mem::replace(&mut self.fingers.down[index].1, to);
        if let TouchGesture::Resting { at, .. } = self.fingers.gesture
            && at.distance(to) > TAP_SLACK
        {
            self.begin_drag(at);
            last = at;
        }
        match self.fingers.gesture {
            TouchGesture::Resting { .. } | TouchGesture::Idle => {}
            TouchGesture::Drawing(cell) if cell == self.view.cell_at(to) => {}
            TouchGesture::Drawing(_) => {
                self.fingers.gesture = TouchGesture::Drawing(self.view.cell_at(to));
                self.trigger(Gesture::Drag, self.view.cell_at(to));
            }
            TouchGesture::Swiping(swipe) => self.swipe(swipe, to),
            TouchGesture::Panning => match self.fingers.down[..] {
                [first, second] => {
                    let (_, other) = if index == 0 { second } else { first };
                    self.view.pan((to - last) / 2.0);
                    let spread = to.distance(other).max(1.0) / last.distance(other).max(1.0);
                    self.view.zoom_by(to.midpoint(other), spread);
                }
                [_] => self.view.pan(to - last),
                _ => {}
            },
        }
    }

    /// Chooses the gesture of a single finger that has begun to move.
    fn begin_drag(&mut self, from: Vec2) {
        self.fingers.hovering_at = None;
        self.fingers.gesture = match (**self.screen, **self.dialog) {
            (Screen::Editor | Screen::Lab, _) => {
                self.trigger(Gesture::Press, self.view.cell_at(from));
                TouchGesture::Drawing(self.view.cell_at(from))
            }
            (Screen::Play, Dialog::None) => {
                self.trigger(Gesture::Press, self.view.cell_at(from));
                TouchGesture::Swiping(Swipe::new(from))
            }
            _ => TouchGesture::Panning,
        };
    }

    /// A swipe acts as a held D-pad button, which repeats once the finger rests.
    fn swipe(&mut self, mut swipe: Swipe, to: Vec2) {
        match swipe.follow(to, self.pace.input_time, self.clock.now) {
            SwipeProgress::Rests => {}
            SwipeProgress::Travels => self.key_repeat.postpone(&self.clock),
            SwipeProgress::Moves(direction) => {
                if let Some(binding) = self.keymap.for_pad(d_pad(direction)) {
                    self.commands
                        .run_system_cached_with(input::press_binding, (RepeatSource::Finger, binding));
                }
            }
        }
        self.fingers.gesture = TouchGesture::Swiping(swipe);
    }

    fn tap(&mut self) {
        if let TouchGesture::Resting { at, since } = self.fingers.gesture
            && self.clock.now < since + MAX_TAP_DURATION
        {
            let cell = self.view.cell_at(at);
            self.fingers.hovering_at = None;
            self.trigger(Gesture::Press, cell);
            self.trigger(Gesture::Release, cell);
            self.commands.trigger(TileClicked(cell));
        }
    }

    /// Ends the current gesture. `gesture` is `Release` or `Cancel`.
    fn end_gesture(&mut self, gesture: Gesture) {
        match std::mem::take(&mut self.fingers.gesture) {
            TouchGesture::Drawing(cell) => self.trigger(gesture, cell),
            TouchGesture::Swiping(_) => {
                self.trigger(gesture, Cell::default());
                // The release is queued so that it follows the press, which may still be waiting among the commands.
                self.commands.run_system_cached(|mut key_repeat: ResMut<KeyRepeat>| {
                    key_repeat.release(RepeatSource::Finger)
                });
            }
            TouchGesture::Resting { .. } | TouchGesture::Panning | TouchGesture::Idle => {}
        }
    }

    fn trigger(&mut self, gesture: Gesture, cell: Cell) {
        self.commands.trigger(PointerOnBoard { gesture, button: PointerButton::Primary, cell });
    }
}
