//! Which files belong to a robot's build.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use grab_play::GameKind;

use super::walk::{Found, package_lists, walk};
use crate::catalog::{LibraryImage, has_extension, is_library, is_manifest, is_packed};
use crate::files::{self, FileKind};
use crate::{Home, Manifest, Result};

/// Files that an author writes programs in, or compiles them to.
const CODE: &[&str] = &[
    "bat", "c", "cc", "cjs", "class", "clj", "cmd", "cpp", "cs", "dll", "dylib", "ex", "exe",
    "exs", "go", "h", "hs", "jar", "java", "jl", "js", "kt", "lua", "mjs", "ml", "php", "pl",
    "ps1", "py", "pyd", "r", "rb", "rs", "scala", "sh", "so", "swift", "ts", "zig",
];

/// Files that are written for people to read. Markdown is not among them, since it may be a robot's prompt.
const FOR_PEOPLE: &[&str] = &["html", "log", "svg"];

/// The largest code file that is searched for paths.
const SEARCH_LIMIT: u64 = 1 << 20;

/// A build's files, by names that stay the same wherever the robot is copied to.
pub(crate) type Selection = BTreeMap<String, PathBuf>;

pub(crate) fn is_code(path: &Path) -> bool {
    has_extension(path, CODE)
}

/// A library's data: all that is in that folder.
pub(super) fn of_data(folder: &Path) -> Result<Selection> {
    let mut selection = Selection::new();
    for Found::File(path) | Found::Environment(path) in walk(folder, |_| false)? {
        selection.insert(name_below(folder, &path), path);
    }
    Ok(selection)
}

/// The files in a data folder, which need not exist.
pub(crate) fn data_files(folder: &Path) -> Result<Selection> {
    if !folder.is_dir() {
        return Ok(Selection::new());
    }
    let mut selection = of_data(folder)?;
    selection.retain(|_, path| path.is_file());
    Ok(selection)
}

/// A program's files: those in its folder, and those that its command or its code names, wherever they are.
pub(super) fn of_program(folder: &Path, command: &[String]) -> Result<Selection> {
    let mut selection = Selection::new();
    add_folder(&mut selection, "", folder)?;
    for (index, word) in command.iter().enumerate() {
        let path = folder.join(word);
        let is_interpreter = index == 0 && !is_code(&path) && is_in_environment(&path);
        if path.is_file() && !is_interpreter {
            // A script's modules lie beside it.
            if let Some(parent) = path.parent()
                && is_code(&path)
                && !is_covered(&selection, parent)
            {
                add_folder(&mut selection, &format!("beside {word}/"), parent)?;
            }
            if !selection.values().any(|known| *known == path) {
                selection.insert(format!("named {word}"), path);
            }
        } else if path.is_dir() && word.starts_with("..") && !is_covered(&selection, &path) {
            add_folder(&mut selection, &format!("{word}/"), &path)?;
        }
    }
    add_code_named_in_code(&mut selection, folder)?;
    Ok(selection)
}

/// Adds the code that a program's own code names outside its folder, as in `sys.path.insert(0, "../common")`.
fn add_code_named_in_code(selection: &mut Selection, folder: &Path) -> Result<()> {
    let mut named = BTreeSet::new();
    for path in selection.values().filter(|path| is_code(path)) {
        let text = files::read_text(path, SEARCH_LIMIT).unwrap_or_default();
        let words = text.split(|c: char| !(c.is_alphanumeric() || "./_-".contains(c)));
        let paths = words.map(|word| word.trim_start_matches('/'));
        let is_outside =
            |word: &&str| word.starts_with("../") && word.contains(char::is_alphanumeric);
        named.extend(paths.filter(is_outside).map(str::to_owned));
    }
    for word in named {
        let path = folder.join(&word);
        if path.is_dir() {
            let mut found = Selection::new();
            add_folder(&mut found, &format!("{word}/"), &path)?;
            // Only its code counts, since the robot itself may write its other files.
            selection.extend(found.into_iter().filter(|(_, path)| is_code(path)));
        } else if is_code(&path) {
            selection.insert(format!("named {word}"), path);
        }
    }
    Ok(())
}

