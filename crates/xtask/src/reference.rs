//! Replays outside reference data. Each game has a program for that, whose last line starts with `checked N`.

use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::cargo::{Profile, build, output};

/// Each game's folder, and the crate whose `reference_GAME` example reads it.
const CHECKERS: [(&str, &str); 3] = [
    ("grab", "grab-host"),
    ("dots", "dots-core"),
    ("archipelago", "archipelago-core"),
];

pub(crate) fn check(data: &Path) -> Result {
    let mut total = 0;
    for (game, package) in CHECKERS
        .into_iter()
        .filter(|(game, _)| data.join(game).is_dir())
    {
        let example = format!("reference_{game}");
        let checker = build(Profile::Dev, &["--package", package, "--example", &example])?
            .executable(&example)?;
        let mut command = Command::new(&checker);
        command.arg(data.join(game));
        if game == "grab" {
            let robots = checker.with_file_name("robots");
            build(
                Profile::Dev,
                &["--package", "basic-robot", "--package", "simple-robot"],
            )?
            .copy_robots(&robots)?;
            command.arg(robots);
        }
        let report = output(&mut command)?;
        print!("{report}");
        let count = report.lines().last().and_then(|line| {
            line.strip_prefix("checked ")?
                .split(' ')
                .next()?
                .parse()
                .ok()
        });
        total += count.unwrap_or(0);
    }
    if total == 0 {
        return Err(format!(
            "there is no reference data in {}; it needs grab/, dots/ or archipelago/",
            data.display()
        )
        .into());
    }
    println!("checked {total} in all, and all match");
    Ok(())
}
