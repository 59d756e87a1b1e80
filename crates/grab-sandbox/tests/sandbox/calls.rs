//! What a module gets from its imports, and how it is stopped.

use grab_sandbox::{Denied, Failure};

use crate::support::{LIMITS, ask, compile, module, run, sandbox};

const ECHO: &str = "(call $read (i32.const 0)) (call $answer (i32.const 0) (local.get $length))";

fn wasi(name: &str, parameters: &str) -> String {
    format!(
        r#"(import "wasi_snapshot_preview1" "{name}" (func ${name} (param {parameters}) (result i32)))"#
    )
}

fn failure(handle: &str) -> Failure {
    run(&module("", "", handle)).unwrap_err()
}

#[test]
fn a_message_arrives_and_an_answer_returns() {
    assert_eq!(run(&module("", "", ECHO)).unwrap(), b"12345678");
}

#[test]
fn a_pointer_is_good_up_to_the_last_byte_of_memory() {
    let wild = |address, length| Failure::WildPointer { address, length };
    let last = module(
        "",
        "",
        "(call $read (i32.const 65528)) (call $answer (i32.const 65535) (i32.const 1))",
    );
    assert_eq!(run(&last).unwrap(), b"8");
    assert_eq!(failure("(call $read (i32.const 65529))"), wild(65529, 8));
    assert_eq!(
        failure("(call $answer (i32.const 65536) (i32.const 1))"),
        wild(65536, 1)
    );
    assert_eq!(
        failure("(call $answer (i32.const -1) (i32.const 2))"),
        wild(u32::MAX, 2)
    );
    assert_eq!(
        failure("(call $answer (i32.const 1) (i32.const -1))"),
        wild(1, u32::MAX.into())
    );
    let early = module(
        "",
        "(func $early (call $answer (i32.const 0) (i32.const 1))) (start $early)",
        "",
    );
    assert_eq!(run(&early), Err(wild(0, 1)));
}

#[test]
fn a_list_of_buffers_is_checked_and_so_is_each_buffer() {
    let import = wasi("fd_write", "i32 i32 i32 i32");
    let list = r#"(data (i32.const 0) "\00\00\01\00\05\00\00\00")"#;
    let print = |count: i32| {
        let call = format!(
            "(drop (call $fd_write (i32.const 1) (i32.const 0) (i32.const {count}) (i32.const 16)))"
        );
        run(&module(&import, list, &call)).unwrap_err()
    };
    assert_eq!(
        print(1),
        Failure::WildPointer {
            address: 65536,
            length: 5
        }
    );
    assert_eq!(
        print(1 << 29),
        Failure::WildPointer {
            address: 0,
            length: 1 << 32
        }
    );
}

#[test]
fn each_limit_has_its_own_failure() {
    let too_much = Failure::TooMuchMemory {
        limit: LIMITS.memory,
    };
    assert_eq!(
        run(&module("", "", "(drop (memory.grow (i32.const 63)))")),
        Ok(Vec::new())
    );
    assert_eq!(failure("(drop (memory.grow (i32.const 64)))"), too_much);
    let greedy =
        r#"(module (memory (export "memory") 65) (func (export "grab_handle") (param i32)))"#;
    assert_eq!(run(&wat::parse_str(greedy).unwrap()), Err(too_much));

    let table = module("", "(table 100001 funcref)", "");
    assert_eq!(run(&table), Err(Failure::TableTooLarge { limit: 100_000 }));
    let recursion = module("", "(func $again (call $again))", "(call $again)");
    assert_eq!(run(&recursion), Err(Failure::StackOverflow));
    assert_eq!(
        failure("(drop (i32.load (i32.const 65533)))"),
        Failure::OutsideMemory
    );
    assert_eq!(failure(&ECHO.repeat(2)), Failure::ExtraAnswer);
    assert_eq!(
        failure(
            "(drop (memory.grow (i32.const 40))) (call $answer (i32.const 0) (i32.const 2097153))"
        ),
        Failure::AnswerTooLong { limit: 2 << 20 }
    );
}

#[test]
fn the_limit_of_output_is_for_each_message() {
    let list = r#"(data (i32.const 0) "\00\00\00\00\00\00\01\00")"#;
    let print_pages = "(loop $more
        (drop (call $fd_write (i32.const 2) (i32.const 0) (i32.const 1) (i32.const 16)))
        (br_if $more (local.tee $length (i32.sub (local.get $length) (i32.const 1)))))";
    let compiled = compile(&module(
        &wasi("fd_write", "i32 i32 i32 i32"),
        list,
        print_pages,
    ));
    let mut sandbox = sandbox(&compiled.unwrap(), 1).unwrap();
    let mut print = |pages| {
        sandbox.message().resize(pages, 0);
        sandbox.call()
    };
    assert_eq!([print(16), print(16)], [Ok(()), Ok(())]);
    assert_eq!(
        print(17),
        Err(Failure::TooMuchPrinted {
            limit: LIMITS.output
        })
    );
}

#[test]
fn sockets_are_refused_with_an_error_that_the_robot_sees() {
    let call =
        "(i32.store (i32.const 0) (call $sock_accept (i32.const 3) (i32.const 0) (i32.const 8)))
                (call $answer (i32.const 0) (i32.const 1))";
    let compiled = compile(&module(&wasi("sock_accept", "i32 i32 i32"), "", call));
    let mut sandbox = sandbox(&compiled.unwrap(), 1).unwrap();
    sandbox.call().unwrap();
    assert_eq!(sandbox.answer(), Some(&[63][..]));
    assert_eq!(
        sandbox.denied(),
        Some(&Denied::Call("sock_accept".to_owned()))
    );
}

#[test]
fn an_import_of_the_wrong_type_does_not_link() {
    let failure = run(&module(&wasi("fd_write", "i64"), "", "")).unwrap_err();
    assert!(matches!(failure, Failure::NotLinked(_)), "{failure}");
}

#[test]
fn chance_follows_from_the_seed_alone() {
    let call = "(drop (call $random_get (i32.const 0) (i32.const 13))) (call $answer (i32.const 0) (i32.const 13))";
    let compiled = compile(&module(&wasi("random_get", "i32 i32"), "", call)).unwrap();
    assert_eq!(ask(&compiled, 1, b""), ask(&compiled, 1, b""));
    assert_ne!(ask(&compiled, 1, b""), ask(&compiled, 2, b""));
}

#[test]
fn the_clock_counts_a_nanosecond_for_each_instruction() {
    // Each turn of the loop has five instructions.
    let work =
        "(loop $more (br_if $more (local.tee $length (i32.sub (local.get $length) (i32.const 1)))))
                (drop (call $clock_time_get (i32.const 1) (i64.const 0) (i32.const 0)))
                (call $answer (i32.const 0) (i32.const 8))";
    let compiled = compile(&module(&wasi("clock_time_get", "i32 i64 i32"), "", work)).unwrap();
    let time_after = |turns| {
        let answer = ask(&compiled, 1, &vec![0; turns]).unwrap();
        u64::from_le_bytes(answer.try_into().unwrap())
    };
    assert_eq!(time_after(3000) - time_after(1000), 10_000);
    assert!(time_after(1) < 2000);
}

#[test]
fn each_sandbox_starts_with_fresh_memory() {
    let swap = "(call $answer (i32.const 0) (i32.const 1)) (call $read (i32.const 0))";
    let compiled = compile(&module("", "", swap)).unwrap();
    for _ in 0..2 {
        assert_eq!(ask(&compiled, 1, b"x").unwrap(), [0]);
    }
}
