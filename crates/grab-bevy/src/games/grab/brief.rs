//! What a small window shows of the panel while the sheet is closed: the shares of the land, and a hint's words or the
//! country that has been tapped.

use bevy::ecs::query::QueryData;
use bevy::prelude::{Query, Res, ResMut};
use bevy_egui::egui::{Rect, Sense, Ui, vec2};
use grab_play::games::grab::rules::{Grab, Standing};

use super::geography::country_of;
use super::looks::{Looks, Show};
use super::prospects::KnownProspects;
use super::{card, ranking};
use crate::board::{BoardScene, BoardSceneItem, Cursor};
use crate::play::{HintCard, Live};
use crate::ui::layout::{self, MessageRow};
use crate::ui::{RootUi, fit, sheet, theme, widgets};

const BAR_HEIGHT: f32 = 8.0;
/// Room for a country's three lines.
const WORDS_HEIGHT: f32 = 58.0;
const HEIGHT: f32 = BAR_HEIGHT + WORDS_HEIGHT + 12.0;
/// With this much height to spare, the ranking is there too.
const ROOM_FOR_RANKING: f32 = 100.0;

/// The components of a board that its brief shows.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Briefed {
    looks: &'static Looks,
    cursor: &'static Cursor,
    show: &'static Show,
    hint: Option<&'static HintCard>,
    prospects: &'static mut KnownProspects,
}

pub(super) fn show(
    mut root: ResMut<RootUi>,
    live: Res<Live<Grab>>,
    mut boards: Query<(BoardScene<Grab>, Briefed)>,
    mut message_row: ResMut<MessageRow>,
) {
    if !fit::is_small(root.ctx()) || sheet::is_open(root.ctx()) {
        return;
    }
    let Ok((scene, mut board)) = boards.get_mut(live.board) else {
        return;
    };
    // A hint's words give way to any other country that is tapped.
    let hint = board.hint.filter(|hint| {
        !board.cursor.is_tapped || board.cursor.spot.as_ref() == hint.places.first()
    });
    let colours = theme::colours(root.ctx());
    let fill = if hint.is_some() {
        colours.warning_wash
    } else {
        colours.paper
    };
    layout::below_board(&mut root, "brief", HEIGHT, fill, |ui| {
        widgets::compact(ui);
        ui.add_space(2.0);
        land_shares(ui, &scene, &board.looks.ranking);
        ui.add_space(2.0);
        let words = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), WORDS_HEIGHT));
        message_row.0 = Some(words);
        if let Some(hint) = hint {
            let text = hint.in_one_paragraph(ui, 13.0);
            layout::scrolling(ui, "hint", |ui| ui.label(text));
            return;
        }
        match board.cursor.spot.map(country_of) {
            Some(country) => {
                card::country(ui, &scene, country, board.prospects.of(&scene), *board.show)
            }
            None => card::invitation(ui, &scene),
        }
        ui.advance_cursor_after_rect(words);
        if ui.available_height() >= ROOM_FOR_RANKING {
            ranking::list(ui, &scene, &board.looks.ranking);
        }
    });
}

/// One bar with each player's share in their colour, the leader first.
fn land_shares(ui: &mut Ui, scene: &BoardSceneItem<Grab>, ranking: &[Standing]) {
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT), Sense::hover());
    let mut left = bar.left();
    for line in ranking {
        let right = left + bar.width() * line.land_share as f32;
        let part = bar.with_min_x(left).with_max_x(right - 1.0);
        if part.is_positive() {
            ui.painter()
                .rect_filled(part, 2.0, scene.colour(line.player));
        }
        left = right;
    }
}
