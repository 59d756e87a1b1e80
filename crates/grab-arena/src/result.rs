//! What is kept of a game. It is a line of a log.

use grab_game::text::plain;
use grab_match::{FaultKind, Incident};
use serde::{Deserialize, Serialize};

use crate::settings::{OptionValues, Settings};

/// The most characters of a fault's cause that are kept.
const CAUSE_LENGTH: usize = 200;

/// Why a line of a log cannot be a game of its tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ResultError {
    /// The tournament has fewer games.
    #[error("its number is past the last game")]
    Number,
    /// A list is too long or too short.
    #[error("its lists do not have an entry for each seat")]
    ListLength,
    /// A robot's index is past the last robot.
    #[error("it seats a robot that is not in the tournament")]
    UnknownRobot,
    /// A rank is not one more than the number of better ranks.
    #[error("its ranks are no ranking")]
    Ranks,
    /// A fault names a seat past the last.
    #[error("it has a fault of a seat that is not there")]
    FaultSeat,
}

/// How one game went. Each list but `faults` has an entry for each seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameResult {
    pub(crate) number: u64,
    /// Indices into the settings' robots.
    pub(crate) robots: Vec<u8>,
    pub(crate) ranks: Vec<u8>,
    pub(crate) score: Vec<i64>,
    #[serde(default)]
    pub(crate) adjudicated: bool,
    pub(crate) rounds: u32,
    pub(crate) moves: u32,
    pub(crate) hash: String,
    #[serde(default)]
    pub(crate) faults: Vec<SeatFaults>,
    /// The options, if they were drawn for this map.
    #[serde(default)]
    pub(crate) options: OptionValues,
    /// How often the robot was asked for a move.
    pub(crate) asked: Vec<u32>,
    /// Its processor time for those moves.
    pub(crate) nanoseconds: Vec<u64>,
}

/// The faults of one kind that one seat had.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatFaults {
    pub(crate) seat: u8,
    pub(crate) kind: FaultKind,
    pub(crate) count: u32,
    /// What the first was.
    pub(crate) cause: String,
}

/// The seat that ranks first alone.
pub(crate) fn winner_of(ranks: &[u8]) -> Option<usize> {
    let mut first = (0..ranks.len()).filter(|&seat| ranks[seat] == 1);
    match (first.next(), first.next()) {
        (Some(seat), None) => Some(seat),
        _ => None,
    }
}

impl GameResult {
    /// The seat that ranks first alone.
    pub(crate) fn winner(&self) -> Option<usize> {
        winner_of(&self.ranks)
    }

    /// The seats of one robot.
    pub(crate) fn seats_of(&self, robot: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.robots.len()).filter(move |&seat| usize::from(self.robots[seat]) == robot)
    }

    pub(crate) fn add_fault<M>(&mut self, Incident { seat, fault, .. }: &Incident<M>) {
        let seat = seat.0;
        let kind = fault.kind();
        match self
            .faults
            .iter_mut()
            .find(|known| known.seat == seat && known.kind == kind)
        {
            Some(known) => known.count += 1,
            None => {
                self.faults.push(SeatFaults {
                    seat,
                    kind,
                    count: 1,
                    cause: plain(&fault.to_string(), CAUSE_LENGTH),
                });
            }
        }
    }

    /// Checks that this could be a game of that tournament.
    pub(crate) fn check(&self, settings: &Settings) -> Result<(), ResultError> {
        let Self {
            robots,
            ranks,
            score,
            asked,
            nanoseconds,
            ..
        } = self;
        let seats = settings.seats;
        let is_rank = |&rank: &u8| {
            usize::from(rank) == 1 + ranks.iter().filter(|&&other| other < rank).count()
        };
        let is_robot = |&robot: &u8| usize::from(robot) < settings.robots.len();
        let has_seat = |faults: &SeatFaults| usize::from(faults.seat) < seats;
        let lengths = [
            robots.len(),
            ranks.len(),
            score.len(),
            asked.len(),
            nanoseconds.len(),
        ];
        if self.number >= settings.games {
            return Err(ResultError::Number);
        }
        if lengths.iter().any(|&length| length != seats) {
            return Err(ResultError::ListLength);
        }
        if !robots.iter().all(is_robot) {
            return Err(ResultError::UnknownRobot);
        }
        if !ranks.iter().all(is_rank) {
            return Err(ResultError::Ranks);
        }
        if !self.faults.iter().all(has_seat) {
            return Err(ResultError::FaultSeat);
        }
        Ok(())
    }
}

#[cfg(test)]
impl GameResult {
    /// A scheduled game in which the robots finish in the order of their merit.
    pub(crate) fn example(
        settings: &Settings,
        number: u64,
        mut merit: impl FnMut(u8) -> f64,
    ) -> Self {
        let robots = settings.lineup(number);
        let merits = Vec::from_iter(robots.iter().map(|&robot| merit(robot)));
        Self {
            number,
            ranks: grab_game::Outcome::ranked(grab_game::Ending::Played, &merits)
                .ranks()
                .to_vec(),
            score: merits.iter().map(|merit| (merit * 100.0) as i64).collect(),
            rounds: 10 + number as u32 % 7,
            moves: 40,
            hash: format!("{number:016x}"),
            asked: vec![10; robots.len()],
            nanoseconds: vec![5000; robots.len()],
            robots,
            ..Self::default()
        }
    }
}
