//! The host form's list of the games that can be resumed.

use bevy_egui::egui::{Label, Ui};
use grab_net::Unfinished;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::ui::widgets;

/// The list.
pub(super) struct UnfinishedGames {
    games: Vec<Unfinished>,
    /// The index of the game whose Discard has been pressed once.
    to_discard: Option<usize>,
}

/// What the player has decided about a game, which has then left the list.
pub(super) enum Decision {
    Resume(Unfinished),
    Discard(Unfinished),
}

/// A row's buttons.
enum Pressed {
    Resume,
    Discard,
}

impl UnfinishedGames {
    pub(super) fn new(games: Vec<Unfinished>) -> Self {
        Self {
            games,
            to_discard: None,
        }
    }

    /// Lists a game again that could not be discarded.
    pub(super) fn put_back(&mut self, game: Unfinished) {
        self.games.push(game);
    }

    /// Shows the list, unless it is empty.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Decision> {
        if self.games.is_empty() {
            return None;
        }
        widgets::section(ui, "Unfinished");
        let mut pressed = None;
        for (index, saved) in self.games.iter().enumerate() {
            let is_asking = self.to_discard == Some(index);
            if let Some(button) = ui.horizontal(|ui| row(ui, saved, is_asking)).inner {
                pressed = Some((index, button));
            }
        }
        widgets::section(ui, "A new game");

        let (index, button) = pressed?;
        let was_asking = self.to_discard.take() == Some(index);
        match button {
            Pressed::Resume => Some(Decision::Resume(self.games.remove(index))),
            Pressed::Discard if was_asking => Some(Decision::Discard(self.games.remove(index))),
            Pressed::Discard => {
                self.to_discard = Some(index);
                None
            }
        }
    }
}

fn row(ui: &mut Ui, saved: &Unfinished, is_asking: bool) -> Option<Pressed> {
    widgets::from_right(ui, |ui| {
        let tip = format!(
            "Listen at {} again, with the same code. The guests' seats are kept.",
            saved.address()
        );
        let resume = ui.add(widgets::primary("Resume")).on_hover_text(tip);
        let discard = ui.button(if is_asking {
            "Really discard"
        } else {
            "Discard"
        });
        widgets::from_left(ui, |ui| ui.add(Label::new(summary(saved)).truncate()));
        if resume.clicked() {
            return Some(Pressed::Resume);
        }
        // A double click is no confirmation.
        (discard.clicked() && !discard.double_clicked()).then_some(Pressed::Discard)
    })
}

fn summary(saved: &Unfinished) -> String {
    let saved_at = Timestamp::try_from(saved.saved_at()).unwrap_or_default();
    let time = TimeZone::system()
        .to_datetime(saved_at)
        .strftime("%-d %b, %H:%M");
    let title = saved.game().title();
    let guests: Vec<_> = saved.guests().map(|seat| &*seat.name).collect();
    if guests.is_empty() {
        format!("{time} · {title}")
    } else {
        format!("{time} · {title} with {}", guests.join(", "))
    }
}
