//! A position of Archipelago as a sea chart.

use archipelago_core::{
    Archipelago, ArchipelagoView, Good, Port, ShipKind, Stage, Team, Terrain, Tile,
};
use grab_game::View;
use grab_match::Match;

/// The width of a tile, in pixels.
const TILE: u32 = 28;
/// The teams' colours, by seat.
const COLOURS: [&str; 4] = ["#cc4245", "#2e7ecc", "#f2c12f", "#42b7a0"];
const INK: &str = "#222e38";
/// A sail above a hull, round the middle of a tile.
const SHIP: &str = "M0-14l10 17h-20zM-12 5h24l-5 7h-14z";
/// Three towers on a wall.
const FORT: &str = "M-12 11v-21h6v6h3v-8h6v8h3v-6h6v21z";

/// The present position, with a line of scores below it.
pub(super) fn draw(game: &Match<Archipelago>) -> String {
    let view = game.view();
    let (width, height) = (
        u32::from(Tile::ACROSS) * TILE,
        u32::from(Tile::ACROSS + 2) * TILE,
    );
    let head = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='sans-serif' font-size='11' font-weight='bold' text-anchor='middle'>\n\
         <rect width='{width}' height='{height}' fill='#f7f2e7'/>"
    );
    let parts = [
        vec![head],
        water(view),
        routes(view),
        land(view),
        pieces(view),
        scores(view, width, height),
    ];
    parts.concat().join("\n") + "\n</svg>\n"
}

fn centre(tile: Tile) -> (u32, u32) {
    (
        u32::from(tile.col()) * TILE + TILE / 2,
        u32::from(tile.row()) * TILE + TILE / 2,
    )
}

/// Shapes drawn round the middle of a tile.
fn on(tile: Tile, shapes: &str) -> String {
    let (x, y) = centre(tile);
    format!("<g transform='translate({x} {y})'>{shapes}</g>")
}

fn colour(view: &ArchipelagoView, team: Team) -> &'static str {
    if view.is_out(team) {
        "#b4b0aa"
    } else {
        COLOURS[team.seat().index()]
    }
}

fn figure(path: &str, fill: &str) -> String {
    format!("<path d='{path}' fill='{fill}' stroke='{INK}'/>")
}

fn label(text: impl std::fmt::Display, y: i32, fill: &str) -> String {
    format!("<text y='{y}' fill='{fill}'>{text}</text>")
}

fn water(view: &ArchipelagoView) -> Vec<String> {
    let square = |tile| {
        let fill = match view.chart().terrain(tile) {
            Terrain::OffBoard => return None,
            Terrain::Harbour => "#dcf1f0",
            Terrain::Lair => "#7695a2",
            _ => "#9fcbdb",
        };
        let (x, y) = (u32::from(tile.col()) * TILE, u32::from(tile.row()) * TILE);
        Some(format!(
            "<rect x='{x}' y='{y}' width='{TILE}' height='{TILE}' fill='{fill}' stroke='#92bfd1'/>"
        ))
    };
    Tile::all().filter_map(square).collect()
}

fn routes(view: &ArchipelagoView) -> Vec<String> {
    let line = |stage: &Stage| {
        let Stage::Active { team, route, .. } = stage else {
            return None;
        };
        let points = Vec::from_iter(
            route
                .iter()
                .map(|&tile| centre(tile))
                .map(|(x, y)| format!("{x},{y}")),
        )
        .join(" ");
        let stroke = colour(view, *team);
        Some(format!(
            "<polyline points='{points}' fill='none' stroke='{stroke}' stroke-width='4' stroke-dasharray='9 5'/>"
        ))
    };
    view.contracts()
        .iter()
        .filter_map(|contract| line(&contract.stage))
        .collect()
}

fn land(view: &ArchipelagoView) -> Vec<String> {
    let island = |fill: &str, ring: &str| {
        format!("<circle r='12.5' fill='{fill}' stroke='{ring}' stroke-width='3'/>")
    };
    let shapes = |tile| match (view.chart().terrain(tile), view.resource_at(tile)) {
        (_, Some(resource)) => {
            let ring = resource.owner.map_or("#f4f5dc", |team| colour(view, team));
            Some(island("#f4f5dc", ring) + &label(abbreviation(resource.good), 4, INK))
        }
        _ if view.unexplored().contains(&tile) => {
            Some(island("#7d9c84", "none") + &label('?', 4, "white"))
        }
        (Terrain::Island | Terrain::Desert, _) => Some(island("#e6d5a5", "none")),
        (Terrain::KingdomFort, _) => Some(figure(FORT, "#b4b0aa")),
        _ => None,
    };
    let forts = Team::ALL.map(|team| on(team.fort(), &figure(FORT, colour(view, team))));
    let names = Port::ALL.map(|port| on(port.fort(), &label(port, 2 * TILE as i32, INK)));
    Tile::all()
        .filter_map(|tile| Some(on(tile, &shapes(tile)?)))
        .chain(forts)
        .chain(names)
        .collect()
}

fn abbreviation(good: Good) -> String {
    good.to_string().chars().take(2).collect()
}

fn pieces(view: &ArchipelagoView) -> Vec<String> {
    let whirlpool = "<circle r='13' fill='#27577a'/><path d='M0 0a2 2 0 0 1 4 0a4 4 0 0 1-8 0a6 6 0 0 1 12 0a8 8 0 0 1-16 0' \
                     fill='none' stroke='white' stroke-width='1.5'/>";
    let ships = view.ships().iter().map(|ship| {
        let scale = match ship.kind {
            ShipKind::Catamaran => 0.8,
            ShipKind::Warship => 1.0,
            ShipKind::Cargoship => 1.25,
        };
        on(
            ship.at,
            &format!(
                "<g transform='scale({scale})'>{}</g>",
                figure(SHIP, colour(view, ship.team))
            ),
        )
    });
    let pirates = view
        .pirates()
        .iter()
        .map(|pirate| on(pirate.at, &figure(SHIP, "black")));
    view.whirlpools()
        .iter()
        .map(|&tile| on(tile, whirlpool))
        .chain(ships)
        .chain(pirates)
        .collect()
}

fn scores(view: &ArchipelagoView, width: u32, height: u32) -> Vec<String> {
    let entry = |column: u32, fill: &str, text: String| {
        let (x, y) = (width * (2 * column + 1) / 10, height - TILE * 3 / 4);
        let underline = format!("<path d='M{x} {y}m-40 6h80v5h-80z' fill='{fill}'/>");
        format!("<text x='{x}' y='{y}' font-size='18' fill='{INK}'>{text}</text>{underline}")
    };
    let teams = (1..).zip(Team::ALL).map(|(column, team)| {
        entry(
            column,
            colour(view, team),
            format!("{team} {}", view.points(team)),
        )
    });
    teams
        .chain([entry(0, "none", format!("Round {}", view.round()))])
        .collect()
}
