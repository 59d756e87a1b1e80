//! The form's seats: who plays, in which colour, and which robots there are to choose from.

use bevy_egui::egui::{
    Button, CollapsingHeader, Label, Popup, PopupCloseBehavior, RichText, TextEdit, Ui, vec2,
};
use grab_game::{Control, Game};
use grab_match::{Parameter, Seat};
use grab_play::Playable;

use crate::board::Board;
use crate::shell::draft::{Draft, reseated};
use crate::shell::players::colour;
use crate::shell::robots::Robots;
use crate::shell::services::Services;
use crate::store::settings::NAME_LENGTH;
use crate::ui::{theme, widgets};

const PERSON: &str = "Person";

/// The right-hand column of the form.
pub(super) fn column<B: Board>(ui: &mut Ui, draft: &mut Draft<B>, services: &mut Services) {
    widgets::section(ui, "Players");
    line_ups(ui, draft, &services.robots);
    ui.horizontal(|ui| roster(ui, draft, &services.robots));
    let removable = draft.seats.len() > *B::Game::SEATS.start();
    let mut removed = None;
    for place in 0..draft.seats.len() {
        if ui
            .push_id(place, |ui| {
                row::<B>(
                    ui,
                    &mut draft.seats[place],
                    place,
                    removable,
                    &services.robots,
                )
            })
            .inner
        {
            removed = Some(place);
        }
        // A run of equal robots is described once, under its last seat.
        if draft
            .seats
            .get(place + 1)
            .is_none_or(|next| next.label() != draft.seats[place].label())
        {
            description::<B>(ui, &draft.seats[place], &services.robots);
        }
    }
    if let Some(place) = removed {
        draft.seats.remove(place);
    }
    folder(ui, services);
}

