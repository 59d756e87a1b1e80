//! A live game's controls: the status bar, its entries in the Game menu, and its keys.

use bevy_egui::egui::{Button, Context, Key, Label, Slider, Ui, vec2};
use grab_game::{PlayerId, View};

use super::{Deed, Live};
use crate::board::{Actions, Board, Question};
use crate::shell::pace::HURRIED;
use crate::shell::players::YOU;
use crate::shell::services::Services;
use crate::shell::{layout, menu};
use crate::store::settings::SLOWEST_PACE;
use crate::ui::theme;
use crate::ui::widgets::{self, action};

impl<B: Board> Live<B> {
    /// Whose turn it is on the left, and the buttons on the right.
    pub(super) fn status_bar(
        &mut self,
        ui: &mut Ui,
        services: &mut Services,
        actions: &mut Actions<B::Game>,
    ) {
        widgets::from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if self.ending.is_some() {
                self.result_button(ui);
            } else {
                self.board.toolbar(ui, &self.game.scene(services), actions);
                self.pace_controls(ui, services);
                self.help_buttons(ui, services);
            }
            widgets::from_left(ui, |ui| self.status(ui, services));
        });
    }

    fn status(&self, ui: &mut Ui, services: &Services) {
        let view = self.game.feed.view();
        let running = self.game.pace.auto && !self.game.thinking;
        match view.turn().map(|seat| &self.game.players[seat.index()]) {
            None => layout::chip(ui, theme::INK, "Game over"),
            Some(_) if running => layout::chip(ui, theme::ACCENT, "Playing"),
            Some(player) if player.name == YOU => layout::chip(ui, player.colour, "Your turn"),
            Some(player) if player.local => {
                layout::chip(ui, player.colour, &format!("Your turn, {}", player.name))
            }
            Some(player) => layout::chip(ui, player.colour, &format!("{} to move", player.name)),
        }
        let par = self
            .game
            .notes
            .par
            .map(|par| format!(" · par {par}"))
            .unwrap_or_default();
        let best = services
            .history
            .best(&self.game.notes.code, None)
            .map(|best| format!(" · best {best}"));
        ui.add(
            Label::new(format!(
                "Round {}{par}{}",
                view.round(),
                best.unwrap_or_default()
            ))
            .truncate(),
        );
    }

    /// Whether rounds can be played by a button: by robots alone, or with the people passing.
    fn is_paced(&self) -> bool {
        !self.game.is_attended() || (B::pass().is_some() && self.game.me.is_some())
    }

    fn may_step(&self) -> bool {
        self.is_paced()
            && (self.game.acting().is_some() || !self.game.is_attended() || self.steps.is_some())
    }

    fn may_autoplay(&self) -> bool {
        self.is_paced() && self.may_be_helped()
    }

    fn may_be_helped(&self) -> bool {
        !self.game.feed.is_shared() && self.lesson.is_none()
    }

    fn toggle_autoplay(&mut self) {
        self.game.pace.auto = !self.game.pace.auto;
        (self.game.pace.rush, self.steps) = (false, None);
    }

    fn pace_controls(&mut self, ui: &mut Ui, services: &mut Services) {
        let tip = if self.game.is_attended() {
            "Pass, and let each robot move once (Space)"
        } else {
            "Play one round (Space)"
        };
        if self.is_paced() && action(ui, self.may_step(), "Next Step", tip) {
            self.next_step(services);
        }
        if !self.may_autoplay() {
            return;
        }
        let autoplay = Button::new("Autoplay").selected(self.game.pace.auto);
        if ui
            .add(autoplay)
            .on_hover_text("Play round after round, passing for you (A)")
            .clicked()
        {
            self.toggle_autoplay();
        }
        if self.game.pace.auto || !self.game.is_attended() {
            let mut seconds = self.game.pace.seconds(services.settings.pace);
            if speed_slider(ui, &mut seconds) {
                (services.settings.pace, self.game.pace.rush) = (seconds, false);
            }
        }
    }

    fn help_buttons(&mut self, ui: &mut Ui, services: &mut Services) {
        let Some(me) = self
            .game
            .me
            .filter(|_| self.may_be_helped() && !self.game.pace.auto)
        else {
            return;
        };
        let tip = format!(
            "Show the move that {} would make (H). A game with hints sets no personal best.",
            B::ADVISER
        );
        if action(
            ui,
            self.game.acting().is_some() && self.asking_for_hint.is_none(),
            "Hint",
            &tip,
        ) {
            self.ask_for_hint(services);
        }
        let open = self.may_finish(me).is_ok();
        self.finish_was_closed |= !open;
        if open
            && self.finish_was_closed
            && action(ui, true, "Finish for me", "Hand your seat to a robot (F)")
        {
            self.offer_to_finish(me);
        }
    }

    fn may_finish(&self, seat: PlayerId) -> Result<(), &'static str> {
        let view = self.game.feed.view();
        match view.outcome() {
            Some(_) => Err("The game is over."),
            None if self.game.feed.is_shared() => Err("Not in a game with other machines."),
            None => B::may_finish(view, seat),
        }
    }

    fn offer_to_finish(&mut self, seat: PlayerId) {
        let text = format!(
            "{} plays your seat for the rest of the game, which then sets no personal best.",
            B::ADVISER
        );
        self.asking = Some((
            Question::new("Hand the game over?", text, "Hand over"),
            Deed::Finish(seat),
        ));
    }

    fn toggle_thinking(&mut self) {
        self.game.thinking = !self.game.thinking && !self.game.feed.is_shared();
        self.steps = self.game.thinking.then_some(0);
        self.game.feed.watch(None);
    }

    /// The entries of the Game menu that act on this game.
    pub(super) fn menu_entries(&mut self, ui: &mut Ui) {
        let think = if self.game.thinking {
            "Stop watching it think"
        } else {
            "See it think"
        };
        if !self.game.feed.is_shared() && menu::entry(ui, think, "T").clicked() {
            self.toggle_thinking();
        }
        let Some(me) = self.game.me else { return };
        let finish = self.may_finish(me);
        let entry = ui
            .add_enabled_ui(finish.is_ok(), |ui| menu::entry(ui, "Finish for me", "F"))
            .inner;
        if entry
            .on_disabled_hover_text(finish.err().unwrap_or_default())
            .clicked()
        {
            self.offer_to_finish(me);
        }
        let view = self.game.feed.view();
        let playing = view.outcome().is_none() && B::is_playing(view, me);
        if ui
            .add_enabled_ui(playing, |ui| menu::entry(ui, "Resign…", ""))
            .inner
            .clicked()
        {
            let name = &self.game.players[me.index()].name;
            let text = if name == YOU {
                "You lose this game.".to_owned()
            } else {
                format!("{name} loses this game.")
            };
            self.asking = Some((Question::new("Resign?", text, "Resign"), Deed::Resign(me)));
        }
    }

    /// The keys that the board has left.
    pub(super) fn shortcuts(&mut self, ctx: &Context, services: &mut Services) {
        let pressed = [Key::Space, Key::A, Key::H, Key::F, Key::T, Key::N]
            .into_iter()
            .find(|&key| services.pressed(ctx, key));
        match (pressed, self.game.me) {
            (None, _) => return,
            (Some(Key::T), _) => self.toggle_thinking(),
            _ if self.ending.is_some() => {}
            (Some(Key::Space), _) if self.may_step() => self.next_step(services),
            (Some(Key::A), _) if self.may_autoplay() => self.toggle_autoplay(),
            (Some(Key::H), _) => self.ask_for_hint(services),
            (Some(Key::N), _) if self.game.thinking => self.steps = Some(1),
            (Some(Key::F), Some(me)) => match self.may_finish(me) {
                Ok(()) => self.offer_to_finish(me),
                Err(reason) => services.refuse(format!("Finish for me: {reason}")),
            },
            _ => {}
        }
        ctx.request_repaint();
    }

    /// The side panel of "see it think".
    pub(super) fn thinking_panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(widgets::strong("See it think"));
            if widgets::from_right(ui, |ui| ui.button("Close")).clicked() {
                self.toggle_thinking();
            }
        });
        self.game
            .minds
            .chooser(ui, self.game.feed.seats(), &self.game.players);
        self.game
            .feed
            .watch(self.game.minds.seat.filter(|_| self.game.thinking));
        ui.horizontal(|ui| {
            let mut stepping = self.steps.is_some();
            if ui
                .checkbox(&mut stepping, "Step")
                .on_hover_text("Let the robots move one move at a time")
                .changed()
            {
                self.steps = stepping.then_some(0);
            }
            let waiting =
                self.steps == Some(0) && self.ending.is_none() && self.game.acting().is_none();
            if action(ui, waiting, "Next move", "Let the robot on turn move (N)") {
                self.steps = Some(1);
            }
        });
        self.game.minds.show(ui, self.game.position);
    }
}

/// A slider from the slowest pace on the left to as fast as possible on the right. Returns whether it was moved.
fn speed_slider(ui: &mut Ui, seconds: &mut f32) -> bool {
    const NOTCHES: [f32; 8] = [SLOWEST_PACE, 1.5, 1.0, 0.5, 0.3, 0.2, HURRIED, 0.0];
    let mut notch = NOTCHES
        .iter()
        .position(|&notch| notch <= *seconds)
        .unwrap_or(0);
    let text = if *seconds > 0.0 {
        format!("{seconds} s a round")
    } else {
        "as fast as possible".to_owned()
    };
    ui.add_sized(vec2(112.0, 20.0), Label::new(widgets::faint(text)));
    ui.spacing_mut().slider_width = 90.0;
    let slider = ui.allocate_ui(vec2(90.0, 28.0), |ui| {
        ui.add(Slider::new(&mut notch, 0..=NOTCHES.len() - 1).show_value(false))
    });
    let changed = widgets::named(slider.inner, "Speed").changed();
    if changed {
        *seconds = NOTCHES[notch];
    }
    changed
}
