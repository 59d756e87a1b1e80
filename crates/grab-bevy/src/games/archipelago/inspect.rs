//! Says what is on the tile under the pointer.

use bevy::ecs::query::QueryData;
use bevy::prelude::{Component, Query, Res};
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align2, Area, Context, Frame, Id, Margin, Order, Panel, Pos2, Rect, RichText, TextFormat, Ui,
    vec2,
};
use grab_play::games::archipelago::routes;
use grab_play::games::archipelago::rules::{
    Archipelago, Condition, Direction, Market, Port, Resource, Ship, Team, Terrain, Tile,
};
use grab_play::words::{caption, counted};

use super::grid::{place, tile_at};
use super::reach::{Reach, ShownReach};
use super::{market, tax};
use crate::board::{BoardCamera, BoardScene, BoardSceneItem, Cursor, Placement};
use crate::play::Live;
use crate::storage::UserSettings;
use crate::ui::{Egui, fit, theme, widgets};

const WIDTH: f32 = 224.0;
const TEXT_SIZE: f32 = 12.5;
/// Room for two lines.
const ROW_HEIGHT: f32 = 36.0;
const ROW_MARGIN: Margin = Margin::symmetric(10, 1);

/// The row under the chart that takes the card's place, if one has been laid out in this frame.
#[derive(Component, Default)]
pub(super) struct CardRow(Option<Rect>);

impl CardRow {
    /// Lays it out, since the card would hide the log.
    pub(super) fn open(&mut self, root: &mut Ui) {
        let row = Panel::bottom("tile row")
            .resizable(false)
            .exact_size(ROW_HEIGHT)
            .show_separator_line(false)
            .frame(Frame::new().fill(theme::colours(root.ctx()).table));
        self.0 = Some(row.show(root, |ui| ui.max_rect()).inner);
    }
}

/// The components of a board that the card depends on.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Inspected {
    placement: &'static Placement,
    camera: &'static BoardCamera,
    cursor: &'static Cursor,
    reach: &'static ShownReach,
    row: &'static mut CardRow,
}

/// Tells of the tile that the cursor is on.
pub(super) fn show_card(
    boards: Query<(BoardScene<Archipelago>, Inspected)>,
    live: Option<Res<Live<Archipelago>>>,
    settings: Res<UserSettings>,
    egui: Res<Egui>,
) {
    let shows_thoughts = live.is_some_and(|live| live.shows_thoughts());
    for (scene, mut board) in boards {
        let row = board.row.0.take();
        if board.placement.painter().is_none() {
            continue;
        }
        let Some(tile) = board.cursor.spot.and_then(tile_at) else {
            continue;
        };
        let lines = describe(&scene, tile, board.reach.0.as_ref());
        // A title alone would only say that the sea is sea.
        let [title, details @ ..] = &lines[..] else {
            continue;
        };
        if details.is_empty() {
            continue;
        }
        // Only robots and their authors go by rows and columns.
        let title = if shows_thoughts || !scene.signs.marks.is_empty() {
            format!("{title} {tile}")
        } else {
            title.clone()
        };
        if let Some(row) = row {
            fill_row(&egui, (row, Align2::LEFT_BOTTOM), &title, details);
        } else {
            let tile_on_screen = board.camera.to_screen(place(tile));
            let screen = board.camera.screen();
            if fit::is_small(&egui) {
                fill_row(
                    &egui,
                    row_away_from(tile_on_screen, screen),
                    &title,
                    details,
                );
            } else {
                card(
                    &egui,
                    card_area(screen, tile_on_screen, settings.panel),
                    &title,
                    details,
                );
            }
        }
    }
}

/// A row across the top of a small chart, or across its foot if the tile is up there, with the corner that stays put.
fn row_away_from(tile: Pos2, screen: Rect) -> (Rect, Align2) {
    const ROOM_FOR_ZOOM_OUT: f32 = 100.0;
    let (corner, width) = if tile.y < screen.top() + 0.35 * screen.height() {
        (Align2::LEFT_BOTTOM, screen.width() - ROOM_FOR_ZOOM_OUT)
    } else {
        (Align2::LEFT_TOP, screen.width())
    };
    let row = corner.align_size_within_rect(vec2(width, ROW_HEIGHT), screen);
    (row, corner)
}

