//! Gives a module the functions that it imports.

use wasmtime::{Caller, ExternType, FuncType, InstancePre, Linker, Module, Result, Val, ValType};

use super::host::{CLOCK_IMPORT, FUEL, Host, split};
use crate::functions::{self, Function};
use crate::package::{ANSWER_IMPORT, GRAB_MODULE, READ_IMPORT, WASI_MODULE};

/// The one function that gives no error number, since it never returns.
const EXIT_IMPORT: &str = "proc_exit";

pub(super) fn link(module: &Module) -> Result<InstancePre<Host>> {
    let mut linker = Linker::new(module.engine());
    // A module may import one function twice.
    linker.allow_shadowing(true);
    add_messages(&mut linker)?;
    for import in module.imports() {
        if let ExternType::Func(signature) = import.ty()
            && import.module() == WASI_MODULE
        {
            match Function::named(import.name()) {
                Some(function) => add_function(&mut linker, function)?,
                None => add_refusal(&mut linker, import.name(), signature)?,
            }
        }
    }
    linker.instantiate_pre(module)
}

fn add_messages(linker: &mut Linker<Host>) -> Result<()> {
    let read = |mut caller: Caller<'_, Host>, address: u32| -> Result<()> {
        let (mut memory, state) = split(&mut caller);
        Ok(state.give_message(&mut memory, address)?)
    };
    let answer = |mut caller: Caller<'_, Host>, address: u32, length: u32| -> Result<()> {
        let (memory, state) = split(&mut caller);
        Ok(state.take_answer(&memory, address, length)?)
    };
    linker.func_wrap(GRAB_MODULE, READ_IMPORT, read)?;
    linker.func_wrap(GRAB_MODULE, ANSWER_IMPORT, answer)?;
    Ok(())
}

fn add_function(linker: &mut Linker<Host>, function: &'static Function) -> Result<()> {
    let parameters = function.sizes.iter().map(|size| match size {
        8 => ValType::I64,
        _ => ValType::I32,
    });
    let result = (function.name != EXIT_IMPORT).then_some(ValType::I32);
    let signature = FuncType::new(linker.engine(), parameters, result);
    let call = |mut caller: Caller<'_, Host>, arguments: &[Val], results: &mut [Val]| {
        if function.name == CLOCK_IMPORT {
            caller.data_mut().state.clock.worked = FUEL - caller.get_fuel()?;
        }
        let arguments = Vec::from_iter(arguments.iter().map(bits));
        let (mut memory, state) = split(&mut caller);
        let errno = function.call(&mut memory, state, &arguments)?;
        results.fill(Val::I32(errno as i32));
        Ok(())
    };
    linker.func_new(WASI_MODULE, function.name, signature, call)?;
    Ok(())
}

fn bits(argument: &Val) -> u64 {
    match argument {
        Val::I64(number) => *number as u64,
        other => other.unwrap_i32() as u64,
    }
}

/// A function that has no error number to be refused with stays undefined, so the module is not linked.
fn add_refusal(linker: &mut Linker<Host>, name: &str, signature: FuncType) -> Result<()> {
    if !matches!(Vec::from_iter(signature.results())[..], [ValType::I32]) {
        return Ok(());
    }
    let refused = name.to_owned();
    let refuse = move |mut caller: Caller<'_, Host>, _: &[Val], results: &mut [Val]| {
        let errno = functions::refuse(&refused, &mut caller.data_mut().state);
        results.fill(Val::I32(errno as i32));
        Ok(())
    };
    linker.func_new(WASI_MODULE, name, signature, refuse)?;
    Ok(())
}
