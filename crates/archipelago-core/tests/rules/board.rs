use super::*;

#[test]
fn the_standard_board_has_its_forts_islands_and_lairs() {
    let chart = Chart::with_islands([]).unwrap();
    let all = |kind| Vec::from_iter(Tile::all().filter(|&tile| chart.terrain(tile) == kind));
    assert_eq!(all(Terrain::Island).len(), 36);
    assert_eq!(all(Terrain::Harbour).len(), 4 * 3 + 5 * 4);
    assert_eq!(all(Terrain::Desert).len(), 5 * 4);
    assert_eq!(all(Terrain::OffBoard).len(), 4 * 55);
    assert_eq!(
        all(Terrain::HomeFort),
        [at(0, 15), at(15, 0), at(15, 30), at(30, 15)]
    );
    assert_eq!(all(Terrain::HomeFort), Team::ALL.map(Team::fort));
    assert_eq!(
        all(Terrain::KingdomFort),
        [at(9, 9), at(9, 21), at(15, 15), at(21, 9), at(21, 21)]
    );
    assert_eq!(all(Terrain::Lair), Pirate::LAIRS);
    assert!(
        Port::ALL
            .iter()
            .flat_map(|port| port.harbours())
            .all(|tile| chart.terrain(tile) == Terrain::Harbour)
    );
}

#[test]
fn extra_islands_are_few_and_keep_clear_of_the_forts() {
    let standard = *Chart::with_islands([]).unwrap().islands();
    let extra =
        (0..300).flat_map(|seed| (*new_game(seed).view().chart().islands() - standard).iter());
    let extra = Vec::from_iter(extra);
    assert!(
        (450..700).contains(&extra.len()),
        "{} in 300 games",
        extra.len()
    );
    for island in extra {
        assert_clear_of_forts(island);
    }
}

#[test]
fn islands_may_not_be_landlocked_or_cut_off_the_sea() {
    let problem = |islands: Vec<Tile>| Chart::with_islands(islands).unwrap_err().to_string();
    assert_eq!(
        problem(vec![at(5, 15), at(7, 15)]),
        "the island at (6, 15) has no sea beside it"
    );
    assert_eq!(
        problem(at(13, 3).around().collect()),
        "the sea at (13, 3) is cut off from the rest"
    );
    assert_eq!(
        problem(vec![at(1, 15)]),
        "an island needs open sea, and (1, 15) is not"
    );
}

#[test]
fn each_team_starts_with_a_catamaran_at_home() {
    let game = new_game(1);
    let view = game.view();
    let ships = view
        .ships()
        .iter()
        .map(|ship| (ship.kind, ship.at, ship.condition, ship.cargo));
    let berths = [at(0, 14), at(16, 0), at(14, 30), at(30, 16)];
    assert_eq!(
        Vec::from_iter(ships),
        berths.map(|berth| (Catamaran, berth, Condition::Sound, None))
    );
    assert!(
        Team::ALL
            .iter()
            .all(|&team| view.points(team) == 0 && view.store(team).is_none())
    );
    assert_eq!(
        Vec::from_iter(view.pirates().iter().map(|pirate| pirate.at)),
        Pirate::LAIRS
    );
}

#[test]
fn options_set_the_number_of_pirates_within_its_range() {
    let mut options = ArchipelagoOptions::default();
    options.pirates = 1;
    assert_eq!(
        Archipelago::new(&options, 1)
            .unwrap()
            .view()
            .pirates()
            .len(),
        1
    );
    options.pirates = 5;
    let problem = Archipelago::new(&options, 1).err().unwrap().to_string();
    assert_eq!(
        problem,
        "pirates must be a whole number from 0 to 4, not `5`"
    );
}

#[test]
fn a_scenario_refuses_what_cannot_be() {
    let problem = |scenario: Scenario| scenario.build().unwrap_err().to_string();
    assert_eq!(
        problem(catamaran_at(LANDING).pirate(LANDING)),
        "there are two pieces at (3, 10)"
    );
    assert_eq!(problem(catamaran_at(at(0, 15))), "(0, 15) is not sea");
    assert_eq!(
        problem(Scenario::new().owned_by(North)),
        "`owned_by` must follow `resource`"
    );
}
