//! What has happened in a game, a line for each event that matters.

use archipelago_core::{Archipelago, ArchipelagoView, Event, Team, Tile};
use grab_game::Game;
use grab_match::{Match, Record};

use super::landmarks::bearing;

/// One event in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// How many of the game's events came before it.
    number: usize,
    /// When it happened.
    pub round: u32,
    /// Who did it, if a team did. Its name goes before the text.
    pub team: Option<Team>,
    /// In the past tense, which reads well after "You" and after a name.
    pub text: String,
    /// What it won or lost.
    pub points: i32,
}

/// The lines of one game. A position remembers only two rounds, so this has to follow the game or read its record.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Logbook {
    lines: Vec<Line>,
    /// How many of the game's events have been read.
    read: usize,
    /// For each round that has been seen to begin, the number of that event.
    rounds: Vec<(usize, u32)>,
}

impl Logbook {
    /// All that a record tells, as far as it can be played.
    pub fn of(record: &Record<Archipelago>) -> Self {
        let mut book = Self::default();
        let Ok(start) = Match::resume(record.truncated(0)) else {
            return book;
        };
        let mut game = start.game().clone();
        book.turn_to(game.view());
        for event in &record.events {
            if event.apply_to(&mut game).is_err() {
                break;
            }
            book.turn_to(game.view());
        }
        book
    }

    /// Makes the book end at a position: it forgets what has been taken back, and reads what is new.
    pub fn turn_to(&mut self, view: &ArchipelagoView) {
        let count = view.event_count();
        if count < self.read {
            self.lines.retain(|line| line.number < count);
            self.rounds.retain(|&(number, _)| number < count);
            self.read = count;
        }
        let events: Vec<_> = view.events_since(self.read).collect();
        self.add(count - events.len(), &events);
    }

    /// Reads some events, the first of which came after so many others. It skips those that it has read before.
    pub fn add(&mut self, earlier: usize, events: &[Event]) {
        for (number, event) in (earlier..).zip(events) {
            if number >= self.read {
                self.read = number + 1;
                self.write(number, event);
            }
        }
    }

    /// The lines that led to a position, the earliest first.
    pub fn until(&self, view: &ArchipelagoView) -> &[Line] {
        let count = view.event_count();
        &self.lines[..self.lines.partition_point(|line| line.number < count)]
    }

    fn write(&mut self, number: usize, event: &Event) {
        if let Event::Round { round } = *event {
            self.rounds.push((number, round));
        } else if let Event::Scored { points, .. } = *event
            && let Some(line) = self.lines.last_mut()
        {
            line.points += i32::from(points);
        } else if let Some((team, text)) = tell(event) {
            self.lines.push(Line {
                number,
                round: self.rounds.last().map_or(1, |&(_, round)| round),
                team,
                text,
                points: 0,
            });
        }
    }
}

