//! Tests of reading and writing levels.

mod campaign;
mod files;
mod foreign;
mod forms;
mod fuzz_check;
mod links;
mod writing;

use super::*;

fn read_with(bytes: impl AsRef<[u8]>, legend: &Legend) -> Result<ParsedFile<Level>, LevelError> {
    SourceText::new("maze.txt", bytes.as_ref())?.level(legend)
}

fn read(bytes: impl AsRef<[u8]>) -> ParsedFile<Level> {
    read_with(&bytes, &Legend::default())
        .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes.as_ref())))
}

fn read_pack(text: &str) -> Result<Pack, LevelError> {
    Ok(SourceText::new("pack", text.as_bytes())?.pack(&Legend::default())?.content)
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    read_with(text, &Legend::default()).unwrap_err().one_line()
}
