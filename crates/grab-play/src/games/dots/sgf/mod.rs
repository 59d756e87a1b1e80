//! Games of Dots in SGF, the format of the public servers, as ordinary records.

mod story;

use std::any::Any;

use dots_core::sgf::SgfGame;
pub use dots_core::sgf::{MAX_BYTES, Omission, Refused};
use dots_core::{Dots, DotsSetup, Finish, Move, Property, Side};
use grab_game::text::plain;
use grab_game::{Game, Invalid, Seed};
use grab_match::{Event, Match, Record, Seat};

pub use self::story::{comment_at, ending, is_polish_at};

/// The extension of SGF files.
pub const EXTENSION: &str = "sgf";

/// What players are called whom a file does not name.
const UNNAMED: [&str; 2] = ["First", "Second"];

/// The facts of an imported game that people ask for, each with the property that holds it.
const DETAILS: [(&str, &str); 11] = [
    ("event", "EV"),
    ("round", "RO"),
    ("date", "DT"),
    ("place", "PC"),
    ("first_rank", "BR"),
    ("second_rank", "WR"),
    ("rules", "RU"),
    ("komi", "KM"),
    ("result", "RE"),
    ("source", "SO"),
    ("comment", "C"),
];
/// The most characters shown of such a fact.
const DETAIL_LIMIT: usize = 500;

/// A game read from SGF.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The game, as far as it could be played, with all that the file says of it. People sit in both seats.
    pub record: Record<Dots>,
    /// The move at which it was cut off.
    pub refused: Option<Refused>,
    /// What else in the file was not read.
    pub omissions: Vec<Omission>,
}

impl Imported {
    /// Why the game is cut off, if it is, as a phrase without a capital or a full stop.
    pub fn refusal(&self) -> Option<String> {
        let refused = self.refused.as_ref()?;
        Some(format!("{refused}; the game is shown up to there"))
    }

    /// What the board and the score do not tell about the file, as such a phrase.
    pub fn remark(&self) -> Option<String> {
        let mut remarks = Vec::new();
        if let Some(transcript) = &self.record.setup.transcript
            && let Some(result) = Property::find(&transcript.properties, "RE")
            && !result.trim().is_empty()
        {
            let result = plain(result, 60);
            remarks.push(format!(
                "the file gives the result as {result} (B moves first)"
            ));
        }
        remarks.extend(score_remark(&self.record).map(str::to_owned));
        remarks.extend(self.omissions.iter().map(Omission::to_string));
        (!remarks.is_empty()).then(|| remarks.join("; "))
    }
}

/// Why a game's score may not be the one that decided it, as a phrase without a capital or a full stop.
pub fn score_remark<G: Game>(record: &Record<G>) -> Option<&'static str> {
    let setup = (&record.setup as &dyn Any).downcast_ref::<DotsSetup>()?;
    let remark = "it was played under Polish rules, and the score is the dots in its chains, without territory";
    setup.transcript.as_ref()?.polish.then_some(remark)
}

/// What an imported game's file said of it, such as its `event` and `date`, as lines of plain text. Any other record
/// has none.
pub fn details<G: Game>(record: &Record<G>) -> Vec<(&'static str, String)> {
    let setup = (&record.setup as &dyn Any).downcast_ref::<DotsSetup>();
    let Some(transcript) = setup.and_then(|setup| setup.transcript.as_ref()) else {
        return Vec::new();
    };
    let mut details = Vec::new();
    for (label, name) in DETAILS {
        let text = Property::find(&transcript.properties, name).unwrap_or_default();
        if !text.trim().is_empty() {
            details.push((label, plain(text.trim(), DETAIL_LIMIT)));
        }
    }
    details
}

/// Reads an SGF file of any encoding.
///
/// ```
/// let imported = grab_play::games::dots::sgf::read(b"(;GM[40]SZ[20]PW[Ola];W[jj];W[kk];B[jk])")?;
/// let game = grab_match::Match::resume(imported.record)?;
/// assert_eq!((game.moves(), game.seats()[1].name.as_str()), (3, "Ola"));
/// # Ok::<(), grab_game::Invalid>(())
/// ```
///
/// # Errors
/// As [`SgfGame::read`] does. A move that cannot be played is no error: see [`Imported::refused`].
pub fn read(bytes: &[u8]) -> Result<Imported, Invalid> {
    let SgfGame {
        options,
        setup,
        moves,
        resigned,
        names,
        refused,
        omissions,
        ..
    } = SgfGame::read(bytes)?;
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
        omissions,
    })
}

