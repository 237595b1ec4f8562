//! The game in a real window under Xvfb, driven by xdotool. What it did is read from the window's title
//! and from the files that it wrote. `scripts/test` runs these.

use std::{
    io::{BufRead, BufReader},
    process::Child,
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use bevy::math::Vec2;
use keymaze::Headless;

use super::*;

/// Software rendering takes every core, so one window runs at a time.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    game: Option<Running>,
    _server: Running,
    display: String,
    folder: Folder,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    fn new() -> Self {
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let (mut server, mut number) = (Running(xvfb.spawn().expect("Xvfb is installed")), String::new());
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            game: None,
            _server: server,
            display: format!(":{}", number.trim()),
            folder: Folder::new(),
            _turn,
        }
    }

    fn tool(&self, program: &str, arguments: &str) -> String {
        let output =
            Command::new(program).args(arguments.split_whitespace()).env("DISPLAY", &self.display).output();
        String::from_utf8(output.unwrap_or_else(|_| panic!("{program} is installed")).stdout).unwrap()
    }

    fn xdotool(&self, arguments: &str) -> String {
        self.tool("xdotool", arguments)
    }

    /// Kills the game that is running, if one is.
    fn start(&mut self, arguments: &str, title: &str) {
        self.game = None;
        // Tests that run in a shell's background would pass on its deafness to Ctrl+C.
        let mut game = Command::new("env");
        game.args(["--default-signal=INT", env!("CARGO_BIN_EXE_keymaze")]);
        self.game = Some(Running(
            self.folder
                .prepare(game, arguments)
                .env("DISPLAY", &self.display)
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        ));
        self.see(title);
        self.xdotool("search --onlyvisible --class keymaze windowmove 0 0 windowfocus --sync");
    }

    fn wait_for(&self, what: &str, done: impl Fn() -> bool) {
        let began = Instant::now();
        while !done() {
            assert!(
                began.elapsed() < Duration::from_secs(90),
                "waited in vain for {what}; the title is {}",
                self.title()
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    fn title(&self) -> String {
        self.xdotool("search --onlyvisible --class keymaze getwindowname")
    }

    /// The window's title sums up the screen.
    fn see(&self, words: &str) {
        self.wait_for(words, || self.title().contains(words));
    }

    fn walk(&self, moves: &str) {
        let arrow = |step| ["Up ", "Down ", "Left ", "Right "]["UDLR".find(step).unwrap()];
        self.xdotool(&format!("key --delay 5 {}", moves.chars().map(arrow).collect::<String>()));
    }

    /// The same game without a window, which can say where things are on the screen.
    fn twin(&self, command: &str, file: Option<&str>) -> Headless {
        Headless::start(
            command,
            file.map(|file| self.folder.path(file)).as_deref(),
            &self.folder.path("twin"),
        )
    }

    fn drag(&self, from: Vec2, to: Vec2) {
        let [from, to] = [from, to].map(|point| format!("mousemove {:.0} {:.0}", point.x, point.y));
        self.xdotool(&format!("{from} mousedown 1 sleep 0.1 {to} mouseup 1"));
    }

    /// Rests long enough for the game to fall asleep, and then holds the key as a finger does.
    fn tap(&self, key: &str, millis: u32) {
        self.xdotool(&format!("sleep 2.5 keydown {key} sleep {} keyup {key}", f64::from(millis) / 1000.0));
    }

    /// What the title says once nothing more is going to happen.
    fn title_at_rest(&self) -> String {
        std::thread::sleep(Duration::from_millis(1500));
        self.title()
    }

    fn click(&self, at: Vec2) {
        self.drag(at, at);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn a_level_is_won_at_par_with_the_arrow_keys() {
    let mut desktop = Desktop::new();
    desktop.start("play bend.ron", "0 moves, par 8");
    desktop.walk("RRRDDLLL");
    desktop.see("won in 8 moves, par 8");
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn a_detour_is_reviewed_and_retried_to_par_and_the_record_outlives_a_kill() {
    let mut desktop = Desktop::new();
    desktop.start("play bend.ron", "par 8");
    desktop.walk("RRRLRDDLLL");
    desktop.see("won in 10 moves");
    desktop.xdotool("key v");
    desktop.see("review, 2 lost");
    desktop.xdotool("key h r");
    desktop.see("3 moves");
    desktop.walk("DDLLL");
    desktop.wait_for("three stars", || {
        desktop.folder.read("home/progress/a96e40835ce2241e.ron").contains("stars: 3")
    });
    desktop.start("play bend.ron", "0 moves, par 8, best 8");
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn cloister_is_planned_key_by_key_and_walked_to_par() {
    let mut desktop = Desktop::new();
    let mut levels =
        walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/levels")).into_iter().flatten();
    let cloister = levels.find(|file| file.path().to_string_lossy().ends_with("cloister.ron")).unwrap();
    fs::copy(cloister.path(), desktop.folder.path("cloister.ron")).unwrap();
    let best = desktop.folder.run("solve cloister.ron --json").json();
    let rows = keymaze::Level::load(cloister.path()).unwrap().rows();
    let mut twin = desktop.twin("play", Some("cloister.ron"));
    twin.press("t");

    desktop.start("play cloister.ron", "0 moves, par");
    desktop.tap("t", 100);
    desktop.see("plan of 0 moves");
    for key in best["key_order"].as_str().unwrap().chars() {
        let (row, col) = (0..).zip(&rows).find_map(|(row, tiles)| Some((row, tiles.find(key)?))).unwrap();
        desktop.click(twin.point_of_cell(row, col as i32));
    }
    desktop.see(&format!("plan of {} moves, wins", best["moves"]));
    desktop.tap("g", 100);
    desktop.see(&format!("won in {0} moves, par {0}", best["moves"]));
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn a_level_is_drawn_with_the_mouse_tried_and_saved() {
    let mut desktop = Desktop::new();
    desktop.start("edit new.ron", "editor, not a level yet");
    let twin = desktop.twin("edit", Some("new.ron"));
    let cell = |row, col| twin.point_of_cell(row, col);
    desktop.drag(cell(0, 5), cell(6, 5));
    for (tile, place) in [(twin.point_of("Start"), cell(1, 1)), (twin.point_of("Exit"), cell(1, 9))] {
        desktop.click(tile);
        desktop.click(place);
    }
    desktop.see("editor, par 20");
    desktop.click(twin.point_of("Play"));
    desktop.see("0 moves, par 20");
    desktop.xdotool("key Escape");
    desktop.see("editor, par 20, unsaved");
    desktop.xdotool("key ctrl+s");
    desktop.wait_for("the file", || desktop.folder.path("new.ron").exists());
    assert_eq!(desktop.folder.run("solve new.ron --json").json()["moves"], 20);
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn a_level_with_every_kind_is_drawn_lost_reviewed_retried_and_won_at_par() {
    let mut desktop = Desktop::new();
    desktop.folder.write("row.ron", r#"(grid: ["..........."])"#);
    desktop.start("edit row.ron", "editor, not a level yet");
    for key in "a less at alt+a asterisk percent exclam equal asciitilde asciitilde b".split(' ') {
        desktop.xdotool(&format!("key --delay 100 {key} Right"));
    }
    desktop.see("editor, par 14");
    desktop.xdotool("key F5");
    desktop.see("0 moves, par 14");
    desktop.walk("RRRLLLLL");
    desktop.see("8 moves, stuck");
    desktop.xdotool("key v");
    desktop.see("review, stuck after move 7");
    desktop.xdotool("key r");
    desktop.see("6 moves, par 14");
    desktop.xdotool("key z z z");
    desktop.see("3 moves");
    desktop.walk("RRRLLLLLLLL");
    desktop.see("won in 14 moves, par 14");
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn a_killed_editor_loses_neither_the_file_nor_the_strokes() {
    let mut desktop = Desktop::new();
    desktop.start("edit bend.ron", "editor, par 8");
    desktop.xdotool("key Down period");
    let copies = || fs::read_dir(desktop.folder.path("home/recovery")).into_iter().flatten().flatten();
    desktop.wait_for("the recovery copy", || {
        copies().any(|copy| copy.path().extension() == Some("ron".as_ref()))
    });
    desktop.start("edit bend.ron", "editor, par 8");
    assert_eq!(desktop.folder.read("bend.ron"), BEND);
    desktop.xdotool("key Return");
    desktop.see("editor, par 6, unsaved");
    desktop.xdotool("key ctrl+s");
    desktop.wait_for("the save", || desktop.folder.read("bend.ron").contains("\".##.#\""));
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn blocking_a_cell_in_the_lab_gives_the_longer_answer() {
    let mut desktop = Desktop::new();
    desktop.start("lab", "lab, step 0");
    desktop.xdotool("key period period period space");
    desktop.see("lab, 8 moves");
    desktop.click(desktop.twin("lab", None).point_of_cell(3, 2));
    desktop.see("lab, 12 moves");
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn the_keys_work_on_french_and_russian_layouts() {
    for layout in ["fr", "ru"] {
        let mut desktop = Desktop::new();
        desktop.tool("setxkbmap", layout);
        desktop.start("play bend.ron", "par 8");
        // By X11's key codes: D three times, then Z, as a US keyboard has them.
        desktop.xdotool("key 40 40 40");
        desktop.see("3 moves");
        desktop.xdotool("key 52");
        desktop.see("2 moves");
    }
}

#[test]
#[ignore = "needs Xvfb; scripts/test runs it"]
fn without_a_graphics_driver_the_game_says_so() {
    let desktop = Desktop::new();
    let mut command = desktop.folder.command("play");
    let output = command
        .env("DISPLAY", &desktop.display)
        .env("VK_ICD_FILENAMES", "none")
        .env("VK_DRIVER_FILES", "none")
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("needs a graphics driver")
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn after_a_rest_a_tap_is_one_move_or_one_undo_and_a_held_key_repeats() {
    let mut desktop = Desktop::new();
    desktop.folder.write("long.txt", "@..............a");
    desktop.start("play long.txt", "0 moves, par 15");
    for millis in [80, 100, 120, 140, 160, 180] {
        desktop.tap("Right", millis);
    }
    assert!(desktop.title_at_rest().contains(" 6 moves"), "{}", desktop.title());
    desktop.tap("z", 150);
    assert!(desktop.title_at_rest().contains(" 5 moves"), "{}", desktop.title());
    desktop.xdotool("keydown Right");
    desktop.see("won in 15 moves");
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn after_a_rest_a_tap_is_one_step_in_a_menu_and_a_click_is_one_click() {
    let mut desktop = Desktop::new();
    desktop.start("", "keymaze");
    // From Play, past Levels and Daily, to Editor.
    for millis in [80, 130, 180] {
        desktop.tap("Down", millis);
    }
    desktop.tap("Return", 120);
    desktop.see("editor, not a level yet");
    desktop.xdotool("key at Right a Right b");
    desktop.see("par 2");
    let undo = desktop.twin("edit", None).point_of("Undo");
    desktop.xdotool(&format!(
        "mousemove {:.0} {:.0} sleep 2.5 mousedown 1 sleep 0.12 mouseup 1",
        undo.x, undo.y
    ));
    assert!(desktop.title_at_rest().contains("par 1,"), "{}", desktop.title());
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn ctrl_counts_when_it_is_sticky_or_was_down_before_the_window_had_the_focus() {
    let mut desktop = Desktop::new();
    desktop.start("edit bend.ron", "editor, par 8");
    desktop.xdotool("key Down period");
    desktop.see("par 6, unsaved");
    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.xdotool(&format!("mousemove 0 0 windowfocus {root} sleep 0.5 keydown ctrl sleep 0.2"));
    desktop.xdotool("search --onlyvisible --class keymaze windowfocus --sync");
    desktop.xdotool("sleep 0.5 key 39 keyup ctrl");
    desktop.wait_for("the save", || desktop.folder.read("bend.ron").contains("\".##.#\""));

    desktop.xdotool("key Right period");
    desktop.tool("xkbset", "sticky -twokey");
    desktop.xdotool("key ctrl sleep 0.3 key 39");
    desktop.wait_for("the second save", || desktop.folder.read("bend.ron").contains("\"..#.#\""));
}

#[test]
#[ignore = "needs Xvfb and xdotool; scripts/test runs it"]
fn ctrl_c_in_the_terminal_ends_a_resting_game_without_an_error() {
    let mut desktop = Desktop::new();
    desktop.start("play bend.ron", "par 8");
    desktop.title_at_rest();
    let mut game = desktop.game.take().unwrap();
    desktop.tool("sh", &format!("-c kill${{IFS}}-INT${{IFS}}{}", game.0.id()));
    // Left alone, a resting game would not run another frame for a minute.
    let began = Instant::now();
    assert_eq!(game.0.wait().unwrap().code(), Some(130));
    assert!(began.elapsed() < Duration::from_secs(30));
}
