//! Builds, checks, tests and measures the Python package.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cargo::{in_checkout, run};
use crate::error::{Error, Result};
use crate::{packages, workspace};

/// Packages that are installed together, in a virtual environment in the build folder.
struct Tools {
    folder: &'static str,
    requirements: &'static [&'static str],
}

const BUILDING: Tools = Tools {
    folder: "building",
    requirements: &["maturin~=1.17"],
};
const CHECKING: Tools = Tools {
    folder: "checking",
    requirements: &[
        "gymnasium~=1.4.0",
        "mypy~=1.18.0",
        "numpy<2.5",
        "pettingzoo<1.29",
        "ruff~=0.14.0",
    ],
};

/// The Cargo profile of the wheel that is tested.
const TEST_PROFILE: &str = "wheel-test";

/// Makes the optimised wheel, and prints its path.
pub(crate) fn wheel() -> Result {
    let wheel = build("release", &workspace::target_folder()?.join("wheels"))?;
    println!("{}", wheel.display());
    Ok(())
}

/// Runs ruff on all Python, and mypy on what pyproject.toml lists.
pub(crate) fn check() -> Result {
    let tools = Environment::with(&CHECKING)?;
    run(tools.module("ruff").args(["check", "--no-cache", "."]))?;
    run(tools
        .module("ruff")
        .args(["format", "--no-cache", "--check", "."]))?;
    run(tools
        .module("mypy")
        .arg("--cache-dir")
        .arg(tools.0.join("cache")))
}

/// Installs a wheel in a fresh environment, and runs its tests with this `grab-cli`.
pub(crate) fn test(cli: &Path) -> Result {
    let scratch = tempfile::tempdir()?;
    let fresh = install_fresh(TEST_PROFILE, scratch.path(), "pytest>=8")?;
    run(fresh.module("pytest").arg("--quiet").env("GRAB_CLI", cli))
}

/// Prints the table of the package's speed.
pub(crate) fn bench(cli: &Path) -> Result {
    let scratch = tempfile::tempdir()?;
    let fresh = install_fresh("release", scratch.path(), "open_spiel~=2.0")?;
    run(fresh
        .python()
        .arg("crates/grab-bench/python/bench.py")
        .arg(cli))
}

/// A new environment in `folder`, in which pip has built and installed the package from a repository.
pub(crate) fn install_from_git(url: &str, folder: PathBuf, target: &Path) -> Result<Environment> {
    let fresh = Environment::create(folder)?;
    run(fresh
        .pip_install()
        .arg(format!("git+{url}"))
        .env("CARGO_TARGET_DIR", target))?;
    Ok(fresh)
}

/// A new environment in `scratch` with a new wheel, what that asks for, and one more package.
fn install_fresh(profile: &str, scratch: &Path, extra: &str) -> Result<Environment> {
    let wheel = build(profile, &scratch.join("wheel"))?;
    let fresh = Environment::create(scratch.join("environment"))?;
    fresh.install([wheel.as_os_str(), extra.as_ref()])?;
    Ok(fresh)
}

/// Builds the wheel, and moves it to a folder.
fn build(profile: &str, folder: &Path) -> Result<PathBuf> {
    let tools = Environment::with(&BUILDING)?;
    fs::create_dir_all(folder)?;
    // Wheels of earlier builds may lie there under other names.
    let draft = tempfile::tempdir_in(folder)?;
    run(tools
        .module("maturin")
        .args(["build", "--profile", profile, "--interpreter"])
        .arg(tools.interpreter())
        .arg("--out")
        .arg(draft.path()))?;
    let made = fs::read_dir(draft.path())?.next();
    let made = made.ok_or_else(|| Error::NotBuilt("wheel".to_owned()))??;
    let wheel = folder.join(made.file_name());
    fs::rename(made.path(), &wheel)?;
    Ok(wheel)
}

/// A virtual environment, by its folder.
pub(crate) struct Environment(PathBuf);

impl Environment {
    /// The environment of some tools, which is made anew if it has others or no longer runs.
    fn with(tools: &Tools) -> Result<Self> {
        let folder = workspace::target_folder()?
            .join("python-tools")
            .join(tools.folder);
        let list = folder.join("requirements.txt");
        let wanted = tools.requirements.join("\n");
        let existing = Self(folder);
        if fs::read_to_string(&list).is_ok_and(|text| text == wanted)
            && existing.interpreter().is_file()
        {
            return Ok(existing);
        }
        let environment = Self::create(existing.0)?;
        environment.install(tools.requirements)?;
        fs::write(list, wanted)?;
        Ok(environment)
    }

    fn create(folder: PathBuf) -> Result<Self> {
        packages::ensure(packages::PYTHON)?;
        let python = if cfg!(windows) { "python" } else { "python3" };
        let mut command = Command::new(python);
        match run(command.args(["-m", "venv", "--clear"]).arg(&folder)) {
            Err(Error::CannotRun { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => {
                Err(Error::NoPython(python))
            }
            result => result.map(|()| Self(folder)),
        }
    }

    fn install(&self, requirements: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result {
        run(self.pip_install().args(requirements))
    }

    fn pip_install(&self) -> Command {
        let mut command = self.module("pip");
        command
            .args(["install", "--quiet", "--no-compile"])
            .arg("--disable-pip-version-check");
        command
    }

    /// Has the installed package play a game, outside the checkout.
    pub(crate) fn try_package(&self) -> Result {
        let script = "import grab_games; assert grab_games.play('grab', ['basic', 'simple'], countries=12).outcome";
        run(self.python().args(["-c", script]).current_dir(&self.0))
    }

    fn interpreter(&self) -> PathBuf {
        let programs = if cfg!(windows) { "Scripts" } else { "bin" };
        self.0.join(programs).join(format!("python{EXE_SUFFIX}"))
    }

    /// Its Python, in the checkout.
    fn python(&self) -> Command {
        in_checkout(self.interpreter())
    }

    fn module(&self, name: &str) -> Command {
        let mut command = self.python();
        command.args(["-m", name]);
        command
    }
}
