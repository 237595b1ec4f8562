//! How little each screen shows at first, and that it speaks in a player's words.

use super::*;
use crate::{
    game::stage::{
        board::{MarkLayer, Marks},
        widgets::WidgetRole,
    },
    maze::Cell,
};

/// How many buttons, fields and sliders the screen and its dialog have.
fn controls(game: &mut Headless) -> usize {
    game.settle();
    let world = game.app.world_mut();
    let is_control = |role: &&WidgetRole| role.takes_focus() || matches!(role, WidgetRole::Slider { .. });
    world.query::<&WidgetRole>().iter(world).filter(is_control).count()
}

#[test]
fn the_editor_opens_with_at_most_thirty_controls_and_share_among_them() {
    let folder = TestFolder::with(BEND);
    for mut game in [folder.run(""), folder.run_on_phone(StartScreen::Title, 390.0, 844.0)] {
        game.click("Editor");
        game.see("Place a start, and a key or an exit.");
        game.see("Share");
        assert!(controls(&mut game) <= 30, "{}", controls(&mut game));
    }
}

#[test]
fn the_editor_offers_the_letters_in_use_and_the_next_and_folds_the_critique_away() {
    let folder = TestFolder::with(&["a@cC."]);
    let mut game = folder.run("edit");
    game.see("Difficulty: about * of 10.");
    game.lacks("Lock C");
    game.click("Key");
    game.see("Gate|a|b|c|A key opens*");
    game.click("More  ↓");
    game.see("Lock C *");
    game.lacks("None");
}

#[test]
fn the_review_opens_with_one_sentence_and_states_a_mistake_once() {
    let folder = TestFolder::with(BEND);
    for mut game in [folder.run("play"), folder.run_on_phone(StartScreen::Play, 360.0, 640.0)] {
        game.walk("RRRLRDDLLL");
        game.click("Review");
        game.see("2 moves over par, spent on detours*");
        game.see("Retry from here");
        assert_eq!(controls(&mut game), 4);
        game.click("Show the first mistake");
        game.see("This detour lost 2 moves.|If you see more, your next win is marked “helped”.");
        game.see("Retry from here");
        assert_eq!(game.text().matches("2 moves").count(), 1, "{}", game.text());
    }
}

#[test]
fn the_pause_menu_has_six_buttons_and_the_rest_a_step_away() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    let behind = controls(&mut game);
    game.press("Esc");
    assert_eq!(controls(&mut game) - behind, 6);
    game.click("More…");
    game.see("Edit this level");
    game.press("Esc Esc");
    game.see("Paused");
}

#[test]
fn twins_are_told_apart_by_rings_and_never_by_rows() {
    let folder = TestFolder::with(&["#@c", "c3#", ".b."]);
    let mut game = folder.run("play");
    game.press("h h");
    game.see("Hint 2 of 4: Key c in the red ring is nearer*");
    game.lacks("row ");
    assert!(game.app.world().resource::<Marks>().ringed(MarkLayer::Routes).contains(&Cell::new(0, 2)));

    folder.write(&["@.Ab"]);
    let mut game = folder.run("edit");
    game.see("Lock A has no key, so it never opens.");
    game.lacks("row ");
    assert!(game.app.world().resource::<Marks>().ringed(MarkLayer::Routes).contains(&Cell::new(0, 2)));
}

#[test]
fn what_was_guessed_or_wrong_in_a_file_is_told_without_rows_or_flags() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.paste("#.###\n#...#\n###.#");
    game.see("No start or exit is marked, so took the border's two openings.");
    game.paste("0 1 1\n1 1 1\n1 1 0");
    game.see("*so 1 may mean wall.");
    game.press("Esc");
    game.paste("Level(grid: [\"@.@\"])");
    game.see("There is a second start '@'; a level has exactly one.");
    game.press("Enter");
    game.drop_file(folder.path("none.ron"));
    game.see("There is no level with that name.");
}

#[test]
fn the_labs_boards_are_grouped_by_their_keys_and_the_active_one_is_in_view() {
    let folder = TestFolder::with(&["a.b.c", "..@..", "d.e.f"]);
    let mut game = folder.run("lab");
    game.press("End");
    game.see("Keys held |0|1|2|3|4|5|6|abcdef");
    game.click("1");
    game.see("Keys held |0|1|2|3|4|5|6|b|e");
    game.see("Board: b");
}

#[test]
fn a_lab_example_leads_on_to_the_next_and_hides_the_options_that_it_has_no_use_for() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Search lab");
    game.press("End");
    game.lacks("Forget the keys");
    game.click("Next example: No way through");
    game.press("End");
    game.click("Next example: Two keys");
    game.see("Forget the keys");
    game.lacks("Count cells");
}
