//! The referee's side of a game: the view, and the dice that nobody may see.

use std::ops::RangeInclusive;
use std::sync::Arc;

use grab_game::{Control, Game, Invalid, Options, PlayerId, Rng, Seed, View};

use crate::{
    Action, ArchipelagoFixed, ArchipelagoFrame, ArchipelagoOptions, ArchipelagoSetup,
    ArchipelagoView, Chart, ChartKind, Condition, IllegalAction, Pirate, Ship, ShipKind, Team,
};

// Set-up and play each draw from a one-way derivative of the seed, so neither tells anything about the other. The
// labels are far from those that robots' seeds are derived with.
const SETUP_LABEL: u64 = u64::from_be_bytes(*b"arch:map");
const PLAY_LABEL: u64 = u64::from_be_bytes(*b"arch:sea");

/// A game of Archipelago. See the [crate's front page](crate) for an example.
#[derive(Clone)]
pub struct Archipelago {
    view: ArchipelagoView,
    dice: Rng,
}

impl Archipelago {
    /// Sets up a game and starts it.
    ///
    /// # Errors
    /// If the options are out of range.
    pub fn new(options: &ArchipelagoOptions, seed: impl Into<Seed>) -> Result<Self, Invalid> {
        let seats = [Control::Robot; Team::ALL.len()];
        let seed = seed.into();
        Self::start(options, &Self::setup(options, &seats, seed)?, &seats, seed)
    }
}

impl Game for Archipelago {
    const NAME: &'static str = "archipelago";
    const TITLE: &'static str = "Archipelago";
    const SEATS: RangeInclusive<usize> = Team::ALL.len()..=Team::ALL.len();
    const GENERATOR: u32 = 1;
    const SECRET_SEED: bool = true;

    type Options = ArchipelagoOptions;
    type Setup = ArchipelagoSetup;
    type Move = Action;
    type Illegal = IllegalAction;
    type View = ArchipelagoView;

    fn setup(
        options: &ArchipelagoOptions,
        seats: &[Control],
        seed: Seed,
    ) -> Result<ArchipelagoSetup, Invalid> {
        options.validate(seats.len())?;
        let mut rng = Rng::new(seed.derive(SETUP_LABEL));
        let map = Arc::new(match options.chart {
            ChartKind::Classic => Chart::classic(&mut rng),
            ChartKind::Random => Chart::random(&mut rng),
        });
        let mut order = Team::ALL;
        rng.shuffle(&mut order);
        Ok(ArchipelagoSetup { map, order })
    }

    fn start(
        options: &ArchipelagoOptions,
        setup: &ArchipelagoSetup,
        seats: &[Control],
        seed: Seed,
    ) -> Result<Self, Invalid> {
        options.validate(seats.len())?;
        if options.chart == ChartKind::Classic {
            setup.map.check_classic()?;
        }
        let mut frame =
            ArchipelagoFrame::empty(setup.order[0], setup.map.islands().iter().collect());
        frame
            .ships
            .extend(Team::ALL.map(|team| Ship::new(team, ShipKind::Catamaran, team.berth())));
        let lairs = Pirate::LAIRS.into_iter().take(options.pirates.into());
        frame.pirates.extend(lairs.map(|at| Pirate {
            at,
            condition: Condition::Sound,
        }));
        let fixed = ArchipelagoFixed {
            map: Arc::clone(&setup.map),
            order: setup.order,
            options: *options,
        };
        let mut view = ArchipelagoView::assemble(&fixed, frame)?;
        let mut dice = Rng::new(seed.derive(PLAY_LABEL));
        view.begin_round(&mut dice);
        Ok(Archipelago { view, dice })
    }

    fn view(&self) -> &ArchipelagoView {
        &self.view
    }

    fn play(&mut self, chosen: &Action) -> Result<(), IllegalAction> {
        self.view.play(chosen, &mut self.dice)
    }

    fn fallback(&self) -> Action {
        Action::EndTurn
    }

    fn resign(&mut self, seat: PlayerId) {
        if let Some(team) = Team::in_seat(seat) {
            self.view.resign(team, &mut self.dice);
        }
    }

    fn random_move(view: &ArchipelagoView, rng: &mut Rng) -> Action {
        crate::random::action(view, rng)
    }

    fn check(&self) -> Result<(), Invalid> {
        self.view.audit()
    }
}
