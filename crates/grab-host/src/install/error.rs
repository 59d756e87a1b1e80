//! Why a robot is not installed or uninstalled.

use std::path::PathBuf;

use grab_game::text::plain;
use grab_match::Fault;

use crate::catalog::{CatalogError, MANIFEST_FILE};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum InstallError {
    #[error(
        "cannot rename {0}: it holds several robots; install it without --as, or one of them as `PATH#NAME`"
    )]
    AliasForSeveral(PathBuf),
    #[error(
        "cannot add {path}: it holds several robots, and you have one called {name} already; add them one by one, \
         with `grab-cli install 'FILE#ROBOT' --as NAME`"
    )]
    OneOfSeveralTaken { path: PathBuf, name: String },
    #[error("cannot use {path}: it holds {}, and `{}` must name exactly one of them", held.join(", "), plain(name, 60))]
    NotOneRobot {
        path: PathBuf,
        name: String,
        held: Vec<String>,
    },
    #[error(
        "cannot install {0}: put it, as {MANIFEST_FILE}, in a folder with its program's files, and install that"
    )]
    LooseManifest(PathBuf),
    #[error("cannot install {0}: your robots folder is inside it; give the robot its own folder")]
    HoldsRobotsFolder(PathBuf),
    #[error("cannot copy {robot}: {copy} is inside it; give the robot its own folder")]
    HoldsItsCopy { robot: PathBuf, copy: PathBuf },
    #[error(
        "cannot install `{name}`: it would replace {namesake} in {place}, which was not installed from this source; \
         choose another name with --as, or add --force"
    )]
    WouldReplace {
        name: String,
        namesake: String,
        place: String,
    },
    #[error(
        "cannot install `{name}`: it would hide {namesake}, which comes with Grab; choose another name with --as, or \
         add --force"
    )]
    WouldHide { name: String, namesake: String },
    #[error(
        "cannot install {path}: {failure}. Nothing was changed. If it plays from where it is: {}",
        what_is_copied(*is_program)
    )]
    CopyFails {
        path: PathBuf,
        failure: CopyFailure,
        is_program: bool,
    },
    #[error("{0} comes with Grab, and cannot be uninstalled")]
    Shipped(String),
    #[error("no robot `{}` is installed; `grab-cli robots` lists those that are", plain(.0, 60))]
    NotInstalled(String),
    #[error("several games have a robot `{}`; choose one with --game", plain(.0, 60))]
    InSeveralGames(String),
    #[error(
        "cannot uninstall {0}: it may be the only copy, since no receipt shows that `grab-cli install` made it; add \
         --force to move it out of the robots folder"
    )]
    NoReceipt(PathBuf),
}

/// How the copy of a robot failed when it was tried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CopyFailure {
    #[error(transparent)]
    NotListed(CatalogError),
    #[error("its copy of {robot} {fault}")]
    NotStarted { robot: String, fault: Fault },
}

fn what_is_copied(is_program: bool) -> &'static str {
    if is_program {
        "only the robot's own folder is copied, so keep all that it needs in there"
    } else {
        "only the library and its data folder are copied, so link what it needs into it and read files from \
         `data_dir()`"
    }
}
