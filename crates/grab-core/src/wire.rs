//! A view as plain data, for other processes and machines.

use std::sync::{Arc, OnceLock};

use grab_game::{Control, Ending, Invalid, Outcome, PlayerId, View};
use serde::{Deserialize, Serialize};

use crate::map::UncheckedCountry;
use crate::position::{Position, Progress, has_seat, seat_set};
use crate::{GameView, Map, Move, MoveResult, PlayedMove, Rules, Sources};

/// The part of a [`GameView`] that never changes, as it is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixed {
    rules: Rules,
    seats: u8,
    countries: Vec<FixedCountry>,
    #[serde(skip)]
    map: BuiltMap,
}

/// The map that a [`Fixed`] describes, once it has been needed. Building it takes longer than the rest of a position.
#[derive(Clone, Debug, Default)]
struct BuiltMap(OnceLock<Result<Arc<Map>, Invalid>>);

impl PartialEq for BuiltMap {
    /// It follows from the other fields.
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

impl Fixed {
    fn map(&self) -> Result<Arc<Map>, Invalid> {
        let build = || {
            let countries = self.countries.iter().map(|country| UncheckedCountry {
                size: country.size,
                mountain: country.mountain,
                neighbours: country.neighbours,
            });
            Map::new(countries, &self.rules, self.seats.into()).map(Arc::new)
        };
        self.map.0.get_or_init(build).clone()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct FixedCountry {
    size: u32,
    /// For the reader's convenience: it follows from the sizes and the rules.
    capacity: u32,
    mountain: bool,
    neighbours: Sources,
}

/// The part of a [`GameView`] that moves change, as it is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    round: u32,
    /// The seat on turn. When the game has ended with a round, it is the number of seats.
    turn: u8,
    owners: Vec<Option<PlayerId>>,
    armies: Vec<f64>,
    players: Vec<FramePlayer>,
    last_round: Vec<PlayedMove>,
    last_lively_round: u32,
    last_human_round: u32,
    ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct FramePlayer {
    control: Control,
    /// The number of the move, from 1, during which the seat left the game.
    out_at: Option<u32>,
    resigned: bool,
}

/// Why a [`Frame`] describes no position.
#[derive(Debug, thiserror::Error)]
enum FrameProblem {
    #[error("{name} has {found} entries instead of {wanted}")]
    Length {
        name: &'static str,
        found: usize,
        wanted: usize,
    },
    #[error("it is the turn of seat {turn}, but there are {seats} seats")]
    Turn { turn: usize, seats: usize },
    #[error("round must be at least {earliest}, not {round}")]
    Round { round: u32, earliest: u32 },
    #[error("seat {seat} is out, so its out_at must be at least 1")]
    OutAt { seat: usize },
    #[error("seat {} cannot have played `{}` with that result", .0.player, .0.chosen)]
    ImpossibleMove(PlayedMove),
}

impl Frame {
    fn check(&self, map: &Map, seats: usize) -> Result<(), Invalid> {
        let mut problems = Vec::new();
        for (name, found, wanted) in [
            ("owners", self.owners.len(), map.country_count()),
            ("armies", self.armies.len(), map.country_count()),
            ("players", self.players.len(), seats),
        ] {
            if found != wanted {
                problems.push(FrameProblem::Length {
                    name,
                    found,
                    wanted,
                });
            }
        }
        let turn = usize::from(self.turn);
        let ended_with_round = self.ending.is_some() && turn == seats;
        if turn >= seats && !ended_with_round {
            problems.push(FrameProblem::Turn { turn, seats });
        }
        let round = self.round;
        let earliest = self.last_lively_round.max(self.last_human_round).max(1);
        if round < earliest {
            problems.push(FrameProblem::Round { round, earliest });
        }
        for (seat, player) in self.players.iter().enumerate() {
            if player.out_at == Some(0) || (player.resigned && player.out_at.is_none()) {
                problems.push(FrameProblem::OutAt { seat });
            }
        }
        for played in &self.last_round {
            if !is_possible(played, map, seats) {
                problems.push(FrameProblem::ImpossibleMove(*played));
            }
        }
        Invalid::unless_empty(problems.iter().map(FrameProblem::to_string))
    }

    fn progress(&self) -> Progress {
        let Frame {
            round,
            turn,
            last_lively_round,
            last_human_round,
            ..
        } = *self;
        Progress {
            round,
            turn,
            last_lively_round,
            last_human_round,
            humans: seat_set(
                self.players
                    .iter()
                    .map(|player| player.control == Control::Human),
            ),
            resigned: seat_set(self.players.iter().map(|player| player.resigned)),
            out_at: std::array::from_fn(|seat| {
                self.players
                    .get(seat)
                    .and_then(|player| player.out_at)
                    .unwrap_or(0)
            }),
        }
    }
}

/// Whether a move names only seats and countries that exist, and has a result of its own kind.
fn is_possible(played: &PlayedMove, map: &Map, seats: usize) -> bool {
    let fits = match (played.chosen, played.result) {
        (Move::Pass, MoveResult::Passed) => true,
        (Move::Gather { .. }, MoveResult::Gathered { armies }) => armies.is_finite(),
        (
            Move::Attack { .. },
            MoveResult::Conquered { defender, losses } | MoveResult::Repelled { defender, losses },
        ) => defender.index() < seats && losses.is_finite(),
        _ => false,
    };
    let mut countries = played
        .chosen
        .sources()
        .iter()
        .copied()
        .chain(played.chosen.target());
    fits && played.player.index() < seats && countries.all(|country| map.contains(country))
}

impl View for GameView {
    type Fixed = Fixed;
    type Frame = Frame;

    #[inline]
    fn seats(&self) -> usize {
        self.0.seats
    }

    #[inline]
    fn turn(&self) -> Option<PlayerId> {
        (!self.is_over()).then(|| self.me())
    }

    #[inline]
    fn round(&self) -> u32 {
        self.0.progress.round
    }

    #[inline]
    fn outcome(&self) -> Option<&Outcome> {
        self.0.outcome.as_ref()
    }

    /// The seat's share of the land, in per cent.
    fn score(&self, seat: PlayerId) -> f64 {
        100.0 * self.land_share(seat)
    }

    fn fixed(&self) -> Fixed {
        let map = self.map();
        let countries = map.countries().map(|country| FixedCountry {
            size: map.size(country),
            capacity: map.capacity(country) as u32,
            mountain: map.is_mountain(country),
            neighbours: map.neighbours(country).iter().copied().collect(),
        });
        Fixed {
            rules: *self.rules(),
            seats: self.seats() as u8,
            countries: countries.collect(),
            map: BuiltMap::default(),
        }
    }

    fn frame(&self) -> Frame {
        let Progress {
            round,
            turn,
            resigned,
            last_lively_round,
            last_human_round,
            out_at,
            ..
        } = self.0.progress;
        let players = self.players().map(|seat| FramePlayer {
            control: self.control(seat),
            out_at: self.is_out(seat).then_some(out_at[seat.index()]),
            resigned: has_seat(resigned, seat),
        });
        Frame {
            round,
            turn,
            owners: self
                .map()
                .countries()
                .map(|country| self.owner(country))
                .collect(),
            armies: self.0.board.armies.clone(),
            players: players.collect(),
            last_round: self.last_round().collect(),
            last_lively_round,
            last_human_round,
            ending: self.outcome().map(Outcome::ending),
        }
    }

    fn assemble(fixed: &Fixed, frame: Frame) -> Result<Self, Invalid> {
        let seats = usize::from(fixed.seats);
        let map = fixed.map()?;
        frame.check(&map, seats)?;
        let holdings = frame
            .owners
            .iter()
            .copied()
            .zip(frame.armies.iter().copied());
        let mut position = Position::new(map, fixed.rules, seats, holdings, frame.progress())?;
        for played in &frame.last_round {
            position
                .history
                .record(played.player, &played.chosen, played.result);
        }
        position.outcome = frame.ending.map(|ending| position.ranked(ending));
        Ok(GameView(Arc::new(position)))
    }
}
