//! The card beside the campaign's grid and the calendar, which tells of the level or the day that is selected.

use bevy_egui::egui::{Frame, Panel, ScrollArea, Ui, UiBuilder};
use grab_play::stars::{MOST_STARS, StarRounds};
use grab_play::trophies::Trophy;
use grab_play::words::counted;

use super::page::{BUTTON_HEIGHT, main_button};
use crate::screens::challenges::Waiting;
use crate::ui::{Fit, fit, layout, stars, theme, touch, widgets};

const GAP: f32 = 8.0;
/// The card's share of the page's width.
const SHARE: f32 = 0.34;
const SIDEWAYS_SHARE: f32 = 0.44;
/// In an upright window the card lies below, and is this high.
const UPRIGHT_HEIGHT: f32 = 250.0;

/// Divides a page into room for the grid, and room for the card.
pub(super) fn split(ui: &mut Ui) -> (Ui, Ui) {
    let page = ui.max_rect();
    let beside = |share: f32| {
        let (left, right) = page.split_left_right_at_fraction(1.0 - share);
        (left.with_max_x(left.right() - GAP), right)
    };
    let (grid, card) = match Fit::of(ui.ctx()) {
        Fit::Large => beside(SHARE),
        Fit::Sideways => beside(SIDEWAYS_SHARE),
        Fit::Upright => {
            let height = UPRIGHT_HEIGHT.min(page.height() / 2.0);
            let (top, bottom) = page.split_top_bottom_at_y(page.bottom() - height);
            (top.with_max_y(top.bottom() - GAP), bottom)
        }
    };
    (
        ui.new_child(UiBuilder::new().id_salt("grid").max_rect(grid)),
        ui.new_child(UiBuilder::new().id_salt("card").max_rect(card)),
    )
}

/// The card, which scrolls if it must.
pub(super) fn card<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    let area = ScrollArea::vertical();
    area.show(ui, |ui| widgets::card(ui, content)).inner
}

/// The same with a main `button` at its end. In a small window that stays under the thumb while the rest scrolls.
pub(super) fn card_with_button(
    ui: &mut Ui,
    content: impl FnOnce(&mut Ui),
    button: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    if !fit::is_small(ui.ctx()) {
        return card(ui, |ui| {
            content(ui);
            button(ui)
        });
    }
    let foot = Panel::bottom("main button")
        .resizable(false)
        .exact_size(BUTTON_HEIGHT + GAP)
        .show_separator_line(false)
        .frame(Frame::NONE);
    let pressed = foot.show(ui, |ui| {
        ui.add_space(GAP);
        button(ui)
    });
    widgets::card(ui, |ui| layout::scrolling(ui, "card", content));
    pressed.inner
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
        (None, None) => (
            "Play",
            touch::either(ui.ctx(), "Or press Enter", "Win it for up to three stars").to_owned(),
        ),
    };
    main_button(ui, label, &line).clicked()
}
