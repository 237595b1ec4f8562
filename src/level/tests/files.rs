//! Safe writes, and finding the levels in a folder.

use std::fs;

use super::*;

#[test]
fn a_refused_write_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.ron");
    write_atomically(&path, b"old", IfExists::Refuse).unwrap();
    assert!(write_atomically(&path, b"new", IfExists::Refuse).is_err());
    assert_eq!(
        (fs::read(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
        (b"old".to_vec(), 1)
    );
}

#[cfg(unix)]
#[test]
fn a_write_follows_links_to_their_end_even_if_nothing_is_there_yet() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (target, link) in [("second", "first"), ("real.ron", "second"), ("circle", "circle")] {
        symlink(target, path(link)).unwrap();
    }
    write_atomically(&path("first"), b"new", IfExists::Replace).unwrap();
    assert_eq!(fs::read(path("real.ron")).unwrap(), b"new");
    assert!(write_atomically(&path("circle"), b"new", IfExists::Replace).is_err());
    assert!(["first", "second", "circle"].iter().all(|link| path(link).is_symlink()));
}

#[test]
fn a_folder_gives_its_first_two_thousand_files_and_says_if_there_are_more() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    for number in 0..2000 {
        fs::write(folder.path().join(format!("inner/{number}.ron")), "").unwrap();
    }
    let counts = || {
        let files = level_files(folder.path(), ScanDepth::Near);
        (files.iter().flatten().count(), files.len())
    };
    assert_eq!(counts(), (2000, 2000));
    fs::write(folder.path().join("one-more.ron"), "").unwrap();
    assert_eq!(counts(), (2000, 2001));
}
