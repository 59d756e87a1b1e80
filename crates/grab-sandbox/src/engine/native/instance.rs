//! One instance of a module in Wasmtime.

use wasmtime::{Global, Store, Trap, TypedFunc};

use super::compile::Compiled;
use super::host::{FUEL, Host};
use crate::error::Failure;
use crate::package::{HANDLE_EXPORT, INITIALIZE_EXPORT, MEMORY_EXPORT, STACK_POINTER_EXPORT};
use crate::state::State;

/// It must be used on a thread with at least [`THREAD_STACK`](crate::THREAD_STACK).
pub(crate) struct Instance {
    store: Store<Host>,
    handle: TypedFunc<u32, ()>,
    stack_pointer: Option<Global>,
}

impl Instance {
    pub(crate) fn new(compiled: &Compiled, state: State) -> Result<Self, Failure> {
        let host = Host {
            state,
            memory: None,
        };
        let mut store = Store::new(compiled.linked.module().engine(), host);
        store.limiter(|host| host);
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

    #[inline]
    pub(crate) fn state(&self) -> &State {
        &self.store.data().state
    }

    #[inline]
    pub(crate) fn state_mut(&mut self) -> &mut State {
        &mut self.store.data_mut().state
    }

    #[inline]
    pub(crate) fn handle(&mut self, length: u32) -> Result<(), Failure> {
        self.handle.call(&mut self.store, length).map_err(explain)
    }

    pub(crate) fn stack_pointer(&mut self) -> Option<i32> {
        self.stack_pointer?.get(&mut self.store).i32()
    }
}

#[cold]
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