/// Whether a file belongs to a folder of installed packages, as the `python` of a virtual environment does.
fn is_in_environment(path: &Path) -> bool {
    path.ancestors()
        .skip(1)
        .any(|folder| !package_lists(folder).is_empty())
}

/// Whether a folder's files have been added already.
fn is_covered(selection: &Selection, folder: &Path) -> bool {
    selection.values().any(|path| path.parent() == Some(folder))
}

fn add_folder(selection: &mut Selection, prefix: &str, folder: &Path) -> Result<()> {
    let home = Home::find()
        .ok()
        .and_then(|home| fs::canonicalize(home.path()).ok());
    let is_foreign = |inner: &Path| {
        let is_cache = inner.join("CACHEDIR.TAG").is_file();
        let is_other_robot = inner.join(Manifest::FILE).is_file();
        is_cache || is_other_robot || (home.is_some() && fs::canonicalize(inner).ok() == home)
    };
    for found in walk(folder, is_foreign)? {
        let paths = match found {
            Found::File(path) if is_no_input(&path, folder) => continue,
            Found::File(path) => vec![path],
            Found::Environment(environment) => package_lists(&environment),
        };
        for path in paths {
            selection.insert(format!("{prefix}{}", name_below(folder, &path)), path);
        }
    }
    Ok(())
}

/// Whether a file is no input of the robot's. Authors run Grab in their robots' folders, so its results lie there too.
pub(super) fn is_no_input(path: &Path, folder: &Path) -> bool {
    // The file that a shell has just opened for Grab's output is still empty.
    let is_empty = fs::metadata(path).is_ok_and(|file| file.len() == 0);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_batch_output =
        name == "nohup.out" || (name.starts_with("slurm-") && name.ends_with(".out"));
    let is_for_people = has_extension(path, FOR_PEOPLE) || name.eq_ignore_ascii_case("readme.md");
    is_empty || is_batch_output || is_for_people || is_grab_file(path, folder)
}

/// Whether a file is one of Grab's own. Logs and notes are that anywhere. Manifests, records, results and robot
/// libraries are that only at the top of the folder, since further down they may be the robot's training data.
fn is_grab_file(path: &Path, folder: &Path) -> bool {
    if is_code(path) && !is_library(path) {
        return false;
    }
    let is_at_top = path.parent() == Some(folder);
    match FileKind::of_file(path) {
        Ok(Some(FileKind::Log | FileKind::Notes)) => true,
        Ok(Some(FileKind::Record)) => is_at_top,
        _ if !is_at_top => false,
        _ if is_packed(path) => {
            fs::read(path).is_ok_and(|bytes| LibraryImage::packed(bytes).is_ok())
        }
        _ if is_manifest(path) => {
            let text = files::read_text(path, files::SMALL_LIMIT);
            text.and_then(|text| Manifest::from_ron(&text)).is_ok()
        }
        _ if is_library(path) => fs::read(path).is_ok_and(|bytes| exports_robots(&bytes)),
        _ => files::read_text(path, files::SMALL_LIMIT).is_ok_and(|text| is_json_result(&text)),
    }
}

/// Whether a text is what `--json` prints of a game, a report or a comparison.
fn is_json_result(text: &str) -> bool {
    let begins_with_game = |game: &GameKind| text.starts_with(&format!(r#"{{"game":"{game}","#));
    let begins_well =
        GameKind::ALL.iter().any(begins_with_game) || text.starts_with(r#"{"verdict":""#);
    begins_well && text.contains(r#""faults":"#)
}

fn exports_robots(library: &[u8]) -> bool {
    memchr::memmem::find(library, b"grab_robots_v").is_some()
}

/// A path from a folder on, with the same slashes on every system.
pub(crate) fn name_below(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
}
