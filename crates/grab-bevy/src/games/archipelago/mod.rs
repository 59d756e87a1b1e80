//! Archipelago's board: a sea chart, with a dashboard and commentary beside it.

mod art;
mod camera;
mod chart;
mod commentary;
mod dashboard;
mod helm;
mod help;
mod input;
mod inspect;
mod instruments;
mod motion;
mod orders;
mod overlay;
mod pen;

use archipelago_core::{
    Action, Archipelago, ArchipelagoSetup, ArchipelagoView, Event, Port, Team, Tile,
};
use bevy_egui::egui::{Color32, Rect, RichText, ScrollArea, Ui};
use grab_game::{PlayerId, View};

use self::camera::Camera;
use self::chart::Chart;
use self::commentary::Commentary;
use self::dashboard::Dashboard;
use self::helm::Helm;
use self::input::Cursor;
use self::instruments::Threat;
use self::motion::Motion;
use self::overlay::Course;
use crate::board::{Actions, Board, HelpPage, LineUp, Mode, Played, Scene};
use crate::ui::sound::Sound;
use crate::ui::{probe, theme, widgets};

/// In a panel lower than this, a team's affairs and the open contracts share their room as two tabs.
const ROOM_FOR_BOTH: f32 = 760.0;
/// The share of the panel's height that the commentary takes at least.
const COMMENTARY_SHARE: f32 = 0.2;
/// The height that all above the commentary can fill.
const FULL_DASHBOARD: f32 = 760.0;

/// The board.
pub(crate) struct ArchipelagoBoard {
    camera: Camera,
    cursor: Cursor,
    helm: Helm,
    /// The selected ship's choices. It is dropped when the position changes.
    course: Option<Course>,
    motion: Motion,
    dashboard: Dashboard,
    shows_offers: bool,
    commentary: Commentary,
    /// The tile that was last brought into sight: a hint's, or the selected ship's.
    revealed: Option<Tile>,
}

impl ArchipelagoBoard {
    fn paint(&self, ui: &Ui, scene: &Scene<Archipelago>) {
        let painter = ui.painter_at(self.camera.screen);
        let earlier = self.motion.earlier(scene.now);
        let chart = Chart {
            pen: self.camera.pen(&painter),
            view: earlier.unwrap_or(scene.view),
            scene,
        };
        let course = self
            .course
            .as_ref()
            .filter(|_| earlier.is_none() && self.helm.building.is_none());
        chart.water();
        course.into_iter().for_each(|course| chart.reach(course));
        chart.routes();
        chart.land();
        if let Some((course, to)) = course.zip(self.cursor.tile) {
            chart.path(&course.paths, to, Color32::WHITE);
        }
        if earlier.is_none() {
            self.paint_choices(&chart);
        }
        chart.signs();
        chart.pieces(&self.motion.voyages);
        chart.marks();
        self.motion.flash(&chart);
        if scene.mode != Mode::Picture {
            instruments::paint(
                &painter,
                self.camera.screen,
                chart.view,
                self.motion.pirates_wind(scene.now),
            );
        }
    }

    /// Rings what is selected, pointed at, hinted at or refused.
    fn paint_choices(&self, chart: &Chart) {
        let (scene, view) = (chart.scene, chart.view);
        match (self.helm.building, self.helm.ship(scene)) {
            (Some(kind), _) => {
                let free = |&harbour: &Tile| view.check(&Action::Build { kind, harbour }).is_ok();
                view.chart()
                    .shore(view.me().fort())
                    .filter(free)
                    .for_each(|tile| chart.halo(tile, theme::HINT));
            }
            (None, Some(ship)) => chart.halo(ship.at, Color32::WHITE),
            (None, None) => {}
        }
        if let Some(pen) = self.cursor.tile.map(|tile| chart.on(tile)) {
            pen.block(
                (-0.5, -0.5),
                (0.5, 0.5),
                0.14,
                Color32::TRANSPARENT,
                pen.stroke(0.06, theme::INK),
            );
        }
        scene
            .hint
            .into_iter()
            .for_each(|hint| chart.action(hint, theme::HINT));
        scene
            .refused
            .into_iter()
            .for_each(|refused| chart.action(refused, theme::BAD));
    }

    /// Keeps the course up to date with the selected ship, and that ship or the hint in sight.
    fn follow_selection(&mut self, scene: &Scene<Archipelago>) {
        let ship = self.helm.ship(scene);
        let sailing = ship.filter(|ship| ship.can_move());
        if self.course.as_ref().map(|course| &course.ship) != sailing {
            self.course = sailing.map(|ship| Course::plot(scene.view, ship));
        }
        let wanted = scene
            .hint
            .and_then(|hint| overlay::subject(scene.view, hint))
            .or(ship.map(|ship| ship.at));
        if std::mem::replace(&mut self.revealed, wanted) != wanted {
            wanted.into_iter().for_each(|tile| self.camera.reveal(tile));
        }
    }

