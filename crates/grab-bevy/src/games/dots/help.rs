//! The pages of Help for Dots.

use bevy_egui::egui::Ui;
use grab_play::games::dots::rules::{Dots, DotsSetup, DotsView, Move, Point, Rules, Side};

use crate::board::{Picture, Pictures};
use crate::menus::help_page::{GameHelp, HelpPage};
use crate::ui::widgets::section;

impl GameHelp for Dots {
    const PAGES: &'static [HelpPage<Self>] = &[
        HelpPage {
            title: "How to play",
            show: rules,
        },
        HelpPage {
            title: "Mania and Classic",
            show: rule_sets,
        },
        HelpPage {
            title: "Strategy",
            show: strategy,
        },
    ];
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("Arrow keys", "Move the cursor"),
        ("Enter", "Place a dot there"),
        ("G", "Ground (Classic)"),
        ("+ and −, wheel", "Zoom"),
        ("Drag", "Pan"),
        ("C or 0", "Show the whole page"),
    ];
}

const PICTURE_HEIGHT: f32 = 130.0;

/// A position, and the first side's move in it.
struct Example {
    /// The names of its two pictures.
    names: [&'static str; 2],
    rules: Rules,
    picture: &'static str,
    chosen: Move,
}

const fn dot(x: u8, y: u8) -> Move {
    Move::Place(Point::new(x, y))
}

const ENCIRCLING: Example = Example {
    names: ["encircling", "encircling, after"],
    rules: Rules::Mania,
    picture: "......... ...XXX... ..XOO..O. ...XXX... .........",
    chosen: dot(6, 2),
};
const RETAKING: Example = Example {
    names: ["retaking", "retaking, after"],
    rules: Rules::Mania,
    picture: "....X.... ...XOX... ..XOxO... ...XOX... ....X....",
    chosen: dot(6, 2),
};
const HOUSE: Example = Example {
    names: ["house", "house, after"],
    rules: Rules::Classic,
    picture: "......... ...OO.... ..O..O.X. ...OO.... .........",
    chosen: dot(3, 2),
};
const GROUNDING: Example = Example {
    names: ["grounding", "grounding, after"],
    rules: Rules::Classic,
    picture: "..X...... ..XXX..O. .XooX.O.. ..XX..X.. .........",
    chosen: Move::Ground,
};
const DOUBLE_THREAT: Example = Example {
    names: ["double threat", "double threat, after"],
    rules: Rules::Classic,
    picture: "......... ...X.X... ..XO.OX.. ......... .........",
    chosen: dot(4, 2),
};

fn rules(ui: &mut Ui, pictures: &mut Pictures<Dots>) {
    ui.label(
        "Take turns to put a dot on a free crossing of the page. Wall in your rival's dots to capture them. The \
         higher score wins.",
    );
    section(ui, "Encircle");
    ui.label(
        "Your dots join up with their neighbours, diagonally too. When they close round an enemy dot, all inside \
         becomes your base: its dots are dead, and no more can go there. A dot on the edge can never be captured.",
    );
    ENCIRCLING.show(ui, pictures);
    section(ui, "Take it back");
    ui.label("A base can itself be encircled. Your dots in it then stop counting for your rival, but they stay dead.");
    RETAKING.show(ui, pictures);
    section(ui, "Houses");
    ui.label("A wall with no enemy dot inside is a house. It scores nothing, but a dot that steps into it is lost.");
    HOUSE.show(ui, pictures);
}

fn rule_sets(ui: &mut Ui, pictures: &mut Pictures<Dots>) {
    section(ui, "Mania");
    ui.label(
        "Each encirclement earns an extra dot. Every point in your bases counts, unless the options say that only \
         captured dots do. The game ends when no point is free.",
    );
    section(ui, "Ending early");
    ui.label(
        "Two people can agree to end with End game. Against a robot that is offered once the winner is certain: one \
         side has more in bases tied to the edge than the other could ever reach. The score stays as it stands.",
    );
    section(ui, "Classic");
    ui.label(
        "Turns strictly alternate, and only captured dots count. Instead of moving you may ground, which ends the \
         game. Your dots with a path to the edge, straight and not diagonal, over your own dots and bases, are safe. \
         The others count as captured. Here blue grounds and wins 2 : 1.",
    );
    GROUNDING.show(ui, pictures);
    section(ui, "Other programs");
    ui.label("Games open from SGF files, as the public Dots servers write them, and can be exported as SGF.");
}

fn strategy(ui: &mut Ui, pictures: &mut Pictures<Dots>) {
    section(ui, "Threaten twice");
    ui.label("One threat is parried. Look for the dot that makes two.");
    DOUBLE_THREAT.show(ui, pictures);
    for (title, tip) in [
        (
            "Walls go diagonally, escapes do not",
            "Two of your dots that only touch at a corner can be captured apart.",
        ),
        (
            "Do not run in vain",
            "Follow a chase to its end first. If it meets an enemy dot, each step adds to the loss.",
        ),
        (
            "Reach the edge",
            "A group with a straight path of dots to the edge is safe for good.",
        ),
        (
            "In Mania, think big",
            "Empty points count too. One enemy dot inside a wide wall makes all of it yours.",
        ),
    ] {
        section(ui, title);
        ui.label(tip);
    }
}

impl Example {
    fn before(&self) -> DotsView {
        DotsView::from_picture(self.rules, self.picture, Side::First)
            .expect("the examples are boards")
    }

    fn after(&self) -> DotsView {
        self.before()
            .after(self.chosen)
            .expect("the examples' moves are legal")
    }

    /// The position with its move pointed out, and beside it what comes of it.
    fn show(&self, ui: &mut Ui, pictures: &mut Pictures<Dots>) {
        let [before, after] = self.names;
        // A hint to ground would cross the loose dots out already.
        let hint = (self.chosen != Move::Ground).then_some(self.chosen);
        ui.columns_const(|[left, right]| {
            pictures.show(left, before, PICTURE_HEIGHT, || {
                picture(self.before(), hint)
            });
            pictures.show(right, after, PICTURE_HEIGHT, || picture(self.after(), None));
        });
    }
}

fn picture(view: DotsView, hint: Option<Move>) -> Picture<Dots> {
    Picture {
        setup: DotsSetup::default(),
        view,
        hint,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_examples_show_what_their_texts_say() {
        assert_eq!(
            [ENCIRCLING, RETAKING, HOUSE, GROUNDING].map(|example| example.after().scores()),
            [[3, 0], [5, 0], [0, 1], [2, 1]]
        );
        assert_eq!(
            DOUBLE_THREAT.after().board().threats(Side::First).count(),
            2
        );
    }
}
