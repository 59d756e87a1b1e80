//! The ways in which a game comes on screen: from a plan, from a record, or as a level or the daily game.
//!
//! Setting a large map up takes a while, so a window does all of this in a task.

use std::any::Any;
use std::sync::Arc;
use std::task::Waker;

use grab_game::{Control, Invalid, PlayerId, View};
use grab_match::{Event, Match, Record, Seat};
use jiff::civil::Date;

use crate::attempt::Attempt;
use crate::challenge::Challenge;
use crate::daily::{self, DailyError};
use crate::details::GameDetails;
use crate::draft::{Draft, reseat};
use crate::games::{GameKind, Playable};
use crate::plan::Plan;
use crate::platform::{Clock, PlatformError, Robots};
use crate::players::{YOU, name_people};
use crate::replay::Replay;
use crate::session::{Introduction, Session, StandIn};
use crate::source::LocalGame;
use crate::timeline::{BadRecord, Timeline};

/// A game that is ready to come on screen.
pub enum Opened<G: GameDetails> {
    /// One to play.
    Live(Box<Session<G>>),
    /// One to watch.
    Replay(Box<Replay<G>>),
}

impl<G: GameDetails> From<Session<G>> for Opened<G> {
    fn from(session: Session<G>) -> Self {
        Self::Live(Box::new(session))
    }
}

impl<G: GameDetails> From<Replay<G>> for Opened<G> {
    fn from(replay: Replay<G>) -> Self {
        Self::Replay(Box::new(replay))
    }
}

/// An [`Opened`] game of any kind.
pub struct AnyOpened {
    /// Which game it is.
    pub game: GameKind,
    /// Whether it is one to play.
    pub is_live: bool,
    opened: Box<dyn Any + Send + Sync>,
}

impl AnyOpened {
    /// Hides a game's type.
    pub fn new<G: Playable>(opened: impl Into<Opened<G>>) -> Self {
        let opened = opened.into();
        Self {
            game: G::KIND,
            is_live: matches!(opened, Opened::Live(_)),
            opened: Box::new(opened),
        }
    }

    /// The game, if it is of this type.
    pub fn downcast<G: Playable>(self) -> Option<Opened<G>> {
        self.opened.downcast().ok().map(|opened| *opened)
    }
}

