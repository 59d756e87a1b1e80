//! An author's crate, as its `Cargo.toml` describes it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use grab_host::{Error, files};
use toml::{Table, Value};

use crate::cargo;
use crate::error::CliError;

const MANIFEST: &str = "Cargo.toml";
const SDK_CRATE: &str = "grab-robot-api";

/// A folder with a `Cargo.toml`.
pub(crate) struct RobotCrate {
    folder: PathBuf,
    /// Empty if the file is no valid TOML. Cargo then says what is wrong with it, and where.
    manifest: Table,
}

impl RobotCrate {
    /// The crate of a folder or of a `Cargo.toml`, or `None` if the path is neither.
    pub(crate) fn at(path: &Path) -> Result<Option<Self>> {
        let file = if path.ends_with(MANIFEST) {
            path.to_owned()
        } else {
            path.join(MANIFEST)
        };
        if !file.is_file() {
            return Ok(None);
        }
        let text = files::read_text(&file, files::SMALL_LIMIT)?;
        let mut folder =
            std::path::absolute(&file).map_err(|error| Error::io("use", &file, &error))?;
        folder.pop();
        let manifest = text.parse().unwrap_or_default();
        Ok(Some(Self { folder, manifest }))
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn manifest_path(&self) -> PathBuf {
        self.folder.join(MANIFEST)
    }

    /// Whether it has a lock file and a build folder of its own, and is no mere member of a larger workspace.
    pub(crate) fn stands_alone(&self) -> Result<bool, CliError> {
        let manifest = self.manifest_path();
        let mut locate = cargo::command(&self.folder);
        locate.args(["locate-project", "--workspace", "--message-format=plain"]);
        let root = cargo::run(&mut locate, &manifest)?;
        let root = Path::new(String::from_utf8_lossy(&root).trim_end()).canonicalize();
        Ok(root.ok() == manifest.canonicalize().ok())
    }

    /// The name of its package.
    pub(crate) fn name(&self) -> Option<&str> {
        self.value(&["package", "name"])?.as_str()
    }

    /// The version of its package. Cargo's default is 0.0.0.
    pub(crate) fn version(&self) -> &str {
        let version = self.value(&["package", "version"]);
        version.and_then(Value::as_str).unwrap_or("0.0.0")
    }

    /// The `path` of its dependency on the SDK.
    pub(crate) fn sdk_path(&self) -> Option<&str> {
        self.value(&["dependencies", SDK_CRATE, "path"])
            .or_else(|| self.value(&["workspace", "dependencies", SDK_CRATE, "path"]))?
            .as_str()
    }

    /// Its `[profile.release]`.
    pub(crate) fn release_profile(&self) -> Option<&Value> {
        self.value(&["profile", "release"])
    }

    /// Whether the SDK is all that its lock file has to name.
    pub(crate) fn needs_only_the_sdk(&self) -> bool {
        let size = |key| {
            let table = self.manifest.get(key).and_then(Value::as_table);
            table.map_or(0, Table::len)
        };
        let others = [
            "dev-dependencies",
            "build-dependencies",
            "target",
            "patch",
            "workspace",
        ];
        let sdk = self.value(&["dependencies", SDK_CRATE]);
        let has_only_a_path = sdk.and_then(Value::as_table).map(Table::len) == Some(1);
        has_only_a_path && size("dependencies") == 1 && others.into_iter().all(|key| size(key) == 0)
    }

    fn value(&self, keys: &[&str]) -> Option<&Value> {
        let (first, rest) = keys.split_first()?;
        let first = self.manifest.get(*first)?;
        rest.iter().try_fold(first, |table, key| table.get(key))
    }
}
