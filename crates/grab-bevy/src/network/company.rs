//! What hosts and guests both show: the seats, the invitation, and the bar above the board.

use bevy_egui::egui::{Color32, Grid, Label, Panel, Response, RichText, TextEdit, Ui, vec2};
use grab_game::Control;
use grab_match::Seat;
use grab_net::{Place, Room, Roster};

use crate::board::Board;
use crate::shell::layout;
use crate::shell::players::{YOU, colour};
use crate::shell::services::Services;
use crate::ui::{palette, probe, theme, widgets};

/// The width of the forms and lobbies.
pub(super) const WIDTH: f32 = 540.0;
const CAPTION_WIDTH: f32 = 96.0;

/// Seats that can be told apart on screen, whatever names and colours people on different machines have chosen.
pub(super) fn distinct<B: Board>(seats: &[Seat]) -> Vec<Seat> {
    let (mut seats, mut taken) = (seats.to_vec(), Vec::new());
    // Colours that were chosen come first, and then each seat's usual one.
    let mut order = Vec::from_iter(0..seats.len());
    order.sort_by_key(|&place| seats[place].colour.is_none());
    let mut clashing = Vec::new();
    for place in order {
        let wanted = colour::<B>(&seats[place], place);
        if is_free(wanted, &taken) {
            taken.push(wanted)
        } else {
            clashing.push(place)
        }
    }
    for place in clashing {
        if let Some(&free) = B::COLOURS
            .iter()
            .chain(&palette::SEATS)
            .find(|&&other| is_free(other, &taken))
        {
            seats[place].colour = Some([free.r(), free.g(), free.b()]);
            taken.push(free);
        }
    }
    seats
        .iter_mut()
        .filter(|seat| seat.name == YOU)
        .for_each(|seat| seat.name = format!("“{YOU}”"));
    seats
}

fn is_free(wanted: Color32, taken: &[Color32]) -> bool {
    /// The least sum of the differences in red, green and blue.
    const APART: u32 = 70;
    let distance = |other: &Color32| {
        (0..3)
            .map(|part| u32::from(wanted[part].abs_diff(other[part])))
            .sum::<u32>()
    };
    taken.iter().all(|other| distance(other) >= APART)
}

/// Each seat's colour as the game will show it.
pub(super) fn colours<B: Board>(roster: &Roster) -> Vec<Color32> {
    let seats = roster
        .places
        .iter()
        .map(|place| place.sitter().cloned().unwrap_or_else(|| Seat::human("")));
    distinct::<B>(&Vec::from_iter(seats))
        .iter()
        .enumerate()
        .map(|(place, seat)| colour::<B>(seat, place))
        .collect()
}

/// What a seat is called.
pub(super) fn title<B: Board>(place: usize) -> String {
    B::SEAT_NAMES
        .get(place)
        .map_or_else(|| format!("Seat {}", place + 1), |&name| name.to_owned())
}

/// Who has a seat, in a few words.
pub(super) fn describe(place: &Place) -> String {
    match place {
        Place::Host(seat) if seat.control == Control::Human => format!("{} (host)", seat.name),
        Place::Away(seat) => format!("{} (away)", seat.name),
        Place::StandIn { robot, guest } => format!("{}, for {}", robot.label(), guest.name),
        place => place
            .sitter()
            .map_or_else(|| "Open for a guest".to_owned(), Seat::label),
    }
}

/// The names of the guests whose seats are waiting for them, as a phrase: "Ola is away".
pub(super) fn absentees(roster: &Roster) -> Option<String> {
    let away = roster
        .places
        .iter()
        .filter(|place| matches!(place, Place::Away(_)))
        .filter_map(Place::sitter);
    match &Vec::from_iter(away.map(|seat| &*seat.name))[..] {
        [] => None,
        [one] => Some(format!("{one} is away")),
        several => Some(format!("{} are away", several.join(", "))),
    }
}

/// A row with a caption on its left.
pub(super) fn row<T>(ui: &mut Ui, caption: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        let size = vec2(CAPTION_WIDTH, ui.spacing().interact_size.y);
        ui.allocate_ui(size, |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(caption).selectable(false));
        });
        content(ui)
    });
    row.inner
}

