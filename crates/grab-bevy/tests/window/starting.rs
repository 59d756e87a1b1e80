//! What is said when the game cannot start.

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

#[test]
fn without_a_display_the_command_line_is_suggested_and_nothing_is_saved() {
    let home = Home::new();
    assert!(complaint(&mut home.command(&[])).contains("`grab-cli play"));
    assert!(!home.path().join("saves").exists());
    let no_compositor = home.path().join("wayland-0");
    assert!(
        complaint(home.command(&[]).env("WAYLAND_DISPLAY", no_compositor))
            .contains("`grab-cli play")
    );
}

#[test]
fn without_a_graphics_driver_the_package_is_named() {
    let (home, display) = (Home::new(), Display::start());
    let mut command = home.command(&[]);
    command
        .env("DISPLAY", &display.name)
        .env("VK_DRIVER_FILES", home.path())
        .env("VK_ICD_FILENAMES", home.path());
    assert!(complaint(&mut command).contains("mesa-vulkan-drivers"));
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
