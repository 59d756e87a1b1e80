use super::*;

#[test]
fn they_first_appear_in_the_pirates_turn_of_round_nine() {
    let ninth = rounds_later(&Scenario::new().build().unwrap(), 8);
    assert_eq!((ninth.round(), ninth.whirlpools().len()), (9, 0));
    assert_eq!(next_round(&ninth).whirlpools().len(), 4);
    assert!(
        next_round(&Scenario::new().round(9).options(calm()).build().unwrap())
            .whirlpools()
            .is_empty()
    );
}

#[test]
fn each_jumps_every_round_to_deep_water_in_its_own_quarter() {
    let mut view = next_round(&Scenario::new().round(9).build().unwrap());
    while view.outcome().is_none() {
        let next = next_round(&view);
        for (quarter, (&from, &to)) in view.whirlpools().iter().zip(next.whirlpools()).enumerate() {
            let (rows, cols) = Tile::CENTRE.offset_to(to);
            assert_eq!(
                (rows.signum(), cols.signum()),
                [(-1, -1), (-1, 1), (1, -1), (1, 1)][quarter]
            );
            assert!(to != from && view.chart().terrain(to) == Terrain::Sea);
            assert!(
                to.around()
                    .all(|tile| !view.chart().terrain(tile).is_land())
            );
        }
        view = next;
    }
}

#[test]
fn a_routes_survival_is_the_share_of_jumps_that_miss_it() {
    let view = Scenario::new().round(9).turn(Team::South).build().unwrap();
    let route = view.route(ISLAND, Port::Seahorse);
    let missed = |seed| {
        after_with(&view, Action::EndTurn, seed)
            .whirlpools()
            .iter()
            .all(|it| !route.contains(it))
    };
    assert_odds(view.route_survival(&route, 1), 4000, missed);
    assert!(
        (view.route_survival(&route, 8) - view.route_survival(&route, 1).powi(8)).abs() < 1e-12
    );
}
