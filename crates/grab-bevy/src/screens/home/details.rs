//! The card beside the campaign's grid and the calendar, which tells of the level or the day that is selected.

use bevy_egui::egui::{ScrollArea, Ui, UiBuilder};
use grab_play::stars::{MOST_STARS, StarRounds};
use grab_play::trophies::Trophy;
use grab_play::words::counted;

use super::page::main_button;
use crate::screens::challenges::Waiting;
use crate::ui::{stars, theme, widgets};

const GAP: f32 = 8.0;
/// The card's share of the page's width.
const SHARE: f32 = 0.34;

/// Divides a page into room for the grid, and room for the card.
pub(super) fn split(ui: &mut Ui) -> (Ui, Ui) {
    let (left, right) = ui.max_rect().split_left_right_at_fraction(1.0 - SHARE);
    let left = left.with_max_x(left.right() - GAP);
    (
        ui.new_child(UiBuilder::new().id_salt("grid").max_rect(left)),
        ui.new_child(UiBuilder::new().id_salt("card").max_rect(right)),
    )
}

/// The card, which scrolls if it must.
pub(super) fn card<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    let area = ScrollArea::vertical();
    area.show(ui, |ui| widgets::card(ui, content)).inner
}

/// What the stars take, and the player's best.
pub(super) fn goals(ui: &mut Ui, star_rounds: StarRounds, best: Option<&Trophy>) {
    ui.scope(|ui| {
        widgets::compact(ui);
        for count in (1..=MOST_STARS).rev() {
            ui.horizontal(|ui| {
                stars::show(ui, count, 7.0);
                ui.label(match star_rounds.last_round(count) {
                    Some(round) => format!("Win by round {round}"),
                    None => "Win".to_owned(),
                });
            });
        }
    });
    if let Some(best) = best {
        let help = if best.assisted { ", with help" } else { "" };
        let text = format!(
            "Your best: {}{help}",
            counted(best.rounds, "round", "rounds")
        );
        ui.label(widgets::strong(text).color(theme::colours(ui.ctx()).good));
    }
}

/// Returns whether it is pressed.
pub(super) fn play_button(ui: &mut Ui, waiting: Option<&Waiting>, best: Option<&Trophy>) -> bool {
    let (label, line) = match (waiting, best) {
        (Some(waiting), _) => ("Resume", format!("You are in round {}", waiting.round())),
        (None, Some(best)) if best.stars < MOST_STARS => {
            ("Play again", "For more stars".to_owned())
        }
        (None, Some(_)) => ("Play again", "Can you be quicker still?".to_owned()),
        (None, None) => ("Play", "Or press Enter".to_owned()),
    };
    main_button(ui, label, &line).clicked()
}
