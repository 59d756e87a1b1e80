//! A position of Archipelago as a sea chart in SVG, with a line of scores below it.

use std::fmt::Display;

use archipelago_core::{Archipelago, Market, Port, ShipKind, Stage, Team, Terrain, Tile};
use grab_game::{Invalid, View};
use grab_match::{Colour, Match};

use super::palette::{
    COAST, DEEP, DESERT, HARBOUR, LAIR, MASONRY, MEADOW, PURPLE, SEA, TAR, UNKNOWN,
};
use crate::palette::{INK, PAPER, mix, readable_on};
use crate::svg::{Drawn, Ids, START, hex, seat_colour};

/// The width of a tile, in pixels.
const TILE: u32 = 28;
const WIDTH: u32 = Tile::ACROSS as u32 * TILE;
/// The scores take two rows of tiles.
const HEIGHT: u32 = WIDTH + 2 * TILE;

/// A sail above a hull, round the middle of a tile.
const SHIP: &str = "M0-14l10 17h-20zM-12 5h24l-5 7h-14z";
/// Three towers on a wall.
const FORT: &str = "M-12 11v-21h6v6h3v-8h6v8h3v-6h6v21z";
/// The water in a whirlpool.
const SPIRAL: &str = "M0 0a2 2 0 0 1 4 0a4 4 0 0 1-8 0a6 6 0 0 1 12 0a8 8 0 0 1-16 0";

impl Drawn for Archipelago {
    fn svg(game: &Match<Self>, ids: Ids) -> Result<String, Invalid> {
        let paper = hex(PAPER);
        let mut layers = [
            water(game),
            routes(game),
            land(game),
            pieces(game),
            tax_ship(game),
            scores(game),
        ]
        .concat();
        if ids == Ids::Shown {
            layers += &coordinates(game);
        }
        Ok(format!(
            "{START} width='{WIDTH}' height='{HEIGHT}' viewBox='0 0 {WIDTH} {HEIGHT}' \
             font-family='sans-serif' font-size='11' font-weight='bold' text-anchor='middle'>\n\
             <rect width='{WIDTH}' height='{HEIGHT}' fill='{paper}'/>\n\
             {layers}</svg>\n"
        ))
    }
}

/// A team's colour, or grey once it is out.
fn team_colour(game: &Match<Archipelago>, team: Team) -> Colour {
    if game.view().is_out(team) {
        MASONRY
    } else {
        seat_colour(game, team.seat())
    }
}

fn water(game: &Match<Archipelago>) -> String {
    let grid = hex(mix(SEA, DEEP, 0.13));
    let mut shapes = String::new();
    for tile in Tile::all() {
        let fill = hex(match game.view().chart().terrain(tile) {
            Terrain::OffBoard => continue,
            Terrain::Harbour => HARBOUR,
            Terrain::Lair => LAIR,
            _ => SEA,
        });
        let x = u32::from(tile.col()) * TILE;
        let y = u32::from(tile.row()) * TILE;
        shapes += &format!(
            "<rect x='{x}' y='{y}' width='{TILE}' height='{TILE}' fill='{fill}' stroke='{grid}'/>\n"
        );
    }
    shapes
}

fn routes(game: &Match<Archipelago>) -> String {
    let mut shapes = String::new();
    for contract in game.view().contracts() {
        if let Stage::Active { team, route, .. } = &contract.stage {
            let points: Vec<String> = route.iter().map(|&tile| centre(tile)).collect();
            let points = points.join(" ");
            let stroke = hex(readable_on(PAPER, team_colour(game, *team)));
            shapes += &format!(
                "<polyline points='{points}' fill='none' stroke='{stroke}' stroke-width='4' stroke-dasharray='9 5'/>\n"
            );
        }
    }
    shapes
}

fn land(game: &Match<Archipelago>) -> String {
    let mut shapes = String::new();
    for tile in Tile::all() {
        if let Some(land) = land_at(game, tile) {
            shapes += &on(tile, &land);
        }
    }
    for team in Team::ALL {
        shapes += &on(team.fort(), &figure(FORT, team_colour(game, team)));
    }
    for port in Port::ALL {
        shapes += &on(port.fort(), &label(port, 2 * TILE, INK));
    }
    if game.view().is_market_open() {
        shapes += &on(Market::FORT, &label("Market", 2 * TILE, INK));
    }
    shapes
}

