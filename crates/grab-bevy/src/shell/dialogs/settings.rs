//! The Settings dialog. Every change takes effect at once.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Context, Grid, Response, Slider, TextEdit, Ui};

use crate::shell::players::YOU;
use crate::shell::services::{Dialog, Services};
use crate::store::settings::{ANIMATION_SPEEDS, NAME_LENGTH, UI_SCALES};
use crate::ui::sound::Sound;
use crate::ui::widgets;

/// The dialog.
pub(crate) struct SettingsForm;

impl Dialog for SettingsForm {
    fn show(&mut self, ctx: &Context, services: &mut Services) -> bool {
        let mut closed = false;
        closed |= widgets::dialog(ctx, "Settings", 440.0, |ui| {
            widgets::body(ui, |ui| {
                Grid::new("settings")
                    .num_columns(2)
                    .min_col_width(130.0)
                    .show(ui, |ui| rows(ui, services));
                ui.add_space(6.0);
                let folder = services.home.path().display();
                ui.label(widgets::faint(format!(
                    "Settings, saves and your own robots are kept in {folder}"
                )));
            });
            closed = widgets::footer(ui, |ui| ui.add(widgets::primary("Close")).clicked());
        });
        !closed
    }
}

fn rows(ui: &mut Ui, services: &mut Services) {
    let settings = &mut services.settings;
    row(ui, "Player name", |ui| {
        let name = TextEdit::singleline(&mut settings.player_name)
            .hint_text(YOU)
            .char_limit(NAME_LENGTH);
        ui.add(widgets::field(name))
            .on_hover_text("It is used from the next game on")
    });
    row(ui, "UI scale", |ui| {
        let tip = "The size of text and buttons, as far as the window has room";
        percentage(ui, &mut settings.ui_scale, UI_SCALES, 0.05).on_hover_text(tip)
    });
    let volume = row(ui, "Volume", |ui| {
        percentage(ui, &mut settings.volume, 0.0..=1.0, 0.05)
    });
    if volume.drag_stopped() || (volume.changed() && !volume.dragged()) {
        services.sounds.push(Sound::Gain);
    }
    row(ui, "Animation speed", |ui| {
        percentage(ui, &mut settings.animation_speed, ANIMATION_SPEEDS, 0.25)
    });
    for (switch, text) in [
        (&mut settings.mute, "Mute"),
        (&mut settings.reduced_motion, "Reduced motion"),
        (&mut settings.patterns, "Patterns as well as colours"),
    ] {
        ui.label("");
        ui.checkbox(switch, text);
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
    ui.spacing_mut().slider_width = 200.0;
    let slider = Slider::new(value, range)
        .step_by(step)
        .suffix(" %")
        .update_while_editing(false);
    let read = |text: &str| {
        text.trim()
            .trim_end_matches('%')
            .trim()
            .parse::<f64>()
            .ok()
            .map(|percent| percent / 100.0)
    };
    ui.add(
        slider
            .custom_formatter(|value, _| format!("{:.0}", 100.0 * value))
            .custom_parser(read),
    )
}
