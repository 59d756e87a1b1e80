//! The end of a live game, and the dialog that tells of it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy_egui::egui::{Grid, Label, RichText, Ui};
use grab_game::text::plain;
use grab_game::{Ending, Game, Outcome, PlayerId, View};
use grab_play::history::Verdict;
use grab_play::platform::PlatformError;
use grab_play::session::Session;
use grab_play::timeline::Timeline;
use grab_play::{opening, result};

use crate::board::{ClientGame, TurnAnimations};
use crate::feedback::Sound;
use crate::frame::{Advance, Present, WindowWaker};
use crate::play::{Live, Loader, OldGame, PlayRequest, StartGame};
use crate::screens::shown::Restart;
use crate::states::Screen;
use crate::storage::PastGames;
use crate::ui::{Egui, chart, dialog, emblem, theme, widgets};

const CHART_HEIGHT: f32 = 130.0;

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.add_systems(
        Update,
        (
            (notice_the_end::<G>, chart_the_game::<G>)
                .chain()
                .in_set(Advance::Results)
                .run_if(resource_exists::<Live<G>>),
            show_result::<G>
                .in_set(Present::Dialogs)
                .run_if(in_state(Screen::Playing(G::KIND))),
        ),
    );
}

/// On the live board, while its game is over.
#[derive(Component)]
pub(crate) struct GameOver<G: Game> {
    /// Whether the dialog is up.
    pub is_shown: bool,
    /// The scores through the game.
    pub chart: Chart<G>,
}

/// How far the chart has come.
pub(crate) enum Chart<G: Game> {
    /// A guest's record comes a little after the end.
    NoRecord,
    /// The record is being played through.
    Making(Task<Result<Timeline<G>, PlatformError>>),
    /// That is done, or has failed.
    Made(Option<Timeline<G>>),
}

fn notice_the_end<G: ClientGame>(
    mut commands: Commands,
    live: Res<Live<G>>,
    games_over: Query<(), With<GameOver<G>>>,
) {
    let has_ended = games_over.contains(live.board);
    if let Some(outcome) = live.view().outcome()
        && !has_ended
    {
        commands.write_message(match live.verdict() {
            Verdict::Lost => Sound::Defeat,
            _ if outcome.ending() == Ending::HumansOut => Sound::Defeat,
            Verdict::Won | Verdict::Winner(_) => Sound::Victory,
            Verdict::Drawn | Verdict::Unfinished => Sound::Chime,
        });
        commands.entity(live.board).insert(GameOver::<G> {
            is_shown: true,
            chart: Chart::NoRecord,
        });
    } else if has_ended && !live.is_over() {
        commands.entity(live.board).remove::<GameOver<G>>();
    }
}

fn chart_the_game<G: ClientGame>(
    mut game_over: Single<&mut GameOver<G>>,
    live: Res<Live<G>>,
    waker: Res<WindowWaker>,
) {
    match &mut game_over.chart {
        Chart::NoRecord => {
            if let Some(record) = live.record() {
                let timeline = Timeline::new(record.clone());
                game_over.chart = Chart::Making(waker.spawn(async { Ok(timeline.await?) }));
            }
        }
        Chart::Making(task) => {
            if let Some(timeline) = waker.poll(task) {
                game_over.chart = Chart::Made(timeline.ok());
            }
        }
        Chart::Made(_) => {}
    }
}

