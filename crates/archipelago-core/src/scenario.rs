//! Positions made by hand, for tests.

use std::sync::Arc;

use grab_game::{Invalid, View};

use crate::{
    ArchipelagoFixed, ArchipelagoFrame, ArchipelagoOptions, ArchipelagoView, Cargo, Cause, Chart,
    Condition, Contract, Direction, Good, Pirate, Port, Resource, Ship, ShipKind, Stage, Team,
    Tile,
};

/// Builds a small position for a test.
///
/// It starts from the standard board in round 1, with nothing afloat and nothing discovered. The wind blows north, the
/// teams play in the order of their seats, and North is on turn.
///
/// ```
/// use archipelago_core::{Action, Good, Port, Scenario, ShipKind, Team, Tile};
///
/// let view = Scenario::new()
///     .resource(Tile::new(2, 10), Good::Wood, 7)
///     .owned_by(Team::North)
///     .ship(Team::North, ShipKind::Catamaran, Tile::new(8, 9))
///     .carrying(Good::Wood, 4)
///     .contract(Port::Narwhal, Good::Wood, 3)
///     .build()?;
/// assert_eq!(view.check(&Action::Deliver { ship: ShipKind::Catamaran }), Ok(()));
/// # Ok::<(), grab_game::Invalid>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Scenario {
    options: ArchipelagoOptions,
    islands: Vec<Tile>,
    frame: ArchipelagoFrame,
    /// Whether a pirate was placed more recently than a ship.
    pirate_last: bool,
    mistakes: Vec<String>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self::new()
    }
}

impl Scenario {
    /// An empty sea.
    pub fn new() -> Self {
        let frame = ArchipelagoFrame::empty(Team::North, Vec::new());
        Self {
            options: Default::default(),
            islands: Vec::new(),
            frame,
            pirate_last: false,
            mistakes: Vec::new(),
        }
    }

    /// Sets the options. Pirates are placed one by one, whatever these say.
    pub fn options(mut self, options: ArchipelagoOptions) -> Self {
        self.options = options;
        self
    }

    /// Sets the round.
    pub fn round(mut self, round: u32) -> Self {
        self.frame.round = round;
        self
    }

    /// Puts a team on turn.
    pub fn turn(mut self, team: Team) -> Self {
        self.frame.team = team;
        self
    }

    /// Sets the way that the wind blows.
    pub fn wind(mut self, wind: Direction) -> Self {
        self.frame.wind = wind;
        self
    }

    /// Gives a team points, as if for routes.
    pub fn points(mut self, team: Team, points: i16) -> Self {
        self.frame.teams[team as usize]
            .points
            .add(Cause::Routes, points);
        self
    }

    /// Adds an unexplored island.
    pub fn island(mut self, at: Tile) -> Self {
        self.islands.push(at);
        self
    }

    /// Makes an island, old or new, an unclaimed resource that produces 1 a turn.
    pub fn resource(mut self, at: Tile, good: Good, stock: u8) -> Self {
        self.frame.resources.push(Resource {
            at,
            good,
            production: 1,
            stock,
            owner: None,
        });
        self.island(at)
    }

    /// Gives the last resource to a team.
    pub fn owned_by(mut self, team: Team) -> Self {
        let done = self
            .frame
            .resources
            .last_mut()
            .map(|resource| resource.owner = Some(team));
        self.expect(done, "`owned_by` must follow `resource`")
    }

    /// Makes the last resource produce 2 a turn.
    pub fn rich(mut self) -> Self {
        let done = self
            .frame
            .resources
            .last_mut()
            .map(|resource| resource.production = 2);
        self.expect(done, "`rich` must follow `resource`")
    }

    /// Puts goods in a team's fort.
    pub fn store(mut self, team: Team, good: Good, quantity: u8) -> Self {
        self.frame.teams[team as usize].store = Cargo::some(good, quantity);
        self
    }

    /// Adds a sound, empty ship.
    pub fn ship(mut self, team: Team, kind: ShipKind, at: Tile) -> Self {
        self.frame.ships.push(Ship::new(team, kind, at));
        self.frame
            .built
            .extend(ShipKind::BUILDABLE.contains(&kind).then_some(kind));
        self.pirate_last = false;
        self
    }

    /// Loads the last ship.
    pub fn carrying(mut self, good: Good, quantity: u8) -> Self {
        let done = self
            .frame
            .ships
            .last_mut()
            .map(|ship| ship.cargo = Cargo::some(good, quantity));
        self.expect(done, "`carrying` must follow `ship`")
    }

    /// Adds a sound pirate. The first has the lair and station of pirate 0, and so on.
    pub fn pirate(mut self, at: Tile) -> Self {
        self.frame.pirates.push(Pirate {
            at,
            condition: Condition::Sound,
        });
        self.pirate_last = true;
        self
    }

    /// Sets the condition of the last ship or pirate.
    pub fn condition(mut self, condition: Condition) -> Self {
        let done = match self.pirate_last {
            true => self
                .frame
                .pirates
                .last_mut()
                .map(|pirate| pirate.condition = condition),
            false => self
                .frame
                .ships
                .last_mut()
                .map(|ship| ship.condition = condition),
        };
        self.expect(done, "`condition` must follow `ship` or `pirate`")
    }

    /// Adds a whirlpool.
    pub fn whirlpool(mut self, at: Tile) -> Self {
        self.frame.whirlpools.push(at);
        self
    }

    /// Adds an open contract.
    pub fn contract(mut self, port: Port, good: Good, amount: u8) -> Self {
        self.frame.contracts.push(Contract {
            port,
            good,
            amount,
            stage: Stage::Open,
        });
        self
    }

    /// Moves the last contract on to a later stage.
    pub fn stage(mut self, stage: Stage) -> Self {
        let port = self.frame.contracts.last_mut().map(|contract| {
            contract.stage = stage;
            contract.port
        });
        self.frame.supplied.extend(port);
        self.expect(port, "`stage` must follow `contract`")
    }

    fn expect<T>(mut self, done: Option<T>, mistake: &str) -> Self {
        self.mistakes
            .extend(done.is_none().then(|| mistake.to_owned()));
        self
    }

    /// The position.
    ///
    /// # Errors
    /// If it is impossible, as with two pieces on a tile, a ship on land or an overfull hold.
    pub fn build(self) -> Result<ArchipelagoView, Invalid> {
        let Self {
            options,
            islands,
            mut frame,
            mistakes,
            ..
        } = self;
        Invalid::unless_empty(mistakes)?;
        let map = Arc::new(Chart::with_islands(islands)?);
        frame.unexplored = (*map.islands() - frame.resources.iter().map(|it| it.at).collect())
            .iter()
            .collect();
        frame
            .contracts
            .sort_by_key(|contract| (contract.port, contract.good));
        ArchipelagoView::assemble(
            &ArchipelagoFixed {
                map,
                order: Team::ALL,
                options,
            },
            frame,
        )
    }
}
