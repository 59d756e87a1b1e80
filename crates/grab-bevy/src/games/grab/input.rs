//! Turns the pointer and the keys into panning, zooming and moves.

use bevy_egui::egui::{CursorIcon, Key, Modifiers, Pos2, Response, Ui, Vec2};
use grab_core::{CountryId, Grab, IllegalMove, View};

use super::Land;
use crate::board::{Actions, Mode, Scene};
use crate::ui::zoom;

/// How far a key pans, in points.
const PAN_STEP: f32 = 80.0;
const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
];

impl Land {
    /// Reads the pointer over the map.
    pub(super) fn point(
        &mut self,
        ui: &Ui,
        map: &Response,
        scene: &Scene<Grab>,
        actions: &mut Actions<Grab>,
    ) {
        if map.dragged() {
            self.camera.pan(map.drag_delta());
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        let pointer = map.hover_pos().or(map.interact_pointer_pos());
        if let Some((pointer, factor)) = pointer
            .zip(Some(zoom::wheel(ui)))
            .filter(|&(_, factor)| factor != 1.0)
        {
            self.camera.zoom(factor, pointer);
        }
        let under = pointer
            .filter(|_| !map.dragged())
            .and_then(|pointer| self.country_at(pointer));
        self.steered &=
            ui.input(|input| input.pointer.delta() == Vec2::ZERO && !input.pointer.any_pressed());
        if !self.steered {
            self.focus = under;
        }
        if ui.input(|input| input.pointer.primary_pressed()) {
            self.pressed = ui
                .input(|input| input.pointer.press_origin())
                .map_or(under, |at| self.country_at(at));
        }
        if let Some(country) = under.filter(|_| map.clicked() && under == self.pressed) {
            click(country, scene, actions);
        }
    }

    /// Reads the keys.
    pub(super) fn steer(&mut self, ui: &Ui, scene: &Scene<Grab>, actions: &mut Actions<Grab>) {
        let middle = self.camera.screen.center();
        for (key, direction) in ARROWS {
            if scene.keys && ui.input_mut(|input| input.consume_key(Modifiers::SHIFT, key)) {
                self.camera.pan(-direction * PAN_STEP);
            } else if scene.mode == Mode::Live && scene.pressed(ui, key) {
                self.steer_to(
                    self.focus
                        .map(|from| self.geography.toward(from, direction))
                        .or(self.country_at(middle)),
                );
            }
        }
        for (key, factor) in [
            (Key::Plus, zoom::STEP),
            (Key::Equals, zoom::STEP),
            (Key::Minus, zoom::STEP.recip()),
        ] {
            if scene.pressed(ui, key) {
                self.camera.zoom(factor, middle);
            }
        }
        if scene.pressed(ui, Key::C) {
            self.camera.recentre();
        }
        // The arrow keys alone can miss a small country, so E goes through every click that there is.
        for (key, must_win) in [(Key::W, true), (Key::E, false)] {
            if scene.acting.is_some() && scene.pressed(ui, key) {
                let view = scene.view;
                let suits = |&country: &CountryId| {
                    view.click(country)
                        .is_ok_and(|it| !must_win || view.wins(&it))
                };
                match view
                    .map()
                    .land()
                    .filter(suits)
                    .min_by_key(|&country| Some(country) <= self.focus)
                {
                    Some(country) => self.steer_to(Some(country)),
                    None => actions.refuse("no attack would win now; gather, or pass and grow"),
                }
            }
        }
        if let Some(country) = self
            .focus
            .filter(|_| scene.mode == Mode::Live && scene.pressed(ui, Key::Enter))
        {
            click(country, scene, actions);
        }
    }

    /// Puts the keyboard's cursor on a country, and brings it into view.
    pub(super) fn steer_to(&mut self, country: Option<CountryId>) {
        (self.focus, self.steered) = (country, true);
        country.into_iter().for_each(|country| self.reveal(country));
    }

    /// Brings a country into view.
    pub(super) fn reveal(&mut self, country: CountryId) {
        const MARGIN: f32 = 30.0;
        self.camera.reveal(self.geography.label(country), MARGIN);
    }

    fn country_at(&self, point: Pos2) -> Option<CountryId> {
        self.geography
            .outlines
            .country_at(self.camera.to_map(point).into())
    }
}

fn click(country: CountryId, scene: &Scene<Grab>, actions: &mut Actions<Grab>) {
    let view = scene.view;
    match (scene.acting, view.turn()) {
        (Some(_), _) => match view.click(country) {
            Ok(chosen) => actions.play(chosen),
            Err(IllegalMove::NoSources(_)) if view.is_mine(country) => {
                actions
                    .refuse("no country of yours borders this one, so there is nothing to gather");
            }
            Err(IllegalMove::NoSources(_)) => {
                actions.refuse("you can attack only countries that border your own")
            }
            Err(_) if view.map().is_mountain(country) => {
                actions.refuse("nobody can enter the mountains")
            }
            Err(rule) => actions.refuse(rule),
        },
        (None, Some(turn)) if scene.mode == Mode::Live && scene.me.is_some() => {
            actions.refuse(format!(
                "it is not your turn: {} is to move",
                scene.name(turn)
            ));
        }
        _ => {}
    }
}
