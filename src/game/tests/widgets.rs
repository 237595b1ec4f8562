//! Bevy's buttons, sliders and scroll areas behind the queue of presses, and the harness's own eyes.

use std::sync::Arc;

use bevy::input::{
    mouse::{MouseScrollUnit, MouseWheel},
    touch::{TouchInput, TouchPhase},
};

use super::*;
use crate::store::{MemoryStorage, Store};

#[test]
fn clicks_and_keys_that_come_within_one_frame_all_count_in_their_order() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    let [undo, redo] = ["Undo", "Redo"].map(|label| game.point_of(label));
    game.send_keys("Right Right Right");
    for button in [undo, undo, redo] {
        game.point_at(button);
        game.mouse(MouseButton::Left, true);
        game.mouse(MouseButton::Left, false);
    }
    game.press("Left Ctrl+c");
    assert_eq!(game.clipboard(), "RRL");
}

#[test]
fn only_the_left_button_presses_a_button() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.press("Right");
    game.point_at(game.point_of("Undo"));
    game.mouse(MouseButton::Right, true);
    game.mouse(MouseButton::Right, false);
    game.settle();
    game.see("Moves|1");
}

#[test]
fn a_finger_walks_to_a_tile_and_presses_a_button() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    for (id, (position, moves)) in
        (0..).zip([(game.point_of_cell(0, 3), "Moves|3"), (game.point_of("Undo"), "Moves|0")])
    {
        for phase in [TouchPhase::Started, TouchPhase::Ended] {
            game.send(TouchInput { phase, position, window: game.window, force: None, id });
        }
        game.see(moves);
    }
}

#[test]
fn dragging_along_the_timeline_scrubs() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.walk("RRRDDLL");
    game.press("v d");
    let plot = game.point_of("Moves lost along the way") + Vec2::Y * 50.0;
    game.point_at(plot);
    game.mouse(MouseButton::Left, true);
    game.point_at(plot - Vec2::X * 2000.0);
    game.see("Move 0 of 7");
    game.point_at(plot + Vec2::X * 2000.0);
    game.see("Move 7 of 7");
}

#[test]
fn the_wheel_and_the_focus_bring_the_end_of_a_list_into_sight() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("edit");
    game.press("F1");
    assert!(game.text().contains("[Quit]"));
    game.point_at(game.point_of("Cursor up"));
    let (window, phase) = (game.window, TouchPhase::Moved);
    game.send(MouseWheel { unit: MouseScrollUnit::Line, x: 0.0, y: -20.0, window, phase });
    game.see("Quit");
    game.press(&"Up ".repeat(30));
    game.see("Brush|1");
}

#[test]
fn the_harness_sees_only_whole_labels_that_nothing_covers() {
    let folder = TestFolder::with(&["@............a"]);
    let mut game = folder.run("play");
    game.walk(&"R".repeat(12));
    assert_eq!(["Moves|12", "Moves|1", "Moves|1*"].map(|labels| game.shows(labels)), [true, false, true]);
    game.press("Esc");
    assert!(game.shows("Paused") && !game.shows("Moves|12"));
}

#[test]
fn choosing_in_a_pack_reads_nothing_and_a_change_reads_no_other_pack() {
    let memory = Arc::new(MemoryStorage::default());
    let levels = vec![crate::Level::parse("@a").unwrap(); 2];
    let pack = |name: &str| crate::level::Pack { name: name.into(), levels: levels.clone(), ..default() };
    let [own, _] = ["One", "Two"].map(|name| Store::new(memory.clone()).new_pack(&pack(name)).unwrap());
    let mut game = Headless::with_platform(Platform::over(memory.clone()), default());
    for label in ["Levels", "One", "Edit pack"] {
        game.click(label);
    }
    memory.take_reads();
    game.click("2. level");
    assert_eq!(memory.take_reads(), []);
    game.click("Duplicate");
    game.see("3. level (copy)");
    assert!(memory.take_reads().iter().all(|id| *id == own));
}
