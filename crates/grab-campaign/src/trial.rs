//! A game against the shipped robots, played from the person's seat as the client would play it.

use basic_robot::BasicRobot;
use champion::Champion;
use grab_core::{GameView, Grab, Move, PlayerId, Seed, View};
use grab_match::{Match, Seat};
use grab_play::GameDetails;
use grab_play::games::grab::surrender::lead;
use grab_play::plan::Plan;
use grab_robot_api::{Declared, Robot, Start};
use simple_robot::SimpleRobot;
use strategist::Strategist;
use tactician::Tactician;

use crate::error::{Error, Result};
use crate::instinct::Instinct;

/// The person's seat.
pub(crate) const PERSON: PlayerId = PlayerId(0);
/// A game counts as lost once a rival has this lead.
const HOPELESS_LEAD: f64 = 0.4;

/// A game that is over, or in which the person is on turn.
pub(crate) struct Trial {
    game: Match<Grab>,
    /// The robots of the second seat onwards.
    rivals: Vec<Box<dyn Robot>>,
}

impl Trial {
    pub(crate) fn new(plan: &Plan<Grab>) -> Result<Self> {
        let game = plan.clone().set_up()?;
        let seats = game.view().players().skip(1);
        let rivals = seats
            .map(|seat| start_robot(&game, seat))
            .collect::<Result<_>>()?;
        Ok(Self { game, rivals })
    }

    /// Has the Champions play by instinct alone, to save time.
    pub(crate) fn hurry_champions(&mut self) {
        for seat in self.champions() {
            self.rivals[seat.index() - 1] = Box::new(Instinct::default());
        }
    }

    /// Gives the Champions their full strength back.
    pub(crate) fn restore_champions(&mut self) -> Result {
        for seat in self.champions() {
            self.rivals[seat.index() - 1] = start_robot(&self.game, seat)?;
        }
        Ok(())
    }

    fn champions(&self) -> Vec<PlayerId> {
        let seats = self.view().players();
        seats
            .filter(|seat| self.seats()[seat.index()].name == Champion::NAME)
            .collect()
    }

    pub(crate) fn view(&self) -> &GameView {
        self.game.view()
    }

    fn seats(&self) -> &[Seat] {
        self.game.seats()
    }

    /// Plays the person's move, and then the robots' answers.
    pub(crate) fn play(&mut self, chosen: Move) -> Result {
        self.game.play(PERSON, chosen)?;
        while let Some(seat) = self.view().turn()
            && seat != PERSON
        {
            let choice = match self.game.choice_without_robot() {
                Some(choice) => choice,
                None => Ok(self.rivals[seat.index() - 1].plan_move(self.game.view())),
            };
            if let Some(incident) = self.game.settle(choice) {
                return Err(Error::RobotFault(incident));
            }
        }
        Ok(())
    }

    /// Whether the person has taken all the land.
    pub(crate) fn is_conquered(&self) -> bool {
        self.view().outcome().and_then(|outcome| outcome.winner()) == Some(PERSON)
    }

    /// Whether the robots offer to give up now.
    pub(crate) fn is_offered(&self) -> bool {
        Grab::offers_surrender(self.view(), PERSON, self.seats())
    }

    /// Whether the person has taken all the land, or can accept a surrender now.
    pub(crate) fn is_won(&self) -> bool {
        self.is_conquered() || self.is_offered()
    }

    /// Whether the person is out, or so far behind that playing on would waste time.
    pub(crate) fn is_hopeless(&self) -> bool {
        let view = self.view();
        let mut rivals = view.players().skip(1);
        view.is_out(PERSON)
            || rivals.any(|rival| lead(view, rival).is_some_and(|lead| lead > HOPELESS_LEAD))
    }
}

/// Starts the shipped robot that a seat names, with the seed that the client gives it.
fn start_robot(game: &Match<Grab>, seat: PlayerId) -> Result<Box<dyn Robot>> {
    let name = &game.seats()[seat.index()].name;
    Ok(start_named(name, seat, game.robot_seed(seat))?)
}

/// Starts the shipped robot of this name.
pub(crate) fn start_named(name: &str, seat: PlayerId, seed: Seed) -> Result<Box<dyn Robot + Send>> {
    let mut robot: Box<dyn Robot + Send> = match name {
        SimpleRobot::NAME => Box::new(SimpleRobot),
        BasicRobot::NAME => Box::new(BasicRobot::default()),
        Tactician::NAME => Box::new(Tactician::default()),
        Strategist::NAME => Box::new(Strategist::default()),
        Champion::NAME => Box::new(Champion::default()),
        _ => return Err(Error::UnknownRobot(name.to_owned())),
    };
    robot.start(&Start::new(seat, seed, None));
    Ok(robot)
}