/// Writes a record as SGF. A robot's fault becomes the dot that was played for it.
///
/// # Errors
/// If the record is not a legal game, or the file would exceed [`MAX_BYTES`].
pub fn write(record: &Record<Dots>) -> Result<String, Invalid> {
    let mut game = Match::resume(record.truncated(0))?;
    let mut sgf = SgfGame::new(record.options, record.setup.clone());
    sgf.names = Side::BOTH.map(|side| game.seats()[side.index()].name.clone());
    for event in &record.events {
        match event {
            Event::Move(chosen) => sgf.moves.push(*chosen),
            Event::Fault(_) => sgf.moves.push(game.game().fallback()),
            Event::HandOver(..) => {
                // That drops an offer to end which is still open.
                if game.view().is_end_offered() {
                    sgf.moves.push(Move::PlayOn);
                }
                sgf.hand_over();
            }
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
    use dots_core::{DotsOptions, Point, Rules};
    use grab_game::{Outcome, PlayerId, View};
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
        assert_eq!(imported.remark(), None);
        assert_eq!(imported.record.seats[0].name, "Żaneta [1]");
        assert!(imported.record.to_ron().contains("version: 1,"));
        assert_eq!(Match::resume(imported.record).unwrap().view(), game.view());
    }

    #[test]
    fn an_agreed_end_is_kept_whole_in_a_record_and_as_its_result_in_sgf() {
        let mut record = read(b"(;GM[40]SZ[9]AB[dc][ed][de]AW[dd];B[cd])")
            .unwrap()
            .record;
        let moves = [
            Move::OfferEnd,
            Move::PlayOn,
            Point::new(7, 7).into(),
            Move::OfferEnd,
            Move::AgreeToEnd,
        ];
        record.events.extend(moves.map(Event::Move));
        let text = record.to_ron();
        assert!(text.contains("version: 2,"), "{text}");
        assert_eq!(
            Record::<Dots>::from_ron(&text).unwrap().events,
            record.events
        );

        let written = write(&record).unwrap();
        assert!(
            written.contains("RE[B+1]") && written.ends_with(";B[cd];W[hh])\n"),
            "{written}"
        );
        let again = Match::resume(read(written.as_bytes()).unwrap().record).unwrap();
        assert_eq!(again.summary().winner, Some(PlayerId(0)));
        assert_eq!(again.view().scores(), [1, 0]);
    }

    #[test]
    fn a_game_out_of_turn_is_an_ordinary_record_up_to_its_refused_move() {
        let imported =
            read(b"(;GM[40]SZ[9]RU[MustSurr=0]RE[W+R];W[aa];W[ab];B[cc];B[aa];W[dd])").unwrap();
        let refusal = imported.refusal().unwrap();
        assert!(
            refusal.starts_with("move 4 of 5, B[aa], is refused"),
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

    /// The first side closes a ring with move 2, and captures along it only with move 4.
    const POLISH: &[u8] = b"(;GM[40]SZ[9]RU[MustSurr=0]EV[Cup]RE[W+7]AB[dc][ed][de]AW[dd]
        ;W[aa];B[cd];W[ab];B[ii.cddceddecd]C[at last];B[ih];B[ig])";

    #[test]
    fn a_viewer_that_only_plays_moves_sees_the_chains_and_the_result() {
        let record = read(POLISH).unwrap().record;
        let mut game = Match::resume(record.truncated(0)).unwrap().game().clone();
        let mut seen = Vec::new();
        for event in &record.events {
            let Event::Move(chosen) = event else {
                panic!("{event:?}");
            };
            game.play(chosen).unwrap();
            let winner = game.view().outcome().and_then(Outcome::winner);
            seen.push((game.view().scores()[0], winner));
        }
        let mut expected = [0, 0, 0, 1, 1, 1].map(|score| (score, None));
        expected[5].1 = Some(PlayerId(1));
        assert_eq!(seen, expected);
    }

    #[test]
    fn taking_a_seat_leaves_the_files_captures_turns_and_result_behind() {
        let record = read(POLISH).unwrap().record;
        let mut game = Match::resume(record.truncated(1)).unwrap();
        let successor = Box::new(Seat::robot("Master"));
        game.apply(Event::HandOver(PlayerId(1), successor)).unwrap();
        game.apply(record.events[1].clone()).unwrap();
        assert_eq!(game.view().scores(), [1, 0]);
        for event in &record.events[2..] {
            game.apply(event.clone()).unwrap();
        }
        assert_eq!(
            game.view().board().dot(Point::new(8, 7)),
            Some(Side::Second)
        );
        assert_eq!(game.view().finish(), None);

        let written = write(game.record()).unwrap();
        assert!(
            written.contains("EV[Cup]") && !written.contains("RE["),
            "{written}"
        );
        let again = Match::resume(read(written.as_bytes()).unwrap().record).unwrap();
        assert_eq!(again.view(), game.view());
    }

    #[test]
    fn a_transcript_does_not_change_the_set_up_that_guests_are_sent() {
        let with = read(POLISH).unwrap().record.setup;
        let mut without = with.clone();
        assert!(without.transcript.take().is_some());
        let bytes = postcard::to_stdvec(&with).unwrap();
        let fields = (&with.first, &with.second, &with.turns);
        assert_eq!(bytes, postcard::to_stdvec(&fields).unwrap());
        assert_eq!(postcard::from_bytes(&bytes), Ok(without));
    }
}
