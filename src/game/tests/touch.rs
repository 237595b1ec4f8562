//! Fingers, at a person's pace.

use bevy::input::touch::TouchPhase::{self, Ended, Moved, Started};

use super::*;

impl Headless {
    /// And then three frames.
    fn finger(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(TouchInput { phase, position, window: self.window, force: None, id });
        self.frames(3);
    }

    /// In six steps, and the finger stays down.
    fn slide(&mut self, from: Vec2, to: Vec2) {
        self.wait_out_double_click();
        self.finger(0, Started, from);
        (1..=6).for_each(|step| self.finger(0, Moved, from.lerp(to, step as f32 / 6.0)));
    }

    fn stroke(&mut self, from: Vec2, to: Vec2) {
        self.slide(from, to);
        self.finger(0, Ended, to);
        self.settle();
    }

    fn tap(&mut self, at: Vec2) {
        self.stroke(at, at);
    }

    /// Along straight lines between the corners, eight pixels a frame.
    fn swipe_through(&mut self, corners: &[Vec2]) {
        self.wait_out_double_click();
        self.finger(0, Started, corners[0]);
        for line in corners.windows(2) {
            let steps = (line[0].distance(line[1]) / 8.0).ceil();
            for step in 1..=steps as u32 {
                let position = line[0].lerp(line[1], step as f32 / steps);
                self.send(TouchInput { phase: Moved, position, window: self.window, force: None, id: 0 });
                self.frame();
            }
        }
        self.finger(0, Ended, corners[corners.len() - 1]);
        self.settle();
    }

    /// Each tap takes a tenth of a second, and the second lands a little aside.
    fn double_tap(&mut self, at: Vec2) {
        self.wait_out_double_click();
        for at in [at, at + Vec2::new(4.0, -3.0)] {
            self.finger(0, Started, at);
            self.frames(3);
            self.finger(0, Ended, at);
            self.frames(6);
        }
        self.settle();
    }

    /// The first finger has slid for a while before the second lands.
    fn pinch_late(&mut self, first: Vec2, second: Vec2) {
        let slid_to = first + Vec2::X * 40.0;
        self.slide(first, slid_to);
        self.finger(1, Started, second);
        self.finger(0, Moved, slid_to + Vec2::X * 40.0);
        self.finger(1, Ended, second);
        self.finger(0, Moved, slid_to + Vec2::X * 80.0);
        self.finger(0, Ended, slid_to + Vec2::X * 80.0);
        self.settle();
    }

    fn tile_size(&self) -> f32 {
        self.app.world().resource::<BoardView>().tile_size()
    }
}

const CORRIDOR: &[&str] = &["@.........", "..........", ".........a"];

#[test]
fn a_swipe_of_any_length_is_one_move_and_holding_goes_on() {
    let folder = TestFolder::with(CORRIDOR);
    let mut game = folder.run_on_phone(StartScreen::Play, 390.0, 844.0);
    let from = game.point_of_cell(0, 1);
    for (length, moves) in [(15.0, 0), (30.0, 1), (250.0, 2)] {
        game.stroke(from, from + Vec2::X * length);
        game.see(&format!("Moves|{moves}"));
    }
    game.slide(from, from + Vec2::X * 60.0);
    game.frames(90);
    game.see("Moves|9");
    game.finger(0, Moved, from + Vec2::new(60.0, 40.0));
    game.finger(0, Ended, from + Vec2::new(60.0, 40.0));
    game.frames(60);
    game.see("Moves|10");
}

const ROOM: &[&str] = &[".....", ".....", "..@..", ".....", "....a"];

#[test]
fn a_swipe_that_bends_or_is_nearly_diagonal_is_one_move() {
    let folder = TestFolder::with(ROOM);
    let mut game = folder.run_on_phone(StartScreen::Play, 390.0, 844.0);
    let from = Vec2::new(100.0, 300.0);
    let toward = |degrees: f32| Vec2::from_angle(degrees.to_radians());
    let mut swipes = Vec::new();
    for straight in [30.0, 60.0, 80.0, 120.0] {
        let bend = from + toward(0.0) * straight;
        swipes.push(vec![from, bend, bend + toward(60.0) * (160.0 - straight)]);
    }
    for degrees in [40.0, 44.0, 46.0, 50.0] {
        let middle = from + toward(degrees) * 120.0;
        swipes.push(vec![from, middle, middle + toward(90.0 - degrees) * 120.0]);
    }
    for swipe in swipes {
        game.swipe_through(&swipe);
        assert!(game.shows("Moves|1"), "{swipe:?}: {}", game.text());
        game.press("z");
    }
}

