//! The daily map's page: a calendar, the streak, and a card for the day that is selected.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Label, RichText, ScrollArea, Ui, Vec2, vec2};
use grab_play::challenge::Challenge;
use grab_play::daily::date_at;
use grab_play::stars::StarRounds;
use grab_play::trophies::Trophies;
use grab_play::words::counted;
use jiff::ToSpan;
use jiff::civil::Date;

use super::details;
use super::page::InnerPage;
use super::tile::{Tile, arrow_steps};
use crate::board::ClientGame;
use crate::frame::GameClock;
use crate::play::InPlay;
use crate::screens::challenges::{PlayChallenge, Waiting, copy_daily_result};
use crate::storage::{PastGames, WonTrophies};
use crate::ui::{fit, theme, widgets};

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const GAP: f32 = 5.0;
/// A month's six weeks and its two headings, by which the page's height is shared out.
const ROWS: f32 = 7.5;

/// The day that is selected. The calendar shows its month.
#[derive(Resource)]
pub(super) struct Selected {
    date: Date,
    /// Whether it has yet to be scrolled into view.
    is_new: bool,
}

pub(super) fn open(mut commands: Commands, clock: Res<GameClock>) {
    commands.insert_resource(Selected {
        date: date_at(clock.timestamp()),
        is_new: true,
    });
}

pub(super) fn show<G: ClientGame>(
    mut page: InnerPage,
    mut selected: ResMut<Selected>,
    trophies: Res<WonTrophies>,
    in_play: Res<InPlay>,
    history: Res<PastGames>,
    clock: Res<GameClock>,
) {
    let today = date_at(clock.timestamp());
    let date = selected.date;
    let streaks = format!(
        "Streak: {} · longest: {}",
        counted(trophies.streak(today), "day", "days"),
        trophies.longest_streak()
    );
    let ui = &mut page.begin(&format!("Daily map of {}", G::TITLE), &streaks);
    let (left, right) = &mut details::split(ui);
    let calendar = Calendar {
        trophies: &trophies,
        selected: date,
        is_newly_selected: std::mem::take(&mut selected.is_new),
        today,
    };
    let clicked = calendar.show::<G>(left);

    let challenge = Challenge::Daily(date);
    let waiting = Waiting::find::<G>(&challenge, &in_play, &history);
    let best = trophies.best::<G>(&challenge);
    let content = |ui: &mut Ui| {
        describe(ui, date, today);
        if let Some(best) = best {
            details::goals(ui, StarRounds::of_daily(best.par), Some(best));
            if ui.button("Copy result").clicked() {
                copy_daily_result::<G>(ui, &mut page.commands, best, &trophies, today);
            }
        }
    };
    let is_pressed = details::card_with_button(right, content, |ui| {
        details::play_button(ui, waiting.as_ref(), best)
    });
    if is_pressed || clicked == Some(date) || page.keys.pressed(Key::Enter) {
        page.commands
            .write_message(PlayChallenge(G::KIND, challenge));
    }

    let steps = arrow_steps(&page.keys, WEEKDAYS.len() as isize) as i64;
    let wanted = clicked.unwrap_or(date.saturating_add(steps.days()));
    if wanted != date && wanted <= today {
        selected.date = wanted;
        selected.is_new = true;
        ui.request_repaint();
    }
}

fn describe(ui: &mut Ui, date: Date, today: Date) {
    let title = RichText::new(date.strftime("%A, %-d %B").to_string());
    ui.add(Label::new(title.font(theme::bold(19.0))).wrap());
    let text = if date == today {
        "Everyone gets the same map today. Win it to add a day to your streak."
    } else {
        "An earlier map earns its stars, but adds nothing to your streak."
    };
    ui.add(Label::new(text).wrap());
    ui.add(Label::new(widgets::faint("A new map comes at midnight, UTC.")).wrap());
}

struct Calendar<'a> {
    trophies: &'a Trophies,
    selected: Date,
    is_newly_selected: bool,
    today: Date,
}

impl Calendar<'_> {
    /// Returns the day that is clicked, or one of the month that is turned to.
    fn show<G: ClientGame>(&self, ui: &mut Ui) -> Option<Date> {
        const SCROLL_BAR: f32 = 12.0;
        let mut clicked = self.header(ui);
        let width =
            ((ui.available_width() - SCROLL_BAR + GAP) / WEEKDAYS.len() as f32 - GAP).floor();
        let size = vec2(
            width,
            fit::target(ui.ctx(), width.min(ui.max_rect().height() / ROWS).floor()),
        );
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ui.horizontal(|ui| {
            for name in WEEKDAYS {
                ui.add_sized(vec2(width, 20.0), Label::new(widgets::faint(name)));
            }
        });
        let first = self.selected.first_of_month();
        let mut days = vec![None; first.weekday().to_monday_zero_offset() as usize];
        let month = first.series(1.day()).take(first.days_in_month() as usize);
        days.extend(month.map(Some));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for week in days.chunks(WEEKDAYS.len()) {
                ui.horizontal(|ui| {
                    for &day in week {
                        let Some(day) = day else {
                            ui.add_space(width + GAP);
                            continue;
                        };
                        let tile = self.tile::<G>(day).show(ui, size);
                        if day == self.selected && self.is_newly_selected && fit::is_small(ui.ctx())
                        {
                            tile.scroll_to_me(None);
                        }
                        if tile.clicked() {
                            clicked = Some(day);
                        }
                    }
                });
            }
        });
        clicked
    }

    fn header(&self, ui: &mut Ui) -> Option<Date> {
        let next_month = self.selected.last_of_month().saturating_add(1.day());
        let mut turned_to = None;
        ui.horizontal(|ui| {
            if widgets::named(ui.add(widgets::sign_button(ui, "◄")), "Earlier month").clicked() {
                turned_to = self.selected.first_of_month().yesterday().ok();
            }
            let later = ui.add_enabled(next_month <= self.today, widgets::sign_button(ui, "►"));
            if widgets::named(later, "Later month").clicked() {
                turned_to = Some(next_month.last_of_month().min(self.today));
            }
            ui.heading(self.selected.strftime("%B %Y").to_string());
        });
        turned_to
    }

    fn tile<G: ClientGame>(&self, day: Date) -> Tile {
        let best = self.trophies.best::<G>(&Challenge::Daily(day));
        Tile {
            name: day.strftime("%-d %B").to_string(),
            number: day.day() as usize,
            stars: best.map_or(0, |best| best.stars),
            is_open: day <= self.today,
            is_selected: day == self.selected,
        }
    }
}
