//! The bar under a live game: whose turn it is on the left, and the buttons on the right.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Label, Slider, Ui, vec2};
use grab_game::View;
use grab_play::history::History;
use grab_play::pace::Autoplay;
use grab_play::players::YOU;
use grab_play::settings::SLOWEST_PACE;

use super::ending::GameOver;
use crate::board::ClientGame;
use crate::play::{Confirm, Live, PendingHint, PlayRequest};
use crate::storage::{PastGames, UserSettings};
use crate::ui::layout::{self, GameButtons};
use crate::ui::{RootUi, theme, widgets};

/// The seconds that a round of Autoplay can take.
const SPEED_NOTCHES: [f32; 8] = [SLOWEST_PACE, 1.5, 1.0, 0.5, 0.3, 0.2, 0.1, 0.0];

/// On the live board, once "Finish for me" has been unavailable. A game that always allows it gets no button for it.
#[derive(Component)]
pub(super) struct FinishWasClosed;

/// Lays the bar out, and leaves it to the game for its own buttons.
pub(super) fn begin<G: ClientGame>(
    mut root: ResMut<RootUi>,
    live: Res<Live<G>>,
    mut game_over: Query<&mut GameOver<G>>,
    history: Res<PastGames>,
    mut buttons: ResMut<GameButtons>,
) {
    layout::bottom_bar(&mut root, "status", layout::BAR_HEIGHT, |ui| {
        widgets::from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let Ok(mut game_over) = game_over.get_mut(live.board) else {
                buttons.open(ui, live.board);
                return;
            };
            if ui.add(widgets::primary("Result")).clicked() {
                game_over.is_shown = true;
            }
            widgets::from_left(ui, |ui| status(ui, &live, &history));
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
    if controls.live.is_paced() {
        controls.pace(ui);
    }
    if controls.live.may_be_helped() && !controls.live.pace.is_running() {
        controls.help(ui);
    }
    widgets::from_left(ui, |ui| status(ui, &controls.live, &history));
}

fn status<G: ClientGame>(ui: &mut Ui, live: &Live<G>, history: &History) {
    match live.view().turn().map(|seat| &live.players()[seat.index()]) {
        None => layout::chip(ui, theme::INK, "Game over"),
        Some(_) if live.pace.is_running() && !live.shows_thoughts() => {
            layout::chip(ui, theme::ACCENT, "Playing")
        }
        Some(player) => {
            let text = match &player.name {
                name if name == YOU => "Your turn".to_owned(),
                name if player.is_local => format!("Your turn, {name}"),
                name => format!("{name} to move"),
            };
            layout::chip(ui, theme::colour(player.colour), &text);
        }
    }
    let mut parts = vec![format!("Round {}", live.view().round())];
    if let Some(par) = live.attempt.par {
        parts.push(format!("par {par}"));
    }
    if let Some(best) = history.best(&live.attempt.code, None) {
        parts.push(format!("best {best}"));
    }
    ui.add(Label::new(parts.join(" · ")).truncate());
}

/// The buttons that every game has.
#[derive(SystemParam)]
pub(super) struct Controls<'w, 's, G: ClientGame> {
    commands: Commands<'w, 's>,
    live: ResMut<'w, Live<G>>,
    settings: ResMut<'w, UserSettings>,
    pending_hints: Query<'w, 's, (), With<PendingHint<G>>>,
    finish_was_closed: Query<'w, 's, (), With<FinishWasClosed>>,
}

impl<G: ClientGame> Controls<'_, '_, G> {
    fn pace(&mut self, ui: &mut Ui) {
        let live = &mut self.live;
        let tip = if live.is_attended() {
            "Pass, and let each robot move once (Space)"
        } else {
            "Play one round (Space)"
        };
        if widgets::action(ui, live.may_step(), "Next Step", tip) {
            self.commands.write_message(PlayRequest::NextStep);
        }
        if !live.may_be_helped() {
            return;
        }
        let autoplay = ui.add(Button::new("Autoplay").selected(live.pace.is_running()));
        if autoplay
            .on_hover_text("Play round after round, passing for you (A)")
            .clicked()
        {
            self.commands.write_message(PlayRequest::ToggleAutoplay);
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
        let tip = format!(
            "Show the move that {} would make (H). A game with hints sets no personal best.",
            G::ADVISER
        );
        if widgets::action(
            ui,
            self.live.acting().is_some() && self.pending_hints.is_empty(),
            "Hint",
            &tip,
        ) {
            self.commands.write_message(PlayRequest::Hint);
        }
        let is_open = self.live.why_cannot_finish(me).is_none();
        let was_closed = self.finish_was_closed.contains(self.live.board);
        if !is_open && !was_closed {
            self.commands
                .entity(self.live.board)
                .insert(FinishWasClosed);
        }
        if is_open
            && was_closed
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
    ui.add_sized(vec2(112.0, 20.0), Label::new(widgets::faint(text)));
    ui.spacing_mut().slider_width = 90.0;
    let slider = Slider::new(&mut notch, 0..=SPEED_NOTCHES.len() - 1).show_value(false);
    let slider = ui.allocate_ui(vec2(90.0, 28.0), |ui| ui.add(slider)).inner;
    widgets::named(slider, "Speed")
        .changed()
        .then_some(SPEED_NOTCHES[notch])
}
