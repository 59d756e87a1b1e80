//! Which robots are found, which files are refused, and hot reload.

use std::path::PathBuf;
use std::time::Duration;

use grab_host::{Catalog, CatalogWatcher, Folders};
use grab_play::GameKind;
use serde_json::Value;

use crate::support::{
    WorkDir, assert_says, eventually, finish, library, library_name, runner, wait_until,
};

/// A library with no robot, exporting one function.
fn foreign_library(dir: &WorkDir, name: &str, symbol: &str) {
    compile_library(
        dir,
        name,
        &format!("#[no_mangle] pub extern \"C\" fn {symbol}() {{}}"),
    );
}

fn compile_library(dir: &WorkDir, name: &str, source: &str) {
    dir.write("foreign.rs", source);
    let target = format!("home/robots/{}", library_name(name));
    finish(
        dir.program("rustc").args([
            "--crate-type=cdylib",
            "-Cstrip=symbols",
            "foreign.rs",
            "-o",
            &target,
        ]),
        true,
    );
}

fn named<'a>(list: &'a Value, name: &'a str) -> impl Iterator<Item = PathBuf> + 'a {
    let robots = list
        .as_array()
        .unwrap()
        .iter()
        .filter(move |robot| robot["name"] == name);
    robots.filter_map(|robot| robot["path"].as_str().map(PathBuf::from))
}

#[test]
fn each_refused_file_has_its_own_reason() {
    let dir = WorkDir::new();
    let basic = std::fs::read(library("basic_robot")).unwrap();
    let put =
        |name: &str, bytes: &[u8]| dir.write(&format!("home/robots/{}", library_name(name)), bytes);
    put("a_basic", &basic);
    put("duplicate", &basic);
    put("half_copied", &basic[..basic.len() / 2]);
    put("junk", b"hello");
    put(
        "alien",
        if cfg!(windows) {
            b"\x7fELF...."
        } else {
            b"MZ......"
        },
    );
    foreign_library(&dir, "plain", "unrelated");
    foreign_library(&dir, "future", "grab_robots_v2");
    dir.write(
        "home/robots/snake/robot.ron",
        "(name: \"Snake\",\n comand: [\"python3\"])",
    );

    let listing = dir.run("robots --json").json();
    let refused = listing["refused"].as_array().unwrap();
    let expected = [
        ("alien", "another platform"),
        ("duplicate", "same name as the one in"),
        ("future", "update Grab if it was built for a newer Grab"),
        ("half_copied", "load"),
        ("junk", "is no library"),
        ("plain", "no #[robot] in it"),
        (
            "snake",
            "line 2: there is no field `comand`; did you mean `command`?",
        ),
    ];
    assert_eq!(refused.len(), expected.len(), "{refused:#?}");
    for (file, (name, reason)) in refused.iter().zip(expected) {
        assert_says(file["path"].as_str().unwrap(), &[name]);
        assert_says(file["reason"].as_str().unwrap(), &[reason]);
    }
    assert_says(
        &dir.error("play --robots basic,future"),
        &["was refused", "newer Grab"],
    );
}

#[test]
fn a_given_folder_beats_the_users_which_beats_the_shipped_robots() {
    let dir = WorkDir::new();
    let file = library_name("basic_robot");
    let users = dir.copy(&library("basic_robot"), &format!("home/robots/{file}"));
    dir.copy(&library("basic_robot"), &format!("given/{file}"));
    let listing = dir.run("robots --json").json();
    assert_eq!(
        Vec::from_iter(named(&listing["robots"], "Basic Robot")),
        std::slice::from_ref(&users)
    );

    let listing = dir.run("robots --json --robots-dir given").json();
    assert!(
        named(&listing["robots"], "Basic Robot")
            .all(|path| path.ends_with(format!("given/{file}")))
    );
    assert_eq!(
        named(&listing["shadowed"], "Basic Robot").next(),
        Some(users)
    );
}

#[test]
fn two_builds_with_one_name_are_told_apart() {
    let dir = WorkDir::new();
    let mut bytes = std::fs::read(library("basic_robot")).unwrap();
    dir.write("old.so", &bytes);
    bytes.push(0);
    dir.write("new.so", &bytes);
    let seats = dir
        .run("play --robots old.so,new.so,old.so --countries 10 --json")
        .json()["seats"]
        .clone();
    assert_ne!(seats[0], seats[1]);
    assert_eq!(seats[0], seats[2]);
    assert_says(seats[1].as_str().unwrap(), &["Basic Robot ("]);
}

#[test]
fn a_library_that_appears_changes_or_goes_is_noticed() {
    let dir = WorkDir::new();
    std::fs::create_dir(dir.path("robots")).unwrap();
    let watcher = CatalogWatcher::start(
        Folders::only(&[dir.path("robots")]).unwrap(),
        &runner(),
        || {},
    );
    let wait_for = |wanted: &[&str]| {
        let is_up_to_date = |catalog: Catalog| {
            let from_files = catalog
                .of(GameKind::Grab)
                .filter(|robot| robot.path.is_some());
            let names: Vec<&str> = from_files.map(|robot| robot.name.as_str()).collect();
            names == wanted
        };
        wait_until("the catalog is up to date", || {
            watcher.poll(Duration::ZERO).is_some_and(is_up_to_date)
        });
    };
    wait_for(&[]);
    let file = dir.copy(&library("simple_robot"), "robots/mine.so");
    wait_for(&["Simple Robot"]);
    std::fs::copy(library("misfits"), &file).unwrap();
    wait_for(&["Diarist", "Misfit", "Sloth"]);
    std::fs::remove_file(file).unwrap();
    wait_for(&[]);
}

#[test]
fn a_library_that_failed_to_load_is_tried_again_by_itself() {
    let dir = WorkDir::new();
    let obstacle = dir.write("obstacle", "");
    let constructor = format!(
        r#"#[used]
        #[cfg_attr(target_os = "linux", link_section = ".init_array")]
        #[cfg_attr(target_os = "macos", link_section = "__DATA,__mod_init_func")]
        #[cfg_attr(windows, link_section = ".CRT$XCU")]
        static ON_LOAD: extern "C" fn() = on_load;
        extern "C" fn on_load() {{ if std::path::Path::new({obstacle:?}).exists() {{ std::process::exit(7) }} }}"#
    );
    std::fs::create_dir_all(dir.path("home/robots")).unwrap();
    compile_library(&dir, "moody", &constructor);
    let watcher = CatalogWatcher::start(
        Folders::only(&[dir.path("home/robots")]).unwrap(),
        &runner(),
        || {},
    );
    let next_reason = || {
        eventually("there is a new catalog", || watcher.poll(Duration::ZERO)).refused()[0]
            .reason
            .clone()
    };
    assert_says(&next_reason(), &["exited with code 7"]);
    std::fs::remove_file(obstacle).unwrap();
    assert_says(&next_reason(), &["no #[robot] in it"]);
}
