//! The way to a place that may be several turns away: the leg that this turn's wind allows, and what is left after it.

use archipelago_core::{
    ArchipelagoView, Chart, Condition, Danger, Direction, Ship, ShipKind, Tile, TileMap, TileSet,
};

use crate::words::counted;

/// The steps to a tile that no ship can get to.
const NO_WAY: u8 = u8::MAX;
/// A leg may be this many tiles shorter to avoid a tile that pirates reach in every wind.
const TILES_FOR_SAFETY: usize = 5;

/// How far every tile of the sea is from some tiles, whatever the wind.
pub(super) struct Steps(TileMap<u8>);

impl Steps {
    /// Counts from `start`. A move ends in a harbour, so no way leads through one.
    pub(super) fn counted_from(chart: &Chart, start: TileSet) -> Self {
        let mut steps = TileMap::filled(NO_WAY);
        let open_sea = *chart.sea() - *chart.harbours();
        for (count, ring) in (0..NO_WAY).zip(start.rings(open_sea)) {
            for tile in ring.iter() {
                steps[tile] = count;
            }
            for harbour in (ring.spread() & *chart.harbours()).iter() {
                steps[harbour] = steps[harbour].min(count + 1);
            }
        }
        Self(steps)
    }

    /// The steps to the nearest of some tiles, unless there is no way to any.
    pub(super) fn to_nearest(&self, tiles: TileSet) -> Option<u8> {
        let fewest = tiles.iter().map(|tile| self.0[tile]).min()?;
        (fewest != NO_WAY).then_some(fewest)
    }

    /// The tiles that lead from one back to the start, as straight toward `aim` as they can.
    fn way_back(&self, chart: &Chart, from: Tile, aim: Tile) -> Vec<Tile> {
        let mut way = Vec::new();
        let mut tile = from;
        while let Some(next) = self.step_back(chart, tile, aim) {
            way.push(next);
            tile = next;
        }
        way
    }

    fn step_back(&self, chart: &Chart, from: Tile, aim: Tile) -> Option<Tile> {
        let is_passable = |tile: Tile| self.0[tile] == 0 || !chart.harbours().contains(tile);
        from.around()
            .filter(|&tile| self.0[tile] < self.0[from] && is_passable(tile))
            .min_by_key(|&tile| squared_distance(tile, aim))
    }
}

/// Orders tiles by how far they are from another in a straight line.
fn squared_distance(from: Tile, to: Tile) -> i32 {
    let (rows, columns) = from.offset_to(to);
    rows * rows + columns * columns
}

/// The tiles on which a ship has arrived at a place: that tile if it is sea, and otherwise those beside it.
pub(super) fn berths(view: &ArchipelagoView, ship: &Ship, place: Tile) -> TileSet {
    if view.chart().sea().contains(place) {
        return TileSet::from_iter([place]);
    }
    let mut berths: TileSet = view.chart().shore(place).collect();
    // An island is explored by ending a move beside it, not by lying there.
    if view.unexplored().contains(&place) && ship.condition != Condition::Limping {
        berths.remove(ship.at);
    }
    berths
}

/// Whether a ship is on a tile of the sea, or beside one of land.
pub fn has_arrived(view: &ArchipelagoView, ship: &Ship, place: Tile) -> bool {
    berths(view, ship, place).contains(ship.at)
}

/// In how many of the eight winds a pirate could attack a ship on a tile. They leave a limping one alone.
pub(crate) fn dangerous_winds(danger: &Danger, ship: &Ship, tile: Tile) -> usize {
    if ship.condition == Condition::Limping {
        return 0;
    }
    let is_dangerous = |&wind: &Direction| danger.in_wind(tile, wind);
    Direction::ALL.into_iter().filter(is_dangerous).count()
}

