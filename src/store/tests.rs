//! Players' data is kept, whatever happens to its files.

use std::{fs, path::Path};

use super::{player_data::record_file, *};
use crate::{
    level::{Legend, Level, Pack, RawLevel},
    maze::samples::*,
    profile::{
        Bookmark, BookmarkChange, Diary, LevelId, Losses, ParDisplay, Progress, Record, RecordChange,
        Settings, TriedOrder, tests::ending,
    },
};

fn on_disk(home: &Path) -> Store {
    Store::new(Arc::new(DiskStorage::new(home, home)))
}

fn in_memory() -> Store {
    Store::new(Arc::new(MemoryStorage::default()))
}

/// Makes the changes as a running copy would.
fn change<T: PlayerData>(store: &Store, before: T::File, changes: Vec<T::Change>) -> Synced<T> {
    let mut files = SharedFiles::<T>::default();
    for (number, change) in (1..).zip(changes) {
        files.add(PendingChange { number, before: before.clone(), change });
    }
    files.write(store)
}

/// Returns what the player is told.
fn win(store: &Store, rows: &[&str], route: &str) -> Vec<String> {
    let won = (LevelId::of(&maze(rows)), RecordChange::Won(ending(route, 0)));
    let synced = change::<Progress>(store, Record::default(), vec![won]);
    synced.warnings.into_iter().chain(synced.failure).collect()
}

fn put(store: &Store, id: &FileId, contents: impl AsRef<[u8]>) {
    store.storage.write(id, contents.as_ref(), IfExists::Replace).unwrap();
}

/// Loads the data, which must give no warning.
fn quietly<T: PlayerData>(store: &Store) -> T {
    let mut warnings = Vec::new();
    let value = store.load(&mut warnings);
    assert_eq!(warnings, [""; 0]);
    value
}

#[test]
fn folders_and_files_have_the_names_that_data_was_stored_under() {
    let disk = DiskStorage::new("/config".as_ref(), "/data".as_ref());
    let paths = |ids: &[FileId]| ids.iter().map(|id| disk.path(id)).collect::<Vec<_>>();
    let names =
        ["/data/levels", "/data/packs", "/data/drafts", "/data/recovery", "/data/trash", "/data/progress"];
    assert_eq!(paths(&Folder::NAMED.map(FileId::folder)), names.map(Path::new));
    assert_eq!(
        paths(&[Progress::main_file(), Settings::main_file(), Bookmark::main_file(), Diary::main_file()]),
        ["/data/progress.ron", "/config/settings.ron", "/data/bookmark.ron", "/data/daily.ron"]
            .map(Path::new)
    );
    assert_eq!(disk.id("/data/levels/a/b.ron".as_ref()), FileId::Own(Folder::Levels, "a/b.ron".into()));
}

