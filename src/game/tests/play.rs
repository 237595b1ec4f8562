use bevy::input::ButtonState;

use super::*;
use crate::{
    game::messages::{LevelAsset, LevelOrigin, PlayableLevel, StartPlay, send},
    level::Level,
    maze::{Cell, Maze, samples::tiles},
};

#[test]
fn eight_presses_within_one_frame_win_at_par() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.see("Moves|0|Par|8");
    game.walk("RRRDDLLL");
    game.see("Perfect!|8 moves · par 8");
}

#[test]
fn undo_puts_the_key_back_and_shuts_its_door() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.press("d d");
    assert_eq!(pieces(&mut game), "Bb");
    game.press("z");
    assert_eq!(pieces(&mut game), "ABab");
    game.press("y Right Down r z Shift+Z");
    game.see("Moves|2");
}

#[test]
fn a_held_key_repeats_and_does_not_leak_into_the_next_level() {
    let folder = TestFolder::with(&["@....a"]);
    let mut game = folder.run("play");
    game.send_key("Right", ButtonState::Pressed);
    game.frames(90);
    game.see("Perfect!");
    game.press("r");
    game.frames(60);
    game.see("Moves|0");
}

#[test]
fn a_click_walks_and_undoes_as_one_step_and_a_drag_makes_no_move() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.drag(MouseButton::Left, &[(0, 1), (2, 3)]);
    game.click_cell(2, 0);
    game.see("Moves|0");
    game.click_cell(2, 3);
    game.see("Moves|5");
    game.click("Undo");
    game.see("Moves|0");
}

#[test]
fn a_shut_lock_and_a_shut_exit_say_what_is_missing() {
    let folder = TestFolder::with(&["A@$.a"]);
    let mut game = folder.run("play");
    game.press("h Left");
    game.see("Lock A needs key a.");
    game.press("h");
    game.see("Hint 2 of 4: *");
    game.walk("R");
    game.see("The exit is shut until you hold key a.");
}

#[test]
fn an_unsolvable_level_says_why_as_it_opens() {
    TestFolder::with(&["aB@Ab"]).run("play").see("This level can't be won. Keys a and b lock each other in.");
}

#[test]
fn a_changed_file_reloads_and_a_broken_one_leaves_the_last_good_level() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    folder.write(&["@..a"]);
    game.see("Par|3");
    folder.write(&["@.?a"]);
    game.see("Unknown tile '?'; the tiles are # . @ $, keys a to z, locks A to Z, arrows ^ _ < >, shutters 1 to 9, and * % ! = : ~.");
    game.walk("RRR");
    game.see("Perfect!");
}

#[test]
fn a_broken_file_gives_its_place_and_the_game_goes_on() {
    let folder = TestFolder::with(&["@.a", "#"]);
    let mut game = folder.run("play");
    game.see("*/level.ron:1:22");
    game.press("Enter Enter");
    game.see("A key");
}

#[test]
fn the_unfinished_attempt_survives_with_its_history() {
    let folder = TestFolder::with(BEND);
    folder.run("play").press("Right Right Right z");
    let mut game = folder.run("play");
    game.see("Moves|2");
    game.press("y");
    game.see("Moves|3");
}

#[test]
fn hints_go_further_and_mark_the_win_until_one_without() {
    let folder = TestFolder::with(FORK);
    let mut game = folder.run("play");
    game.press("Right h");
    game.see("Hint 1 of 5: You have lost 2 moves. Undo 1 move to be on par again.");
    for words in [
        "Hint 2 of 5: Next, go for key a.",
        "Hint 3 of 5: Key b is nearer, but taking it first costs 2 more moves. With key b first, even the shortest win walks the yellow stretch three times, not once.",
        "Hint 4 of 5: Move left.",
    ] {
        game.press("h");
        game.see(words);
    }
    game.walk("LLLLRRRRRRR");
    game.see("The answer was shown, so this win counts as helped.");
    game.press("r");
    game.walk("LLLRRRRRRR");
    game.see("A new best. It was 12.");
}

#[test]
fn playing_the_solution_back_leaves_the_attempt_alone() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.see("Par|8");
    game.press("Right p");
    game.see("The solution: move 8 of 8. Move to stop it.");
    game.frames(120);
    game.see("Moves|1");
    assert_eq!(pieces(&mut game), "ABab");
}

#[test]
fn settings_hide_par_or_add_a_meter_and_are_kept() {
    let folder = TestFolder::with(FORK);
    let mut game = folder.run("play");
    game.press("Esc");
    game.click("Settings");
    game.press("Tab Tab Enter Esc");
    game.see("Par|?");
    game.press("Esc");
    game.click("Settings");
    game.press("Tab Tab Enter Esc");
    drop(game);
    let mut game = folder.run("play");
    game.see("Pace|on par");
    game.walk("R");
    game.see("Pace|+2");
}

#[test]
fn the_campaign_goes_on_by_next_and_each_pack_gets_its_moment() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.press("Enter");
    let packs = crate::level::bundled_packs();
    for (number, (_, files)) in packs.iter().enumerate() {
        for (index, file) in files.iter().enumerate() {
            let level = crate::Level::parse(file.contents()).unwrap();
            game.see(level.name());
            game.walk(&level.solve(&default()).route().unwrap().to_string());
            game.see(match (index + 1 == files.len(), number + 1 == crate::level::MAIN_PACKS) {
                (true, true) => "The campaign is complete!",
                (true, false) if index > 0 => "Pack complete!",
                _ => "Perfect!",
            });
            game.see("No route is shorter.");
            game.press("Enter");
        }
    }
    game.see("121 of 121 won · ★ 363 of 363");
}

