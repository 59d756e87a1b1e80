//! One game of a batch, from its start until the learner's part in it is over.

use grab_game::{PlayerId, Rng, Seed, View};
use grab_match::{Match, Seat, Seated};

use super::buffers::Row;
use super::threads::Lookout;
use crate::encoding::Encoded;
use crate::error::{Error, Result};
use crate::game::PYTHON_SEAT;
use crate::outcome::reward;
use crate::shipped::{LinkedRobot, Opponent, Shipped};

// What is derived from a game's seed. The labels are far from those that the games and their robots use.
const NEXT_GAME_LABEL: u64 = u64::from_be_bytes(*b"env:next");
const SEAT_LABEL: u64 = u64::from_be_bytes(*b"env:seat");

/// What all games of a batch have in common.
pub(super) struct Setting<G: Shipped> {
    pub(super) options: G::Options,
    pub(super) seats: usize,
    /// The robots that follow the learner, in the order of their seats. With none, it plays every seat.
    pub(super) opponents: Vec<Opponent<G>>,
    /// The learner's seat, unless that is drawn for each game.
    pub(super) seat: Option<PlayerId>,
}

impl<G: Shipped> Setting<G> {
    /// The learner's one seat in the first game with this seed.
    fn first_seat(&self, seed: Seed) -> Option<PlayerId> {
        if self.opponents.is_empty() {
            return None;
        }
        let draw = || PlayerId(Rng::new(seed.derive(SEAT_LABEL)).below(self.seats) as u8);
        Some(self.seat.unwrap_or_else(draw))
    }

    /// As in a tournament, a map is played from each seat: drawing one takes longer than a beginner's whole game. A
    /// seed that decides chance is used only once, or the next game's would be known.
    fn games_per_seed(&self) -> usize {
        if self.opponents.is_empty() || self.seat.is_some() || G::SECRET_SEED {
            1
        } else {
            self.seats
        }
    }

    /// The robot in a seat, or `None` if the learner has it.
    fn opponent(&self, seat: PlayerId, learner: Option<PlayerId>) -> Option<&Opponent<G>> {
        let after = (seat.index() + self.seats - learner?.index()) % self.seats;
        self.opponents.get(after.checked_sub(1)?)
    }
}

pub(super) struct Episode<G: Shipped> {
    /// The game before its first move. Its seats have no names, so that it serves any line-up.
    opening: Match<G>,
    /// How many more games will start from it.
    games_left: usize,
    game: Match<G>,
    /// `None` for a seat of the learner's.
    robots: Vec<Option<Seated<LinkedRobot<G>>>>,
    /// `None` if the learner plays every seat.
    learner: Option<PlayerId>,
    /// The seat that the learner sees the game from.
    observer: PlayerId,
    /// A copy of the last mask, since Python may change its own.
    mask: Vec<i8>,
}

impl<G: Shipped + Encoded> Episode<G> {
    /// The first game with a seed, before anybody has moved.
    pub(super) fn new(setting: &Setting<G>, seed: Seed) -> Result<Self> {
        let seats = vec![Seat::robot(""); setting.seats];
        let opening = Match::<G>::new(setting.options.clone(), seats, seed)?;
        let mut episode = Self {
            games_left: setting.games_per_seed() - 1,
            game: opening.clone(),
            robots: Vec::new(),
            learner: setting.first_seat(seed),
            observer: PlayerId(0),
            mask: vec![0; G::action_count(opening.view())],
            opening,
        };
        episode.seat_robots(setting);
        Ok(episode)
    }

    /// Plays up to the learner's first move. A game in which it is out before that is passed over.
    pub(super) fn begin(&mut self, setting: &Setting<G>, lookout: &mut Lookout<'_>) -> Result<()> {
        self.play_other_seats(lookout)?;
        while self.is_over() {
            self.set_up_next(setting)?;
            self.play_other_seats(lookout)?;
        }
        Ok(())
    }

