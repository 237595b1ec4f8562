//! The limit on the size of any input, and reads that stop at that limit.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

const MAX_BYTES: u64 = 16 << 20;

pub fn check_size(bytes: usize) -> io::Result<()> {
    if bytes as u64 > MAX_BYTES {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            "the input is larger than the limit of 16 MiB",
        ));
    }
    Ok(())
}

pub fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len()).map(|()| bytes)
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_bounded(File::open(path)?)
}
