//! What is kept of a game. It is a line of a log.

use grab_game::text::plain;
use grab_host::{Error, Result};
use grab_match::{FaultKind, Incident};
use serde::{Deserialize, Serialize};

use crate::settings::{OptionValues, Settings};

/// The most characters of a fault's cause that are kept.
const CAUSE_LENGTH: usize = 200;

/// Lists have an entry for each seat.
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
            .find(|known| (known.seat, known.kind) == (seat, kind))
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
    pub(crate) fn check(&self, settings: &Settings) -> Result<()> {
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
        let problem = if self.number >= settings.games {
            "its number is past the last game"
        } else if [
            robots.len(),
            ranks.len(),
            score.len(),
            asked.len(),
            nanoseconds.len(),
        ] != [seats; 5]
        {
            "its lists do not have an entry for each seat"
        } else if robots
            .iter()
            .any(|&robot| usize::from(robot) >= settings.robots.len())
        {
            "it seats a robot that is not in the tournament"
        } else if !ranks.iter().all(is_rank) {
            "its ranks are no ranking"
        } else if self
            .faults
            .iter()
            .any(|faults| usize::from(faults.seat) >= seats)
        {
            "it has a fault of a seat that is not there"
        } else {
            return Ok(());
        };
        Err(Error::new(problem))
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