fn fill_row(egui: &Context, (row, corner): (Rect, Align2), title: &str, details: &[String]) {
    let colours = theme::colours(egui);
    let mut text = LayoutJob::default();
    let format = |font| TextFormat::simple(font, colours.ink);
    text.append(title, 0.0, format(theme::bold(TEXT_SIZE)));
    text.append(&details.join(" "), 8.0, format(theme::regular(TEXT_SIZE)));
    let area = Area::new(Id::new("tile row text"))
        .order(Order::Background)
        .interactable(false)
        .fade_in(false)
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&row));
    area.show(egui, |ui| {
        let frame = Frame::new().fill(colours.table).inner_margin(ROW_MARGIN);
        frame.show(ui, |ui| {
            let inside = row.size() - ROW_MARGIN.sum();
            ui.set_width(inside.x);
            ui.set_min_height(inside.y);
            ui.label(text);
        });
    });
}

/// Puts the card where it hides no sea: over the foot of the side panel. With no panel it takes the
/// lower corner that is farther from the tile.
fn card_area(screen: Rect, tile: Pos2, has_panel: bool) -> Area {
    let area = Area::new(Id::new("tile card"))
        .order(Order::Background)
        .interactable(false)
        .fade_in(false);
    let inside = screen.shrink(4.0);
    if has_panel {
        let offset = vec2(12.0, -6.0);
        area.pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(screen.right_bottom() + offset)
    } else if tile.x > screen.center().x {
        area.pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(inside.left_bottom())
    } else {
        area.pivot(Align2::RIGHT_BOTTOM)
            .fixed_pos(inside.right_bottom())
    }
}

fn card(egui: &Context, area: Area, title: &str, details: &[String]) {
    area.show(egui, |ui| {
        widgets::floating_card(egui).inner_margin(7).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(widgets::strong(title));
            for line in details {
                ui.label(RichText::new(line).size(TEXT_SIZE));
            }
        });
    });
}

/// A title, and some lines under it.
fn describe(scene: &BoardSceneItem<Archipelago>, tile: Tile, reach: Option<&Reach>) -> Vec<String> {
    let mut lines = piece(scene, tile).unwrap_or_else(|| ground(scene, tile));
    if let Some(reach) = reach
        && reach.tiles().any(|reached| reached == tile)
    {
        let winds = (reach.risk(tile) * Direction::ALL.len() as f32).round();
        lines.push(if winds == 0.0 {
            "No pirate can reach it.".to_owned()
        } else {
            format!("In a pirate's reach in {winds} of 8 winds.")
        });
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

fn piece(scene: &BoardSceneItem<Archipelago>, tile: Tile) -> Option<Vec<String>> {
    let view = scene.view();
    if let Some(ship) = view.ships().iter().find(|ship| ship.at == tile) {
        let hold = ship.kind.hold();
        let odds = 100.0 * ship.kind.win_chance();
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
    if let Some(tax_ship) = view.tax_ship().filter(|ship| ship.at == tile) {
        return Some(tax::describe(scene, tax_ship));
    }
    if view.whirlpools().contains(&tile) {
        let effect = "Blocks ships, breaks routes, and jumps every round.";
        return Some(vec!["Whirlpool".to_owned(), effect.to_owned()]);
    }
    None
}

fn ground(scene: &BoardSceneItem<Archipelago>, tile: Tile) -> Vec<String> {
    let view = scene.view();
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
    if tile == Market::FORT
        && let Some(lines) = market::describe(view)
    {
        return lines;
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

fn resource(scene: &BoardSceneItem<Archipelago>, resource: &Resource) -> Vec<String> {
    let view = scene.view();
    let owner = match resource.owner {
        Some(team) if view.is_out(team) => "Deserted",
        Some(team) => scene.name(team.seat()),
        None => "Unclaimed",
    };
    vec![
        caption(resource.good.source()),
        format!(
            "{owner}: {} {}, +{} a turn.",
            resource.stock, resource.good, resource.production
        ),
        routes::earnings(view, resource.at),
    ]
}

fn port(scene: &BoardSceneItem<Archipelago>, port: Port) -> Vec<String> {
    let mut lines = vec![port.to_string()];
    for contract in scene
        .view()
        .contracts()
        .iter()
        .filter(|contract| contract.port == port)
    {
        lines.push(match contract.holder() {
            None => format!("Wants {} {}.", contract.amount, contract.good),
            Some(team) => {
                format!(
                    "{}: route for {}, {}.",
                    scene.name(team.seat()),
                    contract.good,
                    routes::in_brief(scene.view(), &contract.stage)
                )
            }
        });
    }
    if lines.len() == 1 {
        lines.push("This port wants nothing just now.".to_owned());
    }
    match scene.view().first_delivery_bonus(port) {
        0 => {}
        bonus => lines.push(format!(
            "The first delivery here includes a bonus of {bonus} points."
        )),
    }
    lines
}
