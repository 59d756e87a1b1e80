//! Packs the SDK's sources and the template robots into `grab-cli`, so that `grab-cli new` works wherever it is
//! installed, although none of these crates is published.

use std::error::Error;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

use toml::{Table, Value};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const SDK: [&str; 8] = [
    "archipelago-core",
    "dots-core",
    "grab-core",
    "grab-game",
    "grab-match",
    "grab-robot-abi",
    "grab-robot-api",
    "grab-robot-macros",
];

fn main() -> Result {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let workspace: Table = read(&root, "Cargo.toml")?.parse()?;
    let mut files = vec![("LICENSE".to_owned(), read(&root, "LICENSE")?)];
    for name in SDK {
        let manifest = read(&root, &format!("crates/{name}/Cargo.toml"))?.parse()?;
        files.push((
            format!("{name}/Cargo.toml"),
            standalone(manifest, &workspace["workspace"]).to_string(),
        ));
        add_sources(&root, &format!("{name}/src"), &mut files)?;
    }
    let mut code = "const SDK: &[(&str, &str)] = &[\n".to_owned();
    for (path, text) in files {
        writeln!(code, "({path:?}, {text:?}),")?;
    }
    code += "];\n";
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("sdk.rs"),
        code,
    )?)
}

fn read(root: &Path, file: &str) -> Result<String> {
    println!("cargo::rerun-if-changed=../../{file}");
    Ok(fs::read_to_string(root.join(file)).map_err(|error| format!("{file}: {error}"))?)
}

fn add_sources(root: &Path, folder: &str, files: &mut Vec<(String, String)>) -> Result {
    println!("cargo::rerun-if-changed=../../crates/{folder}");
    let mut entries =
        fs::read_dir(root.join("crates").join(folder))?.collect::<std::io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            add_sources(root, &path, files)?;
        } else if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            files.push((path, fs::read_to_string(entry.path())?));
        }
    }
    Ok(())
}

/// A library's manifest with what it inherits filled in, and without its tests and examples.
fn standalone(mut manifest: Table, workspace: &Value) -> Table {
    manifest.retain(|key, _| ["package", "lib", "features", "dependencies"].contains(&key));
    for section in ["package", "dependencies"] {
        for (name, value) in manifest
            .get_mut(section)
            .and_then(Value::as_table_mut)
            .into_iter()
            .flatten()
        {
            if let Some(own) = value.as_table().filter(|own| own.contains_key("workspace")) {
                let inherited = workspace[section][name.as_str()].clone();
                *value = if section == "package" {
                    inherited
                } else {
                    dependency(name, inherited, own.clone())
                };
            }
        }
    }
    if let Some(package) = manifest["package"].as_table_mut() {
        package.remove("readme");
    }
    if let Some(lib) = manifest
        .entry("lib")
        .or_insert(Table::new().into())
        .as_table_mut()
    {
        lib.extend(["test", "doctest"].map(|key| (key.to_owned(), false.into())));
    }
    manifest
}

fn dependency(name: &str, inherited: Value, mut own: Table) -> Value {
    own.remove("workspace");
    let mut merged = match inherited {
        Value::Table(table) => table,
        version => Table::from_iter([("version".to_owned(), version)]),
    };
    if let Some(path) = merged.get_mut("path") {
        *path = format!("../{name}").into();
    }
    for (key, value) in own {
        match (merged.get_mut(&key), value) {
            (Some(Value::Array(features)), Value::Array(more)) => features.extend(more),
            (_, value) => drop(merged.insert(key, value)),
        }
    }
    merged.into()
}
