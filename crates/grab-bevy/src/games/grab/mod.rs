//! Grab's board: an endless map of countries.

mod camera;
mod coach;
mod draw;
mod forecast;
mod geography;
mod help;
mod input;
mod labels;
mod looks;
mod panel;
mod pen;

use std::sync::Arc;

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Key, Sense, Ui};
use grab_core::{
    CountryId, GameView, Grab, GrabOptions, MAX_PLAYERS, Move, MoveResult, PlayerId, Setup, View,
};

use self::camera::Camera;
use self::forecast::Effect;
use self::geography::Geography;
use self::looks::Looks;
use self::panel::Info;
use self::pen::Pen;
use crate::board::{Actions, Board, Daily, HelpPage, Lesson, LineUp, Mode, Played, Regret, Scene};
use crate::ui::atlas::Shapes;
use crate::ui::chart::Plot;
use crate::ui::sound::Sound;
use crate::ui::widgets;

/// The share of all land from which a player is far enough ahead to hand over.
const FAR_AHEAD: f64 = 0.6;

/// The board.
pub(crate) struct GrabBoard {
    /// The map, or why it cannot be drawn.
    land: Result<Land, String>,
    /// `None` after the position has changed.
    looks: Option<Looks>,
    info: Info,
    /// The hint that has been brought into view.
    hinted: Option<Move>,
}

/// The map and how it is being looked at.
struct Land {
    geography: Arc<Geography>,
    camera: Camera,
    /// The country under the pointer, or under the keyboard's cursor.
    focus: Option<CountryId>,
    /// Whether the keyboard set the focus, and the pointer has not moved since.
    steered: bool,
    /// The country on which the button went down.
    pressed: Option<CountryId>,
    /// When each seat last moved.
    moved_at: [f64; MAX_PLAYERS],
}

impl Land {
    fn new(setup: Option<&Setup>, view: &GameView) -> Result<Self, String> {
        let outlines = setup
            .ok_or("the map's shapes are missing")?
            .outlines()
            .map_err(|invalid| invalid.to_string())?;
        if outlines.countries().len() != view.map().country_count() {
            return Err("the map's shapes belong to another game".to_owned());
        }
        let geography = Arc::new(Geography::new(outlines));
        let (camera, moved_at) = (
            Camera::new(geography.size()),
            [f64::NEG_INFINITY; MAX_PLAYERS],
        );
        Ok(Self {
            geography,
            camera,
            focus: None,
            steered: false,
            pressed: None,
            moved_at,
        })
    }
}

/// The looks of the scene's position, worked out only if they are out of date.
fn fresh<'a>(looks: &'a mut Option<Looks>, scene: &Scene<Grab>, info: &Info) -> &'a Looks {
    looks.take_if(|looks| !looks.suit(scene, info.show));
    looks.get_or_insert_with(|| Looks::new(scene, info.show))
}

impl Board for GrabBoard {
    type Game = Grab;

