//! Writing to a pipe whose reader may never read.

use std::io::{PipeWriter, Write};
use std::os::fd::AsRawFd;

/// Writes as much as the pipe takes at once, and returns how much that was. Nobody else may be writing to it.
pub(crate) fn write_without_waiting(mut pipe: &PipeWriter, bytes: &[u8]) -> usize {
    let mut written = 0;
    for piece in bytes.chunks(libc::PIPE_BUF) {
        if !has_room_for_piece(pipe) || pipe.write_all(piece).is_err() {
            break;
        }
        written += piece.len();
    }
    written
}

/// The system calls a pipe writable only if it has room for `PIPE_BUF` bytes.
fn has_room_for_piece(pipe: &PipeWriter) -> bool {
    let mut question = libc::pollfd {
        fd: pipe.as_raw_fd(),
        events: libc::POLLOUT,
        revents: 0,
    };
    // SAFETY: the call reads and writes only this one struct.
    unsafe { libc::poll(&raw mut question, 1, 0) };
    question.revents == libc::POLLOUT
}
