use serde_json::{Value, json};

use super::*;

#[track_caller]
fn assert_has(value: &Value, fields: Value) {
    for (name, wanted) in fields.as_object().unwrap() {
        assert_eq!(value.get(name), Some(wanted), "{name} in {value}");
    }
}

#[test]
fn solve_gives_par_the_route_and_a_drawing() {
    let folder = Folder::new();
    let solved = json!({"status": "solved", "moves": 8, "cells": 9, "route": "RRRDDLLL", "key_order": "ab", "engine": "bfs", "reason": null});
    assert_has(&folder.run("solve bend.ron --json").json(), solved);
    assert_has(
        &folder.run("solve bend.ron --after rrr --json").json(),
        json!({"moves": 5, "key_order": "b"}),
    );
    assert_has(&folder.pipe("solve - --goal exit --json", "a.@$").json(), json!({"route": "R"}));
    assert!(folder.run("solve bend.ron").out.ends_with("@ → a ↓ #\n# # # ↓ #\nb ← A ← B\n"));
}

#[test]
fn each_kind_of_answer_has_its_exit_code() {
    let folder = Folder::new();
    let unsolvable = folder.pipe("solve - --json", "[[0,1],[1,1]]");
    assert_has(
        &unsolvable.json(),
        json!({"status": "unsolvable", "moves": -1, "cells": -1, "reason": "the start is a wall"}),
    );
    assert_has(
        &folder.pipe("solve - --timeout 0 --json", "@.a").json(),
        json!({"status": "solved", "moves": 2}),
    );
    assert_has(
        &folder.pipe("hint - --timeout 0 --json", "@.a").json(),
        json!({"status": "solved", "route": "RR"}),
    );
    let unproven = folder.pipe("hint - --max-memory 0 --json", "a@.b");
    assert_has(&unproven.json(), json!({"status": "undecided", "route": null, "best_route": "LRRR"}));
    let undecided = folder.pipe("solve - --max-memory 0 --json", "a@.b");
    assert_has(
        &undecided.json(),
        json!({"status": "undecided", "moves": null, "route": null, "best_route": "LRRR"}),
    );
    let blocked = folder.run("solve bend.ron --after RD");
    assert!(blocked.err.contains("move 2 (D) walks into a wall"));
    assert_eq!(
        [unsolvable.code, blocked.code, undecided.code, folder.run("solve missing.ron").code],
        [1, 2, 3, 2]
    );
}

#[test]
fn a_broken_level_is_shown_at_its_place() {
    let folder = Folder::new();
    folder.write("bad.ron", "Level(\n  grid: [\"@?\"],\n)");
    let ran = folder.run("solve bad.ron");
    assert!(
        ran.out.is_empty()
            && ran.err.contains(" --> bad.ron:2:12\n  |\n2 |   grid: [\"@?\"],\n  |            ^"),
        "{}",
        ran.err
    );
}

#[test]
fn a_legend_maps_any_symbol_to_any_tile() {
    let folder = Folder::new();
    let solve = |flags: &str, maze: &str| folder.pipe(&format!("solve - --json {flags}"), maze);
    let numbers = solve("--legend 395=# --legend 12=@ --legend K=a --legend =~", "12,,,K\n395,395,395,395");
    assert_has(&numbers.json(), json!({"moves": 1, "cells": 4}));
    let legend = "--legend 395=# --legend 7=. --legend 23=@ --legend 94=$";
    for width in 2..=6 {
        let row = |first: &str, rest: &str| format!("{first}{}\n", format!(",{rest}").repeat(width - 1));
        let maze = [row("23", "395"), row("7", "395"), row("7", "395"), row("94", "395")].concat();
        for separator in [",", " "] {
            assert_has(&solve(legend, &maze.replace(',', separator)).json(), json!({"route": "DDD"}));
        }
    }
    assert_has(&solve(legend, "23.0,7.0,9.4e+01\n395,395.0,395").json(), json!({"route": "RR"}));
    for (top, words) in [("395,395,395\n", "a blank line"), ("about 395,395,395", "unknown tile 'about 395'")]
    {
        let ran = solve(legend, &format!("{top}\n23,7,94\n395,395,7"));
        assert!(ran.code == 2 && ran.err.contains(words), "{}", ran.err);
    }
    assert_has(&solve("--legend ==. --legend -==", "@==a-").json(), json!({"moves": 3}));
    let refusals = [
        ("--legend X=. --wall X", "'X' is named twice in the legend"),
        ("--legend X", "FROM=TO"),
        ("--legend X=?", "'?'"),
        ("--legend X=.", "unknown tile '+'"),
    ];
    for (flags, words) in refusals {
        let ran = solve(flags, "@X.+a");
        assert!(
            ran.code == 2 && ran.err.contains(words) && ran.err.contains("legend"),
            "{flags}: {}",
            ran.err
        );
    }
}