    const ABOUT: &'static str = "Conquer an endless map, country by country.";
    const CHART: &'static str = "Share of the land";
    const PLOT: Plot = Plot::Shares;
    const ADVISER: &'static str = "Champion";
    const LINE_UPS: &'static [LineUp] = &[
        LineUp {
            name: "Easy",
            help: "Simple Robots, which never gather.",
            robots: &["Simple Robot"],
        },
        LineUp {
            name: "Normal",
            help: "Basic Robots, which attack when they are sure.",
            robots: &["Basic Robot"],
        },
        LineUp {
            name: "Hard",
            help: "Tacticians, which guard their borders, and a Strategist, which looks ahead.",
            robots: &["Tactician", "Strategist", "Tactician"],
        },
        LineUp {
            name: "Brutal",
            help: "Champions, the strongest robots that come with Grab.",
            robots: &["Champion"],
        },
    ];
    const USUAL_LINE_UP: usize = 1;
    const MAIN_OPTIONS: &'static [&'static str] = &["countries", "distribution"];
    const FITTED_OPTIONS: &'static [&'static str] = &["shape_width", "shape_height"];
    const HELP: &'static [HelpPage] = help::PAGES;
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("Arrow keys", "Move the cursor to the next country"),
        ("W", "Move it to the next attack that would win"),
        ("E", "Move it to the next country that can be clicked"),
        ("Enter", "Attack or gather there"),
        ("Shift + arrow keys, drag", "Pan"),
        ("+ and −, wheel", "Zoom"),
        ("C", "Recentre: show the whole map"),
        ("V", "Show armies, ids, sizes or neighbours"),
        ("R", "Ranking or Trace"),
    ];
    const DAILY: Option<Daily> = Some(Daily {
        winner: "Strategist",
        loser: "Basic Robot",
    });
    const REGRET: Option<Regret<Grab>> = Some(coach::regret);
    const LESSON: Option<Lesson<Grab>> = Some(coach::LESSON);

    fn new(setup: Option<&Setup>, view: &GameView) -> Self {
        Self {
            land: Land::new(setup, view),
            looks: None,
            info: Info::default(),
            hinted: None,
        }
    }

    fn show(&mut self, ui: &mut Ui, scene: &Scene<Grab>, actions: &mut Actions<Grab>) {
        let land = match &mut self.land {
            Ok(land) => land,
            Err(reason) => {
                return drop(ui.centered_and_justified(|ui| ui.label(widgets::sentence(reason))));
            }
        };
        // The picture is copied pixel for pixel.
        land.camera.screen = ui.max_rect().round_to_pixels(ui.pixels_per_point());
        if !land.camera.screen.is_positive() {
            return;
        }
        if scene.mode != Mode::Picture {
            let map = ui.interact(
                land.camera.screen,
                ui.id().with("map"),
                Sense::CLICK | Sense::DRAG,
            );
            land.point(ui, &map, scene, actions);
            land.steer(ui, scene, actions);
        }
        if std::mem::replace(&mut self.hinted, scene.hint.copied()) != self.hinted
            && let Some(target) = scene
                .hint
                .and_then(Move::target)
                .filter(|&it| scene.view.map().contains(it))
        {
            // With its neighbours, from which the arrows come; a picture has it in the middle.
            let room = if scene.mode == Mode::Picture {
                f32::INFINITY
            } else {
                land.geography.spacing() * land.camera.scale()
            };
            land.camera.reveal(land.geography.label(target), room);
        }
        if scene.pressed(ui, Key::V) {
            self.info.show = self.info.show.next();
        }
        if scene.pressed(ui, Key::R) {
            self.info.flip();
        }
        let pointed = self.info.pointed.take();
        let pen = Pen {
            painter: &ui.painter_at(land.camera.screen),
            camera: land.camera,
            geography: &land.geography,
        };
        land.draw(
            &pen,
            ui.id(),
            scene,
            fresh(&mut self.looks, scene, &self.info),
            pointed.as_ref(),
        );
    }

    fn panel(&mut self, ui: &mut Ui, scene: &Scene<Grab>, _: &mut Actions<Grab>) {
        let ranking = &fresh(&mut self.looks, scene, &self.info).ranking;
        let clicked = self.info.fill(
            ui,
            scene,
            ranking,
            self.land.as_ref().ok().and_then(|land| land.focus),
        );
        if let (Some(country), Ok(land)) = (clicked, &mut self.land) {
            land.reveal(country);
        }
    }

    fn moved(&mut self, played: &Played<Grab>, scene: &Scene<Grab>, actions: &mut Actions<Grab>) {
        self.looks = None;
        if let Ok(land) = &mut self.land {
            land.moved_at[played.before.me().index()] = scene.now;
        }
        let Some(effect) = Effect::between(played.before, scene.view, played.chosen) else {
            return;
        };
        match (effect.result, scene.is_local(played.seat)) {
            (MoveResult::Conquered { .. }, true) => actions.sound(Sound::Gain),
            (MoveResult::Repelled { .. }, true) => actions.sound(Sound::Loss),
            (_, true) => actions.sound(Sound::Tap),
            (MoveResult::Conquered { defender, .. }, false) if scene.is_local(defender) => {
                actions.sound(Sound::Loss)
            }
            _ => {}
        }
        if !played.before.is_out(played.before.me()) {
            self.info.note(played.before.round(), played.seat, effect);
        }
    }

    fn jumped(&mut self, _: &GameView) {
        self.looks = None;
        self.info.forget();
    }

    fn pass() -> Option<Move> {
        Some(Move::Pass)
    }

    fn may_finish(view: &GameView, seat: PlayerId) -> Result<(), &'static str> {
        if view.land_share(seat) >= FAR_AHEAD {
            Ok(())
        } else {
            Err("Open to you once you hold 60 % of the land.")
        }
    }

    fn is_playing(view: &GameView, seat: PlayerId) -> bool {
        !view.is_out(seat)
    }

    fn fit(options: &mut GrabOptions, aspect: f32) {
        // In ninths if that comes close, so that the usual shape is the default one; else in finer steps.
        let aspect = aspect.clamp(0.25, 4.0);
        let shape = |height: f32| {
            (
                (aspect * height)
                    .round()
                    .clamp((height / 4.0).ceil(), 4.0 * height),
                height,
            )
        };
        let close = |&(width, height): &(f32, f32)| (width / height / aspect - 1.0).abs() < 0.005;
        let (width, height) = (9..=25u8)
            .map(|height| shape(height.into()))
            .find(close)
            .unwrap_or(shape(25.0));
        (options.shape_width, options.shape_height) = (width as u32, height as u32);
    }

    fn describe(view: &GameView, chosen: &Move) -> String {
        let outcome = if view.wins(chosen) {
            "and take it"
        } else {
            "without taking it"
        };
        match chosen {
            Move::Pass => "pass".to_owned(),
            Move::Gather { target, .. } => format!("gather at #{target}"),
            Move::Attack { target, .. } => format!("attack #{target} {outcome}"),
        }
    }

    fn score(view: &GameView, seat: PlayerId) -> String {
        format!("{:.0} % of the land", 100.0 * view.land_share(seat))
    }
}

#[cfg(test)]
mod tests {
    use grab_core::Options;

    use super::*;

    #[test]
    fn a_new_map_takes_the_shape_of_the_window_as_far_as_the_rules_allow() {
        for aspect in [0.1, 0.3, 1.04, 16.0 / 9.0, 1.663, 3.9, 30.0] {
            let mut options = GrabOptions::default();
            GrabBoard::fit(&mut options, aspect);
            assert_eq!(options.validate(4), Ok(()));
            let shape = options.shape_width as f32 / options.shape_height as f32;
            assert!(
                (shape / aspect.clamp(0.25, 4.0) - 1.0).abs() < 0.02,
                "{shape} for {aspect}"
            );
        }
    }
}
