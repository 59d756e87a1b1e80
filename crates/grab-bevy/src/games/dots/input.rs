//! The pointer and the keys.

use bevy_egui::egui::{CursorIcon, Key, PointerButton, Response, Ui, Vec2};
use dots_core::{Dots, IllegalMove, Move, Point};

use super::{DotsBoard, grounding_question};
use crate::board::{Actions, Mode, Scene};
use crate::ui::zoom;

const ARROWS: [(Key, i8, i8); 4] = [
    (Key::ArrowUp, 0, -1),
    (Key::ArrowRight, 1, 0),
    (Key::ArrowDown, 0, 1),
    (Key::ArrowLeft, -1, 0),
];

impl DotsBoard {
    /// Follows the pointer. A click counts only if the button goes down and up on the same point.
    pub(super) fn point(
        &mut self,
        ui: &Ui,
        page: &Response,
        scene: &Scene<Dots>,
        actions: &mut Actions<Dots>,
    ) {
        if page.dragged() && ui.input(|input| input.pointer.is_decidedly_dragging()) {
            self.page.pan(page.drag_delta());
        }
        if let Some(place) = page.hover_pos() {
            self.page.zoom_by(zoom::wheel(ui), Some(place));
        }
        let (moved, went_down) = ui.input(|input| {
            (
                input.pointer.delta() != Vec2::ZERO,
                input.pointer.primary_pressed(),
            )
        });
        self.steered &= !moved && !went_down;
        if !self.steered {
            self.focus = page.hover_pos().and_then(|place| self.page.point_at(place));
        }
        if went_down {
            let origin = ui.input(|input| input.pointer.press_origin());
            self.pressed = origin.map_or(self.focus, |origin| self.page.point_at(origin));
        }
        if self.ghost(scene).is_some() && !self.steered {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        if page.clicked_by(PointerButton::Primary) && self.pressed.take() == self.focus {
            self.place(scene, actions);
        }
    }

    /// Reads the keys.
    pub(super) fn steer(&mut self, ui: &Ui, scene: &Scene<Dots>, actions: &mut Actions<Dots>) {
        let anchor = self.focus.map(|point| self.page.at(point));
        for (key, factor) in [
            (Key::Plus, zoom::STEP),
            (Key::Equals, zoom::STEP),
            (Key::Minus, 1.0 / zoom::STEP),
            (Key::C, 0.0),
        ] {
            if scene.pressed(ui, key) {
                self.page.zoom_by(factor, anchor);
            }
        }
        if scene.mode != Mode::Live {
            return;
        }
        let board = scene.view.board();
        for (key, right, down) in ARROWS {
            if scene.pressed(ui, key) {
                let first = scene
                    .view
                    .last_dot()
                    .unwrap_or(Point::new(board.width() / 2, board.height() / 2));
                let step = |from: Point| {
                    Some(from.offset(right, down))
                        .filter(|&to| board.contains(to))
                        .unwrap_or(from)
                };
                let cursor = self.focus.map_or(first, step);
                (self.focus, self.steered) = (Some(cursor), true);
                self.page.reveal(cursor);
            }
        }
        if self.steered && scene.pressed(ui, Key::Enter) {
            self.place(scene, actions);
        }
        if scene.acting.is_some() && scene.pressed(ui, Key::G) {
            match scene.view.allows(Move::Ground) {
                Ok(()) => actions.ask(grounding_question(scene.view), Move::Ground),
                Err(illegal) => actions.refuse(illegal),
            }
        }
    }

    /// Where a click or Enter would place a dot now.
    pub(super) fn ghost(&self, scene: &Scene<Dots>) -> Option<Point> {
        self.focus
            .filter(|&point| scene.acting.is_some() && scene.view.board().is_free(point))
    }

    fn place(&self, scene: &Scene<Dots>, actions: &mut Actions<Dots>) {
        let Some(point) = self.focus.filter(|_| scene.acting.is_some()) else {
            return;
        };
        match scene.view.allows(point.into()) {
            Ok(()) => actions.play(point.into()),
            Err(IllegalMove::Taken(_)) => actions.refuse("That point has a dot already."),
            Err(IllegalMove::Dead(_)) => actions.refuse("No dot can go into a captured area."),
            Err(illegal) => actions.refuse(illegal),
        }
    }
}
