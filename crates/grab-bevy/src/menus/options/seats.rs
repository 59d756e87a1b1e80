//! The form's seats: who plays, in which colour, and which robots there are to choose from.

use std::collections::HashSet;

use bevy_egui::egui::{Button, Label, Popup, PopupCloseBehavior, TextEdit, Ui, vec2};
use grab_game::{Control, PlayerId};
use grab_match::{Colour, Parameter, Seat};
use grab_play::GameDetails;
use grab_play::draft::{Draft, reseat};
use grab_play::platform::{Rights, RobotListing, Robots};
use grab_play::players::{colours, seat_title};
use grab_play::settings::NAME_LENGTH;
use grab_play::words::sentence;

use crate::ui::{Tip, emblem, fit, theme, widgets};

const PERSON: &str = "Person";
const EMBLEM_RADIUS: f32 = 11.0;

/// What is asked for in one seat's row that bears on the other seats too.
enum Change {
    Colour(Colour),
    SeatPerson,
    Remove,
}

/// The right-hand column of the form.
pub(super) fn column<G: GameDetails>(ui: &mut Ui, draft: &mut Draft<G>, robots: &dyn Robots<G>) {
    widgets::section(ui, "Players");
    line_ups(ui, draft, robots);
    ui.horizontal(|ui| {
        if fit::is_small(ui.ctx()) {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 4.0;
        }
        seat_buttons(ui, draft, robots);
    });
    let is_removable = draft.seats.len() > *G::SEATS.start();
    let colours = colours::<G>(&draft.seats);
    let mut described = HashSet::new();
    let mut asked = None;
    for id in PlayerId::all(draft.seats.len()) {
        let index = id.index();
        let row = ui.push_id(index, |ui| {
            row(
                ui,
                &mut draft.seats[index],
                id,
                colours[index],
                is_removable,
                robots,
            )
        });
        if let Some(change) = row.inner {
            asked = Some((index, change));
        }
        // A robot is described once, under the last of its first run of seats.
        let seat = &draft.seats[index];
        let ends_a_run = draft
            .seats
            .get(index + 1)
            .is_none_or(|next| next.name != seat.name);
        if ends_a_run && seat.control == Control::Robot && described.insert(seat.name.clone()) {
            description(ui, seat, robots);
        }
    }
    match asked {
        Some((index, Change::Colour(picked))) => draft.set_colour(index, picked),
        Some((index, Change::SeatPerson)) => draft.seat_person(index, robots),
        Some((index, Change::Remove)) => draft.remove_seat(index, robots),
        None => {}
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
                .tip(line_up.help)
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
        .tip("Switch this off to watch the robots")
        .changed()
    {
        if playing {
            draft.seat_person(0, robots);
        } else {
            draft.unseat_people(robots);
        }
    }
    if G::SEATS.start() != G::SEATS.end() {
        let room = draft.seats.len() < *G::SEATS.end();
        let most = *G::SEATS.end();
        widgets::from_right(ui, |ui| {
            if widgets::action(ui, room, "Add robot", &format!("Up to {most} can play")) {
                draft.add_robot(robots);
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

/// One seat, which is shown in `colour`.
fn row<G: GameDetails>(
    ui: &mut Ui,
    seat: &mut Seat,
    id: PlayerId,
    colour: Colour,
    is_removable: bool,
    robots: &dyn Robots<G>,
) -> Option<Change> {
    let index = id.index();
    let mut change = None;
    let title = seat_title::<G>(index);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        match G::SEAT_NAMES.get(index) {
            Some(name) => ui.add_sized(vec2(48.0, 20.0), Label::new(widgets::faint(*name))),
            None => ui.add_sized(
                vec2(16.0, 20.0),
                Label::new(widgets::faint((index + 1).to_string())),
            ),
        };
        let picker =
            ui.scope(|ui| widgets::colour_picker(ui, &format!("Colour of {title}"), colour));
        let centre = picker.response.rect.center();
        ui.painter().extend(emblem::shapes(
            id,
            theme::colour(colour),
            centre,
            EMBLEM_RADIUS,
        ));
        change = picker.inner.map(Change::Colour);
        widgets::from_right(ui, |ui| {
            let remove = is_removable
                && widgets::named(
                    ui.add(widgets::sign_button(ui, "×")),
                    &format!("Remove {title}"),
                )
                .tip("Remove")
                .clicked();
            match (seat.control, robots.find(seat)) {
                (Control::Human, _) => {
                    let share = if fit::is_small(ui.ctx()) { 0.38 } else { 0.5 };
                    let name = TextEdit::singleline(&mut seat.name)
                        .hint_text("Name")
                        .char_limit(NAME_LENGTH);
                    widgets::named(
                        widgets::add_field(ui, name.desired_width(ui.available_width() * share)),
                        &format!("Name of {title}"),
                    );
                }
                (Control::Robot, Some(robot)) if !robot.parameters.is_empty() => {
                    parameters(ui, seat, &robot.parameters, &title)
                }
                (Control::Robot, _) => {}
            }
            if widgets::from_left(ui, |ui| sitter(ui, seat, &title, robots)) {
                change = Some(Change::SeatPerson);
            }
            if remove {
                change = Some(Change::Remove);
            }
        });
    });
    change
}

/// The dropdown of a person and every robot that has been found. Returns whether a person is to take a robot's place.
fn sitter<G: GameDetails>(
    ui: &mut Ui,
    seat: &mut Seat,
    title: &str,
    robots: &dyn Robots<G>,
) -> bool {
    let mut is_person_wanted = false;
    let shown = if seat.control == Control::Human {
        PERSON.to_owned()
    } else {
        match robots.find(seat).map(|robot| robot.rights) {
            Some(Rights::Sandboxed) => format!("{} · sandboxed", seat.label()),
            Some(Rights::User) => format!("{} · your rights", seat.label()),
            Some(Rights::Shipped) | None => seat.label(),
        }
    };
    widgets::dropdown(ui, title, ui.available_width(), &shown, |ui| {
        if ui
            .selectable_label(seat.control == Control::Human, PERSON)
            .clicked()
            && seat.control != Control::Human
        {
            is_person_wanted = true;
        }
        let listed = robots.list();
        for rights in Rights::ALL {
            let group = Vec::from_iter(listed.iter().filter(|robot| robot.rights == rights));
            if !group.is_empty() {
                ui.add_space(4.0);
                ui.label(widgets::faint(rights.title()).small());
            }
            for robot in group {
                offer_robot(ui, seat, robot);
            }
        }
    });
    is_person_wanted
}

fn offer_robot(ui: &mut Ui, seat: &mut Seat, robot: &RobotListing) {
    let taken = seat.control == Control::Robot && seat.name == robot.name;
    let credits = sentence(&robot.credits);
    let mut tip = vec![
        robot.description.as_str(),
        &credits,
        robot.rights.explanation(),
        &robot.place,
    ];
    tip.retain(|line| !line.is_empty());
    let entry = ui.selectable_label(taken, &robot.name);
    if entry.tip(tip.join("\n")).clicked() && !taken {
        reseat(seat, Seat::robot(&robot.name));
    }
}

fn parameters(ui: &mut Ui, seat: &mut Seat, declared: &[Parameter], title: &str) {
    let button = widgets::named(ui.button("Tune"), &format!("Tune {title}"))
        .tip("Set this robot's parameters");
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
                    widgets::named(widgets::add_field(ui, field), &parameter.name);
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
