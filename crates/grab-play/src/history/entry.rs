//! What the history keeps of one game, beside its record.

use std::collections::BTreeMap;

use grab_game::text::plain;
use grab_game::{Control, Game, PlayerId, View};
use grab_match::{Event, Record, Seat};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::attempt::Attempt;
use crate::challenge::Challenge;
use crate::games::GameKind;
use crate::players::Player;
use crate::words::counted;
use crate::{share, with_game};

/// The version of a stored [`Entry`].
pub const VERSION: u32 = 2;

/// How a game went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// The player won.
    Won,
    /// The player lost.
    Lost,
    /// The first place was shared.
    Drawn,
    /// In a game without one player here, somebody of this name won.
    Winner(String),
    /// It was put aside for another game.
    Unfinished,
}

impl Verdict {
    /// How a game stands for the `player`, if there is one.
    pub fn of(view: &impl View, player: Option<PlayerId>, players: &[Player]) -> Self {
        let Some(outcome) = view.outcome() else {
            return Verdict::Unfinished;
        };
        let is_first = |seat: PlayerId| outcome.ranks().get(seat.index()) == Some(&1);
        match (player, outcome.winner()) {
            (Some(player), _) if !is_first(player) => Verdict::Lost,
            (_, None) => Verdict::Drawn,
            (Some(_), Some(_)) => Verdict::Won,
            (None, Some(winner)) => Verdict::Winner(players[winner.index()].name.clone()),
        }
    }
}

/// Whom a game was played with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Company {
    /// The player was alone with robots.
    #[default]
    Robots,
    /// Other people played, at this screen or over the network.
    Friends,
    /// Only robots played.
    Watched,
}

impl Company {
    /// From the seats at a game's start and at its end.
    fn of(player: Option<PlayerId>, first: &[Seat], last: &[Seat]) -> Self {
        let has_people = |seats| others(seats, player).any(|seat| seat.control == Control::Human);
        match player {
            None if has_people(first) => Self::Friends,
            None => Self::Watched,
            Some(_) if has_people(last) => Self::Friends,
            Some(_) => Self::Robots,
        }
    }
}

/// A line of the history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    version: u32,
    /// The game's name.
    pub game: String,
    /// When it ended, in seconds since 1970.
    pub time: i64,
    /// How it went.
    pub verdict: Verdict,
    /// How long it took.
    pub rounds: u32,
    /// The opponents as they sat last, such as "3 × Basic Robot".
    pub line_up: String,
    /// Whom it was played with.
    #[serde(default)]
    pub company: Company,
    /// Whether any seat changed hands.
    #[serde(default)]
    pub taken_over: bool,
    /// Whose game it was, and whether it counts.
    #[serde(rename = "notes")]
    pub attempt: Attempt,
}

impl Entry {
    /// The entry for a game that ends or is put aside now.
    pub fn new<G: Game>(
        record: &Record<G>,
        attempt: Attempt,
        verdict: Verdict,
        rounds: u32,
        now: Timestamp,
    ) -> Self {
        let mut entry = Self {
            version: VERSION,
            game: G::NAME.to_owned(),
            time: now.as_second(),
            verdict,
            rounds,
            line_up: String::new(),
            company: Company::default(),
            taken_over: false,
            attempt,
        };
        entry.take_seats_from(record);
        entry
    }

    /// Sets all that depends on who sat where.
    pub fn take_seats_from<G: Game>(&mut self, record: &Record<G>) {
        let mut last = record.seats.clone();
        for event in &record.events {
            if let Event::HandOver(seat, successor) = event
                && let Some(sitter) = last.get_mut(seat.index())
            {
                sitter.clone_from(successor);
                self.taken_over = true;
            }
        }
        self.line_up = line_up(others(&last, self.attempt.player));
        self.company = Company::of(self.attempt.player, &record.seats, &last);
    }

    /// Brings a stored entry up to this version. Returns whether that also needs
    /// [`take_seats_from`](Self::take_seats_from) its record.
    ///
    /// Version 1 has no company, and names the opponents as they sat at the start. Its share code tells who those were,
    /// so a record is needed only where the player may since have taken another seat.
    #[must_use]
    pub fn upgrade(&mut self) -> bool {
        if self.version == VERSION {
            return false;
        }
        self.version = VERSION;
        // A guest has no code.
        if self.attempt.code.is_empty() {
            self.company = Company::Friends;
            return false;
        }
        let Some(seats) = self.seats_in_code() else {
            return true;
        };
        self.company = Company::of(self.attempt.player, &seats, &seats);
        self.company == Company::Friends && self.attempt.assisted
    }

    fn seats_in_code(&self) -> Option<Vec<Seat>> {
        let payload = share::decode(&self.attempt.code).ok()?;
        with_game!(self.kind()?, G => Some(payload.plan::<G>().ok()?.seats))
    }

    /// Which game it is, unless this Grab does not know it.
    pub fn kind(&self) -> Option<GameKind> {
        self.game.parse().ok()
    }

    /// Whether the player finished it alone and unaided, against the same opponents throughout, and it was no level.
    pub fn counts_for_win_rate(&self) -> bool {
        let is_level = matches!(self.attempt.challenge, Some(Challenge::Level(_)));
        self.attempt.player.is_some()
            && self.verdict != Verdict::Unfinished
            && !self.attempt.assisted
            && !self.taken_over
            && !is_level
    }

    /// Whether it was a task, which is solved or not, and no game to be won or lost.
    pub fn is_exercise(&self) -> bool {
        self.kind()
            .is_some_and(|game| with_game!(game, G => self.attempt.exercise::<G>().is_some()))
    }

