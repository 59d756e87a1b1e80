//! Makes and runs small modules.

use std::sync::Arc;

use grab_sandbox::{Compiled, Failure, Limits, Package, Sandbox, THREAD_STACK, pack};

pub(crate) const LIMITS: Limits = Limits {
    memory: 4 << 20,
    output: 1 << 20,
};

/// A module with one page of memory. `$answer` and `$read` are imported.
pub(crate) fn module(imports: &str, items: &str, handle: &str) -> Vec<u8> {
    wat::parse_str(format!(
        r#"(module
            (import "grab" "read" (func $read (param i32)))
            (import "grab" "answer" (func $answer (param i32 i32)))
            {imports}
            (memory (export "memory") 1)
            {items}
            (func (export "grab_handle") (param $length i32) {handle}))"#
    ))
    .unwrap()
}

/// The module, packed with one data file.
pub(crate) fn packed(module: &[u8]) -> Arc<[u8]> {
    let data = [("books/a.txt".to_owned(), b"hello".to_vec())];
    pack(module, b"{}", &data).unwrap()
}

pub(crate) fn compile(module: &[u8]) -> Result<Compiled, Failure> {
    Compiled::new(Package::read(packed(module)).unwrap(), None)
}

pub(crate) fn sandbox(compiled: &Compiled, seed: u64) -> Result<Sandbox, Failure> {
    Sandbox::new(compiled, LIMITS, seed.into(), Box::new(std::io::sink()))
}

/// What a fresh instance answers to a message.
pub(crate) fn ask(compiled: &Compiled, seed: u64, message: &[u8]) -> Result<Vec<u8>, Failure> {
    let work = || {
        let mut sandbox = sandbox(compiled, seed)?;
        sandbox.message().extend(message);
        sandbox.call()?;
        Ok(sandbox.answer().unwrap_or_default().to_vec())
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(THREAD_STACK);
        thread.spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

pub(crate) fn run(module: &[u8]) -> Result<Vec<u8>, Failure> {
    ask(&compile(module)?, 1, b"12345678")
}
