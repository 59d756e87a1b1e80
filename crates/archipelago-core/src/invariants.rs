//! What must be true of a position.

use grab_game::Invalid;

use crate::{
    Action, ArchipelagoView, Cargo, Cause, Condition, Contract, Good, Market, Pirate, Port,
    STORE_LIMIT, Ship, ShipKind, Stage, TaxShip, Team, Terrain, Tile, TileSet,
};

/// A way in which a position is impossible.
#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("the order of play names a team twice")]
    RepeatedTeam,
    #[error("there is no round {0}")]
    NoSuchRound(u32),
    #[error("a turn cannot go on after {0} actions")]
    TooManyActions(u8),
    #[error("every team is out, or one is out twice")]
    TeamsOut,
    #[error("the outcome must rank four teams")]
    RankCount,
    #[error("{0} is on turn, but out")]
    OutOnTurn(Team),
    #[error("{0} is not sea")]
    NotSea(Tile),
    #[error("{0} is not an island")]
    NotIsland(Tile),
    #[error("there are two pieces at {0}")]
    SharedTile(Tile),
    #[error("there are more pirates than lairs")]
    TooManyPirates,
    #[error("a team has two ships of one kind")]
    RepeatedShip,
    #[error("the {} at {} carries 1 to {}", .0.kind, .0.at, .0.kind.hold())]
    ShipCargo(Ship),
    #[error("{0}'s fort holds 1 to {STORE_LIMIT}")]
    FortStock(Team),
    #[error("the resource at {0} makes 1 or 2 and keeps 0 to {STORE_LIMIT}")]
    ResourceStock(Tile),
    #[error("contracts must be listed by port and good, each once")]
    ContractOrder,
    #[error("{0} must want 1 to {STORE_LIMIT} {1}")]
    ContractAmount(Port, Good),
    #[error("{0} has {1} open contracts")]
    TooManyOffers(Port, usize),
    #[error("a pirate cannot be {:?} at {}", .0.condition, .0.at)]
    PirateCondition(Pirate),
    #[error("the deck and the resources found do not add up")]
    DeckSize,
    #[error("{0}'s points do not add up")]
    PointTotal(Team),
    #[error("{0} owns two resources of one kind")]
    RepeatedResource(Team),
    #[error("{0} has two contracts with one port")]
    RepeatedPort(Team),
    #[error("{0} must have ships just while it is in the game")]
    Fleet(Team),
    #[error("{}'s {} cannot be {:?} at {}", .0.team, .0.kind, .0.condition, .0.at)]
    ShipCondition(Ship),
    #[error("{0}'s route to {1} is not a way by sea from its source")]
    BrokenRoute(Team, Port),
    #[error("{0}'s contract with {1} should have ended")]
    OverdueContract(Team, Port),
    #[error("the tax ship at {0} is not among the obstacles")]
    UnlistedTaxShip(Tile),
    #[error("the tax ship cannot be on this voyage: {0:?}")]
    TaxVoyage(TaxShip),
    #[error("{0} has more points for gifts than it can have earned")]
    GiftPoints(Team),
    #[error("the {0} cannot have bartered in this turn")]
    Barter(ShipKind),
}

fn fits(cargo: Option<Cargo>, limit: u8) -> bool {
    cargo.is_none_or(|cargo| (1..=limit).contains(&cargo.quantity))
}

fn has_repeat<T: PartialEq>(items: impl Iterator<Item = T> + Clone) -> bool {
    items
        .clone()
        .enumerate()
        .any(|(place, item)| items.clone().take(place).any(|earlier| earlier == item))
}

