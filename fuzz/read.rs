//! Any bytes are a level or an error that prints, and a level's rows read back as the same level.

#![no_main]

use keymaze::Level;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Level::parse(bytes) {
        Err(error) => assert!(!error.to_string().contains(|ch: char| ch.is_control() && ch != '\n')),
        Ok(level) => {
            let rows = level.rows();
            // A matrix may have its start on a wall, which rows can't hold.
            if rows.concat().contains('@') {
                assert_eq!(Level::parse(format!("(grid: {rows:?})")).unwrap().rows(), rows);
            }
        }
    }
});
