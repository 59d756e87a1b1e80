//! How a finished game is told to the player.

use std::cmp::Ordering;

use grab_game::{Control, Ending, Game, Outcome, PlayerId, View};
use jiff::civil::Date;

use crate::details::{GameDetails, LineUp};
use crate::history::{History, Verdict};
use crate::session::Session;
use crate::stars::{MOST_STARS, StarRounds};
use crate::trophies::Trophy;
use crate::words::counted;

/// Who won, in a few words.
pub fn headline<G: GameDetails>(session: &Session<G>, outcome: &Outcome) -> String {
    match session.verdict() {
        Verdict::Won => "You won!".to_owned(),
        Verdict::Lost => loss_headline(session.attempt.player, outcome),
        Verdict::Winner(_) if outcome.ending() == Ending::HumansOut => "Everyone is out".to_owned(),
        Verdict::Winner(name) => format!("{name} wins"),
        Verdict::Drawn | Verdict::Unfinished => "A draw".to_owned(),
    }
}

/// A place above the last is worth naming.
fn loss_headline(player: Option<PlayerId>, outcome: &Outcome) -> String {
    let ranks = outcome.ranks();
    let rank = player.map(|seat| ranks[seat.index()]);
    let is_above_last = rank < ranks.iter().copied().max();
    match rank {
        Some(2) if is_above_last => format!("You came second of {}", ranks.len()),
        Some(3) if is_above_last => format!("You came third of {}", ranks.len()),
        _ => "You lost".to_owned(),
    }
}

/// How the game ended and how long it took.
pub fn story<G: GameDetails>(session: &Session<G>, outcome: &Outcome) -> String {
    let names = Vec::from_iter(session.players().iter().map(|player| player.name.as_str()));
    if let Some(story) = G::tell_ending(session.view(), &names, session.record()) {
        return story;
    }
    let rounds = counted(session.view().round(), "round", "rounds");
    let winner = match outcome.winner() {
        Some(seat) if Some(seat) != session.attempt.player => {
            format!(" {} came first.", session.players()[seat.index()].name)
        }
        _ => String::new(),
    };
    match outcome.ending() {
        Ending::Resignation if session.verdict() == Verdict::Won => {
            let rivals = match session.players().len() {
                2 => "rival",
                _ => "rivals",
            };
            format!("Your {rivals} gave up in round {}.", session.view().round())
        }
        Ending::Adjudicated => {
            format!("The game was going nowhere, so after {rounds} the standings decided.{winner}")
        }
        Ending::Resignation => format!("The game ended by resignation after {rounds}.{winner}"),
        Ending::Declared => format!("The game's file gives this result after {rounds}.{winner}"),
        Ending::HumansOut => format!("After {rounds}, only robots are left."),
        _ => format!("The game took {rounds}.{winner}"),
    }
}

/// That the player had help, and what it has cost.
pub fn help<G: GameDetails>(session: &Session<G>) -> Option<String> {
    let attempt = &session.attempt;
    let has_people = attempt.player.is_some() || session.me().is_some();
    if !attempt.assisted || !has_people {
        return None;
    }
    let such_as = match G::TAKE_BACK {
        Some(_) => "such as a hint, a take-back or going on from a file",
        None => "such as a hint or going on from a file",
    };
    let has_stars = StarRounds::of::<G>(attempt).is_some() && session.verdict() == Verdict::Won;
    let cost = if has_stars {
        "earns one star"
    } else {
        "counts toward no win rate or personal best"
    };
    Some(format!("Played with help, {such_as}, so it {cost}."))
}

/// How a win without help compares with par and with the player's best.
pub fn praise<G: GameDetails>(session: &Session<G>, history: &History) -> Option<String> {
    if session.verdict() != Verdict::Won || session.attempt.assisted || session.source().is_shared()
    {
        return None;
    }
    let attempt = &session.attempt;
    let rounds = session.view().round();
    if let Some(star_rounds) = StarRounds::of::<G>(attempt) {
        return Some(next_star(star_rounds, rounds));
    }
    let best = match history.best(&attempt.code, Some(attempt)) {
        // Without chance, another seed is no other map.
        None if !G::HAS_CHANCE => return None,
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

/// What another star would have taken.
fn next_star(star_rounds: StarRounds, rounds: u32) -> String {
    let stars = star_rounds.stars(rounds, false);
    match star_rounds.last_round(stars + 1) {
        Some(last) => format!("Win by round {last} for another star."),
        None if rounds < star_rounds.par => {
            let lead = counted(star_rounds.par - rounds, "round", "rounds");
            format!("Three stars, with {lead} to spare!")
        }
        None => "Three stars, just in time!".to_owned(),
    }
}

/// After a win against the robots of a line-up, the next harder line-up, if there is one.
pub fn harder_line_up<G: GameDetails>(session: &Session<G>) -> Option<&'static LineUp> {
    if session.verdict() != Verdict::Won || session.source().is_shared() {
        return None;
    }
    let mut hardest = None;
    for seat in &session.record()?.seats {
        if seat.control == Control::Robot {
            let has_robot = |line_up: &LineUp| line_up.robots.contains(&seat.name.as_str());
            let index = G::LINE_UPS.iter().position(has_robot)?;
            hardest = hardest.max(Some(index));
        }
    }
    G::LINE_UPS.get(hardest? + 1)
}

/// The result of a daily map, to paste into a message. It gives nothing of the map away.
pub fn daily_text<G: Game>(date: Date, trophy: &Trophy, streak: usize) -> String {
    let stars = "★".repeat(trophy.stars.into()) + &"☆".repeat((MOST_STARS - trophy.stars).into());
    let help = if trophy.assisted { ", with help" } else { "" };
    let mut text = format!(
        "{} daily map {date} {stars}\nWon in {} (par {}){help}",
        G::TITLE,
        counted(trophy.rounds, "round", "rounds"),
        trophy.par
    );
    if streak > 1 {
        text += &format!("\n{streak} days in a row");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_game_names_a_second_or_third_place_unless_that_is_the_last() {
        let told = |merit: &[u8]| {
            let outcome = Outcome::ranked(Ending::Played, merit);
            loss_headline(Some(PlayerId(0)), &outcome)
        };
        assert_eq!(told(&[3, 4, 2, 1]), "You came second of 4");
        assert_eq!(told(&[2, 4, 3, 1]), "You came third of 4");
        assert_eq!(told(&[1, 4, 3, 2]), "You lost");
        assert_eq!(told(&[1, 4, 1, 1]), "You lost");
        assert_eq!(told(&[1, 2]), "You lost");
    }
}