/// Whom an event is about, and its words.
fn tell(event: &Event) -> Option<(Option<Team>, String)> {
    let (team, text) = match *event {
        Event::Offered { port, cargo } => return Some((None, format!("{port} wants {cargo}"))),
        Event::Whirlpool { from: None, to } => {
            let quarter = bearing(Tile::CENTRE, to);
            return Some((None, format!("A whirlpool opened in the {quarter}")));
        }
        Event::MarketOpened => return Some((None, "The market opened".to_owned())),
        Event::TaxShipAppeared { .. } => return Some((None, "The tax ship came".to_owned())),
        Event::TaxShipTurnedBack => return Some((None, "The tax ship turned back".to_owned())),
        Event::TaxTargetPicked { team, .. } => (team, "became the tax ship's target".to_owned()),
        Event::Taxed { team, cargo, .. } => (team, format!("paid {cargo} in tax")),
        Event::Gave { team, cargo, .. } => (team, format!("gave {cargo} to the Kingdom")),
        Event::Bartered {
            team,
            given,
            received,
            ..
        } => (team, format!("bartered {given} for {received}")),
        Event::Discovered {
            team,
            good: Some(good),
            ..
        } => (team, format!("found {good}")),
        Event::Discovered {
            team, good: None, ..
        } => (team, "found a desert".to_owned()),
        Event::Claimed { team, good, .. } => (team, format!("claimed the {}", good.source())),
        Event::Loaded { team, cargo, .. } => (team, format!("loaded {cargo}")),
        Event::Unloaded {
            team,
            cargo,
            lost: 0,
            ..
        } => (team, format!("unloaded {cargo}")),
        Event::Unloaded {
            team, cargo, lost, ..
        } => (
            team,
            format!("unloaded {cargo}, but the store was full and {lost} went to waste"),
        ),
        Event::Built { team, ship, .. } => (team, format!("built a {ship}")),
        Event::Delivered { team, port, cargo } => (team, format!("delivered {cargo} to {port}")),
        Event::Completed { team, port, .. } => {
            (team, format!("completed the contract with {port}"))
        }
        Event::Broken { team, port, .. } => (team, format!("lost the route to {port}")),
        Event::Battle {
            team,
            ship,
            won: true,
            ..
        } => (team, format!("beat a pirate with the {ship}")),
        Event::Battle {
            team,
            ship,
            stolen: None,
            ..
        } => (team, format!("lost to a pirate; the {ship} limps")),
        Event::Battle {
            team,
            ship,
            stolen: Some(cargo),
            ..
        } => (team, format!("lost {cargo} to a pirate; the {ship} limps")),
        Event::Docked { team, ship } => (team, format!("docked the {ship} for repair")),
        Event::Launched { team, ship } => (team, format!("got the {ship} out of the yard")),
        Event::Eliminated { team } => (team, "had the lowest score and went out".to_owned()),
        Event::Resigned { team } => (team, "resigned".to_owned()),
        Event::Ended { winner } => (winner, "won the game".to_owned()),
        _ => return None,
    };
    Some((Some(team), text))
}

#[cfg(test)]
mod tests {
    use archipelago_core::{ArchipelagoOptions, Cause, Good};
    use grab_game::{Rng, View};
    use grab_match::Seat;

    use super::*;

    #[test]
    fn points_join_the_line_that_earned_them() {
        let team = Team::East;
        let scored = |cause, points| Event::Scored {
            team,
            cause,
            points,
        };
        let claimed = Event::Claimed {
            team,
            at: Tile::new(2, 10),
            good: Good::Wood,
        };
        let events = [
            Event::Round { round: 4 },
            claimed,
            scored(Cause::Claims, 3),
            scored(Cause::Ownership, 5),
        ];
        let mut book = Logbook::default();
        book.add(0, &events);
        book.add(0, &events);
        let line = Line {
            number: 1,
            round: 4,
            team: Some(team),
            text: "claimed the forest".into(),
            points: 8,
        };
        assert_eq!(book.lines, [line]);
    }

    #[test]
    fn a_records_book_has_at_every_position_the_lines_of_one_that_was_kept_in_play() {
        let seats = vec![Seat::human(""); 4];
        let mut game =
            Match::<Archipelago>::new(ArchipelagoOptions::default(), seats, 3.into()).unwrap();
        let mut rng = Rng::new(3);
        let mut kept = Logbook::default();
        let mut positions = Vec::new();
        while let Some(seat) = game.view().turn() {
            let action = Archipelago::random_move(game.view(), &mut rng);
            game.play(seat, action).unwrap();
            kept.turn_to(game.view());
            positions.push((game.view().clone(), kept.clone()));
        }
        let whole = Logbook::of(game.record());
        for (view, then) in positions.iter().rev() {
            assert_eq!(whole.until(view), then.lines);
            kept.turn_to(view);
            assert_eq!(kept, *then);
        }
        for team in Team::ALL {
            let own = whole.lines.iter().filter(|line| line.team == Some(team));
            let points: i32 = own.map(|line| line.points).sum();
            assert_eq!(points, game.view().points(team));
        }
    }
}
