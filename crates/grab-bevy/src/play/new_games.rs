//! What a new game is made from: the robots, a seed, the remembered options and the window's shape.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_game::Seed;
use grab_play::draft::Draft;
use grab_play::opening::Opener;
use grab_play::plan::Plan;
use grab_play::platform::Robots;
use grab_play::settings::Choices;
use grab_play::{GameKind, Playable};

use crate::frame::{GameClock, WindowWaker};
use crate::storage::UserSettings;
use crate::ui::{Egui, layout};

/// The robots that can be seated in a game. The platform keeps it up to date.
#[derive(Resource, Deref)]
pub(crate) struct AvailableRobots<G: Playable>(pub Arc<dyn Robots<G>>);

/// Draws the seed of a new game.
#[derive(Resource)]
pub(crate) struct FreshSeeds(pub fn(GameKind) -> Seed);

/// What the command line chose. It stands in for the remembered options until others are applied, and is not saved.
#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct GivenChoices(pub BTreeMap<GameKind, Choices>);

/// Makes drafts and plans of a game, and the [`Opener`] that starts them.
#[derive(SystemParam)]
pub(crate) struct NewGames<'w, G: Playable> {
    /// The player's settings.
    pub settings: ResMut<'w, UserSettings>,
    robots: Res<'w, AvailableRobots<G>>,
    given: ResMut<'w, GivenChoices>,
    seeds: Res<'w, FreshSeeds>,
    clock: Res<'w, GameClock>,
    waker: Res<'w, WindowWaker>,
    egui: Res<'w, Egui>,
}

impl<G: Playable> NewGames<'_, G> {
    /// The robots that can be seated.
    pub(crate) fn robots(&self) -> &dyn Robots<G> {
        &*self.robots.0
    }

    /// Another seed.
    pub(crate) fn seed(&self) -> Seed {
        (self.seeds.0)(G::KIND)
    }

    /// The width over the height of a live game's board.
    pub(crate) fn aspect(&self) -> f32 {
        layout::present_board_aspect(&self.egui, self.settings.panel)
    }

    /// The default game.
    pub(crate) fn usual(&self) -> Draft<G> {
        Draft::usual(self.robots(), self.seed())
    }

    /// The game for someone who has chosen no options.
    pub(crate) fn first(&self) -> Draft<G> {
        Draft::first(self.robots(), self.seed())
    }

    /// What was chosen last, with a new seed.
    pub(crate) fn remembered(&self) -> Draft<G> {
        let choices = self
            .given
            .get(&G::KIND)
            .or(self.settings.games.get(G::NAME));
        Draft::remembered(choices, self.robots(), self.seed())
    }

    /// Makes a draft the one that was chosen last.
    pub(crate) fn remember(&mut self, draft: &Draft<G>) {
        self.given.remove(&G::KIND);
        self.settings
            .games
            .insert(G::NAME.to_owned(), draft.choices());
    }

    /// A draft's game, shaped to the window.
    pub(crate) fn plan(&self, draft: &Draft<G>) -> Plan<G> {
        draft.plan(self.robots(), self.aspect())
    }

    /// What a task needs to open a game.
    pub(crate) fn opener(&self) -> Opener<G> {
        Opener {
            robots: Arc::clone(&self.robots),
            clock: Arc::clone(&self.clock),
            waker: self.waker.0.clone(),
            player_name: self.settings.player_name.clone(),
        }
    }
}