/// Why a game cannot be opened.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// Its options or its record break the rules.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// It cannot be played through.
    #[error(transparent)]
    Record(#[from] BadRecord),
    /// The campaign has no such level, or the game has no daily map.
    #[error("this version of the game does not have that level or daily map")]
    NoChallenge,
    /// There is no daily game.
    #[error(transparent)]
    Daily(#[from] DailyError),
    /// A robot, a file or a connection is not to be had.
    #[error(transparent)]
    Platform(#[from] PlatformError),
}

/// What is done with a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Going on if a person is still to play, and otherwise watching.
    Open,
    /// Going on unless it is over, whoever plays.
    Resume,
    /// Watching it.
    Watch,
    /// Playing it from the beginning.
    Retry,
}

/// Opens games at this screen.
#[derive(Clone)]
pub struct Opener<G: GameDetails> {
    /// The robots that can be seated.
    pub robots: Arc<dyn Robots<G>>,
    /// Dates each attempt.
    pub clock: Arc<dyn Clock>,
    /// Woken when a robot has moved.
    pub waker: Waker,
    /// What the first person without a name is called. It may be empty.
    pub player_name: String,
}

impl<G: GameDetails> Opener<G> {
    /// Starts a plan's game, if all its robots are installed.
    pub fn plan(&self, mut plan: Plan<G>) -> Result<Session<G>, OpenError> {
        self.robots.check_all(&plan.seats, &plan.options)?;
        name_people(&mut plan.seats, &self.player_name);
        let game = plan.set_up()?;
        let attempt = self.attempt_at(game.record());
        self.go_on(game, attempt)
    }

    /// Starts a draft's game, shaped to a board of this width over height.
    pub fn draft(&self, draft: &Draft<G>, aspect: f32) -> Result<Session<G>, OpenError> {
        let mut session = self.plan(draft.plan(&*self.robots, aspect))?;
        if draft.is_random {
            session.introduction = Some(Introduction::RandomOptions);
        }
        Ok(session)
    }

    /// Starts a level or a daily game.
    pub async fn challenge(&self, challenge: Challenge) -> Result<Session<G>, OpenError> {
        let (game, par) = match challenge {
            Challenge::Daily(date) => {
                let (mut plan, par) = self.daily(date).await?;
                name_people(&mut plan.seats, &self.player_name);
                (plan.set_up()?, par)
            }
            Challenge::Level(_) => {
                let (_, level) = challenge.level::<G>().ok_or(OpenError::NoChallenge)?;
                let mut plan = level.plan();
                name_people(&mut plan.seats, &self.player_name);
                (level.start(plan)?, level.par)
            }
        };
        let mut attempt = self.attempt_at(&game.record().truncated(0));
        attempt.par = Some(par);
        attempt.challenge = Some(challenge);
        self.go_on(game, attempt)
    }

    async fn daily(&self, date: Date) -> Result<(Plan<G>, u32), OpenError> {
        let rule = G::DAILY.ok_or(OpenError::NoChallenge)?;
        Ok(daily::search(&rule, date, &*self.robots.shipped()).await?)
    }

    /// Starts a recorded game from its beginning, with the newest builds of its robots. It is the same level or daily
    /// game as the `earlier` attempt. Robots take the seats of people who played it at other machines.
    pub fn restart(&self, record: &Record<G>, earlier: &Attempt) -> Result<Session<G>, OpenError> {
        let mut start = record.truncated(0);
        let is_person = |seat: &Seat| seat.control == Control::Human;
        if let Some(own) = earlier.player
            && start.seats.get(own.index()).is_some_and(is_person)
        {
            for (seat, sitter) in PlayerId::all(start.seats.len()).zip(&mut start.seats) {
                if seat != own && is_person(sitter) {
                    reseat(sitter, self.robots.usual(0));
                }
            }
        }
        let mut attempt = self.attempt_at(&start);
        attempt.par = earlier.par;
        attempt.challenge.clone_from(&earlier.challenge);
        if let Some(exercise) = earlier.exercise::<G>() {
            start.events = exercise.prelude().into_iter().map(Event::Move).collect();
        }
        self.go_on(Match::resume(start)?, attempt)
    }

    /// Goes on from the end of a record with the player in one seat, and robots in any other people's.
    pub fn take_seat(&self, record: Record<G>, seat: PlayerId) -> Result<Session<G>, OpenError> {
        let mut attempt = self.attempt_at(&record);
        attempt.player = Some(seat);
        attempt.assisted = true;
        let mut game = Match::resume(record)?;
        let name = match self.player_name.trim() {
            "" => YOU,
            name => name,
        };
        hand_over(&mut game, seat, Seat::human(name))?;
        for other in PlayerId::all(game.seats().len()) {
            if other != seat && game.seats()[other.index()].control == Control::Human {
                hand_over(&mut game, other, self.robots.usual(0))?;
            }
        }
        self.go_on(game, attempt)
    }

    /// Opens a stored game. The attempt that was stored with it is used if it belongs to it.
    pub async fn stored(
        &self,
        game: Match<G>,
        stored: Option<Attempt>,
        purpose: Purpose,
    ) -> Result<Opened<G>, OpenError> {
        let fresh = self.attempt_at(game.record());
        let attempt = stored
            .filter(|stored| stored.code == fresh.code)
            .unwrap_or(fresh);
        let is_running = game.view().turn().is_some();
        let has_person = game
            .seats()
            .iter()
            .any(|seat| seat.control == Control::Human);
        Ok(match purpose {
            Purpose::Retry => self.restart(game.record(), &attempt)?.into(),
            Purpose::Resume if is_running => self.go_on(game, attempt)?.into(),
            Purpose::Open if is_running && has_person => self.go_on(game, attempt)?.into(),
            Purpose::Open | Purpose::Resume | Purpose::Watch => {
                watch(game.record().clone(), attempt).await?.into()
            }
        })
    }

    /// An attempt that goes on now from a record alone.
    pub fn attempt_at(&self, record: &Record<G>) -> Attempt {
        Attempt::of(record, self.clock.timestamp())
    }

    /// Goes on with a match. Seats whose robots are gone get the usual one.
    fn go_on(&self, mut game: Match<G>, mut attempt: Attempt) -> Result<Session<G>, OpenError> {
        // A level or a daily game is the same for everyone, whatever robots they have installed.
        let robots = match attempt.challenge {
            Some(_) => self.robots.shipped(),
            None => Arc::clone(&self.robots),
        };
        let mut stand_ins = Vec::new();
        for seat in PlayerId::all(game.seats().len()) {
            let sitter = &game.seats()[seat.index()];
            if robots.is_missing(sitter) {
                let successor = robots.usual(0);
                stand_ins.push(StandIn {
                    seat,
                    missing: sitter.label(),
                    name: successor.name.clone(),
                });
                hand_over(&mut game, seat, successor)?;
                attempt.assisted = true;
            }
        }
        let source = LocalGame::new(game, &*robots, self.waker.clone())?;
        let mut session = Session::new(source, attempt);
        if !stand_ins.is_empty() {
            session.introduction = Some(Introduction::MissingRobots(stand_ins));
        }
        Ok(session)
    }
}

/// A replay that stands at the start of a record.
///
/// # Errors
/// If the record breaks the rules.
pub async fn watch<G: GameDetails>(
    record: Record<G>,
    attempt: Attempt,
) -> Result<Replay<G>, OpenError> {
    Ok(Replay::new(Timeline::new(record).await?, attempt))
}

fn hand_over<G: GameDetails>(
    game: &mut Match<G>,
    seat: PlayerId,
    successor: Seat,
) -> Result<(), PlatformError> {
    Ok(game.apply(Event::HandOver(seat, Box::new(successor)))?)
}
