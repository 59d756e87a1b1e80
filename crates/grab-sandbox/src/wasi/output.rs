//! What a robot prints.

use std::io::Write;

use super::errno::{Errno, WasiResult};
use crate::error::Failure;
use crate::memory::Memory;

const STANDARD_OUTPUT: u32 = 1;
const STANDARD_ERROR: u32 = 2;
/// How many of the last bytes are kept, to explain a crash.
const TAIL_LENGTH: usize = 400;

pub(crate) struct Output {
    printer: Box<dyn Write + Send>,
    limit: u64,
    /// The bytes printed in this call.
    printed: u64,
    tail: Vec<u8>,
}

impl Output {
    pub(crate) fn new(printer: Box<dyn Write + Send>, limit: u64) -> Self {
        Self {
            printer,
            limit,
            printed: 0,
            tail: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn begin_call(&mut self) {
        self.printed = 0;
        self.tail.clear();
    }

    pub(crate) fn tail(&self) -> String {
        String::from_utf8_lossy(&self.tail).into_owned()
    }

    /// Prints a list of buffers, and returns how many bytes they had.
    pub(crate) fn print(
        &mut self,
        memory: &dyn Memory,
        file: u32,
        buffers: u32,
        count: u32,
    ) -> WasiResult<u32> {
        if file != STANDARD_OUTPUT && file != STANDARD_ERROR {
            return Err(Errno::BadDescriptor.into());
        }
        let before = self.printed;
        for (address, length) in memory.buffers(buffers, count)? {
            let bytes = memory.read(address, length.into(), self.limit as usize)?;
            self.printed += u64::from(length);
            if self.printed > self.limit {
                return Err(Failure::TooMuchPrinted { limit: self.limit }.into());
            }
            // A full disk is not for the robot to know of.
            let _ = self.printer.write_all(&bytes);
            self.tail
                .extend(&bytes[bytes.len().saturating_sub(TAIL_LENGTH)..]);
            self.tail
                .drain(..self.tail.len().saturating_sub(TAIL_LENGTH));
        }
        Ok((self.printed - before) as u32)
    }
}
