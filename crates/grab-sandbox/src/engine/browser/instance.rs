//! One instance of a module in the browser.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use js_sys::{Function, Reflect, Uint8Array, WebAssembly};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::compile::Compiled;
use crate::error::Failure;
use crate::functions;
use crate::memory::Memory;
use crate::package::{
    ANSWER_IMPORT, GRAB_MODULE, HANDLE_EXPORT, INITIALIZE_EXPORT, MEMORY_EXPORT, READ_IMPORT,
    STACK_POINTER_EXPORT,
};
use crate::state::State;

type Imports = Closure<dyn FnMut(String, String, Vec<u64>) -> Result<u32, JsValue>>;

#[wasm_bindgen(module = "/src/engine/browser/instantiate.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    fn instantiate(module: &WebAssembly::Module, call: &Imports) -> Result<JsValue, JsValue>;
}

pub(crate) struct Instance {
    /// `None` while the robot runs, and its imports have it.
    state: Option<State>,
    shared: Rc<RefCell<Shared>>,
    imports: Rc<Imports>,
    exports: JsValue,
}

/// What the robot's imports work with.
#[derive(Default)]
struct Shared {
    state: Option<State>,
    /// `None` until the module has been set up.
    memory: Option<WebAssembly::Memory>,
    /// Why an import has stopped the robot.
    failure: Option<Failure>,
}

impl Instance {
    pub(crate) fn new(compiled: &Compiled, state: State) -> Result<Self, Failure> {
        let shared = Rc::<RefCell<Shared>>::default();
        let imports = Rc::new(imports_over(Rc::clone(&shared)));
        let mut instance = Self {
            state: Some(state),
            shared,
            imports,
            exports: JsValue::UNDEFINED,
        };
        let imports = Rc::clone(&instance.imports);
        instance.exports = instance.run(|| instantiate(&compiled.module, &imports))?;
        instance.shared.borrow_mut().memory = instance.export(MEMORY_EXPORT);
        if let Some(initialize) = instance.export::<Function>(INITIALIZE_EXPORT) {
            instance.run(|| initialize.call0(&JsValue::UNDEFINED))?;
        }
        Ok(instance)
    }

    pub(crate) fn state(&self) -> &State {
        self.state.as_ref().expect("the robot is not running")
    }

    pub(crate) fn state_mut(&mut self) -> &mut State {
        self.state.as_mut().expect("the robot is not running")
    }

    pub(crate) fn handle(&mut self, length: u32) -> Result<(), Failure> {
        let handle = self.export::<Function>(HANDLE_EXPORT);
        let handle = handle.expect("a package has this export");
        self.run(|| handle.call1(&JsValue::UNDEFINED, &length.into()))?;
        let limit = self.state().memory_limit;
        if self.shared.borrow().memory().size() as u64 > limit {
            return Err(Failure::TooMuchMemory { limit });
        }
        Ok(())
    }

    pub(crate) fn stack_pointer(&mut self) -> Option<i32> {
        let global = self.export::<WebAssembly::Global>(STACK_POINTER_EXPORT)?;
        Some(global.value().as_f64()? as i32)
    }

    fn export<T: JsCast>(&self, name: &str) -> Option<T> {
        Reflect::get(&self.exports, &name.into())
            .ok()?
            .dyn_into()
            .ok()
    }

    /// Runs the robot's code, and lends the state to its imports meanwhile.
    fn run(&mut self, code: impl FnOnce() -> Result<JsValue, JsValue>) -> Result<JsValue, Failure> {
        self.shared.borrow_mut().state = self.state.take();
        let result = code();
        let mut shared = self.shared.borrow_mut();
        self.state = shared.state.take();
        match shared.failure.take() {
            Some(failure) => Err(failure),
            None => result.map_err(explain),
        }
    }
}

fn imports_over(shared: Rc<RefCell<Shared>>) -> Imports {
    // A browser cannot count instructions, so here a robot's clock goes by real time.
    let began = Instant::now();
    Closure::new(move |from: String, name: String, arguments: Vec<u64>| {
        let shared = &mut *shared.borrow_mut();
        let mut memory = shared.memory();
        let state = shared.state.as_mut().expect("the robot is running");
        state.clock.worked = began.elapsed().as_nanos() as u64;
        call(&from, &name, &arguments, &mut memory, state).map_err(|failure| {
            shared.failure = Some(failure);
            JsValue::NULL
        })
    })
}

/// Returns the import's error number.
fn call(
    from: &str,
    name: &str,
    arguments: &[u64],
    memory: &mut MemoryView,
    state: &mut State,
) -> Result<u32, Failure> {
    match (from, name, arguments) {
        (GRAB_MODULE, READ_IMPORT, &[address]) => state.give_message(memory, address as u32)?,
        (GRAB_MODULE, ANSWER_IMPORT, &[address, length]) => {
            state.take_answer(memory, address as u32, length as u32)?;
        }
        (GRAB_MODULE, ..) => {
            return Err(Failure::NotLinked(format!("`{name}` has other arguments")));
        }
        _ => {
            return match functions::Function::named(name) {
                Some(function) => function.call(memory, state, arguments),
                None => Ok(functions::refuse(name, state)),
            };
        }
    }
    Ok(0)
}

/// Browsers tell one trap from another only in words.
fn explain(thrown: JsValue) -> Failure {
    let error = thrown.unchecked_into::<js_sys::Error>();
    let message = String::from(error.message()).to_lowercase();
    if message.contains("call stack") || message.contains("recursion") {
        Failure::StackOverflow
    } else if message.contains("unreachable") {
        Failure::Aborted
    } else if message.contains("out of bounds") {
        Failure::OutsideMemory
    } else {
        Failure::Crashed(message)
    }
}

impl Shared {
    /// While the module is being set up, it counts as having no memory.
    fn memory(&self) -> MemoryView {
        MemoryView(match &self.memory {
            Some(memory) => Uint8Array::new(&memory.buffer()),
            None => Uint8Array::new_with_length(0),
        })
    }
}

/// A robot's memory, until it next grows.
struct MemoryView(Uint8Array);

impl MemoryView {
    fn part(&self, range: Range<usize>) -> Uint8Array {
        self.0.subarray(range.start as u32, range.end as u32)
    }
}

impl Memory for MemoryView {
    fn size(&self) -> usize {
        self.0.length() as usize
    }

    fn get(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        self.part(range).to_vec().into()
    }

    fn set(&mut self, range: Range<usize>, bytes: &[u8]) {
        self.part(range).copy_from(bytes);
    }
}
