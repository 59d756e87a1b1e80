//! The Review tab: one side's costliest moves, and the better ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::Task;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Button, Label, Response, TextFormat, Ui, vec2};
use grab_game::PlayerId;
use grab_game::text::plain;
use grab_play::advice::AdviceError;
use grab_play::progress::Progress;
use grab_play::replay::Replay;
use grab_play::review::{self, Mistake, find_mistakes};

use super::playback::Seek;
use super::watching::Watching;
use crate::board::ClientGame;
use crate::frame::WindowWaker;
use crate::play::AvailableRobots;
use crate::ui::{Egui, emblem, layout, theme, widgets};

/// The most characters of a name on the button that chooses its side.
const NAME_LENGTH: usize = 20;

type Found<G> = Result<Vec<Mistake<G>>, AdviceError>;

/// The search for one seat's mistakes, and what it found.
enum Search<G: ClientGame> {
    Running(Task<Found<G>>, Progress),
    Done(Found<G>),
}

/// The side that is looked at, and the searches so far.
#[derive(Component)]
pub(super) struct Review<G: ClientGame> {
    /// There is none until the tab is first opened.
    seat: Option<PlayerId>,
    searches: BTreeMap<PlayerId, Search<G>>,
    /// The position of the mistake whose refutation is shown in place of its better line.
    refuted: Option<usize>,
}

impl<G: ClientGame> Default for Review<G> {
    fn default() -> Self {
        Self {
            seat: None,
            searches: BTreeMap::new(),
            refuted: None,
        }
    }
}

impl<G: ClientGame> Review<G> {
    fn search(&self) -> Option<&Search<G>> {
        self.searches.get(&self.seat?)
    }

    /// The chosen side's costliest moves, the worst first.
    pub(super) fn mistakes(&self) -> &[Mistake<G>] {
        match self.search() {
            Some(Search::Done(Ok(mistakes))) => mistakes,
            _ => &[],
        }
    }

    /// The one that was made in a position.
    pub(super) fn mistake_at(&self, position: usize) -> Option<&Mistake<G>> {
        self.mistakes()
            .iter()
            .find(|mistake| mistake.position == position)
    }

    /// Whether the board is to show what a mistake allowed, and not the better line.
    pub(super) fn shows_refutation(&self, mistake: &Mistake<G>) -> bool {
        self.refuted == Some(mistake.position)
    }

    /// Lets the player choose the side, if there is more than one. At first it is their own.
    pub(super) fn choose_side(&mut self, ui: &mut Ui, replay: &Replay<G>) {
        let seats = review::seats(replay.record());
        self.seat = self.seat.or(replay.me()).or(seats.first().copied());
        if seats.len() < 2 {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for seat in seats {
                let player = &replay.players()[seat.index()];
                emblem::show(ui, seat, theme::colour(player.colour));
                let name = plain(&player.name, NAME_LENGTH);
                let button = ui.selectable_value(&mut self.seat, Some(seat), name);
                widgets::named(button, &format!("Review {}", player.name));
            }
        });
    }

    /// Starts the search for the chosen side, unless that has been done.
    pub(super) fn begin(
        &mut self,
        replay: &Replay<G>,
        robots: &AvailableRobots<G>,
        waker: &WindowWaker,
    ) {
        if self.search().is_none()
            && let Some(seat) = self.seat
            && let Some(regret) = G::REGRET
        {
            let timeline = Arc::clone(replay.timeline());
            let robots = Arc::clone(robots);
            let progress = Progress::default();
            let reported = progress.clone();
            let task = waker.spawn(async move {
                find_mistakes(&timeline, seat, regret, &*robots, &reported).await
            });
            // Only one search runs at a time.
            self.searches
                .retain(|_, search| matches!(search, Search::Done(_)));
            self.searches.insert(seat, Search::Running(task, progress));
        }
    }

    /// Lists the mistakes. Returns the position of one that is picked.
    pub(super) fn panel(&mut self, ui: &mut Ui, replay: &Replay<G>) -> Option<usize> {
        let seat = self.seat?;
        let title = if Some(seat) == replay.attempt.player {
            "Your costliest mistakes".to_owned()
        } else {
            format!(
                "Costliest mistakes of {}",
                replay.players()[seat.index()].name
            )
        };
        ui.add(Label::new(widgets::strong(title)).truncate());
        match self.search()? {
            Search::Running(_, progress) => {
                let text = format!("The robot {} is going through them", G::ADVISER);
                widgets::progress(ui, progress, &text);
            }
            Search::Done(Err(failure)) => widgets::problem(ui, failure),
            Search::Done(Ok(mistakes)) if mistakes.is_empty() => {
                ui.label(format!(
                    "None was found. The robot {} compared each move with its own choice, and none came out worse. \
                     It looks only a few moves ahead, so a game can still be lost little by little.",
                    G::ADVISER
                ));
            }
            Search::Done(Ok(_)) => {
                ui.label(widgets::faint(
                    "Pick one to see it in red, and the better move in gold.",
                ));
            }
        }
        let mut picked = None;
        let mut refuted = self.refuted;
        layout::list_in_panel(ui, |ui| {
            for mistake in self.mistakes() {
                let is_shown = mistake.position == replay.event_count();
                if entry(ui, mistake, is_shown).clicked() {
                    picked = Some(mistake.position);
                    refuted = None;
                }
                if is_shown && !mistake.line.refutation.is_empty() {
                    let lines = [
                        (None, "Better line"),
                        (Some(mistake.position), "What it allowed"),
                    ];
                    widgets::tabs(ui, &mut refuted, &lines);
                }
            }
        });
        if refuted != self.refuted {
            self.refuted = refuted;
            ui.request_repaint();
        }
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
    let mut has_found = false;
    for search in review.searches.values_mut() {
        if let Search::Running(task, _) = search
            && let Some(found) = waker.poll(task)
        {
            *search = Search::Done(found);
            has_found = true;
        }
    }
    // A player who has begun to look round meanwhile is left where they are.
    if has_found
        && replay.opens_on_review
        && replay.event_count() == 0
        && let Some(first) = review.mistakes().first()
    {
        seeks.write(Seek::To(first.position));
        egui.request_repaint();
    }
}
