//! Turns a package into machine code.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use wasmparser::{Parser, Payload, WasmFeatures};
use wasmtime::{Config, Engine, InstancePre, Module};

use super::cache::Entry;
use super::host::{CLOCK_IMPORT, Host};
use super::imports;
use crate::error::Failure;
use crate::package::{FEATURES, Package};

/// The least stack of a thread that calls a robot.
pub const THREAD_STACK: usize = 16 << 20;
/// How much of that a robot may use.
const ROBOT_STACK: usize = 12 << 20;

static ENGINE: LazyLock<Result<Engine, Failure>> = LazyLock::new(|| engine(false));
/// Counting instructions slows a robot by about a tenth, so it is done only for one that reads the clock.
static COUNTING_ENGINE: LazyLock<Result<Engine, Failure>> = LazyLock::new(|| engine(true));

fn engine(counts_instructions: bool) -> Result<Engine, Failure> {
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(FEATURES, true)
        .consume_fuel(counts_instructions)
        .max_wasm_stack(ROBOT_STACK)
        .async_stack_size(THREAD_STACK)
        // Nothing shows a robot's machine code, and these make it slower to load. Windows needs the last one.
        .wasm_backtrace_max_frames(None)
        .generate_address_map(false)
        .debug_symbols(false)
        .native_unwind_info(cfg!(windows))
        // Ports would take a thread of their own.
        .macos_use_mach_ports(false);
    Engine::new(&config).map_err(|error| Failure::NoSandbox(error.to_string()))
}

/// Installs the signal handlers that catch a robot's crashes. Otherwise that happens when the first robot is loaded.
pub fn prepare_process() {
    LazyLock::force(&ENGINE);
}

/// A package's machine code, from which any number of [`Sandbox`](crate::Sandbox)es can be made. It is cheap to clone.
#[derive(Clone)]
pub struct Compiled {
    pub(crate) package: Arc<Package>,
    pub(super) linked: InstancePre<Host>,
    pub(super) counts_instructions: bool,
}

impl Compiled {
    /// Compiles a package, which may take long, or finds it compiled in the `cache` folder.
    ///
    /// Code from that folder runs with the user's rights, so nothing but this function may ever put files there.
    ///
    /// # Errors
    /// If its instructions or its imports are wrong.
    pub fn new(package: Package, cache: Option<&Path>) -> Result<Self, Failure> {
        let code = package
            .code()
            .map_err(|error| Failure::NotCompiled(error.to_string()))?;
        let counts_instructions = reads_clock(&code);
        let engine = if counts_instructions {
            COUNTING_ENGINE.clone()?
        } else {
            ENGINE.clone()?
        };
        let entry =
            cache.map(|folder| Entry::new(folder, &code, engine.precompile_compatibility_hash()));
        let module = match entry.as_ref().and_then(|entry| load(&engine, entry)) {
            Some(module) => module,
            None => compile(&engine, &code, entry.as_ref())?,
        };
        let linked =
            imports::link(&module).map_err(|error| Failure::NotLinked(error.to_string()))?;
        Ok(Self {
            package: Arc::new(package),
            linked,
            counts_instructions,
        })
    }
}

fn reads_clock(module: &[u8]) -> bool {
    for payload in Parser::new(0).parse_all(module) {
        if let Ok(Payload::ImportSection(section)) = payload {
            let mut imports = section.into_imports().flatten();
            return imports.any(|import| import.name == CLOCK_IMPORT);
        }
    }
    false
}

#[allow(unsafe_code, reason = "this is the boundary with a robot's code")]
fn load(engine: &Engine, entry: &Entry) -> Option<Module> {
    let machine_code = entry.read()?;
    // SAFETY: these are the bytes that `compile` got from `Module::serialize`, as the entry's digest shows. Wasmtime
    // itself refuses those of another version or with other settings.
    unsafe { Module::deserialize(engine, machine_code) }.ok()
}

fn compile(engine: &Engine, code: &[u8], entry: Option<&Entry>) -> Result<Module, Failure> {
    let module = Module::from_binary(engine, code)
        .map_err(|error| Failure::NotCompiled(error.root_cause().to_string()))?;
    if let Some(entry) = entry
        && let Ok(machine_code) = module.serialize()
    {
        // Without the cache, the robot only takes longer to start.
        let _ = entry.write(&machine_code);
    }
    Ok(module)
}
