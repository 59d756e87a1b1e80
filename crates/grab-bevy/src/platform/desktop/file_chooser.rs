//! egui-file-dialog's window, corrected where it does not behave or look as the other dialogs do.

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;
use bevy_egui::egui::layers::ShapeIdx;
use bevy_egui::egui::style::Selection;
use bevy_egui::egui::{Align2, Color32, Context, Frame, Id, Key, Shape, Stroke, Vec2, vec2};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};

use crate::ui::theme;

/// A dialog that begins in a folder.
pub(super) fn dialog(title: &str, folder: &Path) -> FileDialog {
    FileDialog::new()
        .title(title)
        .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
        .default_size(vec2(700.0, 420.0))
        .initial_directory(folder.to_owned())
        .show_search(false)
}

/// How the dialog was closed.
#[derive(Debug, PartialEq)]
pub(super) enum Choice {
    File(PathBuf),
    Cancelled,
}

/// An open dialog.
#[derive(Resource)]
pub(super) struct FileChooser {
    dialog: FileDialog,
    /// The field for the name of the file to save, which is the first widget to get the focus.
    name_field: Option<Id>,
    /// Whether Escape has to be handled here. While a widget has the focus, the dialog would only take that away.
    misses_escape: bool,
}

impl FileChooser {
    pub(super) fn new(dialog: FileDialog) -> Self {
        Self {
            dialog,
            name_field: None,
            misses_escape: false,
        }
    }

    /// Shows the dialog, and returns how it was closed once it is.
    pub(super) fn show(&mut self, ctx: &Context) -> Option<Choice> {
        if self.misses_escape && ctx.input(|input| input.key_pressed(Key::Escape)) {
            return Some(Choice::Cancelled);
        }
        self.show_in_theme(ctx);

        let focused = ctx.memory(|memory| memory.focused());
        if self.dialog.mode() == DialogMode::SaveFile && self.name_field.is_none() {
            self.name_field = focused;
        }
        // Escape rightly closes only an open list, or the field for a path or for a new folder.
        let is_in_other_field = ctx.text_edit_focused() && focused != self.name_field;
        self.misses_escape = focused.is_some() && !is_in_other_field && !ctx.any_popup_open();

        if let Some(file) = self.dialog.take_picked() {
            Some(Choice::File(file))
        } else if *self.dialog.state() == DialogState::Open {
            None
        } else {
            Some(Choice::Cancelled)
        }
    }

    fn show_in_theme(&mut self, ctx: &Context) {
        let colours = theme::colours(ctx);
        let usual = ctx.global_style();
        // It writes the selected file's name in the colour of a selection's background, so that has to be a strong one.
        ctx.global_style_mut(|style| {
            style.visuals.selection = Selection {
                bg_fill: colours.accent,
                stroke: Stroke::new(1.0, colours.paper),
            };
        });
        self.dialog.config_mut().modal_overlay_color = colours.backdrop;
        self.dialog.update(ctx);
        // The field for a path is black whatever the theme, under the theme's text.
        self.refill(ctx, Frame::dark_canvas(&usual).fill, colours.card);
        ctx.set_global_style(usual);
    }

    /// Gives another fill to the rectangles of one colour that the dialog has just painted.
    fn refill(&self, ctx: &Context, from: Color32, to: Color32) {
        let window = self.dialog.get_window_id();
        let Some(layer) = ctx.memory(|memory| memory.layer_ids().find(|layer| layer.id == window))
        else {
            return;
        };
        ctx.graphics_mut(|graphics| {
            let shapes = graphics.entry(layer);
            for index in 0..shapes.next_idx().0 {
                shapes.mutate_shape(ShapeIdx(index), |clipped| {
                    if let Shape::Rect(rect) = &mut clipped.shape
                        && rect.fill == from
                    {
                        rect.fill = to;
                    }
                });
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Event, Modifiers, Pos2, RawInput, Rect};
    use grab_play::palette::contrast;
    use grab_play::settings::Theme;

    use super::*;

    /// A dialog in a folder with one game.
    struct Window {
        ctx: Context,
        chooser: FileChooser,
        shapes: Vec<Shape>,
        _folder: tempfile::TempDir,
    }

    impl Window {
        fn open(theme: Theme, start: fn(&mut FileDialog)) -> Self {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("game.ron"), "").unwrap();
            let mut dialog = dialog("Games", folder.path()).load_via_thread(false);
            start(&mut dialog);
            let mut window = Self {
                ctx: Context::default(),
                chooser: FileChooser::new(dialog),
                shapes: Vec::new(),
                _folder: folder,
            };
            theme::install(&window.ctx);
            theme::set(&window.ctx, theme);
            theme::set_motion(&window.ctx, true);
            assert_eq!(window.frames(Vec::new()), None);
            window
        }

        fn frames(&mut self, mut events: Vec<Event>) -> Option<Choice> {
            let mut choice = None;
            for _ in 0..4 {
                let input = RawInput {
                    screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0))),
                    events: std::mem::take(&mut events),
                    ..RawInput::default()
                };
                let mut output = self
                    .ctx
                    .run_ui(input, |ui| choice = self.chooser.show(ui.ctx()));
                output.textures_delta.clear();
                self.shapes = output.shapes.into_iter().map(|it| it.shape).collect();
                if choice.is_some() {
                    break;
                }
            }
            choice
        }

        fn press(&mut self, key: Key) -> Option<Choice> {
            let event = |pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            self.frames(vec![event(true), event(false)])
        }
    }

    #[test]
    fn one_escape_closes_save() {
        let mut window = Window::open(Theme::Light, FileDialog::save_file);
        assert!(window.ctx.text_edit_focused());
        assert_eq!(window.press(Key::Escape), Some(Choice::Cancelled));
    }

    #[test]
    fn the_field_for_a_path_is_not_black_and_escape_closes_only_that() {
        let mut window = Window::open(Theme::Light, FileDialog::pick_file);
        window.press(Key::Slash);
        assert!(window.ctx.text_edit_focused());
        let black = Frame::dark_canvas(&window.ctx.global_style()).fill;
        let is_black = |shape: &Shape| matches!(shape, Shape::Rect(rect) if rect.fill == black);
        assert!(!window.shapes.iter().any(is_black));
        assert_eq!(window.press(Key::Escape), None);
        assert_eq!(window.press(Key::Escape), Some(Choice::Cancelled));
    }

    #[test]
    fn the_selected_file_can_be_read_in_both_themes() {
        for theme in [Theme::Light, Theme::Dark] {
            let mut window = Window::open(theme, FileDialog::pick_file);
            window.press(Key::ArrowDown);
            let ink = window.shapes.iter().find_map(|shape| match shape {
                Shape::Text(text) if text.galley.text() == "game.ron" => {
                    Some(text.galley.job.sections[0].format.color)
                }
                _ => None,
            });
            let paper = theme::colours(&window.ctx).paper;
            assert!(contrast(theme::opaque(ink.unwrap()), theme::opaque(paper)) >= 4.5);
        }
    }
}
