//! A card for each game, along the bottom of the front page. In a small window they are tabs.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Button, Frame, Label, Layout, Panel, RichText, Sense, StrokeKind, Ui, UiBuilder,
    WidgetInfo, WidgetType, vec2,
};
use grab_play::{GameDetails, GameKind, with_game};

use super::continuing::NextGame;
use super::course;
use crate::play::StartGame;
use crate::states::{Page, Screen};
use crate::ui::{RootUi, Tip, fit, theme, widgets};

/// The height of a card, apart from its buttons.
const ABOVE_BUTTONS: f32 = 122.0;
/// The height of the tabs with two lines about the game.
const TABS_HEIGHT: f32 = 98.0;

pub(super) fn cards(mut commands: Commands, mut root: ResMut<RootUi>, next_game: NextGame) {
    let paper = theme::colours(root.ctx()).paper;
    if fit::is_small(root.ctx()) {
        let panel = Panel::bottom("games")
            .resizable(false)
            .exact_size(TABS_HEIGHT)
            .frame(Frame::new().fill(paper).inner_margin(8));
        panel.show(&mut root, |ui| tabs(ui, &mut commands, next_game.game()));
        return;
    }
    let panel = Panel::bottom("games")
        .resizable(false)
        .exact_size(ABOVE_BUTTONS + root.spacing().interact_size.y)
        .frame(Frame::new().fill(paper).inner_margin(10));
    panel.show(&mut root, |ui| {
        ui.columns(GameKind::ALL.len(), |columns| {
            for (ui, game) in columns.iter_mut().zip(GameKind::ALL) {
                card(ui, &mut commands, game, &next_game);
            }
        });
    });
}

fn tabs(ui: &mut Ui, commands: &mut Commands, chosen: GameKind) {
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.spacing_mut().button_padding.x = 2.0;
    ui.columns(GameKind::ALL.len(), |columns| {
        for (ui, game) in columns.iter_mut().zip(GameKind::ALL) {
            let tab = Button::new(widgets::strong(game.title())).selected(game == chosen);
            if ui
                .add_sized(vec2(ui.available_width(), fit::FINGER), tab)
                .clicked()
            {
                commands.set_state_if_neq(Screen::Home(game, Page::Front));
            }
        }
    });
    let about = with_game!(chosen, G => G::ABOUT);
    ui.vertical_centered(|ui| ui.add(Label::new(widgets::faint(about)).wrap()));
}

/// Clicking the card chooses its game for the picture and the menu, and its buttons start one.
fn card(ui: &mut Ui, commands: &mut Commands, game: GameKind, next_game: &NextGame) {
    let is_chosen = game == next_game.game();
    let colours = theme::colours(ui.ctx());
    let rect = ui.available_rect_before_wrap();
    let card = ui.interact(rect, ui.id().with(game), Sense::click());
    card.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, game.title()));
    if card.clicked() {
        commands.set_state_if_neq(Screen::Home(game, Page::Front));
    }
    let fill = if is_chosen {
        colours.accent_wash
    } else {
        colours.card
    };
    let edge = if is_chosen || card.hovered() || card.has_focus() {
        (2.0, colours.accent)
    } else {
        (1.0, colours.line)
    };
    ui.painter()
        .rect(rect, 10.0, fill, edge, StrokeKind::Inside);

    let inside = UiBuilder::new().max_rect(rect.shrink(10.0));
    let ui = &mut ui.new_child(inside.layout(Layout::top_down(Align::Min)));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(RichText::new(game.title()).font(theme::bold(18.0)));
    let about = with_game!(game, G => G::ABOUT);
    ui.add(Label::new(widgets::faint(about)).wrap());
    ui.with_layout(Layout::left_to_right(Align::Max), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if fit::is_for_fingers(ui.ctx()) {
            // This layout would put the text at the foot of a high button.
            ui.spacing_mut().button_padding.y = 12.0;
        }
        let play = widgets::named(ui.button("Play"), &format!("New game of {}", game.title()));
        if play.tip("Start a new game").clicked() {
            commands.write_message(StartGame(game));
        }
        with_game!(game, G => course::card_button::<G>(ui, commands, next_game));
    });
}
