//! What a win records, and how two copies' settings merge.

use super::*;
use crate::maze::{Goal, samples::*};

#[test]
fn what_one_copy_removes_from_the_settings_is_removed_and_nothing_else() {
    let with = |folders: &[&str], bindings: &[&str]| {
        let mut settings = Settings::default();
        settings.pack_folders = folders.iter().map(|folder| folder.to_string()).collect();
        settings.keys = bindings.iter().map(|name| (name.to_string(), vec!["U".into()])).collect();
        settings
    };
    let mut stored = with(&["theirs", "a", "c"], &["theirs", "a", "c"]);
    stored.take_changes(
        &with(&["a", "b", "c"], &["a", "b", "c"]),
        &with(&["ours", "b", "c"], &["ours", "b", "c"]),
    );
    assert_eq!(stored, with(&["ours", "c", "theirs"], &["ours", "c", "theirs"]));
}

#[test]
fn a_helped_win_is_marked_until_one_as_short_without_help() {
    let (mut progress, id) = (Progress::default(), LevelId::of(&maze(BEND)));
    let mut helped_after = |shown: bool, route: &str| {
        if shown {
            progress.apply(&id, RecordChange::Shown);
        }
        progress.apply(&id, RecordChange::Won(ending(route, 0)));
        progress.record(&id).is_best_helped()
    };
    assert!(!helped_after(false, "RLRRRDDLLL"));
    assert!(helped_after(true, "RRRDDLLL"));
    assert!(helped_after(false, "RLRRRDDLLL"));
    assert!(!helped_after(false, "RRRDDLLL"));
    assert!(!helped_after(true, "RRRDDLLL"));
}

#[test]
fn stars_go_by_moves_alone_and_are_never_lowered() {
    assert_eq!([40, 41, 48, 49].map(|moves| stars(moves, 40)), [3, 2, 2, 1]);
    assert_eq!([4, 6, 7].map(|moves| stars(moves, 4)), [3, 2, 1]);

    let text =
        "(version: 1, records: {\"id\": (best: Some((route: \"RLRLRLRR\", stars: 2, helped: false)))})";
    let (mut progress, id) =
        (Progress::from(ron::from_str::<FirstProgress>(text).unwrap()), LevelId("id".into()));
    progress.apply(&id, RecordChange::Rated { least_par: 2 });
    assert_eq!(progress.stars(&id), 2);
}

