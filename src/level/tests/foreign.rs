//! Other people's mazes get the right answer, or a refusal that names the flag that gives it.

use super::*;
use crate::maze::{Cell, Tile};

/// `flags` is as on the command line, without the dashes. `--legend FROM=TO` is `FROM=TO` alone.
fn read_with_flags(text: impl AsRef<[u8]>, flags: &str) -> Result<ParsedFile<Level>, LevelError> {
    let mut legend = Legend::default();
    for (flag, value) in flags.split_whitespace().map(|flag| flag.split_once('=').unwrap()) {
        let cell = || {
            value
                .split_once(',')
                .map(|(row, col)| Cell::new(row.parse::<i32>().unwrap() - 1, col.parse::<i32>().unwrap() - 1))
        };
        let each = |tile: Tile| value.chars().map(move |ch| (ch.to_string(), tile));
        match flag {
            "wall" => legend.tiles.extend(each(Tile::Wall)),
            "floor" => legend.tiles.extend(each(Tile::Floor)),
            "start" => legend.tiles.extend(each(Tile::Start)),
            "exit" => legend.tiles.extend(each(Tile::Exit)),
            "start-at" => legend.start_at = cell(),
            "exit-at" => legend.exit_at = cell(),
            from => drop(legend.tiles.insert(from.into(), Tile::from_char(value.parse().unwrap()).unwrap())),
        }
    }
    read_with(text, &legend)
}

/// Asserts that `text` reads as `rows`, which has `/` between the rows, with a note that contains `note`.
#[track_caller]
fn reads(text: &str, flags: &str, rows: &str, note: &str) {
    let parsed = read_with_flags(text, flags).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(parsed.content.rows().join("/"), rows, "{text}");
    assert!(parsed.guesses().unwrap_or_default().contains(note), "{:?}\n{text}", parsed.guesses());
}

#[track_caller]
fn refuses(text: impl AsRef<[u8]>, flags: &str, words: &str) {
    let said = read_with_flags(&text, flags).map(|parsed| parsed.content.rows()).unwrap_err().one_line();
    assert!(said.contains(words), "{said}\n{}", String::from_utf8_lossy(text.as_ref()));
}

const HOOK: &str = "#@###/#...#/###$#";

#[test]
fn flags_name_another_legend() {
    reads("0 1\n0 0", "wall=1", "@#/.$", "");
    reads("A **\n*  B", "wall=* start=A exit=B", "@.##/#..$", "");
    reads("2,1\n0,3", "wall=1 start=2 exit=3", "@#/.$", "");
}

#[test]
fn the_border_of_a_matrix_tells_its_wall_only_if_the_ends_are_marked() {
    reads("1,P,1,1,1\n1,0,0,0,1\n1,1,1,Q,1", "start=P exit=Q", HOOK, "0 = floor, as its border");
    reads("1S111\n10001\n111E1", "", HOOK, "0 = floor");
    reads("0S000\n01110\n000E0", "", HOOK, "1 = floor");
    reads("10111\n10001\n11101", "start-at=1,2 exit-at=3,4", HOOK, "0 = floor");
    reads("10111\n10001\n11101", "", "@#.../.###./...#$", "--wall 1");
    reads("10111\n10001\n11101", "wall=1", HOOK, "two openings");
    reads("10111\n10001\n11101", "floor=0", HOOK, "two openings");
    reads("2 1 1\n1 0 1\n1 1 3", "start=2 exit=3", "@../.#./..$", "1 = floor");
}

