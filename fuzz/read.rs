//! Fuzzes the readers. The check lives among the library's tests, which compile, lint and run it in CI.

#![no_main]

#[path = "../src/level/tests/fuzz_check.rs"]
mod fuzz_check;

use keymaze::Level;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz_check::check_readers(bytes));
