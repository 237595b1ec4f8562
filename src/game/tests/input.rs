use bevy::input::{ButtonState, gamepad::GamepadButtonStateChangedEvent, keyboard::Key};

use super::*;
use crate::game::input::BINDINGS;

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
    let desk = Desk::with(&["a..", "..@"]);
    let mut game = desk.run("play");
    press_printed(&mut game, &[(KeyCode::KeyW, "z"), (KeyCode::KeyA, "q")]);
    game.see("Moves|2");
    press_printed(&mut game, &[(KeyCode::KeyZ, "w")]);
    game.see("Moves|1");
}

#[test]
fn on_a_cyrillic_layout_shortcuts_and_tiles_go_by_place() {
    let desk = Desk::with(&["@.a"]);
    let mut game = desk.run("play");
    press_printed(&mut game, &[(KeyCode::KeyD, "в"), (KeyCode::KeyZ, "я"), (KeyCode::KeyH, "р")]);
    game.see("Moves|0");
    game.see("Hint 1 of 5");

    let mut game = desk.run("edit");
    game.press("Right");
    press_printed(&mut game, &[(KeyCode::KeyB, "и")]);
    game.send_key("Ctrl", ButtonState::Pressed);
    press_printed(&mut game, &[(KeyCode::KeyS, "ы")]);
    assert_eq!(desk.rows(), ["@ba"]);
}

#[test]
fn a_gamepad_works_the_menus_the_level_and_the_review() {
    use GamepadButton::*;
    let desk = Desk::with(BEND);
    let mut game = desk.run("");
    press_pad(&mut game, &[DPadDown, South]);
    press_pad(&mut game, &[South, DPadRight, DPadRight, East, DPadLeft]);
    game.see("A key");
    game.see("Moves|2");
    press_pad(&mut game, &[RightTrigger]);
    game.see("2 moves lost so far.");
    press_pad(&mut game, &[North, West]);
    game.see("Moves|1");
    press_pad(&mut game, &[Start]);
    game.see("Paused");
}

#[test]
fn the_stick_moves_once_for_each_push_however_it_trembles() {
    let desk = Desk::with(&["@......a"]);
    let mut game = desk.run("play");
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
    let desk = Desk::with(BEND);
    let mut game = desk.run("play");
    game.press("F1");
    game.click("Undo");
    game.press("u Esc");
    drop(game);
    let mut game = desk.run("play");
    game.see("Undo|U|");
    game.press("Right Right z u");
    game.see("Moves|1");
}

#[test]
fn no_two_controls_share_a_name_or_a_key_in_one_context() {
    for (index, binding) in BINDINGS.iter().enumerate() {
        for other in &BINDINGS[..index] {
            let clash = binding.keys.iter().any(|key| other.keys.contains(key))
                || (binding.pad.is_some() && binding.pad == other.pad);
            assert!(
                binding.id != other.id && !(binding.context == other.context && clash),
                "{} and {}",
                binding.id,
                other.id
            );
        }
    }
}

#[test]
fn the_second_half_of_a_double_click_does_not_reach_the_next_screen() {
    let desk = Desk::with(BEND);
    let mut game = desk.run("");
    game.click("Editor");
    [true, false].into_iter().for_each(|pressed| game.mouse(MouseButton::Left, pressed));
    game.settle();
    game.see("No file yet");
}
