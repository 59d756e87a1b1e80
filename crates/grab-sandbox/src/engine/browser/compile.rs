//! Has the browser compile a package.

use std::path::Path;
use std::sync::Arc;

use js_sys::{Uint8Array, WebAssembly};
use wasm_bindgen::JsCast;
use wasm_encoder::{MemorySection, MemoryType, RawSection};
use wasmparser::{BinaryReaderError, Parser, Payload, Validator};

use crate::error::Failure;
use crate::package::{FEATURES, Package};

const PAGE_SIZE: u64 = 64 << 10;
/// A browser asks nobody before a memory grows, so this limit is written into the module.
const MEMORY_LIMIT: u64 = 1 << 30;

/// A package's machine code, from which any number of [`Sandbox`](crate::Sandbox)es can be made. It is cheap to clone.
#[derive(Clone)]
pub struct Compiled {
    pub(crate) package: Arc<Package>,
    pub(super) module: WebAssembly::Module,
}

impl Compiled {
    /// Compiles a package, which may take long. A browser has no folder to cache it in.
    ///
    /// # Errors
    /// If its instructions are wrong.
    pub fn new(package: Package, _cache: Option<&Path>) -> Result<Self, Failure> {
        let code = package
            .code()
            .map_err(|error| Failure::NotCompiled(error.to_string()))?;
        // The browser would accept more than WebAssembly 2.0, such as catching the exception that stops a robot.
        Validator::new_with_features(FEATURES)
            .validate_all(&code)
            .map_err(not_compiled)?;
        let limited = Uint8Array::from(&with_memory_limit(&code)?[..]);
        let module = WebAssembly::Module::new(&limited).map_err(|thrown| {
            Failure::NotCompiled(thrown.unchecked_into::<js_sys::Error>().message().into())
        })?;
        Ok(Self {
            package: Arc::new(package),
            module,
        })
    }
}

fn not_compiled(error: BinaryReaderError) -> Failure {
    Failure::NotCompiled(error.message().to_owned())
}

/// The same module, whose memory cannot grow past the limit. The module must be valid.
fn with_memory_limit(code: &[u8]) -> Result<Vec<u8>, Failure> {
    let mut module = wasm_encoder::Module::new();
    for payload in Parser::new(0).parse_all(code) {
        let payload = payload.map_err(not_compiled)?;
        if let Payload::MemorySection(memories) = payload {
            let mut section = MemorySection::new();
            for memory in memories {
                section.memory(limited(memory.map_err(not_compiled)?)?);
            }
            module.section(&section);
        } else if let Some((id, range)) = payload.as_section() {
            let data = &code[range];
            module.section(&RawSection { id, data });
        }
    }
    Ok(module.finish())
}

fn limited(memory: wasmparser::MemoryType) -> Result<MemoryType, Failure> {
    let most_pages = MEMORY_LIMIT / PAGE_SIZE;
    if memory.initial > most_pages {
        let limit = MEMORY_LIMIT;
        return Err(Failure::TooMuchMemory { limit });
    }
    Ok(MemoryType {
        minimum: memory.initial,
        maximum: Some(memory.maximum.unwrap_or(most_pages).min(most_pages)),
        memory64: false,
        shared: false,
        page_size_log2: None,
    })
}
