//! What a crate's copy of the SDK is: this release's or another's, as it was written or edited.

use std::fs;
use std::path::{Path, PathBuf};

use semver::Version;
use walkdir::WalkDir;

use super::files::{self, DIGEST_FILE, FILES, FOLDER};
use crate::robot_crate::RobotCrate;

/// The digest of release 1's SDK, which has no [`DIGEST_FILE`].
const RELEASE_1_DIGEST: &str = "769dfd6f7a27196f82a3f0cbc51395782828e6aa0455ac4e1460208eb1fc31c1";

/// The copy of the SDK that a crate is built with.
pub(crate) struct SdkCopy {
    folder: PathBuf,
}

impl SdkCopy {
    /// The crate's copy, or `None` if its manifest takes the SDK from elsewhere.
    pub(crate) fn of(robot: &RobotCrate) -> Option<Self> {
        let folder = robot.folder().join(FOLDER);
        let path = robot.folder().join(robot.sdk_path()?);
        (path == folder.join("grab-robot-api")).then_some(Self { folder })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether it has the code for packed robots, which came after the first release.
    pub(crate) fn can_be_packed(&self) -> bool {
        self.folder.join("grab-robot-api/src/packed").is_dir()
    }

    /// Whether it came from this release. The author may have edited it since.
    pub(crate) fn is_of_this_release(&self) -> bool {
        self.written_digest() == Some(files::own_digest())
    }

    /// Whether it came from this release, and each of its files is as it was written.
    pub(crate) fn is_current(&self) -> bool {
        let is_same = |&(path, text): &(&str, &str)| {
            fs::read_to_string(self.folder.join(path))
                .is_ok_and(|found| found.lines().eq(text.lines()))
        };
        self.is_of_this_release() && FILES.iter().all(is_same)
    }

    /// Its version, if that is later than this program's.
    pub(crate) fn later_version(&self) -> Option<Version> {
        let text = fs::read_to_string(self.folder.join("grab-robot-api/Cargo.toml")).ok()?;
        let manifest: toml::Table = text.parse().ok()?;
        let version = manifest.get("package")?.get("version")?.as_str()?;
        let version = Version::parse(version).ok()?;
        let own = Version::parse(env!("CARGO_PKG_VERSION")).ok()?;
        (version > own).then_some(version)
    }

    /// Whether it holds just what some release wrote, so that nothing is lost with it.
    pub(crate) fn is_untouched(&self) -> bool {
        let written = self.written_digest();
        let written = written.as_deref().unwrap_or(RELEASE_1_DIGEST);
        self.present_digest().as_deref() == Some(written)
    }

    fn written_digest(&self) -> Option<String> {
        let text = fs::read_to_string(self.folder.join(DIGEST_FILE)).ok()?;
        Some(text.trim().to_owned())
    }

    /// The digest of the files that are there now. It is `None` if one is a link, or is no text.
    fn present_digest(&self) -> Option<String> {
        let mut texts = Vec::new();
        for entry in WalkDir::new(&self.folder).follow_root_links(false) {
            let entry = entry.ok()?;
            if entry.file_type().is_dir() {
                continue;
            }
            if !entry.file_type().is_file() {
                return None;
            }
            let path = entry.path().strip_prefix(&self.folder).ok()?;
            let path = path.to_str()?.replace('\\', "/");
            if path != DIGEST_FILE {
                texts.push((path, fs::read_to_string(entry.path()).ok()?));
            }
        }
        let texts = texts.iter().map(|(path, text)| (&**path, &**text));
        Some(files::digest(texts.collect()))
    }
}
