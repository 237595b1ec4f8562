//! Someone who comes by a link, on a phone, and has played nothing before.

use super::*;
use crate::game::stage::board::{MarkLayer, Marks};

fn on_phone(folder: &TestFolder) -> Headless {
    folder.run_on_phone(StartScreen::Play, 360.0, 640.0)
}

#[test]
fn they_are_told_how_to_move_and_then_about_each_kind_of_tile() {
    let folder = TestFolder::with(&["@....a*A%~b"]);
    let mut game = on_phone(&folder);
    game.see("Swipe to move, or tap a tile.*");
    game.walk("R");
    game.see("A toll takes one coin*");
    game.click("Next tip");
    game.see("A lock opens once*");
    game.walk("RRR");
    game.see("On ice you slide*|All tiles");
}

#[test]
fn a_tap_that_cannot_be_walked_says_why_and_a_tap_one_slide_away_slides() {
    let folder = TestFolder::with(&["@~~..Ab", "a######"]);
    let mut game = on_phone(&folder);
    game.click_cell(0, 4);
    game.see("The way there crosses ice. Choose the ringed tile to slide.");
    game.click_cell(0, 3);
    game.see("Moves|1");
    game.click_cell(0, 6);
    game.see("Lock A is in the way, and needs key a.");
    assert_eq!(
        game.app.world().resource::<Marks>().ringed(MarkLayer::Routes),
        [crate::maze::Cell::new(0, 5)]
    );
}

#[test]
fn a_level_without_keys_asks_only_for_the_exit_and_the_first_hint_names_it() {
    let folder = TestFolder::with(&["@..$"]);
    let mut game = on_phone(&folder);
    game.see("Reach the exit");
    game.click("Hint");
    game.see("Hint 1 of 4: Go for the exit.");
}

#[test]
fn a_toast_leaves_the_menu_button_free() {
    for (width, height) in [(360.0, 640.0), (844.0, 390.0)] {
        let folder = TestFolder::with(BEND);
        let mut game = folder.run_on_phone(StartScreen::Play, width, height);
        game.press("Ctrl+k");
        game.see("Copied a code*");
        game.see("Menu");
    }
}

#[test]
fn a_maze_is_pasted_by_a_button_in_open_and_in_the_lab() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.put_on_clipboard("@..a");
    game.click("Open a maze…");
    game.click("Paste");
    game.see("Par|3");
    let mut game = folder.run("lab");
    game.put_on_clipboard("@....a");
    game.click("Paste a maze");
    game.press("End");
    game.see("5 moves, 6 cells");
}

#[test]
fn a_whole_maze_replaces_an_empty_draft_and_floats_over_any_other() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Editor");
    game.paste("@#a\n.#.\n...");
    game.see("Par 6");
    game.see("Size 3 × 3");
    game.paste("@a");
    game.see("Put it down");
}
