//! The referee.

use std::ops::RangeInclusive;
use std::sync::Arc;

use grab_game::{Control, Game, Invalid, Options, PlayerId, Rng, Seed, View};

use crate::board::Board;
use crate::position::{Position, Progress, check_holdings};
use crate::{
    BasicPolicy, CountryId, GameView, GrabOptions, IllegalMove, Move, Setup, generate, limits,
};

/// A game of Grab in progress. Nothing in it is hidden, so its [`view`](Game::view) shows all of it.
///
/// ```
/// use grab_core::{Control, Game, Grab, GrabOptions, Move, PlayerId, View};
///
/// let mut game = Grab::new(&GrabOptions::default(), &[Control::Human, Control::Robot], 7)?;
/// game.play(&Move::Pass)?;
/// assert_eq!(game.view().turn(), Some(PlayerId(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Grab {
    view: GameView,
}

impl Grab {
    /// Draws a starting position and starts the game.
    ///
    /// # Errors
    /// If the options are out of range or do not suit the number of seats.
    pub fn new(
        options: &GrabOptions,
        seats: &[Control],
        seed: impl Into<Seed>,
    ) -> Result<Grab, Invalid> {
        let seed = seed.into();
        Grab::start(options, &Grab::setup(options, seats, seed)?, seats, seed)
    }

    /// The opening of a game between four robots with the default options, for examples and tests.
    pub fn example(seed: u64) -> Grab {
        Grab::new(&GrabOptions::default(), &[Control::Robot; 4], seed)
            .expect("the default options suit four seats")
    }

    /// The present position, to keep while the game goes on.
    pub fn snapshot(&self) -> GameView {
        self.view.clone()
    }

    pub(crate) fn at(position: Position) -> Grab {
        Grab {
            view: GameView(Arc::new(position)),
        }
    }
}

impl Game for Grab {
    const NAME: &'static str = "grab";
    const TITLE: &'static str = "Grab";
    const SEATS: RangeInclusive<usize> = limits::SEATS;
    const GENERATOR: u32 = 1;
    const SECRET_SEED: bool = false;

    type Options = GrabOptions;
    type Setup = Setup;
    type Move = Move;
    type Illegal = IllegalMove;
    type View = GameView;

    fn setup(options: &GrabOptions, seats: &[Control], seed: Seed) -> Result<Setup, Invalid> {
        options.validate(seats.len())?;
        Ok(generate::setup(options, seats, &mut Rng::new(seed)))
    }

    fn start(
        options: &GrabOptions,
        setup: &Setup,
        seats: &[Control],
        _seed: Seed,
    ) -> Result<Self, Invalid> {
        options.validate(seats.len())?;
        let found = setup.countries.len();
        let wanted = options.countries;
        if found != wanted as usize {
            return Err(Invalid::new(format!(
                "the set-up has {found} countries, but the options say {wanted}"
            )));
        }
        let position = setup.position(
            options.rules(),
            seats.len(),
            Progress::opening(seats.iter().copied()),
        )?;
        let landless = PlayerId::all(seats.len()).filter(|&seat| position.is_out(seat));
        Invalid::unless_empty(
            landless.map(|seat| format!("seat {seat} starts without a country")),
        )?;
        position.map.check_connected()?;
        setup.check_shapes()?;
        Ok(Grab::at(position))
    }

    #[inline]
    fn view(&self) -> &GameView {
        &self.view
    }

    #[inline]
    fn play(&mut self, chosen: &Move) -> Result<(), IllegalMove> {
        self.view.edit().play(chosen)?;
        Ok(())
    }

    #[inline]
    fn fallback(&self) -> Move {
        Move::Pass
    }

    #[inline]
    fn forced_move(view: &GameView) -> Option<Move> {
        view.is_out(view.me()).then_some(Move::Pass)
    }

    fn resign(&mut self, seat: PlayerId) {
        self.view.edit().resign(seat);
    }

    fn hand_over(&mut self, seat: PlayerId, control: Control) {
        self.view.edit().hand_over(seat, control);
    }

    /// Half the time a sensible move, so that games get somewhere; else any target, from any sources in any order.
    fn random_move(view: &GameView, rng: &mut Rng) -> Move {
        if rng.chance(0.5) {
            return BasicPolicy::default().plan(view);
        }
        let target = CountryId(rng.below(view.map().country_count()) as u16);
        let mut sources = Vec::from_iter(view.my_neighbours(target));
        if sources.is_empty() {
            return Move::Pass;
        }
        rng.shuffle(&mut sources);
        sources.truncate(1 + rng.below(sources.len()));
        if view.is_mine(target) {
            Move::gather(target, sources)
        } else {
            Move::attack(target, sources)
        }
    }

    fn check(&self) -> Result<(), Invalid> {
        let view = &self.view;
        let board = &self.view.0.board;
        let map = view.map();
        let seats = view.seats();
        map.check()?;
        map.check_connected()?;
        let holdings = map
            .countries()
            .map(|country| (view.owner(country), view.armies(country)));
        check_holdings(map, seats, holdings)?;
        let mut problems = Vec::new();
        if *board != Board::new(map, seats, board.owners.clone(), board.armies.clone()) {
            problems.push("the borders do not follow from the owners".to_owned());
        }
        for standing in view.ranking() {
            let should_be_out = standing.resigned || standing.countries == 0;
            if standing.out_in_round.is_some() != should_be_out {
                problems.push(format!(
                    "seat {} is wrongly in or out of the game",
                    standing.player
                ));
            }
        }
        Invalid::unless_empty(problems)
    }
}
