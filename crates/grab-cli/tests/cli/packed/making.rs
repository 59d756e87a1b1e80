//! `grab-cli pack`

use std::fs;

use super::support::{ROGUE, packed};
use crate::support::{WorkDir, assert_says, checkout, finish};

#[test]
fn a_new_crate_packs_and_its_file_tells_nothing_of_this_machine() {
    let dir = WorkDir::new();
    dir.run("new ink-blot");
    dir.write("ink-blot/data/book.txt", "openings");
    dir.write("ink-blot/data/.env", "a secret");
    dir.write("ink-blot/data/.keys/key", "a secret");
    let printed = dir.run("pack ink-blot");
    assert_says(
        &printed.out,
        &[
            "Packed Ink Blot, version 0.1.0, as ink-blot.wasm",
            "It names no author",
            "1 data file: book.txt",
            "Ink Blot plays alike in both forms",
        ],
    );
    assert!(!printed.err.contains("warning"), "{}", printed.err);
    dir.run("play --robots ink-blot.wasm,basic --countries 12 --sandboxed-only");

    let file = fs::read(dir.path("ink-blot.wasm")).unwrap();
    let text = String::from_utf8_lossy(&file);
    let home = std::env::home_dir().unwrap().join("");
    for private in [
        home.to_str().unwrap(),
        "grab tëst",
        "registry",
        "a secret",
        env!("CARGO_TARGET_TMPDIR"),
    ] {
        assert!(!text.contains(private), "{private}");
    }

    #[cfg(unix)]
    {
        dir.write("diary.txt", "a secret");
        std::os::unix::fs::symlink("../../diary.txt", dir.path("ink-blot/data/more.txt")).unwrap();
        assert_says(
            &dir.error("pack ink-blot"),
            &["more.txt", "leads out of the crate"],
        );
    }
}

#[test]
fn a_robot_that_plays_differently_is_packed_with_a_warning() {
    packed(ROGUE);
    let dir = WorkDir::new();
    let printed = finish(dir.command("pack").arg(checkout(ROGUE)), true);
    assert_says(
        &printed.err,
        &[
            "warning: Rogue plays differently when it is packed. In round 2",
            "--seed 1",
        ],
    );
    assert_says(&printed.out, &["2 data files: books/tale.txt, word.txt"]);
    assert!(dir.path("rogue.wasm").is_file());
}

#[test]
fn what_cannot_work_is_refused_before_anything_is_built() {
    let dir = WorkDir::new();
    dir.run("new ink-blot");
    assert_says(
        &dir.error("pack nothing"),
        &["cannot pack nothing", "Cargo.toml"],
    );
    assert_says(
        &dir.error("pack ink-blot --out robot.zip"),
        &["must end in .wasm"],
    );
    dir.write("ink-blot.wasm", "my notes");
    assert_says(&dir.error("pack ink-blot"), &["ink-blot.wasm", "--force"]);
    assert_eq!(dir.read("ink-blot.wasm"), "my notes");

    // A compiler that prints no folder for the target stands for one that lacks it.
    #[cfg(unix)]
    {
        let mut pack = dir.command("pack ink-blot --force");
        let printed = finish(pack.env("RUSTC", "true"), false);
        assert_says(&printed.err, &["rustup target add wasm32-wasip1"]);
    }

    fs::remove_dir_all(dir.path("ink-blot/sdk/grab-robot-api/src/packed")).unwrap();
    assert_says(&dir.error("pack ink-blot"), &["grab-cli upgrade ink-blot"]);
    assert!(!dir.path("ink-blot/target").exists());
}
