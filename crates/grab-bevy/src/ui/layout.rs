//! The frame round a board: the bars above and below it, and the panel beside it. None of them lies over the board.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Frame, Margin, Panel, Ui, UiBuilder, Vec2, vec2};

use super::{theme, widgets};
use crate::frame::Present;

/// The height of the title bar, and of a bar with one row.
pub(crate) const BAR_HEIGHT: f32 = 42.0;
const PANEL_WIDTH: f32 = 264.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GameButtons>()
        .init_resource::<GamePanel>()
        .init_resource::<BoardArea>()
        .init_resource::<MessageRow>()
        .add_systems(Update, close_message_row.in_set(Present::TitleBar))
        .add_systems(Update, close_slots.in_set(Present::BoardArea));
}

/// A piece of the window that a screen may have laid out in this frame, for the game on one board to fill.
#[derive(Default)]
pub(crate) struct Slot(Option<(Entity, Ui)>);

impl Slot {
    /// Leaves the rest of a `ui`, with its layout, to the game on a board.
    pub(crate) fn open(&mut self, ui: &mut Ui, board: Entity) {
        let rest = UiBuilder::new()
            .id_salt("slot")
            .max_rect(ui.available_rect_before_wrap());
        self.0 = Some((board, ui.new_child(rest)));
    }

    /// Where the widgets go, if it is open for this board.
    pub(crate) fn of(&mut self, board: Entity) -> Option<&mut Ui> {
        match &mut self.0 {
            Some((owner, ui)) if *owner == board => Some(ui),
            _ => None,
        }
    }
}

/// The right end of the bar under a running game, which is filled from right to left in [`Present::GameButtons`].
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct GameButtons(Slot);

/// The side panel while it is the game's, which is filled in [`Present::GamePanel`]. It does not scroll by itself.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct GamePanel(Slot);

/// Where the screen's board is.
#[derive(Resource, Deref)]
pub(crate) struct BoardArea(pub egui::Rect);

impl Default for BoardArea {
    fn default() -> Self {
        Self(egui::Rect::ZERO)
    }
}

/// The place for messages, if a game has laid one out in this frame. Toasts then go there and not over the board, and
/// the game shows a hint's words itself.
#[derive(Resource, Default)]
pub(crate) struct MessageRow(pub Option<egui::Rect>);

fn close_message_row(mut row: ResMut<MessageRow>) {
    row.0 = None;
}

fn close_slots(mut buttons: ResMut<GameButtons>, mut panel: ResMut<GamePanel>) {
    buttons.0 = Slot::default();
    panel.0 = Slot::default();
}

/// The frame of a bar.
pub(crate) fn bar_frame(fill: Color32) -> Frame {
    Frame::new()
        .fill(fill)
        .inner_margin(Margin::symmetric(10, 7))
}

/// A strip along the top, of one height whatever it says, so that the board stays put.
pub(crate) fn banner(
    ui: &mut Ui,
    id: &'static str,
    height: f32,
    fill: Color32,
    content: impl FnOnce(&mut Ui),
) {
    Panel::top(id)
        .resizable(false)
        .exact_size(height)
        .frame(bar_frame(fill))
        .show(ui, content);
}

/// The bar along the bottom of the window.
pub(crate) fn bottom_bar(
    ui: &mut Ui,
    id: &'static str,
    height: f32,
    content: impl FnOnce(&mut Ui),
) {
    let paper = theme::colours(ui.ctx()).paper;
    Panel::bottom(id)
        .resizable(false)
        .exact_size(height)
        .frame(bar_frame(paper))
        .show(ui, content);
}

/// The side panel.
pub(crate) fn side_panel(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let paper = theme::colours(ui.ctx()).paper;
    let frame = Frame::new().fill(paper).inner_margin(10);
    Panel::right("side")
        .resizable(false)
        .exact_size(PANEL_WIDTH)
        .frame(frame)
        .show(ui, content);
}

/// The width over the height of a live game's board in a window of this many points.
pub(crate) fn board_aspect(window: Vec2, has_panel: bool) -> f32 {
    let panel = if has_panel { PANEL_WIDTH } else { 0.0 };
    let board = (window - vec2(panel, 2.0 * BAR_HEIGHT)).max(Vec2::splat(100.0));
    board.x / board.y
}

/// A pill of a seat's colour with a few words on it.
pub(crate) fn chip(ui: &mut Ui, colour: Color32, text: &str) {
    let frame = Frame::new()
        .fill(colour)
        .corner_radius(14)
        .inner_margin(Margin::symmetric(12, 0));
    let label = egui::Label::new(widgets::strong(text).color(theme::text_on(colour))).truncate();
    frame.show(ui, |ui| ui.add(label));
}