#[test]
fn every_command_shows_the_warnings_of_a_level() {
    let folder = Folder::new();
    folder.write("maze.txt", "K.S.E");
    for command in ["solve", "hint", "review", "suggest", "convert", "link", "render -o maze.svg"] {
        let moves = if command == "review" { "RR" } else { "" };
        let ran =
            folder.run(format!("{command} maze.txt {moves} --start S --exit E").replace("  ", " ").trim());
        assert!(ran.code == 0 && ran.err.contains("warning: lock K has no key"), "{command}: {}", ran.err);
    }
}

#[test]
fn hint_and_review_give_their_figures() {
    let folder = Folder::new();
    let hint = json!({"status": "solved", "remaining": 8, "lost": 2, "next_key": "a", "next_move": "R", "route": "RRRDDLLL"});
    assert_has(&folder.run("hint bend.ron --after RL --json").json(), hint);
    let review = json!({"moves": 10, "optimal": 8, "won": true, "costs": [0, 2, 0, 0, 0, 0, 0, 0, 0, 0], "order_loss": 0, "walking_loss": 2});
    assert_has(&folder.run("review bend.ron RL RRRDDLLL --json").json(), review);
    let leg = |from: &str, to: &str, moves: usize, shortest: usize| json!({"from": from, "to": to, "moves": moves, "shortest": shortest, "order_loss": 0, "walking_loss": moves - shortest});
    assert_eq!(
        folder.run("review bend.ron RL RRRDDLLL --json").json()["legs"],
        json!([leg("start", "a", 4, 2), leg("a", "b", 6, 6)])
    );
    assert_eq!(folder.run("review bend.ron RRRL --json").json()["legs"], json!([leg("start", "a", 2, 2)]));
    assert_has(&folder.run("review bend.ron RL --json").json(), json!({"won": false, "walking_loss": null}));
    let stuck = folder.pipe("hint - --json", "@Aa");
    assert_has(&stuck.json(), json!({"status": "unsolvable", "remaining": null}));
    assert_eq!(stuck.code, 1);
}

#[test]
fn check_visits_every_level_and_exits_with_the_worst() {
    let folder = Folder::new();
    folder.write("README.md", "Some levels of mine.");
    folder.write("more/keyless.txt", "@aB");
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path("more/loop")).unwrap();
    assert_eq!([folder.run("check .").code, folder.run("check . --strict").code], [0, 2]);
    folder.write("more/stuck.ron", "(grid: [\"@Aa\"])");
    assert_eq!(folder.run("check .").code, 1);
    folder.write("more/torn.ron", "Level(");
    let ran = folder.run("check . --json");
    let statuses: Vec<Value> =
        ran.json().as_array().unwrap().iter().map(|entry| entry["status"].clone()).collect();
    assert_eq!((ran.code, json!(statuses)), (2, json!(["solved", "solved", "unsolvable", "invalid"])));
}

#[test]
fn convert_writes_each_form_and_refuses_what_would_lose_something() {
    let folder = Folder::new();
    assert_eq!(folder.run("convert bend.ron --to text").out, "@.a.#\n###.#\nb.A.B\n");
    assert_eq!(folder.pipe("convert - --to matrix", "@#\n.$").out, "[\n  [1,0],\n  [1,1]\n]\n");
    assert!(folder.run("convert bend.ron --to matrix").err.contains("it has keys or locks"));
    assert!(folder.pipe("convert -", "[[1]]").err.contains("the start and the exit are the same cell"));
    assert!(folder.pipe("convert - -o bend.ron", "@a").err.contains("--force"));
    assert_eq!(folder.read("bend.ron"), BEND);
    assert_eq!(folder.pipe("convert - -o bend.ron --force", "@a").code, 0);
    folder.write("newer.ron", "Level(version: 3)");
    assert_eq!(
        (folder.run("convert bend.ron -o newer.ron --force").code, folder.read("newer.ron").as_str()),
        (2, "Level(version: 3)")
    );
}