    /// The game and how it went, such as "Grab · Won after 90 rounds".
    pub fn headline(&self) -> String {
        let title = game_title(&self.game);
        let result = match &self.verdict {
            Verdict::Won if self.is_exercise() => return format!("{title} · Lesson solved"),
            Verdict::Lost if self.is_exercise() => return format!("{title} · Lesson not solved"),
            Verdict::Won => "Won".to_owned(),
            Verdict::Lost => "Lost".to_owned(),
            Verdict::Drawn => "Drawn".to_owned(),
            Verdict::Winner(name) => format!("{} won", plain(name, 40)),
            Verdict::Unfinished => "Unfinished".to_owned(),
        };
        let rounds = counted(self.rounds, "round", "rounds");
        format!("{title} · {result} after {rounds}")
    }

    /// When it ended, and against whom.
    pub fn details(&self, zone: &TimeZone) -> String {
        let when = zone.to_datetime(Timestamp::from_second(self.time).unwrap_or_default());
        let when = when.strftime("%-d %b %Y, %H:%M");
        format!("{when} · {}", plain(&self.line_up, 300))
    }
}

/// The title of the game that an entry names.
pub fn game_title(name: &str) -> String {
    match name.parse::<GameKind>() {
        Ok(game) => game.title().to_owned(),
        Err(_) => plain(name, 20),
    }
}

/// The seats that are not the player's.
fn others(seats: &[Seat], player: Option<PlayerId>) -> impl Iterator<Item = &Seat> {
    PlayerId::all(seats.len())
        .filter(move |&seat| Some(seat) != player)
        .map(|seat| &seats[seat.index()])
}

/// Some seats in words, such as "Ace, 2 × Basic".
pub fn line_up<'a>(seats: impl Iterator<Item = &'a Seat>) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    for seat in seats {
        *counts.entry(seat.label()).or_default() += 1;
    }
    let part = |(name, count)| {
        if count == 1 {
            name
        } else {
            format!("{count} × {name}")
        }
    };
    Vec::from_iter(counts.into_iter().map(part)).join(", ")
}

#[cfg(test)]
mod tests {
    use dots_core::Dots;
    use grab_match::Match;

    use super::*;

    fn record(seats: [Seat; 2]) -> Record<Dots> {
        let game = Match::<Dots>::new(Default::default(), seats.to_vec(), 1.into()).unwrap();
        game.record().clone()
    }

    fn entry(record: &Record<Dots>, player: Option<u8>) -> Entry {
        let mut attempt = Attempt::of(record, Timestamp::UNIX_EPOCH);
        attempt.player = player.map(PlayerId);
        Entry::new(record, attempt, Verdict::Won, 9, Timestamp::UNIX_EPOCH)
    }

    fn hand_over(record: &mut Record<Dots>, seat: u8, successor: Seat) {
        let event = Event::HandOver(PlayerId(seat), Box::new(successor));
        record.events.push(event);
    }

    #[test]
    fn a_line_up_does_not_depend_on_the_order_of_seats() {
        let seats = ["Basic", "Ace", "Basic"].map(Seat::robot);
        assert_eq!(line_up(seats.iter()), "Ace, 2 × Basic");
    }

    #[test]
    fn the_player_is_no_opponent_after_taking_another_seat() {
        let mut record = record([Seat::human("You"), Seat::robot("Master")]);
        hand_over(&mut record, 1, Seat::human("You"));
        hand_over(&mut record, 0, Seat::robot("Scholar"));
        let entry = entry(&record, Some(1));
        assert_eq!(entry.line_up, "Scholar");
        assert_eq!(entry.company, Company::Robots);
    }

    #[test]
    fn the_company_is_the_same_from_a_record_and_from_the_code_of_version_1() {
        let person = || Seat::human("Ola");
        let robot = || Seat::robot("Master");
        for (seats, player, company) in [
            ([person(), robot()], Some(0), Company::Robots),
            ([person(), person()], Some(0), Company::Friends),
            ([person(), person()], None, Company::Friends),
            ([robot(), robot()], None, Company::Watched),
        ] {
            let new = entry(&record(seats), player);
            assert_eq!(new.company, company);
            let mut old = Entry {
                version: 1,
                company: Company::default(),
                ..new.clone()
            };
            assert!(!old.upgrade());
            assert_eq!(old, new);
        }
    }

    #[test]
    fn only_a_win_against_robots_is_a_personal_best() {
        for (rival, best) in [(Seat::robot("Master"), Some(9)), (Seat::human("Ola"), None)] {
            let win = entry(&record([Seat::human("You"), rival]), Some(0));
            let mut history = crate::history::History::default();
            history.add(win.clone());
            assert_eq!(history.best(&win.attempt.code, None), best);
        }
    }

    #[test]
    fn only_the_players_own_unaided_games_count_for_win_rates() {
        let mut record = record([Seat::human("You"), Seat::robot("Master")]);
        let counts_with = |change: fn(&mut Entry)| {
            let mut entry = entry(&record, Some(0));
            change(&mut entry);
            entry.counts_for_win_rate()
        };
        assert!(counts_with(|it| it.verdict = Verdict::Lost));
        assert!(counts_with(
            |it| it.attempt.challenge = Some(Challenge::Daily(Default::default()))
        ));
        assert!(!counts_with(|it| it.verdict = Verdict::Unfinished));
        assert!(!counts_with(|it| it.attempt.player = None));
        assert!(!counts_with(|it| it.attempt.assisted = true));
        assert!(!counts_with(
            |it| it.attempt.challenge = Some(Challenge::Level("first".into()))
        ));

        hand_over(&mut record, 1, Seat::robot("Pupil"));
        let mut entry = entry(&record, Some(0));
        entry.attempt.assisted = false;
        assert!(!entry.counts_for_win_rate());
    }
}
