use super::*;

#[test]
fn each_step_is_told_and_stepping_back_returns_to_the_same_state() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("lab");
    game.see("Only the start is waiting, at distance *");
    game.press("Right Right Right Right");
    game.see(
        "The current cell is at distance 3, with key a. It adds 1 neighbour; 2 are walls and 1 was found before.",
    );
    let before = game.text();
    game.press("Right Right Left Left");
    assert_eq!(game.text(), before);
    game.press("End");
    game.see("8 moves, 9 cells");
}

#[test]
fn blocking_the_only_corridor_gives_no_path_and_leaves_the_file() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("lab");
    game.click_cell(1, 3);
    game.see("no path (−1)");
    game.press("e");
    game.see("No way to win");
    assert_eq!(folder.rows(), BEND);
}

#[test]
fn the_start_and_the_exit_can_be_dragged() {
    let folder = TestFolder::with(&["@....$"]);
    let mut game = folder.run("lab");
    game.drag(MouseButton::Left, &[(0, 0), (0, 1)]);
    game.drag(MouseButton::Left, &[(0, 5), (0, 4), (0, 3)]);
    game.see("2 moves, 3 cells");
}

#[test]
fn each_mistake_shows_its_answer_beside_the_right_one() {
    let folder = TestFolder::with(&["$A@.a"]);
    let mut game = folder.run("lab");
    game.press("k");
    game.see("no path (−1)|Wrong. The right answer is 6 moves, 7 cells, shown in green dots.");
    folder.write(&["@..", "...", "$.."]);
    let mut game = folder.run("lab");
    game.press("d");
    game.see("6 moves, 7 cells|Wrong. The right answer is 2 moves, 3 cells, shown in green dots.");
}

#[test]
fn the_examples_end_as_their_notes_say() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Search lab");
    let examples = [
        ("Corner to corner", "8 moves, 9 cells"),
        ("No way through", "no path (−1)"),
        ("Two keys", "8 moves, 9 cells"),
        ("There and back", "16 moves, 17 cells"),
        ("Six keys", "* boards so far*"),
    ];
    for (name, ending) in examples {
        game.press("x");
        game.click(name);
        game.see("Only the start is waiting, at distance *");
        game.press("End");
        game.see(ending);
    }
    game.press("x Enter d");
    game.see("Wrong. The right answer is 8 moves, 9 cells, shown in green dots.");
}

#[test]
fn the_pseudocode_marks_the_line_that_has_just_run() {
    let folder = TestFolder::with(&[".@..a"]);
    let mut game = folder.run("lab");
    game.see("→|add the start to the queue|while the queue is not empty:");
    game.press("Right");
    game.see("make the front cell current|→|add its new neighbours");
    game.press("Right");
    game.see("→|make the front cell current");
    game.press("End");
    game.see("→|if it wins, trace the path back");
    game.click_cell(0, 3);
    game.see("→|if none has won, there is no path");
    game.press("d");
    game.see("while the stack is not empty:|make the top cell current");
}

#[test]
fn the_final_path_shows_every_key_that_it_took() {
    use crate::{art::Piece, game::stage::sprites::Sprites, maze::Key};
    // With both keys held, the search ends long before it is back at a.
    let folder = TestFolder::with(&["a@.....b"]);
    let mut game = folder.run("lab");
    game.press("End");
    game.see("8 moves, 9 cells");
    game.settle();
    let world = game.app.world_mut();
    for (letter, col) in [('a', 0.0), ('b', 7.0)] {
        let image = move |mut sprites: Sprites| sprites.image(Piece::Key(Key::from_letter(letter).unwrap()));
        let image = bevy::ecs::system::RunSystemOnce::run_system_once(&mut *world, image).unwrap();
        let mut sprites = world.query::<(&Sprite, &Transform)>();
        let is_shown = |(sprite, place): (&Sprite, &Transform)| {
            sprite.image == image && sprite.color.alpha() == 0.8 && place.translation.x == col
        };
        assert!(sprites.iter(world).any(is_shown), "{letter}");
    }
}
