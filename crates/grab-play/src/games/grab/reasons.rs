//! Why a move is worth making, as far as the position shows it.

use grab_core::{CountryId, GameView, Move, MoveResult, PlayerId};

use super::effect::{Effect, armies};
use super::names::name;
use super::prospects::Prospects;
use crate::words::counted;

/// How many reasons a hint gives at most.
const MOST_REASONS: usize = 2;
/// A country is large from this many times the average size on.
const LARGE: f64 = 1.3;

/// Something true of a move that speaks for it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reason {
    /// It takes a rival's last country.
    KnocksOut,
    /// After a pass this country could be taken, and after the move it cannot.
    Guards(CountryId),
    /// It takes a large country, whose reward makes up for those who fall.
    LargeAndCheap { fallen: f64, reward: f64 },
    /// This many fewer countries have enemies afterwards.
    ShortensBorder(usize),
    /// After the move this country can be taken next turn, and after a pass it cannot.
    Prepares(CountryId),
    /// No rival can take the conquest back this round.
    CannotBeRetaken,
    /// It takes a country, for this reward.
    Conquers { reward: f64 },
    /// It brings these armies from inland to a country on the border.
    ManTheBorder(f64),
    /// It drains this country, which was full, so that it grows again.
    LetsGrow(CountryId),
    /// It brings these armies together.
    Masses(f64),
    /// It fails, but kills these defenders.
    WearsDown(f64),
    /// It is a pass, and no attack would win.
    NothingWins,
    /// It is a pass, and some of the player's countries are not full.
    Grows,
    /// It is a pass.
    Waits,
}

impl Reason {
    fn words(self, view: &GameView) -> String {
        let name = |country| name(view.map(), country);
        match self {
            Self::KnocksOut => "It knocks a rival out of the game.".to_owned(),
            Self::Guards(country) => {
                format!(
                    "It guards {}, which could be taken from you.",
                    name(country)
                )
            }
            Self::LargeAndCheap { fallen, reward } => format!(
                "It is a large country, and cheap: you lose {} and gain {}.",
                armies(fallen),
                armies(reward)
            ),
            Self::ShortensBorder(fewer) => format!(
                "It shortens your border by {}.",
                counted(fewer, "country", "countries")
            ),
            Self::Prepares(country) => {
                format!("It masses enough armies to take {} next.", name(country))
            }
            Self::CannotBeRetaken => "No rival can take it straight back.".to_owned(),
            Self::Conquers { reward } => format!("The conquest brings you {}.", armies(reward)),
            Self::ManTheBorder(count) => {
                format!("It brings {} from inland to the border.", armies(count))
            }
            Self::LetsGrow(country) => {
                format!("{} is full, and will grow again.", name(country))
            }
            Self::Masses(count) => format!("It adds {} to those there.", armies(count)),
            Self::WearsDown(count) => {
                format!(
                    "The attack fails, but costs the defender {}.",
                    armies(count)
                )
            }
            Self::NothingWins => "No attack would win now.".to_owned(),
            Self::Grows => "Your countries grow while you wait.".to_owned(),
            Self::Waits => "It keeps your armies where they stand.".to_owned(),
        }
    }
}

/// A legal move as an order to the player: "take Belora".
pub(super) fn order(view: &GameView, chosen: &Move) -> String {
    let name = |country| name(view.map(), country);
    match *chosen {
        Move::Pass => "pass".to_owned(),
        Move::Gather { target, .. } => format!("gather at {}", name(target)),
        Move::Attack { target, .. } if view.wins(chosen) => format!("take {}", name(target)),
        Move::Attack { target, .. } => format!("wear down {}", name(target)),
    }
}

/// What speaks for a move, in a sentence or two, if it is legal.
pub(super) fn explain(view: &GameView, chosen: &Move) -> Option<String> {
    let reasons = reasons(view, chosen)?;
    let weightiest = reasons.iter().take(MOST_REASONS);
    Some(Vec::from_iter(weightiest.map(|reason| reason.words(view))).join(" "))
}

