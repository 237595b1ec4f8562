//! Whatever is deleted, replaced or discarded can be had back: by Undo at once, or from Recently deleted.

use std::io::ErrorKind;

use super::{editor::drawn, *};

/// With "@a" and "@b" in My levels and "@c" in the pack "Gift", on the page of My levels.
fn with_levels() -> (Arc<MemoryStorage>, Headless) {
    let memory = Arc::default();
    let mut game = run_in(&memory);
    game.paste(&pack_link("Gift", &["@c"]));
    game.draw_and_save("One", "@a");
    game.draw_and_save("Two", "@b");
    game.go_to(Screen::Levels);
    game.wait_a_while();
    (memory, game)
}

fn kept(memory: &Arc<MemoryStorage>) -> Vec<String> {
    [stored(memory, Folder::Levels), stored(memory, Folder::Packs)].concat()
}

type Clicks = fn(&mut Headless);

/// Each removes a level, and is given with its row.
const WAYS_TO_LOSE: [(&str, Clicks); 4] = [
    ("@b", |game| game.click("Delete")),
    ("@c", |game| ["Gift", "Edit pack", "Delete pack"].into_iter().for_each(|label| game.click(label))),
    ("@c", |game| {
        game.paste(&pack_link("Gift", &["@d"]));
        game.click("Replace");
    }),
    ("@a", |game| {
        game.draw("One", "@d");
        game.press("Ctrl+s Enter");
        game.click("Replace");
    }),
];

#[test]
fn undo_brings_it_back_at_once() {
    for (row, lose) in WAYS_TO_LOSE {
        let (memory, mut game) = with_levels();
        lose(&mut game);
        assert!(!kept(&memory).contains(&row.into()));
        game.click("Undo");
        assert_eq!(kept(&memory), ["@a", "@b", "@c"]);
    }
}

#[test]
fn recently_deleted_restores_it_after_a_restart() {
    for (row, lose) in WAYS_TO_LOSE {
        let (memory, mut game) = with_levels();
        lose(&mut game);
        drop(game);
        let mut game = run_in(&memory);
        for label in ["Levels", "Recently deleted", "Restore"] {
            game.click(label);
        }
        game.see("*is back*");
        assert!(kept(&memory).contains(&row.into()));
        assert_eq!(stored(&memory, Folder::Trash), [""; 0]);
    }
}

#[test]
fn a_discarded_draft_comes_back_unsaved_or_waits_in_recently_deleted() {
    let memory = Arc::default();
    let mut game = run_in(&memory);
    game.draw("Mine", "@.a");
    game.go_to(Screen::Title);
    game.click("Discard");
    game.click("Undo");
    game.see("Unsaved");
    assert_eq!(drawn(&game), ["@.a"]);
    game.go_to(Screen::Levels);
    for label in ["Discard", "Recently deleted", "Restore"] {
        game.click(label);
    }
    assert_eq!(stored(&memory, Folder::Levels), ["@.a"]);
}

#[test]
fn a_double_click_on_delete_removes_one_level() {
    let (memory, mut game) = with_levels();
    let second_card = game.point_of("Delete");
    let first_card = second_card - (game.point_of("2. Two") - game.point_of("1. One")).with_y(0.0);
    game.point_at(first_card);
    for pressed in [true, false, true, false] {
        game.mouse(MouseButton::Left, pressed);
        game.frames(8);
    }
    game.settle();
    assert_eq!(stored(&memory, Folder::Levels), ["@b"]);
}

#[test]
fn room_can_be_made_in_storage_that_is_full() {
    let (memory, mut game) = with_levels();
    game.click("Delete");
    memory.fail_writes(Some(ErrorKind::StorageFull));
    game.click("Delete");
    game.see("Delete it for good?");
    game.press("Enter");
    assert_eq!(stored(&memory, Folder::Levels), ["@a"]);
    for label in ["Delete", "Delete for good"] {
        game.click(label);
    }
    assert_eq!((stored(&memory, Folder::Levels).len(), stored(&memory, Folder::Trash).len()), (0, 1));

    for label in ["Recently deleted", "Empty…"] {
        game.click(label);
    }
    game.press("Enter");
    assert_eq!(stored(&memory, Folder::Trash), ["@b"]);
    for label in ["Empty…", "Empty it"] {
        game.click(label);
    }
    assert_eq!(stored(&memory, Folder::Trash), [""; 0]);
}

#[test]
fn replacing_a_draft_warns_when_its_unsaved_changes_cannot_be_kept() {
    let memory: Arc<MemoryStorage> = Arc::default();
    let mut game = run_in(&memory);
    game.draw("Mine", "@ab");
    game.press("Right Delete");
    let edited = drawn(&game);
    game.wait_a_while();
    memory.fail_writes(Some(ErrorKind::PermissionDenied));
    game.paste(&level_text("Other", "@..b"));
    game.see("*can't be kept in Recently deleted: permission denied*");
    game.press("Ctrl+z");
    assert_eq!(drawn(&game), edited);
}