fn line_ups<B: Board>(ui: &mut Ui, draft: &mut Draft<B>, robots: &Robots) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let has_robots = draft
            .seats
            .iter()
            .any(|seat| seat.control == Control::Robot);
        for line_up in B::LINE_UPS {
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
fn roster<B: Board>(ui: &mut Ui, draft: &mut Draft<B>, robots: &Robots) {
    let mut playing = draft
        .seats
        .iter()
        .any(|seat| seat.control == Control::Human);
    if ui
        .checkbox(&mut playing, "I play")
        .on_hover_text("Switch this off to watch the robots")
        .changed()
    {
        for (place, seat) in draft.seats.iter_mut().enumerate() {
            if playing && place == 0 {
                *seat = reseated(seat, Seat::human(""));
            } else if seat.control == Control::Human {
                *seat = reseated(seat, robots.usual::<B>(0));
            }
        }
    }
    if B::Game::SEATS.start() != B::Game::SEATS.end() {
        let (room, most) = (
            draft.seats.len() < *B::Game::SEATS.end(),
            *B::Game::SEATS.end(),
        );
        widgets::from_right(ui, |ui| {
            if widgets::action(ui, room, "Add robot", &format!("Up to {most} can play")) {
                draft.seats.push(robots.default_seat(B::Game::KIND));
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
fn row<B: Board>(
    ui: &mut Ui,
    seat: &mut Seat,
    place: usize,
    removable: bool,
    robots: &Robots,
) -> bool {
    let title = B::SEAT_NAMES
        .get(place)
        .map_or_else(|| format!("Seat {}", place + 1), |&name| name.to_owned());
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        match B::SEAT_NAMES.get(place) {
            Some(name) => ui.add_sized(vec2(48.0, 20.0), Label::new(widgets::faint(*name))),
            None => ui.add_sized(
                vec2(16.0, 20.0),
                Label::new(widgets::faint((place + 1).to_string())),
            ),
        };
        let mut chosen = colour::<B>(seat, place);
        widgets::colour_picker(ui, &format!("Colour of {title}"), &mut chosen);
        if chosen != colour::<B>(seat, place) {
            seat.colour = Some([chosen.r(), chosen.g(), chosen.b()]);
        }
        widgets::from_right(ui, |ui| {
            let remove = removable
                && widgets::named(ui.button("×"), &format!("Remove {title}"))
                    .on_hover_text("Remove")
                    .clicked();
            match (seat.control, robots.find(B::Game::KIND, seat)) {
                (Control::Human, _) => {
                    let name = TextEdit::singleline(&mut seat.name)
                        .hint_text("Name")
                        .char_limit(NAME_LENGTH);
                    widgets::named(
                        ui.add(widgets::field(name).desired_width(ui.available_width() * 0.5)),
                        &format!("Name of {title}"),
                    );
                }
                (Control::Robot, Ok(robot)) if !robot.parameters.is_empty() => {
                    parameters(ui, seat, &robot.parameters, &title)
                }
                (Control::Robot, _) => {}
            }
            widgets::from_left(ui, |ui| sitter::<B>(ui, seat, &title, robots));
            remove
        })
    });
    row.inner
}

/// The dropdown of a person and every robot that has been found.
fn sitter<B: Board>(ui: &mut Ui, seat: &mut Seat, title: &str, robots: &Robots) {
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
            *seat = reseated(seat, Seat::human(""));
        }
        for robot in robots.catalog.of(B::Game::KIND) {
            let taken = seat.control == Control::Robot && seat.name == robot.name;
            let tip = format!("{}\n{}", robot.description, robot.place());
            if ui
                .selectable_label(taken, &robot.name)
                .on_hover_text(tip.trim())
                .clicked()
                && !taken
            {
                *seat = reseated(seat, Seat::robot(&robot.name));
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
                match parameter.read(&value).err().filter(|_| !value.is_empty()) {
                    Some(problem) => ui.colored_label(theme::BAD, problem.to_string()),
                    None => ui.label(widgets::faint(format!(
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

fn description<B: Board>(ui: &mut Ui, seat: &Seat, robots: &Robots) {
    let text = match robots.find(B::Game::KIND, seat) {
        _ if seat.control == Control::Human => return,
        Ok(robot) if robot.description.is_empty() => return,
        Ok(robot) => widgets::faint(widgets::sentence(&robot.description)),
        Err(_) => widgets::faint("This robot is no longer installed.").color(theme::BAD),
    };
    ui.horizontal_top(|ui| {
        ui.add_space(if B::SEAT_NAMES.is_empty() { 56.0 } else { 88.0 });
        ui.add(Label::new(text).wrap());
    });
}

/// The player's robots folder, and the files that gave no robot.
fn folder(ui: &mut Ui, services: &mut Services) {
    widgets::section(ui, "Your own robots");
    ui.label(widgets::faint(
        "A robot put into the robots folder appears in these lists at once.",
    ));
    let path = services.home.robots();
    if widgets::action(
        ui,
        true,
        "Open the robots folder",
        &path.display().to_string(),
    ) && let Err(error) = std::fs::create_dir_all(&path)
        .map_err(opener::OpenError::Io)
        .and_then(|()| opener::open(&path))
    {
        services.messages.notice(
            "The folder could not be shown",
            format!("{error}. It is {}", path.display()),
        );
    }
    let refused = services.robots.catalog.refused();
    if !refused.is_empty() {
        let title = RichText::new(widgets::counted(
            refused.len(),
            "file was refused",
            "files were refused",
        ))
        .color(theme::BAD);
        CollapsingHeader::new(title)
            .id_salt("refused")
            .default_open(true)
            .show_unindented(ui, |ui| {
                for file in refused {
                    let name = file.path.file_name().unwrap_or_default().to_string_lossy();
                    ui.add(Label::new(widgets::strong(name)).wrap())
                        .on_hover_text(file.path.display().to_string());
                    ui.label(widgets::faint(widgets::sentence(&file.reason)));
                }
            });
    }
}