/// The countries that the reasons for a move speak of by name.
pub fn mentioned(view: &GameView, chosen: &Move) -> Vec<CountryId> {
    let given = reasons(view, chosen)
        .into_iter()
        .flatten()
        .take(MOST_REASONS);
    let country = |reason| match reason {
        Reason::Guards(country) | Reason::Prepares(country) | Reason::LetsGrow(country) => {
            Some(country)
        }
        _ => None,
    };
    given.filter_map(country).collect()
}

/// The largest of some countries.
pub(super) fn largest(
    view: &GameView,
    countries: impl Iterator<Item = CountryId>,
) -> Option<CountryId> {
    countries.max_by_key(|&country| view.size(country))
}

/// A move, with how things stand after it and how they would after a pass.
struct Comparison<'a> {
    view: &'a GameView,
    after: GameView,
    effect: Effect,
    moved: Prospects,
    passed: Prospects,
}

/// At least one reason for a legal move, the weightiest first.
fn reasons(view: &GameView, chosen: &Move) -> Option<Vec<Reason>> {
    let Some(target) = chosen.target() else {
        return Some(for_passing(view));
    };
    let after = view.try_move(chosen).ok()?;
    let comparison = Comparison {
        view,
        effect: Effect::of(view, chosen)?,
        moved: Prospects::of(&after, view.me()),
        passed: Prospects::after(view, &Move::Pass)?,
        after,
    };
    let mut reasons = Vec::from_iter(comparison.guarded().map(Reason::Guards));
    match comparison.effect.result {
        MoveResult::Conquered { defender, .. } => {
            comparison.for_conquest(target, defender, &mut reasons);
        }
        MoveResult::Repelled { losses, .. } => reasons.insert(0, Reason::WearsDown(losses)),
        MoveResult::Gathered { armies } => comparison.for_gather(target, armies, &mut reasons),
        _ => {}
    }
    Some(reasons)
}

fn for_passing(view: &GameView) -> Vec<Reason> {
    let mut reasons = Vec::new();
    if Prospects::of(view, view.me()).wins.is_empty() {
        reasons.push(Reason::NothingWins);
    }
    if view.my_countries().all(|country| is_full(view, country)) {
        reasons.push(Reason::Waits);
    } else {
        reasons.push(Reason::Grows);
    }
    reasons
}

fn is_full(view: &GameView, country: CountryId) -> bool {
    view.armies(country) >= view.capacity(country)
}

impl Comparison<'_> {
    fn guarded(&self) -> Option<CountryId> {
        let endangered = self.passed.dangers.keys().copied();
        largest(
            self.view,
            endangered.filter(|&country| !self.moved.is_in_danger(country)),
        )
    }

    fn for_conquest(&self, target: CountryId, defender: PlayerId, reasons: &mut Vec<Reason>) {
        let view = self.view;
        if !view.is_out(defender) && self.after.is_out(defender) {
            reasons.insert(0, Reason::KnocksOut);
        }
        let fallen = self.effect.fallen;
        let reward = view.capacity(target) * view.rules().benefit;
        let average = view.map().land_size() as f64 / view.map().land().count() as f64;
        let is_bargain = f64::from(view.size(target)) >= LARGE * average && fallen <= reward;
        if is_bargain {
            reasons.push(Reason::LargeAndCheap { fallen, reward });
        }
        let border = view.my_border().count();
        let border_after = self.after.border_of(view.me()).count();
        if border_after < border {
            reasons.push(Reason::ShortensBorder(border - border_after));
        }
        if !self.moved.is_in_danger(target) {
            reasons.push(Reason::CannotBeRetaken);
        }
        if !is_bargain {
            reasons.push(Reason::Conquers { reward });
        }
    }

    fn for_gather(&self, target: CountryId, brought: f64, reasons: &mut Vec<Reason>) {
        let view = self.view;
        let opened = view
            .enemies(target)
            .filter(|&enemy| self.moved.is_win(enemy) && !self.passed.is_win(enemy));
        reasons.extend(largest(view, opened).map(Reason::Prepares));
        let sources = self.effect.chosen.sources().iter().copied();
        let inland = sources.clone().filter(|&source| view.is_inland(source));
        let from_inland: f64 = inland.map(|source| view.spare(source)).sum();
        if !view.is_inland(target) && from_inland >= 1.0 {
            reasons.push(Reason::ManTheBorder(from_inland));
        }
        let drained =
            sources.filter(|&source| is_full(view, source) && !is_full(&self.after, source));
        reasons.extend(largest(view, drained).map(Reason::LetsGrow));
        if reasons.is_empty() {
            reasons.push(Reason::Masses(brought));
        }
    }
}

