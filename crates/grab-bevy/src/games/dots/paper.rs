//! The squared paper, and the numbers of its rows and columns.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Rect, Shape, Vec2, pos2, vec2};
use grab_play::games::dots::rules::{Dots, Point};

use super::grid::{Grid, place_of};
use super::look::Look;
use super::pen::Pen;
use super::z;
use crate::board::{BoardCamera, BoardScene, Layer, Mode, Placement};
use crate::ui::theme;

/// Every so many rows and columns are numbered.
const NUMBERED: usize = 5;
const NUMBER_SIZE: f32 = 11.0;
/// The numbers stay this far inside the screen, in screen points.
const NUMBERS_INSET: f32 = 24.0;

#[derive(Component, Default)]
pub(super) struct Paper;

pub(super) fn draw(boards: Query<(BoardScene<Dots>, &Grid, Ref<Look>)>, mut layer: Layer<Paper>) {
    for (scene, grid, look) in boards {
        if !scene.scale.is_changed() && !look.is_changed() {
            continue;
        }
        let pen = Pen::new(&scene.scale, *look);
        let board = scene.view().board();
        let paper = grid.paper() * scene.scale.points_per_unit;
        let mut shapes = Vec::new();
        if *scene.mode != Mode::Picture {
            shapes.push(theme::SHADOW.as_shape(paper, 3).into());
        }
        shapes.push(Shape::rect_filled(paper, 3.0, look.paper()));

        let pixel = scene.scale.pixels_per_point.recip();
        let line = (pixel, theme::colour(look.page().grid));
        for x in 0..board.width() {
            let top = pen.at(Point::new(x, 0));
            shapes.push(Shape::vline(top.x, paper.y_range(), line));
        }
        for y in 0..board.height() {
            let left = pen.at(Point::new(0, y));
            shapes.push(Shape::hline(paper.x_range(), left.y, line));
        }
        let right = board.width() - 1;
        let bottom = board.height() - 1;
        let corners = [(0, 0), (right, 0), (right, bottom), (0, bottom)];
        let edge = corners.map(|corner| pen.at(corner.into())).to_vec();
        shapes.push(Shape::closed_line(
            edge,
            (pixel, theme::colour(look.page().edge)),
        ));
        layer.draw(scene.board, z::PAPER, shapes);
    }
}

/// Numbers the columns and rows beside the paper, or at the side of the screen when the paper goes beyond it.
pub(super) fn paint_numbers(
    boards: Query<(BoardScene<Dots>, &Grid, &BoardCamera, &Placement, &Look)>,
) {
    for (scene, grid, camera, placement, look) in boards {
        let Some(painter) = placement.painter() else {
            continue;
        };
        if *scene.mode == Mode::Picture {
            continue;
        }
        let board = scene.view().board();
        let inside = camera.screen().min + Vec2::splat(NUMBERS_INSET);
        let corner = camera.to_screen(grid.paper().min).max(inside) - vec2(3.0, 2.0);
        let paper = grid.paper();
        let paper = Rect::from_min_max(camera.to_screen(paper.min), camera.to_screen(paper.max));
        let paint = |place, anchor: Align2, number: u8| {
            let middle = anchor.anchor_size(place, Vec2::splat(NUMBER_SIZE)).center();
            let ink = if paper.contains(middle) {
                theme::colour(look.page().faint_ink)
            } else {
                theme::colours(painter.ctx()).faint_ink
            };
            painter.text(place, anchor, number, theme::regular(NUMBER_SIZE), ink);
        };
        for x in (0..board.width()).step_by(NUMBERED) {
            let column = camera.to_screen(place_of(Point::new(x, 0)));
            paint(pos2(column.x, corner.y), Align2::CENTER_BOTTOM, x);
        }
        for y in (0..board.height()).step_by(NUMBERED) {
            let row = camera.to_screen(place_of(Point::new(0, y)));
            paint(pos2(corner.x, row.y), Align2::RIGHT_CENTER, y);
        }
    }
}
