//! The side panel of a replay, and what each of its tabs points out on the board.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use grab_play::review;

use super::playback::Seek;
use super::rethink::Rethink;
use super::review::Review;
use super::watching::Watching;
use crate::board::{ClientGame, ShownLine, Signs};
use crate::frame::WindowWaker;
use crate::play::AvailableRobots;
use crate::storage::UserSettings;
use crate::ui::layout::{self, GamePanel};
use crate::ui::{Egui, RootUi, fit, sheet, widgets};

/// What the panel shows.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    /// The game's own panel.
    #[default]
    Game,
    /// "See it think".
    Thoughts,
    /// A side's costliest moves.
    Review,
}

/// The components of the replay's board that the panel works on.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Tabs<G: ClientGame> {
    board: Entity,
    replay: &'static mut Watching<G>,
    tab: &'static mut Tab,
    rethink: &'static mut Rethink,
    review: &'static mut Review<G>,
}

/// Whether a replay has a Review tab.
fn can_be_reviewed<G: ClientGame>(replay: &Watching<G>) -> bool {
    !review::seats(replay.record()).is_empty()
}

pub(super) fn open_on_review<G: ClientGame>(
    board: Single<(&Watching<G>, &mut Tab), Added<Watching<G>>>,
    mut settings: ResMut<UserSettings>,
    egui: Res<Egui>,
) {
    let (replay, mut tab) = board.into_inner();
    if replay.opens_on_review && can_be_reviewed(replay) {
        *tab = Tab::Review;
        sheet::show_panel(&egui, &mut settings.panel, true);
    }
}

pub(super) fn lay_out<G: ClientGame>(
    mut root: ResMut<RootUi>,
    tabs: Single<Tabs<G>>,
    settings: Res<UserSettings>,
    robots: Res<AvailableRobots<G>>,
    waker: Res<WindowWaker>,
    mut panel: ResMut<GamePanel>,
    mut seeks: MessageWriter<Seek>,
) {
    if !sheet::is_panel_shown(root.ctx(), settings.panel) {
        return;
    }
    let mut tabs = tabs.into_inner();
    let mut titles = vec![(Tab::Game, "Game"), (Tab::Thoughts, "See it think")];
    if can_be_reviewed(&tabs.replay) {
        titles.push((Tab::Review, "Review"));
    }
    layout::side_panel(&mut root, |ui| {
        widgets::tabs(ui, &mut *tabs.tab, &titles);
        if !fit::is_small(ui.ctx()) {
            ui.separator();
        }
        match *tabs.tab {
            Tab::Game => panel.open(ui, tabs.board),
            Tab::Thoughts => layout::scrolling_sheet(ui, |ui| {
                tabs.rethink.panel(ui, &mut tabs.replay, &robots, &waker);
            }),
            Tab::Review => layout::scrolling_sheet(ui, |ui| {
                tabs.review.choose_side(ui, &tabs.replay);
                tabs.review.begin(&tabs.replay, &robots, &waker);
                if let Some(position) = tabs.review.panel(ui, &tabs.replay) {
                    seeks.write(Seek::To(position));
                }
            }),
        }
    });
}

pub(super) fn show_signs<G: ClientGame>(
    mut commands: Commands,
    tabs: Single<TabsReadOnly<G>>,
    shown_line: Option<Single<&ShownLine<G>>>,
    mut signs: Single<&mut Signs<G>, With<Tab>>,
) {
    let position = tabs.replay.event_count();
    let mistake = match *tabs.tab {
        Tab::Review => tabs.review.mistake_at(position),
        Tab::Game | Tab::Thoughts => None,
    };
    let Some(mistake) = mistake else {
        if shown_line.is_some() {
            commands.entity(tabs.board).remove::<ShownLine<G>>();
        }
        let marks = match *tabs.tab {
            Tab::Thoughts => tabs.replay.thoughts.marks(position),
            Tab::Game | Tab::Review => &[],
        };
        Signs::update(&mut signs, None, None, marks);
        return;
    };
    let line = &mistake.line;
    let moves = if tabs.review.shows_refutation(mistake) {
        Signs::update(&mut signs, None, None, &[]);
        &line.refutation
    } else {
        Signs::update(
            &mut signs,
            Some(&mistake.better),
            Some(&mistake.played),
            &[],
        );
        &line.moves
    };
    if !shown_line.is_some_and(|shown| shown.moves == *moves && shown.at_stake == line.at_stake) {
        commands.entity(tabs.board).insert(ShownLine::<G> {
            moves: moves.clone(),
            at_stake: line.at_stake.clone(),
        });
    }
}
