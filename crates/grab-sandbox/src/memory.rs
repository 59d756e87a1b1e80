//! A robot's memory. Every address and length that a robot hands over is checked here.

use std::ops::Range;

use crate::error::Failure;

pub(crate) struct Memory<'a>(&'a mut [u8]);

impl<'a> Memory<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a mut [u8]) -> Self {
        Self(bytes)
    }

    #[inline]
    pub(crate) fn read(&self, address: u32, length: impl Into<u64>) -> Result<&[u8], Failure> {
        Ok(&self.0[self.range(address, length.into())?])
    }

    #[inline]
    pub(crate) fn edit(
        &mut self,
        address: u32,
        length: impl Into<u64>,
    ) -> Result<&mut [u8], Failure> {
        let range = self.range(address, length.into())?;
        Ok(&mut self.0[range])
    }

    #[inline]
    pub(crate) fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Failure> {
        self.edit(address, bytes.len() as u64)?
            .copy_from_slice(bytes);
        Ok(())
    }

    /// Reads one of WASI's lists of buffers, as the address and the length of each.
    pub(crate) fn buffers(&self, address: u32, count: u32) -> Result<Vec<(u32, u32)>, Failure> {
        /// A call may read or write less than it is asked to, so the buffers past these are left out.
        const MOST_BUFFERS: usize = 1024;
        let list = self.read(address, 8 * u64::from(count))?;
        let (numbers, _) = list.as_chunks::<4>();
        let (pairs, _) = numbers.as_chunks::<2>();
        let buffer = |&[address, length]: &[[u8; 4]; 2]| {
            (u32::from_le_bytes(address), u32::from_le_bytes(length))
        };
        Ok(pairs.iter().take(MOST_BUFFERS).map(buffer).collect())
    }

    #[inline]
    fn range(&self, address: u32, length: u64) -> Result<Range<usize>, Failure> {
        let end = u64::from(address).saturating_add(length);
        if end > self.0.len() as u64 {
            return Err(Failure::WildPointer { address, length });
        }
        Ok(address as usize..end as usize)
    }
}
