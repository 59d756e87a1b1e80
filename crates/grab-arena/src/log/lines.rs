//! The lines of a file of any length, in UTF-8 or UTF-16 and with any line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::LINE_LIMIT;

pub(super) struct Lines {
    input: BufReader<DecodeReaderBytes<BufReader<File>, Vec<u8>>>,
    after_return: bool,
    pub(super) is_utf16: bool,
    /// The present line, without its end. One that is too long is cut to a byte over the limit.
    pub(super) text: Vec<u8>,
    /// Its number, from 1.
    pub(super) number: u64,
    /// Whether it has an end.
    pub(super) is_ended: bool,
    /// Whether a line so far was a comment.
    pub(super) had_comment: bool,
}

impl Lines {
    pub(super) fn new(file: File) -> io::Result<Self> {
        let mut raw = BufReader::new(file);
        let utf16 = match raw.fill_buf()? {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(utf16)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(raw);
        let input = BufReader::new(decoded);
        let (is_utf16, text) = (utf16.is_some(), Vec::new());
        Ok(Self {
            input,
            after_return: false,
            is_utf16,
            text,
            number: 0,
            is_ended: true,
            had_comment: false,
        })
    }

    /// Moves to the next line, and says whether there is one.
    pub(super) fn advance(&mut self) -> io::Result<bool> {
        if std::mem::take(&mut self.after_return) && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        if self.input.fill_buf()?.is_empty() {
            return Ok(false);
        }
        self.number += u64::from(self.is_ended);
        self.text.clear();
        self.is_ended = false;
        while !self.is_ended && self.text.len() <= LINE_LIMIT {
            let buffer = self.input.fill_buf()?;
            let buffer = &buffer[..buffer.len().min(LINE_LIMIT + 1 - self.text.len())];
            if buffer.is_empty() {
                break;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            self.text.extend_from_slice(&buffer[..length]);
            (self.is_ended, self.after_return) =
                (end.is_some(), buffer.get(length) == Some(&b'\r'));
            self.input.consume(length + usize::from(self.is_ended));
        }
        Ok(true)
    }
}
