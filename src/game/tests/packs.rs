use super::*;

#[test]
fn a_pack_made_under_one_home_is_played_under_another() {
    let (maker, friend) = (TestFolder::with(BEND), TestFolder::with(BEND));
    let mut game = maker.run("");
    game.click("Levels");
    game.click("New pack…");
    game.type_text("../Gift");
    game.press("Enter");
    for rows in [BEND, &["@.a"]] {
        maker.write(rows);
        game.click("Add a saved level…");
        game.type_text(&maker.path("level.ron").to_string_lossy());
        game.press("Enter");
    }
    game.click("Rename");
    game.type_text("Opener");
    game.press("Enter");
    for button in ["Earlier", "Duplicate", "Delete", "Delete", "Undo"] {
        game.click(button);
    }
    game.see("1. Opener|par 2|difficulty about 1 of 10|2. level|par 8");
    game.click("Export…");
    game.type_text(&friend.path("gift.ron").to_string_lossy());
    game.press("Enter");
    assert!(
        maker.path("home/packs/gift.ron").is_file() && maker.path("home/trash/opener-copy.ron").is_file()
    );

    fs::create_dir_all(friend.path("home/packs")).unwrap();
    fs::write(friend.path("home/packs/gift.ron"), "Pack(levels: [])").unwrap();
    let mut game = friend.run_on("play", "gift.ron");
    game.see("Opener|../Gift 1");
    game.walk("RR");
    game.press("Enter");
    game.walk("RRRDDLLL");
    game.see("Pack complete!");
    game.drop_file(friend.path("gift.ron"));
    assert_eq!(fs::read_to_string(friend.path("home/packs/gift.ron")).unwrap(), "Pack(levels: [])");
    assert_eq!(fs::read_dir(friend.path("home/packs")).unwrap().count(), 2);
}

#[test]
fn a_level_of_a_pack_is_edited_in_place() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Levels");
    game.click("New pack…");
    game.press("Enter");
    game.click("New level");
    game.press("$ Ctrl+s Esc");
    game.click("Level select");
    game.see("1. Level 1|par 2");
}

#[test]
fn a_recovered_level_of_a_pack_is_saved_back_in_its_place() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Levels");
    game.click("New pack…");
    game.press("Enter");
    game.click("New level");
    game.press("$");
    drop(game);
    let mut game = folder.run("");
    game.press("Enter Ctrl+s Esc");
    game.click("Back to the pack");
    game.see("1. Level 1|par 2");
    game.lacks("2. Level");
}

#[test]
fn a_dropped_folder_plays_in_natural_order_and_a_dropped_matrix_says_how_it_was_read() {
    let folder = TestFolder::with(BEND);
    fs::create_dir(folder.path("set")).unwrap();
    for (name, text) in [
        ("set/10.txt", "@..a"),
        ("set/9.txt", "@a"),
        ("set/notes.txt", "Some words."),
        ("matrix.json", "[[1,0],[1,1]]"),
    ] {
        fs::write(folder.path(name), text).unwrap();
    }
    let mut game = folder.run("");
    game.drop_file(folder.path("set"));
    game.see("9|set 1");
    game.see("“set” has 2 levels, and is now in level select.");
    game.drop_file(folder.path("matrix.json"));
    game.see("Read as a 0/1 matrix, 1 = floor.");
    game.see("Par|2");
}

#[test]
fn two_running_copies_keep_each_others_folders_and_settings() {
    let folder = TestFolder::with(BEND);
    let copies = [("first", folder.run(""), "F11"), ("second", folder.run(""), "")];
    for (name, mut game, keys) in copies {
        fs::create_dir(folder.path(name)).unwrap();
        fs::write(folder.path(name).join("1.txt"), "@.a").unwrap();
        game.drop_file(folder.path(name));
        game.press(keys);
    }
    let mut game = folder.run("");
    assert!(game.app.world().resource::<Preferences>().full_screen);
    game.click("Levels");
    game.see("first");
    game.see("second");
}

#[test]
fn deleting_one_card_of_a_pack_file_in_my_levels_keeps_the_others() {
    let folder = TestFolder::with(BEND);
    fs::create_dir_all(folder.path("home/levels")).unwrap();
    let pack = r#"Pack(levels: [(name: "One", grid: ["@a"]), (name: "Two", grid: ["@.a"])])"#;
    fs::write(folder.path("home/levels/both.ron"), pack).unwrap();
    let mut game = folder.run("");
    game.click("Levels");
    game.click("My levels");
    game.click("Delete");
    game.see("1. One");
    game.lacks("2. Two");
    assert_eq!(crate::Level::load(folder.path("home/trash/two.ron")).unwrap().rows(), ["@.a"]);
}

#[test]
fn a_newer_copy_of_a_pack_replaces_the_old_or_is_kept_beside_it() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    let send = |game: &mut Headless, row: &str| {
        let file = folder.path(&format!("gift-{}.ron", row.len()));
        if !file.exists() {
            fs::write(&file, format!("Pack(name: \"Gift\", levels: [(grid: [{row:?}])])")).unwrap();
        }
        game.drop_file(file);
    };
    let count = |name: &str| fs::read_dir(folder.path(name)).unwrap().count();
    send(&mut game, "@a");
    send(&mut game, "@.a");
    game.click("Replace");
    game.see("Par|2");
    assert_eq!((count("home/packs"), count("home/trash")), (1, 1));
    send(&mut game, "@..a");
    game.click("Keep both");
    send(&mut game, "@..a");
    game.lacks("You already have");
    game.press("Esc");
    game.click("Level select");
    game.see("Gift (2)");
    assert_eq!(count("home/packs"), 2);
}

#[test]
fn the_level_that_was_edited_is_still_selected() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.paste(&pack_link("Gift", &["@a", "@.a", "@..a"]));
    game.go_to(Screen::Levels);
    game.click("Edit pack");
    game.click("2. Untitled");
    game.click("Edit");
    game.see("Par 2");
    game.go_to(Screen::Pack);
    game.click("Play");
    game.see("Par|2");
}
