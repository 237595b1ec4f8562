//! What is written reads back the same.

use proptest::prelude::*;

use super::*;
use crate::maze::samples::*;

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn save_then_load_is_the_identity(maze in any_maze(6, 9), texts: [String; 3], odd in "[\"\\\\“”`\r\n\t\0 /*'é€Жλ]{0,12}", chosen: bool) {
        let [name, author, note] = texts.map(|text| text + &odd);
        let raw = RawLevel { details: LevelDetails { name, author, note, goal: chosen.then(|| maze.goal()) }, tiles: maze.tiles() };
        let comments = vec!["// \"one".to_owned(), "/* two */".to_owned()];
        let parsed = read(raw.to_ron(&comments));
        prop_assert_eq!((parsed.content.to_raw(), parsed.comments), (raw.clone(), comments));
        let pack = Pack { name: odd.clone(), author: odd, levels: vec![raw.level().unwrap(); 2] };
        prop_assert_eq!(read_pack(&pack.to_ron(&[])).unwrap(), pack);
    }

    #[test]
    fn every_form_that_can_hold_a_level_reads_back_the_same(maze in any_maze(6, 9), walls in prop::collection::vec(any::<bool>(), 1..20), width in 1..5usize) {
        let level = Level { details: LevelDetails { goal: Some(maze.goal()), ..LevelDetails::default() }, maze: maze.into() };
        let plain = level.goal() == Goal::default_for(!level.maze.exits().is_empty());
        for format in [Format::Ron, Format::Text, Format::Json] {
            match level.export(format, &[]) {
                Ok(text) => prop_assert_eq!(read(text).content.rows(), level.rows()),
                Err(_) => prop_assert!(!plain && format != Format::Ron),
            }
        }
        let rows: Vec<String> = walls.chunks_exact(width.min(walls.len())).map(|row| row.iter().map(|&wall| if wall { '0' } else { '1' }).collect()).collect();
        let matrix = read(rows.join("\n")).content;
        prop_assert_eq!(matrix.maze.terrain().map(|tile| tile == Tile::Wall).rows().flatten().copied().collect::<Vec<_>>(), &walls[..rows.concat().len()]);
        prop_assert_eq!(read(matrix.export(Format::Matrix, &[]).unwrap()).content.maze, matrix.maze);
    }
}

#[test]
fn files_of_every_version_open_whole_and_are_written_back_the_same() {
    let second = include_str!("../../../tests/fixtures/v2/level.ron");
    assert_eq!(read(second).content.rows(), ["a<@1*%!=~~b", "#^_>:######"]);
    for level in [include_str!("../../../tests/fixtures/v1/level.ron"), second] {
        assert_eq!(read(level).content.to_raw().to_ron(&[]), level);
    }
    for pack in [
        include_str!("../../../tests/fixtures/v1/pack.ron"),
        include_str!("../../../tests/fixtures/v2/pack.ron"),
    ] {
        assert_eq!(read_pack(pack).unwrap().to_ron(&[]), pack);
    }
}

#[test]
fn a_pack_too_large_to_read_again_is_not_written() {
    let mut level = read("@").content;
    let many = Pack { levels: vec![level.clone(); 1025], ..Pack::default() };
    level.details.note = "n".repeat(16 << 20);
    for pack in [many, Pack { levels: vec![level], ..Pack::default() }] {
        assert!(pack.checked_ron(&[]).unwrap_err().to_string().contains("at most"));
    }
}

#[test]
fn any_name_is_written_on_one_line_and_reads_back() {
    let names = [
        (r#"a "quoted" name"#, r#""a \"quoted\" name""#),
        ("Don't “stop”", r#""Don't “stop”""#),
        (r"back\slash \' \\' \", r#""back\\slash \\' \\\\' \\""#),
        ("\0\t\r\n\u{1b}[0m\u{7f}\u{202e}\u{feff}", r#""\0\t\r\n\u{1b}[0m\u{7f}\u{202e}\u{feff}""#),
        ("Тёмный 迷路 متاهة 🔑", r#""Тёмный 迷路 متاهة 🔑""#),
    ];
    for (name, written) in names {
        let details = LevelDetails { name: name.into(), ..LevelDetails::default() };
        let level = RawLevel { details, tiles: tiles(&["@.", "#a"]) };
        let text = level.to_ron(&[]);
        assert!(text.contains(&format!("\n    name: {written},\n")), "{text}");
        assert!(text.ends_with("    grid: [\n        \"@.\",\n        \"#a\",\n    ],\n)\n"), "{text}");
        assert_eq!(read(text).content.to_raw(), level);
    }
}

#[test]
fn an_empty_pack_reads_back() {
    let pack = Pack { name: "Empty".into(), ..Pack::default() };
    assert_eq!(read_pack(&pack.to_ron(&[])).unwrap(), pack);
}
