//! What a game gives the shell: a [`Board`] that draws its positions and turns clicks into moves.
//!
//! A board holds no rules and no position, only what is on screen: a selection, a camera, an animation. It is handed a
//! [`Scene`] each frame and answers with [`Actions`], so it is the same for a live game, a replay, a guest of another
//! machine and a preview.

use std::path::Path;

use bevy_egui::egui::{Color32, Key, Modifiers, Ui};
use grab_game::{Game, PlayerId};
use grab_match::{Mark, Record};
use grab_play::Playable;

use crate::store::settings::Settings;
use crate::ui::chart::Plot;
use crate::ui::palette;
use crate::ui::sound::Sound;

/// The positions of a board's game.
pub(crate) type ViewOf<B> = <<B as Board>::Game as Game>::View;
/// The moves of a board's game.
pub(crate) type MoveOf<B> = <<B as Board>::Game as Game>::Move;
/// The options of a board's game.
pub(crate) type OptionsOf<B> = <<B as Board>::Game as Game>::Options;
/// The starting positions of a board's game.
pub(crate) type SetupOf<B> = <<B as Board>::Game as Game>::Setup;

/// One game's face.
pub(crate) trait Board: Sized + Send + 'static {
    /// The rules.
    type Game: Playable;

    /// The game in a sentence, for the chooser.
    const ABOUT: &'static str;
    /// The title of the chart of [`View::score`](grab_game::View::score).
    const CHART: &'static str;
    /// How that chart is drawn.
    const PLOT: Plot = Plot::Lines;
    /// The seats' default colours, one for every seat that there can be.
    const COLOURS: &'static [Color32] = &palette::SEATS;
    /// What the seats are called in the options, such as "First". Without names they are numbered.
    const SEAT_NAMES: &'static [&'static str] = &[];
    /// The robot that gives hints and takes over in "Finish for me".
    const ADVISER: &'static str;
    /// The opponents on offer, from the easiest. There is at least one.
    const LINE_UPS: &'static [LineUp];
    /// The index of the line-up of a default game.
    const USUAL_LINE_UP: usize = 0;
    /// The options that the form shows at once. The others are under Advanced.
    const MAIN_OPTIONS: &'static [&'static str];
    /// The options that [`fit`](Board::fit) sets, which the form leaves out.
    const FITTED_OPTIONS: &'static [&'static str] = &[];
    /// The pages that Help shows for this game.
    const HELP: &'static [HelpPage];
    /// The board's own keys and what they do, for Help. The shell has N, H, F, T, I, M, A, F1, Space and Ctrl+anything.
    const KEYS: &'static [(&'static str, &'static str)];
    /// Another program's file format that games can be opened from and saved in.
    const FOREIGN: Option<Foreign<Self::Game>> = None;
    /// How the daily game is chosen, if there is one.
    const DAILY: Option<Daily> = None;
    /// What the move `played` cost against `better`, in any measure, if the game can judge that. It runs on a thread.
    const REGRET: Option<Regret<Self::Game>> = None;
    /// A first lesson, if there is one.
    const LESSON: Option<Lesson<Self::Game>> = None;

    /// A board for a game that stands at `view`. A guest has no `setup` if the game has a secret seed.
    fn new(setup: Option<&SetupOf<Self>>, view: &ViewOf<Self>) -> Self;

    /// Paints the board over all of `ui.max_rect()`, and reads the pointer and the keys.
    ///
    /// Ask egui for a repaint while something moves: an idle window draws no frames.
    fn show(&mut self, ui: &mut Ui, scene: &Scene<Self::Game>, actions: &mut Actions<Self::Game>);

    /// Fills the side panel, which is about 250 points wide and does not scroll by itself.
    fn panel(&mut self, ui: &mut Ui, scene: &Scene<Self::Game>, actions: &mut Actions<Self::Game>);

    /// Adds a few buttons to the bar under a live game, from right to left.
    fn toolbar(
        &mut self,
        _ui: &mut Ui,
        _scene: &Scene<Self::Game>,
        _actions: &mut Actions<Self::Game>,
    ) {
    }

    /// Hears of a move by anyone, so as to animate it and make a sound. The scene holds the position after it.
    fn moved(
        &mut self,
        _played: &Played<Self::Game>,
        _scene: &Scene<Self::Game>,
        _actions: &mut Actions<Self::Game>,
    ) {
    }

    /// Hears that the position has changed by other than one move: a jump in a replay, a resignation, a reconnection.
    fn jumped(&mut self, _view: &ViewOf<Self>) {}

    /// Whether an animation runs that the next robot's move should wait for. `now` is [`Scene::now`].
    fn busy(&self, _now: f64) -> bool {
        false
    }

    /// The move that does nothing, if the game has one. Next Step and Autoplay play it for a person.
    fn pass() -> Option<MoveOf<Self>> {
        None
    }

    /// Whether "Finish for me" is open to a seat.
    ///
    /// # Errors
    /// Why not, as a sentence.
    fn may_finish(_view: &ViewOf<Self>, _seat: PlayerId) -> Result<(), &'static str> {
        Ok(())
    }

    /// Whether a seat still takes part.
    fn is_playing(_view: &ViewOf<Self>, _seat: PlayerId) -> bool {
        true
    }

    /// Shapes a new game to a board of this width over height.
    fn fit(_options: &mut OptionsOf<Self>, _aspect: f32) {}

    /// A move in words, for a hint or a replay. `view` is the position before it.
    fn describe(_view: &ViewOf<Self>, chosen: &MoveOf<Self>) -> String {
        chosen.to_string()
    }

    /// A seat's score in words, for the end screen.
    fn score(view: &ViewOf<Self>, seat: PlayerId) -> String {
        grab_game::View::score(view, seat).to_string()
    }
}

