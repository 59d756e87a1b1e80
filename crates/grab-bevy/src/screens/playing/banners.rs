//! The strips above a live board. They never cover it, and the game goes on.

use std::fmt::Display;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Label, Panel, RichText, ScrollArea, Ui};
use grab_match::Incident;
use grab_play::source::LocalGame;
use grab_play::words::with_quotation_marks;

use crate::board::ClientGame;
use crate::play::{Live, StartGame};
use crate::storage::UserSettings;
use crate::ui::{RootUi, layout, theme, widgets};

const TALL_BANNER: f32 = 82.0;
/// How often a robot is asked again that this machine could not run.
const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// On a first start, offers the lesson.
pub(super) fn welcome<G: ClientGame>(
    mut root: ResMut<RootUi>,
    mut settings: ResMut<UserSettings>,
    mut starts: MessageWriter<StartGame>,
) {
    if settings.welcomed || G::LESSON.is_none() {
        return;
    }
    layout::banner(
        &mut root,
        "welcome",
        layout::BAR_HEIGHT,
        theme::ACCENT_WASH,
        |ui| {
            widgets::from_left(ui, |ui| {
                ui.label(widgets::strong(format!("New to {}?", G::TITLE)));
                ui.label("A short lesson on a small map shows you how to play.");
                if ui.add(widgets::primary("Take the lesson")).clicked() {
                    starts.write(StartGame::Lesson(G::KIND));
                    settings.welcomed = true;
                }
                if ui.button("No thanks").clicked() {
                    settings.welcomed = true;
                }
            });
        },
    );
}

/// What keeps this machine from running the robot on turn.
pub(super) fn trouble<G: ClientGame>(mut root: ResMut<RootUi>, mut live: ResMut<Live<G>>) {
    if let Some(local) = live.source_as::<LocalGame<G>>()
        && let Some(trouble) = local.trouble()
    {
        let text = format!("The game waits, and the robot is tried again: {trouble}.");
        Panel::top("trouble")
            .resizable(false)
            .frame(layout::bar_frame(theme::HINT))
            .show(&mut root, |ui| ui.add(Label::new(text).wrap()));
        root.request_repaint_after(RETRY_PAUSE);
    }
}

/// The coach's words.
pub(super) fn lesson<G: ClientGame>(mut root: ResMut<RootUi>, live: Res<Live<G>>) {
    if let Some(lesson) = G::LESSON
        && let Some((index, step)) = live.lesson_step()
        && !live.is_over()
    {
        let is_stuck = live.acting().is_some() && live.hint().is_none();
        let text = if is_stuck {
            "There is no such move just now. Press Next Step to pass."
        } else {
            step.text
        };
        tall_banner(&mut root, "lesson", theme::ACCENT_WASH, |ui| {
            ui.label(widgets::strong(format!(
                "Lesson {} of {}: {}",
                index + 1,
                lesson.steps.len(),
                step.title
            )));
            ui.label(text);
        });
    }
}

/// A robot's latest fault.
pub(super) fn fault<G: ClientGame>(mut root: ResMut<RootUi>, mut live: ResMut<Live<G>>) {
    let Some(incident) = live.faults.last() else {
        return;
    };
    let title = format!(
        "{} has a problem",
        live.players()[incident.seat.index()].name
    );
    let title = Label::new(widgets::strong(title).color(theme::BAD)).truncate();
    let text = RichText::new(with_quotation_marks(&details(incident))).size(13.0);
    tall_banner(
        &mut root,
        "fault",
        theme::PAPER.lerp_to_gamma(theme::BAD, 0.14),
        |ui| {
            ui.horizontal(|ui| {
                widgets::from_right(ui, |ui| {
                    fault_buttons(ui, &mut live.faults);
                    widgets::from_left(ui, |ui| ui.add(title));
                });
            });
            ScrollArea::vertical()
                .min_scrolled_height(0.0)
                .show(ui, |ui| ui.label(text));
        },
    );
}

fn fault_buttons(ui: &mut Ui, faults: &mut Vec<Incident<impl Display>>) {
    let earlier = faults.len() - 1;
    if ui.button("Dismiss").clicked() {
        faults.clear();
    }
    if widgets::action(ui, true, "Copy", "Copy this fault and the earlier ones") {
        ui.copy_text(Vec::from_iter(faults.iter().map(details)).join("\n"));
    }
    if earlier > 0 && ui.button(format!("{earlier} earlier")).clicked() {
        faults.pop();
    }
}

fn details(incident: &Incident<impl Display>) -> String {
    match &incident.refused {
        Some(chosen) => format!("{incident}\nIts move: {chosen}"),
        None => incident.to_string(),
    }
}

fn tall_banner(ui: &mut Ui, id: &'static str, fill: Color32, content: impl FnOnce(&mut Ui)) {
    layout::banner(ui, id, TALL_BANNER, fill, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        content(ui);
    });
}
