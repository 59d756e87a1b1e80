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
use crate::ui::{RootUi, fit, layout, theme, touch, widgets};

const STUCK: &str =
    "Nothing to point out just now. Make any move, or press Pass and let your armies grow.";
const TALL_BANNER: f32 = 82.0;
/// In a small window: the heights of a banner with a level's idea, and of a tall one.
const SMALL_BANNER: f32 = 64.0;
const SMALL_TALL_BANNER: f32 = 104.0;
const TITLE_ROW: f32 = 28.0;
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
                widgets::from_right(ui, |ui| {
                    ui.add(Label::new(widgets::faint(title)).truncate())
                });
            });
            let is_stuck = live.acting().is_some() && live.hint().is_none();
            words(ui, if is_stuck { STUCK } else { step.text });
        });
        return;
    }
    let idea = match challenge.level::<G>() {
        Some((_, level)) => &level.idea,
        None => "The same map for everyone. A robot has won it with three stars: can you?",
    };
    if fit::is_small(root.ctx()) {
        layout::banner(&mut root, "challenge", SMALL_BANNER, fill, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(widgets::strong(title)).truncate());
            words(ui, idea);
        });
        return;
    }
    layout::banner(
        &mut root,
        "challenge",
        layout::BAR_HEIGHT + 8.0,
        fill,
        |ui| {
            widgets::from_left(ui, |ui| {
                ui.label(widgets::strong(title));
                widgets::prose(ui, idea);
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
            .frame(layout::bar_frame(root.ctx(), theme::HINT))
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
            ui.spacing_mut().interact_size.y = fit::target(ui.ctx(), TITLE_ROW);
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
    let is_small = fit::is_small(ui.ctx());
    let height = if is_small {
        SMALL_TALL_BANNER
    } else {
        TALL_BANNER
    };
    layout::banner(ui, id, height, fill, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = if is_small { 22.0 } else { TITLE_ROW };
        content(ui);
    });
}

/// A banner's text. In a small window it scrolls if it must.
pub(super) fn words(ui: &mut Ui, text: &str) {
    if fit::is_small(ui.ctx()) {
        let small = RichText::new(touch::worded(ui.ctx(), text)).size(13.0);
        layout::scrolling(ui, text, |ui| ui.label(small));
    } else {
        widgets::prose(ui, text);
    }
}
