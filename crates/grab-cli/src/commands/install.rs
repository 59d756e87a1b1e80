//! `grab-cli install`

use std::fs;
use std::path::{Path, PathBuf};

use grab_game::text::fold;
use grab_host::{Catalog, Error, Folders, Home, Manifest, Result, RobotInfo, Runner, files};

use crate::{build_robot, output};

/// The largest file that is copied.
const FILE_LIMIT: u64 = 1 << 30;

/// Build a robot, optimised, if need be, and put it in your robots folder
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli install turtle
  grab-cli install turtle --as old     then, after a change: grab-cli compare turtle old")]
pub(crate) struct Args {
    /// A crate's folder, a library, or the folder of a robot in another language
    path: PathBuf,

    /// Keep this build under another name, to measure later ones against
    #[arg(long = "as", value_name = "NAME")]
    alias: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.alias
        .as_deref()
        .map(Manifest::check_name)
        .transpose()?;
    let (runner, folder) = (Runner::new()?, Home::find()?.robots());
    let file = build_robot::if_needed(&args.path)?;
    let robots = Catalog::robots_at(&file, &runner)?;
    let is_manifest = file
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    let file_name = file.file_name().unwrap_or_default().to_string_lossy();

    let installed = match (&args.alias, &robots[..]) {
        (None, _) if !is_manifest => copy_file(&file, &folder.join(&*file_name))?,
        (alias, [robot]) if is_manifest => {
            install_program(&file, alias.as_ref().unwrap_or(&robot.name), &folder)?
        }
        (Some(alias), [robot]) => install_alias(&file, robot, alias, &folder)?,
        _ => {
            return Err(Error::file(
                "rename",
                &file,
                "it holds several robots; install it without --as",
            ));
        }
    };

    let catalog = Catalog::scan(&Folders::only(&[folder])?, &runner);
    let names: Vec<&str> = robots
        .iter()
        .map(|robot| args.alias.as_deref().unwrap_or(&robot.name))
        .collect();
    let is_concerned = |reason: &str| reason.contains(&*installed.to_string_lossy());
    match catalog
        .refused()
        .iter()
        .find(|file| file.path == installed || is_concerned(&file.reason))
    {
        Some(refused) => Err(Error::new(format!(
            "installed, but {} is refused: {}",
            refused.path.display(),
            refused.reason
        ))),
        None => output::line(format_args!(
            "Installed {} as {}",
            names.join(", "),
            installed.display()
        )),
    }
}

/// The library goes into a folder of its own, beside a manifest that gives it the new name.
fn install_alias(library: &Path, robot: &RobotInfo, alias: &str, robots: &Path) -> Result<PathBuf> {
    let folder = robots.join(fold(alias));
    let copy = format!("robot.{}", std::env::consts::DLL_EXTENSION);
    copy_file(library, &folder.join(&copy))?;
    let manifest = folder.join(Manifest::FILE);
    files::write(
        &manifest,
        Manifest::for_library(robot.game, &copy, &robot.name)
            .named(alias)
            .to_ron()
            .as_bytes(),
    )?;
    Ok(manifest)
}

/// A program's whole folder is copied, so it must be a folder of its own.
fn install_program(manifest: &Path, name: &str, robots: &Path) -> Result<PathBuf> {
    if !manifest.ends_with(Manifest::FILE) {
        let cure = format!(
            "put it, as {}, in a folder with its program's files, and install that",
            Manifest::FILE
        );
        return Err(Error::file("install", manifest, cure));
    }
    let source = std::path::absolute(manifest)
        .map_err(|error| Error::io("read", manifest, &error))?
        .with_file_name("");
    let folder = robots.join(fold(name));
    if folder.starts_with(&source) {
        return Err(Error::file(
            "install",
            &source,
            "your robots folder is inside it; give the robot its own folder",
        ));
    }
    let renamed = Manifest::from_ron(&files::read_text(manifest, files::SMALL_LIMIT)?)?.named(name);
    copy_folder(&source, &folder)?;
    let installed = folder.join(Manifest::FILE);
    files::write(&installed, renamed.to_ron().as_bytes())?;
    Ok(installed)
}

fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    let failed = |error| Error::io("read", from, &error);
    for entry in fs::read_dir(from).map_err(failed)? {
        let entry = entry.map_err(failed)?;
        let (name, path) = (entry.file_name(), entry.path());
        if name.as_encoded_bytes().starts_with(b".") || name == Manifest::FILE {
            continue;
        } else if entry.file_type().map_err(failed)?.is_dir() {
            copy_folder(&path, &to.join(name))?;
        } else if path.is_file() {
            let copy = copy_file(&path, &to.join(name))?;
            // A script must stay executable.
            let permissions = fs::metadata(&path).map_err(failed)?.permissions();
            fs::set_permissions(&copy, permissions)
                .map_err(|error| Error::io("write", &copy, &error))?;
        }
    }
    Ok(())
}

fn copy_file(from: &Path, to: &Path) -> Result<PathBuf> {
    files::write(to, &files::read(from, FILE_LIMIT)?)?;
    Ok(to.to_owned())
}
