//! Archipelago's pages of Help.

use archipelago_core::{
    Action, ArchipelagoView, Condition, Direction, Good, Port, Scenario, ShipKind, Side, Stage,
    Team, Tile,
};
use bevy_egui::egui::{Color32, Grid, Label, Sense, Stroke, StrokeKind, Ui, vec2};

use super::camera::Camera;
use super::overlay::Course;
use super::pen::Pen;
use super::{ArchipelagoBoard, art, instruments};
use crate::board::{Board, HelpPage, Player, Scene};
use crate::store::settings::Settings;
use crate::ui::theme;
use crate::ui::widgets::{caption, keys, section, strong};

/// The pages.
pub(super) const PAGES: &[HelpPage] = &[
    HelpPage {
        title: "First contract",
        show: first_contract,
    },
    HelpPage {
        title: "Rules",
        show: rules,
    },
    HelpPage {
        title: "Reading the chart",
        show: legend,
    },
];

const PICTURE_HEIGHT: f32 = 220.0;
const PICTURE_ROWS: f32 = 11.0;
const SHIP: ShipKind = ShipKind::Catamaran;
const FOREST: Tile = Tile::new(2, 10);
const LANDING: Tile = Tile::new(2, 11);
const HARBOUR: Tile = Tile::new(8, 9);

/// One step towards a first contract.
struct Step {
    title: &'static str,
    text: &'static str,
    position: fn() -> Scenario,
    /// What to do there.
    action: Option<Action>,
}

fn sailing(from: Tile) -> Scenario {
    Scenario::new().ship(Team::North, SHIP, from)
}

fn trading(from: Tile) -> Scenario {
    sailing(from)
        .resource(FOREST, Good::Wood, 6)
        .owned_by(Team::North)
        .contract(Port::Narwhal, Good::Wood, 3)
}

const STEPS: [Step; 5] = [
    Step {
        title: "1. Sail to an island",
        text: "The lit tiles are where your ship can go in this turn's wind: far with it, hardly at all against it. \
               Click one that is north, east, south or west of an island with a question mark. Corners do not count.",
        position: || sailing(Tile::new(0, 14)).wind(Direction::SW),
        action: Some(Action::Move {
            ship: SHIP,
            to: LANDING,
        }),
    },
    Step {
        title: "2. Claim it",
        text: "If the island produces something, press Claim, and then End turn. It now makes goods for you every \
               turn. You may own one resource of each of the six kinds, so go on exploring.",
        position: || sailing(LANDING).resource(FOREST, Good::Wood, 1),
        action: Some(Action::Claim {
            ship: SHIP,
            side: Side::W,
        }),
    },
    Step {
        title: "3. Load what a port wants",
        text: "From round 9 the four ports put up signs: here Narwhal wants 3 wood. Stop beside your forest and press \
               Load. The quantity is set to suit the contract, and a ship may load before or after its move.",
        position: || trading(LANDING),
        action: Some(Action::Load {
            ship: SHIP,
            side: Side::W,
            quantity: 3,
        }),
    },
    Step {
        title: "4. Sail to its harbour",
        text: "Red tiles are those that a pirate might reach, and a lost battle costs you the cargo. Any tile with an \
               anchor is safe. In one of the port's four harbours, press Deliver before a rival does.",
        position: || {
            trading(Tile::new(4, 10))
                .carrying(Good::Wood, 3)
                .wind(Direction::S)
                .pirate(Tile::new(7, 17))
        },
        action: Some(Action::Move {
            ship: SHIP,
            to: HARBOUR,
        }),
    },
    Step {
        title: "5. Keep the route",
        text: "A route is laid from your resource to the port, and you score its length, with 5 more for a port's first \
               delivery. It must last 8 turns: if a whirlpool lands on it, its length is taken back. Each port gives \
               you one contract, so a far resource is worth more than a near one.",
        position: || {
            let route = Scenario::new()
                .build()
                .map(|sea| sea.route(FOREST, Port::Narwhal))
                .unwrap_or_default();
            trading(HARBOUR)
                .stage(Stage::Active {
                    team: Team::North,
                    upkeeps: 8,
                    route,
                })
                .whirlpool(Tile::new(4, 13))
        },
        action: None,
    },
];

fn first_contract(ui: &mut Ui, settings: &Settings) {
    ui.label("The highest score wins, and most points come from contracts. This is how to fill your first.");
    for step in &STEPS {
        section(ui, step.title);
        ui.label(step.text);
        if let Ok(view) = (step.position)().build() {
            picture(ui, settings, &view, step.action.as_ref());
        }
    }
}

/// The north-western sea, with an action pointed out.
fn picture(ui: &mut Ui, settings: &Settings, view: &ArchipelagoView, hint: Option<&Action>) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), PICTURE_HEIGHT), Sense::hover());
    if !ui.is_rect_visible(rect) {
        return;
    }
    let player = |team: Team| Player {
        name: team.to_string(),
        colour: ArchipelagoBoard::COLOURS[team as usize],
        local: false,
    };
    let players = Team::ALL.map(player);
    let mut board = ArchipelagoBoard::new(None, view);
    board.camera = Camera::close_up(rect, Tile::new(5, 12), PICTURE_ROWS + 0.6);
    ui.painter().rect_filled(rect, 0.0, theme::SAND);
    let sails = matches!(hint, Some(Action::Move { .. }));
    board.course = view
        .ships()
        .first()
        .filter(|_| sails)
        .map(|ship| Course::plot(view, ship));
    board.paint(
        ui,
        &Scene {
            hint,
            ..Scene::picture(view, &players, settings)
        },
    );
    if sails {
        instruments::compass(
            Pen {
                painter: ui.painter(),
                centre: rect.min + vec2(40.0, 40.0),
                size: 28.0,
            },
            view.wind(),
        );
    }
    ui.painter()
        .rect_stroke(rect, 0.0, (1.0, theme::FAINT_INK), StrokeKind::Inside);
}