/// Who won, the chart, the ranking, and what to do next.
fn show_result<G: ClientGame>(
    mut game_over: Single<&mut GameOver<G>>,
    live: Res<Live<G>>,
    animations: TurnAnimations,
    history: Res<PastGames>,
    mut buttons: ResultButtons,
    egui: Res<Egui>,
) {
    let Some(outcome) = live.view().outcome() else {
        return;
    };
    if !game_over.is_shown || animations.holds_turn(live.board) {
        return;
    }
    let samples = match &game_over.chart {
        Chart::Made(Some(timeline)) => timeline.samples(),
        _ => &[],
    };
    let shown = dialog::dialog(&egui, &result::headline(&live, outcome), 580.0, |ui| {
        dialog::body(ui, |ui| {
            ui.label(result::story(&live, outcome));
            if let Some(praise) = result::praise(&live, &history) {
                ui.label(widgets::strong(praise).color(theme::GOOD));
            }
            widgets::section(ui, G::SCORE_TITLE);
            chart::show::<G>(ui, CHART_HEIGHT, samples, live.players());
            ranking(ui, &live, outcome);
        });
        dialog::footer(ui, |ui| buttons.show(ui, &live, outcome))
    });
    if shown.is_dismissed || shown.inner {
        game_over.is_shown = false;
    }
}

fn ranking<G: ClientGame>(ui: &mut Ui, session: &Session<G>, outcome: &Outcome) {
    let mut seats: Vec<_> = PlayerId::all(session.players().len())
        .zip(outcome.ranks())
        .collect();
    seats.sort_by_key(|&(_, rank)| rank);
    ui.spacing_mut().interact_size.y = 20.0;
    let columns = if seats.len() > 6 { 2 } else { 1 };
    let rows = seats.len().div_ceil(columns).max(1);
    let row = |ui: &mut Ui, seat: PlayerId, rank: u8| {
        let player = &session.players()[seat.index()];
        let name = plain(&player.name, 36 / columns);
        let name = if rank == 1 {
            widgets::strong(name)
        } else {
            RichText::new(name)
        };
        ui.label(widgets::faint(rank.to_string()));
        emblem::show(ui, seat, theme::colour(player.colour));
        ui.add(Label::new(name).extend());
        ui.add(Label::new(widgets::faint(G::describe_score(session.view(), seat))).extend());
        ui.end_row();
    };
    ui.columns(columns, |uis| {
        for (index, (ui, seats)) in uis.iter_mut().zip(seats.chunks(rows)).enumerate() {
            Grid::new(("ranks", index))
                .min_col_width(14.0)
                .spacing([8.0, 2.0])
                .show(ui, |ui| {
                    for &(seat, &rank) in seats {
                        row(ui, seat, rank);
                    }
                });
        }
    });
}

/// What the dialog's buttons do.
#[derive(SystemParam)]
struct ResultButtons<'w, 's> {
    commands: Commands<'w, 's>,
    loader: Loader<'w, 's>,
}

impl ResultButtons<'_, '_> {
    /// Returns whether one was pressed.
    fn show<G: ClientGame>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        outcome: &Outcome,
    ) -> bool {
        let has_record = session.record().is_some();
        let may_go_on = outcome.ending() == Ending::HumansOut && !session.source().is_shared();
        let new_game = ui.add(widgets::primary("New Game")).clicked();
        let restart = widgets::action(ui, has_record, "Replay", "Play the same set-up again");
        let watch = widgets::action(
            ui,
            has_record,
            "Watch",
            "Go through this game in the replay viewer",
        );
        let go_on = may_go_on && ui.button("Watch the robots finish").clicked();
        let close = widgets::from_left(ui, |ui| {
            widgets::action(ui, true, "Close", "Look at the board")
        });
        if new_game {
            self.commands
                .write_message(StartGame::New(G::KIND, OldGame::Discard));
        } else if restart {
            self.commands.write_message(Restart);
        } else if go_on {
            self.commands.write_message(PlayRequest::LetRobotsFinish);
        } else if watch && let Some(record) = session.record() {
            let replay = opening::watch(record.clone(), session.attempt.clone());
            let thoughts = session.thoughts.clone();
            self.loader.start(OldGame::Keep, async move {
                let mut replay = replay.await?;
                replay.thoughts = thoughts;
                Ok(replay)
            });
        }
        new_game || restart || watch || go_on || close
    }
}
