//! The games on which surrender is studied.

use grab_core::{Distribution, Grab, GrabOptions, Options, Rng, Seed};
use grab_match::Seat;
use grab_play::plan::Plan;

/// A kind of game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    /// The default options and four seats.
    Default,
    /// 40 to 60 countries and three seats, as the daily map has.
    Daily,
    /// 20 to 40 countries, two to four seats and any distribution.
    Small,
    /// 7 to 16 seats with 3 to 10 countries each, and any distribution.
    Crowd,
    /// What "random options" draws, for two to six seats.
    Random,
    /// Rules from anywhere in their ranges, on 20 to 120 countries with two to six seats.
    Odd,
    /// 170 to 330 countries, four to ten seats and any distribution.
    Large,
}

impl Setting {
    pub(crate) const ALL: [Setting; 7] = [
        Self::Default,
        Self::Daily,
        Self::Small,
        Self::Crowd,
        Self::Random,
        Self::Odd,
        Self::Large,
    ];

    /// Draws a game of this kind against robots that take the seats in turn, from any one of them on.
    pub(crate) fn draw(self, robots: &[&str], seed: Seed) -> Plan<Grab> {
        let rng = &mut Rng::new(seed.derive(0));
        let mut options = GrabOptions::default();
        let seat_count = match self {
            Self::Default => 4,
            Self::Daily => 3,
            Self::Small => rng.between(2, 4),
            Self::Crowd => rng.between(7, 16),
            Self::Random | Self::Odd => rng.between(2, 6),
            Self::Large => rng.between(4, 10),
        };
        let distribution = Distribution::ALL[rng.below(Distribution::ALL.len())];
        match self {
            Self::Default => {}
            Self::Daily => options.countries = rng.between(40, 60),
            Self::Small => {
                options.countries = rng.between(20, 40);
                options.distribution = distribution;
            }
            Self::Crowd => {
                options.countries = seat_count * rng.between(3, 10);
                options.distribution = distribution;
            }
            Self::Random => options.randomize(seat_count as usize, rng),
            Self::Odd => {
                options.countries = rng.between(20, 120);
                options.distribution = distribution;
                draw_odd_rules(&mut options, rng);
            }
            Self::Large => {
                options.countries = rng.between(170, 330);
                options.distribution = distribution;
            }
        }
        let mut seats = vec![Seat::human("")];
        let first = rng.below(robots.len());
        let names = robots
            .iter()
            .cycle()
            .skip(first)
            .take(seat_count as usize - 1);
        seats.extend(names.map(|name| Seat::robot(name)));
        Plan {
            options,
            seats,
            seed,
        }
    }
}

/// Each rule keeps its default about half the time, since people change only a few at once.
fn draw_odd_rules(options: &mut GrabOptions, rng: &mut Rng) {
    redraw(&mut options.mountains, &[0, 20, 35, 50], rng);
    redraw(&mut options.armies_in_biggest, &[10, 50, 200], rng);
    redraw(&mut options.growth, &[0.01, 0.03, 0.3, 0.5, 1.0], rng);
    redraw(&mut options.protection, &[0.0, 0.2, 1.0, 2.0, 10.0], rng);
    redraw(&mut options.attack, &[0.05, 0.15, 0.3, 0.7, 0.85, 1.0], rng);
    redraw(&mut options.benefit, &[0.1, 0.5, 2.0, 4.0, 10.0], rng);
}

fn redraw<T: Copy>(rule: &mut T, values: &[T], rng: &mut Rng) {
    if rng.chance(0.5) {
        *rule = values[rng.below(values.len())];
    }
}
