//! Makes the site's folder.
//!
//! All but the pages and the service worker lies in a folder that is named after its contents. So no cache can mix two
//! releases, whatever headers the host sends.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;
use wasmparser::{Parser, Payload};

/// Files by their paths, with `/` between the parts.
type Files = BTreeMap<String, Vec<u8>>;

/// A host would add headers of its own to a name that ends in `.gz`.
const CLIENT: &str = "client.wasm.gzip";
/// The variable that may hold the address of Grab's source, for the page about the desktop's client.
const SOURCE_VARIABLE: &str = "GRAB_SOURCE_URL";

/// `page` holds the files that are written by hand. `parts` holds the modules `client.wasm` and `worker.wasm`, the
/// packed robots in `robots/`, and any files that are only copied.
pub(crate) fn assemble(page: &Path, parts: &Path, site: &Path) -> Result<()> {
    let mut release = read_folder(&page.join("release"))?;
    release.retain(|path, _| !path.ends_with(".d.ts"));
    release.extend(read_folder(parts)?);
    for module in ["client", "worker"] {
        let bytes = release.remove(&format!("{module}.wasm"));
        release.extend(bind(module, bytes.context("a module is missing")?)?);
    }
    let client = release.remove("client_bg.wasm");
    release.insert(
        CLIENT.to_owned(),
        gzip(&client.context("the client is missing")?)?,
    );
    release.insert("robots/index.json".to_owned(), robot_index(&release)?);

    let folder = format!("release-{}", hash(&release));
    let size = release[CLIENT].len().to_string();
    let mut files: Files = release
        .into_iter()
        .map(|(path, bytes)| (format!("{folder}/{path}"), bytes))
        .collect();
    let list = Vec::from_iter(files.keys().map(String::as_str)).join(" ");
    for name in ["index.html", "desktop.html", "offline.js"] {
        let text = fs::read_to_string(page.join(name))?
            .replace("{{release}}", &folder)
            .replace("{{size}}", &size)
            .replace("{{files}}", &list)
            .replace("{{source}}", &source_sentence());
        files.insert(name.to_owned(), text.into());
    }
    write_folder(site, &files)?;
    report_size(&files)
}

fn read_folder(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(folder)?.to_string_lossy();
            files.insert(path.replace('\\', "/"), fs::read(entry.path())?);
        }
    }
    Ok(files)
}

/// Earlier releases go. Anything else in the folder stays, such as a league's page.
fn write_folder(folder: &Path, files: &Files) -> Result<()> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.join(CLIENT).is_file() {
            fs::remove_dir_all(path)?;
        }
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// A module without its symbols, and the JavaScript that it needs.
fn bind(name: &str, module: Vec<u8>) -> Result<Files> {
    let scratch = tempfile::tempdir()?;
    Bindgen::new()
        .input_bytes(name, module)
        .web(true)?
        .typescript(false)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(scratch.path())?;
    read_folder(scratch.path())
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

/// Each packed robot's label by its file's name, so that the client lists the robots without fetching them.
fn robot_index(release: &Files) -> Result<Vec<u8>> {
    let mut labels = BTreeMap::<&str, serde_json::Value>::new();
    for (path, bytes) in release {
        let Some(name) = path.strip_prefix("robots/") else {
            continue;
        };
        for payload in Parser::new(0).parse_all(bytes) {
            if let Payload::CustomSection(section) = payload?
                && section.name() == "grab"
            {
                labels.insert(name, serde_json::from_slice(section.data())?);
            }
        }
    }
    Ok(serde_json::to_vec(&labels)?)
}

fn hash(files: &Files) -> String {
    let mut hasher = Sha256::new();
    for (path, bytes) in files {
        hasher.update(path);
        hasher.update(Sha256::digest(bytes));
    }
    String::from_iter(
        hasher.finalize()[..6]
            .iter()
            .map(|byte| format!("{byte:02x}")),
    )
}

fn source_sentence() -> String {
    match std::env::var(SOURCE_VARIABLE) {
        Ok(address) => {
            let address = address.replace('&', "&amp;").replace('"', "&quot;");
            format!("It is free: get <a href=\"{address}\">Grab's source</a>.")
        }
        Err(_) => "It is free: ask whoever runs this site for Grab's source.".to_owned(),
    }
}

fn report_size(files: &Files) -> Result<()> {
    let mut size = 0;
    for bytes in files.values() {
        size += gzip(bytes)?.len().min(bytes.len());
    }
    eprintln!(
        "The site has {} files, and {:.2} MB gzipped.",
        files.len(),
        size as f64 / 1e6
    );
    Ok(())
}
