//! The files that a command writes for the user: checked before its work, and written after it.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use grab_game::Game;
use grab_match::Record;
use grab_play::formats::FileFormat;
use grab_play::{GameKind, Playable};

use super::error::{FileError, Objection};
use super::kind::FileKind;
use super::record::text_of;
use super::write::{file_to_replace, probe_folder, write};
use crate::Result;

/// Checks the paths that a command is to write, before it does its work.
///
/// An output may replace an empty file or one of its own kind, but an SGF file only if opening it shows all that it
/// holds. With `force`, it may also replace any other file, even a write-protected one. It never replaces one of the
/// command's inputs or of its other outputs.
///
/// ```
/// use grab_host::files::{FileKind, Outputs};
///
/// let folder = tempfile::tempdir()?;
/// let options = folder.path().join("options.ron");
/// std::fs::write(&options, "(countries: 60)")?;
///
/// let mut outputs = Outputs::new([&options], false);
/// assert!(outputs.add(&options, FileKind::Svg).is_err());
/// let picture = outputs.add(&folder.path().join("end.svg"), FileKind::Svg)?;
/// picture.write(b"<svg/>")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    /// The files of the outputs so far.
    taken: Vec<PathBuf>,
    force: bool,
}

/// A path that [`Outputs`] has found fit to be written.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: FileKind,
}

impl Outputs {
    /// For a command that reads `inputs`, and that was or was not given `--force`.
    pub fn new(inputs: impl IntoIterator<Item = impl Into<PathBuf>>, force: bool) -> Self {
        Self {
            inputs: inputs.into_iter().map(Into::into).collect(),
            taken: Vec::new(),
            force,
        }
    }

    /// Checks a path for a file of this kind. Nothing is written yet.
    ///
    /// # Errors
    /// If writing there would fail, or would destroy something.
    pub fn add(&mut self, path: &Path, kind: FileKind) -> Result<Output> {
        self.check(path, kind)
            .map_err(|objection| objection.about_command(path))?;
        Ok(Output {
            path: path.to_owned(),
            kind,
        })
    }

    /// Checks a path for [`Output::write_game`]. The game is to be SGF if the name ends in `.sgf`, and else a record.
    ///
    /// # Errors
    /// As [`add`](Self::add) does, and if SGF cannot hold this game.
    pub fn add_game(&mut self, path: &Path, game: GameKind) -> Result<Output> {
        let kind = format_of(path, game).map_err(|objection| objection.about(path))?;
        self.add(path, kind)
    }

    /// Checks a path and saves a game there at once, for a window, which has no `--force`.
    ///
    /// The format is as in [`add_game`](Self::add_game), but a record stays a record whatever its name.
    ///
    /// # Errors
    /// If writing there fails, or would destroy something.
    pub fn save_game<G: Playable>(path: &Path, record: &Record<G>) -> Result<()> {
        let kind = Self::check_saving(path, G::KIND).map_err(|objection| objection.about(path))?;
        let path = path.to_owned();
        Output { path, kind }.write_game(record)
    }

    /// Checks a path and saves a file of this kind there at once, for a window.
    ///
    /// # Errors
    /// If writing there fails, or would destroy a file of another kind.
    pub fn save(path: &Path, kind: FileKind, bytes: &[u8]) -> Result<()> {
        let mut outputs = Self::new(Vec::<PathBuf>::new(), false);
        outputs
            .check(path, kind)
            .map_err(|objection| objection.about(path))?;
        write(path, bytes)
    }

    fn check_saving(path: &Path, game: GameKind) -> std::result::Result<FileKind, Objection> {
        let found = if path.is_file() {
            FileKind::of_file(path)?
        } else {
            None
        };
        let kind = match found {
            Some(FileKind::Record) => FileKind::Record,
            _ => format_of(path, game)?,
        };
        Self::new(Vec::<PathBuf>::new(), false).check(path, kind)?;
        Ok(kind)
    }

