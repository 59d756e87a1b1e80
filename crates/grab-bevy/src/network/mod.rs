//! Games with other machines: the forms and lobbies that lead to them, and the feeds that they are played from.

mod company;
mod guest;
mod host;
mod host_form;
mod join_form;
mod last_join;
mod lobby;

use std::time::{Duration, SystemTime};

use bevy_egui::egui::Ui;
use grab_net::Unfinished;

pub(crate) use self::host_form::HostForm;
use self::join_form::JoinForm;
use self::last_join::LastJoin;
use crate::games::with_board;
use crate::shell::draft::Draft;
use crate::shell::menu::entry;
use crate::shell::services::{Screen, Services};

/// Marks the games that a window hosts, among those of `grab-cli`.
const LABEL: &str = "window";
/// An unfinished game is brought up at the start only while it is this fresh.
const FRESH: Duration = Duration::from_secs(12 * 60 * 60);

/// Adds hosting and joining to the Game menu.
pub(crate) fn menu(ui: &mut Ui, screen: &dyn Screen, services: &mut Services) {
    // Only a running game with other machines minds being put aside.
    let is_free = screen.question(false).is_none();
    let mut chosen = |label| {
        let entry = ui.add_enabled_ui(is_free, |ui| entry(ui, label, "")).inner;
        entry
            .on_disabled_hover_text("Finish this game first, or leave it with New Game.")
            .clicked()
    };
    if chosen("Host a Game…") {
        with_board!(screen.kind(), B => services.open(HostForm::<B>::new(&Draft::remembered(&services.kit()), services)));
    }
    if chosen("Join a Game…") {
        services.open(JoinForm::new(services));
    }
    ui.separator();
}

/// Offers to go back to a game that was cut short. Nothing listens or connects until the player says so.
pub(crate) fn greet(services: &mut Services) {
    let is_fresh = |time: SystemTime| time.elapsed().is_ok_and(|age| age < FRESH);
    let hosted = Unfinished::list(&services.home)
        .0
        .into_iter()
        .find(|it| it.label() == LABEL && is_fresh(it.saved_at()));
    if let Some(saved) = hosted {
        with_board!(saved.game(), B => services.open(HostForm::<B>::new(&Draft::remembered(&services.kit()), services)));
    } else if LastJoin::saved_at(&services.home).is_some_and(is_fresh) {
        services.open(JoinForm::new(services));
    }
}
