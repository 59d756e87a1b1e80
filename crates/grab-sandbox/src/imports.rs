//! Every function that a robot can call. It has no other way out of its memory.

use wasmtime::{Caller, ExternType, InstancePre, Linker, Module, Result, Val, ValType};

use crate::error::{Denied, Failure};
use crate::memory::Memory;
use crate::package::{ANSWER_IMPORT, GRAB_MODULE, READ_IMPORT, WASI_MODULE};
use crate::state::State;
use crate::wasi::{CLOCK_IMPORT, Errno, FUEL, Refusal, WasiResult};

/// The most bytes in an answer.
const ANSWER_LIMIT: u32 = 2 << 20;

/// Defines one of WASI's functions. Its body gets the robot's memory and the state, and returns a [`WasiResult`].
macro_rules! wasi {
    ($linker:ident, fn $name:ident($memory:pat, $state:pat $(, $argument:ident: $type:ty)*) $body:block) => {
        $linker.func_wrap(
            WASI_MODULE,
            stringify!($name),
            |mut caller: Caller<'_, State>, $($argument: $type),*| {
                with_memory(&mut caller, |$memory, $state| $body)
            },
        )?;
    };
}

/// Gives a module its imports.
pub(crate) fn link(module: &Module) -> Result<InstancePre<State>> {
    let mut linker = Linker::new(module.engine());
    linker.allow_shadowing(true);
    refuse_all_of_wasi(&mut linker, module)?;
    add_messages(&mut linker)?;
    add_process(&mut linker)?;
    add_clock(&mut linker)?;
    add_files(&mut linker)?;
    linker.instantiate_pre(module)
}

/// Makes each WASI function that the module imports fail. Those that are allowed are then defined over these.
fn refuse_all_of_wasi(linker: &mut Linker<State>, module: &Module) -> Result<()> {
    for import in module.imports() {
        if let ExternType::Func(signature) = import.ty()
            && import.module() == WASI_MODULE
            && matches!(Vec::from_iter(signature.results())[..], [ValType::I32])
        {
            let name = import.name().to_owned();
            let refuse = move |mut caller: Caller<'_, State>, _: &[Val], results: &mut [Val]| {
                caller.data_mut().files.denied = Some(Denied::Call(name.clone()));
                results[0] = Val::I32(Errno::NotPermitted as i32);
                Ok(())
            };
            linker.func_new(WASI_MODULE, import.name(), signature, refuse)?;
        }
    }
    Ok(())
}

fn add_messages(linker: &mut Linker<State>) -> Result<()> {
    let read = |mut caller: Caller<'_, State>, address: u32| -> Result<()> {
        let (mut memory, state) = split(&mut caller);
        Ok(memory.write(address, &state.message)?)
    };
    let answer = |mut caller: Caller<'_, State>, address: u32, length: u32| -> Result<()> {
        let (memory, state) = split(&mut caller);
        let answer = memory.read(address, length)?;
        if length > ANSWER_LIMIT {
            let limit = ANSWER_LIMIT;
            return Err(Failure::AnswerTooLong { limit }.into());
        }
        if state.has_answered {
            return Err(Failure::ExtraAnswer.into());
        }
        state.answer.clear();
        state.answer.extend_from_slice(answer);
        state.has_answered = true;
        Ok(())
    };
    linker.func_wrap(GRAB_MODULE, READ_IMPORT, read)?;
    linker.func_wrap(GRAB_MODULE, ANSWER_IMPORT, answer)?;
    Ok(())
}

/// A robot has no arguments and no environment, and its chance comes from its seed.
fn add_process(linker: &mut Linker<State>) -> Result<()> {
    for name in ["args_sizes_get", "environ_sizes_get"] {
        let sizes = |mut caller: Caller<'_, State>, count: u32, bytes: u32| {
            with_memory(&mut caller, |memory, _| {
                memory.write(count, &0u32.to_le_bytes())?;
                Ok(memory.write(bytes, &0u32.to_le_bytes())?)
            })
        };
        linker.func_wrap(WASI_MODULE, name, sizes)?;
    }
    for name in ["args_get", "environ_get"] {
        linker.func_wrap(WASI_MODULE, name, |_list: u32, _bytes: u32| 0u32)?;
    }
    linker.func_wrap(WASI_MODULE, "sched_yield", || 0u32)?;
    linker.func_wrap(WASI_MODULE, "proc_exit", |code: u32| -> Result<()> {
        Err(Failure::Exited(code).into())
    })?;
    wasi!(linker, fn random_get(memory, state, address: u32, length: u32) {
        for piece in memory.edit(address, length)?.chunks_mut(8) {
            let bytes = state.chance.bits().to_le_bytes();
            piece.copy_from_slice(&bytes[..piece.len()]);
        }
        Ok(())
    });
    Ok(())
}

