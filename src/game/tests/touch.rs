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

    fn tile_size(&self) -> f32 {
        self.app.world().resource::<View>().tile_size()
    }
}

const CORRIDOR: &[&str] = &["@.........", "..........", ".........a"];

#[test]
fn a_swipe_of_any_length_is_one_move_and_holding_goes_on() {
    let desk = Desk::with(CORRIDOR);
    let mut game = desk.run_on_phone(Place::Play, 390.0, 844.0);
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

#[test]
fn a_tap_walks_and_a_finger_that_rests_only_points() {
    let desk = Desk::with(CORRIDOR);
    let mut game = desk.run_on_phone(Place::Play, 390.0, 844.0);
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
    let desk = Desk::with(CORRIDOR);
    let mut game = desk.run_on_phone(Place::Editor, 390.0, 844.0);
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
    assert_eq!(desk.rows(), ["@.........", "..#####...", ".........a"]);
}

#[test]
fn dragging_a_list_scrolls_it_and_presses_nothing() {
    let desk = Desk::with(BEND);
    let mut game = desk.run_on_phone(Place::Title, 360.0, 640.0);
    game.tap(game.point_of("Levels"));
    let from = game.point_of("3. Going back");
    game.stroke(from, from - Vec2::Y * 100.0);
    assert_eq!(game.screen(), Screen::Levels);
    assert!(game.point_of("3. Going back").distance(from - Vec2::Y * 100.0) < 1.5);
}

#[test]
fn the_pages_inputs_lie_over_the_fields_and_type_into_them() {
    let desk = Desk::with(BEND);
    let mut game = desk.run_on_phone(Place::Editor, 390.0, 844.0);
    game.tap(game.point_of("Menu"));
    game.tap(game.point_of("Details"));
    let fields = &game.page().fields;
    assert!(fields.len() == 3 && fields[0].text == "level");
    assert!(game.point_of("Author").y < fields[1].top && fields[1].top + fields[1].height < fields[2].top);
    game.hear(FromPage::Typed { field: 0, text: "Ünder <b>".into() });
    game.hear(FromPage::Entered { field: 0 });
    assert!(game.page().title.starts_with("Ünder <b>: editor") && game.page().fields.is_empty());
}