#[cfg(test)]
mod tests {
    use grab_core::{Game, Grab, Rng, Scenario};

    use super::*;

    /// The reasons for a click in a row of countries, each given by its size, its owner and its armies.
    fn in_a_row(countries: &[(u32, u8, f64)], clicked: u16) -> Vec<Reason> {
        let mut scenario = Scenario::new(2);
        for &(size, owner, armies) in countries {
            scenario = scenario.country(size, owner, armies);
        }
        let borders = (1..countries.len() as u16).map(|id| (id - 1, id));
        let view = scenario.borders(borders).view().unwrap();
        reasons(&view, &view.click(CountryId(clicked)).unwrap()).unwrap()
    }

    #[test]
    fn a_large_country_is_called_cheap_only_if_it_pays_for_itself() {
        let against = |defenders| in_a_row(&[(5, 0, 60.0), (20, 1, defenders), (5, 1, 1.0)], 1);
        let bargain = Reason::LargeAndCheap {
            fallen: 6.0,
            reward: 20.0,
        };
        assert_eq!(against(3.0), [bargain, Reason::CannotBeRetaken]);
        assert_eq!(
            against(15.0),
            [Reason::CannotBeRetaken, Reason::Conquers { reward: 20.0 }]
        );
    }

    #[test]
    fn a_conquest_is_not_called_safe_if_it_can_be_taken_back() {
        assert_eq!(
            in_a_row(&[(20, 0, 9.0), (5, 1, 3.0), (20, 1, 80.0)], 1),
            [Reason::Conquers { reward: 5.0 }]
        );
    }

    #[test]
    fn taking_the_last_country_knocks_out_and_shortens_the_border() {
        let reasons = in_a_row(&[(20, 0, 20.0), (5, 1, 3.0), (20, 0, 20.0)], 1);
        assert_eq!(reasons[..2], [Reason::KnocksOut, Reason::ShortensBorder(2)]);
    }

    #[test]
    fn a_gather_guards_or_prepares_only_if_a_pass_would_not() {
        let gather =
            |inland, front, rival| in_a_row(&[(20, 0, inland), (20, 0, front), (20, 1, rival)], 1);
        assert_eq!(
            gather(10.0, 2.0, 18.0),
            [Reason::Guards(CountryId(1)), Reason::ManTheBorder(10.0)]
        );
        assert_eq!(
            gather(20.0, 15.0, 10.0),
            [
                Reason::Prepares(CountryId(2)),
                Reason::ManTheBorder(20.0),
                Reason::LetsGrow(CountryId(0))
            ]
        );
        assert_eq!(gather(2.0, 2.0, 18.0), [Reason::ManTheBorder(2.0)]);
        assert_eq!(gather(2.0, 40.0, 10.0), [Reason::ManTheBorder(2.0)]);
    }

    #[test]
    fn every_legal_move_has_a_reason_and_none_speaks_of_ids() {
        let mut game = Grab::example(5);
        let mut rng = Rng::new(5);
        for _ in 0..300 {
            let view = game.snapshot();
            let chosen = Grab::random_move(&view, &mut rng);
            let why = explain(&view, &chosen).unwrap();
            assert!(why.ends_with('.'), "{chosen}: {why}");
            assert!(!why.contains('#') && !order(&view, &chosen).contains('#'));
            for country in mentioned(&view, &chosen) {
                assert!(why.contains(&name(view.map(), country)), "{why}");
            }
            game.play(&chosen).unwrap();
        }
    }
}
