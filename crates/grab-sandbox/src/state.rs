//! All that one sandbox holds outside its robot's memory.

use std::io::Write;
use std::sync::Arc;

use grab_game::{Rng, Seed};
use wasmtime::ResourceLimiter;

use crate::error::Failure;
use crate::package::Package;
use crate::wasi::{Clock, Files, Output};

/// The most functions in a table. A module has at most 100 tables.
const TABLE_LIMIT: usize = 100_000;

/// What a robot may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes of memory.
    pub memory: u64,
    /// Bytes printed for one message.
    pub output: u64,
}

pub(crate) struct State {
    memory_limit: u64,
    /// `None` until the module has been set up.
    pub(crate) memory: Option<wasmtime::Memory>,
    pub(crate) message: Vec<u8>,
    pub(crate) answer: Vec<u8>,
    pub(crate) has_answered: bool,
    pub(crate) files: Files,
    pub(crate) output: Output,
    pub(crate) clock: Clock,
    pub(crate) chance: Rng,
}

impl State {
    pub(crate) fn new(
        package: Arc<Package>,
        limits: Limits,
        seed: Seed,
        printer: Box<dyn Write + Send>,
    ) -> Self {
        Self {
            memory_limit: limits.memory,
            memory: None,
            message: Vec::new(),
            answer: Vec::new(),
            has_answered: false,
            files: Files::new(package),
            output: Output::new(printer, limits.output),
            clock: Clock::default(),
            chance: Rng::new(seed),
        }
    }
}

impl ResourceLimiter for State {
    /// A robot that was only refused the memory would abort without saying why, so it is stopped here.
    fn memory_growing(
        &mut self,
        _current: usize,
        desired: usize,
        _maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let limit = self.memory_limit;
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
