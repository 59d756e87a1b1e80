//! What must be true of a position.

use grab_game::Invalid;

use crate::{
    Action, ArchipelagoView, Cargo, Cause, Condition, Contract, Good, LAST_ROUND, Pirate, Port,
    STORE_LIMIT, Stage, Team, Terrain, Tile, TileSet,
};

/// The faults found so far. Their text is made only when there is one, since every frame that arrives is examined.
#[derive(Default)]
struct Faults(Vec<String>);

impl Faults {
    #[inline]
    fn unless(&mut self, holds: bool, fault: impl FnOnce() -> String) {
        if !holds {
            self.0.push(fault());
        }
    }
}

fn fits(cargo: Option<Cargo>, limit: u8) -> bool {
    cargo.is_none_or(|cargo| (1..=limit).contains(&cargo.quantity))
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T> + Clone) -> bool {
    items
        .clone()
        .enumerate()
        .all(|(place, item)| items.clone().take(place).all(|earlier| earlier != item))
}

impl ArchipelagoView {
    /// Checks what the rules rely on. A frame from a later version, with rules unknown here, must still pass.
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let mut faults = Faults::default();
        self.examine_turn(&mut faults);
        self.examine_pieces(&mut faults);
        self.examine_goods(&mut faults);
        Invalid::unless_empty(faults.0)
    }

    fn examine_turn(&self, faults: &mut Faults) {
        let frame = &self.frame;
        faults.unless(distinct(self.fixed.order.iter()), || {
            "the order of play names a team twice".into()
        });
        faults.unless((1..=LAST_ROUND).contains(&frame.round), || {
            format!("there is no round {}", frame.round)
        });
        faults.unless(frame.actions < Action::LIMIT, || {
            format!("a turn cannot go on after {} actions", frame.actions)
        });
        let someone_left = frame.out.len() < Team::ALL.len() && distinct(frame.out.iter());
        faults.unless(someone_left, || {
            "every team is out, or one is out twice".into()
        });
        match &frame.outcome {
            Some(outcome) => faults.unless(outcome.ranks().len() == 4, || {
                "the outcome must rank four teams".into()
            }),
            None => faults.unless(!self.is_out(frame.team), || {
                format!("{} is on turn, but out", frame.team)
            }),
        }
    }

    fn examine_pieces(&self, faults: &mut Faults) {
        let (frame, chart) = (&self.frame, self.chart());
        let mut taken = TileSet::default();
        let mut place = |tile: Tile, ground: &TileSet, kind: &str| {
            faults.unless(ground.contains(tile), || format!("{tile} is not {kind}"));
            faults.unless(!taken.contains(tile), || {
                format!("there are two pieces at {tile}")
            });
            taken.insert(tile);
        };
        self.afloat()
            .for_each(|tile| place(tile, chart.sea(), "sea"));
        frame
            .unexplored
            .iter()
            .for_each(|&tile| place(tile, chart.islands(), "an island"));
        frame
            .resources
            .iter()
            .for_each(|resource| place(resource.at, chart.islands(), "an island"));
        faults.unless(frame.pirates.len() <= Pirate::LAIRS.len(), || {
            "there are more pirates than lairs".into()
        });
        let one_of_each = distinct(frame.ships.iter().map(|ship| (ship.team, ship.kind)));
        faults.unless(one_of_each, || "a team has two ships of one kind".into());
    }

    fn examine_goods(&self, faults: &mut Faults) {
        let frame = &self.frame;
        for ship in &frame.ships {
            let sane = fits(ship.cargo, ship.kind.hold());
            faults.unless(sane, || {
                format!(
                    "the {} at {} carries 1 to {}",
                    ship.kind,
                    ship.at,
                    ship.kind.hold()
                )
            });
        }
        for team in Team::ALL {
            faults.unless(fits(self.store(team), STORE_LIMIT), || {
                format!("{team}'s fort holds 1 to {STORE_LIMIT}")
            });
        }
        for resource in &frame.resources {
            let sane = resource.stock <= STORE_LIMIT && (1..=2).contains(&resource.production);
            faults.unless(sane, || {
                format!(
                    "the resource at {} makes 1 or 2 and keeps 0 to {STORE_LIMIT}",
                    resource.at
                )
            });
        }
        let sorted = frame
            .contracts
            .is_sorted_by(|a, b| (a.port, a.good) < (b.port, b.good));
        faults.unless(sorted, || {
            "contracts must be listed by port and good, each once".into()
        });
        for contract in &frame.contracts {
            let sane = (1..=STORE_LIMIT).contains(&contract.amount);
            faults.unless(sane, || {
                format!(
                    "{} must want 1 to {STORE_LIMIT} {}",
                    contract.port, contract.good
                )
            });
        }
    }

    /// Checks all that holds in a game played by this version's rules.
    pub(crate) fn audit(&self) -> Result<(), Invalid> {
        self.validate()?;
        let mut faults = Faults::default();
        Team::ALL
            .into_iter()
            .for_each(|team| self.audit_team(team, &mut faults));
        self.contracts()
            .iter()
            .for_each(|contract| self.audit_contract(contract, &mut faults));
        for port in Port::ALL {
            let open = self
                .open_contracts()
                .filter(|contract| contract.port == port)
                .count();
            faults.unless(open <= 2, || format!("{port} has {open} open contracts"));
        }
        for pirate in self.pirates() {
            let lawful = match (pirate.condition, self.chart().terrain(pirate.at)) {
                (_, Terrain::Harbour) => false,
                (Condition::InYard(_), terrain) => terrain == Terrain::Lair,
                (Condition::Limping, terrain) => terrain != Terrain::Lair,
                (Condition::Sound, _) => true,
            };
            faults.unless(lawful, || {
                format!("a pirate cannot be {:?} at {}", pirate.condition, pirate.at)
            });
        }
        let deck = self.deck();
        let cards: usize = Good::ALL.into_iter().map(|good| deck.cards(good)).sum();
        let complete =
            cards <= deck.size() && cards + self.resources().len() == 4 * Good::ALL.len();
        faults.unless(complete, || {
            "the deck and the resources found do not add up".into()
        });
        Invalid::unless_empty(faults.0)
    }

    fn audit_team(&self, team: Team, faults: &mut Faults) {
        let by_cause: i32 = Cause::ALL
            .iter()
            .map(|&cause| self.points_for(team, cause))
            .sum();
        faults.unless(by_cause == self.points(team), || {
            format!("{team}'s points do not add up")
        });
        let one_of_each = distinct(self.resources_of(team).map(|resource| resource.good));
        faults.unless(one_of_each, || {
            format!("{team} owns two resources of one kind")
        });
        let one_a_port = distinct(self.contracts_of(team).map(|contract| contract.port));
        faults.unless(one_a_port, || {
            format!("{team} has two contracts with one port")
        });
        let afloat = self.fleet(team).next().is_some();
        faults.unless(afloat != self.is_out(team), || {
            format!("{team} must have ships just while it is in the game")
        });
        for ship in self.fleet(team) {
            let lawful = match (ship.condition, self.chart().harbours().contains(ship.at)) {
                (Condition::InYard(turns), sheltered) => {
                    sheltered && (1..=ship.kind.yard_turns()).contains(&turns)
                }
                (Condition::Limping, sheltered) => !sheltered,
                (Condition::Sound, _) => true,
            };
            faults.unless(lawful, || {
                format!(
                    "{team}'s {} cannot be {:?} at {}",
                    ship.kind, ship.condition, ship.at
                )
            });
        }
    }

    fn audit_contract(&self, contract: &Contract, faults: &mut Faults) {
        let Stage::Active {
            team,
            upkeeps,
            route,
        } = &contract.stage
        else {
            return;
        };
        let source = self.resource_of(*team, contract.good).zip(route.first());
        let joined = source.is_some_and(|(resource, &start)| start.side_of(resource.at).is_some())
            && route.last().and_then(|&end| Port::with_harbour(end)) == Some(contract.port)
            && route
                .windows(2)
                .all(|pair| pair[0].distance(pair[1]) == 1 && self.chart().sea().contains(pair[1]));
        faults.unless(joined, || {
            format!(
                "{team}'s route to {} is not a way by sea from its resource",
                contract.port
            )
        });
        let running = (1..=Contract::UPKEEPS).contains(upkeeps) && !self.is_out(*team);
        faults.unless(running, || {
            format!("{team}'s contract with {} should have ended", contract.port)
        });
    }
}
