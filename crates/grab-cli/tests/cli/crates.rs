//! A robot crate's life: its lock file, the SDK that is built once for all crates, and `upgrade`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::support::{CLI, Printed, WorkDir, assert_says, checkout, finish};

/// Runs Cargo in a crate as an author would, who has not chosen a build folder.
#[track_caller]
pub(crate) fn cargo(dir: &WorkDir, folder: &str, arguments: &str) -> Printed {
    let mut command = dir.program("cargo");
    command.env_remove("CARGO_TARGET_DIR").env("GRAB_CLI", CLI);
    command.args(arguments.split(' '));
    finish(command.current_dir(dir.path(folder)), true)
}

/// Every file in a folder, with its bytes.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(folder).unwrap().to_owned();
            files.insert(name, fs::read(path).unwrap());
        }
    }
    files
}

fn edit(dir: &WorkDir, file: &str, old: &str, new: &str) {
    let text = dir.read(file);
    assert_says(&text, &[old]);
    dir.write(file, text.replacen(old, new, 1));
}

/// Makes the crate `old/wolf` with a tiny SDK of an earlier release, and the lock file of a whole workspace.
fn make_old_crate(dir: &WorkDir) {
    dir.run("new old/wolf");
    fs::remove_dir_all(dir.path("old/wolf/sdk")).unwrap();
    dir.write(
        "old/wolf/sdk/grab-robot-api/Cargo.toml",
        "[package]\nname = \"grab-robot-api\"\nversion = \"0.9.0\"\n",
    );
    // Git on Windows gives files these line endings.
    dir.write("old/wolf/sdk/grab-robot-api/src/lib.rs", "// old\r\n");
    dir.write(
        "old/wolf/sdk/digest.txt",
        "1271aef48321d6bfb6156c0f06aceb96e23f89509c56f7525f4279e68f0ece9c\n",
    );
    dir.copy(&checkout("Cargo.lock"), "old/wolf/Cargo.lock");
}

#[test]
fn a_new_crates_lock_file_is_what_cargo_makes_of_the_workspaces() {
    let dir = WorkDir::new();
    dir.run("new mole");
    let written = dir.read("mole/Cargo.lock");
    dir.copy(&checkout("Cargo.lock"), "mole/Cargo.lock");
    cargo(&dir, "mole", "update --workspace --offline");
    let resolved = dir.read("mole/Cargo.lock").replace('\r', "");

    let mut packages = Vec::from_iter(resolved.split("\n[[package]]\n"));
    packages.retain(|package| !package.starts_with("name = \"mole\""));
    let template = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lock.toml");
    fs::write(&template, packages.join("\n[[package]]\n")).unwrap();
    assert!(
        written == resolved,
        "the SDK's dependencies have changed; copy {} to crates/grab-cli/templates/",
        template.display()
    );
    assert!(!written.contains("bevy"));
}

#[test]
fn crates_of_one_name_share_the_built_sdk_and_nothing_else() {
    let dir = WorkDir::new();
    for place in ["a", "b", "c"] {
        dir.run(&format!("new {place}/twin"));
        let source = format!("{place}/twin/src/lib.rs");
        edit(&dir, &source, "\"Twin\"", &format!("\"Twin {place}\""));
    }
    let api = "grab-robot-api/src/lib.rs";
    let marked = dir.read(&format!("c/twin/sdk/{api}")) + "pub const EDITED: () = ();\n";
    let user = dir.read("c/twin/src/lib.rs") + "const _: () = grab_robot_api::EDITED;\n";

    // Every source is now older than every build, so Cargo would see no reason to build anything twice.
    assert_says(&dir.run("install a/twin").out, &["Installed Twin a"]);
    let second = dir.run("install b/twin");
    assert_says(&second.out, &["Installed Twin b"]);
    let compiled = Vec::from_iter(second.err.lines().filter(|line| line.contains("Compiling")));
    assert_eq!(compiled.len(), 1, "{}", second.err);
    assert_says(compiled[0], &["twin v0.1.0"]);

    // An edit of the SDK counts in that crate, and in no other.
    dir.run("install c/twin");
    dir.write(&format!("c/twin/sdk/{api}"), marked);
    dir.write("c/twin/src/lib.rs", &user);
    assert_says(&dir.run("install c/twin").out, &["Installed Twin c"]);
    dir.run("new d/twin");
    dir.write("d/twin/src/lib.rs", &user);
    let failed = finish(&mut dir.command("install d/twin --force"), false);
    assert_says(&failed.err, &["cannot find value `EDITED`"]);

    // A crate needs nothing outside its folder, and plain Cargo goes on from what `install` built.
    fs::rename(dir.path("b/twin"), dir.path("moved")).unwrap();
    let built = cargo(&dir, "moved", "build --release --locked");
    assert!(!built.err.contains("Compiling grab"), "{}", built.err);
}

