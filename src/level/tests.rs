//! Every form reads as the same maze, and every refusal names its cause and place.

use std::fs;

use proptest::prelude::*;

use super::*;
use crate::maze::{Goal, Tile, samples::*};

fn read_with(bytes: impl AsRef<[u8]>, legend: &Legend) -> Result<ParsedFile<Level>, LevelError> {
    SourceText::new("maze.txt", bytes.as_ref())?.level(legend)
}

fn read(bytes: impl AsRef<[u8]>) -> ParsedFile<Level> {
    read_with(&bytes, &Legend::default())
        .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes.as_ref())))
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    read_with(text, &Legend::default()).unwrap_err().one_line()
}

const BEND_FORMS: &[&str] = &[
    "Level(\n  // rows\n  grid: [\"@.a.#\", \"###.#\", /* last */ \"b.A.B\"],\n)",
    "(grid: [\"@.a.#\", r\"###.#\", \"b.\\u{41}.B\"])",
    "Level(grid: [“@.a.#”, “###.#”, “b.A.B”,]),",
    "@.a.#\n###.#\nb.A.B",
    "@ . a . #\n# # # . #\nb . A . B",
    "@,.,a,.,#,\n#,#,#,.,#,\nb,.,A,.,B,",
    "\"@\";\".\";\"a\";\".\";\"#\"\n\"#\";\"#\";\"#\";\".\";\"#\"\n\"b\";\".\";\"A\";\".\";\"B\"",
    "@\t.\ta\t.\t#\n#\t#\t#\t.\t#\nb\t.\tA\t.\tB",
    "[\"@.a.#\",\"###.#\",\"b.A.B\"]",
    "Input: grid = ['@.a.#', '###.#', 'b.A.B',]\nOutput: 8",
    "String[] grid = new String[]{“@.a.#”, “###.#”, “b.A.B”};",
    "[['@','.','a','.','#'],['#','#','#','.','#'],['b','.','A','.','B']]",
    "\"@.a.#\",\n\"###.#\",\n\"b.A.B\"",
    "Level /* mine */ (grid /* rows */ : [\"@.a.#\", \"###.#\", \"b.A.B\"])",
];

const CORNER_FORMS: &[&str] = &[
    "[[1,1,0,0],[0,1,1,1]]",
    "maps = {{1, 1, 0, 0}, {0, 1, 1, 1}}",
    "1100\n0111",
    "2 4\n1 1 0 0\n0 1 1 1",
    "1,1,0,0\n0,1,1,1",
    "S ##\n#  E",
    "S.██\n█..G",
];

/// The ways in which people's tools dress a file.
fn dressed(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        text.to_owned(),
        format!("\u{feff}{text}\n"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\n \n{text}\n\n"),
        format!("    {}  ", text.replace('\n', "  \n    ")),
        format!("Maze\n\n{text}"),
        format!("Level 3: the bend\n{text}"),
        format!("Try this one:\n```text\n{text}\n```\nGood luck!"),
    ];
    let encoded = [
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
    ];
    texts.map(String::into_bytes).into_iter().chain(encoded).collect()
}

