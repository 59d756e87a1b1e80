//! A whole position, and the flow of turns from the first move to the end.

use std::sync::Arc;

use grab_game::{Control, Ending, Invalid, MAX_PLAYERS, Outcome, PlayerId};

use crate::board::{Board, NOBODY};
use crate::history::History;
use crate::{IllegalMove, Map, Move, MoveResult, Rules};

/// More armies than any game can raise, and few enough that no sum of them overflows.
const MAX_ARMIES: f64 = 1e18;

/// Whose turn it is and who is still in. A set of seats has bit `n` for seat `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    pub(crate) round: u32,
    /// The moves made in this round. It reaches the number of seats only when the game ends with the round.
    pub(crate) turn: u8,
    pub(crate) humans: u16,
    pub(crate) resigned: u16,
    /// The last round in which a country changed owner or a human was playing; 0 if none.
    pub(crate) last_lively_round: u32,
    /// The last round in which a human was playing; 0 if none.
    pub(crate) last_human_round: u32,
    /// For a seat that is out, the number of the move, from 1, during which it left; else 0.
    pub(crate) out_at: [u32; MAX_PLAYERS],
}

impl Progress {
    /// The first round, with these seats.
    pub(crate) fn opening(seats: impl IntoIterator<Item = Control>) -> Progress {
        Progress {
            round: 1,
            humans: seat_set(seats.into_iter().map(|seat| seat == Control::Human)),
            ..Self::default()
        }
    }
}

/// The set of seats whose flag is true.
pub(crate) fn seat_set(flags: impl Iterator<Item = bool>) -> u16 {
    flags
        .take(MAX_PLAYERS)
        .enumerate()
        .fold(0, |set, (seat, flag)| set | u16::from(flag) << seat)
}

pub(crate) fn has_seat(set: u16, seat: PlayerId) -> bool {
    set.checked_shr(seat.0.into())
        .is_some_and(|shifted| shifted & 1 == 1)
}

/// All that a [`GameView`](crate::GameView) shows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Position {
    pub(crate) map: Arc<Map>,
    pub(crate) rules: Rules,
    pub(crate) seats: usize,
    pub(crate) board: Board,
    pub(crate) progress: Progress,
    pub(crate) history: History,
    pub(crate) outcome: Option<Outcome>,
}

impl Position {
    /// Checks each country's owner and armies. A seat that has no land is put out.
    pub(crate) fn new(
        map: Arc<Map>,
        rules: Rules,
        seats: usize,
        holdings: impl Iterator<Item = (Option<PlayerId>, f64)> + Clone,
        progress: Progress,
    ) -> Result<Position, Invalid> {
        check_holdings(&map, seats, holdings.clone())?;
        let (owners, armies) = holdings
            .map(|(owner, armies)| (owner.map_or(NOBODY, |seat| seat.0), armies.abs()))
            .unzip();
        let board = Board::new(&map, seats, owners, armies);
        let history = History::default();
        let mut position = Position {
            map,
            rules,
            seats,
            board,
            progress,
            history,
            outcome: None,
        };
        for seat in PlayerId::all(seats) {
            if position.board.sizes[seat.index()] == 0 {
                position.put_out(seat);
            }
        }
        Ok(position)
    }

    /// Becomes a copy of `other`, without allocating if both are running games on maps of one size.
    pub(crate) fn copy_from(&mut self, other: &Position) {
        let Position {
            map,
            rules,
            seats,
            board,
            progress,
            history,
            outcome,
        } = other;
        if !Arc::ptr_eq(&self.map, map) {
            self.map = Arc::clone(map);
        }
        self.board.copy_from(board);
        self.rules = *rules;
        self.seats = *seats;
        self.progress = *progress;
        self.history = *history;
        self.outcome.clone_from(outcome);
    }

    /// The seat on turn; once the game is over, the one that would be.
    #[inline]
    pub(crate) fn mover(&self) -> PlayerId {
        PlayerId(if usize::from(self.progress.turn) < self.seats {
            self.progress.turn
        } else {
            0
        })
    }

    #[inline]
    pub(crate) fn is_out(&self, seat: PlayerId) -> bool {
        self.progress.out_at[seat.index()] != 0
    }

    /// Plays a move for the seat on turn, or changes nothing.
    pub(crate) fn play(&mut self, chosen: &Move) -> Result<MoveResult, IllegalMove> {
        self.check_move(chosen)?;
        let result = match chosen {
            Move::Pass => MoveResult::Passed,
            Move::Gather { target, sources } => self.gather(*target, sources),
            Move::Attack { target, sources } => self.attack(*target, sources),
        };
        if let MoveResult::Conquered { defender, .. } = result {
            self.progress.last_lively_round = self.progress.round;
            if self.board.sizes[defender.index()] == 0 {
                self.put_out(defender);
            }
        }
        self.finish_move(chosen, result);
        self.pass_for_absent_seats();
        Ok(result)
    }

    #[inline]
    fn finish_move(&mut self, chosen: &Move, result: MoveResult) {
        self.history.record(self.mover(), chosen, result);
        self.board.growing.grow(&self.map, &mut self.board.armies);
        self.progress.turn += 1;
        if usize::from(self.progress.turn) == self.seats {
            self.finish_round();
        }
    }

    /// Passes for humans who are out and for seats that have resigned, until another seat is on turn.
    #[inline]
    pub(crate) fn pass_for_absent_seats(&mut self) {
        while has_seat(self.progress.humans | self.progress.resigned, self.mover())
            && self.is_out(self.mover())
            && self.outcome.is_none()
        {
            self.finish_move(&Move::Pass, MoveResult::Passed);
        }
    }

