//! Packs the SDK's sources and the template robots into `grab-cli`, so that `grab-cli new` works wherever it is
//! installed, although none of these crates is published.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::{Table, Value};

/// The SDK is this crate and all that it depends on by path.
const SDK: &str = "grab-robot-api";
/// The folder with a file `NAME.toml` for each game.
const TEMPLATES: &str = "crates/grab-cli/templates/games";

/// What a game's file in [`TEMPLATES`] holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Template {
    /// The crate in `robots/` whose `src/lib.rs` is forked.
    robot: String,
    /// The name of that robot's struct.
    robot_type: String,
    /// The `game` in its `#[robot]` attribute. Grab's robots name none.
    game_type: Option<String>,
    /// The crate with the game's rules, which a robot's tests need optimised.
    rules_crate: String,
    /// The robots for the other seats of a first game, as `--robots` takes them.
    opponents: String,
}

fn main() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("sdk.rs"), sdk_code(&root)?)?;
    fs::write(out.join("templates.rs"), templates_code(&root)?)?;
    Ok(())
}

/// Reads a file of the checkout, and has Cargo watch it.
fn read(root: &Path, file: &str) -> Result<String> {
    println!("cargo::rerun-if-changed=../../{file}");
    fs::read_to_string(root.join(file)).with_context(|| file.to_owned())
}

/// The names in a folder of the checkout, sorted and without the hidden ones. Cargo watches the folder.
fn list(root: &Path, folder: &str) -> Result<Vec<String>> {
    println!("cargo::rerun-if-changed=../../{folder}");
    let mut names = Vec::new();
    for entry in fs::read_dir(root.join(folder)).with_context(|| folder.to_owned())? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}

/// An array of the `Template` in `src/template.rs`, as Rust code.
fn templates_code(root: &Path) -> Result<String> {
    let mut code = String::new();
    for name in list(root, TEMPLATES)? {
        let Some(game) = name.strip_suffix(".toml") else {
            continue;
        };
        let file = format!("{TEMPLATES}/{name}");
        let Template {
            robot,
            robot_type,
            game_type,
            rules_crate,
            opponents,
        } = toml::from_str(&read(root, &file)?).context(file)?;
        let source = read(root, &format!("robots/{robot}/src/lib.rs"))?;
        code += &format!(
            "Template {{ game: {game:?}, source: {source:?}, robot_type: {robot_type:?}, game_type: {game_type:?}, \
             rules_crate: {rules_crate:?}, opponents: {opponents:?} }},\n"
        );
    }
    Ok(format!("[\n{code}]"))
}

/// An array with the path and the text of each of the SDK's files, as Rust code.
fn sdk_code(root: &Path) -> Result<String> {
    let mut files = vec![("LICENSE".to_owned(), read(root, "LICENSE")?)];
    for (name, manifest) in sdk_manifests(root)? {
        files.push((format!("{name}/Cargo.toml"), manifest.to_string()));
        add_sources(root, &format!("{name}/src"), &mut files)?;
    }
    Ok(format!("{files:?}"))
}

/// The standalone manifest of each of the SDK's crates, by the crate's name, which is also its folder in `crates/`.
fn sdk_manifests(root: &Path) -> Result<BTreeMap<String, Table>> {
    let workspace: Table = read(root, "Cargo.toml")?.parse()?;
    let mut manifests = BTreeMap::new();
    let mut waiting = vec![SDK.to_owned()];
    while let Some(name) = waiting.pop() {
        if manifests.contains_key(&name) {
            continue;
        }
        let manifest = read(root, &format!("crates/{name}/Cargo.toml"))?.parse()?;
        let mut manifest = standalone(manifest, &workspace["workspace"]);
        for dependencies in dependency_tables(&mut manifest) {
            for (name, dependency) in dependencies {
                if dependency.get("path").is_some() {
                    waiting.push(name.clone());
                }
            }
        }
        manifests.insert(name, manifest);
    }
    Ok(manifests)
}

/// Adds all the files in a folder of `crates/`.
fn add_sources(root: &Path, folder: &str, files: &mut Vec<(String, String)>) -> Result<()> {
    for name in list(root, &format!("crates/{folder}"))? {
        let path = format!("{folder}/{name}");
        let on_disk = root.join("crates").join(&path);
        if on_disk.is_dir() {
            add_sources(root, &path, files)?;
        } else {
            files.push((path, fs::read_to_string(on_disk)?));
        }
    }
    Ok(())
}

/// A library's manifest with what it inherits filled in, and without its tests and examples.
fn standalone(mut manifest: Table, workspace: &Value) -> Table {
    let kept = ["package", "lib", "features", "dependencies", "target"];
    manifest.retain(|key, _| kept.contains(&key));
    if let Some(Value::Table(targets)) = manifest.get_mut("target") {
        for (_, target) in targets {
            if let Value::Table(target) = target {
                target.retain(|key, _| key == "dependencies");
            }
        }
    }
    if let Some(Value::Table(package)) = manifest.get_mut("package") {
        package.remove("readme");
        for (key, value) in package {
            if value.get("workspace").is_some() {
                *value = workspace["package"][key].clone();
            }
        }
    }
    for dependencies in dependency_tables(&mut manifest) {
        for (name, dependency) in dependencies {
            if let Value::Table(own) = dependency
                && own.remove("workspace").is_some()
            {
                *own = merge_dependency(name, &workspace["dependencies"][name], own);
            }
        }
    }
    if let Value::Table(lib) = manifest.entry("lib").or_insert(Table::new().into()) {
        lib.insert("test".to_owned(), false.into());
        lib.insert("doctest".to_owned(), false.into());
    }
    manifest
}

/// A manifest's `[dependencies]`, and each `[target.CONDITION.dependencies]`.
fn dependency_tables(manifest: &mut Table) -> Vec<&mut Table> {
    let mut tables = Vec::new();
    for (key, value) in manifest {
        match (key.as_str(), value) {
            ("dependencies", Value::Table(dependencies)) => tables.push(dependencies),
            ("target", Value::Table(targets)) => {
                for (_, target) in targets {
                    if let Some(Value::Table(dependencies)) = target.get_mut("dependencies") {
                        tables.push(dependencies);
                    }
                }
            }
            _ => {}
        }
    }
    tables
}

/// The workspace's entry for a dependency, with what a crate's own entry adds.
fn merge_dependency(name: &str, inherited: &Value, own: &Table) -> Table {
    let mut merged = match inherited {
        Value::Table(table) => table.clone(),
        version => Table::from_iter([("version".to_owned(), version.clone())]),
    };
    if let Some(path) = merged.get_mut("path") {
        *path = format!("../{name}").into();
    }
    for (key, value) in own {
        if let Some(Value::Array(features)) = merged.get_mut(key)
            && let Value::Array(more) = value
        {
            features.extend_from_slice(more);
        } else {
            merged.insert(key.clone(), value.clone());
        }
    }
    merged
}
