//! The bar under a live game: whose turn it is on the left, and the buttons on the right.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Label, Slider, Ui, vec2};
use grab_game::View;
use grab_game::text::plain;
use grab_play::history::{History, Verdict};
use grab_play::pace::Autoplay;
use grab_play::players::YOU;
use grab_play::session::EarlyEnd;
use grab_play::settings::SLOWEST_PACE;
use grab_play::stars::StarRounds;
use grab_play::words::counted;

use super::ending::GameOver;
use super::exercise::WaysOn;
use crate::board::{ClientGame, Cursor};
use crate::play::{
    Confirm, HintCard, Live, MoveWanted, PendingHint, PlayRequest, take_back, take_hint,
    toggle_autoplay,
};
use crate::storage::{PastGames, UserSettings};
use crate::ui::layout::{self, GameButtons};
use crate::ui::{Fit, RootUi, Tip, emblem, fit, slider, stars, theme, touch, widgets};

/// The seconds that a round of Autoplay can take.
const SPEED_NOTCHES: [f32; 8] = [SLOWEST_PACE, 1.5, 1.0, 0.5, 0.3, 0.2, 0.1, 0.0];
/// In a small window the status has a line of this height above the buttons.
const STATUS_LINE: f32 = 22.0;
const BELOW_STATUS_LINE: f32 = 4.0;

/// Lays the bar out, and leaves it to the game for its own buttons.
pub(super) fn begin<G: ClientGame>(
    mut root: ResMut<RootUi>,
    live: Res<Live<G>>,
    mut game_over: Query<&mut GameOver<G>>,
    history: Res<PastGames>,
    mut buttons: ResMut<GameButtons>,
    mut ways_on: WaysOn,
) {
    let is_small = fit::is_small(root.ctx());
    let mut height = layout::bar_height(root.ctx());
    if is_small {
        height += STATUS_LINE + BELOW_STATUS_LINE;
    }
    layout::bottom_bar(&mut root, "status", height, |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if is_small {
            ui.spacing_mut().item_spacing = vec2(4.0, BELOW_STATUS_LINE);
            ui.scope(|ui| {
                ui.spacing_mut().interact_size.y = STATUS_LINE;
                ui.spacing_mut().item_spacing.x = 6.0;
                ui.horizontal(|ui| status(ui, &live, &history));
            });
            // Four buttons fit the narrowest bar, and a wider one makes them easier to hit.
            ui.spacing_mut().button_padding.x = ((ui.available_width() - 230.0) / 8.0)
                .clamp(7.0, 24.0)
                .floor();
        }
        widgets::from_right(ui, |ui| {
            let Ok(mut game_over) = game_over.get_mut(live.board) else {
                buttons.open(ui, live.board);
                return;
            };
            if live.exercise().is_some() {
                ways_on.buttons(ui, &live);
            } else if ui.add(widgets::primary("Result")).clicked() {
                game_over.is_shown = true;
            }
            if !is_small {
                widgets::from_left(ui, |ui| status(ui, &live, &history));
            }
        });
    });
}

/// Adds the rest to the bar of a running game.
pub(super) fn finish<G: ClientGame>(
    mut buttons: ResMut<GameButtons>,
    mut controls: Controls<G>,
    history: Res<PastGames>,
) {
    let Some(ui) = buttons.of(controls.live.board) else {
        return;
    };
    if controls.live.early_end() == Some(EarlyEnd::Surrender)
        && ui.add(widgets::primary("Accept surrender")).clicked()
    {
        controls.commands.write_message(PlayRequest::EndEarly);
    }
    if controls.live.is_paced() {
        controls.pace(ui);
    }
    if controls.live.may_be_helped() && !controls.live.pace.is_running() {
        controls.help(ui);
    }
    // A phone's bar needs that room for the pace while nobody plays.
    let is_crowded = fit::is_small(ui.ctx())
        && (controls.live.pace.is_running() || !controls.live.is_attended());
    if controls.live.has_take_back() && !is_crowded {
        let tip = "Take back the last move (Backspace)";
        if widgets::action(ui, controls.live.may_take_back(), "Take back", tip) {
            take_back(&mut controls.commands, &controls.live);
        }
    }
    if !fit::is_small(ui.ctx()) {
        widgets::from_left(ui, |ui| status(ui, &controls.live, &history));
    }
}

