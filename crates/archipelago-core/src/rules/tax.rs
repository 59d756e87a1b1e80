//! The tax ship's voyages, and gifts to it.

use std::cmp::Reverse;

use crate::paths::Sailor;
use crate::{
    ArchipelagoView, Cargo, Cause, Event, IllegalAction, Market, Paths, Ship, TaxShip, Team, Tile,
};

/// The tax ship.
impl ArchipelagoView {
    /// The tax ship, once it has appeared.
    #[inline]
    pub fn tax_ship(&self) -> Option<&TaxShip> {
        self.frame.tax_ship.as_ref()
    }

    /// The team with the highest score of those still in the game. Of equals, it is the first in the order of play.
    pub fn leader(&self) -> Team {
        let playing = self.order().into_iter().filter(|&team| !self.is_out(team));
        playing
            .min_by_key(|&team| Reverse(self.points(team)))
            .unwrap_or(self.me())
    }

    /// The owner of the store that the tax ship is sailing to, and what it would take from there now.
    pub fn tax_due(&self) -> Option<(Team, Cargo)> {
        let (team, stock) = self.taxable_at(self.tax_ship()?.target?)?;
        let tax = Cargo {
            good: stock.good,
            quantity: TaxShip::tax_on(stock.quantity),
        };
        Some((team, tax))
    }

    /// The points that a team's gifts may still earn in this moon. It is 0 for the leader, and with no tax ship.
    pub fn gift_points_left(&self, team: Team) -> u8 {
        if self.tax_ship().is_none() || team == self.leader() {
            return 0;
        }
        TaxShip::POINTS_PER_MOON.saturating_sub(self.frame.gifts[team as usize].this_moon)
    }

    /// The owner and the goods of the store on a tile, unless it is empty or deserted.
    fn taxable_at(&self, tile: Tile) -> Option<(Team, Cargo)> {
        let (team, stock) = match self.resource_at(tile) {
            Some(resource) => (resource.owner?, Cargo::some(resource.good, resource.stock)?),
            None => {
                let team = Team::ALL.into_iter().find(|team| team.fort() == tile)?;
                (team, self.store(team)?)
            }
        };
        (!self.is_out(team)).then_some((team, stock))
    }

    /// Brings the tax ship in when its round has come, or as soon after as a harbour is free.
    pub(super) fn launch_tax_ship(&mut self) {
        let first_round = self.options().tax_round();
        if self.tax_ship().is_some() || first_round.is_none_or(|round| self.frame.round < round) {
            return;
        }
        let occupied = self.occupied();
        let free = |harbour: &Tile| !occupied.contains(*harbour);
        let Some(at) = self.chart().shore(Market::FORT).find(free) else {
            return;
        };
        let mut ship = TaxShip {
            at,
            target: None,
            moves_left: 0,
        };
        self.log(Event::TaxShipAppeared { at });
        self.pick_target(&mut ship);
        self.frame.place_tax_ship(ship);
    }

    pub(super) fn tax_ships_turn(&mut self) {
        let Some(mut ship) = self.frame.tax_ship else {
            return;
        };
        if ship.target.is_some() && (ship.moves_left == 0 || self.tax_due().is_none()) {
            ship.target = None;
            ship.moves_left = 0;
            self.log(Event::TaxShipTurnedBack);
        }
        self.sail_tax_ship(&mut ship);
        match ship.target {
            Some(target) if ship.at.side_of(target).is_some() => {
                self.collect_tax(target);
                ship.target = None;
                ship.moves_left = 0;
            }
            Some(_) => ship.moves_left -= 1,
            None if Market::has_harbour(ship.at) => self.pick_target(&mut ship),
            None => {}
        }
        self.frame.place_tax_ship(ship);
    }

    /// Picks the leader's fullest store, unless all of them are empty.
    fn pick_target(&mut self, ship: &mut TaxShip) {
        let team = self.leader();
        let resources = self.resources_of(team).map(|resource| resource.at);
        let fullest = resources
            .chain([team.fort()])
            .filter_map(|at| Some((Reverse(self.taxable_at(at)?.1.quantity), at)))
            .min();
        if let Some((_, at)) = fullest {
            ship.target = Some(at);
            ship.moves_left = TaxShip::PATIENCE;
            self.log(Event::TaxTargetPicked { team, at });
        }
    }

    /// Heads for the nearest free tile beside the target, or with none beside the central fort.
    fn sail_tax_ship(&mut self, ship: &mut TaxShip) {
        let land = ship.target.unwrap_or(Market::FORT);
        if ship.at.side_of(land).is_some() {
            return;
        }
        let occupied = self.occupied();
        let shore = self.chart().shore(land);
        let berths = Vec::from_iter(shore.filter(|&tile| !occupied.contains(tile)));
        let sailor = Sailor::tax_ship(ship, self.wind());
        let mut paths = Paths::near(self.chart(), sailor, occupied);
        paths.extend(berths.iter().copied());
        if let Some(berth) = paths.nearest(berths)
            && let Some(to) = paths.head_for(berth)
        {
            ship.at = to;
            self.log(Event::TaxShipSailed {
                path: paths.path(to),
            });
        }
    }

    fn collect_tax(&mut self, at: Tile) {
        let Some((team, cargo)) = self.tax_due() else {
            return;
        };
        if at == team.fort() {
            let left = Cargo::count(self.store(team), cargo.good) - cargo.quantity;
            self.frame.teams[team as usize].store = Cargo::some(cargo.good, left);
        } else if let Some(resource) = self.frame.resources.iter_mut().find(|it| it.at == at) {
            resource.stock -= cargo.quantity;
        }
        self.log(Event::Taxed { team, at, cargo });
    }

    /// The goods that a ship of the team on turn would give.
    pub(super) fn check_gift(&self, ship: &Ship, quantity: u8) -> Result<Cargo, IllegalAction> {
        let tax_ship = self.tax_ship().ok_or(IllegalAction::NoTaxShip)?;
        if ship.at.side_of(tax_ship.at).is_none() {
            return Err(IllegalAction::NotBesideTaxShip(ship.kind));
        }
        if ship.team == self.leader() {
            return Err(IllegalAction::LeaderCannotGive);
        }
        let aboard = ship.cargo.ok_or(IllegalAction::EmptyHold(ship.kind))?;
        if quantity == 0 || !quantity.is_multiple_of(TaxShip::GOODS_PER_POINT) {
            return Err(IllegalAction::UnevenGift);
        }
        if quantity > aboard.quantity {
            return Err(IllegalAction::ShortHold {
                ship: ship.kind,
                aboard,
            });
        }
        let left = self.gift_points_left(ship.team);
        if quantity / TaxShip::GOODS_PER_POINT > left {
            return Err(IllegalAction::TooManyGifts { left });
        }
        Ok(Cargo {
            good: aboard.good,
            quantity,
        })
    }

    pub(super) fn give(&mut self, index: usize, cargo: Cargo) {
        let team = self.me();
        let ship = self.remove_cargo(index, cargo);
        let points = cargo.quantity / TaxShip::GOODS_PER_POINT;
        self.frame.gifts[team as usize].this_moon += points;
        self.log(Event::Gave { team, ship, cargo });
        self.award(team, Cause::Gifts, points.into());
    }
}
