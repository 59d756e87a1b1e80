//! The scores, one team's affairs, and the contracts on offer.

use archipelago_core::{Archipelago, Cause, Contract, Good, Team};
use bevy_egui::egui::{Button, Label, RichText, Ui, vec2};

use super::helm::Helm;
use super::{art, inspect};
use crate::board::Scene;
use crate::ui::widgets::{self, caption, faint, strong};
use crate::ui::{palette, theme};

const ROW: f32 = 18.0;

/// Whose affairs are shown.
#[derive(Default)]
pub(super) struct Dashboard {
    /// A team that the player asked to look at, and whose side the screen was on then.
    chosen: Option<(Team, Option<Team>)>,
}

/// A line with a picture, some words, and some more at its right end.
fn row(
    ui: &mut Ui,
    picture: impl FnOnce(&mut Ui),
    left: impl Into<String>,
    right: impl Into<String>,
) {
    ui.horizontal(|ui| {
        picture(ui);
        widgets::from_right(ui, |ui| {
            ui.label(faint(right));
            widgets::from_left(ui, |ui| {
                ui.add(Label::new(RichText::new(left).size(13.0)).truncate())
            });
        });
    });
}

fn good_icon(good: Good) -> impl FnOnce(&mut Ui) {
    move |ui| art::icon(ui, ROW, |pen| art::good(pen, good))
}

fn compact(ui: &mut Ui) {
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    ui.spacing_mut().interact_size.y = ROW;
}

fn own_team(scene: &Scene<Archipelago>) -> Option<Team> {
    scene.me.and_then(Team::in_seat)
}

impl Dashboard {
    /// The team on show: the player's own, whoever is on turn, unless they have picked another.
    pub(super) fn team(&self, scene: &Scene<Archipelago>) -> Team {
        let chosen = self
            .chosen
            .filter(|&(_, then)| then == own_team(scene))
            .map(|(team, _)| team);
        chosen.or(own_team(scene)).unwrap_or(Team::North)
    }

    /// Each team's score, in the order of play, on a button that shows its affairs. Returns whether one was clicked.
    pub(super) fn scores(&mut self, ui: &mut Ui, scene: &Scene<Archipelago>) -> bool {
        let (view, mut clicked) = (scene.view, false);
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        let size = vec2((ui.available_width() - 4.0) / 2.0, 24.0);
        for pair in view.order().chunks(2) {
            ui.horizontal(|ui| {
                for &team in pair {
                    let (name, out) = (scene.name(team.seat()), view.is_out(team));
                    let colour = if out {
                        art::MASONRY
                    } else {
                        scene.colour(team.seat())
                    };
                    let text = |text: RichText| text.color(palette::text_on(colour));
                    let label = text(RichText::new(name).size(13.0));
                    let button = Button::new(if out { label.strikethrough() } else { label })
                        .fill(colour)
                        .truncate();
                    let button = button.right_text(text(strong(view.points(team).to_string())));
                    let edge = if team == self.team(scene) {
                        theme::INK
                    } else {
                        colour
                    };
                    let response = widgets::named(
                        ui.add_sized(size, button.stroke((2.0, edge))),
                        &format!("{team} team"),
                    );
                    if response
                        .on_hover_text(format!("Look at {name}: the {team} team"))
                        .clicked()
                    {
                        (self.chosen, clicked) = (Some((team, own_team(scene))), true);
                    }
                }
            });
        }
        clicked
    }

    /// The goods, ships, contracts and points of the team on show.
    pub(super) fn affairs(&self, ui: &mut Ui, scene: &Scene<Archipelago>, helm: &mut Helm) {
        let (view, team) = (scene.view, self.team(scene));
        compact(ui);
        for goods in Good::ALL.chunks(3) {
            ui.columns(goods.len(), |columns| {
                goods
                    .iter()
                    .zip(columns)
                    .for_each(|(&good, ui)| stock(ui, scene, team, good));
            });
        }
        if let Some(store) = view.store(team) {
            row(ui, good_icon(store.good), "In the fort", store.to_string());
        }
        for ship in view.fleet(team) {
            let ours = scene.acting == Some(team.seat());
            ui.horizontal(|ui| {
                art::icon(ui, ROW, |pen| {
                    art::ship(pen, ship.kind, scene.colour(team.seat()))
                });
                ui.spacing_mut().button_padding = vec2(4.0, 0.0);
                let selected = ours && helm.ship(scene).is_some_and(|it| it.kind == ship.kind);
                let name = RichText::new(caption(&ship.kind.to_string())).size(13.0);
                if ui.selectable_label(selected, name).clicked() && ours {
                    helm.select(ship.kind);
                }
                let state = inspect::ship_state(ship)
                    + if ours && ship.can_move() {
                        ", to move"
                    } else {
                        ""
                    };
                widgets::from_right(ui, |ui| ui.add(Label::new(faint(state)).truncate()));
            });
        }
        for contract in view.contracts_of(team) {
            row(
                ui,
                good_icon(contract.good),
                contract.port.to_string(),
                inspect::stage(view, &contract.stage),
            );
        }
        for &cause in Cause::ALL
            .iter()
            .filter(|&&cause| view.points_for(team, cause) != 0)
        {
            let points = format!("{:+}", view.points_for(team, cause));
            row(ui, |_| {}, format!("Points for {cause}"), points);
        }
    }
}

fn stock(ui: &mut Ui, scene: &Scene<Archipelago>, team: Team, good: Good) {
    let resource = scene.view.resource_of(team, good);
    let cell = ui.horizontal(|ui| {
        ui.multiply_opacity(if resource.is_some() { 1.0 } else { 0.4 });
        good_icon(good)(ui);
        ui.label(strong(
            resource.map_or("–".to_owned(), |it| it.stock.to_string()),
        ));
        resource.map(|it| ui.label(faint(format!("+{}", it.production))));
    });
    cell.response.on_hover_text(match resource {
        Some(it) => {
            format!(
                "{} {good} at the {} {}, and {} more each turn",
                it.stock,
                good.source(),
                it.at,
                it.production
            )
        }
        None => format!("No {} yet, so no {good}", good.source()),
    });
}

/// The open contracts, each with what it would earn a team or why the team cannot fill it.
pub(super) fn offers(ui: &mut Ui, scene: &Scene<Archipelago>, team: Team) {
    let view = scene.view;
    compact(ui);
    for contract in view.open_contracts() {
        let fits = view
            .fleet(team)
            .any(|ship| ship.kind.hold() >= contract.amount);
        let prospect = match view.resource_of(team, contract.good) {
            _ if view.serves(team, contract.port) => "port served".to_owned(),
            None => format!("no {}", contract.good.source()),
            Some(_) if !fits => "too large".to_owned(),
            Some(source) => {
                let length = view.route_length(source.at, contract.port) as i32;
                format!(
                    "{} points",
                    length + view.first_delivery_bonus(contract.port)
                )
            }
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
            Contract::FIRST_ROUND
        )));
    }
}
