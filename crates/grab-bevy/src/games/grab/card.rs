//! The card in the side panel that tells of the country under the cursor.

use bevy_egui::egui::{Label, RichText, Ui};
use grab_play::games::grab::effect::armies;
use grab_play::games::grab::names::name;
use grab_play::games::grab::prospects::Prospects;
use grab_play::games::grab::rules::{CountryId, GameView, Grab, PlayerId};

use super::looks::Show;
use crate::board::{BoardSceneItem, Mode};
use crate::ui::{emblem, theme, touch, widgets};

/// What the card says while the cursor is on no country.
pub(super) fn invitation(ui: &mut Ui, scene: &BoardSceneItem<Grab>) {
    let view = scene.view();
    let is_playing = *scene.mode == Mode::Live
        && !view.is_over()
        && scene.seating.me.is_some_and(|me| !view.is_out(me));
    let text = match (is_playing, touch::is_in_use(ui.ctx())) {
        (true, false) => {
            "Click a rival's country to attack it, or your own to gather there. Drag to pan."
        }
        (true, true) => {
            "Tap a rival's country to attack it, or your own to gather there. The first tap only shows the move."
        }
        (false, false) => {
            "Point at a country to read about it, or at a player to see their land. Drag to pan."
        }
        (false, true) => "Tap a country to read about it. Drag to pan, and pinch to zoom.",
    };
    ui.label(widgets::faint(text));
}

/// Tells of a country. `prospects` are those of the seat whose side the screen is on.
pub(super) fn country(
    ui: &mut Ui,
    scene: &BoardSceneItem<Grab>,
    country: CountryId,
    prospects: &Prospects,
    show: Show,
) {
    let view = scene.view();
    let Some(owner) = view.owner(country) else {
        ui.label(widgets::strong("Mountains"));
        ui.label(widgets::faint("Nobody can own or cross them."));
        return;
    };
    let mut title = name(view.map(), country);
    if show == Show::Ids {
        title = format!("{title} #{country}");
    }
    ui.horizontal(|ui| {
        emblem::show(ui, owner, scene.colour(owner));
        ui.label(widgets::strong(title));
        ui.add(Label::new(widgets::faint(scene.name(owner))).truncate());
    });
    let lines = if show == Show::Ids {
        exact_figures(view, country).map(widgets::faint)
    } else {
        let outlook = outlook(ui, scene, country, owner, prospects);
        [widgets::faint(strength(view, country)), outlook]
    };
    for line in lines {
        ui.add(Label::new(line).truncate());
    }
}

/// The figures that a robot goes by, under the names that the SDK gives them.
fn exact_figures(view: &GameView, country: CountryId) -> [String; 2] {
    [
        format!(
            "armies {:.2}, capacity {}",
            view.armies(country),
            view.capacity(country)
        ),
        format!(
            "need {:.2}, spare {:.2}",
            view.need(country),
            view.spare(country)
        ),
    ]
}

fn strength(view: &GameView, country: CountryId) -> String {
    let present = armies(view.armies(country).floor());
    let capacity = view.capacity(country);
    if view.armies(country) < capacity {
        format!("{present}, growing to {capacity}")
    } else {
        format!("{present}, no longer growing")
    }
}

/// What the country means to the player, or to a spectator.
fn outlook(
    ui: &Ui,
    scene: &BoardSceneItem<Grab>,
    country: CountryId,
    owner: PlayerId,
    prospects: &Prospects,
) -> RichText {
    let view = scene.view();
    let colours = theme::colours(ui.ctx());
    let me = scene
        .seating
        .me
        .filter(|&me| !view.is_out(me) && !view.is_over());
    let Some(me) = me else {
        return widgets::faint(if view.is_inland(country) {
            "Inland"
        } else {
            "On a border"
        });
    };
    if let Some(&rival) = prospects.dangers.get(&country) {
        widgets::faint(format!("{} can take it", scene.name(rival))).color(colours.bad)
    } else if prospects.is_win(country) {
        widgets::faint("You can take it").color(colours.good)
    } else if owner == me && view.spare(country) >= 1.0 {
        widgets::faint(format!(
            "Safe, with {} to spare",
            armies(view.spare(country))
        ))
    } else if owner == me {
        widgets::faint("Safe, with none to spare")
    } else if view.neighbours_of(me, country).next().is_some() {
        widgets::faint("Too strong for you to take")
    } else {
        widgets::faint("Out of your reach")
    }
}
