//! Keeps machine code from one run to the next.
//!
//! An entry is named by the hash of what was compiled. It starts with a digest of that name and its code, so one that is
//! damaged, or stands under another's name, is not used.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

const EXTENSION: &str = "compiled";
const DIGEST_LENGTH: usize = 32;
/// Past this many bytes in all, the oldest entries go.
const FOLDER_LIMIT: u64 = 512 << 20;

/// The place in the cache for one module's code.
pub(super) struct Entry {
    folder: PathBuf,
    name: String,
}

impl Entry {
    /// `compiler` stands for all that the code depends on besides the module.
    pub(super) fn new(folder: &Path, module: &[u8], compiler: impl Hash) -> Self {
        let mut settings = DefaultHasher::new();
        compiler.hash(&mut settings);
        let digest = Sha256::digest(module);
        let hex = String::from_iter(digest.iter().map(|byte| format!("{byte:02x}")));
        Self {
            folder: folder.to_owned(),
            name: format!("{hex}-{:016x}.{EXTENSION}", settings.finish()),
        }
    }

    /// The code that [`write`](Self::write) was given for this module, if it is there and whole.
    pub(super) fn read(&self) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.folder.join(&self.name)).ok()?;
        let (digest, code) = bytes.split_first_chunk::<DIGEST_LENGTH>()?;
        if *digest != self.digest(code) {
            return None;
        }
        bytes.drain(..DIGEST_LENGTH);
        Some(bytes)
    }

    pub(super) fn write(&self, code: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        make_room(&self.folder, FOLDER_LIMIT)?;
        // A draft that a killed process leaves behind has the entries' extension, and so goes in its turn.
        let mut draft = tempfile::Builder::new()
            .suffix(&format!(".{EXTENSION}"))
            .tempfile_in(&self.folder)?;
        draft.write_all(&self.digest(code))?;
        draft.write_all(code)?;
        draft.persist(self.folder.join(&self.name))?;
        Ok(())
    }

    fn digest(&self, code: &[u8]) -> [u8; DIGEST_LENGTH] {
        let hasher = Sha256::new().chain_update(&self.name).chain_update(code);
        hasher.finalize().into()
    }
}

/// Removes the oldest entries until the rest are within the limit.
fn make_room(folder: &Path, limit: u64) -> io::Result<()> {
    let mut entries = Vec::new();
    for file in fs::read_dir(folder)?.flatten() {
        if file.path().extension() == Some(EXTENSION.as_ref())
            && let Ok(about) = file.metadata()
        {
            entries.push((about.modified()?, about.len(), file.path()));
        }
    }
    entries.sort();
    let mut total = 0;
    for (_, size, path) in entries.into_iter().rev() {
        total += size;
        if total > limit {
            // Another process may have removed it already.
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;

    #[test]
    fn code_that_is_damaged_or_under_another_name_is_not_used() {
        let folder = tempfile::tempdir().unwrap();
        let first = Entry::new(folder.path(), b"first module", 1);
        first.write(b"code").unwrap();
        assert_eq!(first.read().unwrap(), b"code");
        assert_eq!(Entry::new(folder.path(), b"first module", 2).read(), None);

        let path = folder.path().join(&first.name);
        let second = Entry::new(folder.path(), b"second module", 1);
        fs::copy(&path, folder.path().join(&second.name)).unwrap();
        assert_eq!(second.read(), None);

        let mut bytes = fs::read(&path).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(&path, bytes).unwrap();
        assert_eq!(first.read(), None);
    }

    #[test]
    fn the_oldest_entries_go_first_and_other_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["notes.txt", "b.compiled", "c.compiled", "a.compiled"];
        for (seconds, name) in (1..).zip(names) {
            let mut file = fs::File::create(folder.path().join(name)).unwrap();
            file.write_all(&[0; 10]).unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds * 1000);
            file.set_modified(time).unwrap();
        }
        make_room(folder.path(), 25).unwrap();
        let exists = names.map(|name| folder.path().join(name).exists());
        assert_eq!(exists, [true, false, true, true]);
    }
}
