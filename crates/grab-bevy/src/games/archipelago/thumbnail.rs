//! A small picture of a chart: the islands, and each team's routes, resources and ships.

use grab_game::Invalid;
use grab_match::{Colour, Match};
use grab_play::games::archipelago::palette::{DESERT, MASONRY, SEA, TAR, UNKNOWN};
use grab_play::games::archipelago::rules::{Archipelago, Stage, Team, Terrain, Tile};
use grab_play::players;
use grab_play::settings::Theme;

use crate::board::thumbnail::{Canvas, Thumbnail};

impl Thumbnail for Archipelago {
    fn thumbnail(game: &Match<Self>, _: Theme) -> Result<Canvas, Invalid> {
        let view = game.view();
        let colours = players::colours::<Self>(game.seats());
        let colour = |team: Team| -> Colour { colours[team.seat().index()] };
        let terrain = |tile| view.chart().terrain(tile);

        let mut canvas = Canvas::new(Tile::ACROSS as f32, Tile::ACROSS as f32);
        let sea = Tile::all().filter(|&tile| terrain(tile) != Terrain::OffBoard);
        canvas.polygons(&Vec::from_iter(sea.map(|tile| square(tile, 0.5))), SEA);
        for contract in view.contracts() {
            if let Stage::Active { team, route, .. } = &contract.stage {
                let route: Vec<_> = route.iter().map(|&tile| centre(tile)).collect();
                canvas.lines(&[route], 0.35, colour(*team));
            }
        }
        for tile in Tile::all() {
            let owner = view.resource_at(tile).and_then(|resource| resource.owner);
            let fill = match (owner, terrain(tile)) {
                (Some(team), _) => colour(team),
                _ if view.unexplored().contains(&tile) => UNKNOWN,
                (_, Terrain::Island | Terrain::Desert) => DESERT,
                (_, Terrain::KingdomFort) => MASONRY,
                _ => continue,
            };
            canvas.disc(centre(tile), 0.6, fill);
        }
        for team in Team::ALL {
            canvas.polygons(&[square(team.fort(), 0.8)], colour(team));
        }
        for ship in view.ships() {
            canvas.polygons(&[sail(ship.at)], colour(ship.team));
        }
        for pirate in view.pirates() {
            canvas.polygons(&[sail(pirate.at)], TAR);
        }
        Ok(canvas)
    }
}

fn centre(tile: Tile) -> [f32; 2] {
    [f32::from(tile.col()) + 0.5, f32::from(tile.row()) + 0.5]
}

/// A square that reaches so far from the middle of a tile.
fn square(tile: Tile, reach: f32) -> [[f32; 2]; 4] {
    let [x, y] = centre(tile);
    [
        [x - reach, y - reach],
        [x + reach, y - reach],
        [x + reach, y + reach],
        [x - reach, y + reach],
    ]
}

fn sail(tile: Tile) -> [[f32; 2]; 3] {
    let [x, y] = centre(tile);
    [[x, y - 0.7], [x + 0.6, y + 0.5], [x - 0.6, y + 0.5]]
}
