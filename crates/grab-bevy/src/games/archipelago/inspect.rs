//! Says what is on the tile under the pointer.

use archipelago_core::{
    Archipelago, ArchipelagoView, Condition, Direction, Port, Resource, Ship, Stage, Team, Terrain,
    Tile,
};
use bevy_egui::egui::{Align2, Area, Order, Pos2, Rect, RichText, Ui, vec2};

use super::COMMENTARY_SHARE;
use super::overlay::Course;
use crate::board::Scene;
use crate::ui::widgets::{self, caption, counted};

const WIDTH: f32 = 224.0;

/// Shows a card about a tile where it hides no sea: over the side panel, just above the commentary. With no panel it
/// takes the lower corner that is farther from `point`.
pub(super) fn show(
    ui: &Ui,
    screen: Rect,
    point: Pos2,
    scene: &Scene<Archipelago>,
    lines: &[String],
) {
    let (pivot, position) = match (scene.settings.panel, point.x > screen.center().x) {
        (true, _) => (
            Align2::LEFT_BOTTOM,
            screen.right_bottom() + vec2(10.0, -COMMENTARY_SHARE * screen.height()),
        ),
        (false, true) => (Align2::LEFT_BOTTOM, screen.shrink(4.0).left_bottom()),
        (false, false) => (Align2::RIGHT_BOTTOM, screen.shrink(4.0).right_bottom()),
    };
    let area = Area::new(ui.id().with("inspect"))
        .order(Order::Background)
        .interactable(false)
        .fade_in(false);
    area.pivot(pivot).fixed_pos(position).show(ui.ctx(), |ui| {
        widgets::floating().inner_margin(7).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 1.0;
            for (number, line) in lines.iter().enumerate() {
                ui.label(if number == 0 {
                    widgets::strong(line)
                } else {
                    RichText::new(line).size(12.5)
                });
            }
        });
    });
}

/// A title, and some lines under it. There are none for a tile off the board.
pub(super) fn describe(
    scene: &Scene<Archipelago>,
    tile: Tile,
    course: Option<&Course>,
) -> Vec<String> {
    let mut lines = piece(scene, tile).unwrap_or_else(|| ground(scene, tile));
    let Some(title) = lines.first_mut() else {
        return lines;
    };
    *title = format!("{title} {tile}");
    if let Some(course) =
        course.filter(|course| course.paths.reachable().contains(tile) || tile == course.ship.at)
    {
        lines.push(
            match (course.risk(tile) * Direction::ALL.len() as f32).round() {
                0.0 => "No pirate can reach it.".to_owned(),
                winds => format!("In a pirate's reach in {winds} of 8 winds."),
            },
        );
    }
    lines
}

/// A ship's condition and cargo in a few words.
pub(super) fn ship_state(ship: &Ship) -> String {
    let cargo = ship
        .cargo
        .map_or("empty".to_owned(), |cargo| cargo.to_string());
    match ship.condition {
        Condition::Sound => cargo,
        Condition::Limping => "limping".to_owned(),
        Condition::InYard(turns) => {
            format!("{cargo}, sails in {}", counted(turns, "turn", "turns"))
        }
    }
}

fn piece(scene: &Scene<Archipelago>, tile: Tile) -> Option<Vec<String>> {
    let view = scene.view;
    if let Some(ship) = view.ships().iter().find(|ship| ship.at == tile) {
        let (hold, odds) = (ship.kind.hold(), 100.0 * ship.kind.win_chance());
        let mut lines = vec![
            caption(&ship.kind.to_string()),
            format!("{}: {}.", scene.name(ship.team.seat()), ship_state(ship)),
        ];
        lines.push(match ship.condition {
            Condition::Limping => "Any harbour will repair it.".to_owned(),
            _ => format!("Holds {hold}; wins {odds:.0} % of battles."),
        });
        return Some(lines);
    }
    if let Some(pirate) = view.pirates().iter().find(|pirate| pirate.at == tile) {
        let state = match pirate.condition {
            Condition::Sound => "Attacks sound ships outside harbours.".to_owned(),
            Condition::Limping => "Limping home, and harmless.".to_owned(),
            Condition::InYard(turns) => {
                format!("Hunts again in {}.", counted(turns, "turn", "turns"))
            }
        };
        return Some(vec!["Pirate".to_owned(), state]);
    }
    let whirlpool = [
        "Whirlpool",
        "Blocks ships, breaks routes, and jumps every round.",
    ];
    view.whirlpools()
        .contains(&tile)
        .then(|| whirlpool.map(str::to_owned).into())
}

