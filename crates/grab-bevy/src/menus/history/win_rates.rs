//! The player's win rate against each line-up.

use bevy_egui::egui::{Label, ProgressBar, Ui, vec2};
use grab_game::text::plain;
use grab_play::history::{History, Tally, game_title};

use crate::ui::{fit, theme, widgets};

/// One line of the tab.
pub(super) struct Rate {
    game: String,
    line_up: String,
    tally: Tally,
}

pub(super) fn of(history: &History) -> Vec<Rate> {
    let rate = |((game, line_up), tally)| Rate {
        game: game_title(game),
        line_up: plain(line_up, 300),
        tally,
    };
    history.tallies().into_iter().map(rate).collect()
}

pub(super) fn show(ui: &mut Ui, rates: &[Rate]) {
    ui.label(widgets::faint(
        "Only games that you played to the end unaided count. Campaign levels, the lesson, games with help and games \
         in which a seat was taken over are left out.",
    ));
    if rates.is_empty() {
        ui.label("Finish a game against robots, and your win rate will be shown here.");
    }
    for rate in rates {
        if fit::is_upright(ui.ctx()) {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.horizontal(|ui| opponents(ui, rate));
            ui.horizontal(|ui| widgets::from_right(ui, |ui| figures(ui, rate)));
        } else {
            ui.horizontal(|ui| {
                widgets::from_right(ui, |ui| {
                    figures(ui, rate);
                    widgets::from_left(ui, |ui| opponents(ui, rate));
                });
            });
        }
    }
}

fn figures(ui: &mut Ui, rate: &Rate) {
    let Tally { won, played } = rate.tally;
    let share = won as f32 / played as f32;
    let figures = format!("{:.0} % ({won} of {played})", 100.0 * share);
    ui.add_sized(vec2(130.0, 20.0), Label::new(figures));
    let colours = theme::colours(ui.ctx());
    ui.visuals_mut().extreme_bg_color = colours.sand;
    // A bar is never shorter than it is high.
    let fill = if won == 0 {
        colours.sand
    } else {
        colours.accent
    };
    let bar = ProgressBar::new(share)
        .desired_width(140.0)
        .desired_height(10.0)
        .fill(fill);
    ui.add(bar);
}

fn opponents(ui: &mut Ui, rate: &Rate) {
    ui.label(widgets::strong(&rate.game));
    ui.add(Label::new(&rate.line_up).truncate());
}
