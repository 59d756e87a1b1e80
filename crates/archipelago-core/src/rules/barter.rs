//! Bartering at the market, and deliveries of what it sells.

use crate::{
    ArchipelagoView, Cargo, Contract, Event, Good, IllegalAction, Market, Ship, Stage, Team, Tile,
};

/// The market.
impl ArchipelagoView {
    /// Whether this game has a market, and its round has come.
    #[inline]
    pub fn is_market_open(&self) -> bool {
        let opening = self.options().market_round();
        opening.is_some_and(|round| self.frame.round >= round)
    }

    /// Where a team's route for a good would start: at its resource, or failing that at the market, if that is open.
    /// With neither, the team cannot deliver the good.
    #[inline]
    pub fn route_source(&self, team: Team, good: Good) -> Option<Tile> {
        match self.resource_of(team, good) {
            Some(resource) => Some(resource.at),
            None => self.is_market_open().then_some(Market::FORT),
        }
    }

    /// Whether an active contract's route runs from the market, so that its upkeep takes no goods.
    pub fn is_from_market(&self, contract: &Contract) -> bool {
        let Stage::Active { route, .. } = &contract.stage else {
            return false;
        };
        self.options().market && route.first().copied().is_some_and(Market::has_harbour)
    }

    /// What a ship of the team on turn would get for its cargo.
    pub(super) fn check_barter(&self, ship: &Ship, good: Good) -> Result<Cargo, IllegalAction> {
        let round = self
            .options()
            .market_round()
            .ok_or(IllegalAction::NoMarket)?;
        if !self.is_market_open() {
            return Err(IllegalAction::MarketClosed { round });
        }
        if !Market::has_harbour(ship.at) {
            return Err(IllegalAction::NotAtMarket(ship.kind));
        }
        if self.frame.bartered.contains(&ship.kind) {
            return Err(IllegalAction::AlreadyBartered(ship.kind));
        }
        let aboard = ship.cargo.ok_or(IllegalAction::EmptyHold(ship.kind))?;
        let received = Cargo::some(good, Market::goods_for(aboard.quantity))
            .ok_or(IllegalAction::TooLittleToBarter(aboard))?;
        if aboard.good == good {
            return Err(IllegalAction::SameGood(good));
        }
        Ok(received)
    }

    pub(super) fn barter(&mut self, index: usize, received: Cargo) {
        let ship = &mut self.frame.ships[index];
        let kind = ship.kind;
        if let Some(given) = ship.cargo.replace(received) {
            self.frame.bartered.push(kind);
            self.log(Event::Bartered {
                team: self.me(),
                ship: kind,
                given,
                received,
            });
        }
    }
}
