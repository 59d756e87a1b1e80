//! The form's seats: who plays, in which colour, and which robots there are to choose from.

use bevy_egui::egui::{Button, Label, Popup, PopupCloseBehavior, TextEdit, Ui, vec2};
use grab_game::Control;
use grab_match::{Parameter, Seat};
use grab_play::GameDetails;
use grab_play::draft::{Draft, reseat};
use grab_play::platform::Robots;
use grab_play::players::{colour, seat_title};
use grab_play::settings::NAME_LENGTH;
use grab_play::words::sentence;

use crate::ui::{theme, widgets};

const PERSON: &str = "Person";

/// The right-hand column of the form.
pub(super) fn column<G: GameDetails>(ui: &mut Ui, draft: &mut Draft<G>, robots: &dyn Robots<G>) {
    widgets::section(ui, "Players");
    line_ups(ui, draft, robots);
    ui.horizontal(|ui| seat_buttons(ui, draft, robots));
    let is_removable = draft.seats.len() > *G::SEATS.start();
    let mut removed = None;
    for index in 0..draft.seats.len() {
        let row = ui.push_id(index, |ui| {
            row(ui, &mut draft.seats[index], index, is_removable, robots)
        });
        if row.inner {
            removed = Some(index);
        }
        // A run of equal robots is described once, under its last seat.
        let seat = &draft.seats[index];
        let ends_a_run = draft
            .seats
            .get(index + 1)
            .is_none_or(|next| next.label() != seat.label());
        if ends_a_run && seat.control == Control::Robot {
            description(ui, seat, robots);
        }
    }
    if let Some(index) = removed {
        draft.seats.remove(index);
    }
}

fn line_ups<G: GameDetails>(ui: &mut Ui, draft: &mut Draft<G>, robots: &dyn Robots<G>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let has_robots = draft
            .seats
            .iter()
            .any(|seat| seat.control == Control::Robot);
        for line_up in G::LINE_UPS {
            let seats = draft.lined_up(line_up, robots);
            let button = Button::new(line_up.name).selected(has_robots && seats == draft.seats);
            if ui
                .add_enabled(has_robots, button)
                .on_hover_text(line_up.help)
                .clicked()
            {
                draft.seats = seats;
            }
        }
    });
}

/// The switch for the player's own seat, and the buttons that add seats.
fn seat_buttons<G: GameDetails>(ui: &mut Ui, draft: &mut Draft<G>, robots: &dyn Robots<G>) {
    let mut playing = draft
        .seats
        .iter()
        .any(|seat| seat.control == Control::Human);
    if ui
        .checkbox(&mut playing, "I play")
        .on_hover_text("Switch this off to watch the robots")
        .changed()
    {
        for (index, seat) in draft.seats.iter_mut().enumerate() {
            if playing && index == 0 {
                reseat(seat, Seat::human(""));
            } else if seat.control == Control::Human {
                reseat(seat, robots.usual(0));
            }
        }
    }
    if G::SEATS.start() != G::SEATS.end() {
        let room = draft.seats.len() < *G::SEATS.end();
        let most = *G::SEATS.end();
        widgets::from_right(ui, |ui| {
            if widgets::action(ui, room, "Add robot", &format!("Up to {most} can play")) {
                draft.seats.push(robots.default_seat());
            }
            if widgets::action(
                ui,
                room,
                "Add person",
                "Take turns with somebody at this screen",
            ) {
                draft.seats.push(Seat::human(""));
            }
        });
    }
}