fn status<G: ClientGame>(ui: &mut Ui, live: &Live<G>, history: &History) {
    turn(ui, live);
    let round = live.view().round();
    let Some(star_rounds) = StarRounds::of::<G>(&live.attempt) else {
        let mut parts = vec![format!("Round {round}")];
        if let Some(par) = live.attempt.par {
            parts.push(format!("par {par}"));
        }
        if let Some(best) = history.best(&live.attempt.code, None) {
            parts.push(format!("best {best}"));
        }
        ui.add(Label::new(parts.join(" · ")).truncate());
        return;
    };
    let is_exercise = live.exercise().is_some();
    if !is_exercise {
        ui.label(format!("Round {round}"));
    }
    if live.is_over() || live.is_guided() {
        return;
    }
    if is_exercise {
        let turns = counted((star_rounds.par + 1).saturating_sub(round), "turn", "turns");
        ui.label(format!("{turns} left"));
    }
    let in_reach = star_rounds.stars(round, live.attempt.assisted);
    stars::show(ui, in_reach, 8.0).tip("The stars that a win would earn now");
    let is_small = fit::is_small(ui.ctx());
    let condition = match star_rounds.last_round(in_reach) {
        _ if live.attempt.assisted && is_small => "with help".to_owned(),
        _ if live.attempt.assisted => "since you had help".to_owned(),
        _ if is_exercise && is_small => "unaided".to_owned(),
        _ if is_exercise => "if you solve it without help".to_owned(),
        Some(last) if is_small => format!("by round {last}"),
        Some(last) => format!("if you win by round {last}"),
        None => "if you win".to_owned(),
    };
    ui.add(Label::new(widgets::faint(condition)).truncate());
}

/// Whose turn it is.
fn turn<G: ClientGame>(ui: &mut Ui, live: &Live<G>) {
    let colours = theme::colours(ui.ctx());
    let Some(seat) = live.view().turn() else {
        let text = match (live.exercise(), live.verdict()) {
            (None, _) => "Game over",
            (Some(_), Verdict::Won) => "Solved",
            (Some(_), _) => "Not solved",
        };
        layout::chip(ui, colours.ink, text);
        return;
    };
    if live.pace.is_running() && !live.shows_thoughts() {
        let text = if live.is_attended() {
            "Passing for you"
        } else {
            "Playing"
        };
        layout::chip(ui, colours.accent, text);
        return;
    }
    let player = &live.players()[seat.index()];
    // A phone's line has to leave room for the round and the stars.
    let name = if fit::is_small(ui.ctx()) {
        plain(&player.name, 14)
    } else {
        player.name.clone()
    };
    let text = match name {
        name if name == YOU => "Your turn".to_owned(),
        name if player.is_local => format!("Your turn, {name}"),
        name => format!("{name} to move"),
    };
    let colour = theme::colour(player.colour);
    if Fit::of(ui.ctx()) != Fit::Sideways {
        emblem::show(ui, seat, colour);
    }
    layout::chip(ui, colour, &text);
}

/// The buttons that every game has.
#[derive(SystemParam)]
pub(super) struct Controls<'w, 's, G: ClientGame> {
    commands: Commands<'w, 's>,
    live: ResMut<'w, Live<G>>,
    settings: ResMut<'w, UserSettings>,
    pending_hints: Query<'w, 's, (), With<PendingHint<G>>>,
    hinted_cursors: Query<'w, 's, &'static mut Cursor, With<HintCard>>,
}

