//! The folder and the archive that players download.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::{ARCH, OS};
use std::ffi::OsString;
use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::cargo::{Profile, build, cargo, output, root, run};
use crate::floors::{self, Glibc};
use crate::{Result, packages};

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
                _ => return Err(format!("`dist` has no `{flag}`; see `cargo xtask help`").into()),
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

    // One package at a time, with the features that `cargo install` gives each.
    let place = |executable: PathBuf| -> Result<PathBuf> {
        let copy = folder.join(executable.file_name().ok_or("an executable has no name")?);
        fs::copy(executable, &copy)?;
        Ok(copy)
    };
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

    for (shell, file) in COMPLETIONS {
        fs::write(
            folder.join("completions").join(file),
            output(Command::new(&cli).args(["completions", shell]))?,
        )?;
    }
    for name in [
        "README.md",
        "CONTRIBUTING.md",
        "LICENSE",
        "docs",
        "examples/python-robot",
        "examples/slurm",
    ] {
        copy(&root.join(name), &folder.join(name))?;
    }
    copy(&root.join("packaging/grab.svg"), &folder.join("grab.svg"))?;
    if OS == "linux" && with_client {
        for name in ["grab.desktop", "install.sh"] {
            copy(&root.join("packaging").join(name), &folder.join(name))?;
        }
    }
    fs::write(folder.join("THIRD-PARTY-LICENSES.txt"), licences()?)?;

    let extension = if OS == "windows" { "zip" } else { "tar.gz" };
    let archive = format!("grab-{}-{ARCH}-{OS}.{extension}", env!("CARGO_PKG_VERSION"));
    run(Command::new("tar")
        .args(["-a", "-c", "-f", &archive, "grab"])
        .current_dir(&dist))?;
    println!("{}\n{}", folder.display(), dist.join(archive).display());
    Ok(())
}

/// Copies a file or a folder, without hidden files, caches and build folders.
pub(crate) fn copy(from: &Path, to: &Path) -> Result {
    if !from.is_dir() {
        fs::copy(from, to).map_err(|error| format!("cannot copy {}: {error}", from.display()))?;
        return Ok(());
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        if !name.to_string_lossy().starts_with(['.', '_']) && name != "target" {
            copy(&from.join(&name), &to.join(&name))?;
        }
    }
    Ok(())
}

/// The licence of every outside crate in the two programs. Each distinct text stands once, under its crates.
fn licences() -> Result<String> {
    let tree = [
        "tree",
        "--package=grab-bevy",
        "--package=grab-cli",
        "--edges=normal",
        "--prefix=none",
        "--format={p}",
    ];
    let tree = output(cargo().args(tree))?;
    let linked: BTreeSet<&str> = tree
        .lines()
        .map(|line| line.trim_end_matches(" (*)"))
        .collect();
    let metadata: Value =
        serde_json::from_str(&output(cargo().args(["metadata", "--format-version=1"]))?)?;

    let mut notice = "Grab contains these crates, each under the licence named.\n\n".to_owned();
    let mut texts = BTreeMap::<String, BTreeSet<String>>::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let text = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", text("name"), text("version"));
        if linked.contains(name.as_str()) {
            writeln!(notice, "{name}: {}", text("license"))?;
            for file in licence_files(
                Path::new(text("manifest_path"))
                    .with_file_name("")
                    .as_path(),
                1,
            ) {
                let licence = String::from_utf8_lossy(&fs::read(file)?)
                    .trim()
                    .replace('\r', "");
                texts.entry(licence).or_default().insert(name.clone());
            }
        }
    }
    for (licence, crates) in texts {
        write!(
            notice,
            "\n{}\n{}\n\n{licence}\n",
            "=".repeat(79),
            Vec::from_iter(crates).join(", ")
        )?;
    }
    Ok(notice)
}

/// Fonts keep their licences a folder down.
fn licence_files(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_uppercase();
        if path.is_dir() && depth > 0 {
            files.extend(licence_files(&path, depth - 1));
        } else if ["LICEN", "COPYING", "NOTICE", "OFL", "UFL"]
            .iter()
            .any(|start| name.starts_with(start))
            && path.is_file()
        {
            files.push(path);
        }
    }
    files
}
