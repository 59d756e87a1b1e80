//! The History dialog: past games, and the player's win rate against each line-up.

use std::path::Path;

use bevy_egui::egui::{Color32, Context, Label, ProgressBar, RichText, ScrollArea, Ui, vec2};
use grab_game::text::plain;
use grab_play::GameKind;

use crate::shell::opening::{self, Purpose};
use crate::shell::services::{Dialog, Job, Services};
use crate::store::autosave;
use crate::store::history::{Entry, Verdict};
use crate::ui::theme;
use crate::ui::widgets::{self, counted};

const ROW_HEIGHT: f32 = 44.0;

/// The dialog.
pub(crate) struct HistoryList {
    rates: bool,
}

impl HistoryList {
    /// The dialog, with the games that other windows have ended too.
    pub(crate) fn new(services: &mut Services) -> Self {
        services.history.refresh();
        Self { rates: false }
    }
}

impl Dialog for HistoryList {
    fn show(&mut self, ctx: &Context, services: &mut Services) -> bool {
        let (mut closed, mut chosen) = (false, None);
        closed |= widgets::dialog(ctx, "History", 680.0, |ui| {
            widgets::tabs(
                ui,
                &mut self.rates,
                &[(false, "Games"), (true, "Win rates")],
            );
            ui.separator();
            let height = (widgets::body_height(ctx) - 48.0).min(460.0);
            if self.rates {
                widgets::pane(ui, "rates", height, |ui| win_rates(ui, services));
            } else {
                chosen = games(ui, height, services);
            }
            closed = widgets::footer(ui, |ui| ui.add(widgets::primary("Close")).clicked());
        });
        chosen.map(|job| services.start(job)).is_none() && !closed
    }
}

fn games(ui: &mut Ui, height: f32, services: &Services) -> Option<Job> {
    let (left_over, entries) = (services.autosave.left_over(), services.history.entries());
    if left_over.is_empty() && entries.is_empty() {
        widgets::pane(ui, "none", height, |ui| {
            ui.label("Every game that you finish will be listed here.")
        });
        return None;
    }
    let mut chosen = None;
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);
    area.show_rows(
        ui,
        ROW_HEIGHT,
        left_over.len() + entries.len(),
        |ui, rows| {
            for index in rows {
                let job = ui.push_id(index, |ui| match left_over.get(index) {
                    Some(path) => other_window(ui, path),
                    None => game(ui, &entries[index - left_over.len()], services),
                });
                chosen = chosen.take().or(job.inner);
            }
        },
    );
    chosen
}

fn other_window(ui: &mut Ui, path: &Path) -> Option<Job> {
    let headline = widgets::strong("The last game of another window");
    let purpose = row(
        ui,
        headline,
        path.display().to_string(),
        &[("Open", Purpose::Open)],
    )?;
    Some(opening::file(
        path.to_owned(),
        purpose,
        autosave::notes_beside(path),
    ))
}

fn game(ui: &mut Ui, entry: &Entry, services: &Services) -> Option<Job> {
    let (result, colour): (String, Color32) = match &entry.verdict {
        Verdict::Won => ("Won".into(), theme::GOOD),
        Verdict::Lost => ("Lost".into(), theme::BAD),
        Verdict::Drawn => ("Drawn".into(), theme::INK),
        Verdict::Winner(name) => (format!("{} won", plain(name, 40)), theme::INK),
        Verdict::Unfinished => ("Put aside".into(), theme::FAINT_INK),
    };
    let help = if entry.notes.assisted && entry.verdict == Verdict::Won {
        ", with help"
    } else {
        ""
    };
    let headline = format!(
        "{} · {result} after {}{help}",
        title(&entry.game),
        counted(entry.rounds, "round", "rounds")
    );
    let when = jiff::tz::TimeZone::system()
        .to_datetime(jiff::Timestamp::from_second(entry.time).unwrap_or_default());
    let details = format!(
        "{} · {}",
        when.strftime("%-d %b %Y, %H:%M"),
        plain(&entry.line_up, 300)
    );
    let second = if entry.verdict == Verdict::Unfinished {
        ("Resume", Purpose::Resume)
    } else {
        ("Retry", Purpose::Retry)
    };
    let purpose = row(
        ui,
        widgets::strong(headline).color(colour),
        details,
        &[second, ("Watch", Purpose::Watch)],
    )?;
    Some(opening::file(
        services.history.record_file(entry),
        purpose,
        Some(entry.notes.clone()),
    ))
}

fn row(
    ui: &mut Ui,
    headline: RichText,
    details: String,
    buttons: &[(&str, Purpose)],
) -> Option<Purpose> {
    let row = ui.allocate_ui(vec2(ui.available_width(), ROW_HEIGHT), |ui| {
        widgets::from_right(ui, |ui| {
            let pressed = Vec::from_iter(
                buttons
                    .iter()
                    .filter(|(text, _)| ui.button(*text).clicked()),
            );
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add_space(3.0);
                ui.add(Label::new(headline).truncate());
                ui.add(Label::new(widgets::faint(details)).truncate());
            });
            pressed.first().map(|&&(_, purpose)| purpose)
        })
    });
    row.inner
}

fn win_rates(ui: &mut Ui, services: &Services) {
    let tallies = services.history.tallies();
    if tallies.is_empty() {
        ui.label("Finish a game against robots, and your win rate will be shown here.");
    }
    for ((game, line_up), tally) in tallies {
        let rate = tally.won as f32 / tally.played as f32;
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                ui.add_sized(
                    vec2(130.0, 20.0),
                    Label::new(format!(
                        "{:.0} % ({} of {})",
                        100.0 * rate,
                        tally.won,
                        tally.played
                    )),
                );
                ui.add(
                    ProgressBar::new(rate)
                        .desired_width(140.0)
                        .desired_height(10.0)
                        .fill(theme::ACCENT),
                );
                widgets::from_left(ui, |ui| {
                    ui.label(widgets::strong(title(game)));
                    ui.add(Label::new(plain(line_up, 300)).truncate());
                });
            });
        });
    }
}

fn title(game: &str) -> String {
    game.parse::<GameKind>()
        .map_or_else(|_| plain(game, 20), |game| game.title().to_owned())
}
