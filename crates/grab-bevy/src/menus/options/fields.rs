//! A row of the form for one option.

use bevy_egui::egui::{Checkbox, DragValue, Label, Response, Slider, SliderClamping, Ui, vec2};
use grab_game::{Field, Kind};
use grab_play::words::{caption, sentence};

use crate::ui::{Tip, slider, widgets};

const LABEL_WIDTH: f32 = 122.0;
const NUMBER_WIDTH: f32 = 60.0;
/// A range whose end is this many times its start gets a logarithmic slider.
const WIDE_RANGE: f64 = 50.0;

/// The option's name, with its help and default as a tooltip, and a control that suits its kind.
pub(super) fn row<O: Default>(ui: &mut Ui, field: &Field<O>, options: &mut O) {
    let name = caption(field.name);
    let mut value = field.get(options);
    let default = field.show(&O::default());
    let default = default
        .parse::<f64>()
        .map_or_else(|_| default.replace('_', " "), number);
    let tip = format!("{}\nDefault: {default}.", sentence(field.help));
    let row = ui.horizontal(|ui| {
        ui.allocate_ui(vec2(LABEL_WIDTH, ui.spacing().interact_size.y), |ui| {
            ui.set_width(LABEL_WIDTH);
            ui.add(Label::new(&name).truncate().show_tooltip_when_elided(false))
                .tip(&tip);
        });
        match field.kind {
            Kind::Switch => {
                let mut on = value != 0.0;
                let switch = widgets::named(ui.add(Checkbox::without_text(&mut on)), &name);
                value = on.into();
                switch
            }
            Kind::Choice(names) => widgets::dropdown(
                ui,
                &name,
                ui.available_width(),
                &caption(&field.show(options)),
                |ui| {
                    for (index, choice) in names.iter().enumerate() {
                        ui.selectable_value(&mut value, index as f64, caption(choice));
                    }
                },
            ),
            _ => numeric(ui, field, &name, &mut value),
        }
    });
    row.inner.tip(tip);
    if value != field.get(options) {
        field.set(options, value);
    }
}

/// A slider, and a field that takes a value as people type it.
fn numeric<O>(ui: &mut Ui, field: &Field<O>, name: &str, value: &mut f64) -> Response {
    let (low, high) = field.kind.bounds();
    let whole = !matches!(field.kind, Kind::Number(..));
    ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - 10.0).max(30.0);
    let slider = Slider::new(value, low..=high)
        .logarithmic(low > 0.0 && high >= WIDE_RANGE * low)
        .clamping(SliderClamping::Edits)
        .max_decimals(if whole { 0 } else { 2 });
    let slider = slider::rail(ui, slider);
    let typed = DragValue::new(value)
        .range(low..=high)
        .speed(if whole { 1.0 } else { 0.01 });
    let typed = typed
        .custom_formatter(|value, _| number(value))
        .custom_parser(|text| field.parse(text).ok());
    let typed = typed
        .suffix(if matches!(field.kind, Kind::Percent(..)) {
            " %"
        } else {
            ""
        })
        .update_while_editing(false);
    slider
        | widgets::named(
            ui.add_sized(vec2(NUMBER_WIDTH, ui.spacing().interact_size.y), typed),
            name,
        )
}

/// A value to at most three decimals.
fn number(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0).to_string()
}
