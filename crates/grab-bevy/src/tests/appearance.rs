//! The themes, full screen, the focus and sliders.

use bevy::input::ButtonState;
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::EguiRenderOutput;
use bevy_egui::egui::epaint::Primitive;
use bevy_egui::egui::{self, Color32};
use grab_play::settings::Theme;

use super::harness::{Client, small_grab};
use crate::ui::{Egui, theme};

fn context(client: &Client) -> Egui {
    client.app.world().resource::<Egui>().clone()
}

fn focused_rect(client: &Client) -> Option<egui::Rect> {
    let egui = context(client);
    let id = egui.memory(|memory| memory.focused())?;
    egui.viewport(|viewport| Some(viewport.prev_pass.widgets.get(id)?.interact_rect))
}

fn has_focus(client: &Client, name: &str) -> bool {
    let middle = client.find(name).to_array().into();
    focused_rect(client).is_some_and(|rect| rect.contains(middle))
}

/// Whether the last frame painted a colour just outside each of a rectangle's sides.
fn is_ringed(client: &mut Client, rect: egui::Rect, colour: Color32) -> bool {
    let world = client.app.world_mut();
    let output = world.query::<&EguiRenderOutput>().single(world).unwrap();
    let mut painted = egui::Rect::NOTHING;
    for job in &output.paint_jobs {
        if let Primitive::Mesh(mesh) = &job.primitive {
            for vertex in &mesh.vertices {
                if vertex.color == colour && rect.expand(4.0).contains(vertex.pos) {
                    painted.extend_with(vertex.pos);
                }
            }
        }
    }
    painted.contains_rect(rect.expand(1.0))
}

fn ask_to_resign(client: &mut Client) {
    client.click("Game menu");
    client.click("Resign…");
}

#[test]
fn the_theme_and_full_screen_take_effect_and_are_saved() {
    let mut client = Client::start(small_grab(1, 1));
    client.click("Settings");
    client.click("Dark");
    assert!(context(&client).global_style().visuals.dark_mode);
    client.key(KeyCode::F11);
    let saved = client.storage.stored().settings.clone().unwrap();
    assert_eq!(saved.theme, Theme::Dark);
    assert!(saved.full_screen);

    client.click("Full screen (F11)");
    client.click("Light");
    assert!(!client.settings().full_screen);
    assert!(!context(&client).global_style().visuals.dark_mode);
}

#[test]
fn every_widget_that_tab_reaches_is_in_view_and_ringed_in_both_themes() {
    for theme in [Theme::Light, Theme::Dark] {
        let mut client = Client::start(small_grab(1, 1));
        client.settings().theme = theme;
        for dialog in ["Settings", "Options"] {
            client.click(dialog);
            if dialog == "Options" {
                // The form is then too long for the window.
                client.click("Nine robots preset");
                client.click("Advanced");
            }
            let ink = theme::colours(&context(&client)).ink;
            for step in 0..45 {
                client.key(KeyCode::Tab);
                let rect = focused_rect(&client).unwrap();
                let is_seen = rect.is_positive() && is_ringed(&mut client, rect, ink);
                assert!(is_seen, "{theme:?}, {dialog}, step {step}: {rect:?}");
            }
            client.key(KeyCode::Escape);
        }
    }
}

#[test]
fn a_stray_enter_does_not_resign() {
    let mut client = Client::start(small_grab(1, 1));
    ask_to_resign(&mut client);
    assert!(has_focus(&client, "Cancel"));
    client.key(KeyCode::Enter);
    assert!(!client.shows("Resign?"));
    assert_eq!(client.events(), 0);

    ask_to_resign(&mut client);
    client.key(KeyCode::Tab);
    assert!(has_focus(&client, "Resign"));
    let button = focused_rect(&client).unwrap();
    assert!(is_ringed(&mut client, button, theme::INK));
    client.key(KeyCode::Enter);
    assert_eq!(client.events(), 1);
}

#[test]
fn a_click_within_one_frame_moves_a_slider() {
    let mut client = Client::start(small_grab(1, 1));
    client.click("Settings");
    client.point_at(client.find("UI scale"));
    let world = client.app.world_mut();
    let mut windows = world.query_filtered::<Entity, With<Window>>();
    let window = windows.single(world).unwrap();
    for state in [ButtonState::Pressed, ButtonState::Released] {
        world.write_message(WindowEvent::MouseButtonInput(MouseButtonInput {
            button: MouseButton::Left,
            state,
            window,
        }));
    }
    client.settle();
    assert!(client.settings().ui_scale > 1.5);
}
