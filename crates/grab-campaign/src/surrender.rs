//! Measures how safe the robots' surrender is: a stand-in turns it down and plays on.

use grab_core::{Grab, Seed, View};
use grab_play::GameDetails;
use grab_play::games::grab::surrender::lead;
use grab_play::plan::Plan;

use crate::error::{Error, Result};
use crate::parallel;
use crate::sample::Setting;
use crate::stand_in::{Skill, StandIn};
use crate::trial::{PERSON, Trial};

/// The share of the offers that the leader must go on to win.
const PROMISE: f64 = 0.99;
/// Strategist is slow, so it leads only on maps of at most this many countries.
const STRATEGIST_COUNTRIES: u32 = 60;
/// Weak robots to grow fat on, and a strong one to face afterwards.
const MIXED: &[&str] = &["Champion", "Simple Robot", "Basic Robot"];
/// The games of each of the four line-ups and the mixed one, in each of [`Setting::ALL`]. Slow games are fewer.
const GAMES: [[u64; Setting::ALL.len()]; 5] = [
    [300, 1000, 1000, 300, 150, 500, 30],
    [1500, 3000, 3000, 600, 500, 1000, 100],
    [1200, 1000, 2000, 50, 10, 50, 3],
    [20, 250, 700, 30, 10, 40, 3],
    [10, 100, 200, 10, 5, 20, 3],
];

/// How a game ended for the stand-in.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Conquest,
    /// It was first at the round limit, where the rules let the ranking decide a game between robots.
    Adjudicated,
    Lost,
}

struct GameReport {
    fate: Fate,
    rounds: u32,
    /// The round of the first offer.
    offer: Option<u32>,
    greatest_lead: f64,
}

/// Prints a row for each line-up and setting. `percent` scales the number of games. A row is left out unless each word
/// in `only` names its line-up or its setting.
pub(crate) fn run(seed: u64, percent: u64, only: &[String]) -> Result {
    let line_ups = Grab::LINE_UPS
        .iter()
        .map(|line_up| (line_up.name, line_up.robots));
    let mut unsafe_rows = 0;
    let mut all = Vec::new();
    let mut row = 0;
    println!(
        "line-up setting   games  offers  on points  lost   won %  95 % interval  saved %  greatest lead lost"
    );
    for ((name, robots), counts) in line_ups.chain([("Mixed", MIXED)]).zip(GAMES) {
        let first_game = all.len();
        for (setting, count) in Setting::ALL.into_iter().zip(counts) {
            row += 1;
            let setting_name = format!("{setting:?}");
            let is_named = |word: &String| {
                word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&setting_name)
            };
            if !only.iter().all(is_named) {
                continue;
            }
            let numbers = Vec::from_iter(0..count * percent / 100);
            let games = parallel::map(&numbers, |&number| {
                let seed = Seed::from(seed).derive(row).derive(number);
                play(&setting.draw(robots, seed), number)
            });
            let games = games.into_iter().collect::<Result<Vec<_>>>()?;
            let tally = Tally::of(&games);
            println!("{name:7} {setting_name:8} {tally}");
            if (tally.won() as f64) < PROMISE * tally.offers as f64 {
                unsafe_rows += 1;
            }
            all.extend(games);
        }
        if all.len() > first_game {
            println!("{name:7} {:8} {}\n", "all", Tally::of(&all[first_game..]));
        }
    }
    if all.is_empty() {
        return Err(Error::NoRows);
    }
    if unsafe_rows > 0 {
        return Err(Error::UnsafeSurrender(unsafe_rows));
    }
    let tally = Tally::of(&all);
    println!(
        "The leader won {} of the {} games in which the robots offered to give up.",
        tally.won(),
        tally.offers
    );
    Ok(())
}

/// Champions think in full only from the offer on. That is far quicker, and lets weaker leaders get there too.
fn play(plan: &Plan<Grab>, number: u64) -> Result<GameReport> {
    let mut trial = Trial::new(plan)?;
    trial.hurry_champions();
    let mut stand_in = StandIn::new(leader(plan, number), plan.seed.derive(1));
    let mut offer = None;
    let mut greatest_lead = 0.0_f64;
    while !trial.is_conquered()
        && !trial.is_hopeless()
        && trial.view().round() <= plan.options.round_limit
    {
        greatest_lead = greatest_lead.max(lead(trial.view(), PERSON).unwrap_or(0.0));
        if offer.is_none() && trial.is_offered() {
            offer = Some(trial.view().round());
            trial.restore_champions()?;
        }
        let chosen = stand_in.choose(trial.view());
        trial.play(chosen)?;
    }
    let fate = if trial.is_conquered() {
        Fate::Conquest
    } else if trial.view().ranking()[0].player == PERSON {
        Fate::Adjudicated
    } else {
        Fate::Lost
    };
    Ok(GameReport {
        fate,
        rounds: trial.view().round(),
        offer,
        greatest_lead,
    })
}