#[test]
fn a_stated_end_is_never_skipped() {
    let statements = [
        "m = [[1,1,1],[0,1,1]]\nstart = (0, 1)\ngoal = (1, 1)",
        "Input: maze = [[1,1,1],[0,1,1]], entrance = [0,1]",
        "{\"start\": [0, 1], \"goal\": [1, 1], \"maze\": [[1,1,1],[0,1,1]]}",
        "{\"maze\": [[1,1,1],[0,1,1]], \"end\": {\"row\": 1, \"col\": 1}}",
        "{\"maze\": [[1,1,1],[0,1,1]], \"source\": 1}",
        "int startRow = 0, startCol = 1;\nint[][] m = {{1,1,1},{0,1,1}};",
        "start=(0,1)\n...\n#..",
        "2 3\n1 2\n2 2\n...\n#..",
        "2 3 1 2 2 2\n\n111\n011",
        "2 3\n1 1 1\n0 1 1\n1 2\n2 2",
        "Goal: 1 1\n```\n111\n011\n```",
        "type octile\nheight 2\nwidth 3\nmap\n..G\nT..",
    ];
    for text in statements {
        refuses(text, "", "--start-at ROW,COL and --exit-at");
        reads(text, "start-at=1,2 exit-at=2,2", ".@./#$.", "");
    }
    refuses(statements[0], "start-at=1,2", "line 3 states the exit");
    refuses("@.a\nexit = (0, 1)", "", "line 2 states the exit");
    reads("S.E\nstart = (0, 1)", "", "@.$", "its mark in the grid is used");
    reads("Start with 2 keys and 3 locks. Goal: 24 moves\n11\n01", "", "@./#$", "");
}

#[test]
fn stated_ends_that_can_only_be_the_corners_are_no_obstacle() {
    for ends in ["start = (0, 0); goal = (1, 2)", "start 1 1, end 3 2", "start = (0, 0)"] {
        reads(&format!("[[1,1,1],[0,1,1]]\n{ends}"), "", "@../#.$", "");
    }
    for ends in ["start = (1, 1); goal = (1, 2)", "start = (1, 1)"] {
        refuses(format!("[[1,1,1],[0,1,1]]\n{ends}"), "", "--start-at");
    }
}

#[test]
fn a_given_place_replaces_the_mark_and_has_to_be_free() {
    reads("@.a.", "start-at=1,4", "..a@", "");
    refuses(
        "@#a",
        "start-at=1,2",
        "the start needs a floor tile at row 1, column 2; that is not floor (wall)",
    );
    refuses("@.a", "exit-at=2,1", "at row 2, column 1; the grid is 3 wide and 1 high");
    assert_eq!(
        read_with_flags("..#", "start-at=1,2 exit-at=1,2").unwrap().content.solve(&Default::default()).par(),
        Some(0)
    );
}

#[test]
fn thin_walls_become_tiles() {
    let drawings = [
        "+---+---+\n| S | E |\n+   +   +\n|       |\n+---+---+",
        "o--o--o\n|S |E |\no  o  o\n|     |\no--o--o",
        "+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+",
        "┌───┬───┐\n│ S │ E │\n│   ╵   │\n│       │\n└───────┘",
        "╔═══╦═══╗\n║ S ║   ║\n║   ║ E ║\n║   ╨   ║\n║       ║\n║       ║\n╚═══════╝",
    ];
    for text in drawings {
        reads(text, "", "#####/#@#$#/#.#.#/#...#/#####", "a cell of the drawing is two moves");
    }
    reads(drawings[0], "wall=+-|", "#####/#@#$#/#.#.#/#...#/#####", "two moves");
    reads("+  +--+\n|\n+--+--+", "", "#@###/#...$/#####", "two openings");
    // A room is not a cell.
    reads("+---+\n|S E|\n+---+", "wall=+-|", "#####/#@.$#/#####", "");
}

#[test]
fn double_width_is_halved_but_thick_walls_are_not() {
    reads("██S ██████\n██      ██\n██████ E██", "", HOOK, "halved");
    reads("##  ######\n##      ##\n######  ##", "", HOOK, "halved");
    reads("##@.\n##.a\n####", "", "##@./##.a/####", "");
    reads("S ##\n## E", "", "@.##/##.$", "");
}

#[test]
fn the_one_character_left_over_is_the_floor() {
    reads("XAXXX\nXOOOX\nXXXBX", "wall=X start=A exit=B", HOOK, "took 'O' as the floor");
    reads("#@###\n#OOO#\n###$#", "", HOOK, "took 'O'");
    reads("#S###\n#___#\n###E#", "", HOOK, "took '_'");
    reads("⬛\u{fe0f}🟢⬛⬛⬛\n⬛⬜\u{fe0f}⬜⬜⬛\n⬛⬛⬛🔴⬛", "wall=⬛\u{fe0f} start=🟢 exit=🔴", HOOK, "");
    reads("#S###\n#_.-#\n###E#", "floor=_-", HOOK, "");
    reads("X XXX\nX   X\nXXX X", "wall=X", HOOK, "");
    reads("@A$", "", "@A$", "");
    refuses("@~~~a", "", "--floor");
}

