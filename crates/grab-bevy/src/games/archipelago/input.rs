//! Turns the pointer and the keys into panning, zooming, a cursor and clicks on tiles.

use archipelago_core::{Archipelago, Direction, Terrain, Tile};
use bevy_egui::egui::{CursorIcon, Key, Sense, Ui, Vec2};

use super::ArchipelagoBoard;
use crate::board::{Actions, Mode, Scene};
use crate::ui::zoom;

const ARROWS: [(Key, Direction); 4] = [
    (Key::ArrowUp, Direction::N),
    (Key::ArrowRight, Direction::E),
    (Key::ArrowDown, Direction::S),
    (Key::ArrowLeft, Direction::W),
];

/// The tile that the player is pointing at.
#[derive(Default)]
pub(super) struct Cursor {
    pub tile: Option<Tile>,
    /// Whether the keyboard put it there, and the pointer has not moved since.
    steered: bool,
    /// The tile on which the button went down.
    pressed: Option<Tile>,
}

impl ArchipelagoBoard {
    /// Reads the pointer over the chart.
    pub(super) fn point(
        &mut self,
        ui: &Ui,
        scene: &Scene<Archipelago>,
        actions: &mut Actions<Archipelago>,
    ) {
        let chart = ui.interact(
            self.camera.screen,
            ui.id().with("chart"),
            Sense::CLICK | Sense::DRAG,
        );
        // Even no drag at all brings the chart back into a window that has grown.
        self.camera.pan(chart.drag_delta());
        if chart.dragged() {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        let pointer = chart.hover_pos().or(chart.interact_pointer_pos());
        if let Some(pointer) = pointer {
            self.camera.zoom(zoom::wheel(ui), pointer);
        }
        let on_board = |tile: &Tile| scene.view.chart().terrain(*tile) != Terrain::OffBoard;
        let under = pointer
            .filter(|_| !chart.dragged())
            .and_then(|at| self.camera.tile_at(at))
            .filter(on_board);
        let cursor = &mut self.cursor;
        cursor.steered &=
            ui.input(|input| input.pointer.delta() == Vec2::ZERO && !input.pointer.any_pressed());
        if !cursor.steered {
            cursor.tile = under;
        }
        if ui.input(|input| input.pointer.primary_pressed()) {
            cursor.pressed = ui
                .input(|input| input.pointer.press_origin())
                .map_or(under, |at| self.camera.tile_at(at));
        }
        if let Some(tile) = under.filter(|_| chart.clicked() && under == cursor.pressed) {
            self.helm.click(tile, scene, actions);
        }
    }

    /// Reads the keys.
    pub(super) fn steer(
        &mut self,
        ui: &Ui,
        scene: &Scene<Archipelago>,
        actions: &mut Actions<Archipelago>,
    ) {
        for (key, factor) in [
            (Key::Plus, zoom::STEP),
            (Key::Equals, zoom::STEP),
            (Key::Minus, zoom::STEP.recip()),
        ] {
            if scene.pressed(ui, key) {
                let anchor = self
                    .cursor
                    .tile
                    .or(self.helm.ship(scene).map(|ship| ship.at))
                    .unwrap_or(Tile::CENTRE);
                self.camera.zoom(factor, self.camera.point_of(anchor));
            }
        }
        if scene.mode != Mode::Live {
            return;
        }
        for (_, direction) in ARROWS
            .into_iter()
            .filter(|&(key, _)| scene.pressed(ui, key))
        {
            let steered = self.cursor.tile.filter(|_| self.cursor.steered);
            let from = steered
                .or(self.helm.ship(scene).map(|ship| ship.at))
                .unwrap_or(Tile::CENTRE);
            let next = from
                .step(direction)
                .filter(|&tile| scene.view.chart().terrain(tile) != Terrain::OffBoard);
            (self.cursor.tile, self.cursor.steered) = (next.or(Some(from)), true);
            self.camera.reveal(next.unwrap_or(from));
        }
        if let Some(tile) = self.cursor.tile.filter(|_| scene.pressed(ui, Key::Enter)) {
            self.helm.click(tile, scene, actions);
        }
        self.helm.keys(ui, scene, actions);
    }
}
