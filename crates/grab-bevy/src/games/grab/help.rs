//! Grab's pages of Help.

use bevy_egui::egui::Ui;
use grab_play::games::grab::rules::{
    Control, Game, GameView, Grab, GrabOptions, Move, MoveResult, Sandbox, Setup,
};

use grab_play::games::grab::coach;

use crate::board::{Picture, Pictures};
use crate::menus::help_page::{GameHelp, HelpPage};
use crate::ui::touch;
use crate::ui::widgets::{keys, prose, section};

impl GameHelp for Grab {
    const PAGES: &'static [HelpPage<Self>] = &[
        HelpPage {
            title: "How to play",
            show: rules,
        },
        HelpPage {
            title: "Reading the map",
            show: legend,
        },
        HelpPage {
            title: "Strategy",
            show: strategy,
        },
    ];
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("Arrow keys", "Move the cursor to the next country"),
        ("W", "Move it to the next attack that would win"),
        ("E", "Move it to the next country that can be clicked"),
        ("Enter", "Attack or gather there, or play the hint"),
        ("X", "Show or hide wins and dangers"),
        ("Shift + arrow keys, drag", "Pan"),
        ("+ and −, wheel", "Zoom"),
        ("C or 0", "Recentre: show the whole map"),
        ("V", "Show armies, ids, sizes or neighbours"),
        ("R", "Ranking or Trace"),
    ];
}

const PICTURE_HEIGHT: f32 = 210.0;

fn rules(ui: &mut Ui, pictures: &mut Pictures<Grab>) {
    prose(
        ui,
        "Own every country, and you have won. Players take turns, one move each, and nothing is left to chance. \
         The map has no edge: left joins right, and top joins bottom.",
    );
    section(ui, "Attack");
    prose(
        ui,
        "Click a rival's country. All your countries next to it strike in turn, each keeping one army at home, and an \
         attacker is worth half a defender. A conquest brings new armies, as many as the country can grow.",
    );
    example(ui, pictures, "attack", |view| {
        coach::best(view, |it| view.wins(it) && it.sources().len() == 2)
    });
    section(ui, "Gather");
    prose(
        ui,
        "Click your own country. Your countries next to it send what they can spare: inland ones everything, border \
         ones whatever they do not need against their enemies. If they can spare nothing, the click costs no turn.",
    );
    example(ui, pictures, "gather", |view| {
        let gathers = view
            .my_countries()
            .filter_map(|country| view.click(country).ok());
        let brought = |gather: &Move| {
            gather
                .sources()
                .iter()
                .map(|&source| view.spare(source))
                .sum::<f64>()
        };
        gathers.max_by(|a, b| brought(a).total_cmp(&brought(b)))
    });
    section(ui, "Grow");
    prose(
        ui,
        "After every move, each country grows toward its capacity, which is greater the larger the country is. \
         Gathered armies above that stay. Pass lets a turn go by, and Restart begins the same map again.",
    );
}

fn legend(ui: &mut Ui, pictures: &mut Pictures<Grab>) {
    pictures.show(ui, "legend", PICTURE_HEIGHT, eventful_round);
    ui.add_space(6.0);
    keys(
        ui,
        "legend",
        &[
            (
                "Number",
                "The armies, rounded down. It is bold once the country has stopped growing.",
            ),
            ("Deeper colour", "More armies."),
            (
                "Broad arrow",
                "An attack that won, in the colour of the attacker.",
            ),
            ("Broken line with a bar", "An attack that failed."),
            ("Thin arrow", "A gather."),
            (
                "Big circle",
                "What a battle left, in the colour of the country's owner before it.",
            ),
            (
                "Small white circle",
                "One of the weakest countries on any border: an easy target, or your own weak spot.",
            ),
            (
                "White or orange border",
                "Your own or a rival's country under the pointer. Its neighbours get dark borders.",
            ),
            (
                "7→2",
                touch::either(
                    ui.ctx(),
                    "The armies before and after the click that you are pointing at. Growth comes on top.",
                    "The armies before and after the move that a second tap would make. Growth comes on top.",
                ),
            ),
            (
                "Golden border",
                touch::either(
                    ui.ctx(),
                    "A hint. Its card says why, and Enter plays it.",
                    "A hint. Play it makes that move.",
                ),
            ),
            (
                "Green disc with a tick",
                "With Wins and dangers (X): your attack there would win.",
            ),
            (
                "White warning triangle",
                "With Wins and dangers: a rival can take it from you if you pass.",
            ),
            (
                "Land in the shade",
                touch::either(
                    ui.ctx(),
                    "You are pointing at a player in the Ranking, whose own land stays lit.",
                    "You have tapped a player in the Ranking, whose own land stays lit.",
                ),
            ),
            (
                "Names",
                "The side panel names the country under the pointer. Show › Country ids gives the numbers that robots use.",
            ),
        ],
    );
}

