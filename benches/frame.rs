//! What a move, a stroke and a level change cost the frame thread: `cargo bench --features harness --bench frame`.
//!
//! The game runs without a renderer, so a figure is a whole frame but for the drawing.

mod common;

use std::path::{Path, PathBuf};

use bevy::prelude::MouseButton;
use common::{open_grid, time};
use keymaze::Headless;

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

fn stroke_cost(folder: &Path, side: usize) -> f64 {
    // A home of its own, or the next run would be offered this unsaved draft.
    let home = tempfile::tempdir().unwrap();
    let mut game = Headless::start("edit", Some(&level_file(folder, side)), home.path());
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
    game.see("The queue holds only the start*");
    // Each frame jumps between an empty search and a full one, which no drag of the bar can beat.
    let mut keys = ["End", "Home"].into_iter().cycle();
    time(101, || {
        [(); 2].map(|()| {
            game.send_keys(keys.next().unwrap());
            game.frame();
        })
    }) / 2.0
}

/// Only Linux says.
fn resident_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or("unknown").trim().to_owned()
}

fn change_levels(folder: &Path) {
    let mut game = Headless::start("", None, folder);
    game.click("Levels");
    for change in 0..=1000 {
        game.press("Enter");
        if change % 250 == 0 {
            game.see("A key*");
            println!(
                "after {change:>4} level changes: {} entities, {} resident",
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
    for (what, cost) in [("a move", move_cost as fn(&Path, usize) -> f64), ("a one-tile edit", stroke_cost)] {
        let [small, large] = [16, 256].map(|side| 1e3 * cost(folder.path(), side));
        println!("{what}: {small:.3} ms at 16 × 16, {large:.3} ms at 256 × 256, {:.2} times", large / small);
    }
    println!("a jump of the lab's scrub bar on a classic case: {:.3} ms", 1e3 * scrub_cost(folder.path()));
    change_levels(folder.path());
}
