//! Which wins count as helped.

use super::*;

const HELPED: &str = "counts as helped";
const PAR: &str = "LLLRRRRRRR";

fn win_with_a_hint(folder: &TestFolder) -> Headless {
    let mut game = folder.run("play");
    game.press("h h");
    game.walk(PAR);
    game.see(&format!("*{HELPED}."));
    game
}

#[test]
fn asking_the_review_for_a_mistake_during_an_attempt_is_help() {
    for asks in [false, true] {
        let folder = TestFolder::with(FORK);
        let mut game = folder.run("play");
        game.walk("RR");
        game.press("v");
        game.see("4 moves lost so far*");
        game.press(if asks { "h" } else { "" });
        game.press("Esc");
        game.press("r");
        game.walk(PAR);
        game.see("Perfect!");
        assert_eq!(game.text().contains(HELPED), asks);
    }
}

#[test]
fn reviewing_a_helped_par_is_help() {
    let folder = TestFolder::with(FORK);
    let mut game = win_with_a_hint(&folder);
    game.press("v");
    game.see("No route is shorter.");
    game.press("Esc");
    game.click("Retry");
    game.walk(PAR);
    game.see(&format!("*{HELPED}."));
}

#[test]
fn after_a_helped_win_a_restart_begins_a_clean_attempt_as_retry_does() {
    let folder = TestFolder::with(FORK);
    let mut game = win_with_a_hint(&folder);
    game.press("z");
    game.see("Moves|9");
    game.press("r");
    game.walk(PAR);
    game.see("Perfect!");
    game.lacks(HELPED);
}
