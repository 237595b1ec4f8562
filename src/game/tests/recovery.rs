//! Drafts and pasted levels that are left unfinished when the game stops.

use super::{editor::drawn, *};

#[test]
fn every_draft_is_offered_also_after_a_pack_link_and_after_later() {
    let folder = TestFolder::with(BEND);
    let copies = [("First", "@a"), ("Second", "@b")].map(|(name, row)| {
        let mut game = folder.run("");
        game.draw(name, row);
        game
    });
    drop(copies);

    let piped = SourceText::new("", pack_link("Gift", &["@c"]).as_bytes()).ok();
    let launch = Launch { screen: StartScreen::Play, piped, ..default() };
    let mut game = Headless::with_platform(Platform::under(&folder.path("home")), launch);
    game.see("Recover your drafts?");
    game.see("First");
    game.see("Second");
    game.click("Later");
    let mut recovered = Vec::new();
    for _ in 0..2 {
        game.go_to(Screen::Title);
        game.click("Recover a draft…");
        game.click("Recover");
        recovered.extend(drawn(&game));
        game.press("Ctrl+s Enter");
    }
    recovered.sort();
    assert_eq!(recovered, ["@a", "@b"]);
    game.go_to(Screen::Title);
    game.lacks("Recover");
}

#[test]
fn a_pasted_level_is_kept_until_it_is_won_whatever_is_opened_after_it() {
    let memory = Arc::default();
    let mut game = run_in(&memory);
    game.paste(&level_text("Pasted", "@..a"));
    game.walk("R");
    game.hear(FromPage::Link { address: format!("https://example.org/#{}", pack_link("Gift", &["@c"])) });
    game.see("Par|1");
    drop(game);

    let mut game = run_in(&memory);
    for label in ["Levels", "Unfinished", "1. Pasted"] {
        game.click(label);
    }
    game.see("Moves|1|Par|3");
    game.walk("RR");
    game.go_to(Screen::Levels);
    game.lacks("Unfinished");
}
