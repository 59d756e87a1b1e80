//! Many games stepped at once, which `grab_games.VectorEnv` wraps.

mod batch;
mod buffers;
mod episode;
mod threads;

pub(crate) use self::batch::Batch;
