//! Wins and dangers: marks on every attack that would win, and on every country that can be taken from the player.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Area, Color32, Id, Label, Mesh, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2,
};
use grab_play::games::grab::prospects::Prospects;
use grab_play::games::grab::rules::{CountryId, Grab, PlayerId};
use grab_play::palette::rgb;
use grab_play::words::counted;

use super::geography::Map;
use super::lettering::ROOM_FOR_TAGS;
use super::pen::Pen;
use crate::board::{BoardCamera, BoardScene, BoardSceneItem, Layer, Mode, Placement};
use crate::ui::{Egui, theme, widgets};

const WIN: Color32 = theme::colour(rgb(0x5bf08a));
const DANGER: Color32 = theme::colour(rgb(0xffffff));
const OUTLINES_Z: f32 = 1.9;
const SIGNS_Z: f32 = 4.2;
/// A sign with a smaller radius than this is only a speck.
const DETAILED_RADIUS: f32 = 3.8;

/// Whether the marks are on. They stay so from one game to the next.
#[derive(Resource, Default)]
pub(super) struct ShowsProspects(pub bool);

/// The prospects in a board's position, which are worked out only when they are asked for.
#[derive(Component, Default)]
pub(super) struct KnownProspects {
    /// Whether the side panel is open in this frame, and so has room for the legend.
    pub is_legend_in_panel: bool,
    known: Option<Prospects>,
}

impl KnownProspects {
    /// Those of the seat whose side the board is on.
    pub(super) fn of(&mut self, scene: &BoardSceneItem<Grab>) -> &Prospects {
        self.known
            .get_or_insert_with(|| Prospects::of(scene.view(), side(scene)))
    }
}

/// The player's seat. A spectator takes the side of whoever is on turn.
fn side(scene: &BoardSceneItem<Grab>) -> PlayerId {
    let view = scene.view();
    let playing = scene.seating.me.filter(|&me| !view.is_out(me));
    playing.unwrap_or(view.me())
}

pub(super) fn forget_outdated(boards: Query<(BoardScene<Grab>, &mut KnownProspects)>) {
    for (scene, mut prospects) in boards {
        if scene.has_moved_on() {
            prospects.known = None;
        }
    }
}

/// The two marks. They differ in shape as well as in colour.
#[derive(Clone, Copy)]
enum Sign {
    /// A disc with a tick.
    Win,
    /// A triangle with an exclamation mark.
    Danger,
}

impl Sign {
    fn shapes(self, centre: Pos2, radius: f32) -> Vec<Shape> {
        let at = |x: f32, y: f32| centre + radius * vec2(x, y);
        let edge = Stroke::new((radius / 6.0).max(0.8), theme::INK);
        let stroke = Stroke::new(radius / 3.6, theme::INK);
        match self {
            Self::Win => vec![
                Shape::circle_filled(centre, radius + edge.width, theme::INK),
                Shape::circle_filled(centre, radius, WIN),
                Shape::line(vec![at(-0.52, 0.0), at(-0.14, 0.4), at(0.52, -0.4)], stroke),
            ],
            Self::Danger => vec![
                Shape::convex_polygon(
                    vec![at(0.0, -1.25), at(1.25, 0.95), at(-1.25, 0.95)],
                    DANGER,
                    edge,
                ),
                Shape::line_segment([at(0.0, -0.5), at(0.0, 0.25)], stroke),
                Shape::circle_filled(at(0.0, 0.58), 0.17 * radius, theme::INK),
            ],
        }
    }

    /// Adds a bare square or triangle. Thousands can be in view, and smooth edges for all would take too long.
    fn add_speck(self, specks: &mut Mesh, centre: Pos2, radius: f32) {
        for (radius, colour) in [(radius + 1.0, theme::INK), (radius - 0.3, self.colour())] {
            match self {
                Self::Win => {
                    let square = Rect::from_center_size(centre, Vec2::splat(1.7 * radius));
                    specks.add_colored_rect(square, colour);
                }
                Self::Danger => {
                    let first = specks.vertices.len() as u32;
                    for corner in [vec2(0.0, -1.5), vec2(1.3, 0.8), vec2(-1.3, 0.8)] {
                        specks.colored_vertex(centre + radius * corner, colour);
                    }
                    specks.add_triangle(first, first + 1, first + 2);
                }
            }
        }
    }

