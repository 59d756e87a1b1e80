//! The board of Dots: a squared page from a notebook.

mod draw;
mod help;
mod input;
mod page;
mod panel;

use std::path::Path;

use bevy_egui::egui::{Color32, Sense, Ui};
use dots_core::{Dots, DotsSetup, DotsView, Effect, Move, Point, Rules, Scoring, Side, Tactics};
use grab_game::PlayerId;
use grab_play::games::dots::sgf;

use self::draw::Ink;
use self::page::Page;
use crate::board::{
    Actions, Board, Foreign, HelpPage, Import, LineUp, Mode, Played, Question, Regret, Scene,
};
use crate::ui::palette;
use crate::ui::sound::Sound;
use crate::ui::widgets::{self, counted};

/// How long a new base takes to appear, in seconds.
const CLOSING_TIME: f64 = 0.45;
/// How long a new dot takes to appear.
const DOT_TIME: f64 = 0.15;

/// The board.
pub(crate) struct DotsBoard {
    page: Page,
    /// The bases as they are drawn. `None` after the position has changed.
    ink: Option<Ink>,
    /// The point under the pointer, or under the keyboard's cursor.
    focus: Option<Point>,
    /// Whether the keyboard set the focus, and the pointer has not moved since.
    steered: bool,
    /// The point on which the button went down.
    pressed: Option<Point>,
    /// The last dot's appearance.
    placing: Animation,
    /// The appearance of what it captured.
    closing: Animation,
    /// What it captured.
    captured: Vec<Point>,
    /// Whether the pointer is on Ground, so that the dots it would lose are shown. Whoever draws them takes it.
    weighs_grounding: bool,
}

/// A stretch of time, in the seconds of [`Scene::now`].
#[derive(Clone, Copy, Default)]
struct Animation {
    start: f64,
    length: f64,
}

impl Animation {
    fn new(scene: &Scene<Dots>, seconds: f64) -> Self {
        Self {
            start: scene.now,
            length: scene.duration(seconds),
        }
    }

    fn is_running(self, now: f64) -> bool {
        self.length > 0.0 && now < self.start + self.length
    }

    /// From 0 at the start to 1 at the end, slowing down.
    fn progress(self, now: f64) -> f32 {
        let left = if self.is_running(now) {
            1.0 - (now - self.start) / self.length
        } else {
            0.0
        };
        (1.0 - left * left) as f32
    }
}

impl Board for DotsBoard {
    type Game = Dots;

