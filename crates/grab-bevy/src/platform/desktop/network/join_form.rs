//! The form in which a guest says where to join, and as whom.

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy_egui::EguiClipboard;
use bevy_egui::egui::{Event, InputState, Key, Response, Ui};
use grab_host::Home;
use grab_match::Colour;
use grab_net::Joining;
use grab_play::palette;
use grab_play::platform::PlatformError;
use grab_play::settings::{DEFAULT_PORT, NAME_LENGTH, Settings};

use super::chat_box::ChatBox;
use super::guest_lobby::GuestLobby;
use super::host_lobby::HostLobby;
use super::last_join::LastJoin;
use super::widgets::{WIDTH, field_row, row};
use crate::frame::{Present, WindowWaker};
use crate::platform::desktop::resources::HomeFolder;
use crate::states::{Dialog, remove};
use crate::storage::UserSettings;
use crate::ui::{Egui, dialog, widgets};

/// The most that is taken into the field for an address or a code.
const TYPED_LENGTH: usize = 300;
/// The colour that is offered first to a guest who wants to choose one.
const FIRST_OFFER: Colour = palette::SEATS[4];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Dialog::Join), open)
        .add_systems(OnExit(Dialog::Join), remove::<JoinForm>)
        .add_systems(
            Update,
            show.in_set(Present::Dialogs)
                .run_if(resource_exists::<JoinForm>)
                .run_if(not(resource_exists::<GuestLobby>)),
        );
}

/// What the form holds. While there is a connection, the dialog shows the waiting room instead.
#[derive(Resource)]
pub(super) struct JoinForm {
    typed: LastJoin,
    /// Whether the fields are those of a game that was left unfinished.
    is_return: bool,
    problem: Option<PlatformError>,
}

fn open(mut commands: Commands, settings: Res<UserSettings>, home: Res<HomeFolder>) {
    commands.insert_resource(JoinForm::new(&settings, &home));
}

/// The form's buttons.
enum Pressed {
    Join,
    Cancel,
    Paste,
    Forget,
}

fn show(
    mut form: ResMut<JoinForm>,
    mut settings: ResMut<UserSettings>,
    home: Res<HomeFolder>,
    waker: Res<WindowWaker>,
    mut clipboard: ResMut<EguiClipboard>,
    mut commands: Commands,
    egui: Res<Egui>,
) {
    let form = &mut *form;
    let shown = dialog::dialog(&egui, "Join a game", WIDTH, |ui| {
        let is_entered = dialog::body(ui, |ui| form.fields(ui));
        let pressed = dialog::footer(ui, |ui| buttons(ui, form.is_return));
        if is_entered || dialog::entered(ui) {
            Some(Pressed::Join)
        } else {
            pressed
        }
    });
    if shown.is_dismissed {
        commands.set_state(Dialog::Closed);
    }
    let Some(pressed) = shown.inner else {
        return;
    };
    egui.request_repaint();
    match pressed {
        Pressed::Join => match form.join(&mut settings, &home, &waker) {
            Ok(lobby) => {
                form.problem = None;
                commands.remove_resource::<HostLobby>();
                commands.insert_resource(ChatBox::default());
                commands.insert_resource(lobby);
            }
            Err(problem) => form.problem = Some(problem),
        },
        Pressed::Cancel => commands.set_state(Dialog::Closed),
        Pressed::Paste => {
            if let Some(text) = clipboard.get_text() {
                form.typed
                    .paste(text.trim().chars().take(TYPED_LENGTH).collect());
                form.problem = None;
            }
        }
        Pressed::Forget => {
            LastJoin::forget(&home);
            *form = JoinForm::new(&settings, &home);
        }
    }
}

fn buttons(ui: &mut Ui, is_return: bool) -> Option<Pressed> {
    let mut pressed = None;
    if ui.add(widgets::primary("Join")).clicked() {
        pressed = Some(Pressed::Join);
    }
    if ui.button("Cancel").clicked() {
        pressed = Some(Pressed::Cancel);
    }
    widgets::from_left(ui, |ui| {
        if widgets::action(
            ui,
            true,
            "Paste",
            "Fill in what the host has copied for you",
        ) {
            pressed = Some(Pressed::Paste);
        }
        let tip = "Empty the form, and do not offer this game again";
        if is_return && widgets::action(ui, true, "Forget it", tip) {
            pressed = Some(Pressed::Forget);
        }
    });
    pressed
}

impl JoinForm {
    /// The form, filled in as it was the last time. It has the code only if that game is unfinished.
    fn new(settings: &Settings, home: &Home) -> Self {
        let kept = LastJoin::read(home);
        Self {
            is_return: kept.as_ref().is_some_and(LastJoin::is_unfinished),
            typed: kept.unwrap_or_else(|| LastJoin::with_name(&settings.player_name)),
            problem: None,
        }
    }

    /// Shows why a connection has ended, with what it was made from.
    pub(super) fn try_again(&mut self, typed: LastJoin, problem: PlatformError) {
        self.typed = typed;
        self.problem = Some(problem);
    }

    /// Returns whether Enter was pressed in a field.
    fn fields(&mut self, ui: &mut Ui) -> bool {
        ui.label(if self.is_return {
            "You left this game unfinished. Join with the same name to get your seat back."
        } else {
            "The host's lobby shows the address and the code."
        });
        let typed = &mut self.typed;
        let example = format!("192.168.1.20:{DEFAULT_PORT}");
        let address = field_row(ui, "Address", &mut typed.address, &example, TYPED_LENGTH);
        if address.lost_focus() || ui.input(has_paste) {
            typed.split_address();
        }
        let example = "XXXX-XXXX-XXXX-XXXX";
        let code = field_row(ui, "Code", &mut typed.code, example, TYPED_LENGTH);
        let name = field_row(ui, "Your name", &mut typed.name, "", NAME_LENGTH);
        row(ui, "", |ui| {
            ui.checkbox(&mut typed.only_watches, "Only watch");
            ui.add_enabled_ui(!typed.only_watches, |ui| {
                colour_choice(ui, &mut typed.colour)
            });
        });
        let fields = [address, code, name];
        if fields.iter().any(Response::changed) {
            self.problem = None;
        }
        if let Some(problem) = &self.problem {
            widgets::problem(ui, problem);
        }
        let has_left_field = fields.iter().any(Response::lost_focus);
        has_left_field && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn join(
        &self,
        settings: &mut Settings,
        home: &Home,
        waker: &WindowWaker,
    ) -> Result<GuestLobby, PlatformError> {
        let invitation = self.typed.invitation(home)?;
        let joining = Joining::start(invitation, waker.callback())?;
        self.typed.remember(home);
        if settings.player_name.is_empty() {
            settings.player_name = self.typed.name.trim().to_owned();
        }
        Ok(GuestLobby {
            joining: SyncCell::new(joining),
            typed: self.typed.clone(),
            follows_game: false,
        })
    }
}

fn has_paste(input: &InputState) -> bool {
    input
        .events
        .iter()
        .any(|event| matches!(event, Event::Paste(_)))
}

fn colour_choice(ui: &mut Ui, colour: &mut Option<[u8; 3]>) {
    let mut is_chosen = colour.is_some();
    ui.checkbox(&mut is_chosen, "Choose my colour")
        .on_hover_text("Otherwise you get your seat's usual colour");
    if !is_chosen {
        *colour = None;
        return;
    }
    let shown = colour.map_or(FIRST_OFFER, |[red, green, blue]| Colour(red, green, blue));
    let Colour(red, green, blue) = widgets::colour_picker(ui, "My colour", shown).unwrap_or(shown);
    *colour = Some([red, green, blue]);
}
