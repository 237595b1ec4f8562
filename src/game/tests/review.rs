use super::*;
use crate::game::stage::board::CellTint;

#[test]
fn the_review_gives_the_answer_away_one_press_at_a_time() {
    let folder = TestFolder::with(FORK);
    let mut game = folder.run("play");
    game.walk("RR LLLLL RL RRRRRRR");
    game.press("v");
    game.see("6 moves over par: another order saves 4, and you spent 2 on detours.");
    game.press("d ]");
    game.lacks("Shortest");
    game.lacks("key b");
    game.press("h");
    game.see("From here, you lost 4 moves by going for key b.");
    game.lacks("key a");
    game.lacks("Better");
    game.press("h");
    game.see("From here, go for key a, not key b: 4 moves shorter. With key b first, even the shortest win walks the yellow stretch three times, not once.");
    game.see("Yours|b|a|Better|a|b");
    game.see("→|b|2|2|4|b|→|a|5|5|0|a|→|9|7|2");
    game.press("] ]");
    game.see("From key b to key a: 5 moves, none lost.");
    game.lacks("Best route");
    game.press("h");
    game.see("Best route");
    game.press("Down");
    game.see("This detour lost 2 moves.");
    game.see("Move 8 of 16");
}

#[test]
fn a_chosen_leg_is_framed_and_the_rest_dimmed_until_the_whole_routes_are_asked_for() {
    let row = format!("@a{}b", ".".repeat(40));
    let folder = TestFolder::with(&[&row]);
    let mut game = folder.run("play");
    game.walk(&"R".repeat(42));
    game.press("v");
    game.see("Best route");
    let look = |game: &Headless| {
        let world = game.app.world();
        let lit = world
            .resource::<CellTint>()
            .0
            .as_ref()
            .map(|tints| tints.iter().filter(|&(_, tint)| tint == CellTint::CLEAR).count());
        (lit, world.resource::<BoardView>().tile_size() > 60.0)
    };
    assert_eq!(look(&game), (None, false));
    game.press("]");
    assert_eq!(look(&game), (Some(2), true));
    game.press("w");
    assert_eq!(look(&game), (None, false));
}

#[test]
fn a_long_attempt_takes_no_more_entities_than_a_short_one() {
    let folder = TestFolder::with(BEND);
    let entities = |wasted: usize| {
        let mut game = folder.run("play");
        game.put_on_clipboard(&format!("{}RRRDDLLL", "RL".repeat(wasted / 2)));
        game.press("Ctrl+v");
        game.see(&format!("{wasted} moves over par*"));
        game.press("h h h");
        game.see("Best route");
        game.entities()
    };
    assert!(entities(50_000) <= entities(500));
}

#[test]
fn retrying_from_the_mistake_can_win_at_par() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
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
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.press("Enter");
    game.walk("RLRRDDRRUURRDD");
    game.see("2 moves over par, spent on detours.");
    drop(game);
    let mut game = folder.run("");
    game.click("Levels");
    game.see("best 14 · par 12");
    game.see("1 of 8 won · ★ 2 of 24");
    game.press("v");
    game.see("Review: A key");
}

#[test]
fn a_pasted_route_is_never_recorded() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.put_on_clipboard("rrr dd lll\n");
    game.press("Ctrl+v");
    game.see("No route is shorter.");
    game.press("r Left");
    game.see("This began with a pasted route, so it is not recorded.");
    drop(game);
    assert!(!folder.path("home/progress").exists());
}

#[test]
fn a_restart_after_a_pasted_route_is_the_players_own() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.put_on_clipboard("RRR");
    game.press("Ctrl+v r r");
    game.walk("RRRDDLLL");
    game.press("Ctrl+c");
    game.lacks("not recorded");
    assert_eq!(game.clipboard(), "RRRDDLLL");
}

#[test]
fn a_restart_after_a_pasted_route_goes_to_the_start_and_keeps_the_players_own_moves_to_undo_to() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.walk("RR");
    game.paste("RRRD");
    game.press("r r");
    game.see("Moves|0");
    game.press("z");
    game.see("Moves|2");
}

#[test]
fn retrying_from_a_review_keeps_the_history_before_it() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.press("Right Right Right r Right v Left r z");
    game.see("Moves|3");
}

#[test]
fn undoing_and_redoing_a_helped_win_leaves_it_marked() {
    let folder = TestFolder::with(&["@a"]);
    let mut game = folder.run("play");
    game.press("h h Right z y");
    game.see("The answer was shown, so this win counts as helped.");
}