    /// Names the tiles and the state for window tests.
    fn report(&self, ui: &Ui, scene: &Scene<Archipelago>) {
        let ctx = ui.ctx();
        scene
            .view
            .chart()
            .sea()
            .iter()
            .for_each(|tile| probe::place(ctx, tile, self.camera.point_of(tile)));
        scene
            .view
            .chart()
            .islands()
            .iter()
            .for_each(|tile| probe::place(ctx, tile, self.camera.point_of(tile)));
        probe::fact(ctx, "dashboard", self.dashboard.team(scene));
        probe::fact(
            ctx,
            "reachable",
            self.course
                .as_ref()
                .map_or(0, |course| course.paths.reachable().len()),
        );
    }

    fn affairs_and_offers(&mut self, ui: &mut Ui, scene: &Scene<Archipelago>, both: bool) {
        let team = self.dashboard.team(scene);
        let (name, offers) = (
            scene.name(team.seat()),
            format!("Contracts ({})", scene.view.open_contracts().count()),
        );
        if both {
            widgets::section(ui, name);
        } else {
            ui.spacing_mut().interact_size.y = 22.0;
            let name = grab_game::text::plain(name, 14);
            widgets::tabs(
                ui,
                &mut self.shows_offers,
                &[(false, &name), (true, &offers)],
            );
        }
        if both || !self.shows_offers {
            ui.scope(|ui| self.dashboard.affairs(ui, scene, &mut self.helm));
        }
        if both {
            widgets::section(ui, &offers);
        }
        if both || self.shows_offers {
            ui.scope(|ui| dashboard::offers(ui, scene, team));
        }
    }
}

impl Board for ArchipelagoBoard {
    type Game = Archipelago;

