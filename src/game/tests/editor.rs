use bevy::window::WindowCloseRequested;

use super::*;
use crate::game::screens::OpenDraft;
use crate::game::stage::board::{MarkLayer, Marks};

pub(super) fn drawn(game: &Headless) -> Vec<String> {
    game.app.world().resource::<OpenDraft>().tiles().text_rows()
}

#[test]
fn typing_a_tile_and_saving_changes_the_file_and_par() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("edit");
    game.see("Par 8");
    game.press("Down . Ctrl+s");
    game.see("Par 6|-2");
    assert_eq!(folder.rows(), ["@.a.#", ".##.#", "b.A.B"]);
}

#[test]
fn each_tool_makes_one_step_and_a_fast_drag_leaves_no_gap() {
    let folder = TestFolder::with(&["@....", ".....", ".....", "....."]);
    let mut game = folder.run("edit");
    game.drag(MouseButton::Left, &[(0, 1), (0, 4)]);
    assert_eq!(drawn(&game)[0], "@####");
    game.press("3");
    game.drag(MouseButton::Left, &[(1, 0), (2, 4), (3, 2)]);
    game.press("4");
    game.click("Exit");
    game.click_cell(2, 4);
    assert_eq!(drawn(&game), ["@####", "###$$", "#.#$$", "###$$"]);
    game.drag(MouseButton::Right, &[(2, 4)]);
    game.press("6");
    game.drag(MouseButton::Left, &[(0, 0), (0, 1)]);
    game.drag(MouseButton::Left, &[(0, 0), (1, 1), (2, 9)]);
    assert_eq!(drawn(&game), ["..###", "###..", "#.#@#", "###.."]);
    game.press(&"Ctrl+z ".repeat(5));
    assert_eq!(drawn(&game), folder.rows());
}

#[test]
fn undo_in_the_middle_of_a_drag_ends_it() {
    let folder = TestFolder::with(&["@...."]);
    let mut game = folder.run("edit");
    game.hover(0, 1);
    game.mouse(MouseButton::Left, true);
    game.hover(0, 2);
    game.send_keys("Ctrl+z");
    game.hover(0, 4);
    game.mouse(MouseButton::Left, false);
    game.settle();
    assert_eq!(drawn(&game), ["@...."]);
}

#[test]
fn a_click_on_a_panel_never_paints_the_board_beneath() {
    let row = ".".repeat(30);
    let folder = TestFolder::with(&[row.as_str(); 30]);
    let mut game = folder.run("edit");
    game.press(&"+ ".repeat(12));
    game.click("Line");
    game.click("Place a start, and a key or an exit.");
    assert_eq!(drawn(&game), [row.as_str(); 30]);
}

#[test]
fn a_test_play_comes_back_to_the_draft_and_records_nothing() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("edit");
    game.press("Down . F5");
    game.walk("RRLLDD");
    game.see("6 moves · par 6");
    game.press("Esc Ctrl+z");
    game.see("Par 8");
    drop(game);
    assert!(!folder.path("home/progress").exists());
}

#[test]
fn a_new_level_is_named_and_saved_among_my_levels() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Editor");
    game.see("Place a start, and a key or an exit.");
    game.send_keys("@ Right A F2");
    game.type_text("Ça \"va\" Ж");
    game.press("Enter");
    game.see("Lock A has no key, so it never opens.");
    game.press("Down a Ctrl+s Enter Esc");
    game.click("Level select");
    game.click("My levels");
    game.see("1. Ça \"va\" Ж|par 2");
}

#[test]
fn what_is_not_a_level_is_kept_as_a_draft_and_the_file_stays() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("edit");
    game.press("# Ctrl+s");
    game.see("Kept as a draft, since there is no start. Open lists it.");
    assert_eq!(folder.rows(), BEND);
    assert_eq!(drawn(&folder.run_on("edit", "home/drafts/level.ron"))[0], "#.a.#");
}

#[test]
fn saving_keeps_comments_and_never_rewrites_another_form() {
    let folder = TestFolder::with(BEND);
    fs::write(folder.path("level.ron"), "// mine\n(grid: [\"@.a\" /* top */])").unwrap();
    folder.run("edit").press("Right $ Ctrl+s");
    assert!(fs::read_to_string(folder.path("level.ron")).unwrap().starts_with("// mine\n/* top */\nLevel("));

    fs::write(folder.path("rows.txt"), "@.a").unwrap();
    folder.run_on("edit", "rows.txt").press("Right $ Ctrl+s Enter");
    assert_eq!(fs::read_to_string(folder.path("rows.txt")).unwrap(), "@.a");
    assert_eq!(crate::Level::load(folder.path("rows.ron")).unwrap().rows(), ["@$a"]);
}

