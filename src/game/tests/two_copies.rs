//! Two tabs or windows on one store: neither erases what the other has done, and each follows the other.

use super::{generated::win, *};

fn two_copies() -> (Arc<MemoryStorage>, Headless, Headless) {
    let memory = Arc::default();
    let (first, second) = (run_in(&memory), run_in(&memory));
    (memory, first, second)
}

#[test]
fn endless_wins_of_both_count() {
    let (memory, mut first, mut second) = two_copies();
    for game in [&mut first, &mut second] {
        game.click("Endless");
        game.press("Enter");
        game.see("Endless: *");
    }
    win(&mut first);
    win(&mut second);
    first.hear_of_changes();
    first.click("Next");
    first.see("Endless: 2 won*");
    win(&mut first);
    let mut game = run_in(&memory);
    game.click("Endless");
    game.see("*3 won*");
}

#[test]
fn the_older_copy_takes_up_the_others_attempt_and_does_not_erase_it() {
    let (memory, mut first, mut second) = two_copies();
    for game in [&mut first, &mut second] {
        game.paste("@....a");
    }
    second.walk("RRR");
    first.hear_of_changes();
    first.see("Moves|3");
    first.go_to(Screen::Title);
    drop((first, second));
    let mut game = run_in(&memory);
    game.click("Continue");
    game.see("Moves|3");
}

#[test]
fn a_draft_that_is_open_in_one_copy_is_not_the_others_to_recover_or_erase() {
    let (memory, mut first, mut second) = two_copies();
    first.draw("First", "@a");
    second.hear_of_changes();
    second.lacks("Recover");
    second.draw_and_save("Second", "@b");
    second.go_to(Screen::Title);
    drop(first);
    second.hear_of_changes();
    second.click("Recover a draft…");
    second.click("Recover");
    second.press("Ctrl+s Enter");
    assert_eq!(stored(&memory, Folder::Levels), ["@a", "@b"]);
}

#[test]
fn undo_in_a_pack_keeps_what_the_other_copy_has_added() {
    let (memory, mut first, mut second) = two_copies();
    first.paste(&pack_link("Gift", &["@a", "@b"]));
    second.draw_and_save("Mine", "@c");
    for game in [&mut first, &mut second] {
        game.go_to(Screen::Levels);
        game.click("Gift");
        game.click("Edit pack");
    }
    first.click("Delete");
    second.click("Add a saved level…");
    second.click("Mine");
    assert_eq!(stored(&memory, Folder::Packs), ["@b", "@c"]);
    first.wait_a_while();
    first.click("Undo");
    assert_eq!(stored(&memory, Folder::Packs), ["@a", "@b", "@c"]);
}

#[test]
fn the_older_copy_knows_the_streak_and_the_tries() {
    let (_, mut first, mut second) = two_copies();
    second.press("d");
    second.see("Daily *, *");
    win(&mut second);
    for game in [&mut first, &mut second] {
        game.go_to(Screen::Title);
        game.skip_time(Duration::from_secs(24 * 60 * 60));
        game.settle();
    }
    second.press("d");
    second.see("Daily *, Thu*");
    // An attempt counts as a try once it has taken something.
    let route = super::generated::optimal(&second);
    second.walk(&route[..route.len() - 1]);
    second.press("r");
    first.hear_of_changes();
    first.see("Today's puzzle is ready · 1-day streak");
    first.press("d");
    first.see("Daily *, Thu*");
    win(&mut first);
    first.click("Copy result");
    let result = first.clipboard().replace('🟩', "");
    assert_eq!(result, "keymaze daily 428\n★★★ par, on try 2\n\n2-day streak");
}

#[test]
fn on_the_desktop_a_copy_notices_the_others_win_by_itself() {
    let folder = TestFolder::with(BEND);
    let mut first = folder.run("");
    let mut second = folder.run("");
    second.press("d");
    second.see("Daily *, *");
    win(&mut second);
    first.see("Today's puzzle is solved*");
}
