//! Positions made by hand, for tests.

use std::sync::Arc;

use grab_game::{Invalid, View};

use crate::{
    ArchipelagoFixed, ArchipelagoFrame, ArchipelagoOptions, ArchipelagoView, Cargo, Cause, Chart,
    Condition, Contract, Direction, Good, Pirate, Port, Resource, Ship, ShipKind, Stage, TaxShip,
    Team, Tile,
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
    mistakes: Vec<OutOfOrder>,
}

/// A method that changes the last piece was called before there was one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("`{method}` must follow {after}")]
struct OutOfOrder {
    method: &'static str,
    after: &'static str,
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
        self.frame.add_points(team, Cause::Routes, points);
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
        match self.frame.resources.last_mut() {
            Some(resource) => resource.owner = Some(team),
            None => self.mistakes.push(OutOfOrder {
                method: "owned_by",
                after: "`resource`",
            }),
        }
        self
    }

    /// Makes the last resource produce 2 a turn.
    pub fn rich(mut self) -> Self {
        match self.frame.resources.last_mut() {
            Some(resource) => resource.production = 2,
            None => self.mistakes.push(OutOfOrder {
                method: "rich",
                after: "`resource`",
            }),
        }
        self
    }

    /// Puts goods in a team's fort.
    pub fn store(mut self, team: Team, good: Good, quantity: u8) -> Self {
        self.frame.teams[team as usize].store = Cargo::some(good, quantity);
        self
    }

    /// Adds a sound, empty ship.
    pub fn ship(mut self, team: Team, kind: ShipKind, at: Tile) -> Self {
        self.frame.ships.push(Ship::new(team, kind, at));
        if ShipKind::BUILDABLE.contains(&kind) {
            self.frame.built.push(kind);
        }
        self.pirate_last = false;
        self
    }

    /// Loads the last ship.
    pub fn carrying(mut self, good: Good, quantity: u8) -> Self {
        match self.frame.ships.last_mut() {
            Some(ship) => ship.cargo = Cargo::some(good, quantity),
            None => self.mistakes.push(OutOfOrder {
                method: "carrying",
                after: "`ship`",
            }),
        }
        self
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
        if self.pirate_last
            && let Some(pirate) = self.frame.pirates.last_mut()
        {
            pirate.condition = condition;
        } else if let Some(ship) = self.frame.ships.last_mut() {
            ship.condition = condition;
        } else {
            self.mistakes.push(OutOfOrder {
                method: "condition",
                after: "`ship` or `pirate`",
            });
        }
        self
    }

    /// Adds a whirlpool.
    pub fn whirlpool(mut self, at: Tile) -> Self {
        self.frame.whirlpools.push(at);
        self
    }

    /// Turns the tax ship on and places it. With a target, it has just set out for that store.
    pub fn tax_ship(mut self, at: Tile, target: Option<Tile>) -> Self {
        self.frame.place_tax_ship(TaxShip {
            at,
            target,
            moves_left: target.map_or(0, |_| TaxShip::PATIENCE),
        });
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
        match self.frame.contracts.last_mut() {
            Some(contract) => {
                contract.stage = stage;
                self.frame.supplied.push(contract.port);
            }
            None => self.mistakes.push(OutOfOrder {
                method: "stage",
                after: "`contract`",
            }),
        }
        self
    }

    /// The position.
    ///
    /// # Errors
    /// If it is impossible, as with two pieces on a tile, a ship on land or an overfull hold.
    pub fn build(self) -> Result<ArchipelagoView, Invalid> {
        let Self {
            mut options,
            islands,
            mut frame,
            mistakes,
            ..
        } = self;
        Invalid::unless_empty(mistakes.iter().map(OutOfOrder::to_string))?;
        if frame.tax_ship.is_some() {
            options.tax_ship = true;
        }
        let map = Arc::new(Chart::with_islands(islands)?);
        let discovered = frame.resources.iter().map(|resource| resource.at).collect();
        frame.unexplored = (*map.islands() - discovered).iter().collect();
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
