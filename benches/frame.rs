//! What a move, a stroke and a level change cost the frame thread: `cargo bench --features harness --bench frame`.
//!
//! The game runs without a renderer, so a figure is a whole frame but for the drawing.

mod common;

use std::path::{Path, PathBuf};

use bevy::prelude::MouseButton;
use common::{open_grid, time};
use keymaze::Headless;
use rand_pcg::{Pcg32, rand_core::Rng};

const FRAMES: usize = 1001;

fn level_file(folder: &Path, side: usize) -> PathBuf {
    let mut rows = open_grid(side).rows();
    // Room to step back and forth beside the start, and a tile to paint.
    rows[0].replace_range(1..4, "...");
    let path = folder.join(format!("{side}.ron"));
    std::fs::write(&path, format!("Level(grid: {rows:?})")).unwrap();
    path
}

fn move_cost(folder: &Path, side: usize) -> f64 {
    let mut game = Headless::start("play", Some(&level_file(folder, side)), folder);
    let mut keys = ["Right", "Left"].into_iter().cycle();
    let cost = time(FRAMES, || {
        game.send_keys(keys.next().unwrap());
        game.frame();
    });
    game.see(&format!("Moves|{FRAMES}"));
    cost
}

/// `keys` are pressed first.
fn stroke_cost(folder: &Path, side: usize, keys: &str) -> f64 {
    // A home of its own, or the next run would be offered this unsaved draft.
    let home = tempfile::tempdir().unwrap();
    let mut game = Headless::start("edit", Some(&level_file(folder, side)), home.path());
    game.press(keys);
    game.hover(0, 3);
    let mut buttons = [MouseButton::Left, MouseButton::Right].into_iter().cycle();
    let cost = time(FRAMES, || {
        let button = buttons.next().unwrap();
        [true, false].into_iter().for_each(|pressed| game.mouse(button, pressed));
        game.frame();
    });
    game.see("Unsaved");
    cost
}

fn scrub_cost(folder: &Path) -> f64 {
    let classic = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/cases/classic-31.txt");
    let mut game = Headless::start("lab", Some(&classic), folder);
    game.see("Only the start is waiting*");
    // Each frame jumps between an empty search and a full one, which no drag of the bar can beat.
    let mut keys = ["End", "Home"].into_iter().cycle();
    time(101, || {
        [(); 2].map(|()| {
            game.send_keys(keys.next().unwrap());
            game.frame();
        })
    }) / 2.0
}

/// In MiB. Only Linux says.
fn resident_memory() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"));
    line.and_then(|line| line.trim().strip_suffix(" kB")?.parse().ok())
        .map_or(f64::NAN, |kib: f64| kib / 1024.0)
}

/// Of a random walk over 64 × 64, with every mistake shown.
fn review(folder: &Path, moves: usize) {
    let mut rows = vec![".".repeat(64); 64];
    rows[0].replace_range(..1, "@");
    rows[63].replace_range(63.., "a");
    let path = folder.join("hall.ron");
    std::fs::write(&path, format!("Level(grid: {rows:?})")).unwrap();
    let mut random = Pcg32::new(1, 0);
    let mut at = (0, 0);
    let steps = std::iter::repeat_with(|| {
        [('U', -1, 0), ('D', 1, 0), ('L', 0, -1), ('R', 0, 1)][random.next_u32() as usize % 4]
    });
    let route = steps.filter_map(|(letter, rows, cols)| {
        let to = (at.0 + rows, at.1 + cols);
        ((0..63).contains(&to.0) && (0..63).contains(&to.1)).then(|| at = to).map(|()| letter)
    });

    let mut game = Headless::start("play", Some(&path), folder);
    game.put_on_clipboard(&route.take(moves).collect::<String>());
    game.press("Ctrl+v");
    game.see("* lost so far*");
    game.press("h h h Home");
    let step = time(101, || {
        game.send_keys("Right");
        game.frame();
    });
    println!(
        "a review of {moves} moves: {:.2} ms a step, {} entities, {:.0} MiB resident",
        1e3 * step,
        game.entities(),
        resident_memory()
    );
}

fn change_levels(folder: &Path) {
    let mut game = Headless::start("", None, folder);
    game.click("Levels");
    for change in 0..=1000 {
        game.press("Enter");
        if change % 250 == 0 {
            game.see("A key*");
            println!(
                "after {change:>4} level changes: {} entities, {:.0} MiB resident",
                game.entities(),
                resident_memory()
            );
        }
        game.press("Esc");
        game.click("Level select");
        game.press("PageDown");
        // Five steps on, and then past the showpiece and My levels back to the first pack.
        if change % 5 == 4 {
            game.press("PageDown PageDown");
        }
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    // These come first, so that no other's memory is counted.
    for moves in [200, 100_000, 2000] {
        review(folder.path(), moves);
    }
    type Cost = fn(&Path, usize) -> f64;
    let costs: [(&str, Cost); 3] = [
        ("a move", move_cost),
        ("a one-tile edit", |folder, side| stroke_cost(folder, side, "")),
        ("the same with the what-if map on", |folder, side| stroke_cost(folder, side, "F8")),
    ];
    for (what, cost) in costs {
        let [small, large] = [16, 256].map(|side| 1e3 * cost(folder.path(), side));
        println!("{what}: {small:.3} ms at 16 × 16, {large:.3} ms at 256 × 256, {:.2} times", large / small);
    }
    println!("a jump of the lab's scrub bar on a classic case: {:.3} ms", 1e3 * scrub_cost(folder.path()));
    change_levels(folder.path());
}