/// Where a board is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// A game being played, here or on another machine.
    Live,
    /// The replay viewer, where the arrow keys, Home and End belong to the timeline.
    Replay,
    /// A small picture in the options or in Help. It takes no input.
    Picture,
}

/// A seat as the screen shows it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    /// Plain text, and different for each seat.
    pub name: String,
    /// The seat's colour.
    pub colour: Color32,
    /// Whether a person at this screen plays it.
    pub local: bool,
}

/// All that a board is shown in one frame.
pub(crate) struct Scene<'a, G: Game> {
    /// The position.
    pub view: &'a G::View,
    /// In a replay: the record, and how many of its events led to the position.
    pub replayed: Option<(&'a Record<G>, usize)>,
    /// By seat.
    pub players: &'a [Player],
    /// Where the board is shown.
    pub mode: Mode,
    /// The seat on turn, if a person at this screen may move for it now.
    pub acting: Option<PlayerId>,
    /// The seat whose side the screen is on: the person here who is on turn, or else was last.
    pub me: Option<PlayerId>,
    /// A move to recommend in this position.
    pub hint: Option<&'a G::Move>,
    /// A move to mark as wrong: a robot's illegal one while its details are on screen, or a costly one in a replay.
    pub refused: Option<&'a G::Move>,
    /// What a robot marked. A mark may be off the board.
    pub marks: &'a [Mark],
    /// The player's settings.
    pub settings: &'a Settings,
    /// Seconds since the window opened.
    pub now: f64,
    /// Whether moves come too fast to be animated or heard.
    pub hurried: bool,
    /// Whether the keyboard is the board's: no dialog is open, and no field or button has the focus.
    pub keys: bool,
}

impl<'a, G: Game> Scene<'a, G> {
    /// A scene that only shows a position, as a [`Mode::Picture`].
    pub(crate) fn picture(
        view: &'a G::View,
        players: &'a [Player],
        settings: &'a Settings,
    ) -> Self {
        Self {
            view,
            replayed: None,
            players,
            mode: Mode::Picture,
            acting: None,
            me: None,
            hint: None,
            refused: None,
            marks: &[],
            settings,
            now: 0.0,
            hurried: true,
            keys: false,
        }
    }

    /// A seat's colour.
    pub(crate) fn colour(&self, seat: PlayerId) -> Color32 {
        self.players
            .get(seat.index())
            .map_or(Color32::GRAY, |player| player.colour)
    }

    /// A seat's name.
    pub(crate) fn name(&self, seat: PlayerId) -> &'a str {
        self.players
            .get(seat.index())
            .map_or("", |player| &player.name)
    }

    /// Whether a person at this screen plays a seat.
    pub(crate) fn is_local(&self, seat: PlayerId) -> bool {
        self.players
            .get(seat.index())
            .is_some_and(|player| player.local)
    }

    /// How long an animation of usually `seconds` lasts at the player's chosen speed: 0 if there should be none.
    pub(crate) fn duration(&self, seconds: f64) -> f64 {
        if self.hurried || self.settings.reduced_motion {
            0.0
        } else {
            seconds / f64::from(self.settings.animation_speed)
        }
    }

    /// Whether a key was pressed for the board, which then uses it up.
    pub(crate) fn pressed(&self, ui: &Ui, key: Key) -> bool {
        self.keys && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
    }
}

/// A move that has just been played.
pub(crate) struct Played<'a, G: Game> {
    /// The position before it.
    pub before: &'a G::View,
    /// Who played it.
    pub seat: PlayerId,
    /// The move.
    pub chosen: &'a G::Move,
}