fn ground(scene: &Scene<Archipelago>, tile: Tile) -> Vec<String> {
    let view = scene.view;
    if let Some(found) = view.resource_at(tile) {
        return resource(scene, found);
    }
    if let Some(found) = Port::ALL.into_iter().find(|port| port.fort() == tile) {
        return port(scene, found);
    }
    if let Some(team) = Team::ALL.into_iter().find(|team| team.fort() == tile) {
        let store = view
            .store(team)
            .map_or("nothing".to_owned(), |store| store.to_string());
        return vec![
            format!("{team} fort"),
            format!("{}: {store} in store.", scene.name(team.seat())),
        ];
    }
    let lines: &[&str] = match view.chart().terrain(tile) {
        Terrain::Island if view.unexplored().contains(&tile) => &[
            "Unexplored",
            "Stop north, east, south or west of it to see what it is.",
        ],
        Terrain::Island | Terrain::Desert => &["Desert", "Of no use."],
        Terrain::KingdomFort => &["Central fort", "It has harbours, but no contracts."],
        Terrain::Harbour => &["Harbour", "Safe from pirates. Repairs limping ships."],
        Terrain::Lair => &["Pirates' lair", "Beaten pirates are repaired here."],
        Terrain::Sea => &["Sea"],
        _ => &[],
    };
    lines.iter().map(|&line| line.to_owned()).collect()
}

fn resource(scene: &Scene<Archipelago>, resource: &Resource) -> Vec<String> {
    let view = scene.view;
    let owner = match resource.owner {
        Some(team) if view.is_out(team) => "Deserted",
        Some(team) => scene.name(team.seat()),
        None => "Unclaimed",
    };
    let routes = Port::ALL.map(|port| format!("{port} {}", view.route_length(resource.at, port)));
    vec![
        caption(resource.good.source()),
        format!(
            "{owner}: {} {}, +{} a turn.",
            resource.stock, resource.good, resource.production
        ),
        format!("Points for a route: {}.", routes.join(", ")),
    ]
}

fn port(scene: &Scene<Archipelago>, port: Port) -> Vec<String> {
    let mut lines = vec![port.to_string()];
    for contract in scene
        .view
        .contracts()
        .iter()
        .filter(|contract| contract.port == port)
    {
        lines.push(match contract.holder() {
            None => format!("Wants {} {}.", contract.amount, contract.good),
            Some(team) => {
                format!(
                    "{}: {}, {}.",
                    scene.name(team.seat()),
                    contract.good,
                    stage(scene.view, &contract.stage)
                )
            }
        });
    }
    match scene.view.first_delivery_bonus(port) {
        0 => {}
        bonus => lines.push(format!("Its first delivery earns {bonus} more.")),
    }
    lines
}

/// How a contract stands, in a few words.
pub(super) fn stage(view: &ArchipelagoView, stage: &Stage) -> String {
    match stage {
        Stage::Open => "open".to_owned(),
        Stage::Active { upkeeps, route, .. } => {
            format!(
                "{upkeeps} to go, {:.0} % safe",
                100.0 * view.route_survival(route, (*upkeeps).into())
            )
        }
        Stage::Completed { .. } => "completed".to_owned(),
    }
}
