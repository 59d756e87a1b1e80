//! What a program's manifest asks for its process.

use std::num::NonZeroU32;

use super::Limits;
use super::error::ProcessError;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ProcessNeeds {
    /// Whether the process may go on to the next game.
    pub(crate) is_kept: bool,
    pub(crate) memory_mib: Option<NonZeroU32>,
}

impl ProcessNeeds {
    /// The limits with the memory that was asked for, if the user allows that much.
    pub(super) fn within(self, limits: Limits) -> Result<Limits, ProcessError> {
        let Some(mebibytes) = self.memory_mib else {
            return Ok(limits);
        };
        let memory = u64::from(mebibytes.get()) << 20;
        if memory > limits.max_memory {
            return Err(ProcessError::NeedsMoreMemory {
                needed: memory,
                allowed: limits.max_memory,
            });
        }
        Ok(Limits { memory, ..limits })
    }
}
