//! Arrows, shutters, coins, switches and ice, in play, review, editor and lab.

use super::*;
use crate::game::{
    screens::OpenDraft,
    stage::{
        board::{MarkLayer, Marks},
        sound::Sound,
    },
};

fn ringed(game: &Headless, layer: MarkLayer) -> Vec<i32> {
    game.app.world().resource::<Marks>().ringed(layer).iter().map(|cell| cell.col).collect()
}

#[test]
fn the_board_and_the_purse_follow_each_move_and_each_undo() {
    let folder = TestFolder::with(&["c@a1*%!=:", "#..b#####"]);
    let mut game = folder.run("play");
    let moments = [("", "!%*=abc", 0), ("DRRUR", "!%=ac", 1), ("R", "!=ac", 0), ("R", ":ac", 0)];
    for (moves, shown, coins) in moments {
        game.walk(moves);
        game.see(&format!("× {coins}"));
        game.wait_until(shown, |game| pieces(game) == shown);
    }
    game.press(&"z ".repeat(7));
    game.walk("R");
    game.wait_until("the shutter", |game| pieces(game) == "!%*1=bc");
}

#[test]
fn each_kind_has_its_own_sound() {
    #[derive(Resource, Default)]
    struct Heard(Vec<Sound>);
    let folder = TestFolder::with(&["@>*%!~~a1b"]);
    let mut game = folder.run("play");
    game.app
        .init_resource::<Heard>()
        .add_observer(|sound: On<Sound>, mut heard: ResMut<Heard>| heard.0.push(*sound));
    game.walk("RRRRR");
    let heard = game.app.world().resource::<Heard>().0.iter().filter(|&&sound| sound != Sound::Step);
    use Sound::*;
    assert_eq!(heard.copied().collect::<Vec<_>>(), [Arrow, Coin, Toll, Switch, Slide, Key, Shutter]);
}

#[test]
fn a_bump_says_why() {
    let folder = TestFolder::with(&["#_####", "=@%.b#", "!.a1.*", "#....#"]);
    let mut game = folder.run("play");
    for (moves, why) in [
        ("L", "This gate is shut. A switch swaps the gates."),
        ("U", "You can't go against an arrow."),
        ("R", "The toll takes a coin, and you have none."),
        ("DRR", "This shutter dropped when you took key a, and stays down."),
    ] {
        game.walk(moves);
        game.see(why);
    }
}

#[test]
fn pointing_lights_up_what_a_tile_is_tied_to() {
    let folder = TestFolder::with(&["@aA1b!=:"]);
    let mut game = folder.run("play");
    for (col, tied) in [(1, &[2, 3][..]), (2, &[1, 3]), (3, &[1, 2]), (4, &[]), (5, &[6, 7]), (6, &[5])] {
        game.hover(0, col);
        game.settle();
        assert_eq!(ringed(&game, MarkLayer::LinkedTiles), tied);
    }
}

#[test]
fn a_kind_is_explained_the_first_time_and_f1_has_the_legend() {
    let folder = TestFolder::with(&["@>..~a"]);
    let mut game = folder.run("play");
    game.walk("R");
    game.see("An arrow can't be walked against.*");
    game.walk("RR");
    game.click("Next tip");
    game.see("On ice you slide*");
    game.press("F1");
    game.see("Coin and toll|A toll takes one coin, and then stays open.");
    drop(game);
    let mut game = folder.run("play");
    game.see("Par|4");
    game.lacks("All tiles");
}

#[test]
fn being_stuck_is_told_once_nothing_is_within_reach_and_can_be_undone() {
    let folder = TestFolder::with(&["c.a@1b"]);
    let mut game = folder.run("play");
    game.walk("LL");
    game.lacks("stuck");
    game.walk("L");
    game.see("You are stuck. Key a shut every way to key b.|Undo 3 moves");
    assert_eq!(ringed(&game, MarkLayer::Routes), [4, 5]);
    game.walk("R");
    game.click("Undo 4 moves");
    game.see("Moves|0");
    game.lacks("stuck");
}

#[test]
fn a_hint_or_the_setting_tells_of_being_stuck_at_once() {
    let folder = TestFolder::with(&["c.a@1b"]);
    let mut game = folder.run("play");
    game.walk("L");
    game.press("u");
    game.see("Moves|1");
    game.press("h");
    game.see("You are stuck.*|Undo 1 move");
    game.press("u Esc");
    game.click("Settings");
    game.click("Say at once when I am stuck");
    game.press("Esc");
    game.walk("L");
    game.see("You are stuck.*|Undo 1 move");
}

#[test]
fn a_players_own_key_wins_over_the_default_of_a_newer_control() {
    let folder = TestFolder::with(BEND);
    fs::create_dir(folder.path("home")).unwrap();
    let keys = r#"(version: 1, keys: {"play.hint": ["U"], "editor.erase": ["*"]})"#;
    fs::write(folder.path("home/settings.ron"), keys).unwrap();
    let mut game = folder.run("play");
    game.press("u");
    game.see("Hint 1 of 4*");
    let mut game = folder.run("edit");
    game.press("Down * Ctrl+s");
    assert_eq!(folder.rows()[1], ".##.#");
}

#[test]
fn the_review_marks_the_fatal_move_and_retries_from_before_it() {
    let folder = TestFolder::with(EVERY_KIND);
    let mut game = folder.run("play");
    game.walk("RLLL");
    game.press("v");
    game.see("Move 3 left no way to win. After that arrow, key b can never be reached. Before that, you lost 2 moves.");
    game.see("Stuck after this");
    game.click("Retry before move 3");
    game.see("Moves|2");
}

#[test]
fn the_editor_types_paints_turns_and_pastes_every_kind() {
    let folder = TestFolder::with(&["@........", "........."]);
    let mut game = folder.run("edit");
    let drawn = |game: &Headless| game.app.world().resource::<OpenDraft>().tiles().text_rows();
    game.press("Right > Right Alt+c Right * Right % Right ! Right = Right : Right ~ 1");
    for (col, buttons) in
        [(0, &["Arrow"][..]), (1, &["Arrow"]), (2, &["Shutter", "c"]), (3, &["Gate", "Gate"])]
    {
        buttons.iter().for_each(|button| game.click(button));
        game.click_cell(1, col);
    }
    assert_eq!(drawn(&game), ["@>3*%!=:~", ">_3:....."]);
    game.put_on_clipboard("1~<\n");
    game.press("Right Ctrl+v Enter Esc Ctrl+f Ctrl+s");
    assert_eq!(folder.rows(), ["~:=!%*3<@", "..>~1:3_<"]);
    assert!(fs::read_to_string(folder.path("level.ron")).unwrap().contains("version: 2"));
}

#[test]
fn the_editor_says_why_a_level_is_unsolvable_and_what_nearest_first_does() {
    let folder = TestFolder::with(&["a<@>b"]);
    let mut game = folder.run("edit");
    game.see("No way to win|Keys a and b can each be had, but never both.");
    assert_eq!(ringed(&game, MarkLayer::Routes), [0, 4]);
    game.put_on_clipboard("(grid: [\"a@1.b\"])");
    game.press("Ctrl+v");
    game.see("The obvious route (always to whatever is nearest) gets stuck.");
    game.click("More  ↓");
    game.see("The shutters matter.");
}

#[test]
fn the_lab_has_a_board_for_each_combination() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("lab");
    game.press("x");
    game.click("The wrong toll");
    game.press("End");
    game.see("15 moves, 16 cells");
    game.see("5 boards so far*");
}