#[test]
fn two_copies_keep_each_others_records() {
    let home = tempfile::tempdir().unwrap();
    let store = on_disk(home.path());
    let rows: Vec<String> = (0..20).map(|floor| format!("@{}a", ".".repeat(floor))).collect();
    std::thread::scope(|scope| {
        for half in rows.chunks(10) {
            scope.spawn(|| half.iter().for_each(|row| assert!(win(&store, &[row], "R").is_empty())));
        }
        for letter in ["L", "U"] {
            let store = &store;
            scope.spawn(move || {
                (1..=4).for_each(|moves| assert!(win(store, BEND, &letter.repeat(moves)).is_empty()))
            });
        }
    });
    let progress: Progress = quietly(&store);
    assert_eq!(progress.record(&LevelId::of(&maze(BEND))).history.len(), 8);
    assert!(rows.iter().all(|row| progress.stars(&LevelId::of(&maze(&[row]))) == 1));
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_left_alone() {
    let (store, id) = (in_memory(), record_file(&LevelId::of(&maze(BEND))));
    put(&store, &id, b"(version: 1, rec");
    assert!(win(&store, BEND, "RRRDDLLL")[0].contains("set aside"));
    assert_eq!(store.bytes(&id.with_extension("damaged-1")).unwrap(), b"(version: 1, rec");

    put(&store, &id, b"(version: 99, medals: [])");
    assert!(win(&store, BEND, "RRRDDLLL")[0].contains("newer"));
    assert_eq!(store.bytes(&id).unwrap(), b"(version: 99, medals: [])");
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    assert!(
        win(&on_disk(&folder.path().join("file/home")), BEND, "RRRDDLLL")[0].contains("can't be written")
    );
}

#[test]
fn a_lock_file_is_open_in_a_way_that_windows_can_lock() {
    let home = tempfile::tempdir().unwrap();
    let mut file = DiskStorage::new(home.path(), home.path()).open_lock_file(&Settings::main_file()).unwrap();
    assert_eq!(io::Read::read(&mut file, &mut [0]).unwrap(), 0);
}

#[test]
fn only_a_dead_editors_draft_is_offered() {
    let home = tempfile::tempdir().unwrap();
    for store in [on_disk(home.path()), in_memory()] {
        let document = LevelDocument::new(RawLevel { details: Default::default(), tiles: tiles(&["..a"]) });
        let mut slot = RecoverySlot::new("mine");
        slot.write(&store, &document).unwrap();
        assert!(store.recovered_drafts().is_empty());
        drop(slot);
        let found = store.recovered_drafts().remove(0);
        assert_eq!(found.document, document);
        store.remove_recovery_copy(&found.id).unwrap();
        assert!(store.recovered_drafts().is_empty());
    }
}

#[test]
fn a_name_never_leads_out_of_its_folder_or_over_a_file() {
    let store = in_memory();
    let ids = ["../../x", "/x", "X", "..", "CON"].map(|name| store.create(Folder::Packs, name, "").unwrap());
    let stems = ["x", "x-2", "x-3", "untitled", "con-level"];
    assert_eq!(ids, stems.map(|stem| FileId::Own(Folder::Packs, format!("{stem}.ron"))));
}

#[test]
fn a_save_replaces_only_what_it_was_told_to_and_never_a_newer_file() {
    let store = in_memory();
    let mine = r#"Level(grid: ["@a"])"#;
    let id = store.create(Folder::Levels, "mine", mine).unwrap();
    assert!(matches!(store.save(&id, "new", &OverwritePolicy::Nothing), Err(SaveError::Exists)));
    assert!(matches!(
        store.save(&id, "new", &OverwritePolicy::Known(Some(b"@b".into()))),
        Err(SaveError::Changed)
    ));
    store.save(&id, "Level(version: 99)", &OverwritePolicy::Known(Some(mine.into()))).unwrap();
    assert!(matches!(store.save(&id, "new", &OverwritePolicy::Anything), Err(SaveError::Failed(_))));
}

#[test]
fn a_rescan_reads_only_the_packs_that_have_changed() {
    let memory = Arc::new(MemoryStorage::default());
    let store = Store::new(memory.clone());
    let [first, _] =
        ["One", "Two"].map(|name| store.new_pack(&Pack { name: name.into(), ..Pack::default() }).unwrap());
    let known: Vec<_> =
        store.rescan(&[], &[]).changed.into_iter().map(|pack| (pack.id, pack.stamps)).collect();
    store.change_pack(&first, |pack| pack.name = "First".into()).unwrap();
    memory.take_reads();
    let rescan = store.rescan(&known, &[]);
    assert_eq!((rescan.present.len(), rescan.changed[0].name.as_str()), (3, "First"));
    assert_eq!(memory.take_reads(), [first]);
}

#[test]
fn files_of_version_1_open_whole() {
    let home = tempfile::tempdir().unwrap();
    let store = on_disk(home.path());
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    fs::create_dir(home.path().join("recovery")).unwrap();
    let place = |from: &str, to: &str| fs::copy(fixtures.join(from), home.path().join(to)).unwrap();
    place("progress.ron", "progress.ron");
    place("settings.ron", "settings.ron");
    place("recovery.ron", "recovery/1-1.ron");

    let id = LevelId::of(&Level::load(fixtures.join("level.ron")).unwrap().maze);
    let progress: Progress = quietly(&store);
    let best = progress.best(&id).unwrap();
    assert_eq!(
        (best.route.as_str(), best.stars, progress.record(&id).is_best_helped()),
        ("RLRRRDDLLL", 2, true)
    );
    assert_eq!((progress.record(&id).attempt.as_str(), progress.record(&id).shown), ("R * RRR | D", true));
    let settings: Settings = quietly(&store);
    assert_eq!((settings.volume, settings.par, settings.recipe.keys), (20, ParDisplay::Meter, 5));
    assert_eq!((&settings.keys["play.undo"][0][..], &settings.recent_files[0][..]), ("U", "bend.ron"));
    assert_eq!(settings.unfinished.unwrap().seed, 41);
    let document = store.recovered_drafts().remove(0).document;
    assert_eq!(document.raw.tiles.text_rows(), ["..a"]);
    assert_eq!(document.destination.file(), Some(&store.locate("bend.ron", None)));

    let store = in_memory();
    let copy = fs::read(fixtures.join("recovery-in-pack.ron")).unwrap();
    store.create(Folder::Recovery, "2-2", copy).unwrap();
    let gift = store.create(Folder::Data, "gift", fs::read(fixtures.join("pack.ron")).unwrap()).unwrap();
    let level = Level::parse("(name: \"One\", grid: [\"@a\"])").unwrap();
    let destination = store.recovered_drafts().remove(0).document.destination;
    assert_eq!(destination, SaveDestination::Pack(PackPlace::new(gift.clone(), 1, &level)));
    assert_eq!(store.load_pack(PackId::MyLevels, &gift, &Legend::default()).levels.len(), 2);
}

#[test]
fn settings_of_every_version_open_whole_and_become_version_3_when_they_change() {
    let store = in_memory();
    let place = |text: &str| put(&store, &Settings::main_file(), text);
    let newest = include_str!("../../tests/fixtures/v3/settings.ron");
    place(newest);
    let new: Settings = quietly(&store);
    assert_eq!(new.unfinished_level.as_deref(), Some(r#"Level(grid: ["@.a"])"#));

    let second = include_str!("../../tests/fixtures/v2/settings.ron");
    place(second);
    let old: Settings = quietly(&store);
    assert!(old.stuck_at_once && old.explained.iter().eq(["coins", "ice"]) && old.run == new.run);

    for older in [include_str!("../../tests/fixtures/v1/settings.ron"), second] {
        place(older);
        let old: Settings = quietly(&store);
        change::<Settings>(&store, old.clone(), vec![(old, new.clone())]);
        assert_eq!(store.bytes(&Settings::main_file()).unwrap(), newest.as_bytes());
    }
}

#[test]
fn a_record_of_version_1_or_2_becomes_one_of_version_3_when_it_changes_and_the_old_file_stays() {
    let store = in_memory();
    let old = include_bytes!("../../tests/fixtures/v1/progress.ron");
    let new = include_str!("../../tests/fixtures/v3/progress/a96e40835ce2241e.ron");
    put(&store, &Progress::main_file(), old);
    let maze = Level::parse(include_bytes!("../../tests/fixtures/v1/level.ron")).unwrap().maze;
    let (id, mut progress) = (LevelId::of(&maze), quietly::<Progress>(&store));
    let changes = vec![
        RecordChange::GaveUp(ending("RRR", 1_798_000_000_000)),
        RecordChange::Scored { route: "RLRRRDDLLL".into(), losses: Losses { par: 8, order: 0, walking: 2 } },
        RecordChange::Tried(TriedOrder::of(&maze, &maze.walk(&"RRRDDLLL".parse().unwrap()).unwrap(), false)),
    ];
    let to_level = changes.iter().map(|change| (id.clone(), change.clone())).collect();
    assert_eq!(change::<Progress>(&store, progress.record(&id).clone(), to_level).failure, None);
    changes.into_iter().for_each(|change| progress.apply(&id, change));

    assert_eq!(String::from_utf8(store.bytes(&store.list(Folder::Progress)[0]).unwrap()).unwrap(), new);
    assert_eq!(store.bytes(&Progress::main_file()).unwrap(), old);
    assert_eq!(quietly::<Progress>(&store), progress);

    let second = include_bytes!("../../tests/fixtures/v2/progress/a96e40835ce2241e.ron");
    put(&store, &store.list(Folder::Progress)[0], second);
    assert_eq!(change::<Progress>(&store, Default::default(), vec![(id, RecordChange::Shown)]).failure, None);
    assert_eq!(quietly::<Progress>(&store), progress);
}

#[test]
fn a_move_reads_and_writes_as_much_beside_ten_thousand_records_as_beside_none() {
    let traffic = |records: usize| {
        let memory = Arc::new(MemoryStorage::default());
        let store = Store::new(memory.clone());
        let entries: String = (0..records).map(|id| format!("\"{id}\": (attempt: \"R\"),")).collect();
        put(&store, &Progress::main_file(), format!("(version: 1, records: {{{entries}}})"));
        assert_eq!(quietly::<Progress>(&store).records.len(), records);
        memory.take_reads();
        let before = memory.bytes_written();
        win(&store, BEND, "RRRDDLLL");
        (memory.take_reads(), memory.bytes_written() - before)
    };
    assert_eq!(traffic(10_000), traffic(0));
}

#[test]
fn a_bookmark_of_version_1_opens_whole() {
    let store = in_memory();
    put(&store, &Bookmark::main_file(), include_bytes!("../../tests/fixtures/v1/bookmark.ron"));
    let bookmark: Bookmark = quietly(&store);
    assert_eq!(Level::parse(bookmark.level).unwrap().rows(), ["@.a"]);
    assert_eq!((bookmark.daily.unwrap().short_name().as_str(), bookmark.endless), ("Wed 3 Mar", None));
}

#[test]
fn a_bookmark_of_version_2_opens_whole_and_one_of_version_1_keeps_its_pasted_level() {
    let store = in_memory();
    let place = |text: &str| put(&store, &Bookmark::main_file(), text);
    let newer = include_str!("../../tests/fixtures/v2/bookmark.ron");
    place(newer);
    let bookmark: Bookmark = quietly(&store);
    assert_eq!(Level::parse(&bookmark.level).unwrap().rows(), ["@b"]);
    assert_eq!(Level::parse(&bookmark.pasted[0]).unwrap().rows(), ["@.a"]);

    place(r#"(version: 1, level: "Level(grid: [\"@.a\"])", daily: None, endless: None)"#);
    let opened = BookmarkChange::Opened { level: bookmark.level, endless: None };
    change::<Bookmark>(&store, Bookmark::default(), vec![opened]);
    assert_eq!(store.bytes(&Bookmark::main_file()).unwrap(), newer.as_bytes());
}

#[test]
fn an_export_has_every_file_and_names_what_cannot_be_read() {
    let home = tempfile::tempdir().unwrap();
    let levels = home.path().join("levels");
    fs::create_dir(&levels).unwrap();
    for number in 0..2100 {
        let level = format!("Level(name: \"n{number}\", grid: [\"@a\"])");
        fs::write(levels.join(format!("{number}.ron")), level).unwrap();
    }
    fs::write(levels.join("broken.ron"), [0, 159, 146, 150, 0, 0, 1]).unwrap();
    fs::write(home.path().join("packs"), "a file in place of the folder").unwrap();
    let exported =
        on_disk(home.path()).export(Settings::default(), Diary::default(), Progress::default()).unwrap();
    assert_eq!(exported.text.matches("grid:").count(), 2100);
    assert_eq!(exported.left_out.len(), 2, "{:?}", exported.left_out);
    assert!(exported.left_out[0].contains("broken.ron") && exported.left_out[1].contains("packs"));
}

#[test]
fn a_file_with_prose_or_a_guessed_encoding_is_never_rewritten() {
    let pack = r#"Pack(name: "Ch?teau", levels: [(grid: ["@a"]), (grid: ["@.a"])])"#;
    let in_prose = format!("Dear friend,\n```\n{pack}\n```\nEnjoy!").into_bytes();
    let in_windows_1252: Vec<u8> = pack.bytes().map(|byte| if byte == b'?' { 0xE2 } else { byte }).collect();
    for contents in [in_prose, in_windows_1252] {
        let store = in_memory();
        let id = store.create(Folder::Levels, "gift", &contents).unwrap();
        let level = store.pack(&id).unwrap().content.levels.remove(1);
        let file = LevelFile { id: id.clone(), index: Some(1), legend: Legend::default(), guesses: None };
        assert!(store.delete(&Deletion::Level(file, level.clone()), Backup::InTrash).is_err());
        assert!(store.save_in_pack(&PackPlace::new(id.clone(), 0, &level), &level).is_err());
        assert!(store.save(&id, "new", &OverwritePolicy::Anything).is_err());
        assert!(store.save(&id, "new", &OverwritePolicy::Known(Some(contents.clone()))).is_err());
        assert_eq!(store.bytes(&id).unwrap(), contents);
        assert!(store.trashed().is_empty());
    }
}

#[test]
fn a_diary_of_version_1_opens_whole_and_is_written_as_it_was() {
    let store = in_memory();
    let text = include_bytes!("../../tests/fixtures/v1/daily.ron");
    put(&store, &Diary::main_file(), text);
    let today = crate::generator::Day(jiff::civil::date(2027, 3, 3));
    let diary: Diary = quietly(&store);
    assert_eq!((diary.streak(today), diary.is_won(today.later(-2))), (1, true));
    change::<Diary>(&store, diary, vec![Diary::default()]);
    assert_eq!(store.bytes(&Diary::main_file()).unwrap(), text);
}