fn add_clock(linker: &mut Linker<State>) -> Result<()> {
    let time = |mut caller: Caller<'_, State>, _clock: u32, _precision: u64, result: u32| {
        let instructions = FUEL - caller.get_fuel()?;
        with_memory(&mut caller, |memory, state| {
            Ok(memory.write(result, &state.clock.read(instructions).to_le_bytes())?)
        })
    };
    linker.func_wrap(WASI_MODULE, CLOCK_IMPORT, time)?;
    wasi!(linker, fn clock_res_get(memory, _, _clock: u32, result: u32) {
        Ok(memory.write(result, &1u64.to_le_bytes())?)
    });
    wasi!(linker, fn poll_oneoff(memory, state, waits: u32, events: u32, count: u32, result: u32) {
        state.clock.sleep(memory, waits, events, count)?;
        Ok(memory.write(result, &count.to_le_bytes())?)
    });
    Ok(())
}

fn add_files(linker: &mut Linker<State>) -> Result<()> {
    wasi!(linker, fn fd_write(memory, state, file: u32, buffers: u32, count: u32, result: u32) {
        let written = state.output.print(memory, file, buffers, count)?;
        Ok(memory.write(result, &written.to_le_bytes())?)
    });
    wasi!(linker, fn fd_read(memory, state, file: u32, buffers: u32, count: u32, result: u32) {
        let read = state.files.read(memory, file, buffers, count)?;
        Ok(memory.write(result, &read.to_le_bytes())?)
    });
    wasi!(linker, fn fd_seek(memory, state, file: u32, offset: i64, from: u32, result: u32) {
        let position = state.files.seek(file, offset, from)?;
        Ok(memory.write(result, &position.to_le_bytes())?)
    });
    wasi!(linker, fn fd_tell(memory, state, file: u32, result: u32) {
        Ok(memory.write(result, &state.files.position(file)?.to_le_bytes())?)
    });
    wasi!(linker, fn fd_close(_, state, file: u32) {
        state.files.close(file)
    });
    wasi!(linker, fn fd_fdstat_get(memory, state, file: u32, result: u32) {
        Ok(memory.write(result, &state.files.descriptor_status(file)?)?)
    });
    wasi!(linker, fn fd_filestat_get(memory, state, file: u32, result: u32) {
        Ok(memory.write(result, &state.files.status(file)?)?)
    });
    wasi!(linker, fn fd_prestat_get(memory, state, file: u32, result: u32) {
        let length = state.files.given_folder(file)?.len() as u32;
        // The first number is the kind, where 0 is a folder.
        Ok(memory.write(result, [0, length].map(u32::to_le_bytes).as_flattened())?)
    });
    wasi!(linker, fn fd_prestat_dir_name(memory, state, file: u32, result: u32, _room: u32) {
        Ok(memory.write(result, state.files.given_folder(file)?.as_bytes())?)
    });
    wasi!(linker, fn fd_readdir(memory, state, folder: u32, list: u32, room: u32, skip: u64, result: u32) {
        let used = state.files.list(folder, skip, memory.edit(list, room)?)?;
        Ok(memory.write(result, &used.to_le_bytes())?)
    });
    wasi!(linker, fn path_filestat_get(memory, state, folder: u32, _follow: u32, path: u32, length: u32, result: u32) {
        let status = state.files.status_at(folder, memory.read(path, length)?)?;
        Ok(memory.write(result, &status)?)
    });
    wasi!(linker, fn path_open(
        memory, state, folder: u32, _follow: u32, path: u32, length: u32, flags: u32, rights: u64,
        _inherited_rights: u64, _mode: u32, result: u32
    ) {
        let file = state.files.open(folder, memory.read(path, length)?, flags, rights)?;
        Ok(memory.write(result, &file.to_le_bytes())?)
    });
    Ok(())
}

/// The robot's memory, and the rest. While the module is being set up, it counts as having no memory.
#[inline]
fn split<'a>(caller: &'a mut Caller<'_, State>) -> (Memory<'a>, &'a mut State) {
    let Some(memory) = caller.data().memory else {
        return (Memory::new(&mut []), caller.data_mut());
    };
    let (bytes, state) = memory.data_and_store_mut(caller);
    (Memory::new(bytes), state)
}

/// Runs the body of a WASI function, and returns its error number.
fn with_memory(
    caller: &mut Caller<'_, State>,
    body: impl FnOnce(&mut Memory<'_>, &mut State) -> WasiResult<()>,
) -> Result<u32> {
    let (mut memory, state) = split(caller);
    match body(&mut memory, state) {
        Ok(()) => Ok(0),
        Err(Refusal::Error(errno)) => Ok(errno as u32),
        Err(Refusal::Stop(failure)) => Err(failure.into()),
    }
}
