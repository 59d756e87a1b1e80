//! The side panel: the players, the rules, what an imported file says, and the latest dots.

use bevy::prelude::{Query, ResMut};
use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};
use grab_match::Record;
use grab_play::games::dots::rules::{Dots, DotsView, Effect, Played, Point, Rules, Scoring, Side};
use grab_play::games::dots::{ending, sgf};
use grab_play::words::{caption, counted};

use super::input::pointed_at;
use super::lesson::LessonInPlay;
use crate::board::{BoardScene, BoardSceneItem, Cursor};
use crate::ui::layout::GamePanel;
use crate::ui::{emblem, theme, touch, widgets};

const NAME_ROW: f32 = 28.0;

pub(super) fn fill(
    mut panel: ResMut<GamePanel>,
    boards: Query<(BoardScene<Dots>, &Cursor)>,
    lesson: LessonInPlay,
) {
    for (scene, cursor) in boards {
        if let Some(ui) = panel.of(scene.board) {
            let pointed = pointed_at(&scene, cursor);
            let is_lesson = lesson.is_on(scene.board);
            ScrollArea::vertical()
                .min_scrolled_height(0.0)
                .auto_shrink(false)
                .show(ui, |ui| content(ui, &scene, pointed, is_lesson));
        }
    }
}

fn content(ui: &mut Ui, scene: &BoardSceneItem<Dots>, pointed: Option<Point>, is_lesson: bool) {
    let board = scene.view().board();
    let shows_prospects = !is_lesson && scene.view().finish().is_none() && !is_polish(scene);
    for side in Side::BOTH {
        widgets::card(ui, |ui| {
            player(ui, scene, side);
            if shows_prospects {
                prospects(ui, scene.view(), side);
            }
        });
    }
    if !is_lesson && let Some(news) = news(scene) {
        ui.label(widgets::strong(news));
    }
    if let Some((record, events)) = replayed(scene)
        && let Some(comment) = sgf::comment_at(record, events)
    {
        widgets::section(ui, "Comment on this move");
        ui.label(comment);
    }
    rules(ui, scene);
    if shows_prospects && board.rules() == Rules::Mania {
        ui.label(widgets::faint(
            "A base is safe once straight steps tie it to the edge. The game can end when one side has more that is \
             safe than the other can reach.",
        ));
    }
    let free = counted(board.free_count(), "free point", "free points");
    ui.label(widgets::faint(match pointed {
        Some(point) => format!(
            "{free} • {} {point}",
            touch::either(ui.ctx(), "pointing at", "tapped")
        ),
        None => free,
    }));
    details(ui, scene);
    latest_dots(ui, scene);
}

fn latest_dots(ui: &mut Ui, scene: &BoardSceneItem<Dots>) {
    let view = scene.view();
    if !view.recent().is_empty() {
        widgets::section(ui, "Latest dots");
    }
    ui.spacing_mut().interact_size.y = 18.0;
    let numbers = (1..=view.dots_placed()).rev();
    for (played, number) in view.recent().iter().rev().zip(numbers) {
        let line = format!("{number}.  {}", tell(played));
        let seat = played.side.into();
        ui.horizontal(|ui| {
            emblem::show(ui, seat, scene.colour(seat));
            ui.label(line);
        });
    }
}

/// In a replay: the record, and how many of its events led here.
fn replayed<'a>(scene: &'a BoardSceneItem<Dots>) -> Option<(&'a Record<Dots>, usize)> {
    let (timeline, events) = scene.position.replayed.as_ref()?;
    Some((timeline.record(), *events))
}

fn is_polish(scene: &BoardSceneItem<Dots>) -> bool {
    replayed(scene).is_some_and(|(record, events)| sgf::is_polish_at(record, events))
}

fn rules(ui: &mut Ui, scene: &BoardSceneItem<Dots>) {
    let board = scene.view().board();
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
fn details(ui: &mut Ui, scene: &BoardSceneItem<Dots>) {
    let Some((record, _)) = replayed(scene) else {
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
            _ => caption(key),
        };
        ui.add(Label::new(format!("{label}: {text}")).wrap());
    }
}

fn player(ui: &mut Ui, scene: &BoardSceneItem<Dots>, side: Side) {
    let board = scene.view().board();
    ui.spacing_mut().interact_size.y = NAME_ROW;
    ui.horizontal(|ui| {
        emblem::show(ui, side.into(), scene.colour(side.into()));
        widgets::from_right(ui, |ui| {
            ui.label(
                RichText::new(scene.view().scores()[side.index()].to_string())
                    .font(theme::bold(21.0)),
            );
            widgets::from_left(ui, |ui| {
                ui.add(Label::new(widgets::strong(scene.name(side.into()))).truncate())
            });
        });
    });
    let captured = format!("{} captured", counted(board.captures(side), "dot", "dots"));
    ui.label(widgets::faint(match board.rules() {
        Rules::Mania => format!("{captured} • area {}", board.area(side)),
        _ if scene.view().finish().is_some() => ending::describe_score(scene.view(), side),
        _ if is_polish(scene) => captured,
        _ => {
            let loose = board.dots_lost_by_grounding(side).count();
            format!("{captured} • {loose} not grounded")
        }
    }));
}

/// The least and the most that a side can still score.
fn prospects(ui: &mut Ui, view: &DotsView, side: Side) {
    let safe = view.board().safe_score(side);
    let highest = view.board().highest_score(side);
    ui.label(widgets::faint(format!(
        "{safe} safe • can reach {highest} at most"
    )));
}

/// What a player should know about the position besides its score.
pub(super) fn news(scene: &BoardSceneItem<Dots>) -> Option<String> {
    let view = scene.view();
    let name = |side: Side| scene.name(side.into());
    match view.finish() {
        Some(_) => {
            let record = replayed(scene).map(|(record, _)| record);
            sgf::ending(view, Side::BOTH.map(name), record)
        }
        None if view.is_end_offered() => Some(format!(
            "{} offered to end the game.",
            name(view.side().opponent())
        )),
        None if view.is_extra_dot() => Some(format!("An extra dot for {}!", name(view.side()))),
        None if scene.seating.acting.is_some() && view.grounding_wins() => {
            Some("Grounding now would win.".to_owned())
        }
        None if is_polish(scene) => None,
        None => {
            let loser = view.board().certain_winner()?.opponent();
            Some(format!("{} can no longer catch up.", name(loser)))
        }
    }
}

fn tell(played: &Played) -> String {
    match played.effect {
        Effect::Encircled => format!("{}, encircling", played.point),
        Effect::Trapped => format!("{}, captured at once", played.point),
        _ => played.point.to_string(),
    }
}
