//! What Wasmtime keeps beside a robot, and the limits that it asks about.

use std::borrow::Cow;
use std::ops::Range;

use wasmtime::{Caller, ResourceLimiter};

use crate::error::Failure;
use crate::memory::Memory;
use crate::state::State;

/// Instructions are counted only for a robot that imports this.
pub(super) const CLOCK_IMPORT: &str = "clock_time_get";
/// Wasmtime counts instructions down from this.
pub(super) const FUEL: u64 = i64::MAX as u64;
/// The most functions in a table. A module has at most 100 tables.
const TABLE_LIMIT: usize = 100_000;

pub(super) struct Host {
    pub(super) state: State,
    /// `None` until the module has been set up.
    pub(super) memory: Option<wasmtime::Memory>,
}

/// The robot's memory, and the rest. While the module is being set up, it counts as having no memory.
#[inline]
pub(super) fn split<'a>(caller: &'a mut Caller<'_, Host>) -> (LentMemory<'a>, &'a mut State) {
    let Some(memory) = caller.data().memory else {
        return (LentMemory(&mut []), &mut caller.data_mut().state);
    };
    let (bytes, host) = memory.data_and_store_mut(caller);
    (LentMemory(bytes), &mut host.state)
}

pub(super) struct LentMemory<'a>(&'a mut [u8]);

impl Memory for LentMemory<'_> {
    #[inline]
    fn size(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn get(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        Cow::Borrowed(&self.0[range])
    }

    #[inline]
    fn set(&mut self, range: Range<usize>, bytes: &[u8]) {
        self.0[range].copy_from_slice(bytes);
    }
}

impl ResourceLimiter for Host {
    /// A robot that was only refused the memory would abort without saying why, so it is stopped here.
    fn memory_growing(
        &mut self,
        _current: usize,
        desired: usize,
        _maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let limit = self.state.memory_limit;
        if desired as u64 > limit {
            return Err(Failure::TooMuchMemory { limit }.into());
        }
        Ok(true)
    }

    fn table_growing(
        &mut self,
        _current: usize,
        desired: usize,
        _maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        if desired > TABLE_LIMIT {
            return Err(Failure::TableTooLarge { limit: TABLE_LIMIT }.into());
        }
        Ok(true)
    }
}
