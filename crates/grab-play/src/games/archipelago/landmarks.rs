//! Places as a sailor names them: by what is there and by the compass, never by rows and columns.

use std::f32::consts::TAU;

use archipelago_core::{ArchipelagoView, Direction, Port, Team, Terrain, Tile};

use crate::words::counted;

/// The point of the compass that leads most nearly from one tile to another.
pub(crate) fn bearing(from: Tile, to: Tile) -> Direction {
    let (south, east) = from.offset_to(to);
    let points = Direction::ALL.len() as f32;
    let clockwise = (east as f32).atan2(-south as f32) / TAU * points;
    Direction::ALL[clockwise.round().rem_euclid(points) as usize]
}

/// What is on a tile, such as "Narwhal" or "the forest".
pub fn name(view: &ArchipelagoView, tile: Tile) -> String {
    if let Some(resource) = view.resource_at(tile) {
        return format!("the {}", resource.good.source());
    }
    match view.chart().terrain(tile) {
        Terrain::Island if view.unexplored().contains(&tile) => "the unexplored island".to_owned(),
        Terrain::Island | Terrain::Desert => "the desert island".to_owned(),
        Terrain::HomeFort | Terrain::KingdomFort => fort_name(tile),
        Terrain::Harbour => format!("a harbour of {}", fort_name(fort_beside(view, tile))),
        Terrain::Lair => "the pirates' lair".to_owned(),
        _ => "open sea".to_owned(),
    }
}

/// Where a ship gets by sailing from one tile to another, such as "4 tiles north, to the forest".
pub fn way(view: &ArchipelagoView, from: Tile, to: Tile) -> String {
    if view.chart().harbours().contains(to) {
        return format!("into {}", name(view, to));
    }
    let distance = counted(from.distance(to), "tile", "tiles");
    let way = format!("{distance} {}", bearing(from, to));
    let mut neighbours = to.beside().map(|(_, tile)| tile);
    let unexplored = neighbours
        .clone()
        .find(|tile| view.unexplored().contains(tile));
    let resource = neighbours.find(|&tile| view.resource_at(tile).is_some());
    match unexplored.or(resource) {
        Some(island) => format!("{way}, to {}", name(view, island)),
        None => way,
    }
}

fn fort_name(fort: Tile) -> String {
    if let Some(port) = Port::ALL.into_iter().find(|port| port.fort() == fort) {
        return port.to_string();
    }
    match Team::ALL.into_iter().find(|team| team.fort() == fort) {
        Some(team) => format!("the {team} fort"),
        None => "Central".to_owned(),
    }
}

fn fort_beside(view: &ArchipelagoView, harbour: Tile) -> Tile {
    let is_fort = |&tile: &Tile| {
        matches!(
            view.chart().terrain(tile),
            Terrain::HomeFort | Terrain::KingdomFort
        )
    };
    let mut neighbours = harbour.beside().map(|(_, tile)| tile);
    neighbours.find(is_fort).unwrap_or(Tile::CENTRE)
}

#[cfg(test)]
mod tests {
    use archipelago_core::{Good, Scenario};

    use super::*;

    #[test]
    fn each_point_of_the_compass_is_its_own_bearing() {
        for direction in Direction::ALL {
            let next = Tile::CENTRE.step(direction).unwrap();
            assert_eq!(bearing(Tile::CENTRE, next), direction);
        }
        assert_eq!(bearing(Tile::new(9, 9), Tile::new(2, 8)), Direction::N);
    }

    #[test]
    fn a_way_is_told_by_what_lies_at_its_end() {
        let forest = Scenario::new().resource(Tile::new(2, 10), Good::Wood, 0);
        let view = forest.build().unwrap();
        let way = |row, column| way(&view, Tile::new(2, 14), Tile::new(row, column));
        assert_eq!(way(2, 11), "3 tiles west, to the forest");
        assert_eq!(way(5, 14), "3 tiles south, to the unexplored island");
        assert_eq!(way(3, 15), "1 tile south-east");
        assert_eq!(way(8, 9), "into a harbour of Narwhal");
        assert_eq!(way(1, 15), "into a harbour of the North fort");
    }
}
