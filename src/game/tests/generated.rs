//! Daily and Endless.

use super::*;
use crate::game::screens::Play;

pub(super) fn optimal(game: &Headless) -> String {
    game.app.world().resource::<Play>().level.solve(&default()).route().unwrap().to_string()
}

pub(super) fn win(game: &mut Headless) {
    game.walk(&optimal(game));
    game.see("Perfect!");
}

fn open_calendar(game: &mut Headless) {
    game.press("d");
    game.see("Daily *");
    game.press("Esc");
    game.click("Calendar");
}

fn sleep_a_night(game: &mut Headless) {
    game.skip_time(Duration::from_secs(24 * 60 * 60));
    game.settle();
}

#[test]
fn daily_opens_at_once_and_leaves_continue_where_it_was() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.press("Enter");
    win(&mut game);
    game.click("Levels");
    game.press("d");
    game.see("Daily 427, Wed 3 Mar|Which toll is worth your coin?");
    let day = game.app.world().resource::<Platform>().today();
    assert_eq!(game.app.world().resource::<Play>().level.level, day.level());
    game.walk(&optimal(&game)[..2]);
    drop(game);

    let mut game = folder.run("");
    game.click("Continue");
    game.see("A lock|First steps 2");
}

#[test]
fn the_main_button_after_a_daily_is_retry_over_par_and_copy_result_at_par() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    (0..5).for_each(|_| sleep_a_night(&mut game));
    game.press("d");
    game.see("Daily 432, Mon 8 Mar");
    let maze = game.app.world().resource::<Play>().level.maze.clone();
    let critique =
        crate::coach::Critique::new(&maze, &optimal(&game).parse().unwrap(), &default(), &default());
    game.walk(&critique.nearest_first.unwrap().route.to_string());
    game.see("1-day streak. The next one comes in about 12 hours.");
    game.press("Enter");
    game.see("Moves|0");
    win(&mut game);
    game.app.world_mut().resource_mut::<Platform>().link_base = Some("https://example.org/keymaze/".into());
    game.press("Enter");
    assert_eq!(
        game.clipboard(),
        format!(
            "keymaze daily 432\n★★★ par, on try 2\n{}\n1-day streak\nhttps://example.org/keymaze/",
            "🟩".repeat(maze.keys().len() + maze.exits().len())
        )
    );
    game.click("Title");
    game.click("Daily");
    game.see("March 2027");
}

#[test]
fn whoever_has_begun_a_days_old_level_gets_that_level() {
    let folder = TestFolder::with(BEND);
    let old = crate::generator::Day(jiff::civil::date(2027, 1, 31)).old_level().unwrap();
    let (id, route) =
        (crate::profile::LevelId::of(&old.maze).0, old.solve(&default()).route().unwrap().to_string());
    fs::create_dir(folder.path("home")).unwrap();
    let progress = format!(
        "(version: 1, records: {{{id:?}: (best: Some((route: {route:?}, stars: 3, helped: false)))}})"
    );
    fs::write(folder.path("home/progress.ron"), progress).unwrap();
    let mut game = folder.run("");
    open_calendar(&mut game);
    for label in ["Earlier", "Earlier", "31"] {
        game.click(label);
    }
    game.see(old.name());
    assert_eq!(game.app.world().resource::<Play>().level.level, old);
}

#[test]
fn dailies_won_on_their_days_make_a_streak_and_a_result_to_copy() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    for (day, status) in
        [("Wed 3", "Today's puzzle is ready"), ("Thu 4", "Today's puzzle is ready · 1-day streak")]
    {
        game.see(status);
        game.press("d");
        game.see(&format!("Daily *, {day} Mar"));
        win(&mut game);
        game.click("Copy result");
        game.click("Title");
        game.see("Today's puzzle is solved*");
        sleep_a_night(&mut game);
    }
    let result = game.clipboard().replace('🟩', "");
    assert_eq!(result, "keymaze daily 428\n★★★ par, on try 1\n\n2-day streak");
    sleep_a_night(&mut game);
    game.see("Today's puzzle is ready");
}

#[test]
fn the_calendar_opens_a_past_day_whose_win_is_kept_and_mends_no_streak() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    open_calendar(&mut game);
    game.click("Later");
    game.click("4");
    game.see("March 2027");
    game.click("2");
    game.see("Daily *, Tue 2 Mar");
    let route = optimal(&game);
    game.walk(&route[..2]);
    drop(game);

    let mut game = folder.run("");
    open_calendar(&mut game);
    game.click("2");
    game.see("Daily *, Tue 2 Mar");
    game.walk(&route[2..]);
    game.see("Perfect!");
    drop(game);

    let mut game = folder.run("");
    game.see("Today's puzzle is ready");
    let world = game.app.world();
    let yesterday = world.resource::<Platform>().today().later(-1);
    let records = world.resource::<crate::game::services::records::Records>();
    assert_eq!(world.resource::<crate::game::services::dailies::Dailies>().stars(yesterday, records), 3);
    open_calendar(&mut game);
    game.click("Earlier");
    game.click("28");
    game.see("Daily *, Sun 28 Feb");
}

