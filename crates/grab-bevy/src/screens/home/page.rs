//! The parts that the pages of the home screen are built from.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, Button, CentralPanel, Color32, Frame, Key, Label, Layout, Margin, Panel, Rect, Response,
    RichText, TextFormat, Ui, UiBuilder, Vec2, vec2,
};
use grab_play::GameKind;

use crate::states::{Page, Screen};
use crate::ui::layout::{self, BoardArea};
use crate::ui::{Keys, RootUi, Tip, fit, theme, widgets};

/// In a large window a page keeps to this size, in the middle.
const LARGEST: Vec2 = vec2(1280.0, 760.0);
const HEADER_HEIGHT: f32 = 52.0;
const REMARK_HEIGHT: f32 = 20.0;
/// The height of a [`big_button`].
pub(super) const BUTTON_HEIGHT: f32 = 54.0;

/// A [`big_button`] that is narrower than this has only its title.
const ROOM_FOR_A_LINE: f32 = 200.0;

/// A page that the front page leads to.
#[derive(SystemParam)]
pub(super) struct InnerPage<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub keys: Keys<'w>,
    root: ResMut<'w, RootUi>,
    area: ResMut<'w, BoardArea>,
    screen: Res<'w, State<Screen>>,
}

impl InnerPage<'_, '_> {
    /// Shows the page's header, with `remark` at its right end, and returns the room below it.
    pub(super) fn begin(&mut self, title: &str, remark: &str) -> Ui {
        self.lay_out(title, REMARK_HEIGHT, |ui| {
            ui.label(widgets::strong(remark));
        })
    }

    /// The same for a page that every game has, with the games to choose from in place of the remark.
    pub(super) fn begin_with_games(&mut self, title: &str, page: Page) -> Ui {
        let mut chosen = self.screen.game();
        let room = self.lay_out(title, fit::FINGER, |ui| {
            for game in GameKind::ALL.into_iter().rev() {
                ui.selectable_value(&mut chosen, game, game.title());
            }
        });
        if chosen != self.screen.game() {
            self.commands.set_state(Screen::Home(chosen, page));
        }
        room
    }

    /// In an upright window, what belongs at the `right_end` has a second row, of this `height`.
    fn lay_out(&mut self, title: &str, height: f32, right_end: impl FnOnce(&mut Ui)) -> Ui {
        let mut goes_back = self.keys.pressed(Key::Escape);
        let is_upright = fit::is_upright(self.root.ctx());
        let second_row = if is_upright { height + 2.0 } else { 0.0 };
        let header = Panel::top("page header")
            .resizable(false)
            .exact_size(HEADER_HEIGHT + second_row)
            .show_separator_line(false)
            .frame(layout::bar_frame(self.root.ctx(), theme::INK));
        let mut first_row = |ui: &mut Ui| {
            if widgets::action(ui, true, "← Home", "Back to the home screen (Escape)") {
                goes_back = true;
            }
            let title = RichText::new(title)
                .font(theme::bold(22.0))
                .color(theme::HINT);
            ui.add(Label::new(title).truncate());
        };
        header.show(&mut self.root, |ui| {
            theme::on_ink(ui);
            if is_upright {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.horizontal(&mut first_row);
                widgets::from_right(ui, right_end);
            } else {
                widgets::from_left(ui, |ui| {
                    first_row(ui);
                    widgets::from_right(ui, right_end);
                });
            }
        });
        if goes_back {
            self.commands
                .set_state(Screen::Home(self.screen.game(), Page::Front));
        }
        let paper = theme::colours(self.root.ctx()).paper;
        let margin = if fit::is_small(self.root.ctx()) {
            8
        } else {
            16
        };
        let body = CentralPanel::default()
            .frame(Frame::new().fill(paper).inner_margin(Margin::same(margin)));
        let shown = body.show(&mut self.root, |ui| {
            let room = ui.max_rect();
            let largest = if is_upright { room.size() } else { LARGEST };
            let middle = Rect::from_center_size(room.center(), room.size().min(largest));
            ui.new_child(UiBuilder::new().id_salt(title).max_rect(middle))
        });
        self.area.0 = shown.response.rect;
        shown.inner
    }
}

/// A button across a `ui`, with a title and a line below it.
pub(super) fn big_button(ui: &mut Ui, title: &str, line: &str) -> Response {
    let colours = theme::colours(ui.ctx());
    if ui.available_width() < ROOM_FOR_A_LINE {
        let button = Button::new(RichText::new(title).font(theme::bold(16.0)))
            .corner_radius(10)
            .truncate();
        return ui
            .add_sized(vec2(ui.available_width(), fit::FINGER), button)
            .tip(line);
    }
    let button = Button::new(two_lines(title, colours.ink, line, colours.faint_ink));
    add_big(ui, title, line, button)
}

/// The same for a page's main action.
pub(super) fn main_button(ui: &mut Ui, title: &str, line: &str) -> Response {
    let fill = theme::colours(ui.ctx()).accent;
    let ink = theme::text_on(fill);
    add_big(
        ui,
        title,
        line,
        Button::new(two_lines(title, ink, line, ink)).fill(fill),
    )
}

fn add_big(ui: &mut Ui, name: &str, line: &str, button: Button) -> Response {
    let size = vec2(ui.available_width(), BUTTON_HEIGHT);
    let button = button.min_size(size).corner_radius(10).wrap();
    let added = ui.allocate_ui_with_layout(size, Layout::top_down_justified(Align::Min), |ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 5.0);
        ui.add(button)
    });
    ui.accesskit_node_builder(added.inner.id, |node| node.set_value(line));
    widgets::named(added.inner, name)
}

fn two_lines(title: &str, title_ink: Color32, line: &str, line_ink: Color32) -> LayoutJob {
    let mut text = LayoutJob::default();
    text.append(title, 0.0, TextFormat::simple(theme::bold(18.0), title_ink));
    let small = TextFormat::simple(theme::regular(13.0), line_ink);
    text.append(&format!("\n{line}"), 0.0, small);
    text
}
