//! Asks a robot about positions outside a live seat: for hints, for reviews, and to see it think in a replay.

use grab_game::{Game, Invalid, PlayerId, Seed, View};
use grab_match::{Event, Fault, Record, Retrace, Seat};

use crate::details::GameDetails;
use crate::platform::{Answer, PlatformError, Robot, Robots};
use crate::progress::Progress;
use crate::thoughts::{MoveThoughts, ThoughtLog};

/// Why a robot gave no advice.
#[derive(Debug, thiserror::Error)]
pub enum AdviceError {
    /// The robot failed.
    #[error("{robot} {fault}")]
    Fault {
        /// Its name.
        robot: &'static str,
        /// How it failed.
        fault: Box<Fault>,
    },
    /// The record breaks the rules.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The robot could not be run.
    #[error(transparent)]
    Platform(#[from] PlatformError),
}

/// A game's adviser, which says what it would play for one seat in any positions of one game.
pub struct Adviser<G: GameDetails>(Box<dyn Robot<G>>);

impl<G: GameDetails> Adviser<G> {
    /// Launches the robot. Its seed is fixed, so that it learns nothing of the game's.
    ///
    /// # Errors
    /// If it is not installed.
    pub fn new(robots: &dyn Robots<G>, seat: PlayerId) -> Result<Self, AdviceError> {
        Ok(Self(robots.launch(
            &Seat::robot(G::ADVISER),
            seat,
            Seed::default(),
        )?))
    }

    /// Its move in a position in which the seat is on turn, as a person can make it. The rules have not judged it.
    ///
    /// # Errors
    /// If the robot fails.
    pub async fn advise(&mut self, view: &G::View) -> Result<G::Move, AdviceError> {
        let answer = self.0.answer(view, false).await?;
        let chosen = answer.choice.map_err(|fault| AdviceError::Fault {
            robot: G::ADVISER,
            fault: Box::new(fault),
        })?;
        Ok(G::for_a_person(view, chosen))
    }
}

/// What a seat's robot shows when it is taken through a recorded game again. A record holds no thoughts.
///
/// # Errors
/// If the robot is no longer installed, or the record breaks the rules.
pub async fn rethink<G: GameDetails>(
    record: &Record<G>,
    seat: PlayerId,
    robots: &dyn Robots<G>,
    progress: &Progress,
) -> Result<ThoughtLog, AdviceError> {
    let retrace = Retrace::new(record.clone(), seat)?;
    let seed = retrace.game().robot_seed(seat);
    let robot = robots.launch(&record.seats[seat.index()], seat, seed)?;
    let mut log = ThoughtLog::default();
    ask_again(retrace, robot, |index, view, answer| {
        let chosen = match answer.choice {
            Ok(chosen) if record.events[index] == Event::Move(chosen.clone()) => {
                G::describe(view, &chosen)
            }
            Ok(chosen) => format!("not what was played; now it would choose: {chosen}"),
            Err(fault) => format!("it {fault}"),
        };
        log.keep(
            index + 1,
            MoveThoughts {
                seat,
                round: view.round(),
                chosen,
                thoughts: answer.thoughts,
            },
        );
        progress.set(index, record.events.len());
    })
    .await?;
    Ok(log)
}

/// Takes a robot through a record, and reports each of its turns: the index of the event, the position, and what the
/// robot answers now. The game follows the record whatever the robot chooses, and the robot starts afresh wherever it
/// did then.
///
/// # Errors
/// If the platform cannot run the robot.
pub async fn ask_again<G: Game>(
    mut retrace: Retrace<G>,
    mut robot: Box<dyn Robot<G>>,
    mut report: impl FnMut(usize, &G::View, Answer<G>),
) -> Result<(), PlatformError> {
    while retrace.reach_turn().is_some() {
        if retrace.take_restart() {
            robot.restart();
        }
        let game = retrace.game();
        let answer = robot.answer(game.view(), true).await?;
        if let Ok(chosen) = &answer.choice
            && let Some(rule) = retrace.refusal(chosen)
        {
            robot.tell_refusal(&rule);
        }
        report(game.record().events.len(), game.view(), answer);
        retrace.follow();
    }
    Ok(())
}
