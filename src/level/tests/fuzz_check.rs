//! What the fuzzer checks of each input. `fuzz/read.rs` includes this file, so it uses only the public API.

use std::io::Read;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibEncoder};

use crate::Level;

/// Any bytes give a level or a printable error, and a level's rows read back as the same rows.
pub fn check_readers(bytes: &[u8]) {
    check_text(bytes);
    // No mutation of a link would get past its checksum, so JSON is also tried as the contents of a link.
    if bytes.starts_with(b"{") {
        check_text(link_code(bytes, Compression::none()).as_bytes());
    }
}

/// The code of a link that holds `json`, whether or not that is valid.
pub fn link_code(json: &[u8], compression: Compression) -> String {
    let mut compressed = Vec::new();
    ZlibEncoder::new(json, compression).read_to_end(&mut compressed).unwrap();
    format!("km1-{}", BASE64_URL_SAFE_NO_PAD.encode(compressed))
}

fn check_text(bytes: &[u8]) {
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