#[test]
fn level_ids_are_those_that_records_were_stored_under() {
    let id = |goal| ron::to_string(&LevelId::of(&maze_with(&["@a$"], goal))).unwrap();
    assert_eq!(
        [Goal::Keys, Goal::Exit, Goal::KeysThenExit].map(id),
        [r#""8753202d1c1a301a""#, r#""e1b85e4559fed662""#, r#""5c9c91554b89a8a9""#]
    );
}

pub(crate) fn ending(route: &str, when: i64) -> Ending {
    Ending { route: route.into(), when, goes_on: false }
}

fn win(record: &mut Record, route: &str) {
    record.apply(RecordChange::Won(ending(route, 0)));
    record.apply(RecordChange::Rated { least_par: 2 });
}

#[test]
fn the_first_the_best_and_the_eight_latest_attempts_are_kept() {
    let mut record = Record::default();
    for moves in [9, 8, 3].into_iter().chain(10..30) {
        win(&mut record, &"R".repeat(moves));
        record.apply(RecordChange::Won(Ending { goes_on: true, ..ending(&"R".repeat(moves), 0) }));
    }
    let kept: Vec<u32> = record.history.iter().map(|past| past.number).collect();
    assert_eq!(kept, [1, 3, 16, 17, 18, 19, 20, 21, 22, 23]);
    assert_eq!(record.best_attempt().unwrap().route, "RRR");
}

#[test]
fn par_at_the_first_try_takes_no_earlier_attempt_and_no_help() {
    let is_marked = |before: Option<RecordChange>, goes_on: bool| {
        let mut record = Record::default();
        before.into_iter().for_each(|change| record.apply(change));
        record.apply(RecordChange::Won(Ending { goes_on, ..ending("RR", 0) }));
        win(&mut record, "RR");
        record.is_par_at_first_try()
    };
    let gave_up = || Some(RecordChange::GaveUp(ending("R", 0)));
    assert!(is_marked(None, false) && is_marked(gave_up(), true));
    assert!(!is_marked(gave_up(), false) && !is_marked(Some(RecordChange::Shown), false));
    assert!(!is_marked(Some(RecordChange::Won(ending("LRRR", 0))), true));
}

#[test]
fn an_order_is_listed_once_with_its_least_cost() {
    let (maze, mut record) = (maze(&["a..@.b"]), Record::default());
    for (moves, walked) in
        [("RRLLLLL", false), ("LRRRLLLLL", true), ("LLLRRRRR", false), ("LLLRRRRR", true), ("RRLLLLL", false)]
    {
        record.apply(RecordChange::Tried(TriedOrder::of(
            &maze,
            &maze.walk(&moves.parse().unwrap()).unwrap(),
            walked,
        )));
    }
    let listed: Vec<_> = record.orders.iter().map(|order| (order.route.len(), order.walked)).collect();
    assert_eq!(listed, [(7, false), (9, true), (8, true)]);
}

fn trend_of(progress: &Progress) -> Trend {
    Trend::of(progress, progress.records.keys().map(|id| (id, id.0.clone())))
}

#[test]
fn the_trend_waits_for_ten_dated_wins_without_help_and_sets_the_latest_against_those_before() {
    let mut progress = Progress::default();
    let mut win = |when: i64, lost: usize, is_helped: bool| {
        let (id, route) = (LevelId(when.to_string()), "R".repeat(20 + lost));
        if is_helped {
            progress.apply(&id, RecordChange::Shown);
        }
        progress.apply(&id, RecordChange::Won(ending(&route, when)));
        progress
            .apply(&id, RecordChange::Scored { route, losses: Losses { par: 20, order: lost, walking: 0 } });
        trend_of(&progress).words()
    };
    assert_eq!([win(0, 7, false), win(20, 9, true)], [None, None]);
    assert!((1..10).all(|when| win(when, if when <= 5 { 5 } else { 2 }, false).is_none()));
    assert_eq!(
        win(10, 2, false).unwrap(),
        "You are getting closer to par: your last 5 wins without help were 10% over it, and the 5 before were 25% over."
    );
    assert_eq!(trend_of(&progress).wins.last().unwrap().0, "10");
}

#[test]
fn restarts_and_later_wins_push_no_win_out_of_the_trend() {
    let mut progress = Progress::default();
    for lost in 0..24 {
        let (id, route) = (LevelId((lost % 2).to_string()), "R".repeat(20 + lost));
        progress.apply(&id, RecordChange::Won(ending(&route, 1 + lost as i64)));
        progress
            .apply(&id, RecordChange::Scored { route, losses: Losses { par: 20, order: lost, walking: 0 } });
        (0..9).for_each(|_| progress.apply(&id, RecordChange::GaveUp(ending("R", 1 + lost as i64))));
    }
    let copy = progress.clone();
    copy.records
        .into_iter()
        .for_each(|(id, record)| progress.apply(&id, RecordChange::Merged(Box::new(record))));
    assert!(trend_of(&progress).wins.iter().map(|(_, win)| win.lost()).eq(0..24));
}

#[test]
fn a_record_of_version_2_gets_back_the_help_that_a_longer_win_took_off_it() {
    let attempt = |number: u32, route: &str, helped: bool| {
        format!(
            "(number: {number}, route: {route:?}, won: true, helped: {helped}, when: {number}, losses: None)"
        )
    };
    let is_helped = |last: u32| {
        let history = [attempt(1, "RR", true), attempt(last, "RLRR", false)].join(", ");
        let text = format!(
            r#"(version: 2, best: Some((route: "RR", stars: 3, helped: false)), history: [{history}])"#
        );
        let mut record: Record = ron::from_str(&text).unwrap();
        (0..20).for_each(|_| record.apply(RecordChange::GaveUp(ending("R", 0))));
        record.is_best_helped()
    };
    assert_eq!([2, 12].map(is_helped), [true, false]);
}
