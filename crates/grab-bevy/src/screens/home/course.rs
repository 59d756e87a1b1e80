//! The buttons of the front page that lead to a game's campaign, its lessons or its guided game.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use grab_play::Playable;
use grab_play::campaign::Course;
use grab_play::challenge::Challenge;
use grab_play::stars::MOST_STARS;

use super::continuing::NextGame;
use super::page::big_button;
use crate::screens::challenges::PlayChallenge;
use crate::states::{Page, Screen};
use crate::ui::{Tip, widgets};

/// The button in the main menu, for a game that has levels.
pub(super) fn menu_button<G: Playable>(ui: &mut Ui, commands: &mut Commands, next_game: &NextGame) {
    let levels = G::campaign();
    let stars = next_game.trophies.campaign_stars::<G>();
    let all_stars = levels.len() * usize::from(MOST_STARS);
    let title = match G::COURSE {
        Course::Campaign => "Campaign",
        Course::Lessons => "Lessons",
        Course::GuidedGame => &levels[0].name,
    };
    let line = match G::COURSE {
        Course::GuidedGame => {
            let guided = Challenge::Level(levels[0].id.clone());
            match next_game.round_of(G::KIND, &guided) {
                Some(round) => format!("Go on with it, in round {round}"),
                None if stars > 0 => "Finished. Play it again if you like".to_owned(),
                None => levels[0].idea.clone(),
            }
        }
        _ if stars > 0 => format!("{stars} of {all_stars} stars"),
        Course::Campaign => format!("{} levels of {}", levels.len(), G::TITLE),
        Course::Lessons => format!("Learn {} in {} short steps", G::TITLE, levels.len()),
    };
    if big_button(ui, title, &line).clicked() {
        open::<G>(commands);
    }
}

/// The button on a game's card, if the game has levels. It goes straight to the next one.
pub(super) fn card_button<G: Playable>(ui: &mut Ui, commands: &mut Commands, next_game: &NextGame) {
    if G::campaign().is_empty() {
        return;
    }
    let next = next_game
        .trophies
        .next_level::<G>()
        .and_then(Challenge::of_level::<G>);
    let mut button = widgets::named(ui.button("Learn"), &format!("Learn {}", G::TITLE));
    if let Some(next) = &next {
        let title = next.title::<G>();
        button = button.tip(match next_game.round_of(G::KIND, next) {
            Some(round) => format!("{title}: go on in round {round}"),
            None => title,
        });
    }
    if !button.clicked() {
        return;
    }
    match next {
        Some(next) => {
            commands.write_message(PlayChallenge(G::KIND, next));
        }
        None => open::<G>(commands),
    }
}

/// Shows the page of the levels, or starts the guided game.
fn open<G: Playable>(commands: &mut Commands) {
    if G::COURSE != Course::GuidedGame {
        commands.set_state(Screen::Home(G::KIND, Page::Campaign));
    } else if let Some(guided) = Challenge::of_level::<G>(0) {
        commands.write_message(PlayChallenge(G::KIND, guided));
    }
}