    fn check(&mut self, path: &Path, kind: FileKind) -> std::result::Result<(), Objection> {
        if names_a_folder(path) {
            return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
        }
        match fs::metadata(path) {
            Ok(existing) if existing.is_file() => self.check_replacing(path, &existing, kind)?,
            // A device or a pipe keeps nothing that could be lost.
            Ok(_) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error.into()),
        }
        let Some(file) = file_to_replace(path)? else {
            return Ok(());
        };
        if self.taken.contains(&file) {
            return Err(Objection::Taken);
        }
        probe_folder(file.parent().unwrap_or(&file))?;
        self.taken.push(file);
        Ok(())
    }

    fn check_replacing(
        &self,
        path: &Path,
        existing: &Metadata,
        wanted: FileKind,
    ) -> std::result::Result<(), Objection> {
        // Comparing opens both files, and opening a pipe may wait for ever.
        let is_same = |input: &PathBuf| {
            input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
        };
        if self.inputs.iter().any(is_same) {
            return Err(Objection::Input);
        }
        if self.force {
            return Ok(());
        }
        if is_protected(path, existing) {
            return Err(Objection::Protected);
        }
        match FileKind::of_file(path)? {
            Some(found) if found != wanted => Err(Objection::OtherKind { found, wanted }),
            None if existing.len() > 0 => Err(Objection::UnknownKind { wanted }),
            Some(FileKind::Sgf) => match super::sgf::unread_part(path) {
                Some(part) => Err(Objection::WouldLose(part)),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }
}

impl Output {
    /// Where it goes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes the file.
    ///
    /// # Errors
    /// As [`write()`] does.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        // Windows does not let a read-only file be replaced. Only a forced output gets this far with one.
        #[cfg(windows)]
        if let Ok(mut permissions) = fs::metadata(&self.path).map(|existing| existing.permissions())
            && permissions.readonly()
        {
            #[allow(clippy::permissions_set_readonly_false)]
            permissions.set_readonly(false);
            fs::set_permissions(&self.path, permissions)
                .map_err(|error| FileError::io("write", &self.path, &error))?;
        }
        write(&self.path, bytes)
    }

    /// Writes a game in the format that [`Outputs::add_game`] chose.
    ///
    /// # Errors
    /// As [`write()`] does, and if that format cannot hold the game.
    pub fn write_game<G: Game>(&self, record: &Record<G>) -> Result<()> {
        let path = &self.path;
        let text = if self.kind == FileKind::Sgf {
            let written = FileFormat::SGF.text_of(record);
            written.map_err(|problem| FileError::UnfitForSgf {
                path: path.clone(),
                problem,
            })?
        } else {
            text_of(path, record)?
        };
        self.write(text.as_bytes())
    }
}

/// The format that a file's name asks for.
fn format_of(path: &Path, game: GameKind) -> std::result::Result<FileKind, Objection> {
    if !super::sgf::has_extension(path) {
        Ok(FileKind::Record)
    } else if game == GameKind::Dots {
        Ok(FileKind::Sgf)
    } else {
        Err(Objection::NotDots)
    }
}

/// Whether a path is a folder, or could only be one, as `out/` and `out/..` are.
fn names_a_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    let last_part = text.rsplit(std::path::is_separator).next();
    path.is_dir() || matches!(last_part, Some("" | "." | ".."))
}

/// Whether a file is write-protected, which renaming a draft over it would ignore. An administrator can open any
/// file for writing, so its mode is checked too.
fn is_protected(path: &Path, existing: &Metadata) -> bool {
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    existing.permissions().readonly()
        || File::options()
            .append(true)
            .open(path)
            .is_err_and(is_denied)
}

#[cfg(test)]
mod tests {
    use grab_play::games::dots::sgf;

    use super::*;

    const GAME: &str = "(;GM[40]SZ[9];B[aa];W[bb])";

    /// Saves a game over a file, and returns how that went and what the file holds then.
    fn save_over(name: &str, content: &str) -> (Result<()>, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        let saved = Outputs::save_game(&path, &sgf::read(GAME.as_bytes()).unwrap().record);
        (saved, fs::read_to_string(&path).unwrap())
    }

    #[test]
    fn a_window_saves_over_nothing_that_would_be_lost() {
        for (name, content, reason) in [
            ("run.ron", "{\"grab_log\":1}\n", "a tournament's log"),
            ("options.ron", "(countries: 60)", "is not a game's record"),
            ("a.ron", GAME, "a game in SGF"),
            ("a.sgf", "(;GM[40]SZ[9](;B[aa])(;B[bb]))", "variations"),
            ("a.sgf", "(;GM[40]SZ[9])(;GM[40]SZ[9])", "further games"),
            ("a.sgf", "(;GM[40]SZ[9];B[aa];W[aa];B[cc])", "later moves"),
            ("go.sgf", "(;GM[1]SZ[19];B[aa])", "cannot open"),
        ] {
            let (saved, after) = save_over(name, content);
            let refusal = saved.unwrap_err().to_string();
            assert!(refusal.contains(reason), "{refusal}");
            assert!(refusal.ends_with("name another file"), "{refusal}");
            assert_eq!(after, content);
        }
    }

    #[test]
    fn a_window_saves_over_a_game_in_its_own_format() {
        let earlier = "(;GM[40]SZ[9];B[aa])";
        let record = sgf::read(earlier.as_bytes()).unwrap().record.to_ron();
        let later = sgf::read(GAME.as_bytes()).unwrap().record;
        for (name, content, expected) in [
            ("a.ron", record.as_str(), later.to_ron()),
            ("a.sgf", record.as_str(), later.to_ron()),
            ("a.sgf", earlier, sgf::write(&later).unwrap()),
        ] {
            let (saved, after) = save_over(name, content);
            saved.unwrap();
            assert_eq!(after, expected);
        }
    }
}