/// The turns that a ship usually takes for so many steps, in winds that nobody knows yet.
pub(super) fn usual_turns(ship: &Ship, steps: u8) -> u32 {
    let tenths_a_turn = match (ship.condition, ship.kind) {
        (Condition::Limping, _) => 20,
        (_, ShipKind::Catamaran) => 33,
        (_, ShipKind::Warship) => 26,
        (_, ShipKind::Cargoship) => 20,
    };
    (10 * u32::from(steps)).div_ceil(tenths_a_turn)
}

/// A ship's way to a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// The place, which may be land.
    pub destination: Tile,
    /// What the ship sails in this turn, from its own tile on. It is only that tile if the ship cannot get nearer now.
    pub leg: Vec<Tile>,
    /// The tiles after that.
    pub beyond: Vec<Tile>,
    /// The turns after this one that it will probably take.
    pub later_turns: u32,
}

impl Passage {
    /// The way, unless the ship is there already or no sea leads there.
    pub fn plan(view: &ArchipelagoView, ship: &Ship, destination: Tile) -> Option<Self> {
        if has_arrived(view, ship, destination) {
            return None;
        }
        let berths = berths(view, ship, destination);
        let free = berths - view.occupied();
        let goals = if free.is_empty() { berths } else { free };
        let steps = Steps::counted_from(view.chart(), goals);
        if steps.0[ship.at] == NO_WAY {
            return None;
        }
        let leg = first_leg(view, ship, &steps, destination).unwrap_or(vec![ship.at]);
        let stop = *leg.last()?;
        let turns_in_yard = match ship.condition {
            Condition::InYard(turns) => u32::from(turns.saturating_sub(1)),
            _ => 0,
        };
        Some(Self {
            destination,
            beyond: steps.way_back(view.chart(), stop, destination),
            later_turns: turns_in_yard + usual_turns(ship, steps.0[stop]),
            leg,
        })
    }

    /// Where the ship sails to in this turn, if it does.
    pub fn stop(&self) -> Option<Tile> {
        self.leg[1..].last().copied()
    }

    /// When it arrives, such as "in about 3 turns".
    pub fn arrival(&self) -> String {
        match self.later_turns {
            0 => "this turn".to_owned(),
            turns => format!("in about {}", counted(turns, "turn", "turns")),
        }
    }
}

/// The path to the best tile within reach that is nearer than the ship's own. Arriving is best, and otherwise a few
/// tiles of headway are given up to keep away from pirates.
fn first_leg(view: &ArchipelagoView, ship: &Ship, steps: &Steps, aim: Tile) -> Option<Vec<Tile>> {
    if !ship.can_move() || ship.team != view.me() {
        return None;
    }
    let reach = view.reach(ship);
    let danger = view.danger();
    let stop = reach
        .reachable()
        .iter()
        .filter(|&tile| steps.0[tile] < steps.0[ship.at])
        .min_by_key(|&tile| {
            let left = usize::from(steps.0[tile]);
            let peril = TILES_FOR_SAFETY * dangerous_winds(&danger, ship, tile);
            (
                left > 0,
                Direction::ALL.len() * left + peril,
                squared_distance(tile, aim),
                reach.cost(tile),
            )
        })?;
    Some(reach.path(stop))
}

#[cfg(test)]
mod tests {
    use archipelago_core::{Action, Port, Scenario, Team};
    use grab_game::{Rng, View};

    use super::*;

    const CATAMARAN: ShipKind = ShipKind::Catamaran;

    fn sailing_east() -> Scenario {
        Scenario::new()
            .wind(Direction::E)
            .ship(Team::North, CATAMARAN, Tile::new(13, 2))
    }

    fn plan(scenario: Scenario, destination: Tile) -> Option<Passage> {
        let view = scenario.build().unwrap();
        Passage::plan(&view, &view.ships()[0], destination)
    }

    #[test]
    fn a_far_tile_takes_a_whole_leg_now_and_some_turns_more() {
        let passage = plan(sailing_east(), Tile::new(13, 20)).unwrap();
        assert_eq!(passage.stop(), Some(Tile::new(13, 9)));
        assert_eq!(passage.beyond.len(), 11);
        assert_eq!(passage.beyond.last(), Some(&Tile::new(13, 20)));
        assert_eq!(passage.arrival(), "in about 4 turns");
    }

