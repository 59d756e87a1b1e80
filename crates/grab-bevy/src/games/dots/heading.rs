//! The strip over the page: the score in the middle, a name on either side, and a badge for the side on turn or the
//! winner.

use bevy::prelude::{Query, Res, ResMut, State};
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Align2, Frame, Painter, Panel, Pos2, Rect, StrokeKind, pos2, vec2};
use grab_game::{Outcome, View};
use grab_play::GameKind;
use grab_play::games::dots::rules::{Dots, DotsView, Side};

use super::lesson::LessonInPlay;
use crate::board::{BoardScene, BoardSceneItem, Mode};
use crate::states::Screen;
use crate::ui::{RootUi, emblem, fit, sheet, theme};

const HEIGHT: f32 = 40.0;
const BADGE_WIDTH: f32 = 88.0;
const SMALL_BADGE_WIDTH: f32 = 74.0;
const EMBLEM_RADIUS: f32 = 10.0;
const GAP: f32 = 10.0;

pub(super) fn show(
    mut root: ResMut<RootUi>,
    scenes: Query<BoardScene<Dots>>,
    screen: Res<State<Screen>>,
    lesson: LessonInPlay,
) {
    let shown_mode = match **screen {
        Screen::Playing(GameKind::Dots) => Mode::Live,
        Screen::Replay(GameKind::Dots) => Mode::Replay,
        _ => return,
    };
    let Some(scene) = scenes.iter().find(|scene| *scene.mode == shown_mode) else {
        return;
    };
    if sheet::is_open(root.ctx()) {
        return;
    }
    let colours = theme::colours(root.ctx());
    let strip = Panel::top("dots heading")
        .resizable(false)
        .exact_size(HEIGHT)
        .show_separator_line(false)
        .frame(Frame::new().fill(colours.table));
    strip.show(&mut root, |ui| {
        let line = ui.max_rect().translate(vec2(0.0, 4.0));
        let painter = ui.painter();
        let font = theme::bold(22.0);
        painter.text(
            line.center(),
            Align2::CENTER_CENTER,
            ":",
            font,
            colours.faint_ink,
        );
        for side in Side::BOTH {
            let badge = badge(scene.view(), side, lesson.is_on(scene.board));
            paint_side(painter, line, &scene, side, badge);
        }
    });
}

/// Paints a side's score, emblem, name and badge, from the middle of the line outwards.
fn paint_side(
    painter: &Painter,
    line: Rect,
    scene: &BoardSceneItem<Dots>,
    side: Side,
    badge: Option<&str>,
) {
    let (outwards, anchor) = match side {
        Side::First => (-1.0, Align2::RIGHT_CENTER),
        Side::Second => (1.0, Align2::LEFT_CENTER),
    };
    let at = |reach: f32| -> Pos2 { pos2(line.center().x + outwards * reach, line.center().y) };
    let view = scene.view();
    let seat_colour = scene.colour(side.into());
    let colour = theme::colours(painter.ctx()).readable(seat_colour);

    let mut reach = GAP;
    let score = view.scores()[side.index()];
    let score = painter.text(at(reach), anchor, score, theme::bold(22.0), colour);
    reach += score.width() + GAP;

    let centre = at(reach + EMBLEM_RADIUS);
    painter.extend(emblem::shapes(
        side.into(),
        seat_colour,
        centre,
        EMBLEM_RADIUS,
    ));
    reach += 2.0 * EMBLEM_RADIUS + GAP;

    // A small window has room for a name or for a badge, and its status line says who is to move.
    let is_small = fit::is_small(painter.ctx());
    let is_plain_turn = view.turn().is_some() && !view.is_extra_dot();
    let badge = if is_small && is_plain_turn {
        None
    } else {
        badge
    };
    let badge_width = if is_small {
        SMALL_BADGE_WIDTH
    } else {
        BADGE_WIDTH
    };
    let mut room = line.width() / 2.0 - reach;
    if !is_small {
        room -= BADGE_WIDTH + 2.0 * GAP;
    }
    if !is_small || badge.is_none() {
        let name = scene.name(side.into()).to_owned();
        let mut name = LayoutJob::simple_singleline(name, theme::bold(15.0), colour);
        name.wrap = TextWrapping::truncate_at_width(room.max(0.0));
        let name = painter.layout_job(name);
        let name_rect = anchor.anchor_size(at(reach), name.size());
        painter.galley(name_rect.min, name, colour);
        reach += name_rect.width() + GAP;
    }

    if let Some(text) = badge {
        let pill = anchor.anchor_size(at(reach), vec2(badge_width, 24.0));
        let fill = if view.is_extra_dot() {
            theme::HINT
        } else {
            colour
        };
        painter.rect(pill, 12.0, fill, (1.5, colour), StrokeKind::Inside);
        let font = theme::bold(13.0);
        painter.text(
            pill.center(),
            Align2::CENTER_CENTER,
            text,
            font,
            theme::text_on(fill),
        );
    }
}

/// What a side's badge says, if it has one.
fn badge(view: &DotsView, side: Side, is_lesson: bool) -> Option<&'static str> {
    if !is_lesson && view.outcome().and_then(Outcome::winner) == Some(side.into()) {
        Some("Winner")
    } else if view.side() == side {
        turn_badge(view)
    } else {
        None
    }
}

/// What the badge of the side on turn says, unless the game is over.
pub(super) fn turn_badge(view: &DotsView) -> Option<&'static str> {
    view.turn()?;
    Some(if view.is_extra_dot() {
        "Extra dot!"
    } else if view.is_end_offered() {
        "To answer"
    } else {
        "To move"
    })
}
