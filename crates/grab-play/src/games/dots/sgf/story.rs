//! What a viewer says about a position of Dots, with what an imported game's file adds to it.

use dots_core::{Dots, DotsView, Finish, Property, Transcript, Verdict};
use grab_game::text::{fold, plain};
use grab_match::{Event, Record};

use crate::games::dots::ending::{grounding, tell};

/// The most characters shown of a move's comment.
const COMMENT_LIMIT: usize = 4000;
/// The most characters shown of a margin or of komi.
const NUMBER_LIMIT: usize = 12;

/// The record's transcript and how many of its moves are played, if this many events have all followed it.
fn followed(record: &Record<Dots>, events: usize) -> Option<(&Transcript, usize)> {
    let transcript = record.setup.transcript.as_deref()?;
    let mut played = 0;
    for event in record.events.iter().take(events) {
        match event {
            Event::Move(chosen) if transcript.moves.get(played)?.chosen == *chosen => played += 1,
            Event::Resign(_) => {}
            _ => return None,
        }
    }
    Some((transcript, played))
}

/// Whether Polish rules hold after this many of a record's events.
pub fn is_polish_at(record: &Record<Dots>, events: usize) -> bool {
    followed(record, events).is_some_and(|(transcript, _)| transcript.polish)
}

/// The file's comment on the last move among this many of a record's events, as plain text.
pub fn comment_at(record: &Record<Dots>, events: usize) -> Option<String> {
    let (transcript, played) = followed(record, events)?;
    let last = &transcript.moves[played.checked_sub(1)?];
    let comment = Property::find(&last.properties, "C")?.trim();
    (!comment.is_empty()).then(|| plain(comment, COMMENT_LIMIT))
}

/// How a game ended and who won, in whole sentences, if it is over. Its record tells why a file's result is what it is.
pub fn ending(view: &DotsView, names: [&str; 2], record: Option<&Record<Dots>>) -> Option<String> {
    let finish = view.finish()?;
    let Finish::Declared { verdict, grounded } = finish else {
        return Some(tell(view, finish, names));
    };
    let transcript = record.and_then(|record| record.setup.transcript.as_deref());
    let properties = transcript.map_or(&[][..], |transcript| &transcript.properties);
    let result = declared(verdict, names, properties);
    Some(match grounded {
        Some(side) => {
            let cause = grounding(view.board(), side, names[side.index()]);
            format!("{cause} {result}")
        }
        None => result,
    })
}

/// A result that the position does not give.
fn declared(verdict: Verdict, names: [&str; 2], properties: &[Property]) -> String {
    let text = |name| Property::find(properties, name).unwrap_or_default().trim();
    let komi = match number(text("KM")) {
        Some(komi) => format!(", with a komi of {komi}"),
        None => String::new(),
    };
    let Verdict::Won(winner) = verdict else {
        return format!("It is a draw, as the file says{komi}.");
    };
    let (_, reason) = text("RE").split_once('+').unwrap_or_default();
    let how = match (fold(reason).as_str(), number(reason)) {
        (_, Some(margin)) => format!(" by {margin}, as the file counts{komi}"),
        ("t" | "time", _) => " on time".to_owned(),
        ("r" | "resign", _) => " by resignation".to_owned(),
        ("g", _) => " by grounding".to_owned(),
        ("f" | "forfeit", _) => " by forfeit".to_owned(),
        _ => format!(", as the file says{komi}"),
    };
    format!("{} won{how}.", names[winner.index()])
}

/// A number as the file spells it, unless it is 0 or no number.
fn number(text: &str) -> Option<String> {
    let value: f64 = text.trim().replace(',', ".").parse().ok()?;
    value.is_normal().then(|| plain(text.trim(), NUMBER_LIMIT))
}

#[cfg(test)]
mod tests {
    use grab_game::PlayerId;
    use grab_match::{Match, Seat};

    use super::*;

    fn record(rest: &str) -> Record<Dots> {
        let text = format!("(;GM[40]SZ[9]{rest})");
        crate::games::dots::sgf::read(text.as_bytes())
            .unwrap()
            .record
    }

    #[test]
    fn every_ending_is_told_with_its_winner() {
        for (rest, expected) in [
            ("RE[W+T];B[cc]", "Jan won on time."),
            ("RE[B+G];B[cc]", "Ola won by grounding."),
            ("RE[B+];B[cc]", "Ola won, as the file says."),
            ("RE[B+7]KM[0];B[cc]", "Ola won by 7, as the file counts."),
            ("RE[Draw];B[cc]", "It is a draw, as the file says."),
            ("RE[B+R];B[cc]", "Jan resigned. Ola won."),
            (
                ";B[cc];W[aa];B[]",
                "Ola grounded, and gave up 1 dot that was not tied to the edge. Jan won 1 : 0.",
            ),
            (
                ";B[ab];W[aa];B[]",
                "Ola grounded with every dot tied to the edge. It is a draw, 0 : 0.",
            ),
            (
                "RE[W+0.5]KM[0.5];B[ab];W[aa];B[]",
                "Ola grounded with every dot tied to the edge. Jan won by 0.5, as the file counts, with a komi of 0.5.",
            ),
        ] {
            let game = Match::resume(record(rest)).unwrap();
            let told = ending(game.view(), ["Ola", "Jan"], Some(game.record()));
            assert_eq!(told.as_deref(), Some(expected), "{rest}");
        }
    }

    #[test]
    fn a_files_rules_and_comments_hold_until_somebody_takes_a_seat() {
        let mut record = record("RU[MustSurr=0];B[aa]C[bold];W[bb];B[cc]C[late]");
        let successor = Box::new(Seat::robot("Master"));
        record
            .events
            .insert(2, Event::HandOver(PlayerId(0), successor));
        let polish = [0, 1, 2, 3, 4].map(|events| is_polish_at(&record, events));
        assert_eq!(polish, [true, true, true, false, false]);
        let comments = [0, 1, 2, 4].map(|events| comment_at(&record, events));
        assert_eq!(comments, [None, Some("bold".to_owned()), None, None]);
    }
}
