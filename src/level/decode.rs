//! Bytes to text: any of the encodings and line ends that editors and spreadsheets write.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::error::ParseFault;

/// The text with `\n` line ends, and a note if the encoding was a guess.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<String>), ParseFault> {
    let guess = unmarked_utf16(bytes).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    });
    // A byte order mark overrules the guess.
    let (text, encoding, is_damaged) = guess.decode(bytes);
    if is_damaged {
        let name = encoding.name();
        return Err(ParseFault::new(format!("the file starts as {name} text, but is cut short or damaged")));
    }
    if text.contains('\0') {
        return Err(ParseFault::new("this is not a text file: it holds zero bytes"));
    }
    let is_guessed = encoding != UTF_8 && Encoding::for_bom(bytes).is_none();
    let note = is_guessed.then(|| format!("read as {} text", encoding.name()));
    // Old DOS editors end a file with Ctrl+Z, and some tools write the byte order mark twice.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok((text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"), note))
}

/// ASCII in UTF-16 has a zero in every other byte. chardetng does not look for that.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros =
        |offset: usize| bytes.iter().skip(offset).step_by(2).take(512).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        _ if !bytes.len().is_multiple_of(2) => None,
        (even, odd) if odd > 4 * even => Some(UTF_16LE),
        (even, odd) if even > 4 * odd => Some(UTF_16BE),
        _ => None,
    }
}
