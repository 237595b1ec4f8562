//! Any bytes are a level or an error that prints, and a level's rows read back as the same level.

#![no_main]

use std::io::Read;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibEncoder};
use keymaze::Level;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check(bytes);
    // No mutation of a link would get past its checksum.
    if bytes.starts_with(b"{") {
        let mut compressed = Vec::new();
        ZlibEncoder::new(bytes, Compression::none()).read_to_end(&mut compressed).unwrap();
        check(format!("km1-{}", BASE64_URL_SAFE_NO_PAD.encode(compressed)).as_bytes());
    }
});

fn check(bytes: &[u8]) {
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
}