/// A row with a field of at most `limit` characters.
pub(super) fn field(
    ui: &mut Ui,
    caption: &str,
    text: &mut String,
    hint: &str,
    limit: usize,
) -> Response {
    row(ui, caption, |ui| {
        let edit = TextEdit::singleline(text).hint_text(hint).char_limit(limit);
        widgets::named(
            ui.add(widgets::field(edit).desired_width(f32::INFINITY)),
            caption,
        )
    })
}

/// What is wrong with a form, if anything is.
pub(super) fn problem(ui: &mut Ui, problem: Option<&str>) {
    if let Some(problem) = problem {
        ui.add(Label::new(RichText::new(widgets::sentence(problem)).color(theme::BAD)).wrap());
    }
}

/// The address and the code, with a button that copies both.
pub(super) fn invitation(ui: &mut Ui, room: &Room, services: &mut Services) {
    let (address, others) = room
        .addresses()
        .split_first()
        .expect("a room has an address");
    probe::fact(ui.ctx(), "address", address);
    probe::fact(ui.ctx(), "join code", room.code());
    let large = |text: String| {
        Label::new(RichText::new(text).font(theme::bold(19.0)))
            .selectable(true)
            .extend()
    };
    widgets::card(ui, |ui| {
        ui.horizontal(|ui| {
            Grid::new("invitation").min_col_width(56.0).show(ui, |ui| {
                for (caption, text) in [
                    ("Address", address.to_string()),
                    ("Code", room.code().to_string()),
                ] {
                    ui.label(widgets::faint(caption));
                    ui.add(large(text));
                    ui.end_row();
                }
            });
            if widgets::from_right(ui, |ui| {
                widgets::action(ui, true, "Copy", "Copy both, for a guest to paste")
            }) {
                ui.copy_text(format!("{address} {}", room.code()));
                services
                    .messages
                    .toast("The address and the code have been copied.");
            }
        });
        if !others.is_empty() {
            let others = Vec::from_iter(others.iter().map(ToString::to_string)).join(", ");
            ui.add(
                Label::new(widgets::faint(format!(
                    "On this machine's other networks: {others}"
                )))
                .wrap(),
            );
        }
    });
}

/// The bar above the board: `text`, and `buttons` from the right.
pub(super) fn bar(ui: &mut Ui, is_trouble: bool, text: &str, buttons: impl FnOnce(&mut Ui)) {
    probe::fact(ui.ctx(), "network", text);
    let frame = layout::bar_frame(if is_trouble {
        theme::HINT
    } else {
        theme::ACCENT_WASH
    });
    Panel::top("network")
        .resizable(false)
        .exact_size(layout::BAR_HEIGHT)
        .frame(frame)
        .show(ui, |ui| {
            widgets::from_right(ui, |ui| {
                buttons(ui);
                let text = if is_trouble {
                    widgets::strong(text)
                } else {
                    RichText::new(text)
                };
                widgets::from_left(ui, |ui| ui.add(Label::new(text).truncate()));
            });
        });
}

/// How many watch, as the end of a line in the bar.
pub(super) fn audience(roster: &Roster) -> String {
    match roster.watchers.len() {
        0 => String::new(),
        count => format!(" · {count} watching"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::grab::GrabBoard;

    fn seat(colour: Option<Color32>) -> Seat {
        let mut seat = Seat::human("Ola");
        seat.colour = colour.map(|colour| [colour.r(), colour.g(), colour.b()]);
        seat
    }

    #[test]
    fn a_chosen_colour_wins_and_clashes_get_free_ones() {
        let [red, blue, yellow, green, ..] = palette::SEATS;
        let seats = distinct::<GrabBoard>(&[None, Some(red), None, Some(red)].map(seat));
        let shown = Vec::from_iter(
            seats
                .iter()
                .enumerate()
                .map(|(place, seat)| colour::<GrabBoard>(seat, place)),
        );
        assert_eq!(shown, [green, red, yellow, blue]);
        assert_eq!(distinct::<GrabBoard>(&seats), seats);
    }

    #[test]
    fn the_usual_colours_are_left_alone() {
        let seats = vec![seat(None); palette::SEATS.len()];
        assert_eq!(distinct::<GrabBoard>(&seats), seats);
    }
}
