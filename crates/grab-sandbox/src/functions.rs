//! Every function of WASI that a robot can call. With `read` and `answer`, they are its only ways out of its memory.

use crate::error::{Denied, Failure};
use crate::memory::Memory;
use crate::state::State;
use crate::wasi::{Errno, PATH_LIMIT, Refusal, WasiResult};

/// One of WASI's functions.
pub(crate) struct Function {
    pub(crate) name: &'static str,
    /// The bytes in each of its arguments: 4 or 8.
    pub(crate) sizes: &'static [usize],
    body: fn(&mut dyn Memory, &mut State, &[u64]) -> WasiResult<()>,
}

impl Function {
    /// The function of this name, if a robot may use it.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        FUNCTIONS.iter().find(|function| function.name == name)
    }

    /// Runs it, and returns its error number.
    pub(crate) fn call(
        &self,
        memory: &mut dyn Memory,
        state: &mut State,
        arguments: &[u64],
    ) -> Result<u32, Failure> {
        if arguments.len() != self.sizes.len() {
            let misfit = format!("`{}` takes {} arguments", self.name, self.sizes.len());
            return Err(Failure::NotLinked(misfit));
        }
        match (self.body)(memory, state, arguments) {
            Ok(()) => Ok(0),
            Err(Refusal::Error(errno)) => Ok(errno as u32),
            Err(Refusal::Stop(failure)) => Err(failure),
        }
    }
}

/// What any other function of WASI does. Returns its error number.
pub(crate) fn refuse(name: &str, state: &mut State) -> u32 {
    state.files.denied = Some(Denied::Call(name.to_owned()));
    Errno::NotPermitted as u32
}

/// Lists functions. Each body gets the robot's memory and the state, and returns a [`WasiResult`].
macro_rules! functions {
    ($(fn $name:ident($memory:pat, $state:pat $(, $argument:ident: $type:ty)*) $body:block)*) => {
        &[$(Function {
            name: stringify!($name),
            sizes: &[$(size_of::<$type>()),*],
            body: |$memory, $state, arguments| {
                let &[$($argument),*] = arguments else {
                    return Err(Errno::Invalid.into());
                };
                $(let $argument = $argument as $type;)*
                $body
            },
        }),*]
    };
}

const FUNCTIONS: &[Function] = functions! {
    fn args_sizes_get(memory, _, count: u32, bytes: u32) {
        tell_of_empty_list(memory, count, bytes)
    }
    fn args_get(_, _, _list: u32, _bytes: u32) {
        Ok(())
    }
    fn environ_sizes_get(memory, _, count: u32, bytes: u32) {
        tell_of_empty_list(memory, count, bytes)
    }
    fn environ_get(_, _, _list: u32, _bytes: u32) {
        Ok(())
    }
    fn sched_yield(_, _) {
        Ok(())
    }
    fn proc_exit(_, _, code: u32) {
        Err(Failure::Exited(code).into())
    }
    fn random_get(memory, state, address: u32, length: u32) {
        let buffer = memory.range(address, length.into())?;
        for start in buffer.clone().step_by(8) {
            let bytes = state.chance.bits().to_le_bytes();
            memory.fill(start as u32, (buffer.end - start) as u32, &bytes)?;
        }
        Ok(())
    }

    fn clock_time_get(memory, state, _clock: u32, _precision: u64, result: u32) {
        Ok(memory.write(result, &state.clock.read().to_le_bytes())?)
    }
    fn clock_res_get(memory, _, _clock: u32, result: u32) {
        Ok(memory.write(result, &1u64.to_le_bytes())?)
    }
    fn poll_oneoff(memory, state, waits: u32, events: u32, count: u32, result: u32) {
        state.clock.sleep(memory, waits, events, count)?;
        Ok(memory.write(result, &count.to_le_bytes())?)
    }

    fn fd_write(memory, state, file: u32, buffers: u32, count: u32, result: u32) {
        let written = state.output.print(memory, file, buffers, count)?;
        Ok(memory.write(result, &written.to_le_bytes())?)
    }
    fn fd_read(memory, state, file: u32, buffers: u32, count: u32, result: u32) {
        let read = state.files.read(memory, file, buffers, count)?;
        Ok(memory.write(result, &read.to_le_bytes())?)
    }
    fn fd_seek(memory, state, file: u32, offset: i64, from: u32, result: u32) {
        let position = state.files.seek(file, offset, from)?;
        Ok(memory.write(result, &position.to_le_bytes())?)
    }
    fn fd_tell(memory, state, file: u32, result: u32) {
        Ok(memory.write(result, &state.files.position(file)?.to_le_bytes())?)
    }
    fn fd_close(_, state, file: u32) {
        state.files.close(file)
    }
    fn fd_fdstat_get(memory, state, file: u32, result: u32) {
        Ok(memory.write(result, &state.files.descriptor_status(file)?)?)
    }
    fn fd_filestat_get(memory, state, file: u32, result: u32) {
        Ok(memory.write(result, &state.files.status(file)?)?)
    }
    fn fd_prestat_get(memory, state, file: u32, result: u32) {
        let length = state.files.given_folder(file)?.len() as u32;
        // The first number is the kind, where 0 is a folder.
        Ok(memory.write(result, [0, length].map(u32::to_le_bytes).as_flattened())?)
    }
    fn fd_prestat_dir_name(memory, state, file: u32, result: u32, _room: u32) {
        Ok(memory.write(result, state.files.given_folder(file)?.as_bytes())?)
    }
    fn fd_readdir(memory, state, folder: u32, list: u32, room: u32, skip: u64, result: u32) {
        memory.range(list, room.into())?;
        let entries = state.files.list(folder, skip, room as usize)?;
        let used = memory.fill(list, room, &entries)? as u32;
        Ok(memory.write(result, &used.to_le_bytes())?)
    }
    fn path_filestat_get(memory, state, folder: u32, _follow: u32, path: u32, length: u32, result: u32) {
        let status = state.files.status_at(folder, &read_path(memory, path, length)?)?;
        Ok(memory.write(result, &status)?)
    }
    fn path_open(
        memory, state, folder: u32, _follow: u32, path: u32, length: u32, flags: u32, rights: u64,
        _inherited_rights: u64, _mode: u32, result: u32
    ) {
        let file = state.files.open(folder, &read_path(memory, path, length)?, flags, rights)?;
        Ok(memory.write(result, &file.to_le_bytes())?)
    }
};

/// A robot has no arguments and no environment.
fn tell_of_empty_list(memory: &mut dyn Memory, count: u32, bytes: u32) -> WasiResult<()> {
    memory.write(count, &0u32.to_le_bytes())?;
    Ok(memory.write(bytes, &0u32.to_le_bytes())?)
}

/// Reads enough of a path to tell whether it is too long.
fn read_path(memory: &dyn Memory, address: u32, length: u32) -> Result<Vec<u8>, Failure> {
    let path = memory.read(address, length.into(), PATH_LIMIT + 1)?;
    Ok(path.into_owned())
}
