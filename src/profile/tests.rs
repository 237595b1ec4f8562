//! Players' data is kept, whatever happens to its files.

use super::{progress::Best, *};
use crate::{
    level::{Level, Sheet},
    maze::samples::*,
};

fn home() -> (tempfile::TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::under(folder.path());
    (folder, home)
}

/// Returns the warnings.
fn win(home: &Home, rows: &[&str], route: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    let change = |progress: &mut Progress| {
        progress.apply(&LevelId::of(&maze(rows)), Change::Won { route: route.into() })
    };
    update(home, |warning| warnings.push(warning), change);
    warnings
}

fn quietly<T: Stored>(home: &Home) -> T {
    load(home, |warning| panic!("{warning}"))
}

#[test]
fn two_copies_keep_each_others_records() {
    let (_folder, home) = home();
    let rows: Vec<String> = (0..20).map(|floor| format!("@{}a", ".".repeat(floor))).collect();
    std::thread::scope(|scope| {
        for half in rows.chunks(10) {
            scope.spawn(|| half.iter().for_each(|row| assert!(win(&home, &[row], "R").is_empty())));
        }
    });
    let progress: Progress = quietly(&home);
    assert!(rows.iter().all(|row| progress.stars(&LevelId::of(&maze(&[row]))) == 1));
}

#[test]
fn what_one_copy_removes_from_the_settings_is_removed_and_nothing_else() {
    let with = |folders: &[&str], bindings: &[&str]| {
        let mut settings = Settings::default();
        settings.pack_folders = folders.iter().map(PathBuf::from).collect();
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
fn a_damaged_file_is_set_aside_and_a_newer_one_left_alone() {
    let (_folder, home) = home();
    let path = Progress::path(&home);
    fs::write(&path, "(version: 1, rec").unwrap();
    assert!(win(&home, BEND, "RRRDDLLL")[0].contains("set aside"));
    assert_eq!(fs::read_to_string(path.with_extension("damaged-1")).unwrap(), "(version: 1, rec");

    fs::write(&path, "(version: 2, medals: [])").unwrap();
    assert!(win(&home, BEND, "RRRDDLLL")[0].contains("newer"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "(version: 2, medals: [])");
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_warning() {
    let (folder, _) = home();
    fs::write(folder.path().join("file"), "").unwrap();
    assert!(
        win(&Home::under(&folder.path().join("file/home")), BEND, "RRRDDLLL")[0].contains("can't be saved")
    );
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
fn only_a_dead_editors_draft_is_offered() {
    let (_folder, home) = home();
    let sheet = Sheet { details: Default::default(), tiles: tiles(&["..a"]) };
    let mut slot = RecoverySlot::new(&home);
    slot.write(Unsaved { sheet: sheet.clone(), comments: vec![], file: None, pack: None }).unwrap();
    assert!(RecoverySlot::find_orphan(&home).is_none());
    drop(slot);
    let mut found = RecoverySlot::find_orphan(&home).unwrap();
    assert_eq!(found.draft.sheet, sheet);
    found.slot.clear();
    assert!(RecoverySlot::find_orphan(&home).is_none());
}

#[test]
fn a_name_never_leads_out_of_its_folder_or_over_a_file() {
    let (_folder, home) = home();
    let names = ["../../x", "/x", "X", "..", "CON"].map(|name| home.keep(Folder::Packs, name, "").unwrap());
    assert_eq!(
        names,
        ["x", "x-2", "x-3", "untitled", "con-level"]
            .map(|stem| home.folder(Folder::Packs).join(format!("{stem}.ron")))
    );
}

#[test]
fn files_of_version_1_open_whole() {
    let (_folder, home) = home();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    fs::create_dir(home.folder(Folder::Recovery)).unwrap();
    for (from, to) in [
        ("progress.ron", "progress.ron"),
        ("settings.ron", "settings.ron"),
        ("recovery.ron", "recovery/1-1.ron"),
    ] {
        fs::copy(fixtures.join(from), home.data.join(to)).unwrap();
    }
    let id = LevelId::of(&Level::load(fixtures.join("level.ron")).unwrap().maze);
    let progress: Progress = quietly(&home);
    assert_eq!(progress.best(&id), Some(&Best { route: "RLRRRDDLLL".into(), stars: 2, helped: true }));
    assert_eq!((progress.record(&id).attempt.as_str(), progress.record(&id).shown), ("R * RRR | D", true));
    let settings: Settings = quietly(&home);
    assert_eq!((settings.volume, settings.par, settings.recipe.keys), (20, ParDisplay::Meter, 5));
    assert_eq!((&settings.keys["play.undo"][0][..], settings.recent_files.len()), ("U", 1));
    assert_eq!((settings.daily.width, settings.unfinished.unwrap().seed), (9, 41));
    let Recovered { draft, slot: _held, .. } = RecoverySlot::find_orphan(&home).unwrap();
    assert_eq!(
        (draft.sheet.tiles.text_rows(), draft.file),
        (vec!["..a".to_owned()], Some("bend.ron".into()))
    );
    fs::copy(fixtures.join("recovery-in-pack.ron"), home.data.join("recovery/2-2.ron")).unwrap();
    let place = RecoverySlot::find_orphan(&home).unwrap().draft.pack;
    assert_eq!(
        place,
        Some(PackPlace::new("gift.ron".into(), 1, &Level::parse("(name: \"One\", grid: [\"@a\"])").unwrap()))
    );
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
fn a_lock_file_is_open_in_a_way_that_windows_can_lock() {
    let (_folder, home) = home();
    let mut file = store::open_lock_file(&Progress::path(&home)).unwrap();
    assert_eq!(io::Read::read(&mut file, &mut [0]).unwrap(), 0);
}
