//! When beaten robots offer to give up. `cargo xtask campaign surrender` measures how safe these numbers are.

use grab_core::{Control, GameView, PlayerId, Rules, View};
use grab_match::Seat;

/// Nobody gives up in these first rounds, however uneven the deal.
const OPENING_ROUNDS: u32 = 10;
/// A map with fewer countries than this is played to its end, which is never far off.
const FEWEST_COUNTRIES: usize = 20;
/// The least share of the land that the leader must hold.
const LEAST_LAND: f64 = 0.5;
/// On a map with more countries than this, a lead is slower to tell.
const LARGE_MAP: usize = 160;
/// How much more of a lead a large map takes.
const LARGE_MAP_MARGIN: f64 = 0.1;
/// The lead that it takes under odd rules, against any robot.
const ODD_RULES_LEAD: f64 = 0.8;

/// Whether all the robots that still play would give up to `leader`.
pub(super) fn is_offered(view: &GameView, leader: PlayerId, seats: &[Seat]) -> bool {
    if view.is_over() || view.is_out(leader) {
        return false;
    }
    let mut needed = 0.0_f64;
    for rival in rivals(view, leader) {
        match seats.get(rival.index()) {
            Some(seat) if seat.control == Control::Robot => {
                needed = needed.max(lead_that_beats(&seat.name))
            }
            _ => return false,
        }
    }
    if are_odd(view.rules()) {
        needed = ODD_RULES_LEAD;
    } else if view.map().country_count() > LARGE_MAP {
        needed += LARGE_MAP_MARGIN;
    }
    lead(view, leader).is_some_and(|lead| lead >= needed)
}

/// How far a player is ahead of the best rival, as a share of all land or of all armies, whichever is less.
///
/// It is `None` where no lead is enough: in the opening, on a tiny map, and with under half of the land.
pub fn lead(view: &GameView, leader: PlayerId) -> Option<f64> {
    if view.round() <= OPENING_ROUNDS
        || view.map().country_count() < FEWEST_COUNTRIES
        || view.land_share(leader) < LEAST_LAND
    {
        return None;
    }
    let all_armies: f64 = view.players().map(|player| view.total_armies(player)).sum();
    let army_share = |player| view.total_armies(player) / all_armies;
    rivals(view, leader)
        .map(|rival| {
            let in_land = view.land_share(leader) - view.land_share(rival);
            let in_armies = army_share(leader) - army_share(rival);
            in_land.min(in_armies)
        })
        .min_by(f64::total_cmp)
}

fn rivals(view: &GameView, leader: PlayerId) -> impl Iterator<Item = PlayerId> {
    view.players()
        .filter(move |&rival| rival != leader && !view.is_out(rival))
}

/// The lead at which a robot gives up. One that is not known may be as strong as Champion.
fn lead_that_beats(robot: &str) -> f64 {
    match robot {
        "Simple Robot" => 0.3,
        "Basic Robot" | "Tactician" | "Strategist" => 0.4,
        _ => 0.45,
    }
}

/// Whether the rules let one large army turn a game round, or let the last few countries hold out.
fn are_odd(rules: &Rules) -> bool {
    rules.protection < 0.5 || rules.benefit > 2.0 || !(0.25..=0.6).contains(&rules.attack)
}

#[cfg(test)]
mod tests {
    use grab_core::{Move, Sandbox, Scenario};

    use super::*;

    const LEADER: PlayerId = PlayerId(0);
    const CAPACITY: f64 = 20.0;

    /// A row of equal countries that are full, after some rounds of passing. `holdings` counts each seat's.
    fn row(holdings: &[u16], rules: Rules, rounds: u32) -> GameView {
        row_with(holdings, rules, rounds, CAPACITY)
    }

    fn row_with(holdings: &[u16], rules: Rules, rounds: u32, rival_armies: f64) -> GameView {
        let mut scenario = Scenario::new(holdings.len()).rules(rules);
        for (seat, &count) in (0..).zip(holdings) {
            let armies = if seat == 0 { CAPACITY } else { rival_armies };
            for _ in 0..count {
                scenario = scenario.country(10, seat, armies);
            }
        }
        let countries = holdings.iter().sum();
        let start = scenario
            .borders((1..countries).map(|id| (id - 1, id)))
            .view()
            .unwrap();
        let mut sandbox = Sandbox::new(&start);
        while sandbox.round() <= rounds {
            sandbox.play(&Move::Pass).unwrap();
        }
        GameView::clone(&sandbox)
    }

    fn usual(holdings: &[u16]) -> GameView {
        row(holdings, Rules::default(), OPENING_ROUNDS)
    }

    fn give_up(view: &GameView, robots: &[&str]) -> bool {
        let mut seats = vec![Seat::human("")];
        seats.extend(robots.iter().map(|name| Seat::robot(name)));
        is_offered(view, LEADER, &seats)
    }

    #[test]
    fn stronger_and_unknown_robots_hold_out_longer() {
        for (robot, enough) in [
            ("Simple Robot", 66),
            ("Basic Robot", 71),
            ("Champion", 73),
            ("Mine", 73),
        ] {
            assert!(
                give_up(&usual(&[enough, 100 - enough]), &[robot]),
                "{robot}"
            );
            assert!(
                !give_up(&usual(&[enough - 2, 102 - enough]), &[robot]),
                "{robot}"
            );
        }
    }

    #[test]
    fn the_strongest_robot_that_still_plays_decides() {
        let robots = ["Simple Robot", "Champion"];
        assert!(!give_up(&usual(&[66, 33, 1]), &robots));
        assert!(give_up(&usual(&[66, 34, 0]), &robots));
    }

    #[test]
    fn nobody_gives_up_for_a_person_who_still_plays() {
        let seats = [
            Seat::human(""),
            Seat::robot("Simple Robot"),
            Seat::human("Ann"),
        ];
        assert!(!is_offered(&usual(&[90, 9, 1]), LEADER, &seats));
        assert!(is_offered(&usual(&[90, 10, 0]), LEADER, &seats));
    }

    #[test]
    fn there_is_no_offer_in_the_opening_on_a_tiny_map_or_to_a_minority() {
        let robots = ["Simple Robot"; 6];
        assert!(!give_up(
            &row(&[90, 10], Rules::default(), OPENING_ROUNDS - 1),
            &robots
        ));
        assert!(!give_up(&usual(&[18, 1]), &robots));
        assert!(give_up(&usual(&[19, 1]), &robots));
        assert!(!give_up(&usual(&[46, 9, 9, 9, 9, 9, 9]), &robots));
        assert!(give_up(&usual(&[52, 8, 8, 8, 8, 8, 8]), &robots));
    }

    #[test]
    fn a_rival_with_little_land_but_a_great_army_fights_on() {
        let view = row_with(&[90, 10], Rules::default(), OPENING_ROUNDS, 10.0 * CAPACITY);
        assert!(!give_up(&view, &["Simple Robot"]));
    }

    #[test]
    fn odd_rules_and_large_maps_take_a_greater_lead() {
        let robots = ["Basic Robot"];
        let mut rules = Rules::default();
        rules.attack = 1.0;
        assert!(!give_up(&row(&[89, 11], rules, OPENING_ROUNDS), &robots));
        assert!(give_up(&row(&[91, 9], rules, OPENING_ROUNDS), &robots));
        assert!(!give_up(&usual(&[148, 52]), &robots));
        assert!(give_up(&usual(&[152, 48]), &robots));
    }
}
