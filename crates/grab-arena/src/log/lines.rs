//! The lines of a file of any length, with any line ends. It is UTF-8 unless a byte-order mark says otherwise.

use std::fs::File;
use std::io::{self, BufRead, BufReader};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The longest line, in bytes.
pub(super) const LINE_LIMIT: usize = 1 << 20;

pub(super) struct Lines {
    input: BufReader<DecodeReaderBytes<File, Vec<u8>>>,
    after_return: bool,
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
    pub(super) fn new(file: File) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(file);
        Self {
            input: BufReader::new(decoded),
            after_return: false,
            text: Vec::new(),
            number: 0,
            is_ended: true,
            had_comment: false,
        }
    }

    /// Moves to the next line, and says whether there is one.
    pub(super) fn advance(&mut self) -> io::Result<bool> {
        if std::mem::take(&mut self.after_return) && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        if self.input.fill_buf()?.is_empty() {
            return Ok(false);
        }
        if self.is_ended {
            self.number += 1;
        }
        self.text.clear();
        self.is_ended = false;
        while !self.is_ended && self.text.len() <= LINE_LIMIT {
            let buffer = self.input.fill_buf()?;
            let buffer = &buffer[..buffer.len().min(LINE_LIMIT + 1 - self.text.len())];
            if buffer.is_empty() {
                break;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            self.text.extend_from_slice(&buffer[..length]);
            self.is_ended = end.is_some();
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.input.consume(end.map_or(length, |end| end + 1));
        }
        Ok(true)
    }
}
