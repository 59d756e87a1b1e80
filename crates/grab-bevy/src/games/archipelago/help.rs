//! Archipelago's pages of Help.

use bevy_egui::egui::{Color32, Grid, Label, Stroke, Ui};
use grab_game::{Control, Game};
use grab_play::games::archipelago::rules::{
    Action, Archipelago, ArchipelagoOptions, ArchipelagoSetup, Condition, Direction, Good, Port,
    Scenario, ShipKind, Side, Stage, Team, Tile,
};
use grab_play::palette;
use grab_play::words::caption;

use super::art::Waters;
use super::instruments::WithCompass;
use super::overlay::goal_marker;
use super::pen::Pen;
use super::reach::{Reach, ShownReach};
use super::{art, grid, market, orders, tax};
use crate::board::{Picture, Pictures};
use crate::menus::help_page::{GameHelp, HelpPage};
use crate::ui::widgets::{keys, section, strong};
use crate::ui::{fit, theme, widgets};

impl GameHelp for Archipelago {
    const PAGES: &'static [HelpPage<Self>] = &[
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
    const KEYS: &'static [(&'static str, &'static str)] = &[
        (
            "E",
            "Sail the ships that have a destination, and end the turn",
        ),
        ("Space", "Tell the ship to stay"),
        ("Backspace", "Take back a move that revealed nothing"),
        ("S", "Select the next ship"),
        ("C, L, U, D", "Claim, load, unload, deliver"),
        ("Arrow keys, Enter", "Move the cursor, and click there"),
        ("+ and −, wheel", "Zoom"),
        ("Shift + arrow keys, drag", "Pan, when zoomed in"),
        ("0", "Recentre: show the whole chart"),
    ];
}

const PICTURE_HEIGHT: f32 = 220.0;
const PICTURE_ROWS: f32 = 11.6;
const PICTURE_CENTRE: Tile = Tile::new(5, 12);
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
               Click an island with a question mark, and the ship sails beside it, over several turns if it is far.",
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
        text: "After a few rounds the four ports put up signs: here Narwhal wants 3 wood. Stop beside your forest and press \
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

fn first_contract(ui: &mut Ui, pictures: &mut Pictures<Archipelago>) {
    ui.label("The highest score wins, and most points come from contracts. This is how to fill your first.");
    for step in &STEPS {
        section(ui, step.title);
        widgets::prose(ui, step.text);
        picture(ui, pictures, step);
    }
}

/// The north-western sea, with a step's action pointed out. A move comes with the ship's reach and the wind.
fn picture(ui: &mut Ui, pictures: &mut Pictures<Archipelago>, step: &Step) {
    let mut reach = None;
    let new_board = pictures.show(ui, step.title, PICTURE_HEIGHT, || {
        let view = (step.position)()
            .build()
            .expect("each step's position is tested");
        if let Some(Action::Move { ship, .. }) = step.action {
            reach = view
                .ship(Team::North, ship)
                .map(|ship| Reach::of(&view, ship));
        }
        Picture {
            setup: any_setup(),
            view,
            hint: step.action,
        }
    });
    if let Some(mut board) = new_board {
        board.insert(grid::camera().close_up(grid::place(PICTURE_CENTRE), PICTURE_ROWS));
        if reach.is_some() {
            board.insert((ShownReach(reach), WithCompass));
        }
    }
}

/// A picture needs a set-up, but this game's board reads all that it shows from the position.
fn any_setup() -> ArchipelagoSetup {
    let seats = Team::ALL.map(|_| Control::Robot);
    Archipelago::setup(&ArchipelagoOptions::default(), &seats, 0.into())
        .expect("the default options are valid")
}

