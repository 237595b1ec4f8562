//! Thousands of random keys, clicks, resizes and screen changes.

use std::collections::HashSet;

use bevy::input::{
    mouse::{MouseScrollUnit, MouseWheel},
    touch::TouchPhase,
};

use super::*;
use crate::{
    game::{
        messages::{Dialog, NewDraft, NewPack, Screen, StartFirstExample, go, send},
        stage::{
            keymap::Bindings,
            widgets::{NodePlacement, WidgetRole},
        },
    },
    generator::SeededRng,
    level::{ScanDepth, level_files},
    profile::{Bookmark, Progress, Settings},
    store::DiskStorage,
};

/// The system's file dialog, and paths outside the test's own folder, are not for a monkey.
fn is_safe(game: &mut Headless) -> bool {
    let text = game.text();
    !text.contains("Browse…")
}

fn act_at_random(game: &mut Headless, folder: &TestFolder, rng: &mut SeededRng) {
    if !is_safe(game) {
        game.press("Ctrl+a");
        game.type_text(
            &folder.path(rng.pick(&["level.ron", "other.ron", "home/levels/mine"])).to_string_lossy(),
        );
        return game.press(rng.pick(&["Enter", "Enter", "Esc"]));
    }
    let size = game.app.world().get::<Window>(game.window).unwrap().size();
    let world = game.app.world_mut();
    let scale = UiScale(world.resource::<UiScale>().0);
    let mut widgets = world.query::<(NodePlacement, &WidgetRole)>();
    let buttons = widgets.iter(world).filter(|(_, role)| role.takes_focus());
    let buttons: Vec<Vec2> = buttons.map(|(placed, _)| placed.rect(&scale).center()).collect();
    match rng.below(100) {
        0..35 => {
            let bindings = &world.resource::<Bindings>().all;
            let keys = bindings[rng.below(bindings.len())].keys.clone();
            game.send_keys(&keys[rng.below(keys.len())]);
        }
        35..55 => {
            game.send_keys(rng.pick(&["Up", "Down", "Left", "Right", "@", "#", "a", "A", "$", ".", "Esc"]));
            game.send_keys(rng.pick(&["", "", "", "", "", "", "<", "Alt+a", "*", "%", "!", ":", "~"]));
        }
        55..70 if !buttons.is_empty() => {
            game.point_at(rng.pick(&buttons));
            [true, false].into_iter().for_each(|pressed| game.mouse(MouseButton::Left, pressed));
        }
        55..80 => game
            .point_at(size * Vec2::new(rng.below(120) as f32 - 10.0, rng.below(120) as f32 - 10.0) / 100.0),
        80..92 => game.mouse(
            rng.pick(&[MouseButton::Left, MouseButton::Left, MouseButton::Right, MouseButton::Middle]),
            rng.below(2) == 0,
        ),
        92..95 => game.send(MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: rng.below(21) as f32 - 10.0,
            window: game.window,
            phase: TouchPhase::Moved,
        }),
        95 => game.resize(1.0 + rng.below(2500) as f32, 1.0 + rng.below(1500) as f32),
        96 => game.drop_file(folder.path(rng.pick(&["level.ron", "missing.ron", "home"]))),
        _ => {
            let places = [
                go(Screen::Title),
                go(Screen::Levels),
                go(Screen::Progress),
                send(NewDraft),
                send(StartFirstExample),
                send(NewPack),
            ];
            places[rng.below(places.len())].clone().guarded().apply(world);
            game.frames(2);
            game.send_keys(rng.pick(&["", "Enter"]));
        }
    }
    game.frames(2);
}

#[test]
fn random_input_never_panics_and_every_saved_file_loads_again() {
    let mut visited = HashSet::new();
    let seeds: u64 = std::env::var("KEYMAZE_CASES").map_or(4, |cases| cases.parse().unwrap());
    for seed in 0..seeds {
        let (folder, mut rng) =
            (TestFolder::with(if seed % 2 == 0 { EVERY_KIND } else { BEND }), SeededRng::new(seed));
        let mut game = folder.run(["play", "edit", "lab"][seed as usize % 3]);
        for _ in 0..1500 {
            act_at_random(&mut game, &folder, &mut rng);
            let world = game.app.world();
            visited.insert((
                **world.resource::<State<Screen>>(),
                **world.resource::<State<Dialog>>() == Dialog::None,
            ));
        }
        drop(game);
        let store = Store::new(Arc::new(DiskStorage::new(&folder.path("home"), &folder.path("home"))));
        let mut warnings = Vec::new();
        store.load::<Progress>(&mut warnings);
        store.load::<Settings>(&mut warnings);
        store.load::<Bookmark>(&mut warnings);
        assert_eq!(warnings, [""; 0]);
        let is_level = |file: &PathBuf| {
            !["progress", "settings", "bookmark", "recovery"]
                .iter()
                .any(|name| file.strip_prefix(folder.0.path()).unwrap().to_string_lossy().contains(name))
        };
        for file in level_files(folder.0.path(), ScanDepth::Everything)
            .into_iter()
            .map(Result::unwrap)
            .filter(is_level)
        {
            let source = SourceText::open(&file).unwrap();
            let error = source
                .pack(&Legend::default())
                .err()
                .filter(|_| source.raw_level(&Legend::default()).is_err());
            assert_eq!(error, None);
        }
    }
    for screen in [
        Screen::Title,
        Screen::Levels,
        Screen::Pack,
        Screen::Progress,
        Screen::Play,
        Screen::Plan,
        Screen::Review,
        Screen::Editor,
        Screen::Lab,
    ] {
        assert!(visited.contains(&(screen, true)), "{screen:?} was never visited");
    }
}
