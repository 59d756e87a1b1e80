//! A game that is being chosen: what the options form edits and the settings remember.

use grab_game::{Control, Options, Preset, Rng, Seed};
use grab_match::{Colour, Seat};

use crate::details::{GameDetails, LineUp};
use crate::plan::Plan;
use crate::platform::{PlatformError, Robots};
use crate::players;
use crate::settings::Choices;

/// The label of the seed that random options are drawn from.
const RANDOM_OPTIONS: u64 = 1 << 32;
/// The most robots that random options seat against people.
const MOST_RANDOM_ROBOTS: u32 = 5;

/// Options and seats, which need not be valid yet.
#[derive(Clone)]
pub struct Draft<G: GameDetails> {
    /// The options.
    pub options: G::Options,
    /// Whether options and the number of robots are drawn from the seed instead.
    pub is_random: bool,
    /// Who sits where.
    pub seats: Vec<Seat>,
    /// The seed.
    pub seed: Seed,
}

impl<G: GameDetails> Draft<G> {
    /// The default game: one person against the usual line-up.
    pub fn usual(robots: &dyn Robots<G>, seed: Seed) -> Self {
        let count = G::Options::presets()
            .first()
            .map_or(*G::SEATS.start(), |preset| preset.seats);
        let mut seats = vec![Seat::human("")];
        seats.extend((0..count - 1).map(|index| robots.usual(index)));
        Self {
            options: G::Options::default(),
            is_random: false,
            seats,
            seed,
        }
    }

    /// The game for someone who has chosen no options yet.
    pub fn first(robots: &dyn Robots<G>, seed: Seed) -> Self {
        let mut draft = Self::usual(robots, seed);
        let mut presets = G::Options::presets().into_iter();
        if let Some(preset) = presets.find(|preset| Some(preset.name) == G::FIRST_PRESET) {
            draft.take_preset(&preset, robots);
        }
        draft
    }

    /// What was chosen last, if anything was. Whatever of it no longer holds has its default.
    pub fn remembered(choices: Option<&Choices>, robots: &dyn Robots<G>, seed: Seed) -> Self {
        let Some(choices) = choices else {
            return Self::first(robots, seed);
        };
        let mut draft = Self::usual(robots, seed);
        draft.is_random = choices.random_options;
        if G::SEATS.contains(&choices.seats.len()) {
            draft.seats.clone_from(&choices.seats);
            for seat in &mut draft.seats {
                if robots.is_missing(seat) {
                    reseat(seat, robots.usual(0));
                }
            }
        }
        let usable: Vec<_> = choices
            .options
            .iter()
            .filter(|(name, value)| {
                G::Options::field(name)
                    .and_then(|field| field.parse(value))
                    .is_ok()
            })
            .collect();
        if draft.options.apply(&usable).is_err()
            || draft.options.validate(draft.seats.len()).is_err()
        {
            draft.options = G::Options::default();
        }
        draft
    }

    /// What the settings keep of it.
    pub fn choices(&self) -> Choices {
        let options = G::offered_fields()
            .map(|field| (field.name.to_owned(), field.show(&self.options)))
            .collect();
        Choices {
            options,
            random_options: self.is_random,
            seats: self.seats.clone(),
        }
    }

    /// Checks that it is a game that can be played.
    ///
    /// # Errors
    /// If the options do not suit the seats, or a robot cannot be launched or does not know their rules.
    pub fn check(&self, robots: &dyn Robots<G>) -> Result<(), PlatformError> {
        if self.is_random {
            // Random options turn on no rules that the default ones lack.
            return robots.check_all(&self.seats, &G::Options::default());
        }
        self.options.validate(self.seats.len())?;
        robots.check_all(&self.seats, &self.options)
    }

    /// Takes a preset's options and number of seats.
    pub fn take_preset(&mut self, preset: &Preset<G::Options>, robots: &dyn Robots<G>) {
        self.options = preset.options.clone();
        self.is_random = false;
        self.resize(preset.seats, robots);
    }

    /// Adds a robot: the next of a line-up that was chosen in place of the usual one, or else the default robot.
    pub fn add_robot(&mut self, robots: &dyn Robots<G>) {
        let usual = &G::LINE_UPS[G::USUAL_LINE_UP];
        let line_up = self.line_up(robots);
        self.seats.push(robots.default_seat());
        if let Some(line_up) = line_up
            && line_up.name != usual.name
        {
            self.seats = self.lined_up(line_up, robots);
        }
    }

