//! Exporting all of a player's data, and importing it elsewhere.

use super::*;
use crate::{game::services::records::Records, profile::LevelId};

fn export(game: &mut Headless, to: &std::path::Path) {
    game.click("Settings");
    game.click("Export…");
    game.paste(to.to_str().unwrap());
    game.press("Enter");
    game.see("Exported to *");
}

fn own_files(folder: &TestFolder, name: &str) -> Vec<String> {
    let files = fs::read_dir(folder.path("home").join(name)).unwrap();
    let mut texts: Vec<String> =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    texts.sort();
    texts
}

fn keep(folder: &TestFolder, name: &str, text: &str) {
    let path = folder.path("home").join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[test]
fn importing_merges_loses_nothing_and_can_be_repeated() {
    let (there, here) = (TestFolder::with(BEND), TestFolder::with(BEND));
    let [theirs, ours, draft] =
        [r#"Level(grid: ["@a"])"#, r#"Level(grid: ["@b"])"#, r#"Level(grid: [".a"])"#];
    keep(&there, "levels/same.ron", theirs);
    keep(&there, "drafts/half.ron", draft);
    keep(&there, "settings.ron", "(version: 2, volume: 20, key_repeat: 4, interface_scale: 90)");
    keep(&here, "levels/same.ron", ours);
    keep(&here, "settings.ron", "(version: 2, volume: 80)");
    for (folder, route) in [(&there, "RRRDDLLL"), (&here, "RLRRRDDLLL")] {
        let mut game = folder.run("play");
        game.see("Par|8");
        game.walk(route);
    }
    export(&mut there.run(""), &there.path("data.ron"));

    for added in ["2 files", "0 files"] {
        let mut game = here.run("");
        game.drop_file(there.path("data.ron"));
        game.see(&format!("Imported: 1 record merged, and {added} added."));
    }
    assert_eq!(own_files(&here, "levels"), [theirs, ours]);
    assert_eq!(own_files(&here, "drafts"), [draft]);
    let game = here.run("");
    let settings = game.app.world().resource::<Preferences>();
    assert_eq!((settings.volume, settings.key_repeat, settings.interface_scale), (80, 4, 100));
    let record =
        game.app.world().resource::<Records>().record(&LevelId::of(&crate::maze::samples::maze(BEND)));
    let best = record.best.as_ref().unwrap();
    assert_eq!((best.route.as_str(), best.stars), ("RRRDDLLL", 3));
    assert_eq!(
        record.history.iter().map(|past| (past.number, past.route.len())).collect::<Vec<_>>(),
        [(1, 8), (2, 10)]
    );
}

#[test]
fn data_of_version_1_opens_whole_and_damaged_or_newer_data_imports_nothing() {
    let stored = include_str!("../../../tests/fixtures/v1/data.ron");
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    for (text, cause) in [
        (stored[..stored.len() / 2].to_owned(), "This data is damaged at *; nothing was imported."),
        (stored.replacen("version: 1", "version: 99", 1), "This data is from a newer keymaze*"),
        (stored.replace("        \"a96e40835ce2241e\":", "\"../settings\":"), "*is not the id of a level*"),
    ] {
        fs::write(folder.path("data.ron"), text).unwrap();
        game.drop_file(folder.path("data.ron"));
        game.see(cause);
        game.press("Esc");
        assert!(!folder.path("home/levels").exists() && !folder.path("home/progress").exists());
    }
    fs::write(folder.path("data.ron"), stored).unwrap();
    game.drop_file(folder.path("data.ron"));
    game.see("Imported: 1 record merged, and 3 files added.");
    game.see("Today's puzzle is solved*");
    assert_eq!(game.app.world().resource::<Preferences>().volume, 20);
}

#[test]
fn data_of_versions_2_and_3_opens_with_its_earlier_wins() {
    for export in [
        include_str!("../../../tests/fixtures/v2/data.ron"),
        include_str!("../../../tests/fixtures/v3/data.ron"),
    ] {
        let folder = TestFolder::with(BEND);
        let mut game = folder.run("");
        fs::write(folder.path("data.ron"), export).unwrap();
        game.drop_file(folder.path("data.ron"));
        game.see("Imported: 1 record merged, and 3 files added.");
        let records = game.app.world().resource::<crate::game::services::records::Records>();
        let trend = crate::profile::Trend::of(records, records.records.keys().map(|id| (id, String::new())));
        assert_eq!(trend.wins.iter().map(|(_, win)| win.walking).sum::<usize>(), 2);
    }
}

#[test]
fn an_older_export_brings_back_neither_a_finished_attempt_nor_its_help() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.see("Par|8");
    game.walk("RR");
    game.press("h");
    game.see("Hint 1 of*");
    game.press("h");
    game.see("Hint 2 of*");
    game.go_to(Screen::Title);
    export(&mut game, &folder.path("data.ron"));
    game.press("Esc");
    game.click("Continue");
    game.walk("LRRDDLLL");
    game.see("Solved*");
    game.go_to(Screen::Title);
    game.drop_file(folder.path("data.ron"));
    game.see("*Imported: *");
    drop(game);

    let mut game = folder.run("play");
    game.see("Moves|0|Par|8");
    game.walk("RRRDDLLL");
    let records = game.app.world().resource::<Records>();
    assert!(records.record(&LevelId::of(&crate::maze::samples::maze(BEND))).has_par_without_help());
}

#[test]
fn the_export_is_offered_between_levels_when_the_browser_may_delete_something() {
    let memory = Arc::default();
    let mut game = run_in(&memory);
    assert!(!game.page().has_data_to_keep);
    game.draw_and_save("Mine", "@a");
    game.go_to(Screen::Title);
    assert!(game.page().has_data_to_keep && game.page().can_offer_export);
    game.hear(FromPage::Evictable);
    game.see("Keep a copy of your data?");
    game.press("Enter");
    game.see("Downloaded keymaze-data.ron.*");
    game.click("Play");
    assert!(!game.page().can_offer_export);
}
