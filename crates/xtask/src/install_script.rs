//! Tests of `packaging/install.sh`.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cargo::{output, root};
use crate::copy::copy;

const ENTRY: &str = ".local/share/applications/grab.desktop";

fn unpack(home: &Path, name: &str) -> PathBuf {
    let folder = home.join(name);
    copy(&root().join("packaging"), &folder).unwrap();
    folder
}

/// Runs the script, and returns the menu entry.
fn install(home: &Path, folder: &Path) -> String {
    let mut command = Command::new("sh");
    command.arg(folder.join("install.sh"));
    output(command.env("HOME", home).env_remove("XDG_DATA_HOME")).unwrap();
    fs::read_to_string(home.join(ENTRY)).unwrap()
}

#[test]
fn the_menu_entry_names_the_program_by_its_quoted_absolute_path() {
    let home = tempfile::tempdir().unwrap();
    // Each run replaces the entry of the one before, as after moving the folder.
    for (name, launcher, quoted) in [
        ("my gämes & more", "", "my gämes & more"),
        (r#"a"b$c`d\n'e"#, "", r#"a\\"b\\$c\\`d\\\\n'e"#),
        ("100%f", "nice -n 0 ", "100%%f"),
        ("a=b", "nice -n 0 ", "a=b"),
    ] {
        let entry = install(home.path(), &unpack(home.path(), name));
        let commands = Vec::from_iter(entry.lines().filter(|line| line.starts_with("Exec=")));
        let home = home.path().display();
        assert_eq!(
            commands,
            [format!("Exec={launcher}\"{home}/{quoted}/grab\" %f")]
        );
    }
}

#[test]
fn a_linked_entry_is_replaced_and_one_written_by_hand_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let folder = unpack(home.path(), "grab");
    let template = folder.join("grab.desktop");
    let text = fs::read_to_string(&template).unwrap();
    let entry = home.path().join(ENTRY);
    fs::create_dir_all(entry.parent().unwrap()).unwrap();

    symlink(&template, &entry).unwrap();
    assert!(install(home.path(), &folder).contains("Exec=\"/"));
    assert_eq!(fs::read_to_string(template).unwrap(), text);

    fs::write(entry, "mine").unwrap();
    assert_eq!(install(home.path(), &folder), "mine");
}
