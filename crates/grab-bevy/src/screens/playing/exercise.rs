//! A lesson that is an exercise: its banner, and the ways on from its end.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Key, Label, RichText, Ui};
use grab_play::challenge::Challenge;
use grab_play::history::Verdict;

use super::banners::{tall_banner, words};
use super::reward::Reward;
use crate::board::ClientGame;
use crate::play::{Live, StartGame};
use crate::screens::challenges::PlayChallenge;
use crate::screens::shown::Restart;
use crate::states::{Page, Screen};
use crate::ui::{Keys, RootUi, Tip, fit, theme, widgets};

const ONE_STAR: &str = "A hint or a take-back leaves one star. Try again for three.";

/// The task, and afterwards the stars and what there was to learn.
pub(super) fn banner<G: ClientGame>(mut root: ResMut<RootUi>, live: Res<Live<G>>, reward: Reward) {
    let (Some(exercise), Some(challenge)) = (live.exercise(), &live.attempt.challenge) else {
        return;
    };
    let colours = theme::colours(root.ctx());
    let title = challenge.title::<G>();
    let (heading, fill) = match live.verdict() {
        Verdict::Unfinished => (title.as_str(), colours.accent_wash),
        Verdict::Won => ("Solved!", colours.paper.lerp_to_gamma(colours.good, 0.22)),
        _ => ("Not quite", colours.paper.lerp_to_gamma(colours.bad, 0.14)),
    };
    tall_banner(&mut root, "exercise", fill, |ui| {
        let mut text = exercise.words(live.view()).to_owned();
        ui.horizontal(|ui| {
            ui.add(Label::new(RichText::new(heading).font(theme::bold(16.0))).truncate());
            if live.is_over() {
                reward.show_in_line(ui, live.board);
                if live.verdict() == Verdict::Won && live.attempt.assisted {
                    if fit::is_small(ui.ctx()) {
                        text = format!("{text} {ONE_STAR}");
                    } else {
                        ui.label(ONE_STAR);
                    }
                }
                widgets::from_right(ui, |ui| {
                    ui.add(Label::new(widgets::faint(&title)).truncate())
                });
            }
        });
        words(ui, &text);
    });
}

/// A way on from an exercise that is over.
enum WayOn {
    NextLesson(Challenge),
    RealGame,
    TryAgain,
    AllLessons,
}

impl WayOn {
    /// Those of the game in play, the main one first. There are none unless it is an exercise and over.
    fn all<G: ClientGame>(live: &Live<G>) -> Vec<Self> {
        let level = live
            .attempt
            .challenge
            .as_ref()
            .and_then(Challenge::level::<G>);
        let Some((index, level)) = level else {
            return Vec::new();
        };
        if level.exercise.is_none() || !live.is_over() {
            return Vec::new();
        }
        let mut ways = vec![Self::TryAgain, Self::AllLessons];
        if live.verdict() == Verdict::Won {
            let next = Challenge::of_level::<G>(index + 1);
            ways.insert(0, next.map_or(Self::RealGame, Self::NextLesson));
        }
        ways
    }

    fn label(&self) -> &'static str {
        match self {
            Self::NextLesson(_) => "Next lesson",
            Self::RealGame => "Play a game",
            Self::TryAgain => "Try again",
            Self::AllLessons => "All lessons",
        }
    }
}

/// Offers the ways on, and takes them.
#[derive(SystemParam)]
pub(super) struct WaysOn<'w, 's> {
    commands: Commands<'w, 's>,
}

impl WaysOn<'_, '_> {
    pub(super) fn buttons<G: ClientGame>(&mut self, ui: &mut Ui, live: &Live<G>) {
        for (index, way) in WayOn::all(live).into_iter().enumerate() {
            let button = match index {
                0 => ui.add(widgets::primary(way.label())).key_tip("Enter"),
                _ => ui.button(way.label()),
            };
            if button.clicked() {
                self.take::<G>(way);
            }
        }
    }

    fn take<G: ClientGame>(&mut self, way: WayOn) {
        let commands = &mut self.commands;
        match way {
            WayOn::NextLesson(next) => {
                commands.write_message(PlayChallenge(G::KIND, next));
            }
            WayOn::RealGame => {
                commands.write_message(StartGame(G::KIND));
            }
            WayOn::TryAgain => {
                commands.write_message(Restart);
            }
            WayOn::AllLessons => commands.set_state(Screen::Home(G::KIND, Page::Campaign)),
        }
    }
}

/// Enter takes the main way on. It must run before the board's cursor, which would use the key up.
pub(super) fn go_on_at_enter<G: ClientGame>(mut ways: WaysOn, live: Res<Live<G>>, keys: Keys) {
    if let Some(main) = WayOn::all(&live).into_iter().next()
        && keys.pressed(Key::Enter)
    {
        ways.take::<G>(main);
    }
}