#[test]
fn unmarked_ends_are_the_openings_or_else_the_corners() {
    reads("# ###\n#   #\n### #", "", HOOK, "two openings; they are row 1, column 2 and row 3, column 4");
    reads("2 3\n..#\n#..", "", "@.#/#.$", "took the corners");
    reads("####\n#..#\n####", "", "####/#@$#/####", "inside the border");
    refuses("#.#\n...\n#.#", "", "--start-at");
}

#[test]
fn other_spellings_of_a_matrix_are_read() {
    let spellings = [
        "1.0,1.0,0.0\n0.0,1.0,1.0",
        "[[1. 1. 0.]\n [0. 1. 1.]]",
        "1e+00 1e+00 0e+00\n0e+00 1e+00 1e+00",
        "[[true, true, false], [false, true, true]]",
        "TRUE TRUE FALSE\nFALSE TRUE TRUE",
        "True, True, False\nFalse, True, True",
        ",0,1,2\n0,1,1,0\n1,0,1,1",
        "0,1,2\n1,1,0\n0,1,1",
        ",0.0,1.0,2.0\n0.0,1,1,0\n1.0,0,1,1",
        "   0  1  2\n0  1  1  0\n1  0  1  1",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,1,0\n\"2\",0,1,1",
        "\"\",\"1\",\"1\",\"0\",\"\"\n\"\",\"0\",\"1\",\"1\",\"\"",
        "{\"tags\": [\"easy\"], \"path\": [[0, 0]], \"grid\": [[1,1,0],[0,1,1]]}",
    ];
    for text in spellings {
        reads(text, "", "@.#/#.$", "");
    }
    refuses("1.5,1\n1,1", "", "unknown tile '1.5'");
}

#[test]
fn spaces_are_floor_beside_an_at_sign_too() {
    reads("#####\n#@# #\n# # #\n# # #\n#  a#\n#####", "", "#####/#@#.#/#.#.#/#.#.#/#..a#/#####", "");
    reads("#@###\n#   #\n###E#", "", HOOK, "E = exit");
}

#[test]
fn an_unknown_tile_or_a_missing_start_names_its_flags() {
    for text in ["#S*#\n#.E#", "[[1,2],[1,1]]", "@.?", "@.@"] {
        refuses(text, "", "--wall, --floor, --start and --exit");
    }
    refuses("#A###\n#   #\n###B#", "", "--start, or its place with --start-at");
    refuses("#S  #", "", "--exit, or its place with --exit-at");
}

#[test]
fn other_programs_files_are_refused_by_name() {
    refuses(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "", "a PNG picture");
    refuses(b"PK\x03\x04\x14\0\0\0\x08\0", "", "as CSV");
    refuses("<?xml version=\"1.0\"?>\n<map version=\"1.10\"></map>", "", "a Tiled map");
    refuses("{\"layers\": [{\"data\": [1, 2]}], \"tilesets\": []}", "", "a Tiled map");
    refuses("{\"defs\": {\"tilesets\": []}, \"levels\": [{\"layerInstances\": []}]}", "", "an LDtk project");
    refuses("(layout: [\"@a\"])", "", "unknown field `layout`; if it holds the maze's rows, call it `grid`");
    reads("BM@.", "", "BM@.", "");
}

#[test]
fn a_name_in_an_old_encoding_is_read_as_it_was_written() {
    for (encoding, name) in
        [(encoding_rs::WINDOWS_1251, "Тёмный лабиринт"), (encoding_rs::WINDOWS_1252, "Der große Irrgarten")]
    {
        let text = format!("Level(name: \"{name}\", grid: [\"@a\"])");
        assert_eq!(read_with_flags(encoding.encode(&text).0, "").unwrap().content.name(), name);
    }
}