    fn finish_round(&mut self) {
        let board = &mut self.board;
        board
            .growing
            .review(&self.map, &board.armies, self.progress.round);
        let playing = self.playing();
        let progress = &mut self.progress;
        if progress.humans & playing != 0 {
            progress.last_human_round = progress.round;
            progress.last_lively_round = progress.round;
        }
        let stalled = progress.round - progress.last_lively_round >= Rules::QUIET_ROUNDS
            || progress.round - progress.last_human_round >= self.rules.round_limit;
        if let Some(ending) = self.decided(playing) {
            self.end(ending);
        } else if stalled {
            self.end(Ending::Adjudicated);
        } else {
            self.progress.round = self.progress.round.saturating_add(1);
            self.progress.turn = 0;
        }
    }

    /// The seats that are not out.
    fn playing(&self) -> u16 {
        seat_set(
            self.progress.out_at[..self.seats]
                .iter()
                .map(|&out_at| out_at == 0),
        )
    }

    /// The ending, if too few of the seats or of the humans are left.
    fn decided(&self, playing: u16) -> Option<Ending> {
        let at_most_one_left = playing & playing.wrapping_sub(1) == 0;
        if at_most_one_left {
            let owns_all = |seat: PlayerId| {
                !self.is_out(seat) && self.board.sizes[seat.index()] == self.map.land_size()
            };
            if PlayerId::all(self.seats).any(owns_all) {
                return Some(Ending::Played);
            }
            return Some(Ending::Resignation);
        }
        let humans = self.progress.humans;
        if humans != 0 && humans & playing == 0 {
            return Some(Ending::HumansOut);
        }
        None
    }

    #[cold]
    fn end(&mut self, ending: Ending) {
        self.outcome = Some(self.ranked(ending));
    }

    /// The ranking as it stands: those who are in by total size, then the others by how long they lasted.
    pub(crate) fn ranked(&self, ending: Ending) -> Outcome {
        let merit = |seat: PlayerId| match self.progress.out_at[seat.index()] {
            0 => (true, self.board.sizes[seat.index()]),
            out_at => (false, out_at.into()),
        };
        Outcome::ranked(
            ending,
            &Vec::from_iter(PlayerId::all(self.seats).map(merit)),
        )
    }

    fn put_out(&mut self, seat: PlayerId) {
        if !self.is_out(seat) {
            let earlier = (self.progress.round - 1).saturating_mul(self.seats as u32);
            self.progress.out_at[seat.index()] =
                earlier.saturating_add(u32::from(self.progress.turn) + 1);
        }
    }

    /// Puts a seat out. Its countries stay on the map for the others to take.
    pub(crate) fn resign(&mut self, seat: PlayerId) {
        // A seat that has just taken the last country has won, though the round has yet to end.
        if seat.index() >= self.seats
            || self.is_out(seat)
            || self.outcome.is_some()
            || self.playing() == 1 << seat.0
        {
            return;
        }
        self.put_out(seat);
        self.progress.resigned |= 1 << seat.0;
        match self.decided(self.playing()) {
            Some(ending) => self.end(ending),
            None => self.pass_for_absent_seats(),
        }
    }

    /// Changes who plays a seat, and lets a game go on that had stopped only for want of humans.
    pub(crate) fn hand_over(&mut self, seat: PlayerId, control: Control) {
        let resumable = self
            .outcome
            .as_ref()
            .is_none_or(|outcome| outcome.ending() == Ending::HumansOut);
        if seat.index() >= self.seats || !resumable {
            return;
        }
        match control {
            Control::Human => self.progress.humans |= 1 << seat.0,
            Control::Robot => self.progress.humans &= !(1 << seat.0),
        }
        self.resume();
    }

    /// Goes on with the game if it had stopped for want of humans and no longer has to.
    pub(crate) fn resume(&mut self) {
        let paused = self
            .outcome
            .as_ref()
            .is_some_and(|outcome| outcome.ending() == Ending::HumansOut);
        if paused && self.decided(self.playing()).is_none() {
            self.outcome = None;
            if usize::from(self.progress.turn) == self.seats {
                self.finish_round();
            }
        }
        self.pass_for_absent_seats();
    }
}

/// What is wrong with a country's owner or armies. It reads as a phrase that follows "country 7".
#[derive(Debug, thiserror::Error)]
enum HoldingProblem {
    #[error("is a mountain, so it can have no owner and no armies")]
    HeldMountain,
    #[error("is land, so it needs an owner")]
    NoOwner,
    #[error("belongs to seat {seat}, but the last seat is {last}")]
    NoSuchSeat { seat: PlayerId, last: usize },
    #[error("has {0:?} armies; it must be a number from 0 to {MAX_ARMIES:e}")]
    Armies(f64),
}

/// Checks each country's owner and armies.
pub(crate) fn check_holdings(
    map: &Map,
    seats: usize,
    holdings: impl Iterator<Item = (Option<PlayerId>, f64)>,
) -> Result<(), Invalid> {
    let mut problems = Vec::new();
    for (country, (owner, armies)) in map.countries().zip(holdings) {
        let problem = match (owner, map.is_mountain(country)) {
            (None, true) if armies == 0.0 => continue,
            (_, true) => HoldingProblem::HeldMountain,
            (None, false) => HoldingProblem::NoOwner,
            (Some(seat), false) if seat.index() >= seats => HoldingProblem::NoSuchSeat {
                seat,
                last: seats - 1,
            },
            _ if (0.0..=MAX_ARMIES).contains(&armies) => continue,
            _ => HoldingProblem::Armies(armies),
        };
        problems.push(format!("country {country} {problem}"));
    }
    Invalid::unless_empty(problems)
}