impl<G: ClientGame> Controls<'_, '_, G> {
    fn pace(&mut self, ui: &mut Ui) {
        let live = &mut self.live;
        let (label, tip) = if live.is_attended() && !live.is_robot_held() {
            ("Pass", "Make no move this round (Space)")
        } else if live.is_robot_held() {
            ("Next Step", "Let the robot on turn move (Space)")
        } else {
            ("Next Step", "Play one round (Space)")
        };
        if widgets::action(ui, live.may_step(), label, tip) {
            self.commands.write_message(PlayRequest::NextStep);
        }
        // A phone's bar leaves it to the menu until it is in use.
        let is_in_menu = fit::is_small(ui.ctx()) && live.is_attended() && !live.pace.is_running();
        if !live.may_be_helped() || is_in_menu {
            return;
        }
        let autoplay = ui.add(Button::new("Autoplay").selected(live.pace.is_running()));
        if autoplay
            .tip("Play round after round, passing for you (A)")
            .clicked()
        {
            toggle_autoplay(&mut self.commands, live);
        }
        if live.pace.is_running() || !live.is_attended() {
            let is_rush = live.pace.autoplay == Autoplay::Rush;
            let seconds = if is_rush { 0.0 } else { self.settings.pace };
            if let Some(seconds) = speed_slider(ui, seconds) {
                self.settings.pace = seconds;
                if is_rush {
                    live.pace.autoplay = Autoplay::On;
                }
            }
        }
    }

    fn help(&mut self, ui: &mut Ui) {
        let Some(me) = self.live.me() else {
            return;
        };
        // A finger has no Enter.
        if touch::is_in_use(ui.ctx())
            && let Ok(mut cursor) = self.hinted_cursors.get_mut(self.live.board)
            && let Some(hint) = self.live.hint()
        {
            let button = widgets::with_tip(ui, true, "Play it", "Make the move of the hint");
            if button.clicked() {
                self.commands.write_message(MoveWanted::<G>(hint.clone()));
                cursor.lift();
            }
            return;
        }
        let cost = match self.live.attempt.challenge {
            Some(_) if self.live.are_hints_free() => "In this game hints cost nothing.",
            Some(_) => "A win with hints earns one star.",
            None => "A game with hints sets no personal best.",
        };
        let adviser = match self.live.exercise() {
            Some(_) => "the coach",
            None => G::ADVISER,
        };
        let tip = format!("Show the move that {adviser} would make (H). {cost}");
        let is_open = self.live.acting().is_some() && self.pending_hints.is_empty();
        let hint = widgets::with_tip(ui, is_open, "Hint", &tip);
        // The button can come up under a double click whose first half began this game.
        if hint.clicked() && !hint.double_clicked() && !hint.triple_clicked() {
            take_hint(&mut self.commands, &self.live);
        }
        if G::FINISH_IS_EARNED
            && !fit::is_small(ui.ctx())
            && self.live.why_cannot_finish(me).is_none()
            && self.live.early_end().is_none()
            && widgets::action(ui, true, "Finish for me", "Hand your seat to a robot (F)")
        {
            self.commands.write_message(Confirm::<G>::finish_for(me));
        }
    }
}

/// A slider from the slowest pace on the left to as fast as possible on the right. Returns the pace that it is moved to.
fn speed_slider(ui: &mut Ui, seconds: f32) -> Option<f32> {
    let mut notch = SPEED_NOTCHES
        .iter()
        .position(|&notch| notch <= seconds)
        .unwrap_or(0);
    let text = if seconds > 0.0 {
        format!("{seconds} s a round")
    } else {
        "as fast as possible".to_owned()
    };
    if !fit::is_small(ui.ctx()) {
        ui.add_sized(vec2(112.0, 20.0), Label::new(widgets::faint(text)));
    }
    ui.spacing_mut().slider_width = 90.0;
    let slider = Slider::new(&mut notch, 0..=SPEED_NOTCHES.len() - 1);
    let slider = ui
        .allocate_ui(vec2(90.0, ui.spacing().interact_size.y), |ui| {
            slider::rail(ui, slider)
        })
        .inner;
    widgets::named(slider, "Speed")
        .changed()
        .then_some(SPEED_NOTCHES[notch])
}
