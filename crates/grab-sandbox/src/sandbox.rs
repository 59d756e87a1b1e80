//! One instance of a robot, which answers messages.

use std::io::Write;

use grab_game::Seed;

use crate::engine::{Compiled, Instance};
use crate::error::{Denied, Failure};
use crate::state::{Limits, State};

/// A robot with memory of its own. Outside a browser, it must be used on a thread with at least `THREAD_STACK`.
pub struct Sandbox(Instance);

impl Sandbox {
    /// Sets a robot up. All its chance follows from `seed`, and what it prints goes to `printer`.
    ///
    /// # Errors
    /// If its code fails while it sets itself up, or the machine has no room for it.
    pub fn new(
        compiled: &Compiled,
        limits: Limits,
        seed: Seed,
        printer: Box<dyn Write + Send>,
    ) -> Result<Self, Failure> {
        let state = State::new(compiled.package.clone(), limits, seed, printer);
        Ok(Self(Instance::new(compiled, state)?))
    }

    /// An empty buffer to write the next message in.
    #[inline]
    pub fn message(&mut self) -> &mut Vec<u8> {
        let message = &mut self.0.state_mut().message;
        message.clear();
        message
    }

    /// Has the robot handle that message. This returns only when the robot does.
    ///
    /// # Errors
    /// If it was stopped. It must not be called again then.
    #[inline]
    pub fn call(&mut self) -> Result<(), Failure> {
        let state = self.0.state_mut();
        state.has_answered = false;
        state.output.begin_call();
        state.files.denied = None;
        let length = state.message.len() as u32;
        match self.0.handle(length) {
            Err(Failure::OutsideMemory) if self.has_run_out_of_stack() => {
                Err(Failure::StackOverflow)
            }
            result => result,
        }
    }

    /// Its answer in the last call, if it gave one. It may have given one before it was stopped.
    #[inline]
    pub fn answer(&self) -> Option<&[u8]> {
        let state = self.0.state();
        state.has_answered.then_some(&state.answer)
    }

    /// The last thing that it was not allowed to do in the last call.
    pub fn denied(&self) -> Option<&Denied> {
        self.0.state().files.denied.as_ref()
    }

    /// The end of what it printed in the last call.
    pub fn last_printed(&self) -> String {
        self.0.state().output.tail()
    }

    /// The stack in a module's memory grows down to address 0, and a pointer that passes that turns negative.
    fn has_run_out_of_stack(&mut self) -> bool {
        /// A function that calls no other uses the stack without moving the pointer.
        const NEARLY_OUT: i32 = 64 << 10;
        self.0
            .stack_pointer()
            .is_some_and(|pointer| pointer < NEARLY_OUT)
    }
}
