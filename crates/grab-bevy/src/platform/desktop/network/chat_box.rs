//! The chat: a part of each lobby, and a button in the bar above the board.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Button, Key, Label, Popup, PopupCloseBehavior, RectAlign, Response, ScrollArea, TextEdit,
    TextFormat, Ui,
};
use grab_net::limits::CHAT_LENGTH;
use grab_net::{Chat, ChatLine, GuestError};

use crate::feedback::Feedback;
use crate::ui::{theme, widgets};

const POPUP_WIDTH: f32 = 300.0;
const POPUP_HEIGHT: f32 = 220.0;
/// The room that the frame and the field take beside the lines.
const AROUND_LINES: f32 = 58.0;

/// What the window shows of the chat. Whoever has the connection calls `send` and `hear` in each frame.
#[derive(Resource, Default)]
pub(super) struct ChatBox {
    chat: Chat,
    typed: String,
    /// Whether the player has asked to send what is typed.
    is_sending: bool,
    /// The lines that have come since the chat was last on screen.
    unread: usize,
    /// Whether it was on screen in the last frame.
    was_shown: bool,
}

impl ChatBox {
    /// Takes the connection's lines. One that comes while the chat is not on screen is shown over the board.
    pub(super) fn hear(&mut self, chat: &Chat, feedback: &mut Feedback) {
        let was_shown = std::mem::take(&mut self.was_shown);
        if chat.count() == self.chat.count() {
            return;
        }
        if !was_shown {
            for line in chat.since(self.chat.count()) {
                self.unread += 1;
                feedback.toast(format!("{} says: {}", line.name, line.text));
            }
        }
        self.chat = chat.clone();
    }

    /// Hands a line that the player has entered to `say`. If that fails, the line stays in the field.
    pub(super) fn send(
        &mut self,
        feedback: &mut Feedback,
        say: impl FnOnce(&str) -> Result<(), GuestError>,
    ) {
        if !std::mem::take(&mut self.is_sending) {
            return;
        }
        match say(&self.typed) {
            Ok(()) => self.typed.clear(),
            Err(reason) => feedback.refuse(reason),
        }
    }

    /// Shows the lines and the field, which together are this high. Returns the field.
    pub(super) fn show(&mut self, ui: &mut Ui, height: f32) -> Response {
        self.was_shown = true;
        self.unread = 0;
        widgets::card(ui, |ui| {
            let area = ScrollArea::vertical()
                .id_salt("chat")
                .max_height(height - AROUND_LINES)
                .min_scrolled_height(height - AROUND_LINES)
                .auto_shrink(false)
                .stick_to_bottom(true);
            area.show(ui, |ui| self.lines(ui));
            ui.horizontal(|ui| widgets::from_right(ui, |ui| self.field(ui)))
                .inner
        })
    }

    /// A button that counts the unread lines, and opens the chat.
    pub(super) fn button(&mut self, ui: &mut Ui) {
        let button = ui.add(match self.unread {
            0 => Button::new("Chat"),
            unread => widgets::primary(&format!("Chat ({unread})")),
        });
        let popup = Popup::from_toggle_button_response(&button)
            .align(RectAlign::BOTTOM_END)
            .gap(8.0)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        popup.show(|ui| {
            ui.set_width(POPUP_WIDTH);
            let field = self.show(ui, POPUP_HEIGHT);
            if ui.memory(|memory| memory.focused().is_none())
                && !ui.input(|it| it.pointer.any_down())
            {
                field.request_focus();
            }
        });
    }

    fn lines(&self, ui: &mut Ui) {
        widgets::compact(ui);
        if self.chat.count() == 0 {
            ui.label(widgets::faint("Nobody has said anything yet."));
        }
        for line in self.chat.lines() {
            ui.add(Label::new(layout(ui, line)).wrap());
        }
    }

    fn field(&mut self, ui: &mut Ui) -> Response {
        let is_blank = self.typed.trim().is_empty();
        let is_clicked = widgets::action(ui, !is_blank, "Send", "Say it to everyone (Enter)");
        let edit = TextEdit::singleline(&mut self.typed)
            .id_salt("message")
            .hint_text("Say something")
            .char_limit(CHAT_LENGTH);
        let field = ui.add(widgets::field(edit).desired_width(f32::INFINITY));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_clicked || is_entered {
            self.is_sending = !self.typed.trim().is_empty();
            field.request_focus();
            ui.request_repaint();
        }
        widgets::named(field, "Message")
    }
}

/// A line with its name in bold. Only the host's name has the accent's colour.
fn layout(ui: &Ui, line: &ChatLine) -> LayoutJob {
    let colours = theme::colours(ui.ctx());
    let name_colour = if line.is_hosts {
        colours.accent
    } else {
        colours.ink
    };
    let mut text = LayoutJob::default();
    let name = TextFormat::simple(theme::bold(13.5), name_colour);
    text.append(&format!("{}: ", line.name), 0.0, name);
    let words = TextFormat::simple(theme::regular(13.5), colours.ink);
    text.append(&line.text, 0.0, words);
    text
}
