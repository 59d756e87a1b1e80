//! A square of the campaign's grid or of the calendar: a number, with the stars won there.

use bevy_egui::egui::{
    Align2, Key, Response, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use crate::ui::{Keys, stars, theme};

/// What a tile shows.
pub(super) struct Tile {
    /// What it is called for those who cannot see it.
    pub name: String,
    pub number: usize,
    /// 0 until it has been won.
    pub stars: u8,
    /// Whether it can be played.
    pub is_open: bool,
    pub is_selected: bool,
}

impl Tile {
    pub(super) fn show(&self, ui: &mut Ui, size: Vec2) -> Response {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, self.is_selected, &self.name)
        });
        let colours = theme::colours(ui.ctx());
        let (fill, ink) = if self.stars > 0 {
            (colours.accent_wash, colours.ink)
        } else if self.is_open {
            (colours.card, colours.ink)
        } else {
            (colours.paper, colours.faint_ink.gamma_multiply(0.7))
        };
        let edge = edge(&response, self.is_selected);
        let painter = ui.painter();
        painter.rect(rect, 8.0, fill, edge, StrokeKind::Inside);
        let side = size.min_elem();
        let mut middle = rect.center();
        if self.is_open {
            let radius = (side * 0.125).round();
            stars::paint_row(painter, middle + vec2(0.0, side * 0.25), self.stars, radius);
            middle.y -= side * 0.14;
        }
        let font = theme::bold((side * 0.36).round());
        painter.text(middle, Align2::CENTER_CENTER, self.number, font, ink);
        response
    }
}

/// The outline of a tile, or of anything else that is chosen as one is.
pub(super) fn edge(response: &Response, is_selected: bool) -> Stroke {
    let colours = theme::colours(&response.ctx);
    if is_selected {
        Stroke::new(3.0, colours.accent)
    } else if response.hovered() || response.has_focus() {
        Stroke::new(2.0, colours.faint_ink)
    } else {
        Stroke::new(1.0, colours.line)
    }
}

/// Where the arrow keys lead in a grid that is so many tiles wide: by how many tiles on.
pub(super) fn arrow_steps(keys: &Keys, width: isize) -> isize {
    let arrows = [
        (Key::ArrowLeft, -1),
        (Key::ArrowRight, 1),
        (Key::ArrowUp, -width),
        (Key::ArrowDown, width),
    ];
    arrows
        .into_iter()
        .filter(|&(key, _)| keys.pressed(key))
        .map(|(_, steps)| steps)
        .sum()
}
