//! Passes on what happens to the page, and what egui asks of it.

use bevy::prelude::*;
use bevy_egui::egui::{Event, Key, Modifiers, OutputCommand};
use bevy_egui::{EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet};
use grab_browser::page::{self, PageEvent, PageEvents};
use grab_play::backup;

use super::files::{self, LinkedFile, Received};
use super::window::IsFullScreen;
use crate::feedback::Notice;
use crate::menus::share::{self, PasteWanted, Pasted};
use crate::states::Dialog;
use crate::storage::UserSettings;
use crate::ui::Egui;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, take_events.after(EguiPreUpdateSet::ProcessInput))
        .add_systems(
            PostUpdate,
            (
                do_commands.after(EguiPostUpdateSet::ProcessOutput),
                page::ask_for_paste.run_if(on_message::<PasteWanted>),
            ),
        );
}

/// What has happened to the page.
#[derive(Resource, Deref)]
pub(super) struct Events(pub PageEvents);

fn take_events(
    mut commands: Commands,
    events: Res<Events>,
    mut input: Single<&mut EguiInput>,
    mut settings: ResMut<UserSettings>,
    egui: Res<Egui>,
) {
    while let Some(event) = events.take() {
        // What follows from it may take a second frame.
        egui.request_repaint();
        match event {
            PageEvent::File { name, bytes } => {
                commands.write_message(Received { name, bytes });
            }
            PageEvent::LargeFile(name) => {
                let cause = format!("it is over the limit of {} MiB", backup::SIZE_LIMIT >> 20);
                commands.write_message(files::refusal(&name, &cause));
            }
            PageEvent::UnreadableFile(name) => {
                let cause = "the browser cannot read it; choose a file, not a folder";
                commands.write_message(files::refusal(&name, cause));
            }
            PageEvent::PlayLink(code) => play_link(&code, &mut commands),
            PageEvent::OpenLink(address) => {
                commands.write_message(LinkedFile(address));
            }
            PageEvent::Pasted(text) => {
                commands.write_message(Pasted(text));
            }
            PageEvent::FullScreen(is_on) => {
                settings.full_screen = is_on;
                commands.insert_resource(IsFullScreen(is_on));
            }
            PageEvent::Copy => input.events.push(Event::Copy),
            PageEvent::Cut => input.events.push(Event::Cut),
            PageEvent::Paste(text) => input.events.push(Event::Paste(text)),
            PageEvent::Typed(text) => {
                input.events.extend(press(Key::A, Modifiers::COMMAND));
                input.events.extend(press(Key::Backspace, Modifiers::NONE));
                input.events.push(Event::Text(text));
            }
            PageEvent::Entered => input.events.extend(press(Key::Enter, Modifiers::NONE)),
        }
    }
}

fn play_link(code: &str, commands: &mut Commands) {
    match share::start(code, commands) {
        Ok(()) => commands.set_state_if_neq(Dialog::Closed),
        Err(problem) => {
            commands.write_message(Notice::new("This link does not work", problem));
        }
    }
}

/// A key that goes down and comes up.
fn press(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

fn do_commands(output: Single<&EguiOutput>) {
    for command in &output.platform_output.commands {
        match command {
            OutputCommand::CopyText(text) if !text.is_empty() => page::copy(text),
            OutputCommand::OpenUrl(wanted) => page::open_page(&wanted.url),
            _ => {}
        }
    }
}
