//! Links, and the page's address and Back button.

use super::*;

fn shared(game: &mut Headless, choice: Option<&str>) -> String {
    game.press("Ctrl+k");
    choice.inspect(|choice| game.click(choice));
    game.see("Copied a code*");
    game.clipboard()
}

#[test]
fn a_draft_is_shared_played_kept_once_and_edited() {
    let (designer, friend) = (TestFolder::with(BEND), TestFolder::with(FORK));
    let code = shared(&mut designer.run("edit"), None);
    let mut game = friend.run("");
    game.paste(&code);
    game.see("Moves|0|Par|8");
    assert_eq!(game.page().fragment, code);
    assert!(!friend.path("home/levels").exists());
    for _ in 0..2 {
        game.press("Esc");
        game.click("Keep in My levels");
        game.see("It is now in My levels.");
    }
    let kept: Vec<_> =
        fs::read_dir(friend.path("home/levels")).unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!(kept.iter().map(|path| crate::Level::load(path).unwrap().rows()).collect::<Vec<_>>(), [BEND]);
    game.press("Esc");
    game.click("More…");
    game.click("Edit this level");
    game.see("This is a copy.*");
    assert_eq!(game.page().fragment, "");
}

#[test]
fn a_win_is_sent_as_a_challenge_or_for_review() {
    let (sender, friend) = (TestFolder::with(BEND), TestFolder::with(FORK));
    let mut game = sender.run("play");
    game.walk("RLRRRDDLLL");
    let challenge = shared(&mut game, Some("As a challenge"));
    let route = shared(&mut game, Some("With my route"));

    let mut game = friend.run("");
    game.hear(FromPage::Link { address: format!("https://example.org/#{route}") });
    game.see("10 moves · par 8");
    game.hear(FromPage::Back);
    game.see("Moves|0");
    assert!(!game.page().title.contains("best"));
    game.paste(&challenge);
    game.see("Challenge: 10 moves");
    game.walk("RRRDDLLL");
    game.see("You beat the challenge of 10 by 2.");
}

#[test]
fn a_packs_link_adds_the_pack_and_is_shared_again_whole() {
    let folder = TestFolder::with(BEND);
    let text = r#"Pack(name: "Gift", levels: [Level(name: "One", grid: ["@a"]), Level(name: "Two", grid: ["@~b"])])"#;
    let pack = SourceText::new("", text.as_bytes()).unwrap().pack(&Legend::default()).unwrap().content;
    let code = Link::Pack(pack).address(None).unwrap();
    let mut game = folder.run("");
    game.paste(&code);
    game.see("One|Gift 1");
    game.hear(FromPage::Back);
    game.click("Edit pack");
    game.click("Share");
    game.see("Copied a code*");
    assert_eq!(game.clipboard(), code);
}

#[test]
fn a_link_waits_for_an_unsaved_draft_and_a_damaged_one_changes_nothing() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("edit");
    let code = shared(&mut game, None);
    game.press("Down .");
    game.hear(FromPage::Link { address: format!("https://example.org/#{}", &code[..30]) });
    game.see("This link is cut short or damaged*");
    game.hear(FromPage::Back);
    game.hear(FromPage::Link { address: format!("https://example.org/#{code}") });
    game.click("Cancel");
    game.see("Unsaved");
}

#[test]
fn back_goes_up_one_step_at_a_time_and_keeps_the_attempt() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Play");
    game.press("Right v F1");
    let mut seen = Vec::new();
    for _ in 0..5 {
        seen.push((game.screen(), game.page().depth));
        game.hear(FromPage::Back);
    }
    use Screen::*;
    assert_eq!(seen, [(Review, 4), (Review, 3), (Play, 2), (Levels, 1), (Title, 0)]);
    game.click("Continue");
    game.see("Moves|1");
}

#[test]
fn a_route_past_the_limit_is_refused_pasted_or_in_a_link() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.paste(&"R L ".repeat(crate::Route::MOST_MOVES));
    game.see("*a route has at most 100000 moves.");
    let route =
        crate::Route([crate::Direction::Right, crate::Direction::Left].repeat(crate::Route::MOST_MOVES));
    let level = crate::Level::parse("@.a").unwrap();
    game.paste(&Link::Level(level, crate::level::LinkScore::Route(route)).address(None).unwrap());
    game.see("*a route has at most 100000 moves*");
}

#[test]
fn sharing_a_level_that_cannot_be_won_asks_first() {
    let folder = TestFolder::with(&["@#a"]);
    for (command, verdict) in [("edit", "No way to win"), ("play", "This level can't be won.*")] {
        let mut game = folder.run(command);
        game.see(verdict);
        game.press("Ctrl+k");
        game.see("This level can't be won|Whoever opens*");
        game.click("Share anyway");
        assert!(game.clipboard().starts_with("km1-"));
    }
}
