//! The score and the turn: a heading over the page, and the side panel.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align2, Color32, Label, Painter, Pos2, Rect, RichText, ScrollArea, StrokeKind, Ui, pos2, vec2,
};
use dots_core::{Dots, Effect, Played, Point, Rules, Scoring, Side};
use grab_game::{Outcome, View};
use grab_play::games::dots::sgf;

use super::ink_of;
use crate::board::Scene;
use crate::ui::widgets::{self, counted};
use crate::ui::{palette, probe, theme};

/// The height of the [`heading`].
pub(super) const HEADING_HEIGHT: f32 = 40.0;
const BADGE_WIDTH: f32 = 88.0;

/// The line over the page: the score in the middle, a name on either side, and a badge for the side on turn
/// or the winner.
pub(super) fn heading(painter: &Painter, rect: Rect, scene: &Scene<Dots>) {
    const GAP: f32 = 10.0;
    let (view, middle) = (scene.view, rect.center() + vec2(0.0, 4.0));
    painter.text(
        middle,
        Align2::CENTER_CENTER,
        ":",
        theme::bold(22.0),
        theme::FAINT_INK,
    );
    probe::fact(painter.ctx(), "badge", badge(scene).unwrap_or_default());
    for (side, outwards, anchor) in [
        (Side::First, -1.0, Align2::RIGHT_CENTER),
        (Side::Second, 1.0, Align2::LEFT_CENTER),
    ] {
        let (colour, mut reach) = (ink_of(scene, side), GAP);
        let at = |reach: f32| pos2(middle.x + outwards * reach, middle.y);
        reach += painter
            .text(
                at(reach),
                anchor,
                view.scores()[side.index()],
                theme::bold(22.0),
                colour,
            )
            .width()
            + GAP;

        let badge = if view.outcome().and_then(Outcome::winner) == Some(side.into()) {
            Some("Winner")
        } else {
            badge(scene).filter(|_| view.side() == side)
        };
        let name_width = rect.width() / 2.0 - reach - BADGE_WIDTH - 2.0 * GAP;
        reach += clipped_text(
            painter,
            at(reach),
            anchor,
            scene.name(side.into()),
            name_width,
            colour,
        ) + GAP;
        if let Some(text) = badge {
            let pill = anchor.anchor_size(at(reach), vec2(BADGE_WIDTH, 24.0));
            let fill = if view.is_extra_dot() {
                theme::HINT
            } else {
                colour
            };
            painter.rect(pill, 12.0, fill, (1.5, colour), StrokeKind::Inside);
            painter.text(
                pill.center(),
                Align2::CENTER_CENTER,
                text,
                theme::bold(13.0),
                palette::text_on(fill),
            );
        }
    }
}

/// What the badge of the side on turn says.
fn badge(scene: &Scene<Dots>) -> Option<&'static str> {
    scene.view.turn()?;
    Some(if scene.view.is_extra_dot() {
        "Extra dot!"
    } else {
        "To move"
    })
}

/// Draws one line of text, cut short at `width`, and returns how wide it came out.
fn clipped_text(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    width: f32,
    colour: Color32,
) -> f32 {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), theme::bold(15.0), colour);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    let galley = painter.layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, colour);
    rect.width()
}

/// Fills the side panel.
pub(super) fn fill(ui: &mut Ui, scene: &Scene<Dots>, focus: Option<Point>) {
    let (view, board) = (scene.view, scene.view.board());
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for side in Side::BOTH {
            widgets::card(ui, |ui| player(ui, scene, side));
        }
        if let Some(news) = news(scene) {
            ui.label(widgets::strong(news));
        }
        if let Some((record, events)) = scene.replayed
            && let Some(comment) = sgf::comment_at(record, events)
        {
            widgets::section(ui, "Comment on this move");
            ui.label(comment);
        }
        rules(ui, scene);
        if board.rules() == Rules::Mania && scene.acting.is_some() {
            ui.label(widgets::faint(
                "Play goes on until the page is full. Press F to let Master finish for you.",
            ));
        }
        let pointed = focus
            .map(|point| format!(" • pointing at {point}"))
            .unwrap_or_default();
        ui.label(widgets::faint(format!(
            "{}{pointed}",
            counted(board.free_count(), "free point", "free points")
        )));
        details(ui, scene);
        if !view.recent().is_empty() {
            widgets::section(ui, "Latest dots");
        }
        for (played, number) in view
            .recent()
            .iter()
            .rev()
            .zip((1..=view.dots_placed()).rev())
        {
            ui.label(
                RichText::new(format!("{number}.  {}", tell(played)))
                    .color(ink_of(scene, played.side)),
            );
        }
    });
}