fn rules(ui: &mut Ui, _: &Settings) {
    for (title, text) in [
        (
            "Turns and the end",
            "Each ship may move once a turn; claiming, loading, delivering and building are free. The pirates move after \
             the last team. The lowest score is out after round 32, and again after round 48. The game ends after \
             round 64, or when a team has completed a contract with all four ports.",
        ),
        (
            "Pirates",
            "A pirate attacks a sound ship that it can reach, unless that is in a harbour. The loser limps two steps a \
             turn, and a beaten ship's cargo is gone. Any harbour repairs it: in 2 rounds, or 4 for a cargo ship.",
        ),
        (
            "Goods",
            "A ship or your fort holds one kind at a time, and a store keeps 20 at most. Unload into your fort or back \
             into the resource. Later contracts are larger, up to 16, so build bigger ships: they are paid for with \
             the goods that you have on land, wherever those lie.",
        ),
    ] {
        section(ui, title);
        ui.label(text);
    }
    section(ui, "Ships");
    Grid::new("ships")
        .striped(true)
        .min_row_height(20.0)
        .spacing([18.0, 4.0])
        .show(ui, |ui| {
            ["", "Steps with the wind", "Hold", "Beats a pirate", "Price"]
                .into_iter()
                .for_each(|it| drop(ui.label(strong(it))));
            ui.end_row();
            for kind in ShipKind::ALL {
                let price = Good::MATERIALS
                    .map(|good| format!("{} {good}", kind.price(good)))
                    .join(", ");
                ui.label(strong(caption(&kind.to_string())));
                ui.label(((kind.budget() - 1) / Direction::N.cost_in(Direction::N)).to_string());
                ui.label(kind.hold().to_string());
                ui.label(format!("{:.0} %", 100.0 * kind.win_chance()));
                ui.label(if ShipKind::BUILDABLE.contains(&kind) {
                    &price
                } else {
                    "yours from the start"
                });
                ui.end_row();
            }
        });
    section(ui, "Points");
    keys(
        ui,
        "points",
        &[
            (
                "Claiming a resource",
                "3 for the first team to claim that kind, then 1.",
            ),
            ("First to 3, or all 6", "5 each."),
            (
                "Building a ship",
                "5 for the first team to build that kind, then 3, then 1.",
            ),
            (
                "Delivering",
                "The route's length, and 5 more for a port's first delivery.",
            ),
            (
                "A broken route",
                "Its length is taken back, and you may deliver to that port again.",
            ),
        ],
    );
}

fn legend(ui: &mut Ui, _: &Settings) {
    const ANY: Tile = FOREST;
    const OURS: Color32 = ArchipelagoBoard::COLOURS[0];
    let entry = |ui: &mut Ui, text: &str, draw: &dyn Fn(Pen)| {
        ui.horizontal(|ui| {
            art::icon(ui, 32.0, |pen| {
                pen.block((-0.62, -0.62), (0.62, 0.62), 0.15, art::SEA, Stroke::NONE);
                draw(pen.part((0.0, 0.0), 0.9));
            });
            ui.add(Label::new(text).wrap());
        });
    };
    entry(ui, "An unexplored island.", &|pen| {
        art::unexplored(pen, ANY)
    });
    entry(ui, "A desert, which is of no use.", &|pen| {
        art::island(pen, ANY, art::DESERT)
    });
    for good in Good::ALL {
        entry(
            ui,
            &format!("{}: {good}.", caption(good.source())),
            &|pen| art::resource(pen, ANY, good, None, false),
        );
    }
    let owned = "A ring shows a resource's owner, and a gold dot that it makes 2 a turn.";
    entry(ui, owned, &|pen| {
        art::resource(pen, ANY, Good::Wood, Some(OURS), true)
    });
    entry(ui, "A team's fort, where its ships are built.", &|pen| {
        art::fort(pen, OURS)
    });
    let port = "A Kingdom fort. Its signs are open contracts, and its dots the teams that have delivered there.";
    entry(ui, port, &|pen| art::fort(pen, art::MASONRY));
    entry(
        ui,
        "A harbour. Pirates cannot enter, and a move ends here.",
        &art::harbour,
    );
    for kind in ShipKind::ALL {
        entry(ui, &format!("A {kind}."), &|pen| art::ship(pen, kind, OURS));
    }
    entry(
        ui,
        "A limping ship. A number instead is the turns that it has left in the yard.",
        &|pen| {
            art::ship(pen, SHIP, OURS);
            art::condition(pen, Condition::Limping);
        },
    );
    entry(ui, "A pirate.", &art::pirate);
    entry(ui, "A lair, where beaten pirates are repaired.", &art::lair);
    entry(
        ui,
        "A whirlpool. It blocks ships, and breaks the dashed trade routes.",
        &art::whirlpool,
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_shows_a_real_position_and_a_legal_action() {
        for step in &STEPS {
            let view = (step.position)().build().unwrap();
            assert_eq!(
                step.action.map_or(Ok(()), |action| view.check(&action)),
                Ok(()),
                "{}",
                step.title
            );
        }
    }
}