/// Who sits in the person's seat in the game with this number.
fn leader(plan: &Plan<Grab>, number: u64) -> Skill {
    if number.is_multiple_of(10) && plan.options.countries <= STRATEGIST_COUNTRIES {
        Skill::Strategist
    } else {
        [Skill::Basic, Skill::Tactician, Skill::Instinct][number as usize % 3]
    }
}

#[derive(Default)]
struct Tally {
    games: usize,
    offers: usize,
    /// The offers after which the leader won without a conquest.
    adjudicated: usize,
    /// The offers after which the leader lost.
    lost: usize,
    /// The rounds of all games that the stand-in won by conquest.
    rounds: u32,
    /// Those of them that came after an offer.
    rounds_saved: u32,
    /// A threshold above this would have had no loss.
    greatest_lead_lost: f64,
}

impl Tally {
    fn of(games: &[GameReport]) -> Self {
        let mut tally = Self::default();
        for game in games {
            tally.games += 1;
            match game.fate {
                Fate::Conquest => tally.rounds += game.rounds,
                Fate::Adjudicated => {}
                Fate::Lost => {
                    tally.greatest_lead_lost = tally.greatest_lead_lost.max(game.greatest_lead)
                }
            }
            let Some(offer) = game.offer else { continue };
            tally.offers += 1;
            match game.fate {
                Fate::Conquest => tally.rounds_saved += game.rounds - offer,
                Fate::Adjudicated => tally.adjudicated += 1,
                Fate::Lost => tally.lost += 1,
            }
        }
        tally
    }

    fn won(&self) -> usize {
        self.offers - self.lost
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:6} {:7}", self.games, self.offers)?;
        if self.offers == 0 {
            return Ok(());
        }
        let [low, high] = interval(self.won(), self.offers);
        write!(
            f,
            " {:10} {:5} {:7.2} {:5.1} to {:5.1} {:8.0} {:19.2}",
            self.adjudicated,
            self.lost,
            100.0 * self.won() as f64 / self.offers as f64,
            100.0 * low,
            100.0 * high,
            100.0 * f64::from(self.rounds_saved) / f64::from(self.rounds.max(1)),
            self.greatest_lead_lost,
        )
    }
}

/// Wilson's 95 % interval for a share.
fn interval(won: usize, games: usize) -> [f64; 2] {
    const Z: f64 = 1.96;
    let won = won as f64;
    let games = games as f64;
    let middle = won + Z * Z / 2.0;
    let spread = Z * (won * (games - won) / games + Z * Z / 4.0).sqrt();
    [middle - spread, middle + spread].map(|end| end / (games + Z * Z))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_of_fifty_in_a_hundred_is_the_known_one() {
        assert_eq!(
            interval(50, 100).map(|end| (1000.0 * end).round()),
            [404.0, 596.0]
        );
    }

    #[test]
    fn only_games_with_an_offer_count_against_it_and_all_conquests_count_as_rounds() {
        let game = |fate, offer| GameReport {
            fate,
            rounds: 100,
            offer,
            greatest_lead: 0.0,
        };
        let tally = Tally::of(&[
            game(Fate::Conquest, Some(60)),
            game(Fate::Conquest, None),
            game(Fate::Lost, Some(30)),
            game(Fate::Lost, None),
        ]);
        assert_eq!([tally.offers, tally.won()], [2, 1]);
        assert_eq!([tally.rounds, tally.rounds_saved], [200, 40]);
    }

    #[test]
    fn on_daily_maps_every_leader_wins_after_the_offer_and_a_third_of_the_rounds_is_saved() {
        let game = |number: u64| {
            let plan = Setting::Daily.draw(&["Basic Robot"], Seed::from(number));
            play(&plan, number).unwrap()
        };
        let tally = Tally::of(&Vec::from_iter((0..300).map(game)));
        assert!(tally.offers > 200 && tally.lost == 0, "{tally}");
        assert!(3 * tally.rounds_saved >= tally.rounds, "{tally}");
    }
}