/// One seat. Returns whether it is to be removed.
fn row<G: GameDetails>(
    ui: &mut Ui,
    seat: &mut Seat,
    index: usize,
    is_removable: bool,
    robots: &dyn Robots<G>,
) -> bool {
    let title = seat_title::<G>(index);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        match G::SEAT_NAMES.get(index) {
            Some(name) => ui.add_sized(vec2(48.0, 20.0), Label::new(widgets::faint(*name))),
            None => ui.add_sized(
                vec2(16.0, 20.0),
                Label::new(widgets::faint((index + 1).to_string())),
            ),
        };
        if let Some(picked) =
            widgets::colour_picker(ui, &format!("Colour of {title}"), colour::<G>(seat, index))
        {
            seat.colour = Some([picked.0, picked.1, picked.2]);
        }
        widgets::from_right(ui, |ui| {
            let remove = is_removable
                && widgets::named(ui.button("×"), &format!("Remove {title}"))
                    .on_hover_text("Remove")
                    .clicked();
            match (seat.control, robots.find(seat)) {
                (Control::Human, _) => {
                    let name = TextEdit::singleline(&mut seat.name)
                        .hint_text("Name")
                        .char_limit(NAME_LENGTH);
                    widgets::named(
                        ui.add(widgets::field(name).desired_width(ui.available_width() * 0.5)),
                        &format!("Name of {title}"),
                    );
                }
                (Control::Robot, Some(robot)) if !robot.parameters.is_empty() => {
                    parameters(ui, seat, &robot.parameters, &title)
                }
                (Control::Robot, _) => {}
            }
            widgets::from_left(ui, |ui| sitter(ui, seat, &title, robots));
            remove
        })
    });
    row.inner
}

/// The dropdown of a person and every robot that has been found.
fn sitter<G: GameDetails>(ui: &mut Ui, seat: &mut Seat, title: &str, robots: &dyn Robots<G>) {
    let shown = if seat.control == Control::Human {
        PERSON.to_owned()
    } else {
        seat.label()
    };
    widgets::dropdown(ui, title, ui.available_width(), &shown, |ui| {
        if ui
            .selectable_label(seat.control == Control::Human, PERSON)
            .clicked()
            && seat.control != Control::Human
        {
            reseat(seat, Seat::human(""));
        }
        for robot in robots.list() {
            let taken = seat.control == Control::Robot && seat.name == robot.name;
            let tip = format!("{}\n{}", robot.description, robot.place);
            if ui
                .selectable_label(taken, &robot.name)
                .on_hover_text(tip.trim())
                .clicked()
                && !taken
            {
                reseat(seat, Seat::robot(&robot.name));
            }
        }
    });
}

fn parameters(ui: &mut Ui, seat: &mut Seat, declared: &[Parameter], title: &str) {
    let button = widgets::named(ui.button("Tune"), &format!("Tune {title}"))
        .on_hover_text("Set this robot's parameters");
    Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.set_width(280.0);
            for parameter in declared {
                let mut value = seat.parameters.remove(&parameter.name).unwrap_or_default();
                ui.horizontal(|ui| {
                    ui.label(widgets::strong(&parameter.name));
                    let field = TextEdit::singleline(&mut value)
                        .hint_text(&parameter.default)
                        .char_limit(100);
                    widgets::named(ui.add(widgets::field(field)), &parameter.name);
                });
                match parameter.read(&value) {
                    Err(problem) if !value.is_empty() => {
                        ui.colored_label(theme::colours(ui.ctx()).bad, sentence(problem))
                    }
                    _ => ui.label(widgets::faint(format!(
                        "{} ({})",
                        parameter.help,
                        parameter.allowed()
                    ))),
                };
                if !value.is_empty() {
                    seat.parameters.insert(parameter.name.clone(), value);
                }
            }
        });
}

fn description<G: GameDetails>(ui: &mut Ui, seat: &Seat, robots: &dyn Robots<G>) {
    let text = match robots.find(seat) {
        Some(robot) if robot.description.is_empty() => return,
        Some(robot) => widgets::faint(sentence(&robot.description)),
        None => {
            widgets::faint("This robot is no longer installed.").color(theme::colours(ui.ctx()).bad)
        }
    };
    ui.horizontal_top(|ui| {
        ui.add_space(if G::SEAT_NAMES.is_empty() { 56.0 } else { 88.0 });
        ui.add(Label::new(text).wrap());
    });
}