#[test]
fn a_pack_has_its_own_colours_in_level_select_and_in_play_but_not_in_high_contrast() {
    use crate::{art::Palette, game::stage::colours::Colours};
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    let colours = |game: &Headless| **game.app.world().resource::<Colours>();
    game.click("Levels");
    game.click("Keys alone");
    game.see("Back to keys and locks*|Medium");
    assert_eq!(colours(&game), Palette::of_pack(7));
    game.click("3. Owl");
    game.press("t");
    assert_eq!(colours(&game), Palette::of_pack(7));
    game.app.world_mut().resource_mut::<Preferences>().high_contrast = true;
    game.settle();
    assert_eq!(colours(&game), Palette::HIGH_CONTRAST);
}

#[test]
fn changing_levels_leaves_no_entities_behind() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    let counts = [(); 3].map(|()| {
        game.press("Enter Esc");
        game.click("More…");
        game.click("Title screen");
        game.entities()
    });
    assert_eq!(counts[1], counts[2]);
}

#[test]
fn a_large_level_follows_the_player_until_the_window_has_room_for_all_of_it() {
    let row = format!("@{}a", ".".repeat(98));
    let folder = TestFolder::with(&[&row]);
    let mut game = folder.run("play");
    let in_sight = |game: &Headless, col| {
        let world = game.app.world();
        let x = world.resource::<BoardView>().point_of(crate::maze::Cell::new(0, col)).x;
        (0.0..world.get::<Window>(game.window).unwrap().width()).contains(&x)
    };
    game.walk(&"R".repeat(80));
    assert!(in_sight(&game, 80) && !in_sight(&game, 0));
    game.resize(2400.0, 720.0);
    game.press("Left");
    assert!(in_sight(&game, 0) && in_sight(&game, 99));
}

#[test]
fn a_note_too_long_for_the_bar_can_be_read_whole() {
    let folder = TestFolder::with(BEND);
    fs::write(
        folder.path("level.ron"),
        format!("(note: \"{}The end.\", grid: [\"@a\"])", "Go on. ".repeat(600)),
    )
    .unwrap();
    let mut game = folder.run("play");
    game.lacks("The end.");
    game.click("More");
    assert!(game.text().contains("The end."));
    game.press("Down Down Down Up");
    let world = game.app.world_mut();
    assert_eq!(world.query::<&ScrollPosition>().iter(world).map(|position| position.y).sum::<f32>(), 120.0);
}

#[test]
fn reloading_goes_on_after_the_folder_is_removed_and_made_again() {
    let folder = TestFolder::with(BEND);
    let write = |rows: &str| {
        fs::create_dir_all(folder.path("a/b")).unwrap();
        fs::write(folder.path("a/b/level.txt"), rows).unwrap();
    };
    write("@a");
    let mut game = folder.run_on("play", "a/b/level.txt");
    fs::remove_dir_all(folder.path("a")).unwrap();
    game.see("The file has changed, and can't be read. This is the last good level.");
    for (rows, par) in [("@.a", "Par|2"), ("@..a", "Par|3")] {
        write(rows);
        game.see(par);
    }
}

#[test]
fn only_a_level_in_level_select_speaks_of_its_helped_mark() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.press("Enter h h");
    game.walk("RRDDRRUURRDD");
    game.see("The answer was shown, so this win counts as helped. Win again without help to clear that.");
    game.press("Esc");
    game.see("best 12 · par 12|helped");
}

#[test]
fn neither_the_panel_of_a_win_nor_a_toast_covers_the_board() {
    use crate::game::{
        messages::Toast,
        stage::widgets::{NodePlacement, WidgetRole},
    };
    let folder = TestFolder::with(&[&["@a"][..], &[".."; 12]].concat());
    let mut game = folder.run("play");
    game.walk("R");
    game.app.world_mut().trigger(Toast::new("Many words. ".repeat(50)));
    game.see("Many words.*");
    game.settle();
    let [top, foot] =
        [0, 12].map(|row| game.app.world().resource::<BoardView>().rect_of(crate::maze::Cell::new(row, 0)));
    let world = game.app.world_mut();
    let mut widgets = world.query::<(&WidgetRole, NodePlacement)>();
    for (role, placed) in
        widgets.iter(world).filter(|(role, _)| matches!(role, WidgetRole::Solid | WidgetRole::Cover))
    {
        assert!(placed.rect(world.resource()).intersect(top.union(foot)).is_empty(), "{role:?}");
    }
}

#[test]
fn while_par_is_worked_out_its_bounds_show_and_a_hint_follows_the_best_known_route() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.put_on_clipboard(include_str!("../../../benches/cases/crowd-40.txt"));
    game.send_keys("Ctrl+v");
    game.wait_until("the bounds", |game| {
        ["and at most", "best route found"].iter().any(|words| game.text().contains(words))
    });
    game.send_keys("h");
    game.wait_until("the hint", |game| game.text().contains("On the best known route: Next, go for"));
}

#[test]
fn two_mazes_with_the_same_rows_do_not_share_a_cached_par() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    let mut ids = Vec::new();
    for (exit, verdict) in [(Cell::new(0, 1), "This level can't be won*"), (Cell::new(0, 0), "Par|0")] {
        let maze = Maze::new(tiles(&[".#"]), Cell::new(0, 0), vec![exit], None).unwrap();
        let asset = LevelAsset::new(Level { maze: maze.into(), ..Level::parse("@a").unwrap() });
        ids.push(asset.id.clone());
        let world = game.app.world_mut();
        let level = PlayableLevel { handle: world.add_asset(asset), file: None };
        send(StartPlay { level, origin: LevelOrigin::Standalone }).apply(world);
        game.see(verdict);
    }
    assert_eq!(ids[0], ids[1]);
}
