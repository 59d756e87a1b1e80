//! Shorter games, and games without elimination.

use super::*;

fn merchants_of(moons: u8) -> ArchipelagoOptions {
    let mut options = ArchipelagoOptions::merchants();
    options.moons = moons;
    options
}

/// Every event, with its round, of a game in which no team does anything.
fn idle_game(options: &ArchipelagoOptions, seed: u64) -> Vec<(u32, Event)> {
    let mut game = Archipelago::new(options, seed).unwrap();
    let mut story = Vec::new();
    let mut round = 1;
    while game.view().outcome().is_none() {
        let told = game.view().event_count();
        game.play(&Action::EndTurn).unwrap();
        for event in game.view().events_since(told) {
            if let Event::Round { round: begun } = event {
                round = begun;
            }
            story.push((round, event));
        }
    }
    story
}

fn rounds_of(story: &[(u32, Event)], is_meant: fn(&Event) -> bool) -> Vec<u32> {
    let meant = story.iter().filter(|(_, event)| is_meant(event));
    meant.map(|&(round, _)| round).collect()
}

#[test]
fn a_shorter_game_has_everything_sooner_rounded_up() {
    for (moons, contracts, tax, market, eliminations, last) in [
        (8, 9, 17, 25, [32, 48], 64),
        (7, 8, 15, 22, [28, 42], 56),
        (6, 7, 13, 19, [24, 36], 48),
        (5, 6, 11, 16, [20, 30], 40),
        (4, 5, 9, 13, [16, 24], 32),
    ] {
        let stories = Vec::from_iter((0..8).map(|seed| idle_game(&merchants_of(moons), seed)));
        let offers = stories
            .iter()
            .flat_map(|story| rounds_of(story, |it| matches!(it, Event::Offered { .. })));
        assert_eq!(offers.min(), Some(contracts));
        let rounds = |is_meant| rounds_of(&stories[0], is_meant);
        assert_eq!(
            rounds(|it| matches!(it, Event::Whirlpool { from: None, .. })),
            [contracts; 4]
        );
        assert_eq!(
            rounds(|it| matches!(it, Event::TaxShipAppeared { .. })),
            [tax]
        );
        assert_eq!(rounds(|it| matches!(it, Event::MarketOpened)), [market]);
        assert_eq!(
            rounds(|it| matches!(it, Event::Eliminated { .. })),
            eliminations
        );
        assert_eq!(rounds(|it| matches!(it, Event::Ended { .. })), [last]);
    }
}

#[test]
fn a_shorter_game_asks_for_larger_amounts_sooner() {
    let options = merchants_of(4);
    assert_eq!(
        [12, 13, 20, 21].map(|round| options.contract_amounts(round)),
        [2..=5, 3..=10, 3..=10, 5..=16]
    );
    let mut largest = 0;
    for (round, event) in (0..20).flat_map(|seed| idle_game(&options, seed)) {
        if let Event::Offered { cargo, .. } = event {
            assert!(options.contract_amounts(round).contains(&cargo.quantity));
            largest = largest.max(cargo.quantity);
        }
    }
    assert!(largest > 10, "{largest}");
}

#[test]
fn a_route_must_last_eight_upkeeps_in_a_game_of_any_length() {
    let mut options = calm();
    options.moons = 4;
    let view = catamaran_at(at(8, 9))
        .carrying(Good::Wood, 3)
        .resource(ISLAND, Good::Wood, 0)
        .owned_by(North)
        .contract(Port::Narwhal, Good::Wood, 3)
        .options(options);
    let delivered = after(&view.build().unwrap(), Action::Deliver { ship: Catamaran });
    let stage = |rounds| {
        rounds_later(&delivered, rounds)
            .contracts_of(North)
            .next()
            .unwrap()
            .stage
            .clone()
    };
    assert!(matches!(stage(7), Stage::Active { upkeeps: 1, .. }));
    assert_eq!(stage(8), Stage::Completed { team: North });
}

#[test]
fn without_elimination_all_four_teams_play_to_the_end() {
    let story = idle_game(&ArchipelagoOptions::short_voyage(), 1);
    assert!(rounds_of(&story, |it| matches!(it, Event::Eliminated { .. })).is_empty());
    assert_eq!(
        rounds_of(&story, |it| matches!(it, Event::Turn { .. }))[123..],
        [32; 4]
    );
}

#[test]
fn a_game_has_four_to_eight_moons() {
    let problem = Archipelago::new(&merchants_of(3), 1).err().unwrap();
    assert_eq!(
        problem.to_string(),
        "moons must be a whole number from 4 to 8, not `3`"
    );
}
