//! One instance of a robot, which answers messages.

use std::io::Write;

use grab_game::Seed;
use wasmtime::{Global, Store, Trap, TypedFunc};

use crate::compile::Compiled;
use crate::error::{Denied, Failure};
use crate::package::{HANDLE_EXPORT, MEMORY_EXPORT};
use crate::state::{Limits, State};
use crate::wasi::FUEL;

/// If a module exports this, it is called once, before any message.
const INITIALIZE_EXPORT: &str = "_initialize";
/// If a module exports this, an overflow of the stack in its memory can be told from a wrong pointer.
const STACK_POINTER_EXPORT: &str = "__stack_pointer";

/// A robot with memory of its own. It must be used on a thread with at least [`THREAD_STACK`](crate::THREAD_STACK).
pub struct Sandbox {
    store: Store<State>,
    handle: TypedFunc<u32, ()>,
    stack_pointer: Option<Global>,
}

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
        let mut store = Store::new(compiled.linked.module().engine(), state);
        store.limiter(|state| state);
        if compiled.counts_instructions {
            store.set_fuel(FUEL).map_err(explain)?;
        }
        let instance = compiled.linked.instantiate(&mut store).map_err(explain)?;
        store.data_mut().memory = instance.get_memory(&mut store, MEMORY_EXPORT);

        let misfit = |error: wasmtime::Error| Failure::NotLinked(error.to_string());
        let handle = instance
            .get_typed_func(&mut store, HANDLE_EXPORT)
            .map_err(misfit)?;
        if let Some(initialize) = instance.get_func(&mut store, INITIALIZE_EXPORT) {
            let initialize = initialize.typed::<(), ()>(&store).map_err(misfit)?;
            initialize.call(&mut store, ()).map_err(explain)?;
        }
        Ok(Self {
            handle,
            stack_pointer: instance.get_global(&mut store, STACK_POINTER_EXPORT),
            store,
        })
    }

    /// An empty buffer to write the next message in.
    #[inline]
    pub fn message(&mut self) -> &mut Vec<u8> {
        let message = &mut self.store.data_mut().message;
        message.clear();
        message
    }

    /// Has the robot handle that message. This returns only when the robot does.
    ///
    /// # Errors
    /// If it was stopped. It must not be called again then.
    #[inline]
    pub fn call(&mut self) -> Result<(), Failure> {
        let state = self.store.data_mut();
        state.has_answered = false;
        state.output.begin_call();
        state.files.denied = None;
        let length = state.message.len() as u32;
        match self.handle.call(&mut self.store, length) {
            Ok(()) => Ok(()),
            Err(error) => Err(self.explain_call(error)),
        }
    }

    /// Its answer in the last call, if it gave one. It may have given one before it was stopped.
    #[inline]
    pub fn answer(&self) -> Option<&[u8]> {
        let state = self.store.data();
        state.has_answered.then_some(&state.answer)
    }

    /// The last thing that it was not allowed to do in the last call.
    pub fn denied(&self) -> Option<&Denied> {
        self.store.data().files.denied.as_ref()
    }

    /// The end of what it printed in the last call.
    pub fn last_printed(&self) -> String {
        self.store.data().output.tail()
    }

    #[cold]
    fn explain_call(&mut self, error: wasmtime::Error) -> Failure {
        let failure = explain(error);
        if failure == Failure::OutsideMemory && self.has_run_out_of_stack() {
            return Failure::StackOverflow;
        }
        failure
    }

    /// The stack in a module's memory grows down to address 0, and a pointer that passes that turns negative.
    fn has_run_out_of_stack(&mut self) -> bool {
        /// A function that calls no other uses the stack without moving the pointer.
        const NEARLY_OUT: i32 = 64 << 10;
        let pointer = self
            .stack_pointer
            .and_then(|global| global.get(&mut self.store).i32());
        pointer.is_some_and(|pointer| pointer < NEARLY_OUT)
    }
}

fn explain(error: wasmtime::Error) -> Failure {
    if let Some(failure) = error.downcast_ref::<Failure>() {
        return failure.clone();
    }
    match error.downcast_ref::<Trap>() {
        Some(Trap::StackOverflow) => Failure::StackOverflow,
        Some(Trap::MemoryOutOfBounds) => Failure::OutsideMemory,
        Some(Trap::UnreachableCodeReached) => Failure::Aborted,
        Some(trap) => Failure::Crashed(trap.to_string()),
        None => Failure::NoSandbox(error.root_cause().to_string()),
    }
}
