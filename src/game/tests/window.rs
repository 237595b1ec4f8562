use bevy::window::{Monitor, OnMonitor};

use super::*;
use crate::game::platform::{ClipboardBackend, ClipboardCallback};

#[test]
fn the_window_outlives_its_monitor() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("edit");
    let world = game.app.world_mut();
    let monitor = world
        .spawn(Monitor {
            name: None,
            physical_height: 720,
            physical_width: 1280,
            physical_position: IVec2::ZERO,
            refresh_rate_millihertz: None,
            scale_factor: 1.0,
            video_modes: Vec::new(),
        })
        .id();
    world.entity_mut(game.window).insert(OnMonitor(monitor));
    world.flush();
    world.despawn(monitor);
    game.settle();
    assert!(game.app.world().get::<Window>(game.window).is_some() && game.app.should_exit().is_none());
}

#[test]
fn resizing_keeps_no_pictures_for_the_sizes_on_the_way() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    let mut images_at = |width: f32| {
        game.resize(width, 600.0);
        game.frames(6);
        game.app.world().resource::<Assets<Image>>().len()
    };
    let before = images_at(500.0);
    for step in 1..30 {
        images_at(500.0 + 9.0 * step as f32);
    }
    assert_eq!(images_at(500.0), before);
}

#[test]
fn the_game_goes_on_while_the_clipboards_owner_hangs() {
    struct Hanging;
    impl ClipboardBackend for Hanging {
        fn read(&self, reply: ClipboardCallback<String>) {
            std::mem::forget(reply);
        }
        fn write(&self, _: String, reply: ClipboardCallback<()>) {
            reply(Ok(()));
        }
    }
    let folder = TestFolder::with(BEND);

    let mut game = folder.run("edit");
    game.app.world_mut().resource_mut::<Platform>().clipboard = Arc::new(Hanging);
    game.press("Ctrl+v Down .");
    game.see("Par 6");
    game.press("F2 Ctrl+v");
    game.see("Nothing was pasted: the program that it was copied from does not answer.");
}

#[test]
fn a_clipboard_that_refuses_or_waits_for_permission_is_reported_as_that() {
    #[derive(Default)]
    struct Asking(std::sync::Mutex<Option<ClipboardCallback<String>>>);
    impl ClipboardBackend for Asking {
        fn read(&self, reply: ClipboardCallback<String>) {
            *self.0.lock().unwrap() = Some(reply);
        }
        fn write(&self, _: String, reply: ClipboardCallback<()>) {
            reply(Err("it is not allowed".into()));
        }
        fn asks_permission(&self) -> bool {
            true
        }
    }
    let folder = TestFolder::with(BEND);
    let clipboard = Arc::new(Asking::default());
    let answer = |text: Result<String, String>| clipboard.0.lock().unwrap().take().unwrap()(text);
    let mut game = folder.run("");
    game.app.world_mut().resource_mut::<Platform>().clipboard = clipboard.clone();
    game.press("Ctrl+v");
    answer(Err("it is not allowed".into()));
    game.see("The clipboard can't be read: it is not allowed.");
    game.wait_a_while();
    game.press("Ctrl+v");
    game.see("Waiting for the browser to allow pasting.");
    game.wait_a_while();
    answer(Ok("@..a".into()));
    game.see("Par|3");
    game.wait_a_while();
    game.press("Ctrl+k");
    game.see("Nothing was copied: it is not allowed.");
    game.lacks("Copied");
}

#[test]
fn exits_count_toward_the_limit_on_pieces() {
    let row = "$".repeat(300);
    let last = format!("{}@a", &row[2..]);
    let folder = TestFolder::with(&[vec![row.as_str(); 299], vec![last.as_str()]].concat());
    for command in ["play", "lab", "edit"] {
        folder.run(command).see("It has 90000 pieces*");
    }
}
