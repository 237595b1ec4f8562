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
fn a_helped_win_is_marked_until_one_without_help() {
    let (mut progress, id) = (Progress::default(), LevelId::of(&maze(BEND)));
    let mut helped_after = |shown: bool, route: &str| {
        if shown {
            progress.apply(&id, Change::Shown);
        }
        progress.apply(&id, Change::Won { route: route.into() });
        progress.best(&id).unwrap().helped
    };
    assert!(!helped_after(false, "RLRRRDDLLL"));
    assert!(helped_after(true, "RRRDDLLL"));
    assert!(!helped_after(false, "RRRDDLLL"));
    assert!(!helped_after(true, "RRRDDLLL"));
}

#[test]
fn stars_go_by_moves_alone_and_are_never_lowered() {
    assert_eq!([40, 41, 48, 49].map(|moves| stars(moves, 40)), [3, 2, 2, 1]);
    assert_eq!([4, 6, 7].map(|moves| stars(moves, 4)), [3, 2, 1]);

    let text =
        "(version: 1, records: {\"id\": (best: Some((route: \"RLRLRLRR\", stars: 2, helped: false)))})";
    let (mut progress, id): (Progress, LevelId) =
        (ron::from_str(text).unwrap(), ron::from_str("\"id\"").unwrap());
    progress.apply(&id, Change::Rated { least_par: 2 });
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
