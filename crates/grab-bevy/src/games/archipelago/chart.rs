//! Paints a position: the sea, the land, the routes and the pieces.

use archipelago_core::{
    Archipelago, ArchipelagoView, Condition, Port, Resource, Ship, Stage, Team, Terrain, Tile,
};
use bevy_egui::egui::{Color32, Shape, Stroke, Vec2};

use super::art;
use super::camera::place;
use super::motion::{Sailor, Voyages};
use super::pen::Pen;
use crate::board::Scene;
use crate::ui::{palette, theme};

/// From the middle of the chart to its edge, in tiles.
const EDGE: f32 = 15.5;
/// Half the length of each straight edge, between the cut-off corners.
const FLAT: f32 = 5.7;
/// With fewer points than this to a tile, numbers would hide the pictures.
const ROOM_FOR_NUMBERS: f32 = 24.0;
/// Ships are drawn a little larger than their tiles, to stand out.
const SHIP_SCALE: f32 = 1.1;

/// Paints one position, which during an animation is not the scene's.
pub(super) struct Chart<'a> {
    /// On the middle of the chart.
    pub pen: Pen<'a>,
    pub view: &'a ArchipelagoView,
    pub scene: &'a Scene<'a, Archipelago>,
}

impl<'a> Chart<'a> {
    /// A pen on a tile.
    pub(super) fn on(&self, tile: Tile) -> Pen<'a> {
        self.pen.part(place(tile), 1.0)
    }

    /// A team's colour, or grey once it is out.
    pub(super) fn colour(&self, team: Team) -> Color32 {
        if self.view.is_out(team) {
            art::MASONRY
        } else {
            self.scene.colour(team.seat())
        }
    }

    /// All that ships sail over.
    pub(super) fn water(&self) {
        let corners = [(-FLAT, -EDGE), (FLAT, -EDGE), (EDGE, -FLAT), (EDGE, FLAT)];
        let octagon = [corners, corners.map(|(x, y)| (-x, -y))].concat();
        self.pen
            .polygon(&octagon, art::SEA, self.pen.stroke(0.1, art::DEEP));
        let chart = self.view.chart();
        let inshore = |tile: &Tile| {
            tile.around()
                .all(|near| chart.terrain(near) != Terrain::OffBoard)
        };
        for island in chart.islands().iter().filter(inshore) {
            self.on(island)
                .disc((0.0, 0.0), 0.85, art::SHALLOWS, Stroke::NONE);
        }
        for line in (1..Tile::ACROSS).map(|line| f32::from(line) - EDGE) {
            let reach = EDGE.min(EDGE + FLAT - line.abs());
            for ends in [
                [(line, -reach), (line, reach)],
                [(-reach, line), (reach, line)],
            ] {
                self.pen.line(ends, 0.02, art::DEEP.gamma_multiply(0.13));
            }
        }
        for tile in Tile::all() {
            match chart.terrain(tile) {
                Terrain::Harbour => art::harbour(self.on(tile)),
                Terrain::Lair => art::lair(self.on(tile)),
                _ => {}
            }
        }
    }

    /// Islands and forts.
    pub(super) fn land(&self) {
        for tile in Tile::all() {
            let pen = self.on(tile);
            match self.view.chart().terrain(tile) {
                Terrain::Island if self.view.unexplored().contains(&tile) => {
                    art::unexplored(pen, tile)
                }
                Terrain::Island | Terrain::Desert => art::island(pen, tile, art::DESERT),
                Terrain::KingdomFort => art::fort(pen, art::MASONRY),
                _ => {}
            }
        }
        for team in Team::ALL {
            let pen = self.on(team.fort());
            art::fort(pen.part((0.0, 0.0), SHIP_SCALE), self.colour(team));
            self.initial(pen, team);
        }
        self.view
            .resources()
            .iter()
            .for_each(|resource| self.resource(resource));
    }

    /// The teams' stocks, the ports' names, and what the ports want.
    pub(super) fn signs(&self) {
        if self.pen.size >= ROOM_FOR_NUMBERS {
            for resource in self
                .view
                .teams()
                .flat_map(|team| self.view.resources_of(team))
            {
                self.on(resource.at).tag(
                    (0.5, 0.36),
                    0.36,
                    resource.stock,
                    theme::INK,
                    theme::CARD,
                );
            }
        }
        if self.pen.size >= art::ROOM_FOR_NAMES {
            Port::ALL.into_iter().for_each(|port| self.port(port));
        }
    }

    /// The first letter of a team, for those who cannot tell the colours apart.
    fn initial(&self, pen: Pen, team: Team) {
        if self.scene.settings.patterns {
            let (letter, colour) = (
                String::from_iter(team.to_string().chars().take(1)),
                self.colour(team),
            );
            pen.tag((-0.45, 0.45), 0.4, letter, palette::text_on(colour), colour);
        }
    }

    fn resource(&self, resource: &Resource) {
        let pen = self.on(resource.at);
        let owner = resource.owner.map(|team| self.colour(team));
        art::resource(
            pen,
            resource.at,
            resource.good,
            owner,
            resource.production > 1,
        );
        resource
            .owner
            .into_iter()
            .for_each(|team| self.initial(pen, team));
    }

    /// A port's name, with its open contracts on the land to the north and its partners' colours to the south.
    fn port(&self, port: Port) {
        let pen = self.on(port.fort());
        pen.text((0.0, 1.95), 0.55, port, art::DEEP);
        let open = self
            .view
            .open_contracts()
            .filter(|contract| contract.port == port);
        for (contract, side) in open.zip([-1.0, 1.0]) {
            let plate = pen.part((1.35 * side, -1.05), 1.0);
            plate.block(
                (-0.85, -0.45),
                (0.85, 0.45),
                0.25,
                theme::CARD,
                plate.outline(),
            );
            art::good(plate.part((-0.42, 0.0), 0.75), contract.good);
            plate.text((0.36, 0.0), 0.62, contract.amount, theme::INK);
        }
        for team in Team::ALL
            .into_iter()
            .filter(|&team| self.view.serves(team, port))
        {
            let x = [-1.2, -0.8, 0.8, 1.2][team as usize];
            pen.disc((x, 1.0), 0.19, self.colour(team), pen.outline());
        }
    }

    /// The active contracts' routes. Each team's is shifted a little, so that they can share tiles.
    pub(super) fn routes(&self) {
        for contract in self.view.contracts() {
            let Stage::Active { team, route, .. } = &contract.stage else {
                continue;
            };
            let shift = Vec2::new(1.0, 0.4) * 0.13 * (f32::from(team.seat().0) - 1.5);
            let source = self
                .view
                .resource_of(*team, contract.good)
                .map(|resource| resource.at);
            let points = Vec::from_iter(
                source
                    .iter()
                    .chain(route)
                    .map(|&tile| self.pen.at(place(tile) + shift)),
            );
            self.pen.painter.line(
                points.clone(),
                self.pen.stroke(0.2, Color32::WHITE.gamma_multiply(0.7)),
            );
            let dashes = self.pen.stroke(0.13, palette::on_paper(self.colour(*team)));
            self.pen.painter.extend(Shape::dashed_line(
                &points,
                dashes,
                0.4 * self.pen.size,
                0.2 * self.pen.size,
            ));
        }
    }

    /// Whirlpools, ships and pirates, wherever their voyages have brought them.
    pub(super) fn pieces(&self, voyages: &Voyages) {
        self.view
            .whirlpools()
            .iter()
            .for_each(|&tile| art::whirlpool(self.on(tile)));
        let afloat = |sailor, at| {
            self.pen.part(
                voyages.place(sailor, self.scene.now).unwrap_or(place(at)),
                SHIP_SCALE,
            )
        };
        for ship in self.view.ships() {
            self.ship(afloat(Sailor::Ship(ship.team, ship.kind), ship.at), ship);
        }
        for (number, pirate) in (0..).zip(self.view.pirates()) {
            let pen = afloat(Sailor::Pirate(number), pirate.at);
            faded(pen, pirate.condition, art::pirate);
            art::condition(pen, pirate.condition);
        }
    }

    fn ship(&self, pen: Pen, ship: &Ship) {
        faded(pen, ship.condition, |pen| {
            art::ship(pen, ship.kind, self.colour(ship.team))
        });
        art::condition(pen, ship.condition);
        self.initial(pen, ship.team);
        if let Some(cargo) = ship.cargo {
            pen.disc((0.44, 0.4), 0.28, theme::CARD, pen.outline());
            art::good(pen.part((0.44, 0.4), 0.46), cargo.good);
        }
    }
}

/// Draws a ship, pale if it is not sound.
fn faded(pen: Pen, condition: Condition, draw: impl FnOnce(Pen)) {
    let mut painter = pen.painter.clone();
    painter.multiply_opacity(if condition == Condition::Sound {
        1.0
    } else {
        0.6
    });
    draw(Pen {
        painter: &painter,
        ..pen
    });
}
