//! Every robot that can be played, and every file that was refused.

mod edition;
mod error;
mod folders;
mod image;
mod kinds;
mod lookup;
mod manifest;
pub(crate) mod names;
mod probe;
mod robot;
mod scan;
mod tags;
mod watcher;

pub(crate) use self::error::{CatalogError, ManifestError};
pub use self::folders::Folders;
pub(crate) use self::image::LibraryImage;
pub(crate) use self::kinds::{
    MANIFEST_FILE, crate_of, data_folder, has_extension, is_library, is_manifest,
};
pub use self::kinds::{PACKED_EXTENSION, is_packed};
pub use self::lookup::{Submission, rejoin_paths, split_choice};
pub use self::manifest::Manifest;
pub(crate) use self::probe::Prober;
pub(crate) use self::robot::Source;
pub use self::robot::{Entrant, Origin, RobotInfo};
pub(crate) use self::scan::robots_at;
pub use self::scan::{Catalog, Refused};
pub use self::watcher::CatalogWatcher;
