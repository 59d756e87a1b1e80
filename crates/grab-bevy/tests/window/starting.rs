//! What is said when the game cannot start.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::harness::{Display, Home};

/// The last line that a failing start prints, after making sure that it is no panic.
fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{stderr}");
    assert!(
        !stderr.contains("panic") && !stderr.contains("crashed"),
        "{stderr}"
    );
    stderr.lines().last().unwrap_or_default().to_owned()
}

/// The command that starts `grab` as a menu does, with no terminal. The text of any message box goes to `box.txt`.
fn from_a_menu(home: &Home, args: &[&str]) -> Command {
    let zenity = home.path().join("zenity");
    std::fs::write(&zenity, "#!/bin/sh\necho \"$@\" > \"$GRAB_HOME/box.txt\"\n").unwrap();
    std::fs::set_permissions(&zenity, PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = home.command(args);
    command.env("PATH", home.path());
    command
}

fn message_box(home: &Home) -> String {
    std::fs::read_to_string(home.path().join("box.txt")).unwrap_or_default()
}

#[test]
fn without_a_terminal_errors_are_shown_in_a_message_box_and_help_is_not() {
    let home = Home::new();
    let display = Display::start();
    for (args, text) in [
        (&["--help"][..], ""),
        (&["gone.ron"], "Cannot read gone.ron"),
        (&["--no-such-flag"], "unexpected argument '--no-such-flag'"),
    ] {
        let mut command = from_a_menu(&home, args);
        command.env("DISPLAY", &display.name).output().unwrap();
        let shown = message_box(&home);
        assert!(
            shown.contains(text) && shown.is_empty() == text.is_empty(),
            "{shown}"
        );
    }
}

#[test]
fn without_a_display_the_command_line_is_suggested_and_nothing_is_saved() {
    let home = Home::new();
    assert!(complaint(&mut home.command(&[])).contains("`grab-cli play"));
    assert!(!home.path().join("saves").exists());
    let no_compositor = home.path().join("wayland-0");
    assert!(
        complaint(from_a_menu(&home, &[]).env("WAYLAND_DISPLAY", no_compositor))
            .contains("`grab-cli play")
    );
}

#[test]
fn without_a_graphics_driver_the_package_is_named() {
    let home = Home::new();
    let display = Display::start();
    let mut command = from_a_menu(&home, &[]);
    command
        .env("DISPLAY", &display.name)
        .env("VK_DRIVER_FILES", home.path())
        .env("VK_ICD_FILENAMES", home.path());
    assert!(complaint(&mut command).contains("mesa-vulkan-drivers"));
    assert!(message_box(&home).contains("mesa-vulkan-drivers"));
}

#[test]
fn bad_arguments_get_one_sentence() {
    let home = Home::new();
    let record = home.path().join("damaged.ron");
    std::fs::write(&record, "(version: 1, game: \"grab\", seed: ").unwrap();
    for (args, cause) in [
        (&["--robots", "basci"][..], "did you mean `Basic Robot`?"),
        (&["--countries", "3"], "from 10 to 10000"),
        (&["--spectate", "--robots", "basic"], "2 to 16 players"),
        (&[record.to_str().unwrap()], "damaged.ron"),
    ] {
        let complaint = complaint(&mut home.command(args));
        assert!(complaint.contains(cause), "{complaint}");
    }
}