    fn colour(self) -> Color32 {
        match self {
            Self::Win => WIN,
            Self::Danger => DANGER,
        }
    }
}

#[derive(Component, Default)]
pub(super) struct Outlines;

#[derive(Component, Default)]
pub(super) struct Marks;

/// Marks the countries that are in view. A large map has thousands of others.
pub(super) fn draw(
    boards: Query<(
        BoardScene<Grab>,
        &Map,
        Ref<BoardCamera>,
        &mut KnownProspects,
    )>,
    is_on: Res<ShowsProspects>,
    mut outlines_layer: Layer<Outlines>,
    mut marks_layer: Layer<Marks>,
) {
    for (scene, map, camera, mut known) in boards {
        let is_outdated = is_on.0 && (scene.needs_redrawing() || camera.is_changed());
        if *scene.mode == Mode::Picture || !(is_on.is_changed() || is_outdated) {
            continue;
        }
        let mut outlines = Pen::new(map, &scene.scale);
        let mut marks = Vec::new();
        let mut specks = Mesh::default();
        if is_on.0 {
            let scale = scene.scale.points_per_unit;
            let spacing = map.spacing() * scale;
            let radius = (0.125 * spacing).clamp(2.5, 11.0);
            let is_in_view = |&(country, _): &(CountryId, Sign)| {
                camera.shifts(map.bounds(country)).next().is_some()
            };
            for (country, sign) in signs(known.of(&scene)).filter(is_in_view) {
                if spacing >= ROOM_FOR_TAGS {
                    outlines.outline(country, 4.5, theme::INK);
                    outlines.outline(country, 2.2, sign.colour());
                }
                // Above the number, where there is one.
                let rise = (0.3 * spacing - 1.0).clamp(0.0, 30.0);
                let centre = map.label(country) * scale - vec2(0.0, rise);
                if radius >= DETAILED_RADIUS {
                    marks.extend(sign.shapes(centre, radius));
                } else {
                    sign.add_speck(&mut specks, centre, radius);
                }
            }
        }
        marks.push(Shape::mesh(specks));
        outlines_layer.draw(scene.board, OUTLINES_Z, outlines.shapes);
        marks_layer.draw(scene.board, SIGNS_Z, marks);
    }
}

fn signs(prospects: &Prospects) -> impl Iterator<Item = (CountryId, Sign)> {
    let wins = prospects.wins.iter().map(|&country| (country, Sign::Win));
    let dangers = prospects.dangers.keys();
    wins.chain(dangers.map(|&country| (country, Sign::Danger)))
}

/// What the two marks mean, and how many there are of each.
pub(super) fn legend(ui: &mut Ui, scene: &BoardSceneItem<Grab>, prospects: &Prospects) {
    let side = side(scene);
    let wins = counted(prospects.wins.len(), "country", "countries");
    let dangers = counted(prospects.dangers.len(), "country", "countries");
    let player = if scene.seating.me == Some(side) {
        "You"
    } else {
        scene.name(side)
    };
    let lines = [
        (Sign::Win, format!("{player} can take {wins}")),
        (Sign::Danger, format!("{player} can lose {dangers}")),
    ];
    ui.vertical(|ui| {
        widgets::compact(ui);
        for (sign, text) in lines {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
                ui.painter().extend(sign.shapes(rect.center(), 6.5));
                ui.add(Label::new(widgets::faint(text)).truncate());
            });
        }
    });
}

/// Puts the legend in a corner of the map while the side panel does not have it.
pub(super) fn float_legend(
    boards: Query<(
        BoardScene<Grab>,
        &Placement,
        &BoardCamera,
        &mut KnownProspects,
    )>,
    is_on: Res<ShowsProspects>,
    egui: Res<Egui>,
) {
    for (scene, placement, camera, mut known) in boards {
        let is_shown = placement.takes_input() && placement.painter().is_some();
        if !is_on.0 || !is_shown || known.is_legend_in_panel {
            continue;
        }
        Area::new(Id::new("wins and dangers"))
            .interactable(false)
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(camera.screen().left_bottom() + vec2(8.0, -8.0))
            .show(&egui, |ui| {
                ui.set_max_width(280.0);
                widgets::floating_card(&egui).show(ui, |ui| legend(ui, &scene, known.of(&scene)));
            });
    }
}
