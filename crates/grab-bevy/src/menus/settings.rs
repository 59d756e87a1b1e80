//! The Settings dialog, and the settings that egui has to be told of. Every change takes effect at once.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::egui::{DragValue, Event, Grid, Key, Response, Slider, TextEdit, Ui, Vec2, vec2};
use grab_play::players::YOU;
use grab_play::settings::{ANIMATION_SPEEDS, NAME_LENGTH, Settings, Theme, UI_SCALES};

use crate::feedback::Sound;
use crate::frame::{Present, ReadInput};
use crate::states::Dialog;
use crate::storage::{Store, UserSettings};
use crate::ui::{Egui, Tip, dialog, fit, slider, theme, touch, widgets};

/// The least room that the screens need, in points, either way round. The UI scale gives way to it.
const LEAST_ROOM: Vec2 = vec2(640.0, 360.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, apply_theme)
        .add_systems(Update, read_full_screen_key.in_set(ReadInput::Shortcuts))
        .add_systems(
            Update,
            (show.run_if(in_state(Dialog::Settings)), apply)
                .chain()
                .in_set(Present::Dialogs),
        );
}

fn apply_theme(settings: Res<UserSettings>, egui: Res<Egui>) {
    theme::set(&egui, settings.theme);
}

/// The key works over any dialog too.
fn read_full_screen_key(mut settings: ResMut<UserSettings>, egui: Res<Egui>) {
    let is_f11 = |event: &Event| {
        matches!(
            event,
            Event::Key {
                key: Key::F11,
                pressed: true,
                repeat: false,
                ..
            }
        )
    };
    if egui.input(|input| input.events.iter().any(is_f11)) {
        settings.full_screen = !settings.full_screen;
    }
}

fn apply(settings: Res<UserSettings>, egui: Res<Egui>) {
    theme::set_motion(&egui, settings.reduced_motion);
    // A slider that is held would move from under the pointer.
    if egui.input(|input| input.pointer.any_down()) {
        return;
    }
    let window = egui.content_rect().size() * egui.zoom_factor();
    let room = (vec2(window.max_elem(), window.min_elem()) / LEAST_ROOM).min_elem();
    // In steps of 5 %, so that rounding cannot make it swing to and fro.
    let largest = (room * 20.0 + 0.1).floor() / 20.0;
    egui.set_zoom_factor(settings.ui_scale.min(largest.max(1.0)));
}

fn show(
    mut settings: ResMut<UserSettings>,
    store: Res<Store>,
    mut sounds: MessageWriter<Sound>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    egui: Res<Egui>,
) {
    let shown = dialog::dialog(&egui, "Settings", 440.0, |ui| {
        dialog::body(ui, |ui| {
            Grid::new("settings")
                .num_columns(2)
                .min_col_width(if fit::is_upright(&egui) { 0.0 } else { 130.0 })
                .show(ui, |ui| rows(ui, &mut settings, &mut sounds));
            ui.add_space(6.0);
            ui.label(widgets::faint(format!(
                "Settings, saves and your own robots are kept {}.",
                store.place()
            )));
            backup_buttons(ui, &mut next_dialog);
        });
        dialog::footer(ui, |ui| ui.add(widgets::primary("Close")).clicked())
    });
    if shown.is_dismissed || shown.inner {
        next_dialog.set(Dialog::Closed);
    }
}

fn backup_buttons(ui: &mut Ui, next_dialog: &mut NextState<Dialog>) {
    ui.horizontal_wrapped(|ui| {
        let tip = "Save your settings, progress, History and game in progress as one file";
        if widgets::action(ui, true, "Export…", tip) {
            next_dialog.set(Dialog::Export);
        }
        let tip = "Add such a file from another browser or computer to what is here";
        if widgets::action(ui, true, "Import…", tip) {
            next_dialog.set(Dialog::OpenFile);
        }
    });
}

fn rows(ui: &mut Ui, settings: &mut Settings, sounds: &mut MessageWriter<Sound>) {
    row(ui, "Player name", |ui| {
        let name = TextEdit::singleline(&mut settings.player_name)
            .hint_text(YOU)
            .char_limit(NAME_LENGTH);
        widgets::add_field(ui, name).tip("It is used from the next game on")
    });
    ui.label("Theme");
    let themes = [(Theme::Light, "Light"), (Theme::Dark, "Dark")];
    if widgets::tabs(ui, &mut settings.theme, &themes) {
        ui.request_repaint();
    }
    ui.end_row();
    row(ui, "UI scale", |ui| {
        let tip = "The size of text and buttons, as far as the window has room";
        percentage(ui, &mut settings.ui_scale, UI_SCALES, 0.05).tip(tip)
    });
    let volume = row(ui, "Volume", |ui| {
        percentage(ui, &mut settings.volume, 0.0..=1.0, 0.05)
    });
    if volume.drag_stopped() || (volume.changed() && !volume.dragged()) {
        sounds.write(Sound::Gain);
    }
    row(ui, "Animation speed", |ui| {
        percentage(ui, &mut settings.animation_speed, ANIMATION_SPEEDS, 0.25)
    });
    for (switch, text) in [
        (&mut settings.full_screen, "Full screen (F11)"),
        (&mut settings.mute, "Mute"),
        (&mut settings.reduced_motion, "Reduced motion"),
        (&mut settings.patterns, "Patterns as well as colours"),
    ] {
        ui.label("");
        ui.checkbox(switch, touch::worded(ui.ctx(), text));
        ui.end_row();
    }
}

fn row(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> Response) -> Response {
    ui.label(name);
    let response = widgets::named(control(ui), name);
    ui.end_row();
    response
}

fn percentage(ui: &mut Ui, value: &mut f32, range: RangeInclusive<f32>, step: f64) -> Response {
    ui.spacing_mut().slider_width = if fit::is_upright(ui.ctx()) {
        120.0
    } else {
        200.0
    };
    let read = |text: &str| {
        text.trim()
            .trim_end_matches('%')
            .trim()
            .parse::<f64>()
            .ok()
            .map(|percent| percent / 100.0)
    };
    let row = ui.horizontal(|ui| {
        let rail = slider::rail(ui, Slider::new(value, range.clone()).step_by(step));
        let number = DragValue::new(value)
            .range(range)
            .speed(step)
            .suffix(" %")
            .update_while_editing(false)
            .custom_formatter(|value, _| format!("{:.0}", 100.0 * value))
            .custom_parser(read);
        rail | ui.add(number)
    });
    row.inner
}
