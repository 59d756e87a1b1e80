//! Puts robots' WebAssembly module, their descriptions and their data into one file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use grab_protocol::Description;
use grab_protocol::packed::{Credits, Label};
use grab_sandbox::{BadPackage, FILE_LIMIT};

use crate::{Error, Result, RobotInfo, build, files};

/// Why robots cannot be packed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PackError {
    #[error("cannot pack {robot}: {cause}")]
    Refused { robot: String, cause: BadPackage },
    #[error(
        "cannot pack {link}: it leads out of the crate, to {target}; if that file is meant for others, put a copy of \
         it in the data folder"
    )]
    LinkLeadsOut { link: PathBuf, target: PathBuf },
}

/// A packed robot's file.
#[derive(Debug)]
pub struct PackedFile {
    /// Its contents.
    pub bytes: Arc<[u8]>,
    /// The names of the data files in it.
    pub data: Vec<String>,
}

/// Packs the `module` that was built from the same crate as the library of these `robots`, with the files of that
/// crate's data folder.
///
/// # Errors
/// If a file cannot be read, or the result would be refused.
pub fn pack(
    module: &Path,
    robots: &[Arc<RobotInfo>],
    crate_folder: &Path,
    credits: Credits,
) -> Result<PackedFile> {
    let refusal = |cause| PackError::Refused {
        robot: Vec::from_iter(robots.iter().map(|robot| robot.name.as_str())).join(", "),
        cause,
    };
    let paths = data_to_share(crate_folder)?;
    let sizes = paths
        .values()
        .map(|path| path.metadata().map_or(0, |file| file.len()));
    if sizes.sum::<u64>() > FILE_LIMIT as u64 {
        let part = "its data";
        let limit = FILE_LIMIT;
        return Err(refusal(BadPackage::TooLarge { part, limit }).into());
    }
    let mut contents = Vec::new();
    for (name, path) in &paths {
        contents.push((name.clone(), files::read_file(path, FILE_LIMIT as u64)?));
    }

    let label = Label::for_sdk(credits, robots.iter().map(|it| describe(it)).collect());
    // Debug information makes a module many times larger than its code, and is left out.
    let module = files::read_file(module, 8 * FILE_LIMIT as u64)?;
    Ok(PackedFile {
        bytes: grab_sandbox::pack(&module, &label.to_json(), &contents).map_err(refusal)?,
        data: paths.into_keys().collect(),
    })
}

/// The data files by their names. The packed file goes to others, so hidden files such as `.env` stay behind, and no
/// link may bring in a file from outside the crate.
fn data_to_share(crate_folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let real = |path: &Path| {
        path.canonicalize()
            .map_err(|error| Error::io("read", path, &error))
    };
    let real_folder = real(crate_folder)?;
    let mut files = build::data_files(&crate_folder.join("data"))?;
    files.retain(|name, _| !name.split('/').any(|part| part.starts_with('.')));
    for path in files.values() {
        let target = real(path)?;
        if !target.starts_with(&real_folder) {
            let link = path.clone();
            return Err(PackError::LinkLeadsOut { link, target }.into());
        }
    }
    Ok(files)
}

fn describe(robot: &RobotInfo) -> Description {
    Description {
        game: robot.game,
        name: robot.name.clone(),
        description: robot.description.clone(),
        is_default: robot.is_default,
        parameters: robot.parameters.clone(),
        edition: robot.edition,
    }
}
