use bevy::input::{ButtonState, gamepad::GamepadButtonStateChangedEvent, keyboard::Key};

use super::*;

fn press_printed(game: &mut Headless, keys: &[(KeyCode, &str)]) {
    for &(place, printed) in keys {
        [ButtonState::Pressed, ButtonState::Released]
            .into_iter()
            .for_each(|state| game.send_raw_key(place, Key::Character(printed.into()), state));
    }
    game.settle();
}

fn press_pad(game: &mut Headless, buttons: &[GamepadButton]) {
    for &button in buttons {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            game.app.world_mut().write_message(GamepadButtonStateChangedEvent::new(
                game.window,
                button,
                state,
            ));
        }
    }
    game.settle();
}

#[test]
fn on_azerty_movement_keeps_its_shape_and_undo_falls_back_to_its_place() {
    let folder = TestFolder::with(&["a..", "..@"]);
    let mut game = folder.run("play");
    press_printed(&mut game, &[(KeyCode::KeyW, "z"), (KeyCode::KeyA, "q")]);
    game.see("Moves|2");
    press_printed(&mut game, &[(KeyCode::KeyZ, "w")]);
    game.see("Moves|1");
}

#[test]
fn on_a_cyrillic_layout_shortcuts_and_tiles_go_by_place() {
    let folder = TestFolder::with(&["@.a"]);
    let mut game = folder.run("play");
    press_printed(&mut game, &[(KeyCode::KeyD, "в"), (KeyCode::KeyZ, "я"), (KeyCode::KeyH, "р")]);
    game.see("Moves|0");
    game.see("Hint 1 of 4: Next, go for key a.");

    let mut game = folder.run("edit");
    game.press("Right");
    press_printed(&mut game, &[(KeyCode::KeyB, "и")]);
    game.send_key("Ctrl", ButtonState::Pressed);
    press_printed(&mut game, &[(KeyCode::KeyS, "ы")]);
    assert_eq!(folder.rows(), ["@ba"]);
}

#[test]
fn a_shortcut_whose_key_is_never_released_acts_once() {
    let folder = TestFolder::with(&["@....a"]);
    let mut game = folder.run("edit");
    game.press("Right # Right # Right #");
    // This is all that a Mac's browser reports of Cmd+Z.
    game.send_raw_key(KeyCode::SuperLeft, Key::Super, ButtonState::Pressed);
    game.send_key("z", ButtonState::Pressed);
    game.frames(90);
    game.send_raw_key(KeyCode::SuperLeft, Key::Super, ButtonState::Released);
    game.frames(90);
    assert_eq!(super::editor::drawn(&game), ["@##..a"]);
    game.press("Ctrl+z");
    assert_eq!(super::editor::drawn(&game), ["@#...a"]);
}

#[test]
fn a_gamepad_works_the_menus_the_level_and_the_review() {
    use GamepadButton::*;
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    press_pad(&mut game, &[DPadDown, South]);
    press_pad(&mut game, &[South, DPadRight, DPadRight, East, DPadLeft]);
    game.see("A key");
    game.see("Moves|2");
    press_pad(&mut game, &[RightTrigger]);
    game.see("2 moves lost so far, spent on detours.");
    press_pad(&mut game, &[North, West]);
    game.see("Moves|1");
    press_pad(&mut game, &[Start]);
    game.see("Paused");
}

#[test]
fn the_stick_moves_once_for_each_push_however_it_trembles() {
    let folder = TestFolder::with(&["@......a"]);
    let mut game = folder.run("play");
    let pad = game.app.world_mut().spawn(Gamepad::default()).id();
    for lean in [0.3, 0.7, 0.5, 0.7, 0.1, 0.9, 0.0] {
        game.app.world_mut().get_mut::<Gamepad>(pad).unwrap().analog_mut().set(GamepadAxis::LeftStickX, lean);
        game.frame();
    }
    game.settle();
    game.see("Moves|2");
}

#[test]
fn a_rebound_key_works_shows_on_its_button_and_is_kept() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.press("F1");
    game.click("Undo");
    game.press("u Esc");
    drop(game);
    let mut game = folder.run("play");
    game.see("Undo|U|Redo");
    game.press("Right Right u");
    game.see("Moves|1");
}

#[test]
fn a_key_that_the_menus_need_is_not_given_to_a_control_on_a_screen_with_a_menu() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.press("F1");
    game.click("Daily level");
    game.press("Enter");
    game.see("The menus need Enter. Choose another key.");
}

#[test]
fn the_second_half_of_a_double_click_does_not_reach_the_next_screen() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Editor");
    [true, false].into_iter().for_each(|pressed| game.mouse(MouseButton::Left, pressed));
    game.settle();
    game.see("Menu|Untitled|Edit|Undo");
}

#[test]
fn a_tap_after_a_rest_is_one_move_and_a_held_key_repeats_after_its_delay() {
    let folder = TestFolder::with(&["@.........a"]);
    let mut game = folder.run("play");
    for (frames, moves) in [(5, "Moves|1"), (11, "Moves|2"), (15, "Moves|3"), (19, "Moves|5")] {
        game.skip_time(std::time::Duration::from_secs(3));
        game.send_key("Right", ButtonState::Pressed);
        game.frames(frames);
        game.send_key("Right", ButtonState::Released);
        game.settle();
        game.see(moves);
    }
}