impl ArchipelagoView {
    /// Checks what the rules rely on. A frame from a later version, with rules unknown here, must still pass.
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        let mut problems = Vec::new();
        self.validate_turn(&mut problems);
        self.validate_pieces(&mut problems);
        self.validate_goods(&mut problems);
        Invalid::unless_empty(problems.iter().map(Problem::to_string))
    }

    fn validate_turn(&self, problems: &mut Vec<Problem>) {
        let frame = &self.frame;
        if has_repeat(self.fixed.order.iter()) {
            problems.push(Problem::RepeatedTeam);
        }
        if !(1..=self.options().last_round()).contains(&frame.round) {
            problems.push(Problem::NoSuchRound(frame.round));
        }
        if frame.actions >= Action::LIMIT {
            problems.push(Problem::TooManyActions(frame.actions));
        }
        if frame.out.len() >= Team::ALL.len() || has_repeat(frame.out.iter()) {
            problems.push(Problem::TeamsOut);
        }
        match &frame.outcome {
            Some(outcome) if outcome.ranks().len() != Team::ALL.len() => {
                problems.push(Problem::RankCount)
            }
            None if self.is_out(frame.team) => problems.push(Problem::OutOnTurn(frame.team)),
            _ => {}
        }
    }

    fn validate_pieces(&self, problems: &mut Vec<Problem>) {
        let frame = &self.frame;
        let chart = self.chart();
        let mut taken = TileSet::default();
        let mut place = |tile: Tile, allowed: &TileSet, otherwise: Problem| {
            if !allowed.contains(tile) {
                problems.push(otherwise);
            }
            if taken.contains(tile) {
                problems.push(Problem::SharedTile(tile));
            }
            taken.insert(tile);
        };
        for tile in self.afloat() {
            place(tile, chart.sea(), Problem::NotSea(tile));
        }
        for &tile in &frame.unexplored {
            place(tile, chart.islands(), Problem::NotIsland(tile));
        }
        for resource in &frame.resources {
            place(
                resource.at,
                chart.islands(),
                Problem::NotIsland(resource.at),
            );
        }
        if let Some(tax_ship) = self.tax_ship()
            && !frame.obstacles.contains(&tax_ship.at)
        {
            problems.push(Problem::UnlistedTaxShip(tax_ship.at));
        }
        if frame.pirates.len() > Pirate::LAIRS.len() {
            problems.push(Problem::TooManyPirates);
        }
        if has_repeat(frame.ships.iter().map(|ship| (ship.team, ship.kind))) {
            problems.push(Problem::RepeatedShip);
        }
    }

    fn validate_goods(&self, problems: &mut Vec<Problem>) {
        let frame = &self.frame;
        for ship in &frame.ships {
            if !fits(ship.cargo, ship.kind.hold()) {
                problems.push(Problem::ShipCargo(*ship));
            }
        }
        for team in Team::ALL {
            if !fits(self.store(team), STORE_LIMIT) {
                problems.push(Problem::FortStock(team));
            }
        }
        for resource in &frame.resources {
            if resource.stock > STORE_LIMIT || !(1..=2).contains(&resource.production) {
                problems.push(Problem::ResourceStock(resource.at));
            }
        }
        let is_sorted = frame
            .contracts
            .is_sorted_by(|a, b| (a.port, a.good) < (b.port, b.good));
        if !is_sorted {
            problems.push(Problem::ContractOrder);
        }
        for contract in &frame.contracts {
            if !(1..=STORE_LIMIT).contains(&contract.amount) {
                problems.push(Problem::ContractAmount(contract.port, contract.good));
            }
        }
    }

    /// Checks all that holds in a game played by this version's rules.
    pub(crate) fn audit(&self) -> Result<(), Invalid> {
        self.validate()?;
        let mut problems = Vec::new();
        for team in Team::ALL {
            self.audit_team(team, &mut problems);
        }
        for contract in self.contracts() {
            self.audit_contract(contract, &mut problems);
        }
        for port in Port::ALL {
            let open = self
                .open_contracts()
                .filter(|contract| contract.port == port)
                .count();
            if open > 2 {
                problems.push(Problem::TooManyOffers(port, open));
            }
        }
        for pirate in self.pirates() {
            let is_possible = match (pirate.condition, self.chart().terrain(pirate.at)) {
                (_, Terrain::Harbour) => false,
                (Condition::InYard(_), terrain) => terrain == Terrain::Lair,
                (Condition::Limping, terrain) => terrain != Terrain::Lair,
                (Condition::Sound, _) => true,
            };
            if !is_possible {
                problems.push(Problem::PirateCondition(*pirate));
            }
        }
        self.audit_market_and_tax(&mut problems);
        let deck = self.deck();
        let cards: usize = Good::ALL.into_iter().map(|good| deck.cards(good)).sum();
        if cards > deck.size() || cards + self.resources().len() != 4 * Good::ALL.len() {
            problems.push(Problem::DeckSize);
        }
        Invalid::unless_empty(problems.iter().map(Problem::to_string))
    }

    fn audit_market_and_tax(&self, problems: &mut Vec<Problem>) {
        let bartered = &self.frame.bartered;
        for &kind in bartered {
            if !self.is_market_open() || has_repeat(bartered.iter()) {
                problems.push(Problem::Barter(kind));
            }
        }
        if let Some(&ship) = self.tax_ship() {
            let is_due = self
                .options()
                .tax_round()
                .is_some_and(|round| self.frame.round >= round);
            let is_store = |tile| {
                let is_claimed = self.resource_at(tile).is_some_and(|it| it.owner.is_some());
                is_claimed || self.chart().terrain(tile) == Terrain::HomeFort
            };
            let is_possible = match ship.target {
                Some(target) => is_store(target) && ship.moves_left <= TaxShip::PATIENCE,
                None => ship.moves_left == 0,
            };
            if !is_due || !is_possible || self.frame.obstacles != [ship.at] {
                problems.push(Problem::TaxVoyage(ship));
            }
        }
        let most_in_a_moon = self.tax_ship().map_or(0, |_| TaxShip::POINTS_PER_MOON);
        let most = i16::from(most_in_a_moon) * i16::from(self.options().moons);
        for team in Team::ALL {
            let gifts = self.frame.gifts[team as usize];
            let possible = i16::from(gifts.this_moon)..=most;
            if gifts.this_moon > most_in_a_moon || !possible.contains(&gifts.points) {
                problems.push(Problem::GiftPoints(team));
            }
        }
    }

    fn audit_team(&self, team: Team, problems: &mut Vec<Problem>) {
        let by_cause: i32 = Cause::ALL
            .iter()
            .map(|&cause| self.points_for(team, cause))
            .sum();
        if by_cause != self.points(team) {
            problems.push(Problem::PointTotal(team));
        }
        if has_repeat(self.resources_of(team).map(|resource| resource.good)) {
            problems.push(Problem::RepeatedResource(team));
        }
        if has_repeat(self.contracts_of(team).map(|contract| contract.port)) {
            problems.push(Problem::RepeatedPort(team));
        }
        let has_ships = self.fleet(team).next().is_some();
        if has_ships == self.is_out(team) {
            problems.push(Problem::Fleet(team));
        }
        for ship in self.fleet(team) {
            let in_harbour = self.chart().harbours().contains(ship.at);
            let is_possible = match ship.condition {
                Condition::InYard(turns) => {
                    in_harbour && (1..=ship.kind.yard_turns()).contains(&turns)
                }
                Condition::Limping => !in_harbour,
                Condition::Sound => true,
            };
            if !is_possible {
                problems.push(Problem::ShipCondition(*ship));
            }
        }
    }

    fn audit_contract(&self, contract: &Contract, problems: &mut Vec<Problem>) {
        let Stage::Active {
            team,
            upkeeps,
            route,
        } = &contract.stage
        else {
            return;
        };
        let source = if self.is_market_open() && self.is_from_market(contract) {
            Some(Market::FORT)
        } else {
            self.resource_of(*team, contract.good).map(|it| it.at)
        };
        let starts_at_source = source
            .zip(route.first())
            .is_some_and(|(source, &start)| start.side_of(source).is_some());
        let ends_in_port =
            route.last().and_then(|&end| Port::with_harbour(end)) == Some(contract.port);
        let is_unbroken = route
            .windows(2)
            .all(|pair| pair[0].distance(pair[1]) == 1 && self.chart().sea().contains(pair[1]));
        if !(starts_at_source && ends_in_port && is_unbroken) {
            problems.push(Problem::BrokenRoute(*team, contract.port));
        }
        if !(1..=Contract::UPKEEPS).contains(upkeeps) || self.is_out(*team) {
            problems.push(Problem::OverdueContract(*team, contract.port));
        }
    }
}
