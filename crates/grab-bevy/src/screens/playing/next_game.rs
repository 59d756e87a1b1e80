//! The buttons of the result: the ways to look back at a game, and to go on to another.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Ui;
use grab_game::{Ending, Outcome};
use grab_play::campaign::Course;
use grab_play::challenge::Challenge;
use grab_play::details::LineUp;
use grab_play::history::Verdict;
use grab_play::session::Session;
use grab_play::{opening, result, review};

use crate::board::ClientGame;
use crate::play::{Loader, NewGames, PlayRequest, REMATCH, REMATCH_TIP, StartGame, WaitingLobby};
use crate::screens::challenges::PlayChallenge;
use crate::screens::shown::Restart;
use crate::states::{Dialog, Page, Screen};
use crate::storage::WonTrophies;
use crate::ui::{Tip, dialog, fit, widgets};

/// A way to go on.
enum Next {
    Level(Challenge),
    Harder(&'static LineUp),
    NewGame,
    Restart,
    /// To the lobby, which is this dialog.
    Rematch(Dialog),
    Page(Page),
}

impl Next {
    fn label(&self) -> String {
        match self {
            Self::Level(_) => "Next level".to_owned(),
            Self::Harder(line_up) => format!("Try {}", line_up.name),
            Self::NewGame => "New Game".to_owned(),
            Self::Restart => "Restart".to_owned(),
            Self::Rematch(_) => REMATCH.to_owned(),
            Self::Page(Page::Campaign) => "All levels".to_owned(),
            Self::Page(Page::Daily) => "Calendar".to_owned(),
            Self::Page(_) => "Home".to_owned(),
        }
    }

    fn tip<G: ClientGame>(&self) -> String {
        match self {
            Self::Level(level) => level.title::<G>(),
            Self::Harder(line_up) => format!("A new game against harder rivals: {}", line_up.help),
            Self::NewGame => "A new game with the options that you chose last".to_owned(),
            Self::Restart => "Play the same set-up again".to_owned(),
            Self::Rematch(_) => REMATCH_TIP.to_owned(),
            Self::Page(_) => "Go to the home screen".to_owned(),
        }
    }
}

/// Shows the buttons, and does what they say.
#[derive(SystemParam)]
pub(super) struct NextButtons<'w, 's, G: ClientGame> {
    commands: Commands<'w, 's>,
    loader: Loader<'w, 's>,
    new_games: NewGames<'w, G>,
    trophies: Res<'w, WonTrophies>,
    lobby: Res<'w, WaitingLobby>,
}

impl<G: ClientGame> NextButtons<'_, '_, G> {
    /// The buttons that stay with this game. Returns whether one was pressed.
    pub(super) fn look_back(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        outcome: &Outcome,
    ) -> bool {
        let has_record = session.record().is_some();
        let can_review = match session.record() {
            Some(record) => !review::seats(record).is_empty(),
            None => G::REGRET.is_some() && session.attempt.player.is_some(),
        };
        let reviews = can_review
            && widgets::action(
                ui,
                has_record,
                "Review",
                "See where you could have done better",
            );
        let watches = widgets::action(
            ui,
            has_record,
            "Watch",
            "Go through this game in the replay viewer",
        );
        if reviews || watches {
            self.watch(session, reviews);
        }
        let may_go_on = outcome.ending() == Ending::HumansOut && !session.source().is_shared();
        let goes_on = may_go_on && ui.button("Watch the robots finish").clicked();
        if goes_on {
            self.commands.write_message(PlayRequest::LetRobotsFinish);
        }
        reviews || watches || goes_on
    }

