//! How a finished game is told to the player.

use std::cmp::Ordering;

use grab_game::{Ending, Outcome, View};

use crate::details::GameDetails;
use crate::history::{History, Verdict};
use crate::session::Session;
use crate::words::counted;

/// Who won, in a few words.
pub fn headline<G: GameDetails>(session: &Session<G>, outcome: &Outcome) -> String {
    match session.verdict() {
        Verdict::Won => "You won!".to_owned(),
        Verdict::Lost => "You lost".to_owned(),
        Verdict::Winner(_) if outcome.ending() == Ending::HumansOut => "Everyone is out".to_owned(),
        Verdict::Winner(name) => format!("{name} wins"),
        Verdict::Drawn | Verdict::Unfinished => "A draw".to_owned(),
    }
}

/// How the game ended and how long it took.
pub fn story<G: GameDetails>(session: &Session<G>, outcome: &Outcome) -> String {
    let rounds = counted(session.view().round(), "round", "rounds");
    let winner = match outcome.winner() {
        Some(seat) if Some(seat) != session.attempt.player => {
            format!(" {} came first.", session.players()[seat.index()].name)
        }
        _ => String::new(),
    };
    match outcome.ending() {
        Ending::Adjudicated => {
            format!("The game was going nowhere, so after {rounds} the standings decided.{winner}")
        }
        Ending::Resignation => format!("The game ended by resignation after {rounds}.{winner}"),
        Ending::Declared => format!("The game's file gives this result after {rounds}.{winner}"),
        Ending::HumansOut => format!("After {rounds}, only robots are left."),
        _ => format!("The game took {rounds}.{winner}"),
    }
}

/// How a win compares with par and with the player's best.
pub fn praise<G: GameDetails>(session: &Session<G>, history: &History) -> Option<String> {
    if session.verdict() != Verdict::Won {
        return None;
    }
    let attempt = &session.attempt;
    let rounds = session.view().round();
    let best = match history.best(&attempt.code, Some(attempt)) {
        _ if session.lesson_step().is_some() => {
            "That was the lesson. You are ready for a real game.".to_owned()
        }
        _ if attempt.assisted => "With help, it sets no personal best.".to_owned(),
        None => "It is your first win with this map and these opponents.".to_owned(),
        Some(best) if rounds < best => format!("A new personal best! The old one was {best}."),
        Some(best) => format!("Your best here is {}.", counted(best, "round", "rounds")),
    };
    let Some(par) = attempt.par else {
        return Some(best);
    };
    Some(match rounds.cmp(&par) {
        Ordering::Less => format!("{} under par. {best}", par - rounds),
        Ordering::Equal => format!("Exactly par. {best}"),
        Ordering::Greater => format!("{} over par. {best}", rounds - par),
    })
}
