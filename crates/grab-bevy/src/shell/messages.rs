//! What the player is told: toasts that fade by themselves, notices that wait to be read, and questions.

use bevy_egui::egui::{Align2, Area, Context, Id, Order, Rect, RichText, vec2};

use crate::board::Question;
use crate::ui::{probe, theme, widgets};

/// How long a toast stays, besides the time to read it.
const TOAST_SECONDS: f64 = 2.0;
const LETTERS_A_SECOND: f64 = 25.0;

/// The messages that are showing or waiting.
#[derive(Default)]
pub(crate) struct Messages {
    toast: Option<Toast>,
    notices: Vec<(String, String)>,
}

struct Toast {
    text: String,
    refusal: bool,
    /// Set when it is first drawn.
    until: Option<f64>,
}

impl Messages {
    /// Shows a sentence over the board for a moment.
    pub(crate) fn toast(&mut self, text: impl Into<String>) {
        self.toast = Some(Toast {
            text: text.into(),
            refusal: false,
            until: None,
        });
    }

    /// The same for something that could not be done.
    pub(crate) fn refusal(&mut self, reason: impl ToString) {
        self.toast = Some(Toast {
            text: widgets::sentence(reason),
            refusal: true,
            until: None,
        });
    }

    /// Takes the toast away.
    pub(crate) fn drop_toast(&mut self) {
        self.toast = None;
    }

    /// Takes a refusal away, since something has now been done.
    pub(crate) fn forgive(&mut self) {
        self.toast.take_if(|toast| toast.refusal);
    }

    /// Shows a dialog that stays until it is dismissed.
    pub(crate) fn notice(&mut self, title: &str, text: impl ToString) {
        let notice = (title.to_owned(), widgets::sentence(text));
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    /// Draws the messages; the toast at the top of `board`.
    pub(super) fn show(&mut self, ctx: &Context, board: Rect) {
        self.show_notice(ctx);
        let now = ctx.input(|input| input.time);
        self.toast
            .take_if(|toast| toast.until.is_some_and(|until| now >= until));
        let Some(Toast {
            text,
            refusal,
            until,
        }) = &mut self.toast
        else {
            return;
        };
        let until = *until
            .get_or_insert(now + TOAST_SECONDS + text.chars().count() as f64 / LETTERS_A_SECOND);
        ctx.request_repaint_after_secs((until - now) as f32);
        probe::fact(ctx, "toast", &text);
        let area = Area::new(Id::new(("toast", &text)))
            .order(Order::Tooltip)
            .interactable(false);
        area.pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(board.center_bottom() - vec2(0.0, 14.0))
            .show(ctx, |ui| {
                ui.set_max_width((board.width() - 60.0).min(520.0));
                let frame = widgets::floating()
                    .fill(if *refusal { theme::BAD } else { theme::INK })
                    .stroke((0.0, theme::INK));
                frame.show(ui, |ui| ui.label(RichText::new(&*text).color(theme::CARD)));
            });
    }

    fn show_notice(&mut self, ctx: &Context) {
        let Some((title, text)) = self.notices.first() else {
            return;
        };
        let mut read = false;
        read |= widgets::alert(ctx, title, 460.0, |ui| {
            widgets::body(ui, |ui| ui.label(text));
            widgets::footer(ui, |ui| {
                read = ui.add(widgets::primary("OK")).clicked() || widgets::entered(ui);
                if ui.button("Copy").clicked() {
                    ui.copy_text(text.clone());
                }
            });
        });
        if read {
            self.notices.remove(0);
        }
    }
}

/// Shows a question, and returns the answer once there is one.
pub(crate) fn ask(ctx: &Context, question: &Question) -> Option<bool> {
    let mut answer = None;
    let dismissed = widgets::alert(ctx, &question.title, 400.0, |ui| {
        ui.label(&question.text);
        widgets::footer(ui, |ui| {
            if ui.add(widgets::primary(&question.yes)).clicked() || widgets::entered(ui) {
                answer = Some(true);
            }
            if ui.button("Cancel").clicked() {
                answer = Some(false);
            }
        });
    });
    answer.or(dismissed.then_some(false))
}
