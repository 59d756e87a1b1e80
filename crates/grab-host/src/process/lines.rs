//! Picks a program's answers out of all that it prints.

use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::sync::Weak;

use grab_protocol::json::is_answer;

use super::error::{Failure, ProcessError};

const LINE_LIMIT: u64 = 2 << 20;

/// Before each request, this program writes a marker into the robot's own output pipe. An answer that is read before
/// the marker was written before the request, so the robot has answered the last request twice.
pub(super) const MARKER: &[u8] = b"\0grab: next question\0\n";

/// A line that is meant as an answer.
pub(super) struct AnswerLine {
    /// What it says, without the space round it.
    pub text: Vec<u8>,
    /// How many bytes the robot wrote for it.
    pub length: usize,
}

/// Reads up to the next line that is meant as an answer, and counts the markers on the way. Any other line is the
/// robot's own printing. Returns `None` at the end of the output.
pub(super) fn read_answer(
    input: &mut impl BufRead,
    printed: &Weak<File>,
    markers: &mut u64,
) -> Result<Option<AnswerLine>, Failure> {
    loop {
        let mut line = Vec::new();
        if input.take(LINE_LIMIT).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if let Some(unfinished_line) = line.strip_suffix(MARKER) {
            *markers += 1;
            add_printed(printed, unfinished_line)?;
            continue;
        }
        let text = line
            .strip_prefix(b"\xef\xbb\xbf")
            .unwrap_or(&line)
            .trim_ascii();
        if text.starts_with(b"{") {
            if line.len() as u64 == LINE_LIMIT {
                return Err(ProcessError::LineTooLong { limit: LINE_LIMIT }.into());
            }
            if is_answer(text) {
                return Ok(Some(AnswerLine {
                    text: text.to_vec(),
                    length: line.len(),
                }));
            }
        }
        add_printed(printed, &line)?;
    }
}

fn add_printed(printed: &Weak<File>, bytes: &[u8]) -> io::Result<()> {
    match printed.upgrade() {
        Some(mut file) => file.write_all(bytes),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_counted_with_all_the_space_round_it() {
        let written = b"\xef\xbb\xbf {\"type\": \"ready\"}\r\n";
        let answer = read_answer(&mut &written[..], &Weak::new(), &mut 0)
            .ok()
            .flatten()
            .unwrap();
        assert_eq!(answer.text, br#"{"type": "ready"}"#);
        assert_eq!(answer.length, written.len());
    }
}
