//! The editor's help: dragging pieces, the what-if map, Suggest, Furnish, rivals and a pack's curve.

use super::{editor::drawn, *};
use crate::{game::stage::board::CellTint, maze::samples::DOORSTOP};

#[test]
fn a_piece_is_dragged_with_the_brush_in_one_step_and_a_click_still_paints() {
    let folder = TestFolder::with(&["@a.#b."]);
    let mut game = folder.run("edit");
    game.drag(MouseButton::Left, &[(0, 1), (0, 3), (0, 4), (0, 5)]);
    assert_eq!(drawn(&game), ["@..#ba"]);
    game.drag(MouseButton::Left, &[(0, 0), (0, 4)]);
    assert_eq!(drawn(&game), ["b..#@a"]);
    game.click_cell(0, 0);
    assert_eq!(drawn(&game), ["#..#@a"]);
    game.press("Ctrl+z Ctrl+z Ctrl+z");
    assert_eq!(drawn(&game), folder.rows());
}

#[test]
fn the_map_gives_figures_where_it_is_pointed_at_and_goes_in_the_frame_that_outdates_it() {
    let folder = TestFolder::with(&["a..@..b.$", "........."]);
    let mut game = folder.run("edit");
    game.press("F8");
    game.hover(0, 1);
    game.see("If a wall went here: par 15, and the obvious route loses 6 moves.");
    game.hover(0, 6);
    game.mouse(MouseButton::Left, true);
    game.hover(0, 4);
    game.see("If key b went here: par 11, and the obvious route loses 2 moves.");
    game.hover(0, 5);
    game.frames(2);
    assert!(
        game.shows("If key b went here: par 11, and the obvious route loses 4 moves."),
        "{}",
        game.text()
    );
    game.mouse(MouseButton::Left, false);
    game.see("The obvious route (always to whatever is nearest) loses 4 moves.");
    game.hover(1, 1);
    game.see("If a wall went here: par 11, and the obvious route loses 4 moves.");

    game.send_keys("Left Left Left Left #");
    game.wait_until("the wall", |game| drawn(game)[0].starts_with("a#"));
    assert!(game.app.world().resource::<CellTint>().0.is_none() && !game.shows("If a wall went here*"));
    game.see("If a wall went here: no way to win.");
}

#[test]
fn the_report_begins_with_the_twist_and_says_when_an_edit_takes_it_away() {
    let folder = TestFolder::with(DOORSTOP);
    let mut game = folder.run("edit");
    game.see(
        "Par *|Best order*|This lock is a brake: without stopping against it, there is no win.|The obvious*",
    );
    game.press(".");
    game.click_cell(0, 3);
    game.see("A twist is gone: lock A was a brake.|Par *");
    game.lacks("This lock is a brake");
    game.press("Ctrl+z");
    game.see("This lock is a brake*");
    game.lacks("A twist is gone");
}

#[test]
fn the_map_shows_where_a_piece_would_make_a_twist() {
    let folder = TestFolder::with(&["b~.~~~.", ".##a##~", "....##~", "###A##~", "@~~~~~."]);
    let mut game = folder.run("edit");
    game.press("F8 F8 F8");
    game.hover(3, 3);
    game.mouse(MouseButton::Left, true);
    game.hover(0, 2);
    game.see("If lock A went here: par *; lock A is a brake.");
}

#[test]
fn a_suggestion_changes_nothing_until_it_is_chosen_and_respects_pins() {
    let folder = TestFolder::with(&["a.@..b.$"]);
    let mut game = folder.run("edit");
    game.press("F9");
    game.see("Move key b two to the left.|The obvious route now loses 2 moves. Par is 9.");
    game.press("Esc 7");
    game.click_cell(0, 5);
    game.click("Suggest changes");
    game.see("Choose a change*");
    game.lacks("key b");
    assert_eq!(drawn(&game), folder.rows());
    game.press("Enter");
    assert!(drawn(&game) != folder.rows() && drawn(&game)[0].find('b') == Some(5));
    game.press("Ctrl+z");
    game.lacks("Unsaved");
}

#[test]
fn furnish_fills_the_walls_as_one_step_or_says_why_not() {
    let walls = [".......", ".##.##.", ".......", ".##.##.", "......."];
    let folder = TestFolder::with(&walls);
    let mut game = folder.run("edit");
    game.press("F10");
    game.click("Ice");
    game.click("−");
    game.click("Furnish");
    game.see("Difficulty: *");
    game.click("More  ↓");
    game.see("The ice matters.");
    game.press("Ctrl+z");
    assert_eq!(drawn(&game), walls);
    game.press("Ctrl+a # F10 Enter");
    game.see("* pieces need more floor than these 0 tiles.");
}

#[test]
fn a_rival_order_is_named_with_its_cost_and_drawn_when_it_is_chosen() {
    let folder = TestFolder::with(FORK);
    let mut game = folder.run("edit");
    game.click("More  ↓");
    game.see("b, a: 4 more moves");
    let marks = |game: &mut Headless| game.entities();
    let before = marks(&mut game);
    game.click("b, a: 4 more moves");
    game.point_at(Vec2::ZERO);
    game.settle();
    assert!(marks(&mut game) > before);
}

#[test]
fn the_size_panel_leaves_the_warnings_in_sight() {
    let folder = TestFolder::with(&["@.a"]);
    let mut game = folder.run("edit");
    game.press("F4");
    let left = game.point_of("Left");
    game.point_at(Vec2::new(game.point_of("−").x, left.y + game.point_of("−").y - game.point_of("Right").y));
    game.mouse(MouseButton::Left, true);
    game.mouse(MouseButton::Left, false);
    game.see("2 × 1");
    game.see("Place a start, and a key or an exit.");
}

#[test]
fn a_pack_shows_difficulties_and_offers_saved_levels_by_their_pictures() {
    let folder = TestFolder::with(BEND);
    fs::create_dir_all(folder.path("home/levels")).unwrap();
    fs::write(folder.path("home/levels/fork.txt"), FORK[0]).unwrap();
    let mut game = folder.run("");
    game.click("Levels");
    game.click("New pack…");
    game.press("Enter");
    game.click("Add a saved level…");
    game.click("fork");
    game.see("1. fork|par 10|difficulty about 1 of 10");
}

#[test]
fn pins_move_with_their_tiles_when_the_grid_is_resized() {
    let folder = TestFolder::with(&["..#", "@.a"]);
    let mut game = folder.run("edit");
    game.click("Pin");
    game.click_cell(0, 2);
    game.click_cell(1, 0);
    game.press("F4");
    game.see("Top|−5|−|+|+5");
    // From Done, Tab goes round to the buttons of the top edge.
    game.press("Tab Tab Tab Enter Esc");
    game.see("Size 3 × 3");
    let marks = game.app.world().resource::<crate::game::stage::board::Marks>();
    assert_eq!(marks.pinned(), [(1, 2), (2, 0)].map(|(row, col)| crate::maze::Cell::new(row, col)));
}
