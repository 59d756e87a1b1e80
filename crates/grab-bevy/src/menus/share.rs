//! The Share dialog: this game's code, and a field for a friend's.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Label, RichText, TextEdit, Ui};
use grab_play::history::History;
use grab_play::share::{self, BadCode, LENGTH_LIMIT};
use grab_play::words::{counted, sentence};
use grab_play::{GameKind, with_game};

use crate::board::ClientGame;
use crate::feedback::Feedback;
use crate::frame::Present;
use crate::play::StartPlan;
use crate::screens::shown::ShownGame;
use crate::states::{Dialog, remove, shows};
use crate::storage::PastGames;
use crate::ui::{Egui, dialog, fit, theme, widgets};

/// Room for the longest code in a link, and more, so that a text that is too long is refused as such.
const KEPT: usize = 2 * LENGTH_LIMIT;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PasteWanted>()
        .add_message::<Pasted>()
        .add_systems(OnExit(Dialog::Share), remove::<ShareForm>)
        .add_systems(Update, (take_pasted, show).chain().in_set(Present::Dialogs));
}

pub(super) fn game_plugin<G: ClientGame>(app: &mut App) {
    app.add_systems(OnEnter(Dialog::Share), open::<G>.run_if(shows(G::KIND)));
}

/// The address of the site, on a platform that is one. A game is then shared as a link.
#[derive(Resource)]
pub(crate) struct SiteAddress(pub String);

/// Asks the platform for the clipboard's text.
#[derive(Message)]
pub(crate) struct PasteWanted;

/// The platform's answer.
#[derive(Message)]
pub(crate) struct Pasted(pub String);

#[derive(Resource, Default)]
struct ShareForm {
    /// Empty for a guest, who does not know how the game was made, and in a lesson, whose position no code holds.
    own_code: String,
    typed: String,
    problem: Option<BadCode>,
    /// Whether the field is to get the focus.
    wants_focus: bool,
}

fn open<G: ClientGame>(mut commands: Commands, shown: ShownGame<G>) {
    let own_code = shown
        .attempt()
        .filter(|attempt| attempt.exercise::<G>().is_none())
        .map(|attempt| attempt.code.clone())
        .unwrap_or_default();
    commands.insert_resource(ShareForm {
        own_code,
        wants_focus: true,
        ..default()
    });
}

fn take_pasted(mut pasted: MessageReader<Pasted>, mut form: If<ResMut<ShareForm>>) {
    for Pasted(text) in pasted.read() {
        let letters = text.split_whitespace().flat_map(str::chars);
        form.typed = letters.take(KEPT).collect();
        form.problem = None;
        form.wants_focus = true;
    }
}

fn show(
    mut commands: Commands,
    mut form: If<ResMut<ShareForm>>,
    history: Res<PastGames>,
    site: Option<Res<SiteAddress>>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    mut feedback: Feedback,
    egui: Res<Egui>,
) {
    let shown = dialog::dialog(&egui, "Share", 540.0, |ui| {
        let is_entered = dialog::body(ui, |ui| {
            if !form.own_code.is_empty() {
                own_code(ui, &form.own_code, site.as_deref(), &history, &mut feedback);
            }
            friends_code(ui, &mut form, &mut commands)
        });
        dialog::footer(ui, |ui| {
            let play = ui.add_enabled(
                !form.typed.trim().is_empty(),
                widgets::primary("Play this code"),
            );
            let close = ui.button("Close");
            if play.clicked() || is_entered {
                form.problem = start(&form.typed, &mut commands).err();
                form.wants_focus = true;
                return form.problem.is_none();
            }
            close.clicked()
        })
    });
    if shown.is_dismissed || shown.inner {
        next_dialog.set(Dialog::Closed);
    }
}

/// Starts the game of a code or of a link.
pub(crate) fn start(code: &str, commands: &mut Commands) -> Result<(), BadCode> {
    let payload = share::decode(code)?;
    let game: GameKind = payload.game()?.parse().map_err(|_| BadCode::Newer)?;
    with_game!(game, G => commands.write_message(StartPlan::<G>(payload.plan()?)));
    Ok(())
}

fn own_code(
    ui: &mut Ui,
    code: &str,
    site: Option<&SiteAddress>,
    history: &History,
    feedback: &mut Feedback,
) {
    widgets::section(ui, "This game");
    if !share::fits(code) {
        ui.label("Its robots' parameters are too long for a code. Save the game and send the file instead.");
        return;
    }
    let (noun, text) = match site {
        Some(SiteAddress(site)) => ("link", share::link(site, code)),
        None => ("code", code.to_owned()),
    };
    ui.label(format!(
        "This {noun} gives a friend the same start, options and opponents."
    ));
    let label = Label::new(RichText::new(&text).font(theme::bold(16.0)))
        .wrap()
        .selectable(true);
    widgets::card(ui, |ui| ui.add(label));
    ui.horizontal(|ui| {
        if ui.button("Copy").clicked() {
            ui.copy_text(text);
            feedback.toast(format!("The {noun} has been copied."));
        }
        if let Some(best) = history.best(code, None) {
            ui.label(format!("Your best: {}", counted(best, "round", "rounds")));
        }
    });
}

/// Returns whether Enter was pressed in the field.
fn friends_code(ui: &mut Ui, form: &mut ShareForm, commands: &mut Commands) -> bool {
    widgets::section(ui, "A friend's game");
    let row = ui.horizontal(|ui| {
        if ui.button("Paste").clicked() {
            commands.write_message(PasteWanted);
            ui.request_repaint();
        }
        let field = TextEdit::singleline(&mut form.typed)
            .hint_text("Share code")
            .char_limit(KEPT);
        widgets::add_field(ui, field.desired_width(f32::INFINITY))
    });
    // egui first measures a dialog unseen. On a touch screen the keyboard would cover this game's code.
    if !ui.is_sizing_pass()
        && std::mem::take(&mut form.wants_focus)
        && !fit::is_for_fingers(ui.ctx())
    {
        row.inner.request_focus();
    }
    if row.inner.changed() {
        form.problem = None;
    }
    // A blank keeps the dialog's height.
    ui.colored_label(
        theme::colours(ui.ctx()).bad,
        form.problem.as_ref().map_or(" ".to_owned(), sentence),
    );
    row.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}
