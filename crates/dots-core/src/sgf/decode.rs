//! From bytes in any encoding to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes a file. Its `CA` property is believed only if the bytes are not plainly Unicode, since editors that change
/// a file's encoding leave the property as it was.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = unicode(bytes)
        .or_else(|| declared(bytes))
        .unwrap_or_else(|| guessed(bytes));
    // A byte order mark overrides the encoding here.
    encoding.decode(bytes).0
}

fn unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0, 1..=127, 0, ..] => Some(UTF_16BE),
        [1..=127, 0, _, 0, ..] => Some(UTF_16LE),
        _ => is_mostly_utf8(bytes).then_some(UTF_8),
    }
}

/// Servers cut long names in the middle of a letter, so a little damage is allowed.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    const LETTERS_PER_FLAW: usize = 4;
    let flaws = bytes
        .utf8_chunks()
        .filter(|chunk| !chunk.invalid().is_empty())
        .count();
    let letters = bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars())
        .filter(|c| !c.is_ascii())
        .count();
    letters >= LETTERS_PER_FLAW * flaws
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    const PROPERTY: &[u8] = b"CA[";
    let start = bytes
        .windows(PROPERTY.len())
        .position(|window| window == PROPERTY)?
        + PROPERTY.len();
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    // The label itself was legible as ASCII, and the bytes are known not to be UTF-8.
    Encoding::for_label_no_replacement(label)
        .filter(|&encoding| encoding.is_ascii_compatible() && encoding != UTF_8)
}

fn guessed(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}
