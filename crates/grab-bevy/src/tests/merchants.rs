//! Archipelago's market and tax ship, as a person uses them, and its presets.

use grab_game::{Game, Rng, View};
use grab_match::{Match, Seat};
use grab_play::draft::Draft;
use grab_play::games::archipelago::rules::{
    Action, Archipelago, ArchipelagoOptions, ArchipelagoView, Cargo, Cause, Market, ShipKind, Team,
};
use grab_play::opening::{AnyOpened, Purpose};
use grab_play::plan::Plan;

use super::harness::Client;
use super::platform::RandomRobots;
use crate::screens::switching;

const ME: Team = Team::North;
const SHIP: ShipKind = ShipKind::Catamaran;

fn plan(seed: u64) -> Plan<Archipelago> {
    let mut seats = vec![Seat::robot("Random"); 4];
    seats[0] = Seat::human("You");
    Plan {
        options: ArchipelagoOptions::merchants(),
        seats,
        seed: seed.into(),
    }
}

/// A random game up to the first action of the person's only ship that is wanted, and that action.
fn before(is_wanted: impl Fn(&Action) -> bool) -> (Match<Archipelago>, Action) {
    for seed in 0..50 {
        let mut game = plan(seed).set_up().unwrap();
        let mut rng = Rng::new(seed);
        while let Some(seat) = game.view().turn() {
            let view = game.view();
            let action = Archipelago::random_move(view, &mut rng);
            if view.me() == ME && view.fleet(ME).count() == 1 && is_wanted(&action) {
                return (game, action);
            }
            game.play(seat, action).unwrap();
        }
    }
    panic!("no game has that action");
}

fn open(game: Match<Archipelago>) -> Client {
    let mut client = Client::start(plan(0));
    client.robots.hold(true);
    let opener = client.opener::<Archipelago>();
    let opened = bevy::tasks::block_on(opener.stored(game, None, Purpose::Resume));
    switching::show(client.app.world_mut(), AnyOpened::new(opened.unwrap()));
    client.settle();
    client
}

fn view(client: &Client) -> &ArchipelagoView {
    client.live::<Archipelago>().view()
}

fn cargo(client: &Client) -> Option<Cargo> {
    view(client).ship(ME, SHIP).unwrap().cargo
}

#[test]
fn a_ship_at_the_market_barters_with_one_click_and_only_once() {
    let (game, Action::Barter { good, .. }) = before(|it| matches!(it, Action::Barter { .. }))
    else {
        unreachable!()
    };
    let mut client = open(game);
    let given = cargo(&client).unwrap();
    assert!(!client.shows(&format!("Barter for {}", given.good)));
    client.click(&format!("Barter for {good}"));
    client.settle();
    let quantity = Market::goods_for(given.quantity);
    assert_eq!(cargo(&client), Some(Cargo { good, quantity }));
    assert!(client.shows(&format!("bartered {given} for {quantity} {good}")));
    assert!(client.shows("has already bartered this turn"));
}

#[test]
fn a_ship_beside_the_tax_ship_gives_with_one_click() {
    let (game, _) = before(|it| matches!(it, Action::Gift { .. }));
    let mut client = open(game);
    let earlier = view(&client).points_for(ME, Cause::Gifts);
    assert!(!client.shows("Give 10"));
    client.click("Give 5");
    client.settle();
    assert_eq!(view(&client).points_for(ME, Cause::Gifts), earlier + 1);
    assert_eq!(cargo(&client), None);
    assert!(!client.shows("Give 5"));
}

#[test]
fn pointing_at_the_market_or_the_tax_ship_explains_it() {
    let mut client = Client::start(plan(0));
    assert!(!client.shows("Barter"));
    client.point_at(client.find(&Market::FORT.to_string()));
    client.settle();
    assert!(client.shows("It opens in round 25."));

    let (game, _) = before(|it| matches!(it, Action::Gift { .. }));
    let mut client = open(game);
    let at = view(&client).tax_ship().unwrap().at;
    client.point_at(client.find(&at.to_string()));
    client.settle();
    assert!(client.shows("a point for 5 goods"));
}

#[test]
fn a_newcomer_gets_the_short_voyage_and_an_earlier_player_keeps_the_full_game() {
    let robots = RandomRobots::default();
    let remembered = |choices| Draft::<Archipelago>::remembered(choices, &robots, 1.into()).options;
    assert_eq!(remembered(None), ArchipelagoOptions::short_voyage());
    let mut choices = Draft::<Archipelago>::usual(&robots, 1.into()).choices();
    choices
        .options
        .retain(|name, _| name == "pirates" || name == "whirlpools");
    assert_eq!(remembered(Some(&choices)), ArchipelagoOptions::default());
}