#[test]
fn a_modifier_counts_without_a_press_of_its_own() {
    let folder = TestFolder::with(&["@.a"]);
    let mut game = folder.run("edit");
    game.press("Right $");
    game.modifiers.command = true;
    game.press("s");
    assert_eq!(folder.rows(), ["@$a"]);
}

#[test]
fn in_the_editor_a_key_means_what_it_prints_before_where_it_lies() {
    let folder = TestFolder::with(&["@.a"]);
    let mut game = folder.run("edit");
    let tile_size = |game: &Headless| game.app.world().resource::<BoardView>().tile_size();
    let before = tile_size(&game);
    // AZERTY's - and [ lie on 6 and 5, and its & on 1.
    press_printed(&mut game, &[(KeyCode::Digit6, "-"), (KeyCode::Digit5, "[")]);
    game.see("A key opens the locks with its letter.");
    assert!(tile_size(&game) < before);
    press_printed(&mut game, &[(KeyCode::Numpad5, "5")]);
    game.see("Pick a tile on the board, to draw with it.");
    press_printed(&mut game, &[(KeyCode::Digit1, "&")]);
    game.see("A key opens the locks with its letter.");

    // Shift+2 prints " in Britain, and in Russia too, where no key prints @.
    for (letter, rows) in [("b", ["@ba"]), ("и", [".@a"])] {
        let mut game = folder.run("edit");
        game.press("Right");
        press_printed(&mut game, &[(KeyCode::KeyB, letter)]);
        game.modifiers.shift = true;
        press_printed(&mut game, &[(KeyCode::Digit2, "\"")]);
        game.modifiers.shift = false;
        game.press("Ctrl+s");
        assert_eq!(folder.rows(), rows);
    }
}

#[test]
fn a_gamepad_does_nothing_to_a_window_in_the_background_or_once_it_is_unplugged() {
    use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent};
    let folder = TestFolder::with(&["@......a"]);
    let mut game = folder.run("play");
    for focused in [false, true] {
        game.app.world_mut().get_mut::<Window>(game.window).unwrap().focused = focused;
        press_pad(&mut game, &[GamepadButton::DPadRight]);
    }
    game.see("Moves|1");
    let pad = game.app.world_mut().spawn(Gamepad::default()).id();
    let press = GamepadButtonStateChangedEvent::new(pad, GamepadButton::DPadRight, ButtonState::Pressed);
    game.app.world_mut().write_message(press);
    game.frame();
    game.app.world_mut().write_message(GamepadConnectionEvent::new(pad, GamepadConnection::Disconnected));
    game.frames(60);
    game.see("Moves|2");
}

#[test]
fn a_touchpad_zooms_as_far_on_a_dense_screen_as_on_a_plain_one() {
    use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
    let zooms = [1.0, 2.0].map(|factor| {
        let folder = TestFolder::with(BEND);
        let mut game = folder.run("play");
        let mut window = game.app.world_mut().get_mut::<Window>(game.window).unwrap();
        window.resolution.set_scale_factor(factor);
        game.resize(1280.0, 720.0);
        game.frames(5);
        let tile_size = |game: &Headless| game.app.world().resource::<BoardView>().tile_size();
        let before = tile_size(&game);
        game.point_at(Vec2::new(640.0, 300.0));
        let (window, phase) = (game.window, bevy::input::touch::TouchPhase::Moved);
        game.send(MouseWheel { unit: MouseScrollUnit::Pixel, x: 0.0, y: 48.0 * factor, window, phase });
        game.settle();
        (100.0 * tile_size(&game) / before).round()
    });
    assert_eq!(zooms, [120.0, 120.0]);
}

/// Gives `control`, on the F1 list of the present screen, the further `key`.
fn bind(game: &mut Headless, control: &str, key: &str) {
    game.press("F1");
    game.click(control);
    game.press(key);
    game.click("Done");
}

#[test]
fn a_new_key_joins_the_old_ones_and_carries_to_the_plan() {
    let folder = TestFolder::with(&["@.a.b"]);
    let mut game = folder.run("play");
    bind(&mut game, "Move right", "g");
    bind(&mut game, "Undo", "b");
    game.press("g Right d b z");
    game.see("Moves|1");
    // G would walk the plan, if it had not been given to moving.
    game.press("t g Enter g Enter");
    game.see("Total|3");
    game.press("b");
    game.see("Total|2");
}

#[test]
fn esc_can_be_given_back_to_a_control_that_has_lost_it() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.app.world_mut().resource_mut::<Preferences>().keys.insert("play.pause".into(), vec!["M".into()]);
    bind(&mut game, "Pause menu", "Esc");
    game.press("Esc");
    game.see("Paused");
}

#[test]
fn each_of_several_dropped_files_is_kept_or_has_a_reason() {
    let folder = TestFolder::with(BEND);
    fs::write(folder.path("two.ron"), format!("Pack(name: \"Two\", levels: [{}])", level_text("", "@a")))
        .unwrap();
    fs::write(folder.path("bad.ron"), "Level(grid: [\"..a\"])").unwrap();
    let mut game = folder.run("");
    for name in ["level.ron", "two.ron", "bad.ron"] {
        game.send(FileDragAndDrop::DroppedFile { window: game.window, path_buf: folder.path(name) });
    }
    game.see("You dropped 3 files|level.ron is now in My levels.|two.ron is now among your packs.|bad.ron was left out: there is no start*");
    assert_eq!(
        ["levels", "packs"].map(|own| fs::read_dir(folder.path("home").join(own)).unwrap().count()),
        [1, 1]
    );
}
