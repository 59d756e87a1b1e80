//! Puts robots' WebAssembly module, their descriptions and their data into one file.

use std::path::Path;
use std::sync::Arc;

use grab_sandbox::{BadPackage, FILE_LIMIT};

use crate::plugin::{Credits, Description, Label};
use crate::{Result, RobotInfo, build, files};

/// Why robots cannot be packed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot pack {robot}: {cause}")]
pub(crate) struct PackError {
    robot: String,
    cause: BadPackage,
}

/// A packed robot's file.
#[derive(Debug)]
pub struct PackedFile {
    /// Its contents.
    pub bytes: Arc<[u8]>,
    /// The names of the data files in it.
    pub data: Vec<String>,
}

/// Packs the `module` that was built from the same crate as the library of these `robots`, with all that is in the `data`
/// folder. That folder need not exist.
///
/// # Errors
/// If a file cannot be read, or the result would be refused.
pub fn pack(
    module: &Path,
    robots: &[Arc<RobotInfo>],
    data: &Path,
    credits: Credits,
) -> Result<PackedFile> {
    let refusal = |cause| PackError {
        robot: Vec::from_iter(robots.iter().map(|robot| robot.name.as_str())).join(", "),
        cause,
    };
    let paths = build::data_files(data)?;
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
