use super::*;

#[test]
fn a_plan_opens_locks_on_its_way_and_is_walked_as_steps_that_can_be_undone() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.press("t");
    game.click_cell(2, 0);
    game.see("Lock A is in the way, and needs key a.");
    game.click_cell(0, 2);
    game.click_cell(2, 1);
    game.see("Total|7|Par|8");
    game.see("key a|2|2|floor|5|7");
    assert_eq!(pieces(&mut game), "Bb");
    game.click("Walk it");
    game.see("Moves|7");
    game.press("z");
    game.see("Moves|2");
}

#[test]
fn a_plan_is_made_by_keyboard_taken_back_and_cleared_and_makes_no_move() {
    let folder = TestFolder::with(FORK);
    let mut game = folder.run("play");
    game.press("Right t n Enter n n Enter");
    game.see("Total|7");
    game.press("z");
    game.see("Moves made|1|1|b|key b|1|2");
    game.press("Esc");
    game.see("Moves|1");
    game.press("t");
    game.see("Total|2");
    game.press("r Right Right Space");
    game.see("Total|3");
}

#[test]
fn orders_that_were_planned_or_walked_are_listed_and_a_planned_win_is_not_helped() {
    let folder = TestFolder::with(FORK);
    let mut game = folder.run("play");
    game.walk("RR LLLLL RRRRRRR");
    game.press("r t");
    game.click_cell(0, 0);
    game.click_cell(0, 7);
    game.see("This plan wins in 10 moves, which is par.");
    drop(game);
    let mut game = folder.run("play");
    game.press("t");
    game.see("Earlier plans and tries|a|b|10|planned|b|a|14|walked");
    game.click("planned");
    game.press("g");
    game.see("Perfect!");
    game.see("A new best. It was 14.");
}

#[test]
fn a_plan_makes_no_choice_for_the_player_and_owns_up_to_a_dead_end() {
    let folder = TestFolder::with(&[".%*@%a"]);
    let mut game = folder.run("play");
    game.press("t");
    game.click_cell(0, 5);
    game.see("A toll is in the way, and you have no coin.");
    game.click_cell(0, 2);
    game.see("× 1");
    game.click_cell(0, 5);
    game.see("The ringed toll is in the way. Go there first.");
    game.click_cell(0, 1);
    game.see("A dead end: nothing more can be reached from here.");
    game.see("stuck|planned");
}

#[test]
fn a_plan_keeps_a_hidden_par_hidden() {
    let folder = TestFolder::with(BEND);
    fs::create_dir(folder.path("home")).unwrap();
    fs::write(folder.path("home/settings.ron"), "(version: 2, par: HiddenUntilWon)").unwrap();
    let mut game = folder.run("play");
    game.see("Par|?");
    game.press("t n Enter n Enter");
    game.see("Total|8|Par|?");
    game.see("This plan wins in 8 moves.");
}

#[test]
fn a_plan_that_interrupts_the_playback_is_walked_whole() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.see("Par|8");
    game.press("p t n Enter n Enter g");
    game.see("Perfect!");
}
