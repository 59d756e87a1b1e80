//! Past games: a short entry for each, their tags, personal bests and win rates.

mod entry;
mod filter;
mod list;
mod tag;

pub use self::entry::{Company, Entry, VERSION, Verdict, game_title, line_up};
pub use self::filter::{Filter, ResultKind};
pub use self::list::{History, Tally};
pub use self::tag::Tag;