#[test]
fn a_name_stays_text_in_pictures_and_in_the_terminal() {
    let folder = Folder::new();
    folder.write(
        "odd.ron",
        &("// \u{1b}[2J\u{9b}\n".to_owned() + r#"(name: "</text><b>&\u{1b}[2J\u{9b}", grid: ["@.a"])"#),
    );
    assert!(folder.run("convert odd.ron").out.starts_with("// \\u{1b}[2J\\u{9b}\n"));
    assert_eq!(
        [
            folder.run("render odd.ron --route -o odd.svg").code,
            folder.run("render odd.ron --route -o odd.png").code
        ],
        [0, 0]
    );
    assert!(folder.read("odd.svg").contains("<title>&lt;/text&gt;&lt;b&gt;&amp;\u{fffd}[2J\u{fffd}</title>"));
    assert!(fs::read(folder.path("odd.png")).unwrap().starts_with(b"\x89PNG"));
    for command in ["solve odd.ron", "check odd.ron --json", "convert odd.ron"] {
        assert!(!folder.run(command).out.contains(['\u{1b}', '\u{9b}']));
    }
}

#[test]
fn the_note_of_a_generated_level_makes_it_again() {
    let folder = Folder::new();
    let level = folder.run("generate --size 9x7 --keys 3 --difficulty hard").out;
    let command = level.split("Made by: keymaze ").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(folder.run(command).out, level);
    assert_eq!(folder.run("generate --size 5x5 --keys 20").code, 2);
}

#[test]
fn a_level_that_is_made_with_a_twist_is_checked_with_the_twist_first() {
    let folder = Folder::new();
    assert_eq!(folder.run("generate --twist --seed 1 --keys 3 --tiles ice -o made.ron").code, 0);
    let report = folder.run("check made.ron").out;
    let first_finding = report.lines().skip(1).find(|line| !line.starts_with("  goal:")).unwrap();
    assert!(first_finding.starts_with("  Twist") && first_finding.contains("is a brake"), "{report}");
    assert!(folder.run("check made.ron --json").out.contains(r#""kind":"brake""#));
    assert_eq!(folder.run("generate --twist --tiles arrows").code, 2);
}

#[test]
fn daily_prints_a_days_level_and_refuses_what_is_no_day_of_the_calendar() {
    let folder = Folder::new();
    let (date, rows) =
        include_str!("../fixtures/v1/daily-levels.txt").lines().next().unwrap().split_once(' ').unwrap();
    assert_eq!(
        keymaze::Level::parse(folder.run(&format!("daily {date}")).out).unwrap().rows().join("/"),
        rows
    );
    assert!(keymaze::Level::parse(folder.run("daily").out).is_ok());
    for (date, cause) in
        [("2025-12-31", "the first is that of Thursday 1 January 2026"), ("2027-02-30", "such as")]
    {
        let run = folder.run(&format!("daily {date}"));
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}

#[test]
fn endless_input_is_refused_and_a_closed_pipe_is_quiet() {
    let folder = Folder::new();
    let mut child = folder.command("solve -").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    while input.write_all(&[b'.'; 1 << 16]).is_ok() {}
    assert!(String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap().contains("16 MiB"));

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.command("solve bend.ron").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_game_says_what_still_works() {
    let ran = Folder::new().run("play bend.ron");
    assert!(ran.code == 2 && ran.err.contains("solve, check") && ran.err.lines().count() == 1, "{}", ran.err);
}

#[cfg(unix)]
#[test]
fn writing_to_dev_stdout_adds_to_a_log_and_does_not_replace_it() {
    let folder = Folder::new();
    folder.write("log", "earlier\n");
    let log = fs::File::options().append(true).open(folder.path("log")).unwrap();
    let mut command = folder.command("convert bend.ron --to text -o /dev/stdout --force");
    assert!(command.stdout(log).status().unwrap().success());
    assert_eq!(folder.read("log"), "earlier\n@.a.#\n###.#\nb.A.B\n");
}

#[test]
fn being_stuck_is_unsolvable_from_there_while_the_review_describes_the_level() {
    let folder = Folder::new();
    folder.write("toll.ron", r#"(grid: ["%*@%~~a"])"#);
    let solved = folder.run("solve toll.ron --json").json();
    assert_eq!((&solved["moves"], &solved["cells"]), (&4.into(), &7.into()));
    assert_eq!(folder.run("solve toll.ron --after LL").code, 1);
    let hint = folder.run("hint toll.ron --after LLRR --json");
    assert_eq!((hint.code, &hint.json()["status"]), (1, &"unsolvable".into()));
    assert_eq!((&hint.json()["stuck"], &hint.json()["undo"]), (&true.into(), &3.into()));
    let review = folder.run("review toll.ron LLRR --json");
    assert_eq!((review.code, &review.json()["fatal_move"]), (0, &2.into()));
    assert_eq!(review.json()["costs"], serde_json::json!([0]));
    let critique = &folder.run("check toll.ron --json").json()[0]["critique"];
    assert_eq!((&critique["trap"], &critique["nearest_first_stuck"]), (&().into(), &true.into()));
}

#[test]
fn an_undecided_level_of_the_five_kinds_is_not_said_to_be_winnable() {
    let folder = Folder::new();
    let coins = "*.".repeat(14);
    folder.write("mint.ron", &format!(r###"(grid: ["%{coins}##", "@{coins}=a"])"###));
    assert_eq!(folder.run("solve mint.ron --max-memory 1").code, 1);
    let ran = folder.run("solve mint.ron --timeout 0");
    assert_eq!(ran.code, 3);
    assert!(ran.out.contains("it is not known whether it can be won"), "{}", ran.out);
}

#[test]
fn the_terminal_and_pictures_show_a_shutter_by_its_letter() {
    let folder = Folder::new();
    folder.write("shutter.ron", r#"(grid: ["b@2~a"])"#);
    assert!(folder.run("solve shutter.ron").out.contains("b @ ⓑ ~ a\n\nⓐ shutter of key a, ~ ice"));
    folder.run("render shutter.ron -o shutter.svg");
    let svg = folder.read("shutter.svg");
    let mut letters: Vec<&str> =
        svg.split("scale(.01 -.01)").skip(1).filter_map(|path| path.split('/').next()).collect();
    assert_eq!(letters.len(), 3);
    letters.sort_unstable();
    letters.dedup();
    assert_eq!(letters.len(), 2, "the shutter has the letter of a key");
    folder.write("shutter.ron", r#"(grid: ["b@2~c"])"#);
    folder.run("render shutter.ron -o other.svg");
    let other = folder.read("other.svg");
    let counts = letters.iter().map(|letter| other.matches(letter).count());
    assert_eq!((counts.clone().min(), counts.max()), (Some(0), Some(2)), "that key is b");
}

#[test]
fn suggest_gives_grids_whose_figures_check_confirms() {
    let folder = Folder::new();
    folder.write("flat.txt", "a.@..b.$\n........");
    let suggestions = folder.run("suggest flat.txt --pin 1,3 --json").json();
    assert!(suggestions.as_array().unwrap().len() > 1);
    for suggestion in suggestions.as_array().unwrap() {
        assert!(
            suggestion["grid"][0].as_str().unwrap().find('@') == Some(2) && suggestion["words"].is_string()
        );
        folder.write("better.json", &suggestion["grid"].to_string());
        let checked = &folder.run("check better.json --json").json()[0];
        assert_eq!(
            (&checked["moves"], &checked["critique"]["trap"]),
            (&suggestion["moves"], &suggestion["trap"])
        );
    }
    assert_eq!(
        ["--pin 3,1", "--pin 0,1"].map(|pin| folder.run(&format!("suggest flat.txt {pin}")).code),
        [2, 2]
    );
}

#[test]
fn a_link_stands_in_for_its_file() {
    let folder = Folder::new();
    let code = folder.run("link bend.ron").out.trim().to_string();
    let link = folder.run("link bend.ron --base https://example.org/game/").out.trim().to_string();
    assert_eq!(link, format!("https://example.org/game/#{code}"));
    for given in [&code, &link] {
        assert_has(&folder.run(&format!("solve {given} --json")).json(), json!({"route": "RRRDDLLL"}));
        assert_has(&folder.run(&format!("check {given} --json")).json()[0], json!({"moves": 8}));
        assert_eq!(folder.run(&format!("convert {given}")).out, folder.run("convert bend.ron").out);
    }
    let cut = folder.run(&format!("solve {}", &link[..link.len() - 4]));
    assert!(cut.code == 2 && cut.err.contains("cut short"), "{}", cut.err);
}

#[test]
fn a_foreign_legend_names_the_goal_and_the_par_with_optional_keys() {
    let ran = Folder::new().pipe("solve - --start 0 --exit 1", "a..0.1");
    assert!(ran.out.contains("8 moves") && ran.out.contains("goal:  Collect the key, then reach the exit"));
    assert!(ran.err.contains("--goal exit, and par is 2"), "{}", ran.err);
}

#[test]
fn check_gives_a_level_the_same_verdict_whatever_lies_beside_it() {
    let folder = Folder::new();
    let open = format!(
        "@{}\n{}{}a\n",
        ".".repeat(299),
        format!("{}\n", ".".repeat(300)).repeat(298),
        ".".repeat(299)
    );
    folder.write("far.txt", &open.replacen('.', "b", 1).replacen("..\n", ".c\n", 1));
    let verdict = |arguments: &str| {
        let mut command = folder.command(&format!("check --json --max-memory 12 far.txt {arguments}"));
        let printed = command.env("RAYON_NUM_THREADS", "16").output().unwrap().stdout;
        serde_json::from_slice::<Value>(&printed).unwrap()[0]["moves"].clone()
    };
    assert_eq!([verdict(""), verdict(&"bend.ron ".repeat(15))], [598, 598]);
    let too_little = folder.run("solve far.txt --max-memory 3");
    assert!(too_little.code == 2 && too_little.err.contains("takes up to 4 MiB"), "{}", too_little.err);
    for (command, work) in [("hint far.txt", "advice on"), ("render far.txt -o far.png", "drawing")] {
        let refused = folder.run(&format!("{command} --max-memory 4"));
        assert!(refused.code == 2 && refused.err.contains(work), "{}", refused.err);
    }
}