#[test]
fn every_form_in_every_dress_is_the_same_maze() {
    for (forms, rows) in [(BEND_FORMS, BEND), (CORNER_FORMS, &["@.##", "#..$"])] {
        for bytes in forms.iter().flat_map(|form| dressed(form)) {
            assert_eq!(read(&bytes).content.rows(), rows, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn guesses_are_told_and_clean_files_need_none() {
    assert_eq!(
        read("My maze\n11\n01").guesses().unwrap(),
        "read as a 0/1 matrix, 1 = floor; skipped the title on line 1"
    );
    assert!(read("01\n10").guesses().unwrap().contains("--wall 1"));
    assert_eq!(read(b"(name: \"Caf\xe9\", grid: [\"@\"])").content.name(), "Café");
    assert_eq!(
        (read(BEND_FORMS[0]).guesses(), read(BEND_FORMS[3]).guesses(), read(BEND_FORMS[8]).guesses()),
        (None, None, None)
    );
}

#[test]
fn a_line_of_tiles_that_touches_the_grid_is_a_row() {
    assert_eq!(read("Maze\n@...").content.rows(), ["Maze", "@..."]);
    assert_eq!(read("1 1\n1 1").content.rows(), ["@.", ".$"]);
}

#[test]
fn flags_name_another_legend() {
    let legend = |wall: &str, start: Option<&str>, exit: Option<&str>| Legend {
        wall: Some(wall.into()),
        start: start.map(Into::into),
        exit: exit.map(Into::into),
        ..Legend::default()
    };
    assert_eq!(read_with("0 1\n0 0", &legend("1", None, None)).unwrap().content.rows(), ["@#", ".$"]);
    assert_eq!(
        read_with("A **\n*  B", &legend("*", Some("A"), Some("B"))).unwrap().content.rows(),
        ["@.##", "#..$"]
    );
    assert_eq!(
        read_with("2,1\n0,3", &legend("1", Some("2"), Some("3"))).unwrap().content.rows(),
        ["@#", ".$"]
    );
}

#[test]
fn a_refusal_names_the_cause_and_the_place() {
    let cases = [
        ("@.a.#\n###.#\nb.A.", ":3:4: row 3 has 4 tiles, but the rows above have 5"),
        ("@.a\n###.#\nb.A.B", ":1:3: row 1 has 3 tiles, but the rows below have 5"),
        ("Level(\n  grid: [\"@?\"])", ":2:12: unknown tile '?' at row 1, column 2"),
        ("[\"@.\",\n \".@\"]", ":2:4: there is a second start '@' at row 2, column 2"),
        ("..a", ":1:1: there is no start"),
        (
            "Level(\n  nmae: \"x\", grid: [\"@\"])",
            ":2:3: unknown field `nmae`; the nearest known one is `name`",
        ),
        ("(goal: keys, grid: [\"@\"])", "is `Keys`"),
        ("(goal: Exit, grid: [\"@\"])", ":1:8: the goal is Exit, but there is no exit"),
        ("Level(doors: [], version: 3)", "from a newer keymaze"),
        ("[[1,1],[2,1]]", ":1:9: unknown tile '2'"),
        ("@.\n\n.a\n..", ":2:1: a blank line parts the rows"),
        ("3 3\n111\n111", "does not fit"),
        ("S # E\n#   #", "could be floor or only separate"),
        ("#S #", "no exit"),
        ("see note,1,1\n1,1,1", ":1:1: unknown tile 'see note'"),
        ("@,,a", ":1:3: this cell is empty"),
        ("[\"@a\"]\n[\"a@\"]", "a second grid"),
        (" \n", "empty"),
    ];
    for (text, expected) in cases {
        assert!(refusal(text).contains(expected), "{text:?} gave {:?}", refusal(text));
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert!(refusal(format!("@{}", ".".repeat(1024))).contains("limit of 1024"));
    assert!(refusal(format!("@{}", "\n.".repeat(1024))).contains("limit of 1024"));
    assert!(refusal(vec![b'.'; (16 << 20) + 1]).contains("16 MiB"));
    assert!(refusal("[".repeat(100_000)).contains("nested too deeply"));
    assert!(refusal(format!("Level(grid: {}", "[".repeat(100_000))).contains("nested too deeply"));
    let nested = |deep: usize| format!("Level(grid: {}{})", "[".repeat(deep - 1), "]".repeat(deep - 1));
    assert_eq!([32, 33].map(|deep| refusal(nested(deep)).contains("brackets are nested")), [false, true]);
    assert_eq!(read(format!("@{}", ".".repeat(1023))).content.rows()[0].len(), 1024);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn save_then_load_is_the_identity(maze in any_maze(6, 9), texts: [String; 3], odd in "[\"\\\\“”`\r\n\t\0 /*'é€Жλ]{0,12}", chosen: bool) {
        let [name, author, note] = texts.map(|text| text + &odd);
        let sheet = RawLevel { details: LevelDetails { name, author, note, goal: chosen.then(|| maze.goal()) }, tiles: maze.tiles() };
        let comments = vec!["// \"one".to_owned(), "/* two */".to_owned()];
        let reading = read(sheet.to_ron(&comments));
        prop_assert_eq!((reading.content.sheet(), reading.comments), (sheet.clone(), comments));
        let pack = Pack { name: odd.clone(), author: odd, levels: vec![sheet.level().unwrap(); 2] };
        prop_assert_eq!(SourceText::new("", pack.to_ron(&[]).as_bytes()).unwrap().pack(&Legend::default()).unwrap().content, pack);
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
fn files_of_version_1_open_whole_and_are_written_back_the_same() {
    let (level, pack) =
        (include_str!("../../tests/fixtures/v1/level.ron"), include_str!("../../tests/fixtures/v1/pack.ron"));
    assert_eq!(read(level).content.sheet().to_ron(&[]), level);
    assert_eq!(
        SourceText::new("", pack.as_bytes()).unwrap().pack(&Legend::default()).unwrap().content.to_ron(&[]),
        pack
    );
}

#[test]
fn files_of_version_2_open_whole_and_are_written_back_the_same() {
    let (level, pack) =
        (include_str!("../../tests/fixtures/v2/level.ron"), include_str!("../../tests/fixtures/v2/pack.ron"));
    assert_eq!(read(level).content.rows(), ["a<@1*%!=~~b", "#^_>:######"]);
    assert_eq!(read(level).content.sheet().to_ron(&[]), level);
    let reading = SourceText::new("", pack.as_bytes()).unwrap().pack(&Legend::default()).unwrap();
    assert_eq!(reading.content.to_ron(&[]), pack);
}

#[test]
fn the_five_kinds_are_tiles_only_in_ron_of_version_2_or_none() {
    for ch in "^_<>19*%!=:~".chars() {
        let row = format!("@.{ch}.a");
        let level = read(format!("(grid: [{row:?}])")).content;
        let needs_2 = |text: String| refusal(text).contains("write `version: 2`");
        assert!(needs_2(format!("(version: 1, grid: [{row:?}])")), "{row}");
        assert!(needs_2(format!("Pack(version: 1, levels: [(grid: [{row:?}])])")), "{row}");
        assert!(refusal(format!(".....\n{row}\n.....")).contains("unknown tile"), "{row}");
        for format in [Format::Text, Format::Json, Format::Matrix] {
            assert!(level.export(format, &[]).unwrap_err().starts_with("only RON can hold"), "{row}");
        }
    }
    assert!(
        refusal(format!("(grid: [\"@{}\"])", "*".repeat(40)))
            .contains("40 coins and tolls, and a level has at most 32")
    );
}

#[test]
fn a_tile_without_its_partner_earns_a_warning() {
    let warnings = |row: &str| {
        let sheet = read(format!("(grid: [{row:?}])")).content.sheet();
        sheet.warnings().into_iter().map(|warning| warning.message).collect::<Vec<_>>()
    };
    assert_eq!(
        warnings("@2%=:"),
        [
            "shutter b at row 1, column 2 has no key, so it never shuts",
            "the toll at row 1, column 3 has no coin, so it never opens",
            "the gate at row 1, column 4 has no switch, so it never opens",
            "the gate at row 1, column 5 has no switch, so it never shuts",
        ]
    );
    assert_eq!(warnings("@2%=:b*!"), [""; 0]);
}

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
fn all_that_ron_allows_is_read_as_ron() {
    let long = format!("( /* {} */ ", "x".repeat(5000));
    let openings = [
        "Level /* mine */ (",
        "Level // mine\n(",
        "Level\n\n(",
        "Level\u{200e}(",
        "r#Level(",
        "(r#name: \"x\", ",
        "(name /* its */ : \"x\", ",
        "# ! [ enable(implicit_some /* ] */) ]\nLevel (",
        &long,
    ];
    for opening in openings {
        let reading = read(format!("{opening}r#goal: Exit, grid: [\"@$.a\"]) // last"));
        assert_eq!((reading.form, reading.content.goal()), (Form::Ron, Goal::Exit), "{opening}");
        assert_eq!(reading.comments.last().unwrap(), "// last", "{opening}");
        let newer = format!("{opening}version: 99, grid: [\"@$.a\"])");
        assert!(SourceText::new("", newer.as_bytes()).unwrap().is_newer(), "{opening}");
    }
    assert!(refusal("Maze /* mine */ (goal: Exit, grid: [\"@$.a\"])").contains("found `Maze`"));
    assert_eq!(read("Maze\n(goal: Exit, grid: [\"@$.a\"])").content.goal(), Goal::Exit);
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