#[test]
fn a_failed_save_says_why_and_loses_nothing() {
    let folder = TestFolder::with(BEND);
    let mut permissions = fs::metadata(folder.path("level.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("level.ron"), permissions).unwrap();
    let mut game = folder.run("edit");
    game.press("Down . Ctrl+s");
    game.see("*can't be saved: the file is read-only*");
    game.press("Esc");
    game.see("Unsaved");
    assert_eq!(folder.rows(), BEND);
}

#[test]
fn closing_with_unsaved_changes_asks_first() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("edit");
    game.press("Down . F5");
    game.send(WindowCloseRequested { window: game.window });
    game.see("Save your changes?");
    assert!(game.app.should_exit().is_none());
    game.send_keys("Enter");
    game.wait_until("the exit", |game| game.app.should_exit().is_some());
    assert_eq!(folder.rows()[1], ".##.#");
}

#[test]
fn unsaved_work_is_offered_again_until_it_is_saved() {
    let folder = TestFolder::with(BEND);
    folder.run("edit").press("Down .");
    let mut game = folder.run("");
    game.see("Recover your draft?");
    game.press("Enter");
    game.see("Par 6");
    game.press("Ctrl+s");
    drop(game);
    assert_eq!(folder.rows()[1], ".##.#");
    folder.run("").lacks("Recover");
}

#[test]
fn a_change_on_disk_is_the_designers_choice_and_an_own_save_is_none() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("edit");
    game.press("Down . Ctrl+s Right .");
    folder.write(&["@..a"]);
    game.see("The file has changed on disk");
    game.click("Load the file");
    game.see("Par 3");
    game.press("Ctrl+z");
    assert_eq!(drawn(&game)[1], "..#.#");
}

#[test]
fn a_copy_of_an_unbeaten_level_hides_its_route() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.press("Enter Esc");
    game.click("More…");
    game.click("Edit this level");
    game.see("Par 12");
    let has_route = |game: &Headless| !game.app.world().resource::<Marks>().is_empty(MarkLayer::Routes);
    assert!(!has_route(&game));
    game.click("Show the route");
    assert!(has_route(&game));
}

#[test]
fn a_selection_goes_to_and_from_plain_rows_and_a_level_pastes_back_whole() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("edit");
    game.press("Right Shift+Right Shift+Down Ctrl+c");
    assert_eq!(game.clipboard(), ".a\n##\n");
    game.put_on_clipboard("$\r\nz\r\n");
    game.press("Ctrl+v Ctrl+Shift+c Ctrl+s Ctrl+n Ctrl+v");
    assert_eq!(drawn(&game), ["@$a.#", "#z#.#", "b.A.B"]);
    game.see("Menu|level|Edit|Unsaved");
}

#[test]
fn a_selection_moved_by_keys_passes_over_tiles() {
    let folder = TestFolder::with(&["a#@.."]);
    let mut game = folder.run("edit");
    game.press("Alt+Right Alt+Right Alt+Right Down");
    assert_eq!(drawn(&game), [".#@a."]);
    game.press("Ctrl+z");
    assert_eq!(drawn(&game), folder.rows());
}

#[test]
fn ron_inside_other_text_is_not_saved_over() {
    let folder = TestFolder::with(BEND);
    let text = "My notes\n```\n(grid: [\"@.a\"])\n```\nMore notes";
    fs::write(folder.path("notes.md"), text).unwrap();
    folder.run_on("edit", "notes.md").press("Right $ Ctrl+s Enter");
    assert!(
        fs::read_to_string(folder.path("notes.md")).unwrap() == text && folder.path("notes.ron").is_file()
    );
}

#[test]
fn a_recovered_draft_asks_before_it_replaces_newer_work() {
    let folder = TestFolder::with(BEND);
    folder.run("edit").press("Down .");
    folder.write(&["@..a"]);
    let mut game = folder.run("");
    game.press("Enter Ctrl+s");
    game.see("The file has changed on disk");
    assert_eq!(folder.rows(), ["@..a"]);
}

#[test]
fn another_maze_from_the_lab_never_lands_in_the_drafts_file() {
    let folder = TestFolder::with(&["@.a"]);
    let mut game = folder.run("edit");
    game.press("F6 x Enter e Ctrl+s");
    game.see("Save in My levels as");
    assert_eq!(folder.rows(), ["@.a"]);
}

#[test]
fn more_pieces_than_can_be_drawn_are_undone() {
    let row = ".".repeat(300);
    let folder = TestFolder::with(&[row.as_str(); 300]);
    let mut game = folder.run("edit");
    game.press("Ctrl+a a");
    game.see("That was undone.*");
    assert_eq!(drawn(&game)[0], row);
}

#[test]
fn a_bare_name_in_save_as_goes_to_my_levels_and_can_be_deleted_there() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Editor");
    game.press("@ Right a Ctrl+s");
    game.type_text("castle");
    game.press("Enter Esc");
    game.click("Level select");
    game.see("1. castle|par 1");
    game.click("Delete");
    game.lacks("1. castle");
    assert!(folder.path("home/trash/castle.ron").is_file());
}

#[test]
fn a_paste_floats_until_it_is_put_down_and_esc_leaves_no_trace() {
    let folder = TestFolder::with(&["@#a.."]);
    let mut game = folder.run("edit");
    game.put_on_clipboard("$b");
    game.press("Right Ctrl+v Right Ctrl+r Esc");
    assert_eq!(drawn(&game), folder.rows());
    game.lacks("Unsaved");

    game.press("Ctrl+v");
    game.drag(MouseButton::Left, &[(0, 2), (0, 1)]);
    game.drag(MouseButton::Left, &[(0, 1), (0, 3)]);
    game.press("Enter");
    assert_eq!(drawn(&game), ["@#a$b"]);
    game.press("Ctrl+z");
    assert_eq!(drawn(&game), folder.rows());
}

#[test]
fn a_paste_into_a_field_goes_only_there() {
    let folder = TestFolder::with(&["@.a"]);
    let mut game = folder.run("edit");
    game.put_on_clipboard("###\n");
    game.press("F2 Ctrl+v Enter Ctrl+s");
    let saved = crate::Level::load(folder.path("level.ron")).unwrap();
    assert_eq!((saved.name(), saved.rows()), ("###", vec!["@.a".to_owned()]));
}
