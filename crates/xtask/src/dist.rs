//! The folder and the archive that players download.

use std::env::consts::{ARCH, OS};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::cargo::{Profile, build, output, root, run};
use crate::copy::copy;
use crate::error::{Error, Result};
use crate::glibc::Glibc;
use crate::{floors, lessons, licences, packages};

const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "grab-cli.bash"),
    ("zsh", "_grab-cli"),
    ("fish", "grab-cli.fish"),
    ("powershell", "grab-cli.ps1"),
];

struct Options {
    with_client: bool,
    /// The oldest glibc on which the archive must run.
    glibc: Option<Glibc>,
}

impl Options {
    fn parse(arguments: &[OsString]) -> Result<Self> {
        let mut options = Self {
            with_client: true,
            glibc: None,
        };
        let mut arguments = arguments.iter().map(|word| word.to_string_lossy());
        while let Some(flag) = arguments.next() {
            match &*flag {
                "--no-client" => options.with_client = false,
                "--glibc" => options.glibc = Some(arguments.next().unwrap_or_default().parse()?),
                _ => return Err(Error::UnknownDistFlag(flag.into_owned())),
            }
        }
        Ok(options)
    }
}

pub(crate) fn make(arguments: &[OsString]) -> Result {
    let Options { with_client, glibc } = Options::parse(arguments)?;
    let root = root();
    let dist = root.join("target/dist");
    let folder = dist.join("grab");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(folder.join("completions"))?;

    let place = |executable: PathBuf| -> Result<PathBuf> {
        let copy = folder.join(executable.file_name().expect("Cargo names a file"));
        fs::copy(executable, &copy)?;
        Ok(copy)
    };
    // The packages are built one at a time, so that each has the features that `cargo install` gives it.
    let mut binaries = Vec::new();
    if with_client {
        packages::ensure(packages::BUILD)?;
        let built = build(Profile::Release, &["--locked", "--package", "grab-bevy"])?;
        binaries.push(place(built.executable("grab")?)?);
    }
    let built = build(Profile::Release, &["--locked", "--package", "grab-cli"])?;
    let cli = place(built.executable("grab-cli")?)?;
    binaries.push(cli.clone());
    built.copy_robots(&folder.join("robots"))?;
    for robot in fs::read_dir(folder.join("robots"))? {
        binaries.push(robot?.path());
    }
    if let Some(needed) = floors::check(&binaries, glibc.as_ref())? {
        eprintln!("This archive needs glibc {needed} or later.");
    }

    lessons::write(&cli, &folder.join("robots"))?;
    for (shell, file) in COMPLETIONS {
        fs::write(
            folder.join("completions").join(file),
            output(Command::new(&cli).args(["completions", shell]))?,
        )?;
    }
    for name in [
        "README.md",
        "CHANGELOG.md",
        "CONTRIBUTING.md",
        "LICENSE",
        "docs",
        "examples/python-robot",
        "examples/slurm",
        "examples/train",
    ] {
        copy(&root.join(name), &folder.join(name))?;
    }
    copy(&root.join("packaging/grab.svg"), &folder.join("grab.svg"))?;
    if OS == "linux" && with_client {
        for name in ["grab.desktop", "install.sh"] {
            copy(&root.join("packaging").join(name), &folder.join(name))?;
        }
    }
    fs::write(
        folder.join("THIRD-PARTY-LICENSES.txt"),
        licences::notice(&["--package=grab-bevy", "--package=grab-cli"])?,
    )?;

    let extension = if OS == "windows" { "zip" } else { "tar.gz" };
    let archive = format!("grab-{}-{ARCH}-{OS}.{extension}", env!("CARGO_PKG_VERSION"));
    run(Command::new("tar")
        .args(["-a", "-c", "-f", &archive, "grab"])
        .current_dir(&dist))?;
    println!("{}\n{}", folder.display(), dist.join(archive).display());
    Ok(())
}