fn strategy(ui: &mut Ui, _: &mut Pictures<Grab>) {
    for (title, tip) in [
        (
            touch::either(
                ui.ctx(),
                "Look before you click",
                "Look before the second tap",
            ),
            "The preview is exact. A failed attack leaves every attacker with one army.",
        ),
        (
            "See who can strike",
            touch::either(
                ui.ctx(),
                "Press X before you move. Save a large country in danger before you take a small one.",
                "Switch on Wins and dangers in the panel. Save a large country in danger before you take a small one.",
            ),
        ),
        (
            "Take large, weak countries",
            "The reward for a conquest and all later growth go by size.",
        ),
        (
            "Keep your border short",
            "Join up your land and lean on mountains. Inland countries need no guard.",
        ),
        (
            "Keep inland countries growing",
            "A bold number no longer grows. Gather its armies and march them outward.",
        ),
        (
            "Attack from several sides",
            "Every neighbour of yours joins in, so a country that you surround falls cheaply.",
        ),
        (
            "Let rivals wear each other out",
            "Move in on whoever has just fought, and do not be the weakest on a border.",
        ),
        (
            "Look over the edge",
            "Your neighbours on the far side of the map are as close as any. Drag to see them.",
        ),
    ] {
        section(ui, title);
        prose(ui, tip);
    }
}

fn small_game(seats: usize, seed: u64) -> (Setup, Grab) {
    let mut options = GrabOptions::default();
    options.countries = 27;
    options.shape_width = 3;
    options.shape_height = 1;
    let seats = vec![Control::Robot; seats];
    let setup = Grab::setup(&options, &seats, seed.into()).expect("these options are valid");
    let game = Grab::start(&options, &setup, &seats, seed.into()).expect("the set-up is their own");
    (setup, game)
}

/// An opening with a move pointed out.
fn example(
    ui: &mut Ui,
    pictures: &mut Pictures<Grab>,
    name: &'static str,
    choose: fn(&GameView) -> Option<Move>,
) {
    pictures.show(ui, name, PICTURE_HEIGHT, || {
        let (setup, game) = small_game(2, 4);
        let view = game.snapshot();
        Picture {
            setup,
            hint: choose(&view),
            view,
        }
    });
}

/// A round with a won attack, a failed attack and a gather, as far as the position allows.
fn eventful_round() -> Picture<Grab> {
    let (setup, mut game) = small_game(3, 4);
    let wanted: [fn(MoveResult) -> bool; 3] = [
        |result| matches!(result, MoveResult::Conquered { .. }),
        |result| matches!(result, MoveResult::Repelled { .. }),
        |result| matches!(result, MoveResult::Gathered { .. }),
    ];
    for is_wanted in wanted {
        let view = game.snapshot();
        let apart = |chosen: &Move| {
            view.last_round()
                .all(|earlier| earlier.chosen.target() != chosen.target())
        };
        let result = |chosen: &Move| Sandbox::new(&view).play(chosen);
        let chosen = coach::best(&view, |chosen| {
            apart(chosen) && result(chosen).is_ok_and(is_wanted)
        });
        game.play(&chosen.unwrap_or(Move::Pass))
            .expect("clicks and passes are legal");
    }
    Picture {
        setup,
        view: game.snapshot(),
        hint: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_legend_shows_every_sort_of_arrow() {
        let results = Vec::from_iter(
            eventful_round()
                .view
                .last_round()
                .map(|played| played.result),
        );
        let [
            MoveResult::Conquered { .. },
            MoveResult::Repelled { .. },
            MoveResult::Gathered { .. },
        ] = results[..]
        else {
            panic!("{results:?}");
        };
    }
}
