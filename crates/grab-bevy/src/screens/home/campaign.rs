//! The campaign's page: the levels by chapter, and a card for the one that is selected.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Label, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use grab_play::campaign::{Course, Level};
use grab_play::challenge::Challenge;
use grab_play::history::line_up;
use grab_play::stars::{MOST_STARS, StarRounds};
use grab_play::trophies::Trophies;

use super::page::{InnerPage, main_button};
use super::picture::spawn_picture;
use super::tile::{Tile, arrow_steps};
use super::{details, lessons};
use crate::board::{ClientGame, Placement, Replaced};
use crate::play::InPlay;
use crate::screens::challenges::{PlayChallenge, Waiting};
use crate::states::{Page, Screen};
use crate::storage::{PastGames, WonTrophies};
use crate::ui::{fit, theme, widgets};

const LEVELS_IN_A_ROW: usize = 10;
const GAP: f32 = 5.0;
/// The least width of a tile for a finger.
const TILE_FOR_FINGERS: f32 = 50.0;
/// The picture of a level in a small window, where it lies beside the words.
const SMALL_PICTURE: Vec2 = vec2(96.0, 72.0);

/// The level that is selected.
#[derive(Resource)]
pub(super) struct Selected {
    index: usize,
    /// The board that shows its start, once there is one.
    picture: Option<Entity>,
}

pub(super) fn open<G: ClientGame>(mut commands: Commands, trophies: Res<WonTrophies>) {
    commands.insert_resource(Selected {
        index: trophies.next_level::<G>().unwrap_or(0),
        picture: None,
    });
}

pub(super) fn show<G: ClientGame>(
    mut page: InnerPage,
    mut selected: ResMut<Selected>,
    mut placements: Query<&mut Placement>,
    trophies: Res<WonTrophies>,
    in_play: Res<InPlay>,
    history: Res<PastGames>,
) -> Result {
    let levels = G::campaign();
    let stars = trophies.campaign_stars::<G>();
    let all_stars = levels.len() * usize::from(MOST_STARS);
    let are_lessons = G::COURSE == Course::Lessons;
    let title = if are_lessons { "Lessons" } else { "Campaign" };
    let ui = &mut page.begin(title, &format!("{stars} of {all_stars} stars"));
    let (left, right) = &mut details::split(ui);

    let index = selected.index;
    let level = &levels[index];
    let challenge = Challenge::Level(level.id.clone());
    let is_newly_selected = selected.picture.is_none();
    if is_newly_selected {
        let screen = Screen::Home(G::KIND, Page::Campaign);
        let start = level.start(level.plan())?;
        selected.picture = Some(spawn_picture(&mut page.commands, &start, screen));
        ui.request_repaint();
    }
    let row = if are_lessons {
        1
    } else {
        levels_in_a_row(left)
    };
    let clicked = if are_lessons {
        lessons::list::<G>(left, &trophies, index, is_newly_selected)
    } else {
        grid::<G>(left, &trophies, index, is_newly_selected)
    };

    let is_open = trophies.is_open::<G>(index);
    let waiting = Waiting::find::<G>(&challenge, &in_play, &history);
    let best = trophies.best::<G>(&challenge);
    let placement = selected
        .picture
        .and_then(|board| placements.get_mut(board).ok());
    let content = |ui: &mut Ui| {
        describe(ui, index, level, placement);
        if !are_lessons {
            details::goals(ui, StarRounds::of_level(level), best);
        }
    };
    let is_pressed = details::card_with_button(right, content, |ui| {
        if are_lessons {
            let label = if best.is_some() { "Play again" } else { "Play" };
            return main_button(ui, label, "Three stars without help").clicked();
        }
        if !is_open {
            ui.label("Win more of the levels before it to open this one.");
        }
        is_open && details::play_button(ui, waiting.as_ref(), best)
    });
    let is_clicked_again = clicked == Some(index);
    if is_open && (is_pressed || is_clicked_again || page.keys.pressed(Key::Enter)) {
        page.commands
            .write_message(PlayChallenge(G::KIND, challenge));
    }

    let steps = arrow_steps(&page.keys, row as isize);
    let wanted = clicked.or(index.checked_add_signed(steps));
    if let Some(wanted) = wanted
        && wanted != index
        && wanted < levels.len()
    {
        selected.index = wanted;
        if let Some(board) = selected.picture.take() {
            page.commands.entity(board).insert(Replaced);
        }
        ui.request_repaint();
    }
    Ok(())
}

fn levels_in_a_row(ui: &Ui) -> usize {
    if fit::is_for_fingers(ui.ctx()) {
        let fitting = ui.available_width() / (TILE_FOR_FINGERS + GAP);
        (fitting as usize).clamp(1, LEVELS_IN_A_ROW)
    } else {
        LEVELS_IN_A_ROW
    }
}

/// Returns the index of the level that is clicked.
fn grid<G: ClientGame>(
    ui: &mut Ui,
    trophies: &Trophies,
    selected: usize,
    is_newly_selected: bool,
) -> Option<usize> {
    const SCROLL_BAR: f32 = 12.0;
    let width = (ui.available_width() - SCROLL_BAR + GAP) / levels_in_a_row(ui) as f32 - GAP;
    let size = vec2(width.floor(), width.floor().max(50.0));
    let levels: Vec<_> = G::campaign().iter().enumerate().collect();
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for chapter in levels.chunk_by(|(_, one), (_, next)| one.chapter == next.chapter) {
            widgets::section(ui, &chapter[0].1.chapter);
            ui.horizontal_wrapped(|ui| {
                for &(index, _) in chapter {
                    let tile = Tile {
                        name: format!("Level {}", index + 1),
                        number: index + 1,
                        stars: trophies
                            .best_at_level::<G>(index)
                            .map_or(0, |best| best.stars),
                        is_open: trophies.is_open::<G>(index),
                        is_selected: index == selected,
                    };
                    let tile = tile.show(ui, size);
                    if index == selected && is_newly_selected && fit::is_small(ui.ctx()) {
                        tile.scroll_to_me(None);
                    }
                    if tile.clicked() {
                        clicked = Some(index);
                    }
                }
            });
        }
    });
    clicked
}

fn describe<G: ClientGame>(
    ui: &mut Ui,
    index: usize,
    level: &Level<G>,
    placement: Option<Mut<Placement>>,
) {
    let title = RichText::new(format!("{}. {}", index + 1, level.name));
    let picture = |ui: &mut Ui, size: Vec2| {
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        if let Some(mut placement) = placement {
            placement.show_picture(ui, rect);
        }
    };
    if fit::is_small(ui.ctx()) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal_top(|ui| {
            picture(ui, SMALL_PICTURE);
            ui.vertical(|ui| {
                ui.add(Label::new(title.font(theme::bold(16.0))).wrap());
                widgets::prose(ui, &level.idea);
            });
        });
    } else {
        ui.add(Label::new(title.font(theme::bold(19.0))).wrap());
        let width = ui.available_width();
        picture(ui, vec2(width, width / 1.6));
        widgets::prose(ui, &level.idea);
    }
    let rivals = line_up(level.plan().seats[1..].iter());
    ui.add(Label::new(widgets::faint(format!("Against {rivals}"))).wrap());
}
