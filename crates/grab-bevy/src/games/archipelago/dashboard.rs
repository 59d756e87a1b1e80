//! The scores, one team's affairs, and the contracts on offer.

use bevy::prelude::Component;
use bevy_egui::egui::{Align2, AtomExt, Button, Label, Response, RichText, Sense, Ui, Vec2, vec2};
use grab_play::games::archipelago::errands::Deal;
use grab_play::games::archipelago::routes;
use grab_play::games::archipelago::rules::{Archipelago, Cause, Good, Ship, ShipKind, Team};
use grab_play::words::caption;

use super::selection::Selection;
use super::{art, inspect, orders};
use crate::board::BoardSceneItem;
use crate::ui::widgets::{self, faint, strong};
use crate::ui::{Tip, emblem, fit, theme};

const ROW: f32 = 18.0;
const EMBLEM_RADIUS: f32 = 8.0;

/// What a panel with too little room for both shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Tab {
    #[default]
    Affairs,
    Offers,
    /// Only a sheet has the log on a tab.
    Log,
}

/// What the player has chosen to look at in the panel.
#[derive(Component, Default)]
pub(super) struct Dashboard {
    pub tab: Tab,
    /// A team that the player asked to look at.
    chosen: Option<Team>,
    /// Whose side the screen was on then. The choice lapses when another person takes over.
    chosen_by: Option<Team>,
}

/// A line with a picture, some words, and some more at its right end.
fn row(
    ui: &mut Ui,
    picture: impl FnOnce(&mut Ui),
    left: impl Into<String>,
    right: impl Into<String>,
) -> Response {
    let line = ui.horizontal(|ui| {
        picture(ui);
        widgets::from_right(ui, |ui| {
            ui.label(faint(right));
            widgets::from_left(ui, |ui| {
                ui.add(Label::new(RichText::new(left).size(13.0)).truncate())
            });
        });
    });
    line.response
}

fn good_icon(good: Good) -> impl FnOnce(&mut Ui) {
    move |ui| art::icon(ui, ROW, |pen| art::good(pen, good))
}

fn compact(ui: &mut Ui) {
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    ui.spacing_mut().interact_size.y = ROW;
}

pub(super) fn own_team(scene: &BoardSceneItem<Archipelago>) -> Option<Team> {
    scene.seating.me.and_then(Team::in_seat)
}

impl Dashboard {
    /// The team on show: the player's own, whoever is on turn, unless they have picked another.
    pub(super) fn team(&self, scene: &BoardSceneItem<Archipelago>) -> Team {
        match self.chosen {
            Some(team) if self.chosen_by == own_team(scene) => team,
            _ => own_team(scene).unwrap_or(Team::North),
        }
    }

    /// Each team's score, in the order of play, on a button that shows its affairs.
    pub(super) fn scores(&mut self, ui: &mut Ui, scene: &BoardSceneItem<Archipelago>) {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding = vec2(4.0, 2.0);
        ui.spacing_mut().icon_spacing = 2.0;
        let size = vec2(
            (ui.available_width() - 4.0) / 2.0,
            fit::target(ui.ctx(), 24.0),
        );
        for pair in scene.view().order().chunks(2) {
            ui.horizontal(|ui| {
                for &team in pair {
                    if score_button(ui, scene, team, size, team == self.team(scene)) {
                        self.tab = Tab::Affairs;
                        self.chosen = Some(team);
                        self.chosen_by = own_team(scene);
                    }
                }
            });
        }
    }
}

/// Each team's score in one low line, in the order of play.
pub(super) fn score_line(ui: &mut Ui, scene: &BoardSceneItem<Archipelago>) {
    let teams = scene.view().order();
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.columns(teams.len(), |columns| {
        for (ui, &team) in columns.iter_mut().zip(teams.iter()) {
            let size = vec2(ui.available_width(), ROW + 2.0);
            let (rect, chip) = ui.allocate_exact_size(size, Sense::hover());
            let fill = if scene.view().is_out(team) {
                art::MASONRY
            } else {
                scene.colour(team.seat())
            };
            let points = scene.view().points(team);
            let text = if Some(team) == own_team(scene) {
                format!("You {points}")
            } else {
                points.to_string()
            };
            let painter = ui.painter();
            painter.rect_filled(rect, 6.0, fill);
            let centre = rect.left_center() + vec2(EMBLEM_RADIUS + 3.0, 0.0);
            painter.extend(emblem::shapes(team.seat(), fill, centre, EMBLEM_RADIUS));
            let end = rect.right_center() - vec2(5.0, 0.0);
            painter.text(
                end,
                Align2::RIGHT_CENTER,
                text,
                theme::bold(12.5),
                theme::text_on(fill),
            );
            chip.tip(format!("{}: the {team} team", scene.name(team.seat())));
        }
    });
}

/// Returns whether it was clicked.
fn score_button(
    ui: &mut Ui,
    scene: &BoardSceneItem<Archipelago>,
    team: Team,
    size: Vec2,
    is_on_show: bool,
) -> bool {
    let name = scene.name(team.seat());
    let mut label = RichText::new(name).size(12.0);
    let mut fill = scene.colour(team.seat());
    if scene.view().is_out(team) {
        label = label.strikethrough();
        fill = art::MASONRY;
    }
    let ink = theme::text_on(fill);
    let edge = if is_on_show {
        theme::colours(ui.ctx()).ink
    } else {
        fill
    };
    let room_for_emblem = "".atom_size(vec2(2.0 * EMBLEM_RADIUS, 0.0));
    let button = Button::new((room_for_emblem, label.color(ink).atom_shrink(true)))
        .right_text(strong(scene.view().points(team).to_string()).color(ink))
        .fill(fill)
        .stroke((2.0, edge))
        .truncate();
    let button = ui.add_sized(size, button);
    let centre = button.rect.left_center() + vec2(EMBLEM_RADIUS + 4.0, 0.0);
    ui.painter()
        .extend(emblem::shapes(team.seat(), fill, centre, EMBLEM_RADIUS));
    widgets::named(button, &format!("{team} team"))
        .tip(format!("Look at {name}: the {team} team"))
        .clicked()
}