fn is_polish(scene: &Scene<Dots>) -> bool {
    scene
        .replayed
        .is_some_and(|(record, events)| sgf::is_polish_at(record, events))
}

fn rules(ui: &mut Ui, scene: &Scene<Dots>) {
    let board = scene.view.board();
    let (name, summary) = match (board.rules(), board.scoring()) {
        _ if is_polish(scene) => (
            "Polish rules",
            "Players choose when to capture. The score is the captured dots, without territory.",
        ),
        (Rules::Mania, Scoring::Area) => (
            "Mania",
            "Every point that you encircle counts. An encirclement earns an extra dot.",
        ),
        (Rules::Mania, _) => (
            "Mania",
            "Captured dots count. An encirclement earns an extra dot.",
        ),
        _ => (
            "Classic",
            "Captured dots count. When you lead, tie your dots to the edge, and ground.",
        ),
    };
    widgets::section(ui, name);
    ui.label(summary);
}

/// What an imported game's file says of the whole game.
fn details(ui: &mut Ui, scene: &Scene<Dots>) {
    let Some((record, _)) = scene.replayed else {
        return;
    };
    let details = sgf::details(record);
    if !details.is_empty() {
        widgets::section(ui, "From the file");
    }
    for (key, text) in details {
        let label = match key {
            "first_rank" => format!("Rank of {}", scene.name(Side::First.into())),
            "second_rank" => format!("Rank of {}", scene.name(Side::Second.into())),
            _ => key[..1].to_uppercase() + &key[1..],
        };
        ui.add(Label::new(format!("{label}: {text}")).wrap());
    }
}

fn player(ui: &mut Ui, scene: &Scene<Dots>, side: Side) {
    let board = scene.view.board();
    ui.horizontal(|ui| {
        widgets::swatch(ui, ink_of(scene, side));
        widgets::from_right(ui, |ui| {
            ui.label(
                RichText::new(scene.view.scores()[side.index()].to_string())
                    .font(theme::bold(21.0)),
            );
            widgets::from_left(ui, |ui| {
                ui.add(Label::new(widgets::strong(scene.name(side.into()))).truncate())
            });
        });
    });
    let other = match board.rules() {
        Rules::Mania => format!(" • area {}", board.area(side)),
        _ if is_polish(scene) => String::new(),
        _ => format!(" • {} not grounded", board.loose_dots(side).count()),
    };
    ui.label(widgets::faint(format!(
        "{} captured{other}",
        counted(board.captures(side), "dot", "dots")
    )));
}

/// What a player should know about the position besides its score.
fn news(scene: &Scene<Dots>) -> Option<String> {
    let view = scene.view;
    let name = |side: Side| scene.name(side.into());
    match view.finish() {
        Some(_) => {
            let record = scene.replayed.map(|(record, _)| record);
            sgf::ending(view, Side::BOTH.map(name), record)
        }
        None if view.is_extra_dot() => Some(format!("An extra dot for {}!", name(view.side()))),
        None => (scene.acting.is_some() && view.grounding_wins())
            .then(|| "Grounding now would win.".to_owned()),
    }
}

fn tell(played: &Played) -> String {
    match played.effect {
        Effect::Encircled => format!("{}, encircling", played.point),
        Effect::Trapped => format!("{}, captured at once", played.point),
        _ => played.point.to_string(),
    }
}
