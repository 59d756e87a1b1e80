//! Reading within limits, and writing so that a file is either the old one or the new one, whole.
//!
//! A path that the user chose for a result goes through [`Outputs`], which refuses to destroy anything. Grab's own
//! files are written with [`write()`].

mod error;
mod kind;
pub mod notes;
mod output;
mod read;
mod record;
pub mod sgf;
mod write;

pub(crate) use self::error::FileError;
pub use self::kind::FileKind;
pub use self::output::{Output, Outputs};
pub use self::read::{SMALL_LIMIT, read, read_options, read_text};
pub(crate) use self::read::{read_file, read_text_file};
pub use self::record::{RECORD_LIMIT, RecordFile, write_record};
pub use self::write::{rename, write, write_private};
