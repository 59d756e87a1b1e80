//! All that one sandbox holds outside its robot's memory.

use std::io::Write;
use std::sync::Arc;

use grab_game::{Rng, Seed};

use crate::error::Failure;
use crate::memory::Memory;
use crate::package::Package;
use crate::wasi::{Clock, Files, Output};

/// The most bytes in an answer.
const ANSWER_LIMIT: u32 = 2 << 20;

/// What a robot may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes of memory.
    pub memory: u64,
    /// Bytes printed for one message.
    pub output: u64,
}

pub(crate) struct State {
    pub(crate) memory_limit: u64,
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
            message: Vec::new(),
            answer: Vec::new(),
            has_answered: false,
            files: Files::new(package),
            output: Output::new(printer, limits.output),
            clock: Clock::default(),
            chance: Rng::new(seed),
        }
    }

    /// The import `read`.
    #[inline]
    pub(crate) fn give_message(
        &self,
        memory: &mut impl Memory,
        address: u32,
    ) -> Result<(), Failure> {
        memory.write(address, &self.message)
    }

    /// The import `answer`.
    #[inline]
    pub(crate) fn take_answer(
        &mut self,
        memory: &impl Memory,
        address: u32,
        length: u32,
    ) -> Result<(), Failure> {
        let answer = memory.read(address, length.into(), ANSWER_LIMIT as usize)?;
        if length > ANSWER_LIMIT {
            let limit = ANSWER_LIMIT;
            return Err(Failure::AnswerTooLong { limit });
        }
        if self.has_answered {
            return Err(Failure::ExtraAnswer);
        }
        self.answer.clear();
        self.answer.extend_from_slice(&answer);
        self.has_answered = true;
        Ok(())
    }
}
