//! The facts that every game has.

use bevy::prelude::*;
use grab_game::{Control, View};
use grab_play::result;
use grab_play::session::EarlyEnd;

use super::probe::{Probe, Probing};
use crate::board::preview::Preview;
use crate::board::{ClientGame, TurnAnimations};
use crate::feedback::toasts::ShownToast;
use crate::menus::options::preview::Planned;
use crate::play::{Live, Loading};
use crate::screens::playing::ending::{Chart, GameOver};
use crate::screens::replay::Watching;
use crate::states::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, report_screen.in_set(Probing));
}

pub(super) fn game_plugin<G: ClientGame>(app: &mut App) {
    let systems = (
        (report_live::<G>, report_ending::<G>).run_if(in_state(Screen::Playing(G::KIND))),
        report_replay::<G>,
        report_preview::<G>,
    );
    app.add_systems(Update, systems.in_set(Probing));
}

fn report_screen(
    mut probe: ResMut<Probe>,
    screen: Res<State<Screen>>,
    loading: Option<Res<Loading>>,
    toast: Res<ShownToast>,
) {
    probe.fact("game", screen.game());
    let name = match **screen {
        Screen::Home(..) => "home",
        Screen::Playing(_) => "live",
        Screen::Replay(_) => "viewer",
    };
    probe.fact("screen", name);
    probe.fact("preparing", loading.is_some());
    probe.optional_fact("toast", toast.0.as_ref().map(|toast| &toast.text));
}

fn report_live<G: ClientGame>(mut probe: ResMut<Probe>, live: Res<Live<G>>) {
    let robots = live
        .source()
        .seats()
        .iter()
        .filter(|seat| seat.control == Control::Robot);
    probe.fact("robots", robots.count());
    probe.fact("code", &live.attempt.code);
    probe.fact("surrender", live.early_end() == Some(EarlyEnd::Surrender));
    probe.optional_fact("acting", live.acting());
    probe.optional_fact("lesson", live.lesson_step().map(|(index, _)| index + 1));
    report_position(&mut probe, live.view(), live.event_count());
}

fn report_ending<G: ClientGame>(
    mut probe: ResMut<Probe>,
    live: Res<Live<G>>,
    game_over: Single<&GameOver<G>>,
    animations: TurnAnimations,
) {
    if let Some(outcome) = live.view().outcome()
        && game_over.is_shown
        && !animations.holds_turn(live.board)
    {
        probe.fact("result", result::headline(&live, outcome));
        probe.fact("charted", matches!(game_over.chart, Chart::Made(Some(_))));
    }
}

fn report_replay<G: ClientGame>(mut probe: ResMut<Probe>, replay: Single<&Watching<G>>) {
    probe.fact("code", &replay.attempt.code);
    report_position(&mut probe, replay.view(), replay.event_count());
}

fn report_preview<G: ClientGame>(mut probe: ResMut<Probe>, preview: Res<Preview<G, Planned<G>>>) {
    if let Some(is_made) = preview.is_made() {
        probe.fact("previewed", is_made);
    }
}

fn report_position(probe: &mut Probe, view: &impl View, events: usize) {
    let frame = postcard::to_stdvec(&view.frame()).unwrap_or_default();
    probe.fact("position", crc32fast::hash(&frame));
    probe.fact("round", view.round());
    probe.fact("events", events);
    probe.optional_fact("turn", view.turn());
}
