//! The player's costliest moves, and the better ones.

use std::sync::Arc;

use bevy_egui::egui::{Button, ProgressBar, ScrollArea, Ui, vec2};
use grab_game::{Game, PlayerId, View};
use grab_match::{Event, Seat};
use grab_play::Playable;

use crate::board::{Board, MoveOf};
use crate::shell::robots::Robots;
use crate::shell::services::Services;
use crate::shell::timeline::Timeline;
use crate::task::{Progress, Task};
use crate::ui::{theme, widgets};

/// How many moves are marked.
const MARKED: usize = 5;
/// A move that costs less than this is as good as the adviser's.
const NEGLIGIBLE: f64 = 1.0;

/// A move that cost something.
pub(super) struct Mistake<B: Board> {
    /// The position in which it was played.
    pub position: usize,
    /// The move.
    pub played: MoveOf<B>,
    /// What the adviser would have played.
    pub better: MoveOf<B>,
    cost: f64,
    story: String,
}

/// The search for mistakes, and what it found.
pub(super) struct Review<B: Board> {
    searching: Option<Task<Vec<Mistake<B>>>>,
    found: Option<Result<Vec<Mistake<B>>, String>>,
}

impl<B: Board> Default for Review<B> {
    fn default() -> Self {
        Self {
            searching: None,
            found: None,
        }
    }
}

impl<B: Board> Review<B> {
    /// Takes the result in once it has come.
    pub(super) fn update(&mut self) {
        self.found = Task::finished(&mut self.searching).or(self.found.take());
    }

    /// The costliest moves, the worst first.
    pub(super) fn mistakes(&self) -> &[Mistake<B>] {
        self.found
            .as_ref()
            .and_then(|found| found.as_deref().ok())
            .unwrap_or_default()
    }

    /// The mistake that was made in a position.
    pub(super) fn at(&self, position: usize) -> Option<&Mistake<B>> {
        self.mistakes()
            .iter()
            .find(|mistake| mistake.position == position)
    }

    /// Lists the mistakes, and searches for them if that has not been done. Returns the position of one that is picked.
    pub(super) fn panel(
        &mut self,
        ui: &mut Ui,
        timeline: &Arc<Timeline<B::Game>>,
        position: usize,
        seat: PlayerId,
        services: &Services,
    ) -> Option<usize> {
        ui.label(widgets::strong("Your costliest moves"));
        match &self.found {
            None => {
                let task = self.searching.get_or_insert_with(|| {
                    let (timeline, robots) = (Arc::clone(timeline), services.robots.clone());
                    Task::spawn(&services.waker, move |progress| {
                        search::<B>(&timeline, seat, &robots, progress)
                    })
                });
                ui.add(
                    ProgressBar::new(task.progress())
                        .text(format!("{} is going through them", B::ADVISER)),
                )
            }
            Some(Err(failure)) => ui.colored_label(theme::BAD, widgets::sentence(failure)),
            Some(Ok(none)) if none.is_empty() => {
                ui.label(format!("{} finds nothing to improve.", B::ADVISER))
            }
            Some(Ok(_)) => ui.label(widgets::faint(
                "Pick one to see yours in red and the better one in gold.",
            )),
        };
        let mut picked = None;
        ScrollArea::vertical().show(ui, |ui| {
            for mistake in self.mistakes() {
                let button = Button::new(&mistake.story)
                    .selected(mistake.position == position)
                    .wrap();
                if ui
                    .add(button.min_size(vec2(ui.available_width(), 0.0)))
                    .clicked()
                {
                    picked = Some(mistake.position);
                }
            }
        });
        picked
    }
}

fn search<B: Board>(
    timeline: &Timeline<B::Game>,
    seat: PlayerId,
    robots: &Robots,
    progress: &Progress,
) -> Result<Vec<Mistake<B>>, String> {
    let regret = B::REGRET.ok_or("moves of this game cannot be judged")?;
    let mut adviser = grab_host::launch::<B::Game>(
        robots.entrant(B::Game::KIND, &Seat::robot(B::ADVISER))?,
        seat,
        0.into(),
        &robots.runner,
    );
    let (mut game, mut mistakes) = (timeline.at(0), Vec::new());
    let mut is_person = timeline.record().seats[seat.index()].control == grab_game::Control::Human;
    for (position, event) in timeline.record().events.iter().enumerate() {
        progress.reach(position as f32 / timeline.end() as f32)?;
        let view = game.view();
        match event {
            Event::HandOver(of, successor) if *of == seat => {
                is_person = successor.control == grab_game::Control::Human
            }
            Event::Move(played) if is_person && view.turn() == Some(seat) => {
                let better = bevy::tasks::block_on(adviser.answer(view, false))
                    .map_err(|trouble| trouble.to_string())?
                    .choice
                    .map_err(|fault| format!("{} {fault}", B::ADVISER))?;
                let cost = regret(view, played, &better);
                if cost >= NEGLIGIBLE {
                    let (yours, theirs) = (B::describe(view, played), B::describe(view, &better));
                    let story = format!(
                        "Round {}, cost {cost:.0}\nYou: {yours}\nBetter: {theirs}",
                        view.round()
                    );
                    mistakes.push(Mistake {
                        position,
                        played: played.clone(),
                        better,
                        cost,
                        story,
                    });
                }
            }
            _ => {}
        }
        timeline.advance(&mut game, position);
    }
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    mistakes.truncate(MARKED);
    Ok(mistakes)
}
