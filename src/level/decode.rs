//! Turning a file's bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::error::ParseFault;

/// Returns the text with `\n` line ends, and a note if the encoding was guessed.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<String>), ParseFault> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrules the guess.
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let name = encoding.name();
    if is_damaged {
        return Err(ParseFault::new(format!("the file starts as {name} text, but is cut short or damaged")));
    }
    if text.contains('\0') {
        return Err(ParseFault::new("this is not a plain text file; save it as UTF-8 text"));
    }
    let is_guessed = encoding != UTF_8 && Encoding::for_bom(bytes).is_none();
    let note = is_guessed.then(|| format!("read as {name} text"));
    Ok((text.replace("\r\n", "\n").replace('\r', "\n"), note))
}
