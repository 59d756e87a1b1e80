//! Files that are no packed robots.

use grab_sandbox::{BadPackage, Compiled, Failure, Package, pack};

use crate::support::{ask, module, packed};

fn refusal(module: &[u8]) -> BadPackage {
    pack(module, b"{}", &[]).unwrap_err()
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let whole = packed(&module("", "", ""));
    assert_eq!(Package::read(whole.clone()).unwrap().label(), b"{}");
    for length in 0..whole.len() {
        assert!(Package::read(whole[..length].into()).is_err(), "{length}");
    }
}

#[test]
fn native_code_and_components_are_no_modules() {
    for bytes in [&b"\x7fELF\x02\x01\x01\0"[..], b"\0asm\x0d\0\x01\0"] {
        assert_eq!(
            Package::read(bytes.into()).unwrap_err(),
            BadPackage::NotAModule
        );
    }
}

#[test]
fn only_the_sandbox_s_own_functions_can_be_imported() {
    let unknown = |name: &str| BadPackage::UnknownImport(name.to_owned());
    let system = module(r#"(import "env" "system" (func))"#, "", "");
    assert_eq!(refusal(&system), unknown("env.system"));
    let table = r#"(import "wasi_snapshot_preview1" "t" (table 1 funcref))"#;
    assert_eq!(
        refusal(&module(table, "", "")),
        unknown("wasi_snapshot_preview1.t")
    );
    let bare = wat::parse_str(r#"(module (memory (export "memory") 1))"#).unwrap();
    assert_eq!(refusal(&bare), BadPackage::MissingExport("grab_handle"));
}

#[test]
fn further_memories_and_shared_ones_are_refused() {
    assert!(matches!(
        refusal(&module("", "(memory 1)", "")),
        BadPackage::Invalid(_)
    ));
    let shared = wat::parse_str("(module (memory 1 1 shared))").unwrap();
    assert!(matches!(refusal(&shared), BadPackage::Invalid(_)));
}

#[test]
fn a_data_file_must_have_a_name_within_its_folder() {
    let robot = module("", "", "");
    for name in ["../secret", "/etc/passwd", "a//b", "", &"x".repeat(256)] {
        let data = [(name.to_owned(), Vec::new())];
        assert_eq!(
            pack(&robot, b"{}", &data),
            Err(BadPackage::BadFileName(name.to_owned()))
        );
    }
}

#[test]
fn too_much_code_is_refused_before_it_is_looked_at() {
    let mut code = wasm_encoder::CodeSection::new();
    code.raw(&vec![0xff; 8 << 20]);
    let mut huge = wasm_encoder::Module::new();
    let mut types = wasm_encoder::TypeSection::new();
    types.ty().function([], []);
    huge.section(&types);
    huge.section(wasm_encoder::FunctionSection::new().function(0));
    huge.section(&code);
    assert_eq!(
        refusal(&huge.finish()).to_string(),
        "its code is over the limit of 8192 KiB for a packed robot; make it smaller"
    );
}

#[test]
fn what_the_compiler_left_in_a_module_is_not_packed() {
    let robot = module("", r#"(@custom ".debug_str" "/home/ada")"#, "");
    let has_path = |bytes: &[u8]| bytes.windows(9).any(|part| part == b"/home/ada");
    assert!(has_path(&robot));
    assert!(!has_path(&packed(&robot)));
}

#[test]
fn compiled_code_is_used_again_for_the_same_instructions_only() {
    let cache = tempfile::tempdir().unwrap();
    let answer = |digit: u8, label: &[u8]| -> Result<Vec<u8>, Failure> {
        let data = format!(r#"(data (i32.const 0) "{digit}")"#);
        let robot = module("", &data, "(call $answer (i32.const 0) (i32.const 1))");
        let package = Package::read(pack(&robot, label, &[]).unwrap()).unwrap();
        ask(&Compiled::new(package, Some(cache.path()))?, 1, b"")
    };
    let entries = || {
        let files = std::fs::read_dir(cache.path()).unwrap().flatten();
        Vec::from_iter(
            files.map(|file| (file.path(), file.metadata().unwrap().modified().unwrap())),
        )
    };
    assert_eq!(answer(1, b"first").unwrap(), b"1");
    let [(path, _)] = &entries()[..] else {
        panic!("{:?}", entries());
    };
    let file = std::fs::File::options().write(true).open(path).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(answer(1, b"another label").unwrap(), b"1");
    assert_eq!(entries(), [(path.clone(), std::time::UNIX_EPOCH)]);

    assert_eq!(answer(2, b"first").unwrap(), b"2");
    assert_eq!(entries().len(), 2);
    file.set_len(100).unwrap();
    drop(file);
    assert_eq!(answer(1, b"first").unwrap(), b"1");
}
