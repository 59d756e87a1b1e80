//! The strips above a live board. They never cover it, and the game goes on.

use std::fmt::Display;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Label, Panel, RichText, ScrollArea, Ui};
use grab_match::Incident;
use grab_play::source::LocalGame;
use grab_play::words::with_quotation_marks;

use crate::board::ClientGame;
use crate::play::Live;
use crate::ui::{RootUi, layout, theme, widgets};

const STUCK: &str =
    "Nothing to point out just now. Make any move, or press Pass and let your armies grow.";
const TALL_BANNER: f32 = 82.0;
/// How often a robot is asked again that this machine could not run.
const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// The name of a level or a daily map, and its idea. A level with a coach has the coach's words instead.
pub(super) fn challenge<G: ClientGame>(mut root: ResMut<RootUi>, live: Res<Live<G>>) {
    let Some(challenge) = &live.attempt.challenge else {
        return;
    };
    if live.is_guided() || live.exercise().is_some() {
        // These have a strip of their own.
        return;
    }
    let title = challenge.title::<G>();
    let fill = theme::colours(root.ctx()).accent_wash;
    if let Some((_, step)) = live.lesson_step() {
        tall_banner(&mut root, "coach", fill, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(step.title).font(theme::bold(16.0)));
                widgets::from_right(ui, |ui| ui.label(widgets::faint(title)));
            });
            let is_stuck = live.acting().is_some() && live.hint().is_none();
            ui.label(if is_stuck { STUCK } else { step.text });
        });
        return;
    }
    let idea = match challenge.level::<G>() {
        Some((_, level)) => &level.idea,
        None => "The same map for everyone. A robot has won it with three stars: can you?",
    };
    layout::banner(
        &mut root,
        "challenge",
        layout::BAR_HEIGHT + 8.0,
        fill,
        |ui| {
            widgets::from_left(ui, |ui| {
                ui.label(widgets::strong(title));
                ui.add(Label::new(idea).wrap());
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
            .show(&mut root, |ui| {
                ui.add(Label::new(RichText::new(text).color(theme::INK)).wrap())
            });
        root.request_repaint_after(RETRY_PAUSE);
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
    let colours = theme::colours(root.ctx());
    let title = Label::new(widgets::strong(title).color(colours.bad)).truncate();
    let text = RichText::new(with_quotation_marks(&details(incident))).size(13.0);
    tall_banner(
        &mut root,
        "fault",
        colours.paper.lerp_to_gamma(colours.bad, 0.14),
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

pub(super) fn tall_banner(
    ui: &mut Ui,
    id: &'static str,
    fill: Color32,
    content: impl FnOnce(&mut Ui),
) {
    layout::banner(ui, id, TALL_BANNER, fill, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        content(ui);
    });
}
