//! One game in the list.

use std::fmt::Debug;
use std::hash::Hash;

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, Button, Color32, Context, FontSelection, Frame, Id, Label, Layout, Margin, Pos2, Rect,
    RichText, Sense, TextureHandle, Ui, UiBuilder, pos2, vec2,
};
use grab_play::history::{Entry, Tag, Verdict};
use grab_play::opening::Purpose;
use grab_play::platform::StoredGame;
use jiff::tz::TimeZone;

use crate::board::thumbnail;
use crate::ui::{Tip, fit, theme, widgets};

const BUTTON_WIDTH: f32 = 74.0;
/// The room between the thumbnail and the text.
const GAP: f32 = 12.0;
/// In an upright window the headline lies above the rest, in this much height.
const HEADLINE_ABOVE: f32 = 22.0;
/// In an upright window the buttons lie below the rest, in this much height.
const BUTTONS_BELOW: f32 = fit::FINGER + 12.0;

/// The height of every row.
pub(super) fn height(ctx: &Context) -> f32 {
    if fit::is_upright(ctx) {
        HEADLINE_ABOVE + thumbnail::SIZE.y + BUTTONS_BELOW
    } else {
        thumbnail::SIZE.y
    }
}

/// A row's buttons.
pub(super) enum Pressed {
    Open(Purpose),
    Delete,
}

/// The autosave of a window that has been closed. Returns whether it is to be opened.
pub(super) fn other_window(ui: &mut Ui, stored: &StoredGame) -> bool {
    let (mut ui, place) = begin(ui, &stored.file, None);
    let is_opened = ui.button("Open").clicked();
    let headline = widgets::strong("The last game of another window");
    lines(
        &mut ui,
        place,
        headline,
        stored.file.display().to_string(),
        Vec::new(),
    );
    is_opened
}

/// A game of the history, with its thumbnail once that is made.
pub(super) fn game(
    ui: &mut Ui,
    entry: &Entry,
    picture: Option<&TextureHandle>,
    zone: &TimeZone,
) -> Option<Pressed> {
    let (mut ui, place) = begin(ui, entry.attempt.id, picture);
    let mut pressed = None;
    let delete = widgets::named(ui.add(widgets::sign_button(&ui, "🗑")), "Delete…");
    if delete.tip("Delete this game").clicked() {
        pressed = Some(Pressed::Delete);
    }
    let (text, purpose) = if entry.verdict == Verdict::Unfinished {
        ("Resume", Purpose::Resume)
    } else {
        ("Retry", Purpose::Retry)
    };
    for (text, purpose) in [(text, purpose), ("Watch", Purpose::Watch)] {
        if ui
            .add(Button::new(text).min_size(vec2(BUTTON_WIDTH, 0.0)))
            .clicked()
        {
            pressed = Some(Pressed::Open(purpose));
        }
    }
    let colours = theme::colours(ui.ctx());
    let ink = match entry.verdict {
        Verdict::Won => colours.good,
        Verdict::Lost if entry.is_exercise() => colours.ink,
        Verdict::Lost => colours.bad,
        Verdict::Drawn | Verdict::Winner(_) | Verdict::Unfinished => colours.ink,
    };
    let tags = Tag::all_of(entry).map(|tag| match tag {
        Tag::Campaign | Tag::Daily => (tag.text(entry), colours.accent_wash),
        _ => (tag.text(entry), colours.sand),
    });
    let headline = widgets::strong(entry.headline()).color(ink);
    lines(
        &mut ui,
        place,
        headline,
        entry.details(zone),
        tags.collect(),
    );
    pressed
}

/// Takes a row's room and paints its thumbnail. Returns the rest, which is filled from the right, and the
/// thumbnail's place.
fn begin(ui: &mut Ui, id: impl Hash + Debug, picture: Option<&TextureHandle>) -> (Ui, Rect) {
    let (mut rest, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), height(ui.ctx())), Sense::hover());
    if fit::is_upright(ui.ctx()) {
        rest.min.y += HEADLINE_ABOVE;
    }
    let place = Rect::from_min_size(rest.min, thumbnail::SIZE);
    ui.painter()
        .rect_filled(place, 4.0, theme::colours(ui.ctx()).table);
    if let Some(picture) = picture {
        let size = picture.size_vec2() / thumbnail::PIXELS_PER_POINT;
        let rect =
            Rect::from_center_size(place.center(), size).round_to_pixels(ui.pixels_per_point());
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter()
            .image(picture.id(), rect, whole, Color32::WHITE);
    }
    rest.min.x = place.right() + GAP;
    rest.max.x -= 6.0;
    if fit::is_upright(ui.ctx()) {
        rest.min.y = place.bottom();
    }
    // The id is the game's own, so that the focus stays on its buttons while the list scrolls.
    let builder = UiBuilder::new()
        .id(Id::new(("history row", id)))
        .max_rect(rest)
        .layout(Layout::right_to_left(Align::Center));
    (ui.new_child(builder), place)
}

/// The text round the thumbnail's `place`, with a line of tags and their fills if there are any.
fn lines(
    ui: &mut Ui,
    place: Rect,
    headline: RichText,
    details: String,
    tags: Vec<(String, Color32)>,
) {
    let headline = Label::new(headline).truncate();
    let details = widgets::faint(details);
    if fit::is_upright(ui.ctx()) {
        let right = ui.max_rect().right();
        let beside = place.with_min_x(place.right() + GAP).with_max_x(right);
        let above = Rect::from_x_y_ranges(
            place.left()..=right,
            place.top() - HEADLINE_ABOVE..=place.top(),
        );
        column(ui, above).add(headline);
        let mut two_rows = LayoutJob::default();
        two_rows.wrap.max_rows = 2;
        details.append_to(
            &mut two_rows,
            ui.style(),
            FontSelection::Default,
            Align::Min,
        );
        let mut ui = column(ui, beside);
        ui.add(Label::new(two_rows).wrap());
        pills(&mut ui, tags);
    } else {
        let mut ui = column(ui, ui.available_rect_before_wrap());
        ui.add_space(if tags.is_empty() { 13.0 } else { 2.0 });
        ui.add(headline);
        ui.add(Label::new(details).truncate());
        pills(&mut ui, tags);
    }
}

/// A part of a row for lines of text.
fn column(ui: &mut Ui, room: Rect) -> Ui {
    let builder = UiBuilder::new()
        .max_rect(room)
        .layout(Layout::top_down(Align::Min));
    let mut column = ui.new_child(builder);
    widgets::compact(&mut column);
    column
}

fn pills(ui: &mut Ui, tags: Vec<(String, Color32)>) {
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        for (text, fill) in tags {
            let pill = Frame::new()
                .fill(fill)
                .corner_radius(9)
                .inner_margin(Margin::symmetric(8, 0));
            pill.show(ui, |ui| {
                ui.add(Label::new(RichText::new(text).size(12.0)).truncate())
            });
        }
    });
}
