use super::*;

#[test]
fn each_step_is_told_and_stepping_back_returns_to_the_same_state() {
    let desk = Desk::with(BEND);
    let mut game = desk.run("lab");
    game.see("The queue holds only the start, at distance *");
    game.press("Right Right Right Right");
    game.see(
        "Took row 1, column 2 with key a, at distance 3. Added 1 neighbour; 2 are walls and 1 was seen.",
    );
    let before = game.text();
    game.press("Right Right Left Left");
    assert_eq!(game.text(), before);
    game.press("End");
    game.see("8 moves, 9 cells");
}

#[test]
fn blocking_the_only_corridor_gives_no_path_and_leaves_the_file() {
    let desk = Desk::with(BEND);
    let mut game = desk.run("lab");
    game.click_cell(1, 3);
    game.see("no path (−1)");
    game.press("e");
    game.see("Unsolvable");
    assert_eq!(desk.rows(), BEND);
}

#[test]
fn the_start_and_the_exit_can_be_dragged() {
    let desk = Desk::with(&["@....$"]);
    let mut game = desk.run("lab");
    game.drag(MouseButton::Left, &[(0, 0), (0, 1)]);
    game.drag(MouseButton::Left, &[(0, 5), (0, 4), (0, 3)]);
    game.see("2 moves, 3 cells");
}

#[test]
fn each_mistake_shows_its_answer_beside_the_right_one() {
    let desk = Desk::with(&["$A@.a"]);
    let mut game = desk.run("lab");
    game.press("k");
    game.see("no path (−1)|Wrong. The right answer is 6 moves, 7 cells, shown in green dots.");
    desk.write(&["@..", "...", "$.."]);
    let mut game = desk.run("lab");
    game.press("d");
    game.see("6 moves, 7 cells|Wrong. The right answer is 2 moves, 3 cells, shown in green dots.");
}

#[test]
fn the_examples_end_as_their_notes_say() {
    let desk = Desk::with(BEND);
    let mut game = desk.run("");
    game.click("Search lab");
    let examples = [
        ("Corner to corner", "8 moves, 9 cells"),
        ("No way through", "no path (−1)"),
        ("Two keys", "8 moves, 9 cells"),
        ("There and back", "16 moves, 17 cells"),
        ("Six keys", "* key sets reached. Click one to enlarge it."),
    ];
    for (name, ending) in examples {
        game.press("x");
        game.click(name);
        game.see("The queue holds only the start, at distance *");
        game.press("End");
        game.see(ending);
    }
    game.press("x Enter d");
    game.see("Wrong. The right answer is 8 moves, 9 cells, shown in green dots.");
}
