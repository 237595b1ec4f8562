//! Key-and-lock mazes: read one, solve it exactly, and compare an attempt with the optimum.
//!
//! ```
//! use keymaze::{Budget, Level};
//!
//! // Or `Level::load("maze.ron")`. Plain rows, JSON lists and 0/1 matrices are read too.
//! let level = Level::parse(r####"Level(grid: ["@.a.#", "###.#", "b.A.B"])"####)?;
//!
//! let outcome = level.solve(&Budget::default());
//! assert_eq!(outcome.par(), Some(8));
//! assert_eq!(outcome.route().unwrap().to_string(), "RRRDDLLL");
//!
//! let review = level.review(&"RLRRRDDLLL".parse()?, &Budget::default())?.unwrap();
//! assert_eq!((review.order_loss, review.walking_loss), (0, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Depend on this crate with `default-features = false` to leave the game, and Bevy, out.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Much of the code outside `game` serves only the game, and some only the desktop. The default build still reports what
// nothing uses.
#![cfg_attr(any(not(feature = "game"), target_family = "wasm"), allow(dead_code, unused_imports))]

mod api;
mod art;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod click_to_walk;
mod coach;
mod design;
mod draft;
#[cfg(feature = "game")]
mod game;
mod generator;
mod jobs;
mod launch;
mod level;
mod maze;
#[cfg(feature = "probe")]
#[doc(hidden)]
pub mod probe;
mod profile;
mod solver;
mod store;
mod words;

pub use api::Review;
#[cfg(feature = "harness")]
pub use game::Headless;
pub use generator::{Difficulty, GenerateError, Recipe};
pub use level::{Level, LevelError};
pub use maze::{Direction, Goal, Route, RouteError};
pub use solver::{Budget, Engine, Outcome, Unsolvable};

/// Runs the game in a web page. A build without the `game` feature runs as a web worker for that page instead.
#[cfg(target_family = "wasm")]
pub fn run() -> std::process::ExitCode {
    #[cfg(feature = "game")]
    game::run(launch::Launch::default()).expect("a page has no machine to check");
    #[cfg(not(feature = "game"))]
    jobs::worker::serve();
    std::process::ExitCode::SUCCESS
}

/// Runs the `keymaze` program on this process's arguments.
#[cfg(not(target_family = "wasm"))]
pub fn run() -> std::process::ExitCode {
    #[cfg(feature = "game")]
    return cli::run(game::run);
    #[cfg(not(feature = "game"))]
    cli::run(|_| {
        Err("this keymaze was built without the game; solve, check, hint, review, suggest, convert, render, link, generate and daily work".into())
    })
}
