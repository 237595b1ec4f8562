//! The limits on the size of any input, and reads that stop at those limits.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    marker::PhantomData,
    path::Path,
};

use serde::{Deserialize, Deserializer, de};

use crate::maze::MAX_SIDE;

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

/// A list of rows or levels. Deserialising fails beyond `MAX_SIDE` items, so a huge list never fills the memory.
pub struct BoundedList<T>(pub Vec<T>);

impl<'t, T: Deserialize<'t>> Deserialize<'t> for BoundedList<T> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(BoundedListVisitor(PhantomData))
    }
}

struct BoundedListVisitor<T>(PhantomData<T>);

impl<'t, T: Deserialize<'t>> de::Visitor<'t> for BoundedListVisitor<T> {
    type Value = BoundedList<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: de::SeqAccess<'t>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == MAX_SIDE {
                return Err(de::Error::custom(format!("the list is longer than the limit of {MAX_SIDE}")));
            }
            list.push(item);
        }
        Ok(BoundedList(list))
    }
}
