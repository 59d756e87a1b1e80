//! Games of Dots in SGF, the format of the public servers, as ordinary records.

use std::path::Path;

pub use dots_core::sgf::Refused;
use dots_core::sgf::{MAX_BYTES, SgfGame};
use dots_core::{Dots, Finish, Side};
use grab_game::{Game, Invalid, Seed};
use grab_match::{Event, Match, Record, Seat};

use crate::Error;
use crate::files::{self, FileKind};

/// The extension of SGF files.
pub const EXTENSION: &str = "sgf";

/// What players are called whom a file does not name.
const UNNAMED: [&str; 2] = ["First", "Second"];

/// A game read from SGF.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The game, as far as it could be played. People sit in both seats.
    pub record: Record<Dots>,
    /// The move at which it was cut off.
    pub refused: Option<Refused>,
    /// The file's own result, such as `B+17`, unless the record comes to the very same.
    pub result: Option<String>,
    /// Whether it was played under Polish rules, where capturing is a choice.
    pub polish: bool,
}

impl Imported {
    /// Why the game is cut off, if it is, as a phrase without a capital or a full stop.
    pub fn refusal(&self) -> Option<String> {
        let cause = if self.polish {
            " (it was played under Polish rules, which allow such moves)"
        } else {
            ""
        };
        self.refused
            .as_ref()
            .map(|refused| format!("{refused}; the game is shown up to there{cause}"))
    }

    /// What else the record leaves out of the file, as such a phrase.
    pub fn remark(&self) -> Option<String> {
        let result = self
            .result
            .as_ref()
            .map(|result| format!("the file gives the result as {result} (B moves first)"));
        let rules = self
            .polish
            .then(|| "it was played under Polish rules, and is scored here as Classic".to_owned());
        result
            .into_iter()
            .chain(rules)
            .reduce(|result, rules| format!("{result}; {rules}"))
    }
}

/// Whether a file is to be read as SGF: by its first bytes, or by its name if they do not tell.
pub fn is_sgf(path: &Path) -> bool {
    // Looking into a pipe would use up its bytes.
    if path.is_file() {
        match FileKind::of_file(path) {
            Ok(Some(FileKind::Sgf)) => return true,
            Ok(Some(FileKind::Record)) => return false,
            _ => {}
        }
    }
    has_extension(path)
}

/// Whether a path ends in `.sgf`, in any case.
pub(crate) fn has_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// Reads the SGF file at a path.
///
/// # Errors
/// If it cannot be read, or as [`read`] does.
pub fn open(path: &Path) -> crate::Result<Imported> {
    read(&files::read(path, MAX_BYTES as u64)?)
        .map_err(|problem| Error::file("open", path, problem))
}

/// Reads an SGF file of any encoding.
///
/// ```
/// let imported = grab_host::sgf::read(b"(;GM[40]SZ[20]PW[Ola];W[jj];W[kk];B[jk])")?;
/// let game = grab_host::Match::resume(imported.record)?;
/// assert_eq!((game.moves(), game.seats()[1].name.as_str()), (3, "Ola"));
/// # Ok::<(), grab_game::Invalid>(())
/// ```
///
/// # Errors
/// As [`SgfGame::read`] does. A move that cannot be played is no error: see [`Imported::refused`].
pub fn read(bytes: &[u8]) -> Result<Imported, Invalid> {
    let game = SgfGame::read(bytes)?;
    let replayed = dots_core::sgf::result_of(&game.replay()?);
    let SgfGame {
        options,
        setup,
        moves,
        resigned,
        names,
        result,
        polish,
        refused,
        ..
    } = game;
    let result = result.filter(|result| Some(result) != replayed.as_ref());
    let seats = names
        .iter()
        .zip(UNNAMED)
        .map(|(name, unnamed)| Seat::human(if name.is_empty() { unnamed } else { name }));
    let mut record = Record::new(options, seats.collect(), Seed::default(), setup);
    record.events.extend(moves.into_iter().map(Event::Move));
    record
        .events
        .extend(resigned.map(|side| Event::Resign(side.into())));
    Ok(Imported {
        record,
        refused,
        result,
        polish,
    })
}

/// Writes a record as SGF. A robot's fault becomes the dot that was played for it.
///
/// # Errors
/// If the record is not a legal game.
pub fn write(record: &Record<Dots>) -> Result<String, Invalid> {
    let mut game = Match::resume(record.truncated(0))?;
    let mut sgf = SgfGame::new(record.options, record.setup.clone());
    sgf.names = Side::BOTH.map(|side| game.seats()[side.index()].name.clone());
    for event in &record.events {
        match event {
            Event::Move(chosen) => sgf.moves.push(*chosen),
            Event::Fault(_) => sgf.moves.push(game.game().fallback()),
            _ => {}
        }
        game.apply(event.clone())
            .map_err(|refusal| Invalid::new(refusal.to_string()))?;
    }
    if let Some(Finish::Resigned(side)) = game.view().finish() {
        sgf.resigned = Some(side);
    }
    sgf.write()
}

#[cfg(test)]
mod tests {
    use dots_core::{DotsOptions, Move, Point, Rules};
    use grab_game::PlayerId;
    use grab_match::FaultKind;

    use super::*;

    #[test]
    fn a_match_with_a_fault_a_hand_over_and_a_resignation_survives_sgf() {
        let seats = vec![Seat::human("Żaneta [1]"), Seat::robot("Pupil")];
        let mut game =
            Match::<Dots>::new(DotsOptions::new(Rules::Classic), seats, Seed::default()).unwrap();
        for event in [
            Event::Move(Move::Place(Point::new(0, 0))),
            Event::Fault(FaultKind::Panic),
            Event::HandOver(PlayerId(0), Box::new(Seat::robot("Master"))),
            Event::Resign(PlayerId(1)),
        ] {
            game.apply(event).unwrap();
        }
        let imported = read(write(game.record()).unwrap().as_bytes()).unwrap();
        assert_eq!(
            (
                imported.result.as_deref(),
                imported.record.seats[0].name.as_str()
            ),
            (None, "Żaneta [1]")
        );
        assert_eq!(Match::resume(imported.record).unwrap().view(), game.view());
    }

    #[test]
    fn a_game_out_of_turn_is_an_ordinary_record_up_to_its_refused_move() {
        let imported =
            read(b"(;GM[40]SZ[9]RU[MustSurr=0]RE[W+R];W[aa];W[ab];B[cc];B[aa];W[dd])").unwrap();
        let refusal = imported.refusal().unwrap();
        assert!(
            refusal.starts_with("move 4 of 5, B[aa], is refused") && refusal.contains("Polish"),
            "{refusal}"
        );
        let game =
            Match::<Dots>::resume(Record::from_ron(&imported.record.to_ron()).unwrap()).unwrap();
        assert_eq!(
            (
                game.view().board().live_dots(Side::Second).count(),
                game.view().finish()
            ),
            (2, None)
        );
    }
}