#[test]
fn upgrade_makes_an_old_crate_the_same_as_a_new_one() {
    let dir = WorkDir::new();
    make_old_crate(&dir);
    dir.run("new wolf");
    assert_says(&dir.run("upgrade old/wolf").out, &["now has the SDK"]);
    assert!(contents(&dir.path("old/wolf")) == contents(&dir.path("wolf")));
    assert_says(&dir.run("upgrade old/wolf/Cargo.toml").out, &["already"]);
    assert!(contents(&dir.path("old/wolf")) == contents(&dir.path("wolf")));

    fs::remove_dir_all(dir.path("old/wolf/sdk")).unwrap();
    dir.run("upgrade old/wolf");
    assert!(contents(&dir.path("old/wolf")) == contents(&dir.path("wolf")));
}

#[test]
fn upgrade_keeps_each_edited_sdk_and_the_authors_dependencies() {
    let dir = WorkDir::new();
    make_old_crate(&dir);
    dir.write("old/wolf/sdk/notes.txt", "mine");
    edit(
        &dir,
        "old/wolf/Cargo.toml",
        "[dependencies]\n",
        "[dependencies]\nwalkdir = \"2\" # mine\n",
    );
    let manifest = dir.read("old/wolf/Cargo.toml");
    let first = contents(&dir.path("old/wolf/sdk"));
    assert_says(&dir.run("upgrade old/wolf").out, &["sdk-before-upgrade."]);
    assert_eq!(dir.read("old/wolf/Cargo.toml"), manifest);
    let lock_file = dir.read("old/wolf/Cargo.lock");
    assert!(lock_file.contains("walkdir") && !lock_file.contains("bevy"));
    cargo(&dir, "old/wolf", "tree --locked --offline");

    edit(&dir, "old/wolf/sdk/grab-core/src/lib.rs", "//!", "//! Mine");
    let second = contents(&dir.path("old/wolf/sdk"));
    assert_says(&dir.run("upgrade old/wolf").out, &["sdk-before-upgrade-2"]);
    assert!(contents(&dir.path("old/wolf/sdk-before-upgrade")) == first);
    assert!(contents(&dir.path("old/wolf/sdk-before-upgrade-2")) == second);
}

#[test]
fn an_upgrade_that_cannot_be_done_changes_nothing() {
    let sdk = "path = \"sdk/grab-robot-api\"";
    let too_old = format!("{sdk}, version = \"0.9\"");
    for (file, old, new, cause) in [
        ("Cargo.toml", sdk, too_old.as_str(), "nothing was changed"),
        ("Cargo.toml", sdk, "version = \"1\"", "no copy of the SDK"),
        ("Cargo.toml", "[lib]", "[lib", "cargo failed"),
        ("sdk/grab-robot-api/Cargo.toml", "0.9", "99.0", "later Grab"),
    ] {
        let dir = WorkDir::new();
        make_old_crate(&dir);
        edit(&dir, &format!("old/wolf/{file}"), old, new);
        let before = contents(&dir.path("old"));
        let mut upgrade = dir.command("upgrade old/wolf");
        let failed = finish(upgrade.env("CARGO_NET_OFFLINE", "true"), false);
        assert_says(&failed.err, &[cause]);
        assert!(contents(&dir.path("old")) == before, "{cause}");
        assert_says(&dir.error("upgrade old"), &["there is no Cargo.toml"]);
    }
}
