//! The Review tab: the player's costliest moves, and the better ones.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::Task;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Button, Response, ScrollArea, TextFormat, Ui, vec2};
use grab_play::advice::AdviceError;
use grab_play::progress::Progress;
use grab_play::replay::Replay;
use grab_play::review::{Mistake, find_mistakes};

use super::playback::Seek;
use super::watching::Watching;
use crate::board::ClientGame;
use crate::frame::WindowWaker;
use crate::play::AvailableRobots;
use crate::ui::{Egui, theme, widgets};

type Found<G> = Result<Vec<Mistake<G>>, AdviceError>;

/// The search for mistakes, and what it found.
#[derive(Component, Default)]
pub(super) enum Review<G: ClientGame> {
    #[default]
    NotBegun,
    Searching(Task<Found<G>>, Progress),
    Done(Found<G>),
}

impl<G: ClientGame> Review<G> {
    /// The costliest moves, the worst first.
    pub(super) fn mistakes(&self) -> &[Mistake<G>] {
        match self {
            Self::Done(Ok(mistakes)) => mistakes,
            _ => &[],
        }
    }

    /// Starts the search, unless that has been done.
    pub(super) fn begin(
        &mut self,
        replay: &Replay<G>,
        robots: &AvailableRobots<G>,
        waker: &WindowWaker,
    ) {
        if let Self::NotBegun = self
            && let Some(seat) = replay.me()
            && let Some(regret) = G::REGRET
        {
            let timeline = Arc::clone(replay.timeline());
            let robots = Arc::clone(robots);
            let progress = Progress::default();
            let reported = progress.clone();
            let task = waker.spawn(async move {
                find_mistakes(&timeline, seat, regret, &*robots, &reported).await
            });
            *self = Self::Searching(task, progress);
        }
    }

    /// Lists the mistakes. Returns the position of one that is picked.
    pub(super) fn panel(&self, ui: &mut Ui, position: usize) -> Option<usize> {
        ui.label(widgets::strong("Your costliest mistakes"));
        match self {
            Self::NotBegun => {}
            Self::Searching(_, progress) => {
                widgets::progress(
                    ui,
                    progress,
                    &format!("{} is going through them", G::ADVISER),
                );
            }
            Self::Done(Err(failure)) => widgets::problem(ui, failure),
            Self::Done(Ok(mistakes)) if mistakes.is_empty() => {
                ui.label("None of your moves cost you anything in the long run.");
            }
            Self::Done(Ok(_)) => {
                ui.label(widgets::faint(
                    "Pick one to see yours in red and the better one in gold.",
                ));
            }
        }
        let mut picked = None;
        ScrollArea::vertical().show(ui, |ui| {
            for mistake in self.mistakes() {
                if entry(ui, mistake, mistake.position == position).clicked() {
                    picked = Some(mistake.position);
                }
            }
        });
        picked
    }
}

fn entry<G: ClientGame>(ui: &mut Ui, mistake: &Mistake<G>, is_selected: bool) -> Response {
    let colours = theme::colours(ui.ctx());
    let mut text = LayoutJob::default();
    for (part, font, colour) in [
        (
            format!("{}\n", mistake.title),
            theme::bold(14.0),
            colours.ink,
        ),
        (
            format!("{}\n", mistake.loss),
            theme::regular(13.0),
            colours.ink,
        ),
        (mistake.advice.clone(), theme::bold(13.0), colours.accent),
    ] {
        text.append(&part, 0.0, TextFormat::simple(font, colour));
    }
    let button = Button::new(text)
        .selected(is_selected)
        .wrap()
        .min_size(vec2(ui.available_width(), 0.0));
    ui.add(button)
}

pub(super) fn take_result<G: ClientGame>(
    mut review: Single<&mut Review<G>>,
    replay: Single<&Watching<G>>,
    mut seeks: MessageWriter<Seek>,
    waker: Res<WindowWaker>,
    egui: Res<Egui>,
) {
    if let Review::Searching(task, _) = &mut **review
        && let Some(found) = waker.poll(task)
    {
        **review = Review::Done(found);
        // A player who has begun to look round meanwhile is left where they are.
        if replay.opens_on_review
            && replay.event_count() == 0
            && let Some(first) = review.mistakes().first()
        {
            seeks.write(Seek::To(first.position));
            egui.request_repaint();
        }
    }
}