    /// Takes a seat away.
    pub fn remove_seat(&mut self, index: usize, robots: &dyn Robots<G>) {
        self.keeping_line_up(robots, |seats| {
            seats.remove(index);
        });
    }

    /// Gives a seat to a person.
    pub fn seat_person(&mut self, index: usize, robots: &dyn Robots<G>) {
        self.keeping_line_up(robots, |seats| reseat(&mut seats[index], Seat::human("")));
    }

    /// Gives every person's seat to a robot.
    pub fn unseat_people(&mut self, robots: &dyn Robots<G>) {
        self.keeping_line_up(robots, |seats| {
            for seat in seats {
                if seat.control == Control::Human {
                    reseat(seat, robots.usual(0));
                }
            }
        });
    }

    /// Gives a seat a colour. A seat that has just that colour gets this one's in exchange, and one whose colour is
    /// only like it gets a free one.
    pub fn set_colour(&mut self, index: usize, picked: Colour) {
        let shown = players::colours::<G>(&self.seats);
        for (other, seat) in self.seats.iter_mut().enumerate() {
            if shown[other] == picked {
                players::set_colour(seat, shown[index]);
            } else if players::are_alike(players::colour::<G>(seat, other), picked) {
                seat.colour = None;
            }
        }
        players::set_colour(&mut self.seats[index], picked);
    }

    /// The line-up that the robots make, if they make one.
    fn line_up(&self, robots: &dyn Robots<G>) -> Option<&'static LineUp> {
        last_robot(&self.seats)?;
        G::LINE_UPS
            .iter()
            .find(|line_up| self.lined_up(line_up, robots) == self.seats)
    }

    /// The seats with a line-up's robots in place of the present ones.
    pub fn lined_up(&self, line_up: &LineUp, robots: &dyn Robots<G>) -> Vec<Seat> {
        let mut seats = self.seats.clone();
        let robot_seats = seats
            .iter_mut()
            .filter(|seat| seat.control == Control::Robot);
        for (index, seat) in robot_seats.enumerate() {
            reseat(seat, robots.of_line_up(line_up, index));
        }
        seats
    }

    /// The game, shaped to a board of this width over height.
    pub fn plan(&self, robots: &dyn Robots<G>, aspect: f32) -> Plan<G> {
        let mut plan = Plan::<G> {
            options: self.options.clone(),
            seats: self.seats.clone(),
            seed: self.seed,
        };
        if self.is_random {
            let mut rng = Rng::new(self.seed.derive(RANDOM_OPTIONS));
            let people = self
                .seats
                .iter()
                .filter(|seat| seat.control == Control::Human)
                .count();
            let count = people.max(1) + rng.between(1, MOST_RANDOM_ROBOTS) as usize;
            let count = count.clamp(*G::SEATS.start(), *G::SEATS.end());
            let mut resized = self.clone();
            resized.resize(count, robots);
            plan.seats = resized.seats;
            plan.options.randomize(count, &mut rng);
        }
        players::settle_colours::<G>(&mut plan.seats);
        G::fit(&mut plan.options, aspect);
        plan
    }

    /// Changes the seats. If the robots made a line-up before, they make it again.
    fn keeping_line_up(&mut self, robots: &dyn Robots<G>, change: impl FnOnce(&mut Vec<Seat>)) {
        let line_up = self.line_up(robots);
        change(&mut self.seats);
        if let Some(line_up) = line_up {
            self.seats = self.lined_up(line_up, robots);
        }
    }

    /// Adds robots like the last one, or takes seats away, the robots' first.
    fn resize(&mut self, count: usize, robots: &dyn Robots<G>) {
        self.keeping_line_up(robots, |seats| {
            while seats.len() > count {
                seats.remove(last_robot(seats).unwrap_or(seats.len() - 1));
            }
            let mut model = match last_robot(seats) {
                Some(last) => seats[last].clone(),
                None => robots.usual(0),
            };
            model.colour = None;
            seats.resize(count, model);
        });
    }
}

/// Gives a seat to somebody else. It keeps its colour.
pub fn reseat(seat: &mut Seat, sitter: Seat) {
    let colour = seat.colour;
    *seat = sitter;
    seat.colour = colour;
}

fn last_robot(seats: &[Seat]) -> Option<usize> {
    seats
        .iter()
        .rposition(|seat| seat.control == Control::Robot)
}