    const ABOUT: &'static str = "Sail, explore and trade, while pirates hunt you.";
    const CHART: &'static str = "Points";
    const SEAT_NAMES: &'static [&'static str] = &["North", "West", "East", "South"];
    const ADVISER: &'static str = "Admiral";
    const LINE_UPS: &'static [LineUp] = &[
        LineUp {
            name: "Easy",
            help: "Deckhands, which explore but never trade.",
            robots: &["Deckhand"],
        },
        LineUp {
            name: "Normal",
            help: "Captains, which trade and build.",
            robots: &["Captain"],
        },
        LineUp {
            name: "Hard",
            help: "Admirals, which weigh every risk and race you for contracts.",
            robots: &["Admiral"],
        },
    ];
    const USUAL_LINE_UP: usize = 1;
    const MAIN_OPTIONS: &'static [&'static str] = &["pirates", "whirlpools"];
    const HELP: &'static [HelpPage] = help::PAGES;
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("E", "End the turn"),
        ("S", "Select the next ship"),
        ("C, L, U, D", "Claim, load, unload, deliver"),
        ("Arrow keys, Enter", "Move the cursor, and click there"),
        ("+ and −, wheel", "Zoom"),
        ("Drag", "Pan, when zoomed in"),
    ];

    fn new(_: Option<&ArchipelagoSetup>, view: &ArchipelagoView) -> Self {
        let mut commentary = Commentary::default();
        commentary.hear(view.events());
        Self {
            camera: Camera::whole(Rect::ZERO),
            cursor: Cursor::default(),
            helm: Helm::default(),
            course: None,
            motion: Motion::default(),
            dashboard: Dashboard::default(),
            shows_offers: false,
            commentary,
            revealed: None,
        }
    }

    fn show(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<Archipelago>,
        actions: &mut Actions<Archipelago>,
    ) {
        if !ui.max_rect().is_positive() {
            return;
        }
        self.camera.screen = ui.max_rect();
        if scene.mode != Mode::Picture {
            self.point(ui, scene, actions);
            self.steer(ui, scene, actions);
            self.follow_selection(scene);
            if probe::enabled(ui.ctx()) {
                self.report(ui, scene);
            }
        }
        self.paint(ui, scene);
        if let Some(tile) = self.cursor.tile {
            let lines = inspect::describe(scene, tile, self.course.as_ref());
            // A title alone would only say that the sea is sea.
            if lines.len() > 1 {
                inspect::show(
                    ui,
                    self.camera.screen,
                    self.camera.point_of(tile),
                    scene,
                    &lines,
                );
            }
        }
        if self.motion.running(scene.now) {
            ui.ctx().request_repaint();
        }
    }

    fn panel(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<Archipelago>,
        actions: &mut Actions<Archipelago>,
    ) {
        let height = ui.available_height();
        let upper = ScrollArea::vertical()
            .id_salt("dashboard")
            .auto_shrink(false)
            .max_height(FULL_DASHBOARD.min(height * (1.0 - COMMENTARY_SHARE)));
        upper.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            self.shows_offers &= !ui.scope(|ui| self.dashboard.scores(ui, scene)).inner;
            if let Some(threat) = Threat::of(scene.view) {
                let ours = threat.last.iter().any(|team| scene.is_local(team.seat()));
                let text = RichText::new(threat.words(scene)).font(theme::bold(12.0));
                ui.label(text.color(if ours { theme::BAD } else { theme::INK }));
            }
            if scene.mode == Mode::Live
                && scene
                    .me
                    .is_some_and(|seat| Self::is_playing(scene.view, seat))
            {
                widgets::card(ui, |ui| self.helm.orders(ui, scene, actions));
            }
            self.affairs_and_offers(ui, scene, height >= ROOM_FOR_BOTH);
        });
        ui.separator();
        self.commentary.show(ui, scene);
    }

    fn toolbar(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<Archipelago>,
        actions: &mut Actions<Archipelago>,
    ) {
        let button = ui.add_enabled(scene.acting.is_some(), widgets::primary("End turn"));
        if button.on_hover_text("Let the next team play (E)").clicked() {
            helm::end_turn(scene, actions);
        }
    }

    fn moved(
        &mut self,
        played: &Played<Archipelago>,
        scene: &Scene<Archipelago>,
        actions: &mut Actions<Archipelago>,
    ) {
        let events = Vec::from_iter(scene.view.events_since(played.before.event_count()));
        self.course = None;
        self.helm.follow(scene.view, played.chosen);
        // An action with nothing to show leaves the last one's flashes to fade.
        let motion = Motion::new(played.before, &events, scene);
        if motion.running(scene.now) || self.motion.earlier(scene.now).is_some() {
            self.motion = motion;
        }
        if let Some(sound) = events.iter().rev().find_map(|event| sound_of(event, scene)) {
            actions.sound(sound);
        }
        let (me, new_turn) = (scene.view.me(), scene.view.actions_taken() == 0);
        let threat = Threat::of(scene.view).filter(|threat| new_turn && threat.last.contains(&me));
        if let Some(threat) =
            threat.filter(|_| scene.mode == Mode::Live && scene.is_local(me.seat()))
        {
            actions.say(threat.words(scene));
        }
        self.commentary.hear(events);
    }

    fn jumped(&mut self, view: &ArchipelagoView) {
        let dashboard = std::mem::take(&mut self.dashboard);
        *self = Self {
            camera: self.camera,
            dashboard,
            shows_offers: self.shows_offers,
            ..Self::new(None, view)
        };
    }

    fn busy(&self, now: f64) -> bool {
        self.motion.busy(now)
    }

    fn is_playing(view: &ArchipelagoView, seat: PlayerId) -> bool {
        Team::in_seat(seat).is_some_and(|team| !view.is_out(team))
    }

    fn describe(view: &ArchipelagoView, chosen: &Action) -> String {
        words(view, chosen)
    }

    fn score(view: &ArchipelagoView, seat: PlayerId) -> String {
        let out = if Self::is_playing(view, seat) {
            ""
        } else {
            ", out"
        };
        format!("{} points{out}", view.score(seat))
    }
}

/// An action in a player's words. `view` is the position before it.
fn words(view: &ArchipelagoView, action: &Action) -> String {
    let port = overlay::subject(view, action).and_then(Port::with_harbour);
    match (*action, orders::good_of(view, action), port) {
        (Action::Claim { .. }, Some(good), _) => format!("claim the {}", good.source()),
        (Action::Load { ship, quantity, .. }, Some(good), _) => {
            format!("load {quantity} {good} onto the {ship}")
        }
        (Action::Unload { ship, quantity, .. }, Some(good), _) => {
            format!("unload {quantity} {good} from the {ship}")
        }
        (Action::Deliver { .. }, Some(good), Some(port)) => format!("deliver the {good} to {port}"),
        _ => action.to_string(),
    }
}

/// The sound of an event for the people at this screen.
fn sound_of(event: &Event, scene: &Scene<Archipelago>) -> Option<Sound> {
    let (team, sound) = match *event {
        Event::Scored { team, points, .. } => {
            (team, if points > 0 { Sound::Gain } else { Sound::Loss })
        }
        Event::Battle { team, won, .. } => (team, if won { Sound::Gain } else { Sound::Loss }),
        Event::Completed { team, .. } => (team, Sound::Gain),
        Event::Sailed { team, .. } | Event::Loaded { team, .. } | Event::Unloaded { team, .. } => {
            (team, Sound::Tap)
        }
        _ => return None,
    };
    scene.is_local(team.seat()).then_some(sound)
}
