//! Where a live game's positions come from, and where the player's moves go.

use std::collections::VecDeque;
use std::time::Duration;

use bevy_egui::egui::{Label, Panel, Ui};
use grab_game::{Control, PlayerId};
use grab_host::Entrant;
use grab_match::{Match, Record, Seat};
use grab_play::{Playable, PlayedMove, Table};

use super::layout;
use super::services::{Kit, Services};
use crate::ui::theme;

/// How often a robot is asked again that this machine could not run.
const RETRY_PAUSE: Duration = Duration::from_secs(1);

/// Something that has happened in a live game. The [`Feed::view`] is already the position after it.
pub(crate) enum News<G: Playable> {
    /// A move was played, by anyone.
    Moved(Box<PlayedMove<G>>),
    /// The position or the seats have changed in another way.
    Changed,
}

/// A live game as one screen sees it: at a [`Table`] in this process, or at another machine's.
pub(crate) trait Feed<G: Playable>: Send {
    /// The position.
    fn view(&self) -> &G::View;

    /// Who sits where now.
    fn seats(&self) -> &[Seat];

    /// The starting position, unless it is secret.
    fn setup(&self) -> Option<&G::Setup>;

    /// All that has happened, if this machine has that.
    fn record(&self) -> Option<&Record<G>>;

    /// Whether a person at this screen plays a seat.
    fn is_local(&self, seat: PlayerId) -> bool;

    /// The next thing that has happened. A robot moves only if `robots` says how long to wait for its answer.
    ///
    /// Whoever has news later must wake the window.
    fn step(&mut self, robots: Option<Duration>) -> Option<News<G>>;

    /// Plays or sends a local seat's move. It comes back as [`News`].
    fn play(&mut self, seat: PlayerId, chosen: G::Move) -> Result<(), String>;

    /// Gives up for a local seat.
    fn resign(&mut self, seat: PlayerId) -> Result<(), String>;

    /// Gives a seat to a robot.
    fn hand_over(&mut self, seat: PlayerId, robot: Entrant) -> Result<(), String>;

    /// Collects the thoughts of this seat's robot, and of no other.
    fn watch(&mut self, _seat: Option<PlayerId>) {}

    /// Whether other machines take part, so that the game never pauses for this screen.
    fn is_shared(&self) -> bool {
        false
    }

    /// Adds panels above the board, such as one that tells of a lost connection.
    fn banner(&mut self, _ui: &mut Ui, _services: &mut Services) {}
}

/// A game whose people are all at this screen.
pub(crate) struct Local<G: Playable> {
    table: Table<G>,
    news: VecDeque<News<G>>,
    /// What keeps this machine from running the robot on turn.
    trouble: Option<grab_play::platform::PlatformError>,
    runner: grab_host::Runner,
}

impl<G: Playable> Local<G> {
    /// Starts the robots that the match's seats name.
    pub(crate) fn new(game: Match<G>, kit: &Kit) -> Result<Self, String> {
        let robots = kit.robots.entrants(G::KIND, game.seats())?;
        Ok(Self {
            table: grab_host::set_table(game, robots, &kit.robots.runner, kit.waker.callback()),
            news: VecDeque::new(),
            trouble: None,
            runner: kit.robots.runner.clone(),
        })
    }

    fn tell(&mut self, news: Result<News<G>, impl ToString>) -> Result<(), String> {
        news.map(|news| self.news.push_back(news))
            .map_err(|refusal| refusal.to_string())
    }
}

impl<G: Playable> Feed<G> for Local<G> {
    fn view(&self) -> &G::View {
        self.table.view()
    }

    fn seats(&self) -> &[Seat] {
        self.table.game().seats()
    }

    fn setup(&self) -> Option<&G::Setup> {
        Some(&self.table.game().record().setup)
    }

    fn record(&self) -> Option<&Record<G>> {
        Some(self.table.game().record())
    }

    fn is_local(&self, seat: PlayerId) -> bool {
        self.seats()[seat.index()].control == Control::Human
    }

    fn step(&mut self, robots: Option<Duration>) -> Option<News<G>> {
        if let Some(news) = self.news.pop_front() {
            return Some(news);
        }
        match self.table.step(robots?) {
            Ok(played) => {
                let played = played?;
                self.trouble = None;
                Some(News::Moved(Box::new(played)))
            }
            Err(trouble) => {
                self.trouble = Some(trouble);
                None
            }
        }
    }

    fn banner(&mut self, ui: &mut Ui, _: &mut Services) {
        if let Some(trouble) = &self.trouble
            && self.table.robot_on_turn()
        {
            let text = format!("The game waits, and the robot is tried again: {trouble}.");
            Panel::top("trouble")
                .resizable(false)
                .frame(layout::bar_frame(theme::HINT))
                .show(ui, |ui| ui.add(Label::new(text).wrap()));
            ui.ctx().request_repaint_after(RETRY_PAUSE);
        }
    }

    fn play(&mut self, seat: PlayerId, chosen: G::Move) -> Result<(), String> {
        let played = self.table.play(seat, chosen);
        self.tell(played.map(|played| News::Moved(Box::new(played))))
    }

    fn resign(&mut self, seat: PlayerId) -> Result<(), String> {
        let resigned = self.table.resign(seat);
        self.tell(resigned.map(|()| News::Changed))
    }

    fn hand_over(&mut self, seat: PlayerId, robot: Entrant) -> Result<(), String> {
        let sitter = robot.seat();
        let robot = grab_host::launch(
            robot,
            seat,
            self.table.game().robot_seed(seat),
            &self.runner,
        );
        let handed = self.table.hand_over(seat, sitter, Some(robot));
        self.tell(handed.map(|()| News::Changed))
    }

    fn watch(&mut self, seat: Option<PlayerId>) {
        PlayerId::all(self.seats().len())
            .for_each(|other| self.table.watch(other, Some(other) == seat));
    }
}