    const ABOUT: &'static str = "Encircle your rival's dots on a squared page.";
    const CHART: &'static str = "Score";
    const COLOURS: &'static [Color32] = &[palette::rgb(0x2456b8), palette::rgb(0xd23c3c)];
    const SEAT_NAMES: &'static [&'static str] = &["First", "Second"];
    const ADVISER: &'static str = "Master";
    const LINE_UPS: &'static [LineUp] = &[
        LineUp {
            name: "Easy",
            help: "Pupil, which captures and escapes but looks no further.",
            robots: &["Pupil"],
        },
        LineUp {
            name: "Normal",
            help: "Scholar, which reads a few moves ahead.",
            robots: &["Scholar"],
        },
        LineUp {
            name: "Hard",
            help: "Master, which plans, and reads ladders to their end.",
            robots: &["Master"],
        },
    ];
    const USUAL_LINE_UP: usize = 1;
    const MAIN_OPTIONS: &'static [&'static str] = &["rules", "width", "height", "start", "scoring"];
    const HELP: &'static [HelpPage] = help::PAGES;
    const KEYS: &'static [(&'static str, &'static str)] = &[
        ("Arrow keys", "Move the cursor"),
        ("Enter", "Place a dot there"),
        ("G", "Ground (Classic)"),
        ("+ and −, wheel", "Zoom"),
        ("Drag", "Pan"),
        ("C", "Show the whole page"),
    ];
    const FOREIGN: Option<Foreign<Dots>> = Some(Foreign {
        name: "SGF",
        extension: sgf::EXTENSION,
        recognise: grab_host::files::sgf::is_sgf,
        open: open_sgf,
    });
    const REGRET: Option<Regret<Dots>> = Some(regret);

    fn new(_: Option<&DotsSetup>, view: &DotsView) -> Self {
        Self {
            page: Page::new(view.board()),
            ink: None,
            focus: None,
            steered: false,
            pressed: None,
            placing: Animation::default(),
            closing: Animation::default(),
            captured: Vec::new(),
            weighs_grounding: false,
        }
    }

    fn show(&mut self, ui: &mut Ui, scene: &Scene<Dots>, actions: &mut Actions<Dots>) {
        let whole = ui.max_rect();
        let heading_height = if scene.mode == Mode::Picture {
            0.0
        } else {
            panel::HEADING_HEIGHT
        };
        let (heading, screen) = whole.split_top_bottom_at_y(whole.top() + heading_height);
        if !screen.is_positive() {
            return;
        }
        self.page.show_in(screen, scene.mode != Mode::Picture);
        if scene.mode != Mode::Picture {
            let response = ui.interact(screen, ui.id().with("page"), Sense::CLICK | Sense::DRAG);
            self.point(ui, &response, scene, actions);
            self.steer(ui, scene, actions);
            panel::heading(&ui.painter_at(heading), heading, scene);
        }
        self.draw(&ui.painter_at(screen), scene);
        if self.placing.is_running(scene.now) || self.closing.is_running(scene.now) {
            ui.ctx().request_repaint();
        }
    }

    fn panel(&mut self, ui: &mut Ui, scene: &Scene<Dots>, _: &mut Actions<Dots>) {
        panel::fill(ui, scene, self.focus);
    }

    fn toolbar(&mut self, ui: &mut Ui, scene: &Scene<Dots>, actions: &mut Actions<Dots>) {
        if scene.view.board().rules() != Rules::Classic {
            return;
        }
        let tip = "End the game now, giving up your dots that are not tied to the edge (G)";
        let button = ui.scope(|ui| widgets::action(ui, scene.acting.is_some(), "Ground", tip));
        self.weighs_grounding = scene.acting.is_some() && button.response.contains_pointer();
        if button.inner {
            actions.ask(grounding_question(scene.view), Move::Ground);
        }
    }

    fn moved(&mut self, played: &Played<Dots>, scene: &Scene<Dots>, actions: &mut Actions<Dots>) {
        self.jumped(scene.view);
        let (Move::Place(point), Some(last)) = (*played.chosen, scene.view.recent().last()) else {
            return;
        };
        self.page.reveal(point);
        self.placing = Animation::new(scene, DOT_TIME);
        self.captured = scene
            .view
            .board()
            .captured_since(played.before.board())
            .collect();
        let Some(captor) = self
            .captured
            .first()
            .and_then(|&point| scene.view.board().base_owner(point))
        else {
            return actions.sound(Sound::Tap);
        };
        self.closing = Animation::new(scene, CLOSING_TIME);
        let is_loss = scene.is_local(captor.opponent().into()) && !scene.is_local(captor.into());
        actions.sound(if is_loss { Sound::Loss } else { Sound::Gain });
        if last.effect == Effect::Trapped && scene.is_local(played.seat) {
            actions.say("That point was walled in already, so your dot was captured at once.");
        }
    }

    fn jumped(&mut self, _: &DotsView) {
        (self.ink, self.placing, self.closing) = (None, Animation::default(), Animation::default());
        self.captured.clear();
    }

    fn busy(&self, now: f64) -> bool {
        self.closing.is_running(now)
    }

    fn describe(_: &DotsView, chosen: &Move) -> String {
        match chosen {
            Move::Place(point) => format!("place a dot at {point}"),
            _ => chosen.to_string(),
        }
    }

    fn score(view: &DotsView, seat: PlayerId) -> String {
        let score = view.scores().get(seat.index()).copied().unwrap_or(0);
        match view.board().scoring() {
            Scoring::Area => format!("{} of area", counted(score, "point", "points")),
            _ => format!("{} captured", counted(score, "dot", "dots")),
        }
    }
}

/// What grounding would come to for the side on turn.
fn grounding_question(view: &DotsView) -> Question {
    let (board, side) = (view.board(), view.side());
    let scores = board.scores_if_grounded(side);
    let (own, other) = (scores[side.index()], scores[side.opponent().index()]);
    let cost = match board.loose_dots(side).count() {
        0 => "All your dots are tied to the edge.".to_owned(),
        loose => format!(
            "You give up {} not tied to the edge.",
            counted(loose, "dot that is", "dots that are")
        ),
    };
    let verdict = match own.cmp(&other) {
        std::cmp::Ordering::Greater => "win",
        std::cmp::Ordering::Equal => "draw",
        std::cmp::Ordering::Less => "lose",
    };
    Question::new(
        "Ground and end the game?",
        format!("{cost} You would {verdict}, {own} : {other}."),
        "Ground now",
    )
}

/// How much more the better dot would have won by force.
fn regret(view: &DotsView, played: &Move, better: &Move) -> f64 {
    const THREATS: u32 = 12;
    let (&Move::Place(played), &Move::Place(better)) = (played, better) else {
        return 0.0;
    };
    let rated = Tactics::new(THREATS).rate(view.board(), view.side(), [played, better]);
    let gain = |wanted: Point| {
        rated
            .iter()
            .find(|&&(point, _)| point == wanted)
            .map_or(0, |&(_, gain)| gain)
    };
    (gain(better) - gain(played)).into()
}

fn open_sgf(path: &Path) -> grab_host::Result<Import<Dots>> {
    let imported = grab_host::files::sgf::open(path)?;
    let omissions = imported.omissions.iter().map(ToString::to_string);
    let phrases = imported.refusal().into_iter().chain(omissions);
    let warning = phrases
        .map(widgets::sentence)
        .reduce(|first, second| format!("{first} {second}"));
    Ok(Import {
        record: imported.record,
        warning,
    })
}

/// A side's colour, dark enough to be seen on the page.
fn ink_of(scene: &Scene<Dots>, side: Side) -> Color32 {
    palette::on_paper(scene.colour(side.into()))
}
