//! Every screen of every game, on phones both ways round and on tablets.

use bevy::prelude::NextState;
use grab_core::Grab;
use grab_game::PlayerId;
use grab_play::challenge::Challenge;
use grab_play::games::archipelago::rules::Archipelago;
use grab_play::games::dots::rules::Dots;

use super::fitting::faults;
use super::harness::{Client, small_grab, usual};
use crate::feedback::Notice;
use crate::menus::help_page::GameHelp;
use crate::play::PlayRequest;
use crate::screens::challenges::PlayChallenge;
use crate::states::{Dialog, Page, Screen};
use crate::ui::{Egui, Fit};

/// Four phones and two tablets.
const SIZES: [[f32; 2]; 6] = [
    [360.0, 640.0],
    [640.0, 360.0],
    [390.0, 844.0],
    [844.0, 390.0],
    [768.0, 1024.0],
    [1024.0, 768.0],
];

/// Goes from screen to screen, and notes what is wrong with each.
struct Tour {
    client: Client,
    size: [f32; 2],
    faults: Vec<String>,
}

impl Tour {
    fn check(&mut self, screen: &str) {
        self.client.settle();
        for fault in faults(&self.client) {
            self.faults
                .push(format!("{:?}, {screen}: {fault}", self.size));
        }
    }

    /// Taps some buttons, and checks the screen after each.
    fn tap(&mut self, buttons: &[&str]) {
        for button in buttons {
            self.client.tap(button);
            self.check(button);
        }
    }

    /// The same for those of them that are there.
    fn tap_any(&mut self, buttons: &[&str]) {
        for button in buttons {
            let mut items = self.client.probe().items.iter();
            if items.any(|item| item.clickable && item.name == *button) {
                self.tap(&[button]);
            }
        }
    }

    fn open(&mut self, dialog: Dialog) {
        self.client.app.insert_resource(NextState::Pending(dialog));
        self.check(&format!("{dialog:?}"));
    }

    fn go_to(&mut self, screen: Screen) {
        self.client.app.insert_resource(NextState::Pending(screen));
        self.check(&format!("{screen:?}"));
    }

    fn live_game<G: GameHelp>(&mut self) {
        // egui lets lists be dragged once it has seen a finger.
        self.client.tap("Panel");
        self.tap(&["Panel"]);
        self.tap(&[
            "Choose a game",
            "Choose a game",
            "Game menu",
            "See it think",
            "Close",
        ]);
        self.tap(&["Panel"]);
        self.tap_any(&["Trace", "Map", "Wins and dangers", "Contracts (0)", "Log"]);
        self.tap(&["Panel", "Hint"]);
        self.client
            .run_until(|client| client.live::<G>().hint().is_some());
        self.check("a hint");
        self.tap(&["Play it"]);
    }

    fn dialogs<G: GameHelp>(&mut self) {
        self.open(Dialog::Options);
        self.tap(&["Cancel"]);
        self.open(Dialog::Help);
        for page in G::PAGES {
            self.tap(&[page.title]);
        }
        self.tap(&["Touch", "More", "Close"]);
        for dialog in [Dialog::Settings, Dialog::Share] {
            self.open(dialog);
            self.tap(&["Close"]);
        }
        self.client
            .send(Notice::new("A notice", "It is long. ".repeat(100)));
        self.check("a notice");
        self.tap(&["OK"]);
    }

    fn ending(&mut self) {
        self.tap(&["Game menu", "Resign…", "Resign"]);
        // In Archipelago the robots play on to the end.
        while self.client.fact("result").is_empty() {
            self.client.after(2_000);
        }
        self.check("the result");
        self.tap(&["Close", "Result"]);
        self.client.tap("Watch");
        self.check("a replay");
        self.tap(&["A round on", "Play from here", "Play from here", "Panel"]);
        self.tap_any(&["See it think", "Review"]);
        self.client.find("Back to game");
        self.tap(&["Panel", "Back to game"]);
        self.open(Dialog::History);
        self.tap(&["Delete…", "Cancel", "Win rates", "Close"]);
    }

    fn home_and_levels<G: GameHelp>(&mut self) {
        self.tap(&["Home", "Daily", "← Home"]);
        for page in [Page::Friends, Page::Robots, Page::Front] {
            self.go_to(Screen::Home(G::KIND, page));
        }
        if G::campaign().len() > 1 {
            self.go_to(Screen::Home(G::KIND, Page::Campaign));
        }
        for level in [0, 6].into_iter().filter_map(Challenge::of_level::<G>) {
            self.client.send(PlayChallenge(G::KIND, level));
            self.check("a level");
            self.client.send(PlayRequest::Resign(PlayerId(0)));
            self.check("a level that is lost");
        }
    }
}

fn every_screen_fits<G: GameHelp>() {
    let mut faults = Vec::new();
    for size in SIZES {
        let mut tour = Tour {
            client: Client::start(usual::<G>()).on_touch_screen(size),
            size,
            faults,
        };
        tour.live_game::<G>();
        tour.dialogs::<G>();
        tour.ending();
        tour.home_and_levels::<G>();
        faults = tour.faults;
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_screen_of_grab_fits() {
    every_screen_fits::<Grab>();
}

#[test]
fn every_screen_of_dots_fits() {
    every_screen_fits::<Dots>();
}

#[test]
fn every_screen_of_archipelago_fits() {
    every_screen_fits::<Archipelago>();
}

#[test]
fn the_layout_goes_by_points_and_so_follows_the_ui_scale() {
    let mut client = Client::start(small_grab(1, 1));
    let fit = |client: &Client| Fit::of(client.app.world().resource::<Egui>());
    assert_eq!(fit(&client), Fit::Large);
    client.settings().ui_scale = 3.0;
    client.settle();
    client.settle();
    assert_eq!(fit(&client), Fit::Sideways);
    assert_eq!(client.board_area().height(), 360.0);
}

#[test]
fn the_sheet_leaves_the_setting_for_the_side_panel_alone() {
    let mut client = Client::start(small_grab(1, 1)).on_touch_screen([390.0, 844.0]);
    let whole = client.board_area();
    assert!(!client.shows("Ranking"));
    client.tap("Panel");
    assert!(client.shows("Ranking") && !client.covers_board("Ranking"));
    client.tap("Panel");
    assert_eq!(client.board_area(), whole);
    assert!(client.settings().panel);
}
