//! The frame round a board: the bars above and below it, and the panel beside it. None of them lies over the board.
//!
//! Upright, the panel is a sheet below the board. Sideways, the bars and the sheet all share one column beside it.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Color32, Context, Frame, Margin, Panel, ScrollArea, Ui, UiBuilder, Vec2, vec2,
};

use super::fit::{self, FINGER, Fit};
use super::pass::RootUi;
use super::{sheet, theme, touch, widgets};
use crate::frame::Present;
use crate::states::Screen;

/// The height of a bar with one row for a mouse.
pub(crate) const BAR_HEIGHT: f32 = 42.0;
const PANEL_WIDTH: f32 = 264.0;
/// The width of the side panel with targets for a finger, and the least of the column.
const WIDE_PANEL: f32 = 304.0;
const WIDEST_COLUMN: f32 = 360.0;
/// The room above and below a row of targets for a finger.
const ROUND_FINGERS: i8 = 3;
/// The sheet's share of the height that the bars leave.
const SHEET_SHARE: f32 = 0.52;
/// About the height that the bars and the game's own rows take from an upright board.
const UPRIGHT_BARS: f32 = 220.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GameButtons>()
        .init_resource::<GamePanel>()
        .init_resource::<BoardArea>()
        .init_resource::<MessageRow>()
        .add_systems(Update, close_message_row.in_set(Present::TitleBar))
        .add_systems(
            Update,
            (
                enter_column
                    .after(Present::Reactions)
                    .before(Present::TitleBar),
                leave_column
                    .after(Present::GamePanel)
                    .before(Present::BoardArea),
            ),
        )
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

/// The board's part of a sideways window, while the [`RootUi`] is the column beside it.
#[derive(Resource)]
struct BesideColumn(Ui);

fn column_width(window: Vec2) -> f32 {
    (window.x - 1.3 * window.y)
        .clamp(WIDE_PANEL, WIDEST_COLUMN)
        .floor()
}

/// In a sideways window, has every bar and panel of this frame go into the column.
fn enter_column(mut commands: Commands, mut root: ResMut<RootUi>, screen: Res<State<Screen>>) {
    if Fit::of(root.ctx()) != Fit::Sideways || screen.is_home() {
        return;
    }
    let window = root.available_rect_before_wrap();
    let (board, column) =
        window.split_left_right_at_x(window.right() - column_width(window.size()));
    root.painter()
        .rect_filled(column, 0.0, theme::colours(root.ctx()).paper);
    let board = root.new_child(UiBuilder::new().id_salt("board").max_rect(board));
    **root = root.new_child(UiBuilder::new().id_salt("column").max_rect(column));
    commands.insert_resource(BesideColumn(board));
}

fn leave_column(world: &mut World) {
    if let Some(BesideColumn(board)) = world.remove_resource() {
        **world.resource_mut::<RootUi>() = board;
    }
}

/// The height of a bar with one row of buttons.
pub(crate) fn bar_height(ctx: &Context) -> f32 {
    if fit::is_for_fingers(ctx) {
        FINGER + 2.0 * f32::from(ROUND_FINGERS)
    } else {
        BAR_HEIGHT
    }
}

/// The frame of a bar.
pub(crate) fn bar_frame(ctx: &Context, fill: Color32) -> Frame {
    let margin = if fit::is_for_fingers(ctx) {
        Margin::symmetric(8, ROUND_FINGERS)
    } else {
        Margin::symmetric(10, 7)
    };
    Frame::new().fill(fill).inner_margin(margin)
}

/// A strip along the top, of one height whatever it says, so that the board stays put. It gives way to the sheet.
pub(crate) fn banner(
    ui: &mut Ui,
    id: &'static str,
    height: f32,
    fill: Color32,
    content: impl FnOnce(&mut Ui),
) {
    if sheet::is_open(ui.ctx()) {
        return;
    }
    Panel::top(id)
        .resizable(false)
        .exact_size(height)
        .frame(bar_frame(ui.ctx(), fill))
        .show(ui, content);
}

/// Fills the rest of a `ui` with something that scrolls if it must, however little room there is.
pub(crate) fn scrolling<T>(ui: &mut Ui, id: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    let area = ScrollArea::vertical()
        .id_salt(id)
        .min_scrolled_height(0.0)
        .auto_shrink(false);
    area.show(ui, content).inner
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
        .frame(bar_frame(ui.ctx(), paper))
        .show(ui, content);
}

/// The side panel, or in a small window the sheet.
pub(crate) fn side_panel(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let paper = theme::colours(ui.ctx()).paper;
    if fit::is_small(ui.ctx()) {
        let height = (SHEET_SHARE * ui.available_height()).round();
        below_board(ui, "sheet", height, paper, content);
        return;
    }
    let frame = Frame::new().fill(paper).inner_margin(10);
    Panel::right("side")
        .resizable(false)
        .exact_size(panel_width(fit::is_for_fingers(ui.ctx())))
        .frame(frame)
        .show(ui, content);
}

/// Fills the rest of the panel with some controls and a [`list_in_panel`]. A sheet is so low that all of that scrolls.
pub(crate) fn scrolling_sheet(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    if fit::is_small(ui.ctx()) {
        scrolling(ui, "sheet", content);
    } else {
        content(ui);
    }
}

/// The end of a [`scrolling_sheet`], which in a side panel is the only part that scrolls.
pub(crate) fn list_in_panel(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    if fit::is_small(ui.ctx()) {
        content(ui);
    } else {
        scrolling(ui, "list", content);
    }
}

fn panel_width(is_for_fingers: bool) -> f32 {
    if is_for_fingers {
        WIDE_PANEL
    } else {
        PANEL_WIDTH
    }
}

/// A part of a small window that is so high below an upright board, and sideways has the rest of the column.
pub(crate) fn below_board(
    ui: &mut Ui,
    id: &'static str,
    height: f32,
    fill: Color32,
    content: impl FnOnce(&mut Ui),
) {
    let is_upright = fit::is_upright(ui.ctx());
    let height = if is_upright {
        height
    } else {
        ui.available_height()
    };
    Panel::bottom(id)
        .resizable(false)
        .exact_size(height)
        .show_separator_line(is_upright)
        .frame(bar_frame(ui.ctx(), fill))
        .show(ui, content);
}

/// The width over the height of a live game's board in a window of this many points, with a mouse.
pub(crate) fn board_aspect(window: Vec2, has_panel: bool) -> f32 {
    aspect(window, has_panel, false)
}

/// The same in this frame's window.
pub(crate) fn present_board_aspect(ctx: &Context, has_panel: bool) -> f32 {
    aspect(ctx.content_rect().size(), has_panel, touch::is_in_use(ctx))
}

fn aspect(window: Vec2, has_panel: bool, is_touched: bool) -> f32 {
    let taken = match Fit::for_window(window, is_touched) {
        Fit::Large if has_panel => vec2(panel_width(is_touched), 2.0 * BAR_HEIGHT),
        Fit::Large => vec2(0.0, 2.0 * BAR_HEIGHT),
        Fit::Upright => vec2(0.0, UPRIGHT_BARS),
        Fit::Sideways => vec2(column_width(window), 0.0),
    };
    let board = (window - taken).max(Vec2::splat(100.0));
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