#[test]
fn endless_counts_the_run_and_only_par_makes_it_harder() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    for label in ["Endless", "With a twist", "Play"] {
        game.click(label);
    }
    game.see("Endless: 0 won, 0 at par|Easy, with 3 keys.");
    // A move that takes nothing, and its opposite, are wasted.
    let maze = game.app.world().resource::<Play>().level.maze.clone();
    let route = optimal(&game);
    let trail = maze.walk(&route.parse().unwrap()).unwrap();
    let made = trail.steps.iter().position(|step| !step.is_stop()).unwrap();
    let there = trail.steps[made].direction;
    game.walk(&format!(
        "{}{}{}",
        &route[..made],
        crate::Route(vec![there, there.opposite()]),
        &route[made..]
    ));
    game.see("Solved!");
    game.click("Next");
    game.see("Endless: 1 won, 0 at par|Easy, with 3 keys.");
    win(&mut game);
    game.click("Retry");
    win(&mut game);
    game.click("Title");
    drop(game);

    let mut game = folder.run("");
    game.click("Endless");
    game.click("Continue");
    game.see("Endless: 2 won, 1 at par|Medium, with 3 keys.");
    game.press("Esc");
    game.click("Title screen");
    game.click("Endless");
    game.click("New run");
    game.see("Endless: 0 won, 0 at par|Easy, with 3 keys.");
}

#[test]
fn an_unfinished_endless_level_can_be_continued_until_it_is_won() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Endless");
    game.press("Enter");
    game.see("Endless: *|Easy, with 3 keys and a twist.");
    let route = optimal(&game);
    game.walk(&route[..3]);
    drop(game);

    let mut game = folder.run("");
    game.click("Endless");
    game.click("Continue");
    game.see("Moves|3");
    game.walk(&route[3..]);
    game.see("Perfect!");
    game.click("Title");
    game.click("Endless");
    game.click("Continue");
    game.see("Moves|0");
    assert_ne!(optimal(&game), route);
}

#[test]
fn endless_makes_a_level_with_the_kinds_that_are_ticked() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Endless");
    game.click("Coins");
    game.see("With only coins, no piece can be a twist; add ice, shutters or switches.");
    game.click("With a twist");
    game.click("Play");
    game.see("Easy, with 3 keys and coins.");
    game.see("× 0");
}

#[test]
fn a_daily_that_is_opened_before_midnight_and_won_after_it_keeps_the_streak() {
    for (nights, status) in [(1, "Today's puzzle is ready · 1-day streak"), (2, "Today's puzzle is ready")] {
        let folder = TestFolder::with(BEND);
        let mut game = folder.run("");
        game.press("d");
        game.see("Daily *, Wed 3 Mar");
        (0..nights).for_each(|_| sleep_a_night(&mut game));
        win(&mut game);
        game.click("Title");
        game.see(status);
        let diary = game.app.world().resource::<crate::game::services::dailies::Dailies>();
        assert_eq!(
            diary.streak(crate::generator::Day(jiff::civil::date(2027, 3, 3))),
            usize::from(nights == 1)
        );
    }
}

#[test]
fn a_waiting_endless_level_is_stored_whole_and_not_made_again_from_its_recipe() {
    let folder = TestFolder::with(BEND);
    let mut game = folder.run("");
    game.click("Endless");
    game.press("Enter");
    game.see("Endless: *");
    let rows = game.app.world().resource::<Play>().level.rows();
    // As if the generator had changed.
    game.app.world_mut().resource_mut::<Preferences>().unfinished.as_mut().unwrap().seed ^= 1;
    game.settle();
    drop(game);
    folder.run("play").press("Right");

    let mut game = folder.run("");
    game.click("Endless");
    game.click("Continue");
    game.see("Endless: *");
    assert_eq!(game.app.world().resource::<Play>().level.rows(), rows);
}

#[test]
fn a_run_that_was_stored_as_a_recipe_keeps_its_count_its_step_and_a_bookmarked_level() {
    let recipe = "(seed: 41, width: 13, height: 13, keys: 5, difficulty: Hard)";
    let bookmark =
        format!(r#"(version: 1, level: "Level(grid: [\"@.a\"])", daily: None, endless: Some({recipe}))"#);
    for (bookmark, size) in [(None, (13, 13)), (Some(bookmark), (3, 1))] {
        let folder = TestFolder::with(BEND);
        fs::create_dir(folder.path("home")).unwrap();
        fs::write(folder.path("home/settings.ron"), include_str!("../../../tests/fixtures/v2/settings.ron"))
            .unwrap();
        if let Some(bookmark) = bookmark {
            fs::write(folder.path("home/bookmark.ron"), bookmark).unwrap();
        }
        let mut game = folder.run("");
        game.click("Endless");
        game.click("Continue");
        game.see("Endless: 1 won*");
        let rows = game.app.world().resource::<Play>().level.rows();
        assert_eq!((rows[0].len(), rows.len()), size);
    }
}
