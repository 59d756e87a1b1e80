//! "See it think": a robot's notes, marks, printed output and time for one move.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};
use grab_game::{Control, PlayerId};
use grab_match::{Mark, Seat, Thoughts};

use crate::board::Player;
use crate::ui::{theme, widgets};

/// The most lines and marks that are kept; the oldest moves' go first.
const KEPT_ITEMS: usize = 500_000;

/// What robots showed, by the position that their move led to.
#[derive(Clone, Default)]
pub(crate) struct Minds {
    /// The robot that the player has chosen to look at.
    pub seat: Option<PlayerId>,
    moves: BTreeMap<usize, Thought>,
    items: usize,
}

/// One move's worth.
#[derive(Clone)]
pub(crate) struct Thought {
    /// Whose move it was.
    pub seat: PlayerId,
    /// In which round.
    pub round: u32,
    /// The move in words.
    pub chosen: String,
    /// What the robot showed.
    pub thoughts: Thoughts,
}

impl Thought {
    fn items(&self) -> usize {
        1 + self.thoughts.notes.len() + self.thoughts.marks.len() + self.thoughts.printed.len()
    }
}

impl Minds {
    /// Keeps what a robot showed for the move that led to `position`.
    pub(crate) fn keep(&mut self, position: usize, thought: Thought) {
        self.items += thought.items();
        self.items -= self
            .moves
            .insert(position, thought)
            .map_or(0, |replaced| replaced.items());
        while self.items > KEPT_ITEMS
            && let Some((_, oldest)) = self.moves.pop_first()
        {
            self.items -= oldest.items();
        }
    }

    /// Adds what `other` holds of moves that nothing is known of yet.
    pub(crate) fn merge(&mut self, other: Minds) {
        for (position, thought) in other.moves {
            if !self.moves.contains_key(&position) {
                self.keep(position, thought);
            }
        }
    }

    /// The chosen robot's marks for its latest move up to `position`.
    pub(crate) fn marks(&self, position: usize) -> &[Mark] {
        self.up_to(position)
            .next_back()
            .map_or(&[], |thought| &thought.thoughts.marks)
    }

    /// The dropdown of robots' seats. It chooses the first robot if none is chosen.
    pub(crate) fn chooser(&mut self, ui: &mut Ui, seats: &[Seat], players: &[Player]) {
        let robots = || {
            PlayerId::all(seats.len()).filter(|seat| seats[seat.index()].control == Control::Robot)
        };
        self.seat = self.seat.or(robots().next());
        let Some(chosen) = self.seat.and_then(|seat| players.get(seat.index())) else {
            ui.label("No robot plays in this game.");
            return;
        };
        ui.horizontal(|ui| {
            widgets::swatch(ui, chosen.colour);
            widgets::dropdown(
                ui,
                "Robot to watch",
                ui.available_width(),
                &chosen.name,
                |ui| {
                    for seat in robots() {
                        ui.selectable_value(
                            &mut self.seat,
                            Some(seat),
                            &players[seat.index()].name,
                        );
                    }
                },
            );
        });
    }

    /// Shows the chosen robot's latest move up to `position`.
    pub(crate) fn show(&self, ui: &mut Ui, position: usize) {
        let Some(Thought {
            round,
            chosen,
            thoughts,
            ..
        }) = self.up_to(position).next_back()
        else {
            ui.label(widgets::faint(
                "Its notes, marks and printed output appear here when it has moved.",
            ));
            return;
        };
        let times = Vec::from_iter(self.up_to(position).map(|thought| thought.thoughts.time));
        let (mean, slowest) = (
            times.iter().sum::<Duration>() / times.len() as u32,
            times.iter().max(),
        );
        widgets::section(ui, &format!("Round {round}"));
        ui.label(widgets::sentence(chosen));
        let [time, mean, slowest] = [thoughts.time, mean, slowest.copied().unwrap_or_default()]
            .map(|it| it.as_secs_f64() * 1e3);
        ui.label(widgets::faint(format!(
            "Took {time:.2} ms\nMean {mean:.2} ms, slowest {slowest:.2} ms"
        )));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (title, lines) in [("Notes", &thoughts.notes), ("Printed", &thoughts.printed)] {
                if !lines.is_empty() {
                    widgets::section(ui, title);
                    ui.add(
                        Label::new(RichText::new(lines.join("\n")).font(theme::regular(13.0)))
                            .selectable(true),
                    );
                }
            }
            if thoughts.notes.is_empty() && thoughts.printed.is_empty() && thoughts.marks.is_empty()
            {
                ui.label(widgets::faint(
                    "It showed nothing. A robot can use note!, mark! and println!.",
                ));
            }
        });
    }

    fn up_to(&self, position: usize) -> impl DoubleEndedIterator<Item = &Thought> {
        self.moves
            .range(..=position)
            .map(|(_, thought)| thought)
            .filter(|thought| Some(thought.seat) == self.seat)
    }
}
