//! Keeps each board's logbook, and lists it.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{ScrollArea, TextFormat, Ui};
use grab_game::View;
use grab_play::games::archipelago::logbook::{Line, Logbook};
use grab_play::games::archipelago::rules::{Archipelago, Team};

use crate::board::{BoardScene, BoardSceneItem, Jumped, Mode, MoveMade};
use crate::play::Live;
use crate::ui::{theme, widgets};

const TEXT_SIZE: f32 = 12.5;
/// The room that is kept for a line below those in view. One that wraps takes more once it is reached.
const LINE_HEIGHT: f32 = 18.0;

/// A board's logbook. In a replay it holds the whole game, and the position says how much of it is listed.
#[derive(Component, Default)]
pub(super) struct Commentary(Logbook);

/// Fills a new board's book with what came before it.
pub(super) fn open(
    boards: Query<(BoardScene<Archipelago>, &mut Commentary), Added<Commentary>>,
    live: Option<Res<Live<Archipelago>>>,
) {
    for (scene, mut commentary) in boards {
        commentary.catch_up(&scene, live.as_deref());
    }
}

pub(super) fn follow_moves(
    mut moves: MessageReader<MoveMade<Archipelago>>,
    mut jumps: MessageReader<Jumped>,
    mut boards: Query<(BoardScene<Archipelago>, &mut Commentary)>,
    live: Option<Res<Live<Archipelago>>>,
) {
    for made in moves.read() {
        if let Ok((_, mut commentary)) = boards.get_mut(made.board) {
            let effect = &made.summary;
            commentary
                .0
                .add(effect.earlier_events, &effect.aftermath.events);
        }
    }
    for jump in jumps.read() {
        if let Ok((scene, mut commentary)) = boards.get_mut(jump.board)
            && *scene.mode == Mode::Live
        {
            commentary.catch_up(&scene, live.as_deref());
        }
    }
}

impl Commentary {
    /// Reads the game up to the board's position. A guest has no record, and so gets only the latest two rounds.
    fn catch_up(&mut self, scene: &BoardSceneItem<Archipelago>, live: Option<&Live<Archipelago>>) {
        let record = match (scene.mode, &scene.position.replayed) {
            (_, Some((timeline, _))) => Some(timeline.record()),
            (Mode::Live, _) => live.and_then(|live| live.record()),
            _ => None,
        };
        match record {
            Some(record) => self.0 = Logbook::of(record),
            None => self.0.turn_to(scene.view()),
        }
    }

    /// Lists the lines in all the room that a `ui` has left, the latest first.
    pub(super) fn show(&self, ui: &mut Ui, scene: &BoardSceneItem<Archipelago>) {
        let lines = self.0.until(scene.view());
        let area = ScrollArea::vertical()
            .id_salt("commentary")
            .auto_shrink(false);
        area.min_scrolled_height(0.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            if lines.is_empty() {
                ui.label(widgets::faint(
                    "Finds, deliveries and battles are logged here.",
                ));
            }
            for (earlier, line) in lines.iter().enumerate().rev() {
                if ui.cursor().top() > ui.clip_rect().bottom() {
                    ui.add_space((earlier + 1) as f32 * LINE_HEIGHT);
                    break;
                }
                ui.label(text(ui, scene, line));
            }
        });
    }
}

/// A line from before the previous round is faint.
fn text(ui: &Ui, scene: &BoardSceneItem<Archipelago>, line: &Line) -> LayoutJob {
    let colours = theme::colours(ui.ctx());
    let mut job = LayoutJob::default();
    let mut add =
        |text: &str, font, colour| job.append(text, 0.0, TextFormat::simple(font, colour));
    add(
        &format!("{}  ", line.round),
        theme::regular(TEXT_SIZE),
        colours.faint_ink,
    );
    if let Some(seat) = line.team.map(Team::seat) {
        add(
            &format!("{} ", scene.name(seat)),
            theme::bold(TEXT_SIZE),
            colours.readable(scene.colour(seat)),
        );
    }
    let is_old = line.round + 1 < scene.view().round();
    let ink = if is_old {
        colours.faint_ink
    } else {
        colours.ink
    };
    add(&line.text, theme::regular(TEXT_SIZE), ink);
    if line.points != 0 {
        let colour = if line.points > 0 {
            colours.good
        } else {
            colours.bad
        };
        add(
            &format!(" {:+}", line.points),
            theme::bold(TEXT_SIZE),
            colour,
        );
    }
    job
}