fn land_at(game: &Match<Archipelago>, tile: Tile) -> Option<String> {
    let view = game.view();
    if let Some(resource) = view.resource_at(tile) {
        let mut shapes = island(MEADOW);
        if let Some(team) = resource.owner {
            let stroke = hex(team_colour(game, team));
            shapes += &format!("<circle r='12.5' fill='none' stroke='{stroke}' stroke-width='3'/>");
        }
        let abbreviation: String = resource.good.to_string().chars().take(2).collect();
        return Some(shapes + &label(abbreviation, 4, INK));
    }
    if view.unexplored().contains(&tile) {
        return Some(island(UNKNOWN) + &label('?', 4, Colour::WHITE));
    }
    match view.chart().terrain(tile) {
        Terrain::Island | Terrain::Desert => Some(island(DESERT)),
        Terrain::KingdomFort => Some(figure(FORT, MASONRY)),
        _ => None,
    }
}

fn pieces(game: &Match<Archipelago>) -> String {
    let view = game.view();
    let whirlpool = format!(
        "<circle r='13' fill='{}'/><path d='{SPIRAL}' fill='none' stroke='{}' stroke-width='1.5'/>",
        hex(DEEP),
        hex(Colour::WHITE)
    );
    let mut shapes = String::new();
    for &tile in view.whirlpools() {
        shapes += &on(tile, &whirlpool);
    }
    for ship in view.ships() {
        let scale = match ship.kind {
            ShipKind::Catamaran => 0.8,
            ShipKind::Warship => 1.0,
            ShipKind::Cargoship => 1.25,
        };
        let shape = figure(SHIP, team_colour(game, ship.team));
        shapes += &on(
            ship.at,
            &format!("<g transform='scale({scale})'>{shape}</g>"),
        );
    }
    for pirate in view.pirates() {
        shapes += &on(pirate.at, &figure(SHIP, TAR));
    }
    shapes
}

/// The tax ship, with a dotted line to a ring round its target.
fn tax_ship(game: &Match<Archipelago>) -> String {
    let Some(ship) = game.view().tax_ship() else {
        return String::new();
    };
    let mut shapes = String::new();
    if let Some(target) = ship.target {
        let pen = format!("fill='none' stroke='{}' stroke-width='2.5'", hex(PURPLE));
        let points = format!("{} {}", centre(ship.at), centre(target));
        shapes += &format!("<polyline points='{points}' {pen} stroke-dasharray='2 5'/>\n");
        shapes += &on(target, &format!("<circle r='18' {pen}/>"));
    }
    shapes + &on(ship.at, &(figure(SHIP, PURPLE) + &label("Tax", 24, PURPLE)))
}

/// Five columns: the round, and each team's points above a bar of its colour.
fn scores(game: &Match<Archipelago>) -> String {
    let view = game.view();
    let middle_of = |column: u32| WIDTH * (2 * column + 1) / 10;
    let y = HEIGHT - TILE * 3 / 4;
    let ink = hex(INK);
    let text = |x: u32, text: String| {
        format!("<text x='{x}' y='{y}' font-size='18' fill='{ink}'>{text}</text>\n")
    };
    let mut shapes = text(middle_of(0), format!("Round {}", view.round()));
    for (column, team) in (1..).zip(Team::ALL) {
        let x = middle_of(column);
        let fill = hex(team_colour(game, team));
        shapes += &text(x, format!("{team} {}", view.points(team)));
        shapes += &format!("<path d='M{x} {y}m-40 6h80v5h-80z' fill='{fill}'/>\n");
    }
    shapes
}

/// The row and the column of each tile, small in its upper corner.
fn coordinates(game: &Match<Archipelago>) -> String {
    let mut texts = String::new();
    for tile in Tile::all() {
        if game.view().chart().terrain(tile) == Terrain::OffBoard {
            continue;
        }
        let x = u32::from(tile.col()) * TILE + 1;
        let y = u32::from(tile.row()) * TILE + 7;
        texts += &format!(
            "<text x='{x}' y='{y}'>{},{}</text>\n",
            tile.row(),
            tile.col()
        );
    }
    let ink = hex(INK);
    format!(
        "<g font-size='7' font-weight='normal' text-anchor='start' fill='{ink}'>\n{texts}</g>\n"
    )
}

/// The middle of a tile, as `x,y`.
fn centre(tile: Tile) -> String {
    let x = u32::from(tile.col()) * TILE + TILE / 2;
    let y = u32::from(tile.row()) * TILE + TILE / 2;
    format!("{x},{y}")
}

/// Puts shapes that are drawn round the origin on the middle of a tile.
fn on(tile: Tile, shapes: &str) -> String {
    format!("<g transform='translate({})'>{shapes}</g>\n", centre(tile))
}

fn island(ground: Colour) -> String {
    format!(
        "<circle r='12.5' fill='{}' stroke='{}'/>",
        hex(ground),
        hex(COAST)
    )
}

fn figure(path: &str, fill: Colour) -> String {
    format!(
        "<path d='{path}' fill='{}' stroke='{}'/>",
        hex(fill),
        hex(INK)
    )
}

fn label(text: impl Display, y: u32, colour: Colour) -> String {
    format!("<text y='{y}' fill='{}'>{text}</text>", hex(colour))
}