    /// Becomes the next game, before anybody has moved.
    pub(super) fn set_up_next(&mut self, setting: &Setting<G>) -> Result<()> {
        if self.games_left == 0 {
            let seed = self.opening.record().seed.derive(NEXT_GAME_LABEL);
            *self = Self::new(setting, seed)?;
            return Ok(());
        }
        self.games_left -= 1;
        self.game.clone_from(&self.opening);
        if let Some(PlayerId(seat)) = &mut self.learner {
            *seat = (*seat + 1) % setting.seats as u8;
        }
        self.seat_robots(setting);
        Ok(())
    }

    fn seat_robots(&mut self, setting: &Setting<G>) {
        self.robots.clear();
        for seat in PlayerId::all(setting.seats) {
            let opponent = setting.opponent(seat, self.learner);
            let seated = opponent.map(|it| Seated::new(it.make(), &self.game, seat, None));
            self.robots.push(seated);
        }
    }

    pub(super) fn view(&self) -> &G::View {
        self.game.view()
    }

    /// The game so far, with the names of its players.
    pub(super) fn named_game(&self, setting: &Setting<G>) -> Result<Match<G>> {
        let mut record = self.game.record().clone();
        for (id, seat) in PlayerId::all(setting.seats).zip(&mut record.seats) {
            *seat = match setting.opponent(id, self.learner) {
                Some(opponent) => opponent.seat(),
                None => Seat::robot(PYTHON_SEAT),
            };
        }
        Ok(Match::resume(record)?)
    }

    pub(super) fn is_over(&self) -> bool {
        let view = self.view();
        view.turn().is_none() || self.learner.is_some_and(|seat| !G::is_playing(view, seat))
    }

    /// Checks an action without playing it. Once the episode is over, any is ignored.
    pub(super) fn check(&self, action: i64) -> Result<()> {
        let entry = usize::try_from(action)
            .ok()
            .and_then(|at| self.mask.get(at));
        if entry != Some(&1) && !self.is_over() {
            G::move_of(self.view(), action)?;
        }
        Ok(())
    }

    /// Plays the learner's action, and then up to its next move.
    pub(super) fn step(&mut self, action: i64, lookout: &mut Lookout<'_>) -> Result<()> {
        let chosen = G::move_of(self.view(), action)?;
        self.game
            .play(self.observer, chosen)
            .map_err(Error::illegal)?;
        self.play_other_seats(lookout)
    }

    fn play_other_seats(&mut self, lookout: &mut Lookout<'_>) -> Result<()> {
        while !self.is_over()
            && let Some(seat) = self.view().turn()
        {
            if let Some(robot) = &mut self.robots[seat.index()] {
                lookout.check()?;
                robot.take_turn(&mut self.game);
            } else if let Some(forced) = G::forced_move(self.view()) {
                self.game.play(seat, forced).map_err(Error::illegal)?;
            } else {
                self.observer = seat;
                break;
            }
        }
        Ok(())
    }

    /// Fills in what never changes during the episode.
    pub(super) fn write_map(&self, row: &mut Row<'_>) {
        G::write_neighbours(self.view(), row.neighbours);
    }

    /// Fills in the rest.
    pub(super) fn write(&mut self, row: &mut Row<'_>) {
        let view = self.game.view();
        let is_over = self.is_over();
        G::write_board(view, self.observer, row.board);
        G::write_status(view, self.observer, row.status);
        *row.seat = self.observer.0.into();
        *row.terminated = is_over;
        row.rewards.fill(0.0);
        for seat in PlayerId::all(view.seats()) {
            row.scores[seat.index()] = view.score(seat);
            if is_over {
                row.rewards[seat.index()] = reward::<G>(view, seat).unwrap_or_default();
            }
        }
        if is_over {
            // A policy is still asked about this position, and a mask of nothing but zeros would give it NaNs.
            self.mask.fill(0);
            self.mask[row.action_mask.len() - 1] = 1;
        } else {
            G::write_mask(view, &mut self.mask);
        }
        row.action_mask.copy_from_slice(&self.mask);
    }
}
