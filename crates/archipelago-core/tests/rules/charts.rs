//! Random charts.

use std::collections::HashSet;

use grab_game::Control;

use super::*;

fn drawn(seed: u64) -> Chart {
    let game = Archipelago::new(&ArchipelagoOptions::merchants(), seed).unwrap();
    game.view().chart().clone()
}

fn quarter_turn(tile: Tile) -> Tile {
    at(30 - tile.col(), tile.row())
}

#[test]
fn a_random_chart_has_36_islands_and_is_the_same_from_every_seat() {
    let standard = Chart::with_islands([]).unwrap();
    let mut different = HashSet::new();
    for chart in (0..200).map(drawn) {
        assert_eq!(chart.islands().len(), 36);
        for tile in Tile::all() {
            assert_eq!(chart.terrain(tile), chart.terrain(quarter_turn(tile)));
            match standard.terrain(tile) {
                Terrain::Sea | Terrain::Island => {}
                kept => assert_eq!(chart.terrain(tile), kept),
            }
        }
        different.insert(Vec::from_iter(chart.islands().iter()));
    }
    assert_eq!(different.len(), 200);
    let berths = Vec::from_iter(new_game(0).view().ships().iter().map(|ship| ship.at));
    assert!(
        berths
            .iter()
            .all(|&berth| berths.contains(&quarter_turn(berth)))
    );
}

#[test]
fn its_islands_keep_clear_of_the_forts_and_leave_the_sea_whole() {
    let mut in_clusters = 0;
    for chart in (0..200).map(drawn) {
        for island in chart.islands().iter() {
            assert_clear_of_forts(island);
            assert!(chart.shore(island).next().is_some());
            if island.around().any(|tile| chart.islands().contains(tile)) {
                in_clusters += 1;
            }
        }
        let rings = TileSet::from_iter([at(0, 14)]).rings(*chart.sea());
        assert_eq!(
            rings.map(|ring| ring.len()).sum::<usize>(),
            chart.sea().len()
        );
    }
    assert!((200 * 24..200 * 34).contains(&in_clusters), "{in_clusters}");
}

/// Share codes hold only the seed.
#[test]
fn a_seed_always_means_the_same_random_chart() {
    let north_west = drawn(1)
        .islands()
        .iter()
        .filter(|tile| tile.row() < 15 && tile.col() <= 15);
    assert_eq!(
        Vec::from_iter(north_west.map(<(u8, u8)>::from)),
        [
            (7, 13),
            (7, 14),
            (8, 4),
            (8, 5),
            (8, 14),
            (9, 4),
            (12, 3),
            (13, 3),
            (14, 4)
        ]
    );
}

#[test]
fn a_stored_random_chart_opens_but_not_as_a_classic_one_or_with_too_few_islands() {
    let merchants = ArchipelagoOptions::merchants();
    let seats = [Control::Robot; 4];
    let setup = Archipelago::setup(&merchants, &seats, 1.into()).unwrap();
    let as_classic = Archipelago::start(&ArchipelagoOptions::default(), &setup, &seats, 1.into());
    let problem = as_classic.err().unwrap().to_string();
    assert!(
        problem.contains("on the classic chart only islands may be added"),
        "{problem}"
    );

    let mut rows = Vec::<String>::from(drawn(1));
    assert_eq!(Chart::try_from(rows.clone()), Ok(drawn(1)));
    let row = rows.iter_mut().find(|row| row.contains('o')).unwrap();
    *row = row.replacen('o', ".", 1);
    assert_eq!(
        Chart::try_from(rows).unwrap_err().to_string(),
        "a map needs at least 36 islands"
    );
}