fn rules(ui: &mut Ui, _: &mut Pictures<Archipelago>) {
    for (title, text) in [
        (
            "Turns and the end",
            "Each ship may move once a turn; claiming, loading, delivering and building are free. The pirates move after \
             the last team, and that ends a round. Eight rounds make a moon, which the corner of the chart counts. \
             In a game of 8 moons the lowest score is out after round 32, and again after round 48. It ends after \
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
    section(ui, "The market (an option)");
    ui.label(format!(
        "It opens at Central in moon 4 of 8. {} From then on you may also deliver a good that you do not make: its \
         route starts at the market, and takes no goods to keep up.",
        market::terms()
    ));
    section(ui, "The tax ship (an option)");
    ui.label(format!(
        "From moon 3 of 8 it sails from Central to the leader's fullest store, and takes half of what lies there. \
         Goods aboard are safe. {}",
        tax::gift_terms()
    ));
    section(ui, "Ships");
    if fit::is_small(ui.ctx()) {
        ships_in_lines(ui);
    } else {
        ships_in_a_table(ui);
    }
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

const SHIP_FACTS: [&str; 4] = ["Steps with the wind", "Hold", "Beats a pirate", "Price"];

/// A ship's values for the [`SHIP_FACTS`].
fn ship_facts(kind: ShipKind) -> [String; 4] {
    let price = if ShipKind::BUILDABLE.contains(&kind) {
        orders::price(kind)
    } else {
        "yours from the start".to_owned()
    };
    [
        ((kind.budget() - 1) / Direction::N.cost_in(Direction::N)).to_string(),
        kind.hold().to_string(),
        format!("{:.0} %", 100.0 * kind.win_chance()),
        price,
    ]
}

fn ships_in_a_table(ui: &mut Ui) {
    let grid = Grid::new("ships")
        .striped(true)
        .min_row_height(20.0)
        .spacing([18.0, 4.0]);
    grid.show(ui, |ui| {
        ui.label("");
        for heading in SHIP_FACTS {
            ui.label(strong(heading));
        }
        ui.end_row();
        for kind in ShipKind::ALL {
            ui.label(strong(caption(&kind.to_string())));
            for fact in ship_facts(kind) {
                ui.label(fact);
            }
            ui.end_row();
        }
    });
}

fn ships_in_lines(ui: &mut Ui) {
    for kind in ShipKind::ALL {
        let facts = SHIP_FACTS.iter().zip(ship_facts(kind));
        let facts = Vec::from_iter(facts.map(|(name, value)| format!("{name}: {value}.")));
        ui.label(strong(caption(&kind.to_string())));
        ui.label(facts.join(" "));
    }
}

fn legend(ui: &mut Ui, _: &mut Pictures<Archipelago>) {
    const ANY: Tile = FOREST;
    const OURS: Color32 = theme::colour(palette::SEATS[0]);
    let entry = |ui: &mut Ui, text: &str, draw: &dyn Fn(&mut Pen)| {
        ui.horizontal(|ui| {
            art::icon(ui, 32.0, |pen| {
                pen.block(
                    (-0.62, -0.62),
                    (0.62, 0.62),
                    0.15,
                    Waters::DAY.deep,
                    Stroke::NONE,
                );
                draw(&mut pen.scaled(0.9));
            });
            ui.add(Label::new(text).wrap());
        });
    };
    let island = |ui: &mut Ui, text: &str, draw: &dyn Fn(&mut Pen)| {
        entry(ui, text, &|pen| {
            let pen = &mut pen.scaled(0.78);
            art::beach(pen, &[((0.0, 0.0), ANY)], Waters::DAY.foam);
            draw(pen);
        });
    };
    entry(ui, "The place of your next goal.", &|pen| {
        goal_marker(&mut pen.part((0.0, 0.48), 1.0))
    });
    island(ui, "An unexplored island.", &|pen| {
        art::unexplored(pen, ANY)
    });
    island(ui, "A desert, which is of no use.", &|pen| {
        art::desert(pen, ANY)
    });
    for good in Good::ALL {
        island(
            ui,
            &format!("{}: {good}.", caption(good.source())),
            &|pen| art::resource(pen, ANY, good, None, false),
        );
    }
    let owned = "A ring shows a resource's owner, and a gold dot that it makes 2 a turn.";
    island(ui, owned, &|pen| {
        art::resource(pen, ANY, Good::Wood, Some(OURS), true)
    });
    entry(ui, "A team's fort, where its ships are built.", &|pen| {
        art::fort(pen, OURS)
    });
    let port = "A Kingdom fort. Its signs are open contracts, and its dots the teams that have delivered there.";
    entry(ui, port, &art::kingdom_fort);
    entry(
        ui,
        "A stall of the market, beside the central fort.",
        &market::stall,
    );
    entry(ui, "The tax ship.", &art::tax_ship);
    entry(ui, "The store that the tax ship is sailing to.", &|pen| {
        tax::target_ring(&mut pen.scaled(0.6))
    });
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
    entry(
        ui,
        "A pirate. Like every ship, it leaves a wake until its next turn.",
        &art::pirate,
    );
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
