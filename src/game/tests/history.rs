//! Past attempts, races, the progress page, and Continue.

use super::*;

/// Of the campaign's first level.
const AT_PAR: &str = "RRDDRRUURRDD";

#[test]
fn past_attempts_are_listed_reviewed_and_raced() {
    let folder = TestFolder::with(FORK);
    let mut game = folder.run("play");
    game.walk("RR");
    game.press("r");
    game.walk("L R RR LLLLL RRRRRRR");
    game.see("6 moves over par*");
    game.press("h");
    game.see(
        "16 moves, 6 over par|best|Try 2 · just now|Review|Race|Given up after 2 moves|First try · just now",
    );
    game.click("Review");
    game.see("2 moves · par 10");
    game.press("Esc");
    game.click("History");
    game.press("Right Enter");
    game.see("Racing your ghost, which wins in 16 moves.");
    game.walk("LL");
    let marks = game.app.world().resource::<crate::game::stage::board::Marks>();
    assert_eq!(marks.ringed(crate::game::stage::board::MarkLayer::Routes), [crate::maze::Cell::new(0, 3)]);
    game.walk("L RRRRRRR");
    game.see("You beat your ghost by 6 moves.");
}

#[test]
fn level_select_marks_par_at_the_first_try_and_opens_a_levels_history() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.press("Enter");
    game.walk(AT_PAR);
    game.press("Esc");
    game.see("best 12 · par 12|first try");
    game.click("History");
    game.click("Race");
    game.see("Racing your ghost, which wins in 12 moves.");
}

#[test]
fn the_progress_page_scores_a_best_from_version_1_and_offers_its_level() {
    let folder = TestFolder::with(BEND);
    let first = crate::Level::parse(crate::level::bundled_packs()[0].1[0].contents()).unwrap();
    let id = crate::profile::LevelId::of(&first.maze).0;
    let old = format!(
        "(version: 1, records: {{{id:?}: (best: Some((route: \"RL{AT_PAR}\", stars: 2, helped: false)))}})"
    );
    fs::create_dir(folder.path("home")).unwrap();
    fs::write(folder.path("home/progress.ron"), old).unwrap();
    let mut game = folder.run("");
    game.click("Progress");
    game.see("Worth another try|A key|2 moves over par|Stars|First steps|★ 2 of 24");
    game.click("A key");
    game.walk(AT_PAR);
    game.see("A new best. It was 14.");
    game.press("Esc");
    game.see("best 12 · par 12");
    game.lacks("first try");
}

#[test]
fn continue_goes_to_where_the_player_was_and_on_from_a_win() {
    let folder = TestFolder::with(BEND);
    let level = |pack: usize, index: usize| {
        crate::Level::parse(crate::level::bundled_packs()[pack].1[index].contents()).unwrap()
    };
    let mut game = folder.run("");
    game.click("Levels");
    game.press("PageDown");
    game.click(&format!("3. {}", level(1, 2).name()));
    let route = level(1, 2).solve(&default()).route().unwrap().to_string();
    game.walk(&route[..2]);
    drop(game);

    let mut game = folder.run("");
    game.click("Continue");
    game.see("Moves|2");
    game.walk(&route[2..]);
    drop(game);
    let mut game = folder.run("");
    game.click("Continue");
    game.see(level(1, 3).name());
    drop(game);

    folder.run("play").walk("RRR");
    fs::remove_file(folder.path("level.ron")).unwrap();
    let mut game = folder.run("");
    game.click("Continue");
    game.see("Moves|3|Par|8");
}

#[test]
fn an_undone_restart_is_no_try_but_a_replay_and_an_interrupted_attempt_are() {
    let folder = TestFolder::with(FORK);
    let mut game = folder.run("play");
    game.walk("LLL");
    game.press("r z");
    game.walk("RRRRRRR");
    game.press("z y r");
    game.walk("LLL RRRRRRR");
    game.press("r");
    game.walk("RR");
    game.press("Esc");
    game.click("More…");
    game.click("Past attempts");
    game.see("Try 2*|Review|Race|10 moves*|best|First try*");
    game.click("Review");
    game.press("r Esc");
    game.click("More…");
    game.click("Past attempts");
    game.see("Given up after 2 moves|Try 3*");
}

#[test]
fn taking_up_a_helped_win_from_the_history_is_helped_too() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.press("h h");
    game.walk("RRRDDLLL");
    game.press("r Esc");
    game.click("More…");
    game.click("Past attempts");
    game.click("Review");
    game.press("r Left");
    game.see("The answer was shown, so this win counts as helped.");
}

#[test]
fn a_race_after_a_pasted_route_leaves_the_players_own_attempt_to_be_undone_to() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    game.walk("RRRDDLLL");
    game.press("r");
    game.walk("RRRD");
    game.put_on_clipboard("RL");
    game.press("Ctrl+v r Esc");
    game.click("More…");
    game.click("Past attempts");
    game.click("Race");
    game.press("z");
    game.see("Moves|4");
}

#[test]
fn continue_goes_to_a_file_as_it_was_last_reloaded() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("play");
    folder.write(&["@..a"]);
    game.see("Par|3");
    game.walk("R");
    drop(game);
    let mut game = folder.run("");
    game.click("Continue");
    game.see("Moves|1|Par|3");
}

#[test]
fn the_trend_waits_for_ten_wins_beyond_the_tutorial_and_names_their_levels() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.resize(1280.0, 1000.0);
    game.press("Enter");
    for won in 1..=18 {
        game.walk(&super::generated::optimal(&game));
        game.see("No route is shorter.");
        if won == 8 {
            game.see("*“First steps”, with 24 of 24 stars.");
        }
        if won >= 17 {
            game.go_to(Screen::Progress);
            game.see("First steps|★ 24 of 24");
            game.wait_a_while();
            assert_eq!(game.text().contains("You are holding steady"), won == 18, "{}", game.text());
            game.go_to(Screen::Title);
        }
        game.press("Enter");
    }
    game.go_to(Screen::Progress);
    let last = crate::Level::parse(crate::level::bundled_packs()[2].1[5].contents()).unwrap();
    game.see(&format!("You are holding steady*|{}|par", last.name()));
}
