use super::*;

#[test]
fn the_review_gives_the_answer_away_one_press_at_a_time() {
    let desk = Desk::with(FORK);
    let mut game = desk.run("play");
    game.walk("RR LLLLL RL RRRRRRR");
    game.press("v");
    game.see("6 over par. 4 came from the order of the keys. 2 came from walking.");
    game.lacks("lost 4");
    game.press("h");
    game.see("Moves 1 to 2 lost 4: you went for key b. Moving left was better.");
    game.lacks("a, b is shorter");
    game.press("h");
    game.see("6 over par. 4 came from the order: you took b, a, and a, b is shorter. 2 came from walking.");
    game.lacks("Optimal");
    game.press("h Down");
    game.see("Optimal, and its ghost");
    game.see("After 8 of 16");
}

#[test]
fn retrying_from_the_mistake_can_win_at_par() {
    let desk = Desk::with(BEND);
    let mut game = desk.run("play");
    game.walk("RRRLRDDLLL");
    game.click("Review");
    game.see("Show the first mistake");
    game.click("Show the first mistake");
    game.click("Retry from here");
    game.see("Moves|3");
    game.walk("DDLLL");
    game.see("Perfect!");
    game.lacks("The answer was shown");
}

#[test]
fn a_saved_best_is_reviewed_from_level_select() {
    let desk = Desk::with(BEND);
    let mut game = desk.run("");
    game.press("Enter");
    game.walk("RLRRDDRRUURRDD");
    game.see("2 over par. 2 came from walking.");
    drop(game);
    let mut game = desk.run("");
    game.click("Levels");
    game.see("best 14 · par 12");
    game.see("1 of 8 won · ★ 2");
    game.press("v");
    game.see("Review: A key");
}

#[test]
fn a_pasted_route_is_never_recorded() {
    let desk = Desk::with(BEND);
    let mut game = desk.run("play");
    game.put_on_clipboard("rrr dd lll\n");
    game.press("Ctrl+v");
    game.see("Par. No route is shorter.");
    game.press("r Left");
    game.see("This began with a pasted route, so it is not recorded.");
    drop(game);
    assert!(!desk.path("home/progress.ron").exists());
}

#[test]
fn a_restart_after_a_pasted_route_is_the_players_own() {
    let desk = Desk::with(BEND);
    let mut game = desk.run("play");
    game.put_on_clipboard("RRR");
    game.press("Ctrl+v r r");
    game.walk("RRRDDLLL");
    game.press("Ctrl+c");
    game.lacks("not recorded");
    assert_eq!(game.clipboard(), "RRRDDLLL");
}

#[test]
fn retrying_from_a_review_keeps_the_history_before_it() {
    let desk = Desk::with(BEND);
    let mut game = desk.run("play");
    game.press("Right Right Right r Right v Left r z");
    game.see("Moves|3");
}

#[test]
fn undoing_and_redoing_a_helped_win_leaves_it_marked() {
    let desk = Desk::with(&["@a"]);
    let mut game = desk.run("play");
    game.press("h h Right z y");
    game.see("The answer was shown. A win without it clears the “helped” mark in level select.");
}
