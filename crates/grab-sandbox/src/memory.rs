//! A robot's memory. Every address and length that a robot hands over is checked here.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::Failure;

/// An engine gives the first three methods, which check nothing. Everything else uses the others.
pub(crate) trait Memory {
    fn size(&self) -> usize;

    fn get(&self, range: Range<usize>) -> Cow<'_, [u8]>;

    fn set(&mut self, range: Range<usize>, bytes: &[u8]);

    /// Checks that these bytes are inside.
    #[inline]
    fn range(&self, address: u32, length: u64) -> Result<Range<usize>, Failure> {
        let end = u64::from(address).saturating_add(length);
        if end > self.size() as u64 {
            return Err(Failure::WildPointer { address, length });
        }
        Ok(address as usize..end as usize)
    }

    /// Reads a buffer, or only its start if it has more than `most` bytes. All of it must be inside.
    #[inline]
    fn read(&self, address: u32, length: u64, most: usize) -> Result<Cow<'_, [u8]>, Failure> {
        let Range { start, end } = self.range(address, length)?;
        Ok(self.get(start..end.min(start.saturating_add(most))))
    }

    #[inline]
    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Failure> {
        self.set(self.range(address, bytes.len() as u64)?, bytes);
        Ok(())
    }

    /// Writes as much as fits into a buffer, and returns how much that is.
    fn fill(&mut self, address: u32, room: u32, bytes: &[u8]) -> Result<usize, Failure> {
        let length = bytes.len().min(self.range(address, room.into())?.len());
        self.write(address, &bytes[..length])?;
        Ok(length)
    }

    /// Reads one of WASI's lists of buffers, as the address and the length of each.
    fn buffers(&self, address: u32, count: u32) -> Result<Vec<(u32, u32)>, Failure> {
        /// A call may read or write less than it is asked to, so the buffers past these are left out.
        const MOST_BUFFERS: usize = 1024;
        let list = self.read(address, 8 * u64::from(count), 8 * MOST_BUFFERS)?;
        let (numbers, _) = list.as_chunks::<4>();
        let (pairs, _) = numbers.as_chunks::<2>();
        let buffer = |&[address, length]: &[[u8; 4]; 2]| {
            (u32::from_le_bytes(address), u32::from_le_bytes(length))
        };
        Ok(pairs.iter().map(buffer).collect())
    }
}