#[test]
fn a_legend_maps_characters_numbers_and_empty_cells_to_any_tile() {
    reads("S..\n0.F", "S=@ F=$ 0=# .=~", "@~~/#~$", "");
    reads("2 4 5 3", "2=@ 3=$ 4=a 5=A", "@aA$", "");
    reads("@ctsgiwa", "c=* t=% s=! g== i=~ w=<", "@*%!=~<a", "");
    let numbers = "395=# -1=. 12=@ 2147483650=$";
    for text in [
        "395,12,395\n395,-1,2147483650",
        "395 12 395\n395 -1 2147483650",
        "[[395,12,395],[395,-1,2147483650]]",
    ] {
        reads(text, numbers, "#@#/#.$", "");
        refuses(text, "", "unknown tile '395'");
    }
    reads(",S,\n,,\nX,E,", "=. X=#", ".@./.../#$.", "");
    reads("X\tS\t\nX\t\tE", "=. X=#", "#@./#.$", "");
    refuses("X,S,X\nX,,E", "X=#", "this cell is empty");
    refuses("X,S,X\nX,,E", "X=#", "--legend");
    refuses("1,2\n1,1", "7=@", "there is no start '7'");
}

#[test]
fn a_matrix_that_is_likely_the_other_way_round_says_so() {
    reads(
        "S,1,0\n0,1,0\n0,0,E",
        "",
        "@.#/#.#/##$",
        "only the other way round; if 1 is the wall, pass --wall 1",
    );
    assert_eq!(read_with_flags("S,1,0\n0,1,0\n0,1,E", "").unwrap().doubt(), None);
    reads("1S111\n10C01\n111E1", "floor=C", HOOK, "as its border");
}

#[test]
fn a_word_that_would_bring_a_lock_with_no_key_is_a_title() {
    for title in ["Maze", "MAZE", "Labyrinth"] {
        reads(&format!("{title}\n@..b"), "", "@..b", "skipped the title on line 1");
    }
    for (text, flags, rows) in [
        ("Abc\n@.a", "", "Abc/@.a"),
        ("abc\n@..", "", "abc/@.."),
        ("AOOX\nXXOB", "wall=X start=A exit=B", "@..#/##.$"),
    ] {
        reads(text, flags, rows, "");
    }
}

#[test]
fn every_kind_of_box_drawing_reads_as_the_light_kind() {
    let light = "─│┌┐└┘├┤┬┴╴╵╶╷";
    for drawing in [
        "╷ ┌───┐\n│ │   │\n│ ╵ ╷ │\n│   │ │\n└───┘ ╵",
        "╶───┬───┐\n    │   │\n╷   ╵   │\n│        \n└───────╴",
        "┌─┬───┐\n│S│  E│\n│ │ ╶─┤\n│     │\n└─────┘",
    ] {
        let rows = read(drawing).content.rows().join("/");
        for kind in ["━┃┏┓┗┛┣┫┳┻╸╹╺╻", "═║╔╗╚╝╠╣╦╩═║═║", "─│╭╮╰╯├┤┬┴╴╵╶╷", "┄┆┌┐└┘├┤┬┴╴╵╶╷"]
        {
            let redrawn = |ch: char| {
                light.chars().zip(kind.chars()).find(|&(from, _)| from == ch).map_or(ch, |(_, to)| to)
            };
            reads(&drawing.chars().map(redrawn).collect::<String>(), "", &rows, "two moves");
        }
    }
}

#[test]
fn underscore_mazes_and_tiled_layers_on_one_line_are_refused_by_name() {
    for flags in ["", "wall=_|"] {
        refuses(" _____\n  |_  |\n|_ _ _ ", flags, "an underscore maze");
    }
    for text in [
        "1,1,1,0,0,1,1,1,1",
        "[1, 1, 1, 0, 0, 1, 1, 1, 1]",
        r#"{"width":2,"data":[1,0,0,1]}"#,
        r#"{"layers":[{"type":"tilelayer"}]}"#,
    ] {
        refuses(text, "", "a Tiled map");
    }
}
