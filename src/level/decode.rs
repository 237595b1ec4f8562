//! Bytes to text: any of the encodings and line ends that editors and spreadsheets write.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::Fault;

/// The text with `\n` line ends, and a note if the encoding was a guess.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<String>), Fault> {
    let marked = Encoding::for_bom(bytes);
    let (encoding, body) =
        marked.map_or_else(|| (guess(bytes), bytes), |(encoding, mark)| (encoding, &bytes[mark..]));
    let text = encoding.decode_without_bom_handling_and_without_replacement(body).ok_or_else(|| {
        Fault::new(format!("the file starts as {} text, but is cut short or damaged", encoding.name()))
    })?;
    if text.contains('\0') {
        return Err(Fault::new("this is not a text file: it holds zero bytes"));
    }
    let note = (marked.is_none() && encoding != UTF_8).then(|| format!("read as {} text", encoding.name()));
    // Old DOS editors end a file with Ctrl+Z, and some tools write the byte order mark twice.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    };
    Ok((text, note))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // ASCII in UTF-16 has a zero in every other byte.
    let zeros =
        |offset: usize| bytes.iter().skip(offset).step_by(2).take(512).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > 4 * even && bytes.len().is_multiple_of(2) => UTF_16LE,
        (even, odd) if even > 4 * odd && bytes.len().is_multiple_of(2) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}
