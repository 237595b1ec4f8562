//! Every form reads as the same maze, and every refusal names its cause and place.

use super::{fuzz_check::check_readers, *};
use crate::maze::samples::BEND;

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

/// `text` as people's tools save it or paste it.
fn saved_variants(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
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
    let encoded = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    texts.map(String::into_bytes).into_iter().chain(encoded).collect()
}

#[test]
fn every_form_however_it_is_saved_is_the_same_maze() {
    for (forms, rows) in [(BEND_FORMS, BEND), (CORNER_FORMS, &["@.##", "#..$"])] {
        for bytes in forms.iter().flat_map(|form| saved_variants(form)) {
            assert_eq!(read(&bytes).content.rows(), rows, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn utf_16_without_a_byte_order_mark_and_a_dos_end_mark_are_refused() {
    for form in BEND_FORMS.iter().chain(CORNER_FORMS) {
        let unmarked: Vec<u8> = form.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(read_with(unmarked, &Legend::default()).is_err(), "{form}");
    }
    assert!(refusal(b"@\0a\0").contains("save it as UTF-8"));
    assert!(refusal("@.a\r\n...\r\n\u{1a}").contains(":3:1: unknown tile"));
}

#[test]
fn a_second_byte_order_mark_does_not_hide_that_a_file_is_ron() {
    assert_eq!(read("\u{feff}\u{feff}Level(goal: Exit, grid: [\"@$a\"])").content.goal(), Goal::Exit);
}

#[test]
fn the_fuzzers_check_holds_for_every_form_cut_short_anywhere() {
    let link_payload = r#"{"route":[["Name","","",null,"@./#a"],"RD"]}"#;
    for text in BEND_FORMS.iter().chain(CORNER_FORMS).chain(&[link_payload]) {
        for end in 0..=text.len() {
            check_readers(&text.as_bytes()[..end]);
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
    assert_eq!(read("Maze\n@..m").content.rows(), ["Maze", "@..m"]);
    assert_eq!(read("1 1\n1 1").content.rows(), ["@.", ".$"]);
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
        refusal(format!("(grid: [\"@{}\"])", "*".repeat(40))).contains(
            "33rd coin or toll at row 1, column 34; a level has at most 32 together, and this has 40"
        )
    );
}

#[test]
fn a_tile_without_its_partner_earns_a_warning() {
    let warnings = |row: &str| {
        let raw = read(format!("(grid: [{row:?}])")).content.to_raw();
        raw.warnings().into_iter().map(|warning| warning.with_place()).collect::<Vec<_>>()
    };
    assert_eq!(
        warnings("@2%=:"),
        [
            "shutter b has no key, so it never shuts (row 1, column 2)",
            "a toll has no coin, so it never opens (row 1, column 3)",
            "a gate has no switch, so it never opens (row 1, column 4)",
            "a gate has no switch, so it never shuts (row 1, column 5)",
        ]
    );
    assert_eq!(warnings("@2%=:b*!"), [""; 0]);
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
        let parsed = read(format!("{opening}r#goal: Exit, grid: [\"@$.a\"]) // last"));
        assert_eq!((parsed.form, parsed.content.goal()), (Form::Ron, Goal::Exit), "{opening}");
        assert_eq!(parsed.comments.last().unwrap(), "// last", "{opening}");
        let newer = format!("{opening}version: 99, grid: [\"@$.a\"])");
        assert!(SourceText::new("", newer.as_bytes()).unwrap().refuse_newer().is_err(), "{opening}");
    }
    assert!(refusal("Maze /* mine */ (goal: Exit, grid: [\"@$.a\"])").contains("found `Maze`"));
    assert_eq!(read("Maze\n(goal: Exit, grid: [\"@$.a\"])").content.goal(), Goal::Exit);
}
