//! Saving never replaces something else, and what can't be written is kept until it can.

use std::io::ErrorKind;

use super::{editor::drawn, *};
use crate::{
    game::services::records::Records,
    profile::{LevelId, Progress},
};

#[test]
fn a_level_that_replaces_the_whole_draft_is_new_and_undo_goes_back_to_the_file() {
    let link = Link::Level(crate::Level::parse("@..b").unwrap(), crate::level::LinkScore::None)
        .address(None)
        .unwrap();
    let replacements: [&dyn Fn(&mut Headless); 3] =
        [&|game| game.paste(&level_text("Other", "@..b")), &|game| game.paste(&link), &|game| {
            game.press("Ctrl+g Enter");
            game.see("Unsaved");
        }];
    for replace in replacements {
        let folder = TestFolder::with(BEND);
        let mut game = folder.run("edit");
        replace(&mut game);
        assert_ne!(drawn(&game), BEND);
        game.press("Ctrl+s");
        game.see("Save in My levels as");
        game.press("Enter");
        game.see("*Saved to My levels.");
        assert_eq!(folder.rows(), BEND);

        game.wait_until("the first level", |game| {
            game.press("Ctrl+z");
            drawn(game) == BEND
        });
        game.press("Down . Ctrl+s");
        assert_eq!(folder.rows()[1], ".##.#");
        assert_eq!(fs::read_dir(folder.path("home/levels")).unwrap().count(), 1);
    }
}

#[test]
fn a_name_is_only_a_name() {
    let memory = Arc::default();
    let mut game = run_in(&memory);
    for (name, row) in [("Maze 1/2", "@a"), ("Mr. Key", "@b"), ("Mr", "@c"), ("../Maze 1 2.ron", "@d")] {
        game.draw("", row);
        game.press("Ctrl+s");
        game.paste(name);
        game.press("Enter");
        game.go_to(Screen::Levels);
        game.see(&format!("*. {name}"));
    }
    assert_eq!(stored(&memory, Folder::Levels), ["@a", "@b", "@c", "@d"]);
}

#[test]
fn a_download_does_not_count_as_saved() {
    let memory = Arc::default();
    let mut game = run_in(&memory);
    game.draw("Mine", "@a");
    game.press("Ctrl+s");
    game.click("Download");
    game.see("Downloaded mine.ron.*");
    game.see("Unsaved");
    assert_eq!(stored(&memory, Folder::Levels), [""; 0]);
}

#[test]
fn a_file_whose_encoding_was_guessed_is_not_saved_over() {
    let folder = TestFolder::with(BEND);
    let contents = b"Level(name: \"Ch\xE2teau\", grid: [\"@.a\"])";
    fs::write(folder.path("level.ron"), contents).unwrap();
    folder.run("edit").press("Right $ Ctrl+s Enter");
    assert_eq!(fs::read(folder.path("level.ron")).unwrap(), contents);
    assert_eq!(crate::Level::load(folder.path("level-2.ron")).unwrap().rows(), ["@$a"]);
}

#[test]
fn enter_keeps_both_packs_of_one_name_and_an_author_tells_them_apart() {
    let memory = Arc::default();
    let mut game = run_in(&memory);
    game.paste(&pack_link("My pack", &["@a"]));
    game.paste(&pack_link("My pack", &["@b"]));
    game.see("You already have this pack");
    game.press("Enter");
    assert_eq!(stored(&memory, Folder::Packs), ["@a", "@b"]);

    game.go_to(Screen::Levels);
    game.click("My pack");
    game.click("Edit pack");
    game.click("Author…");
    game.paste("Me");
    game.press("Enter");
    game.see("1 level, by Me");
    game.go_to(Screen::Title);
    game.paste(&pack_link("My pack", &["@c"]));
    game.lacks("You already have");
    assert_eq!(stored(&memory, Folder::Packs), ["@a", "@b", "@c"]);
}

#[test]
fn a_win_that_cannot_be_written_stays_pending_and_the_game_says_so_until_it_is() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.see("Par|8");
    game.walk("RRRDDLL");
    fs::remove_dir_all(folder.path("home/progress")).unwrap();
    fs::write(folder.path("home/progress"), "").unwrap();
    game.walk("L");
    game.go_to(Screen::Title);
    game.wait_a_while();
    game.see("Not saved yet: your progress.");
    game.click("Quit");
    game.see("Quit without saving?");
    game.press("Enter");

    fs::remove_file(folder.path("home/progress")).unwrap();
    game.wait_a_while();
    game.wait_until("the write", |game| !game.text().contains("Not saved"));
    let other = folder.run("");
    assert_eq!(
        other.app.world().resource::<Records>().stars(&LevelId::of(&crate::maze::samples::maze(BEND))),
        3
    );
}

#[test]
fn saving_goes_on_after_a_panic_or_a_failure_in_the_store() {
    let memory = Arc::default();
    let mut game = run_in(&memory);
    game.draw("Mine", "@a");
    game.wait_a_while();
    game.press("Ctrl+s");
    MemoryStorage::panic_at_next_write(&memory);
    game.press("Enter");
    game.see("That could not be read or saved*");
    game.see("Unsaved");
    memory.fail_writes(Some(ErrorKind::PermissionDenied));
    game.press("Ctrl+s Enter");
    game.see("*can't be saved: permission denied*");
    memory.fail_writes(None);
    game.press("Enter");
    assert_eq!(stored(&memory, Folder::Levels), ["@a"]);

    game.go_to(Screen::Title);
    game.paste("@b");
    game.see("Par|1");
    memory.panic_at_next_write();
    game.walk("R");
    game.wait_a_while();
    game.wait_a_while();
    let progress: Progress = Store::new(memory).load(&mut Vec::new());
    assert_eq!(progress.stars(&LevelId::of(&crate::maze::samples::maze(&["@b"]))), 3);
}
