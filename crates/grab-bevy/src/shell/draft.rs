//! A game that is being chosen: what the options form edits and the settings remember.

use grab_game::{Control, Game, Options, Preset, Rng, Seed};
use grab_match::Seat;
use grab_play::Playable;

use super::robots::Robots;
use super::services::Kit;
use crate::board::{Board, LineUp, OptionsOf};
use crate::store::Plan;
use crate::store::settings::Choices;

/// The label of the seed that random options are drawn from.
const RANDOM_OPTIONS: u64 = 1 << 32;
/// The most robots that random options seat against people.
const MOST_RANDOM_ROBOTS: u32 = 5;

/// Options and seats, which need not be valid yet.
pub(crate) struct Draft<B: Board> {
    /// The options.
    pub options: OptionsOf<B>,
    /// Whether options and the number of robots are drawn from the seed instead.
    pub random: bool,
    /// Who sits where.
    pub seats: Vec<Seat>,
    /// The seed.
    pub seed: Seed,
}

impl<B: Board> Draft<B> {
    /// The default game: one person against the usual line-up.
    pub(crate) fn usual(kit: &Kit) -> Self {
        let mut draft = Self {
            options: Default::default(),
            random: false,
            seats: vec![Seat::human("")],
            seed: Seed::default(),
        };
        let seats = OptionsOf::<B>::presets()
            .first()
            .map_or(*B::Game::SEATS.start(), |preset| preset.seats);
        draft
            .seats
            .extend((0..seats - 1).map(|place| kit.robots.usual::<B>(place)));
        draft.reseed();
        draft
    }

    /// What was chosen last, with a new seed. Whatever of it no longer holds has its default.
    pub(crate) fn remembered(kit: &Kit) -> Self {
        let mut draft = Self::usual(kit);
        let Some(choices) = kit.settings.games.get(B::Game::NAME) else {
            return draft;
        };
        if B::Game::SEATS.contains(&choices.seats.len()) {
            let is_gone = |seat: &Seat| {
                seat.control == Control::Robot && kit.robots.entrant(B::Game::KIND, seat).is_err()
            };
            let kept = |seat: &Seat| {
                if is_gone(seat) {
                    reseated(seat, kit.robots.usual::<B>(0))
                } else {
                    seat.clone()
                }
            };
            draft.seats = choices.seats.iter().map(kept).collect();
        }
        let usable = |(name, value): &(&String, &String)| {
            OptionsOf::<B>::field(name)
                .and_then(|it| it.parse(value))
                .is_ok()
        };
        let applied = draft
            .options
            .apply(&Vec::from_iter(choices.options.iter().filter(usable)));
        if applied
            .and_then(|()| draft.options.validate(draft.seats.len()))
            .is_err()
        {
            draft.options = Default::default();
        }
        draft.random = choices.random_options;
        draft
    }

    /// What the settings keep of it.
    pub(crate) fn choices(&self) -> Choices {
        let fields = OptionsOf::<B>::FIELDS
            .iter()
            .filter(|field| !B::FITTED_OPTIONS.contains(&field.name));
        let options = fields
            .map(|field| (field.name.to_owned(), field.show(&self.options)))
            .collect();
        Choices {
            options,
            random_options: self.random,
            seats: self.seats.clone(),
        }
    }

    /// Draws another seed.
    pub(crate) fn reseed(&mut self) {
        // Without the system's randomness, games still differ by the time at which they begin.
        let clock = |_| Seed::from(jiff::Timestamp::now().as_nanosecond() as u64).derive(0);
        self.seed = grab_host::fresh_seed::<B::Game>().unwrap_or_else(clock);
    }

    /// Takes a preset's options and number of seats.
    pub(crate) fn take_preset(&mut self, preset: &Preset<OptionsOf<B>>, robots: &Robots) {
        (self.options, self.random) = (preset.options.clone(), false);
        resize::<B>(&mut self.seats, preset.seats, robots);
    }

    /// The seats with a line-up's robots in place of the present ones.
    pub(crate) fn lined_up(&self, line_up: &LineUp, robots: &Robots) -> Vec<Seat> {
        let mut seats = self.seats.clone();
        for (place, seat) in seats
            .iter_mut()
            .filter(|seat| seat.control == Control::Robot)
            .enumerate()
        {
            *seat = reseated(seat, robots.of_line_up::<B>(line_up, place));
        }
        seats
    }

    /// The game, shaped to the window.
    pub(crate) fn plan(&self, kit: &Kit) -> Plan<B::Game> {
        let (mut options, mut seats) = (self.options.clone(), self.seats.clone());
        if self.random {
            let mut rng = Rng::new(self.seed.derive(RANDOM_OPTIONS));
            let people = seats
                .iter()
                .filter(|seat| seat.control == Control::Human)
                .count();
            let count = people.max(1) + rng.between(1, MOST_RANDOM_ROBOTS) as usize;
            resize::<B>(
                &mut seats,
                count.clamp(*B::Game::SEATS.start(), *B::Game::SEATS.end()),
                &kit.robots,
            );
            options.randomize(seats.len(), &mut rng);
        }
        B::fit(&mut options, kit.aspect);
        Plan {
            options,
            seats,
            seed: self.seed,
        }
    }
}

/// Somebody else in a seat, which keeps its colour.
pub(crate) fn reseated(seat: &Seat, mut sitter: Seat) -> Seat {
    sitter.colour = seat.colour;
    sitter
}

/// Adds robots like the last one, or takes seats away, the robots' first.
fn resize<B: Board>(seats: &mut Vec<Seat>, count: usize, robots: &Robots) {
    let last_robot = |seats: &[Seat]| {
        seats
            .iter()
            .rposition(|seat| seat.control == Control::Robot)
    };
    while seats.len() > count {
        seats.remove(last_robot(seats).unwrap_or(seats.len() - 1));
    }
    let mut model =
        last_robot(seats).map_or_else(|| robots.usual::<B>(0), |last| seats[last].clone());
    model.colour = None;
    seats.resize(count, model);
}