    /// The buttons that lead on, the main one first. Returns whether one was pressed.
    pub(super) fn go_on(&mut self, ui: &mut Ui, session: &Session<G>) -> bool {
        let mut pressed = None;
        for (index, next) in self.ways_on(session).into_iter().enumerate() {
            let is_pressed = if index == 0 {
                let button = ui.add(widgets::primary(&next.label()));
                button.tip(next.tip::<G>()).clicked() || dialog::entered(ui)
            } else {
                widgets::action(ui, true, &next.label(), &next.tip::<G>())
            };
            if is_pressed {
                pressed = Some(next);
            }
        }
        let close = |ui: &mut Ui| widgets::action(ui, true, "Close", "Look at the board");
        let closes = if fit::is_upright(ui.ctx()) {
            close(ui)
        } else {
            widgets::from_left(ui, close)
        };
        let Some(next) = pressed else {
            return closes;
        };
        self.take(next, session);
        true
    }

    fn ways_on(&self, session: &Session<G>) -> Vec<Next> {
        let has_won = session.verdict() == Verdict::Won;
        match &session.attempt.challenge {
            Some(Challenge::Daily(_)) if has_won => vec![Next::Page(Page::Daily), Next::Restart],
            Some(Challenge::Daily(_)) => vec![Next::Restart, Next::Page(Page::Daily)],
            Some(_) if G::COURSE == Course::GuidedGame => {
                vec![Next::NewGame, Next::Restart, Next::Page(Page::Front)]
            }
            Some(level) => match self.level_after(level) {
                Some(next) if has_won => {
                    vec![Next::Level(next), Next::Restart, Next::Page(Page::Campaign)]
                }
                None if has_won => vec![Next::Page(Page::Campaign), Next::Restart],
                _ => vec![Next::Restart, Next::Page(Page::Campaign)],
            },
            None if session.source().is_shared() => {
                let next = self.lobby.0.map_or(Next::NewGame, Next::Rematch);
                vec![next, Next::Page(Page::Front)]
            }
            None => {
                let mut ways = Vec::from_iter(result::harder_line_up(session).map(Next::Harder));
                ways.push(Next::NewGame);
                ways.push(Next::Restart);
                ways.push(Next::Page(Page::Front));
                ways
            }
        }
    }

    fn level_after(&self, level: &Challenge) -> Option<Challenge> {
        let (index, _) = level.level::<G>()?;
        let next = if self.trophies.is_open::<G>(index + 1) {
            index + 1
        } else {
            self.trophies.next_level::<G>()?
        };
        Challenge::of_level::<G>(next)
    }

    fn take(&mut self, next: Next, session: &Session<G>) {
        match next {
            Next::Level(level) => {
                self.commands.write_message(PlayChallenge(G::KIND, level));
            }
            Next::Harder(line_up) => self.play_harder(line_up, session),
            Next::NewGame => {
                self.commands.write_message(StartGame(G::KIND));
            }
            Next::Restart => {
                self.commands.write_message(Restart);
            }
            Next::Rematch(lobby) => self.commands.set_state(lobby),
            Next::Page(page) => self.commands.set_state(Screen::Home(G::KIND, page)),
        }
    }

    /// Starts a game like this one on another map, against a line-up, which New Game then keeps to.
    fn play_harder(&mut self, line_up: &LineUp, session: &Session<G>) {
        let mut draft = self.new_games.remembered();
        if let Some(record) = session.record()
            && !draft.is_random
        {
            draft.options = record.options.clone();
            draft.seats.clone_from(&record.seats);
        }
        draft.seats = draft.lined_up(line_up, self.new_games.robots());
        self.new_games.remember(&draft);
        self.commands.write_message(StartGame(G::KIND));
    }

    fn watch(&mut self, session: &Session<G>, opens_on_review: bool) {
        let Some(record) = session.record() else {
            return;
        };
        let replay = opening::watch(record.clone(), session.attempt.clone());
        let thoughts = session.thoughts.clone();
        self.loader.start(async move {
            let mut replay = replay.await?;
            replay.thoughts = thoughts;
            replay.opens_on_review = opens_on_review;
            Ok(replay)
        });
    }
}
