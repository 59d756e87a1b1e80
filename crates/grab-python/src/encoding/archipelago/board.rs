//! What an observation says of each tile.

use archipelago_core::{
    ArchipelagoView, Condition, Good, STORE_LIMIT, ShipKind, Stage, Team, Terrain, Tile,
};
use grab_game::PlayerId;

use crate::encoding::encoded::seats_after;

/// The number of rows, and of columns.
pub(crate) const ACROSS: usize = Tile::ACROSS as usize;

pub(super) const FEATURES: [&str; 30] = [
    "sea",
    "harbour",
    "lair",
    "unexplored",
    "fort",
    "resource",
    "rich",
    "pirate",
    "whirlpool",
    "tax_ship",
    "tax_target",
    "my_route",
    "rival_route",
    "limping",
    "in_yard",
    "moved",
    "catamaran",
    "warship",
    "cargoship",
    "team_0",
    "team_1",
    "team_2",
    "team_3",
    "wood",
    "iron",
    "stone",
    "coffee",
    "cloth",
    "pottery",
    "quantity",
];

/// The index of a feature, found while compiling.
macro_rules! feature {
    ($name:literal) => {
        const { index_of($name) }
    };
}

const fn index_of(name: &str) -> usize {
    let mut index = 0;
    while !FEATURES[index].eq_ignore_ascii_case(name) {
        index += 1;
    }
    index
}

struct Tiles<'a> {
    numbers: &'a mut [f32],
    /// The seat that observes.
    seat: PlayerId,
}

pub(super) fn write(view: &ArchipelagoView, seat: PlayerId, numbers: &mut [f32]) {
    numbers.fill(0.0);
    let mut tiles = Tiles { numbers, seat };
    tiles.add_chart(view);
    tiles.add_stores(view);
    tiles.add_ships(view);
    tiles.add_hazards(view);
    tiles.add_routes(view);
}

impl Tiles<'_> {
    fn add_chart(&mut self, view: &ArchipelagoView) {
        for tile in Tile::all() {
            let terrain = view.chart().terrain(tile);
            if terrain.is_sea() {
                self.flag(tile, feature!("sea"));
            }
            match terrain {
                Terrain::Harbour => self.flag(tile, feature!("harbour")),
                Terrain::Lair => self.flag(tile, feature!("lair")),
                Terrain::HomeFort | Terrain::KingdomFort => self.flag(tile, feature!("fort")),
                _ => {}
            }
        }
        for &tile in view.unexplored() {
            self.flag(tile, feature!("unexplored"));
        }
    }

    fn add_stores(&mut self, view: &ArchipelagoView) {
        for team in Team::ALL {
            self.set_team(team.fort(), team);
            if let Some(store) = view.store(team) {
                self.set_goods(team.fort(), store.good, store.quantity);
            }
        }
        for resource in view.resources() {
            self.flag(resource.at, feature!("resource"));
            self.set_goods(resource.at, resource.good, resource.stock);
            if resource.production > 1 {
                self.flag(resource.at, feature!("rich"));
            }
            if let Some(owner) = resource.owner {
                self.set_team(resource.at, owner);
            }
        }
    }

    fn add_ships(&mut self, view: &ArchipelagoView) {
        for ship in view.ships() {
            let kind = match ship.kind {
                ShipKind::Catamaran => feature!("catamaran"),
                ShipKind::Warship => feature!("warship"),
                ShipKind::Cargoship => feature!("cargoship"),
            };
            self.flag(ship.at, kind);
            self.set_team(ship.at, ship.team);
            self.set_condition(ship.at, ship.condition);
            if ship.moved {
                self.flag(ship.at, feature!("moved"));
            }
            if let Some(cargo) = ship.cargo {
                self.set_goods(ship.at, cargo.good, cargo.quantity);
            }
        }
    }

    fn add_hazards(&mut self, view: &ArchipelagoView) {
        for pirate in view.pirates() {
            self.flag(pirate.at, feature!("pirate"));
            self.set_condition(pirate.at, pirate.condition);
        }
        for &tile in view.whirlpools() {
            self.flag(tile, feature!("whirlpool"));
        }
        if let Some(tax_ship) = view.tax_ship() {
            self.flag(tax_ship.at, feature!("tax_ship"));
            if let Some(target) = tax_ship.target {
                self.flag(target, feature!("tax_target"));
            }
        }
    }

    fn add_routes(&mut self, view: &ArchipelagoView) {
        for contract in view.contracts() {
            let Stage::Active { team, route, .. } = &contract.stage else {
                continue;
            };
            let feature = if team.seat() == self.seat {
                feature!("my_route")
            } else {
                feature!("rival_route")
            };
            for &tile in route {
                self.flag(tile, feature);
            }
        }
    }

    fn set_team(&mut self, tile: Tile, team: Team) {
        let after = seats_after(self.seat, team.seat(), Team::ALL.len());
        self.flag(tile, feature!("team_0") + after);
    }

    fn set_condition(&mut self, tile: Tile, condition: Condition) {
        match condition {
            Condition::Sound => {}
            Condition::Limping => self.flag(tile, feature!("limping")),
            Condition::InYard(turns) => self.set(tile, feature!("in_yard"), turns.into()),
        }
    }

    fn set_goods(&mut self, tile: Tile, good: Good, quantity: u8) {
        self.flag(tile, feature!("wood") + good as usize);
        let share = f32::from(quantity) / f32::from(STORE_LIMIT);
        self.set(tile, feature!("quantity"), share);
    }

    fn flag(&mut self, tile: Tile, feature: usize) {
        self.set(tile, feature, 1.0);
    }

    fn set(&mut self, tile: Tile, feature: usize, value: f32) {
        let index = usize::from(tile.row()) * ACROSS + usize::from(tile.col());
        self.numbers[index * FEATURES.len() + feature] = value;
    }
}
