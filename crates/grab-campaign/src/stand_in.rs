//! Robots that stand in for a person: they can only click or pass, and now and then they slip.

use champion::Champion;
use grab_core::{BasicPolicy, GameView, Move, Rng, Seed};
use grab_robot_api::{Robot, Start};
use strategist::Strategist;
use tactician::Tactician;

use crate::instinct::Instinct;
use crate::trial::PERSON;

/// The share of moves that are slips.
const SLIPS: f64 = 0.1;

/// Whose moves a stand-in plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Skill {
    Basic,
    Tactician,
    Strategist,
    /// Champion without its search.
    Instinct,
    Champion,
}

impl Skill {
    /// All that are weaker than Champion.
    pub(crate) const PANEL: [Skill; 4] = [
        Self::Basic,
        Self::Tactician,
        Self::Strategist,
        Self::Instinct,
    ];
}

pub(crate) struct StandIn {
    robot: Box<dyn Robot>,
    rng: Rng,
}

impl StandIn {
    /// `seed` decides the slips.
    pub(crate) fn new(skill: Skill, seed: Seed) -> Self {
        let mut robot: Box<dyn Robot> = match skill {
            Skill::Basic => Box::new(BasicPolicy::default()),
            Skill::Tactician => Box::new(Tactician::default()),
            Skill::Strategist => Box::new(Strategist::default()),
            Skill::Instinct => Box::new(Instinct::default()),
            Skill::Champion => Box::new(Champion::default()),
        };
        robot.start(&Start::new(PERSON, seed.derive(0), None));
        Self {
            robot,
            rng: Rng::new(seed),
        }
    }

    /// A click on the country that the robot aims at, or a slip.
    pub(crate) fn choose(&mut self, view: &GameView) -> Move {
        // The robot is asked even before a slip, so that its memory misses no round.
        let planned = self.robot.plan_move(view);
        if self.rng.chance(SLIPS) {
            return slip(view, &mut self.rng);
        }
        let click = planned.target().and_then(|target| view.click(target).ok());
        click.unwrap_or(Move::Pass)
    }
}

/// Any gather or winning attack. The screen warns of an attack that would fail.
fn slip(view: &GameView, rng: &mut Rng) -> Move {
    let clicks = view
        .map()
        .land()
        .filter_map(|country| view.click(country).ok());
    let plausible = Vec::from_iter(
        clicks.filter(|click| matches!(click, Move::Gather { .. }) || view.wins(click)),
    );
    rng.pick(&plausible).copied().unwrap_or(Move::Pass)
}
