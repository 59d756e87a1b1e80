//! The widgets of "See it think", which a live game and a replay share.

use std::time::Duration;

use bevy_egui::egui::{Label, RichText, Ui};
use grab_game::{Control, PlayerId};
use grab_match::{Seat, Thoughts};
use grab_play::players::Player;
use grab_play::thoughts::ThoughtLog;
use grab_play::words::sentence;

use crate::ui::{emblem, layout, theme, touch, widgets};

/// The dropdown of robots' seats. Returns the one that is `chosen` now: the first robot's, if none was.
pub(super) fn choose_robot(
    ui: &mut Ui,
    chosen: Option<PlayerId>,
    seats: &[Seat],
    players: &[Player],
) -> Option<PlayerId> {
    let robots: Vec<_> = PlayerId::all(seats.len())
        .filter(|seat| seats[seat.index()].control == Control::Robot)
        .collect();
    let Some(mut chosen) = chosen.or(robots.first().copied()) else {
        ui.label("No robot plays in this game.");
        return None;
    };
    let player = &players[chosen.index()];
    ui.horizontal(|ui| {
        emblem::show(ui, chosen, theme::colour(player.colour));
        widgets::dropdown(
            ui,
            "Robot to watch",
            ui.available_width(),
            &player.name,
            |ui| {
                for seat in robots {
                    ui.selectable_value(&mut chosen, seat, &players[seat.index()].name);
                }
            },
        );
    });
    Some(chosen)
}

/// Shows the chosen robot's latest move up to `position`.
pub(super) fn latest_move(ui: &mut Ui, log: &ThoughtLog, position: usize) {
    let Some(latest) = log.up_to(position).next_back() else {
        ui.label(widgets::faint(
            "Its notes, marks and printed output appear here when it has moved.",
        ));
        return;
    };
    let times: Vec<_> = log
        .up_to(position)
        .map(|shown| shown.thoughts.time)
        .collect();
    let time = milliseconds(latest.thoughts.time);
    let mean = milliseconds(times.iter().sum()) / times.len() as f64;
    let slowest = milliseconds(times.into_iter().max().unwrap_or_default());
    widgets::section(ui, &format!("Round {}", latest.round));
    ui.label(sentence(&latest.chosen));
    ui.label(widgets::faint(format!(
        "Took {time:.2} ms\nMean {mean:.2} ms, slowest {slowest:.2} ms"
    )));
    layout::list_in_panel(ui, |ui| lines(ui, &latest.thoughts));
}

fn lines(ui: &mut Ui, thoughts: &Thoughts) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for (title, lines) in [("Notes", &thoughts.notes), ("Printed", &thoughts.printed)] {
        if !lines.is_empty() {
            widgets::section(ui, title);
            let text = RichText::new(lines.join("\n")).font(theme::regular(13.0));
            // A finger that drags means to scroll.
            ui.add(Label::new(text).selectable(!touch::is_in_use(ui.ctx())));
        }
    }
    if thoughts.notes.is_empty() && thoughts.printed.is_empty() && thoughts.marks.is_empty() {
        ui.label(widgets::faint(
            "It showed nothing. A robot can use note!, mark! and println!.",
        ));
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
