//! Other people's mazes, in a game that has no flags.

use super::*;
use crate::game::stage::widgets::WidgetRole;

impl Headless {
    /// Presses the button with this label in the line of that character.
    fn name_character(&mut self, ch: &str, label: &str) {
        let point = Vec2::new(self.point_of(label).x, self.point_of(ch).y);
        self.click_at(point);
    }

    fn click_map(&mut self, across: f32, down: f32) {
        let world = self.app.world_mut();
        let mut widgets = world.query::<(&WidgetRole, &UiGlobalTransform, &ComputedNode)>();
        let (_, place, node) =
            widgets.iter(world).find(|(role, ..)| matches!(role, WidgetRole::Map { .. })).unwrap();
        let point = place.translation + (Vec2::new(across, down) - 0.5) * node.size();
        self.click_at(point);
    }
}

#[test]
fn the_player_says_which_character_is_what() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.paste("*P***\n*---*\n***Q*");
    game.see("What is what in this maze?");
    game.click("Open");
    assert_eq!(game.screen(), Screen::Title);
    for (ch, label) in [("*", "Wall"), ("P", "Start"), ("Q", "Exit")] {
        game.name_character(ch, label);
    }
    game.see("That is a level.");
    game.click("Open");
    game.see("Par|4");
}

#[test]
fn stated_ends_are_placed_by_two_clicks() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.paste("maze = [[1,1,1,1],[1,0,0,1]]\nstart = (0, 1)\ngoal = (1, 3)");
    game.see("Line 2 states the start, and keymaze does not guess how that is counted.");
    game.click_map(0.4, 0.3);
    game.click_map(0.9, 0.8);
    game.click("Open");
    game.see("Par|3");
}

#[test]
fn a_walled_matrix_is_asked_about_in_play_and_in_the_editor() {
    for command in ["", "edit"] {
        let folder = TestFolder::with(BEND);
        let mut game = folder.run(command);
        game.paste("1,0,1,1,1\n1,0,0,0,1\n1,1,1,0,1");
        game.see("1 is read as floor, but it runs around the border as a wall would.");
        game.name_character("0", "Floor");
        game.click("Open");
        game.wait_until("the note", |game| game.text().contains("the border's two openings"));
    }
}

#[test]
fn numbers_and_empty_cells_become_any_tile() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.paste("12,,,40\n395,395,395,88");
    for (symbol, label) in [("12", "Start"), ("88", "Exit"), ("395", "Wall")] {
        game.name_character(symbol, label);
    }
    for (symbol, tile) in [("empty", "ice"), ("40", "key a")] {
        game.click(&format!("{symbol}: another tile"));
        game.click(tile);
    }
    game.click("Open");
    game.see("Par|2");
}

#[test]
fn the_dialog_opens_wherever_the_command_line_would_advise_a_flag() {
    for (text, said, choice, par) in [
        ("0 1 1\n0 0 1\n1 0 0", "Both corners are 0, so 1 may mean wall.", "1: Wall", "4"),
        ("S,1,0\n0,1,0\n0,0,E", "It has a way through only the other way round.", "1: Wall", "4"),
        ("a@ E", "That is a level.", "The keys are optional", "2"),
    ] {
        let folder = TestFolder::with(BEND);
        let mut game = folder.run("");
        game.paste(text);
        game.see(said);
        game.click(choice);
        game.click("Open");
        game.see(&format!("Par|{par}"));
    }
}