/// What a board asks of the shell in one frame.
pub(crate) struct Actions<G: Game> {
    /// In the order asked.
    pub list: Vec<Action<G>>,
}

/// One of the [`Actions`].
pub(crate) enum Action<G: Game> {
    /// See [`Actions::play`].
    Play(G::Move),
    /// See [`Actions::ask`].
    Ask(Question, G::Move),
    /// See [`Actions::say`].
    Say(String),
    /// See [`Actions::refuse`].
    Refuse(String),
    /// See [`Actions::sound`].
    Sound(Sound),
}

impl<G: Game> Default for Actions<G> {
    fn default() -> Self {
        Self { list: Vec::new() }
    }
}

impl<G: Game> Actions<G> {
    /// Plays a move for [`Scene::acting`]. If the rules refuse it, the shell makes a sound and says why.
    pub(crate) fn play(&mut self, chosen: G::Move) {
        self.list.push(Action::Play(chosen));
    }

    /// Plays a move if the player confirms it.
    pub(crate) fn ask(&mut self, question: Question, chosen: G::Move) {
        self.list.push(Action::Ask(question, chosen));
    }

    /// Shows a sentence over the board for a moment.
    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.list.push(Action::Say(text.into()));
    }

    /// Says why a click does nothing, with the sound for that.
    pub(crate) fn refuse(&mut self, reason: impl ToString) {
        self.list.push(Action::Refuse(reason.to_string()));
    }

    /// Makes a sound, unless the scene is hurried.
    pub(crate) fn sound(&mut self, sound: Sound) {
        self.list.push(Action::Sound(sound));
    }
}

/// Something to confirm.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// The dialog's title, such as "Resign?".
    pub title: String,
    /// What would follow.
    pub text: String,
    /// The label of the button that goes ahead. The other one is "Cancel".
    pub yes: String,
}

impl Question {
    /// Words a question.
    pub(crate) fn new(
        title: impl Into<String>,
        text: impl Into<String>,
        yes: impl Into<String>,
    ) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            yes: yes.into(),
        }
    }
}

/// A named set of opponents.
pub(crate) struct LineUp {
    /// Such as "Easy".
    pub name: &'static str,
    /// What it is like, in a sentence.
    pub help: &'static str,
    /// The robots' names, repeated as far as there are seats.
    pub robots: &'static [&'static str],
}

/// A page of Help.
pub(crate) struct HelpPage {
    /// A word or two for its tab.
    pub title: &'static str,
    /// Fills the page, which scrolls and is about 600 points wide. [`picture`](crate::shell::picture) draws positions.
    pub show: fn(&mut Ui, &Settings),
}

/// Another program's file format.
pub(crate) struct Foreign<G: Game> {
    /// Its name, such as "SGF".
    pub name: &'static str,
    /// Its files' extension, without the dot.
    pub extension: &'static str,
    /// Whether a file is in this format, whatever its name.
    pub recognise: fn(&Path) -> bool,
    /// Reads a file.
    pub open: fn(&Path) -> grab_host::Result<Import<G>>,
}

/// A game read from a [`Foreign`] file.
pub(crate) struct Import<G: Game> {
    /// The game, as far as it could be played.
    pub record: Record<G>,
    /// What the player should know, such as the move at which it was cut off.
    pub warning: Option<String>,
}

/// The daily game is the first one of the day's seeds that one robot wins from the player's seat and another loses.
pub(crate) struct Daily {
    /// The robot that must win. Its rounds are the par.
    pub winner: &'static str,
    /// The robot that must lose.
    pub loser: &'static str,
}

/// Given a position, the move played in it and a better one, what the difference is worth to the mover.
pub(crate) type Regret<G> = fn(&<G as Game>::View, &<G as Game>::Move, &<G as Game>::Move) -> f64;

/// A small game against one robot, with a coach.
pub(crate) struct Lesson<G: Game> {
    /// The game's options.
    pub options: fn() -> G::Options,
    /// The game's seed.
    pub seed: u64,
    /// The robot in the second seat.
    pub opponent: &'static str,
    /// What is taught, in order. The last step lasts until the end.
    pub steps: &'static [LessonStep<G>],
}

/// One thing that a [`Lesson`] teaches.
pub(crate) struct LessonStep<G: Game> {
    /// A word or two.
    pub title: &'static str,
    /// What to do and why.
    pub text: &'static str,
    /// The move to point out in a position.
    pub suggest: fn(&G::View) -> Option<G::Move>,
    /// Whether the player's move shows that the step is learnt.
    pub learnt: fn(&G::Move) -> bool,
}