/// What a team has of each good.
pub(super) fn stocks(ui: &mut Ui, scene: &BoardSceneItem<Archipelago>, team: Team) {
    compact(ui);
    for goods in Good::ALL.chunks(3) {
        ui.columns(goods.len(), |columns| {
            for (&good, ui) in goods.iter().zip(columns) {
                stock(ui, scene, team, good);
            }
        });
    }
}

/// A team's goods, ships and contracts.
pub(super) fn affairs(
    ui: &mut Ui,
    scene: &BoardSceneItem<Archipelago>,
    team: Team,
    selection: &mut Selection,
) {
    let view = scene.view();
    stocks(ui, scene, team);
    if let Some(store) = view.store(team) {
        row(ui, good_icon(store.good), "In the fort", store.to_string());
    }
    for ship in view.fleet(team) {
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = fit::target(ui.ctx(), ROW);
            ui.horizontal(|ui| ship_row(ui, scene, ship, selection));
        });
    }
    for kind in ShipKind::BUILDABLE {
        if view.ship(team, kind).is_none() && !view.is_out(team) {
            unbuilt_row(ui, kind);
        }
    }
    for contract in view.contracts_of(team) {
        let stage = routes::in_brief(view, &contract.stage);
        let icon = good_icon(contract.good);
        row(ui, icon, contract.port.to_string(), stage).tip(routes::in_full(view, &contract.stage));
    }
}

/// What a team's points are for.
pub(super) fn points(ui: &mut Ui, scene: &BoardSceneItem<Archipelago>, team: Team) {
    compact(ui);
    for &cause in Cause::ALL.iter() {
        let points = scene.view().points_for(team, cause);
        if points != 0 {
            row(
                ui,
                |_| {},
                format!("Points for {cause}"),
                format!("{points:+}"),
            );
        }
    }
}

/// A ship that can be built, and its price.
fn unbuilt_row(ui: &mut Ui, kind: ShipKind) {
    let row = ui.horizontal(|ui| {
        art::icon(ui, ROW, |pen| {
            art::ship(&mut pen.faded(0.4), kind, art::MASONRY)
        });
        ui.label(faint(format!(" {} for", caption(&kind.to_string()))));
        widgets::from_right(ui, |ui| {
            for good in Good::MATERIALS.into_iter().rev() {
                good_icon(good)(ui);
                ui.label(faint(kind.price(good).to_string()));
            }
        });
    });
    let price = orders::price(kind);
    row.response
        .tip(format!("Build a {kind} once you have {price} on land"));
}

/// A ship and its state. A click selects it, if it is the player's to move.
fn ship_row(
    ui: &mut Ui,
    scene: &BoardSceneItem<Archipelago>,
    ship: &Ship,
    selection: &mut Selection,
) {
    let seat = ship.team.seat();
    let is_ours = scene.seating.acting == Some(seat);
    art::icon(ui, ROW, |pen| art::ship(pen, ship.kind, scene.colour(seat)));
    ui.spacing_mut().button_padding = vec2(4.0, 0.0);
    let is_selected = selection.ship(scene) == Some(ship);
    let name = RichText::new(caption(&ship.kind.to_string())).size(13.0);
    if ui.selectable_label(is_selected, name).clicked() && is_ours {
        *selection = Selection::of(ship.kind);
    }
    let mut state = inspect::ship_state(ship);
    if is_ours && ship.can_move() {
        state.push_str(", to move");
    }
    widgets::from_right(ui, |ui| ui.add(Label::new(faint(state)).truncate()));
}

fn stock(ui: &mut Ui, scene: &BoardSceneItem<Archipelago>, team: Team, good: Good) {
    let resource = scene.view().resource_of(team, good);
    let cell = ui.horizontal(|ui| {
        ui.multiply_opacity(if resource.is_some() { 1.0 } else { 0.4 });
        good_icon(good)(ui);
        ui.label(strong(
            resource.map_or("–".to_owned(), |it| it.stock.to_string()),
        ));
        if let Some(resource) = resource {
            ui.label(faint(format!("+{}", resource.production)));
        }
    });
    cell.response.tip(match resource {
        Some(it) => {
            format!(
                "{} {good} at the {}, and {} more each turn",
                it.stock,
                good.source(),
                it.production
            )
        }
        None => format!("No {} yet, so no {good}", good.source()),
    });
}

/// The open contracts, each with what it would earn a team or why the team cannot fill it.
pub(super) fn offers(ui: &mut Ui, scene: &BoardSceneItem<Archipelago>, team: Team) {
    let view = scene.view();
    compact(ui);
    for contract in view.open_contracts() {
        let fits = view
            .fleet(team)
            .any(|ship| ship.kind.hold() >= contract.amount);
        let prospect = match Deal::of(view, team, contract) {
            None if view.serves(team, contract.port) => "you serve it".to_owned(),
            None => format!("no {}", contract.good.source()),
            Some(_) if !fits => "hold too small".to_owned(),
            Some(deal) => format!("{} points", deal.points),
        };
        row(
            ui,
            good_icon(contract.good),
            format!("{} {}: {}", contract.amount, contract.good, contract.port),
            prospect,
        );
    }
    if view.open_contracts().next().is_none() {
        ui.label(faint(format!(
            "None now. Ports offer contracts from round {} on.",
            view.options().contract_round()
        )));
    }
}