#[test]
fn a_finger_that_turns_plainly_after_its_move_was_shown_makes_another() {
    let folder = TestFolder::with(ROOM);
    let mut game = folder.run_on_phone(StartScreen::Play, 390.0, 844.0);
    game.swipe_through(&[Vec2::new(60.0, 300.0), Vec2::new(260.0, 300.0), Vec2::new(260.0, 380.0)]);
    game.see("Moves|2");
}

#[test]
fn the_second_half_of_a_double_tap_does_nothing_on_what_the_first_has_changed() {
    let folder = TestFolder::with(&["#####", "#@~~#", "#a###"]);
    let mut game = folder.run_on_phone(StartScreen::Title, 390.0, 844.0);
    game.double_tap(game.point_of("Play"));
    game.see("Moves|0");

    let mut game = folder.run_on_phone(StartScreen::Play, 390.0, 844.0);
    game.double_tap(game.point_of_cell(1, 2));
    game.see("Moves|1");

    game.tap(game.point_of("Plan"));
    game.tap(game.point_of_cell(2, 1));
    game.press("Esc");
    game.double_tap(game.point_of("Plan"));
    assert_eq!(game.screen(), Screen::Plan);
    game.press("Esc");
    game.see("Moves|1");
}

#[test]
fn a_button_that_stays_as_it_is_can_be_tapped_quickly() {
    let folder = TestFolder::with(CORRIDOR);
    let mut game = folder.run_on_phone(StartScreen::Play, 390.0, 844.0);
    game.walk("RRRR");
    game.double_tap(game.point_of("Undo"));
    game.see("Moves|2");
}

#[test]
fn a_stroke_or_a_swipe_that_turns_into_a_pinch_is_taken_back() {
    let folder = TestFolder::with(CORRIDOR);
    let mut game = folder.run_on_phone(StartScreen::Editor, 390.0, 844.0);
    for tool in ["1", "4"] {
        game.press(tool);
        for second in [game.point_of_cell(2, 7), Vec2::new(195.0, 780.0)] {
            game.pinch_late(game.point_of_cell(0, 0), second);
            assert_eq!(super::editor::drawn(&game), CORRIDOR);
            game.lacks("Unsaved");
            game.press("0");
        }
    }
    let mut game = folder.run_on_phone(StartScreen::Play, 390.0, 844.0);
    game.pinch_late(game.point_of_cell(0, 0), game.point_of_cell(2, 7));
    game.see("Moves|0");
}

#[test]
fn a_tap_walks_and_a_finger_that_rests_only_points() {
    let folder = TestFolder::with(CORRIDOR);
    let mut game = folder.run_on_phone(StartScreen::Play, 390.0, 844.0);
    let at = game.point_of_cell(1, 4);
    game.finger(0, Started, at);
    game.frames(60);
    game.finger(0, Ended, at);
    game.see("Moves|0");
    assert_eq!(
        **game.app.world().resource::<crate::game::stage::board::HoveredCell>(),
        Some(crate::maze::Cell::new(1, 4))
    );
    game.tap(at);
    game.see("Moves|5");
    game.tap(game.point_of("Undo"));
    game.see("Moves|0");
}

#[test]
fn in_the_editor_one_finger_draws_and_two_move_the_view() {
    let folder = TestFolder::with(CORRIDOR);
    let mut game = folder.run_on_phone(StartScreen::Editor, 390.0, 844.0);
    game.stroke(game.point_of_cell(1, 2), game.point_of_cell(1, 6));
    let (left, right, before) = (game.point_of_cell(0, 3), game.point_of_cell(0, 5), game.tile_size());
    game.finger(0, Started, left);
    game.finger(1, Started, right);
    game.finger(1, Moved, 2.0 * right - left);
    game.finger(0, Ended, left);
    game.finger(1, Ended, 2.0 * right - left);
    assert!((game.tile_size() / before - 2.0).abs() < 0.01);
    assert!(game.point_of_cell(0, 3).distance(left) < 1.0);
    game.tap(game.point_of("Save"));
    assert_eq!(folder.rows(), ["@.........", "..#####...", ".........a"]);
}

#[test]
fn dragging_a_list_scrolls_it_and_presses_nothing() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run_on_phone(StartScreen::Title, 360.0, 640.0);
    game.tap(game.point_of("Levels"));
    let from = game.point_of("3. Going back");
    game.stroke(from, from - Vec2::Y * 100.0);
    assert_eq!(game.screen(), Screen::Levels);
    assert!(game.point_of("3. Going back").distance(from - Vec2::Y * 100.0) < 1.5);
}
