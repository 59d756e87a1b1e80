//! What a board shows in this frame, for the tests of the whole client.

use bevy::prelude::*;
use grab_play::games::grab::rules::{CountryId, GameView, PlayerId};

use super::finale::Finale;
use super::looks::Looks;
use super::moments::{Banner, Blast};

/// A country's owner and armies, unless it is a mountain.
pub(crate) type Holder = Option<(PlayerId, u32)>;

/// The countries as a board has painted and numbered them.
pub(crate) fn countries(world: &World, board: Entity) -> Vec<Holder> {
    let looks = world.get::<Looks>(board).unwrap();
    let countries = looks.paints.iter().zip(&looks.figures);
    countries
        .map(|(&[.., owner], figure)| figure.map(|figure| (PlayerId(owner), figure.value)))
        .collect()
}

/// The countries as they are in a position.
pub(crate) fn truth(view: &GameView) -> Vec<Holder> {
    let holder = |country| Some((view.owner(country)?, view.armies(country) as u32));
    view.map().countries().map(holder).collect()
}

/// The countries that are marked as just lost.
pub(crate) fn shocks(world: &mut World) -> Vec<CountryId> {
    let mut countries = Vec::new();
    for blast in world.query::<&Blast>().iter(world) {
        if let Blast::Shock(country) = blast {
            countries.push(*country);
        }
    }
    countries
}

/// The seats whose knockout a banner tells of.
pub(crate) fn banners(world: &mut World) -> Vec<PlayerId> {
    let mut banners = world.query::<&Banner>();
    banners.iter(world).map(|banner| banner.0).collect()
}

/// For each finale, whose colour spreads.
pub(crate) fn finales(world: &mut World) -> Vec<Option<PlayerId>> {
    let mut finales = world.query::<&Finale>();
    finales.iter(world).map(|finale| finale.winner).collect()
}
