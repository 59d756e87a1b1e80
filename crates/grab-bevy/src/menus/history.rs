//! The History dialog: past games, and the player's win rate against each line-up.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Label, ProgressBar, RichText, ScrollArea, Ui, vec2};
use grab_game::text::plain;
use grab_play::GameKind;
use grab_play::history::{Entry, History, Verdict};
use grab_play::opening::Purpose;
use grab_play::platform::{Storage, StoredGame};
use grab_play::words::counted;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::frame::{GameClock, Present};
use crate::states::{Dialog, remove};
use crate::storage::{PastGames, Store};
use crate::ui::{Egui, dialog, theme, widgets};

const ROW_HEIGHT: f32 = 44.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenStored>()
        .add_systems(OnEnter(Dialog::History), open)
        .add_systems(OnExit(Dialog::History), remove::<Tab>)
        .add_systems(Update, show.in_set(Present::Dialogs));
}

/// Asks the platform to open a stored game.
#[derive(Message, Clone)]
pub(crate) struct OpenStored(pub StoredGame, pub Purpose);

#[derive(Resource, Clone, Copy, PartialEq)]
enum Tab {
    Games,
    WinRates,
}

fn open(mut commands: Commands, mut history: ResMut<PastGames>, store: Res<Store>) {
    // Other windows may have ended games too.
    store.read_history(&mut history);
    commands.insert_resource(Tab::Games);
}

fn show(
    mut tab: If<ResMut<Tab>>,
    history: Res<PastGames>,
    store: Res<Store>,
    mut opens: MessageWriter<OpenStored>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    clock: Res<GameClock>,
    egui: Res<Egui>,
) {
    let mut chosen = None;
    let shown = dialog::dialog(&egui, "History", 680.0, |ui| {
        widgets::tabs(
            ui,
            &mut **tab,
            &[(Tab::Games, "Games"), (Tab::WinRates, "Win rates")],
        );
        ui.separator();
        let height = (dialog::body_height(&egui) - 48.0).min(460.0);
        match **tab {
            Tab::Games => chosen = games(ui, height, &history, &*store.0, &clock.time_zone()),
            Tab::WinRates => dialog::pane(ui, "rates", height, |ui| win_rates(ui, &history)),
        }
        dialog::footer(ui, |ui| ui.add(widgets::primary("Close")).clicked())
    });
    if shown.is_dismissed || shown.inner || chosen.is_some() {
        next_dialog.set(Dialog::Closed);
    }
    if let Some(chosen) = chosen {
        opens.write(chosen);
    }
}

fn games(
    ui: &mut Ui,
    height: f32,
    history: &History,
    storage: &dyn Storage,
    zone: &TimeZone,
) -> Option<OpenStored> {
    let left_over = storage.left_over();
    let count = left_over.len() + history.entries().len();
    if count == 0 {
        dialog::pane(ui, "none", height, |ui| {
            ui.label("Every game that you finish will be listed here.")
        });
        return None;
    }
    let mut chosen = None;
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink(false);
    area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
        for index in rows {
            let row = ui.push_id(index, |ui| match left_over.get(index) {
                Some(stored) => other_window(ui, stored),
                None => game(
                    ui,
                    &history.entries()[index - left_over.len()],
                    storage,
                    zone,
                ),
            });
            if row.inner.is_some() {
                chosen = row.inner;
            }
        }
    });
    chosen
}

fn other_window(ui: &mut Ui, stored: &StoredGame) -> Option<OpenStored> {
    let headline = widgets::strong("The last game of another window");
    let purpose = row(
        ui,
        headline,
        stored.file.display().to_string(),
        &[("Open", Purpose::Open)],
    )?;
    Some(OpenStored(stored.clone(), purpose))
}

fn game(ui: &mut Ui, entry: &Entry, storage: &dyn Storage, zone: &TimeZone) -> Option<OpenStored> {
    let (result, colour): (String, Color32) = match &entry.verdict {
        Verdict::Won => ("Won".into(), theme::GOOD),
        Verdict::Lost => ("Lost".into(), theme::BAD),
        Verdict::Drawn => ("Drawn".into(), theme::INK),
        Verdict::Winner(name) => (format!("{} won", plain(name, 40)), theme::INK),
        Verdict::Unfinished => ("Put aside".into(), theme::FAINT_INK),
    };
    let help = if entry.attempt.assisted && entry.verdict == Verdict::Won {
        ", with help"
    } else {
        ""
    };
    let headline = format!(
        "{} · {result} after {}{help}",
        title(&entry.game),
        counted(entry.rounds, "round", "rounds")
    );
    let when = zone.to_datetime(Timestamp::from_second(entry.time).unwrap_or_default());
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
    Some(OpenStored(storage.stored_game(entry), purpose))
}

fn row(
    ui: &mut Ui,
    headline: RichText,
    details: String,
    buttons: &[(&str, Purpose)],
) -> Option<Purpose> {
    let row = ui.allocate_ui(vec2(ui.available_width(), ROW_HEIGHT), |ui| {
        widgets::from_right(ui, |ui| {
            let mut pressed = None;
            for &(text, purpose) in buttons {
                if ui.button(text).clicked() {
                    pressed = Some(purpose);
                }
            }
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.add_space(3.0);
                ui.add(Label::new(headline).truncate());
                ui.add(Label::new(widgets::faint(details)).truncate());
            });
            pressed
        })
    });
    row.inner
}

fn win_rates(ui: &mut Ui, history: &History) {
    let tallies = history.tallies();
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