    #[test]
    fn of_legs_that_leave_as_many_steps_the_straightest_is_sailed() {
        let against_the_wind =
            Scenario::new()
                .wind(Direction::N)
                .ship(Team::North, CATAMARAN, Tile::new(8, 13));
        let passage = plan(against_the_wind, Tile::new(26, 13)).unwrap();
        assert_eq!(passage.stop(), Some(Tile::new(10, 13)));
    }

    #[test]
    fn land_is_reached_beside_it() {
        let island = Tile::new(14, 6);
        let passage = plan(sailing_east(), island).unwrap();
        assert!(passage.stop().unwrap().side_of(island).is_some());
        assert_eq!(passage.arrival(), "this turn");

        let port = Port::Seahorse;
        let passage = plan(sailing_east(), port.fort()).unwrap();
        assert_eq!(
            Port::with_harbour(*passage.beyond.last().unwrap()),
            Some(port)
        );
    }

    #[test]
    fn a_leg_stops_short_of_a_pirate_but_a_near_tile_is_sailed_to_as_asked() {
        let hunted = || sailing_east().pirate(Tile::new(12, 11));
        let view = hunted().build().unwrap();
        let chance = |tile| view.danger().chance(tile);
        let farthest = Tile::new(13, 9);
        let stop = plan(hunted(), Tile::new(13, 20)).unwrap().stop().unwrap();
        assert!(chance(stop) < chance(farthest), "{stop}");
        assert_eq!(plan(hunted(), farthest).unwrap().stop(), Some(farthest));
    }

    #[test]
    fn a_ship_in_the_yard_sails_no_leg_and_counts_its_wait() {
        let docked = sailing_east().condition(Condition::InYard(3));
        let passage = plan(docked, Tile::new(13, 5)).unwrap();
        assert_eq!(passage.stop(), None);
        assert_eq!(passage.later_turns, 3);
    }

    /// Sails a lone ship to a place, and returns the turns foretold and the turns taken after the first.
    fn voyage(kind: ShipKind, from: Tile, to: Tile, rng: &mut Rng) -> (u32, u32) {
        let wind = *rng.pick(&Direction::ALL).unwrap();
        let scenario = Scenario::new().wind(wind).ship(Team::North, kind, from);
        let mut view = scenario.build().unwrap();
        let foretold = Passage::plan(&view, &view.ships()[0], to).unwrap();
        loop {
            let passage = Passage::plan(&view, &view.ships()[0], to).unwrap();
            if let Some(stop) = passage.stop() {
                view.play(
                    &Action::Move {
                        ship: kind,
                        to: stop,
                    },
                    rng,
                )
                .unwrap();
            }
            if has_arrived(&view, &view.ships()[0], to) {
                return (foretold.later_turns, view.round() - 1);
            }
            for _ in Team::ALL {
                view.play(&Action::EndTurn, rng).unwrap();
            }
        }
    }

    #[test]
    fn every_passage_arrives_and_the_turns_foretold_are_right_on_average() {
        let mut rng = Rng::new(5);
        let chart = Scenario::new().build().unwrap().chart().clone();
        let open_sea = Vec::from_iter((*chart.sea() - *chart.harbours()).iter());
        for kind in ShipKind::ALL {
            let mut all_foretold = 0;
            let mut all_taken = 0;
            for _ in 0..200 {
                let from = *rng.pick(&open_sea).unwrap();
                let port = rng.pick(&Port::ALL).unwrap();
                let (foretold, taken) = voyage(kind, from, port.fort(), &mut rng);
                all_foretold += foretold;
                all_taken += taken;
            }
            assert!(
                10 * all_foretold.abs_diff(all_taken) <= all_taken,
                "{kind}: {all_foretold} foretold, {all_taken} taken"
            );
        }
    }
}
