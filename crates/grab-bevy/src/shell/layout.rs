//! The frame round a board: the bar below it and the panel beside it. Neither ever lies over the board.

use bevy_egui::egui::{
    self, CentralPanel, Color32, Frame, Id, Margin, Panel, Rect, Ui, Vec2, vec2,
};

use super::players::players;
use crate::board::{Actions, Board, MoveOf, Scene, SetupOf, ViewOf};
use crate::store::settings::Settings;
use crate::ui::{palette, theme, widgets};

const PANEL_WIDTH: f32 = 264.0;
/// The height of the title bar, and of a bar with one row.
pub(crate) const BAR_HEIGHT: f32 = 42.0;

/// The frame of a bar.
pub(crate) fn bar_frame(fill: Color32) -> Frame {
    Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(10, 7))
}

/// The bar along the bottom of the window.
pub(super) fn bar(ui: &mut Ui, id: &'static str, height: f32, content: impl FnOnce(&mut Ui)) {
    Panel::bottom(id)
        .resizable(false)
        .exact_size(height)
        .frame(bar_frame(theme::PAPER))
        .show(ui, content);
}

/// The side panel.
pub(super) fn panel(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(theme::PAPER).inner_margin(10);
    Panel::right("side")
        .resizable(false)
        .exact_size(PANEL_WIDTH)
        .frame(frame)
        .show(ui, content);
}

/// Gives the board what is left, and returns where that is.
pub(super) fn board(ui: &mut Ui, content: impl FnOnce(&mut Ui)) -> Rect {
    let shown = CentralPanel::no_frame()
        .frame(Frame::new().fill(theme::SAND))
        .show(ui, |ui| {
            let rect = ui.max_rect();
            content(ui);
            rect
        });
    shown.inner
}

/// The size that a live game's board has in a window of this size, in points.
pub(super) fn board_size(window: Vec2, settings: &Settings) -> Vec2 {
    (window
        - vec2(
            if settings.panel { PANEL_WIDTH } else { 0.0 },
            2.0 * BAR_HEIGHT,
        ))
    .max(Vec2::splat(100.0))
}

/// A pill of a seat's colour with a few words on it.
pub(super) fn chip(ui: &mut Ui, colour: Color32, text: &str) {
    Frame::new()
        .fill(colour)
        .corner_radius(14)
        .inner_margin(Margin::symmetric(12, 0))
        .show(ui, |ui| {
            ui.add(
                egui::Label::new(widgets::strong(text).color(palette::text_on(colour))).truncate(),
            );
        });
}

/// A position drawn by its game's own board across the `ui`, for a page of Help. `make` is called once for each `id`,
/// and gives the game and perhaps a move to point out.
pub(crate) fn picture<B: Board>(
    ui: &mut Ui,
    settings: &Settings,
    id: &str,
    height: f32,
    make: impl FnOnce() -> (SetupOf<B>, ViewOf<B>),
    hint: Option<&MoveOf<B>>,
) {
    type Kept<B> = std::sync::Arc<egui::mutex::Mutex<(B, ViewOf<B>)>>;
    let key = Id::new(("picture", id));
    let kept = ui
        .data(|data| data.get_temp::<Kept<B>>(key))
        .unwrap_or_else(|| {
            let (setup, view) = make();
            let kept = Kept::<B>::new(egui::mutex::Mutex::new((B::new(Some(&setup), &view), view)));
            ui.data_mut(|data| data.insert_temp(key, kept.clone()));
            kept
        });
    let (board, view) = &mut *kept.lock();
    let players = players::<B>(
        &vec![grab_match::Seat::robot("Player"); grab_game::View::seats(view)],
        |_| false,
    );
    let scene = Scene {
        hint,
        ..Scene::picture(view, &players, settings)
    };
    ui.push_id(id, |ui| {
        framed(ui, vec2(ui.available_width(), height), board, &scene)
    });
}

/// Shows a board in a frame of its own size.
pub(super) fn framed<B: Board>(ui: &mut Ui, size: Vec2, board: &mut B, scene: &Scene<B::Game>) {
    let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    if ui.is_rect_visible(rect) {
        let mut inner = ui.new_child(egui::UiBuilder::new().id_salt("picture").max_rect(rect));
        inner.shrink_clip_rect(rect);
        inner.painter().rect_filled(rect, 0.0, theme::SAND);
        board.show(&mut inner, scene, &mut Actions::default());
        ui.painter()
            .rect_stroke(rect, 0.0, (1.0, theme::FAINT_INK), egui::StrokeKind::Inside);
    }
}
